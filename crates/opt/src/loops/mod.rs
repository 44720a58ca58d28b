//! The passes that reorder the iterations of loops. Each element still gets the same operations in the same order.

pub(crate) mod distribute;
pub(crate) mod fuse;
pub(crate) mod interchange;
pub(crate) mod jam;
mod jam_plan;
pub(crate) mod pages;
pub(crate) mod parallel;
pub(crate) mod tile;

use ir::{Block, Inst, Op, Unroll, Value};

use crate::edit::Editor;
use crate::edit::walk::has_elementary;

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

/// Drops the stores for which `keeps` is false, given their positions among the references, and all that only they need.
fn keep_stores(editor: &Editor, code: &mut Block, keeps: impl Fn(usize) -> bool) {
    fn filter(editor: &Editor, block: &mut Block, position: &mut usize, keeps: &impl Fn(usize) -> bool) {
        block.retain_mut(|inst| {
            inst.op.blocks_mut().for_each(|inner| filter(editor, inner, position, keeps));
            let is_store = |inst: &Inst| matches!(inst.op, Op::Store { .. }) && !editor.is_for_debugger(inst);
            let is_kept = match inst.op {
                Op::If { .. } | Op::Loop(_) => ir::any_inst(std::slice::from_ref(inst), &mut |inst| is_store(inst)),
                _ => !is_store(inst) || keeps(*position),
            };
            *position += usize::from(editor.accessed(inst).is_some() && !editor.is_for_debugger(inst));
            is_kept
        });
    }
    filter(editor, code, &mut 0, &keeps);
    editor.prune(code);
}

/// All that a perfect nest does, as the body of its innermost loop. What stood between the loops is computed there.
fn innermost_body(mut body: Block) -> Block {
    let Some(position) = body.iter().position(|inst| matches!(inst.op, Op::Loop(_))) else { return body };
    let inner = body.drain(position..).next().map(|inst| inst.op);
    let Some(Op::Loop(inner)) = inner else { unreachable!("a loop was there") };
    body.extend(innermost_body(inner.body));
    body
}
