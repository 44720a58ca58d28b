//! ENTRY statements in the execution part.

use syntax::ast::{self, Executable};
use tree::{Dummy, StmtKind, SymbolId};

use super::Statements;

impl Statements<'_, '_> {
    fn dummies_of(&self, procedure: SymbolId) -> Vec<SymbolId> {
        let procedure = self.env.program[procedure].as_procedure();
        let dummies = procedure.iter().flat_map(|it| &self.env.program[it.characteristics].dummies);
        dummies.filter_map(|dummy| if let Dummy::Entity(id) = dummy { Some(*id) } else { None }).collect()
    }

    /// Finds the dummy arguments that no statement may use before an ENTRY has named them (F2023 15.6.2.6).
    pub(super) fn survey_entries(&mut self, statements: &[ast::Stmt<Executable>]) {
        let count = statements.iter().filter(|it| matches!(it.kind, Executable::Entry(_))).count();
        let procedures = self.env.current_procedures();
        let (earlier, later) = procedures.split_at(procedures.len().saturating_sub(count));
        let known: Vec<_> = earlier.iter().flat_map(|&it| self.dummies_of(it)).collect();
        self.execution.later_dummies =
            later.iter().flat_map(|&it| self.dummies_of(it)).filter(|it| !known.contains(it)).collect();
    }

    pub(super) fn entry_statement(&mut self, heading: &ast::Heading) -> Option<StmtKind> {
        let entry = self.declarations().entry_symbol(heading)?;
        for dummy in self.dummies_of(entry) {
            self.execution.later_dummies.remove(&dummy);
        }
        Some(StmtKind::Entry(entry))
    }
}
