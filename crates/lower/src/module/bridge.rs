//! The symbols of the functions that stand between our calling convention and gfortran's.

use ir::{Param, Passing, Signature, SymbolKind};
use tree::{CharacteristicsId, SymbolId};

use super::ModuleBuilder;
use crate::query;

/// Whose code calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Ours,
    Gfortran,
}

impl Side {
    pub fn other(self) -> Side {
        if self == Side::Ours { Side::Gfortran } else { Side::Ours }
    }
}

/// A function that `side` calls, and that calls a procedure of the other side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Bridge {
    pub characteristics: CharacteristicsId,
    /// If none, its address comes in the static chain register.
    pub procedure: Option<SymbolId>,
    pub side: Side,
}

impl ModuleBuilder<'_> {
    pub fn side_of(&self, id: SymbolId) -> Side {
        if self.is_gfortrans(id) { Side::Gfortran } else { Side::Ours }
    }

    /// What `side` can call in place of a procedure that is not internal.
    pub fn procedure_symbol_for(&mut self, id: SymbolId, side: Side) -> ir::SymbolId {
        let characteristics = query::characteristics_of(self.program, id);
        if self.side_of(id) == side || !self.needs_bridge(characteristics) {
            return self.procedure_symbol(id);
        }
        self.bridge_symbol(characteristics, Some(id), side)
    }

    /// The same for a procedure pointer. ASSOCIATED must see through such a bridge, so the runtime is told of it.
    pub fn initial_target_for(&mut self, id: SymbolId, side: Side) -> ir::SymbolId {
        let symbol = self.procedure_symbol_for(id, side);
        let held = (symbol, self.procedure_symbol(id), side);
        if held.0 != held.1 && !self.state.held_bridges.contains(&held) {
            self.state.held_bridges.push(held);
        }
        symbol
    }

    /// Each with its procedure.
    pub fn take_held_bridges(&mut self) -> Vec<(ir::SymbolId, ir::SymbolId, Side)> {
        std::mem::take(&mut self.state.held_bridges)
    }

    pub fn bridge_symbol(&mut self, id: CharacteristicsId, procedure: Option<SymbolId>, side: Side) -> ir::SymbolId {
        let bridge = Bridge { characteristics: id, procedure, side };
        if let Some(&symbol) = self.state.bridges.get(&bridge) {
            return symbol;
        }
        if let Some(obstacle) =
            self.gfortran_obstacle(&self.program[id], procedure.and_then(|it| self.gfortran_version(it)))
        {
            self.not_yet_implemented(format_args!("a call to or from gfortran's code with {obstacle}"));
        }
        let signature = self.bridge_signature(bridge);
        let signature = self.module.intern_signature(signature);
        let name = procedure.map_or_else(|| "_QQprocedure".to_owned(), |procedure| self.procedure_name(procedure));
        let symbol = self
            .module
            .declare(&format!("{name}.bridge.{}", self.state.bridges.len()), SymbolKind::Function(signature));
        self.state.bridges.insert(bridge, symbol);
        self.state.wanted_bridges.push((bridge, symbol));
        symbol
    }

    pub fn bridge_signature(&self, bridge: Bridge) -> Signature {
        let characteristics = &self.program[bridge.characteristics];
        let mut signature = match bridge.side {
            Side::Ours => self.signature(characteristics),
            Side::Gfortran => self.gfortran_signature(characteristics),
        };
        signature.params.extend(bridge.procedure.is_none().then_some(Param { passing: Passing::StaticChain }));
        signature
    }

    pub fn take_wanted_bridges(&mut self) -> Vec<(Bridge, ir::SymbolId)> {
        std::mem::take(&mut self.state.wanted_bridges)
    }
}
