//! PUBLIC and PRIVATE.

use source::Span;
use syntax::ast;
use tree::ScopeKind;

use super::Declarations;

impl Declarations<'_, '_> {
    pub(super) fn access_statement(&mut self, access: ast::Access, specs: &[ast::GenericSpec], span: Span) {
        if specs.is_empty() && self.is_in_module_specification(span) {
            self.env.names_mut().is_private_by_default = access == ast::Access::Private;
        }
        specs.iter().for_each(|spec| self.set_access(&spec.kind.to_string(), access, spec.span));
    }

    pub(super) fn set_access(&mut self, name: &str, access: ast::Access, span: Span) {
        if self.is_in_module_specification(span)
            && self.env.names_mut().access.insert(name.into(), access).is_some_and(|earlier| earlier != access)
        {
            self.env.error(span, format!("'{name}' cannot be both PUBLIC and PRIVATE"));
        }
    }

    fn is_in_module_specification(&mut self, span: Span) -> bool {
        let is_module = self.env.program[self.env.scope].kind == ScopeKind::Module;
        if !is_module {
            self.env.error(span, "PUBLIC and PRIVATE may appear only in the specification part of a module");
        }
        is_module
    }
}
