//! The GNU procedures that gfortran's code calls for a unit, which may be ours.

use abi::gfortran::Header;
use abi::io::{INPUT_UNIT, OUTPUT_UNIT};
use abi::type_code::{Category, TypeCode};

use super::intercept;
use super::statements::is_in_use;
use crate::argument::Argument;
use crate::gfortran::descriptor::import;
use crate::intrinsic::gnu::file::rflang2_fstat;
use crate::io::entry::text_item;
use crate::io::external::{buffers, table};
use crate::io::gnu;
use crate::program::storage::rflang2_allocate;
use crate::system::file;

fn is_connected_here(unit: i32) -> bool {
    !is_in_use(unit) && table::is_connected(unit, |_| true)
}

/// # Safety
/// It is null for an absent argument, and else points to a variable.
unsafe fn set<T: From<i32>>(status: *mut T, value: i32) {
    // SAFETY: the caller's promise.
    if let Some(status) = unsafe { status.as_mut() } {
        *status = value.into();
    }
}

/// Gives the status.
///
/// # Safety
/// `values` describes a vector of integers of this size.
unsafe fn fstat(unit: i32, values: *const Header, size: usize) -> i32 {
    // SAFETY: a unit keeps the file open, and the caller's promise.
    unsafe {
        let code = TypeCode::intrinsic(Category::Integer, size as u8);
        let values = import(values, code, size, size as i64);
        rflang2_fstat(gnu::fnum(unit.into()), Argument::of(&values)) as i32
    }
}

/// Empty if it is no terminal.
fn terminal_name(unit: i32) -> Vec<u8> {
    file::terminal_name(gnu::fnum(unit.into())).unwrap_or_default()
}

/// The procedures that take default integers, for one kind of those.
macro_rules! integer_procedures {
    (
        $integer:ident;
        $flush:ident for $flush_name:literal,
        $fnum:ident for $fnum_name:literal,
        $fstat:ident for $fstat_name:literal,
        $fstat_subroutine:ident for $fstat_subroutine_name:literal,
        $isatty:ident for $isatty_name:literal
    ) => {
        intercept!($flush for $flush_name (unit: *const $integer) |theirs| {
            theirs();
            match unit.as_ref() {
                Some(&unit) => buffers::flush(unit as i32),
                None => buffers::flush_all(),
            }
        });
        intercept!($fnum for $fnum_name (unit: &$integer) -> $integer |theirs| {
            if is_connected_here(*unit as i32) { gnu::fnum((*unit).into()).into() } else { theirs() }
        });
        intercept!($fstat for $fstat_name (unit: &$integer, values: *const Header) -> $integer |theirs| {
            let unit = *unit as i32;
            if is_connected_here(unit) { fstat(unit, values, size_of::<$integer>()).into() } else { theirs() }
        });
        intercept!($fstat_subroutine for $fstat_subroutine_name (unit: &$integer, values: *const Header, status: *mut $integer) |theirs| {
            let unit = *unit as i32;
            if is_connected_here(unit) { set(status, fstat(unit, values, size_of::<$integer>())) } else { theirs() }
        });
        intercept!($isatty for $isatty_name (unit: &i32) -> $integer |theirs| {
            if is_connected_here(*unit) { (!terminal_name(*unit).is_empty()).into() } else { theirs() }
        });
    };
}

integer_procedures! {
    i32;
    rflang2_gfortran_flush_i4 for c"_gfortran_flush_i4",
    rflang2_gfortran_fnum_i4 for c"_gfortran_fnum_i4",
    rflang2_gfortran_fstat_i4 for c"_gfortran_fstat_i4",
    rflang2_gfortran_fstat_i4_sub for c"_gfortran_fstat_i4_sub",
    rflang2_gfortran_isatty_l4 for c"_gfortran_isatty_l4"
}
integer_procedures! {
    i64;
    rflang2_gfortran_flush_i8 for c"_gfortran_flush_i8",
    rflang2_gfortran_fnum_i8 for c"_gfortran_fnum_i8",
    rflang2_gfortran_fstat_i8 for c"_gfortran_fstat_i8",
    rflang2_gfortran_fstat_i8_sub for c"_gfortran_fstat_i8_sub",
    rflang2_gfortran_isatty_l8 for c"_gfortran_isatty_l8"
}

