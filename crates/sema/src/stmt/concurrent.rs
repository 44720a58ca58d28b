//! DO CONCURRENT and FORALL.

use source::{Diagnostic, Span};
use syntax::ast::{self, Executable};
use tree::{
    Assignment, Attributes, Block, Bounds, ConcurrentHeader, Construct, DoControl, Expr, Length, Object,
    ReduceOperation, ScopeKind, Shape, StmtKind, SymbolId,
};

use super::nesting::ConstructKind;
use super::surroundings::{ActiveLoop, ExplicitLocality};
use super::{Statements, construct_statement};
use crate::openmp::reduce_operation;
use crate::wording::describe_type;

impl Statements<'_, '_> {
    /// Analyses a header, and then `body` in the scope of its indexes, where only pure procedures may be called.
    fn with_header<T>(
        &mut self,
        header: &ast::ConcurrentHeader,
        construct: ConstructKind,
        body: impl FnOnce(&mut Self, &ConcurrentHeader) -> T,
    ) -> (ConcurrentHeader, T) {
        let mut pending = Vec::new();
        for control in &header.controls {
            let ty = self.exprs().index_type(header.type_spec.as_ref(), &control.variable);
            let limits = self.exprs().index_limits(control, ty);
            let outer: Vec<_> = header.controls.iter().filter_map(|it| self.env.find(it.variable.as_str())).collect();
            let mut is_index =
                |expr: &Expr| self.env.program.base_symbol(expr).is_some_and(|symbol| outer.contains(&symbol));
            if let Some(index) =
                [&limits.0, &limits.1].into_iter().chain(&limits.2).find_map(|limit| limit.find(&mut is_index))
            {
                self.env.reject(index, "is an index of this header, so its limits cannot depend on it");
            }
            pending.push((&control.variable, ty, limits));
        }
        self.env.push_scope(ScopeKind::Construct);
        let mut active = ActiveLoop { concurrent: Some(construct), ..ActiveLoop::default() };
        let mut controls = Vec::new();
        for (name, ty, limits) in pending {
            let control = self.exprs().declare_index(name, ty, limits);
            active.variables.push((control.variable, name.span));
            controls.push(control);
        }
        self.execution.loops.push(active);
        let mask = header.mask.as_ref().map(|mask| self.exprs().logical_expr(mask, "the mask"));
        let header = ConcurrentHeader { controls, mask };
        let body = body(self, &header);
        self.execution.loops.pop();
        self.env.pop_scope();
        (header, body)
    }

