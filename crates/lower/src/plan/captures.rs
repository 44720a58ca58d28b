//! What internal procedures use of their host (F2023 19.5.1.4).
//!
//! Lowering may reach a host's entity from an internal procedure only if it is listed here. A main program makes such
//! variables static; a subprogram gives each an entry in its frame.

use analysis::Use;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use tree::{Program, ScopeId, ScopeKind, SymbolId, Unit, layout};

use super::storage::is_declared_static;
use crate::query::{is_data_entity, takes_frame};

/// For each host: variables, and internal procedures whose address is taken.
pub(crate) struct Captures(FxHashMap<ScopeId, IndexSet<SymbolId>>);

fn captured_from(program: &Program, host: &Unit) -> IndexSet<SymbolId> {
    let is_main = program[host.scope].kind == ScopeKind::MainProgram;
    let needs_sharing = |id: SymbolId| {
        let symbol = &program[id];
        let is_pointee = symbol.cray_pointer.is_some();
        // Its pointer says all there is to know.
        let is_fixed_pointee = is_pointee && layout::of_symbol(program, id).is_some();
        is_data_entity(symbol) && !is_fixed_pointee && (is_main || !is_declared_static(program, id))
    };
    let mut captured = IndexSet::new();
    for internal in Unit::with_contained(&host.contains) {
        analysis::uses(program, internal, &mut |used| match used {
            Use::Entity(id) if program[id].scope == host.scope && needs_sharing(id) => _ = captured.insert(id),
            Use::ProcedureAddress(id) if takes_frame(program, id) => _ = captured.insert(id),
            Use::Entity(_) | Use::ProcedureAddress(_) => {}
        });
    }
    captured
}

impl Captures {
    pub fn of_file(program: &Program) -> Captures {
        let hosts = Unit::with_contained(&program.units).into_iter().filter(|unit| {
            !unit.contains.is_empty()
                && matches!(program[unit.scope].kind, ScopeKind::MainProgram | ScopeKind::Subprogram)
        });
        Captures(hosts.map(|host| (host.scope, captured_from(program, host))).collect())
    }

    /// In the order of the frame.
    pub fn of_host(&self, host: ScopeId) -> Vec<SymbolId> {
        self.0.get(&host).into_iter().flatten().copied().collect()
    }

    pub fn position(&self, host: ScopeId, id: SymbolId) -> Option<usize> {
        self.0.get(&host)?.get_index_of(&id)
    }
}
