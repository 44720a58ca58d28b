//! Which specifiers need or exclude each other (F2018 12.5.6.2, 12.6.2.1, 12.10.2.1).

use source::Span;
use tree::io::{Action, IoFormat, IoStmt, IoUnit, Specifier};
use tree::{Expr, ListItem};

use super::is_transfer;
use super::specifiers::constant_word;
use crate::stmt::Statements;

/// The keywords of a statement, in upper case.
#[derive(Default)]
pub(super) struct Given(Vec<(String, Span)>);

impl Given {
    pub fn add(&mut self, keyword: String, span: Span) {
        self.0.push((keyword, span));
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.0.iter().any(|(given, _)| given == keyword)
    }
}

/// The violations in one statement.
struct Rules<'a> {
    statement: &'a IoStmt,
    given: &'a Given,
    span: Span,
    errors: Vec<(Span, String)>,
}

const FORMATTED_ONLY: [&str; 7] = ["BLANK", "DECIMAL", "DELIM", "LEADING_ZERO", "PAD", "ROUND", "SIGN"];

impl Rules<'_> {
    fn value(&self, specifier: Specifier) -> Option<&Expr> {
        self.statement.values.iter().find(|(given, _)| *given == specifier).map(|(_, value)| value)
    }

    fn is(&self, specifier: Specifier, word: &str) -> bool {
        self.value(specifier).and_then(constant_word).is_some_and(|given| given == word)
    }

    /// Whether a specifier is absent, or is a constant other than `word`.
    fn cannot_be(&self, specifier: Specifier, word: &str) -> bool {
        self.value(specifier).is_none_or(|value| constant_word(value).is_some_and(|given| given != word))
    }

    fn require(&mut self, holds: bool, message: &str) {
        if !holds {
            self.errors.push((self.span, message.to_owned()));
        }
    }

    fn forbid(&mut self, keywords: &[&str], condition: bool, why: &str) {
        let found = self.given.0.iter().filter(|(keyword, _)| condition && keywords.contains(&keyword.as_str()));
        self.errors.extend(found.map(|(keyword, span)| (*span, format!("{keyword}= {why}"))));
    }

    fn transfer(&mut self) {
        let statement = self.statement;
        let given = self.given;
        let is_namelist = matches!(statement.format, IoFormat::Namelist(..));
        let is_listed = is_namelist || matches!(statement.format, IoFormat::ListDirected);
        let is_unformatted = matches!(statement.format, IoFormat::None);
        let is_internal = matches!(statement.unit, IoUnit::Internal(_) | IoUnit::Storage(..));
        let has_number = matches!(statement.unit, IoUnit::External(_));
        self.forbid(&["NML"], given.has("FMT"), "cannot appear with a format");
        self.require(!is_namelist || statement.items.is_empty(), "a namelist transfer cannot have a list of items");
        self.require(!is_unformatted || !is_internal, "an internal file needs a format or a namelist group");
        self.forbid(&["REC", "POS"], !has_number, "needs a unit number");
        self.forbid(&["END", "POS", "ADVANCE"], given.has("REC"), "cannot appear with REC=");
        self.forbid(&["REC"], is_listed, "cannot appear in a list-directed or namelist transfer");
        self.forbid(&["ADVANCE"], is_listed || is_unformatted, "needs an explicit format");
        self.forbid(&["ADVANCE"], is_internal, "cannot appear with an internal file");
        self.forbid(&["EOR"], self.cannot_be(Specifier::Advance, "NO"), "needs ADVANCE='NO'");
        self.forbid(&["SIZE"], is_listed || (is_unformatted && has_number), "needs an explicit format");
        self.forbid(&FORMATTED_ONLY, is_unformatted, "cannot appear in an unformatted transfer");
        self.forbid(&["DELIM"], !is_listed && !is_unformatted, "needs a list-directed or namelist transfer");
        let is_variable = self.value(Specifier::Asynchronous).is_some_and(|value| value.as_constant().is_none());
        self.forbid(&["ASYNCHRONOUS"], is_variable, "must be a constant in a data transfer statement");
        let is_asynchronous = self.is(Specifier::Asynchronous, "YES");
        self.forbid(&["ASYNCHRONOUS"], is_asynchronous && !has_number, "can be 'YES' only with a unit number");
        self.forbid(&["ID"], !is_asynchronous, "needs ASYNCHRONOUS='YES'");
    }

    fn open(&mut self) {
        let given = self.given;
        self.forbid(&["NEWUNIT"], given.has("UNIT"), "cannot appear with a unit");
        let has_no_file = !given.has("FILE") && self.cannot_be(Specifier::Status, "SCRATCH");
        self.forbid(&["NEWUNIT"], has_no_file, "needs FILE= or STATUS='SCRATCH'");
        self.forbid(&["FILE"], self.is(Specifier::Status, "SCRATCH"), "cannot appear with STATUS='SCRATCH'");
        self.forbid(&["POSITION"], self.is(Specifier::Access, "DIRECT"), "cannot appear with ACCESS='DIRECT'");
        self.forbid(&["RECL"], self.is(Specifier::Access, "STREAM"), "cannot appear with ACCESS='STREAM'");
        let is_unformatted = self.is(Specifier::Form, "UNFORMATTED");
        self.forbid(&FORMATTED_ONLY, is_unformatted, "cannot appear with FORM='UNFORMATTED'");
        self.forbid(&["ENCODING"], is_unformatted, "cannot appear with FORM='UNFORMATTED'");
    }

    fn inquire(&mut self) {
        let given = self.given;
        if given.has("IOLENGTH") {
            self.forbid(&["IOLENGTH"], given.0.len() > 1, "must be the only specifier");
            return self.require(!self.statement.items.is_empty(), "IOLENGTH= needs a list of items");
        }
        self.require(given.has("UNIT") || given.has("FILE"), "INQUIRE needs a unit or FILE=");
        self.forbid(&["FILE"], given.has("UNIT"), "cannot appear with a unit");
        self.forbid(&["ID"], !given.has("PENDING"), "needs PENDING=");
    }
}

