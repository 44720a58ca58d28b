//! Comparing, searching and adjusting strings of each kind.

use std::cmp::Ordering;

crate::implements! { abi::program: COMPARE_CHARACTER = rflang2_compare_character(_, _, _, _, _); }

crate::implements! { abi::intrinsics:
    LEN_TRIM = rflang2_len_trim(_, _, _);
    INDEX = rflang2_index(_, _, _, _, _, _);
    SCAN = rflang2_scan(_, _, _, _, _, _);
    VERIFY = rflang2_verify(_, _, _, _, _, _);
    ADJUSTL = rflang2_adjustl(_, _, _, _);
    ADJUSTR = rflang2_adjustr(_, _, _, _);
    SELECTED_CHAR_KIND = rflang2_selected_char_kind(_, _);
}

pub trait Character: Copy + Ord + Into<u32> + From<u8> {
    /// The length of a string without its trailing blanks.
    fn without_trailing_blanks(string: &[Self]) -> usize {
        position(string.iter(), true, |&character| character != Self::from(b' '))
    }

    /// SCAN, if there is a quick way for a set of this size.
    fn scan_for_few(_string: &[Self], _set: &[Self], _back: bool) -> Option<usize> {
        None
    }

    /// The position, from 1, of the first or last occurrence in a string, or 0.
    fn position_in(self, string: &[Self], back: bool) -> usize {
        position(string.iter(), back, |&character| character == self)
    }
}

impl Character for u8 {
    fn without_trailing_blanks(mut string: &[u8]) -> usize {
        while let Some((rest, last)) = string.split_last_chunk::<8>() {
            match u64::from_le_bytes(*last) ^ u64::from_le_bytes([b' '; 8]) {
                0 => string = rest,
                differences => return string.len() - differences.leading_zeros() as usize / 8,
            }
        }
        position(string.iter(), true, |&character| character != b' ')
    }

    fn scan_for_few(string: &[u8], set: &[u8], back: bool) -> Option<usize> {
        let (&[a, b @ c] | &[a, b, c]) = set else { return None };
        let found = if back { memchr::memrchr3(a, b, c, string) } else { memchr::memchr3(a, b, c, string) };
        Some(found.map_or(0, |index| index + 1))
    }

    fn position_in(self, string: &[u8], back: bool) -> usize {
        if back { memchr::memrchr(self, string) } else { memchr::memchr(self, string) }.map_or(0, |index| index + 1)
    }
}

impl Character for u16 {}

impl Character for u32 {}

/// # Safety
/// `first` starts `length` characters that do not change during `'a`. With no characters it may be anything.
pub unsafe fn characters<'a, C>(first: *const C, length: usize) -> &'a [C] {
    // SAFETY: the caller's promise.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, length) } }
}

/// Evaluates `$body` with each `$string`, an address, replaced by its characters of the right kind.
macro_rules! with_strings {
    ($kind:expr, $(($string:ident, $length:expr)),* => $body:expr) => {
        if $kind == 1 {
            // SAFETY: compiled code passes each string with its length and kind.
            $(let $string = unsafe { characters($string, $length) };)*
            $body
        } else if $kind == 2 {
            // SAFETY: as above.
            $(let $string = unsafe { characters($string.cast::<u16>(), $length) };)*
            $body
        } else {
            // SAFETY: as above.
            $(let $string = unsafe { characters($string.cast::<u32>(), $length) };)*
            $body
        }
    };
}

pub fn len_trim<C: Character>(mut string: &[C]) -> usize {
    let blank = C::from(b' ');
    // Buffers are often far longer than their text.
    while let Some((rest, last)) = string.split_last_chunk::<16>()
        && *last == [blank; 16]
    {
        string = rest;
    }
    C::without_trailing_blanks(string)
}

fn leading_blanks<C: Character>(string: &[C]) -> usize {
    string.iter().take_while(|&&character| character == C::from(b' ')).count()
}

fn compare<C: Character>(a: &[C], b: &[C]) -> Ordering {
    // Most strings that differ do so at once.
    if let Some((a, b)) = a.first().zip(b.first()).filter(|(a, b)| a != b) {
        return a.cmp(b);
    }
    let common = a.len().min(b.len());
    let against_blanks = |rest: &[C]| {
        let rest = &rest[..len_trim(rest)];
        rest.get(leading_blanks(rest)).map_or(Ordering::Equal, |character| character.cmp(&C::from(b' ')))
    };
    let order = a[..common].cmp(&b[..common]);
    order.then_with(|| {
        if a.len() > common { against_blanks(&a[common..]) } else { against_blanks(&b[common..]).reverse() }
    })
}

