//! C code that was compiled with GCC's `ISO_Fortran_binding.h` calls functions that have the names of ours, with other
//! codes and another layout. Such a call is passed on to libgfortran.

use abi::descriptor::Header;

use super::c_descriptor::GCC_VERSION;

/// # Safety
/// `descriptor` is null, or has been established. The version has the same place in both layouts.
pub unsafe fn is_gfortrans(descriptor: *const Header) -> bool {
    // SAFETY: the caller's promise.
    unsafe { descriptor.as_ref() }.is_some_and(|header| header.version == GCC_VERSION)
}

/// GCC's codes of intrinsic types have the kind in a second byte. Ours have none.
pub fn is_gfortrans_type(code: i16) -> bool {
    code > u8::MAX.into()
}

/// Its codes for a structure, the two kinds of C pointer and any other type are codes of ours too.
pub fn may_be_gfortrans_type(code: i16) -> bool {
    is_gfortrans_type(code) || matches!(code, 6..=8 | -1)
}

/// Returns what libgfortran's function of this name gives, if the condition holds and that library is loaded.
macro_rules! pass_on {
    ($condition:expr, $name:literal, $($argument:ident: $ty:ty),*) => {
        use $crate::system::loader::{Search, function};
        // SAFETY: the standard gives both functions these arguments, and the caller has passed them.
        unsafe {
            if $condition && let Some(theirs) = function::<unsafe extern "C" fn($($ty),*) -> i32>($name, Search::Later) {
                return theirs($($argument),*);
            }
        }
    };
}
pub(crate) use pass_on;
