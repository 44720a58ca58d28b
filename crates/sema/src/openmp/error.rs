//! The ERROR directive.

use source::Diagnostic;
use syntax::ast::openmp::{Clause, ClauseKind, Directive};
use tree::io::{Action, IoFormat, IoStmt, IoUnit};
use tree::{Constant, Expr, ListItem, Scalar, StmtKind, Type};

use super::Clauses;

impl Clauses<'_, '_> {
    /// Reports the message now, or gives the statement that does when the program gets there.
    pub(super) fn error_directive(&mut self, directive: &Directive) -> Option<StmtKind> {
        let keyword = |kind| directive.clause(kind).and_then(|clause| clause.keyword);
        let span = directive.span;
        let is_fatal = keyword(ClauseKind::Severity) != Some("warning");
        let message = match directive.clause(ClauseKind::Message).and_then(Clause::expr) {
            Some(written) => self.exprs().expr(written),
            None => {
                let text = "an ERROR directive was reached".chars().map(u32::from).collect();
                Expr::constant(Constant::scalar(Type::Character(1), Scalar::Character(text)), span)
            }
        };
        let fits = message.ty == Type::Character(1);
        let message =
            Some(self.env.require_scalar(message, fits, "MESSAGE", "default character")).filter(|it| !it.is_error())?;
        if keyword(ClauseKind::At) == Some("execution") {
            self.env.options.openmp?;
            return Some(match is_fatal {
                true => StmtKind::Stop { is_error: true, code: Some(Box::new(message)), quiet: None },
                false => StmtKind::Io(Box::new(self.warning_statement(message))),
            });
        }
        let constant = fold::require(&mut self.env.fold_context(), &message, "MESSAGE")?;
        let Scalar::Character(codes) = constant.as_scalar()? else { return None };
        let text = String::from_utf8_lossy(&codes.iter().map(|&code| code as u8).collect::<Vec<_>>()).into_owned();
        self.env.report(if is_fatal {
            Diagnostic::error(span, text)
        } else {
            Diagnostic::warning("openmp", span, text)
        });
        None
    }

    fn warning_statement(&self, message: Expr) -> IoStmt {
        IoStmt {
            action: Action::Write,
            unit: IoUnit::External(self.env.default_integer(abi::io::ERROR_UNIT.into(), message.span)),
            format: IoFormat::Text(b"(a)".as_slice().into()),
            values: Vec::new(),
            results: Vec::new(),
            items: vec![ListItem::Single(message)],
            defined: Vec::new(),
            err: None,
            end: None,
            eor: None,
        }
    }
}
