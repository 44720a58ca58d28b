//! Entry points behind OpenMP's device directives, on the host.
//!
//! Each directive opens a `list`, adds its data to it, and then says what to do with them all. A `handle` is the
//! descriptor or the bare address of a pointer or an allocatable.

/// What is done with an item of a list. Those that libomptarget has too have its values.
pub mod map {
    pub const TO: i32 = 0x1;
    pub const FROM: i32 = 0x2;
    pub const ALWAYS: i32 = 0x4;
    pub const DELETE: i32 = 0x8;
    /// No clause names it, so a part of it that is on the device already will do.
    pub const IMPLICIT: i32 = 0x200;
    pub const PRESENT: i32 = 0x1000;
    /// It is the structure around a component that is listed, and is copied if it is new on the device.
    pub const ENCLOSING: i32 = 0x10_0000;
}

/// The number for a directive with no DEVICE clause.
pub const DEFAULT_DEVICE: i64 = i64::MIN;

/// A kernel that needs more words than this gets the address of a copy of them. CUDA allows 4 KiB of parameters.
pub const MOST_WORDS: usize = 480;

/// How many parameters come before a kernel's words: libomptarget's own, the teams, the threads and the device's number.
pub const LEADING_PARAMETERS: usize = 4;

/// What decides how many teams and threads run a kernel. Zero stands for a number that is not known or not asked for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub teams: i64,
    /// The most in each team.
    pub threads: i64,
    /// Of a loop that is shared among the teams.
    pub team_iterations: i64,
    /// Of a loop that is shared among the threads of each team, or else among all threads.
    pub thread_iterations: i64,
    /// Not zero in that latter case.
    pub is_composite: i64,
    /// What each thread takes from the device's heap for its private variables.
    pub heap_bytes: i64,
    /// What each thread combines with shared variables when it ends.
    pub reduced_bytes: i64,
}

crate::functions! {
    /// A new list, or null if the directive is to run on the host. The others do nothing with a null list.
    OPEN = rflang2_offload_open(device: I64, place: Ptr) -> Ptr;
    /// Adds the elements that a descriptor describes. `whole` is the address of the variable or the allocation that they
    /// are in, and `name` is a C string of the form `;NAME;FILE;LINE;COLUMN;;`.
    MAP = rflang2_offload_map(list: Ptr, whole: Ptr, descriptor: Ptr, how: I32, name: Ptr);
    /// Adds a handle. If the device has both it and its data, its copy there is to refer to the data there. On the
    /// host, it outlasts any copying.
    ATTACH = rflang2_offload_attach(list: Ptr, handle: Ptr, bytes: I64);
    /// 1 if the device has a copy of what is at an address.
    IS_PRESENT = rflang2_offload_is_present(list: Ptr, address: Ptr) -> I32;
    /// Maps the items. With `is_for_kernel`, those with one `whole` keep their distances.
    ENTER = rflang2_offload_enter(list: Ptr, is_for_kernel: I32);
    /// Unmaps the items.
    EXIT = rflang2_offload_exit(list: Ptr);
    /// Copies those items that the device has.
    UPDATE = rflang2_offload_update(list: Ptr);
    /// Frees the list.
    CLOSE = rflang2_offload_close(list: Ptr);
    /// What corresponds on the device to the `whole` of an item, or to any address that it has. Otherwise, the same address.
    DEVICE_ADDRESS = rflang2_offload_device_address(list: Ptr, address: Ptr) -> Ptr;
    /// Runs a kernel and waits for it. `demand` is a [`Demand`].
    LAUNCH = rflang2_offload_launch(list: Ptr, kernel: Ptr, words: Ptr, count: I64, demand: Ptr);
    /// 1 unless the number stands for the host.
    IS_DEVICE = rflang2_offload_is_device(device: I64) -> I32;
    /// The [`Kind`](crate::device::Kind) of what runs the caller.
    DEVICE_KIND = rflang2_device_kind() -> I32;
}