/// The position, from 1, of the first or last item that is `wanted`, or 0.
fn position<I>(mut items: I, back: bool, wanted: impl FnMut(I::Item) -> bool) -> usize
where
    I: ExactSizeIterator + DoubleEndedIterator,
{
    if back { items.rposition(wanted) } else { items.position(wanted) }.map_or(0, |index| index + 1)
}

/// Up to this length, a substring or a set is simply compared at each place.
const SHORT: usize = 32;

fn bytes<C: Character>(string: &[C]) -> &[u8] {
    // SAFETY: characters are integers, which have no padding.
    unsafe { std::slice::from_raw_parts(string.as_ptr().cast(), size_of_val(string)) }
}

/// It takes linear time, however often the substring nearly matches.
fn index_of_long<C: Character>(string: &[C], substring: &[C], back: bool) -> usize {
    let (string, substring) = (bytes(string), bytes(substring));
    let search = if back { memchr::memmem::rfind } else { memchr::memmem::find };
    let mut rest = 0..string.len();
    while let Some(offset) = search(&string[rest.clone()], substring) {
        let start = rest.start + offset;
        // The bytes may also match from the middle of a wide character.
        if start.is_multiple_of(size_of::<C>()) {
            return start / size_of::<C>() + 1;
        }
        rest = if back { rest.start..start + substring.len() - 1 } else { start + 1..rest.end };
    }
    0
}

fn index<C: Character>(string: &[C], substring: &[C], back: bool) -> usize {
    match substring {
        [] if back => string.len() + 1,
        [] => 1,
        [only] => only.position_in(string, back),
        _ if substring.len() > SHORT => index_of_long(string, substring, back),
        [first, ..] => {
            // The places at which the substring might yet start.
            let mut starts = 0..(string.len() + 1).saturating_sub(substring.len());
            while let found @ 1.. = first.position_in(&string[starts.clone()], back) {
                let start = starts.start + found - 1;
                if string[start..].starts_with(substring) {
                    return start + 1;
                }
                starts = if back { starts.start..start } else { start + 1..starts.end };
            }
            0
        }
    }
}

/// The position of a character that is in the set, or if not `member`, of one that is not.
fn search_set<C: Character>(string: &[C], set: &[C], back: bool, member: bool) -> usize {
    match (string, set) {
        (_, [only]) if member => return only.position_in(string, back),
        (_, [only]) => return position(string.iter(), back, |character| character != only),
        // Classifying one character does not repay a table.
        ([only], _) => return (set.contains(only) == member).into(),
        _ => {}
    }
    if member && let Some(found) = C::scan_for_few(string, set, back) {
        return found;
    }
    let mut is_member = [false; 256];
    for &character in set {
        if let Some(entry) = is_member.get_mut(character.into() as usize) {
            *entry = true;
        }
    }
    let mut sorted = Vec::new();
    let mut contains_wide = |character: C| {
        if set.len() <= SHORT {
            return set.contains(&character);
        }
        if sorted.is_empty() {
            sorted.extend_from_slice(set);
            sorted.sort_unstable();
        }
        sorted.binary_search(&character).is_ok()
    };
    position(string.iter(), back, |&character| {
        is_member.get(character.into() as usize).map_or_else(|| contains_wide(character), |&entry| entry) == member
    })
}

