//! Lists of `keyword=value`, and the STAT= and ERRMSG= that many of them have.

use syntax::ast;
use tree::{Expr, Status, Type};

use super::Expressions;

impl Expressions<'_> {
    /// The value of each keyword. Anything else in the list is reported.
    pub fn specifiers<'t, const N: usize>(
        &mut self,
        list: &'t [ast::Argument],
        keywords: [&str; N],
    ) -> [Option<&'t ast::Expr>; N] {
        let mut values = [None; N];
        for specifier in list {
            let known = specifier
                .keyword
                .as_ref()
                .and_then(|keyword| keywords.iter().position(|known| *known == keyword.as_str()));
            match (known, specifier.as_expr()) {
                (Some(index), Some(value)) if values[index].is_none() => values[index] = Some(value),
                (Some(index), Some(_)) => {
                    self.env.error(specifier.span, format!("{}= is given twice", keywords[index].to_uppercase()))
                }
                _ => {
                    let expected = keywords.map(|keyword| format!("{}=", keyword.to_uppercase())).join(" or ");
                    self.env.error(specifier.span, format!("expected {expected} with a value"));
                }
            }
        }
        values
    }

    pub(super) fn stat_variable(&mut self, written: &ast::Expr) -> Expr {
        let variable = self.variable(written);
        let fits = matches!(variable.ty, Type::Integer(_));
        self.env.require_scalar(variable, fits, "STAT=", "integer")
    }

    pub fn status(&mut self, stat: Option<&ast::Expr>, errmsg: Option<&ast::Expr>) -> Status {
        let stat = stat.map(|stat| self.stat_variable(stat));
        let errmsg = errmsg.map(|errmsg| {
            let variable = self.variable(errmsg);
            let fits = variable.ty == Type::Character(1);
            self.env.require_scalar(variable, fits, "ERRMSG=", "default string")
        });
        Status { stat, errmsg }
    }

    /// That of an image control statement.
    pub fn synchronization_status(&mut self, stat: Option<&ast::Expr>, errmsg: Option<&ast::Expr>) -> Status {
        let status = self.status(stat, errmsg);
        for variable in status.stat.iter().chain(&status.errmsg) {
            if self.env.program.is_coindexed(variable) {
                self.env.reject(variable, "is coindexed, so it cannot hold the status of an image control statement");
            }
        }
        status
    }

    pub fn team_value(&mut self, written: &ast::Expr) -> Expr {
        let team = self.expr(written);
        let fits = team.ty == Type::Error || self.env.program.is_intrinsic_module_type(team.ty, "team_type");
        self.env.require_scalar(team, fits, "a team", "TEAM_TYPE")
    }
}
