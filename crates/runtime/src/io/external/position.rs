//! BACKSPACE, ENDFILE, REWIND, FLUSH and WAIT.

use abi::io::{Action, Specifier};

use super::{Access, Endfile, Permission, Position, Unit, Use, open, table};
use crate::io::error::{Code, Result};
use crate::io::record::State;
use crate::io::specifiers::Specifiers;

const NOT_FLUSHED: i32 = -3;

pub fn execute(action: Action, number: i64, specifiers: &Specifiers) -> Result {
    let mut held = if action == Action::Endfile { Some(table::lock(number)?) } else { table::lock_existing(number) };
    if let Some(held) = held.as_mut().filter(|_| action != Action::Flush) {
        held.refuse_recursion()?;
        if action == Action::Endfile && held.unit().is_none() {
            open::implicitly(held, true)?.medium.is_form_open = true;
        }
    }
    let Some(unit) = held.as_mut().and_then(table::Held::unit) else {
        return match action {
            Action::Rewind if number >= 0 => Ok(()),
            Action::Wait if !specifiers.has(Specifier::Id) => Ok(()),
            // F2023 12.9: a negative status, and no error, says that there can be no flushing.
            Action::Flush if number >= 0 && specifiers.has(Specifier::IoStat) => {
                Err(crate::io::error::Error::new(NOT_FLUSHED, "the unit is not connected"))
            }
            Action::Flush if number >= 0 => Ok(()),
            _ => Code::BadUnit.fail("the unit is not connected"),
        };
    };
    if action != Action::Backspace {
        unit.medium.forget_long_line();
    }
    unit.medium.take_turn(Use::Input)?;
    match action {
        // Every asynchronous transfer is complete when its statement ends.
        Action::Wait => Ok(()),
        Action::Flush => unit.medium.file.refresh(),
        _ if unit.medium.access == Access::Direct => Code::Conflict.fail("the unit is connected for direct access"),
        Action::Backspace => unit.backspace(),
        Action::Endfile => unit.endfile(),
        _ => unit.rewind(),
    }
}

impl Unit {
    pub(super) fn rewind(&mut self) -> Result {
        self.finish_record()?;
        let connection = &mut self.medium;
        connection.terminator = b'\n';
        (connection.endfile, connection.opened_at) = (Endfile::Before, Some(Position::Rewind));
        connection.file.rewind()
    }

    fn endfile(&mut self) -> Result {
        if self.medium.permission == Permission::Read {
            return Code::BadAction.fail("the unit is connected for reading only");
        }
        if self.medium.endfile == Endfile::After {
            return Code::Conflict.fail("the file is positioned after its end already");
        }
        if self.record.state == State::Reading && self.medium.access == Access::Stream {
            let offset = self.offset();
            self.medium.file.seek(offset)?;
        }
        if self.record.is_partial && self.medium.access == Access::Sequential {
            self.load()?;
        }
        self.finish_record()?;
        let connection = &mut self.medium;
        connection.take_turn(Use::Output)?;
        connection.opened_at = None;
        if connection.access == Access::Sequential && connection.file.is_seekable() {
            connection.endfile = Endfile::After;
        }
        connection.file.truncate()?;
        connection.file.flush()
    }

    fn backspace(&mut self) -> Result {
        if self.medium.access == Access::Stream && !self.medium.is_formatted {
            return Code::Conflict.fail("an unformatted stream has no records");
        }
        self.finish_record()?;
        let connection = &mut self.medium;
        connection.opened_at = None;
        if std::mem::replace(&mut connection.endfile, Endfile::Before) == Endfile::After
            || connection.file.offset() == 0
        {
            return Ok(());
        }
        if !connection.is_formatted {
            return connection.backspace_unformatted();
        }
        // The last byte is this record's own newline.
        let start = connection.line_start(connection.file.offset() - 1)?;
        connection.file.seek(start)
    }
}
