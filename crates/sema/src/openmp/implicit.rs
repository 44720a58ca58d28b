//! The data-sharing attributes of the variables that no clause names.
//!
//! Each reference is noted in the innermost construct. When that ends, the variable gets its attribute there, and the
//! reference passes outwards unless the construct has a copy that owes nothing to the original.

use rustc_hash::FxHashMap;
use source::{Diagnostic, Span};
use syntax::ast::openmp::Leaf;
use tree::openmp::{self, Category, Last, Private};
use tree::{Attributes, Block, Construct, ConstructId, Facts, Program, ScopeKind, Stmt, StmtKind, SymbolId};

use super::region::{DefaultSharing, Region, Regions, Sharing, holder_of, is_declared_inside};
use super::{OpenMp, unlabelled};
use crate::stmt::ConstructKind;

impl OpenMp<'_, '_> {
    /// Analyses the inside of a construct. Its private variables are filled in when the outermost one ends, since a
    /// loop anywhere in a parallel region decides what a task in it copies.
    pub(super) fn in_region(
        &mut self,
        mut region: Region,
        analyse: impl FnOnce(&mut Self) -> openmp::Construct,
    ) -> Stmt {
        let span = region.span;
        let index = self.execution.regions.all.len();
        let id = self.statements().new_construct(ConstructKind::OpenMp, None, span);
        region.id = Some(id);
        region.parent = self.execution.regions.current.replace(index);
        self.execution.regions.all.push(region);
        self.execution.enter(id);
        let construct = analyse(self);
        self.execution.leave();
        self.execution.regions.current = self.execution.regions.all[index].parent;
        for (symbol, span) in std::mem::take(&mut self.execution.regions.all[index].references) {
            self.settle_reference(index, symbol, span, &construct.body);
        }
        let mut statement = unlabelled(StmtKind::Construct(id, Box::new(Construct::OpenMp(construct))), span);
        if self.execution.regions.current.is_none() {
            self.finish_regions(&mut statement);
        }
        statement
    }

    /// Gives a variable its attribute in a construct that has ended, and passes the reference on if it needs the
    /// original.
    fn settle_reference(&mut self, index: usize, symbol: SymbolId, span: Span, body: &Block) {
        let region = &self.execution.regions.all[index];
        if is_declared_inside(self.env.program, symbol, region) {
            return;
        }
        let object = self.env.program[symbol].as_object();
        let is_always_shared = object.is_some_and(|it| it.is_associate || it.shape.is_assumed_size());
        if region.generates_tasks() && !region.sharing.contains_key(&symbol) && !is_always_shared {
            let sharing = match default_sharing(self.env.program, region, symbol) {
                Some(DefaultSharing::Private) => Sharing::private(symbol, Last::None),
                Some(DefaultSharing::Firstprivate) => Sharing::firstprivate(symbol),
                Some(DefaultSharing::Shared) => Sharing::Shared,
                Some(DefaultSharing::None) => {
                    self.report_missing_sharing(index, symbol, span, body);
                    Sharing::Shared
                }
                None => {
                    self.execution.regions.all[index].undecided.push(symbol);
                    Sharing::Shared
                }
            };
            self.execution.regions.all[index].sharing.insert(symbol, sharing);
        }
        match self.execution.regions.all[index].sharing.get(&symbol) {
            Some(Sharing::Private(Private { is_first: false, last, .. })) => {
                // Its copy is allocated as the original is.
                if *last != Last::None || has_allocatable_part(self.env.program, symbol) {
                    self.execution.regions.note_reference(self.env.program, symbol, Span::NONE);
                }
            }
            _ => self.execution.regions.note_reference(self.env.program, symbol, span),
        }
    }

    fn report_missing_sharing(&mut self, index: usize, symbol: SymbolId, span: Span, body: &Block) {
        // An inquiry such as KIND(x) has been folded, and needs no variable.
        if span.is_none()
            || !analysis::accesses(self.env.program, body)
                .mentioned
                .into_iter()
                .any(|it| holder_of(self.env.program, it) == symbol)
        {
            return;
        }
        let region = &self.execution.regions.all[index];
        let name = &self.env.program[symbol].name;
        let (clause, help) = match region.leaf() {
            Leaf::Target => ("DEFAULTMAP", "name it in MAP, PRIVATE or FIRSTPRIVATE"),
            _ => ("DEFAULT", "name it in SHARED, PRIVATE or FIRSTPRIVATE"),
        };
        let message = format!("'{name}' needs a data-sharing clause, since {} has {clause}(NONE)", region.leaf());
        self.env
            .report(Diagnostic::error(span, message).secondary(region.span, "the construct starts here").help(help));
    }

