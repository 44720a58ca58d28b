//! Scopes, and finding what a name stands for through use and host association.
//!
//! Use association copies names into the table of a scope; host association is a search outwards (F2018 19.5.1.4). Either
//! way an entity has one symbol, however many names lead to it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Span};
use syntax::ast::openmp::Directive;
use syntax::ast::{self, GenericKind};
use tree::{
    Attributes, Characteristics, DeclaredType, Facts, Name, Object, Scope, ScopeId, ScopeKind, Shape, StorageId,
    Symbol, SymbolId, SymbolKind, Type,
};

use super::Environment;
use super::implicit::ImplicitRules;
use super::name_table::NameTable;
use crate::DefaultKinds;

/// What one scope knows by name.
#[derive(Default)]
pub(crate) struct Names {
    /// Local and use-associated names, and generic specifications as they are spelt.
    pub table: NameTable,
    pub host: HostAccess,
    pub implicit: ImplicitRules,
    /// What PUBLIC and PRIVATE say of names in a module.
    pub access: FxHashMap<Name, ast::Access>,
    /// What the definition of an enumeration type gives its enumerators, unless a statement names them.
    pub enumerator_access: FxHashMap<Name, ast::Access>,
    /// What they say of whole modules.
    pub module_access: Vec<(ScopeId, ast::Access)>,
    pub is_private_by_default: bool,
    /// For messages: all public names of a module. The table may have only those that occur in the source.
    pub offered: Vec<ast::Ident>,
    /// A SAVE statement with no list.
    pub saves_all: bool,
    /// The procedure of a subprogram or an interface body, then its entries.
    pub procedures: Vec<SymbolId>,
    /// The objects that its execution part might yet show to be procedures, whose checks wait until then.
    pub undecided: Vec<SymbolId>,
    /// Its specification part is being analysed.
    pub is_open: bool,

    /// Those that were in effect when it was compiled.
    pub kinds: DefaultKinds,
    pub compiler: Rc<Compiler>,
    /// The scope of each subprogram that it contains; none for a separate module procedure.
    pub contained: Vec<Option<ScopeId>>,
    /// The modules that its USE statements name, each with the span of its name there.
    pub used_modules: Vec<(Span, ScopeId)>,
    /// Those of them with no ONLY.
    pub wholly_used: Vec<ScopeId>,
}

#[derive(Default)]
pub(crate) enum HostAccess {
    #[default]
    All,
    Only(FxHashSet<Name>),
}

/// The results of COMPILER_OPTIONS and COMPILER_VERSION when a scope was compiled.
#[derive(Debug, Default)]
pub struct Compiler {
    pub options: String,
    pub version: String,
}

impl Names {
    pub fn global(options: &crate::Options) -> Names {
        let version = concat!("rflang version ", env!("CARGO_PKG_VERSION")).to_owned();
        let compiler = Rc::new(Compiler { options: options.command_line.clone(), version });
        Names { kinds: options.kinds, compiler, ..Names::default() }
    }

    fn reaches_host(&self, name: &str) -> bool {
        match &self.host {
            HostAccess::All => true,
            HostAccess::Only(names) => names.contains(name),
        }
    }

    pub fn is_public(&self, name: &str) -> bool {
        self.access
            .get(name)
            .or_else(|| self.enumerator_access.get(name))
            .map_or(!self.is_private_by_default, |&access| access == ast::Access::Public)
    }
}

/// One type of a DECLARE REDUCTION directive, as one scope names it.
#[derive(Clone)]
pub(crate) struct DeclaredReduction {
    pub identifier: GenericKind,
    /// Where it has that identifier.
    pub scope: ScopeId,
    pub ty: DeclaredType,
    pub directive: Rc<Directive>,
    /// Where the directive is.
    pub home: ScopeId,
}

