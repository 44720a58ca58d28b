//! Statement labels: their definitions, and the references to them.
//!
//! A label may be used before it is defined. So each definition and each reference records the block that it is in, and
//! all branches are checked against the constructs between the two when the execution part ends.

use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Span};
use syntax::ast::{self, Executable};
use tree::{Block, Construct, ConstructId, Label, StmtKind};

use super::Statements;
use super::nesting::{ConstructKind, Place};

/// What a statement does with a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelUse {
    Branch,
    Format,
    /// ASSIGN, for either of the others.
    Assign,
    /// DO. The parser has found the statement.
    Terminal,
}

/// What sort of statement has a label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LabelKind {
    BranchTarget,
    Format,
    Other,
}

#[derive(Default)]
pub(super) struct Labels {
    definitions: FxHashMap<Label, (LabelKind, Span, Place)>,
    references: Vec<(ast::Label, LabelUse, Place)>,
    /// Those that ASSIGN statements name.
    assigned: Vec<Label>,
    /// Where the assigned GO TO statements without a list are, by the spans of their variables.
    pub unlisted_go_tos: FxHashMap<Span, Place>,
}

impl Labels {
    pub fn refer(&mut self, label: ast::Label, usage: LabelUse, from: Place) {
        self.references.push((label, usage, from));
    }

    /// Right from the first statement on, since the FORMAT statements are found beforehand.
    pub fn assigned(&self, usage: LabelUse) -> Vec<Label> {
        let is_format = |label: &Label| matches!(self.definitions.get(label), Some((LabelKind::Format, ..)));
        self.assigned.iter().copied().filter(|label| is_format(label) == (usage == LabelUse::Format)).collect()
    }
}

impl Statements<'_, '_> {
    /// Notes a reference to a label, which is checked at the end of the subprogram.
    pub(super) fn label(&mut self, label: ast::Label, usage: LabelUse) -> Label {
        self.execution.labels.refer(label, usage, self.execution.nesting.place);
        Label(label.value)
    }

    /// The FORMAT labels that ASSIGN statements name.
    pub(super) fn assigned_formats(&self) -> Vec<Label> {
        self.execution.labels.assigned(LabelUse::Format)
    }

    pub(super) fn define_label(&mut self, label: Option<ast::Label>, kind: LabelKind) -> Option<Label> {
        let ast::Label { value, span } = label?;
        if let Some(&(_, other, _)) = self.execution.labels.definitions.get(&Label(value)) {
            let diagnostic = Diagnostic::error(span.max(other), format!("label {value} is already defined"));
            self.env.report(diagnostic.secondary(span.min(other), "first defined here"));
            return None;
        }
        self.execution.labels.definitions.insert(Label(value), (kind, span, self.execution.nesting.place));
        Some(Label(value))
    }

    fn define_format(&mut self, label: Option<ast::Label>, format: &ast::Format) {
        if let (Some(label), Some(_)) = (label, self.define_label(label, LabelKind::Format)) {
            self.format_statement(label, format);
        }
    }

    pub(super) fn survey_specification(&mut self, specification: &ast::SpecificationPart) {
        for statement in specification {
            match &statement.kind {
                ast::Declaration::Format(format) => self.define_format(statement.label, format),
                // These have labels of their own scope.
                ast::Declaration::DerivedType(_) | ast::Declaration::Interface(_) => {}
                _ => _ = self.define_label(statement.label, LabelKind::Other),
            }
        }
    }

    /// Finds the FORMAT and ASSIGN statements, which matter to statements before them.
    pub(super) fn survey(&mut self, statements: &[ast::Stmt<Executable>]) {
        for statement in statements {
            match &statement.kind {
                Executable::Format(format) => self.define_format(statement.label, format),
                Executable::Assign { label, .. } if !self.execution.labels.assigned.contains(&Label(label.value)) => {
                    self.execution.labels.assigned.push(Label(label.value));
                }
                Executable::IfStatement { action, .. } => self.survey(std::slice::from_ref(action)),
                Executable::If(construct) => {
                    self.survey_branches(&construct.branches);
                    self.survey_branches(construct.otherwise.as_slice());
                }
                Executable::SelectCase(construct) => self.survey_branches(&construct.cases),
                Executable::SelectType(construct) => self.survey_branches(&construct.cases),
                Executable::SelectRank(construct) => self.survey_branches(&construct.cases),
                Executable::Do(construct) => self.survey(&construct.body),
                Executable::Associate(construct) => self.survey(&construct.body),
                Executable::ChangeTeam(construct) => self.survey(&construct.body),
                Executable::OpenMp(construct) => self.survey(&construct.body),
                Executable::Critical(construct) => self.survey(&construct.body),
                Executable::Block(construct) => {
                    self.survey_specification(&construct.specification);
                    self.survey(&construct.body);
                }
                _ => {}
            }
        }
    }

    fn survey_branches<G>(&mut self, branches: &[ast::Branch<G>]) {
        branches.iter().for_each(|branch| self.survey(&branch.block));
    }

