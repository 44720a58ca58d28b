//! The LP64 conventions of RISC-V: LP64D, or LP64 on a processor without double-precision registers.

use ir::Type;

use super::{Class, Composite, Rules};

#[derive(Clone, Copy)]
pub(super) struct Lp64 {
    free_general: u64,
    free_float: u64,
}

impl Lp64 {
    pub(super) fn new(abi: &str) -> Lp64 {
        Lp64 { free_general: 8, free_float: if abi == "lp64d" { 8 } else { 0 } }
    }

    fn take_general(&mut self, bytes: u64) {
        self.free_general = self.free_general.saturating_sub(bytes.div_ceil(8));
    }
}

impl Rules for Lp64 {
    fn result(&mut self, composite: &Composite) -> Class {
        { *self }.argument(composite)
    }

    fn argument(&mut self, composite: &Composite) -> Class {
        if composite.size > 16 {
            self.take_general(8);
            return Class::ByAddress;
        }
        let count = |wanted: fn(Type) -> bool| {
            composite.scalars.iter().filter(|&&(_, ty)| wanted(ty) && ty.size() <= 8).count() as u64
        };
        let floats = count(|ty| matches!(ty, Type::Float(_)));
        let integers = count(|ty| matches!(ty, Type::Int(_)));
        let is_flat = floats > 0 && floats + integers <= 2 && floats + integers == composite.scalars.len() as u64;
        if is_flat && floats <= self.free_float && integers <= self.free_general {
            self.free_float -= floats;
            self.free_general -= integers;
            return composite.as_scalars();
        }
        self.take_general(composite.size);
        composite.as_words()
    }

    fn scalar_argument(&mut self, ty: Type) -> Option<Class> {
        match ty {
            Type::Float(float) if float.size() <= 8 && self.free_float > 0 => self.free_float -= 1,
            _ => self.take_general(ty.size()),
        }
        None
    }

    fn extended_bits(&self) -> u8 {
        32
    }
}
