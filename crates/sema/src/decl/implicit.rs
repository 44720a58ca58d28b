//! Implicit typing, and entities whose first use tells what they are.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::intrinsic::Named;
use tree::{
    Attributes, Characteristics, DeclaredType, Facts, Object, Procedure, ProcedureKind, ScopeId, ScopeKind, Shape,
    SymbolId, SymbolKind, Type,
};

use crate::checker::Checker;

/// What the IMPLICIT statements of one scope say.
#[derive(Default)]
pub(super) struct ImplicitRules {
    pub letters: Vec<(u8, DeclaredType)>,
    pub no_types: bool,
    pub no_externals: bool,
}

impl Checker<'_> {
    pub(super) fn implicit_none_statement(&mut self, types: bool, externals: bool, span: Span) {
        let rules = &mut self.names_mut().implicit;
        let is_repeated = rules.no_types || rules.no_externals;
        let follows_mapping = types && !rules.letters.is_empty();
        rules.no_types |= types;
        rules.no_externals |= externals;
        if is_repeated {
            self.error(span, "a scoping unit may have only one IMPLICIT NONE statement");
        } else if follows_mapping {
            self.error(span, "IMPLICIT NONE cannot follow an IMPLICIT statement");
        }
    }

    pub(super) fn implicit_statement(&mut self, specs: &[ast::ImplicitSpec], span: Span) {
        if self.names().implicit.no_types {
            return self.error(span, "an IMPLICIT statement cannot follow IMPLICIT NONE");
        }
        for spec in specs {
            let ty = self.type_spec(&spec.type_spec);
            for range in &spec.ranges {
                let letters = &mut self.names_mut().implicit.letters;
                let repeated = letters.iter().map(|it| it.0).find(|it| (range.first..=range.last).contains(it));
                letters.extend((range.first..=range.last).map(|letter| (letter, ty.clone())));
                if let Some(letter) = repeated {
                    self.error(range.span, format!("the letter '{}' already has an implicit type", letter as char));
                }
            }
        }
    }

    /// The scopes whose IMPLICIT statements apply in a scope.
    fn implicit_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| {
            let scope = &self.program[scope];
            scope.parent.filter(|_| !matches!(scope.kind, ScopeKind::InterfaceBody | ScopeKind::Submodule))
        })
    }

    pub(super) fn implicit_type(&self, scope: ScopeId, name: &str) -> Option<DeclaredType> {
        let letter = name.bytes().next()?;
        for scope in self.implicit_scopes(scope) {
            let rules = &self.decl.scopes[scope].implicit;
            if let Some((_, ty)) = rules.letters.iter().find(|(mapped, _)| *mapped == letter) {
                return Some(ty.clone());
            }
            if rules.no_types {
                return None;
            }
        }
        let is_integer = (b'i'..=b'n').contains(&letter);
        let names = &self.decl.scopes[scope];
        let base = if is_integer { Type::Integer(names.kinds.integer) } else { Type::Real(names.kinds.real) };
        (!self.options.implicit_none || names.is_compiled).then(|| DeclaredType::plain(base))
    }

    /// Reports the name if there is no such type.
    pub(super) fn required_implicit_type(&mut self, scope: ScopeId, name: &str, span: Span) -> DeclaredType {
        self.implicit_type(scope, name).unwrap_or_else(|| {
            let help = self.suggestion(name, |_| true);
            let help = help.unwrap_or_else(|| "IMPLICIT NONE is in effect, so it needs a declaration".to_owned());
            self.report(Diagnostic::error(span, format!("'{name}' has no declared type")).help(help));
            DeclaredType::plain(Type::Error)
        })
    }

    /// The entity with this name, which is declared implicitly as a variable if there is none. It may be of any kind;
    /// an object has a type afterwards.
    pub(crate) fn lookup_or_declare(&mut self, name: &ast::Name) -> SymbolId {
        let symbol = self.lookup(name).unwrap_or_else(|| {
            let mut scope = self.unit_scope();
            // A specification expression cannot use a local variable, so this is one that the host declares implicitly.
            let host = self.program[scope].parent.unwrap_or(scope);
            if self.decl.scopes[scope].is_open
                && self.program[scope].kind == ScopeKind::Subprogram
                && matches!(self.program[host].kind, ScopeKind::Subprogram | ScopeKind::MainProgram)
                && self.implicit_type(host, name.as_str()).is_some()
            {
                scope = host;
            }
            self.in_scope(scope, |checker| checker.add_untyped(name))
        });
        self.use_as_variable(symbol, name.span);
        symbol
    }

    pub(super) fn add_untyped(&mut self, name: &ast::Name) -> SymbolId {
        let object = Object::new(DeclaredType::plain(Type::None), Shape::Scalar);
        self.add_symbol(name.as_str(), name.span, SymbolKind::Object(object))
    }

    /// Settles that an object is not a procedure, and gives it its implicit type if it has none.
    pub(crate) fn use_as_variable(&mut self, symbol: SymbolId, span: Span) {
        if self.program[symbol].as_object().is_some() {
            self.program[symbol].facts |= Facts::VARIABLE;
            self.require_type(symbol, span);
        }
    }

    /// Gives an object that has no type the one that a later statement declares, or else its implicit type.
    pub(super) fn require_type(&mut self, symbol: SymbolId, span: Span) {
        self.declare_early(symbol);
        if !self.program[symbol].as_object().is_some_and(|object| object.ty.base == Type::None) {
            return;
        }
        let (scope, name) = (self.program[symbol].scope, self.program[symbol].name.clone());
        let ty = match self.decl.prefix_types.remove(&symbol) {
            Some(spec) => self.in_scope(scope, |checker| checker.type_spec(spec)),
            None => {
                self.program[symbol].facts |= Facts::IMPLICITLY_TYPED;
                self.required_implicit_type(scope, &name, span)
            }
        };
        if let Some(object) = self.program[symbol].as_object_mut() {
            object.ty = ty;
        }
    }

    /// The type that a variable of this name has, or would have, here: for an index name or the dummy argument of a
    /// statement function. Nothing is declared.
    pub(crate) fn type_of_name(&mut self, name: &ast::Name) -> DeclaredType {
        if let Some(symbol) = self.find(name.as_str()).filter(|&symbol| self.program[symbol].as_object().is_some()) {
            self.require_type(symbol, name.span);
            if let Some(object) = self.program[symbol].as_object() {
                return object.ty.clone();
            }
        }
        self.required_implicit_type(self.scope, name.as_str(), name.span)
    }

    /// Whether an object is so far no more than a name and perhaps a type, so that `name(arguments)` or a CALL makes
    /// it a procedure. That holds for a dummy argument until its subprogram's execution part has been analysed.
    pub(crate) fn may_become_procedure(&self, symbol: SymbolId) -> bool {
        let symbol = &self.program[symbol];
        let neutral = Attributes::DUMMY | Attributes::OPTIONAL | Attributes::PRIVATE;
        let storage = Facts::IN_COMMON | Facts::IN_EQUIVALENCE | Facts::IN_DATA | Facts::IN_NAMELIST;
        neutral.contains(symbol.attributes)
            && !symbol.facts.intersects(Facts::VARIABLE | Facts::CRAY_POINTEE | storage)
            && symbol.as_object().is_some_and(|object| {
                matches!((&object.shape, &object.coshape), (Shape::Scalar, Shape::Scalar))
                    && !object.is_associate
                    && object.init.is_none()
            })
    }

    /// Turns an object that [may become a procedure](Self::may_become_procedure) into an intrinsic function.
    pub(crate) fn make_intrinsic(&mut self, symbol: SymbolId, named: Named) {
        self.program[symbol].kind = SymbolKind::Intrinsic(named);
        self.program[symbol].attributes |= Attributes::INTRINSIC;
    }

    /// Turns an object into a procedure with an implicit interface. A declared type becomes that of its result.
    pub(super) fn make_procedure(&mut self, symbol: SymbolId) {
        let Some(object) = self.program[symbol].as_object() else { return };
        let ty = object.ty.clone();
        let is_typed = ty.base != Type::None && !self.program[symbol].is(Facts::IMPLICITLY_TYPED);
        let result = is_typed.then(|| self.implicit_result(symbol, ty));
        let characteristics = self.program.characteristics.alloc(Characteristics { result, ..Default::default() });
        let entity = &mut self.program[symbol];
        let is_indirect = entity.attributes.intersects(Attributes::DUMMY | Attributes::POINTER);
        let kind = if is_indirect { ProcedureKind::Indirect } else { ProcedureKind::External };
        entity.kind = SymbolKind::Procedure(Procedure::new(kind, characteristics));
        entity.attributes |= Attributes::EXTERNAL;
    }

    /// The result of a function that has no subprogram or interface body here.
    pub(super) fn implicit_result(&mut self, function: SymbolId, ty: DeclaredType) -> SymbolId {
        let mut result = self.program[function].clone();
        result.kind = SymbolKind::Object(Object::new(ty, Shape::Scalar));
        (result.attributes, result.facts, result.binding_label) = (Attributes::RESULT, Facts::VARIABLE, None);
        self.program.symbols.alloc(result)
    }

    /// Prepares a symbol for a function reference: an object that may become a procedure does, and a procedure with
    /// an implicit interface gets its implicit type. False, with no message, if it cannot be a function.
    pub(crate) fn make_function(&mut self, symbol: SymbolId, span: Span) -> bool {
        if self.may_become_procedure(symbol) {
            self.require_type(symbol, span);
            self.check_implicit_external(symbol, span);
            self.program[symbol].facts -= Facts::IMPLICITLY_TYPED;
            self.make_procedure(symbol);
        }
        let Some(id) = self.program[symbol].as_procedure().map(|procedure| procedure.characteristics) else {
            return false;
        };
        if self.program[id].result.is_none() {
            if self.program[id].is_explicit || self.program[symbol].is(Facts::SUBROUTINE) {
                return false;
            }
            let (scope, name) = (self.program[symbol].scope, self.program[symbol].name.clone());
            let ty = self.required_implicit_type(scope, &name, span);
            self.program[id].result = Some(self.implicit_result(symbol, ty));
            self.program[symbol].facts |= Facts::IMPLICITLY_TYPED;
        }
        true
    }

    /// Prepares a symbol for a CALL. False, with no message, if it cannot be a subroutine.
    pub(crate) fn make_subroutine(&mut self, symbol: SymbolId, span: Span) -> bool {
        let entity = &self.program[symbol];
        let is_untyped = |object: &Object| object.ty.base == Type::None || entity.is(Facts::IMPLICITLY_TYPED);
        if self.may_become_procedure(symbol) && entity.as_object().is_some_and(is_untyped) {
            self.check_implicit_external(symbol, span);
            self.make_procedure(symbol);
        }
        let procedure = self.program[symbol].as_procedure();
        let is_subroutine = procedure.is_some_and(|it| self.program[it.characteristics].result.is_none());
        if is_subroutine {
            self.program[symbol].facts |= Facts::SUBROUTINE;
        }
        is_subroutine
    }

    /// Declares an external function or subroutine at its first reference.
    pub(crate) fn declare_external(&mut self, name: &ast::Name, is_function: bool) -> SymbolId {
        let symbol = self.in_scope(self.unit_scope(), |checker| checker.add_untyped(name));
        if is_function {
            self.make_function(symbol, name.span);
        } else {
            self.make_subroutine(symbol, name.span);
        }
        symbol
    }

    fn check_implicit_external(&mut self, symbol: SymbolId, span: Span) {
        let is_forbidden = self.options.implicit_none_external
            || self.implicit_scopes(self.scope).any(|scope| self.decl.scopes[scope].implicit.no_externals);
        let entity = &self.program[symbol];
        if is_forbidden && entity.as_object().is_some_and(|object| object.ty.base != Type::Error) {
            let message = format!(
                "'{}' needs an interface or the EXTERNAL attribute under IMPLICIT NONE (EXTERNAL)",
                entity.name
            );
            self.error(span, message);
        }
    }
}
