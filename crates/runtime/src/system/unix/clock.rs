//! Clocks and the calendar.

pub use std::time::Instant;
use std::time::{Duration, SystemTime};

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
            minutes_east: time.tm_gmtoff / 60,
        }
    }
}
