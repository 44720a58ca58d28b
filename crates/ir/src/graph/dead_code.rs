//! Removes the instructions whose results nothing uses, such as the extents that lowering computes just in case.

use super::Graph;

impl Graph {
    pub fn remove_dead_code(&mut self) {
        let mut used = vec![false; self.function.values.len()];
        self.blocks.iter().flat_map(|block| block.outgoing()).for_each(|value| used[value.0 as usize] = true);
        // Backwards, every use is met before its definition.
        for index in self.reverse_postorder().into_iter().rev() {
            let insts = &mut self.blocks[index].insts;
            insts.reverse();
            insts.retain(|inst| {
                let needed = inst.op.has_effect() || inst.result.is_some_and(|result| used[result.0 as usize]);
                if needed {
                    inst.op.for_each_operand(|operand| used[operand.0 as usize] = true);
                }
                needed
            });
            insts.reverse();
        }
    }
}
