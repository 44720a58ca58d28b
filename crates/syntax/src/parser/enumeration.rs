//! Interoperable enumerations and enumeration types.

use source::Diagnostic;

use super::attribute::Owner;
use super::classify::Key;
use super::nesting::Ending;
use super::{Parser, fail};
use crate::ast::{AttributeKind, Declaration, EnumDef, EnumKind, Expr, Name};

impl Parser<'_> {
    pub(super) fn enum_definition(&mut self) -> Option<Declaration> {
        let first = self.begin(Ending::Enum, |parser| match parser.after(",", Self::optional_bind)?.flatten() {
            None => parser.expected("', BIND(C)'"),
            Some(bind) if bind.name.is_some() => fail(bind.span, "an enumeration cannot have a binding label"),
            Some(_) => parser.after("::", Self::name),
        });
        let enumerators = self.enumerators(Ending::Enum);
        let end = self.end();
        first.map(|name| Declaration::Enum(EnumDef { kind: EnumKind::Interoperable, name, enumerators, end }))
    }

    pub(super) fn enumeration_type_definition(&mut self) -> Option<Declaration> {
        let first = self.begin(Ending::EnumerationType, |parser| {
            let (attributes, _) = parser.attributes(Owner::Type)?;
            match attributes.iter().find(|it| !matches!(it.kind, AttributeKind::Access(_))) {
                Some(other) => fail(other.span, "an enumeration type can only be PUBLIC or PRIVATE"),
                None => Ok((EnumKind::Ordered(attributes), parser.defining_name()?)),
            }
        });
        let enumerators = self.enumerators(Ending::EnumerationType);
        for value in enumerators.iter().filter_map(|(_, value)| value.as_ref()) {
            self.report(Diagnostic::error(value.span, "an enumerator of an enumeration type cannot be given a value"));
        }
        let end = self.end();
        first.map(|(kind, name)| Declaration::Enum(EnumDef { kind, name: Some(name), enumerators, end }))
    }

    fn enumerators(&mut self, ending: Ending) -> Vec<(Name, Option<Expr>)> {
        let (mut enumerators, mut is_empty) = (Vec::new(), true);
        while !self.at_end_of_block() {
            match self.key {
                Key::Directive => self.advance(),
                Key::Enumerator => {
                    is_empty = false;
                    let statement = self.statement(|parser| {
                        parser.eat("::");
                        parser.list(Self::name_with_value)
                    });
                    enumerators.extend(statement.into_iter().flat_map(|statement| statement.kind));
                }
                _ => self.foreign_statement(&format!("ENUMERATOR or END {ending}")),
            }
        }
        if is_empty && self.key == Key::End(Some(ending)) {
            self.report(Diagnostic::error(self.statement_span, "an enumeration needs at least one enumerator"));
        }
        enumerators
    }
}
