//! Everything in a specification part.
//!
//! A specification part is read in three passes. The first declares the names that may be used ahead of their
//! statements: types, procedures and generics. The second takes the statements in order. The third does what needs all
//! of them: initial values, storage association and the checks. The specification part of a subprogram or an interface
//! body is analysed when something first needs its characteristics.

mod access;
mod binding;
mod cray_pointer;
mod data;
mod derived_type;
mod directive;
mod entity;
mod enumeration;
mod generic;
mod ignore_tkr;
mod implicit;
mod initialization;
mod namelist;
mod procedure;
mod shape;
mod specification;
mod statement_function;
mod storage;
mod subobject;
mod subprogram;
mod type_parameter;
mod unread;
mod use_association;

use rustc_hash::{FxHashMap, FxHashSet};
use source::{SourceMap, Span};
use syntax::ast;
use tree::{DeclaredType, DerivedTypeId, Name, ScopeId, SymbolId};

use crate::constraints::Constraints;
use crate::environment::{Environment, Exports};
use crate::expr::Expressions;
use crate::modfile::{Loader, ModuleTrees, Modules};
use crate::openmp::Clauses;
use crate::resolve::{OnDemand, Parameter, Resolver};
use crate::stmt::Surroundings;
use crate::unit::UnitQueue;

pub(crate) use self::derived_type::parent_name;
pub(crate) use self::directive::names_with_attribute;
pub(crate) use self::ignore_tkr::unchecked_dummies;
pub(crate) use self::subprogram::{Role, headings, is_separate};
pub(crate) use self::unread::Unread;

/// Syntax that must outlive the statement that brought it, since it is analysed on demand.
#[derive(Default)]
pub(crate) struct Trees {
    modules: ModuleTrees,
    blocks: typed_arena::Arena<ast::SpecificationPart>,
}

/// The declarations that are known but not yet analysed. Other parts only hand this on.
pub(crate) struct Pending<'a> {
    pub queue: UnitQueue<'a>,
    pub modules: Modules<'a>,
    blocks: &'a typed_arena::Arena<ast::SpecificationPart>,
    /// Subprograms whose specification parts have not been analysed yet.
    waiting: FxHashMap<ScopeId, &'a ast::Subprogram>,
    /// The interface body of each separate module procedure.
    separate_interfaces: FxHashMap<SymbolId, &'a ast::Subprogram>,
    /// Where each of those is defined, if in this file.
    separate_definitions: FxHashMap<SymbolId, Span>,
    /// The type in the FUNCTION statement of each result that has not been given it yet.
    prefix_types: FxHashMap<SymbolId, &'a ast::TypeSpec>,
    /// The type declarations not yet reached of dummy arguments and variables in COMMON, which old programs use first.
    later_declarations: FxHashMap<SymbolId, (&'a ast::TypeDeclaration, &'a ast::Entity)>,
    /// The procedure declaration statements not yet reached, which a binding may name first.
    later_procedures: FxHashMap<(ScopeId, ast::Ident), &'a ast::ProcedureDeclaration>,
    /// The names, in their statements, of those that were declared at such a use.
    declared_early: FxHashSet<Span>,
    types: derived_type::Definitions<'a>,
    exports: Exports,
    /// The statements that look like assignments but define statement functions.
    statement_functions: FxHashSet<Span>,
}

impl<'a> Pending<'a> {
    pub fn new(sources: &'a mut SourceMap, trees: &'a Trees, file: &'a ast::Program) -> Self {
        Pending {
            queue: UnitQueue::default(),
            modules: Modules::new(sources, &trees.modules, &file.names),
            blocks: &trees.blocks,
            waiting: FxHashMap::default(),
            separate_interfaces: FxHashMap::default(),
            separate_definitions: FxHashMap::default(),
            prefix_types: FxHashMap::default(),
            later_declarations: FxHashMap::default(),
            later_procedures: FxHashMap::default(),
            declared_early: FxHashSet::default(),
            types: derived_type::Definitions::default(),
            exports: Exports::default(),
            statement_functions: FxHashSet::default(),
        }
    }
}

/// These declarations stand elsewhere, so the constructs around the reference that needs them have no bearing.
impl OnDemand for Pending<'_> {
    fn complete(&mut self, env: Environment, entity: SymbolId) -> bool {
        Declarations::new(env, self, Surroundings::default()).complete(entity)
    }

    fn declare_early(&mut self, env: Environment, entity: SymbolId) {
        Declarations::new(env, self, Surroundings::default()).declare_early(entity);
    }

    fn prefix_type(&mut self, env: Environment, result: SymbolId) -> Option<DeclaredType> {
        let spec = self.prefix_types.remove(&result)?;
        Some(Expressions::new(env, self, Surroundings::default()).type_spec(spec))
    }

    fn type_parameters(&self, ty: SymbolId) -> Option<&[Parameter]> {
        self.types
            .by_symbol
            .get(&ty)
            .map(|it| &it.parameters[..])
            .or_else(|| (self.modules.is_unread(ty) || self.types.enumerations.contains(&ty)).then_some(&[]))
    }

    fn instance(&mut self, env: Environment, ty: SymbolId, kinds: &[(Name, i64)], span: Span) -> Option<DerivedTypeId> {
        Declarations::new(env, self, Surroundings::default()).instance(ty, kinds, span)
    }
}

pub(crate) struct Declarations<'c, 'a> {
    env: Environment<'c>,
    pending: &'c mut Pending<'a>,
    /// Those of a BLOCK construct or a DATA statement, for its expressions.
    surroundings: Surroundings<'c>,
}

impl<'c, 'a> Declarations<'c, 'a> {
    pub fn new(env: Environment<'c>, pending: &'c mut Pending<'a>, surroundings: Surroundings<'c>) -> Self {
        Declarations { env, pending, surroundings }
    }

    /// The same for another scope of the specification part in hand.
    pub fn at(&mut self, scope: ScopeId) -> Declarations<'_, 'a> {
        Declarations::new(self.env.at(scope), self.pending, self.surroundings.reborrow())
    }

    /// Turns to declarations elsewhere, which may come from a module file.
    pub fn turn_to<T>(&mut self, scope: ScopeId, analyse: impl FnOnce(&mut Declarations<'_, 'a>) -> T) -> T {
        self.env.turn_to(scope, |env| analyse(&mut Declarations::new(env, self.pending, Surroundings::default())))
    }

    fn check<T>(&mut self, rule: impl FnOnce(&mut Constraints) -> T) -> T {
        Constraints::apply(&mut self.env, rule)
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver::new(self.env.reborrow(), self.pending)
    }

    fn exprs(&mut self) -> Expressions<'_> {
        Expressions::new(self.env.reborrow(), self.pending, self.surroundings.reborrow())
    }

    fn clauses(&mut self) -> Clauses<'_, 'a> {
        Clauses::new(self.env.reborrow(), self.pending, self.surroundings.reborrow())
    }

    fn loader(&mut self) -> Loader<'_, 'a> {
        Loader::new(self.env.reborrow(), self.pending)
    }
}
