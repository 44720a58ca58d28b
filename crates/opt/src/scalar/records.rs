//! Marks as unlikely the test for a new greatest or least value, where a loop does much on finding one.
//!
//! Of `n` values in no order, about `ln n` are records. The mark changes only the layout of the code.

use ir::{Block, Comparison, Inst, Op, UnaryOp, Value};
use rustc_hash::FxHashMap;

use crate::edit::Editor;

/// A shorter arm becomes selections, which may be vectorised.
const FEWEST_EFFECTS: usize = 4;

pub(crate) fn run(editor: &mut Editor, mut body: Block) -> Block {
    visit(editor, &mut body, false);
    body
}

fn visit(editor: &mut Editor, block: &mut Block, is_in_loop: bool) {
    let mut addresses = FxHashMap::default();
    let mut comparisons = FxHashMap::default();
    for mut inst in std::mem::take(block) {
        let is_loop = matches!(inst.op, Op::Loop(_));
        inst.op.blocks_mut().for_each(|inner| visit(editor, inner, is_in_loop || is_loop));
        match (&mut inst.op, inst.result) {
            _ if !is_in_loop => {}
            (&mut Op::Load { address, .. }, Some(result)) => _ = addresses.insert(result, address),
            (&mut Op::Compare(Comparison::Lt | Comparison::Gt, left, right), Some(result)) => {
                comparisons.insert(result, [left, right]);
            }
            (Op::If { condition, then_block, .. }, _) => {
                let finds_record = |&[left, right]: &[Value; 2]| {
                    [(left, right), (right, left)]
                        .iter()
                        .any(|&(new, old)| replaces(editor, then_block, &addresses, new, old))
                };
                if comparisons.get(condition).is_some_and(finds_record) {
                    editor.b.location = inst.location;
                    block.extend(editor.block(|editor| *condition = editor.b.unary(UnaryOp::Unlikely, *condition)));
                }
            }
            _ => {}
        }
        block.push(inst);
    }
}

/// Whether the arm does much, and stores `new` in the scalar from which `old` came.
fn replaces(editor: &Editor, arm: &[Inst], addresses: &FxHashMap<Value, Value>, new: Value, old: Value) -> bool {
    let Some(&record) = addresses.get(&old).filter(|&&it| editor.place(it, Default::default()).offset.is_some()) else {
        return false;
    };
    let is_new = |value: Value| {
        let reloads =
            |inst: &Inst| matches!(inst.op, Op::Load { address, .. } if addresses.get(&new) == Some(&address));
        value == new || arm.iter().any(|inst| inst.result == Some(value) && reloads(inst))
    };
    arm.iter().filter(|inst| inst.op.has_effect()).count() >= FEWEST_EFFECTS
        && arm
            .iter()
            .any(|inst| matches!(inst.op, Op::Store { address, value, .. } if address == record && is_new(value)))
}
