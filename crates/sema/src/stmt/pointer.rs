//! Pointer assignment and NULLIFY.

use source::Diagnostic;
use syntax::ast;
use tree::{ASSUMED_RANK, Assignment, Attributes, Bounds, Expr, ExprKind, StmtKind, SymbolId, Type};

use crate::checker::Checker;
use crate::expr::{Definition, counted};

impl Checker<'_> {
    pub(super) fn pointer_assignment(&mut self, written: &ast::Assignment) -> Option<StmtKind> {
        let ast::ExprKind::Reference(ast::Reference { name, parts }) = &written.target.kind else { return None };
        let (parts, list) = match parts.split_last() {
            Some((ast::Part::Arguments(list, _), parts)) => (parts, list.as_slice()),
            _ => (parts.as_slice(), &[][..]),
        };
        let pointer = self.reference(name, parts, written.target.span);
        if let Some(name) = written.value.as_name().filter(|_| pointer.ty == Type::Procedure) {
            self.imply_procedure(name);
        }
        let mut target = self.designator(&written.value);
        let symbol = self.associable_pointer(&pointer)?;
        let bounds = list.iter().map(|argument| self.pointer_bounds(argument)).collect::<Option<Vec<_>>>()?;
        if !bounds.is_empty() && bounds.len() != pointer.rank {
            self.reject(
                &pointer,
                &format!("has rank {}, but is given bounds for {}", pointer.rank, counted(bounds.len(), "dimension")),
            );
            return None;
        }
        let is_remapping = bounds.iter().any(|bounds| bounds.upper.is_some());
        self.check_target(symbol, &target, is_remapping).then_some(())?;
        if is_remapping {
            self.check_remapping(&pointer, &bounds, &target)?;
        }
        if matches!(target.kind, ExprKind::Null) {
            target = Expr { ty: pointer.ty, rank: pointer.rank, ..target };
        }
        Some(StmtKind::Assignment(Box::new(Assignment::Pointer { pointer, bounds, target })))
    }

    pub(super) fn nullify(&mut self, written: &[ast::Expr]) -> Option<StmtKind> {
        let pointer = |written: &ast::Expr| {
            let pointer = self.designator(written);
            self.associable_pointer(&pointer).map(|_| pointer)
        };
        Some(StmtKind::Nullify(written.iter().filter_map(pointer).collect()))
    }

    /// The variable or component whose association a statement changes.
    fn associable_pointer(&mut self, pointer: &Expr) -> Option<SymbolId> {
        let symbol = self.program.whole_symbol(pointer).filter(|_| self.program.is_pointer(pointer));
        match symbol {
            _ if pointer.is_error() => return None,
            None => self.reject(pointer, "is not a pointer"),
            Some(_) if self.program.is_coindexed(pointer) => {
                self.reject(pointer, "is coindexed, so its association cannot be changed")
            }
            Some(_) => return symbol.filter(|_| self.check_definition(pointer, Definition::Association)),
        };
        None
    }

    fn pointer_bounds(&mut self, argument: &ast::Argument) -> Option<Bounds> {
        if let (None, ast::ArgumentValue::Triplet(triplet)) = (&argument.keyword, &argument.value)
            && let ast::Triplet { lower: Some(lower), upper, stride: None } = &**triplet
        {
            let lower = self.integer_expr(lower, "a bound");
            return Some(Bounds { lower, upper: upper.as_ref().map(|upper| self.integer_expr(upper, "a bound")) });
        }
        self.error(argument.span, "the bounds of a pointer must have the form 'lower:' or 'lower:upper'");
        None
    }

    fn check_remapping(&mut self, pointer: &Expr, bounds: &[Bounds], target: &Expr) -> Option<()> {
        let extent = |bounds: &Bounds| {
            Some(bounds.upper.as_ref()?.as_i64()?.checked_sub(bounds.lower.as_i64()?)?.checked_add(1)?.max(0))
        };
        let needed = bounds.iter().try_fold(1, |size: i64, bounds| size.checked_mul(extent(bounds)?));
        let is_null = matches!(target.kind, ExprKind::Null);
        match (needed, tree::shape::size(&self.program, target)) {
            _ if bounds.iter().any(|bounds| bounds.upper.is_none()) => {
                self.reject(pointer, "needs an upper bound in every dimension or in none")
            }
            _ if is_null && target.ty == Type::None => self.invalid(target.span, "NULL() cannot be given other bounds"),
            _ if is_null => return Some(()),
            _ if target.rank == 0 || (target.rank > 1 && !self.program.is_simply_contiguous(target)) => {
                self.reject(target, "must be an array of rank 1, or a simply contiguous one, to be given other bounds")
            }
            (Some(needed), Some(given)) if given < needed => {
                self.reject(target, &format!("has {given} elements, but the bounds need {needed}"))
            }
            _ => return Some(()),
        };
        None
    }

    /// Checks `pointer => target`, also for an initialization. `pointer` is a variable or a component.
    pub(crate) fn check_pointer_target(&mut self, pointer: SymbolId, target: &Expr) -> bool {
        self.check_target(pointer, target, false)
    }

    fn check_target(&mut self, pointer: SymbolId, target: &Expr, is_remapping: bool) -> bool {
        let (ty, rank) = self.type_and_rank(pointer);
        let is_null = matches!(target.kind, ExprKind::Null);
        if target.is_error() || ty == Type::Error {
            return false;
        }
        if is_null && target.ty == Type::None {
            return true;
        }
        let name = self.program[pointer].name.clone();
        let fits = match (ty, target.ty) {
            (Type::Procedure, other) => other == Type::Procedure,
            (Type::Derived(ty), Type::Unlimited) => self.program[ty].is_sequence || self.program[ty].is_bind_c,
            _ => self.is_type_compatible(ty, target.ty),
        };
        let problem = if !fits || (rank != target.rank && !is_remapping) || target.rank == ASSUMED_RANK {
            let [found, wanted] = self.contrast((target.ty, target.rank), (ty, rank));
            Some(format!("it is {found}, but the pointer is {wanted}"))
        } else if is_null {
            None
        } else if ty == Type::Procedure {
            self.procedure_difference(pointer, target)
        } else {
            self.why_not_data_target(pointer, target)
        };
        let Some(problem) = problem else { return self.check_passable(target) };
        let diagnostic =
            Diagnostic::error(target.span, format!("'{name}' cannot point at {}: {problem}", self.subject(target)));
        self.report(self.with_declaration_of(diagnostic, target));
        false
    }

    fn why_not_data_target(&self, pointer: SymbolId, target: &Expr) -> Option<String> {
        let entity = &self.program[pointer];
        let length = entity.as_object().and_then(|object| object.ty.constant_length());
        if let Some((wanted, found)) = length.zip(length.and_then(|_| tree::shape::length(&self.program, target)))
            && wanted != found
        {
            return Some(format!("it has length {found}, but the pointer has length {wanted}"));
        }
        if let Some(difference) = self.length_parameter_difference(&self.whole_entity(pointer, target.span), target) {
            return Some(format!("the pointer {difference}"));
        }
        if let Some(reason) = self.program.base_symbol(target).and_then(|base| self.why_shared_with_impure_code(base)) {
            return Some(format!("it {reason}, in a pure procedure"));
        }
        let base = self.program.base_symbol(target).map(|base| &self.program[base]);
        let is_protected = base.is_some_and(|base| base.has(Attributes::PROTECTED) && !self.is_within(base.scope));
        let problem = match () {
            _ if !self.program.is_variable(target) => "it is neither a variable nor a pointer",
            _ if !self.program.is_target(target) => "it has neither the TARGET nor the POINTER attribute",
            _ if self.program.has_vector_subscript(target) => "it has a vector subscript",
            _ if self.program.is_coindexed(target) => "it is coindexed",
            _ if self.program.is_whole_assumed_size(target) => "it has an assumed size",
            _ if is_protected && !self.program.any_part_has(target, Attributes::POINTER) => "it is PROTECTED",
            _ if entity.has(Attributes::CONTIGUOUS) && self.has_gaps(target) => "it is not contiguous",
            _ => return None,
        };
        Some(problem.to_owned())
    }

    /// Whether a constant stride shows that an array is not contiguous.
    fn has_gaps(&self, array: &Expr) -> bool {
        use tree::{Part, Subscript};
        let Some(Part::Subscripts(subscripts)) = array.as_designator().and_then(|it| it.parts.last()) else {
            return false;
        };
        let Some(Subscript::Triplet { stride: Some(stride), .. }) = subscripts.first() else { return false };
        let extent = tree::shape::extents(&self.program, array).first().copied().flatten();
        stride.as_i64().is_some_and(|stride| stride != 1) && extent.is_some_and(|extent| extent > 1)
    }
}
