//! Keeps in a register the element that one iteration defines and the next one uses, as in `a(i) = a(i - 1) + b(i)`.
//!
//! Such a loop is as fast as that value travels, and the way through memory takes longer than the arithmetic. It is
//! sound if both references are made in every iteration, the load first, and no other store may reach the array. LLVM
//! does the same only where it can also tell the other loads apart from the store, which an unknown extent prevents.

use ir::{Block, Comparison, Inst, Loop, Op, Outcome, Value};
use rustc_hash::FxHashSet;

use crate::edit::walk::{has_loop, replace_loops};
use crate::edit::{Editor, Renaming};
use crate::nest::{Reference, Region};

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    replace_loops(editor, body, &mut carry)
}

/// A load, and the store of the iteration before that it reads.
struct Recurrence<'r> {
    load: &'r Reference,
    store: &'r Reference,
    /// What computes the address of the load, and the load itself.
    first_load: Block,
}

fn carry(editor: &mut Editor, inst: &Inst, this: &Loop) -> Option<Block> {
    if has_loop(&this.body) || this.traits.parallel || this.traits.independent {
        return None;
    }
    let region = Region::of_loop(editor, inst)?;
    let recurrences: Vec<_> =
        region.references.iter().filter_map(|load| recurrence(editor, &region, this, load)).collect();
    let first = recurrences.first()?;
    editor.remark(Outcome::Done, inst.location, |editor| {
        format!("kept in a register the element of {} that the next iteration uses", first.store.name(editor))
    });
    Some(editor.block(|editor| {
        let mut this = this.clone();
        recurrences.iter().for_each(|recurrence| keep_in_slot(editor, &mut this, recurrence));
        editor.b.push(Op::Loop(this));
    }))
}

fn recurrence<'r>(editor: &Editor, region: &'r Region, this: &Loop, load: &'r Reference) -> Option<Recurrence<'r>> {
    let loaded = load.result?;
    let mut stores = region.references.iter().filter(|it| it.is_store() && editor.may_overlap(&it.place, &load.place));
    let store = stores.next().filter(|_| stores.next().is_none())?;
    let is_carried = load.position < store.position
        && !(load.site.is_conditional || store.site.is_conditional)
        && load.ty == store.ty
        && region.follows_one_iteration_behind(load, store, 0);
    is_carried.then(|| Some(Recurrence { load, store, first_load: computation(region, &this.body, loaded)? }))?
}

/// The instructions that a load needs, and that load. None if its address comes from memory that the loop changes.
fn computation(region: &Region, body: &[Inst], loaded: Value) -> Option<Block> {
    let mut needed = FxHashSet::from_iter([loaded]);
    let mut code = Block::new();
    for inst in body.iter().rev() {
        let Some(result) = inst.result.filter(|result| needed.contains(result)) else { continue };
        if result != loaded && region.is_overwritten(result) {
            return None;
        }
        inst.op.for_each_operand(|operand| _ = needed.insert(operand));
        code.push(inst.clone());
    }
    code.reverse();
    Some(code)
}

/// Adds the load for the first iteration, and rewrites the loop.
fn keep_in_slot(editor: &mut Editor, this: &mut Loop, Recurrence { load, store, first_load }: &Recurrence) {
    let slot = editor.b.slot(load.ty.size(), load.ty.align());
    let loaded = load.result.expect("it is a load");
    let mut renaming = Renaming::from_iter([(this.index, editor.b.i64(0))]);
    let then_block = editor.block(|editor| {
        let code = editor.copy(first_load, &mut renaming);
        editor.b.append(code);
        editor.b.store(slot, renaming[&loaded]);
    });
    let condition = editor.b.compare_int(Comparison::Gt, this.count, 0);
    editor.b.push(Op::If { condition, then_block, else_block: Block::new() });
    let body = std::mem::take(&mut this.body);
    this.body = editor.block(|editor| {
        for mut inst in body {
            match inst.op {
                Op::Load { .. } if inst.result == Some(loaded) => {
                    inst.op = Op::Load { address: slot, access: ir::Access::default() }
                }
                Op::Store { address, value, .. } if address == store.address => editor.b.store(slot, value),
                _ => {}
            }
            editor.b.insert(inst);
        }
    });
}
