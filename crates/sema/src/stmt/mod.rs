//! Executable statements and constructs.

mod allocate;
mod assignment;
mod associate;
mod branch;
mod case;
mod concurrent;
mod image;
mod labels;
mod loops;
mod nesting;
mod openmp;
mod pointer;
mod specifiers;

pub(crate) use labels::LabelUse;
use labels::{LabelKind, Labels};
use nesting::{ConstructKind, Nesting};
pub(crate) use openmp::{Declared as OpenMpDeclarations, DeclaredReduction};
use rustc_hash::FxHashMap;
use source::Span;
use syntax::ast::{self, Executable};
mod team;

use crate::checker::Checker;
use tree::{Block, Characteristics, Construct, ConstructId, Expr, Stmt, StmtKind, SymbolId};

/// What is known of the execution part being analysed.
#[derive(Default)]
pub(crate) struct State {
    pub formats: crate::io::Formats,
    /// The variables of the array constructors being analysed.
    pub implied_do_indexes: Vec<SymbolId>,
    labels: Labels,
    nesting: Nesting,
    regions: openmp::Regions,
    /// The variables of the loops being analysed, with where each loop starts.
    loop_variables: Vec<(SymbolId, Span)>,
    selectors: FxHashMap<SymbolId, Expr>,
    /// The construct being analysed that allows only pure procedures.
    pure_construct: Option<&'static str>,
    /// The mask of the WHERE being analysed.
    mask: Option<Expr>,
    /// Each DO CONCURRENT with DEFAULT(NONE) that is being analysed.
    explicit_localities: Vec<concurrent::ExplicitLocality>,
}

impl State {
    pub fn loop_with_variable(&self, variable: SymbolId) -> Option<Span> {
        self.loop_variables.iter().find(|(symbol, _)| *symbol == variable).map(|(_, span)| *span)
    }

    pub fn selector_of(&self, associate: SymbolId) -> Option<&Expr> {
        self.selectors.get(&associate)
    }
}

