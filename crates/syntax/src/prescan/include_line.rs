//! Recognises an INCLUDE line, which DEC's compilers let a program continue as it would a statement.

use super::line::{Fields, Line, LineKind};
use super::reader::Cursor;
use crate::characters::skip_blanks;
use crate::{Form, Options};

/// The file that an INCLUDE line names.
pub(super) fn included_name(body: &[u8], form: Form) -> Option<Vec<u8>> {
    let mut index = skip_blanks(body, 0);
    for letter in b"include" {
        if form == Form::Fixed {
            index = skip_blanks(body, index);
        }
        body.get(index).filter(|byte| byte.eq_ignore_ascii_case(letter))?;
        index += 1;
    }
    index = skip_blanks(body, index);
    let quote = *body.get(index).filter(|byte| matches!(byte, b'\'' | b'"'))?;
    let mut name = Vec::new();
    loop {
        index += 1;
        if *body.get(index)? == quote {
            index += 1;
            if body.get(index) != Some(&quote) {
                break;
            }
        }
        name.push(body[index]);
    }
    matches!(body.get(skip_blanks(body, index)), None | Some(b'!')).then_some(name)
}

/// The file that a line and its continuation lines name. If there is one, the cursor moves past them.
pub(super) fn continued_name(
    first: &Line<'_>,
    cursor: &mut Cursor<'_>,
    form: Form,
    options: &Options,
) -> Option<Vec<u8>> {
    let fields = Fields::of(first, form, options);
    let body = &first.text[fields.body.clone()];
    let may_start = matches!(body.get(skip_blanks(body, 0)), Some(b'i' | b'I'));
    if !may_start || fields.kind != LineKind::Code || fields.continues {
        return None;
    }
    let mut text = JoinedText::default();
    text.append(body, fields.padding);
    let mut end = cursor.clone();
    loop {
        let mut ahead = end.clone();
        let Some((line, fields)) = next_code(&mut ahead, form, options) else { break };
        let body = &line.text[fields.body];
        match (form, text.bytes.trim_ascii_end().strip_suffix(b"&")) {
            (Form::Fixed, _) if fields.continues => text.append(body, fields.padding),
            (Form::Free, Some(before)) => {
                text.bytes.truncate(before.len());
                text.append(body.strip_prefix(b"&").unwrap_or(body), 0);
            }
            _ => break,
        }
        end = ahead;
    }
    let name = included_name(&text.bytes, form).filter(|_| end.next > cursor.next)?;
    *cursor = end;
    Some(name)
}

fn next_code<'a>(cursor: &mut Cursor<'a>, form: Form, options: &Options) -> Option<(Line<'a>, Fields)> {
    loop {
        let range = cursor.next_line()?;
        let line = cursor.line(range);
        let fields = Fields::of(&line, form, options);
        if fields.kind != LineKind::Comment {
            return Some((line, fields));
        }
    }
}

/// Lines without their comments.
#[derive(Default)]
struct JoinedText {
    bytes: Vec<u8>,
    open_quote: Option<u8>,
}

impl JoinedText {
    fn append(&mut self, body: &[u8], padding: usize) {
        for &byte in body {
            match (byte, self.open_quote) {
                (b'!', None) => return,
                (b'\'' | b'"', None) => self.open_quote = Some(byte),
                _ if self.open_quote == Some(byte) => self.open_quote = None,
                _ => {}
            }
            self.bytes.push(byte);
        }
        self.bytes.extend(std::iter::repeat_n(b' ', padding));
    }
}
