//! The character functions.

use tree::{Constant, Scalar};

use super::Call;
use crate::operator::wrap;

fn trimmed(text: &[u32]) -> &[u32] {
    &text[..text.iter().rposition(|&code| code != Scalar::BLANK).map_or(0, |last| last + 1)]
}

pub(crate) fn adjustl(call: &mut Call) -> Option<Scalar> {
    let mut text = call.text(0)?.to_vec();
    let blanks = text.iter().take_while(|&&code| code == Scalar::BLANK).count();
    text.rotate_left(blanks);
    Some(Scalar::Character(text.into()))
}

pub(crate) fn adjustr(call: &mut Call) -> Option<Scalar> {
    let mut text = call.text(0)?.to_vec();
    let blanks = text.len() - trimmed(&text).len();
    text.rotate_right(blanks);
    Some(Scalar::Character(text.into()))
}

pub(crate) fn char(call: &mut Call) -> Option<Scalar> {
    let value = call.integer(0)?;
    let kind = call.ty.kind()?;
    let code = value & ((1 << (8 * kind)) - 1);
    if code != value {
        call.warn(0, &format!("is not the code of a character of kind {kind}"));
    }
    Some(Scalar::Character([code as u32].into()))
}

pub(crate) fn ichar(call: &mut Call) -> Option<Scalar> {
    let code = i128::from(*call.text(0)?.first()?);
    // The codes of the upper half of a kind fit an integer of the same size as bits.
    call.integer_result(if call.kind_of(0) == call.ty.kind() { wrap(code, call.ty.kind()?) } else { code })
}

/// The first or, with BACK, the last of `count` positions that passes a test.
fn search(call: &mut Call, count: usize, test: impl Fn(&usize) -> bool) -> Option<Scalar> {
    let found = if call.flag(2) { (0..count).rfind(test) } else { (0..count).find(test) };
    call.integer_result(found.map_or(0, |index| index + 1))
}

pub(crate) fn index(call: &mut Call) -> Option<Scalar> {
    let text = call.text(0)?;
    let wanted = call.text(1)?;
    search(call, (text.len() + 1).saturating_sub(wanted.len()), |&start| text[start..].starts_with(wanted))
}

pub(crate) fn scan(call: &mut Call) -> Option<Scalar> {
    let text = call.text(0)?;
    let set = call.text(1)?;
    search(call, text.len(), |&index| set.contains(&text[index]))
}

pub(crate) fn verify(call: &mut Call) -> Option<Scalar> {
    let text = call.text(0)?;
    let set = call.text(1)?;
    search(call, text.len(), |&index| !set.contains(&text[index]))
}

pub(crate) fn len_trim(call: &mut Call) -> Option<Scalar> {
    call.integer_result(trimmed(call.text(0)?).len())
}

pub(crate) fn trim(call: &mut Call) -> Option<Scalar> {
    Some(Scalar::Character(trimmed(call.text(0)?).into()))
}

pub(crate) fn repeat(call: &mut Call) -> Option<Scalar> {
    let text = call.text(0)?;
    let copies = call.in_range(1, 0, i64::MAX.into())?;
    let length = call.context.allow_size(&[text.len() as i64, copies as i64], call.span)?;
    Some(Scalar::Character(text.iter().copied().cycle().take(length).collect()))
}

fn text_result(call: &Call, text: &str) -> Option<Constant> {
    call.scalar_result(Scalar::Character(text.bytes().map(u32::from).collect()))
}

pub(crate) fn new_line(call: &mut Call) -> Option<Constant> {
    text_result(call, "\n")
}

pub(crate) fn compiler_options(call: &mut Call) -> Option<Constant> {
    text_result(call, call.context.command_line)
}

pub(crate) fn compiler_version(call: &mut Call) -> Option<Constant> {
    text_result(call, call.context.compiler_version)
}
