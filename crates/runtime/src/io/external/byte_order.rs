//! The byte order of unformatted files, from the environment, OPEN and `-fconvert=`.

use std::ffi::{CStr, OsString};
use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use abi::io::{Action, Specifier};

use crate::io::error::{Code, Result, quoted};
use crate::program::stop::report;
use crate::system::process::var_os;

const BIG_ENDIAN_SWAPS: bool = cfg!(target_endian = "little");

/// Whether each value of CONVERT= means swapping.
pub const CONVERSIONS: [Option<bool>; 5] =
    [Some(false), Some(!BIG_ENDIAN_SWAPS), Some(BIG_ENDIAN_SWAPS), Some(true), None];

/// Not put into the environment, where it would change the files of the programs that this one starts.
static PROGRAM_DEFAULT: OnceLock<&CStr> = OnceLock::new();

pub fn set_program_default(name: &'static CStr) {
    PROGRAM_DEFAULT.get_or_init(|| name);
}

/// None if the name is not a value of CONVERT=.
fn conversion(name: &[u8]) -> Option<Option<bool>> {
    let names = Specifier::Convert.values(Action::Open);
    Some(CONVERSIONS[names.iter().position(|word| name.eq_ignore_ascii_case(word.as_bytes()))?])
}

static SWAPS_BY_DEFAULT: LazyLock<bool> = LazyLock::new(|| {
    let from_environment = var_os("FORT_CONVERT").map(OsString::into_encoded_bytes).and_then(|value| {
        let conversion = conversion(&value);
        if conversion.is_none() {
            report(&[b"warning: FORT_CONVERT=", &value, b" is not valid, and is ignored\n"]);
        }
        conversion
    });
    from_environment.or_else(|| conversion(PROGRAM_DEFAULT.get()?.to_bytes())).flatten().unwrap_or(false)
});

/// A part of `GFORTRAN_CONVERT_UNIT`.
#[derive(Debug, PartialEq)]
struct Rule {
    units: RangeInclusive<i32>,
    swaps: bool,
}

static RULES: LazyLock<std::result::Result<Vec<Rule>, String>> = LazyLock::new(|| {
    let value = var_os("GFORTRAN_CONVERT_UNIT").unwrap_or_default();
    parse_rules(&value.to_string_lossy())
});

/// Later rules override earlier ones. A mode without units may only come first, and units without a mode are big-endian.
fn parse_rules(text: &str) -> std::result::Result<Vec<Rule>, String> {
    let mode = |name: &str| {
        let problem = || format!("{} is not NATIVE, SWAP, BIG_ENDIAN or LITTLE_ENDIAN", quoted(name.as_bytes()));
        conversion(name.trim().as_bytes()).flatten().ok_or_else(problem)
    };
    let mut rules = Vec::new();
    for (index, part) in text.split(';').map(str::trim).filter(|part| !part.is_empty()).enumerate() {
        let (swaps, list) = match part.split_once(':') {
            Some((name, list)) => (mode(name)?, list),
            None if index == 0 && !part.starts_with(|first: char| first.is_ascii_digit()) => {
                rules.push(Rule { units: i32::MIN..=i32::MAX, swaps: mode(part)? });
                continue;
            }
            None => (BIG_ENDIAN_SWAPS, part),
        };
        for units in list.split(',') {
            let problem = || format!("{} is not a unit or a range of units", quoted(units.as_bytes()));
            rules.push(Rule { units: parse_range(units).ok_or_else(problem)?, swaps });
        }
    }
    Ok(rules)
}

fn parse_range(text: &str) -> Option<RangeInclusive<i32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let first: i32 = first.trim().parse().ok()?;
    let last: i32 = last.trim().parse().ok().filter(|&last| last >= 0)?;
    Some(first.min(last)..=first.max(last))
}

/// Whether a unit's bytes are swapped, given what its CONVERT= says.
pub fn swaps_bytes(unit: i32, requested: Option<bool>) -> Result<bool> {
    let rules = RULES
        .as_ref()
        .map_err(|problem| Code::BadSpecifier.error(format!("GFORTRAN_CONVERT_UNIT is not valid: {problem}")))?;
    let ruled = rules.iter().rfind(|rule| rule.units.contains(&unit)).map(|rule| rule.swaps);
    Ok(ruled.or(requested).unwrap_or_else(|| *SWAPS_BY_DEFAULT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_mode_is_followed_by_its_exceptions() {
        let expected = [(i32::MIN..=i32::MAX, true), (10..=20, false), (25..=25, false), (7..=9, BIG_ENDIAN_SWAPS)];
        let expected = expected.map(|(units, swaps)| Rule { units, swaps });
        assert_eq!(parse_rules("Swap; NATIVE:10-20, 25;9-7;").unwrap(), expected);
        assert_eq!(parse_rules("").unwrap(), []);
    }

    #[test]
    fn a_bad_value_is_named() {
        for (text, part) in
            [("big", "'big'"), ("swap:1-", "'1-'"), ("swap:", "''"), ("1;swap", "'swap'"), ("x:1", "'x'")]
        {
            assert!(parse_rules(text).unwrap_err().starts_with(part), "{text}");
        }
    }
}
