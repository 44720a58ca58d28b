//! The line that opens a module file, and the further comment lines of format `v1`.

use super::catalogue::Version;
use crate::{Conventions, DefaultKinds};

const MARK: &str = "!rflang-module";

/// The format that is written. `docs/modules.md` says when to raise it.
pub(super) const CURRENT: &str = "v2";
const FIRST: &str = "v1";

#[derive(Clone, Debug)]
pub(super) struct Header {
    /// Of all that follows the first line.
    pub sum: u64,
    pub kinds: DefaultKinds,
    pub needs: Vec<Version>,
    /// Private entities were left out.
    pub is_partial: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// Another compiler wrote it; this one, if that can be told.
    Foreign(Option<&'static str>),
    OtherVersion,
    Truncated,
    Damaged,
}

/// FNV-1a, which unlike the standard library's hash is the same in every build.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A file with copies is large, and CRC-32 is many times faster.
fn file_checksum(format: &str, bytes: &[u8]) -> u64 {
    if format == FIRST { checksum(bytes) } else { crc32fast::hash(bytes).into() }
}

/// A module file, from all of it that follows the line with its length and checksum.
pub fn with_first_line(format: &str, rest: &[u8]) -> Vec<u8> {
    [format!("{MARK} {format} {} {:016x}\n", rest.len(), file_checksum(format, rest)).as_bytes(), rest].concat()
}

pub(super) fn is_of_first_format(file: &[u8]) -> bool {
    file.starts_with(format!("{MARK} {FIRST} ").as_bytes())
}

/// Checks what the first line covers, and gives its start and its length.
pub(super) fn check(file: &[u8], format: &str) -> Result<(usize, usize), Fault> {
    if !file.starts_with(MARK.as_bytes()) {
        return Err(match file {
            _ if MARK.as_bytes().starts_with(file) => Fault::Truncated,
            _ if file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).starts_with(b"!mod$") => {
                Fault::Foreign(Some("flang"))
            }
            _ => Fault::Foreign(None),
        });
    }
    let start = memchr::memchr(b'\n', file).ok_or(Fault::Truncated)? + 1;
    let first = String::from_utf8_lossy(&file[..start]);
    let (length, sum) = match first.split_whitespace().collect::<Vec<_>>()[..] {
        [_, other, ..] if other != format => return Err(Fault::OtherVersion),
        [_, _, length, sum] => length.parse::<usize>().ok().zip(u64::from_str_radix(sum, 16).ok()),
        _ => None,
    }
    .ok_or(Fault::Damaged)?;
    let rest = file[start..].get(..length).ok_or(Fault::Truncated)?;
    if file_checksum(format, rest) == sum { Ok((start, length)) } else { Err(Fault::Damaged) }
}

/// Checks the first module in a file of format `v1`, and gives its header and its length in bytes.
pub(super) fn parse(file: &[u8]) -> Result<(Header, usize), Fault> {
    let (start, length) = check(file, FIRST)?;
    Ok((parse_lines(&file[start..][..length]).ok_or(Fault::Damaged)?, start + length))
}

fn parse_lines(text: &[u8]) -> Option<Header> {
    let mut header =
        Header { sum: checksum(text), kinds: DefaultKinds::default(), needs: Vec::new(), is_partial: false };
    for line in text.split(|&byte| byte == b'\n').take_while(|line| line.starts_with(b"!")) {
        let mut words = str::from_utf8(line).ok()?.split(' ');
        match words.next()? {
            "!kinds" => header.kinds = parse_kinds(words)?,
            "!needs" => header.needs.push(Version::parse(&mut words)?),
            "!public-only" => header.is_partial = true,
            _ => return None,
        }
    }
    Some(header)
}

/// A word follows the numbers for each convention that is not the usual one.
pub(super) fn kinds_line(DefaultKinds { integer, real, double, logical, size, conventions }: DefaultKinds) -> String {
    let Conventions { integer_4, real_4, real_8, short_enums, unaligned_commons, f2c, unsigned } = conventions;
    let promotions = [("integer4", integer_4), ("real4", real_4), ("real8", real_8)];
    let promotions = promotions.into_iter().filter_map(|(name, kind)| Some(format!(" {name}={}", kind?)));
    let switches = [
        (" short-enums", short_enums),
        (" unaligned-commons", unaligned_commons),
        (" f2c", f2c),
        (" unsigned", unsigned),
    ];
    let words: String = promotions.chain(switches.into_iter().filter(|it| it.1).map(|it| it.0.to_owned())).collect();
    format!("!kinds {integer} {real} {double} {logical} {size}{words}\n")
}

pub(super) fn parse_kinds<'w>(mut words: impl Iterator<Item = &'w str>) -> Option<DefaultKinds> {
    const INTEGERS: &[u8] = &[1, 2, 4, 8, 16];
    const REALS: &[u8] = &[4, 8, 10, 16];
    let one_of = |known: &[u8], word: &str| word.parse().ok().filter(|kind| known.contains(kind));
    let mut kind = |known: &[u8]| one_of(known, words.next()?);
    let (integer, real, double) = (kind(INTEGERS)?, kind(REALS)?, kind(REALS)?);
    let (logical, size, mut conventions) = (kind(INTEGERS)?, kind(INTEGERS)?, Conventions::default());
    for word in words {
        match word.split_once('=').unwrap_or((word, "")) {
            ("integer4", kind) => conventions.integer_4 = Some(one_of(INTEGERS, kind)?),
            ("real4", kind) => conventions.real_4 = Some(one_of(REALS, kind)?),
            ("real8", kind) => conventions.real_8 = Some(one_of(REALS, kind)?),
            ("short-enums", "") => conventions.short_enums = true,
            ("unaligned-commons", "") => conventions.unaligned_commons = true,
            ("f2c", "") => conventions.f2c = true,
            ("unsigned", "") => conventions.unsigned = true,
            _ => return None,
        }
    }
    Some(DefaultKinds { integer, real, double, logical, size, conventions })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_are_read_back_unless_one_does_not_exist() {
        let read_back = |kinds| parse_kinds(kinds_line(kinds).split_whitespace().skip(1));
        let wide = DefaultKinds { real: 8, double: 16, logical: 2, ..DefaultKinds::default() };
        assert_eq!(read_back(wide), Some(wide));
        let old =
            DefaultKinds { conventions: Conventions { real_8: Some(16), f2c: true, ..Conventions::default() }, ..wide };
        assert_eq!(read_back(old), Some(old));
        assert_eq!(read_back(DefaultKinds { integer: 40, ..wide }), None);
        assert_eq!(read_back(DefaultKinds { double: 0, ..wide }), None);
    }

    #[test]
    fn every_prefix_is_truncated_and_every_changed_byte_is_noticed() {
        for format in [FIRST, CURRENT] {
            let file = with_first_line(format, b"module m\nend\n");
            assert_eq!(check(&file, format), Ok((file.len() - 13, 13)));
            for length in 0..file.len() {
                assert_eq!(check(&file[..length], format), Err(Fault::Truncated));
                let mut changed = file.clone();
                changed[length] ^= 1;
                assert!(check(&changed, format).is_err(), "byte {length}");
            }
        }
    }
}
