//! Messages for people: a first line in flang's form, then the source with the place underlined.

use std::fmt::Write;
use std::ops::Range;

use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::files::{self, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Chars, Config};

use super::Level;
use super::record::{Excerpt, Place, Record};

const BOLD: &str = "\x1b[1m";
const RESET: &str = "\x1b[0m";

fn prefix(level: Level, colour: bool) -> String {
    let code = match level {
        Level::Error => 31,
        Level::Warning | Level::Portability => 35,
        Level::Remark => 34,
        Level::Note => 36,
    };
    let name = level.name();
    if colour { format!("\x1b[0;1;{code}m{name}: {RESET}") } else { format!("{name}: ") }
}

/// A message about no place in the source, such as `error: no input files`.
pub fn headline(level: Level, text: &str, colour: bool) -> String {
    let prefix = prefix(level, colour);
    if colour { format!("{prefix}{BOLD}{text}{RESET}") } else { format!("{prefix}{text}") }
}

pub(super) fn render(records: &[Record], colour: bool) -> String {
    let mut out = String::new();
    records.iter().for_each(|record| write_record(&mut out, record, colour));
    out
}

fn write_record(out: &mut String, record: &Record, colour: bool) {
    let text = match record.name {
        Some(name) => format!("{} [-W{name}]", record.text),
        None => record.text.clone(),
    };
    match &record.place {
        None => *out += &(headline(record.level, &text, colour) + "\n"),
        Some(Place { file, line, column, excerpt }) => {
            let _ = writeln!(out, "{file}:{line}:{column}: {}{text}", prefix(record.level, colour));
            out.extend(excerpt.iter().flat_map(|excerpt| snippet(excerpt, *line, record.level, colour)));
        }
    }
    record.notes.iter().for_each(|note| write_record(out, note, colour));
    for help in &record.help {
        let _ = writeln!(out, "  help: {help}");
    }
}

/// The source line and the carets under it.
fn snippet(excerpt: &Excerpt, number: u32, level: Level, colour: bool) -> Option<String> {
    let severity = match level {
        Level::Error => Severity::Error,
        Level::Warning | Level::Portability => Severity::Warning,
        Level::Remark | Level::Note => Severity::Help,
    };
    let label = Label::primary((), excerpt.underlined.clone()).with_message(&excerpt.label);
    let diagnostic = Diagnostic::new(severity).with_label(label);
    let config = Config { chars: Chars::ascii(), tab_width: 8, ..Config::default() };
    let mut buffer = if colour { Buffer::ansi() } else { Buffer::no_color() };
    term::emit_to_write_style(&mut buffer, &config, &OneLine { text: &excerpt.line, number }, &diagnostic).ok()?;
    // The library's own heading, place and margin come first, and say nothing new.
    let text = String::from_utf8_lossy(buffer.as_slice());
    Some(text.lines().skip(3).take(2).flat_map(|line| [line, "\n"]).collect())
}

struct OneLine<'a> {
    text: &'a str,
    number: u32,
}

impl<'a> Files<'a> for OneLine<'a> {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok("")
    }

    fn source(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(self.text)
    }

    fn line_index(&'a self, (): (), _: usize) -> Result<usize, files::Error> {
        Ok(0)
    }

    fn line_number(&'a self, (): (), _: usize) -> Result<usize, files::Error> {
        Ok(self.number as usize)
    }

    fn line_range(&'a self, (): (), index: usize) -> Result<Range<usize>, files::Error> {
        if index == 0 { Ok(0..self.text.len()) } else { Err(files::Error::LineTooLarge { given: index, max: 0 }) }
    }
}
