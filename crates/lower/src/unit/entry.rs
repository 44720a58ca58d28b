//! Subprograms with ENTRY statements.
//!
//! The procedures that are called alike share one function with the body, which takes the dummy arguments of them all
//! and the number of the one that was called. So the body is compiled once for each kind of result at most.

use indexmap::IndexSet;
use ir::{Comparison, Linkage, Op, Param, Value};
use rustc_hash::FxHashMap;
use tree::{Attributes, Characteristics, SymbolId, Unit};

use crate::Lower;
use crate::call::{Mechanism, entities};

/// The procedures that the current function has the body for.
pub(crate) struct Entries {
    pub procedures: Vec<SymbolId>,
    /// The position of the one that was called, as an `I32`.
    pub called: Value,
    /// The positions of those that have each dummy argument and result.
    owners: FxHashMap<SymbolId, Vec<i128>>,
}

impl Lower<'_> {
    pub(super) fn entries(&self, procedures: &[SymbolId], called: Value) -> Entries {
        let mut owners = FxHashMap::<_, Vec<_>>::default();
        for (position, &procedure) in (0..).zip(procedures) {
            let characteristics = &self.program[self.characteristics_of(procedure)];
            for id in entities(characteristics).chain(characteristics.result) {
                owners.entry(id).or_default().push(position);
            }
        }
        Entries { procedures: procedures.to_vec(), called, owners }
    }

    /// A `Bool`: whether a variable is a dummy argument or the result of the procedure that was called.
    pub(super) fn is_of_called_entry(&mut self, id: SymbolId, entries: &Entries) -> Value {
        let owners = entries.owners.get(&id).map_or(&[][..], Vec::as_slice);
        let of_all = self.b.bool(owners.len() == entries.procedures.len());
        owners.iter().fold(of_all, |others, &position| {
            let is_called = self.b.compare_int(Comparison::Eq, entries.called, position);
            self.b.or(others, is_called)
        })
    }

    /// Defines each procedure of a subprogram.
    pub(super) fn procedures(&mut self, unit: &Unit, is_internal: bool) {
        let mut groups: Vec<Vec<SymbolId>> = Vec::new();
        for &procedure in &unit.procedures {
            match groups.iter_mut().find(|group| self.are_called_alike(group[0], procedure)) {
                Some(group) => group.push(procedure),
                None => groups.push(vec![procedure]),
            }
        }
        for group in groups {
            match group[..] {
                [procedure] => self.subprogram(unit, procedure, is_internal),
                _ => self.shared_body(unit, &group),
            }
        }
    }

    fn are_called_alike(&self, first: SymbolId, second: SymbolId) -> bool {
        let [first, second] = [first, second].map(|procedure| &self.program[self.characteristics_of(procedure)]);
        first.is_bind_c == second.is_bind_c
            && self.delivery(first) == self.delivery(second)
            && second.result.is_none_or(|result| self.shares_result(result, first))
    }

    fn shared_body(&mut self, unit: &Unit, procedures: &[SymbolId]) {
        let program = self.program;
        let interfaces: Vec<_> = procedures.iter().map(|&it| &program[self.characteristics_of(it)]).collect();
        let dummies: IndexSet<_> = interfaces.iter().flat_map(|it| it.dummies.iter().copied()).collect();
        let all = Characteristics {
            dummies: dummies.into_iter().collect(),
            is_pure: interfaces.iter().all(|it| it.is_pure),
            ..interfaces[0].clone()
        };
        let mut signature = self.signature(&all, false);
        signature.params.push(Param::scalar(ir::Type::I32));
        let name = format!("{}.entries", self.procedure_name(procedures[0]));
        self.locate(unit.span);
        let body = self.define_function(&name, signature.clone(), Linkage::Internal, |lower, mut params| {
            lower.b.function.source_name = format!("{}.entries", program[unit.procedures[0]].name);
            let entries = lower.entries(procedures, params.pop().expect("the signature has the parameter"));
            lower.subprogram_body(unit, &all, &params, &entries, false);
        });
        let signature = self.module.intern_signature(signature);
        for (position, (&procedure, own)) in (0..).zip(procedures.iter().zip(interfaces)) {
            self.locate(if procedure == unit.procedures[0] { unit.span } else { program[procedure].span });
            let name = self.procedure_name(procedure);
            self.define_function(&name, self.signature(own, false), Linkage::External, |lower, params| {
                lower.b.function.source_name = program[procedure].name.to_string();
                let mut args = lower.forwarded_arguments(own, &params, &all);
                args.push(lower.b.i32(position));
                let callee = lower.b.symbol(body);
                let result = lower.b.call(&lower.module, callee, signature, args);
                lower.b.push(Op::Return(result));
            });
        }
    }

    /// The arguments for `all`, from the parameters of a procedure that has only those of `own`.
    fn forwarded_arguments(&mut self, own: &Characteristics, params: &[Value], all: &Characteristics) -> Vec<Value> {
        let with_length = |characteristics| -> Vec<SymbolId> {
            entities(characteristics).filter(|&dummy| self.has_hidden_length(dummy, all.is_bind_c)).collect()
        };
        let [own_with_length, all_with_length] = [own, all].map(with_length);
        let (params, lengths) = params.split_at(params.len() - own_with_length.len());
        let (result, values) = params.split_at(params.len() - entities(own).count());
        let values: FxHashMap<_, _> = entities(own).zip(values.iter().copied()).collect();
        let lengths: FxHashMap<_, _> = own_with_length.into_iter().zip(lengths.iter().copied()).collect();

        let zeros = self.stand_in_storage(entities(all), all.is_bind_c);
        let mut args = result.to_vec();
        for dummy in entities(all) {
            args.push(values.get(&dummy).copied().unwrap_or_else(|| self.stand_in(dummy, all.is_bind_c, zeros)));
        }
        let no_length = self.b.i64(0);
        args.extend(all_with_length.iter().map(|dummy| lengths.get(dummy).copied().unwrap_or(no_length)));
        args
    }

    /// Zeros, enough for the descriptor of any of these dummy arguments, or its value if that is what travels.
    pub(super) fn stand_in_storage(&mut self, dummies: impl Iterator<Item = SymbolId>, is_bind_c: bool) -> Value {
        let structures = dummies.filter_map(|dummy| match self.mechanism(dummy, is_bind_c) {
            Mechanism::Structure(ty) => Some(self.layout(ty).size),
            _ => None,
        });
        let size = structures.fold(abi::descriptor::size(abi::descriptor::MAX_RANK, true) as u64, u64::max);
        let slot = self.b.slot(size, 16);
        let bytes = self.b.i64(size as i64);
        self.b.fill(slot, 0, bytes);
        slot
    }

    /// What is passed for a dummy argument of another entry. It must not be used, but the specification expressions of
    /// others may mention it.
    pub(super) fn stand_in(&mut self, dummy: SymbolId, is_bind_c: bool, zeros: Value) -> Value {
        match self.mechanism(dummy, is_bind_c) {
            Mechanism::Value(ty) => self.b.zero(ty),
            _ if self.program[dummy].has(Attributes::OPTIONAL) => self.b.null(),
            _ => zeros,
        }
    }
}