    fn finish_regions(&mut self, outermost: &mut Stmt) {
        let mut regions = std::mem::take(&mut self.execution.regions);
        for index in 0..regions.all.len() {
            let parent = regions.all[index].parent;
            for symbol in std::mem::take(&mut regions.all[index].undecided) {
                if !self.is_shared_by_team(&regions, parent, symbol).unwrap_or_else(|| self.outlives_call(symbol)) {
                    regions.all[index].sharing.insert(symbol, Sharing::firstprivate(symbol));
                }
            }
            for &(symbol, wanted, span) in &regions.all[index].demands {
                if self.is_shared_by_team(&regions, parent, symbol) == Some(!wanted) {
                    let name = &self.env.program[symbol].name;
                    let wanted = if wanted { "shared" } else { "private or threadprivate" };
                    self.env
                        .error(span, format!("'{name}' must be {wanted} in the parallel region around this construct"));
                }
            }
        }
        let privates = |region: Region| {
            let private = |sharing| if let Sharing::Private(private) = sharing { Some(private) } else { None };
            Some((region.id?, region.sharing.into_values().filter_map(private).collect()))
        };
        fill_privates(outermost, &mut regions.all.into_iter().filter_map(privates).collect());
    }

    /// Whether all the threads of the team have one variable, in a region. None if only the caller can tell.
    fn is_shared_by_team(&self, regions: &Regions, start: Option<usize>, symbol: SymbolId) -> Option<bool> {
        let is_enclosed = regions.around(start).any(|(_, it)| matches!(it.leaf(), Leaf::Parallel | Leaf::Teams));
        regions.around(start).find_map(|(_, region)| match region.sharing.get(&symbol) {
            Some(Sharing::Private(_) | Sharing::Reduced) => Some(false),
            _ if is_declared_inside(self.env.program, symbol, region) && is_enclosed => {
                Some(self.outlives_call(symbol))
            }
            _ => matches!(region.leaf(), Leaf::Parallel | Leaf::Teams | Leaf::Target).then_some(true),
        })
    }

    /// Whether a variable is not part of this instance of the current procedure.
    fn outlives_call(&self, symbol: SymbolId) -> bool {
        let entity = &self.env.program[symbol];
        let is_in_main_program = self.env.program[entity.scope].kind == ScopeKind::MainProgram;
        self.env.program.unit_of(entity.scope) != self.env.unit_scope()
            || entity.has(Attributes::SAVE)
            || entity.is(Facts::IN_COMMON)
            || self.env.has_static_storage(symbol) && !is_in_main_program
    }
}

fn has_allocatable_part(program: &Program, symbol: SymbolId) -> bool {
    program[symbol].has(Attributes::ALLOCATABLE)
        || program.has_subobject_component(program.type_and_rank(symbol).0, &|it| it.has(Attributes::ALLOCATABLE))
}

/// None if the context of a task decides.
fn default_sharing(program: &Program, region: &Region, symbol: SymbolId) -> Option<DefaultSharing> {
    let category = Category::of(program, symbol);
    let applies = |(_, only): &&(_, Option<Category>)| only.is_none_or(|only| only == category);
    let given = region.defaults.iter().find(applies).map(|&(default, _)| default);
    match region.leaf() {
        Leaf::Task | Leaf::Taskloop => given,
        Leaf::Target if program[symbol].is(Facts::DECLARE_TARGET) => Some(DefaultSharing::Shared),
        Leaf::Target if category == Category::Scalar && !program[symbol].has(Attributes::TARGET) => {
            given.or(Some(DefaultSharing::Firstprivate))
        }
        _ => given.or(Some(DefaultSharing::Shared)),
    }
}

fn fill_privates(statement: &mut Stmt, privates: &mut FxHashMap<ConstructId, Vec<Private>>) {
    let StmtKind::Construct(id, construct) = &mut statement.kind else { return };
    if let Construct::OpenMp(construct) = &mut **construct {
        construct.privates.extend(privates.remove(id).into_iter().flatten());
    }
    construct.blocks_mut().into_iter().flatten().for_each(|inner| fill_privates(inner, privates));
}
