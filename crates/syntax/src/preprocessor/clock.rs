//! The values of `__DATE__`, `__TIME__` and `__TIMESTAMP__`.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// From the first day of 1970 on.
const WEEKDAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];
const DAY: u64 = 24 * 60 * 60;
/// The end of the year 9999.
const LATEST: u64 = 253_402_300_799;

/// Seconds since 1970, which `SOURCE_DATE_EPOCH` fixes for a reproducible build.
fn seconds(time: SystemTime) -> u64 {
    let fixed = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|text| text.parse().ok());
    fixed.unwrap_or_else(|| time.duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())).min(LATEST)
}

pub(super) fn now() -> u64 {
    seconds(SystemTime::now())
}

/// When a file was last changed. Text that is in no file is new.
pub(super) fn of_file(path: Option<&Path>) -> u64 {
    path.and_then(|path| path.metadata().ok()?.modified().ok()).map_or_else(now, seconds)
}

/// As C's `asctime` writes it.
pub(super) fn timestamp(seconds: u64) -> String {
    let date = date(seconds);
    let (month_and_day, year) = date.split_at("Jan  1".len());
    format!("{} {month_and_day} {}{year}", WEEKDAYS[(seconds / DAY % 7) as usize], time(seconds))
}

pub(super) fn date(seconds: u64) -> String {
    let (mut day, mut month, mut year) = (seconds / DAY, 0, 1970);
    loop {
        let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if day < length {
            return format!("{} {:2} {year}", MONTHS[month], day + 1);
        }
        day -= length;
        year += month / 11;
        month = (month + 1) % 12;
    }
}

pub(super) fn time(seconds: u64) -> String {
    format!("{:02}:{:02}:{:02}", seconds % DAY / 3600, seconds % 3600 / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_leap_day_is_counted() {
        assert_eq!(super::date(951_868_799), "Feb 29 2000");
        assert_eq!(super::time(951_868_799), "23:59:59");
        assert_eq!(super::date(951_868_800), "Mar  1 2000");
        assert_eq!(super::timestamp(951_868_800), "Wed Mar  1 00:00:00 2000");
    }
}
