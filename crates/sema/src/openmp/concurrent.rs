//! DO CONCURRENT on threads, under `-fdo-concurrent-to-openmp=host`.
//!
//! The threads share the values of one index. For each value they run the construct as written, with that index held
//! fixed, so its mask, its other indexes and its LOCAL variables need nothing new.

use analysis::{Accesses, accesses};
use source::{Diagnostic, Span};
use syntax::ast::{self, GenericKind, Locality, ReduceOperation};
use tree::openmp::{ConstructKind as Kind, Last, LoopSharing, Ordered, Private, Reduction, Schedule};
use tree::{
    Attributes, Block, Construct, DoControl, Expr, ExprKind, Facts, LoopControl, Part, ProcedureKind, Program,
    StmtKind, Subscript, SymbolId, Type,
};

use super::loops::expose_definitions;
use super::{OpenMp, as_openmp, unlabelled};

fn uses(expr: &Expr, symbol: SymbolId) -> bool {
    expr.find(&mut |it| it.as_designator().is_some_and(|it| it.symbols().next() == Some(symbol))).is_some()
}

/// The scalar subscripts of a designator, in order.
fn subscripts(variable: &Expr) -> Vec<&Expr> {
    let lists = variable.as_designator().into_iter().flat_map(|it| &it.parts).flat_map(|part| match part {
        Part::Subscripts(subscripts) => &subscripts[..],
        _ => &[],
    });
    lists.filter_map(|subscript| if let Subscript::Scalar(it) = subscript { Some(it) } else { None }).collect()
}

fn has_directives(block: &Block) -> bool {
    block.iter().any(|statement| match &statement.kind {
        StmtKind::Construct(_, it) => {
            matches!(**it, Construct::OpenMp(_)) || it.blocks().into_iter().any(has_directives)
        }
        other => matches!(other, StmtKind::OpenMp(_)),
    })
}

impl OpenMp<'_, '_> {
    /// Takes a DO construct that has just been analysed.
    pub fn on_threads(&mut self, mut statement: StmtKind, written: &ast::Do, span: Span) -> StmtKind {
        let is_outermost = !self.statements().in_do_concurrent()
            && self.execution.regions.current.is_none()
            && !self.env.in_pure_procedure();
        let (ast::LoopControl::Concurrent(_, localities), StmtKind::Construct(_, construct), true) =
            (&written.control, &mut statement, self.env.options.concurrent_on_threads && is_outermost)
        else {
            return statement;
        };
        let Construct::Do { control: DoControl::Concurrent { header, .. }, body, .. } = &mut **construct else {
            return statement;
        };
        let (index, privates) = match self.threading_plan(&header.controls, body, localities) {
            _ if self.env.diagnostics.has_errors() => return statement,
            Ok(plan) => plan,
            Err(reason) => {
                let message = format!("this DO CONCURRENT runs on one thread, since {reason}");
                self.env.report(Diagnostic::warning("do-concurrent", span, message));
                return statement;
            }
        };
        let conditional: Vec<_> =
            privates.iter().filter(|it| it.last == Last::Assigned).map(|it| it.variable).collect();
        expose_definitions(self.env.program, body, &conditional);
        let inner = &mut header.controls[index];
        let variable = self.env.implied_loop_variable("concurrent", inner.start.ty, span);
        let value = self.env.program.whole_entity(variable, span);
        let fixed = LoopControl { variable: inner.variable, start: value.clone(), end: value, step: None };
        let outer = LoopControl { variable, ..std::mem::replace(inner, fixed) };
        let body = vec![self.counted_loop(outer, vec![unlabelled(statement, span)], span)];
        let sharing = LoopSharing::Threads {
            schedule: Schedule::default(),
            ordered: Ordered::No,
            nowait: true,
            distribution: None,
        };
        let mut shared = self.implied_construct(Kind::Loop { sharing, collapse: 1, is_simd: false }, body, span);
        if let Some(construct) = as_openmp(&mut shared) {
            construct.privates = privates;
            construct.privates.push(Private { variable, is_first: false, last: Last::None, linear_step: None });
            construct.reductions = self.concurrent_reductions(localities);
        }
        let kind = Kind::Parallel { condition: None, num_threads: None, proc_bind: None, copyin: Vec::new() };
        self.implied_construct(kind, vec![unlabelled(shared, span)], span)
    }

