//! Input/output statements.

use source::Span;

use super::{Argument, Expr, ListItem};

/// Any I/O statement, in one form.
///
/// The parser names the first two positional specifiers `unit` and `fmt`, so **every specifier has a keyword**, and a
/// positional namelist group comes as `fmt`. `print f, x` and `read f, x` get `unit=*`; `rewind 5` gets `unit=5`.
/// A label after `fmt=`, `err=`, `end=` or `eor=` is an `ArgumentValue::Label`. Keywords and repeats are not checked.
#[derive(Clone, Debug)]
pub struct Io {
    pub kind: IoKind,
    pub specifiers: Vec<Argument>,
    /// Only for READ, WRITE, PRINT and `inquire (iolength=n)`.
    pub items: Vec<ListItem>,
    /// Those of a format that is a character literal.
    pub format_expressions: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IoKind {
    Read,
    Write,
    Print,
    Open,
    Close,
    Inquire,
    Backspace,
    Endfile,
    Rewind,
    Flush,
    Wait,
    /// DEC's WRITE and READ in memory. Their first specifiers are named `size`, `fmt` and `unit`.
    Encode,
    Decode,
}

/// A FORMAT statement, of which the parser has checked only that it has a label and its parentheses balance.
#[derive(Clone, Debug)]
pub struct Format {
    /// From `(` to `)`. Outside character and Hollerith strings it is in lower case, and may have lost blanks.
    pub text: Vec<u8>,
    /// Byte `i` of the text is at address `span.start + i`.
    pub span: Span,
    /// What stands between each `<` and `>`.
    pub expressions: Vec<Expr>,
}
