//! Which procedures are always inlined, and which never.

use ir::{Inlining, Op, ValueDef};
use rustc_hash::{FxHashMap, FxHashSet};
use tree::Facts;

use super::ModuleBuilder;

impl ModuleBuilder<'_> {
    /// Applies the ATTRIBUTES directives. It comes after all functions have been added.
    pub(super) fn settle_inlining(&mut self) {
        if !self.choices.follows_advice {
            return;
        }
        let mut wanted = FxHashMap::default();
        for (id, entity) in self.program.symbols.iter() {
            for (fact, inlining) in [(Facts::ALWAYS_INLINE, Inlining::Always), (Facts::NEVER_INLINE, Inlining::Never)] {
                if entity.is(fact) {
                    wanted.extend(
                        self.module.symbols.get_index_of(&self.procedure_name(id)).map(|index| (index, inlining)),
                    );
                }
            }
        }
        // A directive must not undo what keeps a procedure's meaning.
        let mut kept_apart = FxHashSet::default();
        for function in &mut self.module.functions {
            let index = function.symbol.0 as usize;
            let must_stay = function.observes_environment || self.module.symbols[index].is_weak;
            match wanted.get(&index) {
                Some(Inlining::Always) if must_stay => {}
                Some(&inlining) => function.inlining = inlining,
                None => {}
            }
            kept_apart.extend(must_stay.then_some(ValueDef::Symbol(function.symbol)));
        }
        for function in self.module.functions.iter_mut().filter(|_| !kept_apart.is_empty()) {
            ir::for_each_inst(&mut function.body, &mut |inst| {
                if let Op::Call { callee, inlining: inlining @ Inlining::Always, .. } = &mut inst.op
                    && kept_apart.contains(&function.values[callee.0 as usize].def)
                {
                    *inlining = Inlining::Default;
                }
            });
        }
    }
}
