//! Changes to whole tokens and lines. Few changes to single bytes get past the parser.

use std::ops::Range;

use fastrand::Rng;

const OPERANDS: &str = "0 1 2 (-1) 16 127 2147483647 9223372036854775807_8 (-huge(0_8)-1) huge(0_16) 1.5 1e38 0d0 (0.,1.) \
                        '' 'ab' 4_'a' .true. z'ff' null() [1,2] [integer::] ['a','b'] * : .. 1:0 ::2";

/// The new size of the input, which is the first `size` bytes of `buffer`.
pub fn mutate_fortran(buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    match edit(&buffer[..size], &mut random) {
        Some((place, text)) if size - place.len() + text.len() <= max_size => {
            buffer.copy_within(place.end..size, place.start + text.len());
            buffer[place.start..][..text.len()].copy_from_slice(&text);
            size - place.len() + text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(buffer, size, max_size),
    }
}

/// A piece of the text, and what replaces it.
fn edit(text: &[u8], random: &mut Rng) -> Option<(Range<usize>, Vec<u8>)> {
    let words = |random: &mut Rng| piece(text, random, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let items = |random: &mut Rng| piece(text, random, |byte| !b",()[]=\n".contains(&byte));
    let lines = |random: &mut Rng| piece(text, random, |byte| byte != b'\n');
    let (place, from) = match random.u8(..8) {
        0 | 1 => (words(random)?, words(random)?),
        2 => (items(random)?, items(random)?),
        3 => return Some((items(random)?, random.choice(OPERANDS.split(' ').collect::<Vec<_>>())?.into())),
        4 => (lines(random)?, 0..0),
        5 => {
            let end = lines(random)?.end;
            return Some((end..end, [b"\n", &text[lines(random)?]].concat()));
        }
        _ => return None,
    };
    Some((place, text[from].to_vec()))
}

/// A random run of bytes that belong together.
fn piece(text: &[u8], random: &mut Rng, belongs: impl Fn(u8) -> bool) -> Option<Range<usize>> {
    let inside = (random.choice(0..text.len())?..text.len()).find(|&index| belongs(text[index]))?;
    let start = text[..inside].iter().rposition(|&byte| !belongs(byte)).map_or(0, |before| before + 1);
    Some(start..(inside..text.len()).find(|&index| !belongs(text[index])).unwrap_or(text.len()))
}
