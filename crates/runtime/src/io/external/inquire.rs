//! INQUIRE by unit and by file (F2018 12.10.2).

use std::path::Path;

use abi::io::Specifier;

use super::{Access, Permission, Position, Unit, claim, open, table};
use crate::io::defined::INTERNAL_UNIT;
use crate::io::error::{Code, Result};
use crate::io::modes::Modes;
use crate::io::specifiers::Specifiers;
use crate::system::file::{self, Rights};

/// The largest value whose lower half is the largest default integer.
const UNLIMITED_LENGTH: i64 = i64::MAX - (1 << 31);

enum Answer<'a> {
    Word(&'static str),
    Name(&'a Path),
    Integer(i64),
    Logical(bool),
    /// The variable is left alone.
    Undefined,
}

use Answer::{Integer, Logical, Undefined, Word};

fn yes_or_no(is_so: bool) -> Answer<'static> {
    Word(if is_so { "YES" } else { "NO" })
}

pub fn inquire(number: Option<i64>, specifiers: &Specifiers) -> Result {
    if number == Some(INTERNAL_UNIT.into()) {
        return Code::InquireInternalUnit.fail("the unit stands for an internal file");
    }
    let name = open::file_name(specifiers);
    let mut held = number.or_else(|| claim::unit_of(name?).map(i64::from)).and_then(table::lock_existing);
    let mut unit = held.as_mut().and_then(table::Held::unit);
    // Each answer is stored before the next is sought, and FILE= may be the same variable as NAME=.
    let name = name.map(Path::to_owned);
    for specifier in specifiers.given() {
        let answer = match &mut unit {
            _ if matches!(specifier, Specifier::File | Specifier::Id | Specifier::IoStat | Specifier::IoMsg) => {
                continue;
            }
            Some(unit) => connected(unit, specifier)?,
            None => unconnected(number, name.as_deref(), specifier),
        };
        match answer {
            Word(word) => specifiers.define_text(specifier, word.as_bytes()),
            Answer::Name(name) => specifiers.define_text(specifier, name.as_os_str().as_encoded_bytes()),
            Integer(value) => specifiers.define_integer(specifier, value),
            Logical(value) => specifiers.define_integer(specifier, value.into()),
            Undefined => {}
        }
    }
    Ok(())
}

fn connected(unit: &mut Unit, specifier: Specifier) -> Result<Answer<'_>> {
    let offset = unit.offset();
    let connection = &mut unit.medium;
    let (access, is_formatted, permission) = (connection.access, connection.is_formatted, connection.permission);
    Ok(match specifier {
        Specifier::Exist | Specifier::Opened => Logical(true),
        Specifier::Pending => Logical(false),
        Specifier::Named => Logical(connection.name.is_some()),
        Specifier::Name => connection.name.as_deref().map_or(Undefined, Answer::Name),
        Specifier::Number => Integer(connection.number.into()),
        Specifier::Access => Word(["SEQUENTIAL", "DIRECT", "STREAM"][access as usize]),
        Specifier::Sequential => yes_or_no(access == Access::Sequential),
        Specifier::Direct => yes_or_no(access == Access::Direct),
        Specifier::Stream => yes_or_no(access == Access::Stream),
        Specifier::Form => Word(if is_formatted { "FORMATTED" } else { "UNFORMATTED" }),
        Specifier::Formatted => yes_or_no(is_formatted),
        Specifier::Unformatted => yes_or_no(!is_formatted),
        Specifier::Action => Word(["READ", "WRITE", "READWRITE"][permission as usize]),
        Specifier::Read => yes_or_no(permission != Permission::Write),
        Specifier::Write => yes_or_no(permission != Permission::Read),
        Specifier::ReadWrite => yes_or_no(permission == Permission::ReadWrite),
        Specifier::Share => Word(connection.share.map_or("NODENY", |it| ["DENYNONE", "DENYRW"][it as usize])),
        Specifier::Asynchronous => yes_or_no(connection.is_asynchronous),
        Specifier::Convert if cfg!(target_endian = "little") == connection.swaps_bytes => Word("BIG_ENDIAN"),
        Specifier::Convert => Word("LITTLE_ENDIAN"),
        Specifier::Recl if access == Access::Stream => Integer(-2),
        Specifier::Recl => Integer(connection.record_length.map_or(UNLIMITED_LENGTH, |length| length as i64)),
        Specifier::NextRec if access == Access::Direct => Integer(connection.next_record as i64),
        Specifier::NextRec => Integer(0),
        Specifier::Pos => Integer(offset as i64 + 1),
        Specifier::Size if connection.file.is_seekable() => Integer(connection.file.size()? as i64),
        Specifier::Size => Integer(-1),
        Specifier::Position => Word(match connection.opened_at {
            _ if access == Access::Direct => "UNDEFINED",
            Some(Position::AsIs) => "ASIS",
            Some(Position::Rewind) => "REWIND",
            Some(Position::Append) => "APPEND",
            None if offset == 0 => "REWIND",
            None if offset >= connection.file.size()? => "APPEND",
            None => "UNSPECIFIED",
        }),
        _ if !is_formatted => Word("UNDEFINED"),
        Specifier::Encoding => Word(if connection.is_utf8 { "UTF-8" } else { "UNKNOWN" }),
        Specifier::CarriageControl => Word(["LIST", "FORTRAN", "NONE"][connection.carriage_control as usize]),
        _ if Modes::SPECIFIERS.contains(&specifier) => Word(connection.modes.keyword(specifier)),
        _ => Undefined,
    })
}

fn unconnected(number: Option<i64>, name: Option<&Path>, specifier: Specifier) -> Answer<'_> {
    let metadata = || file::metadata(name?).ok();
    let allows = |rights| match name.filter(|_| metadata().is_some()) {
        Some(name) => yes_or_no(file::check_rights(name, rights).is_ok()),
        None => Word("UNKNOWN"),
    };
    match specifier {
        Specifier::Exist => {
            Logical(number.map_or_else(|| metadata().is_some(), |it| (0..=i32::MAX.into()).contains(&it)))
        }
        Specifier::Opened | Specifier::Pending => Logical(false),
        Specifier::Named => Logical(name.is_some()),
        Specifier::Name => name.map_or(Undefined, Answer::Name),
        Specifier::Number | Specifier::Recl => Integer(-1),
        Specifier::NextRec => Integer(0),
        Specifier::Pos => Undefined,
        Specifier::Size => Integer(metadata().map_or(-1, |metadata| metadata.len() as i64)),
        Specifier::Read => allows(Rights { read: true, ..Rights::default() }),
        Specifier::Write => allows(Rights { write: true, ..Rights::default() }),
        Specifier::ReadWrite => allows(Rights { read: true, write: true, execute: false }),
        Specifier::Sequential
        | Specifier::Direct
        | Specifier::Stream
        | Specifier::Formatted
        | Specifier::Unformatted
        | Specifier::Encoding
        | Specifier::Convert => Word("UNKNOWN"),
        _ => Word("UNDEFINED"),
    }
}
