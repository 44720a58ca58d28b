//! A program has one sequence of random numbers, so gfortran's code draws from ours.

use abi::gfortran::Header;
use abi::type_code::{Category, TypeCode};

use super::intercept;
use crate::argument::Argument;
use crate::gfortran::descriptor::import;
use crate::intrinsic::gnu::random::{next_integer, next_real, set_seed};
use crate::intrinsic::random::{self, Generator, with_generator};
use crate::program::stop::fail;

macro_rules! harvests {
    ($($kind:literal, $ty:ident, $draw:ident: $scalar:ident for $scalar_name:literal, $array:ident for $array_name:literal;)*) => {$(
        intercept!($scalar for $scalar_name (harvest: *mut $ty) |_theirs| {
            harvest.write_unaligned(with_generator(Generator::$draw))
        });
        intercept!($array for $array_name (harvest: *const Header) |_theirs| {
            let size = size_of::<$ty>();
            let harvest = import(harvest, TypeCode::intrinsic(Category::Real, $kind), size, size as i64);
            random::rflang2_random_number(Argument::of(&harvest))
        });
    )*};
}

harvests! {
    4, f32, real4: rflang2_gfortran_random_r4 for c"_gfortran_random_r4", rflang2_gfortran_arandom_r4 for c"_gfortran_arandom_r4";
    8, f64, real8: rflang2_gfortran_random_r8 for c"_gfortran_random_r8", rflang2_gfortran_arandom_r8 for c"_gfortran_arandom_r8";
    10, u128, real10: rflang2_gfortran_random_r10 for c"_gfortran_random_r10", rflang2_gfortran_arandom_r10 for c"_gfortran_arandom_r10";
    16, u128, real16: rflang2_gfortran_random_r16 for c"_gfortran_random_r16", rflang2_gfortran_arandom_r16 for c"_gfortran_arandom_r16";
}

const SEED_BYTES: usize = size_of::<random::Seed>();

/// gfortran's seed is as long as ours in bytes, in integers of either size.
///
/// # Safety
/// Each is null or describes a vector of integers of this size.
unsafe fn seed(put: *const Header, get: *const Header, size: usize) {
    let array = if put.is_null() { get } else { put };
    // SAFETY: the caller's promise.
    let array = unsafe { import(array, TypeCode::intrinsic(Category::Integer, size as u8), size, size as i64) };
    let (array, needed) = (Argument::of(&array), SEED_BYTES / size);
    if array.size() < needed {
        fail(None, format_args!("the array of RANDOM_SEED has {} elements, but needs at least {needed}", array.size()));
    }
    let mut seed = with_generator(|generator| generator.seed());
    let bytes = seed.as_mut_ptr().cast::<u8>();
    for (index, element) in array.descriptor().into_iter().flat_map(|it| it.elements()).take(needed).enumerate() {
        let part = bytes.wrapping_add(index * size);
        let (from, to) = if put.is_null() { (part, element) } else { (element, part) };
        // SAFETY: both have `size` bytes.
        unsafe { to.copy_from_nonoverlapping(from, size) };
    }
    if !put.is_null() {
        random::set_seed(seed);
    }
}

macro_rules! seeds {
    ($($integer:ident: $own:ident for $name:literal;)*) => {$(
        intercept!($own for $name (size: *mut $integer, put: *const Header, get: *const Header) |_theirs| {
            // An absent dummy argument that is passed on is described with no data.
            let [put, get] = [put, get].map(|it| if it.as_ref().is_some_and(|it| !it.address.is_null()) { it } else { std::ptr::null() });
            match size.as_mut() {
                Some(size) => *size = (SEED_BYTES / size_of::<$integer>()) as $integer,
                None if put.is_null() && get.is_null() => random::rflang2_random_init(0, 1),
                None => seed(put, get, size_of::<$integer>()),
            }
        });
    )*};
}

seeds! {
    i32: rflang2_gfortran_random_seed_i4 for c"_gfortran_random_seed_i4";
    i64: rflang2_gfortran_random_seed_i8 for c"_gfortran_random_seed_i8";
}

intercept!(
    rflang2_gfortran_random_init for c"_gfortran_random_init" (repeatable: i32, distinct: i32, image: i32) |_theirs| {
        random::rflang2_random_init(repeatable, distinct)
    }
);

intercept!(rflang2_gfortran_srand for c"_gfortran_srand" (seed: *const i32) |_theirs| {
    set_seed(seed.as_ref().map_or(0, |&it| it.into()))
});
intercept!(rflang2_gfortran_irand for c"_gfortran_irand" (flag: *const i32) -> i32 |_theirs| {
    next_integer(flag.as_ref().map_or(0, |&it| it.into())) as i32
});
intercept!(rflang2_gfortran_rand for c"_gfortran_rand" (flag: *const i32) -> f32 |_theirs| {
    next_real(flag.as_ref().map_or(0, |&it| it.into()))
});
