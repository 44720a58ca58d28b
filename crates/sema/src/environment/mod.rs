//! What names mean in a scope, and the tree and the messages so far. Every other part works through this one.
//!
//! Nothing here analyses syntax or calls another part. So a symbol that is found here may be incomplete, and
//! [`Resolver`](crate::resolve::Resolver) is the way to one that is fit for use.
mod folding;
mod implicit;
mod members;
mod name_table;
mod names;
mod report;
mod suggestion;

use fold::reference::{self, Meaning};
use la_arena::ArenaMap;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostics, Severity, Span};
use tree::intrinsic::Named;
use tree::{CharacteristicsId, DerivedTypeId, Kind, Name, Program, Scope, ScopeId, ScopeKind, SymbolId};

use crate::revision::Revision;
use crate::{DefaultKinds, Options};

pub(crate) use self::folding::integer_constant;
pub(crate) use self::members::Member;
pub(crate) use self::name_table::Exports;
pub(crate) use self::names::{Compiler, DeclaredReduction, HostAccess, Names};

/// What analysis knows of the scopes and entities of a file, beyond what the tree records.
pub(crate) struct Tables {
    pub global: ScopeId,
    pub scopes: ArenaMap<ScopeId, Names>,
    /// Where each program unit and external procedure of this file is named.
    pub global_names: FxHashMap<Name, Span>,
    /// The subprogram or interface body that gives each set of characteristics.
    pub definitions: FxHashMap<CharacteristicsId, ScopeId>,
    /// The components that each type itself declares.
    pub components: FxHashMap<DerivedTypeId, FxHashMap<Name, SymbolId>>,
    /// The kind of each kind parameter's integer.
    pub parameter_kinds: FxHashMap<(DerivedTypeId, Name), Kind>,
    /// What DECLARE REDUCTION says, in this file and in the modules that it uses.
    pub reductions: Vec<DeclaredReduction>,
    /// Each DECLARE VARIANT directive in this file and in the modules that it uses, with the scope that it is in.
    pub variants: Vec<(ScopeId, std::rc::Rc<syntax::ast::openmp::Directive>)>,
    /// Likewise each DECLARE MAPPER.
    pub mappers: Vec<(ScopeId, std::rc::Rc<syntax::ast::openmp::Directive>)>,
    pub requirements: crate::openmp::Requirements,
    /// The entities that an expression or a statement names. Folding leaves no trace of some in the tree.
    pub referenced: FxHashSet<SymbolId>,
    /// Each occurrence of a name, if those are asked for.
    pub references: Option<Vec<(Span, SymbolId)>>,
    pub expression_texts: Option<FxHashMap<Span, String>>,
    /// The names in gfortran's module files that stand for what cannot be used, each with the obstacle.
    pub unusable: FxHashMap<SymbolId, String>,
    /// The same for the specific procedures that are left of a generic.
    pub lacking_siblings: FxHashMap<SymbolId, String>,
    /// After a module is found missing, how many diagnostics are worth showing: the rest would follow from it.
    pub diagnostic_limit: Option<usize>,
}

impl Tables {
    /// Gives the program its global scope.
    pub fn new(program: &mut Program, options: &Options) -> Tables {
        let global = program.scopes.alloc(Scope::new(ScopeKind::Global, "".into(), None));
        let mut scopes = ArenaMap::new();
        scopes.insert(global, Names::global(options));
        Tables {
            global,
            scopes,
            global_names: FxHashMap::default(),
            definitions: FxHashMap::default(),
            components: FxHashMap::default(),
            parameter_kinds: FxHashMap::default(),
            reductions: Vec::new(),
            variants: Vec::new(),
            mappers: Vec::new(),
            requirements: Default::default(),
            referenced: FxHashSet::default(),
            references: options.record_references.then(Vec::new),
            expression_texts: options.record_expressions.then(FxHashMap::default),
            unusable: FxHashMap::default(),
            lacking_siblings: FxHashMap::default(),
            diagnostic_limit: None,
        }
    }
}

/// The file as it is seen from one scope. Each part gets its own, so a callee cannot change the scope of its caller.
pub(crate) struct Environment<'c> {
    pub program: &'c mut Program,
    pub tables: &'c mut Tables,
    pub options: &'c Options,
    pub diagnostics: &'c mut Diagnostics,
    pub scope: ScopeId,
}

impl Environment<'_> {
    /// The view from another scope.
    pub fn at(&mut self, scope: ScopeId) -> Environment<'_> {
        Environment {
            program: self.program,
            tables: self.tables,
            options: self.options,
            diagnostics: self.diagnostics,
            scope,
        }
    }

    pub fn reborrow(&mut self) -> Environment<'_> {
        self.at(self.scope)
    }

    /// Analyses declarations that may come from a module file. Its warnings were given when it was compiled.
    pub fn turn_to<T>(&mut self, scope: ScopeId, analyse: impl FnOnce(Environment) -> T) -> T {
        let reported = self.diagnostics.as_slice().len();
        let result = analyse(self.at(scope));
        if self.program[scope].is_compiled {
            let found = self.diagnostics.split_off(reported);
            found.into_iter().filter(|it| it.severity == Severity::Error).for_each(|it| self.report(it));
        }
        result
    }

    pub fn is_compiled(&self) -> bool {
        self.program[self.scope].is_compiled
    }

    /// Every expression there is constant.
    pub fn is_in_compiled_module_specification(&self) -> bool {
        let unit = self.unit_scope();
        let is_module = matches!(self.program[unit].kind, ScopeKind::Module | ScopeKind::Submodule);
        self.is_compiled() && is_module && self.tables.scopes[unit].is_open
    }

    /// In a module file, those that it was compiled with.
    pub fn kinds(&self) -> DefaultKinds {
        self.names().kinds
    }

    /// The intrinsic procedure that a name stands for here, if nothing declares it.
    pub fn intrinsic_named(&self, name: &str) -> Option<Named> {
        reference::lookup(name).filter(|named| self.kinds().conventions.unsigned || !named.needs_unsigned())
    }

    pub fn revision(&mut self) -> Revision<'_> {
        Revision::new(self.options.standard.filter(|_| !self.is_compiled()), self.diagnostics)
    }
}
