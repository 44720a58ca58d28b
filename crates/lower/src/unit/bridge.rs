//! The functions that stand between our calling convention and gfortran's.

use ir::{Linkage, Signature, Value};
use tree::{Attributes, Characteristics, Convention, SymbolId};

use crate::emit::{Control, Emitter, layer};
use crate::expr::Evaluator;
use crate::memory::{Handle, Strides};
use crate::module::{Bridge, ModuleBuilder, Side};
use crate::plan::{Delivery, Form, Hidden, LengthForm, Passed, ResultForm};
use crate::query::entities;
use crate::value::{Arguments, CopyOut, ResultSpec, Storage, Target};

struct Crossing<'a> {
    evaluator: Evaluator<'a>,
    characteristics: &'a Characteristics,
}

layer!(Crossing<'a>, evaluator: Evaluator<'a>);

pub(super) fn define_bridge(builder: ModuleBuilder, bridge: Bridge, symbol: ir::SymbolId) {
    let characteristics = &builder.program[bridge.characteristics];
    let name = builder.module.symbol_name(symbol).to_owned();
    let signature = builder.bridge_signature(bridge);
    let evaluator = Evaluator::new(Emitter::new(builder, &name, signature, Linkage::Internal));
    let mut lower = Crossing { evaluator, characteristics };
    let mut params = lower.b.params();
    let callee = match bridge.procedure {
        Some(procedure) => {
            let symbol = lower.procedure_symbol(procedure);
            lower.b.symbol(symbol)
        }
        None => params.pop().expect("the static chain"),
    };
    let result = lower.scoped(|lower| match bridge.side {
        Side::Ours => lower.call_theirs(callee, params),
        Side::Gfortran => lower.call_ours(callee, params),
    });
    lower.evaluator.finish(result);
}

/// Tells the runtime of the bridges that are the initial targets of pointers.
pub(super) fn note_held_bridges(mut builder: ModuleBuilder) {
    const NAME: &str = "_QQnote_bridges";
    let bridges = builder.take_held_bridges();
    if bridges.is_empty() {
        return;
    }
    let mut lower = Evaluator::new(Emitter::new(
        builder,
        NAME,
        Signature { params: Vec::new(), returns: ir::Returns::Nothing },
        Linkage::Internal,
    ));
    for (bridge, procedure, side) in bridges {
        let args = [lower.b.symbol(bridge), lower.b.symbol(procedure), lower.b.i32((side == Side::Gfortran).into())];
        lower.runtime(&abi::gfortran::NOTE_BRIDGE, &args);
    }
    let symbol = lower.b.function.symbol;
    lower.module.startup.push(symbol);
    lower.finish(None);
}

