//! LOCK, UNLOCK and CRITICAL. A lock holds the index of the image that has locked it, or zero.

use abi::images::stat;

use super::access::corresponding;
use super::atomic::Word;
use super::patience::{self, Patience};
use super::{status, world};

crate::implements! { abi::images:
    LOCK = rflang2_prif_lock(_, _, _);
    UNLOCK = rflang2_prif_unlock(_, _);
    CRITICAL = rflang2_prif_critical(_);
    END_CRITICAL = rflang2_prif_end_critical(_);
}

fn own_mark() -> u32 {
    world().me as u32 + 1
}

/// What one try comes to.
enum Attempt {
    /// With the value for STAT=.
    Acquired(i32),
    /// With the value that IMAGE_STATUS has for the holder.
    HeldByOther(i32),
    HeldHere,
}

fn attempt(lock: Word) -> Attempt {
    let holder = match lock.swap(0, own_mark()) {
        0 => return Attempt::Acquired(0),
        holder if holder == own_mark() => return Attempt::HeldHere,
        holder => holder,
    };
    match status::of_image(holder as usize - 1) {
        stat::FAILED_IMAGE if lock.swap(holder, own_mark()) == holder => Attempt::Acquired(stat::UNLOCKED_FAILED_IMAGE),
        // It may have unlocked it just before it stopped.
        stat::STOPPED_IMAGE if lock.swap(holder, holder) == holder => Attempt::HeldByOther(stat::STOPPED_IMAGE),
        _ => Attempt::HeldByOther(0),
    }
}

/// Tries until `outcome` makes a value for STAT= of an attempt.
fn insist(lock: Word, outcome: impl Fn(Attempt) -> Option<i32>) -> i32 {
    let (transport, mut patience) = (&world().transport, Patience::default());
    transport.end_segment();
    loop {
        if let Some(status) = outcome(attempt(lock)) {
            transport.end_segment();
            return status;
        }
        transport.make_progress();
        patience.wait();
    }
}

/// Gives the holder that there was.
fn release(lock: Word) -> u32 {
    world().transport.end_segment();
    lock.swap(own_mark(), 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_lock(image: i64, address: *mut u8, acquired: Option<&mut i32>) -> i32 {
    // SAFETY: here and below, compiled code names a lock.
    let lock = unsafe { Word::at(world().rank_of(image), address) };
    let is_mine = std::cell::Cell::new(false);
    let outcome = |attempt| match attempt {
        Attempt::Acquired(status) => Some(status).inspect(|_| is_mine.set(true)),
        Attempt::HeldHere => Some(stat::LOCKED),
        Attempt::HeldByOther(_) if acquired.is_some() => Some(0),
        Attempt::HeldByOther(status) => (status != 0).then_some(status),
    };
    let status = match status::of_access(lock.rank) {
        0 => insist(lock, outcome),
        status => status,
    };
    if let Some(acquired) = acquired {
        *acquired = is_mine.get().into();
        world().transport.make_progress();
        patience::pause_now_and_then();
    }
    status
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_unlock(image: i64, address: *mut u8) -> i32 {
    // SAFETY: as above.
    let lock = unsafe { Word::at(world().rank_of(image), address) };
    match (release(lock), status::of_access(lock.rank)) {
        (_, status @ 1..) => status,
        (0, _) => stat::UNLOCKED,
        (holder, _) if holder == own_mark() => 0,
        _ => stat::LOCKED_OTHER_IMAGE,
    }
}

/// That of the first image, which stays even if it fails.
unsafe fn guard_of_all(own: *mut u8) -> Word {
    // SAFETY: the caller passes a coarray.
    unsafe { Word::at(0, corresponding(0, own)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_critical(guard: *mut u8) -> i32 {
    // SAFETY: as above. Another thread of this image may be inside.
    insist(unsafe { guard_of_all(guard) }, |attempt| match attempt {
        Attempt::Acquired(status) => Some(if status == 0 { 0 } else { stat::FAILED_IMAGE }),
        Attempt::HeldByOther(status @ 1..) => Some(status),
        Attempt::HeldByOther(_) | Attempt::HeldHere => None,
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_end_critical(guard: *mut u8) {
    // SAFETY: as above.
    release(unsafe { guard_of_all(guard) });
}