impl Checker<'_> {
    /// The execution part of the current unit with its END, and all its labels (the specification part's too).
    pub(crate) fn execution_part(&mut self, body: &ast::Body) -> Block {
        let outer = std::mem::take(&mut self.exec);
        self.survey_specification(&body.specification);
        self.survey(&body.execution);
        let mut block = self.statements(&body.execution);
        self.define_label(body.contains.and_then(|contains| contains.label), LabelKind::Other);
        let label = self.define_label(body.end.label, LabelKind::BranchTarget);
        block.push(Stmt { kind: StmtKind::Return(None), label, span: body.end.span });
        self.check_label_references(&mut block);
        self.exec = outer;
        block
    }

    fn statements(&mut self, statements: &[ast::Stmt<Executable>]) -> Block {
        let mut block = Vec::with_capacity(statements.len());
        for statement in statements {
            let span = statement.span;
            if self.is_nonexecutable(statement) {
                continue;
            }
            let label = self.define_label(statement.label, LabelKind::BranchTarget);
            self.check_revision_of_statement(&statement.kind, span);
            let kind = self.statement(&statement.kind, span).unwrap_or(StmtKind::Continue);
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
            Executable::Data(sets) => self.data_statement(sets),
            Executable::Namelist(_) => {}
            Executable::Directive(_) => {}
            Executable::Assignment(_) if self.is_statement_function(statement.span) => {}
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
    fn statement(&mut self, statement: &Executable, span: Span) -> Option<StmtKind> {
        match statement {
            Executable::Assignment(assignment) => self.assignment(assignment, span),
            Executable::PointerAssignment(assignment) => self.pointer_assignment(assignment),
            Executable::Call(call) => self.call_statement(call, span),
            Executable::IfStatement { condition, action } => self.if_statement(condition, action, span),
            Executable::WhereStatement { mask, assignment } => self.where_statement(mask, assignment, span),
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
            Executable::Stop { error, code, quiet } => self.stop(*error, code.as_ref(), quiet.as_ref(), span),
            Executable::Pause(code) => self.pause(code.as_ref(), span),
            Executable::Allocate { type_spec, objects, specifiers } => {
                self.allocate(type_spec.as_ref(), objects, specifiers, span)
            }
            Executable::Deallocate { objects, specifiers } => self.deallocate(objects, specifiers),
            Executable::Nullify(pointers) => self.nullify(pointers),
            Executable::Io(io) => self.io_statement(io, span).map(|io| StmtKind::Io(Box::new(io))),
            Executable::ImageControl { kind, arguments } => self.image_control(*kind, arguments, span),
            Executable::FailImage => Some(StmtKind::Stop { is_error: true, code: None, quiet: None }),
            Executable::If(construct) => self.if_construct(construct, span),
            Executable::Do(construct) => self.do_construct(construct, span),
            Executable::SelectCase(construct) => self.select_case(construct, span),
            Executable::SelectType(construct) => self.select_type(construct, span),
            Executable::SelectRank(construct) => self.select_rank(construct, span),
            Executable::Associate(construct) => self.associate(construct, span),
            Executable::Block(construct) => self.block_construct(construct, span),
            Executable::Critical(construct) => self.critical(construct, span),
            Executable::ChangeTeam(construct) => self.change_team(construct, span),
            Executable::Where(construct) => self.where_construct(construct, span),
            Executable::Forall(it) => self.forall(it.name.as_ref(), &it.header, &it.body, span),
            Executable::OpenMp(construct) => self.openmp_construct(construct),
            Executable::Entry(heading) => self.entry_symbol(heading).map(StmtKind::Entry),
            Executable::Continue
            | Executable::Format(_)
            | Executable::Data(_)
            | Executable::Namelist(_)
            | Executable::Directive(_) => Some(StmtKind::Continue),
        }
    }

    fn if_statement(&mut self, condition: &ast::Expr, action: &ast::Stmt<Executable>, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::If, None, span);
        let condition = self.logical_expr(condition, "the condition of IF");
        let action = self.statements(std::slice::from_ref(action));
        construct_statement(construct, Construct::If { arms: vec![(condition, action)], otherwise: Vec::new() })
    }

    /// An IF construct that the source only implies.
    pub(crate) fn implied_if(
        &mut self,
        condition: Expr,
        chosen: StmtKind,
        other: StmtKind,
        span: Span,
    ) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::If, None, span);
        let [chosen, otherwise] = [chosen, other].map(|kind| vec![Stmt { kind, label: None, span }]);
        construct_statement(construct, Construct::If { arms: vec![(condition, chosen)], otherwise })
    }

    fn if_construct(&mut self, written: &ast::If, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::If, written.name.as_ref(), span);
        let arm = |branch: &ast::Branch<ast::Expr>| {
            (self.logical_expr(&branch.guard, "the condition of IF"), self.branch_block(construct, branch))
        };
        let arms = written.branches.iter().map(arm).collect();
        let otherwise =
            written.otherwise.as_ref().map(|branch| self.branch_block(construct, branch)).unwrap_or_default();
        construct_statement(construct, Construct::If { arms, otherwise })
    }

    /// The block after ELSE, CASE or the like.
    fn branch_block<G>(&mut self, construct: ConstructId, branch: &ast::Branch<G>) -> Block {
        self.define_label(branch.statement.label, LabelKind::Other);
        self.inside(construct, |checker| checker.statements(&branch.block))
    }

    fn block_construct(&mut self, written: &ast::BlockConstruct, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Block, written.name.as_ref(), span);
        let scope = self.begin_block(&written.specification);
        let body = self.inside(construct, |checker| checker.statements(&written.body));
        self.end_block();
        construct_statement(construct, Construct::Block { scope, body })
    }

    pub(crate) fn current_characteristics(&self) -> Option<&Characteristics> {
        let procedure = self.program[*self.current_procedures().first()?].as_procedure()?;
        Some(&self.program[procedure.characteristics])
    }

    pub(crate) fn in_pure_procedure(&self) -> bool {
        self.current_characteristics().is_some_and(|characteristics| characteristics.is_pure)
    }

    /// What restricts the references here to pure procedures, if anything does.
    pub(crate) fn pure_context(&self) -> Option<&'static str> {
        if self.in_pure_procedure() { Some("a pure procedure") } else { self.exec.pure_construct }
    }
}

fn construct_statement(id: ConstructId, construct: Construct) -> Option<StmtKind> {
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
