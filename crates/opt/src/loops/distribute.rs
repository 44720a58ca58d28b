//! Takes the elementary functions out of a loop that cannot be vectorised, into one that can.
//!
//! The loop runs in strips. For each, a first loop leaves the values of the functions in small arrays, and the original
//! takes them from there. That is sound because those values, and the conditions under which they are computed, need
//! nothing that the loop stores.
//!
//! A loop that compares those values is left alone. Vector functions may differ in the last place, and a search among nearly
//! equal values would then end elsewhere than it does without optimisation.

use ir::{BinaryOp, Block, Inst, Loop, MathFn, Op, Outcome, Subscript, Type, Value};
use rustc_hash::FxHashSet;

use super::{SETTLED, emit_versions};
use crate::edit::walk::{has_elementary, has_loop, is_elementary, replace_loops};
use crate::edit::{Editor, Renaming};
use crate::machine::{CACHE_LINE, STREAMS};
use crate::nest::{Conflict, Guard, Region};

/// The arrays then take a few kilobytes of the first-level cache.
const STRIP: i64 = 2 * CACHE_LINE;
/// With fewer iterations, the first loop fills too few vectors.
const FEWEST_TRIPS: i64 = 8;

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    if editor.settings.distributes { replace_loops(editor, body, &mut distribute) } else { body }
}

fn distribute(editor: &mut Editor, inst: &Inst, this: &Loop) -> Option<Block> {
    let is_short = editor.as_i64(this.count).is_some_and(|count| count < FEWEST_TRIPS);
    let is_spoken_for = this.traits.is_directed() || this.traits.independent;
    if is_short || is_spoken_for || has_loop(&this.body) || !has_elementary(&this.body) {
        return None;
    }
    let region = Region::of_loop(editor, inst)?;
    region.obstacle_to_vectors(editor, 0)?;
    let mut survey = Survey {
        editor,
        region: &region,
        bound: FxHashSet::default(),
        costly: Vec::new(),
        wanted: Vec::new(),
        inexact: FxHashSet::default(),
        compares: false,
    };
    let dependences = region.dependences(editor);
    let (arguments, others): (Vec<_>, Vec<_>) =
        dependences.iter().partition(|it| matches!(it.conflict, Conflict::Arguments));
    survey.bound.extend(others.iter().flat_map(|it| [it.first.result, it.second.result]).flatten());
    survey.block(&this.body, false);
    let wanted = survey.wanted;
    if survey.compares || wanted.is_empty() || wanted.len() > STREAMS {
        return None;
    }
    let mut guard = Guard::new(editor, &region);
    for dependence in arguments.into_iter().filter(|it| !(it.first.is_store() && it.second.is_store())) {
        guard.separate(editor, dependence)?;
    }
    guard.require_extents(editor)?;
    editor.remark(Outcome::Done, inst.location, |_| {
        "distributed this loop, so that its elementary functions have a loop of their own that can be vectorised"
            .to_owned()
    });

    let arrays: Vec<(Value, Value)> = wanted
        .into_iter()
        .map(|value| {
            let ty = editor.b.ty(value);
            (value, editor.b.slot(STRIP as u64 * ty.size(), CACHE_LINE as u64 / 4))
        })
        .collect();
    let distributed = editor.block(|editor| {
        let length = editor.b.i64(STRIP);
        let padded = editor.b.add_int(this.count, (STRIP - 1).into());
        let strips = editor.b.div(padded, length);
        editor.repeat(strips, SETTLED, |editor, strip| {
            let start = editor.b.mul(strip, length);
            let left = editor.b.sub(this.count, start);
            let count = editor.b.min(left, length);
            for part in [Part::Functions, Part::Rest] {
                editor.repeat(count, SETTLED, |editor, index| {
                    let whole_index = editor.b.add(start, index);
                    let mut renaming = Renaming::from_iter([(this.index, whole_index)]);
                    let mut body = editor.copy(&this.body, &mut renaming);
                    let arrays: Vec<_> = arrays.iter().map(|&(value, array)| (renaming[&value], array)).collect();
                    if part == Part::Functions {
                        ir::for_each_inst(&mut body, &mut |inst| inst.op.blocks_mut().for_each(drop_stores));
                        drop_stores(&mut body);
                    }
                    let mut body = through_arrays(editor, body, &arrays, index, part);
                    editor.prune(&mut body);
                    editor.b.append(body);
                });
            }
        });
    });
    Some(editor.block(|editor| {
        let holds = guard.emit(editor);
        emit_versions(editor, holds, distributed, std::slice::from_ref(inst));
    }))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Functions,
    Rest,
}

