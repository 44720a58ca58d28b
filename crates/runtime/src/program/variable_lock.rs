//! A lock for each variable, under which the combiner of a declared reduction runs.

use std::sync::{Condvar, Mutex, PoisonError};

crate::implements! { abi::program:
    LOCK_VARIABLE = rflang2_lock_variable(_, _);
    UNLOCK_VARIABLE = rflang2_unlock_variable(_, _);
}

/// The address and the level of each variable that is locked. A thread has only a few.
static LOCKED: Mutex<Vec<(usize, i64)>> = Mutex::new(Vec::new());
static UNLOCKED: Condvar = Condvar::new();

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_lock_variable(address: *const u8, level: i64) {
    let variable = (address.addr(), level);
    let locked = LOCKED.lock().unwrap_or_else(PoisonError::into_inner);
    let others = UNLOCKED.wait_while(locked, |locked| locked.contains(&variable));
    others.unwrap_or_else(PoisonError::into_inner).push(variable);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_unlock_variable(address: *const u8, level: i64) {
    LOCKED.lock().unwrap_or_else(PoisonError::into_inner).retain(|&variable| variable != (address.addr(), level));
    UNLOCKED.notify_all();
}
