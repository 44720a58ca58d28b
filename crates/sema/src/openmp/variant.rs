//! DECLARE VARIANT, which replaces the procedure of a call.

use std::cmp::Reverse;
use std::rc::Rc;

use source::Span;
use syntax::ast::Name;
use syntax::ast::openmp::{self as ast, Argument, ClauseKind, Directive, Item, Leaf};
use tree::intrinsic::Intrinsic;
use tree::{Attributes, Call, Callee, Dummy, Expr, ExprKind, ScopeKind, SymbolId, Type};

use super::interop::no_object;
use super::selector::Selectors;
use super::{Clauses, implied_call};
use crate::conformance::characteristics_difference;
use crate::stmt::Surroundings;

/// The calls that stand for one.
pub(crate) struct Variants {
    /// The first whose condition holds is made.
    pub conditional: Vec<(Expr, Call)>,
    pub otherwise: Call,
}

/// How many interoperability objects a variant takes after the arguments of its base.
fn appended_count(directive: &Directive) -> usize {
    directive.clause(ClauseKind::AppendArgs).map_or(0, |clause| clause.items.len())
}

fn names_of(directive: &Directive) -> (Option<&Name>, &Name) {
    let Argument::Variant { base, variant } = &directive.argument else { unreachable!("it is DECLARE VARIANT") };
    (base.as_ref(), variant)
}

fn selector_of(directive: &Directive) -> &[ast::Trait] {
    directive.clause(ClauseKind::Match).map_or(&[], ast::Clause::selector)
}

