//! Attributes, and the statements that give one.

use super::{Parsed, Parser, fail};
use crate::ast::{Access, ArraySpec, Attribute, AttributeKind, AttributeStatement, Bind, Declaration, Dimension};
use crate::ast::{Entity, Intent, UpperBound};

/// The kinds of statement that have a list of attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Entity,
    Component,
    Procedure,
    ProcedureComponent,
    Binding,
    Type,
}

impl Owner {
    fn allows(self, attribute: &AttributeKind) -> bool {
        use AttributeKind as A;
        use Owner::*;
        let owners: &[Owner] = match attribute {
            A::Access(_) => return true,
            A::Abstract | A::Extends(_) => &[Type],
            A::Allocatable | A::Codimension(_) | A::Contiguous | A::Dimension(_) => &[Entity, Component],
            A::Asynchronous | A::External | A::Intrinsic | A::Parameter | A::Target | A::Value | A::Volatile => {
                &[Entity]
            }
            A::Rank(_) | A::Automatic => &[Entity],
            A::Bind(_) => &[Entity, Procedure, Type],
            A::Deferred | A::NonOverridable => &[Binding],
            A::Intent(_) | A::Optional | A::Protected | A::Save => &[Entity, Procedure],
            A::NoPass | A::Pass(_) => &[ProcedureComponent, Binding],
            A::Pointer => &[Entity, Component, Procedure, ProcedureComponent],
        };
        owners.contains(&self)
    }

    fn description(self) -> &'static str {
        match self {
            Owner::Entity => "a type declaration",
            Owner::Component | Owner::ProcedureComponent => "this component definition",
            Owner::Procedure => "a procedure declaration",
            Owner::Binding => "a type-bound procedure",
            Owner::Type => "a type definition",
        }
    }
}

const PLAIN_ATTRIBUTES: [(&str, AttributeKind); 19] = [
    ("parameter", AttributeKind::Parameter),
    ("allocatable", AttributeKind::Allocatable),
    ("optional", AttributeKind::Optional),
    ("pointer", AttributeKind::Pointer),
    ("target", AttributeKind::Target),
    ("external", AttributeKind::External),
    ("intrinsic", AttributeKind::Intrinsic),
    ("private", AttributeKind::Access(Access::Private)),
    ("public", AttributeKind::Access(Access::Public)),
    ("save", AttributeKind::Save),
    ("abstract", AttributeKind::Abstract),
    ("asynchronous", AttributeKind::Asynchronous),
    ("contiguous", AttributeKind::Contiguous),
    ("deferred", AttributeKind::Deferred),
    ("non_overridable", AttributeKind::NonOverridable),
    ("nopass", AttributeKind::NoPass),
    ("protected", AttributeKind::Protected),
    ("value", AttributeKind::Value),
    ("volatile", AttributeKind::Volatile),
];

/// The names of two attributes that say the opposite of each other.
fn opposites(one: &AttributeKind, other: &AttributeKind) -> Option<&'static str> {
    use AttributeKind::{Access, NoPass, Pass};
    match (one, other) {
        (Access(one), Access(other)) if one != other => Some("PUBLIC and PRIVATE"),
        (Pass(_), NoPass) | (NoPass, Pass(_)) => Some("PASS and NOPASS"),
        _ => None,
    }
}

