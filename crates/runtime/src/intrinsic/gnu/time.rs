//! Processor time and the calendar.

use std::sync::{Mutex, PoisonError};

use crate::argument::Argument;
use crate::intrinsic::clock::now;
use crate::system::clock::{Calendar, processor_time, since_1970, user_and_system_time};

crate::implements! { abi::intrinsics::described:
    ETIME = rflang2_etime(_, _);
    DTIME = rflang2_dtime(_, _);
    SECNDS = rflang2_secnds(_);
    TIME = rflang2_time();
    MCLOCK = rflang2_mclock();
    FDATE = rflang2_fdate(_);
    CTIME = rflang2_ctime(_, _);
    IDATE = rflang2_idate(_);
    ITIME = rflang2_itime(_);
    LTIME = rflang2_ltime(_, _);
    GMTIME = rflang2_gmtime(_, _);
}

/// Seconds in the program and in the system.
fn times_used() -> [f64; 2] {
    user_and_system_time().map(|time| time.as_secs_f64())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_etime(values: Argument, time: Argument) -> f64 {
    let [user, system] = times_used();
    values.set_reals([user, system]);
    time.set_real(user + system)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_dtime(values: Argument, time: Argument) -> f64 {
    static AT_LAST_CALL: Mutex<[f64; 2]> = Mutex::new([0.0; 2]);
    let mut last = AT_LAST_CALL.lock().unwrap_or_else(PoisonError::into_inner);
    let before = std::mem::replace(&mut *last, times_used());
    let [user, system] = [0, 1].map(|index| (last[index] - before[index]).max(0.0));
    values.set_reals([user, system]);
    time.set_real(user + system)
}

/// The seconds since midnight, less `since`, allowing for a midnight between the two.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_secnds(since: Argument) -> f64 {
    const DAY: f64 = 86400.0;
    let (time, milliseconds) = now();
    let today = (time.hour * 3600 + time.minute * 60 + time.second) as f64 + f64::from(milliseconds) / 1000.0;
    let elapsed = today - since.real().unwrap_or(0.0) % DAY;
    // An earlier result may have been rounded up to default precision, which is not a midnight.
    if elapsed < -1.0 { elapsed + DAY } else { elapsed.max(0.0) }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_time() -> i64 {
    since_1970().as_secs() as i64
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_mclock() -> i64 {
    processor_time().as_micros() as i64
}

fn date_text(time: Calendar) -> String {
    let name = |names: &'static str, index: i64| &names[3 * index as usize..][..3];
    let weekday = name("SunMonTueWedThuFriSat", time.days_since_sunday);
    let month = name("JanFebMarAprMayJunJulAugSepOctNovDec", time.month - 1);
    let Calendar { year, day, hour, minute, second, .. } = time;
    format!("{weekday} {month} {day:2} {hour:02}:{minute:02}:{second:02} {year}")
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_fdate(date: Argument) {
    date.set_text(date_text(now().0).as_bytes());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ctime(time: Argument, result: Argument) {
    result.set_text(date_text(Calendar::local(time.integer().unwrap_or(0))).as_bytes());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_idate(values: Argument) {
    let (time, _) = now();
    values.set_integers([time.day, time.month, time.year]);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_itime(values: Argument) {
    let (time, _) = now();
    values.set_integers([time.hour, time.minute, time.second]);
}

/// As in C's `struct tm`.
fn set_fields(values: Argument, time: Calendar) {
    values.set_integers([
        time.second,
        time.minute,
        time.hour,
        time.day,
        time.month - 1,
        time.year - 1900,
        time.days_since_sunday,
        time.days_since_new_year,
        time.summer_time,
    ]);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ltime(time: Argument, values: Argument) {
    set_fields(values, Calendar::local(time.integer().unwrap_or(0)));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_gmtime(time: Argument, values: Argument) {
    set_fields(values, Calendar::universal(time.integer().unwrap_or(0)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_reads_as_in_c() {
        let text = date_text(Calendar::universal(1_000_000_000));
        assert_eq!(text, "Sun Sep  9 01:46:40 2001");
        assert_eq!(text.len(), abi::intrinsics::DATE_LENGTH);
    }
}
