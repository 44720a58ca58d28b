//! The constructs around a statement, and what each says of the variables.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use source::Span;
use syntax::ast::openmp::Leaf;
use tree::openmp::{Category, Last, Ordered, Private, Reduction};
use tree::{Attributes, ConstructId, Name, Program, ScopeId, SymbolId};

use super::dispatch::Dispatch;

#[derive(Clone, Debug)]
pub(super) enum Sharing {
    /// Or mapped.
    Shared,
    Private(Private),
    Reduced,
}

impl Sharing {
    pub fn private(variable: SymbolId, last: Last) -> Sharing {
        Sharing::Private(Private { variable, is_first: false, last, linear_step: None })
    }

    pub fn firstprivate(variable: SymbolId) -> Sharing {
        Sharing::Private(Private { variable, is_first: true, last: Last::None, linear_step: None })
    }
}

/// What DEFAULT or DEFAULTMAP says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DefaultSharing {
    Shared,
    Private,
    Firstprivate,
    None,
}

/// One construct of the typed tree.
pub(super) struct Region {
    /// The first decides what it is. The others are the rest of a composite loop construct.
    pub leaves: Vec<Leaf>,
    pub span: Span,
    /// The scope around it.
    pub scope: ScopeId,
    pub id: Option<ConstructId>,
    pub parent: Option<usize>,
    pub sharing: IndexMap<SymbolId, Sharing, FxBuildHasher>,
    /// Each with the category of variables that it is for, if not for all.
    pub defaults: Vec<(DefaultSharing, Option<Category>)>,
    /// With no span if only a rule, and no statement, needs the variable.
    pub references: IndexMap<SymbolId, Span, FxBuildHasher>,
    /// The variables of a task that are firstprivate unless the whole team shares them.
    pub undecided: Vec<SymbolId>,
    /// What its clauses need of the context: a variable, whether it must be shared, and where the clause names it.
    pub demands: Vec<(SymbolId, bool, Span)>,
    /// The variable and the DO statement of each associated loop.
    pub loops: Vec<(SymbolId, Span)>,
    pub ordered: Ordered,
    /// The INSCAN reductions, until their SCAN directive is found.
    pub scan: Option<Vec<Reduction>>,
    pub critical_name: Option<Name>,
    pub has_nowait: bool,
    pub is_concurrent: bool,
    pub is_cancelled: bool,
    /// It holds an ORDERED or ATOMIC construct, so its iterations may touch the same storage.
    pub has_dependences: bool,
}

impl Region {
    pub fn new(leaves: Vec<Leaf>, span: Span, scope: ScopeId) -> Region {
        Region {
            leaves,
            span,
            scope,
            id: None,
            parent: None,
            sharing: IndexMap::default(),
            defaults: Vec::new(),
            references: IndexMap::default(),
            undecided: Vec::new(),
            demands: Vec::new(),
            loops: Vec::new(),
            ordered: Ordered::No,
            scan: None,
            critical_name: None,
            has_nowait: false,
            is_concurrent: false,
            is_cancelled: false,
            has_dependences: false,
        }
    }

    pub fn leaf(&self) -> Leaf {
        self.leaves[0]
    }

    pub fn has(&self, leaf: Leaf) -> bool {
        self.leaves.contains(&leaf)
    }

    /// Whether it makes tasks, implicit or explicit, so that every variable in it has a data-sharing attribute.
    pub fn generates_tasks(&self) -> bool {
        matches!(self.leaf(), Leaf::Parallel | Leaf::Teams | Leaf::Task | Leaf::Taskloop | Leaf::Target)
    }
}

/// The outermost construct that is being analysed and those inside it so far, each before those that it holds.
#[derive(Default)]
pub(crate) struct Regions {
    pub(super) all: Vec<Region>,
    pub(super) current: Option<usize>,
    /// While the statement of a DISPATCH is analysed, where it names its procedure.
    pub(super) dispatch: Option<(Span, Dispatch)>,
}

impl Regions {
    /// A region and those around it, innermost first.
    pub(super) fn around(&self, start: Option<usize>) -> impl Iterator<Item = (usize, &Region)> {
        std::iter::successors(start, |&index| self.all[index].parent).map(|index| (index, &self.all[index]))
    }

    pub(super) fn open(&self) -> impl Iterator<Item = &Region> {
        self.around(self.current).map(|(_, region)| region)
    }

    /// What a context selector sees: the constructs from the innermost TARGET inwards.
    pub(super) fn constructs(&self) -> Vec<Leaf> {
        let mut leaves: Vec<_> = self.open().flat_map(|region| region.leaves.iter().rev().copied()).collect();
        leaves.truncate(leaves.iter().position(|&leaf| leaf == Leaf::Target).map_or(leaves.len(), |it| it + 1));
        leaves.reverse();
        leaves
    }

    /// The same for the call whose procedure is named at `name`. None if it is to take no variant.
    pub fn constructs_of_call(&self, name: Span) -> Option<Vec<Leaf>> {
        match self.dispatch.filter(|(span, _)| *span == name).map(|(_, mode)| mode) {
            Some(Dispatch::NoVariants) => None,
            Some(Dispatch::WithContext) => Some([self.constructs(), vec![Leaf::Dispatch]].concat()),
            Some(Dispatch::NoContext) | None => Some(self.constructs()),
        }
    }

    pub(super) fn innermost(&mut self) -> Option<&mut Region> {
        self.all.get_mut(self.current?)
    }

    /// Notes that the innermost construct, if there is one, refers to an entity.
    pub fn note_reference(&mut self, program: &Program, symbol: SymbolId, span: Span) {
        if self.current.is_none() || !has_data_sharing(program, symbol) {
            return;
        }
        let holder = holder_of(program, symbol);
        let Some(region) = self.innermost() else { return };
        let known = region.references.entry(holder).or_insert(span);
        if known.is_none() {
            *known = span;
        }
    }

    /// The variable of a sequential loop is private in the innermost construct that makes tasks, unless a clause on the
    /// way there says otherwise.
    pub fn note_loop_variable(&mut self, program: &Program, variable: SymbolId) {
        let decides = |region: &Region| region.generates_tasks() || region.sharing.contains_key(&variable);
        let Some((index, region)) = self.around(self.current).find(|(_, region)| decides(region)) else { return };
        if has_data_sharing(program, variable) && !is_declared_inside(program, variable, region) {
            let sharing = &mut self.all[index].sharing;
            sharing.entry(variable).or_insert(Sharing::private(variable, Last::None));
        }
    }

    /// Whether a DO statement starts a loop that a construct is associated with.
    pub fn is_associated(&self, statement: Span) -> bool {
        self.open().any(|region| region.loops.iter().any(|&(_, span)| span == statement))
    }
}

/// A Cray pointee is shared as its pointer is.
pub(super) fn holder_of(program: &Program, symbol: SymbolId) -> SymbolId {
    program[symbol].cray_pointer.unwrap_or(symbol)
}

/// Whether an entity is a variable or a procedure pointer that is not threadprivate.
fn has_data_sharing(program: &Program, symbol: SymbolId) -> bool {
    let entity = &program[symbol];
    (entity.as_object().is_some() || entity.has(Attributes::POINTER))
        && !entity.attributes.intersects(Attributes::PARAMETER | Attributes::THREADPRIVATE)
}

pub(super) fn is_declared_inside(program: &Program, symbol: SymbolId, region: &Region) -> bool {
    program.enclosing(program[symbol].scope).skip(1).any(|scope| scope == region.scope)
}
