//! Subprograms with ENTRY statements.
//!
//! The procedures that are called alike share one function with the body, which takes the dummy arguments of them all
//! and the number of the one that was called. So the body is compiled once for each kind of result at most.

use indexmap::IndexSet;
use ir::{Linkage, Param};
use tree::{Characteristics, ProcedureKind, SymbolId, Unit};

use super::Units;
use super::forward::forwarded_arguments;
use super::subprogram::Subprogram;
use crate::construct::Entries;
use crate::query;

impl Units<'_> {
    /// Defines each procedure of a subprogram.
    pub(super) fn procedures(&mut self, unit: &Unit) {
        let mut groups: Vec<Vec<SymbolId>> = Vec::new();
        for &procedure in &unit.procedures {
            match groups.iter_mut().find(|group| self.are_called_alike(group[0], procedure)) {
                Some(group) => group.push(procedure),
                None => groups.push(vec![procedure]),
            }
        }
        for group in groups {
            match group[..] {
                [procedure] => self.subprogram(unit, procedure),
                _ => self.shared_body(unit, &group),
            }
        }
    }

    fn are_called_alike(&self, first: SymbolId, second: SymbolId) -> bool {
        let [first, second] =
            [first, second].map(|procedure| &self.program[query::characteristics_of(self.program, procedure)]);
        first.convention == second.convention
            && self.delivery(first) == self.delivery(second)
            && second.result.is_none_or(|result| self.shares_result(result, first))
    }

    fn shared_body(&mut self, unit: &Unit, procedures: &[SymbolId]) {
        let program = self.program;
        let interfaces: Vec<_> =
            procedures.iter().map(|&it| &program[query::characteristics_of(self.program, it)]).collect();
        let dummies: IndexSet<_> = interfaces.iter().flat_map(|it| it.dummies.iter().copied()).collect();
        let all = Characteristics {
            dummies: dummies.into_iter().collect(),
            is_pure: interfaces.iter().all(|it| it.is_pure),
            ..interfaces[0].clone()
        };
        let mut signature = self.signature(&all);
        signature.params.push(Param::scalar(ir::Type::I32));
        let name = format!("{}.entries", self.procedure_name(procedures[0]));
        let mut emitter = self.begin(unit.span, &name, signature.clone(), Linkage::Internal);
        emitter.b.function.source_name = format!("{}.entries", program[unit.procedures[0]].name);
        let mut params = emitter.b.params();
        let called = params.pop().expect("the signature has the parameter");
        let entries = Entries::new(program, procedures, called);
        let body = Subprogram::new(emitter, &all, &entries).define(unit, &params);
        let signature = self.builder.module.intern_signature(signature);
        for (position, (&procedure, own)) in (0..).zip(procedures.iter().zip(interfaces)) {
            let span = if procedure == unit.procedures[0] { unit.span } else { program[procedure].span };
            let name = self.procedure_name(procedure);
            let own_signature = self.signature(own);
            let mut lower = self.begin(span, &name, own_signature, Linkage::External);
            lower.b.function.source_name = program[procedure].name.to_string();
            let params = lower.b.params();
            let mut args = forwarded_arguments(&mut lower, own, &params, &all);
            args.push(lower.b.i32(position));
            let callee = lower.b.symbol(body);
            let result = lower.call(callee, signature, args);
            lower.finish(result);
        }
    }

    fn subprogram(&mut self, unit: &Unit, procedure: SymbolId) {
        let program = self.program;
        let characteristics = &program[query::characteristics_of(self.program, procedure)];
        let takes_frame = query::takes_frame(self.program, procedure);
        let name = self.procedure_name(procedure);
        let signature = self.procedure_signature(procedure);
        let is_entry = procedure != unit.procedures[0];
        let span = if is_entry { program[procedure].span } else { unit.span };
        let host = query::host_of(program, unit);
        let linkage = if host.is_some() { Linkage::Internal } else { Linkage::External };
        let mut emitter = self.begin(span, &name, signature, linkage);
        emitter.b.function.source_name = program[procedure].name.to_string();
        let mut params = emitter.b.params();
        let entries = Entries::new(program, &[procedure], emitter.b.i32(0));
        let mut subprogram = Subprogram::new(emitter, characteristics, &entries);
        if let Some(host) = host.filter(|_| takes_frame) {
            subprogram.receive_frame(host, params.pop().expect("the signature has the parameter"));
        }
        subprogram.define(unit, &params);
    }

    /// A function that stands for a specific intrinsic where a procedure is needed.
    pub(super) fn specific_intrinsic(&mut self, procedure: SymbolId) {
        let program = self.program;
        let definition = program[procedure].as_procedure().expect("a procedure");
        let ProcedureKind::SpecificIntrinsic(body) = &definition.kind else { unreachable!("a specific intrinsic") };
        let characteristics = &program[definition.characteristics];
        let name = self.procedure_name(procedure);
        let signature = self.signature(characteristics);
        let mut emitter = self.begin(self.span(), &name, signature, Linkage::LinkOnce);
        let entries = Entries::new(program, &[procedure], emitter.b.i32(0));
        Subprogram::new(emitter, characteristics, &entries).define_as(body);
    }
}
