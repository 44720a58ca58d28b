//! Writes out the buffers of units that the current statement does not name, above all when the program ends.

use std::sync::atomic::Ordering;
use std::time::Duration;

use abi::io::OUTPUT_UNIT;

use super::table::{self, Held, PATIENCE, Slot, within};
use super::{Unit, claim};
use crate::io::record::State;
use crate::program::stop::{ERROR_STATUS, report};
use crate::system::clock::Instant;
use crate::system::process;
use crate::system::thread::this_thread;

/// How long a thread that has been interrupted may take to save its units.
const SAVING_TIME: Duration = Duration::from_secs(2);

/// Acts on the unit, unless another thread keeps it for longer than `time`. False in that case.
fn with_unit(slot: &'static Slot, time: Duration, action: impl FnOnce(&mut Unit)) -> bool {
    let outcome = within(time, || match slot.try_hold() {
        None if !slot.is_saved.load(Ordering::Acquire) => None,
        held => Some(held),
    });
    let Some(mut held) = outcome else { return false };
    if let Some(unit) = held.as_mut().and_then(Held::unit) {
        action(unit);
    }
    true
}

/// What cannot be written is reported when its unit is closed.
fn flush_unit(unit: &mut Unit) {
    let _ = unit.medium.file.flush();
}

/// Leaves out scratch files, which nothing else can read.
pub fn flush_all() {
    flush(OUTPUT_UNIT);
    claim::all_writers().into_iter().for_each(flush);
}

pub fn flush(number: i32) {
    with_unit(Slot::of(number), PATIENCE, flush_unit);
}

/// Does not wait for a statement of another thread.
pub fn flush_if_idle(number: i32) {
    with_unit(Slot::of(number), Duration::ZERO, flush_unit);
}

/// Leaves the file with whole records, although a statement may be in progress that will never end.
fn save_unit(unit: &mut Unit) {
    let _ = unit.medium.abandon_unmarked_record();
    flush_unit(unit);
}

/// Saves the units of this thread's statements, for the thread that is ending the program.
pub fn save_own() {
    for slot in table::slots().filter(|slot| slot.owner() == Some(this_thread())) {
        with_unit(slot, Duration::ZERO, save_unit);
        slot.is_saved.store(true, Ordering::Release);
    }
}

/// Saves every unit as the program ends. `interrupt` has a thread whose statement takes too long call [`save_own`].
pub fn save_all(interrupt: impl Fn(usize)) {
    let deadline = Instant::now() + PATIENCE;
    for slot in table::slots() {
        if !with_unit(slot, deadline.saturating_duration_since(Instant::now()), save_unit) {
            slot.owner().inspect(|&thread| interrupt(thread));
            with_unit(slot, SAVING_TIME, save_unit);
        }
    }
}

/// Ends the records that are open. The units stay connected for other exit handlers.
pub(super) extern "C" fn finish_all() {
    let mut has_failed = false;
    let mut finish = |unit: &mut Unit| {
        let is_prompt = unit.medium.file.is_standard() && unit.record.bytes.is_empty();
        let ended = match unit.record.state {
            State::Writing if !is_prompt => unit.end_record(),
            _ => unit.medium.abandon_unmarked_record(),
        };
        if let Err(error) = ended.and(unit.medium.file.flush_for_good()) {
            let (number, file) = (unit.medium.number, unit.medium.description());
            report(&[format!("runtime error: cannot write unit {number} ({file}): {}\n", error.message()).as_bytes()]);
            has_failed = true;
        }
    };
    for slot in table::slots() {
        with_unit(slot, PATIENCE, &mut finish);
    }
    if has_failed {
        process::exit_from_handler(ERROR_STATUS);
    }
}
