//! Undoes the ways in which editors and old systems store text.

const DOS_END_OF_FILE: u8 = 0x1a;

/// The text with line feeds, no byte-order mark and no end-of-file mark. UTF-16 and UTF-32 become UTF-8.
pub(super) fn decode(mut bytes: Vec<u8>) -> Vec<u8> {
    match bytes[..] {
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.drain(..3)),
        [0xff, 0xfe, 0, 0, ..] => bytes = from_utf32(&bytes[4..], u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => bytes = from_utf32(&bytes[4..], u32::from_be_bytes),
        [0xff, 0xfe, ..] => bytes = from_utf16(&bytes[2..], u16::from_le_bytes),
        [0xfe, 0xff, ..] => bytes = from_utf16(&bytes[2..], u16::from_be_bytes),
        [1..=127, 0, 1..=127, 0, ..] => bytes = from_utf16(&bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => bytes = from_utf16(&bytes, u16::from_be_bytes),
        _ => {}
    }
    let padding = bytes.iter().rev().take_while(|byte| matches!(**byte, DOS_END_OF_FILE | b'\r' | b'\n' | 0)).count();
    let tail = bytes.len() - padding;
    if let Some(mark) = bytes[tail..].iter().position(|&byte| byte == DOS_END_OF_FILE) {
        bytes.truncate(tail + mark);
    }
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    bytes
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}

fn from_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Vec<u8> {
    let characters = bytes.as_chunks().0.iter().map(|&bytes| char::from_u32(unit(bytes)));
    characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn marks_and_encodings_are_removed() {
        assert_eq!(decode(b"\xef\xbb\xbfend\n".to_vec()), b"end\n");
        assert_eq!(decode(b"\xff\xfe\xe9\0\n\0".to_vec()), "é\n".as_bytes());
        assert_eq!(decode(b"\xff\xfe\0\0e\0\0\0".to_vec()), b"e");
        assert_eq!(decode(b"\0e\0n\0d".to_vec()), b"end");
        assert_eq!(decode(b"end\r\n\x1a\x1a".to_vec()), b"end\r\n");
        assert_eq!(decode(b"x = 1\rend\r".to_vec()), b"x = 1\nend\n");
        assert_eq!(decode(b"! \xe9\n".to_vec()), b"! \xe9\n");
    }
}
