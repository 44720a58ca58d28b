//! Messages for people: a first line in flang's form, and under it what codespan-reporting draws.

use std::io::{self, Write};

use codespan_reporting::diagnostic::{self, Label, LabelStyle, Severity};
use codespan_reporting::term::termcolor::{Buffer, Color, ColorSpec, WriteColor};
use codespan_reporting::term::{self, Chars, Config, Styles, StylesWriter};
use options::table::messages::Colour;
use source::Diagnostic;

use super::Level;
use super::record::{self, Record};
use super::sources::ShownSources;

fn buffer(colour: Colour) -> Buffer {
    if colour == Colour::Always { Buffer::ansi() } else { Buffer::no_color() }
}

fn into_text(buffer: Buffer) -> String {
    String::from_utf8_lossy(buffer.as_slice()).into_owned()
}

fn hue(level: Level) -> Color {
    match level {
        Level::Error => Color::Red,
        Level::Warning | Level::Portability => Color::Magenta,
        Level::Remark => Color::Blue,
        Level::Note => Color::Cyan,
    }
}

fn hue_code(level: Level) -> u8 {
    match hue(level) {
        Color::Red => 31,
        Color::Blue => 34,
        Color::Magenta => 35,
        _ => 36,
    }
}

/// The line for a message about no place in the source, such as `error: no input files`.
pub fn headline(level: Level, text: &str, colour: Colour) -> String {
    render(&[Record::plain(level, text.to_owned())], colour)
}

pub(super) fn render(records: &[Record], colour: Colour) -> String {
    let mut out = buffer(colour);
    // Writing to memory cannot fail.
    let _ = records.iter().try_for_each(|record| write_record(&mut out, record));
    into_text(out)
}

fn write_record(out: &mut Buffer, record: &Record) -> io::Result<()> {
    out.set_color(ColorSpec::new().set_bold(true))?;
    if let Some(place) = &record.place {
        write!(out, "{}:{}:{}: ", place.file, place.line, place.column)?;
    }
    if out.supports_color() {
        // One sequence, which the tests of LLVM's compilers look for.
        write!(out, "\x1b[0;1;{}m", hue_code(record.level))?;
    }
    write!(out, "{}: ", record.level.name())?;
    out.set_color(ColorSpec::new().set_bold(true))?;
    write!(out, "{}", record.text)?;
    if let Some(name) = record.name {
        write!(out, " [-W{name}]")?;
    }
    out.reset()?;
    write!(out, "\n{}", record.drawing)
}

/// The source with all the labels of a diagnostic, and its suggestions.
pub(super) fn draw(diagnostic: &Diagnostic, level: Level, sources: &ShownSources<'_>, colour: Colour) -> String {
    let label = |style, label: &source::Label| {
        let (view, range) = sources.view(label.span)?;
        Some(Label::new(style, view, range).with_message(&label.text))
    };
    let related = record::related_places(diagnostic, sources.map());
    let secondary = related.iter().filter_map(|it| label(LabelStyle::Secondary, it));
    let drawn = diagnostic::Diagnostic::new(Severity::Error)
        .with_labels_iter(label(LabelStyle::Primary, &diagnostic.primary).into_iter().chain(secondary))
        .with_notes_iter(diagnostic.help.iter().map(|text| format!("help: {text}")));
    if drawn.labels.is_empty() && drawn.notes.is_empty() {
        return String::new();
    }

    // The library has no severity for some of our levels. So the level sets the colour of the carets, and flang's first
    // line takes the place of the library's heading.
    let styles = Styles { primary_label_error: ColorSpec::new().set_fg(Some(hue(level))).clone(), ..Styles::default() };
    let config = Config { chars: Chars::ascii(), tab_width: 8, ..Config::default() };
    let mut out = buffer(colour);
    // The first line says enough if the source cannot be shown.
    let _ = term::emit_to_write_style(&mut StylesWriter::new(&mut out, &styles), &config, sources, &drawn);
    into_text(out).split_once('\n').map_or_else(String::new, |(_heading, rest)| rest.to_owned())
}