impl Parser<'_> {
    /// `[[, attribute]... ::]`. Also tells whether the `::` was there.
    pub(super) fn attributes(&mut self, owner: Owner) -> Parsed<(Vec<Attribute>, bool)> {
        let mut attributes = Vec::new();
        while self.eat(",") {
            let word = self.ident(self.position, self.name_end(self.position));
            let attribute = self.attribute()?;
            if !owner.allows(&attribute.kind) {
                let (word, owner) = (word.to_ascii_uppercase(), owner.description());
                return fail(attribute.span, format!("the attribute {word} is not allowed in {owner}"));
            }
            if let Some(pair) =
                attributes.iter().find_map(|earlier: &Attribute| opposites(&earlier.kind, &attribute.kind))
            {
                return fail(attribute.span, format!("{pair} exclude each other"));
            }
            attributes.push(attribute);
        }
        let has_colons = self.eat("::");
        if !has_colons && !attributes.is_empty() {
            return self.expected("'::' after the attributes");
        }
        Ok((attributes, has_colons))
    }

    fn attribute(&mut self) -> Parsed<Attribute> {
        let start = self.position;
        let kind = if self.keyword("intent") {
            AttributeKind::Intent(self.parenthesized(|parser| {
                let intents = [("in out", Intent::InOut), ("in", Intent::In), ("out", Intent::Out)];
                parser.one_of(&intents).map_or_else(|| parser.expected("IN, OUT or INOUT"), Ok)
            })?)
        } else if self.keyword("dimension") {
            AttributeKind::Dimension(self.shape()?)
        } else if let Some(kind) = self.one_of(&PLAIN_ATTRIBUTES) {
            kind
        } else if let Some(bind) = self.optional_bind()? {
            AttributeKind::Bind(bind)
        } else if self.keyword("codimension") {
            AttributeKind::Codimension(self.coshape()?)
        } else if self.keyword("extends") {
            AttributeKind::Extends(self.parenthesized(Self::name)?)
        } else if self.keyword("pass") {
            AttributeKind::Pass(self.if_at("(", |parser| parser.parenthesized(Self::name))?)
        } else if self.options.dec.storage_attributes
            && let Some(kind) = self.one_of(&[("automatic", AttributeKind::Automatic), ("static", AttributeKind::Save)])
        {
            self.extension("dec-static", self.span_from(start), "AUTOMATIC or STATIC");
            kind
        } else if self.keyword("rank") {
            AttributeKind::Rank(self.parenthesized(Self::boxed_expr)?)
        } else {
            return self.expected("an attribute");
        };
        Ok(Attribute { kind, span: self.span_from(start) })
    }

    pub(super) fn optional_bind(&mut self) -> Parsed<Option<Bind>> {
        let start = self.position;
        if !self.keyword("bind") {
            return Ok(None);
        }
        let (mut name, mut is_defined_in_c) = (None, false);
        self.parenthesized(|parser| {
            parser.expect_keyword("c")?;
            while !is_defined_in_c && parser.eat(",") {
                if name.is_none() && parser.keyword_before("name", b'=') {
                    name = Some(parser.boxed_expr()?);
                } else if parser.keyword("cdefined") {
                    is_defined_in_c = true;
                } else {
                    return parser.expected("'name='");
                }
            }
            Ok(())
        })?;
        Ok(Some(Bind { name, is_defined_in_c, span: self.span_from(start) }))
    }

    pub(super) fn shape(&mut self) -> Parsed<ArraySpec> {
        let start = self.position;
        let dimensions =
            self.parenthesized(|parser| if parser.eat("..") { Ok(Vec::new()) } else { parser.list(Self::dimension) })?;
        Ok(ArraySpec { dimensions, span: self.span_from(start) })
    }

    pub(super) fn coshape(&mut self) -> Parsed<ArraySpec> {
        let start = self.position;
        let dimensions = self.enclosed("[", "]", |parser| parser.list(Self::dimension))?;
        Ok(ArraySpec { dimensions, span: self.span_from(start) })
    }

    fn dimension(&mut self) -> Parsed<Dimension> {
        if self.eat("*") {
            return Ok(Dimension { lower: None, upper: UpperBound::Star });
        } else if self.eat(":") {
            return Ok(Dimension { lower: None, upper: UpperBound::Colon });
        }
        let first = self.expr()?;
        if !self.eat(":") {
            return Ok(Dimension { lower: None, upper: UpperBound::Explicit(first) });
        }
        let upper = match self.eat("*") {
            true => UpperBound::Star,
            false => self.optional_bound()?.map_or(UpperBound::Colon, UpperBound::Explicit),
        };
        Ok(Dimension { lower: Some(first), upper })
    }

    pub(super) fn plain_entity(&mut self) -> Parsed<Entity> {
        Ok(Entity { name: self.name()?, shape: None, coshape: None, length: None, initializer: None })
    }

    /// A name with its shape, if it has one.
    pub(super) fn array_entity(&mut self) -> Parsed<Entity> {
        let entity = self.plain_entity()?;
        Ok(Entity { shape: self.if_at("(", Self::shape)?, ..entity })
    }

    /// A name with its shape and coshape, if it has them.
    pub(super) fn coarray_entity(&mut self) -> Parsed<Entity> {
        let entity = self.array_entity()?;
        Ok(Entity { coshape: self.if_at("[", Self::coshape)?, ..entity })
    }

    pub(super) fn attribute_statement(&mut self) -> Parsed<Declaration> {
        use AttributeKind::{Allocatable, Bind, Pointer, Save, Target};
        let attribute = self.attribute()?;
        if matches!(attribute.kind, Pointer) && self.at("(") {
            return self.cray_pointers();
        }
        let (mut entities, mut common_blocks) = (Vec::new(), Vec::new());
        if !(matches!(attribute.kind, Save) && self.at_end()) {
            self.eat("::");
            self.list(|parser| {
                match attribute.kind {
                    Save | Bind(_) if parser.at("/") => common_blocks.push(parser.enclosed("/", "/", Self::name)?),
                    Allocatable | Target => entities.push(parser.coarray_entity()?),
                    Pointer => entities.push(parser.array_entity()?),
                    _ => entities.push(parser.plain_entity()?),
                }
                Ok(())
            })?;
        }
        Ok(Declaration::Attribute(AttributeStatement { attribute, entities, common_blocks }))
    }

    pub(super) fn dimension_statement(&mut self) -> Parsed<Declaration> {
        self.eat("::");
        let entities = self.list(|parser| {
            let entity = parser.plain_entity()?;
            Ok(Entity { shape: Some(parser.shape()?), coshape: parser.if_at("[", Self::coshape)?, ..entity })
        });
        entities.map(Declaration::Dimension)
    }

    pub(super) fn codimension_statement(&mut self) -> Parsed<Declaration> {
        self.eat("::");
        let entities = self.list(|parser| {
            let entity = parser.plain_entity()?;
            Ok(Entity { coshape: Some(parser.coshape()?), ..entity })
        });
        entities.map(Declaration::Codimension)
    }

    pub(super) fn access_statement(&mut self, access: Access) -> Parsed<Declaration> {
        if self.at_end() {
            return Ok(Declaration::Access(access, Vec::new()));
        }
        self.eat("::");
        Ok(Declaration::Access(access, self.list(Self::generic_spec)?))
    }
}