fn drop_stores(block: &mut Block) {
    block.retain(|inst| !matches!(inst.op, Op::Store { .. }));
}

/// Stores each value in its array, or loads it from there.
fn through_arrays(editor: &mut Editor, block: Block, arrays: &[(Value, Value)], index: Value, part: Part) -> Block {
    editor.block(|editor| {
        for mut inst in block {
            for inner in inst.op.blocks_mut() {
                *inner = through_arrays(editor, std::mem::take(inner), arrays, index, part);
            }
            let Some(&(value, array)) = arrays.iter().find(|it| Some(it.0) == inst.result) else {
                editor.b.insert(inst);
                continue;
            };
            let stride = editor.b.i64(1);
            let address = editor.b.element(array, vec![Subscript { index, stride }], editor.b.ty(value).size());
            if part == Part::Functions {
                editor.b.insert(inst);
                editor.b.store(address, value);
            } else {
                editor.b.insert(Inst { op: Op::Load { address, access: Default::default() }, ..inst });
            }
        }
    })
}

struct Survey<'r, 'a> {
    editor: &'r Editor<'a>,
    region: &'r Region,
    /// The values that must stay in the original loop.
    bound: FxHashSet<Value>,
    /// The others that come of an elementary function, with the last slow operation before each.
    costly: Vec<(Value, Vec<Value>)>,
    /// The results of slow operations that the original loop needs.
    wanted: Vec<Value>,
    /// The values of the original loop that come of those.
    inexact: FxHashSet<Value>,
    /// It compares one of them.
    compares: bool,
}

impl Survey<'_, '_> {
    fn block(&mut self, block: &[Inst], is_bound: bool) {
        for inst in block {
            let mut is_bound = is_bound || inst.result.is_some_and(|it| self.bound.contains(&it));
            let mut sources = Vec::new();
            let mut is_inexact = false;
            inst.op.for_each_operand(|operand| {
                is_bound |= self.bound.contains(&operand);
                is_inexact |= self.inexact.contains(&operand);
                sources.extend(self.costly.iter().filter(|it| it.0 == operand).flat_map(|it| it.1.iter().copied()));
            });
            sources.sort();
            sources.dedup();
            is_inexact |= !sources.is_empty();
            self.compares |= is_inexact && matches!(inst.op, Op::Compare(..));
            inst.op.blocks().for_each(|arm| self.block(arm, is_bound));
            match inst.result {
                Some(result) if !is_bound => {
                    let is_quotient = matches!(inst.op, Op::Math(MathFn::Sqrt, _) | Op::Binary(BinaryOp::Div, ..));
                    let has_vectors = matches!(self.editor.b.ty(result), Type::Float(float) if float.size() <= 8);
                    let is_slow = is_elementary(&inst.op) || (is_quotient && !sources.is_empty());
                    if is_slow && has_vectors && !self.region.varies_with(result).is_empty() {
                        sources = vec![result];
                    }
                    self.costly.extend((!sources.is_empty()).then_some((result, sources)));
                }
                result => {
                    self.bound.extend(result);
                    self.inexact.extend(result.filter(|_| is_inexact));
                    sources.retain(|it| !self.wanted.contains(it));
                    self.wanted.extend(sources);
                }
            }
        }
    }
}
