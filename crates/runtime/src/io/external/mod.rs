//! External units and their files.

pub mod buffers;
pub mod byte_order;
pub mod claim;
mod file;
mod formatted;
pub mod inquire;
mod long_line;
pub mod open;
pub mod position;
pub mod table;
mod unformatted;
mod utf8;

use std::path::PathBuf;

use abi::io::{ERROR_UNIT, INPUT_UNIT, OUTPUT_UNIT, Specifier};
use file::File;

use super::error::{Code, Result};
use super::modes::Modes;
use super::record::{Channel, Record, State};
use super::specifiers::Specifiers;
use crate::system::streams::{Stream, reserve_standard_streams};

pub type Unit = Channel<Connection>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Sequential,
    Direct,
    Stream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    Read,
    Write,
    ReadWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    AsIs,
    Rewind,
    Append,
}

/// DEC's CARRIAGECONTROL=: what stands around an output record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CarriageControl {
    List,
    /// The first character of the record says how a printer is to advance.
    Fortran,
    None,
}

/// DEC's SHARE=.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    DenyNone,
    DenyAll,
}

/// Where a sequential file is positioned, with regard to its endfile record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endfile {
    Before,
    After,
}

/// What a statement does to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Input,
    Output,
}

pub struct Connection {
    pub number: i32,
    pub file: File,
    /// As the program gave it. A scratch file has none.
    name: Option<PathBuf>,
    /// Of a file that was opened by name.
    claim: Option<claim::Claim>,
    access: Access,
    is_formatted: bool,
    /// ENDFILE made the connection, so the first transfer decides its form.
    is_form_open: bool,
    permission: Permission,
    /// READONLY also keeps CLOSE from deleting the file.
    is_protected: bool,
    share: Option<Share>,
    carriage_control: CarriageControl,
    record_length: Option<u64>,
    is_asynchronous: bool,
    is_utf8: bool,
    /// What ends an input record: a line feed, or a carriage return in a file that has no line feed.
    terminator: u8,
    /// The offset of the end of the file, if its last line is known to have no terminator.
    unterminated_end: Option<u64>,
    swaps_bytes: bool,
    pub modes: Modes,
    /// What OPEN asked for, until the file is repositioned.
    opened_at: Option<Position>,
    pub endfile: Endfile,
    /// The offset of the current record.
    record_start: u64,
    /// The last place in the current record whose offset was needed.
    cursor: utf8::Cursor,
    long_line: Option<Box<long_line::LongLine>>,
    /// The offset up to which the records of a formatted stream have been read.
    furthest_read: u64,
    /// For direct access.
    next_record: u64,
    subrecord: unformatted::Subrecord,
    /// An unformatted sequential record has been begun, and lacks its markers.
    is_record_unmarked: bool,
}

impl Connection {
    fn new(number: i32, file: File, name: Option<PathBuf>, permission: Permission) -> Connection {
        Connection {
            number,
            file,
            name,
            claim: None,
            access: Access::Sequential,
            is_formatted: true,
            is_form_open: false,
            permission,
            is_protected: false,
            share: None,
            carriage_control: CarriageControl::List,
            record_length: None,
            is_asynchronous: false,
            is_utf8: false,
            terminator: b'\n',
            unterminated_end: None,
            swaps_bytes: false,
            modes: Modes::default(),
            opened_at: Some(Position::AsIs),
            endfile: Endfile::Before,
            record_start: 0,
            cursor: utf8::Cursor::default(),
            long_line: None,
            furthest_read: 0,
            next_record: 1,
            subrecord: Default::default(),
            is_record_unmarked: false,
        }
    }

    fn preconnected(number: i32) -> Option<Unit> {
        let (stream, name, permission) = match number {
            INPUT_UNIT => (Stream::Input, "stdin", Permission::Read),
            OUTPUT_UNIT => (Stream::Output, "stdout", Permission::Write),
            ERROR_UNIT => (Stream::Error, "stderr", Permission::Write),
            _ => return None,
        };
        reserve_standard_streams();
        let medium = Connection::new(number, File::standard(stream), Some(name.into()), permission);
        Some(Channel { record: Record::default(), medium })
    }

    pub fn description(&self) -> String {
        match &self.name {
            Some(name) if self.file.is_standard() => name.display().to_string(),
            Some(name) => format!("file '{}'", name.display()),
            None => "a scratch file".to_owned(),
        }
    }

