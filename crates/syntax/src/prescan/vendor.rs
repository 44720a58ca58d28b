//! The directives of Cray's and Intel's compilers that decide what a source means. Their other directives only advise.

use super::line::{Fields, Line, LineKind};
use crate::Form;
use crate::ast::Sentinel;
use crate::characters::{continues_name, starts_with_ignoring_case};

/// The words of a `!dir$` or `!dec$` line, in lower case and without its comment.
fn words(line: &Line<'_>, fields: &Fields) -> Option<Vec<Vec<u8>>> {
    if !matches!(fields.kind, LineKind::Comment | LineKind::Directive(Sentinel::Compiler)) {
        return None;
    }
    let text = line.text.trim_ascii_start().get(1..)?;
    if !starts_with_ignoring_case(text, "dir$") && !starts_with_ignoring_case(text, "dec$") {
        return None;
    }
    let text = text[4..].split(|&byte| byte == b'!').next()?;
    // What follows `::` are the program's own names.
    let text = &text[..memchr::memmem::find(text, b"::").unwrap_or(text.len())];
    let words = text.split(|&byte| !continues_name(byte)).filter(|word| !word.is_empty());
    Some(words.map(<[u8]>::to_ascii_lowercase).collect())
}

/// The source form that a line chooses for the rest of its file.
pub(super) fn chosen_form(line: &Line<'_>, fields: &Fields) -> Option<Form> {
    let [word] = &words(line, fields)?[..] else { return None };
    match &word[..] {
        b"free" | b"freeform" => Some(Form::Free),
        b"fixed" | b"nofreeform" => Some(Form::Fixed),
        _ => None,
    }
}

/// For a directive that is not obeyed, although the program may count on it: what to write instead.
pub(super) fn replacement(line: &Line<'_>, fields: &Fields) -> Option<&'static str> {
    let words = words(line, fields)?;
    let (first, rest) = words.split_first()?;
    let has_any = |wanted: &[&str]| rest.iter().any(|word| wanted.iter().any(|it| it.as_bytes() == word));
    match &first[..] {
        b"if" => Some("all its branches are compiled; use #if"),
        b"integer" | b"real" => Some("give kinds, or use -fdefault-integer-8 or -fdefault-real-8"),
        b"fixedformlinesize" => Some("use -ffixed-line-length="),
        b"pack" => Some("components always have their natural alignment"),
        b"options" if has_any(&["align", "noalign"]) => Some("data always has its natural alignment"),
        b"attributes" if has_any(&["alias", "c", "stdcall", "value"]) => Some("use BIND(C) and the VALUE attribute"),
        b"attributes" if has_any(&["align"]) => Some("no variable is sure to be aligned to more than 16 bytes"),
        _ => None,
    }
}
