//! What code generation has to tell the user, as data.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Remark,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub severity: Severity,
    pub place: Option<Place>,
    /// It may run over several lines.
    pub text: String,
}

/// A failure: the messages that explain it, to be shown first, and a line that sums it up.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{summary}")]
pub struct Error {
    pub details: Vec<Message>,
    pub summary: String,
}

impl Error {
    pub(crate) fn new(summary: impl Into<String>) -> Error {
        Error { details: Vec::new(), summary: summary.into() }
    }
}

pub type Result<T> = std::result::Result<T, Error>;
