//! Runs a nest a block at a time, so that what an outer loop uses again is still in the cache.
//!
//! The inner loops are cut into strips, and the loops over the strips go outside the nest. That is sound if no
//! dependence goes forwards in one loop and backwards in another.

use ir::{Block, Inst, Loop, LoopTraits, Outcome, Value};

use super::SETTLED;
use crate::edit::walk::{as_loop, before_loop, has_loop, only_loop, replace_loops};
use crate::edit::{Editor, Renaming};
use crate::machine::{CACHE_BYTES, CACHE_LINE};
use crate::nest::{Conflict, Distance, Guard, LoopId, Reference, Region, Step};

/// Enough of a column for the processor to fetch ahead, and for a vector loop to repay its start.
const COLUMN_BYTES: i64 = 32 * CACHE_LINE;
/// The columns that a transposition has open at once. Each has a page of its own.
const OPEN_COLUMNS: i64 = 32;

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    if !editor.settings.blocks {
        return body;
    }
    editor.find_liveness(&body);
    replace_loops(editor, body, &mut tile)
}

fn is_perfect(editor: &Editor, this: &Loop) -> bool {
    match only_loop(editor, &this.body).and_then(as_loop) {
        Some(inner) => is_perfect(editor, inner),
        None => !has_loop(&this.body),
    }
}

fn tile(editor: &mut Editor, inst: &Inst, outer: &Loop) -> Option<Block> {
    if outer.traits.settled {
        return Some(vec![inst.clone()]);
    }
    only_loop(editor, &outer.body).filter(|_| is_perfect(editor, outer))?;
    let region = Region::of_loop(editor, inst)?;
    let levels = 0..region.loops.len();
    if !levels.clone().all(|id| region.is_rectangular(id) && !region.loops[id].traits.is_directed()) {
        return None;
    }
    let (reused, sizes) = strip_sizes(editor, &region)?;
    let innermost = region.loops.len() - 1;
    let mut guard = Guard::new(editor, &region);
    for dependence in region.dependences(editor) {
        let is_kept = match &dependence.conflict {
            Conflict::Distances(distances) => distances.len() > innermost && goes_one_way(distances),
            Conflict::Arguments | Conflict::Aliases => guard.separate(editor, &dependence).is_some(),
        };
        if !is_kept {
            let text =
                |editor: &Editor| format!("this nest was not blocked for the cache: {}", dependence.describe(editor));
            editor.remark(Outcome::Missed, inst.location, text);
            return None;
        }
    }
    guard.require_extents(editor)?;
    let counts: Vec<Value> = levels.map(|id| guard.count(editor, id)).collect::<Option<_>>()?;
    editor.remark(Outcome::Done, inst.location, |editor| {
        format!("blocked this nest, so that {} stays in the cache", reused.name(editor))
    });
    Some(editor.block(|editor| {
        let holds = guard.emit(editor);
        let mut nest = Tiles { region: &region, outer, counts, starts: Vec::new() };
        nest.emit_strips(editor, &sizes, holds);
    }))
}

fn goes_one_way(distances: &[Distance]) -> bool {
    let moving = distances.iter().filter(|&&it| it != Distance::ZERO).count();
    moving <= 1 || distances.iter().all(|it| it.least >= 0) || distances.iter().all(|it| it.most <= 0)
}

/// What is to stay in the cache, and the length of the strips of each loop that is cut.
fn strip_sizes<'r>(editor: &Editor, region: &'r Region) -> Option<(&'r Reference, Vec<(LoopId, i64)>)> {
    let innermost = region.loops.len() - 1;
    let count = |id| region.constant_count(editor, id).unwrap_or(i64::MAX);
    let references = region.references_in(innermost);
    match innermost {
        1 => {
            let is_transposed =
                |it: &&Reference| region.step(it, 1) == Step::Far && matches!(region.step(it, 0), Step::Near(_));
            let reused = references.iter().find(is_transposed)?;
            let is_large =
                count(0).saturating_mul(count(1)) > CACHE_BYTES / reused.place.size && count(1) > 2 * OPEN_COLUMNS;
            // A sum along the inner loop has its lanes in LLVM, which needs the loop whole.
            let moves_all = references.iter().all(|it| !it.is_store() || region.step(it, 1) != Step::Still);
            (is_large && moves_all).then(|| (reused, vec![(1, OPEN_COLUMNS)]))
        }
        2 => {
            let is_matrix = |it: &&Reference| !it.varies_with.has(0) && it.varies_with.has(1) && it.varies_with.has(2);
            let reused = references.iter().find(is_matrix)?;
            let is_used_by_all = references.iter().any(|it| it.varies_with.has(0) && !it.varies_with.has(1));
            let is_large = count(1).saturating_mul(count(2)) > CACHE_BYTES / reused.place.size;
            let sizes = vec![(2, COLUMN_BYTES / reused.place.size), (1, CACHE_BYTES / 2 / COLUMN_BYTES)];
            let moves_all = references.iter().all(|it| !it.is_store() || region.step(it, 2) != Step::Still);
            (is_large && is_used_by_all && moves_all).then_some((reused, sizes))
        }
        _ => None,
    }
}

struct Tiles<'r> {
    region: &'r Region,
    outer: &'r Loop,
    /// Of each loop, within the present block.
    counts: Vec<Value>,
    starts: Vec<(LoopId, Value)>,
}

impl Tiles<'_> {
    /// Unless the guard holds, one strip is the whole loop.
    fn emit_strips(&mut self, editor: &mut Editor, sizes: &[(LoopId, i64)], holds: Value) {
        let Some((&(id, size), rest)) = sizes.split_first() else {
            return self.emit_loops(editor, 0, self.outer, &mut Renaming::default());
        };
        let count = self.counts[id];
        let b = &mut editor.b;
        let size = b.i64(size);
        // A loop that is not much longer than a strip gains nothing.
        let twice = b.add(size, size);
        let is_long = b.compare(ir::Comparison::Gt, count, twice);
        let is_cut = b.and(is_long, holds);
        let before_last = b.add_int(count, -1);
        let whole_strips = b.div(before_last, size);
        let strips = b.add_int(whole_strips, 1);
        let one = b.i64(1);
        let strips = b.select(is_cut, strips, one);
        let size = b.select(is_cut, size, count);
        editor.repeat(strips, SETTLED, |editor, strip| {
            let start = editor.b.mul(strip, size);
            let left = editor.b.sub(count, start);
            self.counts[id] = editor.b.min(left, size);
            self.starts.push((id, start));
            self.emit_strips(editor, rest, holds);
        });
    }

    fn emit_loops(&self, editor: &mut Editor, id: LoopId, this: &Loop, renaming: &mut Renaming) {
        let facts = &self.region.loops[id];
        editor.b.location = facts.location;
        editor.repeat(self.counts[id], LoopTraits { contiguous: false, ..facts.traits }, |editor, index| {
            let start = self.starts.iter().find(|it| it.0 == id);
            renaming.insert(facts.index, start.map_or(index, |it| editor.b.add(it.1, index)));
            let own = editor.copy(before_loop(&this.body), renaming);
            editor.b.append(own);
            if let Some(inner) = this.body.iter().find_map(as_loop) {
                self.emit_loops(editor, id + 1, inner, renaming);
            }
        });
    }
}
