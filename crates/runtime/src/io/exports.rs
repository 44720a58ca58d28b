//! The entry points that `abi::io` declares. Each passes its call on to the copy of the runtime that has the units.

use std::ffi::{c_char, c_void};

use abi::descriptor::{Header, ReceivedText};
use abi::type_info::TypeInfo;

use super::shared::{chosen_entries, entries};
use super::statement::Statement;
use super::{entry, gnu};
use crate::program::ending;

crate::implements! { abi::io:
    BEGIN = rflang2_io_begin(_, _, _, _, _);
    BEGIN_INTERNAL = rflang2_io_begin_internal(_, _, _, _, _, _);
    BEGIN_INTERNAL_DESCRIBED = rflang2_io_begin_internal_described(_, _, _, _, _);
    END = rflang2_io_end(_);
    SPECIFY_TEXT = rflang2_io_specify_text(_, _, _, _);
    SPECIFY_INTEGER = rflang2_io_specify_integer(_, _, _);
    SPECIFY_VARIABLE = rflang2_io_specify_variable(_, _, _, _);
    SPECIFY_RECEIVERS = rflang2_io_specify_receivers(_, _, _);
    HAS_FAILED = rflang2_io_has_failed(_);
    TRANSFER = rflang2_io_transfer(_, _, _, _);
    TRANSFER_BLOCK = rflang2_io_transfer_block(_, _, _, _, _);
    TRANSFER_DESCRIBED = rflang2_io_transfer_described(_, _);
    OUTPUT_INTEGER = rflang2_io_output_integer(_, _, _);
    OUTPUT_REAL4 = rflang2_io_output_real4(_, _);
    OUTPUT_REAL8 = rflang2_io_output_real8(_, _);
    OUTPUT_TEXT = rflang2_io_output_text(_, _, _);
    WANTS_DEFINED = rflang2_io_wants_defined(_);
    TRANSFER_DEFINED = rflang2_io_transfer_defined(_, _, _);
    NAMELIST_ENTRY = rflang2_io_namelist_entry(_, _, _, _, _);
    NAMELIST_DEFINED = rflang2_io_namelist_defined(_, _, _, _);
    TRANSFER_NAMELIST = rflang2_io_transfer_namelist(_, _);
    REPLACE_FORMAT = rflang2_io_replace_format(_, _, _, _, _);
    SET_HABITS = rflang2_io_set_habits(_, _);
    FLUSH_ALL = rflang2_io_flush_all();
    FLUSH_UNIT = rflang2_io_flush_unit(_);
    FSEEK = rflang2_io_fseek(_, _, _);
    FTELL = rflang2_io_ftell(_);
    FNUM = rflang2_io_fnum(_);
    FGETC = rflang2_io_fgetc(_, _, _);
    FPUTC = rflang2_io_fputc(_, _, _);
}

/// Only copies with the same number share their units. Raise it when [`Entries`] changes, or a code that they take.
pub const ENTRIES_VERSION: u32 = 3;

macro_rules! exports {
    ($($name:ident($($parameter:ident: $ty:ty),*) $(-> $result:ty)? = $implementation:path;)*) => {
        #[repr(C)]
        pub struct Entries {
            start_program: unsafe extern "C" fn(*const c_char),
            end_output: extern "C" fn(),
            $($name: unsafe extern "C" fn($($ty),*) $(-> $result)?,)*
        }

        pub static OWN_ENTRIES: Entries =
            Entries { start_program: entry::start_program, end_output: ending::begin, $($name: $implementation,)* };

        $(
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn $name($($parameter: $ty),*) $(-> $result)? {
                // Kept apart, so that every later call is one jump and saves no registers.
                #[cold]
                #[inline(never)]
                unsafe extern "C" fn first_call($($parameter: $ty),*) $(-> $result)? {
                    // SAFETY: as below.
                    unsafe { (entries().$name)($($parameter),*) }
                }
                match chosen_entries() {
                    // SAFETY: the caller's promise is the same for every copy.
                    Some(entries) => unsafe { (entries.$name)($($parameter),*) },
                    // SAFETY: as above.
                    None => unsafe { first_call($($parameter),*) },
                }
            }
        )*
    };
}

