//! Whether a variable may appear in a variable definition context or a pointer association context (F2018 19.6.7-8).

use rustc_hash::FxHashSet;
use source::{Diagnostic, Span};
use tree::{Attributes, Expr, Facts, Part, Subscript, SymbolId, Type};

use super::Expressions;
use crate::wording::{subject, with_declaration};

/// What a statement changes of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Definition {
    /// Of a pointer, that of its target.
    Value,
    /// Its pointer association or allocation status.
    Association,
}

/// Why something cannot be defined.
pub(crate) struct Obstacle {
    /// What cannot be defined, and a clause that says why: "'n', which is INTENT(IN)".
    pub text: String,
    related: Related,
    help: Option<&'static str>,
}

enum Related {
    Nothing,
    Declaration(SymbolId),
    Loop(Span),
}

fn selects_an_element_twice(part: &Part) -> bool {
    let Part::Subscripts(subscripts) = part else { return false };
    subscripts.iter().any(|subscript| {
        let Subscript::Vector(vector) = subscript else { return false };
        let mut seen = FxHashSet::default();
        vector.as_constant().is_some_and(|it| !it.elements.iter().all(|index| seen.insert(index.as_integer())))
    })
}

impl Expressions<'_> {
    /// Reports why an expression may not be defined here.
    pub fn check_definable(&mut self, variable: &Expr) -> bool {
        self.check_definition(variable, Definition::Value)
    }

    pub fn check_definition(&mut self, variable: &Expr, definition: Definition) -> bool {
        let Some(obstacle) = self.obstacle(variable, definition) else { return !variable.is_error() };
        let diagnostic = Diagnostic::error(variable.span, format!("cannot modify {}", obstacle.text));
        self.report_obstacle(diagnostic, obstacle);
        false
    }

    pub(super) fn report_obstacle(&mut self, diagnostic: Diagnostic, obstacle: Obstacle) {
        let mut diagnostic = match obstacle.related {
            Related::Nothing => diagnostic,
            Related::Declaration(symbol) => with_declaration(self.env.program, diagnostic, symbol),
            Related::Loop(span) => diagnostic.secondary(span, "the loop starts here"),
        };
        diagnostic.help.extend(obstacle.help.map(str::to_owned));
        self.env.report(diagnostic);
    }

    pub(super) fn obstacle(&self, variable: &Expr, definition: Definition) -> Option<Obstacle> {
        let (Some(designator), Some(base)) = (variable.as_designator(), self.env.program.base_symbol(variable)) else {
            if variable.is_error() || (definition == Definition::Value && self.env.program.is_variable(variable)) {
                return None;
            }
            let text = format!("{}, which is not a variable", subject(self.env.program, variable));
            return Some(Obstacle { text, related: Related::Nothing, help: None });
        };
        let entity = &self.env.program[base];
        let because = |reason: &str, help| {
            let text = format!("'{}', which {reason}", entity.name);
            Some(Obstacle { text, related: Related::Declaration(base), help })
        };
        if entity.has(Attributes::PARAMETER) {
            return because("is a named constant", None);
        }
        if variable.ty == Type::Procedure && (definition == Definition::Value || !self.env.program.is_pointer(variable))
        {
            return because("is a procedure", None);
        }
        if let Some(span) = self.surroundings.loop_with_variable(base) {
            let text = format!("'{}', which is the variable of an active loop", entity.name);
            return Some(Obstacle { text, related: Related::Loop(span), help: None });
        }
        if let Some(reason) = self.why_shared_with_impure_code(base) {
            return because(&format!("{reason}, in a pure procedure"), None);
        }
        if designator.parts.iter().any(selects_an_element_twice) {
            return because("has a vector subscript with a repeated value", None);
        }
        if self.env.program.is_coindexed(variable) && self.env.in_pure_procedure() {
            return because("is coindexed, in a pure procedure", None);
        }
        // What a pointer points at is no part of the object that holds the pointer.
        let own = usize::from(definition == Definition::Association && designator.whole_symbol().is_some());
        if designator.symbols().rev().skip(own).any(|symbol| self.env.program[symbol].has(Attributes::POINTER)) {
            return None;
        }
        if let Some(selector) = self.surroundings.selector_of(base) {
            if !self.env.program.is_variable(selector) {
                return because("is associated with an expression", None);
            }
            if self.env.program.has_vector_subscript(selector) {
                return because("is associated with a section that has a vector subscript", None);
            }
            let is_same_entity = designator.parts.is_empty() && entity.is_allocatable_or_pointer();
            return self.obstacle(selector, if is_same_entity { definition } else { Definition::Value });
        }
        if entity.is_intent_in() {
            return because("is INTENT(IN)", Some("use INTENT(INOUT) if the caller should see the change"));
        }
        if entity.has(Attributes::PROTECTED) && !self.env.is_within(entity.scope) {
            return because(&format!("is PROTECTED outside module '{}'", self.env.program[entity.scope].name), None);
        }
        None
    }

    /// In a pure procedure, why it may neither define a variable nor let a pointer to it escape (F2018 C1594).
    pub(super) fn why_shared_with_impure_code(&self, symbol: SymbolId) -> Option<&'static str> {
        if !self.env.in_pure_procedure() {
            return None;
        }
        if let Some(selector) = self.surroundings.selector_of(symbol) {
            return self.why_shared_with_impure_code(self.env.program.base_symbol(selector)?);
        }
        let entity = &self.env.program[symbol];
        if entity.has(Attributes::PARAMETER) || (entity.as_object().is_none() && !entity.has(Attributes::POINTER)) {
            None
        } else if entity.is(Facts::IN_COMMON) {
            Some("is in a common block")
        } else if self.env.program.unit_of(entity.scope) != self.env.unit_scope() {
            Some("belongs to a module or the host")
        } else if !entity.has(Attributes::DUMMY) || (entity.has(Attributes::VALUE) && !entity.is_intent_in()) {
            None
        } else if entity.is_intent_in() {
            Some("is INTENT(IN)")
        } else {
            self.env.current_characteristics()?.result.map(|_| "is a dummy argument of a function")
        }
    }

    /// A pure procedure may not copy the pointers out of an object that it may not modify (F2018 C1594).
    pub fn check_pure_copy(&mut self, value: &Expr) -> bool {
        let reason = self
            .env
            .program
            .base_symbol(value)
            .filter(|_| value.ty.derived().is_some())
            .and_then(|base| self.why_shared_with_impure_code(base));
        match reason {
            Some(reason)
                if self
                    .env
                    .program
                    .has_subobject_component(value.ty, &|component| component.has(Attributes::POINTER)) =>
            {
                self.env.error(
                    value.span,
                    format!("a pure procedure cannot copy the pointer components of an object that {reason}"),
                );
                false
            }
            _ => true,
        }
    }

    /// What restricts the references here to pure procedures, if anything does.
    pub(super) fn pure_context(&self) -> Option<&'static str> {
        if self.env.in_pure_procedure() { Some("a pure procedure") } else { self.surroundings.pure_construct() }
    }
}
