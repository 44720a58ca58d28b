//! DECLARE VARIANT, which replaces the procedure of a call, and DISPATCH, which steers that.

use std::rc::Rc;

use source::Span;
use syntax::ast::openmp::{self as ast, Argument, ClauseKind, Directive, Leaf};
use syntax::ast::{Executable, ExprKind, Name};
use tree::{Block, StmtKind, SymbolId};

use super::selector::Selectors;
use super::{Clauses, OpenMp, unlabelled};
use crate::conformance::characteristics_difference;
use crate::stmt::Surroundings;

/// What DISPATCH says of its call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dispatch {
    WithContext,
    NoContext,
    NoVariants,
}

fn names_of(directive: &Directive) -> (Option<&Name>, &Name) {
    let Argument::Variant { base, variant } = &directive.argument else { unreachable!("it is DECLARE VARIANT") };
    (base.as_ref(), variant)
}

fn selector_of(directive: &Directive) -> &[ast::Trait] {
    directive.clause(ClauseKind::Match).map_or(&[], ast::Clause::selector)
}

impl Selectors<'_> {
    /// The procedure that a call of `base` goes to, if another. `constructs` are those around the call.
    pub fn variant_of(&mut self, base: SymbolId, constructs: &[Leaf]) -> Option<SymbolId> {
        // A variant for SIMD takes vectors, and no call passes those.
        let constructs: Vec<_> = constructs.iter().copied().filter(|&leaf| leaf != Leaf::Simd).collect();
        let mut best = None;
        // Looking a name up may read more of a module, and so more directives. None of those is about `base`.
        for (scope, directive) in self.env.tables.variants.clone() {
            let mut there = Selectors::new(self.env.at(scope), self.pending, Surroundings::default());
            if there.base_of(&directive) == Some(base)
                && let Some(found) = there.matching(selector_of(&directive), &constructs)
                && best.is_none_or(|(rank, _)| found.rank > rank)
                && let Some(variant) = there.procedure_named(names_of(&directive).1)
                && there.variant_difference(base, variant).is_none()
            {
                best = Some((found.rank, variant));
            }
        }
        best.map(|(_, variant)| variant)
    }

    fn base_of(&mut self, directive: &Directive) -> Option<SymbolId> {
        let own = self.env.current_procedures().first().copied();
        match names_of(directive).0 {
            Some(name) if own.is_none_or(|it| *self.env.program[it].name != *name.text) => {
                self.env.find_procedure(name.as_str())
            }
            _ => own,
        }
    }

    /// An interface body need not import it.
    fn procedure_named(&mut self, name: &Name) -> Option<SymbolId> {
        let scopes: Vec<_> = self.env.program.enclosing(self.env.scope).collect();
        scopes.into_iter().find_map(|scope| {
            let mut there = Selectors::new(self.env.at(scope), self.pending, Surroundings::default());
            let found = there.resolver().lookup(name)?;
            let specific = there.resolver().specific_of_name(found);
            there.env.program[specific].as_procedure().map(|_| specific)
        })
    }

    fn variant_difference(&self, base: SymbolId, variant: SymbolId) -> Option<String> {
        let program = &*self.env.program;
        let (base, variant) =
            (program[base].as_procedure()?.characteristics, program[variant].as_procedure()?.characteristics);
        match (&program[base], &program[variant]) {
            (one, other) if !one.is_explicit || !other.is_explicit => Some("both need explicit interfaces".into()),
            (one, other) if one.is_elemental && !other.is_elemental => Some("it is not elemental".into()),
            _ => characteristics_difference(program, base, variant, None),
        }
    }

    fn check_variant(&mut self, directive: &Directive) {
        let (base_name, name) = names_of(directive);
        let selector = selector_of(directive);
        let constructs: Vec<_> = selector.iter().filter_map(ast::Trait::construct).collect();
        if let Some(condition) = self.matching(selector, &constructs).and_then(|mut found| found.conditions.pop()) {
            self.env.unsupported(condition.span, "a condition in DECLARE VARIANT that is not constant");
        }
        base_name.into_iter().for_each(|name| _ = self.procedure_named(name));
        match (self.base_of(directive), self.procedure_named(name), base_name) {
            (None, _, None) => self.env.error(directive.span, "this DECLARE VARIANT must name its base procedure"),
            (None, _, Some(base)) => self.env.error(base.span, format!("'{base}' is not a procedure")),
            (_, None, _) => self.env.error(name.span, format!("'{name}' is not a procedure")),
            (Some(base), Some(variant), _) => {
                self.env.tables.referenced.insert(variant);
                if let Some(reason) =
                    self.variant_difference(base, variant).filter(|_| !constructs.contains(&Leaf::Simd))
                {
                    let base = &self.env.program[base].name;
                    self.env.error(name.span, format!("'{name}' cannot be a variant of '{base}': {reason}"));
                }
            }
        }
        if let Some(clause) = directive.clause(ClauseKind::AdjustArgs).filter(|_| !constructs.contains(&Leaf::Dispatch))
        {
            self.env.error(clause.span, "ADJUST_ARGS needs the construct DISPATCH in MATCH");
        }
    }
}

