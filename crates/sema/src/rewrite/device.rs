//! The device directives of OpenMP, where the only device is the host.
//!
//! A mapped variable is then its own copy, so the maps go, and IF and DEVICE have nothing to choose between. The
//! dependences remain. A task that runs at once meets them, with or without NOWAIT.

use source::Span;
use tree::openmp::{self, ConstructKind, DeviceDirective, Task};
use tree::{Block, Construct, StmtKind, Type};

use crate::environment::Environment;

pub(super) fn run_on_host(env: &Environment, block: &mut Block) {
    for statement in block {
        let StmtKind::Construct(_, construct) = &mut statement.kind else { continue };
        construct.blocks_mut().into_iter().for_each(|block| run_on_host(env, block));
        let Construct::OpenMp(construct) = &mut **construct else { continue };
        if matches!(construct.kind, ConstructKind::Device(_)) {
            match host_construct(env, construct, statement.span) {
                Some(kind) => construct.kind = kind,
                None => statement.kind = StmtKind::Continue,
            }
        }
    }
}

/// None if nothing is left to do.
fn host_construct(env: &Environment, construct: &mut openmp::Construct, span: Span) -> Option<ConstructKind> {
    let ConstructKind::Device(device) = &mut construct.kind else { return None };
    let undeferred = |dependences| {
        let condition = Some(env.logical_constant(false, Type::Logical(env.kinds().logical), span));
        Task { condition, dependences, ..Task::default() }
    };
    let task = device.dependences.take().map(undeferred);
    match device.directive {
        DeviceDirective::Target => {
            // A thread limit lasts as long as the task that sets it, and only a task can take part in a reduction.
            let needs_task = device.thread_limit.is_some() || !construct.reductions.is_empty();
            let task = task.or_else(|| needs_task.then(|| undeferred(Vec::new())));
            Some(ConstructKind::Target { task, thread_limit: device.thread_limit.take() })
        }
        DeviceDirective::Data => Some(task.map_or(ConstructKind::Scope { nowait: true }, ConstructKind::Task)),
        DeviceDirective::EnterData | DeviceDirective::ExitData | DeviceDirective::Update => {
            task.map(ConstructKind::Task)
        }
    }
}
