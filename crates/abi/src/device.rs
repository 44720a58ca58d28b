//! What code on a device can call, beside the part of the runtime that the device's library repeats.
//!
//! A kernel runs on a grid of teams with equally many threads. No thread ever waits for another, except for a lock that
//! one is holding, so a device may also run them one after the other.

/// What runs some code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Host = 0,
    /// libomptarget's plugin for the host's own processor, whose devices have memory of their own.
    Processor = 1,
    NvidiaGpu = 2,
}

/// A GPU runs the grid in blocks of at most this many threads, for which any kernel has registers enough.
pub const BLOCK: i64 = 256;

/// The lock of the intrinsic reductions of a team. A team that runs one on a device has one thread, and needs none.
pub const TEAM_LOCK: &str = "critical..reduction";

crate::functions! {
    /// How many of the grid's `size` threads the caller is to run.
    TURNS = rflang2_device_turns(size: I64) -> I64;
    /// Makes the caller one of them.
    BEGIN = rflang2_device_begin(teams: I64, threads: I64, number: I64, turn: I64);
    TEAMS = rflang2_device_teams() -> I64;
    /// In each team.
    THREADS = rflang2_device_threads() -> I64;
    /// Of this thread in the whole grid, from zero. Those of a team are consecutive.
    POSITION = rflang2_device_position() -> I64;
    /// Of the device.
    NUMBER = rflang2_device_number() -> I64;
    /// Adds to the number of parallel regions around this thread, and gives the sum. Only the first has several threads.
    NEST = rflang2_device_nest(change: I32) -> I32;
    /// 1 if no other thread can reach the address, which a GPU's atomic instructions cannot either.
    IS_LOCAL = rflang2_device_is_local(address: Ptr) -> I32;
    FENCE = rflang2_device_fence();
    SECONDS = rflang2_device_seconds() -> F64;
    /// Like `malloc` and `free`.
    TAKE = rflang2_device_take(bytes: I64) -> Ptr;
    GIVE = rflang2_device_give(memory: Ptr);
    /// Shows a C string, and ends the program.
    ABORT = rflang2_device_abort(message: Ptr, status: I32) -> Never;
}

/// Those above, which each kind of device has in LLVM IR.
pub const PRIMITIVES: [crate::function::Function; 13] =
    [TURNS, BEGIN, TEAMS, THREADS, POSITION, NUMBER, NEST, IS_LOCAL, FENCE, SECONDS, TAKE, GIVE, ABORT];

crate::functions! {
    /// The lock is an integer of four bytes, initially zero.
    LOCK = rflang2_device_lock(lock: Ptr);
    UNLOCK = rflang2_device_unlock(lock: Ptr);
}
