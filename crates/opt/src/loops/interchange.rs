//! Orders the loops of a nest so that the innermost walks through adjacent elements.
//!
//! What stands before and after the inner loops gets nests of its own first. That is sound if nothing in a later nest
//! had to run before something in an earlier one. The new order is sound if it reverses no dependence.

use std::ops::Range;

use ir::{Block, Comparison, Inst, Loop, LoopTraits, Op, Outcome};
use rustc_hash::FxHashSet;

use super::emit_versions;
use crate::edit::walk::{has_loop, replace_loops};
use crate::edit::{Editor, Renaming};
use crate::machine::{CACHE_LINE, VECTOR_BYTES};
use crate::nest::{Conflict, Dependence, Distance, Guard, LoopId, Region, Step, may_run_backwards};

/// A shorter loop is better left outside, whatever its stride.
const FEWEST_TRIPS: i64 = 2 * VECTOR_BYTES / 8;

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    if !editor.settings.interchanges {
        return body;
    }
    editor.find_liveness(&body);
    replace_loops(editor, body, &mut interchange)
}

fn interchange(editor: &mut Editor, inst: &Inst, outer: &Loop) -> Option<Block> {
    if outer.traits.is_directed() || !has_loop(&outer.body) {
        return None;
    }
    let region = Region::of_loop(editor, inst)?;
    region.innermost_loops().find_map(|innermost| {
        let path = region.path_to(innermost);
        let order = best_order(editor, &region, &path)?;
        Nest { region: &region, inst, path, order }.rewrite(editor)
    })
}

/// The bytes that the cache must fetch for an iteration, if the loop `id` were innermost.
fn traffic(region: &Region, innermost: LoopId, id: LoopId) -> i64 {
    let bytes = |step| match step {
        Step::Still => 0,
        Step::Near(bytes) => bytes,
        Step::Far => CACHE_LINE,
    };
    region.distinct_references(innermost).into_iter().map(|it| bytes(region.step(it, id))).sum()
}

/// Positions in the path, outermost first. None unless the outermost loop should move.
fn best_order(editor: &Editor, region: &Region, path: &[LoopId]) -> Option<Vec<usize>> {
    let innermost = *path.last()?;
    if !path.iter().all(|&id| region.is_rectangular(id) && !region.loops[id].traits.is_directed()) {
        return None;
    }
    let costs: Vec<i64> = path.iter().map(|&id| traffic(region, innermost, id)).collect();
    // A loop that only repeats the others gives the cache nothing new, but would make a recurrence of them.
    let is_candidate = |&level: &usize| {
        let walks = |it| matches!(region.step(it, path[level]), Step::Near(_));
        region.constant_count(editor, path[level]).is_none_or(|count| count >= FEWEST_TRIPS)
            && region.references_in(innermost).iter().any(walks)
    };
    let best = (0..path.len()).rev().filter(is_candidate).min_by_key(|&level| costs[level])?;
    let saving = costs[path.len() - 1] - costs[best];
    let strides_far = region.references_in(innermost).iter().any(|it| region.step(it, innermost) == Step::Far);
    if !strides_far || saving < CACHE_LINE / 2 {
        return None;
    }
    let mut order: Vec<usize> = (0..path.len()).filter(|&level| level != best).collect();
    order.sort_by_key(|&level| {
        std::cmp::Reverse(region.highest_dimension(innermost, path[level]) * i64::from(best == 0))
    });
    order.push(best);
    (order[0] != 0).then_some(order)
}

struct Nest<'r> {
    region: &'r Region,
    inst: &'r Inst,
    path: Vec<LoopId>,
    order: Vec<usize>,
}

