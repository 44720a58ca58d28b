//! IGNORE_TKR and NO_ARG_CHECK, with which MPI modules and the like accept a buffer of any type, kind and rank.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Attributes, Facts, SymbolId};

use super::Declarations;
use super::directive::names_with_attribute;

/// The list of a directive that is one of these, without blanks.
pub(crate) fn unchecked_dummies(directive: &ast::Directive) -> Option<String> {
    match directive.text.replace(' ', "").strip_prefix("ignore_tkr") {
        Some(list) => Some(list.trim_start_matches("::").to_owned()),
        None => names_with_attribute(directive, "no_arg_check"),
    }
}

/// `[(letters)] name`
fn item(text: &str) -> Option<(Facts, &str)> {
    let (letters, name) = match text.strip_prefix('(') {
        Some(rest) => rest.split_once(')')?,
        None => ("a", text),
    };
    let meaning = |letter| match letter {
        't' => Some(Facts::IGNORES_TYPE),
        'k' => Some(Facts::IGNORES_KIND),
        'r' => Some(Facts::IGNORES_RANK),
        'c' => Some(Facts::IGNORES_CONTIGUITY),
        'a' => Some(Facts::IGNORES_TYPE | Facts::IGNORES_KIND | Facts::IGNORES_RANK),
        'p' => Some(Facts::IGNORES_POINTER),
        // About device memory, which needs no check here.
        'd' | 'm' => Some(Facts::empty()),
        _ => None,
    };
    Some((letters.chars().map(meaning).collect::<Option<Facts>>()?, name))
}

impl Declarations<'_, '_> {
    /// Obeys a directive of a specification part, if it is one of these.
    pub(super) fn ignore_tkr_directive(&mut self, directive: &ast::Directive, span: Span) {
        let Some(list) = unchecked_dummies(directive) else { return };
        for written in list.trim_end_matches(',').split(',') {
            let dummies = self.env.names().table.iter().filter(|(_, id)| self.env.program[**id].has(Attributes::DUMMY));
            let named = |(ignored, name): (Facts, &str)| {
                dummies.filter(|(own, _)| name.is_empty() || ***own == *name).map(|(_, &id)| (id, ignored)).collect()
            };
            let found: Vec<(SymbolId, Facts)> = item(written).map(named).unwrap_or_default();
            if found.is_empty() {
                self.env.report(Diagnostic::warning(
                    "ignored-directive",
                    span,
                    format!("'{written}' does not name a dummy argument"),
                ));
            }
            for (dummy, ignored) in found {
                self.env.program[dummy].facts |= ignored;
            }
        }
    }
}
