//! WHERE and FORALL: each assignment is done for all active elements and indexes before the next one starts.

use ir::{Comparison, Value};
use sema::tree::{
    Assignment, Block, Call, ConcurrentHeader, Construct, Expr, ExprKind, Stmt, StmtKind, SymbolId, Type,
};

use super::log::{Log, Record};
use crate::Lower;
use crate::array::overlap::Order;
use crate::array::{ArrayValue, Buffer};
use crate::stmt::Range;
use crate::value::{ElementType, Handle, Place, Scalar};

/// The active combinations of the indexes of one FORALL, or of several.
#[derive(Clone)]
enum Level<'e> {
    /// Evaluated where it is used, which is right if that is only once.
    Header(&'e ConcurrentHeader, &'e Block),
    Ranges(Vec<Range>),
    /// An `I64` for each variable of each combination.
    Listed(Buffer, Vec<SymbolId>),
}

#[derive(Clone, Copy)]
enum Mask<'e> {
    /// Evaluated where it is used.
    Expr(&'e Expr),
    /// The state of each element, for each combination of indexes in turn, and a slot for reading through them.
    States(Buffer, Value),
}

/// The states of an element in a WHERE construct.
const PENDING: i128 = 0;
const ACTIVE: i128 = 1;
const DONE: i128 = 2;

#[derive(Clone, Default)]
struct Control<'e> {
    levels: Vec<Level<'e>>,
    indexes: Vec<SymbolId>,
    mask: Option<Mask<'e>>,
}

fn is_one_assignment(body: &Block) -> bool {
    matches!(&**body, [Stmt { kind: StmtKind::Assignment(_), .. }])
}

fn without_parentheses(expr: &Expr) -> &Expr {
    if let ExprKind::Parentheses(inner) = &expr.kind { inner } else { expr }
}

/// The variable and the value of any assignment.
fn operands(assignment: &Assignment) -> (&Expr, &Expr) {
    match assignment {
        Assignment::Intrinsic { variable, value } => (variable, value),
        Assignment::Pointer { pointer, target, .. } => (pointer, target),
        Assignment::Defined(call) => {
            let operand = |index: usize| call.args[index].as_expr().expect("an operand");
            (operand(0), without_parentheses(operand(1)))
        }
    }
}

impl<'a> Lower<'a> {
    pub fn masked_construct(&mut self, construct: &Construct) {
        self.nested_construct(&Control::default(), construct);
    }

