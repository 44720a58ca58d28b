//! The routines that the module `ifport` declares with BIND(C). Most give a `logical(4)` that is true for success.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::process::rflang2_putenv;
use super::system_name;
use crate::argument::Argument;
use crate::intrinsic::command::start_command;
use crate::system::{file, heap, process, thread};

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_changedirqq(name: Argument) -> i32 {
    file::set_current_dir(system_name(name)).is_ok().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_deldirqq(name: Argument) -> i32 {
    file::remove_dir(system_name(name)).is_ok().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_makedirqq(name: Argument) -> i32 {
    file::create_dir(system_name(name)).is_ok().into()
}

/// Unlike RENAME, it replaces no file.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_renamefileqq(old: Argument, new: Argument) -> i32 {
    let new = system_name(new);
    (file::symlink_metadata(&new).is_err() && file::rename(system_name(old), new).is_ok()).into()
}

/// Gives the number of characters that it assigns, and zero if there is no such variable.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_getenvqq(name: Argument, value: Argument) -> i32 {
    let text = process::var_os(system_name(name)).unwrap_or_default().into_encoded_bytes();
    value.set_text(&text);
    text.len().min(value.descriptor().map_or(0, |it| it.element_bytes())) as i32
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_setenvqq(assignment: Argument) -> i32 {
    (rflang2_putenv(assignment, Argument::ABSENT) == 0).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_systemqq(command: Argument) -> i32 {
    start_command(command).and_then(|mut child| child.wait()).is_ok_and(|status| status.success()).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_sleepqq(milliseconds: i32) {
    thread::sleep(Duration::from_millis(milliseconds.max(0) as u64));
}

/// The seconds since its first call.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_timef() -> f64 {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    let now = Instant::now();
    now.duration_since(*FIRST.get_or_init(|| now)).as_secs_f64()
}

/// The last two are the hidden lengths, which only a function of strings reads.
type Comparison = unsafe extern "C" fn(*const c_void, *const c_void, usize, usize) -> i16;

thread_local! {
    /// C's `qsort` passes nothing but the elements, so this holds the program's function and the size of an element.
    static SORTING: Cell<Option<(Comparison, usize)>> = const { Cell::new(None) };
}

unsafe extern "C" fn compare(first: *const c_void, second: *const c_void) -> c_int {
    // SAFETY: the program vouches that its function compares two elements.
    SORTING.get().map_or(0, |(comparison, size)| unsafe { comparison(first, second, size, size) }.into())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_qsort_8(array: *mut c_void, count: i64, size: i64, comparison: Comparison) {
    if count > 1 && size > 0 {
        let outer = SORTING.replace(Some((comparison, size as usize)));
        // SAFETY: the program vouches that the array has that many elements of that size.
        unsafe { heap::qsort(array, count as usize, size as usize, Some(compare)) };
        SORTING.set(outer);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_qsort_4(array: *mut c_void, count: i32, size: i32, comparison: Comparison) {
    // SAFETY: the terms are the same.
    unsafe { rflang2_qsort_8(array, count.into(), size.into(), comparison) }
}
