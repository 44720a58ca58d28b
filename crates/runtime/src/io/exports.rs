//! The entry points that `abi::io` declares. Each passes its call on to the copy of the runtime that has the units.

use std::ffi::{c_char, c_void};

use abi::descriptor::Header;
use abi::type_info::TypeInfo;

use super::shared::{chosen_entries, entries};
use super::statement::Statement;
use super::{entry, gnu};
use crate::program::ending;

crate::implements! { abi::io:
    BEGIN = rflang_io_begin(_, _, _, _, _);
    BEGIN_INTERNAL = rflang_io_begin_internal(_, _, _, _, _, _);
    BEGIN_INTERNAL_DESCRIBED = rflang_io_begin_internal_described(_, _, _, _, _);
    END = rflang_io_end(_);
    SPECIFY_TEXT = rflang_io_specify_text(_, _, _, _);
    SPECIFY_INTEGER = rflang_io_specify_integer(_, _, _);
    SPECIFY_VARIABLE = rflang_io_specify_variable(_, _, _, _);
    HAS_FAILED = rflang_io_has_failed(_);
    TRANSFER = rflang_io_transfer(_, _, _, _);
    TRANSFER_BLOCK = rflang_io_transfer_block(_, _, _, _, _);
    TRANSFER_DESCRIBED = rflang_io_transfer_described(_, _);
    OUTPUT_INTEGER = rflang_io_output_integer(_, _, _);
    OUTPUT_REAL4 = rflang_io_output_real4(_, _);
    OUTPUT_REAL8 = rflang_io_output_real8(_, _);
    OUTPUT_TEXT = rflang_io_output_text(_, _, _);
    WANTS_DEFINED = rflang_io_wants_defined(_);
    TRANSFER_DEFINED = rflang_io_transfer_defined(_, _, _);
    NAMELIST_ENTRY = rflang_io_namelist_entry(_, _, _, _, _);
    NAMELIST_DEFINED = rflang_io_namelist_defined(_, _, _, _);
    TRANSFER_NAMELIST = rflang_io_transfer_namelist(_, _);
    FLUSH_ALL = rflang_io_flush_all();
    FLUSH_UNIT = rflang_io_flush_unit(_);
    FSEEK = rflang_io_fseek(_, _, _);
    FTELL = rflang_io_ftell(_);
    FNUM = rflang_io_fnum(_);
    FGETC = rflang_io_fgetc(_, _, _);
    FPUTC = rflang_io_fputc(_, _, _);
}

/// Only copies with the same number share their units. Raise it when [`Entries`] changes, or a code that they take.
pub const ENTRIES_VERSION: u32 = 1;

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
    rflang_io_begin(
        flags: i32, unit: i64, format: *const u8, format_length: usize, place: *const c_char
    ) -> *mut Statement = entry::begin;
    rflang_io_begin_internal(
        flags: i32, text: *mut u8, length: usize, format: *const u8, format_length: usize, place: *const c_char
    ) -> *mut Statement = entry::begin_internal;
    rflang_io_begin_internal_described(
        flags: i32, descriptor: *const Header, format: *const u8, format_length: usize, place: *const c_char
    ) -> *mut Statement = entry::begin_internal_described;
    rflang_io_end(statement: *mut Statement) -> i32 = entry::end;
    rflang_io_specify_text(
        statement: &mut Statement, specifier: u32, text: *mut u8, length: usize
    ) = entry::specify_text;
    rflang_io_specify_integer(statement: &mut Statement, specifier: u32, value: i64) = entry::specify_integer;
    rflang_io_specify_variable(
        statement: &mut Statement, specifier: u32, variable: *mut u8, bytes: usize
    ) = entry::specify_variable;
    rflang_io_has_failed(statement: &Statement) -> i32 = entry::has_failed;
    rflang_io_transfer(statement: &mut Statement, item: *mut u8, type_code: i32, bytes: usize) = entry::transfer;
    rflang_io_transfer_block(
        statement: &mut Statement, first: *mut u8, type_code: i32, bytes: usize, count: i64
    ) = entry::transfer_block;
    rflang_io_transfer_described(statement: &mut Statement, descriptor: *const Header) = entry::transfer_described;
    rflang_io_output_integer(statement: &mut Statement, value: i64, kind: i32) = entry::output_integer;
    rflang_io_output_real4(statement: &mut Statement, value: f32) = entry::output_real4;
    rflang_io_output_real8(statement: &mut Statement, value: f64) = entry::output_real8;
    rflang_io_output_text(statement: &mut Statement, text: *mut u8, length: usize) = entry::output_text;
    rflang_io_wants_defined(statement: &mut Statement) -> i32 = entry::wants_defined;
    rflang_io_transfer_defined(
        statement: &mut Statement, address: *const c_void, argument: *mut u8
    ) = entry::transfer_defined;
    rflang_io_namelist_entry(
        statement: &mut Statement, name: *const c_char, depth: u32, is_parent: i32, descriptor: *const Header
    ) = entry::namelist_entry;
    rflang_io_namelist_defined(
        statement: &mut Statement, address: *const c_void, type_info: *const TypeInfo, parameters: *const i64
    ) = entry::namelist_defined;
    rflang_io_transfer_namelist(statement: &mut Statement, name: *const c_char) = entry::transfer_namelist;
    rflang_io_flush_all() = gnu::flush_all;
    rflang_io_flush_unit(unit: i64) = gnu::flush_unit;
    rflang_io_fseek(unit: i64, offset: i64, whence: i32) -> i32 = gnu::fseek;
    rflang_io_ftell(unit: i64) -> i64 = gnu::ftell;
    rflang_io_fnum(unit: i64) -> i32 = gnu::fnum;
    rflang_io_fgetc(unit: i64, text: *mut u8, length: usize) -> i32 = gnu::fgetc;
    rflang_io_fputc(unit: i64, text: *mut u8, length: usize) -> i32 = gnu::fputc;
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
    unsafe { rflang_io_flush_all() }
}
