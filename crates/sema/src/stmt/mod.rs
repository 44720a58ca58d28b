//! Executable statements and constructs.
//!
//! A statement with an error becomes CONTINUE. Labels are checked at the end of the execution part, when all are known.

mod advice;
mod allocate;
mod assignment;
mod associate;
mod branch;
mod call;
mod case;
mod concurrent;
mod entry;
mod image;
mod io;
mod labels;
mod loops;
mod nesting;
mod pointer;
mod surroundings;
mod team;

use labels::LabelKind;
use rustc_hash::FxHashMap;
use source::Span;
use syntax::ast::{self, Executable};
use tree::{Advice, Block, Construct, ConstructId, Expr, ScopeKind, Stmt, StmtKind, SymbolId};

use self::branch::Termination;
use self::labels::{LabelUse, Labels};
use self::nesting::Nesting;
use self::surroundings::ActiveLoop;
use crate::decl::{Declarations, Pending};
use crate::environment::Environment;
use crate::expr::Expressions;
use crate::openmp::{OpenMp, Regions};
use crate::resolve::Resolver;

pub(crate) use self::nesting::ConstructKind;
pub(crate) use self::surroundings::Surroundings;

/// What is known of one execution part.
#[derive(Default)]
pub(crate) struct Execution {
    pub regions: Regions,
    formats: io::Formats,
    labels: Labels,
    nesting: Nesting,
    /// Those around the statement in hand, outermost first.
    loops: Vec<ActiveLoop>,
    is_in_where: bool,
    /// The variable of the last assignment statement.
    assigned: Option<Span>,
    /// That of each associate name.
    selectors: FxHashMap<SymbolId, Expr>,
    /// The dummy arguments that only ENTRY statements which are still to come have.
    later_dummies: rustc_hash::FxHashSet<SymbolId>,
}

pub(crate) struct Statements<'c, 'a> {
    env: Environment<'c>,
    pending: &'c mut Pending<'a>,
    execution: &'c mut Execution,
}

/// The execution part of the current unit with its END, and all its labels (the specification part's too).
pub(crate) fn execution_part(env: Environment, pending: &mut Pending, body: &ast::Body) -> Block {
    Statements::new(env, pending, &mut Execution::default()).body_with_labels(body)
}

/// A statement that is in no execution part, as those of DECLARE REDUCTION are. None after an error.
pub(crate) fn lone_statement(
    env: Environment,
    pending: &mut Pending,
    written: &Executable,
    span: Span,
) -> Option<StmtKind> {
    Statements::new(env, pending, &mut Execution::default()).statement(written, None, span)
}

impl<'c, 'a> Statements<'c, 'a> {
    pub fn new(env: Environment<'c>, pending: &'c mut Pending<'a>, execution: &'c mut Execution) -> Self {
        Statements { env, pending, execution }
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver::new(self.env.reborrow(), self.pending)
    }

    fn exprs(&mut self) -> Expressions<'_> {
        Expressions::new(self.env.reborrow(), self.pending, Surroundings::of(self.execution))
    }

    fn declarations(&mut self) -> Declarations<'_, 'a> {
        Declarations::new(self.env.reborrow(), self.pending, Surroundings::of(self.execution))
    }

    fn openmp(&mut self) -> OpenMp<'_, 'a> {
        OpenMp::new(self.env.reborrow(), self.pending, self.execution)
    }
}

impl Statements<'_, '_> {
    fn body_with_labels(&mut self, body: &ast::Body) -> Block {
        self.survey_specification(&body.specification);
        self.survey(&body.execution);
        self.survey_entries(&body.execution);
        let mut block = self.block(&body.execution);
        self.define_label(body.contains.and_then(|contains| contains.label), LabelKind::Other);
        let label = self.define_label(body.end.label, LabelKind::BranchTarget);
        block.push(Stmt { kind: StmtKind::Return(None), label, span: body.end.span });
        self.check_label_references(&mut block);

        block
    }

    pub fn block(&mut self, statements: &[ast::Stmt<Executable>]) -> Block {
        self.masked_block(statements, None)
    }

