//! Coarrays and teams, for a program that runs as one image.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, Ordering, fence};
use std::sync::{Mutex, MutexGuard, PoisonError};

use abi::images::{level, stat};

use crate::argument::Argument;

crate::implements! { abi::images:
    NUM_IMAGES = rflang2_prif_num_images(_);
    THIS_IMAGE = rflang2_prif_this_image(_);
    ALLOCATE_COARRAY = rflang2_prif_allocate_coarray(_, _, _);
    COPY_COARRAY = rflang2_prif_copy_coarray(_, _);
    HOLD_COARRAY = rflang2_prif_hold_coarray(_, _);
    DEALLOCATE_COARRAY = rflang2_prif_deallocate_coarray(_);
    COBOUNDS = rflang2_prif_cobounds(_, _, _);
    IS_OF_CURRENT_TEAM = rflang2_prif_is_of_current_team(_);
    SYNC_ALL = rflang2_prif_sync_all();
    SYNC_MEMORY = rflang2_prif_sync_memory();
    SYNC_IMAGES = rflang2_prif_sync_images(_);
    SYNC_TEAM = rflang2_prif_sync_team(_);
    LOCK = rflang2_prif_lock(_);
    UNLOCK = rflang2_prif_unlock(_);
    EVENT_POST = rflang2_prif_event_post(_);
    EVENT_WAIT = rflang2_prif_event_wait(_, _);
    COLLECTIVE = rflang2_prif_collective(_);
    FORM_TEAM = rflang2_prif_form_team(_, _, _);
    CHANGE_TEAM = rflang2_prif_change_team(_);
    END_TEAM = rflang2_prif_end_team();
    GET_TEAM = rflang2_prif_get_team(_);
    TEAM_NUMBER = rflang2_prif_team_number(_);
}

const THIS_IMAGE: i64 = 1;
const INITIAL_TEAM: i64 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Team {
    parent: i64,
    number: i64,
}

struct Coarray {
    team: i64,
    cobounds: Vec<i64>,
    holder: Option<Holder>,
}

/// An allocatable variable, whose handle starts with the address of its data.
#[derive(Clone, Copy)]
struct Holder {
    handle: *mut usize,
    deallocate: Deallocate,
}

type Deallocate = unsafe extern "C" fn(handle: *mut usize);

// SAFETY: the variable belongs to the image, and not to one of its threads.
unsafe impl Send for Holder {}

struct State {
    /// Team `n` is at index `n - 1`.
    teams: Vec<Team>,
    current: i64,
    /// By the address of the data, which MOVE_ALLOC keeps.
    coarrays: BTreeMap<usize, Coarray>,
}

static STATE: Mutex<State> = Mutex::new(State { teams: Vec::new(), current: INITIAL_TEAM, coarrays: BTreeMap::new() });

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    /// None for the initial team, and for a value that no FORM TEAM statement gave.
    fn formed(&self, team: i64) -> Option<Team> {
        self.teams.get(usize::try_from(team).ok()?.checked_sub(1)?).copied()
    }

    fn parent(&self) -> i64 {
        self.formed(self.current).map_or(INITIAL_TEAM, |team| team.parent)
    }
}

