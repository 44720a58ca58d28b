//! Removes from nested code what has no effect and no use.

use ir::{Block, Op, Value};
use rustc_hash::FxHashSet;

use super::Editor;

impl Editor<'_> {
    /// Each use must come after its definition in the text, and none may lie outside the block.
    pub fn prune(&self, block: &mut Block) {
        prune(block, &mut FxHashSet::default());
    }
}

fn prune(block: &mut Block, used: &mut FxHashSet<Value>) {
    block.reverse();
    block.retain_mut(|inst| {
        inst.op.blocks_mut().for_each(|inner| prune(inner, used));
        let is_needed = match &inst.op {
            Op::If { .. } | Op::Loop(_) => inst.op.blocks().any(|inner| !inner.is_empty()),
            op => op.has_effect() || inst.result.is_some_and(|result| used.contains(&result)),
        };
        if is_needed {
            inst.op.for_each_operand(|operand| _ = used.insert(operand));
        }
        is_needed
    });
    block.reverse();
}