    /// `mask` is that of the WHERE around the statements.
    fn masked_block(&mut self, statements: &[ast::Stmt<Executable>], mask: Option<&Expr>) -> Block {
        let mut block = Vec::with_capacity(statements.len());
        let mut advice = Advice::default();
        for statement in statements {
            let span = statement.span;
            if let Executable::Directive(directive) = &statement.kind {
                advice::add_directive(&mut advice, directive);
            }
            if self.is_nonexecutable(statement) {
                continue;
            }
            if advice != Advice::default() {
                self.env.program.advice.insert(span, std::mem::take(&mut advice));
            }
            let label = self.define_label(statement.label, LabelKind::BranchTarget);
            self.env.revision().check_revision_of_statement(&statement.kind, span);
            let kind = self.statement(&statement.kind, mask, span).unwrap_or(StmtKind::Continue);
            block.push(Stmt { kind, label, span });
            if let Some(end) = end_of_construct(&statement.kind) {
                self.labelled_end(end, &mut block);
            }
        }
        block
    }

    /// Deals with a statement that may stand among executable ones without being one.
    fn is_nonexecutable(&mut self, statement: &ast::Stmt<Executable>) -> bool {
        match &statement.kind {
            Executable::Format(_) => return true,
            Executable::Data(sets) => self.declarations().data_statement(sets),
            Executable::Namelist(_) => {}
            Executable::Directive(_) => {}
            Executable::Assignment(_) if self.declarations().is_statement_function(statement.span) => {}
            _ => return false,
        }
        self.define_label(statement.label, LabelKind::Other);
        true
    }

    /// Gives the label of an END statement, if it has one, a statement to stand on.
    fn labelled_end(&mut self, end: ast::Marker, block: &mut Block) {
        if let label @ Some(_) = self.define_label(end.label, LabelKind::BranchTarget) {
            block.push(Stmt { kind: StmtKind::Continue, label, span: end.span });
        }
    }

    /// None after an error.
    pub fn statement(&mut self, statement: &Executable, mask: Option<&Expr>, span: Span) -> Option<StmtKind> {
        match statement {
            Executable::Assignment(assignment) => {
                self.execution.assigned = Some(assignment.target.span);
                self.assignment(assignment, mask, span)
            }
            Executable::PointerAssignment(assignment) => self.pointer_assignment(assignment),
            Executable::Call(call) => self.call_statement(call, span),
            Executable::IfStatement { condition, action } => self.if_statement(condition, action, span),
            Executable::WhereStatement { mask: own, assignment } => self.where_statement(own, assignment, mask, span),
            Executable::ForallStatement { header, assignment } => {
                self.forall(None, header, std::slice::from_ref(assignment), span)
            }
            Executable::ArithmeticIf { value, negative, zero, positive } => {
                self.arithmetic_if(value, [*negative, *zero, *positive])
            }
            Executable::GoTo(label) => Some(StmtKind::GoTo(self.label(*label, LabelUse::Branch))),
            Executable::ComputedGoTo { labels, index } => self.computed_go_to(labels, index),
            Executable::AssignedGoTo { variable, labels } => self.assigned_go_to(variable, labels),
            Executable::Assign { label, variable } => self.assign_label(*label, variable),
            Executable::Cycle(name) => self.cycle(name.as_ref(), span),
            Executable::Exit(name) => self.exit(name.as_ref(), span),
            Executable::Return(alternate) => self.return_statement(alternate.as_ref(), span),
            Executable::Stop { error, code, quiet } => {
                let termination = if *error { Termination::Error } else { Termination::Normal };
                self.stop(termination, code.as_ref(), quiet.as_ref(), span)
            }
            Executable::Pause(code) => self.pause(code.as_ref(), span),
            Executable::Allocate { type_spec, objects, specifiers } => {
                self.allocate(type_spec.as_ref(), objects, specifiers, span)
            }
            Executable::Deallocate { objects, specifiers } => self.deallocate(objects, specifiers),
            Executable::Nullify(pointers) => self.nullify(pointers),
            Executable::Io(io) => self.io_statement(io, span).map(|io| StmtKind::Io(Box::new(io))),
            Executable::ImageControl { kind, arguments } => self.image_control(*kind, arguments, span),
            Executable::FailImage => {
                let control =
                    tree::ImageControl { kind: tree::ImageControlKind::FailImage, status: tree::Status::default() };
                Some(StmtKind::ImageControl(Box::new(control)))
            }
            Executable::If(construct) => self.if_construct(construct, span),
            Executable::Do(construct) => self.do_construct(construct, span),
            Executable::SelectCase(construct) => self.select_case(construct, span),
            Executable::SelectType(construct) => self.select_type(construct, span),
            Executable::SelectRank(construct) => self.select_rank(construct, span),
            Executable::Associate(construct) => self.associate(construct, span),
            Executable::Block(construct) => self.block_construct(construct, span),
            Executable::Critical(construct) => self.critical(construct, span),
            Executable::ChangeTeam(construct) => self.change_team(construct, span),
            Executable::Where(construct) => self.where_construct(construct, mask, span),
            Executable::Forall(it) => {
                self.define_label(it.end.label, LabelKind::Other);
                self.forall(it.name.as_ref(), &it.header, &it.body, span)
            }
            Executable::OpenMp(construct) => self.openmp().openmp_construct(construct),
            Executable::Entry(heading) => self.entry_statement(heading),
            Executable::Continue
            | Executable::Format(_)
            | Executable::Data(_)
            | Executable::Namelist(_)
            | Executable::Directive(_) => Some(StmtKind::Continue),
        }
    }

