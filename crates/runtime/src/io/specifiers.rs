//! The specifiers of one statement.

use abi::io::{Action, Specifier};
use smallvec::SmallVec;

use super::error::{Code, Result, quoted};
use super::item::Item;

#[derive(Clone, Copy)]
pub enum Value {
    Integer(i64),
    /// A character expression, or a variable for the statement to define.
    Storage(Item),
}

pub struct Specifiers {
    action: Action,
    /// A bit for each specifier.
    present: u64,
    values: SmallVec<[(Specifier, Value); 2]>,
}

impl Specifiers {
    pub fn new(action: Action) -> Specifiers {
        Specifiers { action, present: 0, values: SmallVec::new() }
    }

    pub fn add(&mut self, specifier: Specifier, value: Value) {
        self.present |= 1 << specifier as u32;
        self.values.push((specifier, value));
    }

    #[inline]
    pub fn has(&self, specifier: Specifier) -> bool {
        self.present & 1 << specifier as u32 != 0
    }

    #[inline]
    pub fn has_any(&self, specifiers: &[Specifier]) -> bool {
        self.present & specifiers.iter().fold(0, |set, &specifier| set | 1 << specifier as u32) != 0
    }

    pub fn given(&self) -> impl Iterator<Item = Specifier> {
        self.values.iter().map(|&(specifier, _)| specifier)
    }

    #[inline]
    fn value(&self, specifier: Specifier) -> Option<&Value> {
        if self.has(specifier) { self.values.iter().find(|(it, _)| *it == specifier).map(|it| &it.1) } else { None }
    }

    #[inline]
    pub fn integer(&self, specifier: Specifier) -> Option<i64> {
        match self.value(specifier)? {
            Value::Integer(value) => Some(*value),
            Value::Storage(_) => None,
        }
    }

    #[inline]
    pub fn variable(&self, specifier: Specifier) -> Option<&Item> {
        match self.value(specifier)? {
            Value::Storage(item) => Some(item),
            Value::Integer(_) => None,
        }
    }

    /// Without trailing blanks.
    #[inline]
    pub fn text(&self, specifier: Specifier) -> Option<&[u8]> {
        let text = self.variable(specifier)?.storage();
        Some(&text[..text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)])
    }

    /// The meaning of a specifier's word. `meanings` are in the order of [`Specifier::values`].
    #[inline]
    pub fn choice<T: Copy>(&self, specifier: Specifier, meanings: &[T]) -> Result<Option<T>> {
        self.text(specifier).map(|text| Ok(meanings[self.word_index(specifier, text)?])).transpose()
    }

    fn word_index(&self, specifier: Specifier, text: &[u8]) -> Result<usize> {
        let words = specifier.values(self.action);
        words.iter().position(|word| word.as_bytes().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let (keyword, text, words) = (specifier.keyword(), quoted(text), words.join(", "));
            Code::BadSpecifier.error(format!("{keyword}={text} is not valid; it must be one of {words}"))
        })
    }

    #[inline]
    pub fn define_integer(&self, specifier: Specifier, value: i64) {
        if let Some(variable) = self.variable(specifier) {
            variable.set_bits(i128::from(value) as u128);
        }
    }

    pub fn define_text(&self, specifier: Specifier, text: &[u8]) {
        if let Some(variable) = self.variable(specifier) {
            variable.set_text(text);
        }
    }
}
