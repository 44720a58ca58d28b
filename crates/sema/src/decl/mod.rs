//! Program units, scopes and everything in a specification part.
//!
//! A specification part is read in three passes. The first declares the names that may be used ahead of their
//! statements: types, procedures and generics. The second takes the statements in order. The third does what needs all
//! of them: initial values, storage association and the checks. The specification part of a subprogram or an interface
//! body is analysed when something first needs its characteristics.

mod access;
mod array_spec;
mod binding;
mod check;
mod cray_pointer;
mod data;
mod derived_type;
mod directive;
mod entity;
mod generic;
mod implicit;
mod initialization;
pub mod listing;
mod members;
mod name_table;
mod namelist;
mod names;
mod openmp;
mod procedure;
mod specification;
mod statement_function;
mod storage;
mod subobject;
mod subprogram;
mod suggestion;
mod type_parameter;
mod type_spec;
mod unit;
mod use_association;

pub(crate) use directive::names_with_attribute;
use la_arena::ArenaMap;
pub(crate) use members::Member;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
pub(crate) use subprogram::headings;
pub(crate) use suggestion::closest;
use syntax::ast;

use crate::Options;
use tree::{CharacteristicsId, Name, ScopeId, SymbolId};

/// What only declarations need to remember.
pub(crate) struct State<'a> {
    pub global: ScopeId,
    pub scopes: ArenaMap<ScopeId, names::Names>,
    /// Where each program unit and external procedure of this file is named.
    global_names: FxHashMap<Name, Span>,
    blocks: &'a typed_arena::Arena<ast::SpecificationPart>,
    /// Subprograms whose specification parts have not been analysed yet.
    waiting: FxHashMap<ScopeId, &'a ast::Subprogram>,
    /// The subprogram or interface body that gives each set of characteristics.
    definitions: FxHashMap<CharacteristicsId, ScopeId>,
    /// The interface body of each separate module procedure.
    separate_interfaces: FxHashMap<SymbolId, &'a ast::Subprogram>,
    /// Where each of those is defined, if in this file.
    separate_definitions: FxHashMap<SymbolId, Span>,
    /// The type in the FUNCTION statement of each result that has not been given it yet.
    prefix_types: FxHashMap<SymbolId, &'a ast::TypeSpec>,
    /// The type declarations not yet reached of dummy arguments and variables in COMMON, which old programs use first.
    later_declarations: FxHashMap<SymbolId, (&'a ast::TypeDeclaration, &'a ast::Entity)>,
    /// The names, in their statements, of those that were declared at such a use.
    declared_early: FxHashSet<Span>,
    /// The program units of this file that have not been begun, and the position of each module among them.
    units: Vec<Option<&'a ast::ProgramUnit>>,
    module_positions: FxHashMap<&'a str, usize>,
    types: derived_type::Definitions<'a>,
    exports: name_table::Exports,
    /// The statements that look like assignments but define statement functions.
    statement_functions: FxHashSet<Span>,
    /// After a module is found missing, how many diagnostics are worth showing: the rest would follow from it.
    pub diagnostic_limit: Option<usize>,
    references: Option<Vec<(Span, SymbolId)>>,
}

impl<'a> State<'a> {
    pub fn new(global: ScopeId, options: &Options, blocks: &'a typed_arena::Arena<ast::SpecificationPart>) -> Self {
        let mut scopes = ArenaMap::new();
        scopes.insert(global, names::Names::global(options.kinds));
        State {
            global,
            scopes,
            global_names: FxHashMap::default(),
            blocks,
            waiting: FxHashMap::default(),
            definitions: FxHashMap::default(),
            separate_interfaces: FxHashMap::default(),
            separate_definitions: FxHashMap::default(),
            prefix_types: FxHashMap::default(),
            later_declarations: FxHashMap::default(),
            declared_early: FxHashSet::default(),
            units: Vec::new(),
            module_positions: FxHashMap::default(),
            types: derived_type::Definitions::default(),
            exports: name_table::Exports::default(),
            statement_functions: FxHashSet::default(),
            diagnostic_limit: None,
            references: options.record_references.then(Vec::new),
        }
    }
}
