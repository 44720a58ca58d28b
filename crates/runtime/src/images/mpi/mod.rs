//! The little of MPI that images need. It is loaded when the program starts, so one executable serves every library.

mod family;
mod launcher;
mod window;

use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::sync::OnceLock;

use self::family::{Constants, Family};
pub use self::launcher::Launcher;
pub use self::window::Window;
use super::{Rank, fail};
use crate::system::loader::{self, Search};
use crate::system::process;

pub const ADVICE: &str = "Use the mpirun of the MPI that the program loads, or name a library in RFLANG_MPI_LIBRARY";

const THREAD_MULTIPLE: c_int = 3;

/// An address in Open MPI, and in MPICH an integer, which travels in the same register.
type Handle = usize;

/// Where MPI puts a new handle of either size.
#[repr(C)]
#[derive(Clone, Copy)]
union NewHandle {
    address: usize,
    number: u32,
}

/// Larger than that of any library.
type Status = [c_int; 16];

macro_rules! functions {
    ($($name:ident($($parameter:ty),*);)*) => {
        #[allow(non_snake_case)]
        struct Functions { $($name: unsafe extern "C" fn($($parameter),*) -> c_int,)* }

        impl Functions {
            /// The program itself may define some of these names, to pass them on.
            fn find() -> Result<Functions, &'static str> {
                Ok(Functions { $($name: {
                    let name = concat!("PMPI_", stringify!($name), "\0");
                    let symbol = CStr::from_bytes_with_nul(name.as_bytes()).expect("it ends with a null");
                    // SAFETY: MPI's standard gives the function this type.
                    unsafe { loader::function(symbol, Search::Later) }.ok_or(name)?
                },)* })
            }
        }
    };
}

functions! {
    Initialized(*mut c_int);
    Finalized(*mut c_int);
    Init_thread(*mut c_void, *mut c_void, c_int, *mut c_int);
    Query_thread(*mut c_int);
    Finalize();
    Error_string(c_int, *mut u8, *mut c_int);
    Abort(Handle, c_int);
    Comm_dup(Handle, *mut NewHandle);
    Comm_split_type(Handle, c_int, c_int, Handle, *mut NewHandle);
    Comm_free(*mut NewHandle);
    Comm_rank(Handle, *mut c_int);
    Comm_size(Handle, *mut c_int);
    Comm_set_errhandler(Handle, Handle);
    Allgather(*const c_void, c_int, Handle, *mut c_void, c_int, Handle, Handle);
    Isend(*const u8, c_int, Handle, c_int, c_int, Handle, *mut NewHandle);
    Test(*mut NewHandle, *mut c_int, *mut Status);
    Iprobe(c_int, c_int, Handle, *mut c_int, *mut Status);
    Get_count(*const Status, Handle, *mut c_int);
    Recv(*mut u8, c_int, Handle, c_int, c_int, Handle, *mut Status);
    Type_create_hindexed_block(c_int, c_int, *const usize, Handle, *mut NewHandle);
    Type_commit(*mut NewHandle);
    Type_free(*mut NewHandle);
    Win_create_dynamic(Handle, Handle, *mut NewHandle);
    Win_set_errhandler(Handle, Handle);
    Win_attach(Handle, usize, usize);
    Win_lock_all(c_int, Handle);
    Win_unlock_all(Handle);
    Win_flush(c_int, Handle);
    Win_flush_local(c_int, Handle);
    Win_sync(Handle);
    Win_free(*mut NewHandle);
    Get(*mut u8, c_int, Handle, c_int, usize, c_int, Handle, Handle);
    Put(*const u8, c_int, Handle, c_int, usize, c_int, Handle, Handle);
    Fetch_and_op(*const u32, *mut u32, Handle, c_int, usize, Handle, Handle);
    Compare_and_swap(*const u32, *const u32, *mut u32, Handle, c_int, usize, Handle);
}

pub struct Library {
    family: Family,
    functions: Functions,
    constants: Constants,
    pub thread_level: c_int,
    /// The program started MPI before the images could, and so it ends it too.
    is_borrowed: bool,
}

