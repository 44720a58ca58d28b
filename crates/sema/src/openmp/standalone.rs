//! The executable directives that have no block.

use syntax::ast::openmp::{Clause, ClauseKind, Directive, Item, Leaf};
use syntax::ast::{self, BinaryOp, ExprKind};
use tree::openmp::{Cancelled, ConstructKind as Kind, Ordered, Sink, Standalone};
use tree::{StmtKind, SymbolId, Type};

use super::dependence::is_hidden;
use super::{OpenMp, as_openmp, unlabelled};
use crate::wording::counted;

/// The 1 of `omp_cur_iteration - 1`.
fn steps_back(items: &[Item]) -> Option<&ast::Expr> {
    let [Item::Expr(ast::Expr { kind: ExprKind::Binary(BinaryOp::Subtract, name, one), .. })] = items else {
        return None;
    };
    name.as_name().is_some_and(|name| name.as_str() == "omp_cur_iteration").then_some(one)
}

impl OpenMp<'_, '_> {
    pub(super) fn standalone(&mut self, directive: &Directive) -> Option<StmtKind> {
        let leaf = directive.outermost();
        let span = directive.span;
        let standalone = match leaf {
            Leaf::Barrier => Standalone::Barrier,
            Leaf::Taskyield => Standalone::Taskyield,
            Leaf::Flush => {
                if let Some(clause) = directive.clauses.first().filter(|_| !directive.items().is_empty()) {
                    self.env.error(clause.span, "FLUSH cannot have both a memory order and a list");
                }
                for item in directive.items() {
                    match item {
                        Item::CommonBlock(name) => _ = self.env.common_block(name),
                        item => item.as_expr().into_iter().for_each(|written| self.flushed_variable(written)),
                    }
                }
                Standalone::Flush
            }
            Leaf::Taskwait if directive.has(ClauseKind::Depend) => return self.wait_for_dependences(directive),
            Leaf::Taskwait => {
                if let Some(clause) = directive.clause(ClauseKind::Nowait) {
                    self.env.error(clause.span, "TASKWAIT can have NOWAIT only with DEPEND");
                }
                Standalone::Taskwait
            }
            Leaf::Cancel => {
                let construct = self.cancelled(directive)?;
                Standalone::Cancel { construct, condition: self.clauses().condition(directive, leaf) }
            }
            Leaf::CancellationPoint => Standalone::CancellationPoint(self.cancelled(directive)?),
            Leaf::Ordered => self.doacross(directive)?,
            Leaf::TargetEnterData | Leaf::TargetExitData | Leaf::TargetUpdate => {
                let mut device = self.clauses().device_clauses(directive, leaf);
                let moves =
                    |clause: &&Clause| matches!(clause.kind, ClauseKind::Map | ClauseKind::To | ClauseKind::From);
                device.maps = directive.clauses.iter().filter(moves).map(|it| self.clauses().map_clause(it)).collect();
                let statement = self.implied_construct(Kind::Device(Box::new(device)), Vec::new(), span);
                return self.after_hidden_dependences(directive, statement);
            }
            Leaf::Depobj => return self.clauses().depend_object(directive),
            Leaf::Error => return self.clauses().error_directive(directive),
            Leaf::Interop => return self.interop(directive),
            Leaf::Section | Leaf::Scan if self.env.options.openmp.is_some() => {
                let owner = if leaf == Leaf::Scan { "a loop with an INSCAN reduction" } else { "SECTIONS" };
                self.env.error(span, format!("{leaf} must be directly inside {owner}"));
                return None;
            }
            _ => return None,
        };
        Some(StmtKind::OpenMp(Box::new(standalone)))
    }

    fn flushed_variable(&mut self, written: &ast::Expr) {
        let variable = self.exprs().designator(written);
        if !variable.is_error() && !self.env.program.is_variable(&variable) && !self.env.program.is_pointer(&variable) {
            self.env.reject(&variable, "is not a variable, so it cannot be in FLUSH");
        }
    }

    pub(super) fn wait_for_dependences(&mut self, directive: &Directive) -> Option<StmtKind> {
        let task = self.clauses().undeferred_task(directive);
        let task = self.implied_construct(Kind::Task(task), Vec::new(), directive.span);
        self.after_hidden_dependences(directive, task)
    }

