//! From a name to an entity that is fit for use: an object has its type, and a procedure its characteristics.
//!
//! A declaration may be needed before its statement is reached, and analysing it needs expressions. [`OnDemand`] is all
//! that names and expressions can ask of declarations, and so the only way back from here to `decl`.

use fold::reference::{Meaning, Role};
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Attributes, DeclaredType, DerivedTypeId, Facts, Name, ScopeKind, SymbolId, SymbolKind, Type};

use crate::environment::{Environment, Member};
use crate::wording::closest;

/// The declarations that are analysed when something first needs them.
pub(crate) trait OnDemand {
    /// Analyses the specification part of a procedure, or the type of an object, if that is still to do. False if it cannot be
    /// done yet.
    fn complete(&mut self, env: Environment, entity: SymbolId) -> bool;

    /// Takes the type declaration of an entity out of turn, if that has not been reached.
    fn declare_early(&mut self, env: Environment, entity: SymbolId);

    /// The type in the FUNCTION statement of a result that has not been given it yet. `env` is at the result's scope.
    fn prefix_type(&mut self, env: Environment, result: SymbolId) -> Option<DeclaredType>;

    /// Those of a derived type definition, inherited ones first.
    fn type_parameters(&self, ty: SymbolId) -> Option<&[Parameter]>;

    /// The type that a definition makes with these values of kind parameters, and the defaults of the others.
    fn instance(&mut self, env: Environment, ty: SymbolId, kinds: &[(Name, i64)], span: Span) -> Option<DerivedTypeId>;
}

pub(crate) struct Resolver<'c> {
    env: Environment<'c>,
    pending: &'c mut dyn OnDemand,
}

impl<'c> Resolver<'c> {
    pub fn new(env: Environment<'c>, pending: &'c mut dyn OnDemand) -> Self {
        Resolver { env, pending }
    }

    fn complete(&mut self, symbol: SymbolId) -> bool {
        self.pending.complete(self.env.reborrow(), symbol)
    }
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: Name,
    pub is_kind: bool,
}

