//! Lists of `keyword=value`, and the STAT= and ERRMSG= that many of them have.

use syntax::ast;
use tree::{Expr, Status, Type};

use crate::checker::Checker;

impl Checker<'_> {
    /// The value of each keyword. Anything else in the list is reported.
    pub(crate) fn specifiers<'t, const N: usize>(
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
                    self.error(specifier.span, format!("{}= is given twice", keywords[index].to_uppercase()))
                }
                _ => {
                    let expected = keywords.map(|keyword| format!("{}=", keyword.to_uppercase())).join(" or ");
                    self.error(specifier.span, format!("expected {expected} with a value"));
                }
            }
        }
        values
    }

    pub(crate) fn stat_variable(&mut self, written: &ast::Expr) -> Expr {
        let variable = self.variable(written);
        let fits = matches!(variable.ty, Type::Integer(_));
        self.require_scalar(variable, fits, "STAT=", "integer")
    }

    pub(super) fn status(&mut self, stat: Option<&ast::Expr>, errmsg: Option<&ast::Expr>) -> Status {
        let stat = stat.map(|stat| self.stat_variable(stat));
        let errmsg = errmsg.map(|errmsg| {
            let variable = self.variable(errmsg);
            let fits = variable.ty == Type::Character(1);
            self.require_scalar(variable, fits, "ERRMSG=", "default string")
        });
        Status { stat, errmsg }
    }
}
