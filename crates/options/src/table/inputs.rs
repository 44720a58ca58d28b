//! Input files, and the language that each is read as.

use std::path::Path;

use crate::row::{Opt, Value, keywords};
use crate::{Error, Options, Tool};

keywords! {
    Language {
        Fortran = "f95",
        /// Fortran with predefined and `-D` macros.
        FortranWithMacros = "f95-cpp-input",
        FixedForm = "f77",
        FixedFormWithMacros = "f77-cpp-input",
        LlvmIr = "ir",
        Mlir = "mlir" | "fir",
        /// What `-fdebug-dump-ir` prints.
        OwnIr = "rir",
    }
}

impl Language {
    pub fn is_fortran(self) -> bool {
        !matches!(self, Language::LlvmIr | Language::Mlir | Language::OwnIr)
    }

    pub fn has_macros(self) -> bool {
        matches!(self, Language::FortranWithMacros | Language::FixedFormWithMacros)
    }
}

#[derive(Clone, Debug)]
pub struct Input {
    /// `-` is standard input.
    pub path: String,
    /// What `-x` said.
    pub forced: Option<Language>,
}

impl Input {
    pub fn is_stdin(&self) -> bool {
        self.path == "-"
    }

    fn suffix(&self) -> &str {
        Path::new(&self.path).extension().and_then(|suffix| suffix.to_str()).unwrap_or("")
    }

    /// The language by `-x`, or else by a suffix that `tool` knows.
    pub fn language(&self, tool: Tool) -> Option<Language> {
        self.forced.or(match (self.suffix(), tool) {
            ("f" | "for" | "ftn" | "f90" | "f95" | "f03" | "f08", _) => Some(Language::Fortran),
            ("F" | "FOR" | "FTN" | "fpp" | "FPP" | "F90" | "F95" | "F03" | "F08", _) => {
                Some(Language::FortranWithMacros)
            }
            ("ll" | "bc", _) => Some(Language::LlvmIr),
            ("mlir" | "fir", _) => Some(Language::Mlir),
            ("f77" | "ff" | "f18" | "cuf", Tool::Fc1) => Some(Language::Fortran),
            ("F77" | "F18" | "CUF", Tool::Fc1) => Some(Language::FortranWithMacros),
            ("rir", Tool::Fc1) => Some(Language::OwnIr),
            _ if self.is_stdin() => Some(Language::Fortran),
            _ => None,
        })
    }

    /// By `-x` or its suffix.
    pub fn has_fixed_form(&self) -> bool {
        matches!(self.forced, Some(Language::FixedForm | Language::FixedFormWithMacros))
            || matches!(self.suffix(), "f" | "F" | "for" | "FOR" | "ftn" | "FTN" | "fpp" | "FPP" | "f77" | "F77" | "ff")
    }

    /// The file's own name with its last suffix replaced.
    pub fn name_with_suffix(&self, suffix: &str) -> String {
        format!("{}.{suffix}", Path::new(&self.path).file_stem().unwrap_or_default().to_string_lossy())
    }
}

#[derive(Clone, Debug, Default)]
pub struct InputOptions {
    pub files: Vec<Input>,
    /// The `-x` in force at the end of the command line.
    pub language: Option<Language>,
}

impl InputOptions {
    pub(super) fn add(&mut self, path: &str) {
        self.files.push(Input { path: path.to_owned(), forced: self.language });
    }

    /// `-fc1` reads standard input if no file is named, and its last `-x` also holds for the inputs before the first.
    pub(crate) fn complete_for_fc1(&mut self) {
        if self.files.is_empty() {
            self.add("-");
        }
        self.files.iter_mut().for_each(|input| input.forced = input.forced.or(self.language));
    }
}

fn set_language(options: &mut Options, name: &Value<'_>) -> Result<(), Error> {
    options.inputs.language = match (name.tool, name.choose()) {
        (Tool::Driver, None) if name.text == "none" => None,
        (Tool::Driver, None | Some(Language::Mlir | Language::OwnIr)) => {
            return Err(Error::UnknownLanguage(name.text.to_owned()));
        }
        (Tool::Fc1, None) => return Err(name.invalid()),
        (_, language) => language,
    };
    Ok(())
}

pub(super) const ROWS: &[Opt] = &[Opt::both(
    &["-x <language>", "-x<language>"],
    "Read later inputs as `f95`, `f77` (fixed form), either with `-cpp-input` after it, or `ir`; in the driver `none` undoes it. `-fc1` also takes `mlir`, `fir` and \
     `rir`, and reads the inputs before the first `-x` by the last",
)
.parse(set_language)];