intercept!(rflang2_gfortran_ttynam_sub for c"_gfortran_ttynam_sub" (unit: &i32, name: *mut u8, length: usize) |theirs| {
    if is_connected_here(*unit) { text_item(name, length).set_text(&terminal_name(*unit)) } else { theirs() }
});
intercept!(rflang2_gfortran_ttynam for c"_gfortran_ttynam" (name: *mut *mut u8, length: *mut usize, unit: i32) |theirs| {
    if !is_connected_here(unit) {
        return theirs();
    }
    let found = terminal_name(unit);
    // The caller frees it.
    *name = rflang2_allocate(found.len() as i64, std::ptr::null()).cast();
    *length = found.len();
    text_item(*name, *length).set_text(&found);
});
intercept!(
    rflang2_gfortran_fseek_sub for c"_gfortran_fseek_sub"
    (unit: &i32, offset: &i64, whence: &i32, status: *mut i32) |theirs| {
        if is_connected_here(*unit) { set(status, gnu::fseek((*unit).into(), *offset, *whence)) } else { theirs() }
    }
);
intercept!(rflang2_gfortran_ftell for c"_gfortran_ftell" (unit: &i32) -> i64 |theirs| {
    if is_connected_here(*unit) { gnu::ftell((*unit).into()) } else { theirs() }
});
intercept!(rflang2_gfortran_ftell_i4_sub for c"_gfortran_ftell_i4_sub" (unit: &i32, offset: *mut i32) |theirs| {
    if is_connected_here(*unit) { *offset = gnu::ftell((*unit).into()) as i32 } else { theirs() }
});
intercept!(rflang2_gfortran_ftell_i8_sub for c"_gfortran_ftell_i8_sub" (unit: &i32, offset: *mut i64) |theirs| {
    if is_connected_here(*unit) { *offset = gnu::ftell((*unit).into()) } else { theirs() }
});

/// The function and the subroutine that transfer one character, for any unit and for a standard one.
macro_rules! character_procedures {
    (
        $transfer:path, $standard:ident;
        $function:ident for $function_name:literal,
        $subroutine:ident for $subroutine_name:literal,
        $standard_function:ident for $standard_function_name:literal,
        $standard_subroutine:ident for $standard_subroutine_name:literal
    ) => {
        intercept!($function for $function_name (unit: &i32, text: *mut u8, length: usize) -> i32 |theirs| {
            if is_connected_here(*unit) { $transfer((*unit).into(), text, length) } else { theirs() }
        });
        intercept!($subroutine for $subroutine_name (unit: &i32, text: *mut u8, status: *mut i32, length: usize) |theirs| {
            if is_connected_here(*unit) { set(status, $transfer((*unit).into(), text, length)) } else { theirs() }
        });
        intercept!($standard_function for $standard_function_name (text: *mut u8, length: usize) -> i32 |theirs| {
            if is_connected_here($standard) { $transfer($standard.into(), text, length) } else { theirs() }
        });
        intercept!($standard_subroutine for $standard_subroutine_name (text: *mut u8, status: *mut i32, length: usize) |theirs| {
            if is_connected_here($standard) { set(status, $transfer($standard.into(), text, length)) } else { theirs() }
        });
    };
}

character_procedures! {
    gnu::fgetc, INPUT_UNIT;
    rflang2_gfortran_fgetc for c"_gfortran_fgetc",
    rflang2_gfortran_fgetc_i4_sub for c"_gfortran_fgetc_i4_sub",
    rflang2_gfortran_fget for c"_gfortran_fget",
    rflang2_gfortran_fget_i4_sub for c"_gfortran_fget_i4_sub"
}
character_procedures! {
    gnu::fputc, OUTPUT_UNIT;
    rflang2_gfortran_fputc for c"_gfortran_fputc",
    rflang2_gfortran_fputc_i4_sub for c"_gfortran_fputc_i4_sub",
    rflang2_gfortran_fput for c"_gfortran_fput",
    rflang2_gfortran_fput_i4_sub for c"_gfortran_fput_i4_sub"
}
