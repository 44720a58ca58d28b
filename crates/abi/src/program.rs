//! Entry points behind start-up, termination, storage and procedure values.
//!
//! A `place` is a C string `FILE:LINE` that names the statement in messages. Lengths count characters.

/// Values of STAT=.
pub mod stat {
    pub const NOT_ALLOCATED: i32 = 1;
    pub const ALREADY_ALLOCATED: i32 = 102;
    pub const OUT_OF_MEMORY: i32 = 103;
    pub const OTHER_PARAMETERS: i32 = 104;
}

/// The bytes, initially zero, that come before the data in the static storage of a large local variable.
pub const SPARE_HEADER: usize = 16;

/// A smaller stretch of memory may hold no whole huge page.
pub const LEAST_FILL: i64 = 4 << 20;

/// What any storage from the heap has.
pub const HEAP_ALIGNMENT: u64 = 16;

/// OMP_DEFAULT_MEM_ALLOC, which asks nothing of storage.
pub const PLAIN_ALLOCATOR: i64 = 1;

crate::functions! {
    /// Called first by `main`. `convert` is a C string to which `FORT_CONVERT` defaults, or null.
    START = rflang2_start(argc: I32, argv: Ptr, convert: Ptr);
    /// Called by `main` under `-fno-backtrace`.
    DISABLE_BACKTRACE = rflang2_disable_backtrace();
    /// Does nothing, but the optimiser must suppose that it reads and changes a VOLATILE variable.
    EXPOSE = rflang2_expose(variable: Ptr);
    /// Called by `main` under `-ffpe-summary=`, with the set of exceptions that STOP is to name.
    SET_EXCEPTION_SUMMARY = rflang2_set_exception_summary(exceptions: I32);
    /// Called by each thread at the start of a parallel region, so that an overflow of its stack can be reported.
    ENTER_THREAD = rflang2_enter_thread();
    /// For libomp to call: copies one address.
    COPY_ADDRESS = rflang2_copy_address(to: Ptr, from: Ptr);
    /// Waits until no other thread has locked the variable at `address` for this nesting level of parallel regions.
    LOCK_VARIABLE = rflang2_lock_variable(address: Ptr, level: I64);
    UNLOCK_VARIABLE = rflang2_unlock_variable(address: Ptr, level: I64);
    /// Called last by `main`.
    FINISH = rflang2_finish();
    /// STOP, or ERROR STOP if `is_error`. `code` counts only if `has_code`.
    STOP = rflang2_stop(is_error: I32, has_code: I32, code: I32, quiet: I32, place: Ptr) -> Never;
    STOP_TEXT = rflang2_stop_text(is_error: I32, text: Ptr, length: I64, quiet: I32, place: Ptr) -> Never;
    PAUSE = rflang2_pause(text: Ptr, length: I64);
    /// Error termination with a C string as the message.
    FAIL = rflang2_fail(place: Ptr, message: Ptr) -> Never;
    /// Storage from `malloc`, never null, even for no bytes. Error termination if there is none.
    ALLOCATE = rflang2_allocate(bytes: I64, place: Ptr) -> NewMemory;
    /// Like [`ALLOCATE`], but null if there is no storage or `bytes` is negative.
    TRY_ALLOCATE = rflang2_try_allocate(bytes: I64) -> NewMemory;
    /// Like [`ALLOCATE`], at a multiple of `alignment`, and as an allocator of OpenMP would.
    ALLOCATE_ALIGNED = rflang2_allocate_aligned(bytes: I64, alignment: I64, allocator: I64, place: Ptr) -> NewMemory;
    TRY_ALLOCATE_ALIGNED = rflang2_try_allocate_aligned(bytes: I64, alignment: I64, allocator: I64) -> NewMemory;
    /// Like [`ALLOCATE`], keeping the contents of `memory`, which may be null.
    REALLOCATE = rflang2_reallocate(memory: Ptr, bytes: I64, place: Ptr) -> Ptr;
    /// Like [`REALLOCATE`], for a size that is no smaller and will probably grow again.
    GROW = rflang2_grow(memory: Ptr, bytes: I64, place: Ptr) -> Ptr;
    /// The data of `spare`, unless another instance of the procedure has it; then storage like that of [`ALLOCATE`].
    BORROW_SPARE = rflang2_borrow_spare(spare: Ptr, bytes: I64, place: Ptr) -> NewMemory;
    /// Gives back what [`BORROW_SPARE`] gave.
    RETURN_SPARE = rflang2_return_spare(spare: Ptr, memory: Ptr);
    /// Like `free`, which may be used in its place.
    FREE = rflang2_free(memory: Ptr);
    /// Like [`FREE`], and faster, for storage that is not null and was allocated with at least this size.
    FREE_SIZED = rflang2_free_sized(memory: Ptr, bytes: I64);
    /// Says that the program is about to write `bytes` bytes between two addresses. It changes no data.
    WILL_FILL = rflang2_will_fill(start: I64, end: I64, bytes: I64);
    /// Negative, zero or positive, as the first string is below, equal to or above the second after blank padding.
    COMPARE_CHARACTER = rflang2_compare_character(a: Ptr, a_length: I64, b: Ptr, b_length: I64, kind: I32) -> I32;
    /// 1 if the elements that a descriptor describes follow each other in memory.
    IS_CONTIGUOUS = rflang2_is_contiguous(descriptor: Ptr) -> I32;
    /// Copies the elements that a descriptor describes, bytewise and in array element order, to `buffer`.
    GATHER = rflang2_gather(descriptor: Ptr, buffer: Ptr);
    /// The reverse of [`GATHER`]. It writes nothing unless something differs, since the elements may be constants.
    SCATTER = rflang2_scatter(descriptor: Ptr, buffer: Ptr);
    /// 1 if the type table `extension` is `base` or extends it. Null is no type.
    EXTENDS = rflang2_extends(extension: Ptr, base: Ptr) -> I32;
    /// 1 if two tables, which may be null, are for the same derived type.
    IS_SAME_TYPE = rflang2_is_same_type(one: Ptr, other: Ptr) -> I32;
    /// How many extensions lead from `base` to `extension`, whatever their kind parameters. It is -1 if none do.
    DESCENT = rflang2_descent(extension: Ptr, base: Ptr) -> I32;
    /// A copy of a list of values for the length parameters of the type with this table, which is never freed. Equal lists
    /// share one copy. Null gives null.
    KEEP_PARAMETERS = rflang2_keep_parameters(type_info: Ptr, values: Ptr) -> Ptr;
    /// 1 if two lists of values for the length parameters of the type with this table are equal. Null is no type.
    SAME_PARAMETERS = rflang2_same_parameters(type_info: Ptr, first: Ptr, second: Ptr) -> I32;
    /// The address of code that jumps to `procedure` with `frame` in the target's static chain register.
    ACQUIRE_TRAMPOLINE = rflang2_acquire_trampoline(procedure: Ptr, frame: Ptr) -> Ptr;
    /// Gives a trampoline back to the pool. Null is ignored.
    RELEASE_TRAMPOLINE = rflang2_release_trampoline(trampoline: Ptr);
}
