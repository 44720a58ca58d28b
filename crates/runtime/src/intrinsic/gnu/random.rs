//! RAND, IRAND and SRAND: Park and Miller's minimal standard generator, whose sequence old programs rely on.

use std::sync::atomic::{AtomicI64, Ordering};

use crate::argument::Argument;

crate::implements! { abi::intrinsics::described: SRAND = rflang2_srand(_); IRAND = rflang2_irand(_); RAND = rflang2_rand(_); }

const MODULUS: i64 = (1 << 31) - 1;
const MULTIPLIER: i64 = 16807;
/// Stands for a seed of zero, which would give only zeros.
const RESTART_SEED: i64 = 123_459_876;

static STATE: AtomicI64 = AtomicI64::new(1);

pub fn set_seed(seed: i64) {
    let seed = seed.rem_euclid(MODULUS);
    STATE.store(if seed == 0 { RESTART_SEED } else { seed }, Ordering::Relaxed);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_srand(seed: Argument) {
    set_seed(seed.integer().unwrap_or(0));
}

/// A `flag` of 0 continues the sequence, 1 restarts it, and any other is a new seed.
pub fn next_integer(flag: i64) -> i64 {
    match flag {
        0 => {}
        1 => set_seed(0),
        seed => set_seed(seed),
    }
    let next = |state| state * MULTIPLIER % MODULUS;
    next(STATE.update(Ordering::Relaxed, Ordering::Relaxed, next))
}

pub fn next_real(flag: i64) -> f32 {
    ((next_integer(flag) - 1) >> 9) as f32 / (1 << 22) as f32
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_irand(flag: Argument) -> i64 {
    next_integer(flag.integer().unwrap_or(0))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_rand(flag: Argument) -> f32 {
    next_real(flag.integer().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_the_minimal_standard() {
        set_seed(1);
        assert_eq!(std::iter::repeat_with(|| rflang2_irand(Argument::ABSENT)).nth(9999), Some(1_043_618_065));
    }
}
