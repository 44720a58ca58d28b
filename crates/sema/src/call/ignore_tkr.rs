//! IGNORE_TKR and NO_ARG_CHECK, with which MPI modules and the like accept a buffer of any type, kind and rank.

use rustc_hash::FxHashMap;
use source::{Diagnostic, Span};
use syntax::ast;

use crate::checker::Checker;
use crate::tree::{Attributes, SymbolId, Type};

/// What is not checked of the actual argument.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ignored {
    ty: bool,
    kind: bool,
    pub rank: bool,
}

pub(crate) type IgnoredByDummy = FxHashMap<SymbolId, Ignored>;

/// The list of a directive that is one of these, without blanks.
pub(crate) fn unchecked_dummies(directive: &ast::Directive) -> Option<String> {
    let text = directive.text.replace(' ', "");
    let list = text.strip_prefix("ignore_tkr").or_else(|| text.strip_prefix("attributesno_arg_check::"))?;
    Some(list.trim_start_matches("::").to_owned())
}

/// `[(letters)] name`
fn item(text: &str) -> Option<(Ignored, &str)> {
    let (letters, name) = match text.strip_prefix('(') {
        Some(rest) => rest.split_once(')')?,
        None => ("a", text),
    };
    let has = |letter| letters.contains([letter, 'a']);
    // The other letters are about device memory and contiguity, which need no check here.
    let is_valid = letters.chars().all(|letter| "tkrdmcpa".contains(letter));
    is_valid.then_some((Ignored { ty: has('t'), kind: has('k'), rank: has('r') }, name))
}

impl Checker<'_> {
    /// Obeys a directive of a specification part, if it is one of these.
    pub(crate) fn ignore_tkr_directive(&mut self, directive: &ast::Directive, span: Span) {
        let Some(list) = unchecked_dummies(directive) else { return };
        for written in list.trim_end_matches(',').split(',') {
            let dummies = self.names().table.iter().filter(|(_, id)| self.program[**id].has(Attributes::DUMMY));
            let named = |(ignored, name): (Ignored, &str)| {
                dummies.filter(|(own, _)| name.is_empty() || ***own == *name).map(|(_, &id)| (id, ignored)).collect()
            };
            let found: Vec<(SymbolId, Ignored)> = item(written).map(named).unwrap_or_default();
            if found.is_empty() {
                self.report(Diagnostic::warning(
                    "ignored-directive",
                    span,
                    format!("'{written}' does not name a dummy argument"),
                ));
            }
            self.ignored.extend(found);
        }
    }

    pub(super) fn ignored_of(&self, dummy: SymbolId) -> Ignored {
        self.ignored.get(&dummy).copied().unwrap_or_default()
    }

    /// Whether a dummy data object can take an actual argument of this type.
    pub(super) fn accepts_type(&self, dummy: SymbolId, actual: Type) -> bool {
        let (ty, ignored) = (self.type_and_rank(dummy).0, self.ignored_of(dummy));
        let is_data = !matches!(actual, Type::Procedure | Type::Boz | Type::None);
        let differs_in_kind = ty.kind().is_some() && std::mem::discriminant(&ty) == std::mem::discriminant(&actual);
        self.is_type_compatible(ty, actual) || (ignored.ty && is_data) || (ignored.kind && differs_in_kind)
    }
}
