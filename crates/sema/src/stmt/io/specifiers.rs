//! Which specifiers each statement takes, and of what type.

use source::Diagnostic;
use syntax::ast::{self, ArgumentValue};
use tree::io::{Action, IoStmt, Specifier};
use tree::{Expr, Scalar, Type};

use crate::stmt::Statements;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Value,
    Result,
}

fn role(action: Action, specifier: Specifier) -> Option<Role> {
    use Specifier as S;
    match (action, specifier) {
        (_, S::IoStat | S::IoMsg) | (Action::Read | Action::Write, S::Id) | (Action::Read, S::Size) => {
            Some(Role::Result)
        }
        (Action::Open, S::NewUnit) => Some(Role::Result),
        (Action::Read | Action::Write, S::Advance | S::Asynchronous | S::Decimal | S::Pos | S::Rec | S::Round)
        | (Action::Read | Action::Open, S::Blank | S::Pad)
        | (Action::Write | Action::Open, S::Delim | S::LeadingZero | S::Sign)
        | (Action::Open, S::Access | S::Action | S::Asynchronous | S::CarriageControl | S::Convert | S::Decimal)
        | (Action::Open, S::Encoding | S::File | S::Form | S::Position | S::Recl | S::Round | S::Status)
        | (Action::Open, S::ReadOnly | S::Share)
        | (Action::Close, S::Status)
        | (Action::Inquire, S::File | S::Id)
        | (Action::Wait, S::Id) => Some(Role::Value),
        (Action::Inquire, S::Advance | S::NewUnit | S::ReadOnly | S::Rec | S::Status) => None,
        (Action::Inquire, _) => Some(Role::Result),
        _ => None,
    }
}

/// The type as a message names it, and whether `ty` is that.
fn expected_type(specifier: Specifier, ty: Type) -> (&'static str, bool) {
    use Specifier as S;
    match specifier {
        S::Id | S::IoLength | S::IoStat | S::NewUnit | S::NextRec | S::Number | S::Pos | S::Rec | S::Recl | S::Size => {
            ("INTEGER", matches!(ty, Type::Integer(_)))
        }
        S::Exist | S::Named | S::Opened | S::Pending => ("LOGICAL", matches!(ty, Type::Logical(_))),
        _ => ("default CHARACTER", ty == Type::Character(1)),
    }
}

/// The value of a character constant as a specifier sees it: in upper case, without trailing blanks.
pub(super) fn constant_word(expr: &Expr) -> Option<String> {
    let Scalar::Character(codes) = expr.as_constant()?.as_scalar()? else { return None };
    let word: String = codes.iter().map(|&code| char::from_u32(code).unwrap_or('?').to_ascii_uppercase()).collect();
    Some(word.trim_end_matches(' ').to_owned())
}

impl Statements<'_, '_> {
    pub(super) fn io_specifier(
        &mut self,
        statement: &mut IoStmt,
        keyword: &str,
        argument: &ast::Argument,
    ) -> Option<()> {
        let action = statement.action;
        let mut allowed = Specifier::ALL.iter().filter_map(|&specifier| Some((specifier, role(action, specifier)?)));
        let Some((specifier, role)) = allowed.clone().find(|(specifier, _)| specifier.keyword() == keyword) else {
            let mut error =
                Diagnostic::error(argument.span, format!("{} has no {keyword}= specifier", action.keyword()));
            if let Some((similar, _)) = allowed.find(|(it, _)| strsim::damerau_levenshtein(it.keyword(), keyword) == 1)
            {
                error = error.help(format!("did you mean {}=?", similar.keyword()));
            }
            self.env.report(error);
            return None;
        };
        let expr = match (&argument.value, role) {
            (ArgumentValue::Expr(expr), Role::Value) => self.exprs().expr(expr),
            (ArgumentValue::Expr(variable), Role::Result) => self.exprs().variable(variable),
            _ => return self.io_error(argument.span, format!("{keyword}= needs an expression")),
        };
        let (type_name, has_type) = expected_type(specifier, expr.ty);
        if expr.is_error() {
            return None;
        } else if !has_type || expr.rank != 0 {
            return self.io_error(expr.span, format!("{keyword}= must be a scalar of type {type_name}"));
        }
        if matches!(specifier, Specifier::Convert | Specifier::CarriageControl | Specifier::ReadOnly | Specifier::Share)
            || specifier == Specifier::Form && constant_word(&expr).is_some_and(|word| word == "BINARY")
        {
            self.env.report(Diagnostic::portability(
                "io-specifier",
                argument.span,
                format!("{keyword}= is not standard"),
            ));
        }
        if role == Role::Result {
            statement.results.push((specifier, expr));
            return Some(());
        }
        statement.values.push((specifier, expr));
        Some(())
    }

    /// A statement that handles errors may mean to provoke one, so it gets only a warning.
    pub(super) fn check_specifier_values(&mut self, statement: &IoStmt) {
        let has_iostat = statement.results.iter().any(|(specifier, _)| *specifier == Specifier::IoStat);
        for (specifier, expr) in &statement.values {
            let words = specifier.values(statement.action);
            let message = match constant_word(expr) {
                Some(word) if !words.is_empty() && !words.contains(&word.as_str()) => {
                    format!("{}='{word}' is not valid; it must be one of {}", specifier.keyword(), words.join(", "))
                }
                _ if *specifier == Specifier::Recl && expr.as_i64().is_some_and(|length| length <= 0) => {
                    "RECL= must be positive".to_owned()
                }
                _ => continue,
            };
            self.env.report(match has_iostat || statement.err.is_some() {
                true => Diagnostic::warning("io-specifier-value", expr.span, message),
                false => Diagnostic::error(expr.span, message),
            });
        }
    }
}
