//! Expressions, by precedence climbing.

use super::{Parsed, Parser, fail};
use crate::ast::{BinaryOp, Expr, ExprKind, Name, Part, Reference, UnaryOp};
use crate::characters::{skip, starts_name};
use crate::limits;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Defined,
    Equivalence,
    Or,
    And,
    Not,
    Relation,
    Concatenation,
    Sum,
    Product,
    Power,
}

/// The level of an operator, and the lowest level of the operators in its right operand.
fn levels(op: Option<BinaryOp>) -> (Level, Level) {
    use BinaryOp::*;
    match op {
        None => (Level::Defined, Level::Equivalence),
        Some(Eqv | Neqv) => (Level::Equivalence, Level::Or),
        Some(Or) => (Level::Or, Level::And),
        Some(And) => (Level::And, Level::Not),
        Some(Eq | Ne | Lt | Le | Gt | Ge) => (Level::Relation, Level::Concatenation),
        Some(Concat) => (Level::Concatenation, Level::Sum),
        Some(Add | Subtract) => (Level::Sum, Level::Product),
        Some(Multiply | Divide) => (Level::Product, Level::Power),
        Some(Power) => (Level::Power, Level::Power),
    }
}

/// What a word between dots means.
#[derive(Clone, Copy)]
pub(super) enum DotWord {
    Binary(BinaryOp),
    Not,
    Logical(bool),
    Defined,
}

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.operations(Level::Defined)
    }

    pub(super) fn boxed_expr(&mut self) -> Parsed<Box<Expr>> {
        self.expr().map(Box::new)
    }

    pub(super) fn parenthesized_expr(&mut self) -> Parsed<Expr> {
        self.parenthesized(Self::expr)
    }

    pub(super) fn finish_expr(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    fn operations(&mut self, lowest: Level) -> Parsed<Expr> {
        let (start, outer_chain) = (self.position, self.chain);
        let mut left = self.operand(lowest)?;
        let mut previous = None;
        while let Some((op, end)) = self.binary_operator() {
            let (level, right_level) = levels(op);
            if level < lowest {
                break;
            }
            let operator = self.position;
            if self.at("<>") {
                self.extension("alternative-ne", self.span(operator, end), "'<>' for '/='");
            }
            self.chain += 1;
            if self.chain > limits::CHAIN.value {
                return Err(Box::new(limits::CHAIN.exceeded(self.span(operator, end))));
            } else if level == Level::Relation && previous.replace(level) == Some(level) {
                return fail(self.span(operator, end), "comparisons cannot be chained; join them with .AND.");
            }
            self.move_to(end);
            let right = Box::new(match level {
                Level::Power => self.nested(|parser| parser.operations(right_level))?,
                _ => self.operations(right_level)?,
            });
            let kind = match op {
                Some(op) => ExprKind::Binary(op, Box::new(left), right),
                None => ExprKind::DefinedBinary(self.operator_name(operator, end), Box::new(left), right),
            };
            left = self.finish_expr(start, kind);
        }
        self.chain = outer_chain;
        Ok(left)
    }

    pub(super) fn operator_name(&self, start: usize, end: usize) -> Name {
        Name { text: self.ident(start + 1, end - 1), span: self.span(start, end) }
    }

    /// The operator that comes next, which is `None` if it is a defined one, and where it ends.
    fn binary_operator(&self) -> Option<(Option<BinaryOp>, usize)> {
        match self.rest() {
            [b'.', ..] => match self.dot_word(self.position)? {
                (DotWord::Binary(op), end) => Some((Some(op), end)),
                (DotWord::Defined, end) => Some((None, end)),
                _ => None,
            },
            // The end of an array constructor.
            [b'/', b')', ..] | [b'/', b' ', b')', ..] => None,
            _ => self.symbolic_operator().map(|(op, end)| (Some(op), end)),
        }
    }

    pub(super) fn symbolic_operator(&self) -> Option<(BinaryOp, usize)> {
        let (op, length) = match self.rest() {
            [b'+', ..] => (BinaryOp::Add, 1),
            [b'-', ..] => (BinaryOp::Subtract, 1),
            [b'*', b'*', ..] => (BinaryOp::Power, 2),
            [b'*', ..] => (BinaryOp::Multiply, 1),
            [b'/', b'/', ..] => (BinaryOp::Concat, 2),
            [b'/', b'=', ..] => (BinaryOp::Ne, 2),
            [b'/', ..] => (BinaryOp::Divide, 1),
            [b'=', b'=', ..] => (BinaryOp::Eq, 2),
            [b'<', b'>', ..] => (BinaryOp::Ne, 2),
            [b'<', b'=', ..] => (BinaryOp::Le, 2),
            [b'<', ..] => (BinaryOp::Lt, 1),
            [b'>', b'=', ..] => (BinaryOp::Ge, 2),
            [b'>', ..] => (BinaryOp::Gt, 1),
            _ => return None,
        };
        Some((op, self.position + length))
    }

    /// The meaning and the end of a `.word.` at an index.
    pub(super) fn dot_word(&self, index: usize) -> Option<(DotWord, usize)> {
        let close = skip(self.text, index + 1, |byte| byte.is_ascii_lowercase());
        if self.byte(index) != b'.' || close == index + 1 || self.byte(close) != b'.' {
            return None;
        }
        let abbreviations = self.options.logical_abbreviations;
        let meaning = match (&self.text[index + 1..close], abbreviations) {
            (b"eq", _) => DotWord::Binary(BinaryOp::Eq),
            (b"ne", _) => DotWord::Binary(BinaryOp::Ne),
            (b"lt", _) => DotWord::Binary(BinaryOp::Lt),
            (b"le", _) => DotWord::Binary(BinaryOp::Le),
            (b"gt", _) => DotWord::Binary(BinaryOp::Gt),
            (b"ge", _) => DotWord::Binary(BinaryOp::Ge),
            (b"and", _) | (b"a", true) => DotWord::Binary(BinaryOp::And),
            (b"or", _) | (b"o", true) => DotWord::Binary(BinaryOp::Or),
            (b"eqv", _) => DotWord::Binary(BinaryOp::Eqv),
            (b"neqv", _) | (b"x", true) => DotWord::Binary(BinaryOp::Neqv),
            (b"xor", _) if self.options.xor_operator => DotWord::Binary(BinaryOp::Neqv),
            (b"not", _) | (b"n", true) => DotWord::Not,
            (b"true", _) | (b"t", true) => DotWord::Logical(true),
            (b"false", _) | (b"f", true) => DotWord::Logical(false),
            _ => DotWord::Defined,
        };
        Some((meaning, close + 1))
    }

    /// A primary with the unary operators before it.
    fn operand(&mut self, lowest: Level) -> Parsed<Expr> {
        let start = self.position;
        let kind = match self.peek() {
            sign @ (b'+' | b'-') => {
                self.move_to(start + 1);
                if lowest > Level::Sum {
                    self.extension("signed-operand", self.span_from(start), "a sign after an operator");
                }
                let operand = self.nested(|parser| parser.operations(lowest.max(Level::Product)))?;
                ExprKind::Unary(if sign == b'+' { UnaryOp::Plus } else { UnaryOp::Negate }, Box::new(operand))
            }
            b'.' => match self.dot_word(start) {
                Some((DotWord::Not, end)) if lowest <= Level::Not => {
                    self.move_to(end);
                    ExprKind::Unary(UnaryOp::Not, Box::new(self.nested(|parser| parser.operations(Level::Not))?))
                }
                Some((DotWord::Defined, end)) => {
                    self.move_to(end);
                    ExprKind::DefinedUnary(self.operator_name(start, end), Box::new(self.primary()?))
                }
                Some((DotWord::Not | DotWord::Binary(_), end)) => {
                    let message = format!("expected an expression, but found '{}'", self.ident(start, end));
                    return fail(self.span(start, end), message);
                }
                _ => return self.primary(),
            },
            _ => return self.primary(),
        };
        Ok(self.finish_expr(start, kind))
    }

    pub(super) fn primary(&mut self) -> Parsed<Expr> {
        let start = self.position;
        let kind = match self.peek() {
            b'(' if self.at("(/") => self.enclosed("(/", "/)", Self::array_constructor)?,
            b'(' => self.parenthesized(Self::parenthesized_primary)?,
            b'[' => self.enclosed("[", "]", Self::array_constructor)?,
            b'%' if self.after_keyword(self.after_blank(start + 1), "loc").is_some() => {
                self.eat("%");
                self.extension("percent-loc", self.span(start, start + 4), "%LOC");
                ExprKind::Reference(self.reference()?)
            }
            _ => match self.literal()? {
                Some(literal) => return self.part_of_literal(start, literal),
                None if starts_name(self.peek()) => ExprKind::Reference(self.reference()?),
                None => return self.expected("an expression"),
            },
        };
        Ok(self.finish_expr(start, kind))
    }

    fn parenthesized_primary(&mut self) -> Parsed<ExprKind> {
        let mut first = self.expr()?;
        if self.eat(",") {
            return Ok(ExprKind::Complex(Box::new(first), self.boxed_expr()?));
        } else if !self.at("?") {
            return Ok(ExprKind::Parentheses(Box::new(first)));
        }
        let mut branches = Vec::new();
        while self.eat("?") {
            branches.push((first, self.consequent()?));
            self.expect(":")?;
            first = self.consequent()?;
        }
        Ok(ExprKind::Conditional { branches, otherwise: Box::new(first) })
    }

    fn consequent(&mut self) -> Parsed<Expr> {
        let start = self.position;
        if self.at(".nil.") && matches!(self.byte(self.after_blank(start + 5)), b':' | b')') {
            self.eat(".nil.");
            return Ok(self.finish_expr(start, ExprKind::Nil));
        }
        self.expr()
    }

    /// `'abc'(1:2)` and `'abc'%len`
    fn part_of_literal(&mut self, start: usize, literal: ExprKind) -> Parsed<Expr> {
        let mut expr = self.finish_expr(start, literal);
        if !matches!(expr.kind, ExprKind::Character { .. }) {
            return Ok(expr);
        }
        if self.at("(") {
            let (lower, upper) = self.parenthesized(|parser| {
                let lower = parser.optional_bound()?;
                parser.expect(":")?;
                Ok((lower.map(Box::new), parser.optional_bound()?.map(Box::new)))
            })?;
            expr = self.finish_expr(start, ExprKind::LiteralSubstring { literal: Box::new(expr), lower, upper });
        }
        if let Some(parameter) = self.after("%", Self::name)? {
            expr = self.finish_expr(start, ExprKind::LiteralInquiry { literal: Box::new(expr), parameter });
        }
        Ok(expr)
    }

    /// An expression, unless punctuation shows that it has been left out.
    pub(super) fn optional_bound(&mut self) -> Parsed<Option<Expr>> {
        if matches!(self.peek(), b':' | b',' | b')' | b']') { Ok(None) } else { self.expr().map(Some) }
    }

    pub(super) fn reference(&mut self) -> Parsed<Reference> {
        let (name, mut parts) = (self.name()?, Vec::new());
        loop {
            let start = self.position;
            let part = match self.peek() {
                b'(' => Part::Arguments(self.parenthesized_arguments()?, self.span_from(start)),
                b'[' => Part::ImageSelector(self.enclosed("[", "]", Self::arguments)?, self.span_from(start)),
                b'%' if self.eat("%") => Part::Component(self.name()?),
                b'.' if self.selects_component(start) && self.eat(".") => {
                    self.extension("dec-structure", self.span(start, start + 1), "'.' before a component");
                    Part::Component(self.name()?)
                }
                _ => return Ok(Reference { name, parts }),
            };
            if parts.len() == limits::NESTING.value {
                return Err(Box::new(limits::NESTING.exceeded(self.span_from(start))));
            }
            // Most references have one part, and a `Vec` would start with room for four.
            parts.reserve_exact(1);
            parts.push(part);
        }
    }

    /// A designator, or a reference to a function that gives a pointer.
    pub(super) fn variable(&mut self) -> Parsed<Expr> {
        let start = self.position;
        let reference = self.reference()?;
        Ok(self.finish_expr(start, ExprKind::Reference(reference)))
    }
}
