//! The table of units. Each has a lock of its own, and the usual numbers are found without any other.

use std::cell::{Cell, UnsafeCell};
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use super::{Connection, Unit, buffers};
use crate::io::error::{Code, Result};
use crate::io::libgfortran;
use crate::program::deferral::Deferral;
use crate::program::ending::{give_way, must_give_way};
use crate::system::process;
use crate::system::thread::{sleep, this_thread};

/// The place of one unit number, connected or not. It is never freed.
pub(super) struct Slot {
    number: i32,
    lock: Mutex<()>,
    /// The thread that holds the lock, or zero.
    owner: AtomicUsize,
    /// The program is ending, and the owner has written the unit's output and stopped within its statement.
    pub is_saved: AtomicBool,
    unit: UnsafeCell<Option<Unit>>,
}

// SAFETY: only the thread that holds the lock touches the unit.
unsafe impl Sync for Slot {}

/// Units from minus this up to this have a short cut.
const REACH: i32 = 256;
const FIRST_NEW_UNIT: i32 = -10;
/// libgfortran starts at -10 too, and would take one of our units for one of its own.
const FIRST_NEW_UNIT_BESIDE_LIBGFORTRAN: i32 = -1000;

static NEARBY: [OnceLock<&Slot>; 2 * REACH as usize] = [const { OnceLock::new() }; 2 * REACH as usize];
static SLOTS: Mutex<BTreeMap<i32, &Slot>> = Mutex::new(BTreeMap::new());

/// The right to use a unit number.
pub struct Held {
    slot: &'static Slot,
    /// None if an outer statement of this thread has the lock.
    guard: Option<MutexGuard<'static, ()>>,
    /// It ends after the lock, so that the unit is at rest when a signal is obeyed.
    _deferral: Deferral,
}

fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(error)) => Some(error.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// How long to wait for a thread that may be blocked, or that a signal may have interrupted.
pub(super) const PATIENCE: Duration = Duration::from_millis(200);

/// Tries at least once, and until the time is up.
pub(super) fn within<T>(time: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    const PAUSE: Duration = Duration::from_millis(1);
    attempt().or_else(|| {
        (0..time.as_millis() / PAUSE.as_millis()).find_map(|_| {
            sleep(PAUSE);
            attempt()
        })
    })
}

impl Slot {
    #[inline]
    pub(super) fn of(number: i32) -> &'static Slot {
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
        AT_EXIT.call_once(|| process::at_exit(buffers::finish_all));
        SLOTS.lock().unwrap_or_else(PoisonError::into_inner).entry(number).or_insert_with(|| {
            let unit = UnsafeCell::new(Connection::preconnected(number));
            Box::leak(Box::new(Slot {
                number,
                lock: Mutex::new(()),
                owner: AtomicUsize::new(0),
                is_saved: AtomicBool::new(false),
                unit,
            }))
        })
    }

    /// The thread that is using the unit.
    #[inline]
    pub(super) fn owner(&self) -> Option<usize> {
        Some(self.owner.load(Ordering::Relaxed)).filter(|&owner| owner != 0)
    }

    #[inline]
    fn hold(
        &'static self,
        deferral: Deferral,
        lock: impl FnOnce(&'static Mutex<()>) -> Option<MutexGuard<'static, ()>>,
    ) -> Option<Held> {
        let thread = this_thread();
        if self.owner() == Some(thread) {
            return Some(Held { slot: self, guard: None, _deferral: deferral });
        }
        let guard = lock(&self.lock)?;
        self.owner.store(thread, Ordering::Relaxed);
        Some(Held { slot: self, guard: Some(guard), _deferral: deferral })
    }

    pub(super) fn try_hold(&'static self) -> Option<Held> {
        self.hold(Deferral::begin(), try_lock)
    }

    #[inline]
    fn wait(&'static self, deferral: Deferral) -> Option<Held> {
        self.hold(deferral, |lock| {
            loop {
                // It is asked with the lock, since the thread that ends the program may have had the unit meanwhile.
                let guard = lock.lock().unwrap_or_else(PoisonError::into_inner);
                if !must_give_way() {
                    return Some(guard);
                }
                drop(guard);
                give_way();
            }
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

#[inline(always)]
pub fn lock(number: i64) -> Result<Held> {
    let deferral = Deferral::begin();
    let held = i32::try_from(number).ok().and_then(|number| Slot::of(number).wait(deferral));
    held.ok_or_else(|| Code::BadUnit.error("the unit number is out of range"))
}

/// Like [`lock`], but a distant number that has never been used takes no room.
pub fn lock_existing(number: i64) -> Option<Held> {
    let deferral = Deferral::begin();
    let slot = match i32::try_from(number).ok()? {
        number if (-REACH..REACH).contains(&number) => Slot::of(number),
        number => *SLOTS.lock().unwrap_or_else(PoisonError::into_inner).get(&number)?,
    };
    slot.wait(deferral)
}

/// Those that no statement is using.
pub fn idle_connected_units() -> impl Iterator<Item = i32> {
    slots().filter(|slot| slot.try_hold().is_some_and(|mut held| held.unit().is_some())).map(|slot| slot.number)
}

/// Whether a unit is connected, and passes a test. One that another thread is using is waited for.
pub fn is_connected(number: i32, test: impl FnOnce(&Connection) -> bool) -> bool {
    lock_existing(number.into()).is_some_and(|mut held| held.unit().is_some_and(|unit| test(&unit.medium)))
}

/// Makes a unit that libgfortran has connected ours, unless we have one of that number.
pub fn adopt(number: i64) -> Result {
    let Some(own) = i32::try_from(number).ok().filter(|_| libgfortran::is_loaded()) else { return Ok(()) };
    if !is_connected(own, |_| true)
        && let Some(unit) = libgfortran::adopt(own)?
    {
        *lock(number)?.place() = Some(unit);
    }
    Ok(())
}

/// The numbers for NEWUNIT= that are not in use: those below all that have been given, and those given back.
struct Unused {
    next: i32,
    released: BinaryHeap<i32>,
}

fn unused() -> MutexGuard<'static, Unused> {
    static UNUSED: LazyLock<Mutex<Unused>> = LazyLock::new(|| {
        let next = if libgfortran::is_loaded() { FIRST_NEW_UNIT_BESIDE_LIBGFORTRAN } else { FIRST_NEW_UNIT };
        Mutex::new(Unused { next, released: BinaryHeap::new() })
    });
    UNUSED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number for NEWUNIT=.
pub fn lock_unused() -> Result<Held> {
    let mut unused = unused();
    let number = unused.released.pop().unwrap_or_else(|| {
        unused.next -= 1;
        unused.next + 1
    });
    drop(unused);
    lock(number.into())
}

/// Gives back a number from [`lock_unused`].
pub fn release_unused(number: i32) {
    unused().released.push(number);
}

/// It allocates nothing, since a signal handler calls it.
pub(super) fn slots() -> impl Iterator<Item = &'static Slot> {
    let first_from = |number: i32| {
        let _deferral = Deferral::begin();
        Some(*within(PATIENCE, || try_lock(&SLOTS))?.range(number..).next()?.1)
    };
    std::iter::successors(first_from(i32::MIN), move |slot| first_from(slot.number.checked_add(1)?))
}
