//! Classes of source characters.

pub(crate) fn starts_name(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$')
}

pub(crate) fn continues_name(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'A'..=b'Z' | b'_' | b'$')
}

pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\x0b' | b'\x0c')
}

/// The index of the first byte from `start` on that is not in a class, or the length of the text.
pub(crate) fn skip(text: &[u8], start: usize, class: impl Fn(u8) -> bool) -> usize {
    let mut index = start;
    while index < text.len() && class(text[index]) {
        index += 1;
    }
    index
}

/// The length of the blank that starts the text, or 0. A no-break space counts, in UTF-8 or in Latin-1.
pub(crate) fn blank_length(text: &[u8]) -> usize {
    match text {
        [0xc2, 0xa0, ..] => 2,
        [byte, ..] if is_blank(*byte) || *byte == 0xa0 => 1,
        _ => 0,
    }
}

pub(crate) fn skip_blanks(text: &[u8], mut index: usize) -> usize {
    while let length @ 1.. = blank_length(&text[index..]) {
        index += length;
    }
    index
}

pub(crate) fn starts_with_ignoring_case(text: &[u8], prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

/// The value of a string of decimal digits, if it has one that fits.
pub(crate) fn decimal(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Whether what follows a `!` makes it a directive under some option.
pub(crate) fn starts_with_sentinel(text: &[u8]) -> bool {
    ["dir$", "gcc$", "$omp"].iter().any(|sentinel| starts_with_ignoring_case(text, sentinel))
}
