//! Constructs with a block or a loop. A combined one becomes a nest, with each clause on the constructs that take it.

use syntax::ast::Executable;
use syntax::ast::openmp::{self as ast, Association, ClauseKind, Item, Leaf};
use tree::openmp::{self, Category, ConstructKind as Kind, LoopSharing, ProcBind, Reduction};
use tree::{Assignment, Block, Construct, Stmt, StmtKind};

use super::region::{DefaultSharing, Region};
use super::target::default_category;
use super::{OpenMp, as_openmp, is_separator, unlabelled};
use crate::stmt::ConstructKind;

/// One construct of the nest, before its inside is analysed.
pub(super) struct Level {
    pub region: Region,
    pub kind: Kind,
    pub reductions: Vec<Reduction>,
    pub allocators: Vec<(tree::SymbolId, openmp::Allocator)>,
}

impl Level {
    pub fn allows(&self, clause: ClauseKind) -> bool {
        self.region.leaves.iter().any(|leaf| leaf.allows(clause))
    }
}

/// The leaves of each construct of the nest. Those that share a loop are one construct.
fn levels_of(leaves: &[Leaf]) -> Vec<Vec<Leaf>> {
    let is_loop = |leaf: &Leaf| leaf.row().association == Association::Loop;
    let (mut loops, blocks): (Vec<Leaf>, Vec<Leaf>) = leaves.iter().partition(|leaf| is_loop(leaf));
    loops.sort_by_key(|&leaf| leaf != Leaf::Do);
    blocks.into_iter().map(|leaf| vec![leaf]).chain((!loops.is_empty()).then_some(loops)).collect()
}

impl OpenMp<'_, '_> {
    pub(super) fn compound(&mut self, written: &ast::Construct, leaves: &[Leaf]) -> Option<StmtKind> {
        let mut levels: Vec<Level> = Vec::new();
        for leaves in levels_of(leaves) {
            let mut region = Region::new(leaves, written.directive.span, self.env.scope);
            let kind = self.construct_kind(written, &mut region);
            levels.push(Level { region, kind, reductions: Vec::new(), allocators: Vec::new() });
        }
        self.list_clauses(written, &mut levels);
        if written.directive.association() == Association::Loop {
            self.associate_loops(written, &mut levels)?;
        }
        levels.reverse();
        self.nest(written, levels).map(|statement| statement.kind)
    }

    /// The outermost level is the last.
    fn nest(&mut self, written: &ast::Construct, mut levels: Vec<Level>) -> Option<Stmt> {
        let Level { region, kind, reductions, allocators } = levels.pop()?;
        let leaf = region.leaf();
        let index = self.execution.regions.all.len();
        let has_scan = written.clauses().any(|clause| clause.has_modifier("inscan"));
        if has_scan && matches!(kind, Kind::Loop { .. }) {
            return Some(self.loop_with_scan(written, Level { region, kind, reductions, allocators }));
        }
        Some(self.in_region(region, |this| {
            let mut construct =
                openmp::Construct { reductions, allocators, ..openmp::Construct::new(kind, Vec::new()) };
            if levels.is_empty() {
                this.innermost_body(written, leaf, &mut construct);
                return construct;
            }
            construct.body.extend(this.nest(written, levels));
            if leaf == Leaf::Parallel && !this.execution.regions.all[index + 1].is_cancelled {
                construct.body.iter_mut().filter_map(|it| as_openmp(&mut it.kind)).for_each(drop_barrier);
            }
            construct
        }))
    }

    fn innermost_body(&mut self, written: &ast::Construct, leaf: Leaf, construct: &mut openmp::Construct) {
        construct.body = match leaf {
            Leaf::Sections => self.sections(written),
            _ => self.statements().block(&written.body),
        };
        match construct.kind {
            Kind::Loop { .. } => self.settle_loop_nest(construct),
            _ if leaf == Leaf::Target => self.check_teams_alone(&written.body),
            Kind::Workshare { .. } => self.check_units_of_work(&construct.body),
            _ => {}
        }
    }

    fn construct_kind(&mut self, written: &ast::Construct, region: &mut Region) -> Kind {
        let directive = &written.directive;
        let leaf = region.leaf();
        let nowait = written.clauses().any(|clause| clause.kind == ClauseKind::Nowait) && directive.outermost() == leaf;
        region.has_nowait = nowait;
        region.defaults = defaults(written, leaf);
        let overlap = |[one, other]: [Option<Category>; 2]| one == other || one.is_none() || other.is_none();
        let mut earlier = region
            .defaults
            .iter()
            .enumerate()
            .flat_map(|(index, it)| region.defaults[..index].iter().map(move |other| [it.1, other.1]));
        if earlier.any(overlap) {
            self.env.error(directive.span, "two DEFAULTMAP clauses apply to the same variables");
        }
        match leaf {
            Leaf::Parallel => Kind::Parallel {
                condition: self.clauses().condition(directive, leaf),
                num_threads: self.clauses().positive_clause(directive, ClauseKind::NumThreads),
                proc_bind: directive.clause(ClauseKind::ProcBind).map(|clause| match clause.keyword {
                    Some("close") => ProcBind::Close,
                    Some("spread") => ProcBind::Spread,
                    _ => ProcBind::Primary,
                }),
                copyin: Vec::new(),
            },
            Leaf::Teams => Kind::Teams(self.clauses().teams_clauses(written)),
            Leaf::Do | Leaf::Simd | Leaf::Distribute | Leaf::Loop | Leaf::Taskloop => self.loop_kind(directive, region),
            Leaf::Sections => Kind::Sections { nowait },
            Leaf::Single => Kind::Single { copyprivate: Vec::new(), nowait },
            Leaf::Workshare => Kind::Workshare { nowait },
            Leaf::Scope => Kind::Scope { nowait },
            Leaf::Master | Leaf::Masked => {
                Kind::Masked { filter: self.clauses().integer_clause(directive, ClauseKind::Filter) }
            }
            Leaf::Critical => {
                region.critical_name = directive.items().first().and_then(Item::as_name).map(|it| it.as_str().into());
                Kind::Critical { name: region.critical_name.clone() }
            }
            Leaf::Ordered if directive.has(ClauseKind::Threads) || !directive.has(ClauseKind::Simd) => Kind::Ordered,
            Leaf::Task => Kind::Task(self.clauses().task_clauses(directive, leaf)),
            Leaf::Taskgroup => Kind::Taskgroup,
            Leaf::Target | Leaf::TargetData => Kind::Device(Box::new(self.clauses().device_clauses(directive, leaf))),
            _ => Kind::Scope { nowait: true },
        }
    }

