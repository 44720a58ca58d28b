//! The table of macros, and their definitions.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use source::{Diagnostic, Diagnostics, Span};

use super::Failure;
use super::clock;
use super::token::{Token, TokenKind, text_of, tokenize, trim};
use crate::{MacroOption, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Builtin {
    File,
    Line,
    Date,
    Time,
    Timestamp,
    Counter,
}

const BUILTINS: [(&str, Builtin); 6] = [
    ("__FILE__", Builtin::File),
    ("__LINE__", Builtin::Line),
    ("__DATE__", Builtin::Date),
    ("__TIME__", Builtin::Time),
    ("__TIMESTAMP__", Builtin::Timestamp),
    ("__COUNTER__", Builtin::Counter),
];

pub(super) const VARIADIC: &str = "__VA_ARGS__";

#[derive(Clone, Debug, Default)]
pub(super) struct Macro {
    /// `None` for an object-like macro. A last `...` is named [`VARIADIC`].
    pub parameters: Option<Vec<Token>>,
    pub body: Vec<Token>,
    pub builtin: Option<Builtin>,
    pub span: Span,
    /// Whether its expansion is being scanned.
    pub active: Cell<bool>,
}

impl Macro {
    pub fn is_variadic(&self) -> bool {
        self.parameters.iter().flatten().last().is_some_and(|last| last.is(VARIADIC))
    }

    /// What follows the name in the definition, with each run of blanks reduced to one.
    fn spelling(&self) -> Vec<u8> {
        let mut text = Vec::new();
        if let Some(parameters) = &self.parameters {
            let names: Vec<_> = parameters.iter().map(|name| name.spelling().replace(VARIADIC, "...")).collect();
            text.extend_from_slice(format!("({})", names.join(", ")).as_bytes());
        }
        text.push(b' ');
        for token in &self.body {
            text.extend_from_slice(if token.kind == TokenKind::Blank { b" " } else { &token.text });
        }
        text
    }
}

#[derive(Debug, Default)]
pub(crate) struct Macros {
    table: FxHashMap<Box<[u8]>, Macro>,
    /// What `#pragma push_macro` has saved of each name. None stands for no definition.
    pushed: FxHashMap<Box<[u8]>, Vec<Option<Macro>>>,
    pub(super) counter: Cell<u32>,
    prefix_map: Vec<(String, String)>,
}

impl Macros {
    pub fn new(options: &Options, diagnostics: &mut Diagnostics) -> Macros {
        let mut macros = Macros { prefix_map: options.macro_prefix_map.clone(), ..Macros::default() };
        if !options.preprocess {
            return macros;
        }
        for (name, builtin) in BUILTINS {
            macros.table.insert(name.as_bytes().into(), Macro { builtin: Some(builtin), ..Macro::default() });
        }
        for option in &options.macros {
            match option {
                MacroOption::Undefine(name) => macros.undefine(name.as_bytes()),
                MacroOption::Define(text) => {
                    let (head, body) = text.split_once('=').unwrap_or((text, "1"));
                    let tokens = tokenize(format!("{head} {body}").as_bytes(), &macros);
                    if let Err(failure) = macros.define(&tokens, Span::NONE) {
                        let message = format!("in '-D{text}': {}", failure.into_diagnostic().message);
                        diagnostics.push(Diagnostic::error(Span::NONE, message));
                    }
                }
            }
        }
        macros
    }

    /// The value of `__FILE__`.
    pub(super) fn file_name(&self, path: &std::path::Path) -> String {
        let path = path.display().to_string();
        let mapped =
            self.prefix_map.iter().rev().find_map(|(old, new)| Some(format!("{new}{}", path.strip_prefix(old)?)));
        mapped.unwrap_or(path)
    }

    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        self.table.contains_key(name)
    }

    pub(super) fn get(&self, name: &[u8]) -> Option<&Macro> {
        self.table.get(name)
    }

    pub(super) fn undefine(&mut self, name: &[u8]) {
        self.table.remove(name);
    }

    pub(super) fn push(&mut self, name: &[u8]) {
        self.pushed.entry(name.into()).or_default().push(self.table.get(name).cloned());
    }

    /// It does nothing if nothing was pushed.
    pub(super) fn pop(&mut self, name: &[u8]) {
        match self.pushed.get_mut(name).and_then(Vec::pop) {
            Some(Some(definition)) => _ = self.table.insert(name.into(), definition),
            Some(None) => self.undefine(name),
            None => {}
        }
    }

    /// Takes what follows `#define`. Returns the warnings.
    pub(super) fn define(&mut self, tokens: &[Token], span: Span) -> Result<Vec<Diagnostic>, Failure> {
        let [name @ Token { kind: TokenKind::Name, .. }, rest @ ..] = trim(tokens) else {
            return Err(Failure::error(span, "expected the name of a macro"));
        };
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.is("(") => {
                let close = rest.iter().position(|token| token.is(")"));
                let close = close.ok_or_else(|| Failure::error(span, "expected ')' after the macro's parameters"))?;
                (Some(parameters(&rest[..close], span)?), trim(&rest[close + 1..]))
            }
            _ => (None, trim(rest)),
        };
        if body.first().into_iter().chain(body.last()).any(|token| token.is("##")) {
            return Err(Failure::error(span, "'##' cannot stand at either end of a macro"));
        }
        let quoted = parameters.iter().flatten().find_map(|parameter| quoted_parameter(parameter, body, span));
        let definition = Macro { parameters, body: body.to_vec(), span, ..Macro::default() };
        let spelling = definition.spelling();
        let previous = self.table.insert((*name.text).into(), definition);
        let redefined = previous.filter(|previous| previous.spelling() != spelling).map(|previous| {
            let message = format!("the macro '{}' is redefined", name.spelling());
            let warning = Diagnostic::warning("macro-redefined", span, message);
            if previous.span.is_none() { warning } else { warning.secondary(previous.span, "its previous definition") }
        });
        Ok(quoted.into_iter().chain(redefined).collect())
    }

    /// The output of `-dM`.
    pub fn listing(&self) -> Vec<u8> {
        let now = clock::now();
        let spelling = |definition: &Macro| match definition.builtin {
            None => Some(definition.spelling()),
            Some(Builtin::Date) => Some(format!(" \"{}\"", clock::date(now)).into()),
            Some(Builtin::Time) => Some(format!(" \"{}\"", clock::time(now)).into()),
            // The others depend on where they stand.
            Some(_) => None,
        };
        let mut macros: Vec<_> = self.table.iter().filter_map(|(name, it)| Some((&**name, spelling(it)?))).collect();
        macros.sort();
        macros.into_iter().flat_map(|(name, text)| [b"#define ", name, text.trim_ascii_end(), b"\n"].concat()).collect()
    }
}

