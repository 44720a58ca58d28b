//! What a thread does for OpenMP apart from running blocks: clauses, private copies, and its share of a loop.
//!
//! `construct::directive` puts the constructs together from these parts.

mod carried;
mod copy;
mod doacross;
mod kernel;
mod last;
mod league;
pub(crate) mod libomp;
mod mapping;
mod strip;

use ir::openmp::{self, Body, Clause, Construct, Directive};
use ir::{Op, Value};
use rustc_hash::FxHashMap;
use tree::openmp::{Dependence, Task};
use tree::{Expr, SymbolId, Type};

pub(crate) use self::carried::Carried;
pub(crate) use self::copy::{Lifetime, Originals, Prepared, Start, as_plain_number};
pub(crate) use self::kernel::{InKernel, Levels};
pub(crate) use self::mapping::Listing;
pub(crate) use self::strip::Strip;
use crate::emit::{Control, Emitter, layer};
use crate::expr::{Context, Range, Variable};
use crate::memory::Place;
use crate::stmt::Statements;

pub(crate) struct Threads<'a> {
    statements: Statements<'a>,
    pub enclosing: Enclosing,
}

layer!(Threads<'a>, statements: Statements<'a>);

impl<'a> Threads<'a> {
    pub fn new(emitter: Emitter<'a>) -> Threads<'a> {
        Threads { statements: Statements::new(emitter), enclosing: Enclosing::default() }
    }

    /// Returns from the function, and adds it to the module.
    pub fn finish(self, result: Option<Value>) -> ir::SymbolId {
        self.statements.finish(result)
    }
}

/// What the constructs around the current statement mean for it.
#[derive(Clone, Default)]
pub(crate) struct Enclosing {
    /// The innermost parallel construct can be cancelled, so its barriers look for that.
    pub is_cancellable: bool,
    /// A slot with a `Bool`: this thread has seen that its loop is cancelled.
    pub loop_cancelled: Option<Value>,
    /// The construct that comes next is all that is left of a parallel region, whose own barrier will do.
    pub ends_region: bool,
    pub doacross: Vec<Range>,
    /// For each conditional lastprivate, a slot for the start of the latest strip that assigned it, and the value.
    pub assigned: FxHashMap<SymbolId, (Value, Place)>,
    /// The start of the current strip.
    pub position: Option<Value>,
    /// A `Bool`: the TEAMS construct around has started no league, so libomp can only tell of one further out.
    pub is_only_team: Option<Value>,
    /// What tasks combine their results with, where that is not the variable that they see.
    pub originals: FxHashMap<SymbolId, Variable>,
    /// The variables that USE_DEVICE_ADDR has made stand for those on a device.
    pub on_device: Vec<SymbolId>,
    /// None in code that the host may run.
    pub kernel: Option<InKernel>,
}

impl Enclosing {
    /// What is left for the threads of a new team.
    pub fn for_team(self) -> Enclosing {
        let Enclosing { assigned, position, is_only_team, on_device, kernel, .. } = self;
        Enclosing { assigned, position, is_only_team, on_device, kernel, ..Enclosing::default() }
    }
}

pub(crate) type Clauses = Vec<(Clause, Value)>;

impl Threads<'_> {
    pub fn directive(&mut self, directive: Directive, clauses: Clauses, body: Option<Body>) {
        let clauses = clauses.into_iter().map(|(clause, value)| (clause, self.b.convert(clause.ty(), value))).collect();
        self.b.push(Op::OpenMp(Box::new(Construct { directive, clauses, body })));
    }

    /// Evaluates the clauses that are present.
    pub fn clauses<const N: usize>(&mut self, clauses: [(Clause, &Option<Expr>); N]) -> Clauses {
        let present = clauses.into_iter().filter_map(|(clause, expr)| Some((clause, expr.as_ref()?)));
        present.map(|(clause, expr)| (clause, self.clause_value(expr))).collect()
    }

    /// A `Bool` or an `I64`.
    pub fn clause_value(&mut self, expr: &Expr) -> Value {
        self.scoped(|lower| if matches!(expr.ty, Type::Logical(_)) { lower.number(expr) } else { lower.index(expr) })
    }

    /// A chunk size or a number of tasks, as an `I64` that is safe to divide by.
    pub fn positive_clause(&mut self, expr: &Expr) -> Value {
        let value = self.clause_value(expr);
        self.b.binary_int(ir::BinaryOp::Max, value, 1)
    }

    pub fn task_clauses(&mut self, task: &Task) -> Clauses {
        let mut clauses = self.clauses([
            (Clause::If, &task.condition),
            (Clause::Final, &task.is_final),
            (Clause::Priority, &task.priority),
        ]);
        for (kind, variable) in &task.dependences {
            let kind = match kind {
                Dependence::In => openmp::Dependence::In,
                Dependence::Out => openmp::Dependence::Out,
                Dependence::MutexInOutSet => openmp::Dependence::MutexInOutSet,
                Dependence::InOutSet => openmp::Dependence::InOutSet,
            };
            // Programs name elements just outside an array, to give the first task the same form as the rest.
            let address = self.scoped(|lower| {
                match lower.handle_in(variable, Context::Inquiry).filter(|handle| handle.is_allocatable) {
                    Some(handle) => {
                        let data = lower.data_address(&handle);
                        let is_allocated = lower.has_data(&handle);
                        lower.b.select(is_allocated, data, handle.address)
                    }
                    None => lower.place_in(variable, Context::Inquiry).address,
                }
            });
            clauses.push((Clause::Depend(kind), address));
        }
        clauses
    }
}
