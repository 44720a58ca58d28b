//! CPU_TIME, SYSTEM_CLOCK and DATE_AND_TIME.

use std::time::{Duration, SystemTime};

use abi::type_code::Category;

use crate::argument::Argument;

crate::implements! { abi::intrinsics::described:
    CPU_TIME = rflang_cpu_time(_);
    SYSTEM_CLOCK = rflang_system_clock(_, _, _);
    DATE_AND_TIME = rflang_date_and_time(_, _, _, _);
}

fn read_clock(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is writable.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

pub fn processor_time() -> Duration {
    read_clock(libc::CLOCK_PROCESS_CPUTIME_ID)
}

/// Seconds since 1970, and the milliseconds past them.
pub fn now() -> (i64, u32) {
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    (time.as_secs() as i64, time.subsec_millis())
}

pub fn local_time(seconds: i64) -> libc::tm {
    // SAFETY: the structure is plain data, which the call fills.
    unsafe {
        let mut time = std::mem::zeroed();
        libc::localtime_r(&seconds, &mut time);
        time
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_cpu_time(time: Argument) -> f64 {
    time.set_real(processor_time().as_secs_f64())
}

/// The narrowest argument chooses the clock, as with gfortran, so that the three results agree with each other.
#[unsafe(no_mangle)]
pub extern "C" fn rflang_system_clock(count: Argument, count_rate: Argument, count_max: Argument) {
    let kind = |argument: Argument| argument.kind(Category::Integer).or(argument.kind(Category::Real));
    let (rate, max) = match [count, count_rate, count_max].into_iter().filter_map(kind).min() {
        Some(8..) => (1_000_000_000, i64::MAX),
        Some(4..) => (1000, i32::MAX.into()),
        _ => (0, 0),
    };
    let ticks = read_clock(libc::CLOCK_MONOTONIC).as_nanos() * rate as u128 / 1_000_000_000;
    count.set_integer(match (rate, kind(count)) {
        (0, Some(kind)) => -(i64::MAX >> (64 - 8 * kind.min(8))),
        _ => (ticks % (max as u128 + 1)) as i64,
    });
    count_max.set_integer(max);
    if count_rate.kind(Category::Real).is_some() {
        count_rate.set_real(rate as f64);
    } else {
        count_rate.set_integer(rate);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_date_and_time(date: Argument, time: Argument, zone: Argument, values: Argument) {
    let (seconds, milliseconds) = now();
    let libc::tm { tm_year, tm_mon, tm_mday: day, tm_hour: hour, tm_min: minute, tm_sec: second, tm_gmtoff, .. } =
        local_time(seconds);
    let (year, month, offset) = (tm_year + 1900, tm_mon + 1, (tm_gmtoff / 60) as i32);
    date.set_text(format!("{year:04}{month:02}{day:02}").as_bytes());
    time.set_text(format!("{hour:02}{minute:02}{second:02}.{milliseconds:03}").as_bytes());
    zone.set_text(format!("{:+05}", offset / 60 * 100 + offset % 60).as_bytes());
    values.set_integers([year, month, day, offset, hour, minute, second, milliseconds as i32].map(i64::from));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::argument::tests::{Variable, text};

    #[test]
    fn the_narrowest_argument_chooses_the_clock() {
        let (narrow, wide) = (Variable::integers(vec![0_i32]), Variable::integers(vec![0_i64]));
        rflang_system_clock(Argument::ABSENT, wide.argument(), narrow.argument());
        assert_eq!((wide.values[0], narrow.values[0]), (1000, i32::MAX));
        let tiny = Variable::integers(vec![0_i8]);
        rflang_system_clock(tiny.argument(), wide.argument(), Argument::ABSENT);
        assert_eq!((tiny.values[0], wide.values[0]), (-127, 0));
    }

    #[test]
    fn the_date_agrees_with_the_values() {
        let (date, values) = (text(b"xxxxxxxxx"), Variable::integers(vec![0_i16; 8]));
        rflang_date_and_time(date.argument(), Argument::ABSENT, Argument::ABSENT, values.argument());
        let expected = format!("{}{:02}{:02} ", values.values[0], values.values[1], values.values[2]);
        assert_eq!(date.values[0], expected.as_bytes());
    }
}
