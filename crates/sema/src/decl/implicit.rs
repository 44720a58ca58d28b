//! IMPLICIT statements.

use source::Span;
use syntax::ast;

use super::Declarations;

impl Declarations<'_, '_> {
    pub(super) fn implicit_none_statement(&mut self, types: bool, externals: bool, span: Span) {
        let rules = &mut self.env.names_mut().implicit;
        let is_repeated = rules.no_types || rules.no_externals;
        let follows_mapping = types && !rules.letters.is_empty();
        rules.no_types |= types;
        rules.no_externals |= externals;
        if is_repeated {
            self.env.error(span, "a scoping unit may have only one IMPLICIT NONE statement");
        } else if follows_mapping {
            self.env.error(span, "IMPLICIT NONE cannot follow an IMPLICIT statement");
        }
    }

    pub(super) fn implicit_statement(&mut self, specs: &[ast::ImplicitSpec], span: Span) {
        if self.env.names().implicit.no_types {
            return self.env.error(span, "an IMPLICIT statement cannot follow IMPLICIT NONE");
        }
        for spec in specs {
            let ty = self.exprs().type_spec(&spec.type_spec);
            for range in &spec.ranges {
                let letters = &mut self.env.names_mut().implicit.letters;
                let repeated = letters.iter().map(|it| it.0).find(|it| (range.first..=range.last).contains(it));
                letters.extend((range.first..=range.last).map(|letter| (letter, ty.clone())));
                if let Some(letter) = repeated {
                    self.env.error(range.span, format!("the letter '{}' already has an implicit type", letter as char));
                }
            }
        }
    }
}
