//! Clocks and the calendar.

use std::time::Duration;
pub use std::time::Instant;

pub use crate::system::common::{Calendar, since_1970};

fn read(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is writable.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Of all the threads of the process.
pub fn processor_time() -> Duration {
    read(libc::CLOCK_PROCESS_CPUTIME_ID)
}

/// The processor time in the program, and that in the system on its behalf.
pub fn user_and_system_time() -> [Duration; 2] {
    // SAFETY: the structure is plain data, which the call fills.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime].map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
}

/// Since some fixed moment. Setting the date does not change it.
pub fn monotonic_time() -> Duration {
    read(libc::CLOCK_MONOTONIC)
}

impl Calendar {
    pub fn local(seconds_since_1970: i64) -> Calendar {
        Calendar::convert(seconds_since_1970, libc::localtime_r)
    }

    pub fn universal(seconds_since_1970: i64) -> Calendar {
        Calendar::convert(seconds_since_1970, libc::gmtime_r)
    }

    fn convert(seconds: i64, fill: unsafe extern "C" fn(*const i64, *mut libc::tm) -> *mut libc::tm) -> Calendar {
        // SAFETY: the structure is plain data, which the call fills.
        let time = unsafe {
            let mut time = std::mem::zeroed();
            fill(&seconds, &mut time);
            time
        };
        Calendar::new(&time, time.tm_gmtoff)
    }
}
