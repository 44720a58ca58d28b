/// A fault in the command line. Build systems and scripts match these texts, so they are flang's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("unknown argument: '{0}'")]
    Unknown(String),
    #[error("unknown argument '{argument}'; did you mean '{suggestion}'?")]
    Misspelled { argument: String, suggestion: String },
    #[error("'{argument}' is an option of Intel's compiler; here it is {ours}")]
    OfIntel { argument: String, ours: &'static str },
    #[error("invalid argument '{0}' not allowed with '{1}'")]
    Excludes(&'static str, &'static str),
    #[error("argument to '{0}' is missing (expected {1} value{plural})", plural = if *.1 == 1 { "" } else { "s" })]
    MissingValue(String, usize),
    #[error("invalid value '{value}' in '{argument}'")]
    InvalidValue { value: String, argument: String },
    #[error("invalid value '{value}' in '{option}', value must be {wanted}")]
    OutOfRange { value: String, option: &'static str, wanted: &'static str },
    #[error("'{value}' is not a valid OpenMP version in '-fopenmp-version={value}', valid versions are {valid}")]
    OpenMpVersion { value: String, valid: String },
    #[error("missing version number in '{0}'")]
    MissingVersion(String),
    #[error("invalid integral value '{value}' in '{argument}'")]
    InvalidNumber { value: String, argument: String },
    #[error("unsupported argument '{value}' to option '{option}'")]
    UnsupportedValue { value: String, option: String },
    #[error("language not recognized: '{0}'")]
    UnknownLanguage(String),
    #[error("only one action option is allowed. Got '{}'", .0.join("', '"))]
    SeveralActions(Vec<String>),
    #[error("Options '-flang-experimental-hlfir' and '-flang-deprecated-no-hlfir' cannot be both specified")]
    BothLowerings,
    #[error("unable to find plugin '{0}': such plugins walk flang's own parse tree, so rflang loads only pass plugins")]
    FrontendPlugin(String),
    #[error("unknown remark serializer format: '{0}'")]
    UnknownRecordFormat(String),
    #[error("Only one '-module-dir/-J' directory allowed. Got '{0}', '{1}'")]
    SeveralModuleDirectories(String, String),
    #[error("cannot read {kind} '{path}': {reason}")]
    ArgumentFile { kind: &'static str, path: String, reason: String },
    #[error("not yet implemented: option '{0}'")]
    NotImplemented(String),
}
