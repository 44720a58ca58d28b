//! gfortran's tables for intrinsic types. Each of its objects has its own, so only their hashes tell them apart.

use std::ffi::c_void;
use std::sync::OnceLock;

use abi::gfortran::{Table, category};
use abi::type_code::{Category, TypeCode};

use super::closure::with_fourth;

crate::implements! { abi::gfortran:
    CATEGORY = rflang2_gfortran_category(_);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_gfortran_category(code: i32) -> i32 {
    category(TypeCode(code as i8).category_and_kind().map(|(category, _)| category)).into()
}

fn hash(code: TypeCode) -> Option<i32> {
    let (category, kind) = code.category_and_kind()?;
    let name = format!("{category:?}({kind})").to_uppercase();
    Some((name.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(65599).wrapping_add(byte.into())) % 100_000_000) as i32)
}

/// None for the table of a derived type.
pub(super) fn code_of(table: &Table) -> Option<TypeCode> {
    static HASHES: OnceLock<Vec<(i32, TypeCode)>> = OnceLock::new();
    let all = || (0..i8::MAX).map(TypeCode).filter_map(|code| Some((hash(code)?, code.canonical()))).collect();
    let found = HASHES.get_or_init(all).iter().find(|known| known.0 == table.hash);
    found.filter(|_| table.default_value.is_null()).map(|known| known.1)
}

/// The kind of a character type.
pub(super) fn character_kind(code: TypeCode) -> Option<usize> {
    code.category_and_kind().filter(|it| it.0 == Category::Character).map(|it| it.1.into())
}

/// Also for a type with no table of ours. `size` is that of one element.
pub(super) fn new_table(code: TypeCode, size: usize) -> Table {
    let copy = match character_kind(code) {
        Some(1) => copy_text::<u8>,
        Some(2) => copy_text::<u16>,
        Some(_) => copy_text::<u32>,
        // SAFETY: both take the two addresses first.
        None => unsafe { with_fourth(copy_bytes as *const c_void, size) },
    };
    Table {
        hash: hash(code).unwrap_or_default(),
        size: character_kind(code).unwrap_or(size),
        parent: std::ptr::null(),
        default_value: std::ptr::null(),
        copy: Some(copy),
        finalize: None,
        deallocate: 0,
    }
}

unsafe extern "C" fn copy_bytes(from: *const u8, to: *mut u8, _: usize, size: usize) {
    // SAFETY: both are objects of the type.
    unsafe { to.copy_from(from, size) }
}

unsafe extern "C" fn copy_text<C: From<u8>>(from: *const u8, to: *mut u8, from_length: usize, to_length: usize) {
    // SAFETY: both are strings of these lengths.
    unsafe {
        to.cast::<C>().copy_from(from.cast(), from_length.min(to_length));
        (from_length..to_length).for_each(|index| to.cast::<C>().add(index).write(b' '.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hashes_are_those_in_its_module_files() {
        assert_eq!(hash(TypeCode::intrinsic(Category::Integer, 4)), Some(177599));
        assert_eq!(hash(TypeCode::intrinsic(Category::Character, 4)), Some(86090260));
    }
}
