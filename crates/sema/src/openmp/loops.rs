//! Loop constructs: who runs the iterations, and the nest of loops that a directive is associated with.

use source::{Diagnostic, Span};
use syntax::ast::openmp::{self as ast, ClauseKind, Directive, Leaf, spelling};
use syntax::ast::{Do, Executable, LoopControl as WrittenControl, Stmt as WrittenStmt};
use tree::openmp::{
    self, ConstructKind as Kind, Distribution, Division, Last, LoopSharing, Ordered, Schedule, ScheduleKind,
};
use tree::{Assignment, Attributes, Block, Construct, DoControl, Expr, LoopControl, Program, StmtKind, SymbolId, Type};

use super::OpenMp;
use super::combiner::assignment;
use super::compound::{Level, written_construct};
use super::region::{Region, Sharing};
use crate::environment::integer_constant;

/// A chunk that gives one thread a whole loop.
const ALL_ITERATIONS: i64 = 1 << 48;

/// The one DO loop among some statements, perhaps under directives that transform it.
fn only_loop(statements: &[WrittenStmt<Executable>]) -> Option<(&Do, Span)> {
    let mut loops = statements.iter().filter_map(|statement| match &statement.kind {
        Executable::Do(written) => Some((&**written, statement.span)),
        Executable::Block(block) => only_loop(&block.body),
        Executable::OpenMp(inner) if inner.directive.outermost().transforms_loops() => only_loop(&inner.body),
        _ => None,
    });
    loops.next().filter(|_| loops.next().is_none())
}

/// The counted loop that a block holds, with nothing else but CONTINUE statements.
fn sole_loop(block: &Block) -> Option<(&LoopControl, &Block)> {
    let mut statements = block.iter().filter(|statement| !matches!(statement.kind, StmtKind::Continue));
    let StmtKind::Construct(_, construct) = &statements.next().filter(|_| statements.next().is_none())?.kind else {
        return None;
    };
    match &**construct {
        Construct::Do { control: DoControl::Counted(control), body, .. } => Some((control, body)),
        _ => None,
    }
}

/// The controls of the loops, from the outermost in, that are perfectly nested and do not depend on each other.
pub(crate) fn rectangular_nest(mut block: &Block) -> Vec<&LoopControl> {
    let mut controls: Vec<&LoopControl> = Vec::new();
    while let Some((control, body)) = sole_loop(block) {
        let mut is_outer = |expr: &Expr| {
            let base = expr.as_designator().and_then(|designator| designator.symbols().next());
            controls.iter().any(|outer| Some(outer.variable) == base)
        };
        if [&control.start, &control.end].into_iter().chain(&control.step).any(|it| it.find(&mut is_outer).is_some()) {
            break;
        }
        controls.push(control);
        block = body;
    }
    controls
}

impl OpenMp<'_, '_> {
    pub(super) fn loop_kind(&mut self, directive: &Directive, region: &mut Region) -> Kind {
        let collapse = self.clauses().constant_clause(directive, ClauseKind::Collapse).unwrap_or(1) as usize;
        region.is_concurrent = region.leaf() == Leaf::Loop || directive.has(ClauseKind::Order);
        let sharing = match region.leaf() {
            Leaf::Do => {
                region.ordered = self.ordered_clause(directive, collapse);
                let distribution = region.has(Leaf::Distribute).then(|| self.distribution(directive));
                let schedule = self.schedule(directive);
                LoopSharing::Threads { schedule, ordered: region.ordered, nowait: region.has_nowait, distribution }
            }
            Leaf::Distribute => LoopSharing::Teams(self.distribution(directive)),
            Leaf::Taskloop => LoopSharing::Tasks {
                task: Box::new(self.clauses().task_clauses(directive, Leaf::Taskloop)),
                division: self.division(directive),
                nogroup: directive.has(ClauseKind::Nogroup),
            },
            Leaf::Loop => self.binding(directive),
            _ => LoopSharing::None,
        };
        let is_simd = region.has(Leaf::Simd) && self.simd_clauses(directive);
        Kind::Loop { sharing, collapse, is_simd }
    }

    fn distribution(&mut self, directive: &Directive) -> Distribution {
        let chunk = self.clauses().positive_clause(directive, ClauseKind::DistSchedule);
        Distribution { is_written: directive.has(ClauseKind::DistSchedule), chunk }
    }

