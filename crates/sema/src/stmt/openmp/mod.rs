//! OpenMP constructs, reduced to the few that [`tree::openmp`] has.

mod atomic;
mod clauses;
mod compound;
mod concurrent;
mod dependence;
mod implicit;
mod lists;
mod loops;
mod nesting;
mod reduction;
mod region;
mod scan;
mod standalone;
mod target;
mod transform;

pub(crate) use reduction::DeclaredReduction;
pub(super) use region::Regions;
use rustc_hash::FxHashSet;
use source::Span;
use syntax::ast::openmp::{self as ast, Association, Leaf, spelling};

use super::{ConstructKind, construct_statement};
use crate::checker::Checker;
use tree::{Block, Construct, Stmt, StmtKind, SymbolId, openmp};

/// What the declarative directives of this file, and of the modules that it uses, have said.
#[derive(Default)]
pub(crate) struct Declared {
    pub reductions: Vec<DeclaredReduction>,
    /// The variables in DECLARE TARGET, which a target region never copies.
    pub on_device: FxHashSet<SymbolId>,
    /// REQUIRES has made the default memory order of ATOMIC stronger than `relaxed`.
    pub orders_atomics: bool,
}

impl Checker<'_> {
    pub(super) fn openmp_construct(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let directive = &written.directive;
        let (leaf, span) = (directive.outermost(), directive.span);
        let is_sequential = matches!(
            leaf,
            Leaf::Simd | Leaf::Scan | Leaf::Tile | Leaf::Unroll | Leaf::Assume | Leaf::Nothing | Leaf::Error
        );
        if let (Leaf::Ordered | Leaf::Atomic, Some(region)) = (leaf, self.exec.regions.innermost()) {
            region.has_dependences = true;
        }
        if self.options.openmp.is_none() && !is_sequential {
            return self.simd_part(written);
        }
        let is_simd_order = leaf == Leaf::Ordered && directive.has(ast::ClauseKind::Simd);
        if self.in_pure_procedure() && !is_sequential && !is_simd_order && leaf != Leaf::Loop {
            self.error(span, format!("{} cannot be in a pure procedure", spelling(&directive.leaves)));
        }
        self.check_nesting(directive);
        written.clauses().for_each(|clause| self.check_advisory_clause(clause, directive));
        match directive.association() {
            Association::Atomic => self.atomic(written),
            Association::Loop if leaf.transforms_loops() => self.transformed_loop(written),
            Association::Block if leaf == Leaf::Assume => self.plain_block(written),
            Association::Allocation => self.statements(&written.body).pop().map(|statement| statement.kind),
            Association::Block | Association::Loop => {
                let construct = self.compound(written, &self.effective_leaves(written))?;
                self.after_hidden_dependences(directive, construct)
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
        let body = self.statements(&written.body);
        self.grouped(body, written.directive.span)
    }

    /// Several statements as one.
    fn grouped(&mut self, body: Block, span: Span) -> Option<StmtKind> {
        let id = self.new_construct(ConstructKind::Associate, None, span);
        construct_statement(id, Construct::Associate { associations: Vec::new(), body })
    }

    /// A construct that the source only implies, with no private variables.
    fn implied_construct(&mut self, kind: openmp::ConstructKind, body: Block, span: Span) -> StmtKind {
        let id = self.new_construct(ConstructKind::OpenMp, None, span);
        let construct = openmp::Construct { kind, privates: Vec::new(), reductions: Vec::new(), body };
        StmtKind::Construct(id, Box::new(Construct::OpenMp(construct)))
    }
}

fn unlabelled(kind: StmtKind, span: Span) -> Stmt {
    Stmt { kind, label: None, span }
}

fn as_openmp(statement: &mut StmtKind) -> Option<&mut openmp::Construct> {
    let StmtKind::Construct(_, construct) = statement else { return None };
    if let Construct::OpenMp(construct) = &mut **construct { Some(construct) } else { None }
}

/// Whether a statement is a directive that separates the parts of a block.
fn is_separator(statement: &syntax::ast::Stmt<syntax::ast::Executable>, leaf: Leaf) -> bool {
    matches!(&statement.kind, syntax::ast::Executable::OpenMp(it) if it.directive.leaves == [leaf])
}
