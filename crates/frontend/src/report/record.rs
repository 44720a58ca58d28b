//! A message with its places looked up, ready for any format.

use std::ops::Range;

use source::{Diagnostic, SourceMap, Span};

use super::Level;

/// The most bytes of a line that are shown on each side of the start of a place.
const CONTEXT: usize = 160;
/// A file that includes itself would otherwise give a note for each level.
const MAX_INCLUDE_NOTES: usize = 8;

pub(super) struct Record {
    pub level: Level,
    pub text: String,
    /// What `-W` options call it.
    pub name: Option<&'static str>,
    pub place: Option<Place>,
    pub notes: Vec<Record>,
    pub help: Vec<String>,
}

pub(super) struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub excerpt: Option<Excerpt>,
}

/// The first source line of a place.
pub(super) struct Excerpt {
    pub line: String,
    pub underlined: Range<usize>,
    pub label: String,
}

impl Record {
    pub fn plain(level: Level, text: String) -> Record {
        Record { level, text, name: None, place: None, notes: Vec::new(), help: Vec::new() }
    }

    pub fn from_backend(level: Level, message: codegen::Message) -> Record {
        let place = message.place.map(|it| Place { file: it.file, line: it.line, column: it.column, excerpt: None });
        Record { place, ..Record::plain(level, message.text) }
    }

    pub fn from_diagnostic(level: Level, diagnostic: Diagnostic, sources: &SourceMap) -> Record {
        let note = |span, text| {
            let place = Some(Place::find(span, String::new(), sources)?);
            Some(Record { place, ..Record::plain(Level::Note, text) })
        };
        let span = diagnostic.primary.span;
        let expansion = sources
            .expansion(span)
            .and_then(|it| note(it.definition, format!("in the expansion of the macro '{}', defined here", it.name)));
        let includes = sources.include_chain(span).take(MAX_INCLUDE_NOTES);
        let includes = includes.filter_map(|line| note(line, "included here".to_owned()));
        let related = diagnostic.secondary.into_iter().filter_map(|label| note(label.span, label.text));
        Record {
            level,
            text: diagnostic.message,
            name: diagnostic.name,
            place: Place::find(span, diagnostic.primary.text, sources),
            notes: expansion.into_iter().chain(includes).chain(related).collect(),
            help: diagnostic.help,
        }
    }
}

impl Place {
    fn find(span: Span, label: String, sources: &SourceMap) -> Option<Place> {
        let (location, found) = (sources.locate(span)?, sources.resolve(span)?);
        let file = sources.file(found.file);
        let line = file.line_range(file.line_index(found.range.start))?;
        let line_end = line.start + file.text[line.clone()].trim_ascii_end().len();
        let start = found.range.start.min(line_end);
        let (from, to) = (line.start.max(start.saturating_sub(CONTEXT)), line_end.min(start + CONTEXT));
        let end = found.range.end.clamp(start, to);

        let mut text = printable(&file.text[from..start]);
        let underline_start = text.len();
        text += &printable(&file.text[start..end]);
        let underlined = underline_start..text.len();
        text += &printable(&file.text[end..to]);
        Some(Place {
            file: location.path.display().to_string(),
            line: location.line,
            column: location.column,
            excerpt: Some(Excerpt { line: text, underlined, label }),
        })
    }

    /// The column after the last that is underlined.
    pub fn end_column(&self) -> u32 {
        let width = self.excerpt.as_ref().map_or(0, |it| it.line[it.underlined.clone()].chars().count());
        self.column + width as u32
    }
}

/// Source text that cannot upset a terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}
