//! Inquiries whose answers are known only at run time.

use abi::type_code::TypeCode;
use ir::{Comparison, Value};
use tree::intrinsic::Intrinsic;
use tree::{Expr, ExprKind, Type};

use super::argument::dimension;
use super::operands::Operands;
use super::traversal::pick;
use super::{Reference, converted};
use crate::emit::Control;
use crate::memory::{Dim, DimField, DynamicType, Place};
use crate::query;
use crate::value::{ArrayValue, Values};

/// The dimensions of an entity of any rank. Strides count bytes.
#[derive(Clone)]
enum Dimensions {
    Known(Vec<Dim>),
    /// Only a pointer or an allocatable keeps the lower bounds of its actual argument.
    Assumed {
        descriptor: Value,
        keeps_bounds: bool,
    },
}

impl Dimensions {
    fn of_place(lower: &mut Values, place: &Place, keeps_bounds: bool) -> Dimensions {
        if let Some(descriptor) = place.assumed_rank {
            return Dimensions::Assumed { descriptor, keeps_bounds };
        }
        let in_bytes = |(index, dim): (usize, &Dim)| Dim { stride: lower.byte_stride(place, index), ..*dim };
        Dimensions::Known(place.dims.iter().enumerate().map(in_bytes).collect())
    }

    /// No element is computed. The strides mean nothing unless the expression is a variable.
    fn of(lower: &mut dyn Operands, expr: &Expr) -> Dimensions {
        let array = lower.array_unread(expr);
        let one = lower.b.i64(1);
        match (&array.place, &expr.kind) {
            (Some(place), ExprKind::Designator(_) | ExprKind::Constant(_)) => {
                let keeps_bounds = query::is_handle(lower.program, expr);
                Dimensions::of_place(lower, place, keeps_bounds)
            }
            _ => Dimensions::Known(array.shape.iter().map(|&extent| Dim { lower: one, extent, stride: one }).collect()),
        }
    }

    fn rank(&self, lower: &mut Values) -> Value {
        match self {
            Dimensions::Known(dims) => lower.b.i64(dims.len() as i64),
            &Dimensions::Assumed { descriptor, .. } => lower.descriptor_rank(descriptor),
        }
    }

    fn get(&self, lower: &mut Values, dim: Value, field: DimField) -> Value {
        match (self, field) {
            (Dimensions::Known(dims), _) => {
                let of = |dim: &Dim| match field {
                    DimField::Lower => dim.lower,
                    DimField::Extent => dim.extent,
                    DimField::Stride => dim.stride,
                };
                pick(&mut lower.b, &dims.iter().map(of).collect::<Vec<_>>(), dim)
            }
            (Dimensions::Assumed { keeps_bounds: false, .. }, DimField::Lower) => lower.b.i64(1),
            (&Dimensions::Assumed { descriptor, .. }, _) => lower.load_dim(descriptor, dim, field),
        }
    }

    /// Combines a value with each dimension in turn.
    fn fold(&self, lower: &mut Values, initial: Value, combine: impl Fn(&mut Values, Value, Value) -> Value) -> Value {
        if let Dimensions::Known(dims) = self {
            return (0..dims.len()).fold(initial, |value, dim| {
                let dim = lower.b.i64(dim as i64);
                combine(lower, value, dim)
            });
        }
        let ty = lower.b.ty(initial);
        let variable = lower.b.variable(initial);
        let rank = self.rank(lower);
        lower.repeat(rank, |lower, dim| {
            let before = lower.b.load(ty, variable);
            let after = combine(lower, before, dim);
            lower.b.store(variable, after);
        });
        lower.b.load(ty, variable)
    }

    fn size(&self, lower: &mut Values) -> Value {
        let one = lower.b.i64(1);
        self.fold(lower, one, |lower, size, dim| {
            let extent = self.get(lower, dim, DimField::Extent);
            lower.b.mul(size, extent)
        })
    }

    /// What LBOUND, UBOUND, SHAPE or SIZE gives for one dimension.
    fn answer(&self, lower: &mut Values, id: Intrinsic, dim: Value) -> Value {
        let extent = self.get(lower, dim, DimField::Extent);
        if matches!(id, Intrinsic::Shape | Intrinsic::Size) {
            return extent;
        }
        let declared = self.get(lower, dim, DimField::Lower);
        let first = lower.lower_bound(&Dim { lower: declared, extent, stride: extent });
        if id == Intrinsic::Lbound {
            return first;
        }
        let span = lower.b.add_int(extent, -1);
        lower.b.add(first, span)
    }
}