static LIBRARY: OnceLock<Library> = OnceLock::new();

fn check(code: c_int) {
    if code != 0 {
        // Longer than any library's longest.
        let (mut text, mut length) = ([0; 4096], 0);
        // SAFETY: the arguments are what MPI's standard asks for.
        Library::started().map(|it| unsafe { (it.functions.Error_string)(code, text.as_mut_ptr(), &mut length) });
        fail(format_args!("a call of MPI failed with the code {code}: {}", text[..length as usize].escape_ascii()));
    }
}

/// What a call stores in an integer.
fn integer_from(call: impl FnOnce(*mut c_int) -> c_int) -> c_int {
    let mut answer = 0;
    check(call(&mut answer));
    answer
}

impl Library {
    pub fn started() -> Option<&'static Library> {
        LIBRARY.get()
    }

    pub fn start(launcher: &Launcher) -> &'static Library {
        if Family::loaded().is_none() {
            load(launcher);
        }
        let family = Family::loaded().unwrap_or_else(|| fail("the MPI library is neither Open MPI nor a kin of MPICH"));
        if let Some(expected) = launcher.family.filter(|&expected| expected != family) {
            fail(format_args!("the launcher is {expected}'s, but the program has loaded {family}. {ADVICE}"));
        }
        let lacks = |name: &str| -> ! { fail(format_args!("the MPI library lacks {}", name.trim_end_matches('\0'))) };
        let functions = Functions::find().unwrap_or_else(|name| lacks(name));
        let constants = family.constants().unwrap_or_else(|name| lacks(&name));
        // SAFETY: here and in all of this module, the arguments are what MPI's standard asks for.
        let is_borrowed = integer_from(|flag| unsafe { (functions.Initialized)(flag) }) != 0;
        // SAFETY: as above.
        let thread_level = integer_from(|level| unsafe {
            match is_borrowed {
                true => (functions.Query_thread)(level),
                false => (functions.Init_thread)(ptr::null_mut(), ptr::null_mut(), THREAD_MULTIPLE, level),
            }
        });
        LIBRARY.get_or_init(|| Library { family, functions, constants, thread_level, is_borrowed })
    }

    /// Whether a thread of the runtime may call it while the program does.
    pub fn allows_threads(&self) -> bool {
        self.thread_level == THREAD_MULTIPLE
    }

    pub fn has_ended(&self) -> bool {
        // SAFETY: as above.
        integer_from(|flag| unsafe { (self.functions.Finalized)(flag) }) != 0
    }

    pub fn end(&self) {
        if !self.is_borrowed && !self.has_ended() {
            // SAFETY: as above.
            unsafe { (self.functions.Finalize)() };
        }
    }

    /// Has the launcher end every image.
    pub fn abort(&self, status: c_int) {
        // SAFETY: as above.
        unsafe { (self.functions.Abort)(self.constants.world, status) };
    }

    /// The handle that a call makes, with MPI's own form of it, or the call's code.
    fn handle_from(&self, call: impl FnOnce(*mut NewHandle) -> c_int) -> Result<(Handle, NewHandle), c_int> {
        let mut new = NewHandle { address: 0 };
        match call(&mut new) {
            // SAFETY: both fields are plain data.
            0 => Ok((unsafe { if self.family == Family::Mpich { new.number as usize } else { new.address } }, new)),
            code => Err(code),
        }
    }

    fn required_handle(&self, call: impl FnOnce(*mut NewHandle) -> c_int) -> (Handle, NewHandle) {
        self.handle_from(call).inspect_err(|&code| check(code)).expect("the check has ended the program")
    }
}

fn load(launcher: &Launcher) {
    let named = process::var_os("RFLANG_MPI_LIBRARY").filter(|name| !name.is_empty());
    let usual = Family::ALL.into_iter().filter(|&family| launcher.family.is_none_or(|it| it == family));
    let names = named.map_or_else(|| usual.flat_map(Family::libraries).map(Into::into).collect(), |name| vec![name]);
    let mut failures: Vec<String> = names.iter().map_while(|name| loader::open(name).err()).collect();
    if failures.len() == names.len() {
        failures.dedup();
        fail(format_args!("cannot load MPI: {}. {ADVICE}", failures.join("; ")));
    }
}

