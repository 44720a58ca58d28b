//! The `make` rule for what a compilation read and wrote.

use std::path::{Path, PathBuf};

use options::table::dependencies::quote_for_make;

use crate::Reported;
use crate::instance::CompilerInstance;

#[derive(Default)]
pub(crate) struct Dependencies {
    /// Included files and module files.
    pub read: Vec<PathBuf>,
    pub modules_written: Vec<PathBuf>,
}

fn quoted(path: &Path) -> String {
    quote_for_make(&path.strip_prefix(".").unwrap_or(path).to_string_lossy())
}

impl CompilerInstance<'_> {
    pub(crate) fn write_dependencies(&mut self) -> Result<(), Reported> {
        let options = &self.invocation.options;
        let Some(file) = &options.dependencies.file else { return Ok(()) };
        let system: Vec<_> =
            self.invocation.system_directories().chain(self.invocation.installed_header_directories()).collect();
        let is_wanted = |path: &&PathBuf| {
            !(options.dependencies.skip_system_files && system.iter().any(|directory| path.starts_with(directory)))
        };
        let read: Vec<_> = self.dependencies.read.iter().filter(is_wanted).map(|path| quoted(path)).collect();

        let code = self.output_path().filter(|_| options.actions.action().suffix().is_some());
        let object = quote_for_make(&code.unwrap_or_else(|| self.input.name_with_suffix("o")));
        let named = &options.dependencies.targets;
        let mut rule = format!("{}:", if named.is_empty() { object.clone() } else { named.join(" ") });
        if !self.input.is_stdin() {
            rule += &format!(" {}", quote_for_make(&self.input.path));
        }
        rule.extend(read.iter().map(|path| format!(" \\\n  {path}")));
        rule.push('\n');
        // Ninja, whose rules name their targets, refuses a file that has others.
        if named.is_empty() {
            // The empty recipe makes `make` look at the file's time again, which stays if the interface did.
            rule.extend(self.dependencies.modules_written.iter().map(|path| format!("{}: {object} ;\n", quoted(path))));
        }
        if options.dependencies.phony_targets {
            rule.extend(read.iter().map(|path| format!("{path}:\n")));
        }
        self.write(file, rule.as_bytes())
    }
}
