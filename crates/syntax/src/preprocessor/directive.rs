//! The lines that start with `#`.

use std::path::PathBuf;

use source::{Diagnostic, Diagnostics, Span};

use super::condition::evaluate;
use super::token::{Token, TokenKind, text_of, tokenize, trim};
use super::{Failure, Macros, Site};
use crate::characters::{decimal, skip, skip_blanks};

/// What a directive leaves for the reader of files to do.
pub(crate) enum Effect {
    None,
    Include {
        name: String,
        beside_includer: bool,
    },
    Renumber {
        line: u32,
        path: Option<PathBuf>,
    },
    /// `#pragma once`
    Once,
}

struct Conditional {
    span: Span,
    active: bool,
    /// No later branch can be chosen.
    decided: bool,
    has_else: bool,
}

/// The open conditionals of one file.
#[derive(Default)]
pub(crate) struct Conditionals(Vec<Conditional>);

impl Conditionals {
    pub fn is_active(&self) -> bool {
        self.0.last().is_none_or(|innermost| innermost.active)
    }

    pub fn unclosed(&self) -> Option<Span> {
        self.0.last().map(|innermost| innermost.span)
    }
}

/// Carries out a directive, given its text after the `#`.
pub(crate) fn obey(
    text: &[u8],
    mut site: Site<'_>,
    macros: &mut Macros,
    conditionals: &mut Conditionals,
    diagnostics: &mut Diagnostics,
) -> Result<Effect, Failure> {
    let span = site.span;
    let start = skip_blanks(text, 0);
    let end = skip(text, start, |byte| byte.is_ascii_alphabetic() || byte == b'_');
    let (name, rest) = (String::from_utf8_lossy(&text[start..end]).to_ascii_lowercase(), text[end..].trim_ascii());
    match name.as_str() {
        "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
            conditional(&name, rest, &mut site, macros, conditionals)?;
        }
        _ if !conditionals.is_active() => {}
        "define" => macros.define(&tokenize(rest, macros), span)?.into_iter().for_each(|it| diagnostics.push(it)),
        "undef" => macros.undefine(&macro_name(rest, macros, &name, span)?.text),
        "include" => {
            let operand = (span.start + 1 + skip_blanks(text, end) as u32).min(span.end);
            return include(rest, Span::new(operand, span.end), &mut site, macros, diagnostics);
        }
        "" if rest.is_empty() => {}
        "" | "line" => return renumbering(rest, &mut site, macros),
        "error" => return Err(Failure::error(span, format!("#error {}", String::from_utf8_lossy(rest)))),
        "warning" => {
            diagnostics.push(Diagnostic::warning("cpp", span, format!("#warning {}", String::from_utf8_lossy(rest))));
        }
        "pragma" => return pragma(rest, span, macros, diagnostics),
        "ident" => {}
        _ => return Err(Failure::error(span, format!("unknown preprocessor directive '#{name}'"))),
    }
    Ok(Effect::None)
}

/// Those that gfortran's preprocessor obeys. The others are meant for a C compiler.
fn pragma(text: &[u8], span: Span, macros: &mut Macros, diagnostics: &mut Diagnostics) -> Result<Effect, Failure> {
    let text = String::from_utf8_lossy(text);
    let (name, operand) = first_word(&text);
    match (name, first_word(operand)) {
        ("once", _) => return Ok(Effect::Once),
        ("push_macro", _) => macros.push(quoted_name(operand, name, span)?.as_bytes()),
        ("pop_macro", _) => macros.pop(quoted_name(operand, name, span)?.as_bytes()),
        ("GCC", ("error", message)) => return Err(Failure::error(span, format!("#pragma GCC error {message}"))),
        ("GCC", ("warning", message)) => {
            diagnostics.push(Diagnostic::warning("cpp", span, format!("#pragma GCC warning {message}")));
        }
        _ => {}
    }
    Ok(Effect::None)
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(skip(text.as_bytes(), 0, |byte| byte.is_ascii_alphanumeric() || byte == b'_'));
    (word, rest.trim_start())
}

