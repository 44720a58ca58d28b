//! RANDOM_NUMBER, RANDOM_SEED and RANDOM_INIT.
//!
//! The generator is Blackman and Vigna's xoshiro256++. Each thread has its own. The thread that sets the seed, or
//! else the first to draw a number, continues from the seed itself; the others get streams derived from it. A thread
//! that has set a seed keeps to it, so that all can set their own at once.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use abi::intrinsics::SEED_SIZE;
use abi::type_code::Category;
use target::RealFormat;

use crate::argument::Argument;
use crate::descriptor::Descriptor;
use crate::images;
use crate::program::stop::fail;

crate::implements! { abi::intrinsics:
    RANDOM_REAL4 = rflang2_random_real4();
    RANDOM_REAL8 = rflang2_random_real8();
    RANDOM_INIT = rflang2_random_init(_, _);
}

crate::implements! { abi::intrinsics::described:
    RANDOM_NUMBER = rflang2_random_number(_);
    RANDOM_SEED = rflang2_random_seed(_, _, _);
}

pub type Seed = [u64; 4];

const DEFAULT_SEED: Seed = [0; 4];

#[derive(Clone, Copy)]
pub struct Generator([u64; 4]);

const SCRAMBLE_ROUNDS: usize = 8;

/// One round of a Feistel network, and so its own inverse.
fn scramble(mut words: [u64; 4], round: usize) -> [u64; 4] {
    let mut mixed = words[round % 4].wrapping_add(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(round as u64 + 1));
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    words[(round + 1) % 4] ^= mixed ^ (mixed >> 31);
    words
}

impl Generator {
    /// People choose seeds that are small, equal or zero, so the state is a reversible scramble of the seed.
    fn new(seed: Seed) -> Generator {
        Generator((0..SCRAMBLE_ROUNDS).fold(seed, scramble))
    }

    pub fn seed(self) -> Seed {
        (0..SCRAMBLE_ROUNDS).rev().fold(self.0, scramble)
    }

