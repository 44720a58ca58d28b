//! Entry points behind `-fcheck`. `docs/debugging.md` says how the checks work.

/// Undefined storage repeats this word, from an address that is a multiple of four. None of its bytes occurs in UTF-8.
pub const PATTERN: u32 = 0xf9c0_f5c1;

/// Every byte of [`PATTERN`] has the second of these where the first has its bits.
pub const PATTERN_BYTE_BITS: (u8, u8) = (0xc2, 0xc0);

/// The address in a pointer whose association is undefined. No data can lie there.
pub const UNDEFINED_ADDRESS: u64 = (PATTERN as u64) << 32 | PATTERN as u64;

/// Why storage is in quarantine.
pub mod death {
    pub const DEALLOCATED: i32 = 1;
    pub const SCOPE_ENDED: i32 = 2;
}

/// What an entry point does to the program's memory. Each may also use the runtime's own, and each returns.
#[derive(Clone, Copy)]
pub enum Reach {
    /// It changes nothing at all, and reads what its arguments point to.
    OnlyLooks,
    /// It takes its arguments as mere addresses.
    Nothing,
    Arguments,
}

/// Without these, a check in a loop would have the optimiser load everything again, although it is seldom called.
pub const REACHES: [(crate::function::Function, Reach); 8] = [
    (DEATH_OF, Reach::OnlyLooks),
    (FIRST_UNDEFINED, Reach::OnlyLooks),
    (DEFINE, Reach::Nothing),
    (STORED, Reach::Nothing),
    (NOTE_UNCHECKED, Reach::Nothing),
    (UNDEFINE, Reach::Arguments),
    (COPY, Reach::Arguments),
    (COPY_NUMBER, Reach::Arguments),
];

crate::functions! {
    /// Error termination. `message` is a C string in which each `{}` stands for the next of the integers.
    FAILED = rflang2_check_failed(place: Ptr, message: Ptr, first: I64, second: I64, third: I64) -> Never;

    /// Takes over storage that would be freed, and keeps it from being used again while anything points to it.
    QUARANTINE = rflang2_quarantine(memory: Ptr, bytes: I64, death: I32);
    /// Zero, or the [`death`] of the storage in quarantine in which data of this size starts.
    DEATH_OF = rflang2_death_of(address: Ptr, bytes: I64) -> I32;

    /// Fills storage with the pattern, and watches it. A byte is undefined while it is watched and holds the pattern.
    UNDEFINE = rflang2_undefine(address: Ptr, bytes: I64);
    /// The same for a common block that nothing has initialized. `mark` is null unless a file has given it zeros, and
    /// `user` is any function of the object that asks.
    UNDEFINE_COMMON = rflang2_undefine_common(address: Ptr, bytes: I64, symbol: Ptr, mark: Ptr, user: Ptr);
    /// Stops watching storage, whatever it holds or is about to get.
    DEFINE = rflang2_define(address: Ptr, bytes: I64);
    /// Follows a store, which may happen to have stored the pattern.
    STORED = rflang2_stored(address: Ptr, bytes: I64);
    /// Copies bytes, which may overlap, and which of them are defined.
    COPY = rflang2_copy_watched(to: Ptr, from: Ptr, bytes: I64);
    /// The same for what is defined as a whole or not at all.
    COPY_NUMBER = rflang2_copy_number(to: Ptr, from: Ptr, bytes: I64);
    /// The first number or character of `unit` bytes that is undefined, or null.
    FIRST_UNDEFINED = rflang2_first_undefined(address: Ptr, bytes: I64, unit: I64) -> Ptr;
    /// Error termination. In `name`, each `{}` stands for the next 64-bit integer of `subscripts`, and `{*}` for the
    /// subscripts of the element of `array` that `address` lies in. `character` counts from 1, and is 0 for a number.
    USED_UNDEFINED = rflang2_used_undefined(
        place: Ptr, name: Ptr, subscripts: Ptr, array: Ptr, address: Ptr, character: I64
    ) -> Never;
    /// The main program is checked, so no other code has run yet.
    BEGIN_WATCHING = rflang2_begin_watching();
    /// Code has run that may define storage without telling, or the bytes of numbers may be read one by one.
    NOTE_UNCHECKED = rflang2_note_unchecked();

    /// Error termination unless two [profiles](crate::calls::Profile) agree. Each is a C string.
    COMPARE_CALL = rflang2_compare_call(place: Ptr, reference: Ptr, definition: Ptr);

    /// As [`TRY_ALLOCATE`](crate::program::TRY_ALLOCATE), for storage that is reported if the program loses it.
    ALLOCATE_TRACKED = rflang2_allocate_tracked(bytes: I64, place: Ptr) -> Ptr;
}
