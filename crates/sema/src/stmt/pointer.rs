//! Pointer assignment and NULLIFY.

use syntax::ast;
use tree::{Assignment, Bounds, Expr, ExprKind, StmtKind, SymbolId, Type};

use super::Statements;
use crate::expr::{Definition, TargetRank};
use crate::wording::counted;

impl Statements<'_, '_> {
    pub(super) fn pointer_assignment(&mut self, written: &ast::Assignment) -> Option<StmtKind> {
        let ast::ExprKind::Reference(ast::Reference { name, parts }) = &written.target.kind else { return None };
        let (parts, list) = match parts.split_last() {
            Some((ast::Part::Arguments(list, _), parts)) => (parts, list.as_slice()),
            _ => (parts.as_slice(), &[][..]),
        };
        let pointer = self.exprs().reference(name, parts, written.target.span);
        if let Some(name) = written.value.as_name().filter(|_| pointer.ty == Type::Procedure) {
            self.resolver().imply_procedure(name);
        }
        let mut target = self.exprs().designator(&written.value);
        let symbol = self.associable_pointer(&pointer)?;
        let bounds = list
            .iter()
            .map(|argument| self.pointer_bounds(argument, list.len() == 1))
            .collect::<Option<Vec<_>>>()?
            .concat();
        if !bounds.is_empty() && bounds.len() != pointer.rank {
            self.env.reject(
                &pointer,
                &format!("has rank {}, but is given bounds for {}", pointer.rank, counted(bounds.len(), "dimension")),
            );
            return None;
        }
        let ranks =
            if bounds.iter().any(|bounds| bounds.upper.is_some()) { TargetRank::Remapped } else { TargetRank::Same };
        self.exprs().check_target(symbol, &target, ranks).then_some(())?;
        if ranks == TargetRank::Remapped {
            self.check_remapping(&pointer, &bounds, &target)?;
        }
        if matches!(target.kind, ExprKind::Null(_)) {
            target = Expr { ty: pointer.ty, rank: pointer.rank, ..target };
        }
        Some(StmtKind::Assignment(Box::new(Assignment::Pointer { pointer, bounds, target })))
    }

    pub(super) fn nullify(&mut self, written: &[ast::Expr]) -> Option<StmtKind> {
        let pointer = |written: &ast::Expr| {
            let pointer = self.exprs().designator(written);
            self.associable_pointer(&pointer).map(|_| pointer)
        };
        Some(StmtKind::Nullify(written.iter().filter_map(pointer).collect()))
    }

    /// The variable or component whose association a statement changes.
    fn associable_pointer(&mut self, pointer: &Expr) -> Option<SymbolId> {
        let symbol = self.env.program.whole_symbol(pointer).filter(|_| self.env.program.is_pointer(pointer));
        match symbol {
            _ if pointer.is_error() => return None,
            None => self.env.reject(pointer, "is not a pointer"),
            Some(_) if self.env.program.is_coindexed(pointer) => {
                self.env.reject(pointer, "is coindexed, so its association cannot be changed")
            }
            Some(_) => return symbol.filter(|_| self.exprs().check_definition(pointer, Definition::Association)),
        };
        None
    }

    fn pointer_bounds(&mut self, argument: &ast::Argument, may_be_vector: bool) -> Option<Vec<Bounds>> {
        if let (None, ast::ArgumentValue::Triplet(triplet)) = (&argument.keyword, &argument.value)
            && let ast::Triplet { lower: Some(lower), upper, stride: None } = &**triplet
        {
            let mut bound = |written| {
                let value = self.exprs().expr(written);
                self.exprs().scalar_or_vector(value, may_be_vector, "a bound")
            };
            let (lower, upper) = (bound(lower), upper.as_ref().map(bound));
            return self.exprs().bounds_for_each_dimension(lower, upper);
        }
        self.env.error(argument.span, "the bounds of a pointer must have the form 'lower:' or 'lower:upper'");
        None
    }

    fn check_remapping(&mut self, pointer: &Expr, bounds: &[Bounds], target: &Expr) -> Option<()> {
        let extent = |bounds: &Bounds| {
            Some(bounds.upper.as_ref()?.as_i64()?.checked_sub(bounds.lower.as_i64()?)?.checked_add(1)?.max(0))
        };
        let needed = bounds.iter().try_fold(1, |size: i64, bounds| size.checked_mul(extent(bounds)?));
        let is_null = matches!(target.kind, ExprKind::Null(_));
        match (needed, tree::shape::size(self.env.program, target)) {
            _ if bounds.iter().any(|bounds| bounds.upper.is_none()) => {
                self.env.reject(pointer, "needs an upper bound in every dimension or in none")
            }
            _ if is_null => return Some(()),
            _ if target.rank == 0 || (target.rank > 1 && !self.env.program.is_simply_contiguous(target)) => self
                .env
                .reject(target, "must be an array of rank 1, or a simply contiguous one, to be given other bounds"),
            (Some(needed), Some(given)) if given < needed => {
                self.env.reject(target, &format!("has {given} elements, but the bounds need {needed}"))
            }
            _ => return Some(()),
        };
        None
    }
}
