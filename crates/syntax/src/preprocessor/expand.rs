//! Macro replacement, as in C: arguments first, then `#` and `##`, then another scan.

use source::{Diagnostic, Expansion, Span};

use super::macros::{Builtin, Macro};
use super::token::{Token, TokenKind, tokenize, trim};
use super::{Failure, Macros, Site, clock};
use crate::characters::starts_with_sentinel;
use crate::limits;

impl Macros {
    /// `in_directive` gives `defined` its meaning.
    pub fn expand(&self, tokens: &[Token], in_directive: bool, site: &mut Site<'_>) -> Result<Vec<Token>, Failure> {
        Expander { macros: self, site, in_directive, bytes: 0, depth: 0 }.expand(tokens)
    }
}

enum Pending<'m> {
    Token(Token),
    /// Once this is passed, the macro can be replaced again.
    End(&'m Macro),
}

/// The tokens that are still to be scanned, the next one last.
struct Input<'m>(Vec<Pending<'m>>);

impl Input<'_> {
    fn next(&mut self) -> Option<Token> {
        loop {
            match self.0.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::End(definition) => definition.active.set(false),
            }
        }
    }

    fn next_nonblank(&mut self) -> Option<Token> {
        std::iter::from_fn(|| self.next()).find(|token| token.kind != TokenKind::Blank)
    }

    fn opens_arguments(&self) -> bool {
        let mut tokens = self.0.iter().rev().filter_map(|pending| match pending {
            Pending::Token(token) if token.kind != TokenKind::Blank => Some(token),
            _ => None,
        });
        tokens.next().is_some_and(|token| token.is("("))
    }
}

/// An error must not leave macros marked as active.
impl Drop for Input<'_> {
    fn drop(&mut self) {
        while self.next().is_some() {}
    }
}

struct Expander<'m, 'a, 's> {
    macros: &'m Macros,
    site: &'a mut Site<'s>,
    in_directive: bool,
    bytes: usize,
    depth: usize,
}

impl<'m> Expander<'m, '_, '_> {
    fn expand(&mut self, tokens: &[Token]) -> Result<Vec<Token>, Failure> {
        let mut input = Input(tokens.iter().rev().cloned().map(Pending::Token).collect());
        let mut output = Vec::with_capacity(tokens.len());
        while let Some(mut token) = input.next() {
            if self.in_directive && token.is("defined") {
                output.push(self.defined(&mut input)?);
                continue;
            }
            match self.macros.get(&token.text).filter(|_| token.kind == TokenKind::Name) {
                Some(definition) if definition.active.get() => token.kind = TokenKind::SpentName,
                Some(definition) if definition.parameters.is_none() || input.opens_arguments() => {
                    let replacement = self.replace(&token, definition, &mut input)?;
                    definition.active.set(true);
                    input.0.push(Pending::End(definition));
                    input.0.extend(replacement.into_iter().rev().map(Pending::Token));
                    continue;
                }
                _ => {}
            }
            output.push(token);
        }
        Ok(output)
    }

    fn defined(&mut self, input: &mut Input<'m>) -> Result<Token, Failure> {
        let mut name = input.next_nonblank();
        if name.as_ref().is_some_and(|token| token.is("(")) {
            name = input.next_nonblank().filter(|_| input.next_nonblank().is_some_and(|token| token.is(")")));
        }
        let name = name.filter(|token| matches!(token.kind, TokenKind::Name | TokenKind::SpentName));
        let name =
            name.ok_or_else(|| Failure::error(self.site.span, "expected the name of a macro after 'defined'"))?;
        Ok(Token::made(TokenKind::Number, if self.macros.contains(&name.text) { b" 1 " } else { b" 0 " }, 0))
    }

    fn span(&self, token: &Token) -> Span {
        match token.origin {
            0 => self.site.span,
            origin => Span::new(origin, token.origin_of(token.text.len() - 1) + 1),
        }
    }

    fn replace(&mut self, name: &Token, definition: &'m Macro, input: &mut Input<'m>) -> Result<Vec<Token>, Failure> {
        let mut use_site = self.span(name);
        let mut arguments = Vec::new();
        if definition.parameters.is_some() {
            let close;
            (arguments, close) = self.arguments(name, definition, input)?;
            if name.origin_is_linear && close.origin_is_linear {
                use_site = use_site.to(self.span(&close));
            }
        }
        let origin = match name.origin_is_linear {
            true => self.site.sources.add_expansion(Expansion {
                name: name.spelling(),
                use_site,
                definition: definition.span,
            }),
            false => name.origin,
        };
        if let Some(builtin) = definition.builtin {
            return Ok(vec![self.builtin(builtin, use_site, origin)]);
        }
        let body = if self.in_directive { &definition.body } else { without_comment(&definition.body) };
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        let mut call = Call { parameters, expanded: vec![None; arguments.len()], arguments, origin, use_site };
        self.substitute(body, &mut call)
    }