fn status(is_fine: bool, failure: i32) -> i32 {
    if is_fine { 0 } else { failure }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_num_images(_team: i64) -> i64 {
    1
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_this_image(_team: i64) -> i64 {
    THIS_IMAGE
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_allocate_coarray(address: *const u8, cobounds: *const i64, corank: usize) {
    // SAFETY: there are two cobounds for each codimension.
    let cobounds = unsafe { std::slice::from_raw_parts(cobounds, 2 * corank) }.to_vec();
    let mut state = state();
    let team = state.current;
    state.coarrays.insert(address.addr(), Coarray { team, cobounds, holder: None });
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_copy_coarray(address: *const u8, original: *const u8) {
    let mut state = state();
    if let Some(Coarray { team, cobounds, .. }) = state.coarrays.get(&original.addr()) {
        let copy = Coarray { team: *team, cobounds: cobounds.clone(), holder: None };
        state.coarrays.insert(address.addr(), copy);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_hold_coarray(handle: *mut usize, deallocate: *const ()) {
    // SAFETY: the first is a handle, and the second a function of one.
    let (address, deallocate) = unsafe { (*handle, std::mem::transmute::<*const (), Deallocate>(deallocate)) };
    if let Some(coarray) = state().coarrays.get_mut(&address) {
        coarray.holder = Some(Holder { handle, deallocate });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_deallocate_coarray(address: *const u8) {
    state().coarrays.remove(&address.addr());
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_cobounds(address: *const u8, cobounds: *mut i64, corank: usize) {
    let state = state();
    let known = state.coarrays.get(&address.addr()).map_or(&[][..], |coarray| &coarray.cobounds);
    for index in 0..2 * corank {
        // SAFETY: there is room for two cobounds for each codimension.
        unsafe { cobounds.add(index).write(known.get(index).copied().unwrap_or(1)) };
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_is_of_current_team(address: *const u8) -> i32 {
    let state = state();
    state.coarrays.get(&address.addr()).is_some_and(|coarray| coarray.team == state.current).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_memory() -> i32 {
    fence(Ordering::SeqCst);
    0
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_all() -> i32 {
    rflang2_prif_sync_memory()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_images(images: Argument) -> i32 {
    if images.integers().all(|image| image == THIS_IMAGE) { rflang2_prif_sync_memory() } else { stat::NO_SUCH_IMAGE }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_team(team: i64) -> i32 {
    let exists = team == INITIAL_TEAM || state().formed(team).is_some();
    if exists { rflang2_prif_sync_memory() } else { stat::NO_SUCH_TEAM }
}

/// A lock variable holds the image that has locked it, or zero.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_lock(holder: &mut i64) -> i32 {
    status(std::mem::replace(holder, THIS_IMAGE) == 0, stat::LOCKED)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_unlock(holder: &mut i64) -> i32 {
    status(std::mem::take(holder) != 0, stat::UNLOCKED)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_event_post(count: &AtomicI64) -> i32 {
    count.fetch_add(1, Ordering::SeqCst);
    0
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_event_wait(count: &AtomicI64, until_count: i64) -> i32 {
    let threshold = until_count.max(1);
    let take = |posted: i64| (posted >= threshold).then(|| posted - threshold);
    status(count.fetch_update(Ordering::SeqCst, Ordering::SeqCst, take).is_ok(), stat::DEADLOCK)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_collective(image: i64) -> i32 {
    status(image == THIS_IMAGE, stat::NO_SUCH_IMAGE)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_form_team(number: i64, team: &mut i64, new_index: i64) -> i32 {
    if number < 1 || new_index != THIS_IMAGE {
        return if number < 1 { stat::NO_SUCH_TEAM } else { stat::NO_SUCH_IMAGE };
    }
    let mut state = state();
    // Nothing can tell two teams of this one image apart but these, so a loop does not make the list grow.
    let formed = Team { parent: state.current, number };
    let index = state.teams.iter().position(|&known| known == formed).unwrap_or_else(|| {
        state.teams.push(formed);
        state.teams.len() - 1
    });
    *team = index as i64 + 1;
    0
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_change_team(team: i64) -> i32 {
    let mut state = state();
    let is_child = state.formed(team).is_some_and(|team| team.parent == state.current);
    if is_child {
        state.current = team;
    }
    status(is_child, stat::NO_SUCH_TEAM)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_end_team() -> i32 {
    let allocated: Vec<(usize, Holder)> = {
        let state = state();
        let own = state.coarrays.iter().filter(|(_, coarray)| coarray.team == state.current);
        own.filter_map(|(&address, coarray)| Some((address, coarray.holder?))).collect()
    };
    for (address, Holder { handle, deallocate }) in allocated {
        // SAFETY: a variable lasts as long as it holds a coarray. A final subroutine may have deallocated this one.
        unsafe {
            if *handle == address {
                deallocate(handle);
            }
        }
    }
    let mut state = state();
    state.current = state.parent();
    0
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_get_team(level: i32) -> i64 {
    match level {
        level::INITIAL => INITIAL_TEAM,
        level::PARENT => state().parent(),
        _ => state().current,
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_team_number(team: i64) -> i64 {
    let state = state();
    state.formed(if team == abi::images::CURRENT_TEAM { state.current } else { team }).map_or(-1, |team| team.number)
}
