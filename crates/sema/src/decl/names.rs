//! Scopes, and finding what a name stands for through use and host association.

use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Severity, Span};
use syntax::ast;
use tree::{
    Attributes, DeclaredType, Facts, Name, Object, Scope, ScopeId, ScopeKind, Shape, Symbol, SymbolId, SymbolKind, Type,
};

use super::implicit::ImplicitRules;
use super::name_table::NameTable;
use crate::DefaultKinds;
use crate::checker::Checker;

/// What one scope knows by name.
#[derive(Default)]
pub(crate) struct Names {
    /// Local and use-associated names, and generic specifications as they are spelt.
    pub table: NameTable,
    pub host: HostAccess,
    pub(super) implicit: ImplicitRules,
    /// What PUBLIC and PRIVATE say of names in a module.
    pub access: FxHashMap<Name, ast::Access>,
    pub is_private_by_default: bool,
    /// A SAVE statement with no list.
    pub saves_all: bool,
    /// The procedure of a subprogram or an interface body, then its entries.
    pub procedures: Vec<SymbolId>,
    /// The objects that its execution part might yet show to be procedures, whose checks wait until then.
    pub undecided: Vec<SymbolId>,
    /// Its specification part is being analysed.
    pub is_open: bool,
    /// It comes from a module file.
    pub is_compiled: bool,
    /// Those that were in effect when it was compiled.
    pub kinds: DefaultKinds,
    /// The scope of each subprogram that it contains; none for a separate module procedure.
    pub contained: Vec<Option<ScopeId>>,
    /// The modules that its USE statements name, each with the span of its name there.
    pub used_modules: Vec<(Span, ScopeId)>,
}

#[derive(Default)]
pub(crate) enum HostAccess {
    #[default]
    All,
    Only(FxHashSet<Name>),
}

impl Names {
    pub fn global(kinds: DefaultKinds) -> Names {
        Names { kinds, ..Names::default() }
    }

    fn reaches_host(&self, name: &str) -> bool {
        match &self.host {
            HostAccess::All => true,
            HostAccess::Only(names) => names.contains(name),
        }
    }

    pub fn is_public(&self, name: &str) -> bool {
        self.access.get(name).map_or(!self.is_private_by_default, |&access| access == ast::Access::Public)
    }
}

