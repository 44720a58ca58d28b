//! Fuses neighbouring loops and array statements that use the same arrays.
//!
//! Nests of one shape, whose iterations need only those with the same indexes, become one nest. Others take turns in
//! their outer loops, each a few columns behind those whose results it needs, so that an array passes through the cache
//! once. Both are sound because no iteration of a later nest overtakes one of an earlier nest that it depends on.

use ir::{Block, Comparison, Inst, Loop, LoopTraits, Op, Outcome};

use super::{SETTLED, emit_versions};
use crate::edit::walk::{as_loop, before_loop, neighbouring_nests, only_loop, operations};
use crate::edit::{Editor, Renaming, Storage};
use crate::machine::{CACHE_BYTES, CACHE_LINE, LONGEST_BODY, STREAMS, VECTOR_BYTES};
use crate::nest::{Conflict, Dependence, Distance, Guard, LoopId, Reference, Region, Step};

/// The columns between two nests must stay in the cache.
const FURTHEST_BEHIND: i64 = 8;
/// A single loop is often short, and has little time for tests.
const MOST_TESTS_OF_SINGLE_LOOPS: usize = 4;

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    if !editor.settings.fuses {
        return body;
    }
    editor.find_liveness(&body);
    fuse_in(editor, body)
}

fn fuse_in(editor: &mut Editor, mut block: Block) -> Block {
    let mut result = Block::new();
    let mut position = 0;
    while position < block.len() {
        if let Some((length, fused)) = longest_fusion(editor, &block[position..]) {
            result.extend(fused);
            position += length;
            continue;
        }
        let placeholder = Inst { op: Op::Unreachable, result: None, location: Default::default() };
        let mut inst = std::mem::replace(&mut block[position], placeholder);
        inst.op.blocks_mut().for_each(|inner| *inner = fuse_in(editor, std::mem::take(inner)));
        result.push(inst);
        position += 1;
    }
    result
}

/// How many instructions from the start of `code` it replaces, and with what.
fn longest_fusion(editor: &mut Editor, code: &[Inst]) -> Option<(usize, Block)> {
    let is_directed = |end: usize| as_loop(&code[end - 1]).is_some_and(|it| it.traits.is_directed());
    let ends: Vec<usize> = neighbouring_nests(editor, code).into_iter().take_while(|&end| !is_directed(end)).collect();
    let mut found = None;
    for end in ends.into_iter().skip(1) {
        let Some(region) = Region::new(editor, &code[..end]) else { break };
        let Some(fused) = Group::new(&region, &code[..end]).fuse(editor) else { break };
        found = Some((end, fused));
    }
    let (length, (fused, text)) = found?;
    editor.remark(Outcome::Done, code[0].location, |_| text);
    Some((length, fused))
}

struct Group<'r> {
    region: &'r Region,
    code: &'r [Inst],
    /// The outermost loop of each nest.
    nests: Vec<(LoopId, &'r Loop)>,
}