/// `("NAME")`
fn quoted_name<'t>(text: &'t str, pragma: &str, span: Span) -> Result<&'t str, Failure> {
    let inside = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let name = inside.and_then(|(literal, _)| literal.trim().strip_prefix('"')?.strip_suffix('"'));
    name.ok_or_else(|| Failure::error(span, format!("expected (\"NAME\") after '#pragma {pragma}'")))
}

fn macro_name(text: &[u8], macros: &Macros, directive: &str, span: Span) -> Result<Token, Failure> {
    let name = tokenize(text, macros).into_iter().next().filter(|token| token.kind == TokenKind::Name);
    name.ok_or_else(|| Failure::error(span, format!("expected the name of a macro after '#{directive}'")))
}

fn conditional(
    name: &str,
    text: &[u8],
    site: &mut Site<'_>,
    macros: &Macros,
    conditionals: &mut Conditionals,
) -> Result<(), Failure> {
    let span = site.span;
    if name.starts_with("if") {
        let decided = !conditionals.is_active();
        conditionals.0.push(Conditional { span, active: false, decided, has_else: false });
    }
    let Some(innermost) = conditionals.0.last_mut() else {
        return Err(Failure::error(span, format!("#{name} has no #if")));
    };
    if name == "endif" {
        conditionals.0.pop();
        return Ok(());
    }
    innermost.active = false;
    if innermost.has_else {
        return Err(Failure::error(span, format!("#{name} cannot follow #else")));
    }
    innermost.has_else = name == "else";
    // After an error in a condition, every branch is skipped.
    if !std::mem::replace(&mut innermost.decided, true) {
        innermost.active = match name {
            "else" => true,
            "if" | "elif" => evaluate(&text_of(&macros.expand(&tokenize(text, macros), true, site)?))
                .map_err(|message| Failure::error(span, format!("{message} in the condition of #{name}")))?,
            _ => macros.contains(&macro_name(text, macros, name, span)?.text) != name.ends_with("ndef"),
        };
        innermost.decided = innermost.active;
    }
    Ok(())
}

fn include(
    text: &[u8],
    operand: Span,
    site: &mut Site<'_>,
    macros: &Macros,
    diagnostics: &mut Diagnostics,
) -> Result<Effect, Failure> {
    let text = match text.first() {
        Some(b'"' | b'\'' | b'<') => text.to_vec(),
        _ => text_of(trim(&macros.expand(&tokenize(text, macros), true, site)?)),
    };
    if let [open @ (b'"' | b'\'' | b'<'), rest @ ..] = &text[..]
        && let Some(length) = rest.iter().position(|&byte| byte == if *open == b'<' { b'>' } else { *open })
    {
        let name = String::from_utf8_lossy(&rest[..length]).into_owned();
        if !matches!(rest[length + 1..].trim_ascii(), [] | [b'!', ..]) {
            let message = "#include: extra stuff ignored after file name";
            diagnostics.push(Diagnostic::portability("preprocessing", operand, message));
        }
        return Ok(Effect::Include { name, beside_includer: *open != b'<' });
    }
    Err(Failure::error(site.span, "expected \"FILE\" or <FILE> after '#include'"))
}

/// `#line 5 "name"`, GNU's `# 5 "name" flags`, or flang's `#line "name" 5`.
fn renumbering(text: &[u8], site: &mut Site<'_>, macros: &Macros) -> Result<Effect, Failure> {
    let tokens = macros.expand(&tokenize(text, macros), true, site)?;
    let line = tokens.iter().find(|token| token.kind == TokenKind::Number).and_then(|token| decimal(&token.text));
    let line = line.ok_or_else(|| Failure::error(site.span, "expected a preprocessor directive or a line number"))?;
    let text = text_of(&tokens);
    let path = text.iter().position(|&byte| byte == b'"').map(|open| {
        let (mut name, mut rest) = (Vec::new(), &text[open + 1..]);
        while let [b'\\', byte @ (b'\\' | b'"'), after @ ..] | [byte @ (..=b'!' | b'#'..), after @ ..] = rest {
            name.push(*byte);
            rest = after;
        }
        PathBuf::from(String::from_utf8_lossy(&name).into_owned())
    });
    Ok(Effect::Renumber { line, path })
}
