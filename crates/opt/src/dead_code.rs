//! Removes the instructions whose results nothing uses, such as the extents that lowering computes just in case.

use ir::graph::Graph;
use ir::{Function, Inst, Op, Type};

use crate::Level;

/// Whether it may set a floating-point flag that the function reads.
fn is_observed(function: &Function, inst: &Inst) -> bool {
    let is_floating = |value| matches!(function.value(value).ty, Type::Float(_) | Type::Complex(_));
    let mut has_floats = inst.result.is_some_and(is_floating);
    inst.op.for_each_operand(|operand| has_floats |= is_floating(operand));
    has_floats && matches!(inst.op, Op::Unary(..) | Op::Binary(..) | Op::Compare(..) | Op::Math(..) | Op::Convert(_))
}

pub(crate) fn run(graph: &mut Graph, _: Level) {
    let mut used = vec![false; graph.function.values.len()];
    graph.blocks.iter().flat_map(|block| block.outgoing()).for_each(|value| used[value.0 as usize] = true);
    let order = graph.reverse_postorder();
    let function = &graph.function;
    // Backwards, every use is met before its definition.
    for index in order.into_iter().rev() {
        let insts = &mut graph.blocks[index].insts;
        insts.reverse();
        insts.retain(|inst| {
            let needed = inst.op.has_effect()
                || (function.observes_environment && is_observed(function, inst))
                || inst.result.is_some_and(|result| used[result.0 as usize]);
            if needed {
                inst.op.for_each_operand(|operand| used[operand.0 as usize] = true);
            }
            needed
        });
        insts.reverse();
    }
}
