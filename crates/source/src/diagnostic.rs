use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Use of an extension. Shown only under `-pedantic`.
    Portability,
    Warning,
    Error,
}

/// A piece of source with a few words about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// One message to the user. The frontend filters and renders it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The name under which `-W` options know a warning or an extension.
    pub name: Option<&'static str>,
    pub message: String,
    pub primary: Label,
    pub secondary: Vec<Label>,
    pub help: Vec<String>,
}

impl Diagnostic {
    fn new(severity: Severity, name: Option<&'static str>, span: Span, message: String) -> Diagnostic {
        let primary = Label { span, text: String::new() };
        Diagnostic { severity, name, message, primary, secondary: Vec::new(), help: Vec::new() }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, None, span, message.into())
    }

    pub fn warning(name: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, Some(name), span, message.into())
    }

    pub fn portability(name: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Portability, Some(name), span, message.into())
    }

    /// Valid input that the compiler cannot translate yet.
    pub fn not_yet_implemented(span: Span, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(span, format!("not yet implemented: {what}"))
    }

    /// Puts words beside the underlined source.
    pub fn label(mut self, text: impl Into<String>) -> Diagnostic {
        self.primary.text = text.into();
        self
    }

    /// Shows a related place, such as a declaration.
    pub fn secondary(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.secondary.push(Label { span, text: text.into() });
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.help.push(text.into());
        self
    }
}

/// The diagnostics of one compilation, in the order in which they were found.
#[derive(Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.list.push(diagnostic);
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.list
    }

    /// Removes and returns everything after the first `keep` diagnostics, to withdraw a tentative analysis.
    pub fn split_off(&mut self, keep: usize) -> Vec<Diagnostic> {
        self.list.split_off(keep)
    }

    pub fn take(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.list)
    }
}
