//! The atomic subroutines, which are atomic between the threads of the image too.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::on_image;

crate::implements! { abi::images:
    ATOMIC_REF = rflang2_prif_atomic_ref(_, _, _, _);
    ATOMIC_CAS = rflang2_prif_atomic_cas(_, _, _, _, _, _);
    ATOMIC_DEFINE = rflang2_prif_atomic_define(_, _, _, _, _);
    ATOMIC_ADD = rflang2_prif_atomic_add(_, _, _, _, _);
    ATOMIC_AND = rflang2_prif_atomic_and(_, _, _, _, _);
    ATOMIC_OR = rflang2_prif_atomic_or(_, _, _, _, _);
    ATOMIC_XOR = rflang2_prif_atomic_xor(_, _, _, _, _);
}

/// Not every processor has atomic instructions for 16 bytes.
static WIDEST_ATOMS: Mutex<()> = Mutex::new(());

/// Replaces an atom by what `change` makes of it and of the operands, if anything.
///
/// # Safety
/// The atom, the operands and `old`, unless that is null, are aligned integers of `bytes` bytes.
#[inline]
unsafe fn update<const N: usize>(
    atom: *mut u8,
    bytes: usize,
    operands: [*const u8; N],
    old: *mut u8,
    change: impl Fn(u128, [u128; N]) -> Option<u128>,
) {
    macro_rules! update_as {
        ($integer:ty, $replace:expr) => {{
            let operands = operands.map(|operand| operand.cast::<$integer>().read().into());
            let found = $replace(|found: $integer| change(found.into(), operands).map(|new| new as $integer));
            if !old.is_null() {
                old.cast::<$integer>().write(found);
            }
        }};
    }
    macro_rules! lock_free {
        ($atomic:ty) => {
            |change| <$atomic>::from_ptr(atom.cast()).fetch_update(SeqCst, SeqCst, change).unwrap_or_else(|same| same)
        };
    }
    // SAFETY: the caller's promise.
    unsafe {
        match bytes {
            1 => update_as!(u8, lock_free!(AtomicU8)),
            2 => update_as!(u16, lock_free!(AtomicU16)),
            4 => update_as!(u32, lock_free!(AtomicU32)),
            8 => update_as!(u64, lock_free!(AtomicU64)),
            _ => update_as!(u128, |change| replace_under_lock(atom.cast(), change)),
        }
    }
}

/// # Safety
/// `atom` is the address of such an integer.
unsafe fn replace_under_lock(atom: *mut u128, change: impl Fn(u128) -> Option<u128>) -> u128 {
    let _guard = WIDEST_ATOMS.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the caller's promise.
    unsafe { atom.replace(change(*atom).unwrap_or(*atom)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_atomic_ref(image: i64, atom: *mut u8, bytes: usize, old: *mut u8) -> i32 {
    // SAFETY: here and below, compiled code passes integers of this size.
    on_image(image, || unsafe { update(atom, bytes, [], old, |_, []| None) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_atomic_cas(
    image: i64,
    atom: *mut u8,
    bytes: usize,
    compare: *const u8,
    new: *const u8,
    old: *mut u8,
) -> i32 {
    let change = |found, [compare, new]: [u128; 2]| (found == compare).then_some(new);
    // SAFETY: as above.
    on_image(image, || unsafe { update(atom, bytes, [compare, new], old, change) })
}

macro_rules! operations {
    ($($name:ident = $operation:expr;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(image: i64, atom: *mut u8, bytes: usize, value: *const u8, old: *mut u8) -> i32 {
            let change = |found, [value]: [u128; 1]| Some($operation(found, value));
            // SAFETY: as above.
            on_image(image, || unsafe { update(atom, bytes, [value], old, change) })
        }
    )*};
}

operations! {
    rflang2_prif_atomic_define = |_, value| value;
    rflang2_prif_atomic_add = u128::wrapping_add;
    rflang2_prif_atomic_and = std::ops::BitAnd::bitand;
    rflang2_prif_atomic_or = std::ops::BitOr::bitor;
    rflang2_prif_atomic_xor = std::ops::BitXor::bitxor;
}
