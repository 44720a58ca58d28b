//! The entry to a procedure and the return from it.

use ir::{Access, Value};
use rustc_hash::FxHashMap;
use tree::{Attributes, Characteristics, Convention, SymbolId, Unit, layout};

use super::forward::{stand_in, stand_in_storage};
use crate::construct::{Constructs, Entries};
use crate::emit::{Control, Emitter, layer};
use crate::expr::{Designated, Side, Variable};
use crate::memory::{Naming, Reach};
use crate::plan::{Delivery, Hidden, Passed};
use crate::query::entities;
use crate::value::Received;

/// Enough for a number of any type, since the results of a function's entries share their storage.
const SHARED_RESULT: layout::Layout = layout::Layout { size: 32, align: 16 };

/// The parameters of a function, by what they are for.
struct Parameters {
    delivery: Delivery,
    /// The storage of the result, or the slot for the number of an alternate return.
    result: Option<Passed>,
    dummies: FxHashMap<SymbolId, Passed>,
}

/// The function for a procedure, or for several entries of a subprogram.
pub(super) struct Subprogram<'a> {
    constructs: Constructs<'a>,
    /// With the dummy arguments of all the entries.
    characteristics: &'a Characteristics,
    entries: &'a Entries,
}

layer!(Subprogram<'a>, constructs: Constructs<'a>);

