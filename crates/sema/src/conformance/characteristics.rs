//! Comparing the characteristics of two procedures (F2018 15.3).

use tree::{
    Attributes, Characteristics, CharacteristicsId, Dummy, Expr, Facts, Length, Object, ProcedureKind, Program, Shape,
    SymbolId, SymbolKind, Type,
};

use crate::wording::counted;

/// What two entities that are compared are to their procedures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Position {
    Argument,
    PassedObject,
    Result,
}

/// The attributes that are characteristics, with their names.
const ATTRIBUTES: [(Attributes, &str); 9] = [
    (Attributes::INTENT_IN.union(Attributes::INTENT_OUT), "INTENT"),
    (Attributes::OPTIONAL, "OPTIONAL"),
    (Attributes::ALLOCATABLE, "ALLOCATABLE"),
    (Attributes::POINTER, "POINTER"),
    (Attributes::CONTIGUOUS, "CONTIGUOUS"),
    (Attributes::TARGET, "TARGET"),
    (Attributes::VALUE, "VALUE"),
    (Attributes::VOLATILE, "VOLATILE"),
    (Attributes::ASYNCHRONOUS, "ASYNCHRONOUS"),
];

/// Interfaces may refer to each other through their dummy procedures, so the comparison stops at this depth.
const DEPTH: usize = 4;

/// How two explicit interfaces differ, ignoring the type of the argument at `passed`. `actual` may be pure where
/// `expected` is not. Whether they are elemental or BIND(C) is left to the caller.
pub(crate) fn characteristics_difference(
    program: &Program,
    expected: CharacteristicsId,
    actual: CharacteristicsId,
    passed: Option<usize>,
) -> Option<String> {
    if program[expected].is_pure && !program[actual].is_pure {
        return Some("it is not pure".to_owned());
    }
    if program[expected].is_simple && !program[actual].is_simple {
        return Some("it is not simple".to_owned());
    }
    interface_difference(program, expected, actual, passed, DEPTH)
}

/// Why a procedure cannot be associated with a dummy procedure or a procedure pointer.
pub(crate) fn procedure_difference(program: &Program, entity: SymbolId, actual: &Expr) -> Option<String> {
    let expected = program[entity].as_procedure()?.characteristics;
    let given = program.characteristics_of(actual)?;
    let holder = program.attribute_holder(actual)?;
    let wanted = &program[expected];
    let found = &program[given];
    if wanted.is_explicit && found.is_explicit {
        let is_intrinsic = matches!(holder.as_procedure()?.kind, ProcedureKind::SpecificIntrinsic(_));
        // A specific intrinsic has its INTENT(IN) whether or not the interface that it is given for says so.
        return characteristics_difference(program, expected, given, None)
            .filter(|it| !(is_intrinsic && it.ends_with("INTENT")));
    }
    // A dummy procedure may be passed on to one that knows its interface.
    if program[entity].has(Attributes::POINTER)
        && let Some(reason) =
            why_interface_must_be_explicit(program, wanted).or_else(|| why_interface_must_be_explicit(program, found))
    {
        return Some(format!("one of them {reason}, so both need an explicit interface"));
    }
    let is_subroutine = wanted.is_explicit || program[entity].is(Facts::SUBROUTINE);
    match (wanted.result, found.result) {
        (Some(wanted), Some(found)) => entity_difference(program, wanted, found, Position::Result, DEPTH)
            .map(|it| format!("the result differs in {it}")),
        (Some(_), None) if found.is_explicit || holder.is(Facts::SUBROUTINE) => Some("it is not a function".to_owned()),
        (None, Some(_)) if is_subroutine => Some("it is not a subroutine".to_owned()),
        _ => None,
    }
}

/// F2018 15.4.2.2, as far as the calling convention depends on it.
pub(crate) fn why_interface_must_be_explicit(program: &Program, procedure: &Characteristics) -> Option<String> {
    let descriptive = Attributes::ALLOCATABLE | Attributes::POINTER;
    let needs_it = |dummy: &Dummy| {
        let Dummy::Entity(dummy) = dummy else { return None };
        let entity = &program[*dummy];
        let sort = match entity.as_object().map(|object| (&object.shape, object.ty.base)) {
            _ if entity.has(Attributes::OPTIONAL) => "optional",
            _ if entity.has(Attributes::VALUE) => "VALUE",
            _ if entity.attributes.intersects(descriptive) => "allocatable or pointer",
            Some((Shape::Assumed(_) | Shape::AssumedRank, _)) => "assumed-shape or assumed-rank",
            Some((_, ty)) if ty.is_polymorphic() => "polymorphic",
            _ => return None,
        };
        Some(format!("has the {sort} argument '{}'", entity.name))
    };
    let has_descriptive_result = procedure.result.map(|result| &program[result]).is_some_and(|result| {
        result.attributes.intersects(descriptive)
            || result.as_object().is_some_and(|object| {
                let has_variable_length =
                    matches!(object.ty.length, Some(Length::Explicit(_))) && object.ty.constant_length().is_none();
                object.shape.rank() != Some(0) || has_variable_length
            })
    });
    let of_result = || has_descriptive_result.then(|| "has a result that is not a plain scalar".to_owned());
    procedure.dummies.iter().find_map(needs_it).or_else(of_result)
}