    pub(super) fn forall(
        &mut self,
        name: Option<&ast::Name>,
        header: &ast::ConcurrentHeader,
        body: &[ast::Stmt<Executable>],
        span: Span,
    ) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Forall, name, span);
        if self.execution.concurrent_construct() == Some(ConstructKind::Forall) {
            for index in header.controls.iter().map(|control| &control.variable) {
                let outer = self
                    .env
                    .find(index.as_str())
                    .filter(|&it| self.env.program[self.env.program[it].scope].kind == ScopeKind::Construct);
                if outer.is_some_and(|outer| self.execution.loop_with_variable(outer).is_some()) {
                    self.env.error(index.span, format!("'{index}' is already an index of an enclosing construct"));
                }
            }
        }
        let (header, body) =
            self.with_header(header, ConstructKind::Forall, |this, _| this.inside(construct, |this| this.block(body)));
        self.check_indexes_select_targets(&header, &body);
        construct_statement(construct, Construct::Forall { header, body })
    }

    /// Without each index in its variable, an assignment defines the same element several times (F2023 10.2.4.4).
    fn check_indexes_select_targets(&mut self, header: &ConcurrentHeader, body: &Block) {
        for statement in body {
            let StmtKind::Assignment(assignment) = &statement.kind else { continue };
            let Assignment::Intrinsic { variable, .. } = &**assignment else { continue };
            for index in header.controls.iter().map(|control| control.variable) {
                let mut is_index =
                    |it: &Expr| it.is_error() || it.as_designator().is_some_and(|it| it.whole_symbol() == Some(index));
                if variable.find(&mut is_index).is_none() {
                    let name = &self.env.program[index].name;
                    let message = format!("FORALL index variable '{name}' is not used on the left of this assignment");
                    self.env.report(Diagnostic::warning("forall-index", variable.span, message));
                }
            }
        }
    }

    pub(super) fn do_concurrent(
        &mut self,
        header: &ast::ConcurrentHeader,
        locality: &[ast::Locality],
        body: impl FnOnce(&mut Self) -> Block,
    ) -> (DoControl, Block) {
        let mut locals = Vec::new();
        let mut shared = Vec::new();
        let mut reductions = Vec::new();
        let mut named = Vec::new();
        let (header, body) = self.with_header(header, ConstructKind::DoConcurrent, |this, header| {
            for specification in locality {
                let (ast::Locality::Local(names)
                | ast::Locality::LocalInit(names)
                | ast::Locality::Shared(names)
                | ast::Locality::Reduce(_, names)) = specification
                else {
                    continue;
                };
                for name in names {
                    let Some(outer) = this.outer_variable(name, &mut named) else { continue };
                    match specification {
                        ast::Locality::Local(_) => {
                            locals.extend(this.local_copy(name, &outer, header).map(|it| (it, None)))
                        }
                        ast::Locality::LocalInit(_) => {
                            locals.extend(this.local_copy(name, &outer, header).map(|it| (it, Some(outer))))
                        }
                        ast::Locality::Reduce(operation, _) => reductions.extend(this.reduction(operation, &outer)),
                        ast::Locality::Shared(_) => shared.extend(this.env.program.base_symbol(&outer)),
                        ast::Locality::DefaultNone => {}
                    }
                }
            }
            if locality.iter().any(|specification| matches!(specification, ast::Locality::DefaultNone))
                && let Some(active) = this.execution.loops.last_mut()
            {
                active.locality = Some(ExplicitLocality { scope: this.env.scope, named });
            }
            body(this)
        });
        (DoControl::Concurrent { header, locals, shared, reductions }, body)
    }

    /// The variable that a locality specification names. It is added to `named`.
    fn outer_variable(&mut self, name: &ast::Name, named: &mut Vec<SymbolId>) -> Option<Expr> {
        let variable = self.exprs().reference(name, &[], name.span);
        let symbol = self.env.program.base_symbol(&variable)?;
        let problem = if !self.env.program.is_variable(&variable) {
            "is not a variable"
        } else if named.contains(&symbol) || self.env.program[symbol].scope == self.env.scope {
            "is already named in this DO CONCURRENT statement"
        } else {
            named.push(symbol);
            return Some(variable);
        };
        self.env.reject(&variable, problem);
        None
    }

    /// F2018 C1128.
    fn local_copy(&mut self, name: &ast::Name, outer: &Expr, header: &ConcurrentHeader) -> Option<SymbolId> {
        let symbol = self.env.program.base_symbol(outer)?;
        let entity = &self.env.program[symbol];
        let object = entity.as_object()?;
        let is_pointer = entity.has(Attributes::POINTER);
        let limits = header.controls.iter().flat_map(|it| [&it.start, &it.end].into_iter().chain(&it.step));
        let mut is_outer = |expr: &Expr| self.env.program.base_symbol(expr) == Some(symbol);
        let problem = match () {
            _ if entity.has(Attributes::ALLOCATABLE) => Some("is allocatable"),
            _ if entity.is_intent_in() => Some("is INTENT(IN)"),
            _ if entity.has(Attributes::OPTIONAL) => Some("is optional"),
            _ if self.env.program.corank_of(symbol) > 0 => Some("is a coarray"),
            _ if object.shape.is_assumed_size() || object.shape.rank().is_none() => Some("has an assumed size or rank"),
            _ if outer.ty.is_polymorphic() && !is_pointer => Some("is polymorphic"),
            _ if !is_pointer && outer.ty.derived().is_some_and(|ty| self.env.program.is_finalizable(ty)) => {
                Some("is finalizable")
            }
            _ if limits.chain(&header.mask).any(|expr| expr.find(&mut is_outer).is_some()) => {
                Some("is used in the header")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            self.env.reject(outer, &format!("{problem}, so it cannot be LOCAL or LOCAL_INIT"));
            return None;
        }
        let kept = Attributes::POINTER | Attributes::TARGET | Attributes::VOLATILE | Attributes::ASYNCHRONOUS;
        let attributes = entity.attributes & if is_pointer { kept | Attributes::CONTIGUOUS } else { kept };
        let mut copy = Object::new(object.ty.clone(), object.shape.clone());
        if !is_pointer && copy.shape.constant_extents().is_none() {
            let mut bound = |name: &str, dimension: usize| {
                let dimension = self.env.default_integer(dimension as i64, outer.span);
                self.env.inquire(name, vec![outer.clone(), dimension], outer.span)
            };
            let bounds =
                (1..=outer.rank).map(|at| Bounds { lower: bound("lbound", at), upper: Some(bound("ubound", at)) });
            copy.shape = Shape::Explicit(bounds.collect());
        }
        if outer.ty.is_character()
            && copy.ty.constant_length().is_none()
            && !self.env.program.has_deferred_length(outer)
        {
            copy.ty.length = Some(Length::Explicit(Box::new(self.env.inquire("len", vec![outer.clone()], outer.span))));
        }
        Some(self.env.declare_construct_entity(name, copy, attributes))
    }

    fn reduction(&mut self, operation: &ast::ReduceOperation, variable: &Expr) -> Option<(ReduceOperation, Expr)> {
        let identifier = match operation {
            ast::ReduceOperation::Operator(op) => ast::GenericKind::Operator(*op),
            ast::ReduceOperation::Function(name) => ast::GenericKind::Name(name.text.clone()),
        };
        let operation = reduce_operation(&identifier, variable.ty);
        if operation.is_none() {
            self.env.reject(
                variable,
                &format!("is {}, which this operation cannot reduce", describe_type(self.env.program, variable.ty)),
            );
        }
        operation.filter(|_| self.exprs().check_definable(variable)).map(|operation| (operation, variable.clone()))
    }
}
