//! One command of a plan.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;

#[derive(Clone, Debug, Default)]
pub struct Arguments(pub Vec<String>);

impl Arguments {
    pub fn push(&mut self, argument: impl Into<String>) {
        self.0.push(argument.into());
    }

    pub fn push_if(&mut self, condition: bool, argument: &str) {
        if condition {
            self.push(argument);
        }
    }

    /// Adds a path joined to an option, such as `-L`.
    pub fn push_path(&mut self, option: &str, path: impl AsRef<Path>) {
        self.push(format!("{option}{}", path.as_ref().display()));
    }

    pub fn extend(&mut self, arguments: impl IntoIterator<Item = impl Into<String>>) {
        self.0.extend(arguments.into_iter().map(Into::into));
    }
}

pub struct Job {
    pub program: PathBuf,
    pub arguments: Arguments,
    /// `PATH` for the program, if it is not the driver's.
    pub search_path: Option<OsString>,
}

impl Job {
    pub fn new(program: PathBuf, arguments: Arguments) -> Job {
        Job { program, arguments, search_path: None }
    }

    /// The job on one line. `-###` quotes every argument. `-v` quotes only those that need it, as Autoconf expects.
    pub fn line(&self, quote_all: bool) -> String {
        quoted(&self.program.to_string_lossy(), true) + &self.argument_text(quote_all)
    }

    fn argument_text(&self, quote_all: bool) -> String {
        self.arguments.0.iter().map(|argument| quoted(argument, quote_all)).collect()
    }

    /// Runs the job as a process. `role` names its program in messages.
    pub fn run(&self, role: &str) -> Result<()> {
        let run = |arguments: &[String]| {
            let mut command = Command::new(&self.program);
            command.args(arguments).envs(self.search_path.iter().map(|path| ("PATH", path))).status()
        };
        let mut outcome = run(&self.arguments.0);
        if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::ArgumentListTooLong) {
            outcome = frontend::output::temporary_directory(&std::env::temp_dir()).and_then(|directory| {
                let file = directory.path().join("arguments");
                std::fs::write(&file, self.argument_text(true)).and_then(|()| run(&[format!("@{}", file.display())]))
            });
        }
        let program = self.program.display();
        match outcome {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(match status.code() {
                Some(code) => format!("{role} command failed with exit code {code} (use -v to see invocation)"),
                None => format!("{role} command failed: {status} (use -v to see invocation)"),
            }),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(format!(
                "cannot find the {role} '{program}'; install a C toolchain for the target (on Debian and Ubuntu: \
                 apt-get install gcc libc6-dev)"
            )),
            Err(error) => Err(format!("cannot run the {role} '{program}': {}", frontend::output::reason(&error))),
        }
    }
}

/// A word for a shell, after a blank.
fn quoted(word: &str, always: bool) -> String {
    if !always && !word.is_empty() && !word.contains([' ', '"', '\\', '$']) {
        return format!(" {word}");
    }
    format!(" \"{}\"", word.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$"))
}
