//! Entry points behind coarrays, named and divided as in the Parallel Runtime Interface for Fortran (PRIF).
//!
//! The library runs one image. An `I32` result is a value for STAT=, and a `team` is the integer in a TEAM_TYPE.
//!
//! Data of a coarray is named by an `image`, which is an index in the initial team or [`OWN_IMAGE`], and by the address
//! that the corresponding data has on the calling image. The `data` of a collective is a descriptor.

/// Stands for a TEAM argument that is absent.
pub const CURRENT_TEAM: i64 = -1;

/// The `image` of a variable that is not coindexed.
pub const OWN_IMAGE: i64 = 0;

/// Stands for a RESULT_IMAGE argument that is absent.
pub const EVERY_IMAGE: i64 = i64::MIN;

/// The values of LEVEL in GET_TEAM, as ISO_FORTRAN_ENV has them.
pub mod level {
    pub const INITIAL: i32 = -1;
    pub const PARENT: i32 = -2;
    pub const CURRENT: i32 = -3;
}

/// Values of STAT=. The first two are those of ISO_FORTRAN_ENV.
pub mod stat {
    pub const LOCKED: i32 = 1;
    pub const UNLOCKED: i32 = 3;
    pub const NO_SUCH_IMAGE: i32 = 111;
    pub const NO_SUCH_TEAM: i32 = 112;
    /// Only another image could end the wait.
    pub const DEADLOCK: i32 = 113;
}

crate::functions! {
    NUM_IMAGES = rflang2_prif_num_images(team: I64) -> I64;
    THIS_IMAGE = rflang2_prif_this_image(team: I64) -> I64;
    /// The `image` that has this index in a team.
    INITIAL_TEAM_INDEX = rflang2_prif_initial_team_index(index: I64, team: I64) -> I64;

    /// Storage for an allocatable coarray, or null if there is none or `bytes` is negative. `cobounds` has a lower and
    /// an upper one, as 64-bit integers, for each codimension.
    ALLOCATE_COARRAY = rflang2_prif_allocate_coarray(bytes: I64, cobounds: Ptr, corank: I64) -> Ptr;
    /// Gives the copy at `address` the cobounds and the team of the coarray at `original`.
    COPY_COARRAY = rflang2_prif_copy_coarray(address: Ptr, original: Ptr);
    /// Says which allocatable variable has a coarray now, and which function of `handle` deallocates it.
    HOLD_COARRAY = rflang2_prif_hold_coarray(handle: Ptr, deallocate: Ptr);
    /// Forgets the coarray of a variable. The caller then frees the address that `handle` starts with, so a library
    /// whose storage is not from `malloc` makes that null.
    DEALLOCATE_COARRAY = rflang2_prif_deallocate_coarray(handle: Ptr);
    /// Reads back the cobounds of the allocatable coarray that `address` lies in.
    COBOUNDS = rflang2_prif_cobounds(address: Ptr, cobounds: Ptr, corank: I64);
    /// 1 if there is a coarray at `address` that the current team allocated.
    IS_OF_CURRENT_TEAM = rflang2_prif_is_of_current_team(address: Ptr) -> I32;

    GET = rflang2_prif_get(image: I64, address: Ptr, buffer: Ptr, bytes: I64) -> I32;
    PUT = rflang2_prif_put(image: I64, address: Ptr, buffer: Ptr, bytes: I64) -> I32;
    /// `section` is a descriptor, whose elements follow each other in `buffer`.
    GET_STRIDED = rflang2_prif_get_strided(image: I64, section: Ptr, buffer: Ptr) -> I32;
    PUT_STRIDED = rflang2_prif_put_strided(image: I64, section: Ptr, buffer: Ptr) -> I32;

    SYNC_ALL = rflang2_prif_sync_all() -> I32;
    SYNC_MEMORY = rflang2_prif_sync_memory() -> I32;
    /// `images` is a descriptor, or null for all.
    SYNC_IMAGES = rflang2_prif_sync_images(images: Ptr) -> I32;
    SYNC_TEAM = rflang2_prif_sync_team(team: I64) -> I32;
    /// Waits for the lock, unless there is an `acquired`: an `I32` that becomes 1 or 0.
    LOCK = rflang2_prif_lock(image: I64, variable: Ptr, acquired: Ptr) -> I32;
    UNLOCK = rflang2_prif_unlock(image: I64, variable: Ptr) -> I32;
    EVENT_POST = rflang2_prif_event_post(image: I64, variable: Ptr) -> I32;
    EVENT_WAIT = rflang2_prif_event_wait(variable: Ptr, until_count: I64) -> I32;
    /// `count` is an `I64`.
    EVENT_QUERY = rflang2_prif_event_query(variable: Ptr, count: Ptr) -> I32;

    /// Here and below, `atom` and the values after it are integers of `bytes` bytes. `old` gets what `atom` was.
    ATOMIC_REF = rflang2_prif_atomic_ref(image: I64, atom: Ptr, bytes: I64, old: Ptr) -> I32;
    ATOMIC_CAS = rflang2_prif_atomic_cas(image: I64, atom: Ptr, bytes: I64, compare: Ptr, new: Ptr, old: Ptr) -> I32;
    /// Here and below, `old` is null if it is not wanted.
    ATOMIC_DEFINE = rflang2_prif_atomic_define(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_ADD = rflang2_prif_atomic_add(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_AND = rflang2_prif_atomic_and(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_OR = rflang2_prif_atomic_or(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_XOR = rflang2_prif_atomic_xor(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;

    /// The images of the collectives are indexes in the current team.
    CO_BROADCAST = rflang2_prif_co_broadcast(data: Ptr, source_image: I64) -> I32;
    CO_SUM = rflang2_prif_co_sum(data: Ptr, result_image: I64) -> I32;
    CO_MIN = rflang2_prif_co_min(data: Ptr, result_image: I64) -> I32;
    CO_MAX = rflang2_prif_co_max(data: Ptr, result_image: I64) -> I32;
    /// `combine(operation, data, left, right)` calls the user's `operation` with the elements at the last two
    /// addresses, and stores the result at `left`.
    CO_REDUCE = rflang2_prif_co_reduce(data: Ptr, result_image: I64, combine: Ptr, operation: Ptr) -> I32;

    FORM_TEAM = rflang2_prif_form_team(number: I64, team: Ptr, new_index: I64) -> I32;
    CHANGE_TEAM = rflang2_prif_change_team(team: I64) -> I32;
    /// Deallocates the coarrays that the team allocated.
    END_TEAM = rflang2_prif_end_team() -> I32;
    GET_TEAM = rflang2_prif_get_team(level: I32) -> I64;
    TEAM_NUMBER = rflang2_prif_team_number(team: I64) -> I64;
    /// The team that a TEAM_NUMBER names: the initial one, or a sibling of the current one.
    NUMBERED_TEAM = rflang2_prif_numbered_team(number: I64) -> I64;
}
