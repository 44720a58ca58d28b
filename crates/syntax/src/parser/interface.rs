//! Interface blocks, generic specifications and procedure declarations.

use super::attribute::Owner;
use super::classify::{Key, SpecificationKey, UnitKey};
use super::expr::DotWord;
use super::nesting::Ending;
use super::{Parsed, Parser, fail};
use crate::ast::{Access, Declaration, Generic, GenericKind, GenericSpec, InterfaceBlock, InterfaceItem};
use crate::ast::{ProcedureDeclaration, ProcedureInterface};

impl Parser<'_> {
    pub(super) fn interface_block(&mut self, is_abstract: bool) -> Option<Declaration> {
        let first = self.begin(Ending::Interface, |parser| {
            (!is_abstract && !parser.at_end()).then(|| parser.generic_spec()).transpose()
        });
        let mut items = Vec::new();
        loop {
            let at_end = self.at_end_of_block();
            match self.key {
                Key::Directive => self.advance(),
                Key::Unit(UnitKey::Subprogram(ending)) => {
                    items.extend(self.subprogram(ending).map(|body| InterfaceItem::Body(Box::new(body))));
                }
                Key::ModuleProcedure | Key::Specification(SpecificationKey::Procedure) => {
                    let module = self.key == Key::ModuleProcedure;
                    let names = self.statement(|parser| {
                        if matches!(first, Some(None)) {
                            return fail(parser.statement_span, "only a generic interface can list procedures");
                        }
                        parser.eat("::");
                        parser.names()
                    });
                    items.extend(names.map(|names| InterfaceItem::Procedures { module, names }));
                }
                _ if at_end => break,
                _ => self.foreign_statement("a subroutine, a function or END INTERFACE"),
            }
        }
        let (end, ()) = self.end_with(|parser| {
            let Some(written) = (!parser.at_end()).then(|| parser.generic_spec()).transpose()? else { return Ok(()) };
            match &first {
                Some(Some(spec)) if spec.kind != written.kind => {
                    fail(written.span, format!("'{}' is not the name of the interface '{}'", written.kind, spec.kind))
                }
                Some(None) => fail(
                    written.span,
                    format!("'{}' cannot be the name of the interface, which has none", written.kind),
                ),
                _ => Ok(()),
            }
        });
        Some(Declaration::Interface(InterfaceBlock { is_abstract, generic: first?, items, end }))
    }

    pub(super) fn generic_spec(&mut self) -> Parsed<GenericSpec> {
        use GenericKind::{ReadFormatted, ReadUnformatted, WriteFormatted, WriteUnformatted};
        let start = self.position;
        let name = self.name()?;
        let form = |formatted, unformatted| {
            move |parser: &mut Self| {
                let kind = parser.one_of(&[("formatted", formatted), ("unformatted", unformatted)]);
                kind.map_or_else(|| parser.expected("FORMATTED or UNFORMATTED"), Ok)
            }
        };
        let kind = match name.as_str() {
            _ if !self.at("(") => GenericKind::Name(name.text),
            "operator" => self.parenthesized(Self::generic_operator)?,
            "assignment" => self.parenthesized(|parser| parser.expect("=").map(|()| GenericKind::Assignment))?,
            "read" => self.parenthesized(form(ReadFormatted, ReadUnformatted))?,
            "write" => self.parenthesized(form(WriteFormatted, WriteUnformatted))?,
            _ => GenericKind::Name(name.text),
        };
        Ok(GenericSpec { kind, span: self.span_from(start) })
    }

    pub(super) fn generic_operator(&mut self) -> Parsed<GenericKind> {
        let (kind, end) = match (self.symbolic_operator(), self.dot_word(self.position)) {
            (Some((op, end)), _) | (_, Some((DotWord::Binary(op), end))) => (GenericKind::Operator(op), end),
            (_, Some((DotWord::Not, end))) => (GenericKind::Not, end),
            (_, Some((DotWord::Defined, end))) => {
                self.operators.insert(self.ident(self.position + 1, end - 1));
                (GenericKind::DefinedOperator(self.operator_name(self.position, end).text), end)
            }
            _ => return self.expected("an operator"),
        };
        self.move_to(end);
        Ok(kind)
    }

    pub(super) fn generic_statement(&mut self) -> Parsed<Generic> {
        let access = self.after(",", |parser| {
            let access = parser.one_of(&[("public", Access::Public), ("private", Access::Private)]);
            access.map_or_else(|| parser.expected("PUBLIC or PRIVATE"), Ok)
        })?;
        self.expect("::")?;
        let spec = self.generic_spec()?;
        self.expect("=>")?;
        Ok(Generic { access, spec, names: self.names()? })
    }

    pub(super) fn procedure_declaration(&mut self, owner: Owner) -> Parsed<ProcedureDeclaration> {
        let interface = self.parenthesized(|parser| {
            let is_last = |index: Option<usize>| index.is_some_and(|next| parser.byte(next) == b')');
            // A procedure may be named `type`, `class`, `byte` or `unsigned`.
            let is_name = matches!(
                &parser.text[parser.position..parser.name_end(parser.position)],
                b"type" | b"class" | b"byte" | b"unsigned"
            );
            if parser.at(")") {
                Ok(None)
            } else if is_last(parser.after_declared_type(parser.position))
                && !(is_name && is_last(parser.after_name(parser.position)))
            {
                Ok(Some(ProcedureInterface::Type(parser.declared_type(false)?)))
            } else {
                Ok(Some(ProcedureInterface::Name(parser.name()?)))
            }
        })?;
        let (attributes, _) = self.attributes(owner)?;
        let entities = self.list(|parser| Ok((parser.name()?, parser.after("=>", Self::variable)?)))?;
        Ok(ProcedureDeclaration { interface, attributes, entities })
    }
}
