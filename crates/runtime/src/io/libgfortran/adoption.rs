//! A unit that libgfortran has opened becomes ours when we first use it.
//!
//! libgfortran keeps the number, so that its NEWUNIT= does not give it again, but its file descriptor then leads nowhere.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use abi::io::{Action, ERROR_UNIT, INPUT_UNIT, OUTPUT_UNIT, Specifier};

use super::record::{MOST_WORDS, Record, Whole};
use super::statements::{is_in_use, is_within_statement};
use super::{Library, library, original, position};
use crate::io::entry::text_item;
use crate::io::error::{Code, Result};
use crate::io::external::{Unit, open, table};
use crate::io::specifiers::{Specifiers, Value};
use crate::program::stop::fail;
use crate::system::file;

const HOW_TO_SHARE: &str = "to share units, name that code in a link by rflang with no -static or -shared-libflangrt";
const STANDARD_UNITS: [i32; 3] = [INPUT_UNIT, OUTPUT_UNIT, ERROR_UNIT];

fn adopted() -> MutexGuard<'static, BTreeSet<i32>> {
    static ADOPTED: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());
    ADOPTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs one of libgfortran's statements, with these variables.
fn run(function: &CStr, action: Action, unit: i32, variables: &mut [(Specifier, Vec<u8>)]) {
    let mut words = [0u64; MOST_WORDS];
    let mut iostat = [0; 4];
    let record = Whole(words.as_mut_ptr().cast::<Record>());
    record.set(action, Specifier::IoStat, &mut iostat);
    variables.iter_mut().for_each(|(specifier, variable)| record.set(action, *specifier, variable));
    // SAFETY: the record is long enough for any statement, and the function takes one.
    unsafe {
        (*record.0).unit = unit;
        original::<unsafe extern "C" fn(Whole)>(function)(record);
    }
}

/// For a number that is not connected here: our unit for libgfortran's file, if that has one.
pub fn adopt(unit: i32) -> Result<Option<Unit>> {
    // Its standard units are no others than ours.
    let Some(library) = library().filter(|_| !STANDARD_UNITS.contains(&unit)) else {
        return Ok(None);
    };
    if is_in_use(unit) {
        return Code::Conflict.fail("code that gfortran compiled is within a statement on this unit");
    }
    // SAFETY: it takes any number.
    match unsafe { (library.descriptor)(&unit) } {
        ..0 => Ok(None),
        _ if !library.is_intercepted => {
            Code::Conflict.fail(format!("code that gfortran compiled has opened this unit; {HOW_TO_SHARE}"))
        }
        descriptor => take_over(library, unit, descriptor).map(Some),
    }
}

/// The unit to which libgfortran has connected a file.
pub fn unit_of(name: &Path) -> Option<i32> {
    library().filter(|library| library.is_intercepted && !is_within_statement())?;
    let name = name.as_os_str().as_encoded_bytes().to_vec();
    let mut variables = [(Specifier::File, name), (Specifier::Number, (-1i32).to_ne_bytes().to_vec())];
    run(c"_gfortran_st_inquire", Action::Inquire, 0, &mut variables);
    Some(i32::from_ne_bytes(variables[1].1[..].try_into().ok()?)).filter(|&unit| unit != -1)
}

/// For a unit of ours. Where statements are not intercepted, libgfortran has a file of its own if its code has used the number.
pub fn refuse_shared_unit(unit: i32) -> Result {
    let library = library().filter(|library| !library.is_intercepted && !STANDARD_UNITS.contains(&unit));
    // SAFETY: it takes any number.
    if library.is_some_and(|library| unsafe { (library.descriptor)(&unit) } >= 0) {
        return Code::Conflict
            .fail(format!("code that gfortran compiled has used another file for unit {unit}; {HOW_TO_SHARE}"));
    }
    Ok(())
}

/// At normal termination. An exit handler could not ask, since libgfortran may exit while it has a unit locked.
pub fn refuse_shared_units() {
    if !super::prints_unseen() {
        return;
    }
    for unit in table::idle_connected_units() {
        refuse_shared_unit(unit).unwrap_or_else(|error| fail(None, error.message()));
    }
}

/// What INQUIRE answers with a word that OPEN takes too, if the connection has such a mode.
const MODES: [Specifier; 11] = [
    Specifier::Access,
    Specifier::Form,
    Specifier::Action,
    Specifier::Convert,
    Specifier::Blank,
    Specifier::Delim,
    Specifier::Pad,
    Specifier::Decimal,
    Specifier::Encoding,
    Specifier::Round,
    Specifier::Sign,
];

fn take_over(library: &Library, unit: i32, descriptor: i32) -> Result<Unit> {
    const LONGEST_NAME: usize = 4096;
    const UNLIMITED_RECORD: i64 = i32::MAX as i64;
    let mut answers = vec![
        (Specifier::Name, vec![b' '; LONGEST_NAME]),
        (Specifier::Recl, vec![0; 8]),
        (Specifier::Named, vec![0; 4]),
    ];
    answers.extend(MODES.map(|specifier| (specifier, vec![b' '; 32])));
    run(c"_gfortran_st_inquire", Action::Inquire, unit, &mut answers);
    let [(_, name), (_, length), (_, is_named), modes @ ..] = &mut answers[..] else {
        unreachable!("they were listed")
    };

    let mut specifiers = Specifiers::new(Action::Open);
    let mut give = |specifier, text: &mut Vec<u8>| {
        // SAFETY: the answers outlast the specifiers.
        specifiers.add(specifier, Value::Storage(unsafe { text_item(text.as_mut_ptr(), text.len()) }));
    };
    for (specifier, word) in modes {
        if specifier.values(Action::Open).iter().any(|known| known.as_bytes() == word.trim_ascii_end()) {
            give(*specifier, word);
        }
    }
    if is_named[..] != [0; 4] {
        give(Specifier::File, name);
    }
    if let length @ 1..UNLIMITED_RECORD = i64::from_ne_bytes(length[..].try_into().expect("eight bytes")) {
        specifiers.add(Specifier::Recl, Value::Integer(length));
    }
    // SAFETY: each takes any number.
    let offset = unsafe {
        (library.flush)(Some(&unit));
        original::<unsafe extern "C" fn(&i32) -> i64>(c"_gfortran_ftell")(&unit)
    };
    let handle = file::take_descriptor(descriptor)?;
    adopted().insert(unit);
    open::continue_with(unit, handle, offset, position::take(unit), &specifiers)
}

/// Gives libgfortran back the number of a unit that we have closed. False if it was not adopted.
pub fn release(unit: i32) -> bool {
    let was_adopted = library().is_some() && adopted().remove(&unit);
    if was_adopted {
        run(c"_gfortran_st_close", Action::Close, unit, &mut []);
    }
    was_adopted
}
