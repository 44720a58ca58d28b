//! DECLARE TARGET, which puts variables and procedures on each device.

use syntax::ast::openmp::{ClauseKind, Directive, Item, Leaf};
use tree::{Attributes, Facts, ScopeKind, SymbolId};

use super::Clauses;

/// Each item with its clause. A list with no clause is one of ENTER.
fn listed(directive: &Directive) -> impl Iterator<Item = (&Item, ClauseKind)> {
    let lists =
        directive.clauses.iter().filter(|it| matches!(it.kind, ClauseKind::To | ClauseKind::Enter | ClauseKind::Link));
    let items = lists.flat_map(|clause| clause.items.iter().map(|item| (item, clause.kind)));
    directive.items().iter().map(|item| (item, ClauseKind::Enter)).chain(items)
}

impl Clauses<'_, '_> {
    pub(super) fn declare_target(&mut self, directive: &Directive) {
        if !self.env.is_compiled() {
            self.env.tables.requirements.note(directive);
        }
        let is_for_host = directive.clause(ClauseKind::DeviceType).is_some_and(|it| it.keyword == Some("host"));
        let facts = if is_for_host { Facts::empty() } else { Facts::DECLARE_TARGET };
        if listed(directive).next().is_none() {
            self.env.current_procedures().to_vec().into_iter().for_each(|it| self.env.program[it].facts |= facts);
        }
        for (item, kind) in listed(directive) {
            for symbol in self.named_by(item, directive) {
                if let Some(problem) = self.obstacle_to_declare_target(symbol, item, kind) {
                    self.env.reject_listed(symbol, directive.span, problem, Leaf::DeclareTarget);
                }
                self.env.program[symbol].facts |= facts;
                self.env.program[symbol].facts.set(Facts::LINKED, kind == ClauseKind::Link && !is_for_host);
            }
        }
    }

    /// Any other name that is not declared may be that of an external procedure.
    pub(super) fn check_undeclared_targets(&mut self, directive: &Directive) {
        for (name, kind) in listed(directive).filter_map(|(item, kind)| Some((item.as_name()?, kind))) {
            let is_used_module =
                || self.env.program.scopes.values().any(|it| it.kind == ScopeKind::Module && *it.name == *name.text);
            let problem = match self.env.find(name.as_str()) {
                Some(_) => continue,
                None if is_used_module() => "is a module",
                None if kind == ClauseKind::Link && self.env.implicit_type(self.env.scope, name.as_str()).is_none() => {
                    "is not declared"
                }
                None => continue,
            };
            self.env.error(name.span, format!("'{name}' {problem}, so it cannot be in DECLARE TARGET"));
        }
    }

    /// A name that is not declared is that of an external procedure.
    fn named_by(&mut self, item: &Item, directive: &Directive) -> Vec<SymbolId> {
        match (item, item.as_name()) {
            (Item::CommonBlock(name), _) => {
                self.env.common_block(name).map(|it| self.env.program[it].members.clone()).unwrap_or_default()
            }
            (_, Some(name)) => self.env.find(name.as_str()).into_iter().map(|it| self.procedure_behind(it)).collect(),
            _ => {
                self.env.error(
                    directive.span,
                    "DECLARE TARGET can name only whole variables, common blocks and procedures",
                );
                Vec::new()
            }
        }
    }

    /// Inside a function, its name is that of its result.
    fn procedure_behind(&self, symbol: SymbolId) -> SymbolId {
        let entity = &self.env.program[symbol];
        let is_namesake = |it: &SymbolId| entity.has(Attributes::RESULT) && self.env.program[*it].name == entity.name;
        let own = self.env.current_procedures().iter().copied().find(is_namesake);
        own.or(entity.as_generic().and_then(|it| it.homonym)).unwrap_or(symbol)
    }

    fn obstacle_to_declare_target(&self, symbol: SymbolId, item: &Item, kind: ClauseKind) -> Option<&'static str> {
        let entity = &self.env.program[symbol];
        let is_variable = entity.as_object().is_some() && !entity.has(Attributes::RESULT);
        Some(match entity.as_procedure() {
            _ if entity.has(Attributes::THREADPRIVATE) => "is threadprivate",
            _ if self.env.is_compiled() => return None,
            _ if entity.is(Facts::IN_COMMON) && item.as_name().is_some() => "is in a common block",
            _ if entity.is(Facts::IN_EQUIVALENCE) && item.as_name().is_some() => "is in an EQUIVALENCE statement",
            _ if entity.is(Facts::DECLARE_TARGET) && entity.is(Facts::LINKED) != (kind == ClauseKind::Link) => {
                "is in both LINK and another list"
            }
            Some(_) if entity.is(Facts::ENTRY) => "is the name of an ENTRY",
            Some(_) if entity.has(Attributes::POINTER) => "is a procedure pointer",
            Some(it) if matches!(it.kind, tree::ProcedureKind::StatementFunction(_)) => "is a statement function",
            None if is_variable && entity.scope != self.env.scope && !entity.has(Attributes::PARAMETER) => {
                "is not declared in this scope"
            }
            _ => return None,
        })
    }
}
