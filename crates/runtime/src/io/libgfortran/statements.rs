//! The statements of gfortran's code, and which runtime runs each.

use std::cell::RefCell;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use abi::io::{Action, ERROR_UNIT, OUTPUT_UNIT};

use super::record::{self, Whole, bit};
use super::{flush_output, intercept, namelist, position};
use crate::io::external::{buffers, claim, table};
use crate::io::statement::Statement;
use crate::io::{defined, entry};
use crate::program::stop::fail;
use crate::system::process::os_str;

/// A data transfer statement that has begun.
struct Open {
    record: Whole,
    /// None if libgfortran runs it.
    ours: Option<*mut Statement>,
    /// None for an internal file.
    unit: Option<i32>,
    /// libgfortran may call a procedure for defined input or output.
    may_be_parent: bool,
    /// Our statement reads it.
    _format: Option<Box<[u8]>>,
}

thread_local! {
    /// A function in a list, or a procedure for defined output, may begin another.
    static OPEN: RefCell<Vec<Open>> = const { RefCell::new(Vec::new()) };
}

/// Whether libgfortran is within a statement on this unit in this thread, and so keeps it locked.
pub(super) fn is_in_use(unit: i32) -> bool {
    OPEN.try_with(|open| open.borrow().iter().any(|it| it.ours.is_none() && it.unit == Some(unit))).unwrap_or(false)
}

/// Whether it keeps any unit locked in this thread.
pub(super) fn is_within_statement() -> bool {
    OPEN.try_with(|open| open.borrow().iter().any(|it| it.ours.is_none())).unwrap_or(true)
}

/// It spares each statement of ours a look at the list.
static HAS_MET_PARENT: AtomicBool = AtomicBool::new(false);

pub(super) fn note_parent(record: Whole) {
    HAS_MET_PARENT.store(true, Ordering::Relaxed);
    _ = OPEN.try_with(|open| {
        open.borrow_mut().iter_mut().rfind(|it| it.record == record).map(|it| it.may_be_parent = true)
    });
}

/// For a data transfer statement of ours.
#[inline]
pub fn refuse_child(unit: i64) {
    let is_parent = |it: &Open| it.may_be_parent && i64::from(it.record.start().unit) == unit;
    if HAS_MET_PARENT.load(Ordering::Relaxed) && OPEN.try_with(|open| open.borrow().iter().any(is_parent)) == Ok(true) {
        fail(
            None,
            "not yet implemented: defined input/output by a procedure that rflang compiled, for a statement that \
             libgfortran runs",
        );
    }
}

/// Each runtime prints in its own style, unless the program has sent its output elsewhere.
fn is_ours(unit: i32) -> bool {
    defined::parent_of(unit.into()).is_some()
        || !is_in_use(unit)
            && table::is_connected(unit, |connection| {
                ![OUTPUT_UNIT, ERROR_UNIT].contains(&unit) || !connection.file.is_standard()
            })
}

/// Our statement for a data transfer that has begun, if we run it.
pub(super) fn transfer_in_progress<'s>(record: Whole) -> Option<&'s mut Statement> {
    let found = OPEN.try_with(|open| open.borrow().iter().rfind(|it| it.record == record)?.ours);
    // SAFETY: it lasts until `end_transfer`, and each caller has done with it before the next.
    found.ok().flatten().map(|statement| unsafe { &mut *statement })
}

fn start_transfer(record: Whole, action: Action, theirs: impl FnOnce()) {
    let unit = (!record.has(bit::INTERNAL_FILE)).then_some(record.start().unit);
    let is_for_us = unit.is_some_and(is_ours);
    let format = is_for_us.then(|| record.format()).flatten();
    // In an exit handler the list is gone, and libgfortran runs the statement.
    _ = OPEN.try_with(|all| {
        let ours = is_for_us.then(|| record.begin(action, format.as_deref()));
        all.borrow_mut().push(Open { record, ours, unit, may_be_parent: false, _format: format });
    });
    let Some(statement) = transfer_in_progress(record) else {
        if matches!(unit, Some(OUTPUT_UNIT | ERROR_UNIT)) {
            buffers::flush_if_idle(OUTPUT_UNIT);
        }
        if record.has(bit::NAMELIST) {
            note_parent(record);
            namelist::pass_on();
        }
        return theirs();
    };
    // The values of its specifiers may not last until the first item.
    statement.with_transfer(|_| Ok(()));
    if record.has(bit::NAMELIST) {
        namelist::transfer(statement, record);
    }
}

fn end_transfer(record: Whole, action: Action, theirs: impl FnOnce()) {
    let open = OPEN.try_with(|open| open.borrow_mut().pop_if(|it| it.record == record)).ok().flatten();
    if let Some(statement) = open.as_ref().and_then(|it| it.ours) {
        // SAFETY: this is its last use.
        return record.set_outcome(unsafe { entry::end(statement) });
    }
    theirs();
    match open.and_then(|it| it.unit).filter(|&unit| !is_in_use(unit)) {
        Some(OUTPUT_UNIT) => flush_output(),
        Some(unit) => position::note(unit, action, record),
        None => {}
    }
}

/// A statement that transfers no data.
fn execute(record: Whole, action: Action, theirs: impl FnOnce()) {
    let unit = record.start().unit;
    let is_for_us = match action {
        Action::Inquire if record.has(bit::FILE) => {
            // SAFETY: the record has it.
            let name = unsafe {
                let (text, length) = record.storage(record::INQUIRED_FILE);
                std::slice::from_raw_parts(text, length)
            };
            claim::unit_of(Path::new(os_str(name.trim_ascii_end()))).is_some()
        }
        Action::Open if record.has(bit::NEW_UNIT) => false,
        // If it sends standard output to a file, the program's goes there too.
        Action::Open => table::is_connected(unit, |_| true),
        _ => is_ours(unit),
    };
    if is_for_us {
        // SAFETY: this is its last use.
        return record.set_outcome(unsafe { entry::end(record.begin(action, None)) });
    }
    theirs();
    position::note(unit, action, record);
}

intercept!(rflang2_gfortran_st_read for c"_gfortran_st_read" (record: Whole) |theirs| {
    start_transfer(record, Action::Read, theirs)
});
intercept!(rflang2_gfortran_st_write for c"_gfortran_st_write" (record: Whole) |theirs| {
    start_transfer(record, Action::Write, theirs)
});
intercept!(rflang2_gfortran_st_read_done for c"_gfortran_st_read_done" (record: Whole) |theirs| {
    end_transfer(record, Action::Read, theirs)
});
intercept!(rflang2_gfortran_st_write_done for c"_gfortran_st_write_done" (record: Whole) |theirs| {
    end_transfer(record, Action::Write, theirs)
});

macro_rules! other_statements {
    ($($action:ident: $own:ident for $name:literal,)*) => {
        $(intercept!($own for $name (record: Whole) |theirs| { execute(record, Action::$action, theirs) });)*
    };
}

other_statements! {
    Open: rflang2_gfortran_st_open for c"_gfortran_st_open",
    Close: rflang2_gfortran_st_close for c"_gfortran_st_close",
    Inquire: rflang2_gfortran_st_inquire for c"_gfortran_st_inquire",
    Rewind: rflang2_gfortran_st_rewind for c"_gfortran_st_rewind",
    Backspace: rflang2_gfortran_st_backspace for c"_gfortran_st_backspace",
    Endfile: rflang2_gfortran_st_endfile for c"_gfortran_st_endfile",
    Flush: rflang2_gfortran_st_flush for c"_gfortran_st_flush",
    Wait: rflang2_gfortran_st_wait_async for c"_gfortran_st_wait_async",
}
