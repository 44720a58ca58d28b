//! Which indexes of a DO CONCURRENT can be shared out, and what each thread then needs of its own.
//!
//! The standard lets every iteration use one variable as scratch storage. So an index can be shared only if each variable
//! that the loop defines has it in a subscript, or can be made private.

use analysis::{Accesses, Event, accesses};
use tree::openmp::{Last, Private};
use tree::{
    Attributes, Block, Call, Callee, Construct, DoControl, Expr, ExprKind, Facts, LoopControl, Part, ProcedureKind,
    Program, ReduceOperation, Stmt, StmtKind, Subscript, SymbolId, Type,
};

use super::for_each_construct;
use super::reduction::{accumulation, assignments_to, inferred_reduction, is_only_assigned};
use crate::environment::Environment;

pub(super) struct Plan {
    /// At least one. The first moves slowest through memory.
    pub indexes: Vec<SymbolId>,
    pub privates: Vec<Private>,
    pub reductions: Vec<(ReduceOperation, Expr)>,
}

/// A construct, perhaps with those that are all it holds.
pub(super) struct Loops<'t> {
    controls: Vec<&'t LoopControl>,
    /// How many of them are the outermost construct's, as the rest is.
    own: usize,
    shared: &'t [SymbolId],
    reductions: &'t [(ReduceOperation, Expr)],
    pub body: &'t Block,
}

fn as_concurrent(statement: &Stmt) -> Option<(&DoControl, &Block)> {
    let StmtKind::Construct(_, construct) = &statement.kind else { return None };
    let Construct::Do { control: control @ DoControl::Concurrent { .. }, body, .. } = &**construct else { return None };
    Some((control, body))
}

fn limits(control: &LoopControl) -> impl Iterator<Item = &Expr> {
    [&control.start, &control.end].into_iter().chain(&control.step)
}

impl<'t> Loops<'t> {
    pub fn of(program: &Program, statement: &'t Stmt, takes_inner: bool) -> Option<Loops<'t>> {
        let (DoControl::Concurrent { header, shared, reductions, .. }, body) = as_concurrent(statement)? else {
            return None;
        };
        let mut loops =
            Loops { controls: header.controls.iter().collect(), own: header.controls.len(), shared, reductions, body };
        let (mut outer, mut block) = (header, body);
        while let ([first, rest @ ..], None, true) = (&block[..], &outer.mask, takes_inner)
            && rest.iter().all(|it| matches!(it.kind, StmtKind::Continue))
            && let Some((DoControl::Concurrent { header, .. }, inner)) = as_concurrent(first)
            && header.controls.iter().flat_map(limits).all(|limit| loops.can_be_evaluated_first(program, limit))
        {
            loops.controls.extend(&header.controls);
            (outer, block) = (header, inner);
        }
        Some(loops)
    }

    /// Whether a limit of an inner construct is the same in all iterations, and is harmless even if there are none.
    fn can_be_evaluated_first(&self, program: &Program, limit: &Expr) -> bool {
        let mut is_unfit = |part: &Expr| match &part.kind {
            ExprKind::Designator(it) => {
                let may_be_missing = Attributes::POINTER | Attributes::OPTIONAL;
                it.parts.iter().any(|part| !matches!(part, Part::Component(_)))
                    || it
                        .symbols()
                        .any(|id| self.is_inside(program, id) || program[id].attributes.intersects(may_be_missing))
            }
            ExprKind::Binary(tree::BinaryOp::Divide, _, divisor) => divisor.as_constant().is_none(),
            other => matches!(other, ExprKind::Call(_)),
        };
        let definitions = accesses(program, self.body).definitions;
        limit.find(&mut is_unfit).is_none()
            && !definitions.iter().any(|&(symbol, _)| needs_value(program, limit, symbol))
    }

    pub fn is_inside(&self, program: &Program, symbol: SymbolId) -> bool {
        program.enclosing(program[symbol].scope).any(|it| it == program[self.controls[0].variable].scope)
    }

    /// `selectors` are the variables that have associate names. The error says why the loop must stay on one thread.
    pub fn plan(&self, env: &Environment, selectors: &[SymbolId]) -> Result<Plan, String> {
        let program = &*env.program;
        let Accesses { mut definitions, calls, .. } = accesses(program, self.body);
        let mut is_impure =
            |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if !program[call.characteristics].is_pure);
        let may_change = |it: &Expr| {
            it.find(&mut is_impure).is_some() || definitions.iter().any(|&(symbol, _)| needs_value(program, it, symbol))
        };
        if self.controls.iter().copied().flat_map(limits).any(may_change) {
            return Err("its limits may change while it runs".to_owned());
        }
        let is_reduced = |symbol| self.reductions.iter().any(|(_, it)| program.base_symbol(it) == Some(symbol));
        definitions.retain(|&(symbol, _)| !self.is_inside(program, symbol) && !is_reduced(symbol));
        let indexes = self.in_order_of_memory(&definitions);
        let mut plan = Plan { indexes, privates: Vec::new(), reductions: self.reductions.to_vec() };
        for (symbol, variable) in definitions {
            let is_shared = self.shared.contains(&symbol);
            if !is_shared && !selectors.contains(&symbol) && can_be_copied(env, symbol, &calls) {
                self.copy_scalar(program, symbol, variable, &mut plan)?;
                continue;
            }
            let is_promised = |index| is_shared && self.controls[..self.own].iter().any(|it| it.variable == index);
            plan.indexes
                .retain(|&index| is_promised(index) || variable.is_some_and(|it| self.moves_with(program, it, index)));
            if plan.indexes.is_empty() {
                let name = &program[symbol].name;
                return Err(format!("several iterations may define the same part of '{name}', which has no locality"));
            }
        }
        Ok(plan)
    }