    fn sections(&mut self, written: &ast::Construct) -> Block {
        let mut sections = Block::new();
        let mut span = written.directive.span;
        let statements = match &written.body[..] {
            [only]
                if let Executable::Block(block) = &only.kind
                    && block.specification.is_empty() =>
            {
                &block.body
            }
            _ => &written.body,
        };
        let mut separators = statements.iter().filter(|it| is_separator(it, Leaf::Section));
        for (index, part) in statements.split(|it| is_separator(it, Leaf::Section)).enumerate() {
            if index > 0 || !part.is_empty() {
                let id = self.statements().new_construct(ConstructKind::OpenMp, None, span);
                let body = self.statements().inside(id, |it| it.block(part));
                sections.push(unlabelled(self.implied_construct(Kind::Section, body, span), span));
            }
            span = separators.next().map_or(span, |separator| separator.span);
        }
        sections
    }

    fn check_units_of_work(&mut self, body: &Block) {
        for statement in body {
            let is_allowed = match &statement.kind {
                StmtKind::Continue => true,
                StmtKind::Assignment(assignment) => match &**assignment {
                    Assignment::Defined(call) => self.env.program[call.characteristics].is_elemental,
                    other => matches!(other, Assignment::Intrinsic { .. }),
                },
                StmtKind::Construct(_, construct) => match &**construct {
                    Construct::Block { body, .. }
                    | Construct::OpenMp(openmp::Construct { kind: Kind::Critical { .. }, body, .. }) => {
                        self.check_units_of_work(body);
                        true
                    }
                    Construct::OpenMp(inner) => matches!(inner.kind, Kind::Parallel { .. } | Kind::Atomic(_)),
                    other => matches!(other, Construct::Where { .. } | Construct::Forall { .. }),
                },
                _ => false,
            };
            if !is_allowed {
                let message = "WORKSHARE can hold only assignments, WHERE, FORALL, ATOMIC, CRITICAL and PARALLEL";
                self.env.error(statement.span, message);
            }
        }
    }
}

/// TEAMS LOOP also gets the threads of each team, if nothing in it could start threads of its own.
pub(super) fn effective_leaves(written: &ast::Construct) -> Vec<Leaf> {
    let directive = &written.directive;
    match directive.leaves.strip_suffix(&[Leaf::Teams, Leaf::Loop]) {
        Some(outer) if !directive.has(ClauseKind::Bind) && is_plain_computation(&written.body) => {
            [outer, &[Leaf::Teams, Leaf::Parallel, Leaf::Distribute, Leaf::Do]].concat()
        }
        _ => directive.leaves.clone(),
    }
}

/// Whether statements only loop, branch and assign. A function that they call still works inside a parallel region.
pub(super) fn is_plain_computation(block: &syntax::ast::Block) -> bool {
    block.iter().all(|statement| match &statement.kind {
        Executable::Do(it) => is_plain_computation(&it.body),
        Executable::If(it) => it
            .branches
            .iter()
            .map(|it| &it.block)
            .chain(it.otherwise.iter().map(|it| &it.block))
            .all(is_plain_computation),
        Executable::IfStatement { action, .. } => !matches!(action.kind, Executable::Call(_)),
        other => matches!(
            other,
            Executable::Assignment(_) | Executable::Continue | Executable::Cycle(_) | Executable::Exit(_)
        ),
    })
}

/// The end of a parallel region is a barrier, so the construct that fills it needs none.
fn drop_barrier(construct: &mut openmp::Construct) {
    if let Kind::Loop { sharing: LoopSharing::Threads { nowait, .. }, .. }
    | Kind::Sections { nowait }
    | Kind::Workshare { nowait } = &mut construct.kind
    {
        *nowait = !construct.reductions.iter().any(|reduction| reduction.has_tasks);
    }
}

fn defaults(written: &ast::Construct, leaf: Leaf) -> Vec<(DefaultSharing, Option<Category>)> {
    let default = |clause: &ast::Clause| {
        let (keyword, category) = match (clause.kind, clause.modifiers.first()) {
            (ClauseKind::Default, _) => (clause.keyword?, None),
            (ClauseKind::Defaultmap, Some(ast::Modifier::Keyword(behaviour))) => (*behaviour, default_category(clause)),
            _ => return None,
        };
        let default = match keyword {
            "private" => DefaultSharing::Private,
            "firstprivate" => DefaultSharing::Firstprivate,
            "none" => DefaultSharing::None,
            "default" => return None,
            _ => DefaultSharing::Shared,
        };
        Some((default, category))
    };
    written.clauses().filter(|clause| leaf.allows(clause.kind)).filter_map(default).collect()
}

/// The construct that a statement is, if it is one.
pub(super) fn written_construct(statement: &syntax::ast::Stmt<Executable>) -> Option<&ast::Construct> {
    if let Executable::OpenMp(construct) = &statement.kind { Some(construct) } else { None }
}
