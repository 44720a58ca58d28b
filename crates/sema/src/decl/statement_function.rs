//! Statement functions.

use source::Span;
use syntax::ast::{self, Executable};
use tree::{
    Attributes, Characteristics, Dummy, Facts, Object, Procedure, ProcedureKind, ScopeKind, Shape, SymbolId, SymbolKind,
};

use super::Declarations;

impl Declarations<'_, '_> {
    /// Whether the statement with this span, which looks like an assignment, defines a statement function.
    pub fn is_statement_function(&self, span: Span) -> bool {
        self.pending.statement_functions.contains(&span)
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
                    self.pending.statement_functions.insert(statement.span);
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
        let Some(symbol) = self.env.find(name.as_str()) else { return true };
        if self.env.names().table.contains_key(name.as_str()) {
            return self.env.find_local(name.as_str()).is_some()
                && self.env.program.may_become_procedure(symbol)
                && !self.env.program[symbol].has(Attributes::DUMMY);
        }
        self.complete(symbol);
        match &self.env.program[symbol].kind {
            SymbolKind::Object(object) => matches!(object.shape, Shape::Scalar),
            SymbolKind::Procedure(procedure) => {
                let result = self.env.program[procedure.characteristics].result;
                !result.is_some_and(|result| self.env.program[result].has(Attributes::POINTER))
            }
            SymbolKind::Generic(_) | SymbolKind::Ambiguous(..) => false,
            _ => true,
        }
    }

    pub(super) fn statement_function(&mut self, function: &ast::StatementFunction) {
        let name = &function.name;
        let symbol = self.local_entity(name);
        let entity = &self.env.program[symbol];
        if entity.as_object().is_some_and(|object| !matches!(object.shape, Shape::Scalar)) {
            return self
                .env
                .error(name.span, format!("an assignment to the array '{name}' cannot come before a declaration"));
        }
        if !self.env.program.may_become_procedure(symbol) || entity.has(Attributes::DUMMY) {
            return self.env.already_declared(name.as_str(), name.span, symbol);
        }
        self.resolver().require_type(symbol, name.span);
        let Some(ty) = self.env.program[symbol].as_object().map(|object| object.ty.clone()) else { return };
        if function.dummies.iter().any(|dummy| dummy.text == name.text) {
            return self
                .env
                .error(name.span, format!("the statement function '{name}' cannot be its own dummy argument"));
        }
        self.require_stated_length(&ty, name);
        // Its own name in its body is then an error, not an external function.
        self.env.program[symbol].facts |= Facts::VARIABLE;
        self.env.push_scope(ScopeKind::Construct);
        let dummies = function.dummies.iter().map(|dummy| Dummy::Entity(self.statement_dummy(dummy))).collect();
        let body = self.exprs().expr_as(&function.value, ty.base);
        self.env.pop_scope();
        if body.rank != 0 {
            self.env.error(body.span, "the value of a statement function must be a scalar");
        }
        let result = Some(self.env.implicit_result(symbol, ty));
        let characteristics =
            Characteristics { is_explicit: true, dummies, result, is_pure: true, ..Default::default() };
        let id = self.env.program.characteristics.alloc(characteristics);
        let entity = &mut self.env.program[symbol];
        entity.facts -= Facts::VARIABLE;
        entity.kind = SymbolKind::Procedure(Procedure::new(ProcedureKind::StatementFunction(Box::new(body)), id));
    }

    fn statement_dummy(&mut self, name: &ast::Name) -> SymbolId {
        let ty = self.resolver().type_of_name(name);
        if self.env.find(name.as_str()).is_none() {
            self.require_stated_length(&ty, name);
        }
        self.env.declare_construct_entity(name, Object::new(ty, Shape::Scalar), Attributes::DUMMY)
    }

    fn require_stated_length(&mut self, ty: &tree::DeclaredType, name: &ast::Name) {
        if matches!(ty.length, Some(tree::Length::Assumed)) {
            self.env.error(name.span, format!("'{name}' belongs to a statement function, so its length cannot be '*'"));
        }
    }
}
