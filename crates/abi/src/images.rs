//! Entry points behind coarrays, named and divided as in the Parallel Runtime Interface for Fortran (PRIF).
//!
//! The library runs one image. An `I32` result is a value for STAT=, and a `team` is the integer in a TEAM_TYPE.

/// Stands for a TEAM argument that is absent.
pub const CURRENT_TEAM: i64 = -1;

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

    /// Records the cobounds of the allocatable coarray whose data is at `address`: a lower and an upper one, as
    /// 64-bit integers, for each codimension.
    ALLOCATE_COARRAY = rflang2_prif_allocate_coarray(address: Ptr, cobounds: Ptr, corank: I64);
    /// Gives the copy at `address` the cobounds and the team of the coarray at `original`.
    COPY_COARRAY = rflang2_prif_copy_coarray(address: Ptr, original: Ptr);
    /// Says which allocatable variable has a coarray now, and which function of `handle` deallocates it.
    HOLD_COARRAY = rflang2_prif_hold_coarray(handle: Ptr, deallocate: Ptr);
    /// Forgets the coarray at `address`.
    DEALLOCATE_COARRAY = rflang2_prif_deallocate_coarray(address: Ptr);
    /// Reads the cobounds back.
    COBOUNDS = rflang2_prif_cobounds(address: Ptr, cobounds: Ptr, corank: I64);
    /// 1 if there is a coarray at `address` that the current team allocated.
    IS_OF_CURRENT_TEAM = rflang2_prif_is_of_current_team(address: Ptr) -> I32;

    SYNC_ALL = rflang2_prif_sync_all() -> I32;
    SYNC_MEMORY = rflang2_prif_sync_memory() -> I32;
    /// `images` is a descriptor, or null for all.
    SYNC_IMAGES = rflang2_prif_sync_images(images: Ptr) -> I32;
    SYNC_TEAM = rflang2_prif_sync_team(team: I64) -> I32;
    LOCK = rflang2_prif_lock(variable: Ptr) -> I32;
    UNLOCK = rflang2_prif_unlock(variable: Ptr) -> I32;
    EVENT_POST = rflang2_prif_event_post(variable: Ptr) -> I32;
    EVENT_WAIT = rflang2_prif_event_wait(variable: Ptr, until_count: I64) -> I32;
    /// Any collective subroutine, given its SOURCE_IMAGE or RESULT_IMAGE. One image has nothing to combine or send.
    COLLECTIVE = rflang2_prif_collective(image: I64) -> I32;

    FORM_TEAM = rflang2_prif_form_team(number: I64, team: Ptr, new_index: I64) -> I32;
    CHANGE_TEAM = rflang2_prif_change_team(team: I64) -> I32;
    /// Deallocates the coarrays that the team allocated.
    END_TEAM = rflang2_prif_end_team() -> I32;
    GET_TEAM = rflang2_prif_get_team(level: I32) -> I64;
    TEAM_NUMBER = rflang2_prif_team_number(team: I64) -> I64;
}
