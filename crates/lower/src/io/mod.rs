//! Input/output statements, as the sequence of calls that `abi::io` describes.

mod begin;
mod implied_do;
mod items;
mod namelist;

use abi::io;
use ir::Value;
use tree::io::{Action, IoFormat, IoStmt, IoUnit, Specifier};

use self::begin::begin;
use crate::emit::{Control, layer};
use crate::expr::Evaluator;
use crate::value::Receiver;

/// A statement that has begun.
struct Transfer<'s, 'a> {
    evaluator: &'s mut Evaluator<'a>,
    statement: &'s IoStmt,
    /// What the runtime knows it by.
    handle: Value,
}

layer!(Transfer<'_, 'a>, evaluator: Evaluator<'a>);

/// Gives the value for IOSTAT=. The branches are left to the caller.
pub(crate) fn io_statement(lower: &mut Evaluator, statement: &IoStmt) -> Value {
    lower.scoped(|evaluator| {
        let record = match &statement.unit {
            IoUnit::Internal(variable) if statement.action == Action::Write => evaluator.receiver_for(variable),
            _ => None,
        };
        let message = statement.results.iter().find(|(specifier, _)| *specifier == Specifier::IoMsg);
        let message = message.and_then(|(_, variable)| evaluator.receiver_for(variable));
        let handle = begin(evaluator, statement, record.as_ref());
        let mut transfer = Transfer { evaluator, statement, handle };
        transfer.io_specifiers(message.as_ref());
        let receivers = [record, message];
        transfer.specify_receivers(&receivers);
        match &statement.format {
            IoFormat::Namelist(group, objects) => transfer.namelist(group, objects),
            _ => transfer.io_list(),
        }
        transfer.evaluate_format();
        let iostat = transfer.runtime_value(&io::END, &[handle]);
        receivers.iter().flatten().for_each(|receiver| transfer.assign_received(receiver));
        iostat
    })
}

impl Transfer<'_, '_> {
    fn is_input(&self) -> bool {
        self.statement.action == Action::Read
    }

    /// Unformatted output only copies.
    fn uses_values(&self) -> bool {
        self.statement.action == Action::Write && !matches!(self.statement.format, IoFormat::None)
    }

    /// Whether the program goes on after a condition.
    fn handles_conditions(&self) -> bool {
        let has_iostat = self.statement.results.iter().any(|(specifier, _)| *specifier == Specifier::IoStat);
        has_iostat || self.statement.branch_targets().next().is_some()
    }

    /// Gives the runtime the present values of the expressions in the format, which an earlier item may have changed.
    fn evaluate_format(&mut self) {
        let IoFormat::Variable(text, expressions) = &self.statement.format else { return };
        self.scoped(|lower| {
            let values = lower.b.slot(8 * expressions.len() as u64, 8);
            for (expr, offset) in expressions.iter().zip((0..).step_by(8)) {
                let (value, address) = (lower.index(expr), lower.b.field(values, offset));
                lower.b.store(address, value);
            }
            let [length, count] = [text.len(), expressions.len()].map(|it| lower.b.i64(it as i64));
            let args = [lower.handle, lower.constant_bytes(text.to_vec(), 1), length, values, count];
            lower.runtime(&io::REPLACE_FORMAT, &args);
        });
    }

    fn specify_receivers(&mut self, receivers: &[Option<Receiver>; 2]) {
        if receivers.iter().any(Option::is_some) {
            let (handle, null) = (self.handle, self.b.null());
            let [record, message] =
                receivers.each_ref().map(|it| it.as_ref().map_or(null, |it| self.receiving_address(it)));
            self.runtime(&io::SPECIFY_RECEIVERS, &[handle, record, message]);
        }
    }

    fn io_specifiers(&mut self, message: Option<&Receiver>) {
        let Transfer { statement, handle, .. } = *self;
        for (specifier, expr) in &statement.values {
            let specifier = self.b.i32(*specifier as i32);
            if expr.ty.is_character() {
                let text = self.place(expr);
                self.check_defined(&text);
                self.runtime(&io::SPECIFY_TEXT, &[handle, specifier, text.address, text.length()]);
            } else {
                let value = self.number(expr);
                self.runtime(&io::SPECIFY_INTEGER, &[handle, specifier, value]);
            }
        }
        for (specifier, variable) in &statement.results {
            let place = match message {
                Some(receiver) if *specifier == Specifier::IoMsg => receiver.current.clone(),
                _ => self.place(variable),
            };
            let specifier = self.b.i32(*specifier as i32);
            let bytes = self.element_size(&place.ty);
            self.check_definable(&place, bytes);
            self.runtime(&io::SPECIFY_VARIABLE, &[handle, specifier, place.address, bytes]);
        }
    }
}
