//! Literal constants, written so that they keep every bit.

use crate::Fault;
use crate::declaration::{Obstacle, Writer, Written};
use crate::items::Cursor;
use crate::symbol::TypeSpec;

impl<'f> Writer<'_, 'f> {
    pub fn constant(&mut self, ty: &TypeSpec, mut rest: Cursor<'f>) -> Written {
        let kind = ty.kind;
        Ok(match ty.category {
            "INTEGER" => match rest.text()?.parse::<i128>().map_err(|_| Fault::Damaged)? {
                // The most negative number has no literal.
                value @ ..0 => format!("(-{}_{kind} - 1_{kind})", -(value + 1)),
                value => format!("{value}_{kind}"),
            },
            "UNSIGNED" => format!("{}u_{kind}", rest.text()?.parse::<u128>().map_err(|_| Fault::Damaged)?),
            "LOGICAL" => format!(".{}._{kind}", rest.number()? != 0),
            "REAL" => self.real(rest.text()?, kind)?,
            "COMPLEX" => {
                let real = self.real(rest.text()?, kind)?;
                let imaginary = self.real(rest.text()?, kind)?;
                format!("{}({real}, {imaginary}, {kind})", self.intrinsic("cmplx"))
            }
            "CHARACTER" => {
                rest.skip(1)?;
                self.string(&characters(rest.text()?).ok_or(Fault::Damaged)?, kind)
            }
            _ => return Err(Obstacle("a constant of a type that Fortran does not have")),
        })
    }

    fn real(&mut self, text: &str, kind: i64) -> Written {
        let (sign, magnitude) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
        let real = self.intrinsic("real");
        let value = match magnitude {
            "@Inf@" => format!("{real}({real}(z'7f800000', 4), {kind})"),
            "@NaN@" => format!("{real}({real}(z'7fc00000', 4), {kind})"),
            _ => {
                let (significand, exponent) = binary_form(magnitude).ok_or(Fault::Damaged)?;
                format!("{}({real}({significand}_16, {kind}), {exponent})", self.intrinsic("scale"))
            }
        };
        Ok(format!("({sign}{value})"))
    }

    fn string(&mut self, characters: &[u32], kind: i64) -> String {
        let is_plain = |code: &u32| (0x20..0x7f).contains(code) && !b"'&".contains(&(*code as u8));
        let piece = |run: &[u32]| match run {
            [code] if !is_plain(code) => format!("{}({code}_8, {kind})", self.intrinsic("char")),
            _ => format!("{kind}_'{}'", run.iter().map(|&code| char::from(code as u8)).collect::<String>()),
        };
        let pieces: Vec<_> = characters.chunk_by(|one, next| is_plain(one) && is_plain(next)).map(piece).collect();
        if pieces.is_empty() { format!("{kind}_''") } else { format!("({})", pieces.join(" // ")) }
    }
}

/// `0.18@1` has hexadecimal digits and a power of 16. Gives a whole number and a power of 2.
fn binary_form(text: &str) -> Option<(i128, i64)> {
    let (digits, exponent) = text.strip_prefix("0.")?.split_once('@')?;
    let digits = digits.trim_end_matches('0');
    let significand = if digits.is_empty() { 0 } else { u128::from_str_radix(digits, 16).ok()?.try_into().ok()? };
    Some((significand, 4 * (i64::from(exponent.parse::<i32>().ok()?) - digits.len() as i64)))
}

fn characters(mut text: &str) -> Option<Vec<u32>> {
    let mut codes = Vec::new();
    while let Some(first) = text.chars().next() {
        let (code, length) = match first {
            '\\' if text.starts_with("\\U") => (u32::from_str_radix(text.get(2..10)?, 16).ok()?, 10),
            '\\' | '\'' => (first.into(), 2),
            _ => (first.into(), first.len_utf8()),
        };
        codes.push(code);
        text = text.get(length..)?;
    }
    Some(codes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_is_a_whole_number_and_a_power_of_two() {
        assert_eq!(binary_form("0.1800000@1"), Some((0x18, -4)));
        assert_eq!(binary_form("0.0000000@0"), Some((0, 0)));
        assert_eq!(binary_form("0.-1@0"), None);
    }

    #[test]
    fn escapes_are_undone() {
        assert_eq!(characters(r"a''\\\U0000000a"), Some(vec![97, 39, 92, 10]));
        assert_eq!(characters(r"\U00"), None);
    }
}
