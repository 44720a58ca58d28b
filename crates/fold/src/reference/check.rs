//! The rules of single intrinsics that the patterns of their rows cannot state.

use source::Diagnostic;
use tree::{
    ASSUMED_RANK, Attributes, Base, Characteristics, Constant, Designator, Dummy, Expr, ExprKind, Length, MAX_RANK,
    Part, Program, Scalar, SymbolId, Type,
};

use super::Intrinsic;
use super::matcher::{Checked, Reference, common_type, is_assumed_size, is_pointer};
use crate::text::{type_name, type_names};
use crate::{Context, shape};

/// The operation keeps the kind of its argument, and KIND converts its result.
pub(super) fn converted_result(context: &mut Context, call: &mut Reference) -> Checked {
    call.converted = Some(call.with_given_kind(context.program, Type::Real, call.ty.kind().unwrap_or(0))?);
    Ok(())
}

pub(super) fn equal_lengths(context: &mut Context, call: &mut Reference) -> Checked {
    let length = |position| shape::length(context.program, call.arg(position).filter(|arg| arg.ty.is_character())?);
    let Some(first) = length(0) else { return Ok(()) };
    match (1..call.args.len()).find_map(|at| length(at).filter(|&other| other != first).map(|other| (at, other))) {
        Some((position, other)) => call.fault(position, &format!("must have length {first}, not {other}")),
        None => Ok(()),
    }
}

pub(super) fn out_of_range(_: &mut Context, call: &mut Reference) -> Checked {
    let rounds = matches!((call.type_of(0), call.type_of(1)), (Type::Real(_), Type::Integer(_) | Type::Unsigned(_)));
    call.require(rounds || call.arg(2).is_none(), 2, "needs a real 'x' and an integer 'mold'")
}

/// ETIME and DTIME are older than kinds.
pub(super) fn times(context: &mut Context, call: &mut Reference) -> Checked {
    let is_single = |it: &Expr| it.ty == Type::Real(4) || it.ty == Type::Real(context.kinds.real);
    (0..call.args.len()).try_for_each(|at| call.require(call.arg(at).is_none_or(is_single), at, "must be default real"))
}

pub(super) fn some_argument(context: &mut Context, call: &mut Reference) -> Checked {
    if call.args.iter().all(Option::is_none) {
        let message = format!("{} should have at least one argument", call.row.title());
        context.report(Diagnostic::portability("portability", call.span, message));
    }
    Ok(())
}

/// The smallest kind of integer that has room for all the bits of a BOZ literal.
pub fn kind_for_boz(literal: &Expr) -> Option<u8> {
    let bits = literal.as_constant().filter(|_| literal.ty == Type::Boz)?.as_scalar()?.as_integer()? as u128;
    Some((128 - bits.leading_zeros()).div_ceil(8).next_power_of_two() as u8)
}

/// A BOZ literal keeps all its bits.
pub(super) fn bit_comparison(context: &mut Context, call: &mut Reference) -> Checked {
    for position in 0..2 {
        if let Some(needed) = call.arg(position).and_then(kind_for_boz) {
            call.convert(context, position, Type::Integer(needed.max(call.type_of(1 - position).kind().unwrap_or(1))));
        }
    }
    Ok(())
}

/// IBITS and MVBITS, whose third argument is the length of a field.
pub(super) fn bit_field(_: &mut Context, call: &mut Reference) -> Checked {
    let bits = 8 * i64::from(call.type_of(0).kind().unwrap_or(0));
    for start in [1, 4] {
        if let (Some(first), Some(length)) =
            (call.arg(start).and_then(Expr::as_i64), call.arg(2).and_then(Expr::as_i64))
        {
            call.require(first + length <= bits, start, &format!("plus 'len' must be at most {bits}"))?;
        }
    }
    Ok(())
}

