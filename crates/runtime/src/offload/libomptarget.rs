//! The calls of libomptarget, and of libomp for its settings.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ops::Range;
use std::ptr;
use std::sync::{LazyLock, OnceLock};

use abi::device::BLOCK;
use abi::offload::{MOST_WORDS, map};

use super::grid::Grid;
use crate::program::stop::fail;
use crate::system::loader::{Search, function};

/// The bits of a map type that only libomptarget has.
pub const RETURNS_ADDRESS: i64 = 0x40;
/// It lies in the entry before it, whose count of references is the one that changes.
pub const MEMBER: i64 = 0xffff << 48;
const PARAMETER: i64 = 0x20;
const PRIVATE: i64 = 0x80;
const LITERAL: i64 = 0x100;

/// An `ident_t`.
#[repr(C)]
struct Origin {
    reserved: [i32; 4],
    /// `;FILE;PROCEDURE;LINE;COLUMN;;`
    text: *const c_char,
}

/// A `KernelArgsTy`.
#[repr(C)]
struct KernelArguments {
    version: u32,
    count: u32,
    bases: *const usize,
    starts: *const usize,
    sizes: *const usize,
    types: *const i64,
    names: *const c_void,
    mappers: *const c_void,
    iterations: u64,
    flags: u64,
    blocks: [u32; 3],
    threads: [u32; 3],
    shared_bytes: u32,
}

type Mover = unsafe extern "C" fn(
    &Origin,
    i64,
    i32,
    *mut usize,
    *const usize,
    *const usize,
    *const i64,
    *const *const c_char,
    *const c_void,
);

pub struct Library {
    begin: Mover,
    end: Mover,
    update: Mover,
    kernel: unsafe extern "C" fn(&Origin, i64, i32, i32, *const u8, &mut KernelArguments) -> i32,
    mapped_address: extern "C" fn(usize, i32) -> usize,
    copy: unsafe extern "C" fn(usize, usize, usize, usize, usize, i32, i32) -> i32,
    allocate: extern "C" fn(usize, i32) -> usize,
    free: unsafe extern "C" fn(usize, i32),
    device_count: extern "C" fn() -> i32,
}

impl Library {
    pub fn find() -> Option<&'static Library> {
        static FOUND: OnceLock<Option<Library>> = OnceLock::new();
        // SAFETY: these are the types of the functions.
        let look_up = || unsafe {
            Some(Library {
                begin: function(c"__tgt_target_data_begin_mapper", Search::All)?,
                end: function(c"__tgt_target_data_end_mapper", Search::All)?,
                update: function(c"__tgt_target_data_update_mapper", Search::All)?,
                kernel: function(c"__tgt_target_kernel", Search::All)?,
                mapped_address: function(c"omp_get_mapped_ptr", Search::All)?,
                copy: function(c"omp_target_memcpy", Search::All)?,
                allocate: function(c"omp_target_alloc", Search::All)?,
                free: function(c"omp_target_free", Search::All)?,
                device_count: function(c"omp_get_num_devices", Search::All)?,
            })
        };
        FOUND.get_or_init(look_up).as_ref()
    }

    pub fn device_count(&self) -> i64 {
        if policy() == DISABLED { 0 } else { (self.device_count)().into() }
    }
}

/// The result of a function of libomp that takes no argument, or 0 without one.
macro_rules! setting {
    ($name:literal) => {{
        static FOUND: LazyLock<Option<extern "C" fn() -> i32>> = LazyLock::new(|| {
            // SAFETY: that is the type of the function.
            unsafe { function($name, Search::All) }
        });
        FOUND.map_or(0, |ask| i64::from(ask()))
    }};
}

/// Values of OMP_TARGET_OFFLOAD.
const DISABLED: i64 = 0;
const MANDATORY: i64 = 2;

fn policy() -> i64 {
    setting!(c"__kmpc_get_target_offload")
}

pub fn is_mandatory() -> bool {
    policy() == MANDATORY
}

pub fn default_device() -> i64 {
    setting!(c"omp_get_default_device")
}

/// What OMP_NUM_TEAMS and OMP_TEAMS_THREAD_LIMIT ask for, or zeros.
pub fn team_settings() -> Grid {
    Grid { teams: setting!(c"omp_get_max_teams"), threads: setting!(c"omp_get_teams_thread_limit") }
}

/// The parallel arrays in which libomptarget takes a list.
#[derive(Default)]
pub struct Entries {
    /// With [`RETURNS_ADDRESS`], each becomes its address on the device.
    pub bases: Vec<usize>,
    starts: Vec<usize>,
    sizes: Vec<usize>,
    types: Vec<i64>,
    names: Vec<*const c_char>,
}

impl Entries {
    pub fn push(&mut self, bytes: &Range<usize>, how: i64, name: &'static CStr) {
        self.bases.push(bytes.start);
        self.starts.push(bytes.start);
        self.sizes.push(bytes.len());
        self.types.push(how);
        self.names.push(name.as_ptr());
    }
}

/// A device, as one directive uses it.
pub struct Device {
    library: &'static Library,
    pub number: i64,
    pub place: Option<&'static CStr>,
    origin: CString,
}

