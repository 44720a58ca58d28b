//! Storage that is initialized twice, and variables that are saved only because they are initialized.

use rustc_hash::FxHashMap;
use source::Diagnostic;
use tree::{Attributes, ScopeKind, StorageId, SymbolId, layout};

use super::Constraints;

/// Bytes that get an initial value: the first, the one after the last, and whose they are.
type Stretch = (u64, u64, SymbolId);

impl Constraints<'_> {
    /// Once the current scope has had all its DATA statements.
    pub fn check_overlapping_values(&mut self) {
        let mut shared: FxHashMap<StorageId, Vec<Stretch>> = FxHashMap::default();
        let mut groups = Vec::new();
        for &symbol in &self.program[self.env.scope].symbols {
            let Some(object) = self.program[symbol].as_object() else { continue };
            let start = object.storage.map_or(0, |(_, offset)| offset);
            let runs = object.data.iter().filter(|run| run.pointer.is_none()).map(|run| {
                let element = layout::of_element(self.program, run.value.ty, run.value.length, &run.value.parameters);
                (run.offset, element.size * run.count)
            });
            let whole = object.init.as_ref().and(object.storage).and_then(|_| layout::of_symbol(self.program, symbol));
            let stretches = runs.chain(whole.map(|whole| (0, whole.size))).filter(|&(_, size)| size > 0);
            let stretches = stretches.map(|(offset, size)| (start + offset, start + offset + size, symbol));
            match object.storage {
                Some((storage, _)) => shared.entry(storage).or_default().extend(stretches),
                None => groups.push(stretches.collect()),
            }
        }
        for mut group in groups.into_iter().chain(shared.into_values()) {
            group.sort_unstable_by_key(|&(start, end, _)| (start, end));
            if let Some(pair) = group.windows(2).find(|pair| pair[0].1 > pair[1].0) {
                let first = &self.program[pair[0].2];
                let second = &self.program[pair[1].2];
                let message = if pair[0].2 == pair[1].2 {
                    format!("part of '{}' is initialized more than once", first.name)
                } else {
                    format!("'{}' and '{}' share storage that both initialize", first.name, second.name)
                };
                self.report(Diagnostic::warning("repeated-initialization", first.span.max(second.span), message));
            }
        }
    }

    /// Before the entity is given the SAVE attribute that its initial value implies.
    pub fn warn_of_implied_save(&mut self, symbol: SymbolId) {
        let is_in_procedure = self.program[self.env.unit_scope()].kind == ScopeKind::Subprogram;

        let entity = &self.program[symbol];
        if is_in_procedure && !entity.has(Attributes::SAVE) && !self.env.names().saves_all {
            let message = format!("'{}' is initialized only once, and keeps its value between calls", entity.name);
            let help = "add SAVE if that is meant, or assign the value in a statement";
            self.report(Diagnostic::warning("implicit-save", entity.span, message).help(help));
        }
    }
}