exports! {
    rflang2_io_begin(
        flags: i32, unit: i64, format: *const u8, format_length: usize, place: *const c_char
    ) -> *mut Statement = entry::begin;
    rflang2_io_begin_internal(
        flags: i32, text: *mut u8, length: usize, format: *const u8, format_length: usize, place: *const c_char
    ) -> *mut Statement = entry::begin_internal;
    rflang2_io_begin_internal_described(
        flags: i32, descriptor: *const Header, format: *const u8, format_length: usize, place: *const c_char
    ) -> *mut Statement = entry::begin_internal_described;
    rflang2_io_end(statement: *mut Statement) -> i32 = entry::end;
    rflang2_io_specify_text(
        statement: &mut Statement, specifier: u32, text: *mut u8, length: usize
    ) = entry::specify_text;
    rflang2_io_specify_integer(statement: &mut Statement, specifier: u32, value: i64) = entry::specify_integer;
    rflang2_io_specify_variable(
        statement: &mut Statement, specifier: u32, variable: *mut u8, bytes: usize
    ) = entry::specify_variable;
    rflang2_io_specify_receivers(
        statement: &mut Statement, record: *mut ReceivedText, message: *mut ReceivedText
    ) = entry::specify_receivers;
    rflang2_io_has_failed(statement: &Statement) -> i32 = entry::has_failed;
    rflang2_io_transfer(statement: &mut Statement, item: *mut u8, type_code: i32, bytes: usize) = entry::transfer;
    rflang2_io_transfer_block(
        statement: &mut Statement, first: *mut u8, type_code: i32, bytes: usize, count: i64
    ) = entry::transfer_block;
    rflang2_io_transfer_described(statement: &mut Statement, descriptor: *const Header) = entry::transfer_described;
    rflang2_io_output_integer(statement: &mut Statement, value: i64, kind: i32) = entry::output_integer;
    rflang2_io_output_real4(statement: &mut Statement, value: f32) = entry::output_real4;
    rflang2_io_output_real8(statement: &mut Statement, value: f64) = entry::output_real8;
    rflang2_io_output_text(statement: &mut Statement, text: *mut u8, length: usize) = entry::output_text;
    rflang2_io_wants_defined(statement: &mut Statement) -> i32 = entry::wants_defined;
    rflang2_io_transfer_defined(
        statement: &mut Statement, address: *const c_void, argument: *mut u8
    ) = entry::transfer_defined;
    rflang2_io_namelist_entry(
        statement: &mut Statement, name: *const c_char, depth: u32, is_parent: i32, descriptor: *const Header
    ) = entry::namelist_entry;
    rflang2_io_namelist_defined(
        statement: &mut Statement, address: *const c_void, type_info: *const TypeInfo, parameters: *const i64
    ) = entry::namelist_defined;
    rflang2_io_transfer_namelist(statement: &mut Statement, name: *const c_char) = entry::transfer_namelist;
    rflang2_io_replace_format(
        statement: &mut Statement, text: *const u8, length: usize, values: *const i64, count: usize
    ) = entry::replace_format;
    rflang2_io_set_habits(habits: i32, longest_subrecord: i32) = super::habits::set;
    rflang2_io_flush_all() = gnu::flush_all;
    rflang2_io_flush_unit(unit: i64) = gnu::flush_unit;
    rflang2_io_fseek(unit: i64, offset: i64, whence: i32) -> i32 = gnu::fseek;
    rflang2_io_ftell(unit: i64) -> i64 = gnu::ftell;
    rflang2_io_fnum(unit: i64) -> i32 = gnu::fnum;
    rflang2_io_fgetc(unit: i64, text: *mut u8, length: usize) -> i32 = gnu::fgetc;
    rflang2_io_fputc(unit: i64, text: *mut u8, length: usize) -> i32 = gnu::fputc;
}

/// # Safety
/// `convert` is null or a C string that is never freed.
pub unsafe fn start_program(convert: *const c_char) {
    // SAFETY: the caller's promise.
    unsafe { (entries().start_program)(convert) }
}

/// Writes buffered output, for a thread that is about to end the program.
pub fn end_output() {
    (entries().end_output)();
}

pub fn flush_all() {
    // SAFETY: it has no conditions.
    unsafe { rflang2_io_flush_all() }
}