    #[inline]
    fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c, d_mixed) = (c ^ a, d ^ b);
        self.0 = [a ^ d_mixed, b ^ c, c ^ (b << 17), d_mixed.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    #[inline]
    pub fn real4(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    #[inline]
    pub fn real8(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn real10(&mut self) -> u128 {
        RealFormat::of_kind(10).exact(self.next().into(), -64)
    }

    pub fn real16(&mut self) -> u128 {
        RealFormat::of_kind(16).exact(u128::from(self.next()) << 49 | u128::from(self.next() >> 15), -113)
    }
}

/// The program's seed, and how many threads have started from it.
static STREAMS: Mutex<(Seed, u64)> = Mutex::new((DEFAULT_SEED, 0));
/// Changes with the seed, so that other threads notice.
static EPOCH: AtomicU64 = AtomicU64::new(1);

/// The epoch of a generator whose own thread has set its seed.
const OWN_SEED: u64 = u64::MAX;

thread_local! {
    /// This thread's generator and its epoch.
    static CURRENT: Cell<(Generator, u64)> = const { Cell::new((Generator([0; 4]), 0)) };
}

#[cold]
fn new_stream() -> (Generator, u64) {
    let mut streams = STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
    let (seed, count) = *streams;
    streams.1 += 1;
    let mut generator = Generator::new(seed);
    if count > 0 {
        generator.0[0] ^= count;
        generator = Generator::new(generator.0);
    }
    (generator, EPOCH.load(Ordering::Relaxed))
}

#[inline]
pub fn with_generator<T>(draw: impl FnOnce(&mut Generator) -> T) -> T {
    let (mut generator, mut epoch) = CURRENT.get();
    if epoch < EPOCH.load(Ordering::Relaxed) {
        (generator, epoch) = new_stream();
    }
    let result = draw(&mut generator);
    CURRENT.set((generator, epoch));
    result
}

pub fn set_seed(seed: Seed) {
    let mut streams = STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
    *streams = (seed, 1);
    EPOCH.fetch_add(1, Ordering::Relaxed);
    CURRENT.set((Generator::new(seed), OWN_SEED));
}

fn unpredictable_seed() -> Seed {
    std::array::from_fn(|_| crate::system::process::unpredictable_bits())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_random_real4() -> f32 {
    with_generator(Generator::real4)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_random_real8() -> f64 {
    with_generator(Generator::real8)
}

/// # Safety
/// The elements of `harvest` are definable and of the type `T`.
unsafe fn fill<T>(harvest: Descriptor, draw: impl Fn(&mut Generator) -> T) {
    with_generator(|generator| {
        // SAFETY: the caller's promise.
        let define = |element: *mut u8| unsafe { element.cast::<T>().write_unaligned(draw(generator)) };
        if harvest.is_contiguous() {
            (0..harvest.size()).map(|index| harvest.base().wrapping_add(index * size_of::<T>())).for_each(define);
        } else {
            harvest.elements().for_each(define);
        }
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_random_number(harvest: Argument) {
    let Some(array) = harvest.descriptor() else { return };
    // SAFETY: each draws the bits of a value of its type and kind.
    unsafe {
        match (harvest.kind(Category::Real), harvest.kind(Category::Unsigned)) {
            (Some(kind @ (2 | 3)), _) => {
                let format = target::RealFormat::of_kind(kind);
                let digits = format.precision;
                fill(array, |it| format.exact((it.next() >> (64 - digits)).into(), -(digits as i32)) as u16)
            }
            (Some(4), _) => fill(array, Generator::real4),
            (Some(8), _) => fill(array, Generator::real8),
            (Some(10), _) => fill(array, Generator::real10),
            (Some(_), _) => fill(array, Generator::real16),
            (_, Some(1)) => fill(array, |it| (it.next() >> 56) as u8),
            (_, Some(2)) => fill(array, |it| (it.next() >> 48) as u16),
            (_, Some(4)) => fill(array, |it| (it.next() >> 32) as u32),
            (_, Some(8)) => fill(array, Generator::next),
            (_, Some(_)) => fill(array, |it| u128::from(it.next()) << 64 | u128::from(it.next())),
            (None, None) => {}
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_random_seed(size: Argument, put: Argument, get: Argument) {
    for (name, array) in [("PUT", put), ("GET", get)] {
        if array.is_present() && array.size() < SEED_SIZE {
            let size = array.size();
            fail(None, format_args!("{name}= of RANDOM_SEED has {size} elements, but needs at least {SEED_SIZE}"));
        }
    }
    size.set_integer(SEED_SIZE as i64);
    if put.is_present() {
        let halves: Vec<_> = put.integers().map(|half| u64::from(half as u32)).take(SEED_SIZE).collect();
        set_seed(std::array::from_fn(|index| halves[2 * index] | halves[2 * index + 1] << 32));
    } else if get.is_present() {
        let seed = with_generator(|generator| generator.seed());
        get.set_integers(seed.into_iter().flat_map(|word| [word as i32, (word >> 32) as i32]).map(i64::from));
    } else if !size.is_present() {
        set_seed(unpredictable_seed());
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_random_init(repeatable: i32, image_distinct: i32) {
    static CALLS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    let image = images::index_among_many().filter(|_| image_distinct != 0).map_or(0, |index| index as u64 - 1);
    set_seed(match images::mark_of_run() {
        _ if repeatable != 0 => DEFAULT_SEED.map(|word| word ^ image ^ (image << 32)),
        Some(mark) if image_distinct == 0 => [mark, CALLS.fetch_add(1, Ordering::Relaxed), 0, 0],
        _ => unpredictable_seed(),
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::argument::tests::Variable;

    #[test]
    fn the_generator_follows_its_recurrence() {
        let mut generator = Generator([1, 2, 3, 4]);
        assert_eq!([generator.next(), generator.next(), generator.next()], [41943041, 58720359, 3588806011781223]);
    }

    #[test]
    fn every_word_of_the_seed_changes_the_first_number() {
        let first = |seed| Generator::new(seed).real4();
        for word in 0..4 {
            assert_ne!(first(std::array::from_fn(|index| u64::from(index == word))), first(DEFAULT_SEED));
        }
    }

    /// One test, because the seed is shared.
    #[test]
    fn a_seed_repeats_its_sequence_on_its_own_thread() {
        let absent = Argument::ABSENT;
        let put = Variable::integers(vec![1, -2, 3, 4, 5, 6, 7, i32::MIN]);
        let get = Variable::integers(vec![0_i32; SEED_SIZE]);
        rflang2_random_seed(absent, put.argument(), absent);
        rflang2_random_seed(absent, absent, get.argument());
        assert_eq!(get.values, put.values);

        let other = std::thread::spawn(|| rflang2_random_real8()).join().unwrap();
        let scalars: Vec<_> = (0..1000).map(|_| rflang2_random_real8()).collect();
        assert!(!scalars.contains(&other));
        assert!(scalars.iter().all(|value| (0.0..1.0).contains(value)));
        assert!((scalars.iter().sum::<f64>() - 500.0).abs() < 40.0);

        let array = Variable::new(Category::Real, 8, vec![0.0; 1000]);
        rflang2_random_seed(absent, get.argument(), absent);
        rflang2_random_number(array.argument());
        assert_eq!(array.values, scalars);
    }
}
