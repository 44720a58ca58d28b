//! The state of compiling one input, and the phases that the actions are made of.

use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use options::table::inputs::Input;
use source::{Diagnostics, SourceMap};
use syntax::ast;

use crate::dependencies::Dependencies;
use crate::report::Reporter;
use crate::timer::Timer;
use crate::{CompilerInvocation, Level, Reported, output};

pub(crate) struct CompilerInstance<'a> {
    pub invocation: &'a CompilerInvocation,
    pub input: &'a Input,
    pub sources: SourceMap,
    pub reporter: Reporter<'a>,
    pub dependencies: Dependencies,
    pub timer: Timer,
    /// For standard output. It is held back so that inputs which are compiled side by side print in order.
    pub printed: Vec<u8>,
    /// Nothing is compiled after this input, so its memory need not be freed.
    pub is_last: bool,
    /// The command line has other inputs, to be compared with the externals of this one.
    pub has_company: bool,
    pub externals: Option<lower::Externals>,
    syntax_options: syntax::Options,
    diagnostics: Diagnostics,
}

impl<'a> CompilerInstance<'a> {
    pub fn new(invocation: &'a CompilerInvocation, input: &'a Input) -> CompilerInstance<'a> {
        CompilerInstance {
            invocation,
            input,
            sources: SourceMap::new(),
            reporter: Reporter::new(&invocation.options.messages),
            dependencies: Dependencies::default(),
            timer: Timer::start(),
            printed: Vec::new(),
            is_last: false,
            has_company: false,
            externals: None,
            syntax_options: invocation.syntax_options(input),
            diagnostics: Diagnostics::default(),
        }
    }

    pub fn read_input(&mut self) -> Result<Vec<u8>, Reported> {
        let mut bytes = Vec::new();
        let read = match self.input.is_stdin() {
            true => std::io::stdin().read_to_end(&mut bytes).map(|_| bytes),
            false => std::fs::read(&self.input.path),
        };
        let path = &self.input.path;
        read.map_err(|error| {
            self.reporter.error(match error.kind() {
                ErrorKind::NotFound => format!("'{path}' does not exist"),
                ErrorKind::IsADirectory => format!("'{path}' is not a regular file"),
                _ => format!("error reading '{path}': {}", output::reason(&error)),
            })
        })
    }

    fn path(&self) -> PathBuf {
        Path::new(if self.input.is_stdin() { "<stdin>" } else { &self.input.path }).to_owned()
    }

    pub fn preprocess(&mut self, bytes: Vec<u8>, listing: syntax::Listing) -> Result<Vec<u8>, Reported> {
        let path = self.path();
        let options = &self.syntax_options;
        let result = syntax::preprocess(&path, bytes, options, listing, &mut self.sources, &mut self.diagnostics);
        self.dependencies.read.extend(result.included_files);
        self.end_phase("Preprocessing", "Could not scan").map(|()| result.text)
    }

    pub fn prescan(&mut self, bytes: Vec<u8>) -> Result<syntax::Cooked, Reported> {
        let cooked =
            syntax::prescan(&self.path(), bytes, &self.syntax_options, &mut self.sources, &mut self.diagnostics);
        self.dependencies.read.extend(cooked.included_files.iter().cloned());
        self.end_phase("Scanning", "Could not scan").map(|()| cooked)
    }

    pub fn parse(&mut self, bytes: Vec<u8>) -> Result<ast::Program, Reported> {
        if let Some(as_code) =
            self.invocation.options.source.d_lines_as_code.filter(|_| self.syntax_options.form == syntax::Form::Free)
        {
            let what = if as_code { "code" } else { "comments" };
            self.reporter.message(Level::Warning, format!("‘-fd-lines-as-{what}’ has no effect in free form."));
        }
        let cooked = self.prescan(bytes)?;
        let tree = syntax::parse(&cooked, &self.syntax_options, &mut self.diagnostics);
        self.end_phase("Parsing", "Could not parse").map(|()| tree)
    }

    /// Checks the program and writes its module files.
    pub fn analyze(&mut self, tree: &ast::Program) -> Result<sema::Analysis, Reported> {
        let mut analysis = self.check(tree)?;
        self.write_module_files(&mut analysis, |_| None)?;
        Ok(analysis)
    }

    pub fn check(&mut self, tree: &ast::Program) -> Result<sema::Analysis, Reported> {
        let (analysis, outcome) = self.check_despite_errors(tree);
        if self.has_company && outcome.is_ok() {
            self.externals = Some(lower::externals(&analysis.program, &self.invocation.lower_options()));
        }
        outcome.and_then(|()| self.print_c_header(&analysis)).map(|()| analysis)
    }

    fn print_c_header(&mut self, analysis: &sema::Analysis) -> Result<(), Reported> {
        let actions = &self.invocation.options.actions;
        let declared = lower::Declared { interoperable: actions.c_prototypes, external: actions.external_c_prototypes };
        if !declared.interoperable && !declared.external {
            return Ok(());
        }
        self.write("-", lower::c_header(&analysis.program, &self.invocation.lower_options(), declared).as_bytes())
    }

    /// After an error the analysis has gaps.
    pub fn check_despite_errors(&mut self, tree: &ast::Program) -> (sema::Analysis, Result<(), Reported>) {
        let analysis = sema::analyze(tree, &self.invocation.sema_options(), &mut self.sources, &mut self.diagnostics);
        (analysis, self.end_phase("Semantic analysis", "Semantic errors in"))
    }

    pub fn write_module_files(
        &mut self,
        analysis: &mut sema::Analysis,
        bodies_of: impl Fn(&sema::ModuleFile) -> Option<sema::Bodies>,
    ) -> Result<(), Reported> {
        let options = self.invocation.sema_options();
        let files =
            sema::write_module_files(analysis, &options, bodies_of).map_err(|error| self.reporter.error(error))?;
        for (path, is_written) in files.iter().filter(|_| self.invocation.options.modules.logs_writing) {
            let outcome = if *is_written { "module written" } else { "module unchanged, not writing" };
            output::to_standard_error(&format!("Processing module {}: {outcome}\n", path.display()));
        }
        self.dependencies.read.extend(analysis.modules.paths());
        self.dependencies.modules_written.extend(files.into_iter().map(|(path, _)| path));
        self.timer.lap("Writing module files");
        Ok(())
    }

    /// Reports what a phase found. If it failed, `summary` and the input's name come first.
    fn end_phase(&mut self, phase: &'static str, summary: impl Display) -> Result<(), Reported> {
        self.timer.lap(phase);
        let found = self.diagnostics.take();
        self.reporter.phase(found, &self.sources, format!("{summary} {}", self.path().display()))
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), Reported> {
        if path == "-" {
            self.printed.extend_from_slice(bytes);
            return Ok(());
        }
        output::write(path, bytes).map_err(|error| {
            let failure = self.reporter.error(error);
            if self.invocation.options.actions.action().suffix().is_some() {
                self.reporter.error("failed to create the output file");
            }
            failure
        })
    }

    /// Writes text to the file of `-o`, or else to standard output.
    pub fn write_text(&mut self, text: &[u8]) -> Result<(), Reported> {
        self.write(self.invocation.options.actions.output.as_deref().unwrap_or("-"), text)
    }

    /// Frees a value, unless the process is about to end.
    pub fn discard<T>(&self, value: T) {
        if self.is_last {
            std::mem::forget(value);
        }
    }
}