    fn division(&mut self, directive: &Directive) -> Division {
        let is_strict = directive.clause(ClauseKind::Grainsize).is_some_and(|clause| clause.has_modifier("strict"));
        let grainsize = self.clauses().positive_clause(directive, ClauseKind::Grainsize);
        match (grainsize, self.clauses().positive_clause(directive, ClauseKind::NumTasks)) {
            (Some(size), _) if is_strict => Division::StrictGrainsize(size),
            (Some(size), _) => Division::Grainsize(size),
            (None, Some(count)) => Division::NumTasks(count),
            (None, None) => Division::Unspecified,
        }
    }

    /// Whether any number of iterations may run at once.
    fn simd_clauses(&mut self, directive: &Directive) -> bool {
        let safe = self.clauses().constant_clause(directive, ClauseKind::Safelen);
        if safe
            .zip(self.clauses().constant_clause(directive, ClauseKind::Simdlen))
            .is_some_and(|(safe, wanted)| wanted > safe)
        {
            self.env.error(directive.span, "SIMDLEN cannot be greater than SAFELEN");
        }
        self.clauses().condition(directive, Leaf::Simd).is_none()
            && safe.is_none()
            && !directive.has(ClauseKind::Ordered)
    }

    fn ordered_clause(&mut self, directive: &Directive, collapse: usize) -> Ordered {
        let Some(clause) = directive.clause(ClauseKind::Ordered) else { return Ordered::No };
        let Some(count) = self.clauses().constant_clause(directive, ClauseKind::Ordered) else {
            return Ordered::Regions;
        };
        if (count as usize) < collapse {
            self.env.error(clause.span, "the number of ORDERED cannot be less than that of COLLAPSE");
        } else if directive.has(ClauseKind::Linear) || directive.innermost() == Leaf::Simd {
            self.env.error(clause.span, "ORDERED cannot have a number on a loop with SIMD or LINEAR");
        }
        Ordered::Doacross(count as usize)
    }

    fn schedule(&mut self, directive: &Directive) -> Schedule {
        let Some(clause) = directive.clause(ClauseKind::Schedule) else { return Schedule::default() };
        let is_ordered = directive.has(ClauseKind::Ordered);
        let is_monotonic = clause.has_modifier("monotonic");
        if clause.has_modifier("nonmonotonic") && (is_monotonic || is_ordered) {
            self.env.error(clause.span, "a NONMONOTONIC schedule cannot be MONOTONIC or ORDERED too");
        } else if matches!(clause.keyword, Some("auto" | "runtime")) && clause.expr().is_some() {
            self.env.error(clause.span, "an AUTO or RUNTIME schedule cannot have a chunk size");
        }
        let kind = match clause.keyword {
            Some("dynamic") => ScheduleKind::Dynamic,
            Some("guided") => ScheduleKind::Guided,
            Some("runtime") => ScheduleKind::Runtime,
            Some("static") => ScheduleKind::Static,
            _ => ScheduleKind::Auto,
        };
        Schedule { kind, chunk: self.clauses().positive_clause(directive, ClauseKind::Schedule), is_monotonic }
    }

    /// Who runs the iterations of a LOOP construct.
    fn binding(&mut self, directive: &Directive) -> LoopSharing {
        let around = self.execution.regions.open().map(Region::leaf).next();
        let around = directive.leaves.iter().rev().nth(1).copied().or(around);
        let binding = match (directive.clause(ClauseKind::Bind), around) {
            (Some(bind), Some(leaf)) if bind.keyword == Some("teams") && leaf != Leaf::Teams => {
                self.env.error(bind.span, "a LOOP that binds to TEAMS must be directly inside TEAMS");
                None
            }
            (Some(bind), _) => bind.keyword,
            (None, Some(Leaf::Teams | Leaf::Parallel)) => around.map(|leaf| leaf.row().name),
            (None, None) => {
                self.env.error(directive.span, "a LOOP outside any construct needs BIND");
                None
            }
            (None, _) => None,
        };
        match binding {
            Some("teams") => LoopSharing::Teams(Distribution::default()),
            Some("parallel") => LoopSharing::Threads {
                schedule: Schedule::default(),
                ordered: Ordered::No,
                nowait: false,
                distribution: None,
            },
            _ => LoopSharing::None,
        }
    }