    fn cancelled(&mut self, directive: &Directive) -> Option<Cancelled> {
        let (construct, leaves): (_, &[Leaf]) = match () {
            _ if directive.has(ClauseKind::Parallel) => (Cancelled::Parallel, &[Leaf::Parallel]),
            _ if directive.has(ClauseKind::Do) => (Cancelled::Do, &[Leaf::Do]),
            _ if directive.has(ClauseKind::Sections) => (Cancelled::Sections, &[Leaf::Sections]),
            _ => (Cancelled::Taskgroup, &[Leaf::Task, Leaf::Taskloop]),
        };
        let leaf = directive.outermost();
        let outer = leaves[0];
        let message = match self.execution.regions.innermost().filter(|region| leaves.contains(&region.leaf())) {
            None => format!("this {leaf} must be directly inside {outer}"),
            Some(region) if leaf == Leaf::Cancel && region.has_nowait => {
                format!("{outer} with NOWAIT cannot be cancelled")
            }
            Some(region) if leaf == Leaf::Cancel && region.ordered != Ordered::No => {
                "a loop with ORDERED cannot be cancelled".to_owned()
            }
            Some(region) => {
                region.is_cancelled = true;
                return Some(construct);
            }
        };
        self.env.error(directive.span, message);
        None
    }

    fn doacross(&mut self, directive: &Directive) -> Option<Standalone> {
        let region = self.execution.regions.open().find(|region| region.leaf() == Leaf::Do || region.generates_tasks());
        let Some((Ordered::Doacross(count), loops)) = region.map(|it| (it.ordered, &it.loops)) else {
            self.env.error(directive.span, "this ORDERED must be inside a loop whose ORDERED clause has a number");
            return None;
        };
        let variables: Vec<SymbolId> = loops.iter().take(count).map(|&(variable, _)| variable).collect();
        let mut sinks = Vec::new();
        for clause in &directive.clauses {
            let is_current =
                clause.items.iter().all(|it| it.as_name().is_some_and(|it| it.as_str() == "omp_cur_iteration"));
            if clause.has_modifier("source") && is_current && directive.clauses.len() == 1 {
                return Some(Standalone::Source);
            } else if !clause.has_modifier("sink") {
                self.env.error(clause.span, "ORDERED needs either one SOURCE dependence or only SINK dependences");
                return None;
            } else if let Some(one) = steps_back(&clause.items) {
                if self.exprs().constant_integer(one, "an offset in SINK")? != 1 {
                    self.env.error(one.span, "only 1 can be subtracted from OMP_CUR_ITERATION");
                }
                sinks.push(Sink::Previous);
                continue;
            } else if clause.items.len() != count {
                self.env
                    .error(clause.span, format!("SINK needs {}, one for each ordered loop", counted(count, "value")));
                return None;
            }
            let offset = |(item, &variable): (&Item, _)| self.sink_offset(item.as_expr()?, variable);
            sinks.push(Sink::Offsets(clause.items.iter().zip(&variables).map(offset).collect::<Option<_>>()?));
        }
        Some(Standalone::Sink(sinks))
    }

    fn sink_offset(&mut self, written: &ast::Expr, variable: SymbolId) -> Option<i64> {
        let (name, offset) = match &written.kind {
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), name, it) => (name.as_name(), Some((*op, it))),
            _ => (written.as_name(), None),
        };
        if name.and_then(|name| self.env.find(name.as_str())) != Some(variable) {
            let name = &self.env.program[variable].name;
            self.env.error(written.span, format!("this value of SINK must be '{name}', plus or minus a constant"));
            return None;
        }
        let Some((op, offset)) = offset else { return Some(0) };
        let offset = self.exprs().constant_integer(offset, "an offset in SINK")?;
        Some(if op == BinaryOp::Add { offset } else { offset.wrapping_neg() })
    }

    /// Takes the task of a directive, and makes it meet the dependences that are hidden.
    pub(super) fn after_hidden_dependences(&mut self, directive: &Directive, mut task: StmtKind) -> Option<StmtKind> {
        if !directive.clauses.iter().any(is_hidden) {
            return Some(task);
        }
        let span = directive.span;
        if let Some(Kind::Task(task)) = as_openmp(&mut task).map(|construct| &mut construct.kind) {
            task.condition = Some(self.env.logical_constant(false, Type::Logical(self.env.kinds().logical), span));
        }
        let wait = StmtKind::OpenMp(Box::new(Standalone::Taskwait));
        self.grouped(vec![unlabelled(wait, span), unlabelled(task, span)], span)
    }
}
