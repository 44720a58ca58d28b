//! Whether an actual argument fits its dummy argument (F2018 15.5.2).

use tree::{
    ASSUMED_RANK, Attributes, Characteristics, Expr, Facts, Length, Object, Program, Shape, Symbol, SymbolId, Type,
};

use super::characteristics::procedure_difference;
use super::sequence::check_sequence_association;
use crate::wording::{contrast_types, describe, describe_type_and_rank, subject};

/// How an array argument meets its dummy argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Whole,
    Elementwise,
}

impl Passing {
    pub fn of(procedure: &Characteristics) -> Passing {
        if procedure.is_elemental { Passing::Elementwise } else { Passing::Whole }
    }
}

/// A clause whose subject is the dummy argument.
pub(super) type Fault = String;

pub(super) fn require(condition: bool, fault: &str) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(fault.to_owned()) }
}

pub(crate) fn check_null_argument(program: &Program, dummy: SymbolId, null: &Expr) -> Result<(), Fault> {
    let entity = &program[dummy];
    let (ty, rank) = program.type_and_rank(dummy);
    let is_allowed = entity.is_allocatable_or_pointer() || entity.has(Attributes::OPTIONAL);
    require(
        is_allowed || (rank == ASSUMED_RANK && null.ty != Type::None),
        "is not a pointer, allocatable or optional, so it cannot be NULL()",
    )?;
    require(
        !entity.has(Attributes::INTENT_OUT) || !entity.is_allocatable_or_pointer(),
        "is defined, so it cannot be NULL()",
    )?;
    if null.ty == Type::None {
        let has_assumed_length = entity.as_object().is_some_and(|it| matches!(it.ty.length, Some(Length::Assumed)));
        return require(
            rank != ASSUMED_RANK && !(has_assumed_length && entity.is_allocatable_or_pointer()),
            "takes its rank or length from the actual argument, so NULL() needs a MOLD",
        );
    }
    let fits = (ty == null.ty || program.is_type_compatible(ty, null.ty))
        && (rank == null.rank || rank == ASSUMED_RANK || !entity.is_allocatable_or_pointer());
    if fits { Ok(()) } else { Err(describe_mismatch(program, ty, rank, null)) }
}

pub(super) fn describe_mismatch(program: &Program, ty: Type, rank: usize, actual: &Expr) -> Fault {
    format!("must be {}, not {}", describe_type_and_rank(program, ty, rank), describe(program, actual))
}

pub(crate) fn check_procedure_argument(program: &Program, dummy: SymbolId, actual: &Expr) -> Result<(), Fault> {
    if actual.ty != Type::Procedure {
        return Err(describe_mismatch(program, Type::Procedure, 0, actual));
    }
    let entity = &program[dummy];
    let needs_pointer = entity.has(Attributes::POINTER) && !entity.is_intent_in();
    require(!needs_pointer || program.is_pointer(actual), "must be a procedure pointer")?;
    match procedure_difference(program, dummy, actual) {
        Some(difference) => Err(format!("does not match {}: {difference}", subject(program, actual))),
        None => Ok(()),
    }
}

