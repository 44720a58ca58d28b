//! Carries a function from the module that defines it to one that may inline it.

use rustc_hash::FxHashMap;

use crate::{
    Function, Global, Inlining, Inst, Linkage, Location, Module, Op, PieceData, SymbolId, SymbolKind, ValueDef,
    any_inst, for_each_inst,
};

/// The inliner would refuse a longer function. About a third of these instructions survive the first passes.
const MOST_INSTRUCTIONS: usize = 300;
const LARGEST_CONSTANT: u64 = 1024;

/// The definitions of a module, by their symbols.
pub struct Definitions<'m> {
    module: &'m Module,
    functions: FxHashMap<SymbolId, &'m Function>,
    globals: FxHashMap<SymbolId, &'m Global>,
}

fn symbols_in(function: &Function) -> impl Iterator<Item = SymbolId> {
    function
        .values
        .iter()
        .filter_map(|value| if let ValueDef::Symbol(symbol) = value.def { Some(symbol) } else { None })
}

/// A call costs nothing beside a nest of loops of unknown length.
fn is_long_nest(function: &Function, inst: &Inst) -> bool {
    let is_long =
        |inst: &Inst| matches!(&inst.op, Op::Loop(this) if !matches!(function.value(this.count).def, ValueDef::Int(_)));
    is_long(inst) && inst.op.blocks().any(|body| any_inst(body, &mut |inner| is_long(inner)))
}

fn is_plain_constant(global: &Global) -> bool {
    global.constant
        && global.linkage == Linkage::Internal
        && global.size <= LARGEST_CONSTANT
        && global.contents.iter().all(|piece| matches!(piece.data, PieceData::Bytes { .. }))
}

impl<'m> Definitions<'m> {
    pub fn new(module: &'m Module) -> Definitions<'m> {
        let functions = module.functions.iter().map(|it| (it.symbol, it)).collect();
        Definitions { module, functions, globals: module.globals.iter().map(|it| (it.symbol, it)).collect() }
    }

    /// A module that has only this function and its constants, if it is short and would mean the same elsewhere.
    /// Of the other functions here, it may refer only to those that `is_peer` accepts.
    pub fn excerpt(&self, name: &str, is_peer: impl Fn(&str) -> bool) -> Option<Module> {
        let module = self.module;
        let function = *self.functions.get(&SymbolId(module.symbols.get_index_of(name)? as u32))?;
        let mut length = 0;
        let is_long = any_inst(&function.body, &mut |inst| {
            length += usize::from(!matches!(inst.op, Op::Describe { .. }));
            length > MOST_INSTRUCTIONS || matches!(inst.op, Op::OpenMp(_)) || is_long_nest(function, inst)
        });
        let is_reachable = |symbol| match (self.functions.get(&symbol), self.globals.get(&symbol)) {
            (Some(other), _) => other.linkage == Linkage::External && is_peer(module.symbol_name(symbol)),
            (_, Some(global)) => {
                matches!(global.linkage, Linkage::External | Linkage::Common) || is_plain_constant(global)
            }
            _ => true,
        };
        let stays_here = module.changes_rounding
            || function.observes_environment
            || function.moves_allocations
            || function.inlining == Inlining::Never
            || function.linkage != Linkage::External
            || module.symbol(function.symbol).is_weak;
        if is_long || stays_here || !symbols_in(function).all(is_reachable) {
            return None;
        }
        let mut excerpt = Module::default();
        let constants: Vec<_> = symbols_in(function).filter_map(|it| self.globals.get(&it).copied()).collect();
        excerpt.transplant(module, function, constants.into_iter().filter(|it| is_plain_constant(it)), name);
        Some(excerpt)
    }
}

impl Module {
    /// Adds an internal copy of the function of an excerpt, under a new name.
    pub fn adopt(&mut self, excerpt: &Module, name: &str) -> Option<SymbolId> {
        let [function] = &excerpt.functions[..] else { return None };
        let symbol = self.transplant(excerpt, function, excerpt.globals.iter(), name);
        self.functions.last_mut()?.linkage = Linkage::Internal;
        Some(symbol)
    }

    /// Places in the source are left behind, so that moving a procedure in its file does not change its excerpt.
    fn transplant<'s>(
        &mut self,
        source: &Module,
        function: &Function,
        constants: impl Iterator<Item = &'s Global>,
        name: &str,
    ) -> SymbolId {
        let mut copies = FxHashMap::default();
        for (number, constant) in constants.enumerate() {
            let symbol = self.declare(&format!("{name}.{number}"), SymbolKind::Data);
            copies.insert(constant.symbol, symbol);
            self.globals.push(Global { symbol, ..constant.clone() });
        }
        let mut copy = function.clone();
        copy.signature = self.intern_signature(source.signature(function.signature).clone());
        copy.symbol = self.declare(name, SymbolKind::Function(copy.signature));
        copy.location = Location::default();
        copy.debug = None;
        copy.variable_names.clear();
        for value in &mut copy.values {
            if let ValueDef::Symbol(symbol) = &mut value.def {
                *symbol = copies.get(symbol).copied().unwrap_or_else(|| self.declare_like(source, *symbol));
            }
        }
        let is_code = |inst: &Inst| !matches!(inst.op, Op::Describe { .. });
        copy.body.retain(is_code);
        for_each_inst(&mut copy.body, &mut |inst| {
            inst.op.blocks_mut().for_each(|block| block.retain(is_code));
            inst.location = Location::default();
            if let Op::Call { signature, .. } = &mut inst.op {
                *signature = self.intern_signature(source.signature(*signature).clone());
            }
        });
        let symbol = copy.symbol;
        self.functions.push(copy);
        symbol
    }

    fn declare_like(&mut self, source: &Module, symbol: SymbolId) -> SymbolId {
        let original = source.symbol(symbol);
        let kind = match original.kind {
            SymbolKind::Function(signature) => {
                SymbolKind::Function(self.intern_signature(source.signature(signature).clone()))
            }
            kind => kind,
        };
        let is_new = !self.symbols.contains_key(source.symbol_name(symbol));
        let declared = self.declare(source.symbol_name(symbol), kind);
        self.symbols[declared.0 as usize].is_weak |= is_new && original.is_weak;
        declared
    }
}