fn interface_difference(
    program: &Program,
    expected: CharacteristicsId,
    actual: CharacteristicsId,
    passed: Option<usize>,
    depth: usize,
) -> Option<String> {
    let wanted = &program[expected];
    let found = &program[actual];
    if expected == actual || depth == 0 || !wanted.is_explicit || !found.is_explicit {
        return None;
    }
    match (wanted.result, found.result) {
        (Some(_), None) => return Some("it is not a function".to_owned()),
        (None, Some(_)) => return Some("it is not a subroutine".to_owned()),
        (Some(wanted), Some(found)) => {
            if let Some(difference) = entity_difference(program, wanted, found, Position::Result, depth) {
                return Some(format!("the result differs in {difference}"));
            }
        }
        (None, None) => {}
    }
    if wanted.dummies.len() != found.dummies.len() {
        return Some(format!("it has {}, not {}", counted(found.dummies.len(), "argument"), wanted.dummies.len()));
    }
    wanted.dummies.iter().zip(&found.dummies).enumerate().find_map(|(position, pair)| match pair {
        (Dummy::Entity(wanted), Dummy::Entity(found)) => {
            let position = if Some(position) == passed { Position::PassedObject } else { Position::Argument };
            let difference = entity_difference(program, *wanted, *found, position, depth)?;
            Some(format!("argument '{}' differs in {difference}", program[*found].name))
        }
        (Dummy::AlternateReturn, Dummy::AlternateReturn) => None,
        _ => Some(format!("argument {} is an alternate return in only one", position + 1)),
    })
}

/// The characteristic in which two dummy arguments or two function results differ.
fn entity_difference(
    program: &Program,
    expected: SymbolId,
    actual: SymbolId,
    position: Position,
    depth: usize,
) -> Option<&'static str> {
    let wanted = &program[expected];
    let found = &program[actual];

    let difference = match (&wanted.kind, &found.kind) {
        (SymbolKind::Object(wanted), SymbolKind::Object(found)) => object_difference(program, wanted, found, position),
        (SymbolKind::Procedure(wanted), SymbolKind::Procedure(found)) => {
            interface_difference(program, wanted.characteristics, found.characteristics, None, depth - 1)
                .map(|_| "its interface")
        }
        _ if program.may_become_procedure(expected) || program.may_become_procedure(actual) => None,
        _ => Some("being a procedure"),
    };
    let of_results = Attributes::ALLOCATABLE | Attributes::POINTER | Attributes::CONTIGUOUS;
    let differing = (wanted.own_attributes() ^ found.own_attributes())
        & if position == Position::Result { of_results } else { Attributes::all() };
    difference
        .or_else(|| ATTRIBUTES.iter().find(|(attribute, _)| differing.intersects(*attribute)).map(|(_, name)| *name))
}

fn object_difference(program: &Program, wanted: &Object, found: &Object, position: Position) -> Option<&'static str> {
    let one = wanted.ty.base;
    let other = found.ty.base;
    let is_same_type = program.is_same_type(one, other) && one.is_polymorphic() == other.is_polymorphic();
    let is_unknown = |ty| matches!(ty, Type::Error | Type::None);
    let is_same_length = match (&wanted.ty.length, &found.ty.length) {
        (Some(Length::Explicit(_)), Some(Length::Explicit(_))) => {
            wanted.ty.constant_length().zip(found.ty.constant_length()).is_none_or(|(one, other)| one == other)
        }
        (Some(Length::Deferred), Some(other)) | (Some(other), Some(Length::Deferred)) => {
            matches!(other, Length::Deferred)
        }
        (Some(one), Some(other)) => {
            position == Position::Result || std::mem::discriminant(one) == std::mem::discriminant(other)
        }
        _ => true,
    };
    if !(is_same_type || position == Position::PassedObject || is_unknown(one) || is_unknown(other)) {
        Some("type")
    } else if !is_same_length {
        Some("length")
    } else if wanted.shape.rank() != found.shape.rank() {
        Some("rank")
    } else if !is_same_shape(&wanted.shape, &found.shape) {
        Some("shape")
    } else {
        (wanted.coshape.rank() != found.coshape.rank()).then_some("corank")
    }
}

/// As far as constants show.
fn is_same_shape(one: &Shape, other: &Shape) -> bool {
    std::mem::discriminant(one) == std::mem::discriminant(other)
        && one.constant_extents().zip(other.constant_extents()).is_none_or(|(one, other)| one == other)
}
