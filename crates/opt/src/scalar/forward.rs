//! Makes subscripts plain functions of the loops' indexes.
//!
//! A load of a scalar becomes the value that is known to be there, and an integer or an address that has been computed
//! is used again. A DO variable is its start plus the index times its step. A sum that cannot overflow is the same in
//! 64 bits. In each case the value that is used dominates the one that it replaces.

use ir::{AliasSet, BinaryOp, Block, Inst, Loop, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::Contents;
use super::induction::{self, Induction, STEP_LENGTH};
use crate::edit::walk::{as_loop, is_plain};
use crate::edit::{Editor, Expression, Renaming, Storage};

/// Deeper terms of a subscript are widened as they are.
const DEEPEST_TERM: u32 = 6;

pub(crate) fn run(editor: &mut Editor, body: Block) -> Block {
    let mut own_loads = FxHashMap::default();
    induction::own_loads(editor, &body, &mut Vec::new(), &mut own_loads);
    let mut forwarder = Forwarder {
        editor,
        contents: Contents::default(),
        replaced: Renaming::default(),
        wide: Renaming::default(),
        variables: Renaming::default(),
        own_loads,
    };
    let mut body = forwarder.nested(body, false);
    // A branch may make a use come before its definition in the text.
    ir::for_each_inst(&mut body, &mut |inst| forwarder.rename(&mut inst.op));
    remove_unread_stores(editor, &mut body);
    body
}

struct Forwarder<'e, 'a> {
    editor: &'e mut Editor<'a>,
    contents: Contents,
    replaced: Renaming,
    /// The values of DO variables in 64 bits.
    wide: Renaming,
    /// The value of the variable at each address, for the loops that are open.
    variables: Renaming,
    own_loads: FxHashMap<Value, usize>,
}

impl Forwarder<'_, '_> {
    fn rename(&self, op: &mut Op) {
        op.for_each_operand_mut(|operand| *operand = self.replaced.get(operand).copied().unwrap_or(*operand));
    }

    fn nested(&mut self, block: Block, is_loop: bool) -> Block {
        self.within_scope(is_loop, |this| block.into_iter().for_each(|inst| this.inst(inst)))
    }

    fn within_scope(&mut self, is_loop: bool, emit: impl FnOnce(&mut Self)) -> Block {
        self.contents.open_scope(is_loop);
        self.editor.b.open_block();
        emit(self);
        self.contents.close_scope();
        self.editor.b.close_block()
    }

    fn inst(&mut self, mut inst: Inst) {
        self.editor.b.location = inst.location;
        self.rename(&mut inst.op);
        if let Some(result) = inst.result
            && let Some(known) = self.known_result(&inst, result)
        {
            self.replaced.insert(result, known);
            return;
        }
        match inst.op {
            Op::Loop(this) => return self.counted_loop(this),
            Op::If { .. } => inst.op.blocks_mut().for_each(|arm| *arm = self.nested(std::mem::take(arm), false)),
            Op::Label(_) => self.contents.pass_label(),
            _ => self.note_effect(&inst),
        }
        if let Some(result) = inst.result {
            self.note_result(&inst, result);
        } else if let (&Op::Store { value, access, .. }, Some((_, place, ty))) = (&inst.op, self.editor.accessed(&inst))
            && !access.volatile
        {
            self.contents.note_content(&place, ty, value);
        }
        self.editor.b.insert(inst);
    }

    fn note_effect(&mut self, inst: &Inst) {
        match (&inst.op, self.editor.accessed(inst)) {
            (Op::Store { .. }, Some((_, place, _))) => self.contents.note_write(&place),
            (Op::Call { .. } | Op::OpenMp(_) | Op::Atomic { .. } | Op::Copy { .. } | Op::Fill { .. }, _) => {
                self.contents.note_write_anywhere_in(Storage::Set(AliasSet::ANY));
            }
            _ => {}
        }
    }

    /// Floating-point operations stay as they are.
    fn expression(&self, op: &Op, ty: Type) -> Option<Expression> {
        let mut is_exact = matches!(ty, Type::Int(_) | Type::Ptr | Type::Bool);
        op.for_each_operand(|operand| is_exact &= !self.editor.is_real(operand));
        Expression::new(op, ty, |operand| operand).filter(|_| is_exact)
    }

    fn note_result(&mut self, inst: &Inst, result: Value) {
        self.editor.learn(std::slice::from_ref(inst));
        match self.editor.accessed(inst) {
            Some(_) if inst.op.has_effect() => {}
            Some((_, place, ty)) => self.contents.note_content(&place, ty, result),
            None => {
                if let Some(expression) = self.expression(&inst.op, self.editor.b.ty(result)) {
                    self.contents.note_computed(expression, result);
                }
            }
        }
    }

    fn known_result(&mut self, inst: &Inst, result: Value) -> Option<Value> {
        let ty = self.editor.b.ty(result);
        if let Some((address, place, _)) = self.editor.accessed(inst) {
            let content = self.variables.get(&address).copied().or_else(|| self.contents.content(&place, ty));
            return content.filter(|_| !inst.op.has_effect());
        }
        match inst.op {
            Op::Convert(narrow) if ty == Type::I64 && self.editor.b.ty(narrow) == Type::I32 => {
                self.widened_terms(narrow, DEEPEST_TERM).or_else(|| self.known(&inst.op, ty))
            }
            Op::Element { base, ref subscripts, scale }
                if subscripts
                    .iter()
                    .all(|it| [it.index, it.stride].iter().all(|&it| self.editor.b.as_int(it).is_some())) =>
            {
                let terms =
                    subscripts.iter().filter_map(|it| self.editor.as_i64(it.index).zip(self.editor.as_i64(it.stride)));
                let index = terms.fold(0i64, |sum, (index, stride)| sum.wrapping_add(index.wrapping_mul(stride)));
                let index = self.editor.b.i64(index);
                Some(self.value(Op::Offset { base, index, scale }, ty))
            }
            _ => self.known(&inst.op, ty),
        }
    }

    fn known(&mut self, op: &Op, ty: Type) -> Option<Value> {
        let expression = self.expression(op, ty)?;
        let b = &mut self.editor.b;
        let folded = match *op {
            Op::Binary(op, left, right) => b.fold_binary(op, left, right),
            Op::Convert(operand) if b.as_int(operand).is_some() => Some(b.convert(ty, operand)),
            Op::Offset { base, index, .. } if b.as_int(index) == Some(0) => Some(base),
            _ => None,
        };
        folded.or_else(|| self.contents.computed(&expression))
    }

    /// Computes something new, unless it is known.
    fn value(&mut self, op: Op, ty: Type) -> Value {
        self.known(&op, ty).unwrap_or_else(|| {
            let result = self.editor.b.function.add_value(ty, ir::ValueDef::Result);
            let inst = Inst { op, result: Some(result), location: self.editor.b.location };
            self.note_result(&inst, result);
            self.editor.b.insert(inst);
            result
        })
    }

    fn converted(&mut self, value: Value, ty: Type) -> Value {
        if self.editor.b.ty(value) == ty { value } else { self.value(Op::Convert(value), ty) }
    }

    fn widened(&mut self, value: Value, depth: u32) -> Value {
        let terms = if self.editor.b.ty(value) == Type::I32 { self.widened_terms(value, depth) } else { None };
        terms.unwrap_or_else(|| self.converted(value, Type::I64))
    }

    fn widened_terms(&mut self, narrow: Value, depth: u32) -> Option<Value> {
        if let Some(&wide) = self.wide.get(&narrow) {
            return Some(wide);
        }
        let &Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul), left, right) =
            self.editor.definition(narrow).filter(|_| depth > 0 && !self.editor.settings.integers_wrap)?
        else {
            return None;
        };
        let left = self.widened(left, depth - 1);
        let right = self.widened(right, depth - 1);
        Some(self.value(Op::Binary(op, left, right), Type::I64))
    }

    fn counted_loop(&mut self, this: Loop) {
        let location = self.editor.b.location;
        let variable = Induction::of(self.editor, &this).and_then(|mut induction| {
            for value in [&mut induction.address, &mut induction.step] {
                *value = self.replaced.get(value).copied().unwrap_or(*value);
            }
            let place = self.editor.place(induction.address, induction.access);
            Some((induction, self.contents.content(&place, induction.ty)?))
        });
        ir::visit_insts(&this.body, &mut |inst| self.note_effect(inst));
        let Loop { count, index, mut body, traits } = this;
        let Some((induction, start)) = variable else {
            let body = self.nested(body, true);
            self.editor.b.location = location;
            return self.editor.b.push(Op::Loop(Loop { count, index, body, traits }));
        };

        let usage = self.editor.slots.usage(&self.editor.b.function, induction.address);
        let is_described = usage.is_some_and(|usage| usage.is_described);
        let own_loads = self.own_loads.get(&induction.address).copied().unwrap_or(0);
        let is_read_later = usage.is_none_or(|usage| usage.escapes || usage.loads > own_loads);
        let start = self.widened(start, DEEPEST_TERM);
        let step = self.widened(induction.step, DEEPEST_TERM);
        body.truncate(body.len() - STEP_LENGTH);
        let body = self.within_scope(true, |this| {
            let (wide, value) = this.after_steps(start, index, step, induction.ty);
            this.wide.insert(value, wide);
            this.variables.insert(induction.address, value);
            if is_described {
                this.editor.b.store_with(induction.address, value, induction.access);
            }
            body.into_iter().for_each(|inst| this.inst(inst));
            this.variables.remove(&induction.address);
        });
        self.editor.b.location = location;
        self.editor.b.push(Op::Loop(Loop { count, index, body, traits }));
        if is_read_later || is_described {
            let zero = self.editor.b.i64(0);
            let trips = self.value(Op::Binary(BinaryOp::Max, count, zero), Type::I64);
            // A loop that runs to HUGE steps past it.
            let distance = self.value(Op::Binary(BinaryOp::WrappingMul, trips, step), Type::I64);
            let last = self.value(Op::Binary(BinaryOp::WrappingAdd, start, distance), Type::I64);
            let last = self.converted(last, induction.ty);
            self.editor.b.store_with(induction.address, last, induction.access);
        }
    }

    /// The value of a DO variable, in 64 bits and in its own type.
    fn after_steps(&mut self, start: Value, steps: Value, step: Value, ty: Type) -> (Value, Value) {
        // A variable of 64 bits may go further than that from its start.
        let may_be_far = ty == Type::I64 && self.editor.as_i64(step).is_none_or(|step| step.unsigned_abs() > 1 << 16);
        let [product, sum] = match may_be_far {
            true => [BinaryOp::WrappingMul, BinaryOp::WrappingAdd],
            false => [BinaryOp::Mul, BinaryOp::Add],
        };
        let distance = self.value(Op::Binary(product, steps, step), Type::I64);
        let wide = self.value(Op::Binary(sum, start, distance), Type::I64);
        (wide, self.converted(wide, ty))
    }
}

