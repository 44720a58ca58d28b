//! Which specific procedure fits a list of actual arguments, and why the others do not (F2018 15.5.5).

use fold::reference::Role;
use source::Diagnostic;
use tree::{ASSUMED_RANK, Attributes, CharacteristicsId, Dummy, Expr, ExprKind, Facts, Program, SymbolId, Type};

use super::association::{Actual, ListFault, associate_arguments, describe_list_fault};
use super::conditional::representative;
use crate::conformance::{Passing, accepts_type, ignores};
use crate::wording::{contrast_types, describe, describe_type_and_rank};

/// How many candidates a message explains.
const EXPLAINED: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub procedure: SymbolId,
    /// The position of a passed object that the list of actual arguments does not have, its type and its rank.
    pub passed: Option<(usize, Type, usize)>,
    /// For a type-bound operation, the operand that has the binding, and the index of that.
    pub binding: Option<(usize, usize)>,
}

impl Candidate {
    pub fn plain(procedure: SymbolId) -> Candidate {
        Candidate { procedure, passed: None, binding: None }
    }
}

enum Fit {
    Exact,
    Elemental,
    /// Only its execution part, which is still to come, can show that a typed dummy argument is a procedure.
    Undecided,
}

/// Why a candidate does not fit. The number is the index of an actual argument.
#[derive(Clone, Copy)]
enum Misfit {
    Role,
    List(ListFault),
    Argument(usize, Dummy),
    Attribute(SymbolId, &'static str),
    PassedType(SymbolId, Type),
    PassedRank,
}

/// The index of the candidate that fits. An elemental one is chosen only if no other does.
pub(super) fn choose(program: &Program, candidates: &[Candidate], actuals: &[Actual], role: Role) -> Option<usize> {
    let mut elemental = None;
    for (index, candidate) in candidates.iter().enumerate() {
        match fit(program, candidate, actuals, role) {
            Ok(Fit::Exact) => return Some(index),
            Ok(Fit::Elemental) => elemental = elemental.or(Some(index)),
            Ok(Fit::Undecided) | Err(_) => {}
        }
    }
    elemental
}

/// For a reference that nothing else fits, the index of the only candidate that may yet turn out to.
pub(super) fn only_undecided(
    program: &Program,
    candidates: &[Candidate],
    actuals: &[Actual],
    role: Role,
) -> Option<usize> {
    let may_fit = |&index: &usize| matches!(fit(program, &candidates[index], actuals, role), Ok(Fit::Undecided));
    let mut indexes = (0..candidates.len()).filter(may_fit);
    indexes.next().filter(|_| indexes.next().is_none())
}

fn fit(program: &Program, candidate: &Candidate, actuals: &[Actual], role: Role) -> Result<Fit, Misfit> {
    let id = program[candidate.procedure].as_procedure().ok_or(Misfit::Role)?.characteristics;
    if !has_role(program, id, role) {
        return Err(Misfit::Role);
    }
    let dummies = &program[id].dummies;
    let is_elemental = program[id].is_elemental;
    // The bindings of a type with kind parameters may differ in the kinds of their passed objects alone.
    if let Some((position, ty, _)) = candidate.passed
        && let Some(&Dummy::Entity(dummy)) = dummies.get(position)
        && !accepts_type(program, dummy, ty)
    {
        return Err(Misfit::PassedType(dummy, ty));
    }
    let passed = candidate.passed.map(|(position, ..)| position);
    let association = associate_arguments(program, dummies, actuals, passed).map_err(Misfit::List)?;
    let mut common_rank = candidate.passed.map_or(0, |(.., rank)| rank);
    if common_rank > 0 && !is_elemental {
        return Err(Misfit::PassedRank);
    }
    let mut fit = if is_elemental { Fit::Elemental } else { Fit::Exact };
    for (&dummy, index) in dummies.iter().zip(association) {
        let Some(index) = index else { continue };
        let misfit = Misfit::Argument(index, dummy);
        match (dummy, actuals[index].value.as_expr()) {
            (Dummy::AlternateReturn, None) => {}
            (Dummy::Entity(dummy), Some(actual)) => {
                if is_elemental && actual.rank > 0 {
                    if common_rank > 0 && common_rank != actual.rank {
                        return Err(misfit);
                    }
                    common_rank = actual.rank;
                }
                if !has_type_kind_and_rank(program, dummy, actual, Passing::of(&program[id])) {
                    return Err(misfit);
                }
                fit_attributes(program, dummy, representative(actual))?;
                if actual.ty == Type::Procedure
                    && !matches!(program.type_and_rank(dummy).0, Type::Procedure | Type::None)
                {
                    fit = Fit::Undecided;
                }
            }
            _ => return Err(misfit),
        }
    }
    Ok(fit)
}

fn has_type_kind_and_rank(program: &Program, dummy: SymbolId, actual: &Expr, passing: Passing) -> bool {
    let entity = &program[dummy];
    let (ty, rank) = program.type_and_rank(dummy);
    let fits_type = match (ty, actual.ty) {
        (_, Type::None) => return entity.is_allocatable_or_pointer() || entity.has(Attributes::OPTIONAL),
        (Type::Procedure, Type::Procedure) => return has_same_result(program, dummy, actual),
        (_, Type::Procedure) => program.may_become_procedure(dummy) && !ty.is_polymorphic(),
        (Type::Integer(_), Type::Boz) => true,
        _ => accepts_type(program, dummy, actual.ty),
    };
    let takes_any = ty == Type::Assumed && entity.as_object().is_some_and(|object| object.shape.is_assumed_size());
    fits_type
        && (rank == actual.rank
            || rank == ASSUMED_RANK
            || passing == Passing::Elementwise
            || takes_any
            || ignores(program, dummy, Facts::IGNORES_RANK))
}

/// Dummy procedures are told apart by their results alone.
fn has_same_result(program: &Program, dummy: SymbolId, actual: &Expr) -> bool {
    let (Some(wanted), Some(found)) = (program[dummy].as_procedure(), program.characteristics_of(actual)) else {
        return true;
    };
    let wanted = &program[wanted.characteristics];
    let found = &program[found];
    match (wanted.result, found.result) {
        (Some(wanted), Some(found)) => {
            let wanted = program.type_and_rank(wanted);
            let found = program.type_and_rank(found);
            wanted.1 == found.1 && (wanted.0 == found.0 || program.is_type_compatible(wanted.0, found.0))
        }
        (Some(_), None) => !found.is_explicit,
        (None, Some(_)) => !wanted.is_explicit,
        (None, None) => true,
    }
}

/// An allocatable dummy argument and a pointer one are distinguishable.
fn fit_attributes(program: &Program, dummy: SymbolId, actual: &Expr) -> Result<(), Misfit> {
    let entity = &program[dummy];
    if matches!(actual.kind, ExprKind::Null(_)) {
        Ok(())
    } else if entity.has(Attributes::ALLOCATABLE) && !program.is_allocatable(actual) {
        Err(Misfit::Attribute(dummy, "an allocatable variable"))
    } else if entity.has(Attributes::POINTER) && !entity.is_intent_in() && !program.is_pointer(actual) {
        Err(Misfit::Attribute(dummy, "a pointer"))
    } else {
        Ok(())
    }
}

/// Says why the nearest candidates do not fit.
pub(super) fn explain(
    program: &Program,
    mut diagnostic: Diagnostic,
    tried: &[Candidate],
    actuals: &[Actual],
    role: Role,
) -> Diagnostic {
    let misfit = |candidate: &Candidate| Some((candidate.procedure, fit(program, candidate, actuals, role).err()?));
    let mut misfits: Vec<(SymbolId, Misfit)> = tried.iter().filter_map(misfit).collect();
    misfits.sort_by_key(|(_, misfit)| match misfit {
        Misfit::Attribute(..) => 0,
        Misfit::Argument(index, _) => actuals.len() - index,
        Misfit::List(_) | Misfit::PassedType(..) | Misfit::PassedRank => actuals.len() + 1,
        Misfit::Role => actuals.len() + 2,
    });
    for &(procedure, misfit) in misfits.iter().take(EXPLAINED) {
        let reason = match misfit {
            Misfit::Role => if role == Role::Function { "is a subroutine" } else { "is a function" }.to_owned(),
            Misfit::List(fault) => describe_list_fault(program, fault, actuals),
            Misfit::Attribute(dummy, needed) => format!("needs {needed} for '{}'", program[dummy].name),
            Misfit::PassedType(dummy, ty) => {
                let [wanted, found] = contrast_types(program, program.type_and_rank(dummy).0, ty);
                format!("needs an object of {wanted}, not {found}")
            }
            Misfit::PassedRank => "is not elemental, so it needs a scalar object".to_owned(),
            Misfit::Argument(index, dummy) => match (dummy, actuals[index].value.as_expr()) {
                (Dummy::Entity(dummy), Some(actual)) => {
                    let (ty, rank) = program.type_and_rank(dummy);
                    let wanted = describe_type_and_rank(program, ty, rank);
                    let found = describe(program, actual);
                    let name = &program[dummy].name;
                    if ty == Type::Procedure && actual.ty == ty {
                        format!("needs a procedure with another result for '{name}'")
                    } else {
                        format!("needs {wanted} for '{name}', not {found}")
                    }
                }
                _ => "has its alternate returns in other positions".to_owned(),
            },
        };
        diagnostic = diagnostic.help(format!("'{}' {reason}", program[procedure].name));
    }
    if misfits.len() > EXPLAINED {
        diagnostic = diagnostic.help(format!("and {} more do not fit", misfits.len() - EXPLAINED));
    }
    diagnostic
}

pub(super) fn has_role(program: &Program, characteristics: CharacteristicsId, role: Role) -> bool {
    program[characteristics].result.is_some() == (role == Role::Function)
}
