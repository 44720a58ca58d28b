//! Blocks, and what each kind of statement goes to.

use tree::{Argument, Block, Call, Construct, Expr, Stmt, StmtKind};

use super::Constructs;
use super::branch::has_labels;
use crate::emit::Control;

impl Constructs<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        self.note_labels(block);
        for statement in block {
            self.statement(statement);
        }
    }

    pub(super) fn statement(&mut self, statement: &Stmt) {
        self.locate(statement.span);
        self.begin_statement(statement.label);
        self.with_advice(statement, |lower| lower.action(statement));
    }

    fn action(&mut self, statement: &Stmt) {
        self.scoped(|lower| match &statement.kind {
            StmtKind::Continue => {}
            StmtKind::Assignment(assignment) => {
                lower.assignment(assignment);
                lower.note_assignment(assignment);
            }
            StmtKind::Call(call) => lower.call_statement(call),
            StmtKind::IntrinsicCall(call) => lower.intrinsic_subroutine(call),
            StmtKind::Construct(id, construct) => {
                lower.with_exit(*id, |lower| lower.construct_statement(*id, construct))
            }
            StmtKind::Exit(id) => lower.exit(*id),
            StmtKind::Cycle(id) => lower.cycle(*id),
            StmtKind::GoTo(label) => lower.branch(*label),
            StmtKind::ComputedGoTo { selector, labels } => {
                let selector = lower.index(selector);
                lower.branch_on(selector, &(1..).zip(labels.iter().copied()).collect::<Vec<_>>());
            }
            StmtKind::ArithmeticIf { value, labels } => lower.arithmetic_if(value, *labels),
            StmtKind::AssignLabel { variable, label } => {
                let variable = lower.place(variable);
                let number = lower.b.i64(label.0.into());
                lower.store(&variable, number);
            }
            StmtKind::AssignedGoTo { variable, labels } => lower.assigned_go_to(variable, labels),
            StmtKind::Return(alternate) => lower.return_statement(alternate.as_deref()),
            StmtKind::Stop { is_error, code, quiet } => lower.stop(*is_error, code.as_deref(), quiet.as_deref()),
            StmtKind::Pause(code) => lower.pause(code.as_deref()),
            StmtKind::Entry(procedure) => lower.entry_statement(*procedure),
            StmtKind::Allocate(allocate) => lower.allocate_statement(allocate),
            StmtKind::Deallocate { objects, status } => lower.deallocate_statement(objects, status),
            StmtKind::Nullify(pointers) => pointers.iter().for_each(|pointer| lower.nullify_statement(pointer)),
            StmtKind::Io(statement) => lower.io_with_branches(statement),
            StmtKind::ImageControl(statement) => lower.image_control(statement),
            StmtKind::OpenMp(directive) => lower.standalone_directive(directive),
        });
    }

    fn construct_statement(&mut self, id: tree::ConstructId, construct: &Construct) {
        match construct {
            Construct::If { arms, otherwise } => self.if_construct(arms, otherwise),
            Construct::Do { control, body, is_entered } => self.do_construct(id, control, body, *is_entered),
            Construct::SelectCase { selector, cases, default } => self.select_case(selector, cases, default),
            Construct::SelectType { selector, guards } => self.select_type(selector, guards),
            Construct::SelectRank { selector, cases } => self.select_rank(selector, cases),
            Construct::Associate { associations, body } => self.associate_construct(associations, body),
            Construct::Block { scope, body } => {
                self.declare_locals(*scope);
                self.described_block(self.program[*scope].symbols.iter().copied(), body);
            }
            Construct::Where { .. } | Construct::Forall { .. } => self.masked_construct(construct),
            Construct::Critical { status, body } => {
                self.begin_critical(status);
                self.block(body);
            }
            Construct::OpenMp(construct) => self.openmp_construct(construct),
        }
    }

    fn if_construct(&mut self, arms: &[(Expr, Block)], otherwise: &Block) {
        let Some(((condition, block), rest)) = arms.split_first() else { return self.block(otherwise) };
        self.locate(condition.span);
        let holds = self.condition(condition);
        let then = |lower: &mut Self| lower.block(block);
        let others = |lower: &mut Self| lower.if_construct(rest, otherwise);
        let mut blocks = arms.iter().map(|(_, block)| block).chain([otherwise]);
        // A block that can never run is left out, since it may refer to procedures that do not exist.
        if self.b.as_bool(holds).is_some() && !blocks.any(has_labels) {
            self.if_else(holds, then, others);
        } else {
            self.both_branches(holds, then, others);
        }
    }

    fn call_statement(&mut self, call: &Call) {
        let Some(choice) = self.subroutine_reference(call) else { return };
        let labels = call.args.iter().filter_map(|arg| match arg {
            Argument::AlternateReturn(label) => Some(*label),
            _ => None,
        });
        self.branch_on(choice, &labels.zip(1..).map(|(label, number)| (number, label)).collect::<Vec<_>>());
    }
}
