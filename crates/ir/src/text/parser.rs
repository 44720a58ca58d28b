//! A position in the tokens, and the small phrases that the rest of the syntax is made of.

use std::str::FromStr;

use super::SyntaxError;
use super::token::{Kind, Token};
use crate::{Aggregate, Location, Param, Passing, Returns, Signature, Type};

pub(super) type Result<T> = std::result::Result<T, SyntaxError>;

/// No size or offset is larger, so that their sums and products with small numbers cannot overflow.
const LARGEST_SIZE: u64 = 1 << 62;

#[derive(Clone)]
pub(super) struct Parser<'a> {
    rest: &'a [Token<'a>],
    /// Of the last token that was taken.
    line: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Parser<'a> {
        Parser { rest: tokens, line: 1 }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn peek(&self) -> Token<'a> {
        self.rest.first().copied().unwrap_or(Token { kind: Kind::EndOfLine, text: "", line: self.line })
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.rest = self.rest.get(1..).unwrap_or_default();
        self.line = token.line;
        token
    }

    /// About the last token that was taken.
    pub fn fail<T>(&self, text: impl Into<String>) -> Result<T> {
        Err(SyntaxError { line: self.line, text: text.into() })
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        let Token { kind, text, line } = self.peek();
        let found = match kind {
            _ if self.is_done() => "the end of the file".to_owned(),
            Kind::EndOfLine => "the end of the line".to_owned(),
            _ => format!("'{text}'"),
        };
        Err(SyntaxError { line, text: format!("expected {what}, found {found}") })
    }

    /// Whether this word or mark comes next.
    pub fn is_at(&self, text: &str) -> bool {
        matches!(self.peek(), Token { kind: Kind::Word | Kind::Mark, text: next, .. } if next == text)
    }

    /// Takes this word or mark if it comes next.
    pub fn accept(&mut self, text: &str) -> bool {
        let is_there = self.is_at(text);
        if is_there {
            self.take();
        }
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { self.expected(&format!("'{text}'")) }
    }

    pub fn token_of(&mut self, kind: Kind, what: &str) -> Result<&'a str> {
        if self.peek().kind == kind && !self.is_done() { Ok(self.take().text) } else { self.expected(what) }
    }

    pub fn end_of_line(&mut self) -> Result<()> {
        self.token_of(Kind::EndOfLine, "the end of the line").map(drop)
    }

    /// Takes the next word if it is a `T`.
    pub fn accept_parsed<T: FromStr>(&mut self) -> Option<T> {
        let token = self.peek();
        let parsed = token.text.parse().ok().filter(|_| token.kind == Kind::Word)?;
        self.take();
        Some(parsed)
    }

    pub fn parsed<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.accept_parsed().map_or_else(|| self.expected(what), Ok)
    }

    pub fn size(&mut self) -> Result<u64> {
        let size = self.parsed("a size")?;
        if size <= LARGEST_SIZE { Ok(size) } else { self.fail(format!("{size} is too large")) }
    }

    /// `KEYWORD SIZE`
    pub fn amount(&mut self, keyword: &str) -> Result<u64> {
        self.expect(keyword)?;
        self.size()
    }

    pub fn amount_or_zero(&mut self, keyword: &str) -> Result<u64> {
        if self.is_at(keyword) { self.amount(keyword) } else { Ok(0) }
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut pieces = self.token_of(Kind::Quoted, "a text in quotes")?.split('\\');
        let mut bytes = Vec::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let Some(byte) = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) else {
                return self.fail("a backslash must have two hexadecimal digits after it");
            };
            bytes.push(byte);
            bytes.extend(piece[2..].bytes());
        }
        Ok(bytes)
    }

    pub fn string(&mut self) -> Result<String> {
        String::from_utf8(self.bytes()?).or_else(|_| self.fail("a name must be in UTF-8"))
    }

    /// `@NAME`
    pub fn symbol_name(&mut self) -> Result<String> {
        self.expect("@")?;
        if self.peek().kind == Kind::Word { Ok(self.take().text.to_owned()) } else { self.string() }
    }

    /// A name after this sign.
    pub fn name(&mut self, sign: &str) -> Result<&'a str> {
        self.expect(sign)?;
        self.token_of(Kind::Word, "a name")
    }

    /// `(ITEM, ...)`
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.expect("(")?;
        while !self.accept(")") {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn ty(&mut self) -> Result<Type> {
        let word = self.peek().text;
        let ty = match word {
            "bool" => Some(Type::Bool),
            "ptr" => Some(Type::Ptr),
            "i8" | "i16" | "i32" | "i64" | "i128" => word[1..].parse().ok().map(Type::Int),
            _ => match word.strip_prefix("complex.") {
                Some(part) => part.parse().ok().map(Type::Complex),
                None => word.parse().ok().map(Type::Float),
            },
        };
        let Some(ty) = ty else { return self.expected("a type") };
        self.take();
        Ok(ty)
    }

    fn aggregate(&mut self) -> Result<Aggregate> {
        self.expect("struct")?;
        let size = self.amount("size")?;
        let align = self.amount("align")?;
        let fields = self.list(|parser| {
            let offset = parser.size()?;
            parser.expect(":")?;
            Ok((offset, parser.ty()?))
        })?;
        if !align.is_power_of_two() || fields.iter().any(|&(offset, ty)| offset + ty.size() > size) {
            return self.fail("a structure has a field outside it, or an alignment that is not a power of two");
        }
        Ok(Aggregate { size, align, fields })
    }

    fn returns(&mut self) -> Result<Returns> {
        Ok(match () {
            _ if !self.accept("->") => Returns::Nothing,
            _ if self.accept("never") => Returns::Never,
            _ if self.accept("unsigned") => Returns::Unsigned(self.ty()?),
            _ if self.accept("new") => Returns::NewMemory,
            _ if self.is_at("struct") => Returns::Aggregate(self.aggregate()?),
            _ => Returns::Scalar(self.ty()?),
        })
    }

    pub fn signature(&mut self) -> Result<Signature> {
        let params = self.list(|parser| match () {
            _ if parser.accept("unsigned") => Ok(Param { passing: Passing::Unsigned(parser.ty()?) }),
            _ if parser.accept("chain") => Ok(Param { passing: Passing::StaticChain }),
            _ if parser.is_at("struct") => Ok(Param { passing: Passing::Aggregate(parser.aggregate()?) }),
            _ => parser.ty().map(Param::scalar),
        })?;
        Ok(Signature { params, returns: self.returns()? })
    }

    /// After arguments of these types: `as SIGNATURE`, or only the result if they are all passed as scalars.
    pub fn signature_after(&mut self, types: impl Iterator<Item = Type>) -> Result<Signature> {
        if self.accept("as") {
            return self.signature();
        }
        Ok(Signature { params: types.map(Param::scalar).collect(), returns: self.returns()? })
    }

    /// `at FILE:LINE:COLUMN`, if that comes next.
    pub fn location(&mut self) -> Result<Option<Location>> {
        if !self.accept("at") {
            return Ok(None);
        }
        let file = self.parsed("the number of a file")?;
        self.expect(":")?;
        let line = self.parsed("a line")?;
        self.expect(":")?;
        Ok(Some(Location { file, line, column: self.parsed("a column")? }))
    }
}
