//! Clocks and the calendar.

use std::time::Duration;
pub use std::time::Instant;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

pub use crate::system::common::{Calendar, since_1970};

/// Windows counts in steps of 100 nanoseconds.
pub(super) fn duration(time: FILETIME) -> Duration {
    Duration::from_nanos_u128(100 * (u128::from(time.dwHighDateTime) << 32 | u128::from(time.dwLowDateTime)))
}

/// Of all the threads of the process.
pub fn processor_time() -> Duration {
    user_and_system_time().into_iter().sum()
}

/// The processor time in the program, and that in the system on its behalf.
pub fn user_and_system_time() -> [Duration; 2] {
    let [mut start, mut end, mut system, mut user] = [FILETIME::default(); 4];
    // SAFETY: it fills the four.
    unsafe { GetProcessTimes(GetCurrentProcess(), &mut start, &mut end, &mut system, &mut user) };
    [user, system].map(duration)
}

/// Since some fixed moment. Setting the date does not change it.
pub fn monotonic_time() -> Duration {
    let (mut ticks, mut per_second) = (0, 1);
    // SAFETY: each fills its variable.
    unsafe {
        QueryPerformanceCounter(&mut ticks);
        QueryPerformanceFrequency(&mut per_second);
    }
    Duration::from_nanos_u128(ticks as u128 * 1_000_000_000 / per_second as u128)
}

unsafe extern "C" {
    fn _mkgmtime64(time: *mut libc::tm) -> i64;
}

impl Calendar {
    pub fn local(seconds_since_1970: i64) -> Calendar {
        Calendar::convert(seconds_since_1970, libc::localtime_s)
    }

    pub fn universal(seconds_since_1970: i64) -> Calendar {
        Calendar::convert(seconds_since_1970, libc::gmtime_s)
    }

    fn convert(seconds: i64, fill: unsafe extern "C" fn(*mut libc::tm, *const i64) -> i32) -> Calendar {
        // Microsoft's library ends the program for a time before 1970 or after the year 3000.
        let seconds = seconds.clamp(0, 32_535_129_599);
        // SAFETY: the structure is plain data, which the first call fills.
        unsafe {
            let mut time = std::mem::zeroed();
            fill(&mut time, &seconds);
            Calendar::new(&time, _mkgmtime64(&mut { time }) - seconds)
        }
    }
}
