//! The GNU procedures that gfortran's code calls for a unit, which may be ours.

use abi::io::{INPUT_UNIT, OUTPUT_UNIT};

use super::intercept;
use super::statements::is_in_use;
use crate::io::external::{buffers, table};
use crate::io::gnu;

fn is_ours(unit: i32) -> bool {
    !is_in_use(unit) && table::is_connected(unit, |_| true)
}

/// # Safety
/// It is null for an absent argument, and else points to a variable.
unsafe fn set(status: *mut i32, value: i32) {
    // SAFETY: the caller's promise.
    if let Some(status) = unsafe { status.as_mut() } {
        *status = value;
    }
}

intercept!(rflang2_gfortran_flush_i4 for c"_gfortran_flush_i4" (unit: *const i32) |theirs| {
    theirs();
    match unit.as_ref() {
        Some(&unit) => buffers::flush(unit),
        None => buffers::flush_all(),
    }
});
intercept!(
    rflang2_gfortran_fseek_sub for c"_gfortran_fseek_sub"
    (unit: &i32, offset: &i64, whence: &i32, status: *mut i32) |theirs| {
        if is_ours(*unit) { set(status, gnu::fseek((*unit).into(), *offset, *whence)) } else { theirs() }
    }
);
intercept!(rflang2_gfortran_ftell for c"_gfortran_ftell" (unit: &i32) -> i64 |theirs| {
    if is_ours(*unit) { gnu::ftell((*unit).into()) } else { theirs() }
});
intercept!(rflang2_gfortran_ftell_i4_sub for c"_gfortran_ftell_i4_sub" (unit: &i32, offset: *mut i32) |theirs| {
    if is_ours(*unit) { *offset = gnu::ftell((*unit).into()) as i32 } else { theirs() }
});
intercept!(rflang2_gfortran_ftell_i8_sub for c"_gfortran_ftell_i8_sub" (unit: &i32, offset: *mut i64) |theirs| {
    if is_ours(*unit) { *offset = gnu::ftell((*unit).into()) } else { theirs() }
});
intercept!(rflang2_gfortran_fnum_i4 for c"_gfortran_fnum_i4" (unit: &i32) -> i32 |theirs| {
    if is_ours(*unit) { gnu::fnum((*unit).into()) } else { theirs() }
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
            if is_ours(*unit) { $transfer((*unit).into(), text, length) } else { theirs() }
        });
        intercept!($subroutine for $subroutine_name (unit: &i32, text: *mut u8, status: *mut i32, length: usize) |theirs| {
            if is_ours(*unit) { set(status, $transfer((*unit).into(), text, length)) } else { theirs() }
        });
        intercept!($standard_function for $standard_function_name (text: *mut u8, length: usize) -> i32 |theirs| {
            if is_ours($standard) { $transfer($standard.into(), text, length) } else { theirs() }
        });
        intercept!($standard_subroutine for $standard_subroutine_name (text: *mut u8, status: *mut i32, length: usize) |theirs| {
            if is_ours($standard) { set(status, $transfer($standard.into(), text, length)) } else { theirs() }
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
