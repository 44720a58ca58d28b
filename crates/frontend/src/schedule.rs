//! Runs the inputs of some invocations.

use options::table::inputs::Input;

use crate::instance::CompilerInstance;
use crate::{CompilerInvocation, Level, Status, action, crash, headline, output};

/// The phases recurse over the source, so a long expression needs a deep stack. Only the pages in use take memory.
const STACK_SIZES: [usize; 3] = [1 << 30, 1 << 27, 1 << 23];

/// Compiles every input. One that fails does not stop the others.
pub fn execute(invocations: &[CompilerInvocation]) -> Status {
    let tasks: Vec<_> =
        invocations.iter().flat_map(|it| it.options.inputs.files.iter().map(move |input| (it, input))).collect();
    let work = || {
        let statuses = tasks.iter().enumerate().map(|(index, (it, input))| run(it, input, index + 1 == tasks.len()));
        statuses.max().unwrap_or(Status::Success)
    };
    std::thread::scope(|scope| {
        let spawn = |&size| std::thread::Builder::new().stack_size(size).spawn_scoped(scope, work).ok();
        STACK_SIZES.iter().find_map(spawn).map_or_else(work, |thread| thread.join().unwrap_or(Status::InternalError))
    })
}

fn run(invocation: &CompilerInvocation, input: &Input, is_last: bool) -> Status {
    let mut instance = CompilerInstance::new(invocation, input);
    instance.is_last = is_last;
    let status = crash::guard(&mut instance, action::execute);
    eprint!("{}", instance.reporter.finish());
    if invocation.options.messages.time_report {
        eprint!("{}", instance.timer.report(&input.path));
    }
    if let Err(message) = output::write("-", &instance.printed) {
        eprintln!("{}", headline(Level::Error, &message, false));
        return Status::Failure;
    }
    status
}
