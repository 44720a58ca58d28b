//! The code before a nest that finds out whether its new form may run.

use ir::{BinaryOp, Block, Comparison, Op, Type, UnaryOp, Value, ValueDef};
use rustc_hash::FxHashMap;

use super::dependence::{Conflict, Dependence};
use super::linear::Linear;
use super::reference::{Element, Reference, Stride};
use super::region::{LoopId, Region};
use crate::edit::{Editor, Place};

/// More tests of overlap would cost a short nest more than a long one gains.
const MOST_TESTS: usize = 32;

pub(crate) struct Guard<'r> {
    pub(super) region: &'r Region,
    code: Block,
    holds: Value,
    /// The values of the region that the code has computed.
    computed: FxHashMap<Value, Value>,
    /// For those that come of a load which the nest might not reach: the condition under which they are right.
    right_if: FxHashMap<Value, Value>,
    /// By root.
    footprints: FxHashMap<Value, Option<[Value; 2]>>,
    tested: Vec<[Value; 2]>,
}

impl<'r> Guard<'r> {
    pub fn new(editor: &mut Editor, region: &'r Region) -> Guard<'r> {
        let holds = editor.b.bool(true);
        let (computed, right_if, footprints) = Default::default();
        Guard { region, code: Block::new(), holds, computed, right_if, footprints, tested: Vec::new() }
    }

    /// Adds the code, and gives its verdict.
    pub fn emit(self, editor: &mut Editor) -> Value {
        editor.b.append(self.code);
        self.holds
    }

    /// The same for code that gives only its verdict, which is false without more ado unless `condition` holds.
    pub fn emit_if(self, editor: &mut Editor, condition: Value) -> Value {
        if editor.b.as_bool(condition) == Some(true) {
            return self.emit(editor);
        }
        let verdict = editor.b.variable(condition);
        let then_block = editor.block(|editor| {
            let holds = self.emit(editor);
            editor.b.store(verdict, holds);
        });
        editor.b.push(Op::If { condition, then_block, else_block: Block::new() });
        editor.b.load(Type::Bool, verdict)
    }

    pub fn tests(&self) -> usize {
        self.tested.len()
    }

    pub(super) fn extend<T>(&mut self, editor: &mut Editor, emit: impl FnOnce(&mut Self, &mut Editor) -> T) -> T {
        editor.b.open_block();
        let result = emit(self, editor);
        self.code.extend(editor.b.close_block());
        result
    }

    pub(super) fn also(&mut self, editor: &mut Editor, condition: Value) {
        // What the nest does not use may be undefined.
        let condition = editor.b.unary(UnaryOp::Freeze, condition);
        self.holds = editor.b.and(self.holds, condition);
    }

    pub fn require(&mut self, editor: &mut Editor, condition: impl FnOnce(&mut ir::Builder) -> Value) {
        self.extend(editor, |this, editor| {
            let condition = condition(&mut editor.b);
            this.also(editor, condition);
        });
    }

    /// The count of a rectangular loop. It is right if the loops around it run.
    pub fn count(&mut self, editor: &mut Editor, id: LoopId) -> Option<Value> {
        self.extend(editor, |this, editor| this.value(editor, this.region.loops[id].count))
    }

    /// The address of the first byte that the nest around a reference may reach in its variable, and of the one after the
    /// last.
    pub fn footprint(&mut self, editor: &mut Editor, reference: &Reference) -> Option<[Value; 2]> {
        let references = self.region.references_in(reference.site.loops.iter().next()?);
        self.extend(editor, |this, editor| this.new_span(editor, reference.place.root, references))
    }

    /// For a dependence between different variables: makes sure that they are apart. None if that cannot be tested.
    pub fn separate(&mut self, editor: &mut Editor, dependence: &Dependence) -> Option<()> {
        let mut roots = [dependence.first.place.root, dependence.second.place.root];
        roots.sort();
        if self.tested.contains(&roots) {
            return Some(());
        }
        if self.tested.len() == MOST_TESTS {
            return None;
        }
        self.tested.push(roots);
        self.extend(editor, |this, editor| {
            let is_apart = match roots.map(|root| this.span(editor, root)) {
                [Some([start, end]), Some([other_start, other_end])] => {
                    let is_below = editor.b.compare(Comparison::UnsignedLe, end, other_start);
                    let is_above = editor.b.compare(Comparison::UnsignedLe, other_end, start);
                    editor.b.or(is_below, is_above)
                }
                // With vector subscripts, this still finds the array that is passed twice.
                _ if matches!(dependence.conflict, Conflict::Arguments) => {
                    let [one, other] = roots.map(|root| this.value(editor, root));
                    editor.b.compare(Comparison::Ne, one?, other?)
                }
                _ => return None,
            };
            this.also(editor, is_apart);
            Some(())
        })
    }

    /// Computes a value that does not change in the region.
    fn value(&mut self, editor: &mut Editor, value: Value) -> Option<Value> {
        let Some(fact) = self.region.facts.get(&value) else { return Some(value) };
        let value = fact.same;
        if let Some(&known) = self.computed.get(&value) {
            return Some(known);
        }
        let mut op = editor.definition(value).filter(|_| fact.varies_with.is_empty() && self.is_fixed(value))?.clone();
        let mut is_possible = true;
        let mut is_right = editor.b.bool(true);
        op.for_each_operand_mut(|operand| {
            let computed = if editor.is_real(*operand) { None } else { self.value(editor, *operand) };
            is_possible &= computed.is_some();
            *operand = computed.unwrap_or(*operand);
            is_right = self.and_is_right(editor, is_right, *operand);
        });
        let ty = editor.b.ty(value);
        match &mut op {
            _ if !is_possible => return None,
            Op::Binary(BinaryOp::Div | BinaryOp::Rem | BinaryOp::UnsignedDiv, _, divisor) => {
                editor.as_i64(*divisor).filter(|&divisor| divisor != 0 && divisor != -1)?;
            }
            Op::Load { address, .. } => (*address, is_right) = self.safe_address(editor, value, *address, is_right)?,
            _ => {}
        }
        let computed = editor.b.compute(ty, op);
        self.computed.insert(value, computed);
        if editor.b.as_bool(is_right) != Some(true) {
            self.right_if.insert(computed, is_right);
        }
        Some(computed)
    }

    fn and_is_right(&self, editor: &mut Editor, condition: Value, computed: Value) -> Value {
        match self.right_if.get(&computed) {
            Some(&is_right) if is_right != condition => editor.b.and(condition, is_right),
            _ => condition,
        }
    }

    /// A load outside the region's loops changes with none of them, but may yet follow a store.
    fn is_fixed(&self, value: Value) -> bool {
        !self.region.overwritten.contains(&value)
    }

    /// An address that may be read, and the condition under which it is `address`. A true verdict implies that.
    fn safe_address(
        &mut self,
        editor: &mut Editor,
        load: Value,
        address: Value,
        is_right: Value,
    ) -> Option<(Value, Value)> {
        let reference = self.region.references.iter().find(|it| it.result == Some(load))?;
        if is_always_readable(editor, &reference.place) {
            return Some((address, is_right));
        }
        let site = Some(self.region.facts[&load].site).filter(|site| !site.is_conditional)?;
        let mut is_reached = is_right;
        for id in site.loops.iter() {
            let count = self.value(editor, self.region.loops[id].count)?;
            is_reached = self.and_is_right(editor, is_reached, count);
            let runs = editor.b.compare_int(Comparison::Gt, count, 0);
            let never = editor.b.bool(false);
            is_reached = editor.b.select(is_reached, runs, never);
        }
        match editor.b.as_bool(is_reached) {
            Some(known) => known.then_some((address, is_reached)),
            None => {
                let is_reached = editor.b.unary(UnaryOp::Freeze, is_reached);
                self.also(editor, is_reached);
                let zero = editor.b.zero(reference.ty);
                let harmless = editor.b.variable(zero);
                Some((editor.b.select(is_reached, address, harmless), is_reached))
            }
        }
    }

    pub(super) fn form(&mut self, editor: &mut Editor, form: &Linear) -> Option<Value> {
        let mut sum = editor.b.i64(form.constant);
        for &(value, factor) in &form.terms {
            let value = self.value(editor, value)?;
            let term = editor.b.binary_int(BinaryOp::WrappingMul, value, factor.into());
            sum = editor.b.binary(BinaryOp::WrappingAdd, sum, term);
        }
        Some(sum)
    }

    fn span(&mut self, editor: &mut Editor, root: Value) -> Option<[Value; 2]> {
        if let Some(&known) = self.footprints.get(&root) {
            return known;
        }
        let span = self.new_span(editor, root, &self.region.references);
        self.footprints.insert(root, span);
        span
    }

    fn new_span(&mut self, editor: &mut Editor, root: Value, references: &[Reference]) -> Option<[Value; 2]> {
        let mut boxes: Vec<[Element; 2]> = Vec::new();
        for reference in references.iter().filter(|it| it.place.root == root) {
            let corners = self.corners(editor, reference)?;
            if !boxes.iter_mut().any(|known| widen(known, &corners)) {
                boxes.push(corners);
            }
        }
        let root = self.value(editor, root)?;
        let root = editor.b.bitcast(Type::I64, root);
        let mut span: Option<[Value; 2]> = None;
        for [least, greatest] in &boxes {
            let mut ends = [least.offset, greatest.offset].map(|offset| editor.b.i64(offset));
            for (dimension, stride) in least.strides.iter().enumerate() {
                let terms = self.terms(editor, stride, [least, greatest].map(|it| &it.subscripts[dimension]))?;
                ends = [0, 1].map(|side| editor.b.binary(BinaryOp::WrappingAdd, ends[side], terms[side]));
            }
            span = Some(span.map_or(ends, |[start, end]| [editor.b.min(start, ends[0]), editor.b.max(end, ends[1])]));
        }
        Some(span?.map(|offset| editor.b.binary(BinaryOp::WrappingAdd, root, offset)))
    }

    /// The least subscripts with the offset of the first byte, and the greatest with that of the byte after the last.
    fn corners(&self, editor: &Editor, reference: &Reference) -> Option<[Element; 2]> {
        let mut least = reference.element.clone()?;
        let mut greatest = Element { offset: least.offset + reference.place.size, ..least.clone() };
        for (low, high) in least.subscripts.iter_mut().zip(&mut greatest.subscripts) {
            *low = self.region.least(editor, low)?;
            *high = self.region.greatest(editor, high)?;
        }
        Some([least, greatest])
    }

    pub(super) fn bytes(&mut self, editor: &mut Editor, stride: &Stride) -> Option<Value> {
        let bytes = editor.b.i64(stride.bytes);
        let Some(value) = stride.value else { return Some(bytes) };
        let value = self.value(editor, value)?;
        Some(editor.b.binary(BinaryOp::WrappingMul, value, bytes))
    }

    /// The least and the greatest number of bytes that a dimension adds.
    fn terms(&mut self, editor: &mut Editor, stride: &Stride, [low, high]: [&Linear; 2]) -> Option<[Value; 2]> {
        let bytes = self.bytes(editor, stride)?;
        let ends = [self.form(editor, low)?, self.form(editor, high)?];
        let [low, high] = ends.map(|subscript| editor.b.binary(BinaryOp::WrappingMul, subscript, bytes));
        let ascends = stride.value.is_none() && stride.bytes > 0;
        Some(if ascends { [low, high] } else { [editor.b.min(low, high), editor.b.max(low, high)] })
    }
}

/// Makes one box hold another, if they differ only by constants.
fn widen(known: &mut [Element; 2], new: &[Element; 2]) -> bool {
    let is_alike = |(one, other): (&Element, &Element)| {
        one.strides == other.strides && one.subscripts.iter().zip(&other.subscripts).all(|(x, y)| x.terms == y.terms)
    };
    if !known.iter().zip(new).all(is_alike) {
        return false;
    }
    for ((corner, other), outer) in known.iter_mut().zip(new).zip([i64::min, i64::max]) {
        corner.offset = outer(corner.offset, other.offset);
        for (subscript, theirs) in corner.subscripts.iter_mut().zip(&other.subscripts) {
            subscript.constant = outer(subscript.constant, theirs.constant);
        }
    }
    true
}

fn is_always_readable(editor: &Editor, place: &Place) -> bool {
    let function = &editor.b.function;
    let Some(offset) = place.offset.filter(|&offset| offset >= 0) else { return false };
    let readable = match function.value(place.root).def {
        ValueDef::Slot(slot) => function.slots[slot as usize].size,
        ValueDef::Param(position) => function.params[position as usize].dereferenceable,
        ValueDef::Symbol(symbol) => return !editor.module.symbol(symbol).is_weak,
        _ => 0,
    };
    (offset + place.size) as u64 <= readable
}