impl Crossing<'_> {
    /// Takes the dummy arguments from the end of the parameters, which leaves those for the result.
    fn take_arguments(&self, params: &mut Vec<Value>, has_length: impl Fn(SymbolId) -> bool) -> Vec<Passed> {
        let dummies: Vec<_> = entities(self.characteristics).collect();
        let convention = self.characteristics.convention;
        let mut take = |is_passed: &dyn Fn(SymbolId) -> bool| {
            let mut taken: Vec<_> = dummies.iter().rev().map(|&it| params.pop_if(|_| is_passed(it))).collect();
            taken.reverse();
            taken
        };
        let lengths = take(&has_length);
        let presences = take(&|dummy| self.has_hidden_presence(dummy, convention));
        let values = take(&|_| true).into_iter().flatten();
        values
            .zip(lengths)
            .zip(presences)
            .map(|((value, length), presence)| Passed { value, length, presence })
            .collect()
    }

    fn call_theirs(&mut self, callee: Value, mut params: Vec<Value>) -> Option<Value> {
        let characteristics = self.characteristics;
        let convention = characteristics.convention;
        let passed = self.take_arguments(&mut params, |dummy| self.has_hidden_length(dummy, convention));
        let storage = match (self.specify_result(characteristics, &passed, params.get(1).copied()), params.first()) {
            (ResultSpec::Data(ty, shape), Some(&address)) => Storage::Data(self.contiguous_at(ty, address, &shape)),
            (ResultSpec::Handle(handle), address) => {
                Storage::Handle(Handle { address: address.copied().unwrap_or(handle.address), ..handle })
            }
            _ => Storage::None,
        };
        let mut arguments = Arguments::default();
        for (dummy, passed) in entities(characteristics).zip(passed) {
            arguments.push(passed, self.mechanism(dummy, convention));
        }
        self.call_gfortran(&Target::at(callee), characteristics, &arguments, &storage)
    }

    fn call_ours(&mut self, callee: Value, mut params: Vec<Value>) -> Option<Value> {
        let characteristics = self.characteristics;
        let convention = characteristics.convention;
        let given = self.take_arguments(&mut params, |dummy| self.gfortran_length(dummy, convention).is_some());
        let mut after = CopyOut::new();
        let mut values = self.imported_result(&params, &mut after);
        let import = |(dummy, passed)| self.imported_argument(dummy, convention, passed, &mut after);
        let passed: Vec<_> = entities(characteristics).zip(given).map(import).collect();
        values.extend(passed.iter().map(|passed| passed.value));
        for which in Hidden::IN_ORDER {
            values.extend(passed.iter().filter_map(|passed| passed.hidden(which)));
        }
        let signature = self.signature(characteristics);
        let signature = self.module.intern_signature(signature);
        let value = self.call(callee, signature, values);
        after.into_iter().for_each(|convert_back| convert_back(self));
        match value {
            Some(address) if self.gfortran_result(characteristics) == ResultForm::Described => {
                self.b.store(params[0], address);
                None
            }
            value => value,
        }
    }

    /// What our procedure takes before its dummy arguments.
    fn imported_result(&mut self, given: &[Value], after: &mut CopyOut) -> Vec<Value> {
        let characteristics = self.characteristics;
        let is_described =
            matches!(self.gfortran_result(characteristics), ResultForm::Described | ResultForm::Polymorphic);
        let Some(id) = characteristics.result.filter(|_| is_described) else { return given.to_vec() };
        let foreign = self.foreign_entity(id, given[0], given.get(1).copied());
        let descriptor = self.cleared_descriptor(foreign.rank);
        match self.delivery(characteristics) {
            Delivery::Handle => {
                after.push(Box::new(move |lower| lower.export_descriptor(&foreign, descriptor)));
                vec![descriptor]
            }
            // gfortran may have the result go straight into a section.
            Delivery::Buffer { .. } => {
                self.import_descriptor(descriptor, &foreign);
                let section = self.read_descriptor(descriptor, foreign.base, None, foreign.rank, Strides::Any);
                let (packed, copied) = self.pack(&section);
                let buffer = packed.address;
                if let Some((is_copy, _)) = copied {
                    after.push(Box::new(move |lower| lower.if_then(is_copy, |lower| lower.unpack(&section, buffer))));
                }
                [buffer].into_iter().chain(given.get(1).copied()).collect()
            }
            _ => Vec::new(),
        }
    }

    fn imported_argument(
        &mut self,
        dummy: SymbolId,
        convention: Convention,
        given: Passed,
        after: &mut CopyOut,
    ) -> Passed {
        let symbol = &self.program[dummy];
        let has_length = self.has_hidden_length(dummy, convention);
        let length =
            given.length.filter(|_| has_length && self.gfortran_length(dummy, convention) == Some(LengthForm::Value));
        let is_changeable = symbol.is_allocatable_or_pointer() && !symbol.is_intent_in();
        let record = given.value;
        let form = self.gfortran_form(dummy, convention);
        let value = match form {
            Form::Same | Form::Structure(_) => return Passed { length, ..given },
            Form::Procedure(id) => self.bridged(record, id, Side::Ours),
            Form::ProcedurePointer(_) => self.bridged_pointer(record, dummy, Side::Ours, after),
            Form::CDescriptor | Form::Described => {
                let foreign = self.foreign_entity(dummy, record, given.length);
                let descriptor = self.cleared_descriptor(foreign.rank.filter(|_| form == Form::Described));
                let is_present = self.is_given(dummy, record);
                self.if_then(is_present, |lower| match form {
                    Form::Described => lower.import_descriptor(descriptor, &foreign),
                    _ => _ = lower.runtime(&abi::gfortran::IMPORT_C_DESCRIPTOR, &[descriptor, record]),
                });
                if is_changeable {
                    let size = abi::descriptor::size_with_addendum(foreign.rank.unwrap_or(abi::descriptor::MAX_RANK));
                    let before = symbol.has(Attributes::POINTER).then(|| self.snapshot(descriptor, size as u64));
                    after.push(Box::new(move |lower| {
                        let has_changed = lower.has_changed(before);
                        let is_written = lower.b.and(is_present, has_changed);
                        lower.if_then(is_written, |lower| match form {
                            Form::Described => lower.export_descriptor(&foreign, descriptor),
                            _ => _ = lower.runtime(&abi::gfortran::EXPORT_C_DESCRIPTOR, &[record, descriptor]),
                        });
                    }));
                }
                let null = self.b.null();
                self.b.select(is_present, descriptor, null)
            }
        };
        Passed { value, length, presence: None }
    }

    /// gfortran may also describe an absent argument, as one with no data.
    fn is_given(&mut self, dummy: SymbolId, record: Value) -> Value {
        let symbol = &self.program[dummy];
        if !symbol.has(Attributes::OPTIONAL) {
            return self.b.bool(true);
        }
        let has_record = self.b.is_nonzero(record);
        if symbol.is_allocatable_or_pointer() {
            return has_record;
        }
        let readable = self.or_zeros(record, Some(has_record));
        let data = self.b.load(ir::Type::Ptr, readable);
        self.b.is_nonzero(data)
    }
}
