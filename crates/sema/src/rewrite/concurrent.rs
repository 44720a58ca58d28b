//! DO CONCURRENT on threads, under `-fdo-concurrent-to-openmp=host`.
//!
//! The threads share the values of one index. For each value they run the construct as written, with that index held
//! fixed, so its mask, its other indexes and its LOCAL variables need nothing new.

use analysis::{Accesses, accesses};
use source::{Diagnostic, Span};
use tree::openmp::{self, ConstructKind as Kind, Last, LoopSharing, Ordered, Private, Schedule};
use tree::{
    Attributes, Block, Call, Callee, Construct, ConstructId, DoControl, Expr, ExprKind, Facts, LoopControl, Part,
    ProcedureKind, Program, Stmt, StmtKind, Subscript, SymbolId, Type,
};

use crate::environment::Environment;
use crate::openmp::{expose_definitions, intrinsic_reduction};

/// Takes an execution part.
pub(super) fn run_on_threads(env: Environment, body: &mut Block) {
    let mut threader = Threader { env, constructs: 0, selectors: Vec::new() };
    for_each_construct(body, &mut |id, _| threader.constructs = threader.constructs.max(id.0 + 1));
    threader.block(body);
}

struct Threader<'c> {
    env: Environment<'c>,
    /// The ids from this one on are free.
    constructs: u32,
    /// The variables that the associate names so far may define behind their backs.
    selectors: Vec<SymbolId>,
}

struct Plan {
    /// The position of the index to share out.
    index: usize,
    /// The variables that each thread needs a copy of.
    privates: Vec<Private>,
}