    /// Makes what other units have written to the file visible to this one, and its own output to them.
    #[inline]
    pub fn take_turn(&mut self, usage: Use) -> Result {
        if usage == Use::Output {
            self.forget_long_line();
        }
        let Some(claim) = &mut self.claim else { return Ok(()) };
        let last_writer = claim.take_turn();
        if usage == Use::Output {
            claim.note_change();
        }
        last_writer.map_or(Ok(()), |unit| self.catch_up_with(unit, usage))
    }

    #[cold]
    fn catch_up_with(&mut self, writer: i32, usage: Use) -> Result {
        buffers::flush_if_idle(writer);
        self.forget_long_line();
        self.unterminated_end = None;
        // Records that the other unit has added would be overwritten.
        let appends = usage == Use::Output && self.access == Access::Sequential && self.file.is_at_end();
        self.file.refresh()?;
        if appends { self.move_to_end() } else { self.file.size().map(drop) }
    }

    #[inline]
    fn check_transfer(&self, is_input: bool, is_formatted: bool, specifiers: &Specifiers) -> Result {
        let conflict = match (self.access, specifiers.has(Specifier::Rec), specifiers.has(Specifier::Pos)) {
            _ if is_input && self.permission == Permission::Write => {
                return Code::BadAction.fail("the unit is connected for writing only");
            }
            _ if !is_input && self.permission == Permission::Read => {
                return Code::BadAction.fail("the unit is connected for reading only");
            }
            _ if is_formatted && !self.is_formatted => "the unit is connected for unformatted transfers",
            _ if !is_formatted && self.is_formatted => "the unit is connected for formatted transfers",
            (Access::Direct, false, _) => {
                return Code::MissingSpecifier.fail("REC= is needed, as the unit is connected for direct access");
            }
            (Access::Sequential | Access::Stream, true, _) => "REC= needs a unit that is connected for direct access",
            (Access::Sequential | Access::Direct, _, true) => "POS= needs a unit that is connected for stream access",
            (Access::Sequential, ..) if self.endfile == Endfile::After => {
                "the file is positioned after its end; REWIND or BACKSPACE it first"
            }
            _ if specifiers.choice(Specifier::Asynchronous, &[true, false])? == Some(true) && !self.is_asynchronous => {
                "ASYNCHRONOUS='YES' needs a unit that was opened with it"
            }
            _ => return Ok(()),
        };
        Code::Conflict.fail(conflict)
    }
}

impl Unit {
    /// Checks a data transfer statement against the connection, and positions the file for it.
    #[inline]
    pub fn start_transfer(&mut self, is_input: bool, is_formatted: bool, specifiers: &Specifiers) -> Result {
        if std::mem::take(&mut self.medium.is_form_open) {
            self.medium.is_formatted = is_formatted;
        }
        if self.medium.endfile == Endfile::After && !is_input && super::habits::has(abi::io::habit::LEGACY) {
            self.medium.endfile = Endfile::Before;
        }
        self.medium.check_transfer(is_input, is_formatted, specifiers)?;
        self.medium.opened_at = None;
        self.medium.take_turn(if is_input { Use::Input } else { Use::Output })?;
        if let Some(number) = specifiers.integer(Specifier::Rec) {
            self.move_to(Specifier::Rec, number, self.medium.record_length.unwrap_or(1))?;
            self.medium.next_record = number as u64;
        } else if let Some(position) = specifiers.integer(Specifier::Pos) {
            self.move_to(Specifier::Pos, position, 1)?;
        }
        match (self.record.state, is_input) {
            (State::Writing, true) => self.finish_record()?,
            (State::Reading, false) => self.write_within_record()?,
            (State::Between, false) => self.medium.terminate_last_line()?,
            _ => {}
        }
        if self.medium.file.is_standard() && self.medium.number != OUTPUT_UNIT {
            // A prompt comes before its answer, and output before the error message that follows it.
            buffers::flush_if_idle(OUTPUT_UNIT);
        }
        if is_formatted { Ok(()) } else { self.medium.start_unformatted(is_input) }
    }

    fn move_to(&mut self, specifier: Specifier, value: i64, scale: u64) -> Result {
        let offset = u64::try_from(value.saturating_sub(1)).ok().and_then(|before| before.checked_mul(scale));
        let Some(offset) = offset.filter(|&offset| offset < 1 << 62) else {
            return Code::BadSpecifier.fail(format!("{}={value} is out of range; the first is 1", specifier.keyword()));
        };
        if self.record.state == State::Writing {
            self.store_unfinished_record()?;
        }
        self.record.reset(State::Between);
        self.medium.file.seek(offset)
    }

    /// Leaves a record that a non-advancing statement has left open.
    fn finish_record(&mut self) -> Result {
        if self.record.state == State::Writing {
            return self.end_record();
        }
        self.record.reset(State::Between);
        Ok(())
    }
}
