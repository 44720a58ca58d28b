//! Writes out a loop of a few iterations that lies within another. The iterations stay in their order.
//!
//! Such a loop fills no vector, or leaves much of it over. Written out, its small arrays become registers, and the loop
//! around it is the one that is vectorised.

use ir::{Block, Inst, Loop, Op, Outcome};

use crate::edit::Editor;
use crate::edit::walk::{as_loop, has_elementary, has_loop, is_plain};
use crate::machine;

/// From two vectors of double precision on, a vector loop does as well.
const MOST_TRIPS: i64 = 2 * machine::VECTOR_BYTES / 8 - 1;

pub(crate) fn run(editor: &mut Editor, mut body: Block) -> Block {
    if editor.settings.unrolls {
        body.iter_mut().for_each(|inst| visit(editor, inst, false));
    }
    body
}

fn visit(editor: &mut Editor, outer: &mut Inst, is_in_loop: bool) {
    let is_in_loop = is_in_loop || as_loop(outer).is_some();
    // Such a nest will be one long loop.
    let is_collapsed = as_loop(outer).is_some_and(|this| this.traits.contiguous);
    for block in outer.op.blocks_mut() {
        for mut inst in std::mem::take(block) {
            // A loop that held others has less to gain, since they have taken most of the overhead away.
            let was_innermost = as_loop(&inst).is_some_and(|this| !has_loop(&this.body));
            let budget = if was_innermost { machine::LONGEST_BODY } else { machine::LONGEST_BODY / 2 };
            visit(editor, &mut inst, is_in_loop);
            match as_loop(&inst)
                .filter(|_| is_in_loop && !is_collapsed)
                .and_then(|this| Some((this, trips(editor, this, budget)?)))
            {
                Some((this, trips)) => {
                    for index in 0..trips {
                        let index = editor.b.i64(index);
                        block.extend(editor.iteration(this, index));
                    }
                    editor.remark(Outcome::Done, inst.location, |_| {
                        format!("unrolled all {trips} iterations of this loop")
                    });
                }
                None => block.push(inst),
            }
        }
    }
}

/// None if the loop is to stay.
fn trips(editor: &Editor, this: &Loop, budget: usize) -> Option<i64> {
    let trips = editor.as_i64(this.count).filter(|trips| (1..=MOST_TRIPS).contains(trips))?;
    let fills_vector = trips >= machine::VECTOR_BYTES / 8;
    let is_suitable = !this.traits.is_directed()
        && !has_loop(&this.body)
        && is_plain(&this.body)
        && !(fills_vector && has_elementary(&this.body));
    (is_suitable && operations(editor, &this.body) * trips as usize <= budget).then_some(trips)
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