pub(crate) fn check_data_argument(
    program: &Program,
    id: SymbolId,
    actual: &Expr,
    passing: Passing,
) -> Result<(), Fault> {
    let dummy = &program[id];
    let Some(object) = dummy.as_object() else { return Ok(()) };
    let ty = object.ty.base;
    if !accepts_type(program, id, actual.ty) {
        let [wanted, found] = contrast_types(program, ty, actual.ty);
        return Err(format!("must be {wanted}, not {found}"));
    }
    if let (Type::Assumed, Some(derived)) = (ty, actual.ty.derived()) {
        let derived = &program[derived];
        let is_plain = derived.bindings.is_empty() && derived.finals.is_empty() && derived.length_parameters.is_empty();
        require(is_plain, "has an assumed type, so it cannot take one with parameters, bindings or finalizers")?;
    }
    if !object.ty.length_parameters.is_empty() {
        length_parameter_difference(program, &program.whole_entity(id, actual.span), actual).map_or(Ok(()), Err)?;
    }
    if passing == Passing::Whole && !ignores(program, id, Facts::IGNORES_RANK) {
        check_argument_rank(program, dummy, object, actual)?;
    }
    if dummy.is_allocatable_or_pointer() {
        check_allocatable_or_pointer_argument(program, dummy, object, actual)?;
    } else if matches!(object.shape, Shape::AssumedRank) && dummy.is_intent_out() {
        // F2023 C841.
        let may_lack_size = program.is_whole_assumed_size(actual)
            || actual.rank == ASSUMED_RANK
                && !program.attribute_holder(actual).is_some_and(Symbol::is_allocatable_or_pointer);
        let has_allocatable = program.has_subobject_component(actual.ty, &|it| it.has(Attributes::ALLOCATABLE));
        let is_reset = actual.ty.is_polymorphic()
            || has_allocatable
            || program.has_default_initialization(actual.ty)
            || !program.finalizers(actual.ty, None).is_empty();
        require(
            !(may_lack_size && is_reset),
            "is INTENT(OUT) and is finalized or initialized, so it cannot take an array whose size may be unknown",
        )?;
    }
    if let Some(corank @ 1..) = object.coshape.rank() {
        let coarray = program.coarray_of(actual).ok_or("must be a coarray")?;
        require(!dummy.has(Attributes::ALLOCATABLE) || program.corank_of(coarray) == corank, "has another corank")?;
        let needs_contiguity = dummy.has(Attributes::CONTIGUOUS) || matches!(object.shape, Shape::Explicit(_));
        require(!needs_contiguity || program.is_simply_contiguous(actual), "must be simply contiguous")?;
    }
    require(
        !(ty.is_polymorphic() && actual.ty.is_polymorphic() && program.is_coindexed(actual)),
        "is polymorphic, so it cannot take a coindexed polymorphic object",
    )?;
    let volatile = Attributes::VOLATILE | Attributes::ASYNCHRONOUS;
    if dummy.own_attributes().intersects(volatile)
        && !dummy.has(Attributes::VALUE)
        && program.any_part_has(actual, volatile)
    {
        require(
            program.is_simply_contiguous(actual)
                || !program.is_declared_contiguous(dummy)
                || passing == Passing::Elementwise,
            "is VOLATILE or ASYNCHRONOUS and contiguous, so its actual argument must be simply contiguous",
        )?;
    }
    Ok(())
}

fn check_argument_rank(program: &Program, entity: &Symbol, dummy: &Object, actual: &Expr) -> Result<(), Fault> {
    let mismatch = || describe_mismatch(program, dummy.ty.base, dummy.shape.rank().unwrap_or(ASSUMED_RANK), actual);
    match &dummy.shape {
        Shape::AssumedRank => require(
            actual.ty != Type::Assumed
                || program
                    .whole_object(actual)
                    .is_none_or(|it| matches!(it.shape, Shape::Assumed(_) | Shape::AssumedRank)),
            "has an assumed rank, so an assumed-type actual argument must have an assumed shape or rank",
        ),
        Shape::Scalar if actual.rank > 0 => Err(format!("must be a scalar, not {}", describe(program, actual))),
        Shape::Explicit(_) if actual.rank == ASSUMED_RANK => Err(mismatch()),
        Shape::Explicit(_) => check_sequence_association(program, dummy, actual, entity.is(Facts::IGNORES_CONTIGUITY)),
        shape if shape.rank() != Some(actual.rank) => Err(mismatch()),
        _ => require(
            !program.is_whole_assumed_size(actual),
            "has an assumed shape, so it cannot take an assumed-size array",
        ),
    }
}

