//! OpenMP directives, reduced to the few constructs that [`tree::openmp`] has.
//!
//! [`Clauses`] analyses what one directive says, wherever it stands. [`OpenMp`] analyses the constructs of an execution
//! part: how they nest, and how each shares its variables.

mod allocate;
mod atomic;
mod clauses;
mod combiner;
mod compound;
mod declarative;
mod declare_target;
mod dependence;
mod detach;
mod dispatch;
mod error;
mod implicit;
mod interop;
mod items;
mod lists;
mod loops;
mod mapper;
mod metadirective;
mod nesting;
mod reduction;
mod region;
mod requires;
mod scan;
mod selector;
mod standalone;
mod target;
mod transform;
mod variant;

use source::Span;
use syntax::ast::openmp::{self as ast, Association, Leaf, spelling};
use tree::intrinsic::Intrinsic;
use tree::{Block, Construct, Expr, ExprKind, IntrinsicCall, Stmt, StmtKind, Type, openmp};

use self::compound::effective_leaves;
use crate::decl::Pending;
use crate::environment::Environment;
use crate::expr::Expressions;
use crate::resolve::Resolver;
use crate::stmt::{ConstructKind, Execution, Statements, Surroundings, construct_statement};

pub(crate) use self::combiner::{intrinsic_reduction, reduce_operation};
pub(crate) use self::loops::{expose_definitions, rectangular_nest};
pub(crate) use self::region::Regions;
pub(crate) use self::requires::Requirements;
pub(crate) use self::selector::Selectors;
pub(crate) use self::variant::Variants;

pub(crate) struct Clauses<'c, 'a> {
    env: Environment<'c>,
    pending: &'c mut Pending<'a>,
    surroundings: Surroundings<'c>,
}

impl<'c, 'a> Clauses<'c, 'a> {
    pub fn new(env: Environment<'c>, pending: &'c mut Pending<'a>, surroundings: Surroundings<'c>) -> Self {
        Clauses { env, pending, surroundings }
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver::new(self.env.reborrow(), self.pending)
    }

    fn exprs(&mut self) -> Expressions<'_> {
        Expressions::new(self.env.reborrow(), self.pending, self.surroundings.reborrow())
    }
}

pub(crate) struct OpenMp<'c, 'a> {
    env: Environment<'c>,
    pending: &'c mut Pending<'a>,
    execution: &'c mut Execution,
}

impl<'c, 'a> OpenMp<'c, 'a> {
    pub fn new(env: Environment<'c>, pending: &'c mut Pending<'a>, execution: &'c mut Execution) -> Self {
        OpenMp { env, pending, execution }
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver::new(self.env.reborrow(), self.pending)
    }

    fn exprs(&mut self) -> Expressions<'_> {
        Expressions::new(self.env.reborrow(), self.pending, Surroundings::of(self.execution))
    }

    fn clauses(&mut self) -> Clauses<'_, 'a> {
        Clauses::new(self.env.reborrow(), self.pending, Surroundings::of(self.execution))
    }

    fn statements(&mut self) -> Statements<'_, 'a> {
        Statements::new(self.env.reborrow(), self.pending, self.execution)
    }
}

impl OpenMp<'_, '_> {
    pub fn openmp_construct(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let directive = &written.directive;
        let leaf = directive.outermost();
        let span = directive.span;
        if leaf.is_metadirective() {
            return self.metadirective(written);
        }
        self.env.tables.requirements.note(directive);
        let is_sequential = matches!(
            leaf,
            Leaf::Simd | Leaf::Scan | Leaf::Tile | Leaf::Unroll | Leaf::Assume | Leaf::Nothing | Leaf::Error
        );
        if let (Leaf::Ordered | Leaf::Atomic, Some(region)) = (leaf, self.execution.regions.innermost()) {
            region.has_dependences = true;
        }
        if self.env.options.openmp.is_none() && !is_sequential {
            return self.simd_part(written);
        }
        let is_simd_order = leaf == Leaf::Ordered && directive.has(ast::ClauseKind::Simd);
        if self.env.in_pure_procedure() && !is_sequential && !is_simd_order && leaf != Leaf::Loop {
            self.env.error(span, format!("{} cannot be in a pure procedure", spelling(&directive.leaves)));
        }
        self.check_nesting(directive);
        self.check_reverse_offload(directive);
        self.clauses().check_repeated_items(directive);
        written.clauses().for_each(|clause| self.clauses().check_advisory_clause(clause, directive));
        match directive.association() {
            Association::Atomic => self.atomic(written),
            Association::Loop if leaf.transforms_loops() => self.transformed_loop(written),
            Association::Block if leaf == Leaf::Assume => self.plain_block(written),
            Association::Allocation | Association::Utility if !written.body.is_empty() => self.allocation(written),
            Association::Statement => self.dispatch(written),
            Association::Block if directive.has(ast::ClauseKind::Detach) => self.detached_task(written),
            Association::Block | Association::Loop => {
                // A variant would see the constructs that are added.
                let has_variants = !self.env.tables.variants.is_empty();
                let leaves = if has_variants { directive.leaves.clone() } else { effective_leaves(written) };
                let construct = self.compound(written, &leaves)?;
                let construct = self.after_hidden_dependences(directive, construct)?;
                self.with_own_allocators(directive, construct)
            }
            _ => self.standalone(directive),
        }
    }

    /// Under `-fopenmp-simd`, only the SIMD part of a construct counts.
    fn simd_part(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        if written.directive.innermost() == Leaf::Simd {
            return self.compound(written, &[Leaf::Simd]);
        }
        self.plain_block(written)
    }

    /// The statements of a construct whose directive has no effect.
    fn plain_block(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let body = self.statements().block(&written.body);
        self.grouped(body, written.directive.span)
    }

    /// Several statements as one.
    fn grouped(&mut self, body: Block, span: Span) -> Option<StmtKind> {
        let id = self.statements().new_construct(ConstructKind::Associate, None, span);
        construct_statement(id, Construct::Associate { associations: Vec::new(), body })
    }

    /// A construct that the source only implies, with no private variables.
    fn implied_construct(&mut self, kind: openmp::ConstructKind, body: Block, span: Span) -> StmtKind {
        let id = self.statements().new_construct(ConstructKind::OpenMp, None, span);
        let construct = openmp::Construct::new(kind, body);
        StmtKind::Construct(id, Box::new(Construct::OpenMp(construct)))
    }
}

fn unlabelled(kind: StmtKind, span: Span) -> Stmt {
    Stmt { kind, label: None, span }
}

/// One that the source only implies, and that is never folded.
fn implied_call(id: Intrinsic, args: Vec<Option<Expr>>, ty: Type, span: Span) -> Expr {
    Expr { kind: ExprKind::Intrinsic(IntrinsicCall { id, args }), ty, rank: 0, span }
}

fn as_openmp(statement: &mut StmtKind) -> Option<&mut openmp::Construct> {
    let StmtKind::Construct(_, construct) = statement else { return None };
    if let Construct::OpenMp(construct) = &mut **construct { Some(construct) } else { None }
}

/// Whether a statement is a directive that separates the parts of a block.
fn is_separator(statement: &syntax::ast::Stmt<syntax::ast::Executable>, leaf: Leaf) -> bool {
    matches!(&statement.kind, syntax::ast::Executable::OpenMp(it) if it.directive.leaves == [leaf])
}
