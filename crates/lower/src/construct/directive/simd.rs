//! What a SIMD construct tells the optimiser: its iterations are independent, and its sums may be taken in any order.

use ir::{BinaryOp, Op, Value};
use rustc_hash::FxHashSet;
use tree::openmp::Construct;
use tree::{Base, SymbolId};

use crate::construct::Constructs;
use crate::expr::{Designated, Variable};
use crate::memory::{Place, Scalar};
use crate::openmp::as_plain_number;

/// Frees the additions to what was loaded from one of the `sums`.
fn reorder_sums(block: &mut ir::Block, sums: &[Value]) {
    let mut partial = FxHashSet::default();
    ir::for_each_inst(block, &mut |inst| {
        let is_partial = match &mut inst.op {
            Op::Load { address, .. } => sums.contains(address),
            Op::Binary(op @ BinaryOp::Add, a, b) if partial.contains(a) || partial.contains(b) => {
                *op = BinaryOp::UnorderedAdd;
                true
            }
            _ => false,
        };
        partial.extend(inst.result.filter(|_| is_partial));
    });
}

impl Constructs<'_> {
    pub(super) fn simd_loop(&mut self, construct: &Construct, the_loop: impl FnOnce(&mut Self)) {
        let reduced = construct.reductions.iter().filter_map(|it| match it.variable.as_designator()?.base {
            Base::Symbol(id) => Some(id),
            Base::Constant(_) => None,
        });
        let reduced: Vec<SymbolId> = reduced.collect();
        let names = reduced.iter().copied().chain(construct.privates.iter().map(|private| private.variable));
        let numbers: Option<Vec<_>> =
            names.map(|id| Some((id, as_plain_number(&self.variable(id))?.clone()))).collect();
        // All the lanes would share a private variable that is in memory.
        let Some(numbers) = numbers.filter(|_| self.choices.marks_simd_loops && self.enclosing.assigned.is_empty())
        else {
            return the_loop(self);
        };
        let mut slots = Vec::new();
        for (id, outside) in &numbers {
            let value = self.load_stored(outside);
            let slot = Place { address: self.b.variable(value), ..outside.clone() };
            self.bind(*id, Variable { storage: Designated::Place(slot.clone()), presence: None });
            slots.push(slot);
        }

        self.b.open_block();
        the_loop(self);
        let mut code = self.b.close_block();
        let is_real = |slot: &&Place| matches!(slot.ty.base, tree::Type::Real(_) | tree::Type::Complex(_));
        let sums: Vec<_> = slots[..reduced.len()].iter().filter(is_real).map(|slot| slot.address).collect();
        reorder_sums(&mut code, &sums);
        for inst in &mut code {
            if let Op::Loop(this) = &mut inst.op {
                this.traits.independent = true;
            }
        }
        self.b.append(code);

        for ((id, outside), slot) in numbers.into_iter().zip(slots) {
            self.construct(&outside, &Scalar::Memory(slot));
            self.bind(id, Variable { storage: Designated::Place(outside), presence: None });
        }
    }
}