impl Checker<'_> {
    pub(crate) fn names(&self) -> &Names {
        &self.decl.scopes[self.scope]
    }

    pub(crate) fn names_mut(&mut self) -> &mut Names {
        &mut self.decl.scopes[self.scope]
    }

    /// Makes a scope inside the current one, without entering it.
    pub(crate) fn new_scope(&mut self, kind: ScopeKind, name: &str) -> ScopeId {
        let id = self.program.scopes.alloc(Scope::new(kind, name.into(), Some(self.scope)));
        let is_compiled = self.names().is_compiled;
        self.decl.scopes.insert(id, Names { is_compiled, kinds: self.kinds, ..Names::default() });
        id
    }

    pub(crate) fn push_scope(&mut self, kind: ScopeKind) -> ScopeId {
        self.scope = self.new_scope(kind, "");
        self.scope
    }

    pub(crate) fn pop_scope(&mut self) {
        self.scope = self.program[self.scope].parent.unwrap_or(self.decl.global);
    }

    pub(crate) fn in_scope<T>(&mut self, scope: ScopeId, action: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = action(self);
        self.scope = outer;
        result
    }

    /// Turns to declarations elsewhere, setting aside all that belongs to the statement in hand.
    pub(crate) fn in_context<T>(&mut self, scope: ScopeId, action: impl FnOnce(&mut Self) -> T) -> T {
        let exec = std::mem::take(&mut self.exec);
        let kinds = std::mem::replace(&mut self.kinds, self.decl.scopes[scope].kinds);
        let reported = self.diagnostics.as_slice().len();
        let result = self.in_scope(scope, action);
        if self.decl.scopes[scope].is_compiled {
            // The warnings were given when the module was compiled.
            let found = self.diagnostics.split_off(reported);
            found.into_iter().filter(|it| it.severity == Severity::Error).for_each(|it| self.report(it));
        }
        (self.exec, self.kinds) = (exec, kinds);
        result
    }

    /// The entity that the current scope itself declares with this name.
    pub(crate) fn find_local(&self, name: &str) -> Option<SymbolId> {
        self.names().table.get(name).copied().filter(|&symbol| self.program[symbol].scope == self.scope)
    }

    /// A scope and those around it, innermost first.
    pub(crate) fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.program[scope].parent)
    }

    /// The program unit, subprogram or interface body that a scope is, or is a construct or a type of.
    pub(crate) fn unit_of(&self, scope: ScopeId) -> ScopeId {
        let is_inner = |id: ScopeId| {
            matches!(self.program[id].kind, ScopeKind::Block | ScopeKind::Construct | ScopeKind::DerivedType)
        };
        self.enclosing(scope).find(|&id| !is_inner(id)).unwrap_or(scope)
    }

    pub(crate) fn unit_scope(&self) -> ScopeId {
        self.unit_of(self.scope)
    }

    /// The procedure of the current subprogram or interface body, then its entries. Empty in other units.
    pub(crate) fn current_procedures(&self) -> &[SymbolId] {
        &self.decl.scopes[self.unit_scope()].procedures
    }

    /// Whether the current scope is `scope`, or inside it, or in a submodule of it.
    pub(crate) fn is_within(&self, scope: ScopeId) -> bool {
        self.enclosing(self.scope).any(|id| id == scope)
    }

    /// Every meaning of a name from the current scope outwards: the first hides the others, unless they are generic.
    pub(super) fn meanings(&self, name: &str) -> impl Iterator<Item = SymbolId> {
        let scopes = std::iter::successors(Some(self.scope), move |&scope| {
            self.program[scope].parent.filter(|_| self.decl.scopes[scope].reaches_host(name))
        });
        scopes.filter_map(move |scope| self.decl.scopes[scope].table.get(name).copied())
    }

    /// Looks a name up with no side effect. A procedure that it finds may have no characteristics yet.
    pub(crate) fn find(&self, name: &str) -> Option<SymbolId> {
        self.meanings(name).next()
    }

    /// What a name stands for, if it is declared. Intrinsic procedures are found only if something declares them.
    ///
    /// The specifics of a generic come from [`Self::specifics`]. An object may still lack a type, or turn out to be a
    /// procedure: see [`Self::use_as_variable`] and [`Self::may_become_procedure`].
    pub(crate) fn lookup(&mut self, name: &ast::Name) -> Option<SymbolId> {
        let symbol = self.find(name.as_str())?;
        if let SymbolKind::Ambiguous(first, second) = self.program[symbol].kind {
            let [first, second] = [first, second].map(|id| self.program[self.program[id].scope].name.clone());
            let message =
                format!("'{name}' is ambiguous: it names entities of both module '{first}' and module '{second}'");
            self.report(Diagnostic::error(name.span, message).help("rename one of them, or use an ONLY list"));
            return Some(self.erroneous_symbol(name));
        }
        self.declare_early(symbol);
        self.complete(symbol);
        self.record_reference(name.span, symbol);
        Some(symbol)
    }

    /// The generic interfaces that a name or a specification stands for: the innermost, then those of its hosts.
    pub(crate) fn generics(&self, kind: &ast::GenericKind) -> Vec<SymbolId> {
        let name = kind.to_string();
        self.meanings(&name).take_while(|&id| self.program[id].as_generic().is_some()).collect()
    }

    /// The specific procedures of a generic interface, with their characteristics.
    pub(crate) fn specifics(&mut self, generic: SymbolId) -> Vec<SymbolId> {
        let mut specifics = self.program[generic].as_generic().map(|it| it.specifics.clone()).unwrap_or_default();
        specifics.retain(|&specific| self.complete(specific));
        specifics
    }

    /// The derived type that a name stands for, even if a generic has the same name.
    pub(crate) fn find_type(&self, name: &str) -> Option<SymbolId> {
        for symbol in self.meanings(name) {
            match self.program[symbol].as_generic().map_or(Some(symbol), |generic| generic.homonym) {
                Some(symbol) => return Some(symbol).filter(|&symbol| self.program[symbol].is_derived_type()),
                None => continue,
            }
        }
        None
    }

    /// The specific procedure that a generic name also names; any other symbol itself.
    pub(crate) fn specific_of_name(&mut self, symbol: SymbolId) -> SymbolId {
        let homonym = self.program[symbol].as_generic().and_then(|generic| generic.homonym);
        let found = homonym.filter(|&id| !self.program[id].is_derived_type()).unwrap_or(symbol);
        self.complete(found);
        found
    }

    /// For suggestions after a misspelling.
    pub(crate) fn visible_names(&self) -> impl Iterator<Item = &str> {
        let names = self.enclosing(self.scope).flat_map(|scope| self.decl.scopes[scope].table.keys());
        names.map(|name| &**name).filter(|name| !name.contains('(') && self.find(name).is_some())
    }

    /// Makes a symbol that no scope lists and no name leads to.
    pub(crate) fn hidden_symbol(&mut self, name: &str, span: Span, kind: SymbolKind) -> SymbolId {
        self.program.symbols.alloc(Symbol::new(name.into(), self.scope, span, kind))
    }

    /// Stands in for an entity after an error.
    pub(crate) fn erroneous_symbol(&mut self, name: &ast::Name) -> SymbolId {
        let object = Object::new(DeclaredType::plain(Type::Error), Shape::Scalar);
        let symbol = self.hidden_symbol(name.as_str(), name.span, SymbolKind::Object(object));
        self.program[symbol].facts |= Facts::ERRONEOUS;
        symbol
    }

    /// Adds an entity to the current scope under its name, replacing whatever had the name there.
    pub(crate) fn add_symbol(&mut self, name: &str, span: Span, kind: SymbolKind) -> SymbolId {
        let symbol = self.hidden_symbol(name, span, kind);
        self.program[self.scope].symbols.push(symbol);
        let name = self.program[symbol].name.clone();
        self.names_mut().table.insert(name, symbol);
        self.record_reference(span, symbol);
        symbol
    }

    /// Declares an associate name, an index name or a local variable in the current `Construct` scope.
    pub(crate) fn declare_construct_entity(
        &mut self,
        name: &ast::Name,
        object: Object,
        attributes: Attributes,
    ) -> SymbolId {
        if let Some(&earlier) = self.names().table.get(name.as_str()) {
            self.already_declared(name.as_str(), name.span, earlier);
        }
        let symbol = self.add_symbol(name.as_str(), name.span, SymbolKind::Object(object));
        self.program[symbol].attributes = attributes;
        self.program[symbol].facts |= Facts::VARIABLE;
        symbol
    }

    pub(crate) fn already_declared(&mut self, name: &str, span: Span, earlier: SymbolId) {
        let earlier = &self.program[earlier];
        let owner = &self.program[earlier.scope];
        let diagnostic = if matches!(owner.kind, ScopeKind::Module) && !self.is_within(earlier.scope) {
            Diagnostic::error(span, format!("'{name}' comes from module '{}' and cannot be declared again", owner.name))
        } else {
            // Some names are declared ahead of their statements.
            let (first, second) = (span.min(earlier.span), span.max(earlier.span));
            Diagnostic::error(second, format!("'{name}' is already declared")).secondary(first, "first declared here")
        };
        self.report(diagnostic);
    }

    pub(crate) fn record_reference(&mut self, span: Span, symbol: SymbolId) {
        if let Some(references) = &mut self.decl.references
            && !self.decl.scopes[self.scope].is_compiled
        {
            references.push((span, symbol));
        }
    }
}