pub(super) fn one_character(context: &mut Context, call: &mut Reference) -> Checked {
    match call.arg(0).and_then(|text| shape::length(context.program, text)) {
        Some(0) => call.fault(0, "must have length 1, not 0"),
        Some(length @ 2..) => {
            let message = call.row.complaint(0, &format!("should have length 1, not {length}"));
            context.report(Diagnostic::warning("portability", call.span, message));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn deferred_length(program: &Program, call: &Reference, position: usize) -> Checked {
    let object = call.arg(position).and_then(|arg| program.attribute_holder(arg)?.as_object());
    let is_deferred = object.is_none_or(|object| matches!(object.ty.length, Some(Length::Deferred)));
    call.require(is_deferred, position, "must have a deferred length")
}

pub(super) fn tokenize(context: &mut Context, call: &mut Reference) -> Checked {
    deferred_length(context.program, call, 2)?;
    deferred_length(context.program, call, 3)
}

/// DOT_PRODUCT and MATMUL.
pub(super) fn product(context: &mut Context, call: &mut Reference) -> Checked {
    for position in 0..2 {
        call.require(call.rank_of(position) <= 2, position, "must have rank 1 or 2")?;
        if call.ty.is_unsigned() {
            call.convert(context, position, call.ty);
        }
    }
    call.require(
        call.row.id == Some(Intrinsic::DotProduct) || call.rank > 0,
        1,
        "must have rank 2 when 'matrix_a' has rank 1",
    )?;
    let extents = |position| call.arg(position).map_or(Vec::new(), |arg| shape::extents(context.program, arg));
    match (extents(0).last(), extents(1).first()) {
        (Some(Some(left)), Some(Some(right))) if left != right => {
            call.fault(1, &format!("must have extent {left} in dimension 1, not {right}"))
        }
        _ => Ok(()),
    }
}

pub(super) fn findloc(context: &mut Context, call: &mut Reference) -> Checked {
    let Some(ty) = common_type(call.type_of(0), call.type_of(1)) else {
        return call.fault(1, &format!("must be comparable with {}", type_name(context.program, call.type_of(0))));
    };
    call.convert(context, 0, ty);
    call.convert(context, 1, ty);
    Ok(())
}

fn characteristics<'a>(program: &'a Program, procedure: &Expr) -> Option<&'a Characteristics> {
    Some(&program[program.attribute_holder(procedure)?.as_procedure()?.characteristics])
}

/// REDUCE and CO_REDUCE.
pub(super) fn operation(context: &mut Context, call: &mut Reference) -> Checked {
    let program = context.program;
    let has_allocatable = program.has_subobject_component(call.type_of(0), &|it| it.has(Attributes::ALLOCATABLE));
    let is_collective = call.row.id == Some(tree::intrinsic::Intrinsic::CoReduce);
    call.require(!(is_collective && has_allocatable), 0, "must have no allocatable component")?;
    let Some(operation) = call.arg(1).and_then(|operation| characteristics(program, operation)) else { return Ok(()) };
    let (Some(result), [Dummy::Entity(first), Dummy::Entity(second)]) = (operation.result, &operation.dummies[..])
    else {
        return call.fault(1, "must be a function of two arguments, with an explicit interface");
    };
    call.require(operation.is_pure, 1, "must be pure")?;
    for symbol in [result, *first, *second].map(|id| &program[id]) {
        let fits = symbol.as_object().is_some_and(|object| {
            program.is_same_type(object.ty.base, call.type_of(0))
                && !object.ty.base.is_polymorphic()
                && object.shape.rank() == Some(0)
        });
        let ty = type_name(program, call.type_of(0));
        call.require(fits, 1, &format!("must have scalar arguments and a scalar result of {ty}"))?;
        let forbidden = Attributes::ALLOCATABLE | Attributes::POINTER | Attributes::OPTIONAL;
        call.require(
            !symbol.attributes.intersects(forbidden),
            1,
            "must have no allocatable, pointer or optional argument",
        )?;
    }
    let passing =
        |id: SymbolId| program[id].attributes & (Attributes::ASYNCHRONOUS | Attributes::TARGET | Attributes::VALUE);
    call.require(passing(*first) == passing(*second), 1, "must have two arguments with the same attributes")
}

pub(super) fn eoshift(context: &mut Context, call: &mut Reference) -> Checked {
    call.require(call.arg(2).is_some() || call.ty.kind().is_some(), 2, "is needed for an array of a derived type")?;
    equal_lengths(context, call)
}

pub(super) fn reshape(context: &mut Context, call: &mut Reference) -> Checked {
    let size = |position| shape::size(context.program, call.arg(position)?);
    let Some(rank) = size(1) else { return call.fault(1, "must have a constant size") };
    call.require((1..=MAX_RANK as i64).contains(&rank), 1, &format!("must have from 1 to {MAX_RANK} elements"))?;
    let values = |position| {
        let elements = &call.arg(position)?.as_constant()?.elements;
        elements.iter().map(|value| value.as_integer()).collect::<Option<Vec<_>>>()
    };
    let is_permutation = size(3).is_none_or(|size| size == rank)
        && values(3).is_none_or(|order| (1..=rank.into()).all(|dimension| order.contains(&dimension)));
    call.require(is_permutation, 3, &format!("must be a permutation of 1 to {rank}"))?;
    if let (Some(extents), Some(available), None) = (values(1), size(0), call.arg(2)) {
        let needed = extents.into_iter().fold(1, i128::saturating_mul);
        call.require(
            needed <= available.into(),
            0,
            &format!("must have at least {needed} elements, as there is no padding"),
        )?;
    }
    call.rank = rank as usize;
    equal_lengths(context, call)
}

pub(super) fn spread(_: &mut Context, call: &mut Reference) -> Checked {
    call.rank = call.rank_of(0) + 1;
    call.require(call.rank <= MAX_RANK, 0, &format!("must have a rank below {MAX_RANK}"))?;
    match call.arg(1).and_then(Expr::as_i64) {
        Some(dim) if dim < 1 || dim > call.rank as i64 => {
            call.fault(1, &format!("must be from 1 to {}, not {dim}", call.rank))
        }
        _ => Ok(()),
    }
}

pub(super) fn transfer(context: &mut Context, call: &mut Reference) -> Checked {
    call.rank = usize::from(call.rank_of(1) > 0 || call.arg(2).is_some());
    let element = |position| shape::element_size(context.program, call.arg(position)?);
    let has_bytes = element(0).is_some_and(|size| size > 0)
        && call.arg(0).and_then(|source| shape::size(context.program, source)).is_some_and(|size| size > 0);
    call.require(!(has_bytes && call.rank_of(1) > 0 && element(1) == Some(0)), 1, "must not have elements of size zero")
}

fn is_null_or_target(program: &Program, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Null(_)) || program.is_target(expr)
}