    /// That of the last subscript of what is defined comes first.
    fn in_order_of_memory(&self, definitions: &[(SymbolId, Option<&Expr>)]) -> Vec<SymbolId> {
        let slowest: Vec<_> =
            definitions.iter().filter_map(|it| it.1).flat_map(|it| subscripts(it).into_iter().rev()).collect();
        let mut indexes: Vec<_> = self.controls.iter().map(|control| control.variable).collect();
        indexes.sort_by_key(|&index| slowest.iter().position(|it| uses(it, index)).unwrap_or(slowest.len()));
        indexes
    }

    /// Whether iterations that differ in an index are taken to define different parts of a variable.
    fn moves_with(&self, program: &Program, variable: &Expr, index: SymbolId) -> bool {
        let subscripts = subscripts(variable);
        let has = |symbol| subscripts.iter().any(|it| uses(it, symbol));
        // A tile starts at the index. Its variable would also do for scratch storage, but that would be read.
        let mut is_tiled = false;
        for_each_construct(self.body, &mut |_, construct| {
            let controls = match construct {
                Construct::Do { control: DoControl::Counted(control), .. } => std::slice::from_ref(control),
                Construct::Do { control: DoControl::Concurrent { header, .. }, .. } => &header.controls[..],
                _ => &[],
            };
            is_tiled |= controls.iter().any(|it| limits(it).take(2).all(|it| uses(it, index)) && has(it.variable));
        });
        has(index) || is_tiled && program.base_symbol(variable).is_some_and(|it| self.is_only_updated(program, it))
    }

    /// Whether no value of an array is read but to add to that same element.
    fn is_only_updated(&self, program: &Program, array: SymbolId) -> bool {
        let assignments = assignments_to(program, self.body, array);
        let is_update =
            |(variable, value): &&(&Expr, &Expr)| accumulation(value, &|it| is_written_alike(it, variable)).is_some();
        is_only_assigned(program, self.body, array, assignments.len(), assignments.iter().filter(is_update).count())
    }

