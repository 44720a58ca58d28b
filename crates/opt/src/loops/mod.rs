//! The passes that reorder the iterations of loops. Each element still gets the same operations in the same order.

pub(crate) mod carry;
pub(crate) mod distribute;
pub(crate) mod fuse;
pub(crate) mod interchange;
pub(crate) mod jam;
mod jam_plan;
pub(crate) mod pages;
pub(crate) mod parallel;
pub(crate) mod tile;

use ir::{Block, Inst, LoopTraits, Op, Unroll, Value};

use crate::edit::Editor;
use crate::edit::walk::has_elementary;

/// For a loop that a pass has made.
const SETTLED: LoopTraits = LoopTraits { settled: true, ..LoopTraits::NONE };

/// Adds the new form of some code, and the original for when a guard fails.
fn emit_versions(editor: &mut Editor, holds: Value, new: Block, original: &[Inst]) {
    if editor.b.as_bool(holds) == Some(true) {
        return editor.b.append(new);
    }
    let else_block = seldom_run(editor, original);
    editor.b.push(Op::If { condition: holds, then_block: new, else_block });
}

/// A copy on which no more compile time is to be spent.
fn seldom_run(editor: &mut Editor, code: &[Inst]) -> Block {
    let mut copy = editor.copy(code, &mut Default::default());
    ir::for_each_inst(&mut copy, &mut |inst| {
        let Op::Loop(this) = &mut inst.op else { return };
        this.traits.settled = true;
        if !has_elementary(&this.body) {
            this.traits.vectorize = Some(false);
            this.traits.unroll = Some(Unroll::By(1));
        }
    });
    copy
}
