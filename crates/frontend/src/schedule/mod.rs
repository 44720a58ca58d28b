//! Runs the inputs of some invocations, side by side as far as their modules allow.
//!
//! Outputs and messages are the same for any number of threads.

mod across;
mod jobserver;
mod order;
mod share;

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use options::table::actions::Action;
use options::table::inputs::Input;
use options::table::messages::Colour;

use self::across::Remains;
use self::jobserver::Token;
pub use self::jobserver::join_jobserver;
pub(crate) use self::share::map_on_free_threads;
use crate::instance::CompilerInstance;
use crate::{CompilerInvocation, Level, Status, action, crash, headline, output};

/// The phases recurse over the source, so a long expression needs a deep stack. Only the pages in use take memory.
const STACK_SIZES: [usize; 3] = [1 << 29, 1 << 26, 1 << 23];

#[derive(Clone, Copy)]
struct Task<'a> {
    invocation: &'a CompilerInvocation,
    input: &'a Input,
}

/// What a finished task has to show.
struct Outcome {
    status: Status,
    messages: String,
    printed: Vec<u8>,
    remains: Option<Remains>,
}

/// Compiles every input. One that fails does not stop the others.
pub fn execute(invocations: &[CompilerInvocation]) -> Status {
    let tasks: Vec<_> = invocations
        .iter()
        .flat_map(|invocation| invocation.options.inputs.files.iter().map(move |input| Task { invocation, input }))
        .collect();
    if tasks.is_empty() {
        return Status::Success;
    }
    let lead = || run_all(&tasks);
    thread::scope(|scope| spawn(scope, lead).map_or_else(lead, |thread| thread.join().unwrap_or(Status::InternalError)))
}

/// The thread must be joined. Detaching one that has a large stack can crash in glibc, if it ends at that moment.
fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    work: impl FnOnce() -> T + Copy + Send + 'scope,
) -> Option<thread::ScopedJoinHandle<'scope, T>> {
    STACK_SIZES.iter().find_map(|&size| thread::Builder::new().stack_size(size).spawn_scoped(scope, work).ok())
}

fn run_all(tasks: &[Task<'_>]) -> Status {
    let (prerequisites, threads) = match (tasks.len() > 1).then(|| order::prerequisites(tasks)).flatten() {
        Some(prerequisites) => (prerequisites, thread_limit(tasks)),
        None => (vec![Vec::new(); tasks.len()], 1),
    };
    let queue = Queue::new(tasks, &prerequisites);
    thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..threads).filter_map(|_| spawn(scope, || Token::take().map(|_token| queue.work()))).collect();
        queue.work();
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
    let state = queue.lock();
    state.status.max(across::compare(tasks, &state.remains))
}

fn thread_limit(tasks: &[Task<'_>]) -> usize {
    let CompilerInvocation { options, plugins, .. } = tasks[0].invocation;
    // Plugins may not expect threads, and LLVM's and MLIR's logs would be mixed up.
    let is_observed = options.codegen.debug_pass_manager || tasks[0].invocation.has_backend_arguments();
    let names: BTreeSet<_> = tasks.iter().map(|task| task.input.name_with_suffix("")).collect();
    let outputs_may_clash =
        names.len() < tasks.len()
            || options.dependencies.file.as_deref().is_some_and(|file| {
                file != "-" && tasks[1].invocation.options.dependencies.file.as_deref() == Some(file)
            });
    if is_observed || !plugins.is_empty() || outputs_may_clash || options.actions.action() == Action::Preprocess {
        return 1;
    }
    tasks.len().min(1 + jobserver::spare_threads())
}

struct Queue<'a> {
    tasks: &'a [Task<'a>],
    /// For each task, those that wait for it.
    dependents: Vec<Vec<usize>>,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// For each task, how many it still waits for.
    blockers: Vec<usize>,
    ready: BTreeSet<usize>,
    unstarted: usize,
    outcomes: Vec<Option<Outcome>>,
    /// How many tasks have shown their outcome, which they do in the order of the command line.
    shown: usize,
    /// Of those.
    remains: Vec<Option<Remains>>,
    status: Status,
}

impl<'a> Queue<'a> {
    /// `prerequisites` has no cycle.
    fn new(tasks: &'a [Task<'a>], prerequisites: &[Vec<usize>]) -> Queue<'a> {
        let mut dependents = vec![Vec::new(); tasks.len()];
        for (task, earlier) in prerequisites.iter().enumerate() {
            earlier.iter().for_each(|&first| dependents[first].push(task));
        }
        let state = State {
            blockers: prerequisites.iter().map(Vec::len).collect(),
            ready: (0..tasks.len()).filter(|&task| prerequisites[task].is_empty()).collect(),
            unstarted: tasks.len(),
            outcomes: tasks.iter().map(|_| None).collect(),
            shown: 0,
            remains: Vec::new(),
            status: Status::Success,
        };
        Queue { tasks, dependents, state: Mutex::new(state), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        loop {
            let waiting = self.changed.wait_while(self.lock(), |state| state.ready.is_empty() && state.unstarted > 0);
            let mut state = waiting.unwrap_or_else(PoisonError::into_inner);
            let Some(index) = state.ready.pop_first() else { return };
            state.unstarted -= 1;
            let is_last = state.unstarted == 0;
            drop(state);

            let outcome = self.tasks[index].run(is_last, self.tasks.len() > 1);
            self.lock().finish(index, outcome, &self.dependents[index]);
            self.changed.notify_all();
        }
    }
}

impl State {
    fn finish(&mut self, task: usize, outcome: Outcome, dependents: &[usize]) {
        for &dependent in dependents {
            self.blockers[dependent] -= 1;
            if self.blockers[dependent] == 0 {
                self.ready.insert(dependent);
            }
        }
        self.outcomes[task] = Some(outcome);
        while let Some(outcome) = self.outcomes.get_mut(self.shown).and_then(Option::take) {
            self.shown += 1;
            self.remains.push(outcome.remains);
            self.status = self.status.max(outcome.status);
            output::to_standard_error(&outcome.messages);
            if let Err(message) = output::write("-", &outcome.printed) {
                output::to_standard_error(&headline(Level::Error, &message, Colour::Never));
                self.status = self.status.max(Status::Failure);
            }
        }
    }
}

impl Task<'_> {
    fn run(self, is_last: bool, has_company: bool) -> Outcome {
        let mut instance = CompilerInstance::new(self.invocation, self.input);
        (instance.is_last, instance.has_company) = (is_last, has_company);
        let status = crash::guard(&mut instance, action::execute);
        let mut messages = instance.reporter.finish();
        if self.invocation.options.messages.time_report {
            messages += &instance.timer.report(&self.input.path);
        }
        let remains = instance.externals.map(|externals| {
            let sources = if externals.references.is_empty() { Default::default() } else { instance.sources };
            Remains { externals, sources }
        });
        Outcome { status, messages, printed: instance.printed, remains }
    }

    fn remove_output(self) {
        CompilerInstance::new(self.invocation, self.input).remove_output();
    }
}
