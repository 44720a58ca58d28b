//! What an atomic operation does, and doing it in memory that is at hand.

use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Define(u128),
    Add(u128),
    And(u128),
    Or(u128),
    Xor(u128),
    Swap { expected: u128, new: u128 },
}

impl Change {
    /// The largest atom for which every processor has instructions.
    pub const LARGEST_LOCK_FREE: usize = 8;

    /// The new value of an atom, if it gets one.
    pub fn of(self, old: u128) -> Option<u128> {
        match self {
            Change::None => None,
            Change::Define(value) => Some(value),
            Change::Add(value) => Some(old.wrapping_add(value)),
            Change::And(value) => Some(old & value),
            Change::Or(value) => Some(old | value),
            Change::Xor(value) => Some(old ^ value),
            Change::Swap { expected, new } => (old == expected).then_some(new),
        }
    }

    /// Gives what the atom was. A wider one is atomic only between the threads of this image.
    ///
    /// # Safety
    /// There is an aligned integer of this size at the address.
    #[inline]
    pub unsafe fn apply(self, address: usize, bytes: usize) -> u128 {
        static WIDEST_ATOMS: Mutex<()> = Mutex::new(());
        let atom: *mut u128 = std::ptr::with_exposed_provenance_mut(address);
        macro_rules! lock_free {
            ($atomic:ty) => {{
                let change = |old| self.of(u128::from(old)).map(|new| new as _);
                <$atomic>::from_ptr(atom.cast()).fetch_update(SeqCst, SeqCst, change).unwrap_or_else(|same| same).into()
            }};
        }
        // SAFETY: the caller's promise.
        unsafe {
            match bytes {
                1 => lock_free!(AtomicU8),
                2 => lock_free!(AtomicU16),
                4 => lock_free!(AtomicU32),
                8 => lock_free!(AtomicU64),
                _ => {
                    let _guard = crate::images::locked(&WIDEST_ATOMS);
                    atom.replace(self.of(*atom).unwrap_or(*atom))
                }
            }
        }
    }

    /// For a message.
    pub fn to_numbers(self) -> [u128; 3] {
        match self {
            Change::None => [0, 0, 0],
            Change::Define(value) => [1, value, 0],
            Change::Add(value) => [2, value, 0],
            Change::And(value) => [3, value, 0],
            Change::Or(value) => [4, value, 0],
            Change::Xor(value) => [5, value, 0],
            Change::Swap { expected, new } => [6, new, expected],
        }
    }

    pub fn from_numbers([kind, value, expected]: [u128; 3]) -> Change {
        use Change::{Add, And, Define, Or, Swap, Xor};
        [Change::None, Define(value), Add(value), And(value), Or(value), Xor(value), Swap { expected, new: value }]
            [kind as usize]
    }
}

/// The value of an integer of any kind, without its sign.
pub fn number_in(bytes: &[u8]) -> u128 {
    let mut wide = [0; 16];
    let start = if cfg!(target_endian = "big") { 16 - bytes.len() } else { 0 };
    wide[start..][..bytes.len()].copy_from_slice(bytes);
    u128::from_ne_bytes(wide)
}

/// The reverse.
pub fn store_number(bytes: &mut [u8], number: u128) {
    let start = if cfg!(target_endian = "big") { 16 - bytes.len() } else { 0 };
    bytes.copy_from_slice(&number.to_ne_bytes()[start..][..bytes.len()]);
}
