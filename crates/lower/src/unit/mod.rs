//! Program units and subprograms.

mod dummy;
mod entry;
mod host;
mod subprogram;
mod variable;

pub(crate) use entry::Entries;
pub(crate) use host::{Host, HostFrame};
use ir::{Linkage, Op, Param, Returns, Signature};
use tree::{ScopeKind, Unit};
pub(crate) use variable::{Variable, alignment, is_variable};

use crate::{Lower, names};

impl Lower<'_> {
    pub fn program_units(&mut self) {
        for unit in &self.program.units {
            self.unit(unit, false);
        }
        while self.define_wanted_types() || !self.wanted_wrappers.is_empty() {
            for procedure in std::mem::take(&mut self.wanted_wrappers) {
                self.specific_intrinsic(procedure);
            }
        }
        self.define_global_entities();
    }

    fn unit(&mut self, unit: &Unit, is_internal: bool) {
        self.locate(unit.span);
        self.define_shared_variables(unit.scope);
        self.describe_module(unit.scope);
        let kind = self.program[unit.scope].kind;
        if !matches!(kind, ScopeKind::MainProgram | ScopeKind::Subprogram) {
            return unit.contains.iter().for_each(|subprogram| self.unit(subprogram, false));
        }
        if !is_internal {
            self.with_host(unit.scope, |lower| unit.contains.iter().for_each(|internal| lower.unit(internal, true)));
        }
        if kind == ScopeKind::MainProgram {
            return self.main_program(unit);
        }
        self.procedures(unit, is_internal);
    }

    fn main_program(&mut self, unit: &Unit) {
        self.locate(unit.span);
        let signature = Signature { params: Vec::new(), returns: Returns::Nothing };
        self.define_function(names::MAIN_PROGRAM, signature, Linkage::External, |lower, _| {
            let name = &lower.program[unit.scope].name;
            if !name.is_empty() {
                lower.b.function.source_name = name.to_string();
            }
            lower.note_effects(unit);
            lower.scoped(|lower| {
                lower.declare_locals(unit.scope);
                lower.described_unit(unit.scope, None, |lower| lower.execution_part(&unit.body, None));
            });
            lower.b.push(Op::Return(None));
        });
        self.locate(unit.span);
        let params = [ir::Type::I32, ir::Type::Ptr].map(Param::scalar).into();
        let signature = Signature { params, returns: Returns::Scalar(ir::Type::I32) };
        self.define_function("main", signature, Linkage::External, |lower, params| {
            let convert = match &lower.options.convert {
                Some(convert) => lower.c_string(convert),
                None => lower.b.null(),
            };
            lower.runtime(&abi::program::START, &[params[0], params[1], convert]);
            if !lower.options.backtrace {
                lower.runtime(&abi::program::DISABLE_BACKTRACE, &[]);
            }
            if let Some(exceptions) = lower.options.exception_summary {
                let exceptions = lower.b.i32(exceptions);
                lower.runtime(&abi::program::SET_EXCEPTION_SUMMARY, &[exceptions]);
            }
            if lower.options.halting != 0 {
                let args = [lower.b.i32(lower.options.halting), lower.b.i32(1)];
                lower.runtime(&abi::intrinsics::IEEE_SET_HALTING, &args);
            }
            lower.call_named(names::MAIN_PROGRAM, Vec::new(), Returns::Nothing);
            lower.runtime(&abi::program::FINISH, &[]);
            let success = lower.b.i32(0);
            lower.b.push(Op::Return(Some(success)));
        });
    }

    /// For a main program or a BLOCK construct.
    pub fn declare_locals(&mut self, scope: tree::ScopeId) {
        let mut sets = Vec::new();
        for id in self.dynamic_variables(self.program[scope].symbols.iter().copied()) {
            self.declare_local(id, &mut sets);
        }
    }
}
