/// A fault in the command line. Build systems and scripts match these texts, so they are flang's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("unknown argument: '{0}'")]
    Unknown(String),
    #[error("unknown argument '{argument}'; did you mean '{suggestion}'?")]
    Misspelled { argument: String, suggestion: String },
    #[error("argument to '{0}' is missing (expected 1 value)")]
    MissingValue(String),
    #[error("invalid value '{value}' in '{argument}'")]
    InvalidValue { value: String, argument: String },
    #[error("invalid integral value '{value}' in '{argument}'")]
    InvalidNumber { value: String, argument: String },
    #[error("unsupported argument '{value}' to option '{option}'")]
    UnsupportedValue { value: String, option: String },
    #[error("language not recognized: '{0}'")]
    UnknownLanguage(String),
    #[error("only one action option is allowed. Got '{0}', '{1}'")]
    SeveralActions(String, String),
    #[error("only one '-module-dir/-J' directory is allowed. Got '{0}', '{1}'")]
    SeveralModuleDirectories(String, String),
    #[error("use of '{0}' requires '{1}'")]
    Requires(&'static str, &'static str),
    #[error("cannot read {kind} '{path}': {reason}")]
    ArgumentFile { kind: &'static str, path: String, reason: String },
    #[error("not yet implemented: option '{0}'")]
    NotImplemented(String),
}
