//! TASK with DETACH.
//!
//! The event comes to be with the task. It arrives in a variable that the source does not have, both in the task and
//! in its creator, and an assignment in each gives it to the program's variable.

use syntax::ast::openmp::{self as ast, ClauseKind, Item, Leaf};
use tree::openmp::{ConstructKind as Kind, Private};
use tree::{Attributes, StmtKind, SymbolId, Type};

use super::combiner::assignment;
use super::{OpenMp, as_openmp, unlabelled};

/// Of `omp_event_handle_kind`.
const HANDLE: Type = Type::Integer(8);

impl OpenMp<'_, '_> {
    pub(super) fn detached_task(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let (directive, span) = (&written.directive, written.directive.span);
        let Some(handle) = self.event_handle(directive) else { return self.compound(written, &[Leaf::Task]) };
        let arrival = self.env.implied_loop_variable("event", HANDLE, span);
        self.execution.regions.note_loop_variable(self.env.program, arrival);
        self.execution.regions.note_reference(self.env.program, handle, span);

        // The task has a copy of the handle, as if a clause said so.
        let mut with_copy = written.clone();
        let clause = with_copy.directive.clauses.iter_mut().find(|clause| clause.kind == ClauseKind::Detach)?;
        clause.kind = ClauseKind::Private;
        let mut task = self.compound(&with_copy, &[Leaf::Task])?;
        let [handle, arrived] = [handle, arrival].map(|symbol| self.env.program.whole_entity(symbol, span));
        let construct = as_openmp(&mut task)?;
        construct.privates.push(Private::new(arrival));
        construct.body.insert(0, assignment(handle.clone(), arrived.clone()));
        if let Kind::Task(clauses) = &mut construct.kind {
            clauses.event = Some(arrival);
        }
        let task = self.after_hidden_dependences(directive, task)?;
        let nothing = self.env.converted(self.env.default_integer(0, span), HANDLE);
        self.grouped(
            vec![assignment(arrived.clone(), nothing), unlabelled(task, span), assignment(handle, arrived)],
            span,
        )
    }

    fn event_handle(&mut self, directive: &ast::Directive) -> Option<SymbolId> {
        let clause = directive.clause(ClauseKind::Detach)?;
        let (symbol, span) = self.clauses().listed_variables(&clause.items, clause.kind).pop()?;
        let entity = &self.env.program[symbol];
        let is_named = |other: &&ast::Clause| {
            let is_sharing = matches!(other.kind, ClauseKind::Private | ClauseKind::Firstprivate | ClauseKind::Shared);
            is_sharing && other.items.iter().filter_map(Item::as_name).any(|name| *name.text == *entity.name)
        };
        let problem = match directive.clauses.iter().find(is_named) {
            Some(other) => format!("is in {}", other.kind),
            _ if self.env.program.type_and_rank(symbol) != (HANDLE, 0) => {
                "is not a scalar integer of OMP_EVENT_HANDLE_KIND".to_owned()
            }
            _ if entity.has(Attributes::POINTER) => "is a pointer".to_owned(),
            _ if entity.is_intent_in() => "is INTENT(IN)".to_owned(),
            _ => return Some(symbol),
        };
        self.env.reject_listed(symbol, span, &problem, clause.kind);
        None
    }
}
