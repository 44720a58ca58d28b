//! The entry to a procedure and the return from it.

use ir::{Access, Linkage, Op, Value};
use rustc_hash::FxHashMap;
use sema::layout;
use sema::tree::{Attributes, Characteristics, ProcedureKind, SymbolId, Unit};

use super::Variable;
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
            lower.note_allocatable_use(&unit.body);
            let parameters = lower.parameters(characteristics, &params, unit.procedures.len() > 1);
            // LLVM would carry what such an argument holds across a barrier. Alias sets say the rest.
            if lower.options.openmp && !characteristics.is_pure && crate::openmp::may_synchronize(&unit.body) {
                lower.b.function.params.iter_mut().for_each(|param| param.no_alias &= param.read_only);
            }
            lower.scoped(|lower| {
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
                lower.prologue(characteristics, &parameters, own.chain(program[unit.scope].symbols.iter().copied()));
                if !is_internal {
                    lower.fill_frame();
                }
                if parameters.delivery == Delivery::AlternateReturn {
                    lower.frame.branches.alternate_return = parameters.result.map(|slot| slot.value);
                }
                let entry = is_entry.then_some(procedure);
                lower
                    .described_unit(unit.scope, Some(characteristics), |lower| lower.execution_part(&unit.body, entry));
            });
            lower.release_trampolines();
            lower.epilogue(&parameters);
        });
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
            lower.scoped(|lower| {
                lower.prologue(characteristics, &parameters, entities(characteristics).chain(characteristics.result));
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
        symbols: impl Iterator<Item = SymbolId>,
    ) {
        let (is_bind_c, mut sets) = (characteristics.is_bind_c, Vec::new());
        for id in self.dynamic_variables(symbols) {
            let symbol = &self.program[id];
            let variable = if let Some(&passed) = parameters.dummies.get(&id) {
                let mut variable = self.dummy_variable(id, passed, is_bind_c, true);
                self.enter_dummy(id, is_bind_c, &mut variable);
                variable
            } else if symbol.has(Attributes::DUMMY) {
                self.dummy_of_other_entry(id)
            } else if let Some(storage) = parameters.result.filter(|_| self.shares_result(id, characteristics)) {
                self.result_variable(id, storage, characteristics.result == Some(id))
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

    /// It must not be used, but other specification expressions may mention it.
    fn dummy_of_other_entry(&mut self, id: SymbolId) -> Variable {
        let value = match self.mechanism(id, false) {
            crate::call::Mechanism::Value(ty) => self.b.zero(ty),
            _ if self.program[id].has(Attributes::OPTIONAL) => self.b.null(),
            _ => {
                let size = abi::descriptor::size(abi::descriptor::MAX_RANK, true) as u64;
                let (slot, bytes) = (self.b.slot(size, 16), self.b.i64(size as i64));
                self.b.fill(slot, 0, bytes);
                slot
            }
        };
        self.dummy_variable(id, Passed { value, length: None }, false, false)
    }

    /// Whether a variable is one of several results of a function with entries, which are associated.
    pub fn is_entry_result(&self, id: SymbolId) -> bool {
        let is_result = |id: SymbolId| self.program[id].has(Attributes::RESULT);
        is_result(id) && self.program[self.program[id].scope].symbols.iter().any(|&it| it != id && is_result(it))
    }

    /// Whether a variable is the result of this entry, or that of another one which is associated with it.
    fn shares_result(&self, id: SymbolId, characteristics: &Characteristics) -> bool {
        let Some(own) = characteristics.result else { return false };
        let class = |id: SymbolId| {
            let symbol = &self.program[id];
            let object = symbol
                .as_object()
                .map(|x| (x.shape.rank(), stored_type(x.ty.base).map_or(x.ty.base, |_| sema::tree::Type::None)));
            (symbol.is_allocatable_or_pointer(), object)
        };
        id == own || (self.program[id].has(Attributes::RESULT) && class(id) == class(own))
    }

    fn result_variable(&mut self, id: SymbolId, storage: Passed, is_own: bool) -> Variable {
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
        if is_own {
            self.declare_parameters(id, &variable.storage);
            self.begin_life(&variable.storage, false);
            if let Designated::Place(place) = &variable.storage {
                self.fill_variable(symbol, place);
            }
        }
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
