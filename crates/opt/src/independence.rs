//! Narrows the promise of an independent loop, which leaves out slots, to one about all its loads and stores.

use ir::graph::Graph;
use ir::{Op, ValueDef};

use crate::Level;

/// A loop stays independent only if it neither writes to a slot nor hands on the address of one, and has no
/// volatile access.
pub(crate) fn run(graph: &mut Graph, _: Level) {
    if !graph.loops.iter().any(|this| this.traits.independent) {
        return;
    }
    let mut in_slot: Vec<_> =
        graph.function.values.iter().map(|value| matches!(value.def, ValueDef::Slot(_))).collect();
    for index in graph.reverse_postorder() {
        let block = &graph.blocks[index];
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
            let loops: Vec<_> = graph.loops_around(block).collect();
            loops.into_iter().for_each(|this| graph.loops[this].traits.independent = false);
        }
    }
}
