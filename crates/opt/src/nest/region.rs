//! A stretch of plain code: its loops, its references to memory, and the loops with which each value changes.

use std::cell::RefCell;
use std::ops::Range;

use ir::{BinaryOp, Inst, Location, LoopTraits, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::linear::Linear;
use super::reference::Reference;
use super::scalars::{self, Scalars};
use crate::edit::walk::is_plain;
use crate::edit::{Editor, Expression, Place};

/// Each store is compared with each reference.
const MOST_REFERENCES: usize = 500;
const DEEPEST_TERM: u32 = 16;

/// A position in [`Region::loops`].
pub(crate) type LoopId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LoopSet(u64);

impl LoopSet {
    pub fn with(self, id: LoopId) -> LoopSet {
        LoopSet(self.0 | 1 << id)
    }

    pub fn has(self, id: LoopId) -> bool {
        self.0 >> id & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn union(self, other: LoopSet) -> LoopSet {
        LoopSet(self.0 | other.0)
    }

    pub fn intersection(self, other: LoopSet) -> LoopSet {
        LoopSet(self.0 & other.0)
    }

    pub fn minus(self, other: LoopSet) -> LoopSet {
        LoopSet(self.0 & !other.0)
    }

    /// Outermost first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = LoopId> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&id| self.has(id))
    }
}

/// Where in the region something stands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Site {
    pub loops: LoopSet,
    pub is_conditional: bool,
}

pub(crate) struct LoopFacts {
    pub index: Value,
    pub count: Value,
    pub traits: LoopTraits,
    pub location: Location,
    pub site: Site,
    /// The positions of its references in [`Region::references`].
    pub references: Range<usize>,
    pub is_innermost: bool,
    /// The operations on reals that change with it, apart from those of inner loops.
    pub arithmetic: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Fact {
    /// The first value of the region that is sure to be equal.
    pub same: Value,
    pub varies_with: LoopSet,
    pub site: Site,
}

pub(crate) struct Region {
    /// In the order of the text, so each comes before those within it.
    pub loops: Vec<LoopFacts>,
    /// In the order of the text.
    pub references: Vec<Reference>,
    pub(super) scalars: Scalars,
    pub(super) facts: FxHashMap<Value, Fact>,
    /// The loads of what the region may store to.
    pub(super) overwritten: FxHashSet<Value>,
    linear_forms: RefCell<FxHashMap<Value, Linear>>,
}

impl Region {
    /// None unless the code is plain, and of a size that is quick to analyse.
    pub fn new(editor: &Editor, code: &[Inst]) -> Option<Region> {
        let mut stores = Vec::new();
        let mut references = 0;
        let mut loops = 0;
        if !is_plain(code) {
            return None;
        }
        ir::visit_insts(code, &mut |inst| match editor.accessed(inst) {
            Some((_, place, _)) => {
                references += 1;
                stores.extend(inst.result.is_none().then_some(place));
            }
            None => loops += u32::from(matches!(inst.op, Op::Loop(_))),
        });
        if references > MOST_REFERENCES || loops > u64::BITS {
            return None;
        }
        let region = Region {
            loops: Vec::new(),
            references: Vec::new(),
            scalars: Scalars::default(),
            facts: FxHashMap::default(),
            overwritten: FxHashSet::default(),
            linear_forms: RefCell::default(),
        };
        let mut reader = Reader { editor, region, stores, expressions: FxHashMap::default(), stretch: 0 };
        reader.block(code, Site::default());
        let mut region = reader.region;
        region.scalars = scalars::classify(editor, &region, code);
        Some(region)
    }

    pub fn of_loop(editor: &Editor, inst: &Inst) -> Option<Region> {
        Region::new(editor, std::slice::from_ref(inst))
    }

    pub fn same(&self, value: Value) -> Value {
        self.facts.get(&value).map_or(value, |fact| fact.same)
    }

    pub fn varies_with(&self, value: Value) -> LoopSet {
        self.facts.get(&value).map_or_else(LoopSet::default, |fact| fact.varies_with)
    }

    /// Whether it is a load of what the region may store to.
    pub fn is_overwritten(&self, value: Value) -> bool {
        self.overwritten.contains(&value)
    }

    pub fn loop_with_index(&self, index: Value) -> Option<LoopId> {
        self.loops.iter().position(|this| this.index == index)
    }

    /// A loop and those around it, outermost first.
    pub fn path_to(&self, id: LoopId) -> Vec<LoopId> {
        self.loops[id].site.loops.with(id).iter().collect()
    }

    pub fn references_in(&self, id: LoopId) -> &[Reference] {
        &self.references[self.loops[id].references.clone()]
    }

    pub fn innermost_loops(&self) -> impl Iterator<Item = LoopId> {
        (0..self.loops.len()).filter(|&id| self.loops[id].is_innermost)
    }

    /// Whether the loop runs, and runs equally often, in each iteration of those around it.
    pub fn is_rectangular(&self, id: LoopId) -> bool {
        let this = &self.loops[id];
        !this.site.is_conditional && self.varies_with(this.count).is_empty()
    }

    pub fn constant_count(&self, editor: &Editor, id: LoopId) -> Option<i64> {
        self.linear(editor, self.loops[id].count).as_constant()
    }

    pub fn have_same_count(&self, editor: &Editor, one: LoopId, other: LoopId) -> bool {
        self.linear(editor, self.loops[one].count) == self.linear(editor, self.loops[other].count)
    }

