//! Reductions. Each thread or task works on a private copy, and combines it with the original under a lock.

use ir::{AtomicOp, Value, ValueDef};
use tree::openmp::{Construct, ConstructKind, LoopSharing, Reduction};
use tree::{Assignment, Base, BinaryOp, Block, ExprKind, Stmt, StmtKind, SymbolId};

use super::atomic::{has_atomic_addition, is_atomic};
use crate::construct::Constructs;
use crate::emit::Control;
use crate::expr::{Context, Designated, Variable};
use crate::memory::{ElementLoops, Place};
use crate::query::stored_type;

/// The original of a reduction, and one private copy.
struct Pair {
    reduction: Reduction,
    presence: Value,
    shared: Place,
    private: Place,
}

fn base(reduction: &Reduction) -> SymbolId {
    match reduction.variable.as_designator().map(|designator| &designator.base) {
        Some(Base::Symbol(id)) => *id,
        _ => unreachable!("a reduction is on a variable"),
    }
}

fn is_addition(combiner: &Block) -> bool {
    let [Stmt { kind: StmtKind::Assignment(assignment), .. }] = &combiner[..] else { return false };
    matches!(&**assignment, Assignment::Intrinsic { value, .. } if matches!(value.kind, ExprKind::Binary(BinaryOp::Add, ..)))
}

impl Constructs<'_> {
    /// Gives the initialized private copies, which are combined at the end of the innermost cleanup scope.
    pub(super) fn begin_reductions(&mut self, construct: &Construct) -> Vec<(SymbolId, Variable)> {
        let is_task = construct.task().is_some();
        let is_alone = matches!(construct.kind, ConstructKind::Loop { sharing: LoopSharing::None, .. });
        let mut copies = Vec::<(SymbolId, Variable)>::new();
        let mut pairs = Vec::new();
        for reduction in &construct.reductions {
            let id = base(reduction);
            let recorded = self.enclosing.originals.remove(&id).filter(|_| is_task);
            let original = recorded.unwrap_or_else(|| self.variable(id));
            let shared = self.part_of(reduction, &original);
            let known = copies.iter().find(|(known, _)| *known == id).map(|(_, copy)| copy.clone());
            let copy = known.unwrap_or_else(|| self.reduction_copy(construct, id, &original, &shared));
            let private = self.part_of(reduction, &copy);
            let presence = self.is_present(original.presence);
            self.if_then(presence, |lower| {
                let names = [reduction.omp_priv, reduction.omp_orig];
                lower.on_elements(&reduction.initializer, names, [&private, &shared]);
            });
            if is_task || reduction.has_tasks {
                self.enclosing.originals.insert(id, original);
            }
            pairs.push(Pair { reduction: reduction.clone(), presence, shared, private });
            copies.push((id, copy));
        }
        self.defer(move |lower| {
            if is_alone {
                return pairs.iter().for_each(|pair| lower.combine(pair));
            }
            if lower.enclosing.kernel.is_some() {
                return pairs.iter().for_each(|pair| lower.combine_in_kernel(pair));
            }
            let (declared, intrinsic): (Vec<_>, Vec<_>) = pairs.iter().partition(|pair| pair.reduction.is_declared);
            if !intrinsic.is_empty() {
                lower.with_lock(".reduction", |lower| intrinsic.iter().for_each(|pair| lower.combine(pair)));
            }
            for pair in declared {
                lower.with_variable_locked(pair.shared.address, |lower| lower.combine(pair));
            }
        });
        copies
    }

    fn combine(&mut self, Pair { reduction, presence, shared, private }: &Pair) {
        let names = [reduction.omp_out, reduction.omp_in];
        self.if_then(*presence, |lower| lower.on_elements(&reduction.combiner, names, [shared, private]));
    }

    /// Other teams may combine with the same original, and a lock would make thousands of threads wait for each other.
    fn combine_in_kernel(&mut self, pair: &Pair) {
        let Pair { reduction, presence, shared, private } = pair;
        let is_addition = !reduction.is_declared && is_addition(&reduction.combiner);
        let ty = stored_type(shared.ty.base).filter(|_| !reduction.is_declared && !shared.access.unaligned);
        match ty {
            // Each thread has its own stack.
            _ if matches!(self.b.function.value(shared.address).def, ValueDef::Slot(_)) => self.combine(pair),
            Some(ir::Type::Complex(ir::Float::F32 | ir::Float::F64)) if is_addition => {
                for is_imaginary in [false, true] {
                    let [shared, private] = [shared, private].map(|it| self.complex_part(it.clone(), is_imaginary));
                    self.if_then(*presence, |lower| lower.add_atomically(&shared, &private));
                }
            }
            Some(ty) if has_atomic_addition(ty) && is_addition => {
                self.if_then(*presence, |it| it.add_atomically(shared, private))
            }
            Some(ty) if is_atomic(ty) => self.if_then(*presence, |lower| {
                lower.for_each_pair(shared, private, |lower, shared, private| {
                    let current = lower.temporary(shared.ty, &[]);
                    lower.update_by_exchange(shared, &current, false, |lower| {
                        let names = [reduction.omp_out, reduction.omp_in];
                        lower.on_elements(&reduction.combiner, names, [&current, private]);
                    });
                })
            }),
            _ => self.with_lock(".league", |lower| lower.combine(pair)),
        }
    }

    fn add_atomically(&mut self, shared: &Place, private: &Place) {
        self.for_each_pair(shared, private, |lower, shared, private| {
            let addend = lower.load_stored(private);
            let ty = lower.b.ty(addend);
            lower.b.atomic(AtomicOp::Add, ty, vec![shared.address, addend], false);
        });
    }

    /// What a reduction works on, in one instance of its variable.
    fn part_of(&mut self, reduction: &Reduction, instance: &Variable) -> Place {
        let id = base(reduction);
        let hidden = self.bind(id, instance.clone());
        let part = self.place_in(&reduction.variable, Context::Inquiry);
        self.rebind(id, hidden);
        part
    }

    /// Runs `block` with the two names standing for each pair of elements.
    fn on_elements(&mut self, block: &Block, names: [SymbolId; 2], [a, b]: [&Place; 2]) {
        let span = self.span();
        self.for_each_pair(a, b, |lower, a, b| {
            for (name, element) in names.into_iter().zip([a, b]) {
                let storage = Designated::Place(element.clone());
                lower.bind(name, Variable { storage, presence: None });
            }
            lower.block(block);
        });
        names.iter().for_each(|name| _ = self.rebind(*name, None));
        self.locate(span);
    }
}
