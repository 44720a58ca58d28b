//! Loops with an INSCAN reduction, and their SCAN directive.

use source::Span;
use syntax::ast::openmp::{self as ast, ClauseKind, Leaf};
use syntax::ast::{Executable, Stmt as WrittenStmt};
use tree::openmp::{self, ConstructKind as Kind, LoopSharing, Private, Reduction};
use tree::{Block, LoopControl, Stmt};

use super::compound::{Level, written_construct};
use super::region::Sharing;
use super::{OpenMp, as_openmp, is_separator, unlabelled};
use crate::stmt::ConstructKind;

const SEQUENTIAL_LOOP: Kind = Kind::Loop { sharing: LoopSharing::None, collapse: 1, is_simd: false };

impl OpenMp<'_, '_> {
    /// One thread runs a loop with SCAN in order. The input phase of each iteration is a reduction of its own.
    pub(super) fn loop_with_scan(&mut self, written: &ast::Construct, level: Level) -> Stmt {
        let Level { mut region, kind, reductions, allocators } = level;
        let span = region.span;
        let nowait = region.has_nowait;
        let is_shared = matches!(kind, Kind::Loop { sharing: LoopSharing::Threads { .. }, .. });
        let is_plain = |it: &ast::Clause| it.kind == ClauseKind::Reduction && !it.has_modifier("inscan");
        if region.leaves.iter().any(|leaf| !matches!(leaf, Leaf::Do | Leaf::Simd))
            || written.clauses().any(|it| is_plain(it) || matches!(it.kind, ClauseKind::Ordered | ClauseKind::Schedule))
        {
            self.env.error(
                span,
                "INSCAN needs a DO or SIMD construct with no ORDERED, SCHEDULE or other kind of reduction",
            );
        }
        region.sharing.values_mut().filter(|it| matches!(it, Sharing::Reduced)).for_each(|it| *it = Sharing::Shared);
        region.scan = Some(reductions);
        let statement = self.in_region(region, |this| {
            let body = this.statements().block(&written.body);
            if this.execution.regions.innermost().is_some_and(|region| region.scan.is_some()) {
                this.env.error(span, "a loop with an INSCAN reduction needs one SCAN directive");
            }
            openmp::Construct { allocators, ..openmp::Construct::new(SEQUENTIAL_LOOP, body) }
        });
        match is_shared {
            true => unlabelled(
                self.implied_construct(Kind::Single { copyprivate: Vec::new(), nowait }, vec![statement], span),
                span,
            ),
            false => statement,
        }
    }

    /// The body of a DO loop, which a SCAN directive may divide into two phases.
    pub fn loop_statements(&mut self, statements: &[WrittenStmt<Executable>], start: Span) -> Block {
        let region =
            self.execution.regions.innermost().filter(|it| it.loops.last().is_some_and(|&(_, span)| span == start));
        let position = region.as_ref().and_then(|_| statements.iter().position(|it| is_separator(it, Leaf::Scan)));
        let (Some(position), Some(reductions)) = (position, position.and_then(|_| region?.scan.take())) else {
            return self.statements().block(statements);
        };
        let Some(ast::Construct { directive, .. }) = written_construct(&statements[position]) else {
            return Block::new();
        };
        let clause = &directive.clauses[0];
        for (symbol, span) in self.clauses().listed_variables(&clause.items, clause.kind) {
            if !reductions.iter().any(|it| self.env.program.base_symbol(&it.variable) == Some(symbol)) {
                self.env.reject_listed(symbol, span, "is in no INSCAN reduction", clause.kind);
            }
        }
        let mut phases = [&statements[..position], &statements[position + 1..]].map(|phase| {
            let id = self.statements().new_construct(ConstructKind::OpenMp, None, directive.span);
            self.statements().inside(id, |it| it.block(phase))
        });
        let input = &mut phases[usize::from(clause.kind == ClauseKind::Exclusive)];
        *input = vec![self.reduced_once(std::mem::take(input), reductions, directive.span)];
        phases.concat()
    }

    /// A SIMD loop of one iteration, whose reductions need neither a lock nor libomp.
    fn reduced_once(&mut self, body: Block, reductions: Vec<Reduction>, span: Span) -> Stmt {
        let one = self.env.default_integer(1, span);
        let variable = self.env.implied_loop_variable("scan", one.ty, span);
        let body =
            vec![self.counted_loop(LoopControl { variable, start: one.clone(), end: one, step: None }, body, span)];
        let mut statement = self.implied_construct(SEQUENTIAL_LOOP, body, span);
        if let Some(construct) = as_openmp(&mut statement) {
            construct.privates.push(Private::new(variable));
            construct.reductions = reductions;
        }
        unlabelled(statement, span)
    }
}
