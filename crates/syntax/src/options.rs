//! How source text is to be read.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Free,
    Fixed,
}

/// What a `D` in column 1 of fixed form means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugLines {
    #[default]
    Comments,
    Code,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroOption {
    /// What follows `-D`: `NAME`, which is defined as 1, `NAME=text` or `NAME(a,b)=text`.
    Define(String),
    Undefine(String),
}

/// Those of DEC's extensions that have to be asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dec {
    /// TYPE, ACCEPT, ENCODE, DECODE, and expressions in formats.
    pub is_on: bool,
    /// `a.b.c` has components, even before any STRUCTURE or RECORD.
    pub structures: bool,
    /// AUTOMATIC and STATIC.
    pub storage_attributes: bool,
    /// An INCLUDE line may have continuation lines.
    pub continued_include: bool,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub form: Form,
    /// The last column that counts in fixed form. `None` is no limit.
    pub fixed_line_length: Option<usize>,
    pub debug_lines: DebugLines,
    /// Searched after the directory of the including file.
    pub include_directories: Vec<PathBuf>,
    /// Searched last, so that a header of C's never hides a program's own file.
    pub installed_directories: Vec<PathBuf>,
    /// `-E` replaces an INCLUDE line by its file.
    pub lists_included_files: bool,
    /// Enables `macros`, and `__FILE__` and its like. Directives are obeyed in any case.
    pub preprocess: bool,
    /// Predefined macros and those of the command line, in order.
    pub macros: Vec<MacroOption>,
    /// Lines that start with `!$` are code.
    pub conditional_lines: bool,
    /// Lines that start with `!$omp` are directives.
    pub openmp_directives: bool,
    /// Each byte is a character, even in a file that is valid UTF-8.
    pub latin1: bool,
    /// A backslash in a character literal starts an escape.
    pub backslash_escapes: bool,
    /// `parameter n = 1`
    pub alternative_parameter_statement: bool,
    /// The same statement as gfortran reads it: its names have their declared or implicit types.
    pub bare_parameter_statement: bool,
    /// `.t.`, `.f.`, `.n.`, `.a.`, `.o.` and `.x.`
    pub logical_abbreviations: bool,
    /// `.xor.` is `.neqv.`, with its precedence.
    pub xor_operator: bool,
    /// A continued literal of fixed form has blanks up to the last column.
    pub pads_lines: bool,
    /// For `__FILE__`: the start of a path, and what replaces it. The last that fits holds.
    pub macro_prefix_map: Vec<(String, String)>,
    pub dec: Dec,
}

impl Options {
    pub(crate) fn allows_parameter_without_parentheses(&self) -> bool {
        self.alternative_parameter_statement || self.bare_parameter_statement
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            form: Form::Free,
            fixed_line_length: Some(72),
            debug_lines: DebugLines::Comments,
            include_directories: Vec::new(),
            installed_directories: Vec::new(),
            lists_included_files: false,
            preprocess: false,
            macros: Vec::new(),
            conditional_lines: false,
            openmp_directives: false,
            latin1: false,
            backslash_escapes: false,
            alternative_parameter_statement: false,
            bare_parameter_statement: false,
            logical_abbreviations: false,
            xor_operator: false,
            pads_lines: true,
            macro_prefix_map: Vec::new(),
            dec: Dec::default(),
        }
    }
}