    pub(super) fn check_label_references(&mut self, body: &mut Block) {
        self.warn_of_unused_labels();
        let mut entered = FxHashSet::default();
        for (ast::Label { value, span }, usage, from) in std::mem::take(&mut self.execution.labels.references) {
            let Some(&(kind, definition, to)) = self.execution.labels.definitions.get(&Label(value)) else {
                self.env.error(span, format!("no statement has the label {value}"));
                continue;
            };
            let problem = match (usage, kind) {
                (LabelUse::Branch, LabelKind::BranchTarget) => {
                    self.check_branch(from, to, [span, definition], &mut entered);
                    continue;
                }
                (LabelUse::Format, LabelKind::Format)
                | (LabelUse::Assign, LabelKind::Format | LabelKind::BranchTarget) => continue,
                (LabelUse::Terminal, _) => continue,
                (LabelUse::Format, _) => "is not on a FORMAT statement",
                (LabelUse::Branch | LabelUse::Assign, _) => "is on a statement that cannot be branched to",
            };
            let diagnostic = Diagnostic::error(span, format!("label {value} {problem}"));
            self.env.report(diagnostic.secondary(definition, "the label is here"));
        }
        if !self.execution.labels.unlisted_go_tos.is_empty() {
            self.list_assigned_labels(body, &mut entered);
        }
        if !entered.is_empty() {
            mark_entered_loops(body, &entered);
        }
    }

    /// Gives each assigned GO TO without a list the assigned labels that a branch from there may reach.
    fn list_assigned_labels(&self, block: &mut Block, entered: &mut FxHashSet<ConstructId>) {
        let known = &self.execution.labels;
        for statement in block {
            match &mut statement.kind {
                StmtKind::Construct(_, construct) => {
                    construct.blocks_mut().into_iter().for_each(|block| self.list_assigned_labels(block, entered));
                }
                StmtKind::AssignedGoTo { variable, labels } => {
                    let Some(&from) = known.unlisted_go_tos.get(&variable.span) else { continue };
                    for label in known.assigned(LabelUse::Branch) {
                        if let Some(&(.., to)) = known.definitions.get(&label)
                            && !self.only_around(from, to).any(|(_, kind)| kind.is_sealed())
                            && self.only_around(to, from).all(|(_, kind)| kind.may_be_entered())
                        {
                            labels.push(label);
                            entered.extend(self.only_around(to, from).map(|(id, _)| id));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn warn_of_unused_labels(&mut self) {
        let Labels { definitions, references, .. } = &self.execution.labels;
        let used: FxHashSet<u32> = references.iter().map(|(label, ..)| label.value).collect();
        let unused = definitions.iter().filter(|(label, _)| !used.contains(&label.0));
        let mut unused: Vec<(Span, Label)> = unused.map(|(label, (_, span, _))| (*span, *label)).collect();
        unused.sort();
        for (span, Label(label)) in unused {
            self.env.report(Diagnostic::warning("unused-label", span, format!("the label {label} is never used")));
        }
    }

    /// The constructs that have a block around `one` but not around `other`, innermost first.
    fn only_around(&self, one: Place, other: Place) -> impl Iterator<Item = (ConstructId, ConstructKind)> {
        let nesting = &self.execution.nesting;
        let is_apart = move |block| nesting.around(other).all(|(other, _)| other != block);
        nesting.around(one).take_while(move |(block, _)| is_apart(*block)).map(|(_, it)| (it.id, it.kind))
    }

    fn check_branch(
        &mut self,
        from: Place,
        to: Place,
        [span, target]: [Span; 2],
        entered: &mut FxHashSet<ConstructId>,
    ) {
        let kinds = |one, other| self.only_around(one, other).map(|(_, kind)| kind);
        entered.extend(self.only_around(to, from).map(|(id, _)| id));
        let diagnostic = if let Some(left) = kinds(from, to).find(|kind| kind.is_sealed()) {
            Diagnostic::error(span, format!("a branch cannot leave {}", left.name()))
        } else if let Some(construct) = kinds(to, from).find(|kind| !kind.may_be_entered()) {
            Diagnostic::error(span, format!("a branch cannot enter {}", construct.name()))
        } else if let Some(construct) = kinds(to, from).last() {
            Diagnostic::warning(
                "branch-into-construct",
                span,
                format!("this branch enters a block of {} from outside", construct.name()),
            )
        } else {
            return;
        };
        self.env.report(diagnostic.secondary(target, "the label is here"));
    }
}

fn mark_entered_loops(block: &mut Block, entered: &FxHashSet<ConstructId>) {
    for statement in block {
        let StmtKind::Construct(id, construct) = &mut statement.kind else { continue };
        if let Construct::Do { is_entered, .. } = &mut **construct {
            *is_entered = entered.contains(id);
        }
        construct.blocks_mut().into_iter().for_each(|block| mark_entered_loops(block, entered));
    }
}
