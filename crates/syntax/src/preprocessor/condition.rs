//! The expressions of `#if`: C's, with Fortran's operators as well.

use crate::characters::{continues_name, is_blank, skip, starts_name, starts_with_ignoring_case};
use crate::limits;

/// C's `intmax_t` or `uintmax_t`, of 64 bits.
#[derive(Clone, Copy)]
struct Integer {
    value: i128,
    is_unsigned: bool,
}

impl Integer {
    fn truth(holds: bool) -> Integer {
        Integer { value: holds.into(), is_unsigned: false }
    }

    /// The low bits of a value, with the type of this one.
    fn wrap(self, value: i128) -> Integer {
        Integer { value: if self.is_unsigned { (value as u64).into() } else { (value as i64).into() }, ..self }
    }

    /// C's usual conversions: both are unsigned if one is.
    fn balanced(self, other: Integer) -> (Integer, Integer) {
        let common = if other.is_unsigned { other } else { self };
        (common.wrap(self.value), common.wrap(other.value))
    }
}

type Value = Result<Integer, String>;
/// `None` is a division by zero.
type Operation = fn(i128, i128) -> Option<i128>;

const NOT: u8 = 5;
const SHIFT: u8 = 10;
const UNARY: u8 = 13;
/// Of the operators that bind less tightly than shifts, only these give more than a truth value.
const ON_BITS: std::ops::RangeInclusive<u8> = 5..=7;

/// Each with its precedence. A spelling comes before any shorter one that it starts with.
const OPERATORS: &[(&[&str], u8, Operation)] = &[
    (&[".eqv."], 2, |a, b| Some(((a != 0) == (b != 0)).into())),
    (&[".neqv.", ".xor."], 2, |a, b| Some(((a != 0) != (b != 0)).into())),
    (&["||", ".or."], 3, |a, b| Some((a != 0 || b != 0).into())),
    (&["&&", ".and."], 4, |a, b| Some((a != 0 && b != 0).into())),
    (&["|"], 5, |a, b| Some(a | b)),
    (&["^"], 6, |a, b| Some(a ^ b)),
    (&["&"], 7, |a, b| Some(a & b)),
    (&["==", ".eq."], 8, |a, b| Some((a == b).into())),
    (&["!=", "/=", ".ne."], 8, |a, b| Some((a != b).into())),
    (&["<<"], SHIFT, |a, b| Some(a.unbounded_shl(b.try_into().unwrap_or(u32::MAX)))),
    (&[">>"], SHIFT, |a, b| Some(a.unbounded_shr(b.try_into().unwrap_or(u32::MAX)))),
    (&["<=", ".le."], 9, |a, b| Some((a <= b).into())),
    (&[">=", ".ge."], 9, |a, b| Some((a >= b).into())),
    (&["<", ".lt."], 9, |a, b| Some((a < b).into())),
    (&[">", ".gt."], 9, |a, b| Some((a > b).into())),
    (&["+"], 11, |a, b| Some(a.wrapping_add(b))),
    (&["-"], 11, |a, b| Some(a.wrapping_sub(b))),
    (&["**"], UNARY, |a, b| {
        let power = a.wrapping_pow(b.unsigned_abs().try_into().unwrap_or(u32::MAX));
        if b < 0 { 1_i128.checked_div(power) } else { Some(power) }
    }),
    (&["*"], 12, |a, b| Some(a.wrapping_mul(b))),
    (&["/"], 12, |a, b| (b != 0).then(|| a.wrapping_div(b))),
    (&["%"], 12, |a, b| (b != 0).then(|| a.wrapping_rem(b))),
];

/// The truth of a condition whose macros have been replaced, or what is wrong with it.
pub(super) fn evaluate(text: &[u8]) -> Result<bool, String> {
    let mut evaluator = Evaluator { rest: text, depth: 0 };
    let value = evaluator.conditional(true)?;
    match evaluator.rest.trim_ascii() {
        [] | [b'!', ..] | [b'/', b'/', ..] => Ok(value.value != 0),
        rest => Err(format!("unexpected '{}'", String::from_utf8_lossy(rest))),
    }
}

struct Evaluator<'a> {
    rest: &'a [u8],
    depth: usize,
}

/// `live` is false in an operand whose value does not matter, where a division by zero is no error.
impl<'a> Evaluator<'a> {
    fn peek(&mut self, spelling: &str) -> bool {
        self.take(is_blank);
        starts_with_ignoring_case(self.rest, spelling)
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let found = self.peek(spelling);
        self.rest = &self.rest[if found { spelling.len() } else { 0 }..];
        found
    }

    fn expect(&mut self, spelling: &str) -> Result<(), String> {
        if self.eat(spelling) { Ok(()) } else { Err(format!("expected '{spelling}'")) }
    }