impl<'r> Group<'r> {
    fn new(region: &'r Region, code: &'r [Inst]) -> Group<'r> {
        let with_id = |this: &'r Loop| Some((region.loop_with_index(this.index)?, this));
        Group { region, code, nests: code.iter().filter_map(as_loop).filter_map(with_id).collect() }
    }

    /// The code, and the text of a remark.
    fn fuse(&self, editor: &mut Editor) -> Option<(Block, String)> {
        editor.b.location = self.code[0].location;
        if !self.may_hoist_the_rest(editor) {
            return None;
        }
        let (last, earlier) = self.nests.split_last()?;
        let is_shared = |it: &&Reference| {
            let is_alike = |other: &Reference| other.place.root == it.place.root && other.place.alias == it.place.alias;
            let sweeps =
                |id: LoopId| self.region.references_in(id).iter().any(|it| is_alike(it) && it.varies_with.has(id));
            it.varies_with.has(last.0) && earlier.iter().any(|nest| sweeps(nest.0))
        };
        let shared = self.region.references_in(last.0).iter().find(is_shared)?;
        let name = if editor.settings.makes_remarks { shared.name(editor) } else { String::new() };
        let count = self.nests.len();
        match self.merged(editor) {
            Some(code) => Some((code, format!("fused {count} loops or array statements that use {name}"))),
            None => {
                let text = format!("fused the outer loops of {count} nests, so that {name} stays in the cache");
                Some((self.interleaved(editor)?, text))
            }
        }
    }

    /// What stands between the loops goes before them.
    fn may_hoist_the_rest(&self, editor: &Editor) -> bool {
        let references = &self.region.references;
        references.iter().filter(|it| it.site.loops.is_empty()).all(|load| {
            let mut stores = references[..load.position].iter().filter(|it| it.is_store());
            stores.all(|store| self.region.dependence(editor, store, load, &[]).is_none())
        })
    }

    fn emit_the_rest(&self, editor: &mut Editor) {
        editor.b.append(self.code.iter().filter(|inst| as_loop(inst).is_none()).cloned().collect());
    }

    /// The dependences from one nest to a later one, with distances for the loops that are `depth` deep or less.
    fn between(&self, editor: &Editor, [one, other]: [LoopId; 2], depth: usize) -> Vec<Dependence<'r>> {
        let pairs: Vec<_> = (0..depth).map(|level| (one + level, other + level)).collect();
        let mut found = Vec::new();
        for first in self.region.references_in(one) {
            for second in self.region.references_in(other) {
                let is_scratch = matches!(first.place.storage, Storage::Slot(_))
                    && self.region.is_dead_afterwards(editor, first.place.root)
                    && pairs
                        .iter()
                        .all(|pair| [pair.0, pair.1].iter().all(|&id| self.region.is_private(first.place.root, id)));
                if (first.is_store() || second.is_store()) && !is_scratch {
                    found.extend(self.region.dependence(editor, first, second, &pairs));
                }
            }
        }
        found
    }

    /// The loops of a perfect nest, outermost first.
    fn levels(editor: &Editor, outer: &'r Loop) -> Vec<&'r Loop> {
        std::iter::successors(Some(outer), |this| only_loop(editor, &this.body).and_then(as_loop)).collect()
    }

    fn merged(&self, editor: &mut Editor) -> Option<Block> {
        let region = self.region;
        let nests: Vec<Vec<&Loop>> = self.nests.iter().map(|it| Group::levels(editor, it.1)).collect();
        let depth = nests[0].len();
        let mut streams: Vec<_> =
            region.references.iter().filter(|it| !it.varies_with.is_empty()).map(|it| it.place.root).collect();
        streams.sort();
        streams.dedup();
        let fits = streams.len() <= STREAMS && operations(editor, self.code) <= LONGEST_BODY / 4;
        if !fits || region.loops.len() != depth * nests.len() || nests.iter().any(|it| it.len() != depth) {
            return None;
        }
        let mut guard = Guard::new(editor, region);
        for (position, &(id, _)) in self.nests.iter().enumerate() {
            let innermost = id + depth - 1;
            let is_alike = |level| {
                let this = id + level;
                region.is_rectangular(this)
                    && region.have_same_count(editor, level, this)
                    && !region.loops[this].traits.is_directed()
            };
            // One that could not be vectorised would hold back the others.
            let vectorizes = region.references_in(innermost).iter().all(|it| region.step(it, innermost) != Step::Far)
                && !ir::any_inst(&nests[position][depth - 1].body, &mut |it| matches!(it.op, Op::If { .. }))
                && region.obstacle_to_vectors(editor, innermost).is_none();
            if !(0..depth).all(is_alike) || !vectorizes {
                return None;
            }
            for dependence in
                self.nests[..position].iter().flat_map(|it| self.between(editor, [it.0, id], depth)).collect::<Vec<_>>()
            {
                match &dependence.conflict {
                    Conflict::Distances(distances) => distances.iter().all(|&it| it == Distance::ZERO).then_some(())?,
                    Conflict::Arguments => guard.separate(editor, &dependence)?,
                    Conflict::Aliases => return None,
                }
            }
        }
        // An array statement defines no element twice.
        if !nests.iter().all(|nest| nest[depth - 1].traits.independent) {
            guard.require_extents(editor)?;
        }
        let is_short = region.constant_count(editor, depth - 1).is_some_and(|count| count < CACHE_LINE);
        if depth == 1 && guard.tests() > if is_short { 0 } else { MOST_TESTS_OF_SINGLE_LOOPS } {
            return None;
        }
        Some(editor.block(|editor| {
            self.emit_the_rest(editor);
            // The originals are quicker for a few iterations, and need no tests.
            let is_long = match depth == 1 && guard.tests() > 0 {
                true => editor.b.compare_int(Comparison::Ge, nests[0][0].count, (VECTOR_BYTES / 2).into()),
                false => editor.b.bool(true),
            };
            let holds = guard.emit_if(editor, is_long);
            let mut renaming = Renaming::default();
            let fused = editor.block(|editor| merge(editor, &nests, 0, &mut renaming));
            let original: Block = self.code.iter().filter(|inst| as_loop(inst).is_some()).cloned().collect();
            emit_versions(editor, holds, fused, &original);
        }))
    }

    fn interleaved(&self, editor: &mut Editor) -> Option<Block> {
        let region = self.region;
        let mut guard = Guard::new(editor, region);
        let mut shifts: Vec<i64> = Vec::new();
        for &(id, this) in &self.nests {
            if this.traits.contiguous || !self.is_large(editor, id) {
                return None;
            }
            let mut shift = 0;
            for (&(earlier, _), earlier_shift) in self.nests.iter().zip(&shifts) {
                for dependence in self.between(editor, [earlier, id], 1) {
                    match &dependence.conflict {
                        Conflict::Distances(distances) => {
                            shift = shift.max(earlier_shift.saturating_sub(distances[0].least))
                        }
                        Conflict::Arguments | Conflict::Aliases => guard.separate(editor, &dependence)?,
                    }
                }
            }
            shifts.push(Some(shift).filter(|&shift| shift <= FURTHEST_BEHIND)?);
        }
        guard.require_extents(editor)?;
        Some(editor.block(|editor| {
            self.emit_the_rest(editor);
            let holds = guard.emit(editor);
            // Unless the guard holds, each nest starts when the one before has ended.
            let zero = editor.b.i64(0);
            let mut end = zero;
            let mut starts = Vec::new();
            for (&(_, this), &shift) in self.nests.iter().zip(&shifts) {
                let shift = editor.b.i64(shift);
                let start = editor.b.select(holds, shift, end);
                let count = editor.b.max(this.count, zero);
                let own_end = editor.b.add(start, count);
                end = editor.b.max(end, own_end);
                starts.push((start, count));
            }
            editor.repeat(end, SETTLED, |editor, turn| {
                for (&(_, this), &(start, count)) in self.nests.iter().zip(&starts) {
                    let index = editor.b.sub(turn, start);
                    let condition = editor.b.compare(Comparison::UnsignedLt, index, count);
                    let then_block = editor.iteration(this, index);
                    editor.b.push(Op::If { condition, then_block, else_block: Block::new() });
                }
            });
        }))
    }

    /// Whether a nest may sweep more than the cache holds, and does enough in a turn to hide the test for it.
    fn is_large(&self, editor: &Editor, outer: LoopId) -> bool {
        let region = self.region;
        let trips = |id| region.constant_count(editor, id).unwrap_or(CACHE_BYTES);
        region.innermost_loops().filter(|&id| region.loops[id].site.loops.has(outer)).any(|innermost| {
            let turn =
                region.path_to(innermost)[1..].iter().fold(1i64, |product, &id| product.saturating_mul(trips(id)));
            turn >= CACHE_LINE && turn.saturating_mul(trips(outer)) >= CACHE_BYTES / 8
        })
    }
}

/// Adds the loops from `level` inwards of nests that have the same counts.
fn merge(editor: &mut Editor, nests: &[Vec<&Loop>], level: usize, renaming: &mut Renaming) {
    let all = |test: fn(&LoopTraits) -> bool| nests.iter().all(|nest| test(&nest[level].traits));
    let traits =
        LoopTraits { contiguous: all(|it| it.contiguous), independent: all(|it| it.independent), ..LoopTraits::NONE };
    let count = nests[0][level].count;
    editor.repeat(renaming.get(&count).copied().unwrap_or(count), traits, |editor, index| {
        for nest in nests {
            renaming.insert(nest[level].index, index);
            let own = editor.copy(before_loop(&nest[level].body), renaming);
            editor.b.append(own);
        }
        if level + 1 < nests[0].len() {
            merge(editor, nests, level + 1, renaming);
        }
    });
}
