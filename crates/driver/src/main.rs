//! The `rflang` executable: the compiler driver and, after `-fc1`, the frontend driver.

mod arguments;
mod assembler;
mod c_compiler;
mod console;
mod fc1;
mod interrupt;
mod job;
mod offload;
mod overrides;
mod phases;
mod plan;
mod query;
mod resources;
mod survey;
mod target;
mod toolchain;

use std::path::PathBuf;
use std::process::ExitCode;

use console::Console;
use frontend::{CompilerInvocation, Status};
use options::Options;
use resources::Resources;
use target::Target;

/// A failure of the driver's own, as the text of its message.
type Result<T> = std::result::Result<T, String>;

/// What the command line and the machine say, from which the jobs are planned.
struct Driver {
    /// As they were given.
    arguments: Vec<String>,
    config_files: Vec<PathBuf>,
    options: Options,
    console: Console,
    target: Target,
    devices: Vec<frontend::offload::Device>,
    resources: Resources,
}

fn main() -> ExitCode {
    frontend::join_jobserver();
    interrupt::watch();
    codegen::at_exit(interrupt::remove_temporary_files);
    let mut console = Console::new();
    let status = run(&mut console).unwrap_or_else(|message| {
        console.error(&message);
        Status::Failure
    });
    ExitCode::from(status as u8)
}

fn run(console: &mut Console) -> Result<Status> {
    let mut arguments = arguments::from_process()?;
    if let Some((_, rest)) = arguments.split_first().filter(|(first, _)| *first == "-fc1") {
        let invocation = CompilerInvocation::new(rest, || Resources::find(None).directory().ok().map(Into::into));
        return Ok(invocation.map_or_else(|status| status, |invocation| frontend::execute(&[invocation])));
    }

    overrides::apply(&mut arguments);
    let (options::Parsed { mut options, errors }, config_files) = arguments::parse_with_configuration(&arguments)?;
    console.configure(&options.messages);
    if !errors.is_empty() {
        errors.iter().for_each(|error| console.error(&error.to_string()));
        return Ok(Status::Failure);
    }
    let mut warnings = std::mem::take(&mut options.warnings);
    let target = Target::new(&options, &mut warnings);
    warnings.iter().for_each(|warning| console.warning(warning));
    let target = target?;
    let driver = Driver {
        arguments,
        config_files,
        devices: frontend::offload::Device::all(&options, &target.triple)?,
        target,
        resources: Resources::find(options.toolchain.resource_directory.as_deref()),
        console: console.clone(),
        options,
    };
    driver.run()
}

impl Driver {
    fn run(&self) -> Result<Status> {
        let actions = &self.options.actions;
        let toolchain = toolchain::for_target(self);
        if let Some(query) = &actions.query {
            let answer = query::answer(query, self, toolchain.as_ref())?;
            return frontend::output::write("-", answer.as_bytes()).map(|()| Status::Success);
        }
        if actions.verbose || actions.dry_run {
            frontend::output::to_standard_error(&query::version(self));
        }
        if actions.verbose {
            toolchain::describe(self, toolchain.as_ref()).iter().for_each(|line| console::line(line));
        }
        if self.options.inputs.files.is_empty() && !plan::links_without_inputs(&self.options) {
            return if actions.verbose || actions.dry_run {
                Ok(Status::Success)
            } else {
                Err("no input files".to_owned())
            };
        }
        if !plan::inputs_exist(self) {
            return Ok(Status::Failure);
        }
        if actions.print_phases {
            frontend::output::to_standard_error(&phases::text(&self.options));
            return Ok(Status::Success);
        }
        plan::Plan::new(self, toolchain.as_ref())?.run(self)
    }
}
