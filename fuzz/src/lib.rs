//! What the targets share. `docs/fuzzing.md` says how to run them.

mod mutation;

use std::path::Path;

pub use mutation::mutate_fortran;
use source::{Diagnostics, SourceMap};
use syntax::{Cooked, DebugLines, Form, ast};

/// One compilation. The bits of an input's first byte are its options, and the rest is its source.
pub struct Case<'a> {
    flags: u8,
    pub text: &'a [u8],
    pub options: syntax::Options,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
}

impl<'a> Case<'a> {
    pub fn new(input: &'a [u8]) -> Case<'a> {
        let (&flags, text) = input.split_first().unwrap_or((&0, &[]));
        let [fixed, preprocess, openmp, extensions, long_lines, latin1] = [0, 1, 2, 3, 4, 5].map(|it| bit(flags, it));
        let options = syntax::Options {
            form: if fixed { Form::Fixed } else { Form::Free },
            fixed_line_length: (!long_lines).then_some(72),
            debug_lines: if extensions { DebugLines::Code } else { DebugLines::Comments },
            preprocess,
            conditional_lines: openmp,
            openmp_directives: openmp,
            latin1,
            backslash_escapes: extensions,
            alternative_parameter_statement: extensions,
            logical_abbreviations: extensions,
            xor_operator: extensions,
            dec: syntax::Dec {
                is_on: extensions,
                structures: extensions,
                storage_attributes: extensions,
                continued_include: extensions,
            },
            ..syntax::Options::default()
        };
        Case { flags, text, options, sources: SourceMap::new(), diagnostics: Diagnostics::default() }
    }

    pub fn prescan(&mut self) -> Cooked {
        syntax::prescan(Path::new("case"), self.text.to_vec(), &self.options, &mut self.sources, &mut self.diagnostics)
    }

    /// None after an error.
    pub fn parse(&mut self) -> Option<ast::Program> {
        let cooked = Some(self.prescan()).filter(|_| !self.diagnostics.has_errors())?;
        Some(syntax::parse(&cooked, &self.options, &mut self.diagnostics)).filter(|_| !self.diagnostics.has_errors())
    }

    /// Looks for module files only in `directory`.
    pub fn analyze(&mut self, directory: Option<&Path>) -> Option<sema::Analysis> {
        let wide = sema::DefaultKinds { integer: 8, real: 8, double: 16, logical: 8, size: 8, ..Default::default() };
        let options = sema::Options {
            module_directories: directory.map(Path::to_owned).into_iter().collect(),
            openmp: self.options.openmp_directives.then_some(201511),
            standard: bit(self.flags, 6).then_some(2003),
            kinds: if bit(self.flags, 7) { wide } else { sema::DefaultKinds::default() },
            ..sema::Options::default()
        };
        Some(sema::analyze(&self.parse()?, &options, &mut self.sources, &mut self.diagnostics))
    }

    /// Finds the place of each message, as printing it would.
    pub fn locate_diagnostics(&self) {
        for diagnostic in self.diagnostics.as_slice() {
            std::hint::black_box(self.sources.locate(diagnostic.primary.span));
            std::hint::black_box(self.sources.expansion(diagnostic.primary.span));
            std::hint::black_box(self.sources.include_chain(diagnostic.primary.span).count());
        }
    }
}

fn bit(flags: u8, index: u8) -> bool {
    flags >> index & 1 == 1
}

/// Runs `work` on a stack as deep as the compiler's.
pub fn with_deep_stack(work: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        // Detaching a thread with so large a stack can crash in glibc, if it ends at that moment.
        std::thread::Builder::new().stack_size(1 << 29).spawn_scoped(scope, work).unwrap().join().unwrap();
    });
}
