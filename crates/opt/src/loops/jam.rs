//! Unrolls an outer loop, and jams the copies of its inner loops into one.
//!
//! The copies then share what they load, or their recurrences overlap in the processor. That is sound if no copy reaches
//! memory before an earlier copy has done with it. The original loop runs the iterations that are left over, and all of
//! them if the guard fails.

use ir::{BinaryOp, Block, Comparison, Inst, Loop, LoopTraits, Op, Outcome, Value, ValueDef};

use super::SETTLED;
use super::jam_plan::{self, Purpose, SHORTEST_RECURRENCE, Shape};
use crate::edit::walk::{has_loop, replace_loops};
use crate::edit::{Editor, Renaming, Storage};
use crate::nest::{Conflict, Guard, Region};

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    if !editor.settings.jams {
        return body;
    }
    editor.find_liveness(&body);
    replace_loops(editor, body, &mut jam)
}

fn jam(editor: &mut Editor, inst: &Inst, outer: &Loop) -> Option<Block> {
    let is_directed = |inst: &Inst| matches!(&inst.op, Op::Loop(this) if this.traits.is_directed());
    if !has_loop(&outer.body) || ir::any_inst(std::slice::from_ref(inst), &mut |it| is_directed(it)) {
        return None;
    }
    let region = Region::of_loop(editor, inst)?;
    // Further out, the copies would be too far apart to share anything.
    if region.loops.iter().any(|it| it.site.loops.iter().count() > 1) {
        return None;
    }
    let dependences = region.dependences(editor);
    let plan = jam_plan::plan(editor, &region, outer, &dependences)?;
    let mut guard = Guard::new(editor, &region);
    let shape = jam_plan::shape(editor, &region, outer, plan, &dependences).and_then(|shape| {
        let mut overlaps = dependences.iter().filter(|it| !matches!(it.conflict, Conflict::Distances(_)));
        overlaps.find(|it| guard.separate(editor, it).is_none()).map_or(Ok(shape), |it| Err(Some(it)))
    });
    let shape = match shape {
        Ok(shape) => shape,
        Err(dependence) => {
            let dependence = dependence?;
            let text =
                |editor: &Editor| format!("this loop was not unrolled and jammed: {}", dependence.describe(editor));
            editor.remark(Outcome::Missed, inst.location, text);
            return None;
        }
    };
    guard.require_extents(editor)?;
    if let Shape::Skewed(skew) = shape {
        let count = guard.count(editor, 1)?;
        guard.require(editor, |b| {
            b.compare_int(Comparison::Ge, count, (skew * plan.copies + SHORTEST_RECURRENCE).into())
        });
    }
    editor.remark(Outcome::Done, inst.location, |editor| {
        let name = plan.subject.name(editor);
        let gain = match plan.purpose {
            Purpose::Recurrence => format!("their recurrences on {name} overlap"),
            Purpose::Reuse => format!("they share the elements of {name}"),
        };
        format!("unrolled this loop and jammed {} iterations into its inner loop, so that {gain}", plan.copies)
    });

    let jammer = Jammer { region: &region, outer, copies: plan.copies, purpose: plan.purpose };
    Some(editor.block(|editor| {
        let holds = guard.emit(editor);
        let zero = editor.b.i64(0);
        let groups = editor.b.binary_int(BinaryOp::Div, outer.count, plan.copies.into());
        let groups = editor.b.max(groups, zero);
        let groups = editor.b.select(holds, groups, zero);
        editor.repeat(groups, SETTLED, |editor, group| jammer.group(editor, group, groups, shape));
        let done = editor.b.mul_int(groups, plan.copies.into());
        let left = editor.b.sub(outer.count, done);
        editor.repeat(left, SETTLED, |editor, index| {
            let index = editor.b.add(done, index);
            let mut body = editor.iteration(outer, index);
            settle(&mut body);
            editor.b.append(body);
        });
    }))
}

struct Jammer<'r> {
    region: &'r Region,
    outer: &'r Loop,
    copies: i64,
    purpose: Purpose,
}

