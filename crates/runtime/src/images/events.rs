//! Events and notifications, each of which is a count.

use abi::images::stat;

use super::access::{corresponding, postpone_if};
use super::atomic::Word;
use super::patience::{self, Patience};
use super::transport::Change;
use super::{status, world};

crate::implements! { abi::images:
    EVENT_POST = rflang2_prif_event_post(_, _);
    NOTIFY = rflang2_prif_notify(_, _, _);
    EVENT_WAIT = rflang2_prif_event_wait(_, _);
    EVENT_QUERY = rflang2_prif_event_query(_, _);
}

fn post(count: Word) {
    world().transport.end_segment();
    count.update(Change::Add(1));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_event_post(image: i64, address: *mut u8) -> i32 {
    // SAFETY: here and below, compiled code names an event.
    let count = unsafe { Word::at(world().rank_of(image), address) };
    // An image that stops for this very post is no fault, so its state is taken first.
    let status = status::of_access(count.rank);
    post(count);
    status
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_notify(image: i64, own: *mut u8, is_postponed: i32) {
    let rank = world().rank_of(image);
    // SAFETY: as above.
    let count = unsafe { Word::at(rank, corresponding(rank, own)) };
    postpone_if(is_postponed != 0, move || post(count));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_event_wait(own: *mut u8, until_count: i64) -> i32 {
    let (world, mut patience) = (world(), Patience::default());
    // SAFETY: as above.
    let count = unsafe { Word::at(world.me, own) };
    let threshold = until_count.clamp(1, u32::MAX.into()) as u32;
    world.transport.end_segment();
    loop {
        // Before the look at the count, since the last image may post just before it stops.
        let is_alone = patience.is_tried() && world.others().all(|rank| world.transport.state_of(rank).is_gone());
        match count.update(Change::None) {
            posted if posted >= threshold && count.swap(posted, posted - threshold) == posted => break,
            posted if posted < threshold && is_alone => return stat::DEADLOCK,
            _ => world.transport.make_progress(),
        }
        patience.wait();
    }
    world.transport.end_segment();
    0
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_event_query(own: *mut u8, count: &mut i64) -> i32 {
    world().transport.make_progress();
    patience::pause_now_and_then();
    // SAFETY: as above.
    *count = unsafe { Word::at(world().me, own) }.update(Change::None).into();
    0
}
