//! Finds the variables that each iteration of a loop could have a copy of.
//!
//! One that an iteration stores before it loads carries nothing from one iteration to the next. If the program may read
//! it afterwards, it must be stored in every iteration, and each pass keeps the last iteration last.

use ir::{Inst, Op, Value};
use rustc_hash::FxHashMap;

use super::region::{LoopId, LoopSet, Region};
use crate::edit::{Editor, Place, Storage};

#[derive(Default)]
pub(super) struct Scalars {
    /// By root: the loops in which a load may see what was there before the iteration.
    exposed_in: FxHashMap<Value, LoopSet>,
}

/// A store that has certainly been made, and the loops around it.
type Stored = (Value, Option<i64>, i64, LoopSet);

pub(super) fn classify(editor: &Editor, region: &Region, code: &[Inst]) -> Scalars {
    let mut scalars = Scalars::default();
    for store in region.references.iter().filter(|it| it.is_store()) {
        if !scalars.exposed_in.contains_key(&store.place.root) && may_be_private(editor, region, &store.place) {
            scalars.exposed_in.insert(store.place.root, LoopSet::default());
        }
    }
    if !scalars.exposed_in.is_empty() {
        scalars.follow(editor, region, code, LoopSet::default(), &mut Vec::new());
    }
    scalars
}

fn may_be_private(editor: &Editor, region: &Region, place: &Place) -> bool {
    let references = || region.references.iter().filter(|it| it.place.root == place.root);
    if !region.varies_with(place.root).is_empty() || references().any(|it| it.place.offset.is_none()) {
        return false;
    }
    let loads = references().filter(|it| !it.is_store()).count();
    let is_always_stored = references()
        .filter(|it| it.is_store())
        .all(|it| !it.site.is_conditional && it.site.loops.iter().all(|id| region.is_rectangular(id)));
    match place.storage {
        Storage::Slot(slot) => is_always_stored || region.is_dead_afterwards(editor, slot),
        Storage::Set(_) => is_always_stored && loads == 0,
    }
}

impl Scalars {
    fn follow(&mut self, editor: &Editor, region: &Region, block: &[Inst], loops: LoopSet, stored: &mut Vec<Stored>) {
        for inst in block {
            let before = stored.len();
            match &inst.op {
                Op::If { then_block, else_block, .. } => {
                    self.follow(editor, region, then_block, loops, stored);
                    let mut in_both = stored.split_off(before);
                    self.follow(editor, region, else_block, loops, stored);
                    in_both.retain(|store| stored[before..].contains(store));
                    stored.splice(before.., in_both);
                }
                Op::Loop(this) => {
                    let id = region.loop_with_index(this.index).expect("the region has its loops");
                    self.follow(editor, region, &this.body, loops.with(id), stored);
                    stored.truncate(before);
                }
                _ => {
                    let Some((_, Place { root, offset, size, .. }, _)) = editor.accessed(inst) else { continue };
                    let Some(exposed_in) = self.exposed_in.get_mut(&root) else { continue };
                    if inst.result.is_none() {
                        stored.push((root, offset, size, loops));
                        continue;
                    }
                    let latest = stored.iter().rfind(|it| (it.0, it.1, it.2) == (root, offset, size));
                    *exposed_in = exposed_in.union(loops.minus(latest.map_or_else(LoopSet::default, |it| it.3)));
                }
            }
        }
    }
}

impl Region {
    /// Whether the variable at `root` is a scalar, or a few, that carries nothing around this loop.
    pub fn is_private(&self, root: Value, id: LoopId) -> bool {
        self.scalars.exposed_in.get(&root).is_some_and(|exposed_in| !exposed_in.has(id))
    }

    /// Whether nothing outside the region loads what it leaves in a slot.
    pub fn is_dead_afterwards(&self, editor: &Editor, slot: Value) -> bool {
        let function = &editor.b.function;
        // A load between the nests may see what they left when the region last ran.
        let in_loops = self.references.iter().filter(|it| !it.site.loops.is_empty());
        let loads = in_loops.filter(|it| it.place.root == slot && !it.is_store()).count();
        let mut nests = self.loops.iter().filter(|it| it.site.loops.is_empty());
        editor.slots.usage(function, slot).is_some_and(|usage| usage.loads == loads)
            || nests.all(|it| editor.liveness.is_dead_after(function, it.index, slot))
    }
}
