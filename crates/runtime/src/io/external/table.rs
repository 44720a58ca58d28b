//! The table of units. Each has a lock of its own, and the usual numbers are found without any other.

use std::cell::{Cell, UnsafeCell};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use abi::io::OUTPUT_UNIT;

use super::{Connection, Unit};
use crate::io::error::{Code, Result};
use crate::io::record::State;
use crate::program::ending::{give_way, this_thread};
use crate::program::stop::{ERROR_STATUS, report};

/// The place of one unit number, connected or not. It is never freed.
struct Slot {
    number: i32,
    lock: Mutex<()>,
    /// The thread that holds the lock, or zero.
    owner: AtomicUsize,
    unit: UnsafeCell<Option<Unit>>,
}

// SAFETY: only the thread that holds the lock touches the unit.
unsafe impl Sync for Slot {}

/// Units from minus this up to this have a short cut.
const REACH: i32 = 256;
const FIRST_NEW_UNIT: i32 = -10;

static NEARBY: [OnceLock<&Slot>; 2 * REACH as usize] = [const { OnceLock::new() }; 2 * REACH as usize];
static SLOTS: Mutex<BTreeMap<i32, &Slot>> = Mutex::new(BTreeMap::new());

/// The right to use a unit number.
pub struct Held {
    slot: &'static Slot,
    /// None if an outer statement of this thread has the lock.
    guard: Option<MutexGuard<'static, ()>>,
}

fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(error)) => Some(error.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// Waits a little, but not for a thread that is blocked or that a signal has interrupted.
fn patiently<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..200).find_map(|_| attempt().or_else(|| (std::thread::sleep(Duration::from_millis(1)), None).1))
}

impl Slot {
    #[inline]
    fn of(number: i32) -> &'static Slot {
        match NEARBY.get(number.wrapping_add(REACH) as usize) {
            Some(nearby) => nearby.get_or_init(|| Slot::find_or_make(number)),
            None => Slot::distant(number),
        }
    }

    /// Threads often write to a unit each, such as 1000 plus their number, and must not meet at the table's lock.
    fn distant(number: i32) -> &'static Slot {
        thread_local!(static RECENT: [Cell<Option<&'static Slot>>; 8] = const { [const { Cell::new(None) }; 8] });
        RECENT.with(|recent| {
            let place = &recent[number as usize % recent.len()];
            let slot = place.get().filter(|slot| slot.number == number).unwrap_or_else(|| Slot::find_or_make(number));
            place.set(Some(slot));
            slot
        })
    }

    fn find_or_make(number: i32) -> &'static Slot {
        static AT_EXIT: Once = Once::new();
        // SAFETY: the handler is an ordinary function of this library.
        AT_EXIT.call_once(|| _ = unsafe { libc::atexit(finish_all) });
        SLOTS.lock().unwrap_or_else(PoisonError::into_inner).entry(number).or_insert_with(|| {
            let unit = UnsafeCell::new(Connection::preconnected(number));
            Box::leak(Box::new(Slot { number, lock: Mutex::new(()), owner: AtomicUsize::new(0), unit }))
        })
    }

    #[inline]
    fn hold(&'static self, lock: impl FnOnce(&'static Mutex<()>) -> Option<MutexGuard<'static, ()>>) -> Option<Held> {
        if self.owner.load(Ordering::Relaxed) == this_thread() {
            return Some(Held { slot: self, guard: None });
        }
        let guard = lock(&self.lock)?;
        self.owner.store(this_thread(), Ordering::Relaxed);
        Some(Held { slot: self, guard: Some(guard) })
    }

    #[inline]
    fn wait(&'static self) -> Option<Held> {
        self.hold(|lock| {
            give_way();
            Some(lock.lock().unwrap_or_else(PoisonError::into_inner))
        })
    }
}

impl Held {
    pub fn number(&self) -> i32 {
        self.slot.number
    }

    #[inline]
    pub fn place(&mut self) -> &mut Option<Unit> {
        // SAFETY: this thread has the lock, and an outer statement keeps no reference while an inner one runs.
        unsafe { &mut *self.slot.unit.get() }
    }

    #[inline]
    pub fn unit(&mut self) -> Option<&mut Unit> {
        self.place().as_mut()
    }

    #[inline]
    pub fn refuse_recursion(&self) -> Result {
        match self.guard {
            Some(_) => Ok(()),
            None => Code::Conflict.fail("recursive input/output: another statement is still using the unit"),
        }
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        if self.guard.is_some() {
            self.slot.owner.store(0, Ordering::Relaxed);
        }
    }
}

#[inline]
pub fn lock(number: i64) -> Result<Held> {
    let held = i32::try_from(number).ok().and_then(|number| Slot::of(number).wait());
    held.ok_or_else(|| Code::BadUnit.error("the unit number is out of range"))
}

/// Like [`lock`], but a distant number that has never been used takes no room.
pub fn lock_existing(number: i64) -> Option<Held> {
    let slot = match i32::try_from(number).ok()? {
        number if (-REACH..REACH).contains(&number) => Slot::of(number),
        number => *SLOTS.lock().unwrap_or_else(PoisonError::into_inner).get(&number)?,
    };
    slot.wait()
}

/// A number for NEWUNIT=.
pub fn lock_unused() -> Result<Held> {
    let mut free = (i32::MIN..=FIRST_NEW_UNIT).rev().filter_map(|number| Slot::of(number).hold(try_lock));
    let unused = free.find_map(|mut held| (held.guard.is_some() && held.unit().is_none()).then_some(held));
    unused.ok_or_else(|| Code::BadUnit.error("there is no unit number left"))
}

/// It allocates nothing, since a signal handler calls it.
fn for_each_unit(mut action: impl FnMut(&mut Unit)) {
    let mut from = Some(i32::MIN);
    while let Some(slot) = from.and_then(|from| Some(*patiently(|| try_lock(&SLOTS))?.range(from..).next()?.1)) {
        if let Some(unit) = patiently(|| slot.hold(try_lock)).as_mut().and_then(Held::unit) {
            action(unit);
        }
        from = slot.number.checked_add(1);
    }
}

/// Writes out what every unit has buffered. What cannot be written is reported when its unit is closed.
pub fn flush_all() {
    for_each_unit(|unit| _ = unit.medium.file.flush());
}

/// As [`flush_all`], for one unit.
pub fn flush(number: i32) {
    if let Some(unit) = patiently(|| Slot::of(number).hold(try_lock)).as_mut().and_then(Held::unit) {
        let _ = unit.medium.file.flush();
    }
}

pub fn flush_standard_output() {
    if let Some(unit) = Slot::of(OUTPUT_UNIT).hold(try_lock).as_mut().and_then(Held::unit) {
        let _ = unit.medium.file.flush();
    }
}

/// Ends the records that are open. The units stay connected for other exit handlers.
extern "C" fn finish_all() {
    let mut has_failed = false;
    for_each_unit(|unit| {
        let is_prompt = unit.medium.file.is_standard() && unit.record.bytes.is_empty();
        let ended = if unit.record.state == State::Writing && !is_prompt { unit.end_record() } else { Ok(()) };
        if let Err(error) = ended.and(unit.medium.file.flush_for_good()) {
            let (number, file) = (unit.medium.number, unit.medium.description());
            report(&[format!("runtime error: cannot write unit {number} ({file}): {}\n", error.message()).as_bytes()]);
            has_failed = true;
        }
    });
    if has_failed {
        // SAFETY: nothing runs after it. Calling `exit` again from a handler is not allowed.
        unsafe {
            libc::fflush(std::ptr::null_mut());
            libc::_exit(ERROR_STATUS);
        }
    }
}
