//! Narrows the promise of an independent loop, which leaves out slots, to one about all its loads and stores.

use super::Graph;
use crate::{Op, ValueDef};

impl Graph {
    /// A loop stays independent only if it neither writes to a slot nor hands on the address of one, and has no
    /// volatile access.
    pub fn settle_independence(&mut self) {
        if !self.loops.iter().any(|this| this.independent) {
            return;
        }
        let mut in_slot: Vec<_> =
            self.function.values.iter().map(|value| matches!(value.def, ValueDef::Slot(_))).collect();
        for index in self.reverse_postorder() {
            let block = &self.blocks[index];
            let mut touches_slot = false;
            for inst in &block.insts {
                match (&inst.op, inst.result) {
                    (Op::Offset { base, .. }, Some(result)) => in_slot[result.0 as usize] = in_slot[base.0 as usize],
                    (Op::Load { access, .. } | Op::Store { access, .. }, _) if access.volatile => touches_slot = true,
                    (Op::Load { .. }, _) => {}
                    (op, _) => op.for_each_operand(|operand| touches_slot |= in_slot[operand.0 as usize]),
                }
            }
            if touches_slot || block.outgoing().any(|value| in_slot[value.0 as usize]) {
                let loops: Vec<_> = self.loops_around(block).collect();
                loops.into_iter().for_each(|this| self.loops[this].independent = false);
            }
        }
    }
}