    /// The arguments and the closing parenthesis.
    fn arguments(
        &self,
        name: &Token,
        definition: &Macro,
        input: &mut Input<'m>,
    ) -> Result<(Vec<Vec<Token>>, Token), Failure> {
        let count = definition.parameters.as_ref().map_or(0, Vec::len);
        let (mut arguments, mut argument) = (Vec::new(), Vec::new());
        let (mut parentheses, mut brackets) = (0, 0_usize);
        input.next_nonblank();
        let close = loop {
            let Some(token) = input.next() else {
                let message = format!("the arguments of the macro '{}' have no closing ')'", name.spelling());
                return Err(Failure::OpenArguments(Box::new(Diagnostic::error(self.span(name), message))));
            };
            let takes_the_rest = definition.is_variadic() && arguments.len() + 1 == count;
            match token.text[..] {
                [b')'] if parentheses == 0 => break token,
                [b','] if parentheses == 0 && brackets == 0 && !takes_the_rest => {
                    arguments.push(trim(&std::mem::take(&mut argument)).to_vec());
                    continue;
                }
                [b'('] => parentheses += 1,
                [b')'] => parentheses -= 1,
                [b'['] => brackets += 1,
                [b']'] => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            argument.push(token);
        };
        if count > 0 || !arguments.is_empty() || !trim(&argument).is_empty() {
            arguments.push(trim(&argument).to_vec());
        }
        if definition.is_variadic() && arguments.len() + 1 == count {
            arguments.push(Vec::new());
        }
        if arguments.len() != count {
            let plural = if count == 1 { "" } else { "s" };
            let message =
                format!("the macro '{}' takes {count} argument{plural}, not {}", name.spelling(), arguments.len());
            let error = Diagnostic::error(self.span(name), message);
            let span = definition.span;
            let error = if span.is_none() { error } else { error.secondary(span, "defined here") };
            return Err(Failure::Error(Box::new(error)));
        }
        Ok((arguments, close))
    }

    fn substitute(&mut self, body: &[Token], call: &mut Call<'_>) -> Result<Vec<Token>, Failure> {
        let next_nonblank = |from: usize| (from..body.len()).find(|&index| body[index].kind != TokenKind::Blank);
        let mut output: Vec<Token> = Vec::new();
        let (mut index, mut pasting, mut left_is_empty) = (0, false, false);
        while let Some(token) = body.get(index) {
            index += 1;
            if token.is("##") {
                (pasting, index) = (true, next_nonblank(index).unwrap_or(index));
                continue;
            }
            let following = next_nonblank(index);
            let mut piece = if token.is("#")
                && let Some(next) = following
                && let Some(parameter) = call.parameter(&body[next])
            {
                index = next + 1;
                vec![stringize(&call.arguments[parameter], call.origin)]
            } else if token.is("__VA_OPT__")
                && let Some(open) = following
                && let Some(close) = closing_parenthesis(body, open)
            {
                index = close + 1;
                let present = call.arguments.last().is_some_and(|rest| !rest.is_empty());
                self.nested(call.use_site, |this| {
                    this.substitute(if present { &body[open + 1..close] } else { &[] }, call)
                })?
            } else if let Some(parameter) = call.parameter(token) {
                let is_tested = self.in_directive && follows_defined(&output, self.macros);
                match pasting || is_tested || following.is_some_and(|next| body[next].is("##")) {
                    true => call.arguments[parameter].clone(),
                    false => self.expanded_argument(call, parameter)?,
                }
            } else if token.kind == TokenKind::Blank && following.is_some_and(|next| body[next].is("##")) {
                continue;
            } else {
                vec![Token { origin: call.origin, ..token.clone() }]
            };

            self.bytes += piece.iter().map(|token| token.text.len()).sum::<usize>().max(1);
            if self.bytes > limits::MACRO_BYTES.value {
                return Err(Failure::limit(&limits::MACRO_BYTES, call.use_site));
            }
            let is_empty = piece.is_empty();
            if pasting && !left_is_empty {
                self.paste(&mut output, &mut piece, token, call.origin);
            }
            (left_is_empty, pasting) = (is_empty && (left_is_empty || !pasting), false);
            output.append(&mut piece);
        }
        Ok(output)
    }

    /// Joins the last token of `left` to the first of `right`, which `operand` gave.
    fn paste(&self, left: &mut Vec<Token>, right: &mut Vec<Token>, operand: &Token, origin: u32) {
        if right.is_empty() {
            // GNU's `, ## __VA_ARGS__` drops the comma if there is nothing to follow it.
            left.pop_if(|last| last.is(",") && operand.is(super::macros::VARIADIC));
        } else if let Some(last) = left.pop() {
            let text = [&last.text[..], &right.remove(0).text].concat();
            left.extend(tokenize(&text, self.macros).into_iter().map(|token| Token { origin, ..token }));
        }
    }

    fn expanded_argument(&mut self, call: &mut Call<'_>, parameter: usize) -> Result<Vec<Token>, Failure> {
        if let Some(tokens) = &call.expanded[parameter] {
            return Ok(tokens.clone());
        }
        let tokens = self.nested(call.use_site, |this| this.expand(&call.arguments[parameter]));
        // More lines cannot complete a call that starts within an argument.
        let tokens = tokens.map_err(|failure| match failure {
            Failure::OpenArguments(error) => Failure::Error(error),
            _ => failure,
        })?;
        Ok(call.expanded[parameter].insert(tokens).clone())
    }

    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        if self.depth == limits::MACRO_DEPTH.value {
            return Err(Failure::limit(&limits::MACRO_DEPTH, span));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn builtin(&self, builtin: Builtin, use_site: Span, origin: u32) -> Token {
        let place = self.site.sources.locate(use_site);
        let number = |value: u32| Token::made(TokenKind::Number, value.to_string().as_bytes(), origin);
        let literal = |text: String| stringize(&[Token::made(TokenKind::Other, text.as_bytes(), 0)], origin);
        match builtin {
            Builtin::File => literal(place.map(|place| self.macros.file_name(place.path)).unwrap_or_default()),
            Builtin::Line => number(place.map_or(0, |place| place.line)),
            Builtin::Date => literal(clock::date(clock::now())),
            Builtin::Time => literal(clock::time(clock::now())),
            Builtin::Timestamp => literal(clock::timestamp(clock::of_file(place.map(|place| place.path)))),
            Builtin::Counter => number(self.macros.counter.replace(self.macros.counter.get().wrapping_add(1))),
        }
    }
}

/// Whether the next token is the operand of `defined`, which is not expanded. A macro may stand for the word.
fn follows_defined(before: &[Token], macros: &Macros) -> bool {
    let word = before.iter().rfind(|token| token.kind != TokenKind::Blank && !token.is("("));
    word.is_some_and(|word| {
        word.is("defined")
            || macros.get(&word.text).is_some_and(|it| matches!(&it.body[..], [only] if only.is("defined")))
    })
}

/// One use of a macro.
struct Call<'m> {
    parameters: &'m [Token],
    arguments: Vec<Vec<Token>>,
    /// Each argument after its own macros have been replaced, once that has been needed.
    expanded: Vec<Option<Vec<Token>>>,
    origin: u32,
    use_site: Span,
}

impl Call<'_> {
    fn parameter(&self, token: &Token) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.text == token.text)
    }
}

/// Drops a Fortran comment from the end of a macro. One at its start is kept, and so is a directive after a semicolon.
fn without_comment(body: &[Token]) -> &[Token] {
    let is_directive = |start: usize| {
        trim(&body[..start]).last().is_some_and(|last| last.is(";"))
            && body.get(start + 1).is_some_and(|it| starts_with_sentinel(&it.text))
    };
    match (0..body.len()).find(|&index| body[index].is("!") && !is_directive(index)) {
        Some(start @ 1..) => trim(&body[..start]),
        _ => body,
    }
}

fn closing_parenthesis(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    tokens[open].is("(").then_some(())?;
    (open..tokens.len()).find(|&index| {
        depth += i32::from(tokens[index].is("(")) - i32::from(tokens[index].is(")"));
        depth == 0
    })
}

/// A Fortran literal, in which quotes are doubled.
fn stringize(tokens: &[Token], origin: u32) -> Token {
    let mut text = vec![b'"'];
    for token in tokens {
        for &byte in if token.kind == TokenKind::Blank { b" " } else { &token.text[..] } {
            text.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 }));
        }
    }
    text.push(b'"');
    Token::made(TokenKind::Literal, &text, origin)
}
