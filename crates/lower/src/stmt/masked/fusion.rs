//! A WHERE construct as one loop, where no element depends on another.

use ir::Value;
use tree::{Assignment, Block, Construct, Expr, ExprKind, StmtKind};

use crate::emit::Control;
use crate::expr::Context;
use crate::plan::Order;
use crate::query::walk;
use crate::stmt::Statements;
use crate::value::ArrayValue;

type Arms = [(Option<Expr>, Block)];

/// A statement whose scalars and non-elemental parts have been evaluated.
enum Step {
    Assign { to: Box<ArrayValue>, from: Box<ArrayValue> },
    Where(Vec<(Option<ArrayValue>, Vec<Step>)>),
}

/// Gathers the variables, and all the expressions with them. False if there is a defined assignment.
fn gather<'e>(arms: &'e Arms, variables: &mut Vec<&'e Expr>, used: &mut Vec<&'e Expr>) -> bool {
    used.extend(arms.iter().flat_map(|(mask, _)| mask));
    arms.iter().flat_map(|(_, body)| body).all(|statement| match &statement.kind {
        StmtKind::Assignment(assignment) => {
            let Assignment::Intrinsic { variable, value } = &**assignment else { return false };
            variables.push(variable);
            used.extend([variable, value]);
            true
        }
        StmtKind::Construct(_, construct) => {
            matches!(&**construct, Construct::Where { arms } if gather(arms, variables, used))
        }
        _ => true,
    })
}

impl Statements<'_> {
    pub(super) fn can_fuse(&self, arms: &Arms) -> bool {
        let mut variables = Vec::new();
        let mut used = Vec::new();
        let has_effects = |part: &Expr| match &part.kind {
            ExprKind::Call(call) => !self.program[call.characteristics].is_pure,
            ExprKind::Intrinsic(call) => !call.id.is_pure(),
            // Each reference may work on a copy of its own.
            _ => self.program.is_coindexed(part),
        };
        gather(arms, &mut variables, &mut used)
            && !used.iter().any(|expr| walk::any(expr, has_effects))
            && variables.iter().all(|variable| {
                self.is_plain_data(variable.ty)
                    && !used.iter().any(|expr| self.overlaps().reads_other_part(variable, expr, Order::InStep))
            })
    }

    pub(super) fn fused_where(&mut self, arms: &Arms) {
        let arms = self.prepare(arms);
        let shape = self.common_shape(arms.iter().flat_map(|(mask, _)| mask));
        self.for_each_independent(&shape, |lower, indexes| lower.first_arm(&arms, indexes));
    }

    fn prepare(&mut self, arms: &Arms) -> Vec<(Option<ArrayValue>, Vec<Step>)> {
        let mut prepared = Vec::new();
        for (mask, body) in arms {
            let mask = mask.as_ref().map(|mask| self.array_in(mask, Context::Masked));
            let mut steps = Vec::new();
            for statement in body {
                self.locate(statement.span);
                if let StmtKind::Assignment(assignment) = &statement.kind
                    && let Assignment::Intrinsic { variable, value } = &**assignment
                {
                    let to = Box::new(self.array_unread(variable));
                    let from = Box::new(self.array_in(value, Context::Masked));
                    steps.push(Step::Assign { to, from });
                } else if let StmtKind::Construct(_, construct) = &statement.kind
                    && let Construct::Where { arms } = &**construct
                {
                    steps.push(Step::Where(self.prepare(arms)));
                }
            }
            prepared.push((mask, steps));
        }
        prepared
    }

    /// Runs, for one element, the first arm whose mask holds.
    fn first_arm(&mut self, arms: &[(Option<ArrayValue>, Vec<Step>)], indexes: &[Value]) {
        let Some(((mask, steps), rest)) = arms.split_first() else { return };
        let holds = self.scoped(|lower| lower.is_active(mask.as_ref(), indexes));
        let run = |lower: &mut Self| {
            for step in steps {
                match step {
                    Step::Assign { to, from } => {
                        let value = from.element(lower, indexes);
                        let element = to.element(lower, indexes);
                        lower.construct(element.place(), &value);
                    }
                    Step::Where(arms) => lower.first_arm(arms, indexes),
                }
            }
        };
        self.if_else(holds, run, |lower| lower.first_arm(rest, indexes));
    }
}
