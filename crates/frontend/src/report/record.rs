//! A message with its places looked up, ready for any format.

use source::{Diagnostic, Label, SourceMap, Span};

use super::Level;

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
    /// For people, the source with the place, the notes and the help.
    pub drawing: String,
}

pub(super) struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// The column after its last character on that line.
    pub end_column: u32,
}

impl Record {
    pub fn plain(level: Level, text: String) -> Record {
        Record { level, text, name: None, place: None, notes: Vec::new(), help: Vec::new(), drawing: String::new() }
    }

    pub fn from_backend(level: Level, message: codegen::Message) -> Record {
        let place =
            message.place.map(|it| Place { file: it.file, line: it.line, column: it.column, end_column: it.column });
        Record { place, ..Record::plain(level, message.text) }
    }

    pub fn from_diagnostic(level: Level, diagnostic: &Diagnostic, sources: &SourceMap) -> Record {
        let note = |label: Label| {
            let place = Some(Place::find(label.span, sources)?);
            Some(Record { place, ..Record::plain(Level::Note, label.text) })
        };
        Record {
            name: diagnostic.name,
            place: Place::find(diagnostic.primary.span, sources),
            notes: related_places(diagnostic, sources).into_iter().filter_map(note).collect(),
            help: diagnostic.help.clone(),
            ..Record::plain(level, diagnostic.message.clone())
        }
    }
}

/// The macro and the included files that led to the place of a diagnostic, and then its own further labels.
pub(super) fn related_places(diagnostic: &Diagnostic, sources: &SourceMap) -> Vec<Label> {
    let span = diagnostic.primary.span;
    let expansion = sources.expansion(span).map(|it| Label {
        span: it.definition,
        text: format!("in the expansion of the macro '{}', defined here", it.name),
    });
    let includes = sources.include_chain(span).take(MAX_INCLUDE_NOTES);
    let includes = includes.map(|line| Label { span: line, text: "included here".to_owned() });
    expansion.into_iter().chain(includes).chain(diagnostic.secondary.iter().cloned()).collect()
}

impl Place {
    fn find(span: Span, sources: &SourceMap) -> Option<Place> {
        let found = sources.resolve(span)?;
        let file = sources.file(found.file);
        let start = file.locate(found.range.start);
        let first_line = file.text[found.range].split(|&byte| byte == b'\n').next()?.trim_ascii_end();
        let width = String::from_utf8_lossy(first_line).chars().count() as u32;
        Some(Place {
            file: start.path.display().to_string(),
            line: start.line,
            column: start.column,
            end_column: start.column + width,
        })
    }
}