/// LBOUND, UBOUND, SHAPE and SIZE.
pub(super) fn bounds(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let id = reference.id;
    let ty = reference.ty;
    let dims = Dimensions::of(lower, reference.arg(0));
    let rank = dims.rank(lower);
    if reference.rank == 0 {
        let is_given = match reference.optional(1) {
            Some(dim) => lower.dummy_presence(dim).unwrap_or_else(|| lower.b.bool(true)),
            None => lower.b.bool(false),
        };
        let answer = lower.choose(
            is_given,
            ir::Type::I64,
            |lower| {
                let dim = dimension(lower, reference, 1, rank);
                dims.answer(lower, id, dim)
            },
            |lower| dims.size(lower),
        );
        return reference.result(lower, answer);
    }
    ArrayValue::new(reference.element_type(), vec![rank], move |lower, indexes| {
        let answer = dims.answer(lower, id, indexes[0]);
        converted(lower, ty, answer)
    })
}

pub(super) fn rank(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let rank = Dimensions::of(lower, reference.arg(0)).rank(lower);
    reference.result(lower, rank)
}

pub(super) fn len(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let length = lower.array_unread(reference.arg(0)).ty.length.expect("a string");
    reference.result(lower, length)
}

/// STORAGE_SIZE and SIZEOF.
pub(super) fn storage(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let argument = reference.arg(0);
    // The declaration gives the parameters of one that has no data.
    let is_parameterized = matches!(argument.ty, tree::Type::Derived(_)) && lower.has_varying_size(argument.ty);
    let array = match is_parameterized.then(|| lower.handle(argument)).flatten() {
        Some(handle) => {
            let mut place = lower.dereference(&handle);
            place.ty.parameters = lower.current_parameters(&handle).or(place.ty.parameters);
            ArrayValue::in_memory(place)
        }
        None => lower.array_unread(argument),
    };
    let bytes = match &array.place {
        Some(place) if place.ty.base.is_polymorphic() => lower.inquired_type(place).size,
        _ => lower.element_size(&array.ty),
    };
    let factor = match &array.place {
        _ if reference.id == Intrinsic::StorageSize => lower.b.i64(8),
        Some(place) => lower.element_count(place),
        None => lower.product(&array.shape),
    };
    let size = lower.b.mul(bytes, factor);
    reference.result(lower, size)
}

pub(super) fn is_contiguous(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let answer = match lower.array_unread(reference.arg(0)).place {
        Some(place) => lower.is_contiguous(&place),
        // A section with a vector subscript is not; a value would be given contiguous storage.
        None => lower.b.bool(reference.arg(0).as_designator().is_none()),
    };
    reference.result(lower, answer)
}

pub(super) fn present(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let answer = lower.dummy_presence(reference.arg(0)).unwrap_or_else(|| lower.b.bool(true));
    reference.result(lower, answer)
}

pub(super) fn allocated(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let mut object = reference.arg(0).clone();
    // A coarray is allocated on all images or on none.
    let is_whole_coarray = match &mut object.kind {
        tree::ExprKind::Designator(it) => {
            it.parts.pop_if(|part| matches!(part, tree::Part::ImageSelector { .. })).is_some()
        }
        _ => false,
    };
    let handle =
        lower.handle(if is_whole_coarray { &object } else { reference.arg(0) }).expect("the argument is allocatable");
    let answer = lower.has_data(&handle);
    reference.result(lower, answer)
}

/// Whether two entities have the same elements in the same order, and some storage.
fn is_same_storage(lower: &mut Values, pointer: &Place, target: &Place) -> Value {
    let mut same = lower.b.compare(Comparison::Eq, pointer.address, target.address);
    if let Some((length, other)) = pointer.ty.length.zip(target.ty.length) {
        let agree = lower.b.compare(Comparison::Eq, length, other);
        let has_some = lower.b.is_nonzero(length);
        let fits = lower.b.and(agree, has_some);
        same = lower.b.and(same, fits);
    }
    let [own, other] = [pointer, target].map(|place| Dimensions::of_place(lower, place, true));
    let rank = own.rank(lower);
    let other_rank = other.rank(lower);
    let ranks_agree = lower.b.compare(Comparison::Eq, rank, other_rank);
    same = lower.b.and(same, ranks_agree);
    let compare_dimensions = |lower: &mut Values| {
        own.fold(lower, same, |lower, same, dim| {
            let [extents_agree, strides_agree] = [DimField::Extent, DimField::Stride].map(|field| {
                let own = own.get(lower, dim, field);
                let other = other.get(lower, dim, field);
                lower.b.compare(Comparison::Eq, own, other)
            });
            let extent = own.get(lower, dim, DimField::Extent);
            let b = &mut lower.b;
            let is_single = b.compare_int(Comparison::Eq, extent, 1);
            let has_some = b.is_nonzero(extent);
            [extents_agree, has_some, b.or(strides_agree, is_single)]
                .into_iter()
                .fold(same, |all, each| b.and(all, each))
        })
    };
    lower.choose(ranks_agree, ir::Type::Bool, compare_dimensions, |_| same)
}

