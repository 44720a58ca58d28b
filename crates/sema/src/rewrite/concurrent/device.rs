//! What keeps a DO CONCURRENT from a device. It has no clauses, so all that it needs must be found and brought back.

use analysis::{Parts, accesses, needs};
use tree::{Attributes, Expr, Facts, Part, Program, Stmt, Symbol, SymbolId};

use super::sharing::Loops;

pub(super) fn obstacle(program: &Program, loops: &Loops, statement: &Stmt) -> Option<String> {
    let block = std::slice::from_ref(statement);
    let mut definitions = accesses(program, block).definitions.into_iter();
    let is_changed = |&(id, variable): &(SymbolId, Option<&Expr>)| {
        !loops.is_inside(program, id) && variable.is_some_and(|it| holds_status(program, it))
    };
    if let Some((id, _)) = definitions.find(is_changed) {
        return Some(format!("it may change what is allocated or associated in '{}'", program[id].name));
    }
    needs(program, block).variables.iter().find_map(|(&id, need)| {
        let problem = match program[id].as_object()? {
            _ if loops.is_inside(program, id) => return None,
            object if object.shape.is_assumed_size() => "has an assumed size",
            _ if program[id].is(Facts::DECLARE_TARGET)
                && !program[id].is(Facts::LINKED)
                && !program[id].is_allocatable_or_pointer() =>
            {
                "is in DECLARE TARGET, so the device has a value of its own"
            }
            _ if hides_pointer(program, id, &need.parts) => {
                "has a pointer component that it may follow without naming it"
            }
            _ => return None,
        };
        Some(format!("'{}' {problem}", program[id].name))
    })
}

/// Whether a variable is, or has in it, a whole pointer or allocatable.
fn holds_status(program: &Program, variable: &Expr) -> bool {
    let Some(designator) = variable.as_designator() else { return false };
    let is_whole = matches!(designator.parts.last(), None | Some(Part::Component(_)));
    is_whole && designator.symbols().last().is_some_and(|it| program[it].is_allocatable_or_pointer())
        || program.has_subobject_component(variable.ty, &Symbol::is_allocatable_or_pointer)
}

/// Such a pointer may be undefined, so its target cannot be mapped just in case.
fn hides_pointer(program: &Program, id: SymbolId, parts: &Parts) -> bool {
    let is_data_pointer = |it: &Symbol| it.has(Attributes::POINTER) && it.as_object().is_some();
    parts.is_whole && program.has_subobject_component(program.type_and_rank(id).0, &is_data_pointer)
        || parts.components.iter().any(|(&component, parts)| hides_pointer(program, component, parts))
}
