//! Program units and subprograms: the functions of the module, each made with the layers that it needs.

mod bridge;
mod dummy;
mod entry;
mod forward;
mod repack;
mod routine;
mod startup;
mod subprogram;

use std::ops::Deref;

use ir::{Linkage, Param, Returns, Signature};
use source::Span;
use tree::{ScopeKind, Unit};

use self::bridge::{define_bridge, note_held_bridges};
use self::routine::define_routine;
use crate::construct::Constructs;
use crate::emit::{Control, Emitter};
use crate::module::{ModuleBuilder, TypePart};
use crate::plan::MAIN_PROGRAM;

struct Units<'a> {
    builder: ModuleBuilder<'a>,
}

impl<'a> Deref for Units<'a> {
    type Target = ModuleBuilder<'a>;

    fn deref(&self) -> &ModuleBuilder<'a> {
        &self.builder
    }
}

/// Defines the units of the file, and then whatever they have turned out to need.
pub(crate) fn lower_units(builder: ModuleBuilder) {
    let mut units = Units { builder };
    for unit in &units.program.units {
        units.unit(unit);
    }
    units.prepare_statics();
    while units.define_wanted() {}
    note_held_bridges(units.builder.share());
    units.note_coarrays();
}

impl Units<'_> {
    /// Begins a function whose source starts at `span`.
    fn begin(&mut self, span: Span, name: &str, signature: Signature, linkage: Linkage) -> Emitter<'_> {
        self.builder.set_span(span);
        Emitter::new(self.builder.share(), name, signature, linkage)
    }

    /// Defines the tables, routines, wrappers and bridges that have been asked for. It says whether there were any.
    fn define_wanted(&mut self) -> bool {
        let parts = self.builder.take_wanted_for_types();
        for &(id, part) in &parts {
            match part {
                TypePart::Routine(routine) => define_routine(self.builder.share(), id, routine),
                TypePart::Table => self.builder.define_table(id),
            }
        }
        let wrappers = self.builder.take_wanted_wrappers();
        wrappers.iter().for_each(|&procedure| self.specific_intrinsic(procedure));
        let bridges = self.builder.take_wanted_bridges();
        bridges.iter().for_each(|&(bridge, symbol)| define_bridge(self.builder.share(), bridge, symbol));
        !parts.is_empty() || !wrappers.is_empty() || !bridges.is_empty()
    }

    fn unit(&mut self, unit: &Unit) {
        self.builder.set_span(unit.span);
        self.builder.define_shared_variables(unit.scope);
        self.builder.describe_module(unit.scope);
        unit.contains.iter().for_each(|contained| self.unit(contained));
        match self.program[unit.scope].kind {
            ScopeKind::MainProgram => {
                self.main_program(unit);
                self.c_main(unit);
                if self.options.many_images {
                    let mark = tree::layout::Layout { size: 1, align: 1 };
                    self.builder.zeroed_static(abi::images::MANY_IMAGES, Linkage::External, mark);
                }
            }
            ScopeKind::Subprogram => self.procedures(unit),
            _ => {}
        }
    }

    fn main_program(&mut self, unit: &Unit) {
        let signature = Signature { params: Vec::new(), returns: Returns::Nothing };
        let mut lower = Constructs::new(self.begin(unit.span, MAIN_PROGRAM, signature, Linkage::External));
        let name = &lower.program[unit.scope].name;
        if !name.is_empty() {
            lower.b.function.source_name = name.to_string();
        }
        lower.note_effects(unit);
        lower.scoped(|lower| {
            lower.declare_locals(unit.scope);
            lower.described_unit(unit.scope, None, |lower| lower.execution_part(&unit.body, None));
        });
        lower.finish(None);
    }

    /// The function that the system starts, which sets up the runtime around the main program.
    fn c_main(&mut self, unit: &Unit) {
        let params = [ir::Type::I32, ir::Type::Ptr].map(Param::scalar).into();
        let signature = Signature { params, returns: Returns::Scalar(ir::Type::I32) };
        let mut lower = self.begin(unit.span, "main", signature, Linkage::External);
        let params = lower.b.params();
        let convert = match &lower.options.convert {
            Some(convert) => lower.c_string(convert),
            None => lower.b.null(),
        };
        lower.runtime(&abi::program::START, &[params[0], params[1], convert]);
        if lower.options.io_habits != 0 || lower.options.longest_subrecord.is_some() {
            let args =
                [lower.options.io_habits, lower.options.longest_subrecord.unwrap_or(0)].map(|it| lower.b.i32(it));
            lower.runtime(&abi::io::SET_HABITS, &args);
        }
        if lower.options.checks.undefined {
            lower.runtime(&abi::check::BEGIN_WATCHING, &[]);
        }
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
        lower.call_named(MAIN_PROGRAM, Vec::new(), Returns::Nothing);
        lower.runtime(&abi::program::FINISH, &[]);
        let success = lower.b.i32(0);
        lower.finish(Some(success));
    }
}
