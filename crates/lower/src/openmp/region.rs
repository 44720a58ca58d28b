//! Blocks that are lowered into functions of their own.

use ir::openmp::{Body, Clause, Construct, Directive};
use ir::{Inlining, Op, Value};
use tree::{Attributes, Expr, Type};

use crate::Lower;
use crate::context::Frame;

pub(super) type Clauses = Vec<(Clause, Value)>;

impl Lower<'_> {
    /// Lowers `block` into a new function, which sees the same variables. `index` becomes its first parameter, and is
    /// left out of the arguments.
    pub(super) fn outlined(&mut self, index: Option<Value>, inlining: Inlining, block: impl FnOnce(&mut Self)) -> Body {
        let (first_slot, location, span) = (self.b.function.slots.len(), self.b.location, self.span);
        let mut variables = self.frame.variables.clone();
        // Another thread must find, and perhaps initialize, its own instance.
        variables.retain(|&id, _| !self.program[id].has(Attributes::THREADPRIVATE));
        let inside = Frame {
            variables,
            aliases: std::mem::take(&mut self.frame.aliases),
            host: self.frame.host.for_region(),
            selectors: self.frame.selectors.clone(),
            cobounds: self.frame.cobounds.clone(),
            openmp: self.frame.openmp.clone(),
            ..Frame::default()
        };
        let outside = std::mem::replace(&mut self.frame, inside);
        self.b.open_block();
        let debug = self.described_region(&outside.variables, |lower| lower.scoped(block));
        self.release_trampolines();
        let mut code = self.b.close_block();
        let inside = std::mem::replace(&mut self.frame, outside);
        self.frame.aliases = inside.aliases;
        code.splice(0..0, inside.preamble);

        let owner = self.module.symbol_name(self.b.function.symbol);
        let name = format!("{owner}.omp.{}", self.module.functions.len());
        let (mut function, mut args) = self.b.outline(&mut self.module, &name, code, first_slot, index);
        (function.source_name, function.location) = (self.b.function.source_name.clone(), location);
        (function.debug, function.inlining) = (debug, if self.options.optimize { inlining } else { Inlining::Default });
        args.drain(..usize::from(index.is_some()));
        let body = Body { callee: self.b.symbol(function.symbol), signature: function.signature, args };
        self.module.functions.push(function);
        self.locate(span);
        body
    }

    pub(super) fn directive(&mut self, directive: Directive, clauses: Clauses, body: Option<Body>) {
        let clauses = clauses.into_iter().map(|(clause, value)| (clause, self.b.convert(clause.ty(), value))).collect();
        self.b.push(Op::OpenMp(Box::new(Construct { directive, clauses, body })));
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

    /// Evaluates the clauses that are present.
    pub(super) fn clauses<const N: usize>(&mut self, clauses: [(Clause, &Option<Expr>); N]) -> Clauses {
        let present = clauses.into_iter().filter_map(|(clause, expr)| Some((clause, expr.as_ref()?)));
        present.map(|(clause, expr)| (clause, self.clause_value(expr))).collect()
    }

    /// A `Bool` or an `I64`.
    pub(super) fn clause_value(&mut self, expr: &Expr) -> Value {
        self.scoped(|lower| if matches!(expr.ty, Type::Logical(_)) { lower.number(expr) } else { lower.index(expr) })
    }

    /// A chunk size or a number of tasks, as an `I64` that is safe to divide by.
    pub(super) fn positive_clause(&mut self, expr: &Expr) -> Value {
        let value = self.clause_value(expr);
        self.b.binary_int(ir::BinaryOp::Max, value, 1)
    }
}
