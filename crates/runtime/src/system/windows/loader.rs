//! What is loaded into the process: the other copies of the runtime, and the code of the calls in progress.
//!
//! Each copy has a section with the place of its table. An exported symbol would keep MinGW's linker from exporting the
//! rest of a DLL.

use std::ffi::{CStr, OsStr, c_void};
use std::ops::Range;
use std::os::windows::ffi::OsStrExt;
use std::ptr;

use windows_sys::Win32::Foundation::HMODULE;
use windows_sys::Win32::System::Diagnostics::Debug::{IMAGE_NT_HEADERS64, IMAGE_SECTION_HEADER};
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleHandleExW, GetProcAddress,
    LoadLibraryW,
};
use windows_sys::Win32::System::ProcessStatus::K32EnumProcessModules;
use windows_sys::Win32::System::SystemServices::IMAGE_DOS_HEADER;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

pub use crate::system::common::{Frame, Search};

/// Those of this thread that have a name, the innermost first. Those that handle an exception are left out.
pub fn frames() -> Vec<Frame> {
    crate::system::common::frames_from(super::fault::ADDRESS.get())
}

/// The program or a DLL, by the address at which it starts.
#[derive(Clone, Copy)]
struct Module(HMODULE);

impl Module {
    /// In the order in which they were loaded.
    fn all() -> impl Iterator<Item = Module> {
        let mut handles = Vec::<HMODULE>::new();
        loop {
            let (room, mut bytes) = (size_of_val(&handles[..]) as u32, 0);
            // SAFETY: it writes no more than it is told to.
            unsafe { K32EnumProcessModules(GetCurrentProcess(), handles.as_mut_ptr(), room, &mut bytes) };
            handles.resize(bytes as usize / size_of::<HMODULE>(), ptr::null_mut());
            if bytes <= room {
                return handles.into_iter().map(Module);
            }
        }
    }

    fn headers(self) -> *const IMAGE_NT_HEADERS64 {
        // SAFETY: a loaded module starts with its headers.
        unsafe { self.0.byte_add((*self.0.cast::<IMAGE_DOS_HEADER>()).e_lfanew as usize).cast() }
    }

    fn addresses(self) -> Range<usize> {
        // SAFETY: the module is loaded.
        self.0.addr()..self.0.addr() + unsafe { (*self.headers()).OptionalHeader.SizeOfImage } as usize
    }

    fn section(self, name: &[u8; 8]) -> Option<*const c_void> {
        // SAFETY: the table of sections follows the headers.
        unsafe {
            let (file, optional) = ((*self.headers()).FileHeader, &raw const (*self.headers()).OptionalHeader);
            let first = optional.byte_add(file.SizeOfOptionalHeader.into()).cast::<IMAGE_SECTION_HEADER>();
            let found =
                std::slice::from_raw_parts(first, file.NumberOfSections.into()).iter().find(|it| it.Name == *name);
            found.map(|section| self.0.byte_add(section.VirtualAddress as usize).cast_const())
        }
    }
}

/// Finds only what a module exports.
///
/// # Safety
/// `F` is a pointer to the type of the function, or an integer of that size.
pub unsafe fn function<F>(name: &CStr, search: Search) -> Option<F> {
    let own = (frames as *const ()).addr();
    let earlier = match search {
        Search::All => 0,
        Search::Later => Module::all().position(|module| module.addresses().contains(&own))? + 1,
    };
    // SAFETY: the caller's promise.
    unsafe {
        let address = Module::all().skip(earlier).find_map(|module| GetProcAddress(module.0, name.as_ptr().cast()))?;
        Some(std::mem::transmute_copy(&address))
    }
}

/// Loads a library, whose symbols [`function`] then finds. It fails with the loader's message.
pub fn open(name: &OsStr) -> Result<(), String> {
    let wide: Vec<u16> = name.encode_wide().chain([0]).collect();
    // SAFETY: the name ends with a null character.
    match unsafe { LoadLibraryW(wide.as_ptr()) }.is_null() {
        true => Err(format!("{}: {}", name.display(), super::errors::cause(&std::io::Error::last_os_error()))),
        false => Ok(()),
    }
}

/// The addresses that the program and each of its libraries take, in the order in which they were loaded.
pub fn objects() -> Vec<Range<usize>> {
    Module::all().map(Module::addresses).collect()
}

/// A link here has no weak references.
macro_rules! weakly_linked {
    ($address:ident: $ty:ty = $symbol:literal) => {
        static $address: Option<$ty> = None;
    };
}
pub(crate) use weakly_linked;

/// All that the section holds.
#[repr(C)]
pub struct Publication<T: 'static> {
    pub version: u32,
    pub table: &'static T,
}

/// Lets [`first_published`] find the static `$table`, in any copy of the runtime.
macro_rules! publish {
    ($table:path: $ty:ty, $version:path) => {
        #[used]
        #[unsafe(link_section = ".rflang")]
        static PUBLICATION: $crate::system::loader::Publication<$ty> =
            $crate::system::loader::Publication { version: $version, table: &$table };
    };
}
pub(crate) use publish;

/// The table of this version in the module that was loaded first, which from now on stays loaded if it is not `own`.
pub fn first_published(version: u32, own: *const c_void) -> Option<*const c_void> {
    // SAFETY: only `publish` makes a section of that name.
    let publication = |module: Module| unsafe { module.section(b".rflang\0")?.cast::<Publication<c_void>>().as_ref() };
    let table = ptr::from_ref(Module::all().filter_map(publication).find(|it| it.version == version)?.table);
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    // SAFETY: with these flags it takes any address.
    (table == own || unsafe { GetModuleHandleExW(flags, table.cast(), &mut ptr::null_mut()) } != 0).then_some(table)
}