/// Writes `string` with the characters before `split`, or those from it on, moved to the other end.
unsafe fn rotate<C: Character>(result: *mut u8, string: &[C], split: usize) {
    if !string.is_empty() {
        // SAFETY: the result is as long as `string`, and apart from it.
        let result = unsafe { std::slice::from_raw_parts_mut(result.cast::<C>(), string.len()) };
        let (front, back) = result.split_at_mut(string.len() - split);
        front.copy_from_slice(&string[split..]);
        back.copy_from_slice(&string[..split]);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_compare_character(
    a: *const u8,
    a_length: usize,
    b: *const u8,
    b_length: usize,
    kind: i32,
) -> i32 {
    with_strings!(kind, (a, a_length), (b, b_length) => compare(a, b) as i32)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_len_trim(string: *const u8, length: usize, kind: i32) -> usize {
    with_strings!(kind, (string, length) => len_trim(string))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_index(
    string: *const u8,
    length: usize,
    substring: *const u8,
    sub_length: usize,
    back: i32,
    kind: i32,
) -> usize {
    with_strings!(kind, (string, length), (substring, sub_length) => index(string, substring, back != 0))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_scan(
    string: *const u8,
    length: usize,
    set: *const u8,
    set_length: usize,
    back: i32,
    kind: i32,
) -> usize {
    with_strings!(kind, (string, length), (set, set_length) => search_set(string, set, back != 0, true))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_verify(
    string: *const u8,
    length: usize,
    set: *const u8,
    set_length: usize,
    back: i32,
    kind: i32,
) -> usize {
    with_strings!(kind, (string, length), (set, set_length) => search_set(string, set, back != 0, false))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_adjustl(result: *mut u8, string: *const u8, length: usize, kind: i32) {
    // SAFETY: `result` is the caller's.
    with_strings!(kind, (string, length) => unsafe { rotate(result, string, leading_blanks(string)) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_adjustr(result: *mut u8, string: *const u8, length: usize, kind: i32) {
    // SAFETY: `result` is the caller's.
    with_strings!(kind, (string, length) => unsafe { rotate(result, string, len_trim(string)) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_selected_char_kind(name: *const u8, length: usize) -> i32 {
    // SAFETY: `name` has `length` characters.
    let name = unsafe { characters(name, length) };
    let name = &name[..len_trim(name)];
    let kinds = [("ASCII", 1), ("DEFAULT", 1), ("UCS-2", 2), ("ISO_10646", 4)];
    kinds.iter().find(|(known, _)| known.as_bytes().eq_ignore_ascii_case(name)).map_or(-1, |&(_, kind)| kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shorter_string_is_padded_with_blanks() {
        assert_eq!(compare(b"ab", b"ab   "), Ordering::Equal);
        assert_eq!(compare(b"ab \t", b"ab"), Ordering::Less);
        assert_eq!(compare(b"ab", b"ab  \xe9"), Ordering::Less);
        assert_eq!(compare(&[0x100_u32], &[0xff, 0xff]), Ordering::Greater);
    }

    #[test]
    fn trailing_blanks_of_any_number_are_not_counted() {
        for blanks in 0..50 {
            assert_eq!(len_trim(format!(" a{:blanks$}", "").as_bytes()), 2);
            assert_eq!(len_trim(" ".repeat(blanks).as_bytes()), 0);
        }
    }

    proptest::proptest! {
        /// Default characters take short cuts that wide ones do not.
        #[test]
        fn both_kinds_agree_with_the_definitions(string in "[ab c]{0,40}", other in "[ab c]{1,4}", back: bool) {
            let [wide, wide_other] = [&string, &other].map(|text| text.chars().map(u32::from).collect::<Vec<_>>());
            let from_one = |found: Option<usize>| found.map_or(0, |index| index + 1);
            let place = from_one(if back { string.rfind(&other) } else { string.find(&other) });
            assert_eq!([index(string.as_bytes(), other.as_bytes(), back), index(&wide, &wide_other, back)], [place; 2]);
            for member in [false, true] {
                let wanted = |character: char| other.contains(character) == member;
                let place = from_one(if back { string.rfind(wanted) } else { string.find(wanted) });
                assert_eq!(search_set(string.as_bytes(), other.as_bytes(), back, member), place);
                assert_eq!(search_set(&wide, &wide_other, back, member), place);
            }
            assert_eq!([len_trim(string.as_bytes()), len_trim(&wide)], [string.trim_end().len(); 2]);
        }
    }

    #[test]
    fn searches_go_either_way() {
        assert_eq!([false, true].map(|back| index(b"banana", b"ana", back)), [2, 4]);
        assert_eq!([false, true].map(|back| index(b"abc", b"", back)), [1, 4]);
        assert_eq!(index(b"a", b"ab", false), 0);
        assert_eq!([false, true].map(|back| search_set(b"fortran", b"tr", back, true)), [3, 5]);
        assert_eq!([false, true].map(|back| search_set(b"abba", b"a", back, false)), [2, 3]);
        assert_eq!(search_set(&[0x141_u32, 0x242], &[0x41, 0x242], false, true), 2);
        assert_eq!(search_set(b"a", b"", false, false), 1);
    }
}
