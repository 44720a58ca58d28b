//! One assignment under a mask or a set of indexes. Where it reads what it defines, its values are all computed first.

use ir::{Access, Value};
use tree::{Assignment, Call, Expr, ExprKind};

use super::{Level, Mask, Masking};
use crate::emit::{Buffer, Control, Log};
use crate::expr::{Context, notifies};
use crate::memory::{ElementType, Field, Format, Handle, Lasts, Place, Strides};
use crate::plan::Order;
use crate::query;
use crate::stmt::Statements;
use crate::value::{ArrayValue, Source};

/// What reads a part of the variable other than the one being defined.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Interference {
    Nothing,
    Value,
    /// What chooses the parts to define: a mask, a subscript or a bound.
    Selection,
}

/// Where FORALL keeps values until it stores them.
enum Stage {
    /// An element for each combination of indexes.
    Sized(Place),
    Growing(Buffer),
}

/// The variable and the value of any assignment.
fn operands(assignment: &Assignment) -> (&Expr, &Expr) {
    match assignment {
        Assignment::Intrinsic { variable, value } => (variable, value),
        Assignment::Pointer { pointer, target, .. } => (pointer, target),
        Assignment::Defined(call) => {
            let operand = |index: usize| call.args[index].as_expr().expect("an operand");
            (operand(0), if let ExprKind::Parentheses(inner) = &operand(1).kind { inner } else { operand(1) })
        }
    }
}

fn descriptor_size(rank: usize) -> u64 {
    abi::descriptor::size_with_addendum(rank) as u64
}

