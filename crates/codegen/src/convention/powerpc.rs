//! The ELFv2 convention of little-endian 64-bit PowerPC.

use super::{Class, Composite, Rules};

pub(super) struct ElfV2;

fn in_float_registers(composite: &Composite) -> Option<Class> {
    if composite.is_complex { Some(composite.as_scalars()) } else { composite.as_float_array(8) }
}

impl Rules for ElfV2 {
    fn result(&mut self, composite: &Composite) -> Class {
        in_float_registers(composite)
            .unwrap_or_else(|| if composite.size <= 16 { composite.as_words() } else { Class::ByAddress })
    }

    fn argument(&mut self, composite: &Composite) -> Class {
        in_float_registers(composite)
            .unwrap_or_else(|| if composite.size <= 64 { composite.as_words() } else { Class::OnStack })
    }

    fn extended_bits(&self) -> u8 {
        32
    }
}