impl Selectors<'_> {
    /// `constructs` are those around the call, which has `base` at `name`.
    pub fn variants_of(&mut self, call: Call, base: SymbolId, name: Span, constructs: &[Leaf]) -> Variants {
        // A variant for SIMD takes vectors, and no call passes those.
        let constructs: Vec<_> = constructs.iter().copied().filter(|&leaf| leaf != Leaf::Simd).collect();
        let mut candidates = Vec::new();
        // Looking a name up may read more of a module, and so more directives. None of those is about `base`.
        for (scope, directive) in self.env.tables.variants.clone() {
            let mut there = Selectors::new(self.env.at(scope), self.pending, Surroundings::default());
            if there.base_of(&directive) == Some(base)
                && let Some(found) = there.matching(selector_of(&directive), &constructs)
                && let Some(variant) = there.procedure_named(names_of(&directive).1)
                && there.variant_difference(base, variant, &directive).is_none()
            {
                candidates.push((found, there.call_of_variant(call.clone(), variant, &directive, name)));
            }
        }
        candidates.sort_by_key(|(found, _)| Reverse(found.rank));
        let mut conditional = Vec::new();
        for (found, call) in candidates {
            match found.condition {
                Some(condition) => conditional.push((condition, call)),
                None => return Variants { conditional, otherwise: call },
            }
        }
        Variants { conditional, otherwise: call }
    }

    fn call_of_variant(&mut self, mut call: Call, variant: SymbolId, directive: &Directive, name: Span) -> Call {
        let adjusting = directive.clauses.iter().filter(|it| it.has_modifier("need_device_ptr"));
        let adjusted: Vec<_> = adjusting.flat_map(|it| &it.items).filter_map(Item::as_name).collect();
        for (dummy, argument) in self.env.program[call.characteristics].dummies.clone().iter().zip(&mut call.args) {
            if let (Dummy::Entity(dummy), tree::Argument::Expr(pointer)) = (dummy, argument)
                && adjusted.iter().any(|it| *it.text == *self.env.program[*dummy].name)
                && self.env.program.is_intrinsic_module_type(pointer.ty, "c_ptr")
                && pointer.rank == 0
                && !self.env.options.devices.is_empty()
            {
                *pointer = self.on_device(pointer.clone(), *dummy);
            }
        }
        call.args.extend((0..appended_count(directive)).map(|_| tree::Argument::Expr(no_object(name))));
        let program = &*self.env.program;
        call.callee = Callee::Procedure(program.whole_entity(variant, name));
        call.characteristics = program[variant].as_procedure().map_or(call.characteristics, |it| it.characteristics);
        call
    }

    /// One that may be absent becomes a conditional argument.
    fn on_device(&mut self, pointer: Expr, dummy: SymbolId) -> Expr {
        let Expr { ty, span, .. } = pointer;
        let translated = implied_call(Intrinsic::DeviceAddress, vec![Some(pointer.clone())], ty, span);
        let is_optional = |id: SymbolId| self.env.program[id].has(Attributes::OPTIONAL);
        if !is_optional(dummy) || !self.env.program.whole_symbol(&pointer).is_some_and(is_optional) {
            return translated;
        }
        let is_present = self.env.inquire("present", vec![pointer], span);
        let nil = Expr { kind: ExprKind::Null(None), ty: Type::None, rank: 0, span };
        Expr { kind: ExprKind::Conditional(Box::new([is_present, translated, nil])), ty, rank: 0, span }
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

    fn variant_difference(&mut self, base: SymbolId, variant: SymbolId, directive: &Directive) -> Option<String> {
        let program = &mut *self.env.program;
        let (base, mut variant) =
            (program[base].as_procedure()?.characteristics, program[variant].as_procedure()?.characteristics);
        if directive.has(ClauseKind::AppendArgs) {
            let mut shorter = program[variant].clone();
            let appended = shorter.dummies.split_off(program[base].dummies.len().min(shorter.dummies.len()));
            let is_object = |it: &Dummy| {
                matches!(*it, Dummy::Entity(id) if program.type_and_rank(id) == (Type::Integer(8), 0)
                    && !program[id].attributes.intersects(Attributes::POINTER | Attributes::ALLOCATABLE))
            };
            if appended.len() != appended_count(directive) || !appended.iter().all(is_object) {
                return Some("it needs one more argument of OMP_INTEROP_KIND for each item of APPEND_ARGS".into());
            }
            variant = program.characteristics.alloc(shorter);
        }
        match (&program[base], &program[variant]) {
            (one, other) if !one.is_explicit || !other.is_explicit => Some("both need explicit interfaces".into()),
            (one, other) if one.is_elemental && !other.is_elemental => Some("it is not elemental".into()),
            _ => characteristics_difference(program, base, variant, None),
        }
    }

    /// Any caller must be able to evaluate it.
    fn check_condition(&mut self, condition: &Expr) {
        let program = &*self.env.program;
        let is_lasting =
            |id: SymbolId| matches!(program[program[id].scope].kind, ScopeKind::Module | ScopeKind::MainProgram);
        if let Some(part) = condition.find(&mut |part| program.base_symbol(part).is_some_and(|it| !is_lasting(it))) {
            self.env.unsupported(part.span, "in the condition of DECLARE VARIANT, a variable of a procedure");
        }
    }

    fn check_variant(&mut self, directive: &Directive) {
        let (base_name, name) = names_of(directive);
        let selector = selector_of(directive);
        let constructs: Vec<_> = selector.iter().filter_map(ast::Trait::construct).collect();
        if let Some(condition) = self.matching(selector, &constructs).and_then(|found| found.condition) {
            self.check_condition(&condition);
        }
        base_name.into_iter().for_each(|name| _ = self.procedure_named(name));
        match (self.base_of(directive), self.procedure_named(name), base_name) {
            (None, _, None) => self.env.error(directive.span, "this DECLARE VARIANT must name its base procedure"),
            (None, _, Some(base)) => self.env.error(base.span, format!("'{base}' is not a procedure")),
            (_, None, _) => self.env.error(name.span, format!("'{name}' is not a procedure")),
            (Some(base), Some(variant), _) => {
                self.env.tables.referenced.insert(variant);
                if let Some(reason) =
                    self.variant_difference(base, variant, directive).filter(|_| !constructs.contains(&Leaf::Simd))
                {
                    let base = &self.env.program[base].name;
                    self.env.error(name.span, format!("'{name}' cannot be a variant of '{base}': {reason}"));
                }
            }
        }
        for clause in directive.clauses.iter().filter(|it| it.kind != ClauseKind::Match) {
            if !constructs.contains(&Leaf::Dispatch) {
                self.env.error(clause.span, format!("{} needs the construct DISPATCH in MATCH", clause.kind));
            } else if clause.has_modifier("need_device_addr") && !self.env.options.devices.is_empty() {
                self.env.unsupported(clause.span, "NEED_DEVICE_ADDR with offloading");
            }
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
