//! Sharing a process with gfortran's runtime, which has units and buffers of its own.
//!
//! Where the driver sees that gfortran's code does input or output, it has those statements come here first. One for a unit
//! of ours is then run by us, and a unit of libgfortran's becomes ours when we first use it. All others go on to
//! libgfortran, so that what a library does by itself stays exactly the same.
//!
//! In a link that the driver has not made, or a static one, each runtime has its own units. Each of our lines is then written
//! at once, after what libgfortran holds, and a number that both have connected is an error.

mod adoption;
mod items;
mod namelist;
mod position;
mod procedures;
mod random;
mod record;
mod statements;

use std::ffi::{CStr, c_char};
use std::sync::OnceLock;

use abi::io::OUTPUT_UNIT;

pub use self::adoption::refuse_shared_units;
pub(super) use self::adoption::{adopt, refuse_shared_unit, release, unit_of};
pub(super) use self::statements::refuse_child;
use crate::program::stop::fail;
use crate::system::loader::{self, Search};

struct Library {
    /// With no unit, it flushes all.
    flush: unsafe extern "C" fn(unit: Option<&i32>),
    /// Gives -1 for a unit that is not connected.
    descriptor: unsafe extern "C" fn(unit: &i32) -> i32,
    set_arguments: unsafe extern "C" fn(argc: i32, argv: *const *const c_char),
    is_intercepted: bool,
}

loader::weakly_linked!(FLUSH: unsafe extern "C" fn(Option<&i32>) = "_gfortran_flush_i4");
loader::weakly_linked!(DESCRIPTOR: unsafe extern "C" fn(&i32) -> i32 = "_gfortran_fnum_i4");
loader::weakly_linked!(SET_ARGUMENTS: unsafe extern "C" fn(i32, *const *const c_char) = "_gfortran_set_args");

/// None if it was not loaded when this was first asked.
fn library() -> Option<&'static Library> {
    static LIBRARY: OnceLock<Option<Library>> = OnceLock::new();
    // SAFETY: these are the types that gfortran's code calls them with.
    let find = || unsafe {
        Some(Library {
            flush: find_original(c"_gfortran_flush_i4").or(FLUSH)?,
            descriptor: find_original(c"_gfortran_fnum_i4").or(DESCRIPTOR)?,
            set_arguments: loader::function(c"_gfortran_set_args", Search::All).or(SET_ARGUMENTS)?,
            is_intercepted: loader::function::<usize>(c"_gfortran_st_write", Search::All)
                != loader::function(c"_gfortran_st_write", Search::Later),
        })
    };
    LIBRARY.get_or_init(find).as_ref()
}

/// libgfortran's own function of a name, although the linker may have given ours that name too. Where it has not,
/// libgfortran may come before the runtime.
///
/// # Safety
/// `F` is a pointer to its type.
unsafe fn find_original<F>(name: &CStr) -> Option<F> {
    // SAFETY: the caller's promise.
    unsafe { loader::function(name, Search::Later).or_else(|| loader::function(name, Search::All)) }
}

/// The same, where the linker has.
///
/// # Safety
/// `F` is a pointer to its type.
unsafe fn original<F>(name: &CStr) -> F {
    // SAFETY: the caller's promise.
    let found = unsafe { loader::function(name, Search::Later) };
    found.unwrap_or_else(|| fail(None, format_args!("libgfortran, which has {name:?}, is not loaded")))
}

/// Defines a function that stands in for one of libgfortran's. The body calls that one as `$theirs`.
macro_rules! intercept {
    ($($own:ident for $name:literal),+ ($($parameter:ident: $ty:ty),*) $(-> $result:ident)? |$theirs:ident| $body:block) => {
        $crate::io::libgfortran::intercept!(@each [$($own $name)+] ($($parameter: $ty),*) [$($result)?] $theirs $body);
    };
    (@each [] $parameters:tt $result:tt $theirs:ident $body:block) => {};
    (
        @each [$own:ident $name:literal $($rest:tt)*] ($($parameter:ident: $ty:ty),*) [$($result:ty)?]
        $theirs:ident $body:block
    ) => {
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $own($($parameter: $ty),*) $(-> $result)? {
            static FOUND: std::sync::OnceLock<unsafe extern "C" fn($($ty),*) $(-> $result)?> = std::sync::OnceLock::new();
            // SAFETY: gfortran's code passes what libgfortran's function takes, and it lasts as long as the statement.
            unsafe {
                let $theirs = move || FOUND.get_or_init(|| $crate::io::libgfortran::original($name))($($parameter),*);
                $body
            }
        }
        $crate::io::libgfortran::intercept!(@each [$($rest)*] ($($parameter: $ty),*) [$($result)?] $theirs $body);
    };
}
use intercept;

/// # Safety
/// They are those of `main`.
pub unsafe fn share_arguments(argc: i32, argv: *const *const c_char) {
    // SAFETY: the caller's promise.
    library().inspect(|library| unsafe { (library.set_arguments)(argc, argv) });
}

pub(super) fn is_loaded() -> bool {
    library().is_some()
}

/// Whether it may print without our knowing.
pub(super) fn prints_unseen() -> bool {
    library().is_some_and(|library| !library.is_intercepted)
}

pub(super) fn flush_output() {
    // SAFETY: it takes any number.
    library().inspect(|library| unsafe { (library.flush)(Some(&OUTPUT_UNIT)) });
}

/// It would wait for ever for a unit that it has locked, so only where all its statements are seen.
pub(super) fn flush_all() {
    if let Some(library) = library().filter(|library| library.is_intercepted && !statements::is_within_statement()) {
        // SAFETY: the argument is optional.
        unsafe { (library.flush)(None) };
    }
}
