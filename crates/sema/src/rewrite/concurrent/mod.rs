//! DO CONCURRENT on threads or on a device, under `-fdo-concurrent-to-openmp=`.
//!
//! Some indexes are shared out. For each of their values a thread runs the construct as written, with those held fixed, so
//! its mask, its other indexes and its LOCAL variables need nothing new.

mod device;
mod reduction;
mod sharing;

use source::{Diagnostic, Span};
use tree::openmp::{
    self, ConstructKind as Kind, Device, DeviceDirective, Distribution, Last, LoopSharing, Ordered, Private, Schedule,
    Teams,
};
use tree::{Attributes, Block, Construct, ConstructId, DoControl, Facts, LoopControl, Stmt, StmtKind, SymbolId};

use self::sharing::{Loops, Plan};
use crate::Concurrency;
use crate::environment::Environment;
use crate::openmp::{expose_definitions, intrinsic_reduction};

/// Takes an execution part.
pub(super) fn share_out(env: Environment, body: &mut Block) {
    let is_on_device = env.current_procedures().iter().any(|&it| env.program[it].is(Facts::DECLARE_TARGET));
    let offloads = env.options.concurrency == Concurrency::Device && !is_on_device;
    let mut threader = Threader { env, offloads, constructs: 0, selectors: Vec::new() };
    for_each_construct(body, &mut |id, _| threader.constructs = threader.constructs.max(id.0 + 1));
    threader.block(body);
}

struct Threader<'c> {
    env: Environment<'c>,
    offloads: bool,
    /// The ids from this one on are free.
    constructs: u32,
    /// The variables that the associate names so far may define behind their backs.
    selectors: Vec<SymbolId>,
}

