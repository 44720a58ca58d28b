//! What is known of the images that are gone, and the messages for the values of STAT=.

use std::ffi::{CStr, c_char};

use abi::images::{EXPLANATION_SIZE, stat};

use super::transport::State;
use super::{Rank, teams, world};

crate::implements! { abi::images:
    IMAGE_STATUS = rflang2_prif_image_status(_, _, _);
    IMAGES_WITH_STATUS = rflang2_prif_images_with_status(_, _, _);
    ACCESS_STATUS = rflang2_prif_access_status(_);
    EXPLAIN = rflang2_prif_explain(_, _, _);
}

pub fn of_image(rank: Rank) -> i32 {
    match world().transport.state_of(rank) {
        State::Stopped => stat::STOPPED_IMAGE,
        State::Failed => stat::FAILED_IMAGE,
        State::Running | State::Aborted => 0,
    }
}

/// That of a statement which involves both images (F2023 11.7.11).
pub fn worse(one: i32, other: i32) -> i32 {
    if [one, other].contains(&stat::STOPPED_IMAGE) { stat::STOPPED_IMAGE } else { one.max(other) }
}

/// The data of an image that has stopped is still there.
pub fn of_access(rank: Rank) -> i32 {
    if of_image(rank) == stat::FAILED_IMAGE { stat::FAILED_IMAGE } else { 0 }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_image_status(index: i64, team: i64, place: *const c_char) -> i32 {
    world().transport.make_progress();
    super::patience::pause_now_and_then();
    // SAFETY: it is a constant of the program.
    of_image(unsafe { teams::member_at(index, team, place) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_images_with_status(status: i32, team: i64, indexes: *mut i64) -> i64 {
    world().transport.make_progress();
    super::patience::pause_now_and_then();
    let found = (1..).zip(&teams::required(team).members).filter(|&(_, &rank)| of_image(rank) == status);
    // SAFETY: there is room for every image of the team.
    found.enumerate().map(|(position, (index, _))| unsafe { indexes.add(position).write(index) }).count() as i64
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_access_status(image: i64) -> i32 {
    of_access(world().rank_of(image))
}

fn reason(code: i32) -> String {
    let gone = |verb: &str| match world().others().find(|&rank| of_image(rank) == code) {
        Some(rank) => format!("image {} has {verb}", rank + 1),
        None => format!("an image has {verb}"),
    };
    match code {
        stat::STOPPED_IMAGE => return gone("stopped"),
        stat::FAILED_IMAGE => return gone("failed"),
        stat::LOCKED => "the lock variable is already locked",
        stat::LOCKED_OTHER_IMAGE => "another image has locked the lock variable",
        stat::UNLOCKED => "the lock variable is not locked",
        stat::UNLOCKED_FAILED_IMAGE => "the image that had locked the lock variable has failed",
        stat::NO_SUCH_IMAGE => "the team has no image with this index",
        stat::NO_SUCH_TEAM => "the current team has formed no such team, or the number of the team is not positive",
        stat::DEADLOCK => "the wait would never end, since no other image is running",
        stat::MISMATCH => "another image is at a different statement, or gives this one data of another size",
        stat::SHAPES_DIFFER => "the bounds, cobounds or type parameters of the coarray differ between images",
        stat::REPEATED_IMAGE => "an image is named twice",
        _ => "there is not enough memory",
    }
    .to_owned()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_explain(code: i32, statement: *const c_char, message: *mut u8) -> i64 {
    // SAFETY: the first is a C string, and the second has room for this much.
    unsafe {
        let text = format!("{}: {}", CStr::from_ptr(statement).to_string_lossy(), reason(code));
        let length = text.len().min(EXPLANATION_SIZE - 1);
        message.copy_from(text.as_ptr(), length);
        message.add(length).write(0);
        length as i64
    }
}
