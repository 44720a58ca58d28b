//! Entry points behind coarrays, divided much as in the Parallel Runtime Interface for Fortran (PRIF).
//!
//! An `image` is an index in the initial team, or [`OWN_IMAGE`] for the calling one. An `address` that comes with it is
//! one that the data has on that image. A `team` is the integer in a TEAM_TYPE, and a `place` a C string that names the
//! statement. An `I32` result is a value for STAT=, unless something else is said.

/// Stands for a TEAM argument that is absent.
pub const CURRENT_TEAM: i64 = -1;

pub const OWN_IMAGE: i64 = 0;

/// Stands for RESULT_IMAGE or NEW_INDEX= if it is absent.
pub const NO_INDEX: i64 = i64::MIN;

/// The room that [`EXPLAIN`] needs.
pub const EXPLANATION_SIZE: usize = 200;

/// A program runs on many images only if it defines this symbol.
pub const MANY_IMAGES: &str = "rflang2_many_images";

/// The linker gives each of these functions to the runtime, which then forwards the calls that are not its business.
pub const MPI_INTERCEPTED: [(&str, &str); 3] = [
    ("MPI_Init", "rflang2_prif_mpi_init"),
    ("MPI_Init_thread", "rflang2_prif_mpi_init_thread"),
    ("MPI_Finalize", "rflang2_prif_mpi_finalize"),
];

/// Likewise. With these, any code may free what lies in memory that the images share.
pub const HEAP_INTERCEPTED: [(&str, &str); 3] = [
    ("free", "rflang2_prif_free"),
    ("realloc", "rflang2_prif_realloc"),
    ("malloc_usable_size", "rflang2_prif_usable_size"),
];

/// The symbol of a [`Reach`].
pub const REACH: &str = "rflang2_prif_reach";

/// Lets compiled code reach the data of other images with no call. While it is all zeros, the calls do the same.
#[repr(C)]
pub struct Reach {
    /// An address of any image that lies here can be used as it is.
    pub near_start: usize,
    pub near_size: usize,
    /// A coarray of this image that lies here is at a constant distance from that of each other image.
    pub own_start: usize,
    pub own_size: usize,
    /// The images of the current team.
    pub count: usize,
    pub members: *const Member,
}

#[repr(C)]
pub struct Member {
    pub image: i64,
    pub distance: isize,
}

/// The bytes that each codimension takes before the data of an allocatable coarray: a lower and an upper cobound.
pub const COBOUNDS_SIZE: usize = 16;

/// What the program does with data that it borrows.
pub mod intent {
    pub const READ: i32 = 0;
    /// Only the elements that it changes go back.
    pub const UPDATE: i32 = 1;
    /// It defines all of it, and reads nothing.
    pub const OVERWRITE: i32 = 2;
}

/// The values of LEVEL in GET_TEAM, as ISO_FORTRAN_ENV has them.
pub mod level {
    pub const INITIAL: i32 = -1;
    pub const PARENT: i32 = -2;
    pub const CURRENT: i32 = -3;
}

/// Values of STAT=. The first six are those of ISO_FORTRAN_ENV.
pub mod stat {
    pub const LOCKED: i32 = 1;
    pub const LOCKED_OTHER_IMAGE: i32 = 2;
    pub const UNLOCKED: i32 = 3;
    pub const STOPPED_IMAGE: i32 = 6000;
    pub const FAILED_IMAGE: i32 = 6001;
    pub const UNLOCKED_FAILED_IMAGE: i32 = 6002;
    pub const NO_SUCH_IMAGE: i32 = 111;
    pub const NO_SUCH_TEAM: i32 = 112;
    /// Only another image could end the wait, and none is running.
    pub const DEADLOCK: i32 = 113;
    /// The images are at statements that do not belong together, or give them data that does not agree.
    pub const MISMATCH: i32 = 114;
    pub const SHAPES_DIFFER: i32 = 115;
    pub const REPEATED_IMAGE: i32 = 116;
}

