//! `!GCC$ ATTRIBUTES`, of which NO_ARG_CHECK, WEAK and those about inlining have an effect.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Attributes, Facts, Program, ScopeKind, SymbolId};

use super::Declarations;

const INLINING: [(&str, Facts); 4] = [
    ("inline", Facts::ALWAYS_INLINE),
    ("forceinline", Facts::ALWAYS_INLINE),
    ("always_inline", Facts::ALWAYS_INLINE),
    ("noinline", Facts::NEVER_INLINE),
];

/// The names to which a directive gives an attribute, without blanks.
pub(crate) fn names_with_attribute(directive: &ast::Directive, attribute: &str) -> Option<String> {
    let text = directive.text.replace(' ', "");
    let (attributes, names) = text.strip_prefix("attributes")?.split_once("::")?;
    attributes.split(',').any(|it| it == attribute).then(|| names.to_owned())
}

impl Declarations<'_, '_> {
    pub(super) fn attributes_directives(&mut self, part: &ast::SpecificationPart) {
        for statement in part {
            let ast::Declaration::Directive(directive) = &statement.kind else { continue };
            if let Some(names) = names_with_attribute(directive, "weak") {
                names.split(',').for_each(|name| self.make_weak(name, statement.span));
            }
            for (attribute, fact) in INLINING {
                let Some(names) = names_with_attribute(directive, attribute) else { continue };
                for name in names.split(',') {
                    let procedure =
                        self.named_by_directive(name).filter(|&id| self.env.program[id].as_procedure().is_some());
                    if let Some(id) = procedure.filter(|&id| has_global_symbol(self.env.program, id)) {
                        self.env.program[id].facts |= fact;
                    }
                }
            }
        }
    }

    fn named_by_directive(&mut self, name: &str) -> Option<SymbolId> {
        // In a function, the name alone would be that of the result.
        let own = self.env.names().procedures.iter().copied().find(|&id| *self.env.program[id].name == *name);
        own.or_else(|| self.env.find(name))
    }

    fn make_weak(&mut self, name: &str, span: Span) {
        match self.named_by_directive(name).filter(|&id| has_global_symbol(self.env.program, id)) {
            Some(id) => self.env.program[id].facts |= Facts::WEAK,
            // A module file leaves out private entities.
            None if self.env.is_compiled() => {}
            None => {
                let message =
                    format!("'{name}' is neither a procedure nor a variable of a module, so it cannot be WEAK");
                self.env.report(Diagnostic::warning("ignored-directive", span, message));
            }
        }
    }
}

fn has_global_symbol(program: &Program, id: SymbolId) -> bool {
    let entity = &program[id];
    match entity.as_object() {
        Some(_) => {
            matches!(program[entity.scope].kind, ScopeKind::Module | ScopeKind::Submodule)
                && !entity.has(Attributes::PARAMETER)
        }
        None => {
            entity.as_procedure().is_some() && !entity.attributes.intersects(Attributes::DUMMY | Attributes::POINTER)
        }
    }
}
