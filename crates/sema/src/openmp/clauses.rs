//! The clauses that do not decide how variables are shared.

use syntax::ast::openmp::{Clause, ClauseKind, Directive, Item, Leaf, Modifier, spelling};
use tree::openmp::Task;
use tree::{Expr, LoopControl, ScopeKind, Type};

use super::Clauses;

impl Clauses<'_, '_> {
    /// That of the IF clause that applies to a leaf.
    pub(super) fn condition(&mut self, directive: &Directive, leaf: Leaf) -> Option<Expr> {
        let applies = |it: &&Clause| it.kind == ClauseKind::If && it.directive_modifier().is_none_or(|it| it == leaf);
        Some(self.exprs().logical_expr(directive.clauses.iter().find(applies)?.expr()?, "the condition of IF"))
    }

    pub(super) fn integer_clause(&mut self, directive: &Directive, kind: ClauseKind) -> Option<Expr> {
        Some(self.exprs().integer_expr(directive.clause(kind)?.expr()?, &format!("the value of {kind}")))
    }

    pub(super) fn positive_clause(&mut self, directive: &Directive, kind: ClauseKind) -> Option<Expr> {
        let value = self.integer_clause(directive, kind)?;
        if value.as_i64().is_some_and(|value| value <= 0) {
            self.env.error(value.span, format!("the value of {kind} must be positive"));
        }
        Some(value)
    }

    pub(super) fn positive_constant(&mut self, written: &syntax::ast::Expr, kind: ClauseKind) -> Option<i64> {
        let value = self.exprs().constant_integer(written, &format!("the value of {kind}"))?;
        if value <= 0 {
            self.env.error(written.span, format!("the value of {kind} must be positive"));
        }
        (value > 0).then_some(value)
    }

    pub(super) fn constant_clause(&mut self, directive: &Directive, kind: ClauseKind) -> Option<i64> {
        self.positive_constant(directive.clause(kind)?.expr()?, kind)
    }

    pub(super) fn task_clauses(&mut self, directive: &Directive, leaf: Leaf) -> Task {
        let is_final = directive.clause(ClauseKind::Final).and_then(Clause::expr);
        let priority = self.integer_clause(directive, ClauseKind::Priority);
        if let Some(priority) = priority.as_ref().filter(|it| it.as_i64().is_some_and(|value| value < 0)) {
            self.env.error(priority.span, "the value of PRIORITY cannot be negative");
        }
        Task {
            condition: self.condition(directive, leaf),
            is_final: is_final.map(|it| self.exprs().logical_expr(it, "the condition of FINAL")),
            priority,
            dependences: self.dependences(directive),
            event: None,
        }
    }

    /// A task that the thread which meets it runs as soon as its dependences allow.
    pub(super) fn undeferred_task(&mut self, directive: &Directive) -> Task {
        let condition = Some(self.env.logical_constant(false, Type::Logical(self.env.kinds().logical), directive.span));
        Task { condition, dependences: self.dependences(directive), ..Task::default() }
    }

    /// A variable, or a part of one, that is named for its storage.
    pub(super) fn locator(&mut self, item: &Item, clause: &Clause) -> Option<Expr> {
        let Some(written) = item.as_expr() else {
            self.env.error(clause.span, format!("{} cannot have a common block", clause.kind));
            return None;
        };
        let variable = self.exprs().designator(written);
        let problem = match () {
            _ if variable.is_error() => return None,
            _ if !self.env.program.is_variable(&variable) && !self.env.program.is_pointer(&variable) => {
                "is not a variable"
            }
            _ if self.env.program.is_whole_assumed_size(&variable) && clause.kind == ClauseKind::Depend => {
                "has an assumed size"
            }
            _ if matches!(clause.kind, ClauseKind::Depend | ClauseKind::Reduction | ClauseKind::InReduction)
                && self.env.program.whole_symbol(&variable).is_none()
                && tree::shape::constant_extents(self.env.program, &variable).is_some_and(|it| it.contains(&0)) =>
            {
                "is an empty section"
            }
            _ if self.env.program.is_coindexed(&variable) => "is coindexed",
            _ if self.env.program.has_vector_subscript(&variable) => "has a vector subscript",
            _ => return Some(variable),
        };
        self.env.reject(&variable, &format!("{problem}, so it cannot be in {}", clause.kind));
        None
    }

