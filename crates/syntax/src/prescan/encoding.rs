//! From the bytes of a file to its text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use source::{Diagnostic, Span};

const DOS_END_OF_FILE: u8 = 0x1a;

/// Obeys a byte-order mark and removes it. Without one the bytes stay as they are, since they may be Latin-1.
pub(super) fn decode(bytes: &[u8]) -> Vec<u8> {
    // DOS adds its one byte to a file of any encoding, and it would be half a character of UTF-16.
    let bytes = bytes.strip_suffix(&[DOS_END_OF_FILE]).filter(|rest| rest.len() % 2 == 0).unwrap_or(bytes);
    let mut text = Vec::with_capacity(bytes.len());
    let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    decoder.read_to_end(&mut text).expect("reading from memory cannot fail");
    text
}

/// The error for text whose first character is wider than a byte, which leaves a null among its first two.
pub(super) fn wide_text_error(text: &[u8], start: Span) -> Option<Diagnostic> {
    let message = "the file has a null byte at its start: it is in UTF-32, or in UTF-16 without a byte-order mark, or is not text";
    let has_null = text.iter().take(2).any(|&byte| byte == 0);
    has_null.then(|| Diagnostic::error(start, message).help("save it as UTF-8"))
}

/// Removes the end-of-file mark of DOS, and ends the lines of a file that has only carriage returns with line feeds.
pub(super) fn normalize_ends(text: &mut Vec<u8>) {
    let padding = text.iter().rev().take_while(|byte| matches!(**byte, DOS_END_OF_FILE | b'\r' | b'\n' | 0)).count();
    let tail = text.len() - padding;
    if let Some(mark) = text[tail..].iter().position(|&byte| byte == DOS_END_OF_FILE) {
        text.truncate(tail + mark);
    }
    if !text.contains(&b'\n') {
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mark_changes_the_bytes() {
        assert_eq!(decode(b"\xef\xbb\xbfend ! \xe9\n"), b"end ! \xe9\n");
        assert_eq!(decode(b"\xff\xfe\xe9\0\n\0"), "é\n".as_bytes());
        assert_eq!(decode(b"\xfe\xff\0\xe9\0\n"), "é\n".as_bytes());
        assert_eq!(decode(b"\xff\xfe\n\0\x1a"), b"\n");
        assert_eq!(decode(b"! \xe9\n"), b"! \xe9\n");
        assert_eq!(decode(b"x"), b"x");
    }

    #[test]
    fn old_ends_of_lines_and_files_are_understood() {
        for (stored, meant) in [("end\r\n\x1a\x1a", "end\r\n"), ("x = 1\rend\r", "x = 1\nend\n")] {
            let mut text = stored.as_bytes().to_vec();
            normalize_ends(&mut text);
            assert_eq!(text, meant.as_bytes());
        }
    }
}
