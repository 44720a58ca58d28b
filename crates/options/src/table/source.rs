//! Source form, INCLUDE and the preprocessor.

use crate::row::{Opt, Value, keywords};
use crate::{Error, Options};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Macro {
    Define { name: String, body: String },
    Undefine(String),
}

impl Macro {
    /// From `NAME` or `NAME=BODY`.
    pub fn define(text: &str) -> Macro {
        let (name, body) = text.split_once('=').unwrap_or((text, "1"));
        // A definition ends with its line.
        Macro::Define { name: name.to_owned(), body: body.lines().next().unwrap_or_default().to_owned() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineLength {
    Columns(usize),
    Unlimited,
}

keywords! {
    #[derive(Default)]
    Encoding {
        #[default]
        Utf8 = "utf-8" | "UTF-8",
        Latin1 = "latin-1" | "ISO-8859-1",
    }
}

#[derive(Clone, Debug, Default)]
pub struct SourceOptions {
    /// `None` leaves it to the suffix.
    pub fixed_form: Option<bool>,
    pub fixed_line_length: Option<LineLength>,
    /// Whether predefined and `-D` macros exist. `None` leaves it to the input's language.
    pub macros_enabled: Option<bool>,
    pub macros: Vec<Macro>,
    pub include_directories: Vec<String>,
    /// Searched after the others.
    pub system_include_directories: Vec<String>,
    pub no_line_markers: bool,
    pub print_macros: bool,
    /// `-E` prints the statements as the parser gets them.
    pub no_reformat: bool,
    /// For `__FILE__`: the start of a path, and what replaces it.
    pub macro_prefix_map: Vec<(String, String)>,
    /// `-E` replaces INCLUDE lines.
    pub expands_include_lines: bool,
    /// Whether a fixed-form line with D in column 1 is code.
    pub d_lines_as_code: Option<bool>,
    pub backslash: bool,
    pub encoding: Encoding,
}

fn line_length(value: &Value<'_>) -> Result<LineLength, Error> {
    let out_of_range =
        |wanted| Error::OutOfRange { value: value.text.to_owned(), option: "ffixed-line-length=", wanted };
    let columns = if value.text == "none" { Ok(0) } else { value.text.parse() };
    match columns.map_err(|_| out_of_range("'none' or a positive integer"))? {
        0 => Ok(LineLength::Unlimited),
        // No statement fits before column 7.
        1..7 => Err(out_of_range("'7' or greater")),
        columns => Ok(LineLength::Columns(columns)),
    }
}

fn add_macro(options: &mut Options, value: &Value<'_>, change: Macro) -> Result<(), Error> {
    if !value.text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return Err(value.invalid());
    }
    options.source.macros.push(change);
    Ok(())
}

fn take_preprocessor_arguments(options: &mut Options, list: &Value<'_>) -> Result<(), Error> {
    list.text.split(',').try_for_each(|argument| match argument.split_at_checked(2) {
        Some(("-D", text)) => add_macro(options, &Value { text, ..*list }, Macro::define(text)),
        Some(("-U", text)) => add_macro(options, &Value { text, ..*list }, Macro::Undefine(text.to_owned())),
        _ => Err(Value { text: argument, ..*list }.unsupported()),
    })
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(&["-ffixed-form"], "Read fixed form, whatever the suffix").set(|o| o.source.fixed_form = Some(true)),
    Opt::forwarded(&["-ffree-form"], "Read free form, whatever the suffix").set(|o| o.source.fixed_form = Some(false)),
    Opt::forwarded(
        &["-ffixed-line-length=<n>", "-ffixed-line-length-<n>"],
        "Ignore fixed-form text after column <n> (default 72); `none` or 0 keeps it all",
    )
    .parse(|o, n| line_length(n).map(|length| o.source.fixed_line_length = Some(length))),
    Opt::forwarded(&["-cpp"], "Define the predefined and `-D` macros, whatever the suffix")
        .set(|o| o.source.macros_enabled = Some(true)),
    Opt::forwarded(&["-nocpp", "-fpreprocessed"], "Leave out the predefined and `-D` macros")
        .set(|o| o.source.macros_enabled = Some(false)),
    Opt::forwarded(&["-D <macro>[=<body>]", "-D<macro>[=<body>]"], "Define a macro, by default as 1")
        .parse(|o, text| add_macro(o, text, Macro::define(text.text))),
    Opt::forwarded(&["-U <macro>", "-U<macro>"], "Undefine a macro")
        .parse(|o, name| add_macro(o, name, Macro::Undefine(name.text.to_owned()))),
    Opt::forwarded(&["-Wp,<args>"], "Take the comma-separated `-D` and `-U` options")
        .parse(take_preprocessor_arguments),
    Opt::forwarded(&["-I <dir>", "-I<dir>"], "Search <dir> for included files and modules")
        .store(|o, directory| o.source.include_directories.push(directory)),
    Opt::forwarded(&["-isystem <dir>", "-isystem<dir>"], "Search <dir> after the directories of `-I`")
        .store(|o, directory| o.source.system_include_directories.push(directory)),
    Opt::forwarded(&["-iquote <dir>", "-iquote<dir>"], "The same as `-I`")
        .store(|o, directory| o.source.include_directories.push(directory)),
    Opt::forwarded(&["-idirafter <dir>", "-idirafter<dir>"], "The same as `-isystem`")
        .store(|o, directory| o.source.system_include_directories.push(directory)),
    Opt::fc1(&["-internal-isystem <dir>"], "Search a toolchain's <dir> after the directories of `-I`")
        .store(|o, directory| o.source.system_include_directories.push(directory)),
    Opt::forwarded(&["-P"], "Leave line markers out of the output of `-E`").set(|o| o.source.no_line_markers = true),
    Opt::forwarded(&["-dM"], "With `-E`, print the macros instead of the source").set(|o| o.source.print_macros = true),
    Opt::forwarded(
        &["-fmacro-prefix-map=<old>=<new>"],
        "Make `__FILE__` start with <new> where the path starts with <old>",
    )
    .parse(|o, pair| {
        let (old, new) = pair.text.rsplit_once('=').ok_or(pair.invalid())?;
        o.source.macro_prefix_map.push((old.to_owned(), new.to_owned()));
        Ok(())
    }),
    Opt::fc1(&["-fno-reformat"], "With `-E`, print the statements as the parser gets them, one to a line")
        .set(|o| o.source.no_reformat = true),
    Opt::fc1(&["-fpreprocess-include-lines"], "With `-E`, replace INCLUDE lines by their files")
        .set(|o| o.source.expands_include_lines = true),
    Opt::forwarded(&["-f[no-]d-lines-as-code"], "Read fixed-form lines with D in column 1 as code")
        .toggle(|o, on| o.source.d_lines_as_code = Some(on)),
    Opt::forwarded(&["-f[no-]d-lines-as-comments"], "Read them as comments (the default)")
        .toggle(|o, on| o.source.d_lines_as_code = Some(!on)),
    Opt::forwarded(&["-f[no-]backslash"], "Read a backslash in a character literal as the start of an escape")
        .toggle(|o, on| o.source.backslash = on),
    Opt::forwarded(&["-finput-charset=<name>"], "Read source as `utf-8` (the default) or `latin-1`")
        .parse(|o, name| name.choose().map(|encoding| o.source.encoding = encoding).ok_or(name.invalid())),
];
