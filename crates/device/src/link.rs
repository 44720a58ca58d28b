//! Makes one module of all that some kernels reach.

use std::collections::VecDeque;

use abi::device::{Kind, PRIMITIVES};
use ir::{Linkage, Location, Module, SymbolId, SymbolKind};
use rustc_hash::FxHashSet;

use crate::gather::{Definition, Gatherer, addresses_in, used_symbols};
use crate::lacking::{self, Fault};
use crate::prepare::prepare;

/// How the symbols of the locks start that [`prepare`] defines.
pub(crate) const LOCK: &str = "lock.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The units are all there are.
    Program,
    /// Other files may have what the kernels lack.
    Kernels,
    /// Likewise, and they may call any procedure of the first unit.
    File,
}

/// A use of a symbol.
struct Need {
    symbol: SymbolId,
    location: Location,
    kernel: Option<Location>,
}

/// The module exports what the units do, and its functions among those are the kernels. The faults are in its terms.
pub fn link(units: &[&Module], kind: Kind, extent: Extent) -> (Module, Vec<Fault>) {
    let mut gatherer = Gatherer::new(units.to_vec(), |unit, symbol, linkage| match units[unit].symbol_name(symbol) {
        name if linkage == Some(Linkage::Internal) => format!("{name}.{unit}"),
        name => name.to_owned(),
    });
    let exported =
        units.iter().enumerate().flat_map(|(unit, module)| module.exported.iter().map(move |&it| (unit, it)));
    let exported: Vec<_> = exported.map(|(unit, symbol)| gatherer.symbol(unit, symbol)).collect();
    let mut visible = exported.clone();
    for function in units.iter().take(usize::from(extent == Extent::File)).flat_map(|unit| &unit.functions) {
        visible.extend((function.linkage == Linkage::External).then(|| gatherer.symbol(0, function.symbol)));
    }
    let roots = visible.iter().map(|&symbol| Need { symbol, location: Location::default(), kernel: None });
    let mut linker =
        Linker { gatherer, kind, extent, pending: roots.collect(), seen: FxHashSet::default(), faults: Vec::new() };
    while let Some(need) = linker.pending.pop_front() {
        linker.meet(need);
    }
    let mut module = linker.gatherer.module;
    module.name = units.first().map(|unit| unit.name.clone()).unwrap_or_default();
    module.exported = exported;
    hide_all_but(&mut module, &visible.into_iter().collect());
    (module, linker.faults)
}

struct Linker<'s> {
    gatherer: Gatherer<'s>,
    kind: Kind,
    extent: Extent,
    pending: VecDeque<Need>,
    /// Those that have been defined.
    seen: FxHashSet<SymbolId>,
    faults: Vec<Fault>,
}

impl Linker<'_> {
    fn meet(&mut self, Need { symbol, location, kernel }: Need) {
        let name = self.gatherer.module.symbol_name(symbol);
        if !self.gatherer.is_defined(name) {
            let is_given = name.starts_with(LOCK) || PRIMITIVES.iter().any(|primitive| primitive.symbol == name);
            if !is_given && (self.extent == Extent::Program || !lacking::may_be_elsewhere(name)) {
                self.report(lacking::undefined(name), location, kernel);
            }
            return;
        } else if !self.seen.insert(symbol) {
            return;
        }
        match self.gatherer.copy(symbol).expect("it is defined") {
            Definition::Function(function) => {
                let mut function = prepare(&mut self.gatherer.module, *function, self.kind);
                let kernel = kernel.or(Some(function.location));
                for (text, location) in lacking::in_function(&self.gatherer.module, &function, self.kind) {
                    self.report(text, location, kernel);
                }
                let uses = used_symbols(&mut function).into_iter();
                self.pending.extend(uses.map(|(symbol, location)| Need { symbol, location, kernel }));
                self.gatherer.module.functions.push(function);
            }
            Definition::Global(global) => {
                if self.gatherer.module.symbol(symbol).kind == SymbolKind::ThreadLocal {
                    self.report(
                        "a device has no storage that each thread keeps between calls".to_owned(),
                        location,
                        kernel,
                    );
                }
                self.pending.extend(addresses_in(&global).map(|symbol| Need { symbol, location, kernel }));
                self.gatherer.module.globals.push(global);
            }
        }
    }

    /// Once for each line.
    fn report(&mut self, text: String, location: Location, kernel: Option<Location>) {
        let is_known = |it: &Fault| (it.location.file, it.location.line) == (location.file, location.line);
        if !self.faults.iter().any(is_known) {
            self.faults.push(Fault { text, location, kernel: kernel.unwrap_or(location) });
        }
    }
}

/// The others get names that LLVM cannot take for those of the C library or of the host's runtime.
fn hide_all_but(module: &mut Module, visible: &FxHashSet<SymbolId>) {
    let functions = module.functions.iter_mut().map(|function| (function.symbol, &mut function.linkage));
    let globals = module.globals.iter_mut().map(|global| (global.symbol, &mut global.linkage));
    let mut hidden = FxHashSet::default();
    for (symbol, linkage) in functions.chain(globals) {
        *linkage = if visible.contains(&symbol) { Linkage::External } else { Linkage::Internal };
        hidden.extend((*linkage == Linkage::Internal).then_some(symbol.0));
    }
    let symbols = (0..).zip(std::mem::take(&mut module.symbols));
    let rename =
        |(index, (name, symbol))| (if hidden.contains(&index) { format!("{name}.device") } else { name }, symbol);
    module.symbols = symbols.map(rename).collect();
}