impl<'a> Subprogram<'a> {
    pub fn new(emitter: Emitter<'a>, characteristics: &'a Characteristics, entries: &'a Entries) -> Subprogram<'a> {
        Subprogram { constructs: Constructs::new(emitter), characteristics, entries }
    }

    /// Completes a function whose result is an expression in its dummy arguments.
    pub(super) fn define_as(mut self, value: &tree::Expr) {
        let characteristics = self.characteristics;
        let params = self.b.params();
        let parameters = self.parameters(&params, None);
        self.receive_record(None, 0);
        self.scoped(|lower| {
            lower.prologue(&parameters, None, entities(characteristics).chain(characteristics.result));
            let value = lower.scalar(value);
            let result = lower.symbol_place(characteristics.result.expect("a function"));
            lower.construct(&result, &value);
        });
        self.epilogue(&parameters);
    }

    /// Completes the function with the statements of a subprogram. `params` lacks the frame and the number of the entry.
    pub(super) fn define(mut self, unit: &Unit, params: &[Value]) -> ir::SymbolId {
        let Subprogram { characteristics, entries, .. } = self;
        let program = self.program;
        self.note_effects(unit);
        let parameters = self.parameters(params, (unit.procedures.len() > 1).then_some(SHARED_RESULT));
        let profile = self.options.checks.calls.then(|| self.definition_profile(entries.procedures[0])).flatten();
        let received = self.receive_record(profile, characteristics.dummies.len());
        self.scoped(|lower| {
            if program[unit.scope].uses_ieee {
                let state = lower.b.slot(size_of::<abi::intrinsics::ieee::Status>() as u64, 8);
                lower.runtime(&abi::intrinsics::IEEE_ENTER, &[state]);
                lower.defer(move |lower| {
                    lower.runtime(&abi::intrinsics::IEEE_LEAVE, &[state]);
                });
            }
            lower.check_recursion(unit);
            lower.reserve_frame(unit.scope);
            let own = entities(characteristics).chain(characteristics.result);
            lower.prologue(&parameters, received, own.chain(program[unit.scope].symbols.iter().copied()));
            lower.fill_frame(unit.scope);
            if unit.procedures.len() == 1 {
                lower.check_result_on_return();
            }
            if let (Delivery::AlternateReturn, Some(slot)) = (parameters.delivery, parameters.result) {
                lower.allow_alternate_returns(slot.value);
            }
            lower.described_unit(unit.scope, Some(characteristics), |lower| {
                lower.execution_part(&unit.body, Some(entries))
            });
        });
        self.release_trampolines();
        self.epilogue(&parameters)
    }

    /// A number is returned in a register, where nothing can say that it is undefined.
    fn check_result_on_return(&mut self) {
        let Some(result) = self.characteristics.result.filter(|_| self.options.checks.undefined) else { return };
        if let Designated::Place(mut place) = self.variable(result).storage
            && place.dims.is_empty()
            && crate::query::stored_type(place.ty.base).is_some()
        {
            place.watch.name = Some(Naming::of(&self.program[result].name).into());
            self.defer(move |lower| lower.check_defined(&place));
        }
    }

    /// Under `-fcheck=recursion`, a flag says that the subprogram is active on this thread.
    fn check_recursion(&mut self, unit: &Unit) {
        let is_forbidden = self.options.checks.calls && self.characteristics.is_non_recursive;
        if !is_forbidden && (!self.options.checks.recursion || self.characteristics.is_recursive) {
            return;
        }
        let procedure = unit.procedures[0];
        let name = format!("{}.active", self.procedure_name(procedure));
        let flag = self.zeroed_static(&name, ir::Linkage::Internal, layout::Layout { size: 4, align: 4 });
        self.module.symbols[flag.0 as usize].kind = ir::SymbolKind::ThreadLocal;
        let flag = self.b.symbol(flag);
        let was_active = self.b.load(ir::Type::I32, flag);
        let was_active = self.b.is_nonzero(was_active);
        let prefix = if is_forbidden { "NON_RECURSIVE" } else { "not RECURSIVE" };
        let message = format!("'{}' is called again while it runs, but is {prefix}", self.program[procedure].name);
        self.trap_if(was_active, |_| (message, Vec::new()));
        let [inactive, active] = [0, 1].map(|state| self.b.i32(state));
        self.b.store(flag, active);
        self.defer(move |lower| lower.b.store(flag, inactive));
    }

    /// `shared_result` is the storage for a result that is returned as a value, if its own type does not decide that.
    fn parameters(&mut self, params: &[Value], shared_result: Option<layout::Layout>) -> Parameters {
        let characteristics = self.characteristics;
        let delivery = self.delivery(characteristics);
        let convention = characteristics.convention;
        let mut params = params.iter().copied();
        let mut next = || params.next().expect("the signature has the parameter");
        let result = match delivery {
            Delivery::Nothing => None,
            Delivery::AlternateReturn => {
                let normal = self.b.i32(0);
                Some(Passed::alone(self.b.variable(normal)))
            }
            Delivery::Value(ty, _) => {
                let layout = shared_result.unwrap_or(layout::Layout { size: ty.size(), align: ty.align() });
                Some(Passed::alone(self.b.slot(layout.size, layout.align)))
            }
            Delivery::Structure(_) | Delivery::Handle | Delivery::Buffer { .. } => {
                let value = next();
                self.b.function.params[value.0 as usize].no_alias = true;
                let length = (delivery == Delivery::Buffer { has_length: true }).then(&mut next);
                Some(Passed { length, ..Passed::alone(value) })
            }
        };
        let mut dummies = FxHashMap::default();
        for dummy in entities(characteristics) {
            let value = next();
            self.b.function.params[value.0 as usize] = self.dummy_attributes(dummy, convention);
            dummies.insert(dummy, Passed::alone(value));
        }
        for (dummy, which) in self.hidden_arguments(characteristics) {
            dummies.get_mut(&dummy).expect("it is a dummy argument").set_hidden(which, next());
        }
        Parameters { delivery, result, dummies }
    }

    fn prologue(
        &mut self,
        parameters: &Parameters,
        received: Option<Received>,
        symbols: impl Iterator<Item = SymbolId>,
    ) {
        let Subprogram { characteristics, entries, .. } = *self;
        let convention = characteristics.convention;
        let mut sets = Vec::new();
        for id in self.dynamic_variables(symbols) {
            let symbol = &self.program[id];
            let variable = if let Some(mut passed) = parameters.dummies.get(&id).copied() {
                if convention == Convention::C {
                    passed.value = self.adapted_c_descriptor(id, passed.value);
                }
                let mut variable = self.dummy_variable(id, passed, convention, Side::Callee);
                let is_passed = entries.belongs_to_called(&mut self.b, id);
                self.check_dummy_length(id, passed, is_passed, &variable);
                received.inspect(|&received| self.take_details(received, characteristics, id, &mut variable));
                self.enter_dummy(id, convention, is_passed, &mut variable);
                variable
            } else if symbol.has(Attributes::DUMMY) {
                self.dummy_of_other_entry(id)
            } else if let Some(storage) = parameters.result.filter(|_| self.shares_result(id, characteristics)) {
                let is_own = entries.belongs_to_called(&mut self.b, id);
                self.result_variable(id, storage, is_own)
            } else {
                self.declare_local(id, &mut sets);
                continue;
            };
            self.bind(id, variable);
        }
        for dummy in entities(characteristics) {
            self.fix_cobounds(dummy);
        }
    }

    fn dummy_of_other_entry(&mut self, id: SymbolId) -> Variable {
        let convention = Convention::Native;
        let zeros = stand_in_storage(self, [id].into_iter(), convention);
        let value = stand_in(self, id, convention, zeros);
        let presence = self.has_hidden_presence(id, convention).then(|| self.b.zero(Hidden::Presence.ty()));
        self.dummy_variable(id, Passed { presence, ..Passed::alone(value) }, convention, Side::Caller)
    }

    fn result_variable(&mut self, id: SymbolId, storage: Passed, is_own: Value) -> Variable {
        let symbol = &self.program[id];
        let variable = match symbol.as_object().filter(|_| !symbol.is_allocatable_or_pointer()) {
            Some(object) => {
                let ty = self.declared_type(object, storage.length);
                let mut place = self.declared_place(id, ty, storage.value, Reach::AnyName);
                // The results of entries may differ in type, and share storage.
                if object.ty.base.derived().is_none() {
                    place.access = Access { volatile: place.access.volatile, ..Access::default() };
                }
                Variable { storage: Designated::Place(place), presence: None }
            }
            None => self.variable_at(id, storage.value, Reach::AnyName),
        };
        self.if_then(is_own, |lower| {
            lower.begin_life(&variable.storage);
            if let Designated::Place(place) = &variable.storage {
                lower.fill_variable(symbol, place);
            }
        });
        variable
    }

    fn epilogue(mut self, parameters: &Parameters) -> ir::SymbolId {
        let ty = match parameters.delivery {
            Delivery::AlternateReturn => Some(ir::Type::I32),
            Delivery::Value(ty, _) => Some(ty),
            _ => None,
        };
        // Under `-ff2c` a `real(4)` is returned as a `real(8)`.
        let result =
            self.characteristics.result.map(|id| &self.program[id]).filter(|it| !it.is_allocatable_or_pointer());
        let is_single = result.and_then(|it| it.as_object()).is_some_and(|it| it.ty.base == tree::Type::Real(4));
        let value = ty.zip(parameters.result).map(|(ty, storage)| {
            let stored = self.b.load(if is_single { ir::Type::Float(ir::Float::F32) } else { ty }, storage.value);
            self.b.convert(ty, stored)
        });
        self.constructs.finish(value)
    }
}
