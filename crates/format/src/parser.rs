use crate::{Blank, DataEdit, Decimal, EditKind, Format, Item, LeadingZero, ModeChange, Problem, Round, Sign};

type Result<T> = std::result::Result<T, Problem>;

/// What stands for an item that is repeated no times.
const NOTHING: Item = Item::Slash { repeat: 0 };

/// Longer names come before their prefixes.
const MODES: [(&str, ModeChange); 16] = [
    ("BN", ModeChange::Blank(Blank::Null)),
    ("BZ", ModeChange::Blank(Blank::Zero)),
    ("DC", ModeChange::Decimal(Decimal::Comma)),
    ("DP", ModeChange::Decimal(Decimal::Point)),
    ("LZP", ModeChange::LeadingZero(LeadingZero::Print)),
    ("LZS", ModeChange::LeadingZero(LeadingZero::Suppress)),
    ("LZ", ModeChange::LeadingZero(LeadingZero::ProcessorDefined)),
    ("RC", ModeChange::Round(Round::Compatible)),
    ("RD", ModeChange::Round(Round::Down)),
    ("RN", ModeChange::Round(Round::Nearest)),
    ("RP", ModeChange::Round(Round::ProcessorDefined)),
    ("RU", ModeChange::Round(Round::Up)),
    ("RZ", ModeChange::Round(Round::Zero)),
    ("SP", ModeChange::Sign(Sign::Plus)),
    ("SS", ModeChange::Sign(Sign::Suppress)),
    ("S", ModeChange::Sign(Sign::ProcessorDefined)),
];

const DATA_EDITS: [(&str, EditKind); 13] = [
    ("I", EditKind::I),
    ("F", EditKind::F),
    ("A", EditKind::A),
    ("ES", EditKind::ES),
    ("EN", EditKind::EN),
    ("EX", EditKind::EX),
    ("E", EditKind::E),
    ("G", EditKind::G),
    ("D", EditKind::D),
    ("L", EditKind::L),
    ("B", EditKind::B),
    ("O", EditKind::O),
    ("Z", EditKind::Z),
];

pub fn parse(text: &[u8]) -> Result<Format> {
    parse_with_values(text, &[])
}

/// `values` are those of DEC's expressions between `<` and `>`, in order. Whatever they are, the format has the same number
/// of items, so that a transfer can go on with others.
pub fn parse_with_values(text: &[u8], values: &[i64]) -> Result<Format> {
    let mut parser = Parser { text, values, offset: 0, format: Format::default() };
    if !parser.eat("(") {
        return Err(parser.problem("a format must start with '('"));
    }
    parser.items()?;
    Ok(Format { length: parser.offset, ..parser.format })
}

struct OpenGroup {
    first: usize,
    is_unlimited: bool,
}

/// What the next item follows, which decides whether it needs a comma.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Opening,
    Comma,
    /// A slash, a colon or a scale factor.
    Delimiter,
    Item,
}

struct Parser<'a> {
    text: &'a [u8],
    /// Of the expressions that are still to come.
    values: &'a [i64],
    offset: usize,
    format: Format,
}

