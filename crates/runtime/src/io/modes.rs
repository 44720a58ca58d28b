//! The changeable modes of a connection (F2018 12.5.2).

use abi::io::Specifier;
use format::{Blank, Decimal, LeadingZero, ModeChange, Round, Sign};

use super::error::Result;
use super::specifiers::Specifiers;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delim {
    /// Like `None`, except that namelist output has quotes so that it can be read back.
    #[default]
    Unspecified,
    None,
    Apostrophe,
    Quote,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modes {
    pub blank: Blank,
    pub decimal: Decimal,
    pub delim: Delim,
    pub leading_zero: LeadingZero,
    pub no_padding: bool,
    pub round: Round,
    pub sign: Sign,
    pub scale: i32,
}

// In the order of `Specifier::values`.
const BLANKS: [Blank; 2] = [Blank::Null, Blank::Zero];
const DECIMALS: [Decimal; 2] = [Decimal::Point, Decimal::Comma];
const DELIMS: [Delim; 3] = [Delim::None, Delim::Apostrophe, Delim::Quote];
const LEADING_ZEROS: [LeadingZero; 3] = [LeadingZero::Print, LeadingZero::Suppress, LeadingZero::ProcessorDefined];
const NO_PADDING: [bool; 2] = [false, true];
const ROUNDS: [Round; 6] =
    [Round::Up, Round::Down, Round::Zero, Round::Nearest, Round::Compatible, Round::ProcessorDefined];
const SIGNS: [Sign; 3] = [Sign::Plus, Sign::Suppress, Sign::ProcessorDefined];

impl Modes {
    pub const SPECIFIERS: [Specifier; 7] = [
        Specifier::Blank,
        Specifier::Decimal,
        Specifier::Delim,
        Specifier::LeadingZero,
        Specifier::Pad,
        Specifier::Round,
        Specifier::Sign,
    ];

    /// These modes, changed by a statement's specifiers.
    pub fn with(self, specifiers: &Specifiers) -> Result<Modes> {
        Ok(Modes {
            blank: specifiers.choice(Specifier::Blank, &BLANKS)?.unwrap_or(self.blank),
            decimal: specifiers.choice(Specifier::Decimal, &DECIMALS)?.unwrap_or(self.decimal),
            delim: specifiers.choice(Specifier::Delim, &DELIMS)?.unwrap_or(self.delim),
            leading_zero: specifiers.choice(Specifier::LeadingZero, &LEADING_ZEROS)?.unwrap_or(self.leading_zero),
            no_padding: specifiers.choice(Specifier::Pad, &NO_PADDING)?.unwrap_or(self.no_padding),
            round: specifiers.choice(Specifier::Round, &ROUNDS)?.unwrap_or(self.round),
            sign: specifiers.choice(Specifier::Sign, &SIGNS)?.unwrap_or(self.sign),
            scale: self.scale,
        })
    }

    /// What INQUIRE says of one of [`Modes::SPECIFIERS`].
    pub fn keyword(&self, specifier: Specifier) -> &'static str {
        fn index<T: PartialEq>(all: &[T], value: T) -> usize {
            all.iter().position(|known| *known == value).unwrap_or(0)
        }
        specifier.values(abi::io::Action::Open)[match specifier {
            Specifier::Blank => index(&BLANKS, self.blank),
            Specifier::Decimal => index(&DECIMALS, self.decimal),
            Specifier::Delim => index(&DELIMS, self.delim),
            Specifier::LeadingZero => index(&LEADING_ZEROS, self.leading_zero),
            Specifier::Pad => index(&NO_PADDING, self.no_padding),
            Specifier::Round => index(&ROUNDS, self.round),
            _ => index(&SIGNS, self.sign),
        }]
    }

    pub fn change(&mut self, change: ModeChange) {
        match change {
            ModeChange::Scale(scale) => self.scale = scale,
            ModeChange::Blank(blank) => self.blank = blank,
            ModeChange::Decimal(decimal) => self.decimal = decimal,
            ModeChange::Round(round) => self.round = round,
            ModeChange::Sign(sign) => self.sign = sign,
            ModeChange::LeadingZero(leading_zero) => self.leading_zero = leading_zero,
        }
    }

    pub fn decimal_symbol(&self) -> u8 {
        if self.decimal == Decimal::Comma { b',' } else { b'.' }
    }

    pub fn separator(&self) -> u8 {
        if self.decimal == Decimal::Comma { b';' } else { b',' }
    }

    pub fn sign_of(&self, is_negative: bool) -> Option<u8> {
        if is_negative { Some(b'-') } else { (self.sign == Sign::Plus).then_some(b'+') }
    }
}