/// Removes the stores to slots that nothing loads any more, and then what only they used within plain loops.
fn remove_unread_stores(editor: &mut Editor, body: &mut Block) {
    let mut loaded = FxHashSet::default();
    ir::visit_insts(body, &mut |inst| {
        if let Op::Load { address, access } = inst.op {
            loaded.insert(editor.place(address, access).root);
        }
    });
    let is_unread = |inst: &Inst| match (&inst.op, editor.accessed(inst)) {
        (Op::Store { .. }, Some((_, place, _))) => {
            let usage = editor.slots.usage(&editor.b.function, place.root);
            usage.is_some_and(|usage| !usage.escapes && !usage.is_described) && !loaded.contains(&place.root)
        }
        _ => false,
    };
    body.retain(|inst| !is_unread(inst));
    ir::for_each_inst(body, &mut |inst| inst.op.blocks_mut().for_each(|block| block.retain(|inst| !is_unread(inst))));
    prune_plain_loops(editor, body);
}

fn prune_plain_loops(editor: &Editor, block: &mut Block) {
    for inst in block {
        let is_plain_loop = as_loop(inst).is_some_and(|this| is_plain(&this.body));
        for inner in inst.op.blocks_mut() {
            if is_plain_loop { editor.prune(inner) } else { prune_plain_loops(editor, inner) }
        }
    }
}
