//! Writes out a loop of a few iterations that lies within another. The iterations stay in their order.
//!
//! Its small arrays then become registers, and the loop around it can be vectorised. But if its first iterations fill a
//! vector and have much to compute, they stay a loop, which LLVM turns into that one vector.

use ir::{Block, Inst, Loop, LoopTraits, Op, Outcome, Type, Unroll};

use super::forward;
use crate::edit::Editor;
use crate::edit::walk::{as_loop, has_elementary, has_loop, is_plain, operations};
use crate::machine::{LONGEST_BODY, VECTOR_BYTES};
use crate::nest::{Region, Step};

const LANES: i64 = VECTOR_BYTES / 8;
/// From two vectors on, a vector loop does as well.
const MOST_TRIPS: i64 = 2 * LANES - 1;
/// The vectoriser of straight-line code finds the bundles in a shorter body by itself.
const FEWEST_OPERATIONS_IN_VECTOR: usize = 10;

pub(crate) fn run(editor: &mut Editor, mut body: Block) -> Block {
    let mut has_changed = false;
    if editor.settings.unrolls {
        body.iter_mut().for_each(|inst| visit(editor, inst, false, &mut has_changed));
    }
    if has_changed { forward::run(editor, body) } else { body }
}

fn visit(editor: &mut Editor, outer: &mut Inst, is_in_loop: bool, has_changed: &mut bool) {
    let is_in_loop = is_in_loop || as_loop(outer).is_some();
    // Such a nest will be one long loop.
    let is_collapsed = as_loop(outer).is_some_and(|this| this.traits.contiguous);
    for block in outer.op.blocks_mut() {
        for mut inst in std::mem::take(block) {
            // A loop that held others has less to gain, since they have taken most of the overhead away.
            let was_innermost = as_loop(&inst).is_some_and(|this| !has_loop(&this.body));
            let budget = if was_innermost { LONGEST_BODY } else { LONGEST_BODY / 2 };
            visit(editor, &mut inst, is_in_loop, has_changed);
            let this = as_loop(&inst).filter(|_| is_in_loop && !is_collapsed);
            match this.and_then(|this| Some((this, trips(editor, this, budget)?))) {
                Some((this, trips)) => {
                    block.extend(unrolled(editor, &inst, this, trips));
                    *has_changed = true;
                }
                None => block.push(inst),
            }
        }
    }
}

/// None if the loop is to stay.
fn trips(editor: &Editor, this: &Loop, budget: usize) -> Option<i64> {
    let trips = editor.as_i64(this.count).filter(|trips| (1..=MOST_TRIPS).contains(trips))?;
    let has_vector_call = trips >= LANES && has_elementary(&this.body);
    let is_suitable = !this.traits.is_directed() && !has_loop(&this.body) && is_plain(&this.body) && !has_vector_call;
    // Work on integers is seldom where the time goes, and LLVM writes out its shortest loops anyway.
    let budget = if computes(editor, &this.body) { budget } else { budget / 8 };
    (is_suitable && operations(editor, &this.body) * trips as usize <= budget).then_some(trips)
}

fn unrolled(editor: &mut Editor, inst: &Inst, this: &Loop, trips: i64) -> Block {
    let in_vector = if trips >= LANES && is_vector_work(editor, inst, this) { LANES } else { 0 };
    editor.remark(Outcome::Done, inst.location, |_| match in_vector {
        0 => format!("unrolled all {trips} iterations of this loop"),
        _ => format!("gave {in_vector} of the {trips} iterations of this loop to one vector"),
    });
    let mut code = Block::new();
    if in_vector > 0 {
        let traits = LoopTraits { unroll: Some(Unroll::By(1)), ..this.traits };
        let first = Loop { count: editor.b.i64(in_vector), traits, ..this.clone() };
        code.push(Inst { op: Op::Loop(first), result: None, location: inst.location });
    }
    for index in in_vector..trips {
        let index = editor.b.i64(index);
        code.extend(editor.iteration(this, index));
    }
    code
}

/// Whether the loop does much arithmetic on adjacent reals, in iterations that are independent.
fn is_vector_work(editor: &Editor, inst: &Inst, this: &Loop) -> bool {
    let branches = ir::any_inst(&this.body, &mut |it| matches!(it.op, Op::If { .. }));
    if !editor.settings.vectorizes
        || branches
        || !computes(editor, &this.body)
        || operations(editor, &this.body) < FEWEST_OPERATIONS_IN_VECTOR
    {
        return false;
    }
    Region::of_loop(editor, inst).is_some_and(|region| {
        let is_adjacent = region.references.iter().all(|it| match region.step(it, 0) {
            Step::Still => true,
            step => matches!(it.ty, Type::Float(_)) && step == Step::Near(it.place.size),
        });
        is_adjacent && region.obstacle_to_vectors(editor, 0).is_none() && region.is_within_extents(editor)
    })
}

fn computes(editor: &Editor, block: &[Inst]) -> bool {
    ir::any_inst(block, &mut |it| matches!(it.op, Op::Binary(_, operand, _) if editor.is_real(operand)))
}