    fn if_statement(&mut self, condition: &ast::Expr, action: &ast::Stmt<Executable>, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::If, None, span);
        let condition = self.exprs().logical_expr(condition, "the condition of IF");
        let action = self.block(std::slice::from_ref(action));
        construct_statement(construct, Construct::If { arms: vec![(condition, action)], otherwise: Vec::new() })
    }

    fn if_construct(&mut self, written: &ast::If, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::If, written.name.as_ref(), span);
        let arm = |branch: &ast::Branch<ast::Expr>| {
            (self.exprs().logical_expr(&branch.guard, "the condition of IF"), self.branch_block(construct, branch))
        };
        let arms = written.branches.iter().map(arm).collect();
        let otherwise =
            written.otherwise.as_ref().map(|branch| self.branch_block(construct, branch)).unwrap_or_default();
        construct_statement(construct, Construct::If { arms, otherwise })
    }

    /// The block after ELSE, CASE or the like.
    fn branch_block<G>(&mut self, construct: ConstructId, branch: &ast::Branch<G>) -> Block {
        self.masked_branch(construct, branch, None)
    }

    fn masked_branch<G>(&mut self, construct: ConstructId, branch: &ast::Branch<G>, mask: Option<&Expr>) -> Block {
        self.define_label(branch.statement.label, LabelKind::Other);
        self.inside(construct, |this| this.masked_block(&branch.block, mask))
    }

    fn block_construct(&mut self, written: &ast::BlockConstruct, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Block, written.name.as_ref(), span);
        let scope = self.env.push_scope(ScopeKind::Block);
        self.declarations().block_specification(&written.specification);
        let body = self.inside(construct, |this| this.block(&written.body));
        self.declarations().settle_entities();
        self.env.pop_scope();
        construct_statement(construct, Construct::Block { scope, body })
    }
}

pub(crate) fn construct_statement(id: ConstructId, construct: Construct) -> Option<StmtKind> {
    Some(StmtKind::Construct(id, Box::new(construct)))
}

/// The END statement of a construct, if a branch to it goes on after the construct.
fn end_of_construct(statement: &Executable) -> Option<ast::Marker> {
    match statement {
        Executable::If(construct) => Some(construct.end),
        Executable::SelectCase(construct) => Some(construct.end),
        Executable::SelectType(construct) => Some(construct.end),
        Executable::SelectRank(construct) => Some(construct.end),
        Executable::Associate(construct) => Some(construct.end),
        Executable::Block(construct) => Some(construct.end),
        _ => None,
    }
}
