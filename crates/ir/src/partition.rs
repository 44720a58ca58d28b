//! Divides a large module into parts that can be compiled side by side, and whose objects make one again.
//!
//! The division depends on the module alone, so the result is the same however many threads there are.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use crate::{Function, Global, Linkage, Module, PieceData, SymbolId, ValueDef};

/// Sizes count the values of functions. Each part has a fixed cost, and hides something from the optimiser.
const PART_SIZE: usize = 8_000;
const MAX_PARTS: usize = 24;
/// The optimiser may want to inline a function of up to this size.
const INLINE_SIZE: usize = 400;
/// In bytes. An internal constant up to this size is repeated in each part that uses it.
const REPEATED_SIZE: u64 = 4096;

#[derive(Debug)]
pub struct Part {
    pub module: Module,
    /// Definitions that belong to another part, and must give no code or data here. Such a global has no contents.
    pub borrowed: Vec<SymbolId>,
    /// [`Linkage::LinkOnce`] definitions that another part needs, and that must stay even if this one does not.
    pub lent: Vec<SymbolId>,
}

/// The functions of a module and then its globals, by index, with what each refers to.
struct Definitions<'a> {
    module: &'a Module,
    uses: Vec<Vec<usize>>,
    inlines: bool,
}

impl Definitions<'_> {
    fn new(module: &Module, inlines: bool) -> Definitions<'_> {
        let mut indices = vec![None; module.symbols.len()];
        let symbols = module.functions.iter().map(|it| it.symbol).chain(module.globals.iter().map(|it| it.symbol));
        symbols.enumerate().for_each(|(index, symbol)| indices[symbol.0 as usize] = Some(index));
        let uses = module.functions.iter().map(symbols_in_function).chain(module.globals.iter().map(symbols_in_global));
        let uses = uses.map(|symbols| symbols.iter().filter_map(|symbol| indices[symbol.0 as usize]).collect());
        Definitions { module, uses: uses.collect(), inlines }
    }

    fn function(&self, index: usize) -> Option<&Function> {
        self.module.functions.get(index)
    }

    fn global(&self, index: usize) -> &Global {
        &self.module.globals[index - self.module.functions.len()]
    }

    fn symbol_and_linkage(&self, index: usize) -> (SymbolId, Linkage) {
        match self.function(index) {
            Some(function) => (function.symbol, function.linkage),
            None => (self.global(index).symbol, self.global(index).linkage),
        }
    }

    fn size(&self, index: usize) -> usize {
        self.function(index).map_or(0, |function| function.values.len())
    }

    fn is_internal(&self, index: usize) -> bool {
        self.symbol_and_linkage(index).1 == Linkage::Internal
    }

    fn is_repeated(&self, index: usize) -> bool {
        let is_small_constant = |global: &Global| global.constant && global.size <= REPEATED_SIZE;
        self.function(index).is_none()
            && self.is_internal(index)
            && is_small_constant(self.global(index))
            && !self.uses[index].iter().any(|&used| self.is_internal(used))
    }

    /// No other part could name it.
    fn is_confined(&self, index: usize) -> bool {
        self.is_internal(index) && !self.is_repeated(index)
    }

    fn can_borrow(&self, index: usize) -> bool {
        !self.uses[index].iter().any(|&used| self.is_confined(used))
    }

    fn may_inline(&self, caller: usize, callee: usize) -> bool {
        let is_wanted = |it: &Function| it.inlining == crate::Inlining::Always || it.values.len() <= INLINE_SIZE;
        let callee = self.function(callee).filter(|it| !self.module.symbol(it.symbol).is_weak);
        self.inlines && self.function(caller).is_some() && callee.is_some_and(is_wanted)
    }

    /// The part of each definition. Globals that are tied to no function go in the first.
    fn owners(&self, count: usize, total: usize) -> Vec<usize> {
        let all = 0..self.uses.len();
        let mut groups = UnionFind::<usize>::new(all.len());
        for (user, uses) in self.uses.iter().enumerate() {
            let is_tied =
                |used: usize| self.is_confined(used) || (self.may_inline(user, used) && !self.can_borrow(used));
            for &used in uses.iter().filter(|&&used| is_tied(used)) {
                groups.union(user, used);
            }
        }
        let groups = groups.into_labeling();
        let mut sizes = vec![0; all.len()];
        all.for_each(|index| sizes[groups[index]] += self.size(index));

        let mut parts = vec![None; sizes.len()];
        let mut part = 0;
        let mut filled = 0;
        let mut place = |size: usize| {
            if size > 0 && filled >= total.div_ceil(count) {
                (part, filled) = (part + 1, 0);
            }
            filled += size;
            if size > 0 { part } else { 0 }
        };
        groups.iter().map(|&group| *parts[group].get_or_insert_with(|| place(sizes[group]))).collect()
    }

    /// All but the part's own definitions, which are moved in later. It adds to `wanted` what others must lend.
    fn part(&self, number: usize, owners: &[usize], wanted: &mut FxHashSet<usize>) -> Part {
        let is_own = |index: usize| owners[index] == number && !self.is_repeated(index);
        let mut part = Part { module: self.module.without_definitions(), borrowed: Vec::new(), lent: Vec::new() };
        if number > 0 {
            part.module.debug.modules.iter_mut().for_each(|module| module.statics.clear());
        }
        let mut pending: Vec<usize> = (0..owners.len()).filter(|&index| is_own(index)).collect();
        let mut seen = FxHashSet::default();
        while let Some(user) = pending.pop() {
            for &used in self.uses[user].iter().filter(|&&used| !is_own(used)) {
                wanted.insert(used);
                match self.function(used) {
                    Some(function) if self.may_inline(user, used) && self.can_borrow(used) && seen.insert(used) => {
                        part.module.functions.push(function.clone());
                        part.borrowed.push(function.symbol);
                        pending.push(used);
                    }
                    None if self.is_repeated(used) && seen.insert(used) => {
                        part.module.globals.push(self.global(used).clone());
                        pending.push(used);
                    }
                    None if seen.insert(used) => {
                        part.module.globals.push(Global { contents: Vec::new(), ..*self.global(used) });
                        part.borrowed.push(self.global(used).symbol);
                    }
                    _ => {}
                }
            }
        }
        part
    }
}