impl Parser<'_> {
    fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { offset: self.offset, message: message.into() }
    }

    fn extension(&mut self, offset: usize, message: &str) {
        self.format.extensions.push(Problem { offset, message: message.to_owned() });
    }

    /// The next significant character, in upper case.
    fn peek(&mut self) -> Option<u8> {
        while self.text.get(self.offset).is_some_and(u8::is_ascii_whitespace) {
            self.offset += 1;
        }
        self.text.get(self.offset).map(u8::to_ascii_uppercase)
    }

    fn eat(&mut self, word: &str) -> bool {
        self.peek();
        let start = self.offset;
        for letter in word.bytes() {
            if self.peek() != Some(letter) {
                self.offset = start;
                return false;
            }
            self.offset += 1;
        }
        true
    }

    /// The value of an expression, brought into the range of what it may be.
    fn expression(&mut self, least: i32) -> Option<i32> {
        let length = self.text[self.offset..]
            .iter()
            .position(|&byte| byte == b'>')
            .filter(|_| self.text[self.offset] == b'<')?;
        let (value, rest) = self.values.split_first()?;
        (self.offset, self.values) = (self.offset + length + 1, rest);
        Some((*value).clamp(least.into(), i32::MAX.into()) as i32)
    }

    fn number(&mut self) -> Result<Option<u32>> {
        self.number_from(0)
    }

    /// `least` holds only for an expression, which may be evaluated before its variables have been read.
    fn number_from(&mut self, least: i32) -> Result<Option<u32>> {
        if self.peek() == Some(b'<') {
            return Ok(self.expression(least).map(|value| value as u32));
        }
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            let next = i32::try_from(i64::from(number.unwrap_or(0)) * 10 + i64::from(digit - b'0'));
            number = Some(next.map_err(|_| self.problem("this number is too large for a format"))? as u32);
            self.offset += 1;
        }
        Ok(number)
    }

    fn required_number(&mut self, what: &str) -> Result<u32> {
        self.number()?.ok_or_else(|| self.problem(format!("expected {what}")))
    }

    fn signed_number(&mut self, what: &str) -> Result<i32> {
        let negative = !self.eat("+") && self.eat("-");
        let magnitude = self.required_number(what)? as i32;
        Ok(if negative { -magnitude } else { magnitude })
    }

    /// Everything up to the final parenthesis. It does not recurse, so nesting has no limit.
    fn items(&mut self) -> Result<()> {
        let mut groups: Vec<OpenGroup> = Vec::new();
        let mut after = After::Opening;
        loop {
            self.peek();
            let start = self.offset;
            if self.eat(",") {
                if matches!(after, After::Opening | After::Comma) {
                    self.extension(start, "a comma that follows no format item");
                }
                after = After::Comma;
            } else if self.eat(")") {
                if after == After::Comma {
                    self.extension(start, "a comma before ')' in a format");
                }
                let Some(group) = groups.pop() else { return Ok(()) };
                self.close_group(group, start)?;
                after = After::Item;
            } else {
                let is_unlimited = self.eat("*(");
                let item = if is_unlimited { None } else { Some(self.item()?) };
                if after == After::Item && !matches!(item, Some(Item::Slash { .. } | Item::Colon)) {
                    self.extension(start, "format items without a comma between them");
                }
                after = match item {
                    None | Some(Item::Group { .. }) => After::Opening,
                    Some(Item::Slash { .. } | Item::Colon | Item::Mode(ModeChange::Scale(_))) => After::Delimiter,
                    Some(_) => After::Item,
                };
                if after == After::Opening && groups.is_empty() {
                    self.format.reversion = self.format.items.len();
                }
                self.format.items.extend(item);
                if after == After::Opening {
                    groups.push(OpenGroup { first: self.format.items.len(), is_unlimited });
                }
            }
        }
    }

    fn close_group(&mut self, OpenGroup { first, is_unlimited }: OpenGroup, offset: usize) -> Result<()> {
        if is_unlimited && !self.format.items[first..].iter().any(Item::is_data_edit) {
            return Err(Problem { offset, message: "an unlimited format item needs a data edit descriptor".into() });
        }
        self.format.items.push(if is_unlimited { Item::EndUnlimited { first } } else { Item::EndGroup { first } });
        if !is_unlimited && self.format.items[first - 1] == (Item::Group { repeat: 0 }) {
            self.format.items[first - 1..].fill(NOTHING);
        }
        Ok(())
    }

    fn item(&mut self) -> Result<Item> {
        let start = self.offset;
        if matches!(self.peek(), Some(b'+' | b'-')) {
            let scale = self.signed_number("a scale factor after the sign")?;
            return match self.eat("P") {
                true => Ok(Item::Mode(ModeChange::Scale(scale))),
                false => Err(self.problem("expected 'P' after a signed number")),
            };
        }
        let is_variable = self.peek() == Some(b'<');
        // Only an expression is negative, and only a scale factor stays so.
        let signed = self.number_from(-i32::MAX)?.map(|it| it as i32);
        if self.eat("P") {
            let scale =
                signed.ok_or(Problem { offset: start, message: "expected a scale factor before 'P'".into() })?;
            return Ok(Item::Mode(ModeChange::Scale(scale)));
        }
        let count = signed.map(|it| it.max(0) as u32);
        if self.eat("X") {
            if count.unwrap_or(0) == 0 {
                self.extension(start, "an X edit descriptor without a positive count");
            }
            return Ok(Item::Right(count.unwrap_or(1)));
        }
        if count == Some(0) && is_variable {
            return self.repeatable_item(0).map(|item| if matches!(item, Item::Group { .. }) { item } else { NOTHING });
        }
        if count == Some(0) {
            return Err(Problem { offset: start, message: "a repeat count must be positive".into() });
        }
        if let Some(length) = count
            && self.eat("H")
        {
            return self.hollerith(start, length as usize);
        }
        if let Some(item) = self.unrepeatable_item()? {
            return match count {
                Some(_) => Err(Problem { offset: start, message: "this format item takes no repeat count".into() }),
                None => Ok(item),
            };
        }
        self.repeatable_item(count.unwrap_or(1))
    }

    fn hollerith(&mut self, start: usize, length: usize) -> Result<Item> {
        let text = self.text[self.offset..].get(..length);
        let text = text.ok_or_else(|| self.problem("the format ends inside an H edit descriptor"))?;
        self.offset += length;
        self.extension(start, "the H edit descriptor");
        Ok(Item::Literal(text.into()))
    }

    fn unrepeatable_item(&mut self) -> Result<Option<Item>> {
        let start = self.offset;
        let item = if let Some(text) = self.string()? {
            Item::Literal(text.into())
        } else if self.eat(":") {
            Item::Colon
        } else if self.eat("$") || self.eat("\\") {
            self.extension(start, "an edit descriptor that suppresses advancing");
            Item::NoAdvance
        } else if self.eat("TL") {
            Item::Left(self.required_number("a count after 'TL'")?)
        } else if self.eat("TR") {
            Item::Right(self.required_number("a count after 'TR'")?)
        } else if self.eat("T") {
            let position = self.number_from(1)?.ok_or_else(|| self.problem("expected a position after 'T'"))?;
            Item::Tab(position.checked_sub(1).ok_or_else(|| self.problem("the position after 'T' must be positive"))?)
        } else {
            return Ok(MODES.iter().find(|(name, _)| self.eat(name)).map(|&(_, change)| Item::Mode(change)));
        };
        Ok(Some(item))
    }

    fn repeatable_item(&mut self, repeat: u32) -> Result<Item> {
        let start = self.offset;
        if self.eat("(") {
            return Ok(Item::Group { repeat });
        }
        if self.eat("/") {
            return Ok(Item::Slash { repeat });
        }
        if self.eat("Q") {
            self.extension(start, "the Q edit descriptor");
            return Ok(Item::Data {
                repeat,
                edit: DataEdit { kind: EditKind::Q, width: None, digits: None, exponent: None },
            });
        }
        if self.eat("DT") {
            return self.defined_edit(repeat);
        }
        // `AT10` is `A` and `T10` without their comma.
        if self.eat("AT") && !matches!(self.peek(), Some(b'0'..=b'9' | b'L' | b'R')) {
            let edit = DataEdit { kind: EditKind::AT, width: None, digits: None, exponent: None };
            return Ok(Item::Data { repeat, edit });
        }
        self.offset = start;
        match (DATA_EDITS.iter().find(|(name, _)| self.eat(name)), self.peek()) {
            (Some(&(_, kind)), _) => Ok(Item::Data { repeat, edit: self.data_edit(start, kind)? }),
            (None, None) => Err(self.problem("expected ')' at the end of the format")),
            (None, Some(_)) => {
                Err(self.problem(format!("unexpected '{}' in the format", self.text[self.offset].escape_ascii())))
            }
        }
    }

    fn data_edit(&mut self, start: usize, kind: EditKind) -> Result<DataEdit> {
        use EditKind::{A, D, E, EN, ES, EX, F, G, L};
        let mut edit = DataEdit { kind, width: self.number_from((kind == A).into())?, digits: None, exponent: None };
        match (kind, edit.width) {
            (A, Some(0)) => return Err(self.problem("the width of an A edit descriptor must be positive")),
            (A, _) | (L, Some(1..)) => return Ok(edit),
            (_, None) | (L, _) => {
                self.extension(start, "a data edit descriptor without a width");
                return Ok(edit);
            }
            _ => {}
        }
        if self.eat(".") {
            edit.digits = Some(self.required_number("a number of digits after '.'")?);
            if matches!(kind, E | EN | ES | EX | G | D) && self.eat("E") {
                edit.exponent = Some(self.required_number("a number of exponent digits after 'E'")?);
                if kind == D {
                    self.extension(start, "a D edit descriptor with an exponent width");
                }
            }
        } else if matches!(kind, F | E | EN | ES | EX | D) {
            let problem = self.problem(format!("expected '.' and a number of digits in the {kind:?} edit descriptor"));
            self.format.legacy.get_or_insert(problem);
            edit.digits = Some(0);
        } else if kind == G && edit.width != Some(0) {
            self.extension(start, "a G edit descriptor without a number of digits");
        }
        Ok(edit)
    }

    fn defined_edit(&mut self, repeat: u32) -> Result<Item> {
        let iotype = [&b"DT"[..], &self.string()?.unwrap_or_default()].concat();
        let mut values = Vec::new();
        if self.eat("(") {
            while values.is_empty() || self.eat(",") {
                values.push(self.signed_number("an integer in the list of the DT edit descriptor")?);
            }
            if !self.eat(")") {
                return Err(self.problem("expected ')' after the list of the DT edit descriptor"));
            }
        }
        Ok(Item::Defined { repeat, iotype: iotype.into(), values: values.into() })
    }

    fn string(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(quote @ (b'\'' | b'"')) = self.peek() else { return Ok(None) };
        let mut text = Vec::new();
        let mut rest = &self.text[self.offset + 1..];
        loop {
            rest = match rest {
                [] => return Err(self.problem("the format ends inside a character string")),
                [first, second, rest @ ..] if [*first, *second] == [quote; 2] => {
                    text.push(quote);
                    rest
                }
                [first, rest @ ..] if *first == quote => {
                    self.offset = self.text.len() - rest.len();
                    return Ok(Some(text));
                }
                [first, rest @ ..] => {
                    text.push(*first);
                    rest
                }
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn data(repeat: u32, kind: EditKind, [width, digits, exponent]: [Option<u32>; 3]) -> Item {
        Item::Data { repeat, edit: DataEdit { kind, width, digits, exponent } }
    }

    #[test]
    fn blanks_and_case_do_not_count_outside_strings() {
        let format = parse(b" ( 1 p 2 e s 1 2.4 e3, 'It''s' : / at) junk").unwrap();
        let expected = [
            Item::Mode(ModeChange::Scale(1)),
            data(2, EditKind::ES, [Some(12), Some(4), Some(3)]),
            Item::Literal(b"It's"[..].into()),
            Item::Colon,
            Item::Slash { repeat: 1 },
            data(1, EditKind::AT, [None; 3]),
        ];
        assert_eq!(format.items, expected);
        assert_eq!((format.length, format.extensions.len()), (38, 0));
    }

    #[test]
    fn reversion_goes_to_the_last_outermost_group() {
        assert_eq!(parse(b"(i1,(i2),2(i3,(i4)),i5)").unwrap().reversion, 4);
        assert_eq!(parse(b"(i1,i2)").unwrap().reversion, 0);
    }

    #[test]
    fn a_defined_edit_keeps_its_string_and_values() {
        let expected = Item::Defined { repeat: 2, iotype: b"DTab"[..].into(), values: [1, -2].into() };
        assert_eq!(parse(b"(2dt'ab'(1,-2))").unwrap().items, [expected]);
    }

    #[test]
    fn each_extension_is_reported() {
        for text in ["(i1i2)", "(x)", "(3ha)b)", "(a,$)", "(i)", "(a,)", "(at5)"] {
            assert_eq!(parse(text.as_bytes()).unwrap().extensions.len(), 1, "{text}");
        }
    }

    #[test]
    fn an_error_points_at_its_cause() {
        let cases = [("i5", 0), ("(i5", 3), ("(f5)", 3), ("(0i5)", 1), ("(a,y)", 3), ("('a)", 1), ("(2sp)", 1)];
        for (text, offset) in cases.into_iter().chain([("(*(1x))", 5), ("(9hab)", 3), ("(i99999999999)", 11)]) {
            let format = parse(text.as_bytes()).and_then(|it| it.admitted(false));
            assert_eq!(format.unwrap_err().offset, offset, "{text}");
        }
    }
}