/// F2018 15.5.2.5 to 15.5.2.7.
fn check_allocatable_or_pointer_argument(
    program: &Program,
    dummy: &Symbol,
    object: &Object,
    actual: &Expr,
) -> Result<(), Fault> {
    if dummy.is(Facts::IGNORES_POINTER)
        && program.attribute_holder(actual).is_some_and(Symbol::is_allocatable_or_pointer)
    {
        require(!program.is_coindexed(actual), "cannot be coindexed")?;
    } else if dummy.has(Attributes::ALLOCATABLE) {
        require(program.is_allocatable(actual), "must be an allocatable variable")?;
        let loses_coarray =
            dummy.is_intent_out() && object.coshape.rank() == Some(0) && program.coarray_of(actual).is_some();
        require(!loses_coarray, "is INTENT(OUT) and allocatable but no coarray, so it cannot take a coarray")?;
        require(!program.is_coindexed(actual) || dummy.is_intent_in(), "cannot be coindexed")?;
    } else {
        require(
            !dummy.has(Attributes::CONTIGUOUS) || program.is_pointer(actual) || program.is_simply_contiguous(actual),
            "must be simply contiguous",
        )?;
        require(!program.is_coindexed(actual), "cannot be coindexed")?;
        if !program.is_pointer(actual) {
            require(dummy.is_intent_in(), "must be a pointer")?;
            return require(
                program.is_target(actual) && !program.has_vector_subscript(actual),
                "must be a pointer or a target",
            );
        }
    }
    let ty = object.ty.base;
    // The standard also forbids a polymorphic actual argument for a dummy argument that is not; no compiler does.
    let is_same = (actual.ty.is_polymorphic() || !ty.is_polymorphic()) && program.is_same_type(ty, actual.ty);
    if !is_same && !dummy.is_intent_in() {
        let [wanted, found] = contrast_types(program, ty, actual.ty);
        return Err(format!("must be exactly {wanted}, not {found}"));
    }
    if ty.is_character() {
        let is_deferred = matches!(object.ty.length, Some(Length::Deferred));
        require(
            is_deferred == program.has_deferred_length(actual),
            "and its actual argument must both have a deferred length, or neither",
        )?;
        if let (Some(needed), Some(given)) = (object.ty.constant_length(), tree::shape::length(program, actual))
            && needed != given
        {
            return Err(format!("must have length {needed}, not {given}"));
        }
    }
    Ok(())
}

/// A number that is passed by value travels as its own type, so nothing of that can be ignored.
pub(crate) fn ignores(program: &Program, dummy: SymbolId, what: Facts) -> bool {
    let entity = &program[dummy];
    entity.is(what) && !(entity.has(Attributes::VALUE) && program.type_and_rank(dummy).0.kind().is_some())
}

/// Whether a dummy data object can take an actual argument of this type.
pub(crate) fn accepts_type(program: &Program, dummy: SymbolId, actual: Type) -> bool {
    let ty = program.type_and_rank(dummy).0;
    let is_data = !matches!(actual, Type::Procedure | Type::Boz | Type::None);
    let differs_in_kind = ty.kind().is_some() && std::mem::discriminant(&ty) == std::mem::discriminant(&actual);
    program.is_type_compatible(ty, actual)
        || (ignores(program, dummy, Facts::IGNORES_TYPE) && is_data)
        || (ignores(program, dummy, Facts::IGNORES_KIND) && differs_in_kind)
}

/// A clause that says which length parameter of two entities is known to differ, as the first one's.
pub(crate) fn length_parameter_difference(program: &Program, wanted: &Expr, given: &Expr) -> Option<String> {
    program[wanted.ty.derived()?].length_parameters.iter().enumerate().find_map(|(index, &parameter)| {
        let value = |entity| tree::shape::length_parameter(program, entity, index);
        let (wanted, given) = value(wanted).zip(value(given)).filter(|(wanted, given)| wanted != given)?;
        Some(format!("has the parameter {} = {wanted}, not {given}", program[parameter].name))
    })
}
