//! Definitions of derived types and of enumerations.

use source::Diagnostic;

use super::attribute::Owner;
use super::classify::{Key, SpecificationKey};
use super::nesting::Ending;
use super::{Parsed, Parser, fail};
use crate::ast::{Binding, ComponentDef, Declaration, DerivedTypeDef, Expr, Marker, Name, Stmt};
use crate::ast::{Overlay, TypeParamDef, TypeParamKind, TypeSpec};

/// What stands between the TYPE statement and CONTAINS or END TYPE.
#[derive(Default)]
struct ComponentPart {
    parameters: Vec<Stmt<TypeParamDef>>,
    sequence: Option<Marker>,
    private: Option<Marker>,
    components: Vec<Stmt<ComponentDef>>,
    overlays: Vec<(usize, Overlay)>,
}

impl Parser<'_> {
    pub(super) fn type_definition(&mut self) -> Option<Declaration> {
        let first = self.begin(Ending::Type, |parser| {
            let (attributes, _) = parser.attributes(Owner::Type)?;
            let name = parser.defining_name()?;
            Ok((attributes, name, parser.if_at("(", |parser| parser.parenthesized(Self::names))?.unwrap_or_default()))
        });
        let ComponentPart { parameters, sequence, private: private_components, components, overlays } =
            self.component_part();
        let (mut contains, mut private_bindings, mut bindings) = (None, None, Vec::new());
        if self.key == Key::Contains {
            self.innermost().has_contains = true;
            contains = Some(self.bare_statement());
            while !self.at_end_of_block() && self.key != Key::Contains {
                match self.key {
                    Key::Directive => self.advance(),
                    Key::Specification(SpecificationKey::Private) => {
                        self.lone_keyword(
                            "PRIVATE",
                            &mut private_bindings,
                            (!bindings.is_empty()).then_some("bindings"),
                        );
                    }
                    _ => bindings.extend(self.statement(Self::binding)),
                }
            }
        }
        let end = self.end();
        let (attributes, name, parameter_names) = first?;
        Some(Declaration::DerivedType(Box::new(DerivedTypeDef {
            name,
            attributes,
            parameter_names,
            parameters,
            sequence,
            private_components,
            components,
            overlays,
            contains,
            private_bindings,
            bindings,
            end,
        })))
    }

    fn component_part(&mut self) -> ComponentPart {
        let mut part = ComponentPart::default();
        while !self.at_end_of_block() {
            let earlier = (!part.components.is_empty()).then_some("components");
            match self.key {
                Key::Directive => self.advance(),
                Key::Union => self.union_of_type(&mut part.components, &mut part.overlays),
                Key::Sequence => self.lone_keyword("SEQUENCE", &mut part.sequence, earlier),
                Key::Specification(SpecificationKey::Private) => {
                    self.lone_keyword("PRIVATE", &mut part.private, earlier)
                }
                Key::Specification(SpecificationKey::Procedure) => part.components.extend(self.statement(|parser| {
                    parser.procedure_declaration(Owner::ProcedureComponent).map(ComponentDef::Procedure)
                })),
                Key::Specification(SpecificationKey::TypeDeclaration) => {
                    let Marker { label, span } = self.marker();
                    self.statement(|parser| {
                        let type_spec = parser.declared_type(false)?;
                        if let Some(kind) = parser.type_parameter_kind() {
                            if earlier.is_some() {
                                return fail(span, "type parameters must be declared before the components");
                            }
                            part.parameters.push(Stmt { label, span, kind: parser.type_parameters(type_spec, kind)? });
                        } else {
                            let kind = ComponentDef::Data(parser.type_declaration(type_spec, Owner::Component)?);
                            part.components.push(Stmt { label, span, kind });
                        }
                        Ok(())
                    });
                }
                _ => self.foreign_statement("a component, CONTAINS or END TYPE"),
            }
        }
        part
    }

    /// Passes a statement that cannot stand in a definition. The END of the definition may be what is missing.
    pub(super) fn foreign_statement(&mut self, wanted: &str) {
        self.report_structure(Diagnostic::error(self.statement_span, format!("expected {wanted}")));
        self.advance();
    }

    /// PRIVATE or SEQUENCE, which may appear once, and only before the `earlier` things.
    fn lone_keyword(&mut self, keyword: &str, place: &mut Option<Marker>, earlier: Option<&str>) {
        match earlier {
            _ if place.is_some() => self.skip_statement(format!("there is a {keyword} statement already")),
            Some(things) => self.skip_statement(format!("{keyword} must come before the {things}")),
            None => *place = Some(self.bare_statement()),
        }
    }

    fn type_parameter_kind(&mut self) -> Option<TypeParamKind> {
        let start = self.position;
        let kind = self.eat(",").then(|| self.one_of(&[("kind", TypeParamKind::Kind), ("len", TypeParamKind::Len)]));
        let kind = kind.flatten().filter(|_| self.eat("::"));
        if kind.is_none() {
            self.position = start;
        }
        kind
    }

    fn type_parameters(&mut self, type_spec: TypeSpec, kind: TypeParamKind) -> Parsed<TypeParamDef> {
        Ok(TypeParamDef { type_spec, kind, parameters: self.list(Self::name_with_value)? })
    }

    pub(super) fn name_with_value(&mut self) -> Parsed<(Name, Option<Expr>)> {
        Ok((self.name()?, self.after("=", Self::expr)?))
    }

    fn binding(&mut self) -> Parsed<Binding> {
        match self.key {
            Key::Final => {
                self.eat("::");
                self.names().map(Binding::Final)
            }
            Key::Specification(SpecificationKey::Generic) => self.generic_statement().map(Binding::Generic),
            Key::Specification(SpecificationKey::Procedure) => {
                let interface = self.if_at("(", |parser| parser.parenthesized(Self::name))?;
                let (attributes, has_colons) = self.attributes(Owner::Binding)?;
                let bindings = self.list(|parser| {
                    let name = parser.name()?;
                    if parser.at("=>") && !has_colons {
                        parser.extension("missing-colons", parser.statement_span, "'=>' in a binding without '::'");
                    }
                    Ok((name, parser.after("=>", Self::name)?))
                })?;
                Ok(Binding::Specific { interface, attributes, bindings })
            }
            _ => fail(self.statement_span, "expected PROCEDURE, GENERIC, FINAL or END TYPE"),
        }
    }
}