impl Clauses<'_, '_> {
    /// Its names are looked up later, since they may be those of procedures further on.
    pub fn note_variant(&mut self, directive: &Directive) {
        if directive.outermost() == Leaf::DeclareVariant && self.env.options.openmp.is_some() {
            self.env.tables.variants.push((self.env.scope, Rc::new(directive.clone())));
        }
    }

    pub(super) fn check_declared_variant(&mut self, directive: &Directive) {
        Selectors::new(self.env.reborrow(), self.pending, Surroundings::default()).check_variant(directive);
    }
}

/// The name of the procedure in a statement that DISPATCH can have.
fn dispatched_name(statement: &Executable) -> Option<Span> {
    match statement {
        Executable::Call(call) => Some(call.procedure.name.span),
        Executable::Assignment(assignment) => match &assignment.value.kind {
            ExprKind::Reference(reference) if !reference.parts.is_empty() => Some(reference.name.span),
            _ => None,
        },
        _ => None,
    }
}

impl OpenMp<'_, '_> {
    /// The host's addresses are those of the device, so no argument is adjusted. NOWAIT only permits.
    pub(super) fn dispatch(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let (directive, span) = (&written.directive, written.directive.span);
        let ([statement], Some(name)) = (&written.body[..], dispatched_name(&written.body.first()?.kind)) else {
            self.env.error(span, "DISPATCH must be followed by a CALL, or by the assignment of a function's result");
            return None;
        };
        if let Some(clause) = directive.clause(ClauseKind::Device) {
            self.env.unsupported(clause.span, "the clause DEVICE of DISPATCH");
        }
        let mut block = Block::new();
        if directive.has(ClauseKind::Depend) {
            block.push(unlabelled(self.wait_for_dependences(directive)?, span));
        }
        self.execution.regions.dispatch = Some((name, Dispatch::WithContext));
        let usual = self.statements().block(&written.body);
        let mut arms = Vec::new();
        for (kind, mode) in
            [(ClauseKind::Novariants, Dispatch::NoVariants), (ClauseKind::Nocontext, Dispatch::NoContext)]
        {
            let Some(condition) = directive.clause(kind).and_then(ast::Clause::expr) else { continue };
            let condition = self.exprs().logical_expr(condition, &format!("the condition of {kind}"));
            self.execution.regions.dispatch = Some((name, mode));
            let call = self.statements().statement(&statement.kind, None, statement.span);
            arms.push((condition, Vec::from_iter(call.map(|it| unlabelled(it, statement.span)))));
        }
        self.execution.regions.dispatch = None;
        block.extend(self.choice(arms, usual, span));
        self.grouped(block, span)
    }
}
