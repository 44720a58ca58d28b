//! Applies macros to a line of Fortran, leaving its comments, literals and fixed columns alone.

use std::ops::Range;

use source::{Diagnostic, Span};

use super::line::{Fields, Line, LineKind, MARGIN};
use super::reader::{Cursor, Reader, Sink};
use crate::characters::{continues_name, skip, skip_blanks};
use crate::preprocessor::{Failure, Lexer, Site, Token, TokenKind};
use crate::{Form, limits};

/// A line's text and the origin of each byte.
pub(super) type Rewritten = (Vec<u8>, Vec<u32>);

impl<S: Sink> Reader<'_, S> {
    /// The line at `offset` after preprocessing, if that changes it. It may take further lines from the cursor.
    pub fn rewrite(
        &mut self,
        cursor: &mut Cursor<'_>,
        offset: usize,
        line: &Line<'_>,
        fields: &Fields,
    ) -> Result<Option<Rewritten>, Failure> {
        let starts_c_comment = self.form == Form::Free && line.text.trim_ascii_start().starts_with(b"/*");
        if self.macros.is_empty() && !self.options.preprocess && !starts_c_comment {
            return Ok(None);
        }
        let fixed = self.form == Form::Fixed;
        let first_word = &line.text[..skip(line.text, 0, continues_name)];
        let body = match fields.kind {
            // `CHECK(x)` in column 1 is no comment.
            LineKind::Comment if first_word.len() > 1 && self.macros.contains(first_word) => 0..line.text.len(),
            LineKind::Comment => return Ok(None),
            _ => fields.body.clone(),
        };
        let quote = self.open_quote.take().filter(|_| fields.continues || !fixed);
        if !self.needs_rewriting(&line.text[body.clone()], quote) {
            return Ok(None);
        }

        let mut tokens = Vec::new();
        let next_line = cursor.next;
        let comment = self.gather(cursor, offset + body.start..offset + body.end, quote, &mut tokens);
        let mut tokens = self.expand(cursor, tokens, line.span(body.clone()))?;
        // After macros that give nothing, a comment may be a directive or a `!$` line.
        let is_uncovered = !fixed && cursor.next == next_line && tokens.iter().all(|it| it.kind == TokenKind::Blank);
        if let Some(comment) = comment.filter(|_| is_uncovered) {
            return self.rewrite_uncovered(cursor, offset, line, comment - offset);
        }
        if fixed && self.open_quote.is_some() {
            self.pad_open_literal(&mut tokens, fields.padding);
        }
        let mut text = line.text[..body.start].to_vec();
        let mut origins: Vec<u32> = (line.start..).take(text.len()).collect();
        for token in &tokens {
            text.extend_from_slice(&token.text);
            origins.extend((0..token.text.len()).map(|index| token.origin_of(index)));
        }
        if fixed && body.start == 0 && self.starts_with_statement(&text, &origins) {
            text.splice(..0, [b' '; MARGIN]);
            origins.splice(..0, [line.start; MARGIN]);
        }
        Ok(Some((text, origins)))
    }

    /// Rewrites a line as if it began at `start`.
    fn rewrite_uncovered(
        &mut self,
        cursor: &mut Cursor<'_>,
        offset: usize,
        line: &Line<'_>,
        start: usize,
    ) -> Result<Option<Rewritten>, Failure> {
        let rest = line.part(start..line.text.len());
        let rewritten = self.rewrite(cursor, offset + start, &rest, &Fields::of(&rest, self.form, self.options))?;
        let rewritten = rewritten.or_else(|| self.rewrite_comment(cursor, offset + start, &rest, self.later_options?));
        Ok(rewritten.or_else(|| Some((rest.text.to_vec(), (rest.start..).take(rest.text.len()).collect()))))
    }

    /// Whether a macro in the margin of fixed form has given a statement, and not a label, comment or directive.
    fn starts_with_statement(&self, text: &[u8], origins: &[u32]) -> bool {
        let word = text.trim_ascii_start();
        match Fields::of(&Line { text, start: 0, origins: Some(origins) }, self.form, self.options).kind {
            LineKind::BadLabel => word.first().is_some_and(u8::is_ascii_alphabetic),
            LineKind::Comment => word.get(..2).is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic)),
            _ => false,
        }
    }

    /// A quick pass over a statement field, which also follows the literals that span lines.
    fn needs_rewriting(&mut self, body: &[u8], quote: Option<u8>) -> bool {
        let mut lexer = Lexer::for_fortran(body, quote, self.options.backslash_escapes);
        while let Some((kind, range)) = lexer.next(&self.macros) {
            match (kind, &body[range.start..]) {
                (TokenKind::Name, _) if self.macros.contains(&body[range]) => return true,
                (TokenKind::Other, [b'!', ..]) => break,
                (TokenKind::Other, [b'/', b'*', ..]) => return true,
                (TokenKind::Other, [b'\\']) if self.options.preprocess => return true,
                _ => {}
            }
        }
        self.carry_quote(lexer.open_quote, body);
        false
    }

    fn carry_quote(&mut self, quote: Option<u8>, body: &[u8]) {
        self.open_quote = quote.filter(|_| self.form == Form::Fixed || body.trim_ascii_end().ends_with(b"&"));
    }

    /// Appends the tokens of a statement field. A C comment or a last backslash leads on to later lines. Returns the
    /// offset of the Fortran comment that ends it.
    fn gather(
        &mut self,
        cursor: &mut Cursor<'_>,
        mut range: Range<usize>,
        mut quote: Option<u8>,
        into: &mut Vec<Token>,
    ) -> Option<usize> {
        let mut comment = None;
        'pieces: loop {
            let body = &cursor.text[range.clone()];
            let mut lexer = Lexer::for_fortran(body, quote.take(), self.options.backslash_escapes);
            while let Some((kind, token)) = lexer.next(&self.macros) {
                let start = range.start + token.start;
                let origin = cursor.address + start as u32;
                match (kind, &body[token.start..]) {
                    (TokenKind::Other, [b'!', ..]) => {
                        comment = Some(start);
                        break;
                    }
                    (TokenKind::Other, [b'\\']) if self.options.preprocess => {
                        range = cursor.next_line().unwrap_or(0..0);
                        continue 'pieces;
                    }
                    (TokenKind::Other, [b'/', b'*', after @ ..])
                        if !is_unlimited_format(&body[..token.start], after)
                            && let Some(end) = cursor.comment_end(start) =>
                    {
                        if end <= range.end {
                            let width = if end == start + 4 { 0 } else { end - start };
                            into.push(Token::from_file(TokenKind::Blank, &b" ".repeat(width), origin));
                            range.start = end;
                        } else {
                            cursor.next = end;
                            range = cursor.next_line().unwrap_or(0..0);
                        }
                        continue 'pieces;
                    }
                    _ => into.push(Token::from_file(kind, &body[token], origin)),
                }
            }
            self.carry_quote(lexer.open_quote, body);
            return comment;
        }
    }

    /// Expands the tokens, joining further lines to them for as long as the arguments of a macro go on.
    fn expand(&mut self, cursor: &mut Cursor<'_>, mut tokens: Vec<Token>, span: Span) -> Result<Vec<Token>, Failure> {
        for _ in 0..limits::MACRO_LINES.value {
            match self.macros.expand(&tokens, false, &mut Site { sources: self.sources, span }) {
                Err(Failure::OpenArguments(error)) => self.join_line(cursor, &mut tokens, error)?,
                result => return result,
            }
        }
        Err(Failure::limit(&limits::MACRO_LINES, span))
    }

    fn join_line(
        &mut self,
        cursor: &mut Cursor<'_>,
        tokens: &mut Vec<Token>,
        error: Box<Diagnostic>,
    ) -> Result<(), Failure> {
        while tokens.pop_if(|token| token.kind == TokenKind::Blank).is_some() {}
        if let Some(last) = tokens.last_mut()
            && let [kept @ .., b'&'] = last.text.trim_ascii_end()
        {
            last.text.truncate(kept.len());
        }
        loop {
            let resume = cursor.next;
            let Some(range) = cursor.next_line().filter(|it| self.directive_start(&cursor.text[it.clone()]).is_none())
            else {
                cursor.next = resume;
                return Err(Failure::Error(error));
            };
            let line = cursor.line(range.clone());
            let Fields { kind, mut body, .. } = Fields::of(&line, self.form, self.options);
            if kind == LineKind::Comment {
                continue;
            }
            let first = skip_blanks(line.text, body.start);
            if self.form == Form::Free && line.text.get(first) == Some(&b'&') {
                body.start = first + 1;
            }
            let quote = self.open_quote.take();
            self.gather(cursor, range.start + body.start..range.start + body.end, quote, tokens);
            return Ok(());
        }
    }

    /// A literal that is continued in fixed form has blanks up to the last column of the line as it was written.
    ///
    /// Blanks before the literal make it end on the last column again, which matters when `-E` writes the line.
    fn pad_open_literal(&self, tokens: &mut Vec<Token>, padding: usize) {
        let Some(mut literal) = tokens.pop() else { return };
        let origin = literal.origin_of(0);
        literal.text.extend(std::iter::repeat_n(b' ', padding));
        let length = literal.text.len() + tokens.iter().map(|token| token.text.len()).sum::<usize>();
        if let Some(width @ 1..) = self.options.fixed_line_length.map(|last| last.saturating_sub(MARGIN))
            && !tokens.is_empty()
        {
            let blanks = b" ".repeat(length.next_multiple_of(width) - length);
            tokens.push(Token::made(TokenKind::Blank, &blanks, origin));
        }
        literal.origin_is_linear = false;
        tokens.push(literal);
    }
}

/// Tells `format (a/*(i5))` from a C comment.
fn is_unlimited_format(before: &[u8], after: &[u8]) -> bool {
    after.trim_ascii_start().starts_with(b"(") && before.windows(6).any(|word| word.eq_ignore_ascii_case(b"format"))
}
