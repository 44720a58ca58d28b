//! An execution part as a list of numbered statements, with where each of them branches to.

use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
use tree::io::Action;
use tree::{Assignment, Block, Construct, ConstructId, DoControl, ImageControlKind, Label, Stmt, StmtKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Label(Label),
    Start(ConstructId),
    /// The statement that begins the block with this index, or else the end.
    Arm(ConstructId, usize),
    End(ConstructId),
    After(ConstructId),
}

pub(super) enum Row {
    Open { name: &'static str, is_unstructured: bool },
    Close { name: &'static str, is_unstructured: bool },
    Statement { number: usize, name: String, span: Span, starts_block: bool, target: Option<Target> },
}

#[derive(Default)]
pub(super) struct Rows {
    pub list: Vec<Row>,
    numbers: FxHashMap<Target, usize>,
    targets: FxHashSet<usize>,
    count: usize,
    starts_block: bool,
    /// How many statements so far branch.
    branches: usize,
}

impl Rows {
    /// `sort` names the unit's END statement.
    pub fn of(body: &Block, sort: &str) -> Rows {
        let mut rows = Rows::default();
        let Some((end, body)) = body.split_last() else { return rows };
        body.iter().for_each(|statement| rows.statement(statement));
        rows.numbers.extend(end.label.map(|label| (Target::Label(label), rows.count + 1)));
        rows.push(&format!("End{sort}Stmt"), end.span, None);
        let target =
            |row: &Row| if let Row::Statement { target, .. } = row { rows.number_of((*target)?) } else { None };
        rows.targets = rows.list.iter().filter_map(target).collect();
        rows
    }

    pub fn number_of(&self, target: Target) -> Option<usize> {
        self.numbers.get(&target).copied()
    }

    pub fn is_target(&self, number: usize) -> bool {
        self.targets.contains(&number)
    }

    fn mark(&mut self, target: Target) {
        self.numbers.insert(target, self.count + 1);
    }

    fn push(&mut self, name: &str, span: Span, target: Option<Target>) {
        self.count += 1;
        let starts_block = std::mem::replace(&mut self.starts_block, target.is_some());
        self.list.push(Row::Statement { number: self.count, name: name.to_owned(), span, starts_block, target });
    }

    fn statement(&mut self, statement: &Stmt) {
        statement.label.into_iter().for_each(|label| self.mark(Target::Label(label)));
        let first = |labels: &[Label]| labels.first().copied().map(Target::Label);
        let target = match &statement.kind {
            StmtKind::Construct(id, construct) => return self.construct(*id, construct, statement.span),
            StmtKind::Exit(id) => Some(Target::After(*id)),
            StmtKind::Cycle(id) => Some(Target::End(*id)),
            StmtKind::GoTo(label) => Some(Target::Label(*label)),
            StmtKind::ComputedGoTo { labels, .. } | StmtKind::AssignedGoTo { labels, .. } => first(labels),
            StmtKind::ArithmeticIf { labels, .. } => first(labels),
            StmtKind::Io(io) => io.branch_targets().next().map(Target::Label),
            _ => None,
        };
        let branches = target.is_some() || matches!(statement.kind, StmtKind::Return(_) | StmtKind::Stop { .. });
        self.branches += usize::from(branches);
        self.push(
            &format!("{}Stmt{}", statement_name(&statement.kind), if branches { "!" } else { "" }),
            statement.span,
            target,
        );
    }

    fn construct(&mut self, id: ConstructId, construct: &Construct, span: Span) {
        let [name, start, divider, end] = construct_names(construct);
        let open = self.list.len();
        let branches = self.branches;
        let is_loop = matches!(construct, Construct::Do { .. });
        let chooses = is_loop || !divider.is_empty();
        self.list.push(Row::Open { name, is_unstructured: false });
        self.mark(Target::Start(id));
        let mut blocks = construct.blocks();
        if blocks.len() > 1 && matches!(construct, Construct::If { .. } | Construct::SelectCase { .. }) {
            blocks.pop_if(|otherwise| otherwise.is_empty());
        }
        let is_selection = start.starts_with("Select");
        let next = |index: usize| chooses.then_some(Target::Arm(id, index + 1));
        self.push(start, span, if is_selection { Some(Target::Arm(id, 0)) } else { next(0) });
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 || is_selection {
                self.mark(Target::Arm(id, index));
                match construct {
                    Construct::If { arms, .. } if index == arms.len() => self.push("ElseStmt", Span::NONE, None),
                    Construct::If { arms, .. } => self.push(divider, arms[index].0.span, next(index)),
                    _ => self.push(divider, Span::NONE, next(index)),
                }
            }
            block.iter().for_each(|statement| self.statement(statement));
        }
        self.mark(Target::Arm(id, blocks.len()));
        self.mark(Target::End(id));
        self.push(end, Span::NONE, is_loop.then_some(Target::Start(id)));
        self.mark(Target::After(id));
        let is_unstructured = self.branches > branches || matches!(construct, Construct::Do { is_entered: true, .. });
        self.list[open] = Row::Open { name, is_unstructured };
        self.list.push(Row::Close { name, is_unstructured });
    }
}

/// Of a construct, its first statement, those that divide it and its last.
fn construct_names(construct: &Construct) -> [&'static str; 4] {
    match construct {
        Construct::If { .. } => ["IfConstruct", "IfThenStmt", "ElseIfStmt", "EndIfStmt"],
        Construct::Do { control: DoControl::Concurrent { .. }, .. } => {
            ["DoConstruct", "DoConcurrentStmt", "", "EndDoStmt"]
        }
        Construct::Do { .. } => ["DoConstruct", "NonLabelDoStmt", "", "EndDoStmt"],
        Construct::SelectCase { .. } => ["CaseConstruct", "SelectCaseStmt", "CaseStmt", "EndSelectStmt"],
        Construct::SelectType { .. } => ["SelectTypeConstruct", "SelectTypeStmt", "TypeGuardStmt", "EndSelectStmt"],
        Construct::SelectRank { .. } => {
            ["SelectRankConstruct", "SelectRankStmt", "SelectRankCaseStmt", "EndSelectStmt"]
        }
        Construct::Associate { .. } => ["AssociateConstruct", "AssociateStmt", "", "EndAssociateStmt"],
        Construct::Block { .. } => ["BlockConstruct", "BlockStmt", "", "EndBlockStmt"],
        Construct::Where { .. } => ["WhereConstruct", "WhereConstructStmt", "ElsewhereStmt", "EndWhereStmt"],
        Construct::Forall { .. } => ["ForallConstruct", "ForallConstructStmt", "", "EndForallStmt"],
        Construct::Critical { .. } => ["CriticalConstruct", "CriticalStmt", "", "EndCriticalStmt"],
        Construct::OpenMp(_) => ["OpenMPConstruct", "OmpBeginDirective", "", "OmpEndDirective"],
    }
}

fn statement_name(statement: &StmtKind) -> String {
    let name = match statement {
        StmtKind::Continue | StmtKind::Construct(..) => "Continue",
        StmtKind::Assignment(assignment) if matches!(**assignment, Assignment::Pointer { .. }) => "PointerAssignment",
        StmtKind::Assignment(_) => "Assignment",
        StmtKind::Call(_) | StmtKind::IntrinsicCall(_) => "Call",
        StmtKind::Exit(_) => "Exit",
        StmtKind::Cycle(_) => "Cycle",
        StmtKind::GoTo(_) => "Goto",
        StmtKind::ComputedGoTo { .. } => "ComputedGoto",
        StmtKind::ArithmeticIf { .. } => "ArithmeticIf",
        StmtKind::AssignLabel { .. } => "Assign",
        StmtKind::AssignedGoTo { .. } => "AssignedGoto",
        StmtKind::Return(_) => "Return",
        StmtKind::Stop { .. } => "Stop",
        StmtKind::Pause(_) => "Pause",
        StmtKind::Entry(_) => "Entry",
        StmtKind::Allocate(_) => "Allocate",
        StmtKind::Deallocate { .. } => "Deallocate",
        StmtKind::Nullify(_) => "Nullify",
        StmtKind::OpenMp(_) => "OmpStandalone",
        // The tree does not tell PRINT from the WRITE that does the same.
        StmtKind::Io(io) if io.action == Action::Write && matches!(io.unit, tree::io::IoUnit::Default) => "Print",
        StmtKind::Io(io) => return format!("{:?}", io.action),
        StmtKind::ImageControl(statement) => match statement.kind {
            ImageControlKind::SyncAll => "SyncAll",
            ImageControlKind::SyncMemory => "SyncMemory",
            ImageControlKind::SyncImages(_) => "SyncImages",
            ImageControlKind::Lock { .. } => "Lock",
            ImageControlKind::Unlock(_) => "Unlock",
            ImageControlKind::EventPost(_) => "EventPost",
            ImageControlKind::EventWait { .. } => "EventWait",
            ImageControlKind::SyncTeam(_) => "SyncTeam",
            ImageControlKind::FormTeam { .. } => "FormTeam",
            ImageControlKind::FailImage => "FailImage",
            ImageControlKind::ChangeTeam { .. } => "ChangeTeam",
            ImageControlKind::EndTeam => "EndTeam",
        },
    };
    name.to_owned()
}
