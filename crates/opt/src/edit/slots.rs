//! How each slot is used in the whole function.

use ir::{Function, Inst, Op, Value, ValueDef};

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    /// Something other than its own plain loads and stores may reach it.
    pub escapes: bool,
    /// Some access has an offset that is not constant, so it cannot become registers.
    pub is_indexed: bool,
    pub is_described: bool,
    /// At least as many as there are.
    pub loads: usize,
}

pub(crate) struct Slots {
    usages: Vec<Usage>,
}

fn slot_of(function: &Function, value: Value) -> Option<usize> {
    match function.value(value).def {
        ValueDef::Slot(slot) => Some(slot as usize),
        _ => None,
    }
}

impl Slots {
    pub(super) fn new(function: &Function, body: &[Inst]) -> Slots {
        let mut usages = vec![Usage::default(); function.slots.len()];
        let mut leads_into: Vec<_> = (0..function.values.len() as u32).map(|it| slot_of(function, Value(it))).collect();
        // A branch may make a use come before its definition in the text, so the addresses are followed first.
        ir::visit_insts(body, &mut |inst| {
            let (Op::Offset { base, .. } | Op::Element { base, .. }) = inst.op else { return };
            let (Some(slot), Some(result)) = (leads_into[base.0 as usize], inst.result) else { return };
            leads_into[result.0 as usize] = Some(slot);
            let is_constant = |index| matches!(function.value(index).def, ValueDef::Int(_));
            usages[slot].is_indexed |= !matches!(inst.op, Op::Offset { index, .. } if is_constant(index));
        });
        let mut note = |address: Value, change: fn(&mut Usage)| {
            if let Some(slot) = leads_into[address.0 as usize] {
                change(&mut usages[slot]);
            }
        };
        let escape: fn(&mut Usage) = |usage| usage.escapes = true;
        ir::visit_insts(body, &mut |inst| match inst.op {
            Op::Offset { base, .. } | Op::Element { base, .. } => {
                if inst.result.is_none_or(|result| leads_into[result.0 as usize].is_none()) {
                    note(base, escape);
                }
            }
            Op::Load { address, access } if !access.volatile => note(address, |usage| usage.loads += 1),
            Op::Store { value, access, .. } if !access.volatile => note(value, escape),
            Op::Describe { address, .. } => note(address, |usage| usage.is_described = true),
            ref op => op.for_each_operand(|operand| note(operand, escape)),
        });
        Slots { usages }
    }

    /// None for what is not a slot, and for a slot that is newer than this pass.
    pub fn usage(&self, function: &Function, address: Value) -> Option<Usage> {
        self.usages.get(slot_of(function, address)?).copied()
    }

    pub(super) fn add_load(&mut self, function: &Function, address: Value) {
        if let Some(usage) = slot_of(function, address).and_then(|slot| self.usages.get_mut(slot)) {
            usage.loads += 1;
        }
    }
}