    /// The variable and the first statement of each of the outermost loops of a construct.
    pub(super) fn canonical_loops(&mut self, written: &ast::Construct, count: usize) -> Option<Vec<(SymbolId, Span)>> {
        let mut loops = Vec::new();
        let mut statements = &written.body[..];
        let name = spelling(&written.directive.leaves);
        while loops.len() < count {
            let Some((nested, span)) = only_loop(statements) else {
                let message = format!("{name} needs {count} nested loops, but has only {}", loops.len());
                self.env.error(written.directive.span, message);
                return None;
            };
            let WrittenControl::Counted(bounds) = &nested.control else {
                if matches!(nested.control, WrittenControl::Concurrent(..))
                    && written.directive.innermost() == Leaf::Loop
                {
                    self.env.unsupported(span, "DO CONCURRENT as the loop of an OpenMP construct");
                    return None;
                }
                let diagnostic = Diagnostic::error(span, format!("a loop of {name} must have a variable and limits"));
                self.env.report(diagnostic.secondary(written.directive.span, "the construct starts here"));
                return None;
            };
            let variable = self.resolver().lookup_or_declare(&bounds.variable);
            let problem = match self.env.program.type_and_rank(variable).0 {
                _ if self.env.program[variable].has(Attributes::THREADPRIVATE) => "is threadprivate",
                Type::Real(_) => "is not an integer",
                _ => "",
            };
            if !problem.is_empty() {
                self.env.error(
                    bounds.variable.span,
                    format!("'{}' {problem}, so it cannot control a loop of {name}", bounds.variable),
                );
            }
            loops.push((variable, span));
            statements = &nested.body;
        }
        Some(loops)
    }

    /// Finds the associated loops, and makes their variables private.
    pub(super) fn associate_loops(&mut self, written: &ast::Construct, levels: &mut [Level]) -> Option<()> {
        let (level, outer) = levels.split_last_mut()?;
        let Kind::Loop { collapse, .. } = level.kind else { return None };
        let count = if let Ordered::Doacross(count) = level.region.ordered { count.max(collapse) } else { collapse };
        let inner = written.body.first().and_then(written_construct).map(|inner| &inner.directive);
        self.check_loop_is_left(written);
        // The loops that a transformation makes are not in the source.
        level.region.loops = self.canonical_loops(written, if inner.is_some() { 1 } else { count })?;
        let keeps_last = matches!(written.directive.innermost(), Leaf::Simd | Leaf::Loop);
        for (variable, span) in level.region.loops.clone() {
            let name = self.env.program[variable].name.clone();
            let is_named =
                |clause: &&ast::Clause| clause.items.iter().any(|it| it.as_name().is_some_and(|it| *it.text == *name));
            let last =
                match written.clauses().filter(is_named).map(|clause| clause.kind).find(|it| is_data_sharing(*it)) {
                    None if keeps_last => {
                        // Otherwise each thread would write its last value to one cache line.
                        if outer.is_empty() && self.is_in_shared_loop() {
                            self.execution.regions.note_loop_variable(self.env.program, variable);
                        }
                        Last::Iteration
                    }
                    None | Some(ClauseKind::Private) => Last::None,
                    Some(ClauseKind::Lastprivate | ClauseKind::Linear) => Last::Iteration,
                    Some(ClauseKind::Shared) if !outer.is_empty() => Last::None,
                    Some(kind) => {
                        self.env.reject_listed(variable, span, "is the variable of this loop", kind);
                        continue;
                    }
                };
            level.region.sharing.insert(variable, Sharing::private(variable, last));
            if last != Last::None {
                outer.iter_mut().for_each(|level| _ = level.region.sharing.entry(variable).or_insert(Sharing::Shared));
            }
        }
        Some(())
    }

    pub(super) fn check_loop_is_left(&mut self, written: &ast::Construct) {
        let inner = written.body.first().and_then(written_construct).map(|inner| &inner.directive);
        if let Some(inner) = inner.filter(|it| it.outermost() == Leaf::Unroll && !it.has(ClauseKind::Partial)) {
            self.env.error(inner.span, "UNROLL needs PARTIAL to leave a loop for the construct around it");
        }
    }

