//! One set of units for a process, though the program and each of its libraries may have their own copy of the runtime.
//!
//! The copy that was loaded first serves all. Symbols could not find it, since a program does not export its own and a
//! library may be loaded privately. So each copy has an ELF note with the place of its entry points.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::exports::{Entries, OWN_ENTRIES};

static ENTRIES: AtomicPtr<Entries> = AtomicPtr::new(ptr::null_mut());

/// Those of the copy that has the units.
#[inline]
pub fn entries() -> &'static Entries {
    chosen_entries().unwrap_or_else(choose)
}

/// None before the first call of [`entries`].
#[inline]
pub fn chosen_entries() -> Option<&'static Entries> {
    // SAFETY: the table is constant, and its object is never unloaded.
    unsafe { ENTRIES.load(Ordering::Relaxed).as_ref() }
}

#[cold]
fn choose() -> &'static Entries {
    let entries = cfg_select! {
        target_os = "linux" => { elf::first_entries().unwrap_or(&OWN_ENTRIES) }
        _ => { &OWN_ENTRIES }
    };
    ENTRIES.store(ptr::from_ref(entries).cast_mut(), Ordering::Relaxed);
    entries
}

#[cfg(target_os = "linux")]
mod elf {
    use std::ffi::{CStr, CString, c_char, c_int, c_void};
    use std::ptr;

    use crate::io::exports::{ENTRIES_VERSION, Entries, OWN_ENTRIES};

    const OWNER: &[u8] = b"rflang\0";

    // The sizes of the owner's name and of the contents, the type, the name, and the distance to the table.
    std::arch::global_asm!(
        ".pushsection .note.rflang, \"a\", %note",
        ".balign 4",
        ".long 7, 4, {version}",
        ".asciz \"rflang\"",
        ".balign 4",
        ".hidden {entries}",
        ".long {entries} - .",
        ".popsection",
        version = const ENTRIES_VERSION,
        entries = sym OWN_ENTRIES,
    );

    struct Found {
        entries: *const Entries,
        /// Empty for the program.
        library: CString,
    }

    pub fn first_entries() -> Option<&'static Entries> {
        let mut found: Option<Found> = None;
        // SAFETY: the callback takes its last argument to be this variable.
        unsafe { libc::dl_iterate_phdr(Some(search_object), (&raw mut found).cast()) };
        let Found { entries, library } = found?;
        let stays = ptr::eq(entries, &OWN_ENTRIES) || library.is_empty() || keep_loaded(&library);
        // SAFETY: the note points to a table of this version, which stays.
        stays.then(|| unsafe { &*entries })
    }

    unsafe extern "C" fn search_object(object: *mut libc::dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
        // SAFETY: the C library describes a loaded object, and `found` is the variable that the caller passed.
        unsafe {
            let object = &*object;
            let segments = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
            for segment in segments.iter().filter(|segment| segment.p_type == libc::PT_NOTE) {
                let start = ptr::with_exposed_provenance(object.dlpi_addr.wrapping_add(segment.p_vaddr) as usize);
                let notes = std::slice::from_raw_parts(start, segment.p_memsz as usize);
                if let Some(entries) = search_notes(notes, (segment.p_align as usize).max(4)) {
                    let library = CStr::from_ptr(object.dlpi_name).to_owned();
                    *found.cast() = Some(Found { entries, library });
                    return 1;
                }
            }
        }
        0
    }

    fn search_notes(mut notes: &[u8], alignment: usize) -> Option<*const Entries> {
        const HEADER: usize = 12;
        loop {
            let word = |offset: usize| Some(u32::from_ne_bytes(*notes.get(offset..)?.first_chunk()?));
            let name_end = HEADER + word(0)? as usize;
            let contents = name_end.next_multiple_of(alignment);
            if notes.get(HEADER..name_end)? == OWNER && word(8)? == ENTRIES_VERSION {
                let address = (notes.as_ptr().addr() + contents).wrapping_add_signed(word(contents)? as i32 as isize);
                return Some(ptr::with_exposed_provenance(address));
            }
            notes = notes.get((contents + word(4)? as usize).next_multiple_of(alignment)..)?;
        }
    }

    /// Takes a reference to the library that is never given back.
    fn keep_loaded(library: &CStr) -> bool {
        type Open = unsafe extern "C" fn(*const c_char, c_int) -> *mut c_void;
        // SAFETY: the function of that name has this type. To name it directly would draw a warning in a static link.
        unsafe {
            let open: Option<Open> = std::mem::transmute(libc::dlsym(libc::RTLD_DEFAULT, c"dlopen".as_ptr()));
            open.is_some_and(|open| !open(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD).is_null())
        }
    }
}
