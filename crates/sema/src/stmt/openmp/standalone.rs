//! The executable directives that have no block.

use source::Diagnostic;
use syntax::ast::openmp::{Clause, ClauseKind, Directive, Item, Leaf};
use syntax::ast::{self, BinaryOp, ExprKind};
use tree::io::{Action, IoFormat, IoStmt, IoUnit};
use tree::openmp::{Cancelled, ConstructKind as Kind, Ordered, Standalone};
use tree::{Constant, Expr, ListItem, Scalar, StmtKind, SymbolId, Type};

use crate::checker::Checker;

impl Checker<'_> {
    pub(super) fn standalone(&mut self, directive: &Directive) -> Option<StmtKind> {
        let (leaf, span) = (directive.outermost(), directive.span);
        let standalone = match leaf {
            Leaf::Barrier => Standalone::Barrier,
            Leaf::Taskyield => Standalone::Taskyield,
            Leaf::Flush => {
                if let Some(clause) = directive.clauses.first().filter(|_| !directive.items().is_empty()) {
                    self.error(clause.span, "FLUSH cannot have both a memory order and a list");
                }
                for item in directive.items() {
                    match item {
                        Item::CommonBlock(name) => _ = self.common_block(name),
                        item => item.as_expr().into_iter().for_each(|written| self.flushed_variable(written)),
                    }
                }
                Standalone::Flush
            }
            Leaf::Taskwait if directive.has(ClauseKind::Depend) => return self.wait_for_dependences(directive),
            Leaf::Taskwait => {
                if let Some(clause) = directive.clause(ClauseKind::Nowait) {
                    self.error(clause.span, "TASKWAIT can have NOWAIT only with DEPEND");
                }
                Standalone::Taskwait
            }
            Leaf::Cancel => {
                let construct = self.cancelled(directive)?;
                Standalone::Cancel { construct, condition: self.condition(directive, leaf) }
            }
            Leaf::CancellationPoint => Standalone::CancellationPoint(self.cancelled(directive)?),
            Leaf::Ordered => self.doacross(directive)?,
            Leaf::TargetEnterData | Leaf::TargetExitData | Leaf::TargetUpdate => {
                self.condition(directive, leaf);
                let moves =
                    |clause: &&Clause| matches!(clause.kind, ClauseKind::Map | ClauseKind::To | ClauseKind::From);
                directive.clauses.iter().filter(moves).for_each(|clause| _ = self.mapped_variables(clause));
                return directive.has(ClauseKind::Depend).then(|| self.wait_for_dependences(directive))?;
            }
            Leaf::Depobj => return self.depend_object(directive),
            Leaf::Error => return self.error_directive(directive),
            Leaf::Allocate => {
                self.allocate_directive(directive);
                return None;
            }
            Leaf::Section | Leaf::Scan if self.options.openmp.is_some() => {
                let owner = if leaf == Leaf::Scan { "a loop with an INSCAN reduction" } else { "SECTIONS" };
                self.error(span, format!("{leaf} must be directly inside {owner}"));
                return None;
            }
            _ => return None,
        };
        Some(StmtKind::OpenMp(Box::new(standalone)))
    }

    fn flushed_variable(&mut self, written: &ast::Expr) {
        let variable = self.designator(written);
        if !variable.is_error() && !self.program.is_variable(&variable) && !self.program.is_pointer(&variable) {
            self.reject(&variable, "is not a variable, so it cannot be in FLUSH");
        }
    }

    fn wait_for_dependences(&mut self, directive: &Directive) -> Option<StmtKind> {
        let task = self.undeferred_task(directive);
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
        let (leaf, outer) = (directive.outermost(), leaves[0]);
        let message = match self.exec.regions.innermost().filter(|region| leaves.contains(&region.leaf())) {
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
        self.error(directive.span, message);
        None
    }

    fn doacross(&mut self, directive: &Directive) -> Option<Standalone> {
        let region = self.exec.regions.open().find(|region| region.leaf() == Leaf::Do || region.generates_tasks());
        let Some((Ordered::Doacross(count), loops)) = region.map(|it| (it.ordered, &it.loops)) else {
            self.error(directive.span, "this ORDERED must be inside a loop whose ORDERED clause has a number");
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
                self.error(clause.span, "ORDERED needs either one SOURCE dependence or only SINK dependences");
                return None;
            } else if clause.items.len() != count {
                self.error(
                    clause.span,
                    format!("SINK needs {}, one for each ordered loop", crate::expr::counted(count, "value")),
                );
                return None;
            }
            let offset = |(item, &variable): (&Item, _)| self.sink_offset(item.as_expr()?, variable);
            sinks.push(clause.items.iter().zip(&variables).map(offset).collect::<Option<_>>()?);
        }
        Some(Standalone::Sink(sinks))
    }

    fn sink_offset(&mut self, written: &ast::Expr, variable: SymbolId) -> Option<i64> {
        let (name, offset) = match &written.kind {
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), name, it) => (name.as_name(), Some((*op, it))),
            _ => (written.as_name(), None),
        };
        if name.is_some_and(|name| name.as_str() == "omp_cur_iteration") {
            self.unsupported(written.span, "OMP_CUR_ITERATION in SINK");
            return None;
        } else if name.and_then(|name| self.find(name.as_str())) != Some(variable) {
            let name = &self.program[variable].name;
            self.error(written.span, format!("this value of SINK must be '{name}', plus or minus a constant"));
            return None;
        }
        let Some((op, offset)) = offset else { return Some(0) };
        let offset = self.constant_integer(offset, "an offset in SINK")?;
        Some(if op == BinaryOp::Add { offset } else { offset.wrapping_neg() })
    }

    /// Reports the message now, or gives the statement that does when the program gets there.
    pub(crate) fn error_directive(&mut self, directive: &Directive) -> Option<StmtKind> {
        let keyword = |kind| directive.clause(kind).and_then(|clause| clause.keyword);
        let (span, is_fatal) = (directive.span, keyword(ClauseKind::Severity) != Some("warning"));
        let message = match directive.clause(ClauseKind::Message).and_then(Clause::expr) {
            Some(written) => self.expr(written),
            None => {
                let text = "an ERROR directive was reached".chars().map(u32::from).collect();
                Expr::constant(Constant::scalar(Type::Character(1), Scalar::Character(text)), span)
            }
        };
        let fits = message.ty == Type::Character(1);
        let message =
            Some(self.require_scalar(message, fits, "MESSAGE", "default character")).filter(|it| !it.is_error())?;
        if keyword(ClauseKind::At) == Some("execution") {
            self.options.openmp?;
            return Some(match is_fatal {
                true => StmtKind::Stop { is_error: true, code: Some(Box::new(message)), quiet: None },
                false => StmtKind::Io(Box::new(self.warning_statement(message))),
            });
        }
        let constant = fold::require(&mut self.fold_context(), &message, "MESSAGE")?;
        let Scalar::Character(codes) = constant.as_scalar()? else { return None };
        let text = String::from_utf8_lossy(&codes.iter().map(|&code| code as u8).collect::<Vec<_>>()).into_owned();
        self.report(if is_fatal { Diagnostic::error(span, text) } else { Diagnostic::warning("openmp", span, text) });
        None
    }

    fn warning_statement(&self, message: Expr) -> IoStmt {
        IoStmt {
            action: Action::Write,
            unit: IoUnit::External(self.default_integer(abi::io::ERROR_UNIT.into(), message.span)),
            format: IoFormat::Text(b"(a)".as_slice().into()),
            values: Vec::new(),
            results: Vec::new(),
            items: vec![ListItem::Single(message)],
            defined: Vec::new(),
            err: None,
            end: None,
            eor: None,
        }
    }
}