impl Threader<'_> {
    /// Only a loop outside any other DO CONCURRENT and any OpenMP construct gets threads.
    fn block(&mut self, block: &mut Block) {
        for statement in block {
            let StmtKind::Construct(_, construct) = &mut statement.kind else { continue };
            self.note_selectors(construct);
            if !matches!(
                **construct,
                Construct::Do { control: DoControl::Concurrent { .. }, .. } | Construct::OpenMp(_)
            ) {
                construct.blocks_mut().into_iter().for_each(|block| self.block(block));
                continue;
            }
            for block in construct.blocks() {
                for_each_construct(block, &mut |_, inner| self.note_selectors(inner));
            }
            self.share_iterations(statement);
        }
    }

    fn note_selectors(&mut self, construct: &Construct) {
        let base = |selector| self.env.program.base_symbol(selector);
        match construct {
            Construct::Associate { associations, .. } => {
                self.selectors.extend(associations.iter().filter_map(|(_, it)| base(it)))
            }
            Construct::SelectType { selector, .. } | Construct::SelectRank { selector, .. } => {
                self.selectors.extend(base(selector))
            }
            _ => {}
        }
    }

    fn share_iterations(&mut self, statement: &mut Stmt) {
        let span = statement.span;
        let StmtKind::Construct(_, construct) = &mut statement.kind else { return };
        let Construct::Do { control: DoControl::Concurrent { header, shared, reductions, .. }, body, .. } =
            &mut **construct
        else {
            return;
        };
        let reduced = reductions.iter().filter_map(|(_, variable)| self.env.program.base_symbol(variable));
        let declared: Vec<_> = shared.iter().copied().chain(reduced).collect();
        let Plan { index, mut privates } = match self.plan(&header.controls, body, &declared) {
            Ok(plan) => plan,
            Err(reason) => {
                let message = format!("this DO CONCURRENT runs on one thread, since {reason}");
                return self.env.report(Diagnostic::warning("do-concurrent", span, message));
            }
        };
        let conditional: Vec<_> =
            privates.iter().filter(|it| it.last == Last::Assigned).map(|it| it.variable).collect();
        expose_definitions(self.env.program, body, &conditional);

        let inner = &mut header.controls[index];
        let variable = self.env.implied_loop_variable("concurrent", inner.start.ty, span);
        let value = self.env.program.whole_entity(variable, span);
        let fixed = LoopControl { variable: inner.variable, start: value.clone(), end: value, step: None };
        let control = DoControl::Counted(LoopControl { variable, ..std::mem::replace(inner, fixed) });
        privates.push(Private { variable, is_first: false, last: Last::None, linear_step: None });
        let reductions = reductions
            .iter()
            .map(|(operation, it)| intrinsic_reduction(&mut self.env, *operation, it.clone()))
            .collect();

        let written = std::mem::replace(&mut statement.kind, StmtKind::Continue);
        let body = vec![Stmt { kind: written, label: None, span }];
        let body = vec![self.statement(Construct::Do { control, body, is_entered: false }, span)];
        let sharing = LoopSharing::Threads {
            schedule: Schedule::default(),
            ordered: Ordered::No,
            nowait: true,
            distribution: None,
        };
        let kind = Kind::Loop { sharing, collapse: 1, is_simd: false };
        let body =
            vec![self.statement(Construct::OpenMp(openmp::Construct { kind, privates, reductions, body }), span)];
        let kind = Kind::Parallel { condition: None, num_threads: None, proc_bind: None, copyin: Vec::new() };
        let region = openmp::Construct { kind, privates: Vec::new(), reductions: Vec::new(), body };
        statement.kind = self.statement(Construct::OpenMp(region), span).kind;
    }

    fn statement(&mut self, construct: Construct, span: Span) -> Stmt {
        let id = ConstructId(self.constructs);
        self.constructs += 1;
        Stmt { kind: StmtKind::Construct(id, Box::new(construct)), label: None, span }
    }

    /// `declared` has the variables in SHARED and REDUCE. The error says why the loop must stay on one thread.
    fn plan(&self, controls: &[LoopControl], body: &Block, declared: &[SymbolId]) -> Result<Plan, String> {
        let program = &*self.env.program;
        let Accesses { mut definitions, mentioned, calls } = accesses(program, body);
        if has_directives(body) || mentioned.iter().any(|&it| program[it].has(Attributes::THREADPRIVATE)) {
            return Err("it has OpenMP directives or threadprivate variables".to_owned());
        }
        let mut limits = controls.iter().flat_map(|it| [&it.start, &it.end].into_iter().chain(&it.step));
        let mut is_impure =
            |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if !program[call.characteristics].is_pure);
        let may_change = |it: &Expr| {
            it.find(&mut is_impure).is_some() || definitions.iter().any(|&(symbol, _)| needs_value(program, it, symbol))
        };
        if limits.any(may_change) {
            return Err("its limits may change while it runs".to_owned());
        }
        let own_scope = program[controls[0].variable].scope;
        definitions.retain(|&(symbol, _)| program.enclosing(program[symbol].scope).all(|it| it != own_scope));
        // The index of the last subscript moves slowest through memory.
        let mut slowest =
            definitions.iter().filter_map(|(_, variable)| *variable).flat_map(|it| subscripts(it).into_iter().rev());
        let index = slowest.find_map(|it| controls.iter().position(|control| uses(it, control.variable))).unwrap_or(0);
        let mut privates: Vec<Private> = Vec::new();
        for (symbol, variable) in definitions {
            let is_own_element =
                variable.is_some_and(|it| subscripts(it).iter().any(|it| uses(it, controls[index].variable)));
            if is_own_element || declared.contains(&symbol) {
                continue;
            } else if !self.can_be_copied(symbol, &calls) {
                let name = &program[symbol].name;
                return Err(format!("several iterations may define the same part of '{name}', which has no locality"));
            }
            // A loop variable has no value to pass on.
            let last = if variable.is_some() { Last::Assigned } else { Last::None };
            match privates.iter_mut().find(|private| private.variable == symbol) {
                Some(private) if last == Last::Assigned => {
                    private.is_first = true;
                    private.last = last;
                }
                Some(_) => {}
                None => {
                    privates.push(Private { variable: symbol, is_first: variable.is_some(), last, linear_step: None })
                }
            }
        }
        Ok(Plan { index, privates })
    }

    /// Whether a variable is a plain scalar that only the statements of the loop can reach.
    fn can_be_copied(&self, symbol: SymbolId, calls: &[&Call]) -> bool {
        let program = &*self.env.program;
        let entity = &program[symbol];
        let (ty, rank) = program.type_and_rank(symbol);
        let is_local = program.unit_of(entity.scope) == self.env.scope && !entity.is(Facts::IN_COMMON);
        let indirect = Attributes::ALLOCATABLE | Attributes::POINTER | Attributes::TARGET | Attributes::OPTIONAL;
        rank == 0
            && (ty.is_arithmetic() || matches!(ty, Type::Logical(_)))
            && !entity.attributes.intersects(indirect)
            && !entity.facts.intersects(Facts::IN_EQUIVALENCE | Facts::CRAY_POINTEE | Facts::CRAY_POINTER)
            && !entity.as_object().is_some_and(|object| object.is_associate)
            && !self.selectors.contains(&symbol)
            && calls.iter().all(|call| is_local && !may_be_internal(program, call))
    }
}

fn may_be_internal(program: &Program, call: &Call) -> bool {
    let Callee::Procedure(callee) = &call.callee else { return false };
    let procedure = program.whole_symbol(callee).and_then(|it| program[it].as_procedure());
    procedure.is_some_and(|it| matches!(it.kind, ProcedureKind::Internal | ProcedureKind::Indirect))
}

fn for_each_construct(block: &Block, visit: &mut impl FnMut(ConstructId, &Construct)) {
    for statement in block {
        let StmtKind::Construct(id, construct) = &statement.kind else { continue };
        visit(*id, construct);
        construct.blocks().into_iter().for_each(|block| for_each_construct(block, visit));
    }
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

fn has_directives(block: &Block) -> bool {
    block.iter().any(|statement| match &statement.kind {
        StmtKind::Construct(_, it) => {
            matches!(**it, Construct::OpenMp(_)) || it.blocks().into_iter().any(has_directives)
        }
        other => matches!(other, StmtKind::OpenMp(_)),
    })
}

/// Whether an expression depends on the value of a variable, and not only on its bounds.
fn needs_value(program: &Program, expr: &Expr, symbol: SymbolId) -> bool {
    let mut is_needed = program.base_symbol(expr) == Some(symbol);
    if !matches!(&expr.kind, ExprKind::Intrinsic(call) if call.id.is_inquiry()) {
        expr.for_each_operand(&mut |operand| is_needed |= needs_value(program, operand, symbol));
    }
    is_needed
}