    fn is_in_shared_loop(&self) -> bool {
        let mut regions = self.execution.regions.open().take_while(|region| !region.generates_tasks());
        regions.any(|region| matches!(region.leaf(), Leaf::Do | Leaf::Loop))
    }

    /// Collapses only the loops that can be. The others run in full in each iteration, which is a valid schedule too.
    pub(super) fn settle_loop_nest(&mut self, construct: &mut openmp::Construct) {
        let Kind::Loop { collapse, is_simd, sharing } = &mut construct.kind else { return };
        let inside = self.execution.regions.all.iter().skip(self.execution.regions.current.unwrap_or_default());
        *is_simd &= inside.into_iter().all(|region| !region.has_dependences);
        let Some(region) = self.execution.regions.innermost() else { return };
        let nest = rectangular_nest(&construct.body);
        for &LoopControl { variable, .. } in nest.iter().copied().take(*collapse) {
            region.sharing.entry(variable).or_insert(Sharing::private(variable, Last::None));
        }
        let depth = nest.len().max(1);
        let span = region.span;
        if depth >= region.loops.len().max(*collapse) {
            return;
        }
        *collapse = depth.min(*collapse);
        if let Ordered::Doacross(_) = region.ordered {
            return self.env.error(span, "ORDERED with a number needs loops that are perfectly nested and rectangular");
        } else if let LoopSharing::Threads { schedule, ordered: Ordered::Regions, .. } = sharing {
            // libomp lets the next iteration go on after the first ordered region of this one, which may have more.
            let chunk = Some(integer_constant(ALL_ITERATIONS, 8, span));
            *schedule = Schedule { kind: ScheduleKind::Static, chunk, is_monotonic: true };
        }
        // The last iteration of the outer loops may have none of the inner ones.
        let inner: Vec<_> = region.loops.iter().map(|&(variable, _)| variable).collect();
        let mut is_linear = false;
        let mut conditional = Vec::new();
        for sharing in region.sharing.values_mut() {
            let Sharing::Private(private) = sharing else { continue };
            let entity = &self.env.program[private.variable];
            let is_plain = entity.as_object().is_some_and(|it| it.shape.rank() == Some(0) && it.ty.base.is_numeric());
            is_linear |= private.linear_step.is_some();
            if private.last == Last::Iteration
                && is_plain
                && !entity.is_allocatable_or_pointer()
                && !inner.contains(&private.variable)
            {
                private.last = Last::Assigned;
                conditional.push(private.variable);
            }
        }
        if is_linear {
            self.env.unsupported(span, "LINEAR on loops that are not perfectly nested and rectangular");
        }
        expose_definitions(self.env.program, &mut construct.body, &conditional);
    }
}

/// Only an assignment counts for [`Last::Assigned`], so one follows each other statement that defines a variable.
pub(crate) fn expose_definitions(program: &Program, block: &mut Block, variables: &[SymbolId]) {
    for mut statement in std::mem::take(block) {
        let span = statement.span;
        let mut defined = Vec::new();
        match &mut statement.kind {
            StmtKind::Construct(_, it) => {
                it.blocks_mut().into_iter().for_each(|it| expose_definitions(program, it, variables))
            }
            _ => {
                let definitions = analysis::accesses(program, std::slice::from_ref(&statement)).definitions;
                let is_assignment = matches!(&statement.kind, StmtKind::Assignment(it)
                        if matches!(&**it, Assignment::Intrinsic { variable, .. } if program.whole_symbol(variable).is_some()));
                let hidden = definitions.iter().rev().skip(usize::from(is_assignment)).map(|it| it.0);
                defined.extend(
                    hidden.filter(|symbol| variables.contains(symbol)).map(|it| program.whole_entity(it, span)),
                );
            }
        }
        block.push(statement);
        block.extend(defined.into_iter().map(|variable| assignment(variable.clone(), variable)));
    }
}

fn is_data_sharing(kind: ClauseKind) -> bool {
    use ClauseKind::*;
    matches!(kind, Private | Firstprivate | Lastprivate | Linear | Shared | Reduction | InReduction)
}