impl Statements<'_, '_> {
    pub(super) fn check_io_constraints(&mut self, statement: &IoStmt, given: &Given, span: Span) {
        let mut rules = Rules { statement, given, span, errors: Vec::new() };
        let action = statement.action;
        let needs_unit = action != Action::Inquire && !given.has("NEWUNIT");
        rules.require(given.has("UNIT") || !needs_unit, &format!("{} needs a unit", action.keyword()));
        match action {
            Action::Read | Action::Write => rules.transfer(),
            Action::Open => rules.open(),
            Action::Inquire => rules.inquire(),
            _ => {}
        }
        let takes_items = is_transfer(action) || given.has("IOLENGTH");
        rules.require(takes_items || statement.items.is_empty(), "this statement cannot have a list of items");
        rules.forbid(&["ADVANCE"], self.in_do_concurrent(), "cannot appear inside DO CONCURRENT");
        let is_external =
            !matches!(statement.unit, IoUnit::Internal(_) | IoUnit::Storage(..)) && !given.has("IOLENGTH");
        rules
            .require(!is_external || !self.env.in_pure_procedure(), "a pure procedure cannot do external input/output");
        for (span, message) in rules.errors {
            self.env.error(span, message);
        }
        if is_transfer(action) && matches!((&statement.unit, &statement.format), (IoUnit::Default, IoFormat::None)) {
            let message = "the unit '*' is formatted, so this fails without a format or a namelist group";
            self.env.report(source::Diagnostic::warning("format-mismatch", span, message));
        }
        self.check_status_variables(statement);
    }

    /// F2018 12.12: the variable of IOSTAT=, IOMSG= or SIZE= is no item of the input list.
    fn check_status_variables(&mut self, statement: &IoStmt) {
        let whole =
            |expr: &Expr| expr.as_designator().filter(|it| it.parts.is_empty()).and_then(|it| it.whole_symbol());
        for (specifier, variable) in statement.results.iter().filter(|_| statement.action == Action::Read) {
            let is_same = |item: &ListItem<Expr>| match item {
                ListItem::Single(item) => whole(item).is_some() && whole(item) == whole(variable),
                ListItem::ImpliedDo(control, _) => Some(control.variable) == whole(variable),
            };
            if statement.items.iter().any(is_same) {
                let message = format!("the variable of {}= is also defined by the input list", specifier.keyword());
                self.env.report(source::Diagnostic::warning("io-status-variable", variable.span, message));
            }
        }
    }
}
