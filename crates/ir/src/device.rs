//! Which parts of a module are meant for a device, or may be.

use rustc_hash::FxHashMap;

use crate::SymbolId;

#[derive(Debug, Default)]
pub struct Manifest {
    pub kernels: Vec<Kernel>,
    /// The kernels and their parts, which the host cannot run.
    pub only_for_device: Vec<SymbolId>,
    /// Those that code on a device may call from another file.
    pub procedures: Vec<SymbolId>,
    /// The static variables that the module defines or uses.
    pub variables: FxHashMap<SymbolId, Variable>,
    /// The device shares the host's memory.
    pub has_unified_memory: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    pub function: SymbolId,
    /// The data by whose address the host names it.
    pub token: SymbolId,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// In the source.
    pub name: String,
    pub residence: Residence,
}

/// Where a procedure on a device finds a static variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Residence {
    /// Nowhere.
    Host,
    /// The device has a copy for as long as the program runs.
    Device,
    /// Wherever it has been mapped to. The data with this symbol holds its address.
    Linked(SymbolId),
    /// It belongs to this procedure, and goes wherever that does.
    Saved(SymbolId),
}
