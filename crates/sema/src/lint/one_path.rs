//! Local scalars that only one arm of an IF defines, and that are then used whichever arm ran.
//!
//! Correct programs often tie a definition to its use by conditions that no compiler can relate. So there is a warning only
//! where nothing between the two, and no loop around them, could do that.

use analysis::{Event, walk, walk_expression};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Span};
use tree::intrinsic::Intrinsic;
use tree::{
    Assignment, Attributes, BinaryOp, Construct, DoControl, Expr, ExprKind, ListItem, Program, Stmt, StmtKind,
    SymbolId, Unit,
};

use super::Linter;

/// Whether the statements after a block might not run, as a call of a subroutine that reports an error would have it.
fn may_leave(block: &[Stmt]) -> bool {
    block.iter().any(|statement| match &statement.kind {
        StmtKind::Construct(_, construct) => construct.blocks().into_iter().any(|block| may_leave(block)),
        StmtKind::Assignment(_) | StmtKind::Continue | StmtKind::Allocate(_) | StmtKind::Deallocate { .. } => false,
        StmtKind::Io(io) => io.branch_targets().next().is_some(),
        _ => true,
    })
}

/// Whether one part of an expression may decide that another is not needed.
fn has_guard(expr: &Expr) -> bool {
    let mut found = match &expr.kind {
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) | ExprKind::Conditional(_) => true,
        ExprKind::Intrinsic(call) => call.id == Intrinsic::Merge,
        _ => expr.rank > 0,
    };
    expr.for_each_operand(&mut |operand| found |= has_guard(operand));
    found
}

/// The expressions that a statement is sure to evaluate.
fn evaluated(statement: &Stmt) -> Vec<&Expr> {
    match &statement.kind {
        StmtKind::Assignment(assignment) => match &**assignment {
            Assignment::Intrinsic { variable, value } if variable.rank == 0 => vec![value],
            _ => Vec::new(),
        },
        StmtKind::Io(io) if io.action == tree::io::Action::Write => io
            .items
            .iter()
            .filter_map(|item| if let ListItem::Single(item) = item { Some(item) } else { None })
            .collect(),
        StmtKind::Construct(_, construct) => match &**construct {
            Construct::If { arms, .. } => arms.iter().take(1).map(|(condition, _)| condition).collect(),
            Construct::SelectCase { selector, .. } => vec![selector],
            Construct::Do { control: DoControl::Counted(control), .. } => vec![&control.start, &control.end],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn defined_in(program: &Program, block: &[Stmt]) -> FxHashSet<SymbolId> {
    analysis::accesses(program, block).definitions.into_iter().map(|(symbol, _)| symbol).collect()
}

fn read_in(program: &Program, expr: &Expr) -> FxHashSet<SymbolId> {
    let mut read = FxHashSet::default();
    walk_expression(program, expr, &mut |event| {
        read.extend(if let Event::Read(symbol, _) = event { Some(symbol) } else { None })
    });
    read
}

/// Of the statements so far.
struct Known {
    defined: FxHashSet<SymbolId>,
    /// By a condition, which may have decided a later one.
    tested: FxHashSet<SymbolId>,
}

impl Linter<'_> {
    /// `elsewhere` has what the internal procedures define.
    pub(super) fn warn_of_variables_set_on_one_path(&mut self, unit: &Unit, elsewhere: FxHashSet<SymbolId>) {
        let mut has_branch = false;
        let is_straight = |statement: &&Stmt| {
            walk(self.program, std::slice::from_ref(statement), &mut |event| {
                has_branch |= matches!(event, Event::Branch)
            });
            !has_branch
        };
        let count = unit.body.iter().take_while(is_straight).count();
        self.follow_block(unit, &unit.body[..count], &mut Known { defined: elsewhere, tested: FxHashSet::default() });
    }

    fn follow_block(&mut self, unit: &Unit, block: &[Stmt], known: &mut Known) {
        let program = self.program;
        // Each with its IF.
        let mut doubtful: FxHashMap<SymbolId, Span> = FxHashMap::default();
        for statement in block {
            for expr in evaluated(statement)
                .into_iter()
                .filter(|expr| !doubtful.is_empty() && !has_guard(expr))
                .collect::<Vec<_>>()
            {
                walk_expression(program, expr, &mut |event| {
                    let Event::Read(symbol, span) = event else { return };
                    let Some(choice) = doubtful.remove(&symbol) else { return };
                    let message = format!("'{}' may be used before it is given a value", program[symbol].name);
                    let warning = Diagnostic::warning("maybe-uninitialized", span, message);
                    self.report(warning.secondary(choice, "only one way through this gives it one"));
                });
            }
            let this = std::slice::from_ref(statement);
            let written = defined_in(program, this);
            doubtful.retain(|symbol, _| !written.contains(symbol));
            if let StmtKind::Construct(_, construct) = &statement.kind {
                if may_leave(this) {
                    doubtful.clear();
                }
                if let Construct::If { arms, otherwise } = &**construct
                    && let [(condition, then)] = &arms[..]
                    && condition.as_constant().is_none()
                    && read_in(program, condition).is_disjoint(&known.tested)
                {
                    for (one, other) in [(then, otherwise), (otherwise, then)] {
                        let is_new = |id: &SymbolId| !known.defined.contains(id) && self.is_own_scalar(*id, unit);
                        let alone = &defined_in(program, one) - &defined_in(program, other);
                        doubtful.extend(
                            alone
                                .into_iter()
                                .filter(|id| is_new(id) && !may_leave(other))
                                .map(|id| (id, statement.span)),
                        );
                    }
                }
                if matches!(**construct, Construct::If { .. } | Construct::SelectCase { .. }) {
                    known.tested.extend(evaluated(statement).into_iter().flat_map(|it| read_in(program, it)));
                }
                if matches!(**construct, Construct::If { .. } | Construct::SelectCase { .. } | Construct::Block { .. })
                {
                    construct.blocks().into_iter().for_each(|inner| self.follow_block(unit, inner, known));
                }
            }
            known.defined.extend(written);
        }
    }

    fn is_own_scalar(&self, id: SymbolId, unit: &Unit) -> bool {
        let symbol = &self.program[id];
        self.starts_undefined(id, unit)
            && !symbol.attributes.intersects(Attributes::SAVE | Attributes::POINTER | Attributes::ALLOCATABLE)
            && self.program.type_and_rank(id).1 == 0
    }
}