/// All the images, with messages that the program's own cannot be taken for.
#[derive(Clone, Copy)]
pub struct Communicator {
    pub library: &'static Library,
    handle: Handle,
    pub rank: Rank,
    pub size: usize,
}

/// A message that is on its way.
pub struct Sending {
    request: NewHandle,
    _bytes: Vec<u8>,
}

impl Communicator {
    pub fn of_world(library: &'static Library) -> Communicator {
        let functions = &library.functions;
        // SAFETY: as above.
        unsafe {
            let (handle, _) = library.required_handle(|new| (functions.Comm_dup)(library.constants.world, new));
            check((functions.Comm_set_errhandler)(handle, library.constants.errors_return));
            let rank = integer_from(|rank| (functions.Comm_rank)(handle, rank)) as Rank;
            Communicator {
                library,
                handle,
                rank,
                size: integer_from(|size| (functions.Comm_size)(handle, size)) as usize,
            }
        }
    }

    /// The words of each image, in the order of their ranks. Every image calls it, with as many words.
    pub fn gather(&self, own: &[usize]) -> Vec<usize> {
        let mut all = vec![0; own.len() * self.size];
        let (bytes, byte) = (size_of_val(own) as c_int, self.library.constants.byte);
        let (from, to) = (own.as_ptr().cast(), all.as_mut_ptr().cast());
        // SAFETY: as above.
        check(unsafe { (self.library.functions.Allgather)(from, bytes, byte, to, bytes, byte, self.handle) });
        all
    }

    pub fn all_agree(&self, holds: bool) -> bool {
        !self.gather(&[holds.into()]).contains(&0)
    }

    pub fn is_on_one_machine(&self) -> bool {
        let Library { functions, constants, .. } = self.library;
        // SAFETY: as above.
        unsafe {
            let split =
                |new| (functions.Comm_split_type)(self.handle, constants.shared_type, 0, constants.no_info, new);
            let (neighbours, mut held) = self.library.required_handle(split);
            let count = integer_from(|size| (functions.Comm_size)(neighbours, size));
            check((functions.Comm_free)(&mut held));
            count as usize == self.size
        }
    }

    pub fn send(&self, to: Rank, tag: c_int, bytes: Vec<u8>) -> Sending {
        let Library { functions, constants, .. } = self.library;
        let count =
            c_int::try_from(bytes.len()).unwrap_or_else(|_| fail("an element is too large for a message of MPI"));
        // SAFETY: as above. The bytes stay where they are until the request is complete.
        let send = |new| unsafe {
            (functions.Isend)(bytes.as_ptr(), count, constants.byte, to as c_int, tag, self.handle, new)
        };
        Sending { request: self.library.required_handle(send).1, _bytes: bytes }
    }

    pub fn is_complete(&self, sending: &mut Sending) -> bool {
        // SAFETY: as above.
        integer_from(|flag| unsafe { (self.library.functions.Test)(&mut sending.request, flag, &mut [0; _]) }) != 0
    }

    /// The sender, the tag and the bytes of a message that has come. Those of one sender keep their order. Only one
    /// thread at a time may call it.
    pub fn receive(&self) -> Option<(Rank, c_int, Vec<u8>)> {
        const ANY_TAG: c_int = -1;
        let Library { functions, constants, .. } = self.library;
        let mut status: Status = [0; _];
        // SAFETY: as above.
        unsafe {
            if integer_from(|flag| (functions.Iprobe)(constants.any_source, ANY_TAG, self.handle, flag, &mut status))
                == 0
            {
                return None;
            }
            let (source, tag) = (status[constants.source_in_status], status[constants.source_in_status + 1]);
            let count = integer_from(|count| (functions.Get_count)(&status, constants.byte, count));
            let mut bytes = vec![0; count as usize];
            check((functions.Recv)(bytes.as_mut_ptr(), count, constants.byte, source, tag, self.handle, &mut status));
            Some((source as Rank, tag, bytes))
        }
    }
}
