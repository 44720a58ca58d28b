//! Backslash escapes in character literals, under `-fbackslash`.

/// Appends the meaning of the escape whose backslash precedes `text`, and returns how much of `text` it takes.
pub(super) fn unescape(text: &[u8], output: &mut Vec<u8>) -> usize {
    let number = |start: usize, most: usize, radix: u32| {
        let digits = text[start..].iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
        digits.fold((0, start), |(value, end), digit| (value * radix + digit, end + 1))
    };
    let (byte, length) = match text.first() {
        Some(b'a') => (7, 1),
        Some(b'b') => (8, 1),
        Some(b'f') => (12, 1),
        Some(b'n') => (b'\n', 1),
        Some(b'r') => (b'\r', 1),
        Some(b't') => (b'\t', 1),
        Some(b'v') => (11, 1),
        Some(&byte @ (b'\\' | b'\'' | b'"')) => (byte, 1),
        Some(&first @ b'0'..=b'7') => {
            let (value, end) = number(0, if first < b'4' { 3 } else { 2 }, 8);
            (value as u8, end)
        }
        Some(b'x') if let (value, end @ 2..) = number(1, 2, 16) => (value as u8, end),
        Some(&letter @ (b'u' | b'U')) => {
            let digits = if letter == b'u' { 4 } else { 8 };
            let (value, end) = number(1, digits, 16);
            if let Some(character) = char::from_u32(value).filter(|_| end == digits + 1) {
                output.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                return end;
            }
            (b'\\', 0)
        }
        _ => (b'\\', 0),
    };
    output.push(byte);
    length
}
