//! DO CONCURRENT on threads, under `-fdo-concurrent-to-openmp=host`.
//!
//! The threads share the values of one index. For each value they run the construct as written, with that index held
//! fixed, so its mask, its other indexes and its LOCAL variables need nothing new.

use analysis::{Accesses, accesses};
use source::{Diagnostic, Span};
use syntax::ast::{self, GenericKind, Locality, ReduceOperation};
use tree::openmp::{ConstructKind as Kind, Last, LoopSharing, Ordered, Private, Reduction, Schedule};
use tree::{
    Attributes, Block, Construct, DoControl, Expr, ExprKind, Facts, LoopControl, Part, ProcedureKind, StmtKind,
    Subscript, SymbolId, Type,
};

use super::{as_openmp, unlabelled};
use crate::checker::Checker;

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

impl Checker<'_> {
    /// Takes a DO construct that has just been analysed.
    pub(in crate::stmt) fn on_threads(&mut self, mut statement: StmtKind, written: &ast::Do, span: Span) -> StmtKind {
        let is_outermost = !self.in_do_concurrent() && self.exec.regions.current.is_none() && !self.in_pure_procedure();
        let (ast::LoopControl::Concurrent(_, localities), StmtKind::Construct(_, construct), true) =
            (&written.control, &mut statement, self.options.concurrent_on_threads && is_outermost)
        else {
            return statement;
        };
        let Construct::Do { control: DoControl::Concurrent { header, .. }, body, .. } = &mut **construct else {
            return statement;
        };
        let (index, privates) = match self.threading_plan(&header.controls, body, localities) {
            _ if self.diagnostics.has_errors() => return statement,
            Ok(plan) => plan,
            Err(reason) => {
                let message = format!("this DO CONCURRENT runs on one thread, since {reason}");
                self.report(Diagnostic::warning("do-concurrent", span, message));
                return statement;
            }
        };
        let conditional: Vec<_> =
            privates.iter().filter(|it| it.last == Last::Assigned).map(|it| it.variable).collect();
        self.expose_definitions(body, &conditional);
        let inner = &mut header.controls[index];
        let variable = self.implied_loop_variable("concurrent", inner.start.ty, span);
        let value = self.whole_entity(variable, span);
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
        let Accesses { mut definitions, mentioned, calls } = accesses(&self.program, body);
        if has_directives(body) || mentioned.iter().any(|&it| self.program[it].has(Attributes::THREADPRIVATE)) {
            return Err("it has OpenMP directives or threadprivate variables".to_owned());
        }
        let limits = controls.iter().flat_map(|it| [&it.start, &it.end].into_iter().chain(&it.step));
        let is_call =
            |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if !self.program[call.characteristics].is_pure);
        let may_change = |it: &Expr| {
            it.find(&mut |it| is_call(it)).is_some() || definitions.iter().any(|def| self.needs_value(it, def.0))
        };
        if limits.into_iter().any(may_change) {
            return Err("its limits may change while it runs".to_owned());
        }
        let declared = localities.iter().flat_map(|locality| match locality {
            Locality::Shared(names) | Locality::Reduce(_, names) => &names[..],
            _ => &[],
        });
        let declared: Vec<_> = declared.filter_map(|name| self.find(name.as_str())).collect();
        definitions
            .retain(|(symbol, _)| self.enclosing(self.program[*symbol].scope).skip(1).all(|it| it != self.scope));
        // The index of the last subscript moves slowest through memory.
        let slowest =
            definitions.iter().filter_map(|(_, variable)| *variable).flat_map(|it| subscripts(it).into_iter().rev());
        let index = slowest
            .into_iter()
            .find_map(|it| controls.iter().position(|control| uses(it, control.variable)))
            .unwrap_or(0);
        let calls_internal = calls.iter().any(|call| {
            let tree::Callee::Procedure(callee) = &call.callee else { return false };
            let kind =
                self.program.whole_symbol(callee).and_then(|it| self.program[it].as_procedure()).map(|it| &it.kind);
            matches!(kind, Some(ProcedureKind::Internal | ProcedureKind::Indirect))
        });
        let mut privates: Vec<Private> = Vec::new();
        for (symbol, variable) in definitions {
            let is_own_element =
                variable.is_some_and(|it| subscripts(it).iter().any(|it| uses(it, controls[index].variable)));
            if is_own_element || declared.contains(&symbol) {
                continue;
            } else if !self.can_be_copied(symbol, !calls.is_empty(), calls_internal) || self.is_selector(symbol) {
                let name = &self.program[symbol].name;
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

    /// Whether an expression depends on the value of a variable, and not only on its bounds.
    fn needs_value(&self, expr: &Expr, symbol: SymbolId) -> bool {
        let mut is_needed = self.program.base_symbol(expr) == Some(symbol);
        if !matches!(&expr.kind, ExprKind::Intrinsic(call) if call.id.is_inquiry()) {
            expr.for_each_operand(&mut |operand| is_needed |= self.needs_value(operand, symbol));
        }
        is_needed
    }

    /// Whether a variable is a plain scalar that only the statements of the loop can reach.
    fn can_be_copied(&self, symbol: SymbolId, has_calls: bool, calls_internal: bool) -> bool {
        let (entity, (ty, rank)) = (&self.program[symbol], self.type_and_rank(symbol));
        let is_local = self.unit_of(entity.scope) == self.unit_scope() && !entity.is(Facts::IN_COMMON);
        rank == 0
            && (ty.is_numeric() || matches!(ty, Type::Logical(_)))
            && !entity
                .attributes
                .intersects(Attributes::ALLOCATABLE | Attributes::POINTER | Attributes::TARGET | Attributes::OPTIONAL)
            && !entity.facts.intersects(Facts::IN_EQUIVALENCE | Facts::CRAY_POINTEE | Facts::CRAY_POINTER)
            && self.exec.selector_of(symbol).is_none()
            && (!has_calls || is_local && !calls_internal)
    }

    /// Whether an associate name may define a variable behind its back.
    fn is_selector(&self, symbol: SymbolId) -> bool {
        self.exec.selectors.values().any(|selector| self.program.base_symbol(selector) == Some(symbol))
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
                let variable = self.reference(name, &[], name.span);
                reductions.extend(self.typed_reduction(variable, &identifier));
            }
        }
        reductions
    }
}
