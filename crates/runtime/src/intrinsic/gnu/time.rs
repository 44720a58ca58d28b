//! Processor time and the calendar.

use std::sync::{Mutex, PoisonError};

use crate::argument::Argument;
use crate::intrinsic::clock::{local_time, now, processor_time};

crate::implements! { abi::intrinsics::described:
    ETIME = rflang_etime(_, _);
    DTIME = rflang_dtime(_, _);
    SECNDS = rflang_secnds(_);
    TIME = rflang_time();
    MCLOCK = rflang_mclock();
    FDATE = rflang_fdate(_);
    CTIME = rflang_ctime(_, _);
    IDATE = rflang_idate(_);
    ITIME = rflang_itime(_);
    LTIME = rflang_ltime(_, _);
    GMTIME = rflang_gmtime(_, _);
}

/// Seconds in the program and in the system.
fn times_used() -> [f64; 2] {
    // SAFETY: the structure is plain data, which the call fills.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_etime(values: Argument, time: Argument) -> f64 {
    let [user, system] = times_used();
    values.set_reals([user, system]);
    time.set_real(user + system)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_dtime(values: Argument, time: Argument) -> f64 {
    static AT_LAST_CALL: Mutex<[f64; 2]> = Mutex::new([0.0; 2]);
    let mut last = AT_LAST_CALL.lock().unwrap_or_else(PoisonError::into_inner);
    let before = std::mem::replace(&mut *last, times_used());
    let [user, system] = [0, 1].map(|index| (last[index] - before[index]).max(0.0));
    values.set_reals([user, system]);
    time.set_real(user + system)
}

/// The seconds since midnight, less `since`, allowing for a midnight between the two.
#[unsafe(no_mangle)]
pub extern "C" fn rflang_secnds(since: Argument) -> f64 {
    const DAY: f64 = 86400.0;
    let (seconds, milliseconds) = now();
    let time = local_time(seconds);
    let today = f64::from(time.tm_hour * 3600 + time.tm_min * 60 + time.tm_sec) + f64::from(milliseconds) / 1000.0;
    let elapsed = today - since.real().unwrap_or(0.0) % DAY;
    // An earlier result may have been rounded up to default precision, which is not a midnight.
    if elapsed < -1.0 { elapsed + DAY } else { elapsed.max(0.0) }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_time() -> i64 {
    now().0
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_mclock() -> i64 {
    processor_time().as_micros() as i64
}

fn date_text(time: &libc::tm) -> String {
    let name = |names: &'static str, index: i32| &names[3 * index as usize..][..3];
    let weekday = name("SunMonTueWedThuFriSat", time.tm_wday);
    let month = name("JanFebMarAprMayJunJulAugSepOctNovDec", time.tm_mon);
    let libc::tm { tm_mday: day, tm_hour: hour, tm_min: minute, tm_sec: second, tm_year, .. } = time;
    format!("{weekday} {month} {day:2} {hour:02}:{minute:02}:{second:02} {}", tm_year.saturating_add(1900))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_fdate(date: Argument) {
    date.set_text(date_text(&local_time(now().0)).as_bytes());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_ctime(time: Argument, result: Argument) {
    result.set_text(date_text(&local_time(time.integer().unwrap_or(0))).as_bytes());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_idate(values: Argument) {
    let time = local_time(now().0);
    values.set_integers([time.tm_mday, time.tm_mon + 1, time.tm_year + 1900].map(i64::from));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_itime(values: Argument) {
    let time = local_time(now().0);
    values.set_integers([time.tm_hour, time.tm_min, time.tm_sec].map(i64::from));
}

fn set_fields(values: Argument, time: &libc::tm) {
    let &libc::tm { tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst, .. } = time;
    values.set_integers([tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst].map(i64::from));
}

fn universal_time(seconds: i64) -> libc::tm {
    // SAFETY: the structure is plain data, which the call fills.
    unsafe {
        let mut time = std::mem::zeroed();
        libc::gmtime_r(&seconds, &mut time);
        time
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_ltime(time: Argument, values: Argument) {
    set_fields(values, &local_time(time.integer().unwrap_or(0)));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_gmtime(time: Argument, values: Argument) {
    set_fields(values, &universal_time(time.integer().unwrap_or(0)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_reads_as_in_c() {
        let text = date_text(&universal_time(1_000_000_000));
        assert_eq!(text, "Sun Sep  9 01:46:40 2001");
        assert_eq!(text.len(), abi::intrinsics::DATE_LENGTH);
    }
}
