//! What an offset does not say about the position of one of libgfortran's units, and INQUIRE cannot be asked.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use abi::io::Action;

use super::record::Whole;
use crate::io::external::open::LeftAt;

/// The units that are not simply between records.
fn positions() -> MutexGuard<'static, BTreeMap<i32, LeftAt>> {
    static POSITIONS: Mutex<BTreeMap<i32, LeftAt>> = Mutex::new(BTreeMap::new());
    POSITIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a statement that libgfortran has run.
pub(super) fn note(unit: i32, action: Action, record: Whole) {
    let position = match action {
        Action::Read if record.has_reached_end() => LeftAt::AfterEndfile,
        _ if record.has_failed() => return,
        Action::Endfile => LeftAt::AfterEndfile,
        Action::Write if record.is_nonadvancing() => LeftAt::WithinOutput,
        Action::Read | Action::Write | Action::Backspace | Action::Rewind | Action::Close => LeftAt::Offset,
        Action::Open if record.opens_file() => LeftAt::Offset,
        Action::Open | Action::Inquire | Action::Flush | Action::Wait => return,
    };
    match position {
        LeftAt::Offset => positions().remove(&unit),
        _ => positions().insert(unit, position),
    };
}

pub(super) fn take(unit: i32) -> LeftAt {
    positions().remove(&unit).unwrap_or(LeftAt::Offset)
}
