//! Which slots the program may still read when a loop has ended.

use ir::{Function, Inst, Op, Value, ValueDef};
use rustc_hash::FxHashMap;

use super::Editor;

/// Branches in a tangle could need a round each.
const MOST_ROUNDS: usize = 8;

#[derive(Clone, PartialEq, Eq)]
struct SlotSet(Vec<u64>);

impl SlotSet {
    fn has(&self, slot: u32) -> bool {
        self.0[slot as usize / 64] >> (slot % 64) & 1 != 0
    }

    fn set(&mut self, slot: u32, is_in: bool) {
        let word = &mut self.0[slot as usize / 64];
        *word = *word & !(1 << (slot % 64)) | u64::from(is_in) << (slot % 64);
    }

    /// Whether that has added any.
    fn add_all(&mut self, other: &SlotSet) -> bool {
        let grows = self.0.iter().zip(&other.0).any(|(own, theirs)| theirs & !own != 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, theirs)| *own |= theirs);
        grows
    }
}

/// It holds for as long as passes only reorder what the loops do.
#[derive(Default)]
pub(crate) struct Liveness {
    /// By the loop's index.
    after_loops: FxHashMap<Value, SlotSet>,
}

impl Liveness {
    pub(super) fn new(editor: &Editor, body: &[Inst]) -> Liveness {
        let function = &editor.b.function;
        let none = SlotSet(vec![0; function.slots.len().div_ceil(64)]);
        let mut walk = Walk {
            editor,
            at_labels: vec![none.clone(); function.label_count as usize],
            at_loops: FxHashMap::default(),
            result: Liveness::default(),
            has_changed: false,
        };
        for _ in 0..MOST_ROUNDS {
            walk.block(body, &mut none.clone());
            if !std::mem::take(&mut walk.has_changed) {
                return walk.result;
            }
        }
        Liveness::default()
    }

    /// For a slot that does not escape.
    pub fn is_dead_after(&self, function: &Function, index: Value, slot: Value) -> bool {
        let ValueDef::Slot(slot) = function.value(slot).def else { return false };
        self.after_loops.get(&index).is_some_and(|live| (slot as usize) < 64 * live.0.len() && !live.has(slot))
    }
}

struct Walk<'w, 'a> {
    editor: &'w Editor<'a>,
    at_labels: Vec<SlotSet>,
    /// At the start of each body.
    at_loops: FxHashMap<Value, SlotSet>,
    result: Liveness,
    has_changed: bool,
}

impl Walk<'_, '_> {
    /// Turns what is live after the block into what is live before it.
    fn block(&mut self, block: &[Inst], live: &mut SlotSet) {
        for inst in block.iter().rev() {
            match &inst.op {
                Op::If { then_block, else_block, .. } => {
                    let mut otherwise = live.clone();
                    self.block(then_block, live);
                    self.block(else_block, &mut otherwise);
                    live.add_all(&otherwise);
                }
                Op::Loop(this) => {
                    self.result.after_loops.insert(this.index, live.clone());
                    let mut inside = self.at_loops.remove(&this.index).unwrap_or_else(|| live.clone());
                    inside.add_all(live);
                    let mut at_start = inside.clone();
                    self.block(&this.body, &mut at_start);
                    self.has_changed |= inside.add_all(&at_start);
                    self.at_loops.insert(this.index, inside);
                    live.add_all(&at_start);
                }
                Op::Label(label) => self.has_changed |= self.at_labels[label.0 as usize].add_all(live),
                Op::Goto(label) => live.clone_from(&self.at_labels[label.0 as usize]),
                Op::Switch { cases, default, .. } => {
                    live.clone_from(&self.at_labels[default.0 as usize]);
                    cases.iter().for_each(|case| _ = live.add_all(&self.at_labels[case.1.0 as usize]));
                }
                Op::Return(_) | Op::Unreachable => live.0.fill(0),
                _ => self.access(inst, live),
            }
        }
    }

    fn access(&self, inst: &Inst, live: &mut SlotSet) {
        let function = &self.editor.b.function;
        let Some((_, place, _)) = self.editor.accessed(inst) else { return };
        let ValueDef::Slot(slot) = function.value(place.root).def else { return };
        if inst.result.is_some() {
            live.set(slot, true);
        } else if place.offset == Some(0) && place.size as u64 >= function.slots[slot as usize].size {
            live.set(slot, false);
        }
    }
}
