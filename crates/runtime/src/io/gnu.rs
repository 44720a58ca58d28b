//! The GNU procedures that treat a unit as a stream of bytes.

use super::entry::text_item;
use super::error::{Code, Error, Result};
use super::external::{Endfile, Unit, Use, buffers, table};
use super::record::State;

/// A unit that is not connected counts as being at its end, as in gfortran.
fn with_unit<T>(number: i64, action: impl FnOnce(&mut Unit) -> Result<T>) -> Result<T> {
    let mut held = table::lock_existing(number);
    action(held.as_mut().and_then(table::Held::unit).ok_or_else(Error::end_of_file)?)
}

/// Forgets the current record, leaving the file at the position within it.
fn leave_record(unit: &mut Unit) -> Result {
    let offset = unit.offset();
    if unit.record.state == State::Writing {
        unit.store_unfinished_record()?;
    }
    unit.record.reset(State::Between);
    unit.medium.file.seek(offset)
}

pub extern "C" fn flush_all() {
    buffers::flush_all();
    super::libgfortran::flush_all();
}

pub extern "C" fn flush_unit(unit: i64) {
    // There is no status to give. Data that could not be written stays buffered, and is reported later.
    let _ = with_unit(unit, |unit| unit.medium.file.flush());
}

pub extern "C" fn fseek(unit: i64, offset: i64, whence: i32) -> i32 {
    let moved = with_unit(unit, |unit| {
        leave_record(unit)?;
        let origin = [0, unit.offset(), unit.medium.file.size()?].get(whence as usize).copied();
        let target = origin.and_then(|origin| origin.checked_add_signed(offset));
        unit.medium.endfile = Endfile::Before;
        unit.medium.file.seek(target.ok_or_else(|| Code::BadSpecifier.error("there is no such position"))?)
    });
    moved.map_or(-1, |()| 0)
}

pub extern "C" fn ftell(unit: i64) -> i64 {
    with_unit(unit, |unit| Ok(unit.offset() as i64)).unwrap_or(-1)
}

pub extern "C" fn fnum(unit: i64) -> i32 {
    with_unit(unit, |unit| unit.medium.file.flush().map(|()| unit.medium.file.descriptor())).unwrap_or(-1)
}

pub unsafe extern "C" fn fgetc(unit: i64, text: *mut u8, length: usize) -> i32 {
    let mut byte = [b' '];
    let outcome = with_unit(unit, |unit| {
        leave_record(unit)?;
        unit.medium.take_turn(Use::Input)?;
        if unit.medium.file.read(&mut byte)? == 1 { Ok(()) } else { Err(Error::end_of_file()) }
    });
    // SAFETY: `text` has `length` characters.
    unsafe { text_item(text, length) }.set_text(&byte);
    outcome.map_or_else(|error| error.iostat(), |()| 0)
}

pub unsafe extern "C" fn fputc(unit: i64, text: *mut u8, length: usize) -> i32 {
    // SAFETY: `text` has `length` characters.
    let first = unsafe { text_item(text, length) }.substring(0, 1);
    let outcome = with_unit(unit, |unit| {
        leave_record(unit)?;
        unit.medium.take_turn(Use::Output)?;
        unit.medium.file.write(first.storage())?;
        unit.medium.file.end_statement()
    });
    outcome.map_or_else(|error| error.iostat(), |()| 0)
}