    /// `variable` is none for that of a loop, which has no value to pass on.
    fn copy_scalar(
        &self,
        program: &Program,
        symbol: SymbolId,
        variable: Option<&Expr>,
        plan: &mut Plan,
    ) -> Result<(), String> {
        if plan.reductions.iter().any(|(_, it)| program.base_symbol(it) == Some(symbol)) {
            return Ok(());
        } else if let Some(private) = plan.privates.iter_mut().find(|private| private.variable == symbol) {
            if variable.is_some() {
                (private.is_first, private.last) = (true, Last::Assigned);
            }
        } else if let Some((operation, variable)) = inferred_reduction(program, self.body, symbol).zip(variable) {
            plan.reductions.push((operation, variable.clone()));
        } else if is_read_first(program, self.body, symbol) {
            return Err(format!("an iteration may use the value that another gives '{}'", program[symbol].name));
        } else {
            let last = if variable.is_some() { Last::Assigned } else { Last::None };
            plan.privates.push(Private { variable: symbol, is_first: variable.is_some(), last, linear_step: None });
        }
        Ok(())
    }
}

fn is_read_first(program: &Program, body: &Block, symbol: SymbolId) -> bool {
    let mut first = None;
    analysis::walk(program, body, &mut |event| match event {
        Event::Read(id, _) if id == symbol => _ = first.get_or_insert(true),
        Event::Write(id, _) if id == symbol => _ = first.get_or_insert(false),
        _ => {}
    });
    first == Some(true)
}

/// Whether two designators, or sums in their subscripts, have the same names and numbers in the same places.
fn is_written_alike(one: &Expr, other: &Expr) -> bool {
    let is_alike = match (&one.kind, &other.kind) {
        (ExprKind::Constant(_), ExprKind::Constant(_)) => one.as_i64().is_some() && one.as_i64() == other.as_i64(),
        (ExprKind::Designator(a), ExprKind::Designator(b)) => {
            one.rank == 0 && other.rank == 0 && a.symbols().eq(b.symbols())
        }
        (ExprKind::Binary(a, ..), ExprKind::Binary(b, ..)) => a == b,
        (ExprKind::Convert(_), ExprKind::Convert(_)) => true,
        _ => false,
    };
    let [ones, others] = [one, other].map(|expr| {
        let mut operands = Vec::new();
        expr.for_each_operand(&mut |operand| operands.push(operand));
        operands
    });
    is_alike && ones.len() == others.len() && ones.into_iter().zip(others).all(|(a, b)| is_written_alike(a, b))
}

/// Whether a variable is a plain scalar that only the statements of the loop can reach.
fn can_be_copied(env: &Environment, symbol: SymbolId, calls: &[&Call]) -> bool {
    let program = &*env.program;
    let entity = &program[symbol];
    let (ty, rank) = program.type_and_rank(symbol);
    let is_local = program.unit_of(entity.scope) == env.scope && !entity.is(Facts::IN_COMMON);
    let indirect = Attributes::ALLOCATABLE | Attributes::POINTER | Attributes::TARGET | Attributes::OPTIONAL;
    rank == 0
        && (ty.is_arithmetic() || matches!(ty, Type::Logical(_)))
        && !entity.attributes.intersects(indirect)
        && !entity.facts.intersects(Facts::IN_EQUIVALENCE | Facts::CRAY_POINTEE | Facts::CRAY_POINTER)
        && !entity.as_object().is_some_and(|object| object.is_associate)
        && calls.iter().all(|call| is_local && !may_be_internal(program, call))
}

fn may_be_internal(program: &Program, call: &Call) -> bool {
    let Callee::Procedure(callee) = &call.callee else { return false };
    let procedure = program.whole_symbol(callee).and_then(|it| program[it].as_procedure());
    procedure.is_some_and(|it| matches!(it.kind, ProcedureKind::Internal | ProcedureKind::Indirect))
}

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

/// Whether an expression depends on the value of a variable, and not only on its bounds.
fn needs_value(program: &Program, expr: &Expr, symbol: SymbolId) -> bool {
    let mut is_needed = program.base_symbol(expr) == Some(symbol);
    if !matches!(&expr.kind, ExprKind::Intrinsic(call) if call.id.is_inquiry()) {
        expr.for_each_operand(&mut |operand| is_needed |= needs_value(program, operand, symbol));
    }
    is_needed
}
