//! The C preprocessor's directives and macros. The prescanner decides which text they apply to.

mod clock;
mod condition;
mod directive;
mod expand;
mod macros;
mod token;

use source::{Diagnostic, SourceMap, Span};

use crate::limits::Limit;
pub(crate) use directive::{Conditionals, Effect, obey};
pub(crate) use macros::Macros;
pub(crate) use token::{EMPTY_COMMENT, Lexer, Token, TokenKind};

/// The line that is being preprocessed.
pub(crate) struct Site<'a> {
    pub sources: &'a mut SourceMap,
    pub span: Span,
}

pub(crate) enum Failure {
    Error(Box<Diagnostic>),
    /// The line ends within the arguments of a macro. This is the error if no further line can be joined to it.
    OpenArguments(Box<Diagnostic>),
    /// Nothing more is read.
    Limit(Box<Diagnostic>),
}

impl Failure {
    fn error(span: Span, message: impl Into<String>) -> Failure {
        Failure::Error(Box::new(Diagnostic::error(span, message)))
    }

    pub fn limit(limit: &Limit, span: Span) -> Failure {
        Failure::Limit(Box::new(limit.exceeded(span)))
    }

    pub fn into_diagnostic(self) -> Diagnostic {
        let (Failure::Error(diagnostic) | Failure::OpenArguments(diagnostic) | Failure::Limit(diagnostic)) = self;
        *diagnostic
    }
}