    /// The position of the index to share out and the variables that each thread needs a copy of, or why there are none.
    fn threading_plan(
        &self,
        controls: &[LoopControl],
        body: &Block,
        localities: &[Locality],
    ) -> Result<(usize, Vec<Private>), String> {
        let Accesses { mut definitions, mentioned, calls } = accesses(self.env.program, body);
        if has_directives(body) || mentioned.iter().any(|&it| self.env.program[it].has(Attributes::THREADPRIVATE)) {
            return Err("it has OpenMP directives or threadprivate variables".to_owned());
        }
        let limits = controls.iter().flat_map(|it| [&it.start, &it.end].into_iter().chain(&it.step));
        let is_call =
            |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if !self.env.program[call.characteristics].is_pure);
        let may_change = |it: &Expr| {
            it.find(&mut |it| is_call(it)).is_some()
                || definitions.iter().any(|def| needs_value(self.env.program, it, def.0))
        };
        if limits.into_iter().any(may_change) {
            return Err("its limits may change while it runs".to_owned());
        }
        let declared = localities.iter().flat_map(|locality| match locality {
            Locality::Shared(names) | Locality::Reduce(_, names) => &names[..],
            _ => &[],
        });
        let declared: Vec<_> = declared.filter_map(|name| self.env.find(name.as_str())).collect();
        definitions.retain(|(symbol, _)| {
            self.env.program.enclosing(self.env.program[*symbol].scope).skip(1).all(|it| it != self.env.scope)
        });
        // The index of the last subscript moves slowest through memory.
        let slowest =
            definitions.iter().filter_map(|(_, variable)| *variable).flat_map(|it| subscripts(it).into_iter().rev());
        let index = slowest
            .into_iter()
            .find_map(|it| controls.iter().position(|control| uses(it, control.variable)))
            .unwrap_or(0);
        let calls_internal = calls.iter().any(|call| {
            let tree::Callee::Procedure(callee) = &call.callee else { return false };
            let kind = self
                .env
                .program
                .whole_symbol(callee)
                .and_then(|it| self.env.program[it].as_procedure())
                .map(|it| &it.kind);
            matches!(kind, Some(ProcedureKind::Internal | ProcedureKind::Indirect))
        });
        let mut privates: Vec<Private> = Vec::new();
        for (symbol, variable) in definitions {
            let is_own_element =
                variable.is_some_and(|it| subscripts(it).iter().any(|it| uses(it, controls[index].variable)));
            if is_own_element || declared.contains(&symbol) {
                continue;
            } else if !self.can_be_copied(symbol, !calls.is_empty(), calls_internal) || self.is_selector(symbol) {
                let name = &self.env.program[symbol].name;
                return Err(format!("several iterations may define the same part of '{name}', which has no locality"));
            }
            // A loop variable has no value to pass on.
            let last = if variable.is_some() { Last::Assigned } else { Last::None };
            match privates.iter_mut().find(|private| private.variable == symbol) {
                Some(private) if last == Last::Assigned => (private.is_first, private.last) = (true, last),
                Some(_) => {}
                None => {
                    privates.push(Private { variable: symbol, is_first: variable.is_some(), last, linear_step: None })
                }
            }
        }
        Ok((index, privates))
    }

    /// Whether a variable is a plain scalar that only the statements of the loop can reach.
    fn can_be_copied(&self, symbol: SymbolId, has_calls: bool, calls_internal: bool) -> bool {
        let (entity, (ty, rank)) = (&self.env.program[symbol], self.env.program.type_and_rank(symbol));
        let is_local = self.env.program.unit_of(entity.scope) == self.env.unit_scope() && !entity.is(Facts::IN_COMMON);
        rank == 0
            && (ty.is_numeric() || matches!(ty, Type::Logical(_)))
            && !entity
                .attributes
                .intersects(Attributes::ALLOCATABLE | Attributes::POINTER | Attributes::TARGET | Attributes::OPTIONAL)
            && !entity.facts.intersects(Facts::IN_EQUIVALENCE | Facts::CRAY_POINTEE | Facts::CRAY_POINTER)
            && self.execution.selector_of(symbol).is_none()
            && (!has_calls || is_local && !calls_internal)
    }

    /// Whether an associate name may define a variable behind its back.
    fn is_selector(&self, symbol: SymbolId) -> bool {
        self.execution.selectors().any(|selector| self.env.program.base_symbol(selector) == Some(symbol))
    }

    fn concurrent_reductions(&mut self, localities: &[Locality]) -> Vec<Reduction> {
        let mut reductions = Vec::new();
        for locality in localities {
            let Locality::Reduce(operation, names) = locality else { continue };
            let identifier = match operation {
                ReduceOperation::Operator(op) => GenericKind::Operator(*op),
                ReduceOperation::Function(name) => GenericKind::Name(name.text.clone()),
            };
            for name in names {
                let variable = self.exprs().reference(name, &[], name.span);
                reductions.extend(self.clauses().typed_reduction(variable, &identifier));
            }
        }
        reductions
    }
}

/// Whether an expression depends on the value of a variable, and not only on its bounds.
fn needs_value(program: &Program, expr: &Expr, symbol: SymbolId) -> bool {
    let mut is_needed = program.base_symbol(expr) == Some(symbol);
    if !matches!(&expr.kind, ExprKind::Intrinsic(call) if call.id.is_inquiry()) {
        expr.for_each_operand(&mut |operand| is_needed |= needs_value(program, operand, symbol));
    }
    is_needed
}
