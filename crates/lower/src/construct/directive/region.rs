//! Blocks that are lowered into functions of their own.

use ir::openmp::{Body, Directive};
use ir::{Inlining, Value};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::openmp::Clauses;

impl Constructs<'_> {
    /// Lowers `block` into a new function, which sees the same variables. `index` becomes its first parameter, and is
    /// left out of the arguments.
    pub(super) fn outlined(&mut self, index: Option<Value>, inlining: Inlining, block: impl FnOnce(&mut Self)) -> Body {
        let first_slot = self.b.function.slots.len();
        let location = self.b.location;
        let span = self.span();
        let branches = std::mem::take(&mut self.branches);
        let described = self.described.take();
        let enclosing = self.enclosing.clone();
        let outside = self.enter_outlined();
        let region = self.open_region();

        let debug = self.described_region(&outside.names, |lower| lower.scoped(block));

        self.leave_outlined(outside);
        let code = self.close_region(region);
        self.enclosing = enclosing;
        self.described = described;
        self.branches = branches;

        let owner = self.module.symbol_name(self.b.function.symbol);
        let name = format!("{owner}.omp.{}", self.module.functions.len());
        let (mut function, mut args) = self.outline(&name, code, first_slot, index);
        (function.source_name, function.location) = (self.b.function.source_name.clone(), location);
        (function.debug, function.inlining) =
            (debug, if self.choices.directs_inlining_of_regions { inlining } else { Inlining::Default });
        args.drain(..usize::from(index.is_some()));
        let body = Body { callee: self.b.symbol(function.symbol), signature: function.signature, args };
        self.module.functions.push(function);
        self.locate(span);
        body
    }

    pub(super) fn directive_with_block(
        &mut self,
        directive: Directive,
        clauses: Clauses,
        block: impl FnOnce(&mut Self),
    ) {
        // A function that another thread starts keeps what its parameters promise only if it is not inlined.
        let inlining = if matches!(directive, Directive::Parallel(_)) { Inlining::Never } else { Inlining::Always };
        let body = self.outlined(None, inlining, block);
        self.directive(directive, clauses, Some(body));
    }
}