/// `data` is none for a procedure pointer.
fn is_associated_with(lower: &mut dyn Operands, address: Value, data: Option<&Place>, target: &Expr) -> Value {
    match data {
        Some(pointer) => {
            let target = lower.place(target);
            is_same_storage(lower, pointer, &target)
        }
        None => {
            let target = lower.procedure_address(target);
            // Each interface has its own bridge to a procedure of gfortran's.
            let has_bridges = lower.program.may_meet_gfortran;
            let [address, target] = [address, target]
                .map(|it| if has_bridges { lower.runtime_value(&abi::gfortran::BEHIND_BRIDGE, &[it]) } else { it });
            let [address, target] = [address, target].map(|it| behind_import_stub(lower, it));
            lower.b.compare(Comparison::Eq, address, target)
        }
    }
}

/// A stub is `jmp *offset(%rip)`. No procedure starts so: on Windows, a tail call of that form has a prefix.
fn behind_import_stub(lower: &mut dyn Operands, procedure: Value) -> Value {
    const JUMP: i128 = 0x25ff;
    if !lower.program.target.has_import_stubs {
        return procedure;
    }
    let is_there = lower.b.is_nonzero(procedure);
    let starts_with_jump = |lower: &mut dyn Operands| {
        let opcode = lower.b.load(ir::Type::Int(16), procedure);
        lower.b.compare_int(Comparison::Eq, opcode, JUMP)
    };
    let is_stub = lower.choose(is_there, ir::Type::Bool, |lower| starts_with_jump(lower), |lower| lower.b.bool(false));
    let imported = |lower: &mut dyn Operands| {
        let [operand, end] = [2, 6].map(|bytes| {
            let bytes = lower.b.i64(bytes);
            lower.b.offset(procedure, bytes, 1)
        });
        let distance = lower.b.load(ir::Type::I32, operand);
        let distance = lower.b.convert(ir::Type::I64, distance);
        let entry = lower.b.offset(end, distance, 1);
        lower.b.load(ir::Type::Ptr, entry)
    };
    lower.choose(is_stub, ir::Type::Ptr, |lower| imported(lower), |_| procedure)
}

pub(super) fn associated(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let pointer = reference.arg(0);
    if [Some(pointer), reference.optional(1)].into_iter().flatten().any(|arg| matches!(arg.kind, ExprKind::Null(_))) {
        let no = lower.b.bool(false);
        return reference.result(lower, no);
    }
    let data = (pointer.ty != Type::Procedure).then(|| lower.place(pointer));
    let address = data.as_ref().map_or_else(|| lower.procedure_address(pointer), |place| place.address);
    if let Some(subject) = pointer.as_designator().map(crate::query::Subject::whole) {
        lower.check_association(subject, address);
        data.as_ref().filter(|_| lower.options.checks.dangling).inspect(|data| lower.check_target_lives(subject, data));
    }
    let mut answer = lower.b.is_nonzero(address);
    if let Some(target) = reference.optional(1) {
        let is_given = lower.dummy_presence(target).unwrap_or_else(|| lower.b.bool(true));
        let agrees = lower.choose(
            is_given,
            ir::Type::Bool,
            |lower| is_associated_with(lower, address, data.as_ref(), target),
            |lower| lower.b.bool(true),
        );
        answer = lower.b.and(answer, agrees);
    }
    reference.result(lower, answer)
}

fn dynamic_type(lower: &mut dyn Operands, expr: &Expr) -> DynamicType {
    let array = lower.array_unread(expr);
    match &array.place {
        Some(place) => lower.inquired_type(place),
        None => lower.dynamic_type(&array.ty),
    }
}

/// SAME_TYPE_AS and EXTENDS_TYPE_OF. An unlimited polymorphic entity with no data has no type.
pub(super) fn compare_types(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let [a, mold] = [0, 1].map(|position| dynamic_type(lower, reference.arg(position)));
    let descent = lower.runtime_value(&abi::program::DESCENT, &[a.info, mold.info]);
    let b = &mut lower.b;
    let has_type = b.compare_int(Comparison::Ne, mold.code, TypeCode::OTHER.0.into());
    let same_code = b.compare(Comparison::Eq, a.code, mold.code);
    let same_table = b.compare(Comparison::Eq, a.info, mold.info);
    let is_same_type = b.is_zero(descent);
    let same_table = b.or(same_table, is_same_type);
    let same = b.and(same_code, same_table);
    let answer = if reference.id == Intrinsic::SameTypeAs {
        b.and(same, has_type)
    } else {
        let extends = lower.b.compare_int(Comparison::Ge, descent, 0);
        let has_none = lower.b.not(has_type);
        let is_related = lower.b.or(same, extends);
        lower.b.or(is_related, has_none)
    };
    reference.result(lower, answer)
}