impl Resolver<'_> {
    /// What a name stands for, if it is declared. Intrinsic procedures are found only if something declares them.
    ///
    /// The specifics of a generic come from [`Self::specifics`]. An object may still lack a type, or turn out to be a
    /// procedure: see [`Self::use_as_variable`] and [`Self::may_become_procedure`].
    pub fn lookup(&mut self, name: &ast::Name) -> Option<SymbolId> {
        let symbol = self.env.find(name.as_str())?;
        if let SymbolKind::Ambiguous(first, second) = self.env.program[symbol].kind {
            let [first, second] = [first, second].map(|id| self.env.program[self.env.program[id].scope].name.clone());
            let message =
                format!("'{name}' is ambiguous: it names entities of both module '{first}' and module '{second}'");
            self.env.report(Diagnostic::error(name.span, message).help("rename one of them, or use an ONLY list"));
            return Some(self.env.erroneous_symbol(name));
        }
        if let Some(obstacle) = self.env.tables.unusable.get(&symbol) {
            let what = format!("'{name}' of a module that gfortran compiled, since it involves {obstacle}");
            self.env.report(Diagnostic::not_yet_implemented(name.span, &what));
        }
        self.pending.declare_early(self.env.reborrow(), symbol);
        self.complete(symbol);
        self.env.record_reference(name.span, symbol);
        Some(symbol)
    }

    /// The entity with this name, which is declared implicitly as a variable if there is none. It may be of any kind;
    /// an object has a type afterwards.
    pub fn lookup_or_declare(&mut self, name: &ast::Name) -> SymbolId {
        let symbol = self.lookup(name).unwrap_or_else(|| {
            let mut scope = self.env.unit_scope();
            // A specification expression cannot use a local variable, so this is one that the host declares implicitly.
            let host = self.env.program[scope].parent.unwrap_or(scope);
            if self.env.tables.scopes[scope].is_open
                && self.env.program[scope].kind == ScopeKind::Subprogram
                && matches!(self.env.program[host].kind, ScopeKind::Subprogram | ScopeKind::MainProgram)
                && self.env.implicit_type(host, name.as_str()).is_some()
            {
                scope = host;
            }
            self.env.at(scope).add_untyped(name)
        });
        self.use_as_variable(symbol, name.span);
        symbol
    }

    /// Settles that an object is not a procedure, and gives it its implicit type if it has none.
    pub fn use_as_variable(&mut self, symbol: SymbolId, span: Span) {
        if self.env.program[symbol].as_object().is_some() {
            self.env.program[symbol].facts |= Facts::VARIABLE;
            self.require_type(symbol, span);
        }
    }

    /// Gives an object that has no type the one that a later statement declares, or else its implicit type.
    pub fn require_type(&mut self, symbol: SymbolId, span: Span) {
        self.pending.declare_early(self.env.reborrow(), symbol);
        if !self.env.program[symbol].as_object().is_some_and(|object| object.ty.base == Type::None) {
            return;
        }
        let scope = self.env.program[symbol].scope;
        let name = self.env.program[symbol].name.clone();
        let ty = match self.pending.prefix_type(self.env.at(scope), symbol) {
            Some(ty) => ty,
            None => {
                self.env.program[symbol].facts |= Facts::IMPLICITLY_TYPED;
                self.env.required_implicit_type(scope, &name, span)
            }
        };
        if let Some(object) = self.env.program[symbol].as_object_mut() {
            object.ty = ty;
        }
    }

    /// The type that a variable of this name has, or would have, here: for an index name or the dummy argument of a
    /// statement function. Nothing is declared.
    pub fn type_of_name(&mut self, name: &ast::Name) -> DeclaredType {
        if let Some(symbol) =
            self.env.find(name.as_str()).filter(|&symbol| self.env.program[symbol].as_object().is_some())
        {
            self.require_type(symbol, name.span);
            if let Some(object) = self.env.program[symbol].as_object() {
                return object.ty.clone();
            }
        }
        self.env.required_implicit_type(self.env.scope, name.as_str(), name.span)
    }

    /// Prepares a symbol for a function reference: an object that may become a procedure does, and a procedure with
    /// an implicit interface gets its implicit type. False, with no message, if it cannot be a function.
    pub fn make_function(&mut self, symbol: SymbolId, span: Span) -> bool {
        if self.env.program.may_become_procedure(symbol) {
            self.require_type(symbol, span);
            self.env.check_implicit_external(symbol, span);
            self.env.program[symbol].facts -= Facts::IMPLICITLY_TYPED;
            self.env.make_procedure(symbol);
        }
        let Some(id) = self.env.program[symbol].as_procedure().map(|procedure| procedure.characteristics) else {
            return false;
        };
        if self.env.program[id].result.is_none() {
            if self.env.program[id].is_explicit || self.env.program[symbol].is(Facts::SUBROUTINE) {
                return false;
            }
            let scope = self.env.program[symbol].scope;
            let name = self.env.program[symbol].name.clone();
            let ty = self.env.required_implicit_type(scope, &name, span);
            self.env.program[id].result = Some(self.env.implicit_result(symbol, ty));
            self.env.program[symbol].facts |= Facts::IMPLICITLY_TYPED;
        }
        true
    }

    /// Declares an external function or subroutine at its first reference.
    pub fn declare_external(&mut self, name: &ast::Name, role: Role) -> SymbolId {
        let symbol = self.env.at(self.env.unit_scope()).add_untyped(name);
        match role {
            Role::Function => self.make_function(symbol, name.span),
            Role::Subroutine => self.env.make_subroutine(symbol, name.span),
        };
        symbol
    }

    /// Makes a procedure of a name that has been nothing else so far, since a procedure pointer is to point at it.
    pub fn imply_procedure(&mut self, name: &ast::Name) {
        let found = self.env.find(name.as_str());
        let is_dummy = found.is_some_and(|symbol| self.env.program[symbol].has(Attributes::DUMMY));
        match (found, self.env.intrinsic_named(name.as_str()).filter(|named| named.is_function() && !is_dummy)) {
            (Some(symbol), _) if !self.env.program.may_become_procedure(symbol) => {}
            (Some(symbol), Some(named)) => self.env.make_intrinsic(symbol, named),
            (None, Some(named)) => {
                let kind = SymbolKind::Intrinsic(named);
                self.env.at(self.env.unit_scope()).add_symbol(name.as_str(), name.span, kind);
            }
            (Some(symbol), None) if self.env.program.type_and_rank(symbol).0 != Type::None => {
                _ = self.make_function(symbol, name.span)
            }
            (None, None) if self.env.implicit_type(self.env.scope, name.as_str()).is_some() => {
                let message = format!("'{name}' is not declared, and is taken for an external procedure");
                self.env.report(Diagnostic::warning("portability", name.span, message).help("declare it EXTERNAL"));
                let symbol = self.env.at(self.env.unit_scope()).add_untyped(name);
                self.env.make_procedure(symbol);
            }
            (_, None) => {}
        }
    }

    /// Prepares for NULL() to take the type of a pointer. A constant needs no more than the type's name.
    pub fn lend_type_to_null(&mut self, pointer: SymbolId) {
        if !self.env.is_in_compiled_module_specification() {
            self.complete(pointer);
        }
    }

    /// The specific procedures of a generic interface, with their characteristics.
    pub fn specifics(&mut self, generic: SymbolId) -> Vec<SymbolId> {
        // A generic that has the name of a type may have been declared after a constructor of that type.
        if self.env.is_in_compiled_module_specification() {
            return Vec::new();
        }
        let mut specifics = self.env.program[generic].as_generic().map(|it| it.specifics.clone()).unwrap_or_default();
        specifics.retain(|&specific| self.complete(specific));
        specifics
    }

    /// The specific procedure that a generic name also names; any other symbol itself.
    pub fn specific_of_name(&mut self, symbol: SymbolId) -> SymbolId {
        let homonym = self.env.program[symbol].as_generic().and_then(|generic| generic.homonym);
        let found = homonym.filter(|&id| !self.env.program[id].is_derived_type()).unwrap_or(symbol);
        self.complete(found);
        found
    }

    /// The derived type with a name, or an error.
    pub fn type_symbol(&mut self, name: &ast::Name) -> Option<SymbolId> {
        if let Some(symbol) = self.env.find_type(name.as_str()) {
            self.env.record_reference(name.span, symbol);
            return Some(symbol);
        }
        let diagnostic = match self.lookup(name) {
            Some(symbol) if self.env.program[symbol].is(tree::Facts::ERRONEOUS) => return None,
            Some(symbol) => Diagnostic::error(name.span, format!("'{name}' is not a derived type"))
                .secondary(self.env.program[symbol].span, "declared here"),
            None => {
                let diagnostic = Diagnostic::error(name.span, format!("there is no derived type named '{name}'"));
                self.env
                    .suggestion(name.as_str(), |other| self.env.find_type(other).is_some())
                    .into_iter()
                    .fold(diagnostic, Diagnostic::help)
            }
        };
        self.env.report(diagnostic);
        None
    }

    /// What `%name` selects, or an error. The procedures of bindings have their characteristics afterwards.
    pub fn member(&mut self, ty: DerivedTypeId, name: &ast::Name) -> Option<Member> {
        let type_name = self.env.program[ty].name.clone();
        let Some((member, is_accessible)) = self.env.find_member(ty, name.as_str()) else {
            if !self.env.program[self.env.program[ty].symbol].is(Facts::ERRONEOUS) {
                let message = format!("type '{type_name}' has no component or binding named '{name}'");
                let mut diagnostic = Diagnostic::error(name.span, message);
                if let Some(similar) = closest(name.as_str(), self.env.member_names(ty)) {
                    diagnostic = diagnostic.help(format!("did you mean '{similar}'?"));
                }
                self.env.report(diagnostic);
            }
            return None;
        };
        if !is_accessible {
            self.env.error(name.span, format!("'{name}' is a PRIVATE member of type '{type_name}'"));
        }
        match &member {
            Member::Binding(index) => self.complete_bindings(ty, &[*index]),
            Member::Generic(indexes) => self.complete_bindings(ty, indexes),
            Member::Component(path) => path.iter().for_each(|&component| _ = self.complete(component)),
            _ => {}
        }
        Some(member)
    }

    /// The specific bindings of a type-bound operator, assignment or defined input/output, with their characteristics.
    pub fn generic_bindings(&mut self, ty: DerivedTypeId, kind: &ast::GenericKind) -> Vec<usize> {
        if self.env.program[ty].generics.is_empty() {
            return Vec::new();
        }
        let Some((Member::Generic(indexes), true)) = self.env.find_member(ty, &kind.to_string()) else {
            return Vec::new();
        };
        self.complete_bindings(ty, &indexes);
        indexes
    }

    fn complete_bindings(&mut self, ty: DerivedTypeId, indexes: &[usize]) {
        for &index in indexes {
            self.complete(self.env.program[ty].bindings[index].procedure);
        }
    }
}