    fn take(&mut self, class: fn(u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(skip(self.rest, 0, class));
        taken
    }

    fn nested(&mut self, work: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.depth == limits::NESTING.value {
            return Err(limits::NESTING.exceeded(source::Span::NONE).message);
        }
        self.depth += 1;
        let value = work(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, live: bool) -> Value {
        let condition = self.binary(0, live)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let first = self.nested(|this| this.conditional(live && condition.value != 0))?;
        self.expect(":")?;
        let second = self.nested(|this| this.conditional(live && condition.value == 0))?;
        let (first, second) = first.balanced(second);
        Ok(if condition.value != 0 { first } else { second })
    }

    fn binary(&mut self, lowest: u8, live: bool) -> Value {
        let mut left = self.nested(|this| this.operand(live))?;
        while !self.peek("//")
            && let Some((spelling, precedence, operation)) = self.operator().filter(|it| it.1 >= lowest)
        {
            self.eat(spelling);
            let decided = precedence == 3 && left.value != 0 || precedence == 4 && left.value == 0;
            let right = self.nested(|this| this.binary((precedence + 1).min(UNARY), live && !decided))?;
            let (a, b) = if precedence == SHIFT { (left, right) } else { left.balanced(right) };
            let result = operation(a.value, b.value).or((!live).then_some(0)).ok_or("division by zero")?;
            let is_truth = precedence < SHIFT && !ON_BITS.contains(&precedence);
            left = if is_truth { Integer::truth(result != 0) } else { a.wrap(result) };
        }
        Ok(left)
    }

    fn operator(&mut self) -> Option<(&'static str, u8, Operation)> {
        OPERATORS.iter().find_map(|&(spellings, precedence, operation)| {
            Some((*spellings.iter().find(|spelling| self.peek(spelling))?, precedence, operation))
        })
    }

    fn operand(&mut self, live: bool) -> Value {
        if self.eat("(") {
            let value = self.conditional(live)?;
            self.expect(")")?;
            Ok(value)
        } else if self.eat("!") {
            Ok(Integer::truth(self.binary(UNARY, live)?.value == 0))
        } else if self.eat(".not.") {
            Ok(Integer::truth(self.binary(NOT, live)?.value == 0))
        } else if self.eat("~") {
            self.binary(UNARY, live).map(|it| it.wrap(!it.value))
        } else if self.eat("-") {
            self.binary(UNARY, live).map(|it| it.wrap(-it.value))
        } else if self.eat("+") {
            self.binary(UNARY, live)
        } else if self.eat(".true.") {
            Ok(Integer::truth(true))
        } else if self.eat(".false.") {
            Ok(Integer::truth(false))
        } else {
            self.primary()
        }
    }

    fn primary(&mut self) -> Value {
        match *self.rest {
            [b'\'', character, b'\'', ref rest @ ..] => {
                self.rest = rest;
                Ok(Integer { value: character.into(), is_unsigned: false })
            }
            [b'0'..=b'9', ..] => {
                let text = String::from_utf8_lossy(self.take(continues_name)).to_ascii_lowercase();
                let (digits, radix) = match text.trim_end_matches(['u', 'l']) {
                    digits if let Some(digits) = digits.strip_prefix("0x") => (digits, 16),
                    digits if let Some(digits) = digits.strip_prefix("0b") => (digits, 2),
                    digits => (digits, if digits.starts_with('0') { 8 } else { 10 }),
                };
                let value = u64::from_str_radix(digits, radix).map_err(|_| format!("'{text}' is no integer"))?;
                Ok(Integer { value: value.into(), is_unsigned: text.contains('u') || i64::try_from(value).is_err() })
            }
            [first, ..] if starts_name(first) => {
                self.take(continues_name);
                Ok(Integer::truth(false))
            }
            _ => Err("expected an operand".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::evaluate;

    #[test]
    fn operators_of_both_languages() {
        let conditions = [
            "1 + 2 * 3 == 7 && 1 << 2 + 1 == 8",
            "0x10 == 020 && 16UL == 0b10000",
            "18446744073709551615 > 0xffffffff && -1 > 0u && ~0u >> 63 == 1 && -2 >> 1u == -1",
            "(0u < 1) - 2 < 0 && (1 ? -1 : 0u) > 0 && -1 / 2u == 0x7fffffffffffffff",
            "UNKNOWN == 0 || 1 / 0",
            "0 ? 1 / 0 : -2 ** 2 == -4",
            ".NOT. 1 .gt. 2 .and. 3 /= 4",
            "2 ** 3 ** 2 == 512 ! a comment",
            "(~0 & 6 ^ 3 | 8) == 13 // a comment",
        ];
        for condition in conditions {
            assert_eq!(evaluate(condition.as_bytes()), Ok(true), "{condition}");
        }
        assert_eq!(evaluate(b"1 % 0"), Err("division by zero".into()));
        assert_eq!(evaluate(b"(1"), Err("expected ')'".into()));
        assert_eq!(evaluate(b"1 2"), Err("unexpected '2'".into()));
    }
}
