//! Takes the code for a device out of the module of a file, and puts it back as data.

use ir::device::{Manifest, Residence};
use ir::{Function, Inst, Linkage, Module, Op, PieceData, SymbolId, SymbolKind, Type, ValueDef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::gather::{Definition, Gatherer, addresses_in, used_symbols};
use crate::lacking::{HOST_VARIABLE, RESIDENT_VARIABLE};
use crate::registration::{Entry, add_bytes, add_entry};
use crate::unit::{CODE_SECTION, Unit};

/// PTX allows few characters in a name.
fn resident_name(symbol: &str) -> String {
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() || byte == b'_' {
        true => char::from(byte).to_string(),
        false => format!("${byte:02x}"),
    };
    symbol.bytes().map(spell).fold(RESIDENT_VARIABLE.to_owned(), |name, piece| name + &piece)
}

/// The data that has a copy on the device for the whole run, and that the host names to reach that copy.
fn residents(manifest: &Manifest) -> Vec<SymbolId> {
    let resident = |(&symbol, variable): (&SymbolId, &ir::device::Variable)| match variable.residence {
        Residence::Device => Some(symbol),
        Residence::Linked(cell) => Some(cell),
        Residence::Host | Residence::Saved(_) => None,
    };
    let mut residents: Vec<_> = manifest.variables.iter().filter_map(resident).collect();
    residents.sort_unstable_by_key(|symbol| symbol.0);
    residents
}

/// The kernels, the procedures for other files, and all functions of this one that they may call.
fn device_functions(host: &Module, manifest: &Manifest) -> FxHashSet<SymbolId> {
    let functions: FxHashMap<_, _> = host.functions.iter().map(|function| (function.symbol, function)).collect();
    let mut pending: Vec<_> =
        manifest.kernels.iter().map(|it| it.function).chain(manifest.procedures.clone()).collect();
    let mut found = FxHashSet::default();
    while let Some(symbol) = pending.pop() {
        let Some(function) = functions.get(&symbol).filter(|_| found.insert(symbol)) else { continue };
        let symbols = function.values.iter().map(|value| value.def);
        pending.extend(symbols.filter_map(|def| if let ValueDef::Symbol(it) = def { Some(it) } else { None }));
    }
    found
}

/// Has a function load the address of each linked variable from its cell.
fn follow_links(function: &mut Function, cells: &FxHashMap<SymbolId, SymbolId>) {
    for value in (0..function.values.len() as u32).map(ir::Value) {
        let ValueDef::Symbol(symbol) = function.value(value).def else { continue };
        let Some(&cell) = cells.get(&symbol) else { continue };
        let address = function.add_value(Type::Ptr, ValueDef::Symbol(cell));
        function.values[value.0 as usize].def = ValueDef::Result;
        let op = Op::Load { address, access: ir::Access::default() };
        function.body.insert(0, Inst { op, result: Some(value), location: function.location });
    }
}

/// Leaves the host only its own code. None if the file has nothing for a device.
pub fn split(host: &mut Module, manifest: &Manifest, liberties: u8) -> Option<Unit> {
    let residents = residents(manifest);
    let functions = device_functions(host, manifest);
    let is_host_only = |symbol| match manifest.variables.get(&symbol).map(|it| it.residence) {
        Some(Residence::Saved(procedure)) => !functions.contains(&procedure),
        residence => residence == Some(Residence::Host),
    };
    let mut gatherer = Gatherer::new(vec![&*host], |_, symbol, _| match host.symbol_name(symbol) {
        name if residents.binary_search_by_key(&symbol.0, |it| it.0).is_ok() => resident_name(name),
        _ if is_host_only(symbol) => format!("{HOST_VARIABLE}{}", manifest.variables[&symbol].name),
        name => name.to_owned(),
    });
    let mut cells = FxHashMap::default();
    for symbol in (0..host.symbols.len() as u32).map(SymbolId) {
        if let Some(Residence::Linked(cell)) = manifest.variables.get(&symbol).map(|it| it.residence) {
            cells.insert(gatherer.symbol(0, symbol), gatherer.symbol(0, cell));
        }
    }
    let exported = manifest.kernels.iter().map(|it| it.function).chain(residents.iter().copied());
    let exported: Vec<_> = exported.map(|symbol| gatherer.symbol(0, symbol)).collect();
    let mut pending: Vec<_> = manifest.procedures.iter().map(|&symbol| gatherer.symbol(0, symbol)).collect();
    pending.extend(&exported);
    let mut seen = FxHashSet::default();
    while let Some(symbol) = pending.pop() {
        if !seen.insert(symbol) || gatherer.module.symbol_name(symbol).starts_with(HOST_VARIABLE) {
            continue;
        }
        match gatherer.copy(symbol) {
            Some(Definition::Function(mut function)) => {
                follow_links(&mut function, &cells);
                pending.extend(used_symbols(&mut function).into_iter().map(|it| it.0));
                gatherer.module.functions.push(*function);
            }
            Some(Definition::Global(mut global)) => {
                // A device calls nothing through a table or a pointer, and a cell gets its address when that is mapped.
                let module = &gatherer.module;
                global.contents.retain(|piece| {
                    !matches!(piece.data, PieceData::Address { symbol, .. }
                        if matches!(module.symbol(symbol).kind, SymbolKind::Function(_)) || cells.contains_key(&symbol))
                });
                if exported.contains(&symbol) {
                    global.constant = false;
                    global.linkage =
                        if global.linkage == Linkage::Internal { Linkage::External } else { global.linkage };
                    gatherer.module.exported.push(symbol);
                }
                pending.extend(addresses_in(&global));
                gatherer.module.globals.push(global);
            }
            None => {}
        }
    }
    let mut module = gatherer.module;
    module.exported.extend(&exported[..manifest.kernels.len()]);
    module.name = host.name.clone();
    let only_for_device: FxHashSet<_> = manifest.only_for_device.iter().collect();
    host.functions.retain(|function| !only_for_device.contains(&function.symbol));
    (!module.functions.is_empty() || !module.globals.is_empty()).then_some(Unit { module, liberties })
}

/// Adds the unit to the host's module, with the entries that tell libomptarget what is in it.
pub fn embed(host: &mut Module, manifest: &Manifest, unit: Option<&Unit>) {
    if let Some(unit) = unit {
        let code = add_bytes(host, "device.code", unit.encode(), 1);
        host.sections.push((code, CODE_SECTION));
        host.retained.push(code);
    }
    for kernel in &manifest.kernels {
        let name = host.symbol_name(kernel.function).to_owned();
        add_entry(host, Entry::Kernel { token: kernel.token, name });
    }
    let sizes: FxHashMap<_, _> = host.globals.iter().map(|global| (global.symbol, global.size)).collect();
    for symbol in residents(manifest) {
        if let Some(&size) = sizes.get(&symbol).filter(|&&size| size > 0) {
            let name = resident_name(host.symbol_name(symbol));
            add_entry(host, Entry::Variable { symbol, size, name });
        }
    }
    if manifest.has_unified_memory {
        add_entry(host, Entry::UnifiedMemory);
    }
}
