//! Input/output statements, as the sequence of calls that `abi::io` describes.

mod implied_do;
mod items;
mod namelist;

use abi::io::{self, flags};
use ir::{Comparison, Value};
use tree::Type;
use tree::io::{Action, IoFormat, IoStmt, IoUnit, Specifier};

use crate::Lower;

/// A statement that has begun.
#[derive(Clone, Copy)]
struct Transfer<'s> {
    statement: &'s IoStmt,
    /// What the runtime knows it by.
    handle: Value,
}

impl Transfer<'_> {
    fn is_input(self) -> bool {
        self.statement.action == Action::Read
    }

    /// Whether the program goes on after a condition.
    fn handles_conditions(self) -> bool {
        let has_iostat = self.statement.results.iter().any(|(specifier, _)| *specifier == Specifier::IoStat);
        has_iostat || self.statement.branch_targets().next().is_some()
    }
}

impl Lower<'_> {
    pub fn io_statement(&mut self, statement: &IoStmt) {
        let iostat = self.scoped(|lower| {
            let transfer = Transfer { statement, handle: lower.begin_io(statement) };
            lower.io_specifiers(transfer);
            match &statement.format {
                IoFormat::Namelist(group, objects) => lower.namelist(transfer, group, objects),
                _ => lower.io_list(transfer),
            }
            lower.runtime_value(&io::END, &[transfer.handle])
        });
        // An internal file that is too small gives the value of an end, but on output that is an error.
        let is_error = if statement.action == Action::Write { Comparison::Ne } else { Comparison::Gt };
        let branches = [
            (statement.end, Comparison::Eq, io::IOSTAT_END),
            (statement.eor, Comparison::Eq, io::IOSTAT_EOR),
            (statement.err, is_error, 0),
        ];
        for (label, comparison, value) in branches {
            if let Some(label) = label {
                let is_taken = self.b.compare_int(comparison, iostat, value.into());
                self.if_then(is_taken, |lower| lower.branch(label));
            }
        }
    }

    fn begin_io(&mut self, statement: &IoStmt) -> Value {
        let has_wide_integers = statement
            .defined
            .iter()
            .any(|&(id, defined)| self.defined_io_dummy(id, defined, 1) == Some(Type::Integer(8)));
        let bits = [
            (statement.err.is_some(), flags::HAS_ERR),
            (statement.end.is_some(), flags::HAS_END),
            (statement.eor.is_some(), flags::HAS_EOR),
            (matches!(statement.format, IoFormat::ListDirected | IoFormat::Namelist(..)), flags::LIST_DIRECTED),
            (matches!(statement.unit, IoUnit::None), flags::NO_UNIT),
            (has_wide_integers, flags::DEFAULT_INTEGER_8),
        ];
        let set = bits.iter().filter(|(is_set, _)| *is_set).fold(statement.action as i32, |set, (_, bit)| set | bit);
        let mut args = vec![self.b.i32(set)];
        let mut function = &io::BEGIN;
        match &statement.unit {
            IoUnit::None => args.push(self.b.i64(0)),
            IoUnit::Default if statement.action == Action::Read => args.push(self.b.i32(io::INPUT_UNIT)),
            IoUnit::Default => args.push(self.b.i32(io::OUTPUT_UNIT)),
            IoUnit::External(number) => args.push(self.number(number)),
            IoUnit::Internal(variable) => {
                let place = self.place(variable);
                if variable.rank == 0 && variable.ty == Type::Character(1) {
                    function = &io::BEGIN_INTERNAL;
                    args.extend([place.address, place.length()]);
                } else {
                    function = &io::BEGIN_INTERNAL_DESCRIBED;
                    args.push(self.descriptor(&place));
                }
            }
        }
        args.extend(self.format_text(&statement.format));
        args.push(self.source_place());
        self.runtime_value(function, &args)
    }

    /// The address and the length.
    fn format_text(&mut self, format: &IoFormat) -> [Value; 2] {
        match format {
            IoFormat::None | IoFormat::ListDirected | IoFormat::Namelist(..) => [self.b.null(), self.b.i64(0)],
            IoFormat::Text(text) => [self.constant_bytes(text.to_vec(), 1), self.b.i64(text.len() as i64)],
            IoFormat::Expr(expr) => {
                let place = self.place(expr);
                let place = self.packed(&place);
                [place.address, self.byte_count(&place)]
            }
            IoFormat::Assigned(variable, formats) => {
                let value = self.index(variable);
                let mut chosen = self.format_text(&IoFormat::None);
                for (label, text) in formats {
                    let is_this = self.b.compare_int(Comparison::Eq, value, label.0.into());
                    let this = self.format_text(&IoFormat::Text(text.clone()));
                    chosen = [0, 1].map(|index| self.b.select(is_this, this[index], chosen[index]));
                }
                let is_missing = self.b.is_zero(chosen[1]);
                self.if_then(is_missing, |lower| {
                    lower.fail("the variable was not assigned the label of a FORMAT statement")
                });
                chosen
            }
        }
    }

    fn io_specifiers(&mut self, Transfer { statement, handle }: Transfer<'_>) {
        for (specifier, expr) in &statement.values {
            let specifier = self.b.i32(*specifier as i32);
            if expr.ty.is_character() {
                let text = self.place(expr);
                self.runtime(&io::SPECIFY_TEXT, &[handle, specifier, text.address, text.length()]);
            } else {
                let value = self.number(expr);
                self.runtime(&io::SPECIFY_INTEGER, &[handle, specifier, value]);
            }
        }
        for (specifier, variable) in &statement.results {
            let (specifier, place) = (self.b.i32(*specifier as i32), self.place(variable));
            let bytes = self.element_size(&place.ty);
            self.runtime(&io::SPECIFY_VARIABLE, &[handle, specifier, place.address, bytes]);
        }
    }
}
