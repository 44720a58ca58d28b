//! Dependences between tasks.
//!
//! An iterator, a depend object and OMP_ALL_MEMORY hide which storage a task depends on. Such a task waits for all the
//! earlier ones and then runs at once, which meets any dependence.

use syntax::ast::openmp::{Clause, ClauseKind, Directive, Item, Modifier};
use tree::openmp::Dependence;
use tree::{Expr, StmtKind, Type};

use super::Clauses;

/// The kind of an integer that holds a depend object, as `omp_lib` has it.
const DEPEND_KIND: u8 = 8;

fn is_all_memory(item: &Item) -> bool {
    item.as_name().is_some_and(|name| name.as_str() == "omp_all_memory")
}

pub(super) fn is_hidden(clause: &Clause) -> bool {
    clause.kind == ClauseKind::Depend
        && (clause.modifiers.len() > 1 || clause.has_modifier("depobj") || clause.items.iter().any(is_all_memory))
}

fn dependence_type(keyword: &str) -> Option<Dependence> {
    match keyword {
        "in" => Some(Dependence::In),
        "out" | "inout" => Some(Dependence::Out),
        "mutexinoutset" => Some(Dependence::MutexInOutSet),
        "inoutset" => Some(Dependence::InOutSet),
        _ => None,
    }
}

impl Clauses<'_, '_> {
    /// Those that are not hidden.
    pub(super) fn dependences(&mut self, directive: &Directive) -> Vec<(Dependence, Expr)> {
        let mut dependences = Vec::new();
        for clause in directive.clauses.iter().filter(|clause| clause.kind == ClauseKind::Depend) {
            let ([Modifier::Keyword(keyword)] | [Modifier::Iterator(_), Modifier::Keyword(keyword)]) =
                clause.modifiers[..]
            else {
                self.env.error(clause.span, "DEPEND needs one type of dependence");
                continue;
            };
            match dependence_type(keyword) {
                None if keyword == "depobj" => {
                    self.with_iterators(clause, |this| this.depend_objects(&clause.items, clause));
                }
                None => self.env.error(clause.span, "only ORDERED can depend on SOURCE or SINK"),
                Some(dependence) if dependence != Dependence::Out && clause.items.iter().any(is_all_memory) => {
                    self.env.error(clause.span, "a dependence on OMP_ALL_MEMORY must be OUT or INOUT");
                }
                Some(dependence) => {
                    _ = self.with_iterators(clause, |this| {
                        let items = clause.items.iter().filter(|item| !is_all_memory(item));
                        let variables: Vec<_> = items.filter_map(|item| this.locator(item, clause)).collect();
                        dependences
                            .extend(variables.into_iter().filter(|_| !is_hidden(clause)).map(|it| (dependence, it)));
                    })
                }
            }
        }
        dependences
    }

    fn depend_objects(&mut self, items: &[Item], clause: &Clause) {
        for item in items {
            if let Some(object) =
                self.locator(item, clause).filter(|it| it.ty != Type::Integer(DEPEND_KIND) || it.rank > 0)
            {
                self.env.reject(&object, "is not a scalar integer of OMP_DEPEND_KIND, so it cannot be a depend object");
            }
        }
    }

    /// A depend object is never read, so DEPOBJ is only checked.
    pub(super) fn depend_object(&mut self, directive: &Directive) -> Option<StmtKind> {
        let clause = &directive.clauses[0];
        self.depend_objects(directive.items(), clause);
        self.dependences(directive);
        let keyword = clause.expr().and_then(|written| written.as_name());
        if clause.kind == ClauseKind::Update && keyword.and_then(|name| dependence_type(name.as_str())).is_none() {
            self.env.error(clause.span, "UPDATE needs a type of dependence");
        } else if directive.items().len() > 1 || directive.clauses.len() > 1 || clause.items.len() > 1 {
            self.env.error(directive.span, "DEPOBJ needs one depend object, and one clause with one item");
        }
        None
    }
}
