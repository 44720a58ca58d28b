//! Divides the text into tokens.

use super::SyntaxError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name or a number.
    Word,
    /// Its text is what stands between the quotes.
    Quoted,
    /// Punctuation, or the sign before a name.
    Mark,
    EndOfLine,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: usize,
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte)
}

/// Comments, from `;`, and empty lines give none.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, SyntaxError> {
    let mut tokens = Vec::new();
    for (mut rest, line) in text.lines().map(str::trim_start).zip(1..) {
        let before = tokens.len();
        while !rest.is_empty() && !rest.starts_with(';') {
            let (kind, text, after) = first_token(rest).map_err(|text| SyntaxError { line, text })?;
            tokens.push(Token { kind, text, line });
            rest = after.trim_start();
        }
        if tokens.len() > before {
            tokens.push(Token { kind: Kind::EndOfLine, text: "", line });
        }
    }
    Ok(tokens)
}

/// With the text after it.
fn first_token(text: &str) -> Result<(Kind, &str, &str), String> {
    let (kind, length) = match text.as_bytes() {
        [b'"', ..] => {
            let (inside, after) = text[1..].split_once('"').ok_or("a closing quote is missing")?;
            return Ok((Kind::Quoted, inside, after));
        }
        [b'-', b'>', ..] => (Kind::Mark, 2),
        [byte, ..] if b"(){},:=%$^@".contains(byte) => (Kind::Mark, 1),
        bytes => (Kind::Word, bytes.iter().copied().take_while(|&byte| is_word_byte(byte)).count()),
    };
    if length == 0 {
        return Err(format!("unexpected character {:?}", text.chars().next().unwrap_or_default()));
    }
    Ok((kind, &text[..length], &text[length..]))
}
