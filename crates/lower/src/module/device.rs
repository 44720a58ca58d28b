//! What the module has for a device: kernels, and the procedures and variables of DECLARE TARGET.

use ir::device::{Kernel, Residence, Variable};
use ir::{Global, Linkage, Outcome, Piece, PieceData, Remark, SymbolKind};
use tree::layout::Layout;
use tree::{Facts, ScopeId, ScopeKind, SymbolId, Unit};

use super::ModuleBuilder;
use crate::query;

impl ModuleBuilder<'_> {
    pub fn has_unified_memory(&self) -> bool {
        self.options.offloading.as_ref().is_some_and(|it| it.has_unified_memory || self.program.requires_unified_memory)
    }

    /// Whether a device finds a static variable through a cell. A handle is small, and only its data is worth mapping.
    pub fn is_linked(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        symbol.is(Facts::DECLARE_TARGET)
            && self.is_static(id)
            && (self.has_unified_memory() || symbol.is(Facts::LINKED) && !symbol.is_allocatable_or_pointer())
    }

    /// The data that holds the address of some static storage.
    pub fn link_cell(&mut self, storage: ir::SymbolId) -> ir::SymbolId {
        let name = format!("{}.link", self.module.symbol_name(storage));
        let is_new = !self.module.symbols.contains_key(&name);
        let symbol = self.module.declare(&name, SymbolKind::Data);
        let contents = vec![Piece { offset: 0, data: PieceData::Address { symbol: storage, addend: 0 } }];
        let cell = Global { symbol, linkage: Linkage::LinkOnce, size: 8, align: 8, constant: false, contents };
        self.module.globals.extend(is_new.then_some(cell));
        symbol
    }

    /// One that no other file has, and that PTX allows. Profilers know kernels of OpenMP by its start.
    pub fn kernel_name(&self, owner: ir::SymbolId, line: u32) -> String {
        let owner = self.module.symbol_name(owner).replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let plain = format!("__omp_offloading_{owner}_l{line}");
        let mut names = std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain}_{number}")));
        names.find(|name| !self.module.symbols.contains_key(name)).expect("there is no end of names")
    }

    /// The functions from `first` on are its own. The result is what the host names it by.
    pub fn add_kernel(&mut self, function: ir::SymbolId, first: usize) -> ir::SymbolId {
        let name = format!("{}.token", self.module.symbol_name(function));
        let token = self.zeroed_static(&name, Linkage::Internal, Layout { size: 1, align: 1 });
        self.state.manifest.only_for_device.extend(self.module.functions[first..].iter().map(|it| it.symbol));
        self.state.manifest.kernels.push(Kernel { function, token });
        token
    }

    /// For `-Rpass=offload`, about the statement that is being lowered.
    pub fn note_offloading(&mut self, outcome: Outcome, text: impl FnOnce() -> String) {
        if let Some(location) = self.location_of(self.span()).filter(|_| self.options.remarks) {
            self.module.remarks.push(Remark { pass: "offload", outcome, location, text: text() });
        }
    }

    pub(super) fn complete_manifest(&mut self) {
        let (program, Some(offloading)) = (self.program, &self.plan.options.offloading) else { return };
        let units = Unit::with_contained(&program.units);
        for &id in units.iter().flat_map(|unit| &unit.procedures) {
            let is_pure = offloading.has_pure_procedures && program.is_pure_procedure(id);
            if program[id].is(Facts::DECLARE_TARGET) || is_pure && !query::takes_frame(program, id) {
                let symbol = self.procedure_symbol(id);
                self.state.manifest.procedures.push(symbol);
            }
        }
        let (variables, sequences) = self.static_entities();
        let firsts = sequences.into_iter().filter_map(|(id, _)| program[id].members.first().copied());
        for id in variables.into_iter().chain(firsts) {
            let (symbol, _) = self.static_location(id);
            let residence = self.residence(id, symbol, &units);
            let known = self.state.manifest.variables.get(&symbol).map(|it| it.residence);
            // Several scopes may declare one common block.
            if known.is_none_or(|it| it == Residence::Host) {
                self.state
                    .manifest
                    .variables
                    .insert(symbol, Variable { name: program[id].name.to_string(), residence });
            }
        }
        self.state.manifest.has_unified_memory = self.has_unified_memory();
    }

    fn residence(&mut self, id: SymbolId, symbol: ir::SymbolId, units: &[&Unit]) -> Residence {
        let variable = &self.program[id];
        let home: ScopeId = self.program.unit_of(variable.scope);
        let is_own = self.program[home].kind == ScopeKind::Subprogram && !variable.is(Facts::IN_COMMON);
        match units.iter().find(|unit| is_own && unit.scope == home).and_then(|unit| unit.procedures.first()) {
            _ if self.is_linked(id) => Residence::Linked(self.link_cell(symbol)),
            _ if variable.is(Facts::DECLARE_TARGET) => Residence::Device,
            Some(&procedure) => Residence::Saved(self.procedure_symbol(procedure)),
            None => Residence::Host,
        }
    }
}
