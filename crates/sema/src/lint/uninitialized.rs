//! Local variables that are used before anything can have given them a value. Where that is in doubt, there is no
//! warning.

use analysis::{Event, Region, walk};
use rustc_hash::FxHashSet;
use source::{Diagnostic, Span};
use tree::{Attributes, Facts, ScopeKind, SymbolId, Unit};

use super::Linter;
use crate::wording::with_declaration;

impl Linter<'_> {
    pub(super) fn warn_of_uninitialized_variables(&mut self, unit: &Unit) {
        let mut written = FxHashSet::default();
        for inner in &unit.contains {
            walk(self.program, &inner.body, &mut |event| {
                if let Event::Write(symbol, _) = event {
                    written.insert(symbol);
                }
            });
        }
        self.warn_of_variables_set_on_one_path(unit, written.clone());
        // Each use before the first definition, and whether it is sure to be executed before all the later ones too.
        let mut early: Vec<(SymbolId, Span, bool)> = Vec::new();
        let mut regions = Vec::new();
        let mut has_branched = false;
        walk(self.program, &unit.body, &mut |event| match event {
            Event::Read(symbol, span) if !written.contains(&symbol) && self.starts_undefined(symbol, unit) => {
                let may_wait = regions.iter().rev().skip(1).any(|&region| region == Region::Loop);
                // A saved variable may have its value from an earlier call.
                let is_saved = self.program[symbol].has(Attributes::SAVE)
                    && self.program[unit.scope].kind != ScopeKind::MainProgram;
                early.push((symbol, span, !(has_branched || may_wait || is_saved)));
            }
            Event::Write(symbol, _) => _ = written.insert(symbol),
            Event::Enter(region) => regions.push(region),
            Event::Leave => _ = regions.pop(),
            Event::Branch => has_branched = true,
            _ => {}
        });
        self.warn_of_unset_result(unit, &written);
        let mut reported = FxHashSet::default();
        for (symbol, span, is_certain) in early {
            if (is_certain || !written.contains(&symbol)) && reported.insert(symbol) {
                let message = format!("'{}' is used before it is given a value", self.program[symbol].name);
                self.report(with_declaration(
                    self.program,
                    Diagnostic::warning("uninitialized", span, message),
                    symbol,
                ));
            }
        }
    }

    /// Whether only the statements of this unit that name a variable can give it a value.
    pub(super) fn starts_undefined(&self, symbol: SymbolId, unit: &Unit) -> bool {
        let entity = &self.program[symbol];
        let aliased =
            Facts::IN_COMMON | Facts::IN_EQUIVALENCE | Facts::IN_NAMELIST | Facts::IN_DATA | Facts::CRAY_POINTEE;
        let is_own =
            self.program[entity.scope].kind != ScopeKind::Construct && self.program.unit_of(entity.scope) == unit.scope;
        let is_shared_result = entity.has(Attributes::RESULT) && unit.procedures.len() > 1;
        is_own
            && !entity.facts.intersects(aliased)
            && !entity
                .attributes
                .intersects(Attributes::DUMMY | Attributes::TARGET | Attributes::VOLATILE | Attributes::ASYNCHRONOUS)
            && !is_shared_result
            && entity.as_object().is_some_and(|object| {
                let is_empty = object.ty.constant_length() == Some(0)
                    || object.shape.constant_extents().is_some_and(|it| it.contains(&0));
                object.init.is_none() && object.data.is_empty() && object.ty.base.kind().is_some() && !is_empty
            })
    }

    fn warn_of_unset_result(&mut self, unit: &Unit, written: &FxHashSet<SymbolId>) {
        let Some(function) = unit.procedures.first().map(|&function| &self.program[function]) else { return };
        let result = function.as_procedure().and_then(|procedure| self.program[procedure.characteristics].result);
        if result.is_some_and(|result| !written.contains(&result) && self.starts_undefined(result, unit)) {
            let message = format!("the result of '{}' is never given a value", function.name);
            self.report(Diagnostic::warning("uninitialized-result", function.span, message));
        }
    }
}
