//! Entry points behind `-fcheck`.

crate::functions! {
    /// Error termination. `message` is a C string in which each `{}` stands for the next of the integers.
    FAILED = rflang2_check_failed(place: Ptr, message: Ptr, first: I64, second: I64, third: I64) -> Never;
    /// Takes over storage that would be freed, and keeps it from being used again for a while.
    QUARANTINE = rflang2_quarantine(memory: Ptr, bytes: I64);
    /// 1 if data of this size starts in storage that is in quarantine.
    IS_FREED = rflang2_is_freed(address: Ptr, bytes: I64) -> I32;
}
