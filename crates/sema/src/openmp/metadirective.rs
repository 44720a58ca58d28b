//! METADIRECTIVE: the directive whose selector matches best. Conditions that are not constant make an IF construct.

use source::Span;
use syntax::ast::openmp::{self as ast, Association, ClauseKind, Leaf, spelling};
use syntax::ast::{AttributeKind, Block as WrittenBlock, Branch, Declaration, Executable, Stmt as WrittenStmt};
use tree::{Block, Construct, Expr, StmtKind};

use super::selector::Selectors;
use super::{OpenMp, unlabelled};
use crate::stmt::{ConstructKind, Surroundings};

/// Whether statements define no label or saved variable, so that several arms of an IF construct can have them.
fn can_be_repeated(block: &WrittenBlock) -> bool {
    fn are_repeatable<G>(branches: &[Branch<G>]) -> bool {
        branches.iter().all(|it| it.statement.label.is_none() && can_be_repeated(&it.block))
    }
    block.iter().all(|statement| {
        statement.label.is_none()
            && match &statement.kind {
                Executable::Do(it) => it.end.is_none_or(|end| end.label.is_none()) && can_be_repeated(&it.body),
                Executable::If(it) => {
                    it.end.label.is_none() && are_repeatable(&it.branches) && are_repeatable(it.otherwise.as_slice())
                }
                Executable::SelectCase(it) => it.end.label.is_none() && are_repeatable(&it.cases),
                Executable::SelectType(it) => it.end.label.is_none() && are_repeatable(&it.cases),
                Executable::SelectRank(it) => it.end.label.is_none() && are_repeatable(&it.cases),
                Executable::Associate(it) => it.end.label.is_none() && can_be_repeated(&it.body),
                Executable::Block(it) => {
                    it.end.label.is_none() && it.specification.iter().all(saves_nothing) && can_be_repeated(&it.body)
                }
                Executable::OpenMp(it) => can_be_repeated(&it.body),
                Executable::Critical(_) | Executable::ChangeTeam(_) | Executable::Data(_) | Executable::Entry(_) => {
                    false
                }
                _ => true,
            }
    })
}

fn saves_nothing(statement: &WrittenStmt<Declaration>) -> bool {
    statement.label.is_none()
        && match &statement.kind {
            Declaration::Type(it) if it.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Parameter)) => true,
            Declaration::Type(it) => {
                !it.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Save))
                    && it.entities.iter().all(|entity| entity.initializer.is_none())
            }
            other => matches!(other, Declaration::Use(_) | Declaration::Import(_) | Declaration::Parameter(_)),
        }
}

/// What the parser would have asked of the statements after a directive, if they are something else.
fn lacking_statements(variant: &ast::Directive, written: &ast::Construct) -> Option<&'static str> {
    let statements: Vec<_> = written.body.iter().map(|statement| &statement.kind).collect();
    let is_delimited = written.directive.outermost() == Leaf::BeginMetadirective;
    let is_atomic = |it: &&Executable| matches!(it, Executable::Assignment(_) | Executable::IfStatement { .. });
    let atomic_count = 1 + usize::from(variant.has(ClauseKind::Capture));
    match (variant.association(), &statements[..]) {
        (Association::Loop, [Executable::Do(_)]) | (Association::Allocation, [Executable::Allocate { .. }]) => None,
        (Association::Loop, _) => Some("one DO loop"),
        (Association::Allocation, _) => Some("an ALLOCATE statement"),
        (Association::Atomic, all) if all.len() != atomic_count || !all.iter().all(is_atomic) => {
            Some("its assignments")
        }
        (Association::Block, [Executable::Block(_) | Executable::Do(_)]) => None,
        (Association::Block, _) if !is_delimited => Some("a BLOCK construct, or BEGIN METADIRECTIVE"),
        _ => None,
    }
}

impl OpenMp<'_, '_> {
    pub(super) fn metadirective(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let (directive, span) = (&written.directive, written.directive.span);
        let constructs = self.execution.regions.constructs();
        let mut selectors = Selectors::new(self.env.reborrow(), self.pending, Surroundings::of(self.execution));
        let when = directive.clauses.iter().filter(|clause| clause.kind == ClauseKind::When);
        let mut candidates: Vec<_> =
            when.filter_map(|it| Some((selectors.matching(it.selector(), &constructs)?, it.variant()))).collect();
        // Among equals, a directive comes before the lack of one, and then the first wins.
        candidates.sort_by_key(|(found, variant)| (std::cmp::Reverse(found.rank), variant.is_none()));

        let mut last = directive.clause(ClauseKind::Otherwise).and_then(ast::Clause::variant);
        let mut arms = Vec::new();
        for (found, variant) in candidates {
            let Some(condition) = found.condition else {
                last = variant;
                break;
            };
            if !can_be_repeated(&written.body) {
                let what = "a METADIRECTIVE that chooses at run time, around a label or a saved variable";
                self.env.unsupported(span, what);
                break;
            }
            arms.push((condition, self.with_variant(variant, written)));
        }
        let otherwise = self.with_variant(last, written);
        let block = self.choice(arms, otherwise, span);
        self.grouped(block, span)
    }

    /// The statements of a METADIRECTIVE, under one of its directives.
    fn with_variant(&mut self, variant: Option<&ast::Directive>, written: &ast::Construct) -> Block {
        let Some(variant) = variant else { return self.statements().block(&written.body) };
        if let Some(what) = lacking_statements(variant, written) {
            self.env.error(variant.span, format!("{} needs {what} here", spelling(&variant.leaves)));
            return self.statements().block(&written.body);
        }
        let stands_alone = matches!(variant.association(), Association::None | Association::Utility);
        let body = if stands_alone { Vec::new() } else { written.body.clone() };
        let construct = self.openmp_construct(&ast::Construct { directive: variant.clone(), body, end: None });
        let mut block = Vec::from_iter(construct.map(|it| unlabelled(it, written.directive.span)));
        if stands_alone {
            block.extend(self.statements().block(&written.body));
        }
        block
    }

    /// An IF construct, unless it would have only its last block.
    pub(super) fn choice(&mut self, arms: Vec<(Expr, Block)>, otherwise: Block, span: Span) -> Block {
        if arms.is_empty() {
            return otherwise;
        }
        let id = self.statements().new_construct(ConstructKind::If, None, span);
        vec![unlabelled(StmtKind::Construct(id, Box::new(Construct::If { arms, otherwise })), span)]
    }
}
