//! What a pointer may point at, in a pointer assignment, an initialization or a structure constructor.

use source::Diagnostic;
use tree::{ASSUMED_RANK, Attributes, Expr, ExprKind, Part, Program, Subscript, SymbolId, Type};

use super::Expressions;
use crate::conformance::{length_parameter_difference, procedure_difference};
use crate::wording::{contrast, subject, with_declaration_of};

/// Whether the pointer takes the rank of its target, or has bounds that remap it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetRank {
    Same,
    Remapped,
}

impl Expressions<'_> {
    /// Checks `pointer => target`, also for an initialization. `pointer` is a variable or a component.
    pub fn check_pointer_target(&mut self, pointer: SymbolId, target: &Expr) -> bool {
        self.check_target(pointer, target, TargetRank::Same)
    }

    pub fn check_target(&mut self, pointer: SymbolId, target: &Expr, ranks: TargetRank) -> bool {
        let (ty, rank) = self.env.program.type_and_rank(pointer);
        let is_null = matches!(target.kind, ExprKind::Null(_));
        if target.is_error() || ty == Type::Error {
            return false;
        }
        if is_null && target.ty == Type::None {
            return true;
        }
        let name = self.env.program[pointer].name.clone();
        let fits = match (ty, target.ty) {
            (Type::Procedure, other) => other == Type::Procedure,
            (Type::Derived(ty), Type::Unlimited) => {
                self.env.program[ty].is_sequence || self.env.program[ty].is_bind_c()
            }
            _ => self.env.program.is_type_compatible(ty, target.ty),
        };
        let problem = if !fits || (rank != target.rank && ranks == TargetRank::Same) || target.rank == ASSUMED_RANK {
            let [found, wanted] = contrast(self.env.program, (target.ty, target.rank), (ty, rank));
            Some(format!("it is {found}, but the pointer is {wanted}"))
        } else if is_null {
            None
        } else if ty == Type::Procedure {
            procedure_difference(self.env.program, pointer, target)
        } else {
            self.why_not_data_target(pointer, target)
        };
        let Some(problem) = problem else { return self.check_passable(target) };
        let diagnostic = Diagnostic::error(
            target.span,
            format!("'{name}' cannot point at {}: {problem}", subject(self.env.program, target)),
        );
        self.env.report(with_declaration_of(self.env.program, diagnostic, target));
        false
    }

    fn why_not_data_target(&self, pointer: SymbolId, target: &Expr) -> Option<String> {
        let entity = &self.env.program[pointer];
        let length = entity.as_object().and_then(|object| object.ty.constant_length());
        if let Some((wanted, found)) = length.zip(length.and_then(|_| tree::shape::length(self.env.program, target)))
            && wanted != found
        {
            return Some(format!("it has length {found}, but the pointer has length {wanted}"));
        }
        if let Some(difference) =
            length_parameter_difference(self.env.program, &self.env.program.whole_entity(pointer, target.span), target)
        {
            return Some(format!("the pointer {difference}"));
        }
        if let Some(reason) =
            self.env.program.base_symbol(target).and_then(|base| self.why_shared_with_impure_code(base))
        {
            return Some(format!("it {reason}, in a pure procedure"));
        }
        let base = self.env.program.base_symbol(target).map(|base| &self.env.program[base]);
        let is_protected = base.is_some_and(|base| base.has(Attributes::PROTECTED) && !self.env.is_within(base.scope));
        let problem = match () {
            _ if !self.env.program.is_variable(target) => "it is neither a variable nor a pointer",
            _ if !self.env.program.is_target(target) => "it has neither the TARGET nor the POINTER attribute",
            _ if self.env.program.has_vector_subscript(target) => "it has a vector subscript",
            _ if self.env.program.is_coindexed(target) => "it is coindexed",
            _ if self.env.program.is_whole_assumed_size(target) => "it has an assumed size",
            _ if is_protected && !self.env.program.any_part_has(target, Attributes::POINTER) => "it is PROTECTED",
            _ if entity.has(Attributes::CONTIGUOUS) && has_gaps(self.env.program, target) => "it is not contiguous",
            _ => return None,
        };
        Some(problem.to_owned())
    }
}

/// Parts of columns do not count, since programs point at those under a test that makes them whole.
fn has_gaps(program: &Program, array: &Expr) -> bool {
    let has_stride = |subscript: &Subscript| matches!(subscript, Subscript::Triplet { stride: Some(_), .. });
    let last = array.as_designator().and_then(|it| it.parts.last());
    tree::contiguity(program, array) == Some(false)
        && !matches!(last, Some(Part::Subscripts(all)) if !all.iter().any(has_stride))
}