impl Nest<'_> {
    /// The positions of the references before the innermost loop, within it and after it.
    fn parts(&self) -> [Range<usize>; 3] {
        let inside = self.region.loops[self.path[self.path.len() - 1]].references.clone();
        [0..inside.start, inside.clone(), inside.end..usize::MAX]
    }

    fn part_of(&self, position: usize) -> usize {
        self.parts().iter().filter(|part| part.end <= position).count()
    }

    fn rewrite(&self, editor: &mut Editor) -> Option<Block> {
        let mut renamings: [Renaming; 3] = Default::default();
        let mut moved = FxHashSet::default();
        let [before, middle, after] = [0, 1, 2].map(|part| {
            let mut code = editor.copy(std::slice::from_ref(self.inst), &mut renamings[part]);
            keep_stores(editor, &mut code, |position| self.part_of(position) == part);
            moved.extend(self.loads_from_elsewhere(&code, &renamings[part], part));
            code
        });
        let mut guard = Guard::new(editor, self.region);
        for dependence in self.region.dependences(editor) {
            let is_moved = [dependence.first, dependence.second].iter().any(|it| moved.contains(&it.position));
            let is_kept = match &dependence.conflict {
                Conflict::Distances(distances) => !is_moved && self.keeps(&dependence, distances),
                Conflict::Arguments | Conflict::Aliases => guard.separate(editor, &dependence).is_some(),
            };
            if !is_kept {
                let text =
                    |editor: &Editor| format!("these loops were not interchanged: {}", dependence.describe(editor));
                editor.remark(Outcome::Missed, self.inst.location, text);
                return None;
            }
        }
        guard.require_extents(editor)?;
        let counts: Vec<_> = self.path.iter().map(|&id| guard.count(editor, id)).collect::<Option<_>>()?;
        let [old, new] = [self.path.len() - 1, self.order[self.order.len() - 1]];
        if editor.as_i64(counts[new]).is_none() {
            guard.require(editor, |b| {
                let enough = b.i64(FEWEST_TRIPS);
                let enough = b.min(enough, counts[old]);
                b.compare(Comparison::Ge, counts[new], enough)
            });
        }

        let mut body = innermost_body(middle);
        for &level in self.order.iter().rev() {
            let facts = &self.region.loops[self.path[level]];
            let this = Loop { count: counts[level], index: renamings[1][&facts.index], body, traits: LoopTraits::NONE };
            body = vec![Inst { op: Op::Loop(this), result: None, location: facts.location }];
        }
        let is_distributed = !before.is_empty() || !after.is_empty();
        editor.remark(Outcome::Done, self.inst.location, |_| {
            let line = self.region.loops[self.path[new]].location.line;
            let also = if is_distributed { ", and gave the statements between them loops of their own" } else { "" };
            format!("interchanged {} loops, so that the one at line {line} is innermost{also}", self.path.len())
        });
        let [before, after] = [before, after].map(|code| replace_loops(editor, code, &mut interchange));
        Some(editor.block(|editor| {
            editor.b.location = self.inst.location;
            let holds = guard.emit(editor);
            emit_versions(editor, holds, [before, body, after].concat(), std::slice::from_ref(self.inst));
        }))
    }

    /// The loads that the code of a part repeats, though they stood in another.
    fn loads_from_elsewhere(&self, code: &Block, renaming: &Renaming, part: usize) -> Vec<usize> {
        let mut remaining = FxHashSet::default();
        ir::visit_insts(code, &mut |inst| remaining.extend(inst.result));
        let others = self.region.references.iter().filter(|it| self.part_of(it.position) != part);
        others
            .filter(|it| it.result.is_some_and(|load| remaining.contains(&renaming[&load])))
            .map(|it| it.position)
            .collect()
    }

    fn keeps(&self, dependence: &Dependence, distances: &[Distance]) -> bool {
        let Dependence { first, second, .. } = dependence;
        match [first, second].map(|it| self.part_of(it.position)) {
            [1, 1] => !reverses(distances, &self.order),
            [one, other] if one == other => true,
            // A private variable would now be overwritten between its store and its load.
            _ if self.region.is_private(first.place.root, 0) => {
                self.region.references.iter().all(|it| it.place.root != first.place.root || it.is_store())
            }
            _ => !may_run_backwards(distances.iter().copied()),
        }
    }
}

/// Whether two iterations that depend on each other might change places.
fn reverses(distances: &[Distance], order: &[usize]) -> bool {
    let reversed: Vec<_> = distances.iter().map(|it| it.reversed()).collect();
    [distances, &reversed].into_iter().any(|distances| {
        // The level that carries the dependence now.
        let carriers = (0..distances.len()).filter(|&level| distances[..level].iter().all(|it| it.may_be_zero()));
        carriers.filter(|&level| distances[level].most > 0).any(|carrier| {
            let earlier = order.iter().take_while(|&&level| level != carrier).filter(|&&level| level > carrier);
            may_run_backwards(earlier.map(|&level| distances[level]))
        })
    })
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