impl Threader<'_> {
    /// Only a loop outside any other DO CONCURRENT and any OpenMP construct but TARGET DATA is shared out.
    fn block(&mut self, block: &mut Block) {
        for statement in block {
            let StmtKind::Construct(_, construct) = &mut statement.kind else { continue };
            self.note_selectors(construct);
            let is_open = match &**construct {
                Construct::OpenMp(it) => matches!(&it.kind, Kind::Device(it) if it.directive == DeviceDirective::Data),
                other => !matches!(other, Construct::Do { control: DoControl::Concurrent { .. }, .. }),
            };
            if is_open {
                construct.blocks_mut().into_iter().for_each(|block| self.block(block));
                continue;
            }
            for block in construct.blocks() {
                for_each_construct(block, &mut |_, inner| self.note_selectors(inner));
            }
            self.share_iterations(statement);
        }
    }

    fn note_selectors(&mut self, construct: &Construct) {
        let base = |selector| self.env.program.base_symbol(selector);
        match construct {
            Construct::Associate { associations, .. } => {
                self.selectors.extend(associations.iter().filter_map(|(_, it)| base(it)))
            }
            Construct::SelectType { selector, .. } | Construct::SelectRank { selector, .. } => {
                self.selectors.extend(base(selector))
            }
            _ => {}
        }
    }

    fn share_iterations(&mut self, statement: &mut Stmt) {
        let span = statement.span;
        let Some(loops) = Loops::of(self.env.program, statement, self.offloads) else { return };
        let program = &*self.env.program;
        let mentioned = analysis::accesses(program, std::slice::from_ref(statement)).mentioned;
        if has_directives(loops.body) || mentioned.iter().any(|&it| program[it].has(Attributes::THREADPRIVATE)) {
            return self.warn(span, "on one thread, since it has OpenMP directives or threadprivate variables");
        }
        let obstacle = self.offloads.then(|| device::obstacle(program, &loops, statement)).flatten();
        let offloads = self.offloads && obstacle.is_none();
        let plan = loops.plan(&self.env, &self.selectors);
        if let Some(reason) = obstacle {
            self.warn(span, &format!("on the host, since {reason}"));
        }
        match plan {
            Ok(plan) => self.add_loop(statement, plan, offloads),
            Err(reason) => self.warn(span, &format!("on one thread, since {reason}")),
        }
        // Even on one thread, since the device may have the current values.
        if offloads {
            self.wrap(statement, Kind::Device(Box::new(Device::new(DeviceDirective::Target))));
        }
    }

    fn warn(&mut self, span: Span, how: &str) {
        self.env.report(Diagnostic::warning("do-concurrent", span, format!("this DO CONCURRENT runs {how}")));
    }

    fn add_loop(&mut self, statement: &mut Stmt, Plan { mut indexes, mut privates, reductions }: Plan, offloads: bool) {
        // A thread of the host is better off with a whole inner loop, which it can vectorise.
        indexes.truncate(if offloads { indexes.len() } else { 1 });
        for private in privates.iter_mut().filter(|it| offloads && it.last == Last::Assigned) {
            private.last = Last::AnyAssigned;
        }
        let conditional: Vec<_> = privates.iter().filter(|it| it.last != Last::None).map(|it| it.variable).collect();
        if let StmtKind::Construct(_, construct) = &mut statement.kind {
            construct
                .blocks_mut()
                .into_iter()
                .for_each(|body| expose_definitions(self.env.program, body, &conditional));
        }
        let controls: Vec<_> = indexes.iter().map(|&index| self.hold_fixed(statement, index)).collect();
        for control in controls.into_iter().rev() {
            privates.push(Private::new(control.variable));
            let body = vec![self.take(statement)];
            statement.kind =
                self.numbered(Construct::Do { control: DoControl::Counted(control), body, is_entered: false });
        }
        let reductions =
            reductions.into_iter().map(|(operation, it)| intrinsic_reduction(&mut self.env, operation, it)).collect();
        let distribution = offloads.then(Distribution::default);
        let sharing =
            LoopSharing::Threads { schedule: Schedule::default(), ordered: Ordered::No, nowait: true, distribution };
        let kind = Kind::Loop { sharing, collapse: indexes.len(), is_simd: false };
        let body = vec![self.take(statement)];
        statement.kind = self.numbered(Construct::OpenMp(openmp::Construct {
            privates,
            reductions,
            ..openmp::Construct::new(kind, body)
        }));
        self.wrap(
            statement,
            Kind::Parallel { condition: None, num_threads: None, proc_bind: None, copyin: Vec::new() },
        );
        if offloads {
            let teams =
                Teams { condition: None, least_teams: None, num_teams: None, thread_limit: None, is_plain_loop: true };
            self.wrap(statement, Kind::Teams(teams));
        }
    }

    /// Gives an index of the construct, or of one that it holds, the one value of a new variable. That gets its control.
    fn hold_fixed(&mut self, statement: &mut Stmt, index: SymbolId) -> LoopControl {
        let span = statement.span;
        let StmtKind::Construct(_, construct) = &mut statement.kind else {
            unreachable!("the plan has found the index")
        };
        let Construct::Do { control: DoControl::Concurrent { header, .. }, body, .. } = &mut **construct else {
            unreachable!("the plan has found the index")
        };
        let Some(control) = header.controls.iter_mut().find(|control| control.variable == index) else {
            return self.hold_fixed(&mut body[0], index);
        };
        let variable = self.env.implied_loop_variable("concurrent", control.start.ty, span);
        let value = self.env.program.whole_entity(variable, span);
        let fixed = LoopControl { variable: index, start: value.clone(), end: value, step: None };
        LoopControl { variable, ..std::mem::replace(control, fixed) }
    }

    /// Leaves only the label.
    fn take(&self, statement: &mut Stmt) -> Stmt {
        Stmt { kind: std::mem::replace(&mut statement.kind, StmtKind::Continue), label: None, span: statement.span }
    }

    /// Puts a statement inside a construct that has no private variables.
    fn wrap(&mut self, statement: &mut Stmt, kind: Kind) {
        let body = vec![self.take(statement)];
        let construct = openmp::Construct::new(kind, body);
        statement.kind = self.numbered(Construct::OpenMp(construct));
    }

    fn numbered(&mut self, construct: Construct) -> StmtKind {
        self.constructs += 1;
        StmtKind::Construct(ConstructId(self.constructs - 1), Box::new(construct))
    }
}

fn for_each_construct(block: &Block, visit: &mut impl FnMut(ConstructId, &Construct)) {
    for statement in block {
        let StmtKind::Construct(id, construct) = &statement.kind else { continue };
        visit(*id, construct);
        construct.blocks().into_iter().for_each(|block| for_each_construct(block, visit));
    }
}

fn has_directives(block: &Block) -> bool {
    block.iter().any(|statement| match &statement.kind {
        StmtKind::Construct(_, it) => {
            matches!(**it, Construct::OpenMp(_)) || it.blocks().into_iter().any(has_directives)
        }
        other => matches!(other, StmtKind::OpenMp(_)),
    })
}
