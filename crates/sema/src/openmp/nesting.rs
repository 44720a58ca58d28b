//! Which constructs may be inside which.

use source::Diagnostic;
use syntax::ast::openmp::{Association, ClauseKind, Directive, Item, Leaf, spelling};
use tree::openmp::Ordered;

use super::OpenMp;
use super::compound::written_construct;
use super::region::Region;

/// The regions that a directive cannot be in without a parallel region in between.
fn forbidden_surroundings(leaf: Leaf) -> &'static [Leaf] {
    use Leaf::*;
    match leaf {
        Do | Sections | Single | Workshare | Scope | Barrier => {
            &[Do, Sections, Single, Workshare, Loop, Task, Taskloop, Critical, Ordered, Master, Masked]
        }
        Master | Masked => &[Do, Sections, Single, Workshare, Loop, Task, Taskloop],
        Ordered => &[Critical, Ordered, Loop, Task, Taskloop],
        _ => &[],
    }
}

/// Whether a directive may be directly inside a region that allows only a few.
fn fits_directly(directive: &Directive, region: &Region) -> bool {
    use Leaf::*;
    match directive.outermost() {
        Nothing | Error | Assume | Tile | Unroll | Scan | Section | Atomic | Loop => true,
        Ordered if region.has(Simd) => directive.has(ClauseKind::Simd),
        leaf if region.has(Simd) => leaf == Simd,
        leaf if region.is_concurrent => matches!(leaf, Parallel | Simd),
        leaf if region.leaf() == Teams => matches!(leaf, Distribute | Parallel),
        Teams => region.leaf() == Target,
        Distribute => false,
        _ => true,
    }
}

impl OpenMp<'_, '_> {
    /// Takes the block of TARGET.
    pub(super) fn check_teams_alone(&mut self, body: &syntax::ast::Block) {
        let teams = body.iter().filter_map(written_construct).find(|it| it.directive.outermost() == Leaf::Teams);
        if let Some(teams) = teams.filter(|_| body.len() > 1) {
            self.env.error(teams.directive.span, "TEAMS inside TARGET must be all that the TARGET construct holds");
        }
    }

    pub(super) fn check_reverse_offload(&mut self, directive: &Directive) {
        if let Some(clause) = directive.clause(ClauseKind::Device).filter(|it| it.has_modifier("ancestor"))
            && !self.env.options.devices.is_empty()
        {
            self.env.unsupported(clause.span, "a TARGET region that a device hands back to the host");
        }
    }

    pub(super) fn check_nesting(&mut self, directive: &Directive) {
        let leaf = directive.outermost();
        let name = spelling(&directive.leaves);
        let regions = || self.execution.regions.open();
        let mut closely = regions().take_while(|region| !matches!(region.leaf(), Leaf::Parallel | Leaf::Target));
        let critical_name = directive.items().first().and_then(Item::as_name).map(|name| name.as_str());
        let is_same_critical =
            |it: &&Region| leaf == Leaf::Critical && it.leaf() == leaf && it.critical_name.as_deref() == critical_name;
        let is_outside_targets = |it: &&Region| it.leaf() != Leaf::TargetData || leaf != Leaf::Teams;
        let (message, region) = if let Some(it) =
            regions().find(is_outside_targets).filter(|it| !fits_directly(directive, it))
        {
            let outer = if it.has(Leaf::Simd) { Leaf::Simd } else { it.leaf() };
            let order = if it.is_concurrent && outer == Leaf::Do { " with ORDER(CONCURRENT)" } else { "" };
            (format!("{name} cannot be directly inside {outer}{order}"), it)
        } else if let Some(it) =
            closely.find(|it| forbidden_surroundings(leaf).contains(&it.leaf())).filter(|_| !is_simd_order(directive))
        {
            (format!("{name} cannot be inside {} without a PARALLEL in between", it.leaf()), it)
        } else if let Some(it) = regions().find(is_same_critical) {
            ("CRITICAL cannot be inside a CRITICAL construct with the same name".to_owned(), it)
        } else if leaf == Leaf::Ordered
            && !is_simd_order(directive)
            && let Some(it) = regions().find(|it| it.leaf() == Leaf::Do || it.generates_tasks())
            && let Some(message) = ordered_problem(directive, it)
        {
            (message.to_owned(), it)
        } else {
            return;
        };
        self.env.report(
            Diagnostic::error(directive.span, message).secondary(region.span, "the outer construct starts here"),
        );
    }
}

fn is_simd_order(directive: &Directive) -> bool {
    directive.has(ClauseKind::Simd) && !directive.has(ClauseKind::Threads)
}

fn ordered_problem(directive: &Directive, region: &Region) -> Option<&'static str> {
    match (directive.association(), region.ordered) {
        (Association::Block, Ordered::No) => Some("ORDERED must be inside a loop that has the ORDERED clause"),
        (Association::Block, Ordered::Doacross(_)) => {
            Some("ORDERED needs DEPEND or DOACROSS, since the ORDERED clause of its loop has a number")
        }
        _ => None,
    }
}
