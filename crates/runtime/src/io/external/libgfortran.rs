//! Sharing a process with gfortran's runtime, which has units and buffers of its own.
//!
//! Where the driver sees that gfortran's code does input or output, it has those statements come here first. Then standard
//! output keeps its order with no write for each line, and a statement for one of our units is stopped. Otherwise each of
//! our lines is written at once, after what libgfortran holds.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use abi::io::{ERROR_UNIT, INPUT_UNIT, OUTPUT_UNIT};

use super::{buffers, table};
use crate::io::error::{Code, Result};
use crate::program::stop::fail;
use crate::system::loader::{self, Search};
use crate::system::streams::Stream;

struct Library {
    flush: unsafe extern "C" fn(unit: &i32),
    /// Gives -1 for a unit that is not connected.
    descriptor: unsafe extern "C" fn(unit: &i32) -> i32,
    set_arguments: unsafe extern "C" fn(argc: i32, argv: *const *const c_char),
    is_intercepted: bool,
}

/// None if it was not loaded when this was first asked.
fn library() -> Option<&'static Library> {
    static LIBRARY: OnceLock<Option<Library>> = OnceLock::new();
    // SAFETY: these are the types that gfortran's code calls them with.
    let find = || unsafe {
        Some(Library {
            flush: loader::function(c"_gfortran_flush_i4", Search::All)?,
            descriptor: loader::function(c"_gfortran_fnum_i4", Search::All)?,
            set_arguments: loader::function(c"_gfortran_set_args", Search::All)?,
            is_intercepted: loader::function::<usize>(c"_gfortran_st_write", Search::All)
                != loader::function(c"_gfortran_st_write", Search::Later),
        })
    };
    LIBRARY.get_or_init(find).as_ref()
}

/// # Safety
/// They are those of `main`.
pub unsafe fn share_arguments(argc: i32, argv: *const *const c_char) {
    // SAFETY: the caller's promise.
    library().inspect(|library| unsafe { (library.set_arguments)(argc, argv) });
}

pub(super) fn is_loaded() -> bool {
    library().is_some()
}

/// Whether it may print without our knowing.
pub(super) fn prints_unseen() -> bool {
    library().is_some_and(|library| !library.is_intercepted)
}

pub(super) fn flush_output() {
    // SAFETY: it takes any number.
    library().inspect(|library| unsafe { (library.flush)(&OUTPUT_UNIT) });
}

fn has_unit(unit: i32) -> bool {
    // SAFETY: it takes any number.
    library().is_some_and(|library| unsafe { (library.descriptor)(&unit) } >= 0)
}

/// For a unit that is about to be connected to `fort.N`.
pub(super) fn refuse_its_unit(unit: i32) -> Result {
    // Its standard units are no others than ours.
    match has_unit(unit) && ![INPUT_UNIT, OUTPUT_UNIT, ERROR_UNIT].contains(&unit) {
        true => Code::Conflict.fail("code that gfortran compiled has opened this unit, and only it can use it"),
        false => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Reader {
    Ours = 1,
    Gfortran = 2,
}

const SHARED_INPUT: &str = "standard input is read both by the program and by code that gfortran compiled, and each keeps what it has read ahead";

/// Only a terminal gives each reader no more than a line.
pub(super) fn claim_input(reader: Reader) -> Result {
    static READERS: AtomicU8 = AtomicU8::new(0);
    let own = reader as u8;
    let is_alone = READERS.load(Ordering::Relaxed) == own || READERS.fetch_or(own, Ordering::Relaxed) | own == own;
    if is_alone || Stream::Input.is_terminal() { Ok(()) } else { Code::Conflict.fail(SHARED_INPUT) }
}

/// How the record that gfortran passes for each statement begins.
#[repr(C)]
pub struct Statement {
    _flags: i32,
    unit: i32,
    file: *const c_char,
    line: i32,
}

const INTERNAL_UNITS: [i32; 2] = [-1, -2];

fn before(statement: &Statement) {
    let unit = statement.unit;
    let problem = match unit {
        _ if INTERNAL_UNITS.contains(&unit) => return,
        OUTPUT_UNIT | ERROR_UNIT => return buffers::flush_if_idle(OUTPUT_UNIT),
        INPUT_UNIT if claim_input(Reader::Gfortran).is_ok() => return buffers::flush_if_idle(OUTPUT_UNIT),
        INPUT_UNIT => SHARED_INPUT.to_owned(),
        _ if !table::is_connected(unit) || has_unit(unit) => return,
        _ => format!("code that gfortran compiled cannot use unit {unit}, which the program has opened"),
    };
    // SAFETY: gfortran passes a C string.
    let file = unsafe { CStr::from_ptr(statement.file) }.to_string_lossy();
    fail(None, format_args!("{file}:{}: {problem}", statement.line));
}

/// Calls libgfortran's own function.
unsafe fn forward(name: &CStr, found: &OnceLock<unsafe extern "C" fn(*mut c_void)>, statement: *mut Statement) {
    // SAFETY: each takes the record of its statement.
    unsafe {
        let missing = || fail(None, format_args!("libgfortran, which has {name:?}, is not loaded"));
        found.get_or_init(|| loader::function(name, Search::Later).unwrap_or_else(missing))(statement.cast());
    }
}

macro_rules! intercept {
    ($($own:ident = $theirs:literal,)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $own(statement: *mut Statement) {
            static THEIRS: OnceLock<unsafe extern "C" fn(*mut c_void)> = OnceLock::new();
            // SAFETY: gfortran passes its record.
            unsafe {
                before(&*statement);
                forward($theirs, &THEIRS, statement);
            }
        }
    )*};
}

intercept! {
    rflang2_gfortran_st_read = c"_gfortran_st_read",
    rflang2_gfortran_st_rewind = c"_gfortran_st_rewind",
    rflang2_gfortran_st_backspace = c"_gfortran_st_backspace",
    rflang2_gfortran_st_endfile = c"_gfortran_st_endfile",
}

thread_local! {
    /// A statement of defined output lies within another, which keeps the unit locked.
    static OPEN_WRITES: Cell<usize> = const { Cell::new(0) };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_gfortran_st_write(statement: *mut Statement) {
    static THEIRS: OnceLock<unsafe extern "C" fn(*mut c_void)> = OnceLock::new();
    OPEN_WRITES.set(OPEN_WRITES.get() + 1);
    // SAFETY: gfortran passes its record.
    unsafe {
        before(&*statement);
        forward(c"_gfortran_st_write", &THEIRS, statement);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_gfortran_st_write_done(statement: *mut Statement) {
    static THEIRS: OnceLock<unsafe extern "C" fn(*mut c_void)> = OnceLock::new();
    // SAFETY: gfortran passes its record.
    let unit = unsafe { (*statement).unit };
    // SAFETY: the same.
    unsafe { forward(c"_gfortran_st_write_done", &THEIRS, statement) };
    OPEN_WRITES.set(OPEN_WRITES.get().saturating_sub(1));
    if unit == OUTPUT_UNIT && OPEN_WRITES.get() == 0 {
        flush_output();
    }
}
