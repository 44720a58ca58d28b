//! IGNORE_TKR and NO_ARG_CHECK, with which MPI modules and the like accept a buffer of any type, kind and rank.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Attributes, Facts, SymbolId, Type};

use crate::checker::Checker;
use crate::decl::names_with_attribute;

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
        // About device memory and pointers, which need no check here.
        'd' | 'm' | 'p' => Some(Facts::empty()),
        _ => None,
    };
    Some((letters.chars().map(meaning).collect::<Option<Facts>>()?, name))
}

impl Checker<'_> {
    /// Obeys a directive of a specification part, if it is one of these.
    pub(crate) fn ignore_tkr_directive(&mut self, directive: &ast::Directive, span: Span) {
        let Some(list) = unchecked_dummies(directive) else { return };
        for written in list.trim_end_matches(',').split(',') {
            let dummies = self.names().table.iter().filter(|(_, id)| self.program[**id].has(Attributes::DUMMY));
            let named = |(ignored, name): (Facts, &str)| {
                dummies.filter(|(own, _)| name.is_empty() || ***own == *name).map(|(_, &id)| (id, ignored)).collect()
            };
            let found: Vec<(SymbolId, Facts)> = item(written).map(named).unwrap_or_default();
            if found.is_empty() {
                self.report(Diagnostic::warning(
                    "ignored-directive",
                    span,
                    format!("'{written}' does not name a dummy argument"),
                ));
            }
            for (dummy, ignored) in found {
                self.program[dummy].facts |= ignored;
            }
        }
    }

    /// A number that is passed by value travels as its own type, so nothing of that can be ignored.
    pub(super) fn ignores(&self, dummy: SymbolId, what: Facts) -> bool {
        let entity = &self.program[dummy];
        entity.is(what) && !(entity.has(Attributes::VALUE) && self.type_and_rank(dummy).0.kind().is_some())
    }

    /// Whether a dummy data object can take an actual argument of this type.
    pub(super) fn accepts_type(&self, dummy: SymbolId, actual: Type) -> bool {
        let ty = self.type_and_rank(dummy).0;
        let is_data = !matches!(actual, Type::Procedure | Type::Boz | Type::None);
        let differs_in_kind = ty.kind().is_some() && std::mem::discriminant(&ty) == std::mem::discriminant(&actual);
        self.is_type_compatible(ty, actual)
            || (self.ignores(dummy, Facts::IGNORES_TYPE) && is_data)
            || (self.ignores(dummy, Facts::IGNORES_KIND) && differs_in_kind)
    }
}