pub(super) fn associated(context: &mut Context, call: &mut Reference) -> Checked {
    let program = context.program;
    let Some(pointer) = call.arg(0) else { return Ok(()) };
    call.require(is_pointer(program, pointer), 0, "must be a pointer")?;
    let Some(target) = call.arg(1).filter(|target| target.ty != Type::None && pointer.ty != Type::None) else {
        return Ok(());
    };
    let is_procedure = pointer.ty == Type::Procedure;
    if is_procedure || target.ty == Type::Procedure {
        return call.require(
            pointer.ty == target.ty,
            1,
            if is_procedure { "must be a procedure" } else { "must be a data object" },
        );
    }
    call.require(is_null_or_target(program, target), 1, "must be a pointer or a target")?;
    call.require(!program.has_vector_subscript(target), 1, "must not have a vector subscript")?;
    let is_compatible = match (pointer.ty, target.ty.derived()) {
        (Type::Class(base), Some(extension)) => program.extends(extension, base),
        (Type::Derived(id), _) if target.ty == Type::Unlimited => program[id].is_sequence || program[id].is_bind_c(),
        (ty, _) => ty == Type::Unlimited || program.is_same_type(ty, target.ty),
    };
    let [wanted, found] = type_names(program, [pointer.ty, target.ty]);
    call.require(is_compatible, 1, &format!("must be compatible with {wanted}, not {found}"))?;
    let ranks_agree = pointer.rank == target.rank || [pointer.rank, target.rank].contains(&ASSUMED_RANK);
    call.require(ranks_agree, 1, "must have the rank of 'pointer'")
}

pub(super) fn is_contiguous(context: &mut Context, call: &mut Reference) -> Checked {
    if call.rank_of(0) == 0 {
        context.report(Diagnostic::portability("portability", call.span, call.row.complaint(0, "should be an array")));
    }
    call.require(call.arg(0).is_none_or(|it| !matches!(it.kind, ExprKind::Null(_))), 0, "must not be a null pointer")
}

/// The integer arguments with these keywords must have at least this kind.
fn least_kind(call: &Reference, keywords: &[&str], least: u8) -> Checked {
    let mut named = (0..call.args.len()).filter(|&at| keywords.contains(&call.row.dummy(at).name));
    let problem = format!("must have at least the kind {least}");
    named.try_for_each(|at| call.require(call.type_of(at).kind().is_none_or(|kind| kind >= least), at, &problem))
}

