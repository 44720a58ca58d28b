//! Backslash escapes in character literals, under `-fbackslash`.

/// A character of kind 4 may have a code that UTF-8 lacks. In a literal it is this noncharacter and eight hexadecimal digits.
const ANY_CODE: char = '\u{ffff}';

/// The characters of a literal of kind 4. A byte that is not UTF-8, such as that of the escape `\xff`, stands for itself.
pub fn wide_characters(bytes: &[u8]) -> Vec<u32> {
    let mut codes = Vec::new();
    for chunk in bytes.utf8_chunks() {
        let mut rest = chunk.valid().chars();
        while let Some(character) = rest.next() {
            let digits = rest.as_str().split_at_checked(8).filter(|_| character == ANY_CODE);
            match digits.and_then(|(digits, after)| Some((u32::from_str_radix(digits, 16).ok()?, after))) {
                Some((code, after)) => {
                    codes.push(code);
                    rest = after.chars();
                }
                None => codes.push(character.into()),
            }
        }
        codes.extend(chunk.invalid().iter().copied().map(u32::from));
    }
    codes
}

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
            if end == digits + 1 {
                let character = char::from_u32(value).filter(|&it| it != ANY_CODE);
                output.extend(character.map_or_else(|| format!("{ANY_CODE}{value:08x}"), String::from).bytes());
                return end;
            }
            (b'\\', 0)
        }
        _ => (b'\\', 0),
    };
    output.push(byte);
    length
}
