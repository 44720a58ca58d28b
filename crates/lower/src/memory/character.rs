//! Operations on character scalars.

use ir::Value;
use tree::{Kind, Relation};

use super::Memory;
use super::element::ElementType;
use super::operator::comparison;
use super::place::Place;
use crate::emit::Control;

impl Memory<'_> {
    /// The `length` characters of a string from the zero-based position `start`.
    fn characters(&mut self, string: &Place, start: Value, length: Value) -> Place {
        let kind = string.kind();
        string.part(ElementType::character(kind, length), self.b.offset(string.address, start, kind.into()))
    }

    fn character_code(&mut self, string: &Place, position: Value) -> Value {
        let one = self.b.i64(1);
        let character = self.characters(string, position, one);
        let code = self.load_used(&character);
        self.b.zero_extend(ir::Type::I64, code)
    }

    fn store_character(&mut self, string: &Place, position: Value, code: Value) {
        let one = self.b.i64(1);
        let character = self.characters(string, position, one);
        let code = self.b.convert(ir::Type::Int(8 * string.kind()), code);
        self.store_bits(&character, code);
    }

    pub fn fill_blanks(&mut self, string: &Place) {
        if string.kind() == 1 {
            return self.fill_data(string, b' ', string.length());
        }
        let blank = self.b.i64(b' '.into());
        self.repeat(string.length(), |lower, position| lower.store_character(string, position, blank));
    }

    /// Copies a string, cut or padded to the length of `to`. The two may overlap.
    pub fn copy_characters(&mut self, to: &Place, from: &Place) {
        let common = self.b.min(to.length(), from.length());
        if self.b.as_int(common) == Some(1) && !self.watches(to) {
            let code = self.load_stored(from);
            self.store_bits(to, code);
        } else {
            let bytes = self.b.mul_int(common, to.kind().into());
            self.move_data(to, from, bytes);
        }
        let rest = self.b.sub(to.length(), common);
        if self.b.as_int(rest) != Some(0) {
            let padding = self.characters(to, common, rest);
            self.fill_blanks(&padding);
        }
    }

    pub fn compare_characters(&mut self, relation: Relation, a: &Place, b: &Place) -> Value {
        if self.b.as_int(a.length()) == Some(1) && a.length() == b.length() {
            let first = self.b.i64(0);
            let a = self.character_code(a, first);
            let b = self.character_code(b, first);
            return self.b.compare(comparison(relation), a, b);
        }
        self.check_defined(a);
        self.check_defined(b);
        let args = [a.address, a.length(), b.address, b.length(), self.b.i32(a.kind().into())];
        let order = self.runtime_value(&abi::program::COMPARE_CHARACTER, &args);
        self.b.compare_int(comparison(relation), order, 0)
    }

    pub fn concatenate(&mut self, operands: &[Place]) -> Place {
        let zero = self.b.i64(0);
        let length = operands.iter().fold(zero, |length, operand| self.b.add(length, operand.length()));
        let result = self.temporary(ElementType::character(operands[0].kind(), length), &[]);
        self.copy_in_sequence(&result, zero, operands);
        result
    }

    /// Copies strings one after the other into `to`, from the zero-based position `start`. None overlaps it.
    pub fn copy_in_sequence(&mut self, to: &Place, mut start: Value, strings: &[Place]) {
        for string in strings {
            let part = self.characters(to, start, string.length());
            let bytes = self.element_size(&string.ty);
            self.copy_data(&part, string, bytes);
            start = self.b.add(start, string.length());
        }
    }

    /// A character that the narrower kind lacks becomes `?`.
    pub(super) fn convert_character(&mut self, kind: Kind, string: &Place) -> Place {
        let result = self.temporary(ElementType::character(kind, string.length()), &[]);
        self.repeat(string.length(), |lower, position| {
            let code = lower.character_code(string, position);
            let fits = lower.b.compare_int(ir::Comparison::Lt, code, 1 << (8 * u32::from(kind)));
            let substitute = lower.b.i64(b'?'.into());
            let code = lower.b.select(fits, code, substitute);
            lower.store_character(&result, position, code);
        });
        result
    }
}
