//! Questions about nested code, and ways through it.

use ir::{Block, Inst, Loop, MathFn, Op, Value};

use super::Editor;

pub(crate) fn as_loop(inst: &Inst) -> Option<&Loop> {
    match &inst.op {
        Op::Loop(this) => Some(this),
        _ => None,
    }
}

/// All of a block that has no loop at its top level.
pub(crate) fn before_loop(block: &[Inst]) -> &[Inst] {
    &block[..block.iter().position(|inst| as_loop(inst).is_some()).unwrap_or(block.len())]
}

pub(crate) fn has_loop(block: &[Inst]) -> bool {
    ir::any_inst(block, &mut |inst| matches!(inst.op, Op::Loop(_)))
}

/// Whether control only passes through it, and all its effects are ordinary loads and stores.
pub(crate) fn is_plain(block: &[Inst]) -> bool {
    !ir::any_inst(block, &mut |inst| match &inst.op {
        Op::If { .. } | Op::Loop(_) => false,
        Op::Store { access, .. } => access.volatile,
        op => op.has_effect(),
    })
}

/// Whether it is an elementary function of which the libraries have a version for vectors.
pub(crate) fn is_elementary(op: &Op) -> bool {
    matches!(op, Op::Math(MathFn::Exp | MathFn::Log | MathFn::Pow | MathFn::Sin | MathFn::Cos, _))
}

pub(crate) fn has_elementary(block: &[Inst]) -> bool {
    ir::any_inst(block, &mut |inst| is_elementary(&inst.op))
}

/// The one loop in a block whose other instructions have no effect on the program.
pub(crate) fn only_loop<'b>(editor: &Editor, block: &'b [Inst]) -> Option<&'b Inst> {
    let mut effects = block.iter().filter(|inst| inst.op.has_effect() && !editor.is_for_debugger(inst));
    effects.next().filter(|inst| as_loop(inst).is_some() && effects.next().is_none())
}

/// The position after each of the first few plain nests, from the start of `code` up to anything else that has an effect.
pub(crate) fn neighbouring_nests(editor: &Editor, code: &[Inst]) -> Vec<usize> {
    const MOST_NESTS: usize = 8;
    if code.first().and_then(as_loop).is_none() {
        return Vec::new();
    }
    let effects = code.iter().enumerate().filter(|(_, inst)| inst.op.has_effect() && !editor.is_for_debugger(inst));
    let nests = effects.take(MOST_NESTS).take_while(|(_, inst)| as_loop(inst).is_some_and(|it| is_plain(&it.body)));
    nests.map(|(position, _)| position + 1).collect()
}

/// Offers each loop to `replace`, outermost first, and does not look into what that gives.
pub(crate) fn replace_loops(
    editor: &mut Editor,
    block: Block,
    replace: &mut impl FnMut(&mut Editor, &Inst, &Loop) -> Option<Block>,
) -> Block {
    let mut result = Block::with_capacity(block.len());
    for mut inst in block {
        editor.b.location = inst.location;
        if let Some(replacement) = as_loop(&inst).and_then(|this| replace(editor, &inst, this)) {
            result.extend(replacement);
            continue;
        }
        let column = as_loop(&inst).and_then(inner_iterations);
        for inner in inst.op.blocks_mut() {
            *inner = replace_loops(editor, std::mem::take(inner), replace);
        }
        if let Op::Loop(this) = &mut inst.op {
            // The promise was of the loop that was inside, not of one over its strips or in another order.
            this.traits.contiguous &= inner_iterations(this) == column;
        }
        result.push(inst);
    }
    result
}

/// The index and the count of the first loop directly inside.
fn inner_iterations(outer: &Loop) -> Option<(Value, Value)> {
    outer.body.iter().find_map(as_loop).map(|inner| (inner.index, inner.count))
}

/// About how many instructions it will be. Arithmetic on subscripts and scalar variables leave none.
pub(crate) fn operations(editor: &Editor, block: &[Inst]) -> usize {
    let mut count = 0;
    ir::visit_insts(block, &mut |inst| {
        count += usize::from(match editor.accessed(inst) {
            Some((_, place, _)) => place.offset.is_none(),
            None => matches!(inst.op, Op::If { .. }) || inst.result.is_some_and(|result| editor.is_real(result)),
        });
    });
    count.max(1)
}
