//! A recursive-descent parser that reads the cooked text directly, as fixed form has no tokens to speak of.
//!
//! Each statement is first classified by a look at its outline, and then parsed once. An error abandons only its own
//! statement: a construct whose first statement is wrong is still followed to its end.

mod action;
mod attribute;
mod classify;
mod construct;
mod cursor;
mod declaration;
mod derived_type;
mod enumeration;
mod expr;
mod interface;
mod io;
mod list;
mod literal;
mod loops;
mod nesting;
mod openmp;
mod select;
mod specification;
mod storage;
mod structure;
mod type_spec;
mod unit;
mod variable_format;

use rustc_hash::FxHashSet;
use source::{Diagnostic, Diagnostics, Span};

use crate::ast::{Directive, Ident, Label, Marker, Name, Program, Sentinel, Stmt};
use crate::prescan::note_cut_off;
use crate::{Cooked, Form, Options, limits};
use classify::Key;
use nesting::Open;

type Parsed<T> = Result<T, Box<Diagnostic>>;

fn fail<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Diagnostic::error(span, message)))
}

fn not_yet_implemented<T>(span: Span, what: &str) -> Parsed<T> {
    Err(Box::new(Diagnostic::not_yet_implemented(span, what)))
}

/// The depth of recursion follows the nesting of the source, so the caller should give the thread a large stack.
pub fn parse(cooked: &Cooked, options: &Options, diagnostics: &mut Diagnostics) -> Program {
    let mut parser = Parser::new(cooked, options, diagnostics);
    parser.advance();
    parser.program()
}

struct Parser<'a> {
    cooked: &'a Cooked,
    options: &'a Options,
    diagnostics: &'a mut Diagnostics,
    /// The form of the current statement.
    fixed_form: bool,

    /// The cooked text up to the end of the current statement.
    text: &'a [u8],
    /// The start of the next token.
    position: usize,
    /// The end of the last token.
    token_end: usize,

    next_statement: usize,
    key: Key,
    /// Where the keyword of the statement starts.
    key_start: usize,
    label: Option<Label>,
    construct_name: Option<Name>,
    /// Without the label.
    statement_span: Span,
    previous_label: Option<u32>,

    names: FxHashSet<Ident>,
    /// The defined operators that the file has named so far, in interfaces and lists.
    operators: FxHashSet<Ident>,
    /// The structures that a record shares its name with.
    renamed_structures: FxHashSet<Ident>,
    /// It has had a STRUCTURE, a UNION or a RECORD.
    has_records: bool,
    /// The units, definitions and constructs that have not ended, the innermost last.
    open: Vec<Open>,
    /// The nesting of the current expression, and the operations that are chained in it.
    depth: usize,
    chain: usize,

    errors: usize,
    statement_has_error: bool,
    /// After one mistake in the nesting of a unit, others are likely to be its echoes.
    structure_is_damaged: bool,
    /// Set once a limit has been exceeded.
    stopped: bool,
}

impl<'a> Parser<'a> {
    fn new(cooked: &'a Cooked, options: &'a Options, diagnostics: &'a mut Diagnostics) -> Parser<'a> {
        Parser {
            cooked,
            options,
            diagnostics,
            fixed_form: options.form == Form::Fixed,
            text: &[],
            position: 0,
            token_end: 0,
            next_statement: 0,
            key: Key::EndOfFile,
            key_start: 0,
            label: None,
            construct_name: None,
            statement_span: Span::NONE,
            previous_label: None,
            names: FxHashSet::default(),
            operators: FxHashSet::default(),
            renamed_structures: FxHashSet::default(),
            has_records: false,
            open: Vec::new(),
            depth: 0,
            chain: 0,
            errors: 0,
            statement_has_error: false,
            structure_is_damaged: false,
            stopped: false,
        }
    }

    /// Moves to the next statement, and past its label, construct name and keyword.
    fn advance(&mut self) {
        self.previous_label = self.label.take().map(|label| label.value);
        self.construct_name = None;
        let Some(statement) = self.cooked.statements.get(self.next_statement).filter(|_| !self.stopped) else {
            self.key = Key::EndOfFile;
            return;
        };
        self.next_statement += 1;
        self.fixed_form = statement.form == Form::Fixed;
        self.text = &self.cooked.text[..statement.range.end];
        self.position = statement.range.start;
        (self.depth, self.chain, self.statement_has_error) = (0, 0, false);
        if statement.sentinel.is_none() && self.peek().is_ascii_digit() {
            self.label = self.statement_label().map_err(|error| self.report(*error)).ok();
        }
        self.statement_span = self.span(self.position, self.text.len());
        source::set_current(self.statement_span);
        self.key = match statement.sentinel {
            Some(Sentinel::Compiler) => Key::Directive,
            Some(Sentinel::OpenMp) => self.classify_openmp(),
            None => self.classify_statement(),
        };
    }

    fn statement_label(&mut self) -> Parsed<Label> {
        let label = self.label_reference()?;
        if self.at_end() {
            return fail(label.span, "this label has no statement");
        } else if !self.fixed_form && self.token_end == self.position {
            return fail(label.span, "a label must be followed by a blank");
        }
        Ok(label)
    }

    /// Parses the rest of the statement and moves to the next one. `None` means that an error has been reported.
    fn statement<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<Stmt<T>> {
        let result = match self.construct_name.take() {
            Some(name) => fail(name.span, "only the first statement of a construct can start with a name"),
            None => parse(self).and_then(|kind| self.expect_end().map(|()| kind)),
        };
        let statement = match result {
            Ok(kind) => Some(Stmt { label: self.label, span: self.statement_span, kind }),
            Err(error) => {
                self.report(*error);
                None
            }
        };
        self.advance();
        statement
    }

    /// Passes a statement that has nothing after its keyword.
    fn bare_statement(&mut self) -> Marker {
        let marker = self.marker();
        self.statement(|_| Ok(()));
        marker
    }

    fn skip_statement(&mut self, message: impl Into<String>) {
        self.report(Diagnostic::error(self.statement_span, message));
        self.advance();
    }

    fn marker(&self) -> Marker {
        Marker { label: self.label, span: self.statement_span }
    }

    fn directive(&mut self) -> Directive {
        let text = String::from_utf8_lossy(self.rest()).into_owned();
        self.move_to(self.text.len());
        Directive { text }
    }

    /// Reports an error unless the current statement has one already.
    fn report(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.statement_has_error, true) {
            let cut_off = self.cooked.statements[self.next_statement - 1].cut_off;
            self.report_earlier(note_cut_off(error, cut_off));
        }
    }

    /// Reports an error in a statement that has been passed.
    fn report_earlier(&mut self, error: Diagnostic) {
        if self.stopped {
            return;
        }
        self.errors += 1;
        if self.errors > limits::ERRORS.value {
            return self.stop(limits::ERRORS.exceeded(error.primary.span));
        }
        self.diagnostics.push(error);
    }

    fn stop(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.stopped, true) {
            self.diagnostics.push(error);
        }
    }

    /// Notes the use of something that is not in the standard, or no longer.
    fn extension(&mut self, name: &'static str, span: Span, what: &str) {
        self.diagnostics.push(Diagnostic::portability(name, span, format!("{what} is not standard Fortran")));
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == limits::NESTING.value {
            return Err(Box::new(limits::NESTING.exceeded(self.next_token_span())));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }
}
