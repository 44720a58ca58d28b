//! The atomic subroutines, which are atomic between the threads of an image too.

use std::slice::{from_raw_parts, from_raw_parts_mut};

use super::transport::{Change, number_in, store_number};
use super::{patience, status, world};

crate::implements! { abi::images:
    ATOMIC_REF = rflang2_prif_atomic_ref(_, _, _, _);
    ATOMIC_CAS = rflang2_prif_atomic_cas(_, _, _, _, _, _);
    ATOMIC_DEFINE = rflang2_prif_atomic_define(_, _, _, _, _);
    ATOMIC_ADD = rflang2_prif_atomic_add(_, _, _, _, _);
    ATOMIC_AND = rflang2_prif_atomic_and(_, _, _, _, _);
    ATOMIC_OR = rflang2_prif_atomic_or(_, _, _, _, _);
    ATOMIC_XOR = rflang2_prif_atomic_xor(_, _, _, _, _);
}

/// # Safety
/// The atom and `old`, unless that is null, are aligned integers of `bytes` bytes.
unsafe fn update(image: i64, atom: *mut u8, bytes: usize, change: Change, old: *mut u8) -> i32 {
    let (world, address) = (world(), atom.expose_provenance());
    let rank = world.rank_of(image);
    if address == 0 {
        super::access::fail_for_lack_of_data(rank, None);
    }
    // SAFETY: the caller's promise.
    let found = unsafe { world.transport.update(rank, address, bytes, change) };
    if !old.is_null() {
        // SAFETY: the caller's promise.
        store_number(unsafe { from_raw_parts_mut(old, bytes) }, found);
    }
    // The program may be waiting for the atom to change.
    if change.of(found).is_none_or(|new| new == found) {
        world.transport.make_progress();
        patience::pause_now_and_then();
    }
    status::of_access(rank)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_atomic_ref(image: i64, atom: *mut u8, bytes: usize, old: *mut u8) -> i32 {
    // SAFETY: here and below, compiled code passes integers of this size.
    unsafe { update(image, atom, bytes, Change::None, old) }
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
    // SAFETY: as above.
    unsafe {
        let [expected, new] = [compare, new].map(|value| number_in(from_raw_parts(value, bytes)));
        update(image, atom, bytes, Change::Swap { expected, new }, old)
    }
}

macro_rules! operations {
    ($($name:ident = $change:ident;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(image: i64, atom: *mut u8, bytes: usize, value: *const u8, old: *mut u8) -> i32 {
            // SAFETY: as above.
            unsafe { update(image, atom, bytes, Change::$change(number_in(from_raw_parts(value, bytes))), old) }
        }
    )*};
}

operations! {
    rflang2_prif_atomic_define = Define;
    rflang2_prif_atomic_add = Add;
    rflang2_prif_atomic_and = And;
    rflang2_prif_atomic_or = Or;
    rflang2_prif_atomic_xor = Xor;
}

/// The first four bytes of a lock, an event or the guard of a CRITICAL construct, on some image.
#[derive(Clone, Copy)]
pub struct Word {
    pub rank: super::Rank,
    address: usize,
}

impl Word {
    /// # Safety
    /// That image has such a variable there, unless the address is null.
    pub unsafe fn at(rank: super::Rank, address: *mut u8) -> Word {
        if address.is_null() {
            super::access::fail_for_lack_of_data(rank, None);
        }
        Word { rank, address: address.expose_provenance() }
    }

    /// Gives what it was.
    pub fn update(self, change: Change) -> u32 {
        // SAFETY: the promise of its maker.
        unsafe { world().transport.update(self.rank, self.address, size_of::<u32>(), change) as u32 }
    }

    pub fn swap(self, expected: u32, new: u32) -> u32 {
        self.update(Change::Swap { expected: expected.into(), new: new.into() })
    }
}
