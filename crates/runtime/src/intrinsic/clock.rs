//! CPU_TIME, SYSTEM_CLOCK and DATE_AND_TIME.

use abi::type_code::Category;

use crate::argument::Argument;
use crate::system::clock::{Calendar, monotonic_time, processor_time, since_1970};

crate::implements! { abi::intrinsics::described:
    CPU_TIME = rflang2_cpu_time(_);
    SYSTEM_CLOCK = rflang2_system_clock(_, _, _);
    DATE_AND_TIME = rflang2_date_and_time(_, _, _, _);
}

/// The local time, and the milliseconds past its second.
pub fn now() -> (Calendar, u32) {
    let time = since_1970();
    (Calendar::local(time.as_secs() as i64), time.subsec_millis())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_cpu_time(time: Argument) -> f64 {
    time.set_real(processor_time().as_secs_f64())
}

/// The narrowest argument chooses the clock, as with gfortran, so that the three results agree with each other.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_system_clock(count: Argument, count_rate: Argument, count_max: Argument) {
    let kind = |argument: Argument| argument.kind(Category::Integer).or(argument.kind(Category::Real));
    let (rate, max) = match [count, count_rate, count_max].into_iter().filter_map(kind).min() {
        Some(8..) => (1_000_000_000, i64::MAX),
        Some(4..) => (1000, i32::MAX.into()),
        _ => (0, 0),
    };
    let ticks = monotonic_time().as_nanos() * rate as u128 / 1_000_000_000;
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
pub extern "C" fn rflang2_date_and_time(date: Argument, time: Argument, zone: Argument, values: Argument) {
    let (Calendar { year, month, day, hour, minute, second, minutes_east, .. }, milliseconds) = now();
    date.set_text(format!("{year:04}{month:02}{day:02}").as_bytes());
    time.set_text(format!("{hour:02}{minute:02}{second:02}.{milliseconds:03}").as_bytes());
    zone.set_text(format!("{:+05}", minutes_east / 60 * 100 + minutes_east % 60).as_bytes());
    values.set_integers([year, month, day, minutes_east, hour, minute, second, milliseconds.into()]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::argument::tests::{Variable, text};

    #[test]
    fn the_narrowest_argument_chooses_the_clock() {
        let (narrow, wide) = (Variable::integers(vec![0_i32]), Variable::integers(vec![0_i64]));
        rflang2_system_clock(Argument::ABSENT, wide.argument(), narrow.argument());
        assert_eq!((wide.values[0], narrow.values[0]), (1000, i32::MAX));
        let tiny = Variable::integers(vec![0_i8]);
        rflang2_system_clock(tiny.argument(), wide.argument(), Argument::ABSENT);
        assert_eq!((tiny.values[0], wide.values[0]), (-127, 0));
    }

    #[test]
    fn the_date_agrees_with_the_values() {
        let (date, values) = (text(b"xxxxxxxxx"), Variable::integers(vec![0_i16; 8]));
        rflang2_date_and_time(date.argument(), Argument::ABSENT, Argument::ABSENT, values.argument());
        let expected = format!("{}{:02}{:02} ", values.values[0], values.values[1], values.values[2]);
        assert_eq!(date.values[0], expected.as_bytes());
    }
}
