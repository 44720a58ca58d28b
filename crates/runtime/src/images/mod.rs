//! Coarrays and teams, for a program that runs as one image.

mod atomic;
mod transfer;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, Ordering, fence};
use std::sync::{Mutex, MutexGuard, PoisonError};

use abi::images::{OWN_IMAGE, level, stat};

use crate::argument::Argument;
use crate::program::storage::rflang2_try_allocate;

crate::implements! { abi::images:
    NUM_IMAGES = rflang2_prif_num_images(_);
    THIS_IMAGE = rflang2_prif_this_image(_);
    INITIAL_TEAM_INDEX = rflang2_prif_initial_team_index(_, _);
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
    LOCK = rflang2_prif_lock(_, _, _);
    UNLOCK = rflang2_prif_unlock(_, _);
    EVENT_POST = rflang2_prif_event_post(_, _);
    EVENT_WAIT = rflang2_prif_event_wait(_, _);
    EVENT_QUERY = rflang2_prif_event_query(_, _);
    FORM_TEAM = rflang2_prif_form_team(_, _, _);
    CHANGE_TEAM = rflang2_prif_change_team(_);
    END_TEAM = rflang2_prif_end_team();
    GET_TEAM = rflang2_prif_get_team(_);
    TEAM_NUMBER = rflang2_prif_team_number(_);
    NUMBERED_TEAM = rflang2_prif_numbered_team(_);
}

const THIS_IMAGE: i64 = 1;
const INITIAL_TEAM: i64 = 0;
const INITIAL_TEAM_NUMBER: i64 = -1;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Team {
    parent: i64,
    number: i64,
}

struct Coarray {
    bytes: usize,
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

    fn coarray_around(&self, address: usize) -> Option<&Coarray> {
        let (start, coarray) = self.coarrays.range(..=address).next_back()?;
        (address - start <= coarray.bytes).then_some(coarray)
    }

    fn parent(&self) -> i64 {
        self.formed(self.current).map_or(INITIAL_TEAM, |team| team.parent)
    }
}

fn status(is_fine: bool, failure: i32) -> i32 {
    if is_fine { 0 } else { failure }
}

fn exists(image: i64) -> bool {
    matches!(image, OWN_IMAGE | THIS_IMAGE)
}

/// Does something to the data of an image, and gives the value for STAT=.
fn on_image(image: i64, action: impl FnOnce()) -> i32 {
    exists(image).then(action).map_or(stat::NO_SUCH_IMAGE, |()| 0)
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
pub extern "C" fn rflang2_prif_initial_team_index(_index: i64, _team: i64) -> i64 {
    // Cosubscripts are not checked, and every team has only this image.
    THIS_IMAGE
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_allocate_coarray(bytes: i64, cobounds: *const i64, corank: usize) -> *mut u8 {
    let address = rflang2_try_allocate(bytes);
    if !address.is_null() {
        // SAFETY: there are two cobounds for each codimension.
        let cobounds = unsafe { std::slice::from_raw_parts(cobounds, 2 * corank) }.to_vec();
        let mut state = state();
        let team = state.current;
        state.coarrays.insert(address.addr(), Coarray { bytes: bytes as usize, team, cobounds, holder: None });
    }
    address.cast()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_copy_coarray(address: *const u8, original: *const u8) {
    let mut state = state();
    if let Some(Coarray { bytes, team, cobounds, .. }) = state.coarrays.get(&original.addr()) {
        let copy = Coarray { bytes: *bytes, team: *team, cobounds: cobounds.clone(), holder: None };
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
pub extern "C" fn rflang2_prif_deallocate_coarray(handle: &usize) {
    state().coarrays.remove(handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_cobounds(address: *const u8, cobounds: *mut i64, corank: usize) {
    let state = state();
    let known = state.coarray_around(address.addr()).map_or(&[][..], |coarray| &coarray.cobounds);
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
    let is_formed = team == INITIAL_TEAM || state().formed(team).is_some();
    if is_formed { rflang2_prif_sync_memory() } else { stat::NO_SUCH_TEAM }
}

/// A lock variable holds the image that has locked it, or zero.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_lock(image: i64, holder: &mut i64, acquired: Option<&mut i32>) -> i32 {
    let code = if exists(image) {
        status(std::mem::replace(holder, THIS_IMAGE) == 0, stat::LOCKED)
    } else {
        stat::NO_SUCH_IMAGE
    };
    if let Some(acquired) = acquired {
        *acquired = (code == 0).into();
    }
    code
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_unlock(image: i64, holder: &mut i64) -> i32 {
    if exists(image) { status(std::mem::take(holder) != 0, stat::UNLOCKED) } else { stat::NO_SUCH_IMAGE }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_event_post(image: i64, count: &AtomicI64) -> i32 {
    on_image(image, || {
        count.fetch_add(1, Ordering::SeqCst);
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_event_wait(count: &AtomicI64, until_count: i64) -> i32 {
    let threshold = until_count.max(1);
    let take = |posted: i64| (posted >= threshold).then(|| posted - threshold);
    status(count.fetch_update(Ordering::SeqCst, Ordering::SeqCst, take).is_ok(), stat::DEADLOCK)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_event_query(posted: &AtomicI64, count: &mut i64) -> i32 {
    *count = posted.load(Ordering::SeqCst);
    0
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
    state
        .formed(if team == abi::images::CURRENT_TEAM { state.current } else { team })
        .map_or(INITIAL_TEAM_NUMBER, |team| team.number)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_numbered_team(number: i64) -> i64 {
    // The current team has no siblings, since its parent has no other image.
    if number == INITIAL_TEAM_NUMBER { INITIAL_TEAM } else { state().current }
}
