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

impl Message {
    pub(crate) fn new(severity: Severity, text: impl Into<String>) -> Message {
        Message { severity, place: None, text: text.into() }
    }
}

/// Gathers the messages that LLVM and MLIR report through callbacks.
pub(crate) type Inbox = std::rc::Rc<std::cell::RefCell<Vec<Message>>>;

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

    pub(crate) fn with_details(self, details: Vec<Message>) -> Error {
        Error { details, ..self }
    }

    pub(crate) fn not_yet_implemented(what: &str) -> Error {
        Error::new(format!("not yet implemented: {what}"))
    }

    /// `feature` is the Cargo feature that the build would need.
    pub(crate) fn left_out(what: &str, feature: &str) -> Error {
        Error::new(format!("this build has no support for {what}: rebuild it with the '{feature}' feature"))
    }
}

pub type Result<T> = std::result::Result<T, Error>;
