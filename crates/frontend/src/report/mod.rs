//! Decides which messages are shown, and gathers them for one of the formats.

mod json;
mod record;
mod sources;
mod text;
mod warnings;

use std::fmt::Display;

use options::table::messages::{Format, MessageOptions};
use record::Record;
use source::{Diagnostic, SourceMap};
use sources::ShownSources;
pub use text::headline;

use crate::Reported;

const DEFAULT_ERROR_LIMIT: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Portability,
    Remark,
    Note,
}

impl Level {
    fn name(self) -> &'static str {
        match self {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Portability => "portability",
            Level::Remark => "remark",
            Level::Note => "note",
        }
    }
}

pub(crate) struct Reporter<'a> {
    options: &'a MessageOptions,
    records: Vec<Record>,
}

impl<'a> Reporter<'a> {
    pub fn new(options: &'a MessageOptions) -> Reporter<'a> {
        Reporter { options, records: Vec::new() }
    }

    /// A message about no place in the source.
    pub fn message(&mut self, level: Level, text: impl Display) {
        if level != Level::Warning || !self.options.no_warnings {
            self.records.push(Record::plain(level, text.to_string()));
        }
    }

    pub fn error(&mut self, text: impl Display) -> Reported {
        self.message(Level::Error, text);
        Reported
    }

    /// Reports what a phase found, under `summary` if that includes an error.
    pub fn phase(&mut self, found: Vec<Diagnostic>, sources: &SourceMap, summary: String) -> Result<(), Reported> {
        let failed = found.iter().any(|diagnostic| warnings::level(diagnostic, self.options) == Some(Level::Error));
        // Programs that read the other formats want each fault once.
        if failed && self.options.format == Format::Text {
            self.message(Level::Error, summary);
        }
        self.diagnostics(found, sources);
        if failed { Err(Reported) } else { Ok(()) }
    }

    pub fn diagnostics(&mut self, mut found: Vec<Diagnostic>, sources: &SourceMap) -> Reported {
        found.sort_by_key(|diagnostic| diagnostic.primary.span.start);
        found.dedup();
        let limit = self.options.error_limit.unwrap_or(DEFAULT_ERROR_LIMIT);
        let shown = ShownSources::new(sources);
        let mut errors = 0;
        for diagnostic in found {
            let Some(level) = warnings::level(&diagnostic, self.options) else { continue };
            errors += usize::from(level == Level::Error);
            if limit != 0 && errors > limit {
                self.message(Level::Note, format!("stopping after {limit} errors; '-fmax-errors=0' shows them all"));
                break;
            }
            let mut record = Record::from_diagnostic(level, &diagnostic, sources);
            if self.options.format == Format::Text {
                record.drawing = text::draw(&diagnostic, level, &shown, self.options.colour);
            }
            self.records.push(record);
            if level == Level::Error && self.options.errors_are_fatal {
                break;
            }
        }
        Reported
    }

    pub fn backend_error(&mut self, error: codegen::Error) -> Reported {
        let _ = self.backend_messages(error.details);
        self.error(error.summary)
    }

    /// Fails if one of the messages is an error, or is made one by `-Werror`.
    pub fn backend_messages(&mut self, messages: Vec<codegen::Message>) -> Result<(), Reported> {
        let mut result = Ok(());
        for message in messages {
            let level = match message.severity {
                codegen::Severity::Warning if self.options.no_warnings => continue,
                codegen::Severity::Warning if !self.options.warnings_are_errors => Level::Warning,
                codegen::Severity::Warning | codegen::Severity::Error => Level::Error,
                codegen::Severity::Remark => Level::Remark,
                codegen::Severity::Note => Level::Note,
            };
            if level == Level::Error {
                result = Err(Reported);
            }
            self.records.push(Record::from_backend(level, message));
        }
        result
    }

    /// The text for standard error.
    pub fn finish(&self) -> String {
        match self.options.format {
            _ if self.records.is_empty() => String::new(),
            Format::Text => text::render(&self.records, self.options.colour),
            Format::Json => json::render_json(&self.records),
            Format::Sarif => json::render_sarif(&self.records),
        }
    }
}