crate::functions! {
    /// Called before the program starts, for each coarray that is not allocatable.
    NOTE_STATIC_COARRAY = rflang2_prif_note_static_coarray(address: Ptr, bytes: I64);
    /// Called then by a file that reaches through an allocatable or pointer component of a coindexed object.
    NOTE_INDIRECT_ACCESS = rflang2_prif_note_indirect_access();
    /// Writes the message for a value of STAT= as a C string, and gives its length. `statement` is a C string too.
    EXPLAIN = rflang2_prif_explain(code: I32, statement: Ptr, message: Ptr) -> I64;

    NUM_IMAGES = rflang2_prif_num_images(team: I64) -> I64;
    THIS_IMAGE = rflang2_prif_this_image(team: I64) -> I64;
    /// The `image` that has this index in a team.
    INITIAL_TEAM_INDEX = rflang2_prif_initial_team_index(index: I64, team: I64, place: Ptr) -> I64;
    IMAGE_STATUS = rflang2_prif_image_status(index: I64, team: I64, place: Ptr) -> I32;
    /// Lists, as 64-bit integers, the indexes in a team for which IMAGE_STATUS is `status`. It gives their number.
    IMAGES_WITH_STATUS = rflang2_prif_images_with_status(status: I32, team: I64, indexes: Ptr) -> I64;
    FAIL_IMAGE = rflang2_prif_fail_image(place: Ptr) -> Never;

    /// Storage for an allocatable coarray, with `cobounds` copied before it. If there is none, or `bytes` is negative, it
    /// gives null. It sets `status`, an `I32`. The images compare their `shape`, which is a checksum or zero.
    ALLOCATE_COARRAY =
        rflang2_prif_allocate_coarray(bytes: I64, cobounds: Ptr, corank: I64, shape: I64, status: Ptr) -> Ptr;
    /// Storage with the cobounds of the coarray at `original`, for a copy that only this image has.
    COPY_COARRAY = rflang2_prif_copy_coarray(bytes: I64, original: Ptr, place: Ptr) -> Ptr;
    /// Says which allocatable variable has a coarray now, and which function of `handle` deallocates it.
    HOLD_COARRAY = rflang2_prif_hold_coarray(handle: Ptr, deallocate: Ptr);
    /// Waits until no image uses the coarray.
    BEGIN_DEALLOCATION = rflang2_prif_begin_deallocation(address: Ptr) -> I32;
    DEALLOCATE_COARRAY = rflang2_prif_deallocate_coarray(address: Ptr);

    /// Where an image has what corresponds to data in a coarray of this one. Null if that is no coarray.
    CORRESPONDING = rflang2_prif_corresponding(image: I64, own: Ptr) -> Ptr;
    /// For STAT= in an image selector.
    ACCESS_STATUS = rflang2_prif_access_status(image: I64) -> I32;
    GET = rflang2_prif_get(image: I64, address: Ptr, buffer: Ptr, bytes: I64, place: Ptr);
    /// A contiguous copy of what a descriptor describes on an image, which lasts until [`GIVE_BACK`].
    BORROW = rflang2_prif_borrow(image: I64, section: Ptr, intent: I32, place: Ptr) -> Ptr;
    /// The same for `count` elements of `bytes` each, whose addresses are listed.
    BORROW_LISTED =
        rflang2_prif_borrow_listed(image: I64, list: Ptr, count: I64, bytes: I64, intent: I32, place: Ptr) -> Ptr;
    GIVE_BACK = rflang2_prif_give_back(copy: Ptr, is_postponed: I32);
    /// Gives the image now what has been changed in a copy, if there is one at this address.
    WRITE_BACK = rflang2_prif_write_back(address: Ptr);
    /// What GIVE_BACK and NOTIFY postpone between these two is done by the second.
    BEGIN_POSTPONING = rflang2_prif_begin_postponing();
    END_POSTPONING = rflang2_prif_end_postponing();
    /// Makes the addendum in a copy of another image's descriptor name the type and the length parameters of this one.
    TRANSLATE_ADDENDUM = rflang2_prif_translate_addendum(image: I64, descriptor: Ptr);

    SYNC_ALL = rflang2_prif_sync_all() -> I32;
    SYNC_MEMORY = rflang2_prif_sync_memory() -> I32;
    /// `images` is a descriptor of indexes in the current team, or null for all.
    SYNC_IMAGES = rflang2_prif_sync_images(images: Ptr) -> I32;
    SYNC_TEAM = rflang2_prif_sync_team(team: I64) -> I32;
    /// Waits for the lock, unless there is an `acquired`: an `I32` that becomes 1 or 0.
    LOCK = rflang2_prif_lock(image: I64, address: Ptr, acquired: Ptr) -> I32;
    UNLOCK = rflang2_prif_unlock(image: I64, address: Ptr) -> I32;
    /// `guard` is a static coarray of four bytes, of which each construct has its own.
    CRITICAL = rflang2_prif_critical(guard: Ptr) -> I32;
    END_CRITICAL = rflang2_prif_end_critical(guard: Ptr);
    EVENT_POST = rflang2_prif_event_post(image: I64, address: Ptr) -> I32;
    NOTIFY = rflang2_prif_notify(image: I64, own: Ptr, is_postponed: I32);
    EVENT_WAIT = rflang2_prif_event_wait(own: Ptr, until_count: I64) -> I32;
    /// `count` is an `I64`.
    EVENT_QUERY = rflang2_prif_event_query(own: Ptr, count: Ptr) -> I32;

    /// Here and below, `atom` and the values after it are integers of `bytes` bytes. `old` gets what `atom` was.
    ATOMIC_REF = rflang2_prif_atomic_ref(image: I64, atom: Ptr, bytes: I64, old: Ptr) -> I32;
    ATOMIC_CAS = rflang2_prif_atomic_cas(image: I64, atom: Ptr, bytes: I64, compare: Ptr, new: Ptr, old: Ptr) -> I32;
    /// Here and below, `old` is null if it is not wanted.
    ATOMIC_DEFINE = rflang2_prif_atomic_define(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_ADD = rflang2_prif_atomic_add(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_AND = rflang2_prif_atomic_and(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_OR = rflang2_prif_atomic_or(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;
    ATOMIC_XOR = rflang2_prif_atomic_xor(image: I64, atom: Ptr, bytes: I64, value: Ptr, old: Ptr) -> I32;

    /// The `data` of a collective is a descriptor, and its images are indexes in the current team.
    CO_BROADCAST = rflang2_prif_co_broadcast(data: Ptr, source_image: I64) -> I32;
    /// `combine(operation, data, left, right, count)` combines each of `count` elements at `left` with one at `right`.
    CO_REDUCE = rflang2_prif_co_reduce(data: Ptr, result_image: I64, combine: Ptr, operation: Ptr) -> I32;

    FORM_TEAM = rflang2_prif_form_team(number: I64, team: Ptr, new_index: I64) -> I32;
    CHANGE_TEAM = rflang2_prif_change_team(team: I64) -> I32;
    /// Deallocates the coarrays that the team allocated.
    END_TEAM = rflang2_prif_end_team() -> I32;
    GET_TEAM = rflang2_prif_get_team(level: I32) -> I64;
    TEAM_NUMBER = rflang2_prif_team_number(team: I64) -> I64;
    /// The team that a TEAM_NUMBER names: the initial one, or a sibling of the current one.
    NUMBERED_TEAM = rflang2_prif_numbered_team(number: I64, place: Ptr) -> I64;
}
