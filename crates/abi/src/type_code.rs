//! The `type` member of a descriptor, with flang's numbers.
//!
//! Compiled code gives each intrinsic type and kind one code. flang's `ISO_Fortran_binding.h` has further ones, for the
//! C types that are other names of these, and a descriptor from C may hold any of them.

use core::ffi::{c_int, c_long, c_longlong, c_short};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Integer,
    Real,
    Complex,
    Logical,
    Character,
    Unsigned,
}

#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeCode(pub i8);

/// Rows of a category and, for each of its kinds, the kind and a code.
type Codes = [(Category, &'static [(u8, i8)])];

const CODES: &Codes = &[
    (Category::Integer, &[(1, 7), (2, 8), (4, 9), (8, 10), (16, 11)]),
    (Category::Real, &[(2, 25), (3, 26), (4, 27), (8, 28), (10, 29), (16, 31)]),
    (Category::Complex, &[(2, 32), (3, 33), (4, 34), (8, 35), (10, 36), (16, 38)]),
    // C has one logical type, so flang lends the codes of `int_least16_t` and its kin to the others.
    (Category::Logical, &[(1, 39), (2, 13), (4, 14), (8, 15), (16, 16)]),
    (Category::Character, &[(1, 40), (2, 43), (4, 44)]),
    (Category::Unsigned, &[(1, 45), (2, 46), (4, 47), (8, 48), (16, 49)]),
];

const fn kind_of<T>() -> u8 {
    size_of::<T>() as u8
}

const FAST_32: u8 = if cfg!(all(target_os = "linux", target_env = "gnu")) { kind_of::<c_long>() } else { 4 };
const FAST_16: u8 = if cfg!(any(target_vendor = "apple", all(windows, target_env = "gnu"))) { 2 } else { FAST_32 };
const LONG_DOUBLE: u8 = cfg_select! {
    target_env = "msvc" => { 8 }
    any(target_arch = "x86", target_arch = "x86_64") => { 10 }
    target_vendor = "apple" => { 8 }
    _ => { 16 }
};

/// They depend on the target, so only the runtime reads them.
const SYNONYMS: &Codes = &[
    // `signed char`, `short`, `int`, `long`, `long long` and `size_t`.
    (Category::Integer, &[(1, 1), (kind_of::<c_short>(), 2), (kind_of::<c_int>(), 3), (kind_of::<c_long>(), 4)]),
    (Category::Integer, &[(kind_of::<c_longlong>(), 5), (kind_of::<usize>(), 6)]),
    // `int_least8_t`, and `int_fast8_t` with its kin.
    (Category::Integer, &[(1, 12), (1, 17), (FAST_16, 18), (FAST_32, 19), (8, 20), (16, 21)]),
    // `intmax_t`, `intptr_t` and `ptrdiff_t`.
    (Category::Integer, &[(8, 22), (kind_of::<isize>(), 23), (kind_of::<isize>(), 24)]),
    (Category::Real, &[(LONG_DOUBLE, 30)]),
    (Category::Complex, &[(LONG_DOUBLE, 37)]),
];

/// By code, since input and output ask for each item.
type Meanings = [Option<(Category, u8)>; 50];
static MEANINGS: Meanings = with_codes(with_codes([None; 50], CODES), SYNONYMS);

const fn with_codes(mut meanings: Meanings, mut rows: &Codes) -> Meanings {
    while let [(category, row), other_rows @ ..] = rows {
        let mut row = *row;
        while let [(kind, code), rest @ ..] = row {
            assert!(meanings[*code as usize].is_none(), "a code has two meanings");
            meanings[*code as usize] = Some((*category, *kind));
            row = rest;
        }
        rows = other_rows;
    }
    meanings
}

impl TypeCode {
    pub const OTHER: TypeCode = TypeCode(-1);
    pub const C_PTR: TypeCode = TypeCode(41);
    pub const STRUCT: TypeCode = TypeCode(42);
    /// flang has none, so this one keeps clear of its numbers.
    pub const C_FUNPTR: TypeCode = TypeCode(100);

    /// [`TypeCode::OTHER`] if there is no such kind.
    #[inline]
    pub fn intrinsic(category: Category, kind: u8) -> TypeCode {
        let found = CODES[category as usize].1.iter().find(|&&(known, _)| known == kind);
        found.map_or(TypeCode::OTHER, |&(_, code)| TypeCode(code))
    }

    #[inline]
    pub fn category_and_kind(self) -> Option<(Category, u8)> {
        *MEANINGS.get(usize::try_from(self.0).ok()?)?
    }

    /// The code that compiled code gives the same type.
    pub fn canonical(self) -> TypeCode {
        self.category_and_kind().map_or(self, |(category, kind)| TypeCode::intrinsic(category, kind))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_code_of_its_own() {
        for &(category, row) in CODES {
            for &(kind, _) in row {
                assert_eq!(TypeCode::intrinsic(category, kind).category_and_kind(), Some((category, kind)));
            }
        }
        assert_eq!(TypeCode::STRUCT.category_and_kind(), None);
        assert_eq!(TypeCode::intrinsic(Category::Real, 7), TypeCode::OTHER);
    }

    #[test]
    fn a_synonym_stands_for_the_code_of_its_kind() {
        assert_eq!(TypeCode(3).canonical(), TypeCode::intrinsic(Category::Integer, 4));
        assert_eq!(TypeCode::STRUCT.canonical(), TypeCode::STRUCT);
    }
}
