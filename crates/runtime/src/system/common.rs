//! What is the same in every port. Each port offers these in the module where they belong.

use std::io::{Error, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::streams::{Stream, write};

pub fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[derive(Clone, Copy)]
pub struct Calendar {
    pub year: i64,
    /// January is 1.
    pub month: i64,
    pub day: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    pub days_since_sunday: i64,
    pub days_since_new_year: i64,
    /// Positive in summer time, and negative if that is not known.
    pub summer_time: i64,
    pub minutes_east: i64,
}

impl Calendar {
    pub(super) fn new(time: &libc::tm, seconds_east: i64) -> Calendar {
        Calendar {
            year: i64::from(time.tm_year) + 1900,
            month: i64::from(time.tm_mon) + 1,
            day: time.tm_mday.into(),
            hour: time.tm_hour.into(),
            minute: time.tm_min.into(),
            second: time.tm_sec.into(),
            days_since_sunday: time.tm_wday.into(),
            days_since_new_year: time.tm_yday.into(),
            summer_time: time.tm_isdst.into(),
            minutes_east: seconds_east / 60,
        }
    }
}

/// What is to be done with a file.
#[derive(Clone, Copy, Default)]
pub struct Rights {
    pub read: bool,
    pub write: bool,
    pub execute: bool,
}

#[derive(Clone, Copy)]
pub enum Creation {
    Never,
    IfMissing,
    /// The file must not exist yet.
    Always,
}

/// A call in progress. One that was inlined counts too.
#[derive(PartialEq)]
pub struct Frame {
    /// As the linker has it.
    pub symbol: String,
    /// The file and the line.
    pub place: Option<(PathBuf, u32)>,
}

/// The frames of this thread that have a name, from the one that runs the instruction at `first` if that is given.
pub(super) fn frames_from(mut first: Option<usize>) -> Vec<Frame> {
    let (mut frames, mut last) = (Vec::new(), None);
    backtrace::trace(|frame| {
        // Code without a description of its frame, such as libomp's call of a region on AArch64, leads to itself.
        let place = Some((frame.ip(), frame.sp()));
        if std::mem::replace(&mut last, place) == place {
            return false;
        }
        if first.take_if(|first| *first == frame.ip().addr()).is_some() {
            frames.clear();
        }
        backtrace::resolve_frame(frame, |symbol| {
            let Some(name) = symbol.name() else { return };
            let place = symbol.filename().map(PathBuf::from).zip(symbol.lineno());
            frames.push(Frame { symbol: String::from_utf8_lossy(name.as_bytes()).into_owned(), place });
        });
        true
    });
    frames
}

/// Which of the loaded objects to look in.
pub enum Search {
    All,
    /// Those that come after the one with this copy of the runtime.
    Later,
}

/// How much of the stack of the calling thread counts.
#[derive(Clone, Copy)]
pub enum Stack {
    InUse,
    None,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write,
}

/// It neither allocates nor locks. There is nowhere left to report a failure.
pub fn write_to_standard_error(mut bytes: &[u8]) {
    while !bytes.is_empty() {
        match write(&Stream::Error.handle(), bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => return,
        }
    }
}

/// Discards a line of standard input. False at its end.
pub fn wait_for_line() -> bool {
    matches!(std::io::stdin().read_line(&mut String::new()), Ok(1..))
}

pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: any function may be registered.
    unsafe { libc::atexit(handler) };
}

/// Ends the process from a handler of [`at_exit`], where [`exit`] is not allowed. C's streams are flushed.
pub fn exit_from_handler(status: i32) -> ! {
    flush_c_streams();
    // SAFETY: nothing runs after it.
    unsafe { libc::_exit(status) }
}

pub fn flush_c_streams() {
    // SAFETY: null stands for all.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// The message of an error, without the number that the standard library adds.
pub(super) fn without_number(error: &Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}