pub(super) fn lengths_and_status(_: &mut Context, call: &mut Reference) -> Checked {
    least_kind(call, &["length", "status"], 2)
}

pub(super) fn default_status(_: &mut Context, call: &mut Reference) -> Checked {
    least_kind(call, &["status"], 4)
}

pub(super) fn execute_command_line(_: &mut Context, call: &mut Reference) -> Checked {
    least_kind(call, &["exitstat"], 4)?;
    least_kind(call, &["cmdstat"], 2)
}

pub(super) fn complex(_: &mut Context, call: &mut Reference) -> Checked {
    call.require([call.type_of(0), call.type_of(1)] != [Type::Boz; 2], 1, "must not be a BOZ literal when 'x' is one")
}

pub(super) fn null(context: &mut Context, call: &mut Reference) -> Checked {
    let is_handle = |mold: &Expr| {
        is_pointer(context.program, mold)
            || context.program.attribute_holder(mold).is_some_and(|symbol| symbol.is_allocatable_or_pointer())
    };
    call.require(call.arg(0).is_none_or(is_handle), 0, "must be a pointer or allocatable")
}

pub(super) fn extensible(context: &mut Context, call: &mut Reference) -> Checked {
    for position in 0..2 {
        let definition = call.type_of(position).derived().map(|id| &context.program[id]);
        let is_extensible = definition.is_none_or(|definition| !definition.is_sequence && !definition.is_bind_c());
        call.require(is_extensible, position, "must be of an extensible type")?;
    }
    Ok(())
}

pub(super) fn present(context: &mut Context, call: &mut Reference) -> Checked {
    let is_name = call.arg(0).is_some_and(|arg| arg.as_designator().is_some());
    call.require(is_name && shape::may_be_absent(context.program, call.arg(0)), 0, "must be an optional dummy argument")
}

/// The inquiry does not need the last extent of an assumed-size array.
pub(super) fn has_size(context: &mut Context, call: &mut Reference) -> Checked {
    let Some(array) = call.arg(0).filter(|array| is_assumed_size(context.program, array)) else { return Ok(()) };
    match call.row.dim_position().map(|position| call.arg(position)) {
        Some(Some(dim)) => call.require(
            dim.as_i64() != Some(array.rank as i64),
            1,
            "must not be the last dimension of an assumed-size array",
        ),
        Some(None) => call.fault(1, "is needed for an assumed-size array"),
        None => call.fault(0, "must not be an assumed-size array"),
    }
}

pub(super) fn move_alloc(context: &mut Context, call: &mut Reference) -> Checked {
    let program = context.program;
    let from = call.type_of(0);
    let to = call.type_of(1);
    let is_compatible = match (to, from.derived()) {
        (Type::Class(base), Some(extension)) => program.extends(extension, base),
        _ => to == Type::Unlimited || (!from.is_polymorphic() && program.is_same_type(from, to)),
    };
    let [from, to] = type_names(program, [from, to]);
    call.require(is_compatible, 1, &format!("is {to}, which cannot take over {from}"))?;
    call.require(call.rank_of(0) == call.rank_of(1), 1, "must have the rank of 'from'")?;
    let corank = |position| call.arg(position).map(|arg| shape::corank(program, arg));
    call.require(corank(0) == corank(1), 1, "must have the corank of 'from'")
}

pub(super) fn random_seed(context: &mut Context, call: &mut Reference) -> Checked {
    let is_surely_present = |&position: &usize| {
        call.arg(position).is_some_and(|arg| {
            !shape::may_be_absent(context.program, Some(arg))
                && !context.program.attribute_holder(arg).is_some_and(|symbol| symbol.is_allocatable_or_pointer())
        })
    };
    if let Some(second) = (0..3).filter(is_surely_present).nth(1) {
        return call.fault(second, "must be the only argument");
    }
    let least = abi::intrinsics::SEED_SIZE as i64;
    for position in [1, 2] {
        let size = call.arg(position).and_then(|seed| shape::size(context.program, seed));
        if size.is_some_and(|size| size < least) {
            let message = call.row.complaint(position, &format!("should have at least {least} elements"));
            context.report(Diagnostic::warning("portability", call.span, message));
        }
    }
    Ok(())
}