impl Device {
    pub fn new(library: &'static Library, number: i64, place: Option<&'static CStr>) -> Device {
        let text = place.map(CStr::to_string_lossy).unwrap_or_default();
        let (file, line) = text.rsplit_once(':').unwrap_or_default();
        let origin = CString::new(format!(";{};;{line};0;;", file.replace(';', "?"))).unwrap_or_default();
        Device { library, number, place, origin }
    }

    fn origin(&self) -> Origin {
        Origin { reserved: [0; 4], text: self.origin.as_ptr() }
    }

    fn hand_over(&self, mover: Mover, entries: &mut Entries) {
        let Entries { bases, starts, sizes, types, names } = entries;
        let Ok(count) = i32::try_from(bases.len()) else { fail(self.place, "this maps too many separate pieces") };
        if count > 0 {
            let origin = self.origin();
            let (starts, sizes) = (starts.as_ptr(), sizes.as_ptr());
            // SAFETY: the arrays are that long, and the program has listed storage of its own.
            unsafe {
                mover(
                    &origin,
                    self.number,
                    count,
                    bases.as_mut_ptr(),
                    starts,
                    sizes,
                    types.as_ptr(),
                    names.as_ptr(),
                    ptr::null(),
                )
            };
        }
    }

    pub fn begin(&self, entries: &mut Entries) {
        self.hand_over(self.library.begin, entries);
    }

    pub fn end(&self, entries: &mut Entries) {
        self.hand_over(self.library.end, entries);
    }

    pub fn update(&self, entries: &mut Entries) {
        self.hand_over(self.library.update, entries);
    }

    /// What corresponds to an address of the host, if anything does.
    pub fn address_of(&self, address: usize) -> Option<usize> {
        (address != 0).then(|| (self.library.mapped_address)(address, self.number as i32)).filter(|&it| it != 0)
    }

    /// Storage that corresponds to none of the host.
    pub fn allocate(&self, bytes: usize) -> usize {
        let address = Some((self.library.allocate)(bytes, self.number as i32)).filter(|&it| it != 0);
        address.unwrap_or_else(|| fail(self.place, format_args!("the device has no room for {bytes} bytes")))
    }

    /// It takes what [`allocate`](Self::allocate) gave.
    pub fn free(&self, address: usize) {
        // SAFETY: only the device's memory changes.
        unsafe { (self.library.free)(address, self.number as i32) }
    }

    /// `address` is that of a copy of at least so many bytes.
    pub fn write(&self, address: usize, bytes: &[u8]) {
        let start = bytes.as_ptr().expose_provenance();
        self.upload(address, &(start..start + bytes.len()));
    }

    /// Likewise for storage of the program, of which other threads may be defining parts.
    pub fn upload(&self, address: usize, bytes: &Range<usize>) {
        let host = (self.library.device_count)();
        // SAFETY: only the device's memory changes.
        if unsafe { (self.library.copy)(address, bytes.start, bytes.len(), 0, 0, self.number as i32, host) } != 0 {
            fail(self.place, "cannot write to the device");
        }
    }

    pub fn read(&self, address: usize, count: usize) -> Vec<u8> {
        let (host, mut bytes) = ((self.library.device_count)(), vec![0; count]);
        let start = bytes.as_mut_ptr().expose_provenance();
        // SAFETY: the vector has room for them.
        if unsafe { (self.library.copy)(start, address, count, 0, 0, host, self.number as i32) } != 0 {
            fail(self.place, "cannot read from the device");
        }
        bytes
    }

    pub fn launch(&self, kernel: *const u8, grid: Grid, words: &[usize]) {
        let mut entries = Entries::default();
        let is_spilled = words.len() > MOST_WORDS;
        let leading = [grid.teams, grid.threads, self.number].map(|number| number as usize);
        for &word in leading.iter().chain(if is_spilled { &[] } else { words }) {
            entries.push(&(word..word), PARAMETER | LITERAL, c"");
        }
        if is_spilled {
            let start = words.as_ptr().expose_provenance();
            entries.push(&(start..start + size_of_val(words)), PARAMETER | PRIVATE | i64::from(map::TO), c"");
        }
        let size = grid.teams * grid.threads;
        let (blocks, width) = ((size + BLOCK - 1) / BLOCK, size.min(BLOCK));
        let mut arguments = KernelArguments {
            version: 3,
            count: entries.bases.len() as u32,
            bases: entries.bases.as_ptr(),
            starts: entries.starts.as_ptr(),
            sizes: entries.sizes.as_ptr(),
            types: entries.types.as_ptr(),
            names: ptr::null(),
            mappers: ptr::null(),
            iterations: 0,
            flags: 0,
            blocks: [blocks as u32, 1, 1],
            threads: [width as u32, 1, 1],
            shared_bytes: 0,
        };
        // SAFETY: the arrays are that long, and the kernel has a parameter for each entry.
        if unsafe {
            (self.library.kernel)(&self.origin(), self.number, blocks as i32, width as i32, kernel, &mut arguments)
        } != 0
        {
            fail(self.place, "the device cannot run this kernel");
        }
    }
}
