//! What is loaded into the process: the other copies of the runtime, and the code of the calls in progress.
//!
//! Symbols could not find another copy, since a program does not export its own and a library may be loaded privately.
//! So each copy has an ELF note with the place of its table. Where objects are not ELF, no copy finds another.

use std::ffi::c_void;
use std::ops::Range;

pub use crate::system::common::{Frame, Search};

/// Those of this thread that have a name, the innermost first.
pub fn frames() -> Vec<Frame> {
    crate::system::common::frames_from(None)
}

/// # Safety
/// `F` is a pointer to the type of the function, or an integer of that size.
pub unsafe fn function<F>(name: &std::ffi::CStr, search: Search) -> Option<F> {
    let objects = match search {
        Search::All => libc::RTLD_DEFAULT,
        Search::Later => libc::RTLD_NEXT,
    };
    // SAFETY: the caller's promise.
    unsafe {
        let address = libc::dlsym(objects, name.as_ptr());
        (!address.is_null()).then(|| std::mem::transmute_copy(&address))
    }
}

/// Loads a library, whose symbols [`function`] then finds. It fails with the loader's message.
pub fn open(name: &std::ffi::OsStr) -> Result<(), String> {
    let name = std::ffi::CString::new(name.as_encoded_bytes()).map_err(|error| error.to_string())?;
    // SAFETY: the loader has a message after a failure.
    unsafe {
        match open_with(&name, libc::RTLD_NOW | libc::RTLD_GLOBAL) {
            Some(true) => Ok(()),
            Some(false) => Err(std::ffi::CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned()),
            None => Err("a program that is linked statically can load no library".to_owned()),
        }
    }
}

/// Whether it succeeds. To name `dlopen` directly would draw a warning in a static link, where this gives none.
fn open_with(library: &std::ffi::CStr, flags: i32) -> Option<bool> {
    type Open = unsafe extern "C" fn(*const std::ffi::c_char, i32) -> *mut c_void;
    // SAFETY: the function of that name has this type.
    unsafe { function(c"dlopen", Search::All).map(|open: Open| !open(library.as_ptr(), flags).is_null()) }
}

/// The addresses that the program and each of its libraries take, in the order in which they were loaded.
pub fn objects() -> Vec<Range<usize>> {
    cfg_select! {
        target_os = "linux" => { elf::objects() }
        _ => { Vec::new() }
    }
}

/// Declares a static with the address of a function if the link happens to have it, which a static program cannot look up.
macro_rules! weakly_linked {
    ($address:ident: $ty:ty = $symbol:literal) => {
        cfg_select! {
            all(target_os = "linux", target_pointer_width = "64") => {
                std::arch::global_asm!(
                    concat!(".weak ", $symbol),
                    ".pushsection .data.rel.ro.rflang, \"aw\"",
                    ".balign 8",
                    ".globl {address}",
                    ".hidden {address}",
                    concat!("{address}: .quad ", $symbol),
                    ".popsection",
                    address = sym $address,
                );
                unsafe extern "C" {
                    #[link_name = concat!("rflang_address_of", $symbol)]
                    safe static $address: Option<$ty>;
                }
            }
            _ => { static $address: Option<$ty> = None; }
        }
    };
}
pub(crate) use weakly_linked;

/// Lets [`first_published`] find the static `$table`, in any copy of the runtime.
macro_rules! publish {
    ($table:path: $ty:ty, $version:path) => {
        // The sizes of the owner's name and of the contents, the type, the name, and the distance to the table.
        #[cfg(target_os = "linux")]
        std::arch::global_asm!(
            ".pushsection .note.rflang, \"a\", %note",
            ".balign 4",
            ".long 7, 4, {version}",
            ".asciz \"rflang\"",
            ".balign 4",
            ".hidden {table}",
            ".long {table} - .",
            ".popsection",
            version = const $version,
            table = sym $table,
        );
    };
}
pub(crate) use publish;

#[cfg(not(target_os = "linux"))]
pub fn first_published(_version: u32, _own: *const c_void) -> Option<*const c_void> {
    None
}
#[cfg(target_os = "linux")]
pub use elf::first_published;

#[cfg(target_os = "linux")]
mod elf {
    use std::ffi::{CStr, CString, c_int, c_void};
    use std::ops::Range;
    use std::ptr;

    const OWNER: &[u8] = b"rflang\0";

    struct Search {
        version: u32,
        table: Option<*const c_void>,
        /// None for the program.
        library: Option<CString>,
    }

    /// The table of this version in the object that was loaded first, which from now on stays loaded if it is not `own`.
    pub fn first_published(version: u32, own: *const c_void) -> Option<*const c_void> {
        let mut search = Search { version, table: None, library: None };
        // SAFETY: the callback takes its last argument to be this variable.
        unsafe { libc::dl_iterate_phdr(Some(search_object), (&raw mut search).cast()) };
        search.table.filter(|&table| table == own || search.library.as_deref().is_none_or(keep_loaded))
    }

    unsafe extern "C" fn search_object(object: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the C library describes a loaded object, and `search` is the variable that the caller passed.
        unsafe {
            let object = &*object;
            let search = &mut *search.cast::<Search>();
            let segments = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
            for segment in segments.iter().filter(|segment| segment.p_type == libc::PT_NOTE) {
                let start = ptr::with_exposed_provenance(object.dlpi_addr.wrapping_add(segment.p_vaddr) as usize);
                let notes = std::slice::from_raw_parts(start, segment.p_memsz as usize);
                search.table = search_notes(notes, (segment.p_align as usize).max(4), search.version);
                if search.table.is_some() {
                    let name = CStr::from_ptr(object.dlpi_name);
                    search.library = (!name.is_empty()).then(|| name.to_owned());
                    return 1;
                }
            }
        }
        0
    }

    fn search_notes(mut notes: &[u8], alignment: usize, version: u32) -> Option<*const c_void> {
        const HEADER: usize = 12;
        loop {
            let word = |offset: usize| Some(u32::from_ne_bytes(*notes.get(offset..)?.first_chunk()?));
            let name_end = HEADER + word(0)? as usize;
            let contents = name_end.next_multiple_of(alignment);
            if notes.get(HEADER..name_end)? == OWNER && word(8)? == version {
                let address = (notes.as_ptr().addr() + contents).wrapping_add_signed(word(contents)? as i32 as isize);
                return Some(ptr::with_exposed_provenance(address));
            }
            notes = notes.get((contents + word(4)? as usize).next_multiple_of(alignment)..)?;
        }
    }

    /// Takes a reference to the library that is never given back.
    fn keep_loaded(library: &CStr) -> bool {
        super::open_with(library, libc::RTLD_LAZY | libc::RTLD_NOLOAD) == Some(true)
    }

    pub fn objects() -> Vec<Range<usize>> {
        unsafe extern "C" fn add(object: *mut libc::dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
            // SAFETY: the C library describes a loaded object, and `found` is the list below.
            unsafe {
                let segments = std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into());
                let loaded = segments.iter().filter(|segment| segment.p_type == libc::PT_LOAD);
                let ends = loaded.flat_map(|it| [it.p_vaddr, it.p_vaddr + it.p_memsz]);
                let ends = ends.map(|offset| (*object).dlpi_addr.wrapping_add(offset) as usize);
                (*found.cast::<Vec<Range<usize>>>()).extend(ends.clone().min().zip(ends.max()).map(|it| it.0..it.1));
            }
            0
        }
        let mut found = Vec::new();
        // SAFETY: the callback takes its last argument to be this list.
        unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut found).cast()) };
        found
    }
}