fn symbols_in_function(function: &Function) -> Vec<SymbolId> {
    let symbols = function.values.iter().filter_map(|value| match value.def {
        ValueDef::Symbol(symbol) => Some(symbol),
        _ => None,
    });
    symbols.chain(function.debug.iter().flat_map(|debug| &debug.statics).map(|it| it.symbol)).collect()
}

fn symbols_in_global(global: &Global) -> Vec<SymbolId> {
    let symbols = global.contents.iter().filter_map(|piece| match piece.data {
        PieceData::Address { symbol, .. } => Some(symbol),
        PieceData::Bytes { .. } => None,
    });
    symbols.collect()
}

impl Module {
    fn without_definitions(&self) -> Module {
        Module {
            name: self.name.clone(),
            files: self.files.clone(),
            symbols: self.symbols.clone(),
            remarks: Vec::new(),
            signatures: self.signatures.clone(),
            globals: Vec::new(),
            exported: self.exported.clone(),
            retained: self.retained.clone(),
            sections: self.sections.clone(),
            startup: self.startup.clone(),
            functions: Vec::new(),
            graphs: Vec::new(),
            debug: self.debug.clone(),
            changes_rounding: self.changes_rounding,
        }
    }

    /// Moves the definitions into two or more parts, or else does nothing. With `inlines`, a part can see the small
    /// functions that it calls.
    pub fn partition(&mut self, inlines: bool) -> Option<Vec<Part>> {
        let total: usize = self.functions.iter().map(|function| function.values.len()).sum();
        let count = Some((total / PART_SIZE).min(MAX_PARTS)).filter(|&count| count > 1)?;
        let definitions = Definitions::new(self, inlines);
        let owners = definitions.owners(count, total);
        let last = owners.iter().copied().max().filter(|&last| last > 0)?;
        let mut wanted = FxHashSet::default();
        let mut parts: Vec<_> = (0..=last).map(|number| definitions.part(number, &owners, &mut wanted)).collect();
        for index in (0..owners.len()).filter(|index| wanted.contains(index)) {
            let (symbol, linkage) = definitions.symbol_and_linkage(index);
            parts[owners[index]].lent.extend((linkage == Linkage::LinkOnce).then_some(symbol));
        }
        let places: Vec<_> = (0..owners.len()).map(|it| (!definitions.is_repeated(it)).then_some(owners[it])).collect();
        let (functions, globals) = places.split_at(self.functions.len());
        for (function, place) in self.functions.drain(..).zip(functions) {
            parts[place.unwrap_or(0)].module.functions.push(function);
        }
        for (global, place) in self.globals.drain(..).zip(globals) {
            if let Some(place) = *place {
                parts[place].module.globals.push(global);
            }
        }
        Some(parts)
    }
}
