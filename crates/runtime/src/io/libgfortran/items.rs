//! The items of a list in gfortran's code.

use std::ffi::c_void;

use abi::descriptor::Header;
use abi::gfortran;
use abi::type_code::{Category, TypeCode};

use super::intercept;
use super::record::{Whole, bit};
use super::statements::{note_parent, transfer_in_progress};
use crate::descriptor::Descriptor;
use crate::gfortran::descriptor::{export, import};
use crate::io::entry;
use crate::io::statement::Statement;
use crate::program::stop::fail;

/// Does a step of our statement, or else libgfortran's.
fn either(record: Whole, theirs: impl FnOnce(), ours: impl FnOnce(&mut Statement)) {
    let Some(statement) = transfer_in_progress(record) else { return theirs() };
    ours(statement);
    // An implied DO ends on any condition, and the end of the statement says which it was.
    record.set_outcome(statement.has_failed().into());
}

/// `count` is the length of a string, and otherwise one.
unsafe fn scalar(statement: &mut Statement, item: *mut u8, category: Category, kind: i32, count: usize) {
    let parts = if category == Category::Complex { 2 } else { count };
    let bytes = parts * (kind as usize).next_power_of_two();
    // SAFETY: the caller passes such an item.
    unsafe { entry::transfer(statement, item, TypeCode::intrinsic(category, kind as u8).0.into(), bytes) }
}

macro_rules! numbers {
    ($($category:ident: $($own:ident for $name:literal),+;)*) => {$(
        intercept!($($own for $name),+ (record: Whole, item: *mut u8, kind: i32) |theirs| {
            either(record, theirs, |statement| scalar(statement, item, Category::$category, kind, 1))
        });
    )*};
}

numbers! {
    Integer: rflang2_gfortran_transfer_integer for c"_gfortran_transfer_integer",
        rflang2_gfortran_transfer_integer_write for c"_gfortran_transfer_integer_write";
    Logical: rflang2_gfortran_transfer_logical for c"_gfortran_transfer_logical",
        rflang2_gfortran_transfer_logical_write for c"_gfortran_transfer_logical_write";
    Real: rflang2_gfortran_transfer_real for c"_gfortran_transfer_real",
        rflang2_gfortran_transfer_real_write for c"_gfortran_transfer_real_write",
        rflang2_gfortran_transfer_real128 for c"_gfortran_transfer_real128",
        rflang2_gfortran_transfer_real128_write for c"_gfortran_transfer_real128_write";
    Complex: rflang2_gfortran_transfer_complex for c"_gfortran_transfer_complex",
        rflang2_gfortran_transfer_complex_write for c"_gfortran_transfer_complex_write",
        rflang2_gfortran_transfer_complex128 for c"_gfortran_transfer_complex128",
        rflang2_gfortran_transfer_complex128_write for c"_gfortran_transfer_complex128_write";
}

intercept!(
    rflang2_gfortran_transfer_character for c"_gfortran_transfer_character",
    rflang2_gfortran_transfer_character_write for c"_gfortran_transfer_character_write"
    (record: Whole, item: *mut u8, length: usize) |theirs| {
        either(record, theirs, |statement| scalar(statement, item, Category::Character, 1, length))
    }
);

intercept!(
    rflang2_gfortran_transfer_character_wide for c"_gfortran_transfer_character_wide",
    rflang2_gfortran_transfer_character_wide_write for c"_gfortran_transfer_character_wide_write"
    (record: Whole, item: *mut u8, length: usize, kind: i32) |theirs| {
        either(record, theirs, |statement| scalar(statement, item, Category::Character, kind, length))
    }
);

intercept!(
    rflang2_gfortran_transfer_unsigned for c"_gfortran_transfer_unsigned",
    rflang2_gfortran_transfer_unsigned_write for c"_gfortran_transfer_unsigned_write"
    (record: Whole, item: *mut u8, kind: i32) |theirs| {
        either(record, theirs, |statement| scalar(statement, item, Category::Unsigned, kind, kind as usize))
    }
);

fn unknown_type() -> ! {
    fail(None, "not yet implemented: gfortran's code transfers an item of a type that rflang lacks on one of its units")
}

/// None for a derived type.
pub(super) fn type_code(category: u8, kind: i32) -> Option<TypeCode> {
    let all = [
        Category::Integer,
        Category::Logical,
        Category::Real,
        Category::Complex,
        Category::Character,
        Category::Unsigned,
    ];
    match all.into_iter().find(|&it| gfortran::category(Some(it)) == category) {
        None if category != gfortran::category(None) => unknown_type(),
        found => found.map(|category| TypeCode::intrinsic(category, kind as u8)),
    }
}

intercept!(
    rflang2_gfortran_transfer_array for c"_gfortran_transfer_array",
    rflang2_gfortran_transfer_array_write for c"_gfortran_transfer_array_write"
    (record: Whole, array: *const gfortran::Header, kind: i32, length: usize) |theirs| {
        either(record, theirs, |statement| {
            let code = type_code((*array).category, kind).unwrap_or_else(|| unknown_type());
            let is_text = (*array).category == gfortran::category(Some(Category::Character));
            let size = if is_text { length * kind as usize } else { (*array).element_size };
            let ours = import(array, code, size, size as i64);
            entry::transfer_described(statement, std::ptr::from_ref(&ours).cast());
        })
    }
);

/// An object, and its procedure for defined input or output.
struct Defined {
    object: *mut u8,
    procedure: *const c_void,
}

type Formatted =
    unsafe extern "C" fn(*mut u8, &i64, *const u8, *const gfortran::Header, &mut i64, *mut u8, usize, usize);

/// The procedure that we call in place of gfortran's, which takes `v_list` in its own descriptor.
unsafe extern "C" fn call_formatted(
    defined: &Defined,
    unit: &i64,
    iotype: *const u8,
    list: *const Header,
    iostat: &mut i64,
    iomsg: *mut u8,
    iotype_length: usize,
    iomsg_length: usize,
) {
    // SAFETY: gfortran has checked the procedure's characteristics, and `list` is a descriptor.
    unsafe {
        let list = export(Descriptor::new(list), Some(Category::Integer));
        let procedure: Formatted = std::mem::transmute(defined.procedure);
        procedure(
            defined.object,
            unit,
            iotype,
            std::ptr::from_ref(&list).cast(),
            iostat,
            iomsg,
            iotype_length,
            iomsg_length,
        );
    }
}

intercept!(
    rflang2_gfortran_transfer_derived for c"_gfortran_transfer_derived"
    (record: Whole, object: *mut u8, procedure: *const c_void) |theirs| {
        let theirs = || {
            note_parent(record);
            theirs();
        };
        either(record, theirs, |statement| {
            if !record.has(bit::FORMAT) && !record.has(bit::LIST_DIRECTED) {
                return entry::transfer_defined(statement, procedure, object);
            }
            let mut defined = Defined { object, procedure };
            entry::transfer_defined(statement, call_formatted as *const c_void, (&raw mut defined).cast());
        })
    }
);