    fn nested_construct<'e>(&mut self, control: &Control<'e>, construct: &'e Construct) {
        match construct {
            Construct::Forall { header, body } => self.forall(control, header, body),
            Construct::Where { arms } => self.where_construct(control, arms),
            _ => unreachable!("not allowed in WHERE or FORALL"),
        }
    }

    fn masked_block<'e>(&mut self, control: &Control<'e>, body: &'e Block) {
        for statement in body {
            self.locate(statement.span);
            self.scoped(|lower| match &statement.kind {
                StmtKind::Assignment(assignment) => lower.masked_assignment(control, assignment),
                StmtKind::Construct(_, construct) => lower.nested_construct(control, construct),
                _ => {}
            });
        }
    }

    fn forall<'e>(&mut self, outer: &Control<'e>, header: &'e ConcurrentHeader, body: &'e Block) {
        let mut control = outer.clone();
        control.indexes.extend(header.controls.iter().map(|control| control.variable));
        if outer.levels.is_empty() && header.mask.is_none() {
            control.levels.push(Level::Ranges(self.concurrent_ranges(header, body)));
            return self.masked_block(&control, body);
        }
        control.levels.push(Level::Header(header, body));
        if !is_one_assignment(body) {
            let list = Buffer::new(self);
            self.for_each_combination(&control.levels, &mut |lower| {
                for &index in &control.indexes {
                    let (index, size) = (lower.symbol_place(index), lower.b.i64(8));
                    let value = lower.load_stored(&index);
                    let (value, entry) = (lower.b.convert(ir::Type::I64, value), list.extend(lower, size));
                    lower.b.store(entry, value);
                }
            });
            control.levels = vec![Level::Listed(list, control.indexes.clone())];
        }
        self.masked_block(&control, body);
    }

    fn for_each_combination(&mut self, levels: &[Level], body: &mut dyn FnMut(&mut Self)) {
        let Some((level, inner)) = levels.split_first() else { return self.scoped(body) };
        let mut rest = |lower: &mut Self| lower.for_each_combination(inner, body);
        match level {
            Level::Header(header, statements) => {
                let ranges = self.concurrent_ranges(header, statements);
                self.concurrent_loops(&ranges, header.mask.as_ref(), &mut rest);
            }
            Level::Ranges(ranges) => self.concurrent_loops(ranges, None, &mut rest),
            Level::Listed(list, indexes) => {
                let (start, size, stride) = (list.start(self), list.size(self), 8 * indexes.len() as u64);
                let count = self.b.binary_int(ir::BinaryOp::Div, size, stride.into());
                self.repeat(count, |lower, position| {
                    let combination = lower.b.offset(start, position, stride);
                    for (&index, offset) in indexes.iter().zip((0..).step_by(8)) {
                        let (entry, index) = (lower.b.field(combination, offset), lower.symbol_place(index));
                        let value = lower.b.load(ir::Type::I64, entry);
                        lower.store(&index, value);
                    }
                    rest(lower);
                });
            }
        }
    }

    /// Goes once through the combinations of indexes, with stored masks read from their start.
    fn pass(&mut self, control: &Control, body: &mut dyn FnMut(&mut Self)) {
        if let Some(Mask::States(_, cursor)) = control.mask {
            let zero = self.b.i64(0);
            self.b.store(cursor, zero);
        }
        self.for_each_combination(&control.levels, body);
    }

    fn where_construct<'e>(&mut self, outer: &Control<'e>, arms: &'e [(Option<Expr>, Block)]) {
        if let ([(Some(mask), body)], None) = (arms, outer.mask)
            && is_one_assignment(body)
        {
            return self.masked_block(&Control { mask: Some(Mask::Expr(mask)), ..outer.clone() }, body);
        }
        let (states, cursor) = (Buffer::new(self), self.counter());
        let control = Control { mask: Some(Mask::States(states, cursor)), ..outer.clone() };
        for (position, (mask, body)) in arms.iter().enumerate() {
            match mask {
                Some(mask) if position == 0 => self.first_mask(outer, states, mask),
                Some(mask) => self.pass(&control, &mut |lower| {
                    let mask = lower.masked_array(mask);
                    let states = lower.next_states(states, cursor, &mask.shape);
                    lower.next_arm(&states, Some(&mask));
                }),
                None => {
                    let (start, size) = (states.start(self), states.size(self));
                    let all = self.contiguous_at(ElementType::plain(Type::Integer(1)), start, &[size]);
                    self.next_arm(&all, None);
                }
            }
            self.masked_block(&control, body);
        }
    }

    fn first_mask(&mut self, outer: &Control, states: Buffer, mask: &Expr) {
        self.pass(outer, &mut |lower| {
            let mask = if outer.mask.is_some() { lower.masked_array(mask) } else { lower.array(mask) };
            let enclosing = lower.mask_value(outer, &mask.shape);
            let size = lower.product(&mask.shape);
            let storage = states.extend(lower, size);
            let states = lower.contiguous_at(ElementType::plain(Type::Integer(1)), storage, &mask.shape);
            lower.for_each_index(&mask.shape, |lower, indexes| {
                let is_enclosed = lower.is_active(enclosing.as_ref(), indexes);
                lower.set_state(&states, indexes, is_enclosed, Some(&mask));
            });
        });
    }

    fn next_arm(&mut self, states: &Place, mask: Option<&ArrayValue>) {
        self.for_each_index(&states.shape(), |lower, indexes| {
            let state = lower.element_at(states, indexes);
            let state = lower.load_stored(&state);
            let is_pending = lower.b.compare_int(Comparison::Eq, state, PENDING);
            lower.set_state(states, indexes, is_pending, mask);
        });
    }

    fn set_state(&mut self, states: &Place, indexes: &[Value], is_candidate: Value, mask: Option<&ArrayValue>) {
        let [pending, active, done] = [PENDING, ACTIVE, DONE].map(|state| self.b.int(ir::Type::I8, state));
        let test = |lower: &mut Self| {
            let is_chosen = lower.is_active(mask, indexes);
            lower.b.select(is_chosen, active, pending)
        };
        let (state, element) =
            (self.choose(is_candidate, ir::Type::I8, test, |_| done), self.element_at(states, indexes));
        self.store(&element, state);
    }

    fn next_states(&mut self, states: Buffer, cursor: Value, shape: &[Value]) -> Place {
        let (start, size) = (states.start(self), self.product(shape));
        let offset = self.advance(cursor, size);
        let address = self.b.offset(start, offset, 1);
        self.contiguous_at(ElementType::plain(Type::Integer(1)), address, shape)
    }

    /// The control mask for the current combination of indexes.
    fn mask_value(&mut self, control: &Control, shape: &[Value]) -> Option<ArrayValue> {
        Some(match control.mask? {
            Mask::Expr(mask) => self.array(mask),
            Mask::States(states, cursor) => {
                let states = ArrayValue::in_memory(self.next_states(states, cursor, shape));
                self.elemental(ElementType::plain(Type::Logical(1)), vec![states], |lower, state| {
                    let state = lower.load(&state[0]);
                    Scalar::Number(lower.b.compare_int(Comparison::Eq, state, ACTIVE))
                })
            }
        })
    }

    fn is_active(&mut self, mask: Option<&ArrayValue>, indexes: &[Value]) -> Value {
        match mask {
            Some(mask) => mask.number(self, indexes),
            None => self.b.bool(true),
        }
    }

    fn masked_array(&mut self, expr: &Expr) -> ArrayValue {
        let outer = std::mem::replace(&mut self.frame.is_masked, true);
        let array = self.array(expr);
        self.frame.is_masked = outer;
        array
    }

    /// Whether doing the assignment for one element or combination of indexes may affect it for another.
    fn interferes(&self, control: &Control, assignment: &Assignment) -> bool {
        let (variable, value) = operands(assignment);
        let mask = if let Some(Mask::Expr(mask)) = control.mask { Some(mask) } else { None };
        let is_stepwise = matches!(assignment, Assignment::Intrinsic { .. }) && self.is_plain_data(variable.ty);
        let order = if is_stepwise { Order::InStep } else { Order::Any };
        if control.levels.is_empty() {
            return self.conflicts(variable, value, order)
                || mask.is_some_and(|mask| self.conflicts(variable, mask, Order::InStep));
        }
        let mut used: Vec<&Expr> = [variable, value].into_iter().chain(mask).collect();
        for level in &control.levels {
            if let Level::Header(header, _) = level {
                used.extend(&header.mask);
                used.extend(header.controls.iter().flat_map(|c| [&c.start, &c.end].into_iter().chain(&c.step)));
            }
        }
        if let Assignment::Pointer { bounds, .. } = assignment {
            used.extend(bounds.iter().flat_map(|bounds| [&bounds.lower].into_iter().chain(&bounds.upper)));
        }
        used.into_iter().any(|expr| self.reads_other_part(variable, expr, Order::InStep))
    }

    fn masked_assignment(&mut self, control: &Control, assignment: &Assignment) {
        let interferes = self.interferes(control, assignment);
        if !interferes && control.mask.is_none() {
            return self.pass(control, &mut |lower| lower.assignment(assignment));
        }
        let (variable, value) = operands(assignment);
        let call = match assignment {
            Assignment::Pointer { .. } => return self.logged_handles(control, assignment),
            Assignment::Intrinsic { .. } if control.mask.is_none() && self.is_reallocated(variable) => {
                return self.logged_handles(control, assignment);
            }
            Assignment::Intrinsic { .. } => None,
            Assignment::Defined(call) => Some(call),
        };
        if call.is_some_and(|call| variable.rank + value.rank > 0 && !self.program[call.characteristics].is_elemental)
            || (interferes && (variable.ty.is_polymorphic() || value.ty.is_polymorphic()))
        {
            return self.not_yet_implemented("this defined assignment in WHERE or FORALL, where its operands overlap");
        }
        let log = interferes.then(|| Log::new(self));
        self.pass(control, &mut |lower| {
            let to = lower.array_unread(variable);
            let mask = lower.mask_value(control, &to.shape);
            let from = if mask.is_some() { lower.masked_array(value) } else { lower.array(value) };
            lower.for_each_index(&to.shape, |lower, indexes| {
                let is_active = lower.is_active(mask.as_ref(), indexes);
                lower.if_then(is_active, |lower| {
                    let (value, element) = (from.element(lower, indexes), to.element(lower, indexes));
                    let Some(log) = &log else { return lower.assign_or_call(call, element.place(), from.ty, value) };
                    let size = lower.element_size(&from.ty);
                    let record =
                        Record { destination: element.place().address, length: to.ty.length.unwrap_or(size), size };
                    let kept = Place::scalar(from.ty, log.push(lower, record));
                    lower.construct(&kept, &value);
                });
            });
        });
        let Some(log) = log else { return };
        log.replay(self, |lower, record, address| {
            let to = ElementType {
                length: variable.ty.is_character().then_some(record.length),
                ..ElementType::plain(variable.ty)
            };
            let from = match value.ty {
                Type::Character(kind) => {
                    ElementType::character(kind, lower.b.binary_int(ir::BinaryOp::Div, record.size, kind.into()))
                }
                ty => ElementType::plain(ty),
            };
            let kept = Place::scalar(from, address);
            lower.own(&kept);
            lower.assign_or_call(call, &Place::scalar(to, record.destination), from, Scalar::Memory(kept));
        });
    }

    fn assign_or_call(&mut self, call: Option<&Call>, to: &Place, ty: ElementType, value: Scalar) {
        let Some(call) = call else { return self.assign_scalar(to, &value) };
        let operands = vec![ArrayValue::in_memory(to.clone()), ArrayValue::scalar(ty, value)];
        let callee = self.callee(call, &|position| operands[position].ty);
        self.call_target(&callee, call.characteristics, operands);
    }

    /// Pointer assignment and assignment that allocates, where the new state of each handle is what is put off.
    fn logged_handles(&mut self, control: &Control, assignment: &Assignment) {
        let ((variable, value), log) = (operands(assignment), Log::new(self));
        let mut declared: Option<Handle> = None;
        self.pass(control, &mut |lower| {
            let Some(handle) = lower.handle(variable) else {
                let (target, size) = (lower.procedure_address(value), lower.b.i64(8));
                let destination = lower.procedure_pointer(variable).expect("a procedure pointer");
                let kept = log.push(lower, Record { destination, length: size, size });
                return lower.b.store(kept, target);
            };
            let (new, size) = (lower.temporary_handle(&handle), lower.b.i64(handle.size() as i64));
            if let Assignment::Pointer { bounds, .. } = assignment {
                lower.point_at(&new, bounds, value);
            } else {
                lower.b.copy(new.address, handle.address, size, false);
                lower.duplicate_data(&new);
                let from = lower.array(value);
                let bounds = lower.bounds_of(value, &from);
                lower.reallocate_and_assign(&new, &from, &bounds, super::Source::Shared);
            }
            let kept = log.push(lower, Record { destination: handle.address, length: size, size });
            lower.b.copy(kept, new.address, size, false);
            declared = Some(handle);
        });
        log.replay(self, |lower, record, kept| {
            if let Some(handle) = declared.filter(|handle| handle.is_allocatable) {
                lower.deallocate_if_allocated(&Handle { address: record.destination, length: None, ..handle });
            }
            lower.b.copy(record.destination, kept, record.size, false);
        });
    }
}
