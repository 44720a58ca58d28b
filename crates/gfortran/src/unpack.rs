//! The gzip wrapper, and the line that gives the version.

use std::io::{ErrorKind, Read};

use crate::Fault;

/// The largest that real libraries have are a tenth of this.
pub const MOST_BYTES: u64 = 128 << 20;

const GZIP: &[u8] = &[0x1f, 0x8b];
const MARK: &[u8] = b"GFORTRAN module version '";

/// Before version 10, files were not packed.
pub fn is_module_file(bytes: &[u8]) -> bool {
    bytes.starts_with(GZIP) || bytes.starts_with(MARK)
}

/// The version, and the text after its line.
pub(crate) fn unpack(packed: &[u8]) -> Result<(u8, Vec<u8>), Fault> {
    let mut text = Vec::new();
    if packed.starts_with(GZIP) {
        match flate2::read::GzDecoder::new(packed).take(MOST_BYTES + 1).read_to_end(&mut text) {
            Ok(length) if length as u64 > MOST_BYTES => return Err(Fault::TooLarge),
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Err(Fault::Truncated),
            Err(_) => return Err(Fault::Damaged),
        }
    } else {
        text.extend_from_slice(packed);
    }
    let rest = text.strip_prefix(MARK).ok_or(Fault::Damaged)?;
    let digits = rest.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    let version = match &rest[..digits] {
        b"15" => 15,
        b"16" => 16,
        b"" => return Err(Fault::Damaged),
        other => return Err(Fault::OtherVersion(String::from_utf8_lossy(other).into_owned())),
    };
    let end = text.iter().position(|&byte| byte == b'\n').ok_or(Fault::Truncated)?;
    text.drain(..end);
    Ok((version, text))
}