pub(super) fn image_index(context: &mut Context, call: &mut Reference) -> Checked {
    let corank = call.arg(0).map_or(0, |coarray| shape::corank(context.program, coarray));
    let size = call.arg(1).and_then(|cosubscripts| shape::size(context.program, cosubscripts));
    call.require(size.is_none_or(|size| size == corank as i64), 1, &format!("must have {corank} elements"))
}

pub(super) fn atomic(context: &mut Context, call: &mut Reference) -> Checked {
    let (atom, value) = if call.row.id == Some(Intrinsic::AtomicRef) { (1, 0) } else { (0, 1) };
    let is_shared = call.arg(atom).is_some_and(|atom| {
        let is_coindexed =
            |designator: &Designator| designator.parts.iter().any(|part| matches!(part, Part::ImageSelector { .. }));
        shape::corank(context.program, atom) > 0 || atom.as_designator().is_some_and(is_coindexed)
    });
    call.require(is_shared, atom, "must be a coarray or coindexed")?;
    call.require(common_type(call.type_of(0), call.type_of(1)).is_some(), value, "must have the type of 'atom'")
}

pub(super) fn c_f_pointer(context: &mut Context, call: &mut Reference) -> Checked {
    let rank = call.rank_of(1);
    call.require(rank == 0 || call.arg(2).is_some(), 2, "is needed when 'fptr' is an array")?;
    for position in [2, 3] {
        let Some(vector) = call.arg(position) else { continue };
        call.require(rank > 0, position, "must be absent when 'fptr' is a scalar")?;
        let fits = shape::size(context.program, vector).is_none_or(|size| size == rank as i64);
        call.require(fits, position, &format!("must have one element for each of the {rank} dimensions of 'fptr'"))?;
    }
    call.require(!call.type_of(1).is_polymorphic(), 1, "must not be polymorphic")
}

pub(super) fn c_f_strpointer(context: &mut Context, call: &mut Reference) -> Checked {
    let program = context.program;
    if let Some(array) = call.arg(0).filter(|array| array.rank > 0) {
        call.require(is_null_or_target(program, array), 0, "must be a pointer or a target")?;
        call.require(shape::length(program, array).is_none_or(|length| length == 1), 0, "must have length 1")?;
        let has_limit = call.arg(2).is_some() || !is_assumed_size(program, array);
        call.require(has_limit, 2, "is needed for an assumed-size array")?;
    }
    deferred_length(program, call, 1)
}

pub(super) fn c_loc(context: &mut Context, call: &mut Reference) -> Checked {
    let is_target = call.arg(0).is_some_and(|object| is_null_or_target(context.program, object));
    call.require(is_target, 0, "must be a pointer or a target")?;
    call.require(!call.type_of(0).is_polymorphic(), 0, "must not be polymorphic")
}

pub(super) fn loc(context: &mut Context, call: &mut Reference) -> Checked {
    let has_address = call.arg(0).is_some_and(|arg| match &arg.kind {
        ExprKind::Designator(designator) => matches!(designator.base, Base::Symbol(_)),
        _ => is_pointer(context.program, arg),
    });
    call.require(has_address, 0, "must be a variable or a procedure")
}

pub(super) fn cmplx(context: &mut Context, call: &mut Reference) -> Checked {
    // The standard's form for a complex argument has KIND in the second place.
    if let (Type::Complex(_), [_, second @ Some(Expr { ty: Type::Integer(_), rank: 0, .. }), kind @ None]) =
        (call.type_of(0), &mut call.args[..])
        && second.as_ref().is_some_and(|it| it.as_i64().is_some())
    {
        std::mem::swap(second, kind);
        call.ty = call.with_given_kind(context.program, Type::Complex, context.kinds.real)?;
    }
    call.require(
        call.arg(1).is_none() || !matches!(call.type_of(0), Type::Complex(_)),
        1,
        "must be absent when 'x' is complex",
    )
}

/// FGET and FPUT become FGETC and FPUTC of a preconnected unit.
pub(super) fn standard_unit(_: &mut Context, call: &mut Reference) -> Checked {
    let unit = Scalar::Integer(if call.row.id == Some(Intrinsic::Fgetc) { 5 } else { 6 });
    call.args.insert(0, Some(Expr::constant(Constant::scalar(Type::Integer(4), unit), call.span)));
    Ok(())
}
