//! Implicit typing, and entities whose first use tells what they are.

use source::{Diagnostic, Span};
use tree::intrinsic::Named;
use tree::{
    Attributes, Characteristics, DeclaredType, Facts, Object, Procedure, ProcedureKind, ScopeId, ScopeKind, Shape,
    SymbolId, SymbolKind, Type,
};

use super::Environment;

/// What the IMPLICIT statements of one scope say.
#[derive(Default)]
pub(crate) struct ImplicitRules {
    pub letters: Vec<(u8, DeclaredType)>,
    pub no_types: bool,
    pub no_externals: bool,
}

impl Environment<'_> {
    /// The scopes whose IMPLICIT statements apply in a scope.
    fn implicit_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| {
            let scope = &self.program[scope];
            scope.parent.filter(|_| !matches!(scope.kind, ScopeKind::InterfaceBody | ScopeKind::Submodule))
        })
    }

    pub fn implicit_type(&self, scope: ScopeId, name: &str) -> Option<DeclaredType> {
        // Such a name is most likely a macro, in a file that was not preprocessed.
        let letter = name.bytes().next().filter(|&first| first != b'_' || self.program[scope].is_compiled)?;
        for scope in self.implicit_scopes(scope) {
            let rules = &self.tables.scopes[scope].implicit;
            if let Some((_, ty)) = rules.letters.iter().find(|(mapped, _)| *mapped == letter) {
                return Some(ty.clone());
            }
            if rules.no_types {
                return None;
            }
        }
        let is_integer = (b'i'..=b'n').contains(&letter);
        let names = &self.tables.scopes[scope];
        let base = if is_integer { Type::Integer(names.kinds.integer) } else { Type::Real(names.kinds.real) };
        (!self.options.implicit_none || self.program[scope].is_compiled).then(|| DeclaredType::plain(base))
    }

    /// Reports the name if there is no such type.
    pub fn required_implicit_type(&mut self, scope: ScopeId, name: &str, span: Span) -> DeclaredType {
        self.implicit_type(scope, name).unwrap_or_else(|| {
            let help = self.suggestion(name, |_| true);
            let reason = match name.starts_with('_') {
                true => "a name that starts with '_' needs a declaration; if it is a macro, use -cpp",
                false => "IMPLICIT NONE is in effect, so it needs a declaration",
            };
            let help = help.unwrap_or_else(|| reason.to_owned());
            self.report(Diagnostic::error(span, format!("'{name}' has no declared type")).help(help));
            DeclaredType::plain(Type::Error)
        })
    }

    /// Turns an object that [may become a procedure](Self::may_become_procedure) into an intrinsic function.
    pub fn make_intrinsic(&mut self, symbol: SymbolId, named: Named) {
        self.program[symbol].kind = SymbolKind::Intrinsic(named);
        self.program[symbol].attributes |= Attributes::INTRINSIC;
    }

    /// Turns an object into a procedure with an implicit interface. A declared type becomes that of its result.
    pub fn make_procedure(&mut self, symbol: SymbolId) {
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
    pub fn implicit_result(&mut self, function: SymbolId, ty: DeclaredType) -> SymbolId {
        let mut result = self.program[function].clone();
        result.kind = SymbolKind::Object(Object::new(ty, Shape::Scalar));
        result.attributes = Attributes::RESULT;
        result.facts = Facts::VARIABLE;
        result.binding_label = None;
        self.program.symbols.alloc(result)
    }

    /// Prepares a symbol for a CALL. False, with no message, if it cannot be a subroutine.
    pub fn make_subroutine(&mut self, symbol: SymbolId, span: Span) -> bool {
        let entity = &self.program[symbol];
        let is_untyped = |object: &Object| object.ty.base == Type::None || entity.is(Facts::IMPLICITLY_TYPED);
        if self.program.may_become_procedure(symbol) && entity.as_object().is_some_and(is_untyped) {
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

    pub fn check_implicit_external(&mut self, symbol: SymbolId, span: Span) {
        let is_forbidden = self.options.implicit_none_external
            || self.implicit_scopes(self.scope).any(|scope| self.tables.scopes[scope].implicit.no_externals);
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
