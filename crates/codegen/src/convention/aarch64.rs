//! The procedure call standard of AArch64. LLVM keeps the elements of an array together, in registers or not.

use super::{Class, Composite, Rules};

pub(super) struct Aapcs {
    pub(super) is_darwin: bool,
}

impl Rules for Aapcs {
    fn result(&mut self, composite: &Composite) -> Class {
        self.argument(composite)
    }

    fn argument(&mut self, composite: &Composite) -> Class {
        composite
            .as_float_array(4)
            .unwrap_or_else(|| if composite.size <= 16 { composite.as_words() } else { Class::ByAddress })
    }

    fn extended_bits(&self) -> u8 {
        if self.is_darwin { 16 } else { 0 }
    }
}