    /// Analyses the items of a clause, with any iterators that it has in scope.
    pub(super) fn with_iterators(&mut self, clause: &Clause, analyse: impl FnOnce(&mut Self)) -> Vec<LoopControl> {
        let mut controls = Vec::new();
        self.env.push_scope(ScopeKind::Construct);
        for modifier in &clause.modifiers {
            let Modifier::Iterator(iterators) = modifier else { continue };
            for (spec, bounds) in iterators {
                let default = Type::Integer(self.env.kinds().integer);
                let ty = spec.as_ref().map_or(default, |spec| self.exprs().index_type(Some(spec), &bounds.variable));
                let limits = self.exprs().index_limits(bounds, ty);
                controls.push(self.exprs().declare_index(&bounds.variable, ty, limits));
            }
        }
        analyse(self);
        self.env.pop_scope();
        controls
    }

    /// Checks a clause, or the part of one, that cannot change what a program does on the host.
    pub(super) fn check_advisory_clause(&mut self, clause: &Clause, directive: &Directive) {
        let kind = clause.kind;
        let written = clause.expr();
        match (kind, written) {
            (ClauseKind::Hint, Some(hint)) => self.check_hint(hint, directive),
            (ClauseKind::Holds | ClauseKind::Indirect, Some(it)) => {
                self.exprs().logical_expr(it, &format!("the condition of {kind}"));
            }
            (ClauseKind::Partial | ClauseKind::Simdlen, Some(it)) => _ = self.positive_constant(it, kind),
            (ClauseKind::Affinity, _) => {
                _ = self.with_iterators(clause, |this| {
                    clause.items.iter().for_each(|item| _ = this.locator(item, clause));
                })
            }
            (ClauseKind::Aligned, _) => clause.trailing.iter().for_each(|it| _ = self.positive_constant(it, kind)),
            (ClauseKind::Device, _) if clause.has_modifier("ancestor") && directive.outermost() != Leaf::Target => {
                self.env.error(clause.span, "only TARGET can have the modifier ANCESTOR");
            }
            (ClauseKind::Map, _) => self.check_map_type(clause, directive),
            _ => {}
        }
    }

    /// These clauses may name a variable only once on a directive.
    pub(super) fn check_repeated_items(&mut self, directive: &Directive) {
        use ClauseKind::{Aligned, IsDevicePtr, Nontemporal, UseDeviceAddr, UseDevicePtr};
        for kind in [Aligned, Nontemporal, IsDevicePtr, UseDevicePtr, UseDeviceAddr] {
            let items = directive.clauses.iter().filter(|clause| clause.kind == kind).flat_map(|it| &it.items);
            let mut seen = rustc_hash::FxHashSet::default();
            for name in items.filter_map(Item::as_name).filter(|name| !seen.insert(name.as_str())) {
                self.env.error(name.span, format!("'{name}' is already in {kind} on this directive"));
            }
        }
    }

    fn check_hint(&mut self, written: &syntax::ast::Expr, directive: &Directive) {
        const CONTENTION: i64 = 0b0011;
        const SPECULATION: i64 = 0b1100;
        let Some(hint) = self.exprs().constant_integer(written, "the value of HINT") else { return };
        if hint < 0 || hint & CONTENTION == CONTENTION || hint & SPECULATION == SPECULATION {
            self.env.error(written.span, "this is not a valid synchronization hint");
        } else if hint != 0 && directive.outermost() == Leaf::Critical && directive.items().is_empty() {
            self.env.error(written.span, "a CRITICAL construct with a hint needs a name");
        }
    }

    fn check_map_type(&mut self, clause: &Clause, directive: &Directive) {
        let allowed: &[&str] = match directive.outermost() {
            Leaf::TargetEnterData => &["to", "tofrom", "alloc"],
            Leaf::TargetExitData => &["from", "tofrom", "release", "delete"],
            _ => &["to", "from", "tofrom", "alloc"],
        };
        let mut given =
            ["to", "from", "tofrom", "alloc", "release", "delete"].into_iter().filter(|it| clause.has_modifier(it));
        match (given.next(), given.next()) {
            (Some(_), Some(_)) => self.env.error(clause.span, "MAP can have only one map type"),
            (Some(given), None) if !allowed.contains(&given) => {
                let name = spelling(&directive.leaves);
                let given = given.to_ascii_uppercase();
                self.env.error(clause.span, format!("{name} cannot have the map type {given}"));
            }
            _ => {}
        }
    }
}
