//! The CALL statement.

use source::Span;
use syntax::ast;
use tree::{Construct, Expr, Stmt, StmtKind};

use super::nesting::ConstructKind;
use super::{Statements, construct_statement};
use crate::expr::Chosen;

impl Statements<'_, '_> {
    pub(super) fn call_statement(&mut self, written: &ast::Call, span: Span) -> Option<StmtKind> {
        let reference = self.exprs().subroutine_reference(written, span)?;
        self.chosen_call(reference, span)
    }

    /// A conditional argument makes it a choice between calls.
    fn chosen_call(&mut self, reference: Chosen, span: Span) -> Option<StmtKind> {
        match reference {
            Chosen::One(call) => Some(call),
            Chosen::Either(condition, calls) => {
                let [chosen, other] = calls.map(|call| self.chosen_call(call, span));
                self.implied_if(condition, chosen?, other?, span)
            }
        }
    }

    /// An IF construct that the source only implies.
    fn implied_if(&mut self, condition: Expr, chosen: StmtKind, other: StmtKind, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::If, None, span);
        let [chosen, otherwise] = [chosen, other].map(|kind| vec![Stmt { kind, label: None, span }]);
        construct_statement(construct, Construct::If { arms: vec![(condition, chosen)], otherwise })
    }
}
