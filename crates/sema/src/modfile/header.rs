//! The comment lines that open a module file.

use super::Key;
use crate::DefaultKinds;

const MARK: &str = "!rflang-module";

/// `docs/modules.md` says when to raise it. Files of every earlier version must still be read.
const VERSION: &str = "v1";
/// The same, for a file that ends in bodies.
const VERSION_WITH_BODIES: &str = "v2";

/// A module that another uses, as it was then.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need {
    pub key: Key,
    pub sum: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    /// Of all that follows the first line.
    pub sum: u64,
    pub kinds: DefaultKinds,
    pub needs: Vec<Need>,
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

/// The header for some Fortran text, and the whole file.
pub(super) fn compose(kinds: DefaultKinds, needs: Vec<Need>, is_partial: bool, source: &[u8]) -> (Header, Vec<u8>) {
    let DefaultKinds { integer, real, double, logical, size } = kinds;
    let mut lines = format!("!kinds {integer} {real} {double} {logical} {size}\n");
    for Need { key, sum } in &needs {
        let nature = if key.is_intrinsic { "intrinsic" } else { "non_intrinsic" };
        lines += &format!("!needs {} {nature} {sum:016x}\n", key.stem);
    }
    if is_partial {
        lines += "!public-only\n";
    }
    let rest = [lines.as_bytes(), source].concat();
    (Header { sum: checksum(&rest), kinds, needs, is_partial }, with_first_line(&rest))
}

/// A module file, from all of it that follows the line with its length and checksum.
pub fn with_first_line(rest: &[u8]) -> Vec<u8> {
    [format!("{MARK} {VERSION} {} {:016x}\n", rest.len(), checksum(rest)).as_bytes(), rest].concat()
}

/// Raises the version of a file that [`compose`] has begun. Its checksum stays the same.
pub(super) fn announce_bodies(file: &mut [u8]) {
    file[MARK.len() + 1..][..VERSION.len()].copy_from_slice(VERSION_WITH_BODIES.as_bytes());
}

pub(super) fn without_bodies(module: &[u8]) -> Vec<u8> {
    let version = MARK.len() + 1;
    [&module[..version], VERSION.as_bytes(), &module[version + VERSION.len()..]].concat()
}

pub(super) fn announces_bodies(file: &[u8]) -> bool {
    file.get(MARK.len() + 1..).is_some_and(|rest| rest.starts_with(VERSION_WITH_BODIES.as_bytes()))
}

/// Checks the first module of a file, and gives its header and its length in bytes.
pub(super) fn parse(text: &[u8]) -> Result<(Header, usize), Fault> {
    if !text.starts_with(MARK.as_bytes()) {
        return Err(match text {
            _ if MARK.as_bytes().starts_with(text) => Fault::Truncated,
            _ if text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).starts_with(b"!mod$") => {
                Fault::Foreign(Some("flang"))
            }
            _ => Fault::Foreign(None),
        });
    }
    let start = text.iter().position(|&byte| byte == b'\n').ok_or(Fault::Truncated)? + 1;
    let first = String::from_utf8_lossy(&text[..start]);
    let (length, sum) = match first.split_whitespace().collect::<Vec<_>>()[..] {
        [_, VERSION | VERSION_WITH_BODIES, length, sum] => {
            length.parse::<usize>().ok().zip(u64::from_str_radix(sum, 16).ok())
        }
        [_, version, ..] if version != VERSION && version != VERSION_WITH_BODIES => return Err(Fault::OtherVersion),
        _ => None,
    }
    .ok_or(Fault::Damaged)?;
    let rest = text[start..].get(..length).ok_or(Fault::Truncated)?;
    let header = (checksum(rest) == sum).then(|| parse_lines(rest, sum)).flatten().ok_or(Fault::Damaged)?;
    Ok((header, start + length))
}

fn parse_lines(text: &[u8], sum: u64) -> Option<Header> {
    let mut header = Header { sum, kinds: DefaultKinds::default(), needs: Vec::new(), is_partial: false };
    for line in text.split(|&byte| byte == b'\n').take_while(|line| line.starts_with(b"!")) {
        match str::from_utf8(line).ok()?.split(' ').collect::<Vec<_>>()[..] {
            ["!kinds", integer, real, double, logical, size] => {
                let kind = |text: &str, known: &[u8]| text.parse().ok().filter(|kind| known.contains(kind));
                let [integer, logical, size] = [integer, logical, size].map(|it| kind(it, &[1, 2, 4, 8, 16]));
                let [real, double] = [real, double].map(|it| kind(it, &[4, 8, 10, 16]));
                header.kinds =
                    DefaultKinds { integer: integer?, real: real?, double: double?, logical: logical?, size: size? };
            }
            ["!needs", stem, nature, sum] => {
                let key = Key { stem: stem.to_owned(), is_intrinsic: nature == "intrinsic" };
                header.needs.push(Need { key, sum: u64::from_str_radix(sum, 16).ok()? });
            }
            ["!public-only"] => header.is_partial = true,
            _ => return None,
        }
    }
    Some(header)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Header, Vec<u8>) {
        let need = Need { key: Key { stem: "base".to_owned(), is_intrinsic: false }, sum: 7 };
        compose(DefaultKinds { real: 8, ..DefaultKinds::default() }, vec![need], true, b"module m\nend\n")
    }

    #[test]
    fn a_default_kind_that_does_not_exist_is_refused() {
        let usual = DefaultKinds::default();
        for kinds in [DefaultKinds { integer: 40, ..usual }, DefaultKinds { double: 0, ..usual }] {
            assert!(parse(&compose(kinds, Vec::new(), false, b"module m\nend\n").1).is_err());
        }
    }

    #[test]
    fn a_header_is_read_back() {
        let (written, text) = sample();
        let (read, length) = parse(&text).unwrap();
        assert_eq!((read.sum, read.kinds, read.needs, length), (written.sum, written.kinds, written.needs, text.len()));
    }

    #[test]
    fn every_prefix_is_truncated_and_every_changed_byte_is_noticed() {
        let (_, text) = sample();
        for length in 0..text.len() {
            assert_eq!(parse(&text[..length]).unwrap_err(), Fault::Truncated);
            let mut changed = text.clone();
            changed[length] ^= 1;
            assert!(parse(&changed).is_err(), "byte {length}");
        }
    }
}
