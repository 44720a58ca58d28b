//! Statement functions.

use source::Span;
use syntax::ast::{self, Executable};
use tree::{
    Attributes, Characteristics, Dummy, Facts, Object, Procedure, ProcedureKind, ScopeKind, Shape, SymbolId, SymbolKind,
};

use crate::checker::Checker;

impl Checker<'_> {
    /// Whether the statement with this span, which looks like an assignment, defines a statement function.
    pub(crate) fn is_statement_function(&self, span: Span) -> bool {
        self.decl.statement_functions.contains(&span)
    }

    /// Defines the statement functions that the parser could not tell from assignments.
    pub(super) fn leading_statement_functions(&mut self, execution: &[ast::Stmt<Executable>]) {
        for statement in execution {
            match &statement.kind {
                Executable::Assignment(assignment) => {
                    let form = assignment.statement_function_form();
                    let is_definition = form.is_some_and(|(name, _)| self.may_be_statement_function(name));
                    let Some(function) = is_definition.then(|| assignment.as_statement_function()).flatten() else {
                        return;
                    };
                    self.decl.statement_functions.insert(statement.span);
                    self.statement_function(&function);
                }
                Executable::Format(_)
                | Executable::Entry(_)
                | Executable::Data(_)
                | Executable::Namelist(_)
                | Executable::Directive(_) => {}
                _ => return,
            }
        }
    }

    fn may_be_statement_function(&mut self, name: &ast::Name) -> bool {
        let Some(symbol) = self.find(name.as_str()) else { return true };
        if self.names().table.contains_key(name.as_str()) {
            return self.find_local(name.as_str()).is_some()
                && self.may_become_procedure(symbol)
                && !self.program[symbol].has(Attributes::DUMMY);
        }
        self.complete(symbol);
        match &self.program[symbol].kind {
            SymbolKind::Object(object) => matches!(object.shape, Shape::Scalar),
            SymbolKind::Procedure(procedure) => {
                let result = self.program[procedure.characteristics].result;
                !result.is_some_and(|result| self.program[result].has(Attributes::POINTER))
            }
            SymbolKind::Generic(_) | SymbolKind::Ambiguous(..) => false,
            _ => true,
        }
    }

    pub(super) fn statement_function(&mut self, function: &ast::StatementFunction) {
        let name = &function.name;
        let symbol = self.local_entity(name);
        let entity = &self.program[symbol];
        if entity.as_object().is_some_and(|object| !matches!(object.shape, Shape::Scalar)) {
            return self
                .error(name.span, format!("an assignment to the array '{name}' cannot come before a declaration"));
        }
        if !self.may_become_procedure(symbol) || entity.has(Attributes::DUMMY) {
            return self.already_declared(name.as_str(), name.span, symbol);
        }
        self.require_type(symbol, name.span);
        let Some(ty) = self.program[symbol].as_object().map(|object| object.ty.clone()) else { return };
        // Its own name in its body is then an error, not an external function.
        self.program[symbol].facts |= Facts::VARIABLE;
        self.push_scope(ScopeKind::Construct);
        let dummies = function.dummies.iter().map(|dummy| Dummy::Entity(self.statement_dummy(dummy))).collect();
        let body = self.expr_as(&function.value, ty.base);
        self.pop_scope();
        if body.rank != 0 {
            self.error(body.span, "the value of a statement function must be a scalar");
        }
        let result = Some(self.implicit_result(symbol, ty));
        let characteristics =
            Characteristics { is_explicit: true, dummies, result, is_pure: true, ..Default::default() };
        let id = self.program.characteristics.alloc(characteristics);
        let entity = &mut self.program[symbol];
        entity.facts -= Facts::VARIABLE;
        entity.kind = SymbolKind::Procedure(Procedure::new(ProcedureKind::StatementFunction(Box::new(body)), id));
    }

    fn statement_dummy(&mut self, name: &ast::Name) -> SymbolId {
        let ty = self.type_of_name(name);
        self.declare_construct_entity(name, Object::new(ty, Shape::Scalar), Attributes::DUMMY)
    }
}
