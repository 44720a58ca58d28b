//! DO CONCURRENT and FORALL.

use source::{Diagnostic, Span};
use syntax::ast::{self, Executable};
use tree::{
    Attributes, Block, Bounds, ConcurrentHeader, Construct, DoControl, Expr, Length, Object, ScopeId, ScopeKind, Shape,
    StmtKind, SymbolId, Type,
};

use super::{ConstructKind, construct_statement};
use crate::checker::Checker;

/// What a DO CONCURRENT with DEFAULT(NONE) may use from outside its scope.
pub(super) struct ExplicitLocality {
    scope: ScopeId,
    named: Vec<SymbolId>,
}

impl Checker<'_> {
    /// Analyses a header, and then `body` in the scope of its indexes, where only pure procedures may be called.
    fn with_header<T>(
        &mut self,
        header: &ast::ConcurrentHeader,
        construct: &'static str,
        body: impl FnOnce(&mut Self, &ConcurrentHeader) -> T,
    ) -> (ConcurrentHeader, T) {
        let mut pending = Vec::new();
        for control in &header.controls {
            let ty = self.index_type(header.type_spec.as_ref(), &control.variable);
            let limits = self.index_limits(control, ty);
            let outer: Vec<_> = header.controls.iter().filter_map(|it| self.find(it.variable.as_str())).collect();
            let mut is_index =
                |expr: &Expr| self.program.base_symbol(expr).is_some_and(|symbol| outer.contains(&symbol));
            if let Some(index) =
                [&limits.0, &limits.1].into_iter().chain(&limits.2).find_map(|limit| limit.find(&mut is_index))
            {
                self.reject(index, "is an index of this header, so its limits cannot depend on it");
            }
            pending.push((&control.variable, ty, limits));
        }
        self.push_scope(ScopeKind::Construct);
        let depth = self.exec.loop_variables.len();
        let mut controls = Vec::new();
        for (name, ty, limits) in pending {
            let control = self.declare_index(name, ty, limits);
            self.exec.loop_variables.push((control.variable, name.span));
            controls.push(control);
        }
        let outer_construct = self.exec.pure_construct.replace(construct);
        let mask = header.mask.as_ref().map(|mask| self.logical_expr(mask, "the mask"));
        let header = ConcurrentHeader { controls, mask };
        let body = body(self, &header);
        self.exec.pure_construct = outer_construct;
        self.exec.loop_variables.truncate(depth);
        self.pop_scope();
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
        if self.exec.pure_construct == Some("FORALL") {
            for index in header.controls.iter().map(|control| &control.variable) {
                let outer = self
                    .find(index.as_str())
                    .filter(|&it| self.program[self.program[it].scope].kind == ScopeKind::Construct);
                if outer.is_some_and(|outer| self.exec.loop_with_variable(outer).is_some()) {
                    self.error(index.span, format!("'{index}' is already an index of an enclosing construct"));
                }
            }
        }
        let (header, body) =
            self.with_header(header, "FORALL", |checker, _| checker.inside(construct, |it| it.statements(body)));
        construct_statement(construct, Construct::Forall { header, body })
    }

    pub(super) fn do_concurrent(
        &mut self,
        header: &ast::ConcurrentHeader,
        locality: &[ast::Locality],
        body: impl FnOnce(&mut Self) -> Block,
    ) -> (DoControl, Block) {
        let (mut locals, mut reductions, mut named) = (Vec::new(), Vec::new(), Vec::new());
        let (header, body) = self.with_header(header, "DO CONCURRENT", |checker, header| {
            for specification in locality {
                let (ast::Locality::Local(names)
                | ast::Locality::LocalInit(names)
                | ast::Locality::Shared(names)
                | ast::Locality::Reduce(_, names)) = specification
                else {
                    continue;
                };
                for name in names {
                    let Some(outer) = checker.outer_variable(name, &mut named) else { continue };
                    match specification {
                        ast::Locality::Local(_) => {
                            locals.extend(checker.local_copy(name, &outer, header).map(|it| (it, None)))
                        }
                        ast::Locality::LocalInit(_) => {
                            locals.extend(checker.local_copy(name, &outer, header).map(|it| (it, Some(outer))))
                        }
                        ast::Locality::Reduce(operation, _) => reductions.extend(checker.reduction(operation, &outer)),
                        ast::Locality::Shared(_) | ast::Locality::DefaultNone => {}
                    }
                }
            }
            let depth = checker.exec.explicit_localities.len();
            if locality.iter().any(|specification| matches!(specification, ast::Locality::DefaultNone)) {
                checker.exec.explicit_localities.push(ExplicitLocality { scope: checker.scope, named });
            }
            let body = body(checker);
            checker.exec.explicit_localities.truncate(depth);
            body
        });
        (DoControl::Concurrent { header, locals, reductions }, body)
    }

    /// The variable that a locality specification names. It is added to `named`.
    fn outer_variable(&mut self, name: &ast::Name, named: &mut Vec<SymbolId>) -> Option<Expr> {
        let variable = self.reference(name, &[], name.span);
        let symbol = self.program.base_symbol(&variable)?;
        let problem = if !self.program.is_variable(&variable) {
            "is not a variable"
        } else if named.contains(&symbol) || self.program[symbol].scope == self.scope {
            "is already named in this DO CONCURRENT statement"
        } else {
            named.push(symbol);
            return Some(variable);
        };
        self.reject(&variable, problem);
        None
    }

    /// F2018 C1128.
    fn local_copy(&mut self, name: &ast::Name, outer: &Expr, header: &ConcurrentHeader) -> Option<SymbolId> {
        let symbol = self.program.base_symbol(outer)?;
        let entity = &self.program[symbol];
        let object = entity.as_object()?;
        let is_pointer = entity.has(Attributes::POINTER);
        let limits = header.controls.iter().flat_map(|it| [&it.start, &it.end].into_iter().chain(&it.step));
        let mut is_outer = |expr: &Expr| self.program.base_symbol(expr) == Some(symbol);
        let problem = match () {
            _ if entity.has(Attributes::ALLOCATABLE) => Some("is allocatable"),
            _ if entity.is_intent_in() => Some("is INTENT(IN)"),
            _ if entity.has(Attributes::OPTIONAL) => Some("is optional"),
            _ if self.program.corank_of(symbol) > 0 => Some("is a coarray"),
            _ if object.shape.is_assumed_size() || object.shape.rank().is_none() => Some("has an assumed size or rank"),
            _ if outer.ty.is_polymorphic() && !is_pointer => Some("is polymorphic"),
            _ if !is_pointer && outer.ty.derived().is_some_and(|ty| self.program.is_finalizable(ty)) => {
                Some("is finalizable")
            }
            _ if limits.chain(&header.mask).any(|expr| expr.find(&mut is_outer).is_some()) => {
                Some("is used in the header")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            self.reject(outer, &format!("{problem}, so it cannot be LOCAL or LOCAL_INIT"));
            return None;
        }
        let kept = Attributes::POINTER | Attributes::TARGET | Attributes::VOLATILE | Attributes::ASYNCHRONOUS;
        let attributes = entity.attributes & if is_pointer { kept | Attributes::CONTIGUOUS } else { kept };
        let mut copy = Object::new(object.ty.clone(), object.shape.clone());
        if !is_pointer && copy.shape.constant_extents().is_none() {
            let mut bound = |name: &str, dimension: usize| {
                let dimension = self.default_integer(dimension as i64, outer.span);
                self.inquire(name, vec![outer.clone(), dimension], outer.span)
            };
            let bounds =
                (1..=outer.rank).map(|at| Bounds { lower: bound("lbound", at), upper: Some(bound("ubound", at)) });
            copy.shape = Shape::Explicit(bounds.collect());
        }
        if outer.ty.is_character() && copy.ty.constant_length().is_none() && !self.program.has_deferred_length(outer) {
            copy.ty.length = Some(Length::Explicit(Box::new(self.inquire("len", vec![outer.clone()], outer.span))));
        }
        Some(self.declare_construct_entity(name, copy, attributes))
    }

    fn reduction(&mut self, operation: &ast::ReduceOperation, variable: &Expr) -> Option<SymbolId> {
        let fits = match operation {
            ast::ReduceOperation::Operator(ast::BinaryOp::Add | ast::BinaryOp::Multiply) => variable.ty.is_numeric(),
            ast::ReduceOperation::Operator(_) => matches!(variable.ty, Type::Logical(_)),
            ast::ReduceOperation::Function(name) => {
                matches!((name.as_str(), variable.ty), (_, Type::Integer(_)) | ("max" | "min", Type::Real(_)))
            }
        };
        if !fits {
            self.reject(
                variable,
                &format!("is {}, which this operation cannot reduce", self.describe_type(variable.ty)),
            );
        }
        self.program.base_symbol(variable).filter(|_| fits && self.check_definable(variable))
    }

    /// Under DEFAULT(NONE), reports a variable from outside that no locality specification names.
    pub(crate) fn check_locality(&mut self, symbol: SymbolId, span: Span) {
        let entity = &self.program[symbol];
        if self.exec.explicit_localities.is_empty() || entity.as_object().is_none() || entity.has(Attributes::PARAMETER)
        {
            return;
        }
        let is_missing = |it: &ExplicitLocality| {
            !it.named.contains(&symbol) && self.enclosing(entity.scope).all(|id| id != it.scope)
        };
        if let Some(index) = self.exec.explicit_localities.iter().position(is_missing) {
            let message = format!("'{}' needs a locality, since the DO CONCURRENT has DEFAULT(NONE)", entity.name);
            self.report(Diagnostic::error(span, message).help("name it in SHARED, LOCAL or LOCAL_INIT"));
            self.exec.explicit_localities[index].named.push(symbol);
        }
    }
}