    /// Of an `I64`.
    pub(super) fn linear(&self, editor: &Editor, value: Value) -> Linear {
        self.linear_within(editor, value, DEEPEST_TERM)
    }

    fn linear_within(&self, editor: &Editor, value: Value, depth: u32) -> Linear {
        let value = self.same(value);
        if let Some(known) = self.linear_forms.borrow().get(&value) {
            return known.clone();
        }
        let form = match (editor.as_i64(value), editor.definition(value)) {
            (Some(constant), _) => Linear::constant(constant),
            (_, Some(&Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul), left, right))) if depth > 0 => {
                let left = self.linear_within(editor, left, depth - 1);
                let right = self.linear_within(editor, right, depth - 1);
                match (op, left.as_constant()) {
                    (BinaryOp::Add, _) => left.plus(1, &right),
                    (BinaryOp::Sub, _) => left.plus(-1, &right),
                    (_, Some(factor)) => right.times(factor),
                    (_, None) => right.as_constant().and_then(|factor| left.times(factor)),
                }
            }
            _ => None,
        };
        let form = form.unwrap_or_else(|| Linear::of(value));
        self.linear_forms.borrow_mut().insert(value, form.clone());
        form
    }

    /// The least that a form can be as the region's loops run, in terms of values that do not change there.
    pub(super) fn least(&self, editor: &Editor, form: &Linear) -> Option<Linear> {
        let mut form = form.clone();
        for this in self.loops.iter().rev() {
            let factor = form.factor_of(this.index);
            if factor != 0 {
                form = form.without(this.index);
            }
            if factor < 0 {
                let last = self.linear(editor, this.count).plus(-1, &Linear::constant(1)?)?;
                form = form.plus(factor, &last)?;
            }
        }
        form.terms.iter().all(|term| self.varies_with(term.0).is_empty()).then_some(form)
    }

    pub(super) fn greatest(&self, editor: &Editor, form: &Linear) -> Option<Linear> {
        self.least(editor, &form.times(-1)?)?.times(-1)
    }
}

struct Reader<'r, 'a> {
    editor: &'r Editor<'a>,
    region: Region,
    stores: Vec<Place>,
    expressions: FxHashMap<Expression, Value>,
    /// How many beginnings and ends of loops have been passed.
    stretch: usize,
}

impl Reader<'_, '_> {
    fn block(&mut self, block: &[Inst], site: Site) {
        for inst in block {
            match &inst.op {
                Op::If { .. } => {
                    inst.op.blocks().for_each(|arm| self.block(arm, Site { is_conditional: true, ..site }))
                }
                Op::Loop(this) => self.counted_loop(this, inst.location, site),
                _ => self.inst(inst, site),
            }
        }
    }

    fn counted_loop(&mut self, this: &ir::Loop, location: Location, site: Site) {
        let id = self.region.loops.len();
        let first = self.region.references.len();
        let ir::Loop { index, count, traits, .. } = *this;
        self.region.loops.push(LoopFacts {
            index,
            count,
            traits,
            location,
            site,
            references: 0..0,
            is_innermost: true,
            arithmetic: 0,
        });
        let inside = Site { loops: site.loops.with(id), ..site };
        self.region.facts.insert(index, Fact { same: index, varies_with: LoopSet::default().with(id), site: inside });
        self.stretch += 1;
        self.block(&this.body, inside);
        self.stretch += 1;
        self.region.loops[id].references = first..self.region.references.len();
        self.region.loops[id].is_innermost = self.region.loops.len() == id + 1;
    }

    fn inst(&mut self, inst: &Inst, site: Site) {
        let mut is_overwritten = false;
        if let Some((address, place, ty)) = self.editor.accessed(inst).filter(|_| !self.editor.is_for_debugger(inst)) {
            is_overwritten = self.stores.iter().any(|store| self.editor.may_overlap(store, &place));
            // From a root that moves, different offsets may lead to one place.
            let offset = place.offset.filter(|_| self.region.varies_with(place.root).is_empty());
            let reference = Reference {
                position: self.region.references.len(),
                stretch: self.stretch,
                result: inst.result,
                ty,
                address,
                place: Place { root: self.region.same(place.root), offset, ..place },
                varies_with: self.region.varies_with(address),
                element: self.region.element(self.editor, address),
                site,
            };
            self.region.references.push(reference);
        }
        let Some(result) = inst.result else { return };
        if is_overwritten {
            self.region.overwritten.insert(result);
            self.region.facts.insert(result, Fact { same: result, varies_with: site.loops, site });
            return;
        }
        let mut varies_with = LoopSet::default();
        inst.op.for_each_operand(|operand| varies_with = varies_with.union(self.region.varies_with(operand)));
        if let Some(id) = site.loops.iter().next_back().filter(|&id| varies_with.has(id)) {
            let is_arithmetic = matches!(inst.op, Op::Binary(..) | Op::Math(..)) && self.editor.is_real(result);
            self.region.loops[id].arithmetic += usize::from(is_arithmetic);
        }
        let ty = self.editor.b.ty(result);
        let expression = Expression::new(&inst.op, ty, |operand| self.region.same(operand));
        let same = match expression.filter(|_| matches!(ty, Type::Int(_) | Type::Ptr | Type::Bool)) {
            Some(expression) => *self.expressions.entry(expression).or_insert(result),
            None => result,
        };
        let first = self.region.facts.entry(same).or_insert(Fact { same, varies_with, site });
        if first.site.is_conditional {
            first.site = site;
        }
        self.region.facts.entry(result).or_insert(Fact { same, varies_with, site });
    }
}