impl Environment<'_> {
    pub fn names(&self) -> &Names {
        &self.tables.scopes[self.scope]
    }

    pub fn names_mut(&mut self) -> &mut Names {
        &mut self.tables.scopes[self.scope]
    }

    /// Makes a scope inside the current one, without entering it.
    pub fn new_scope(&mut self, kind: ScopeKind, name: &str) -> ScopeId {
        let Scope { is_compiled, gfortran_version, .. } = self.program[self.scope];
        let has_f2c_results = self.kinds().conventions.f2c;
        let scope =
            Scope { is_compiled, gfortran_version, has_f2c_results, ..Scope::new(kind, name.into(), Some(self.scope)) };
        let id = self.program.scopes.alloc(scope);
        let names = Names { kinds: self.kinds(), compiler: self.names().compiler.clone(), ..Names::default() };
        self.tables.scopes.insert(id, names);
        id
    }

    /// For a scope that does not take them from its host.
    pub fn set_kinds(&mut self, scope: ScopeId, kinds: DefaultKinds) {
        self.tables.scopes[scope].kinds = kinds;
        self.program[scope].has_f2c_results = kinds.conventions.f2c;
    }

    pub fn push_scope(&mut self, kind: ScopeKind) -> ScopeId {
        self.scope = self.new_scope(kind, "");
        self.scope
    }

    pub fn pop_scope(&mut self) {
        self.scope = self.program[self.scope].parent.unwrap_or(self.tables.global);
    }

    /// The entity that the current scope itself declares with this name.
    pub fn find_local(&self, name: &str) -> Option<SymbolId> {
        self.names().table.get(name).copied().filter(|&symbol| self.program[symbol].scope == self.scope)
    }

    pub fn unit_scope(&self) -> ScopeId {
        self.program.unit_of(self.scope)
    }

    /// The procedure of the current subprogram or interface body, then its entries. Empty in other units.
    pub fn current_procedures(&self) -> &[SymbolId] {
        &self.tables.scopes[self.unit_scope()].procedures
    }

    /// Whether the current scope is `scope`, or inside it, or in a submodule of it.
    pub fn is_within(&self, scope: ScopeId) -> bool {
        self.program.enclosing(self.scope).any(|id| id == scope)
    }

    /// Every meaning of a name from the current scope outwards: the first hides the others, unless they are generic.
    fn meanings(&self, name: &str) -> impl Iterator<Item = SymbolId> {
        let scopes = std::iter::successors(Some(self.scope), move |&scope| {
            self.program[scope].parent.filter(|_| self.tables.scopes[scope].reaches_host(name))
        });
        scopes.filter_map(move |scope| self.tables.scopes[scope].table.get(name).copied())
    }

    /// Looks a name up with no side effect. A procedure that it finds may have no characteristics yet.
    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.meanings(name).next()
    }

    /// The generic interfaces that a name or a specification stands for: the innermost, then those of its hosts.
    pub fn generics(&self, kind: &ast::GenericKind) -> Vec<SymbolId> {
        let name = kind.to_string();
        self.meanings(&name).take_while(|&id| self.program[id].as_generic().is_some()).collect()
    }

    /// Likewise for a name, which an INTRINSIC statement also leaves open to the generics of the hosts (F2023 15.5.5.2).
    pub fn generics_and_intrinsics(&self, name: &str) -> Vec<SymbolId> {
        let is_open =
            |id: &SymbolId| matches!(self.program[*id].kind, SymbolKind::Generic(_) | SymbolKind::Intrinsic(_));
        self.meanings(name).take_while(is_open).collect()
    }

    /// The derived type that a name stands for, even if a generic has the same name.
    pub fn find_type(&self, name: &str) -> Option<SymbolId> {
        for symbol in self.meanings(name) {
            match self.program[symbol].as_generic().map_or(Some(symbol), |generic| generic.homonym) {
                Some(symbol) => return Some(symbol).filter(|&symbol| self.program[symbol].is_derived_type()),
                None => continue,
            }
        }
        None
    }

    /// For suggestions after a misspelling.
    pub(super) fn visible_names(&self) -> impl Iterator<Item = &str> {
        let names = self.program.enclosing(self.scope).flat_map(|scope| self.tables.scopes[scope].table.keys());
        names.map(|name| &**name).filter(|name| !name.contains('(') && self.find(name).is_some())
    }

    /// Makes a symbol that no scope lists and no name leads to.
    pub fn hidden_symbol(&mut self, name: &str, span: Span, kind: SymbolKind) -> SymbolId {
        self.program.symbols.alloc(Symbol::new(name.into(), self.scope, span, kind))
    }

    /// Stands in for an entity after an error.
    pub fn erroneous_symbol(&mut self, name: &ast::Name) -> SymbolId {
        let object = Object::new(DeclaredType::plain(Type::Error), Shape::Scalar);
        let symbol = self.hidden_symbol(name.as_str(), name.span, SymbolKind::Object(object));
        self.program[symbol].facts |= Facts::ERRONEOUS;
        symbol
    }

    /// Adds an entity to the current scope under its name, replacing whatever had the name there.
    pub fn add_symbol(&mut self, name: &str, span: Span, kind: SymbolKind) -> SymbolId {
        let symbol = self.hidden_symbol(name, span, kind);
        self.program[self.scope].symbols.push(symbol);
        let name = self.program[symbol].name.clone();
        self.names_mut().table.insert(name, symbol);
        self.record_reference(span, symbol);
        symbol
    }

    /// Declares an associate name, an index name or a local variable in the current `Construct` scope.
    pub fn declare_construct_entity(&mut self, name: &ast::Name, object: Object, attributes: Attributes) -> SymbolId {
        if let Some(&earlier) = self.names().table.get(name.as_str()) {
            self.already_declared(name.as_str(), name.span, earlier);
        }
        let symbol = self.add_symbol(name.as_str(), name.span, SymbolKind::Object(object));
        self.program[symbol].attributes = attributes;
        self.program[symbol].facts |= Facts::VARIABLE;
        symbol
    }

    pub fn already_declared(&mut self, name: &str, span: Span, earlier: SymbolId) {
        self.report(self.redeclaration(name, span, earlier));
    }

    pub fn redeclaration(&self, name: &str, span: Span, earlier: SymbolId) -> Diagnostic {
        let earlier = &self.program[earlier];
        let owner = &self.program[earlier.scope];
        if matches!(owner.kind, ScopeKind::Module) && !self.is_within(earlier.scope) {
            Diagnostic::error(span, format!("'{name}' comes from module '{}' and cannot be declared again", owner.name))
        } else {
            // Some names are declared ahead of their statements.
            let first = span.min(earlier.span);
            let second = span.max(earlier.span);
            Diagnostic::error(second, format!("'{name}' is already declared")).secondary(first, "first declared here")
        }
    }

    pub fn record_reference(&mut self, span: Span, symbol: SymbolId) {
        if !self.is_compiled()
            && let Some(references) = &mut self.tables.references
        {
            references.push((span, symbol));
        }
    }

    /// The specific procedure with a name, which a generic of the same name does not hide.
    pub fn find_procedure(&self, name: &str) -> Option<SymbolId> {
        let specific =
            |symbol: SymbolId| self.program[symbol].as_generic().map_or(Some(symbol), |generic| generic.homonym);
        // An interface body knows its own name without importing it.
        let own = || self.current_procedures().first().copied().filter(|&symbol| *self.program[symbol].name == *name);
        self.meanings(name)
            .find_map(specific)
            .or_else(own)
            .filter(|&symbol| self.program[symbol].as_procedure().is_some())
    }

    /// Keeps an entity whose declaration was wrong from causing more errors.
    pub fn invalidate(&mut self, symbol: SymbolId) {
        let entity = &mut self.program[symbol];
        entity.facts |= Facts::ERRONEOUS;
        entity.attributes -= Attributes::PARAMETER;
        if let Some(object) = entity.as_object_mut() {
            object.ty = DeclaredType::plain(Type::Error);
        }
    }

    pub fn add_untyped(&mut self, name: &ast::Name) -> SymbolId {
        let object = Object::new(DeclaredType::plain(Type::None), Shape::Scalar);
        self.add_symbol(name.as_str(), name.span, SymbolKind::Object(object))
    }

    /// The current scope and its hosts, innermost first, each followed by the modules that it uses, directly or not.
    pub fn scopes_in_reach(&self) -> Vec<ScopeId> {
        let mut scopes = Vec::new();
        for scope in self.program.enclosing(self.scope) {
            let mut next = scopes.len();
            scopes.push(scope);
            while let Some(&user) = scopes.get(next) {
                next += 1;
                for &(_, module) in &self.tables.scopes[user].used_modules {
                    scopes.extend((!scopes.contains(&module)).then_some(module));
                }
            }
        }
        scopes
    }

    pub fn current_characteristics(&self) -> Option<&Characteristics> {
        let procedure = self.program[*self.current_procedures().first()?].as_procedure()?;
        Some(&self.program[procedure.characteristics])
    }

    pub fn in_pure_procedure(&self) -> bool {
        self.current_characteristics().is_some_and(|characteristics| characteristics.is_pure)
    }

    /// Whether a variable keeps its storage for the whole run.
    pub fn has_static_storage(&self, symbol: SymbolId) -> bool {
        let entity = &self.program[symbol];
        let kind = self.program[entity.scope].kind;
        entity.has(Attributes::SAVE)
            || entity.is(Facts::IN_COMMON)
            || matches!(kind, ScopeKind::Module | ScopeKind::Submodule | ScopeKind::MainProgram)
            || self.tables.scopes[entity.scope].saves_all && self.may_be_saved(symbol)
    }

    pub fn may_be_saved(&self, symbol: SymbolId) -> bool {
        let entity = &self.program[symbol];
        (entity.as_object().is_some_and(|object| object.ty.base != Type::Error) || entity.has(Attributes::POINTER))
            && !entity.attributes.intersects(Attributes::DUMMY | Attributes::RESULT | Attributes::PARAMETER)
            && !entity.facts.intersects(Facts::IN_COMMON | Facts::CRAY_POINTEE | Facts::NEVER_SAVED)
            && !self.program.is_automatic(symbol)
    }

    pub fn implied_variable(&mut self, name: &str, ty: DeclaredType, span: Span) -> SymbolId {
        let name = ast::Name { text: name.into(), span };
        self.declare_construct_entity(&name, Object::new(ty, Shape::Scalar), Attributes::empty())
    }

    /// A variable of the current unit that no name leads to.
    pub fn implied_loop_variable(&mut self, purpose: &str, ty: Type, span: Span) -> SymbolId {
        let name = format!("{purpose}.index");
        let object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
        let unit = self.unit_scope();
        let symbol = self.at(unit).hidden_symbol(&name, span, SymbolKind::Object(object));
        self.program[symbol].facts |= Facts::VARIABLE;
        self.program[unit].symbols.push(symbol);
        self.tables.referenced.insert(symbol);
        symbol
    }

    pub fn declare_global(&mut self, name: &str, span: Span) {
        if let Some(first) = self.tables.global_names.insert(name.into(), span) {
            let message = format!("'{name}' is already the name of a program unit or an external procedure");
            self.report(Diagnostic::error(span, message).secondary(first, "first defined here"));
        }
    }

    /// The common block with a name that this scope, or a module that it uses, declares.
    pub fn common_block(&mut self, name: &ast::Name) -> Option<StorageId> {
        let declared_in = |scope| {
            let mut blocks = self.program.storage.iter();
            blocks.find(|(_, it)| it.scope == scope && it.common.as_deref() == Some(name.as_str())).map(|(id, _)| id)
        };
        let is_host = |scope| self.is_within(scope) && self.program.unit_of(scope) != self.unit_scope();
        let found = self.scopes_in_reach().into_iter().filter(|&scope| !is_host(scope)).find_map(declared_in);
        if found.is_none() {
            self.error(name.span, format!("no COMMON statement here declares /{name}/"));
        }
        found
    }
}
