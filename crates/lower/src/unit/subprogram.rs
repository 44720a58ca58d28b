//! The entry to a procedure and the return from it.

use ir::{Access, Linkage, Op, Value};
use rustc_hash::FxHashMap;
use tree::{Attributes, Characteristics, ProcedureKind, SymbolId, Unit, layout};

use super::{Entries, Variable};
use crate::Lower;
use crate::call::{Delivery, Passed, entities};
use crate::expr::Designated;
use crate::value::stored_type;

/// Enough for a number of any type, since the results of a function's entries share their storage.
const SHARED_RESULT: layout::Layout = layout::Layout { size: 32, align: 16 };

/// The parameters of a function, by what they are for.
struct Parameters {
    delivery: Delivery,
    /// The storage of the result, or the slot for the number of an alternate return.
    result: Option<Passed>,
    dummies: FxHashMap<SymbolId, Passed>,
}

impl Lower<'_> {
    pub(super) fn subprogram(&mut self, unit: &Unit, procedure: SymbolId, is_internal: bool) {
        let program = self.program;
        let characteristics = &program[self.characteristics_of(procedure)];
        let takes_frame = self.takes_frame(procedure);
        let (name, signature) = (self.procedure_name(procedure), self.signature(characteristics, takes_frame));
        let is_entry = procedure != unit.procedures[0];
        self.locate(if is_entry { program[procedure].span } else { unit.span });
        let linkage = if is_internal { Linkage::Internal } else { Linkage::External };
        self.define_function(&name, signature, linkage, |lower, mut params| {
            lower.b.function.source_name = program[procedure].name.to_string();
            if let Some(frame) = takes_frame.then(|| params.pop()).flatten() {
                lower.receive_frame(frame);
            }
            let first = lower.b.i32(0);
            let entries = lower.entries(&[procedure], first);
            lower.subprogram_body(unit, characteristics, &params, &entries, is_internal);
        });
    }

    pub(super) fn subprogram_body(
        &mut self,
        unit: &Unit,
        characteristics: &Characteristics,
        params: &[Value],
        entries: &Entries,
        is_internal: bool,
    ) {
        let program = self.program;
        self.note_effects(unit);
        let parameters = self.parameters(characteristics, params, unit.procedures.len() > 1);
        self.scoped(|lower| {
            if program[unit.scope].uses_ieee {
                let state = lower.b.slot(size_of::<abi::intrinsics::ieee::Status>() as u64, 8);
                lower.runtime(&abi::intrinsics::IEEE_ENTER, &[state]);
                lower.defer(move |lower| {
                    lower.runtime(&abi::intrinsics::IEEE_LEAVE, &[state]);
                });
            }
            if !is_internal {
                lower.reserve_frame();
            }
            let own = entities(characteristics).chain(characteristics.result);
            lower.prologue(
                characteristics,
                &parameters,
                entries,
                own.chain(program[unit.scope].symbols.iter().copied()),
            );
            if !is_internal {
                lower.fill_frame();
            }
            if parameters.delivery == Delivery::AlternateReturn {
                lower.frame.branches.alternate_return = parameters.result.map(|slot| slot.value);
            }
            lower.described_unit(unit.scope, Some(characteristics), |lower| {
                lower.execution_part(&unit.body, Some(entries))
            });
        });
        self.release_trampolines();
        self.epilogue(&parameters);
    }

    /// A function that stands for a specific intrinsic where a procedure is needed.
    pub(super) fn specific_intrinsic(&mut self, procedure: SymbolId) {
        let program = self.program;
        let definition = program[procedure].as_procedure().expect("a procedure");
        let ProcedureKind::SpecificIntrinsic(body) = &definition.kind else { unreachable!("a specific intrinsic") };
        let characteristics = &program[definition.characteristics];
        let (name, signature) = (self.procedure_name(procedure), self.signature(characteristics, false));
        self.define_function(&name, signature, Linkage::LinkOnce, |lower, params| {
            let parameters = lower.parameters(characteristics, &params, false);
            let first = lower.b.i32(0);
            let entries = lower.entries(&[procedure], first);
            lower.scoped(|lower| {
                lower.prologue(
                    characteristics,
                    &parameters,
                    &entries,
                    entities(characteristics).chain(characteristics.result),
                );
                let (value, result) =
                    (lower.scalar(body), lower.symbol_place(characteristics.result.expect("a function")));
                lower.construct(&result, &value);
            });
            lower.epilogue(&parameters);
        });
    }

    fn parameters(&mut self, characteristics: &Characteristics, params: &[Value], has_entries: bool) -> Parameters {
        let (delivery, is_bind_c) = (self.delivery(characteristics), characteristics.is_bind_c);
        let mut params = params.iter().copied();
        let mut next = || params.next().expect("the signature has the parameter");
        let result = match delivery {
            Delivery::Nothing => None,
            Delivery::AlternateReturn => {
                let normal = self.b.i32(0);
                Some(Passed { value: self.b.variable(normal), length: None })
            }
            Delivery::Value(ty) => {
                let layout =
                    if has_entries { SHARED_RESULT } else { layout::Layout { size: ty.size(), align: ty.align() } };
                Some(Passed { value: self.b.slot(layout.size, layout.align), length: None })
            }
            Delivery::Structure(_) | Delivery::Handle | Delivery::Buffer { .. } => {
                let value = next();
                self.b.function.params[value.0 as usize].no_alias = true;
                Some(Passed { value, length: (delivery == Delivery::Buffer { has_length: true }).then(&mut next) })
            }
        };
        let values: Vec<_> = entities(characteristics).map(|dummy| (dummy, next())).collect();
        let dummies = values.into_iter().map(|(dummy, value)| {
            self.b.function.params[value.0 as usize] = self.dummy_attributes(dummy, is_bind_c);
            (dummy, Passed { value, length: self.has_hidden_length(dummy, is_bind_c).then(&mut next) })
        });
        Parameters { delivery, result, dummies: dummies.collect() }
    }

    fn prologue(
        &mut self,
        characteristics: &Characteristics,
        parameters: &Parameters,
        entries: &Entries,
        symbols: impl Iterator<Item = SymbolId>,
    ) {
        let (is_bind_c, mut sets) = (characteristics.is_bind_c, Vec::new());
        for id in self.dynamic_variables(symbols) {
            let symbol = &self.program[id];
            let variable = if let Some(mut passed) = parameters.dummies.get(&id).copied() {
                if is_bind_c {
                    passed.value = self.adapted_c_descriptor(id, passed.value);
                }
                let mut variable = self.dummy_variable(id, passed, is_bind_c, true);
                let is_passed = self.is_of_called_entry(id, entries);
                self.enter_dummy(id, is_bind_c, is_passed, &mut variable);
                variable
            } else if symbol.has(Attributes::DUMMY) {
                self.dummy_of_other_entry(id)
            } else if let Some(storage) = parameters.result.filter(|_| self.shares_result(id, characteristics)) {
                let is_own = self.is_of_called_entry(id, entries);
                self.result_variable(id, storage, is_own)
            } else {
                self.declare_local(id, &mut sets);
                continue;
            };
            self.frame.variables.insert(id, variable);
        }
        for dummy in entities(characteristics) {
            self.fix_cobounds(dummy);
        }
    }

    fn dummy_of_other_entry(&mut self, id: SymbolId) -> Variable {
        let zeros = self.stand_in_storage([id].into_iter(), false);
        let value = self.stand_in(id, false, zeros);
        self.dummy_variable(id, Passed { value, length: None }, false, false)
    }

    /// Whether a variable is one of several results of a function with entries, which are associated.
    pub fn is_entry_result(&self, id: SymbolId) -> bool {
        let is_result = |id: SymbolId| self.program[id].has(Attributes::RESULT);
        is_result(id) && self.program[self.program[id].scope].symbols.iter().any(|&it| it != id && is_result(it))
    }

    /// Whether a variable is the result of this entry, or that of another one which is associated with it.
    pub(super) fn shares_result(&self, id: SymbolId, characteristics: &Characteristics) -> bool {
        let Some(own) = characteristics.result else { return false };
        let class = |id: SymbolId| {
            let symbol = &self.program[id];
            let object = symbol
                .as_object()
                .map(|x| (x.shape.rank(), stored_type(x.ty.base).map_or(x.ty.base, |_| tree::Type::None)));
            (symbol.is_allocatable_or_pointer(), object)
        };
        id == own || (self.program[id].has(Attributes::RESULT) && class(id) == class(own))
    }

    fn result_variable(&mut self, id: SymbolId, storage: Passed, is_own: Value) -> Variable {
        let symbol = &self.program[id];
        let variable = match symbol.as_object().filter(|_| !symbol.is_allocatable_or_pointer()) {
            Some(object) => {
                let ty = self.declared_type(object, storage.length);
                let mut place = self.declared_place(id, ty, storage.value, false);
                // The results of entries may differ in type, and share storage.
                if object.ty.base.derived().is_none() {
                    place.access = Access { volatile: place.access.volatile, ..Access::default() };
                }
                Variable { storage: Designated::Place(place), presence: None }
            }
            None => self.variable_at(id, storage.value, false),
        };
        self.if_then(is_own, |lower| {
            lower.declare_parameters(id, &variable.storage);
            lower.begin_life(&variable.storage, false);
            if let Designated::Place(place) = &variable.storage {
                lower.fill_variable(symbol, place);
            }
        });
        variable
    }

    fn epilogue(&mut self, parameters: &Parameters) {
        let ty = match parameters.delivery {
            Delivery::AlternateReturn => Some(ir::Type::I32),
            Delivery::Value(ty) => Some(ty),
            _ => None,
        };
        let value = ty.zip(parameters.result).map(|(ty, storage)| self.b.load(ty, storage.value));
        self.b.push(Op::Return(value));
    }
}
