//! Type declarations, and the USE, IMPORT, IMPLICIT and PARAMETER statements.

use super::attribute::Owner;
use super::{Parsed, Parser, fail};
use crate::ast::{Attribute, AttributeKind, Declaration, Entity, GenericKind, ImplicitSpec, Import, Initializer};
use crate::ast::{LetterRange, ModuleNature, TypeDeclaration, TypeSpec, TypeSpecKind, Use, UseItem};
use crate::characters::starts_name;

impl Parser<'_> {
    pub(super) fn type_declaration(&mut self, type_spec: TypeSpec, owner: Owner) -> Parsed<TypeDeclaration> {
        if self.at_comma_before_entities() {
            // Only `character*8, a, b` is standard.
            if self.after_keyword(self.key_start, "character").is_none_or(|next| self.byte(next) != b'*') {
                self.extension("missing-colons", self.next_token_span(), "a comma between the type and the names");
            }
            self.eat(",");
        }
        let (attributes, has_colons) = self.attributes(owner)?;
        let entities = self.list(|parser| parser.entity(has_colons))?;
        Ok(TypeDeclaration { type_spec, attributes, entities })
    }

    /// A word that is followed by a name is an attribute whose `::` was forgotten.
    fn at_comma_before_entities(&self) -> bool {
        let has_colons =
            || self.find_outside_brackets(self.position, |index| self.text[index..].starts_with(b"::")).is_some();
        let is_last_word = |end: usize| !starts_name(self.byte(self.after_blank(end)));
        self.at(",") && !has_colons() && self.after_name(self.after_blank(self.position + 1)).is_some_and(is_last_word)
    }

    pub(super) fn entity(&mut self, has_colons: bool) -> Parsed<Entity> {
        let mut entity = self.coarray_entity()?;
        entity.length = self.after("*", Self::star_length)?;
        if entity.length.is_some() && entity.shape.is_none() && self.at("(") {
            let shape = self.shape()?;
            self.extension("misplaced-entity-length", shape.span, "bounds after the length");
            entity.shape = Some(shape);
        }
        let start = self.position;
        if self.at("=") && !has_colons {
            // Elsewhere, fixed form would make it an assignment.
            if self.innermost().ending != super::nesting::Ending::Type {
                return fail(self.next_token_span(), "a declaration with an initial value needs '::' before its names");
            }
            self.extension("missing-colons", self.next_token_span(), "a default value without '::'");
        }
        entity.initializer = match self.peek() {
            b'=' if self.eat("=>") => Some(Initializer::Pointer(self.variable()?)),
            b'=' => self.after("=", Self::expr)?.map(Initializer::Value),
            b'/' => {
                let values = self.data_values()?;
                self.extension("slash-initialization", self.span_from(start), "an initial value between slashes");
                Some(Initializer::Data(values))
            }
            _ => None,
        };
        Ok(entity)
    }

    pub(super) fn use_statement(&mut self) -> Parsed<Declaration> {
        let nature = self.after(",", |parser| {
            let natures = [("intrinsic", ModuleNature::Intrinsic), ("non_intrinsic", ModuleNature::NonIntrinsic)];
            parser.one_of(&natures).map_or_else(|| parser.expected("INTRINSIC or NON_INTRINSIC"), Ok)
        })?;
        if !self.eat("::") && nature.is_some() {
            return self.expected("'::'");
        }
        let mut statement = Use { nature, module: self.name()?, only: false, items: Vec::new() };
        if self.eat(",") {
            statement.only = self.keyword_before("only", b':');
            if !(statement.only && self.at_end()) {
                statement.items = self.list(|parser| parser.use_item(statement.only))?;
            }
        }
        Ok(Declaration::Use(statement))
    }

    fn use_item(&mut self, only: bool) -> Parsed<UseItem> {
        use GenericKind::{DefinedOperator, Name};
        let first = self.generic_spec()?;
        match self.after("=>", Self::generic_spec)? {
            None if only => Ok(UseItem { local: None, remote: first }),
            None => fail(first.span, "expected 'local => name' or, before the list, 'ONLY:'"),
            Some(remote) => match (&first.kind, &remote.kind) {
                (Name(_), Name(_)) | (DefinedOperator(_), DefinedOperator(_)) => {
                    Ok(UseItem { local: Some(first), remote })
                }
                _ => fail(first.span.to(remote.span), "only two names or two defined operators can form a renaming"),
            },
        }
    }

    pub(super) fn import_statement(&mut self) -> Parsed<Declaration> {
        let import = if self.at_end() {
            Import::Names(Vec::new())
        } else if !self.eat(",") {
            self.eat("::");
            Import::Names(self.names()?)
        } else if self.keyword_before("only", b':') {
            Import::Only(self.names()?)
        } else {
            let import = self.one_of(&[("none", Import::None), ("all", Import::All)]);
            import.map_or_else(|| self.expected("ONLY, NONE or ALL"), Ok)?
        };
        Ok(Declaration::Import(import))
    }

    pub(super) fn implicit_statement(&mut self) -> Parsed<Declaration> {
        if self.keyword("none") {
            return self.implicit_none();
        }
        let specs = self.list(|parser| {
            let type_spec = parser.declared_type(true)?;
            Ok(ImplicitSpec { type_spec, ranges: parser.parenthesized(|parser| parser.list(Self::letter_range))? })
        });
        specs.map(Declaration::Implicit)
    }

    fn implicit_none(&mut self) -> Parsed<Declaration> {
        let (mut types, mut externals) = (false, false);
        let mut item = |parser: &mut Self| {
            let span = parser.next_token_span();
            let given = match parser.one_of(&[("type", true), ("external", false)]) {
                Some(true) => &mut types,
                Some(false) => &mut externals,
                None => return parser.expected("TYPE or EXTERNAL"),
            };
            if std::mem::replace(given, true) { fail(span, "this word is in the list already") } else { Ok(()) }
        };
        if self.at("(") {
            self.parenthesized(|parser| if parser.at(")") { Ok(Vec::new()) } else { parser.list(&mut item) })?;
        }
        Ok(Declaration::ImplicitNone { types: types || !externals, externals })
    }

    fn letter_range(&mut self) -> Parsed<LetterRange> {
        let letter = |parser: &mut Self| match parser.peek() {
            letter @ (b'a'..=b'z' | b'$') if parser.name_end(parser.position) == parser.position + 1 => {
                parser.move_to(parser.position + 1);
                Ok(letter)
            }
            _ => parser.expected("a letter"),
        };
        let start = self.position;
        let first = letter(self)?;
        let last = self.after("-", letter)?.unwrap_or(first);
        let span = self.span_from(start);
        if first > last || first == b'$' && last != first {
            return fail(span, "the letters of a range must be in alphabetical order");
        }
        Ok(LetterRange { first, last, span })
    }

    pub(super) fn parameter_statement(&mut self) -> Parsed<Declaration> {
        let definition = |parser: &mut Self| {
            let name = parser.name()?;
            parser.expect("=")?;
            Ok((name, parser.expr()?))
        };
        // Only in fixed form could it be an assignment.
        if self.at("(") || self.fixed_form && !self.may_lack_parentheses() {
            return self.parenthesized(|parser| parser.list(definition)).map(Declaration::Parameter);
        }
        self.extension("old-style-parameter", self.statement_span, "PARAMETER without parentheses");
        self.list(definition).map(Declaration::Parameter)
    }

    /// For a PARAMETER statement. An assignment has no comma outside parentheses.
    pub(super) fn may_lack_parentheses(&self) -> bool {
        let is_comma = |index: usize| self.text[index] == b',';
        self.options.allows_parameter_without_parentheses()
            || self.find_outside_brackets(self.position, is_comma).is_some_and(is_comma)
    }

    /// `parameter n = 1` gives a name the type of its value, as `typeof(1), parameter :: n = 1` would.
    pub(super) fn typeless_constant((name, value): (crate::ast::Name, crate::ast::Expr)) -> Declaration {
        let type_spec = TypeSpec { span: value.span, kind: TypeSpecKind::TypeOf(Box::new(value.clone())) };
        let attributes = vec![Attribute { kind: AttributeKind::Parameter, span: name.span }];
        let initializer = Some(Initializer::Value(value));
        let entities = vec![Entity { name, shape: None, coshape: None, length: None, initializer }];
        Declaration::Type(TypeDeclaration { type_spec, attributes, entities })
    }
}