/// `"x"` is how gfortran's preprocessor makes a string of an argument.
fn quoted_parameter(parameter: &Token, body: &[Token], span: Span) -> Option<Diagnostic> {
    let holds_only_it = |token: &Token| match &token.text[..] {
        [_, inside @ .., _] => token.kind == TokenKind::Literal && *inside == *parameter.text,
        _ => false,
    };
    body.iter().any(holds_only_it).then(|| {
        let name = parameter.spelling();
        Diagnostic::warning("quoted-parameter", span, format!("the parameter '{name}' is not replaced within quotes"))
            .help(format!("write #{name} for a string of the argument"))
    })
}

fn parameters(tokens: &[Token], span: Span) -> Result<Vec<Token>, Failure> {
    let mut names: Vec<Token> = Vec::new();
    if trim(tokens).is_empty() {
        return Ok(names);
    }
    for item in tokens.split(|token| token.is(",")).map(trim) {
        let name = match item {
            _ if names.last().is_some_and(|last| last.is(VARIADIC)) => {
                return Err(Failure::error(span, "'...' must be the last parameter of a macro"));
            }
            [name @ Token { kind: TokenKind::Name, .. }] => name.clone(),
            _ if text_of(item) == b"..." => Token::made(TokenKind::Name, VARIADIC.as_bytes(), 0),
            _ => return Err(Failure::error(span, "expected the name of a macro parameter")),
        };
        if names.iter().any(|other| other.text == name.text) {
            return Err(Failure::error(span, format!("the macro parameter '{}' appears twice", name.spelling())));
        }
        names.push(name);
    }
    Ok(names)
}
