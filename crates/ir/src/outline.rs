//! Moves a block out of the function that is being built, into a function of its own.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{
    Block, Builder, Function, Inst, Label, Linkage, Module, Op, Param, Returns, Signature, SymbolKind, Value, ValueDef,
    for_each_inst,
};

fn defined_by(inst: &mut Inst) -> Option<&mut Value> {
    match &mut inst.op {
        Op::Loop(this) => Some(&mut this.index),
        _ => inst.result.as_mut(),
    }
}

fn labels_of(op: &mut Op) -> Vec<&mut Label> {
    match op {
        Op::Label(label) | Op::Goto(label) => vec![label],
        Op::Switch { cases, default, .. } => cases.iter_mut().map(|(_, label)| label).chain([default]).collect(),
        _ => Vec::new(),
    }
}

impl Builder {
    /// Makes an internal function of `block`, which no branch enters or leaves. The slots from `first_slot` on go with
    /// it. Its parameters stand for the values that are returned: `leading`, and then whatever else it uses.
    pub fn outline(
        &self,
        module: &mut Module,
        name: &str,
        mut block: Block,
        first_slot: usize,
        leading: Option<Value>,
    ) -> (Function, Vec<Value>) {
        let source = &self.function;
        let mut defined = FxHashSet::default();
        for_each_inst(&mut block, &mut |inst| defined.extend(defined_by(inst).map(|value| *value)));
        let mut captured: IndexSet<Value, FxBuildHasher> = leading.into_iter().collect();
        for_each_inst(&mut block, &mut |inst| {
            inst.op.for_each_operand(|operand| {
                let is_outside = match source.value(operand).def {
                    ValueDef::Param(_) | ValueDef::Result => !defined.contains(&operand),
                    ValueDef::Slot(slot) => (slot as usize) < first_slot,
                    ValueDef::Int(_) | ValueDef::Float(_) | ValueDef::Symbol(_) => false,
                };
                captured.extend(is_outside.then_some(operand));
            });
        });

        let params = captured.iter().map(|&value| Param::scalar(self.ty(value))).collect();
        let signature = module.intern_signature(Signature { params, returns: Returns::Nothing });
        let symbol = module.declare(name, SymbolKind::Function(signature));
        let mut function = Builder::new(module, symbol, signature, Linkage::Internal).finish();
        function.observes_environment = source.observes_environment;
        for (attributes, &value) in function.params.iter_mut().zip(&captured) {
            attributes.dereferenceable = match source.value(value).def {
                ValueDef::Slot(slot) => source.slots[slot as usize].size,
                ValueDef::Param(index) => source.params[index as usize].dereferenceable,
                _ => 0,
            };
        }

        let mut values: FxHashMap<Value, Value> = captured.iter().copied().zip((0..).map(Value)).collect();
        let mut labels = FxHashMap::default();
        let mut rename = |value: &mut Value| {
            *value = *values.entry(*value).or_insert_with(|| {
                let mut data = source.value(*value);
                if let ValueDef::Slot(slot) = data.def {
                    data.def = ValueDef::Slot(function.slots.len() as u32);
                    function.slots.push(source.slots[slot as usize]);
                }
                function.add_value(data.ty, data.def)
            });
        };
        for_each_inst(&mut block, &mut |inst| {
            inst.op.for_each_operand_mut(&mut rename);
            defined_by(inst).map(&mut rename);
            for label in labels_of(&mut inst.op) {
                let next = Label(labels.len() as u32);
                *label = *labels.entry(*label).or_insert(next);
            }
        });
        block.push(Inst { op: Op::Return(None), result: None, location: self.location });
        (function.label_count, function.body) = (labels.len() as u32, block);
        (function, captured.into_iter().collect())
    }
}