impl Jammer<'_> {
    fn inner_traits(&self) -> LoopTraits {
        LoopTraits { vectorize: (self.purpose == Purpose::Recurrence).then_some(false), ..SETTLED }
    }

    fn group(&self, editor: &mut Editor, group: Value, groups: Value, shape: Shape) {
        let (first, apart) = match shape {
            Shape::Distant => (group, groups),
            _ => (editor.b.mul_int(group, self.copies.into()), editor.b.i64(1)),
        };
        let body = |copy: i64| {
            let offset = editor.b.mul_int(apart, copy.into());
            let index = editor.b.add(first, offset);
            self.body(editor, index, copy)
        };
        let bodies: Vec<Block> = (0..self.copies).map(body).collect();
        match shape {
            Shape::Rectangular => interleave(editor, bodies, |editor, loops| self.together(editor, loops)),
            Shape::Ragged | Shape::Distant => interleave(editor, bodies, |editor, loops| self.ragged(editor, loops)),
            Shape::Skewed(skew) => interleave(editor, bodies, |editor, loops| self.skewed(editor, loops, skew)),
        }
    }

    /// Each copy but the last has private variables of its own.
    fn body(&self, editor: &mut Editor, index: Value, copy: i64) -> Block {
        let mut own = Renaming::default();
        let mut addresses = Renaming::default();
        let private = self.region.references.iter().filter(|it| self.region.is_private(it.place.root, 0));
        for reference in private.filter(|_| copy + 1 < self.copies) {
            let (Storage::Slot(root), Some(offset)) = (reference.place.storage, reference.place.offset) else {
                continue;
            };
            let ValueDef::Slot(slot) = editor.b.function.value(root).def else { unreachable!("it is a slot") };
            let ir::Slot { size, align } = editor.b.function.slots[slot as usize];
            let own = *own.entry(root).or_insert_with(|| editor.b.slot(size, align));
            addresses.insert(reference.address, editor.b.field(own, offset as u64));
        }
        let mut this = self.outer.clone();
        ir::for_each_inst(&mut this.body, &mut |inst| {
            if let Op::Load { address, .. } | Op::Store { address, .. } = &mut inst.op {
                *address = addresses.get(address).copied().unwrap_or(*address);
            }
        });
        editor.iteration(&this, index)
    }

    fn together(&self, editor: &mut Editor, loops: Vec<Loop>) {
        editor.repeat(loops[0].count, self.inner_traits(), |editor, index| {
            for this in &loops {
                let body = editor.iteration(this, index);
                editor.b.append(body);
            }
        });
    }

    /// The copies run together for as long as the shortest lasts, and then each runs to its end.
    fn ragged(&self, editor: &mut Editor, loops: Vec<Loop>) {
        let zero = editor.b.i64(0);
        let shortest = loops.iter().fold(loops[0].count, |least, this| editor.b.min(least, this.count));
        let is_long = editor.b.compare_int(Comparison::Ge, shortest, SHORTEST_RECURRENCE.into());
        let shared = editor.b.select(is_long, shortest, zero);
        self.together(editor, loops.iter().map(|this| Loop { count: shared, ..this.clone() }).collect());
        for this in &loops {
            let left = editor.b.sub(this.count, shared);
            self.stretch(editor, this, shared, left, self.inner_traits());
        }
    }

    fn stretch(&self, editor: &mut Editor, this: &Loop, start: Value, count: Value, traits: LoopTraits) {
        if editor.as_i64(count) == Some(0) {
            return;
        }
        editor.repeat(count, traits, |editor, index| {
            let index = editor.b.add(start, index);
            let body = editor.iteration(this, index);
            editor.b.append(body);
        });
    }

    /// The earlier copies get their start, all run together, and then the later ones catch up.
    fn skewed(&self, editor: &mut Editor, loops: Vec<Loop>, skew: i64) {
        let lead = |copy: usize| skew * (self.copies - 1 - copy as i64);
        let zero = editor.b.i64(0);
        let shared = editor.b.add_int(loops[0].count, (-lead(0)).into());
        let traits = LoopTraits { unroll: Some(ir::Unroll::By(1)), ..self.inner_traits() };
        for (copy, this) in loops.iter().enumerate() {
            let count = editor.b.i64(lead(copy));
            self.stretch(editor, this, zero, count, traits);
        }
        editor.repeat(shared, self.inner_traits(), |editor, index| {
            for (copy, this) in loops.iter().enumerate() {
                let index = editor.b.add_int(index, lead(copy).into());
                let body = editor.iteration(this, index);
                editor.b.append(body);
            }
        });
        for (copy, this) in loops.iter().enumerate() {
            let start = editor.b.add_int(shared, lead(copy).into());
            let count = editor.b.i64(lead(0) - lead(copy));
            self.stretch(editor, this, start, count, traits);
        }
    }
}

/// Adds what each body does up to its next loop, then those loops as `join` makes them, and so on.
fn interleave(editor: &mut Editor, bodies: Vec<Block>, join: impl Fn(&mut Editor, Vec<Loop>)) {
    let mut bodies: Vec<_> = bodies.into_iter().map(Block::into_iter).collect();
    loop {
        let mut loops = Vec::new();
        for body in &mut bodies {
            for inst in body {
                if let Op::Loop(this) = inst.op {
                    editor.b.location = inst.location;
                    loops.push(this);
                    break;
                }
                editor.b.insert(inst);
            }
        }
        if loops.is_empty() {
            return;
        }
        join(editor, loops);
    }
}

fn settle(body: &mut Block) {
    ir::for_each_inst(body, &mut |inst| {
        if let Op::Loop(this) = &mut inst.op {
            this.traits.settled = true;
        }
    });
}