impl Statements<'_> {
    pub(super) fn masked_assignment(&mut self, control: &Masking, assignment: &Assignment) {
        let interference = self.interference(control, assignment);
        let (variable, value) = operands(assignment);
        let call = if let Assignment::Defined(call) = assignment { Some(call) } else { None };
        let changes_handle = matches!(assignment, Assignment::Pointer { .. })
            || (call.is_none() && control.mask.is_none() && self.is_reallocated(variable));
        let is_plain = call.is_none() && self.is_plain_data(variable.ty) && !variable.ty.is_polymorphic();
        match interference {
            Interference::Nothing if control.mask.is_none() => {
                self.pass(control, &mut |lower| lower.assignment(assignment));
            }
            _ if changes_handle => self.logged_handles(control, assignment),
            Interference::Nothing => self.each_active_pair(control, variable, value, &mut |lower, to, from| {
                lower.assign_or_call(call, to, from);
            }),
            _ if is_plain && control.levels.is_empty() => self.staged_where(control, variable, value),
            Interference::Value if is_plain && !notifies(variable) => self.staged_forall(control, variable, value),
            _ if self.program.is_coindexed(variable) => {
                // The log may name copies, which must last until it has been replayed.
                self.runtime(&abi::images::BEGIN_POSTPONING, &[]);
                self.is_postponing = true;
                self.logged_values(control, variable, value, call);
                self.is_postponing = false;
                self.runtime(&abi::images::END_POSTPONING, &[]);
            }
            _ => self.logged_values(control, variable, value, call),
        }
    }

    fn interference(&self, control: &Masking, assignment: &Assignment) -> Interference {
        let (variable, value) = operands(assignment);
        let mask = if let Some(Mask::Expr(mask)) = control.mask { Some(mask) } else { None };
        let is_stepwise = matches!(assignment, Assignment::Intrinsic { .. }) && self.is_plain_data(variable.ty);
        let order = if is_stepwise { Order::InStep } else { Order::Any };
        let (in_selection, in_value) = if control.levels.is_empty() {
            (
                mask.is_some_and(|mask| self.overlaps().conflicts(variable, mask, Order::InStep)),
                self.overlaps().conflicts(variable, value, order),
            )
        } else {
            let mut selectors: Vec<&Expr> = [variable].into_iter().chain(mask).collect();
            for level in &control.levels {
                if let Level::Header(header, _) = level {
                    selectors.extend(&header.mask);
                    selectors
                        .extend(header.controls.iter().flat_map(|c| [&c.start, &c.end].into_iter().chain(&c.step)));
                }
            }
            if let Assignment::Pointer { bounds, .. } = assignment {
                selectors.extend(bounds.iter().flat_map(|bounds| [&bounds.lower].into_iter().chain(&bounds.upper)));
            }
            let in_selection =
                selectors.into_iter().any(|expr| self.overlaps().reads_other_part(variable, expr, Order::InStep));
            (in_selection, self.overlaps().reads_other_part(variable, value, order))
        };
        match (in_selection, in_value) {
            (true, _) => Interference::Selection,
            (_, true) => Interference::Value,
            _ => Interference::Nothing,
        }
    }

    fn for_each_active(&mut self, shape: &[Value], mask: Option<&ArrayValue>, body: impl FnOnce(&mut Self, &[Value])) {
        self.for_each_index(shape, |lower, indexes| {
            let is_active = lower.is_active(mask, indexes);
            lower.if_then(is_active, |lower| body(lower, indexes));
        });
    }

    /// Runs `body` on each element to be defined and its value.
    fn each_active_pair(
        &mut self,
        control: &Masking,
        variable: &Expr,
        value: &Expr,
        body: &mut dyn FnMut(&mut Self, Place, ArrayValue),
    ) {
        self.pass(control, &mut |lower| {
            let to = lower.array_unread(variable);
            let mask = lower.mask_value(control, &to.shape);
            let from = if mask.is_some() { lower.array_in(value, Context::Masked) } else { lower.array(value) };
            lower.check_assigned_shape(variable, &to, &from);
            lower.check_conformable([&to].into_iter().chain(&mask));
            lower.for_each_active(&to.shape, mask.as_ref(), |lower, indexes| {
                let value = from.element(lower, indexes);
                let element = to.element(lower, indexes);
                body(lower, element.place().clone(), ArrayValue::scalar(from.ty, value));
            });
        });
    }

    fn assign_or_call(&mut self, call: Option<&Call>, to: Place, from: ArrayValue) {
        let Some(call) = call else { return self.assign_array(&to, &from) };
        self.call_with_operands(call, &[ArrayValue::in_memory(to), from]);
    }

    fn copy_active(&mut self, to: &ArrayValue, from: &ArrayValue, mask: Option<&ArrayValue>) {
        self.for_each_active(&to.shape, mask, |lower, indexes| {
            let value = from.element(lower, indexes);
            let element = to.element(lower, indexes);
            lower.construct(element.place(), &value);
        });
    }

    /// Through a temporary of the variable's shape.
    fn staged_where(&mut self, control: &Masking, variable: &Expr, value: &Expr) {
        self.pass(control, &mut |lower| {
            let to = lower.array_unread(variable);
            let mut mask = lower.mask_value(control, &to.shape);
            if let Some(Mask::Expr(_)) = control.mask {
                mask = mask.map(|mask| ArrayValue::in_memory(lower.copy_of(&mask)));
            }
            let from = lower.array_in(value, Context::Masked);
            let staged = ArrayValue::in_memory(lower.temporary(to.ty, &to.shape));
            lower.copy_active(&staged, &from, mask.as_ref());
            lower.copy_active(&to, &staged, mask.as_ref());
        });
    }

    /// In two passes over the indexes, which select the same parts both times: one keeps the values, one stores them.
    fn staged_forall(&mut self, control: &Masking, variable: &Expr, value: &Expr) {
        let stage = match &*control.levels {
            [Level::Ranges(ranges)]
                if variable.rank == 0 && !variable.ty.is_character() && !self.has_parameters(variable.ty) =>
            {
                let counts: Vec<Value> = ranges.iter().map(|range| self.at_least_zero(range.count)).collect();
                let count = self.product(&counts);
                Stage::Sized(self.temporary(ElementType::plain(variable.ty), &[count]))
            }
            _ => Stage::Growing(Buffer::new(self)),
        };
        for is_keeping in [true, false] {
            let cursor = self.counter();
            self.pass(control, &mut |lower| {
                let to = lower.array_unread(variable);
                let mask = lower.mask_value(control, &to.shape);
                let address = match &stage {
                    Stage::Sized(all) => {
                        let one = lower.b.i64(1);
                        let position = lower.advance(cursor, one);
                        lower.element_at(all, &[position]).address
                    }
                    Stage::Growing(buffer) => {
                        let count = lower.product(&to.shape);
                        let size = lower.element_size(&to.ty);
                        let bytes = lower.b.mul(count, size);
                        if is_keeping {
                            buffer.extend(lower, bytes)
                        } else {
                            let start = buffer.start(lower);
                            let offset = lower.advance(cursor, bytes);
                            lower.b.offset(start, offset, 1)
                        }
                    }
                };
                let staged = ArrayValue::in_memory(lower.contiguous_at(to.ty, address, &to.shape));
                if is_keeping {
                    let from = if mask.is_some() { lower.array_in(value, Context::Masked) } else { lower.array(value) };
                    lower.copy_active(&staged, &from, mask.as_ref());
                } else {
                    lower.copy_active(&to, &staged, mask.as_ref());
                }
            });
        }
    }

    /// For any assignment: keeps a descriptor of each part to define, and a copy of its value.
    fn logged_values(&mut self, control: &Masking, variable: &Expr, value: &Expr, call: Option<&Call>) {
        let is_whole = call.is_some_and(|call| !self.program[call.characteristics].is_elemental);
        let takes_handle = is_whole
            && query::is_handle(self.program, variable)
            && call.is_some_and(|call| self.takes_handle_first(call));
        let (to_rank, from_rank) = if is_whole { (variable.rank, value.rank) } else { (0, 0) };
        let log = Log::new(self, descriptor_size(to_rank) + descriptor_size(from_rank));
        let kept_value = |lower: &mut Self, record: Value| Handle {
            address: lower.b.field(record, descriptor_size(to_rank)),
            base: value.ty,
            length: None,
            parameters: None,
            rank: Some(from_rank),
            is_plain: false,
            format: Format::Ours,
            has_addendum: tree::layout::has_addendum(lower.program, value.ty),
            is_allocatable: true,
            is_coarray: false,
            may_be_target: true,
            is_contiguous: true,
            access: Access::default(),
        };
        let mut keep = |lower: &mut Self, to: Place, from: ArrayValue| {
            let record = log.push(lower);
            let to = Place { ty: lower.outlasting(to.ty), ..to };
            lower.write_descriptor(record, &to, abi::descriptor::attribute::OTHER);
            let kept = kept_value(lower, record);
            let one = lower.b.i64(1);
            let bounds: Vec<_> = from.shape.iter().map(|&extent| (one, extent)).collect();
            let copy = lower.allocate(&kept, from.ty, &bounds);
            lower.construct_all(&copy, &from);
        };
        let mut declared = None;
        if is_whole {
            self.pass(control, &mut |lower| {
                declared = takes_handle.then(|| lower.handle(variable)).flatten();
                // For a handle, the record has its address in place of that of its data.
                let to = match declared {
                    Some(handle) => Place::scalar(ElementType::plain(tree::Type::Integer(8)), handle.address),
                    None => lower.place(variable),
                };
                let from = lower.array(value);
                keep(lower, to, from);
            });
        } else {
            self.each_active_pair(control, variable, value, &mut keep);
        }
        log.replay(self, |lower, record| {
            let kept = kept_value(lower, record);
            let finalize = lower.b.i32(0);
            let from = ArrayValue::in_memory(lower.dereference(&kept));
            lower.scoped(|lower| match declared.zip(call) {
                Some((handle, call)) => {
                    let handle = lower.handle_found_again(handle, record);
                    lower.assign_to_handle(call, handle, from);
                }
                None => {
                    let to = lower.read_descriptor(record, variable.ty, None, Some(to_rank), Strides::Any);
                    lower.assign_or_call(call, to, from);
                }
            });
            lower.deallocate(&kept, finalize);
        });
    }

    /// The handle whose address a record starts with. Only what is constant of the first pass is left by now.
    fn handle_found_again(&mut self, first_pass: Handle, record: Value) -> Handle {
        if first_pass.has_length_apart() {
            self.not_yet_implemented("FORALL that changes such a component of a type that gfortran compiled");
        }
        Handle {
            address: self.load_field(record, Field::Address),
            length: first_pass.length.filter(|&length| self.b.as_int(length).is_some()),
            parameters: first_pass.parameters.filter(|it| it.lasts == Lasts::Forever),
            ..first_pass
        }
    }

    fn takes_handle_first(&self, call: &Call) -> bool {
        let first = self.program[call.characteristics].dummies.first();
        matches!(first, Some(tree::Dummy::Entity(id)) if self.program[*id].is_allocatable_or_pointer())
    }

    /// Pointer assignment and assignment that allocates, where the new state of each handle is what is put off.
    fn logged_handles(&mut self, control: &Masking, assignment: &Assignment) {
        let (variable, value) = operands(assignment);
        let log = Log::new(self, 8 + descriptor_size(variable.rank));
        let keep = |lower: &mut Self, destination: Value| {
            let record = log.push(lower);
            lower.b.store(record, destination);
            lower.b.field(record, 8)
        };
        let mut declared: Option<Handle> = None;
        self.pass(control, &mut |lower| {
            let Some(handle) = lower.handle(variable) else {
                let holder = variable.as_designator().and_then(tree::Designator::whole_symbol).expect("a pointer");
                let target = lower.procedure_address_for(holder, value);
                let destination = lower.procedure_pointer(variable).expect("a procedure pointer");
                let kept = keep(lower, destination);
                return lower.b.store(kept, target);
            };
            if handle.format != Format::Ours {
                return lower
                    .not_yet_implemented("FORALL that changes such a component of a type that gfortran compiled");
            }
            let new = lower.temporary_handle(&handle);
            let size = lower.b.i64(handle.size() as i64);
            if let Assignment::Pointer { bounds, .. } = assignment {
                lower.point_at(&new, bounds, value);
            } else {
                lower.b.copy(new.address, handle.address, size);
                lower.duplicate_data(&new);
                let from = lower.array(value);
                let bounds = lower.bounds_of(value, &from);
                lower.reallocate_and_assign(&new, &from, &bounds, Source::Shared);
            }
            let kept = keep(lower, handle.address);
            lower.b.copy(kept, new.address, size);
            declared = Some(handle);
        });
        log.replay(self, |lower, record| {
            let destination = lower.b.load(ir::Type::Ptr, record);
            let kept = lower.b.field(record, 8);
            if let Some(handle) = declared.filter(|handle| handle.is_allocatable) {
                lower.deallocate_if_allocated(&Handle { address: destination, length: None, ..handle });
            }
            let size = lower.b.i64(declared.map_or(8, |handle| handle.size()) as i64);
            lower.b.copy(destination, kept, size);
        });
    }
}
