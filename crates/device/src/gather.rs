//! Copies definitions from some modules into a new one, as they turn out to be needed.

use ir::{Function, Global, Linkage, Location, Module, Op, PieceData, SymbolId, SymbolKind, ValueDef};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
enum Original<'s> {
    Function(&'s Function),
    Global(&'s Global),
}

impl Original<'_> {
    fn symbol_and_linkage(self) -> (SymbolId, Linkage) {
        match self {
            Original::Function(function) => (function.symbol, function.linkage),
            Original::Global(global) => (global.symbol, global.linkage),
        }
    }
}

/// A definition in terms of the new module, which does not have it yet.
pub(crate) enum Definition {
    Function(Box<Function>),
    Global(Global),
}

pub(crate) struct Gatherer<'s> {
    sources: Vec<&'s Module>,
    /// For each source, what its symbols are called in the new module.
    names: Vec<Vec<String>>,
    originals: FxHashMap<String, (usize, Original<'s>)>,
    pub module: Module,
}

impl<'s> Gatherer<'s> {
    /// `name` gets the position of a source, a symbol of it, and its linkage if it is defined there.
    pub fn new(sources: Vec<&'s Module>, name: impl Fn(usize, SymbolId, Option<Linkage>) -> String) -> Gatherer<'s> {
        let mut gatherer =
            Gatherer { sources, names: Vec::new(), originals: FxHashMap::default(), module: Module::default() };
        for (position, source) in gatherer.sources.clone().into_iter().enumerate() {
            let functions = source.functions.iter().map(Original::Function);
            let originals: Vec<_> = functions.chain(source.globals.iter().map(Original::Global)).collect();
            let linkages: FxHashMap<_, _> = originals.iter().map(|it| it.symbol_and_linkage()).collect();
            let symbols = (0..source.symbols.len() as u32).map(SymbolId);
            gatherer.names.push(symbols.map(|it| name(position, it, linkages.get(&it).copied())).collect());
            originals.into_iter().for_each(|original| gatherer.offer(position, original));
        }
        gatherer
    }

    /// Of several definitions with one name, it keeps the one that a linker would.
    fn offer(&mut self, source: usize, original: Original<'s>) {
        let strength = |(source, original): (usize, Original)| {
            let (symbol, linkage) = original.symbol_and_linkage();
            let size = if let Original::Global(global) = original { global.size } else { 0 };
            (linkage == Linkage::External && !self.sources[source].symbol(symbol).is_weak, size)
        };
        let name = &self.names[source][original.symbol_and_linkage().0.0 as usize];
        if self.originals.get(name).is_none_or(|&known| strength((source, original)) > strength(known)) {
            self.originals.insert(name.clone(), (source, original));
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.originals.contains_key(name)
    }

    /// What stands in the new module for a symbol of a source.
    pub fn symbol(&mut self, source: usize, symbol: SymbolId) -> SymbolId {
        let kind = match self.sources[source].symbol(symbol).kind {
            SymbolKind::Function(signature) => SymbolKind::Function(self.signature(source, signature)),
            kind => kind,
        };
        self.module.declare(&self.names[source][symbol.0 as usize], kind)
    }

    fn signature(&mut self, source: usize, signature: ir::SignatureId) -> ir::SignatureId {
        self.module.intern_signature(self.sources[source].signature(signature).clone())
    }

    fn location(&mut self, source: usize, location: Location) -> Location {
        let Some(path) = self.sources[source].files.get_index(location.file as usize) else { return location };
        let file =
            self.module.files.get_index_of(path).unwrap_or_else(|| self.module.files.insert_full(path.clone()).0);
        Location { file: file as u32, ..location }
    }

    /// None if no source defines it.
    pub fn copy(&mut self, symbol: SymbolId) -> Option<Definition> {
        let &(source, original) = self.originals.get(self.module.symbol_name(symbol))?;
        Some(match original {
            Original::Function(function) => {
                Definition::Function(Box::new(Function { symbol, ..self.copy_function(source, function) }))
            }
            Original::Global(global) => {
                let mut copy = Global { symbol, ..global.clone() };
                for piece in &mut copy.contents {
                    if let PieceData::Address { symbol, .. } = &mut piece.data {
                        *symbol = self.symbol(source, *symbol);
                    }
                }
                Definition::Global(copy)
            }
        })
    }

    /// No debugger sees the copy.
    fn copy_function(&mut self, source: usize, function: &Function) -> Function {
        let mut copy = Function { debug: None, variable_names: Vec::new(), ..function.clone() };
        copy.signature = self.signature(source, copy.signature);
        copy.location = self.location(source, copy.location);
        for value in &mut copy.values {
            if let ValueDef::Symbol(symbol) = &mut value.def {
                *symbol = self.symbol(source, *symbol);
            }
        }
        let is_code = |inst: &ir::Inst| !matches!(inst.op, Op::Describe { .. });
        copy.body.retain(is_code);
        ir::for_each_inst(&mut copy.body, &mut |inst| {
            inst.op.blocks_mut().for_each(|block| block.retain(is_code));
            inst.location = self.location(source, inst.location);
            let signature = match &mut inst.op {
                Op::Call { signature, .. } => Some(signature),
                Op::OpenMp(construct) => construct.body.as_mut().map(|body| &mut body.signature),
                _ => None,
            };
            signature.into_iter().for_each(|signature| *signature = self.signature(source, *signature));
        });
        copy
    }
}

/// The symbols that a function's instructions use, each with where. It forgets those that only its values name.
pub(crate) fn used_symbols(function: &mut Function) -> Vec<(SymbolId, Location)> {
    let mut uses = Vec::new();
    let mut used = FxHashSet::default();
    ir::visit_insts(&function.body, &mut |inst| {
        inst.op.for_each_operand(|operand| {
            if let ValueDef::Symbol(symbol) = function.value(operand).def {
                used.insert(operand);
                uses.push((symbol, inst.location));
            }
        });
    });
    for (value, data) in (0..).map(ir::Value).zip(&mut function.values) {
        if matches!(data.def, ValueDef::Symbol(_)) && !used.contains(&value) {
            data.def = ValueDef::Int(0);
        }
    }
    uses
}

pub(crate) fn addresses_in(global: &Global) -> impl Iterator<Item = SymbolId> {
    global.contents.iter().filter_map(|piece| match piece.data {
        PieceData::Address { symbol, .. } => Some(symbol),
        PieceData::Bytes { .. } => None,
    })
}
