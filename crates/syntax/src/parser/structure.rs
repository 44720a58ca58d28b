//! DEC's STRUCTURE and RECORD. A structure is read as a SEQUENCE type, and the maps of its unions as runs of components.

use super::attribute::Owner;
use super::classify::{Key, SpecificationKey};
use super::expr::DotWord;
use super::nesting::Ending;
use super::{Parsed, Parser, fail};
use crate::ast::{ComponentDef, Declaration, DerivedTypeDef, DerivedTypeSpec, Entity, Marker, Name, Overlay};
use crate::ast::{SpecificationPart, Stmt, TypeDeclaration, TypeSpec, TypeSpecKind};
use crate::characters::{is_blank, starts_name};

/// What a structure has so far.
struct Fields {
    /// For the names of what has none.
    stem: String,
    unnamed: usize,
    components: Vec<Stmt<ComponentDef>>,
    overlays: Vec<(usize, Overlay)>,
}

impl Fields {
    fn new_name(&mut self, span: source::Span) -> Name {
        self.unnamed += 1;
        Name { text: format!("{}${}", self.stem, self.unnamed).as_str().into(), span }
    }

    fn mark(&mut self, overlay: Overlay) {
        self.overlays.push((self.components.len(), overlay));
    }
}

fn record_type(name: Name) -> TypeSpec {
    TypeSpec { span: name.span, kind: TypeSpecKind::Derived(DerivedTypeSpec { name, parameters: Vec::new() }) }
}

impl Parser<'_> {
    /// Adds its definition to the part, after those of the structures and constants that are declared inside it.
    pub(super) fn structure(&mut self, part: &mut SpecificationPart) {
        self.structure_within(None, part);
    }

    fn structure_within(&mut self, mut outer: Option<&mut Fields>, part: &mut SpecificationPart) {
        let Marker { label, span } = self.marker();
        self.note_records("STRUCTURE");
        let first = self.begin(Ending::Structure, |parser| {
            let name = parser.if_at("/", |parser| parser.enclosed("/", "/", Self::name))?;
            match (name, &mut outer) {
                (_, Some(_)) if parser.at_end() => parser.expected("the names of the fields that are such structures"),
                (name, Some(outer)) => Ok((name.unwrap_or_else(|| outer.new_name(span)), parser.fields(outer, false)?)),
                (Some(name), None) => Ok((name, Vec::new())),
                (None, None) => parser.expected("'/NAME/'"),
            }
        });
        let stem = first.as_ref().map(|(name, _)| name.to_string()).unwrap_or_default();
        let mut fields = Fields { stem, unnamed: 0, components: Vec::new(), overlays: Vec::new() };
        self.field_declarations(&mut fields, part);
        let end = self.end();
        let Some((name, entities)) = first else { return };
        if let Some(outer) = outer.filter(|_| !entities.is_empty()) {
            let declaration =
                TypeDeclaration { type_spec: record_type(name.clone()), attributes: Vec::new(), entities };
            outer.components.push(Stmt { label: None, span, kind: ComponentDef::Data(declaration) });
        }
        let definition = DerivedTypeDef {
            name,
            attributes: Vec::new(),
            parameter_names: Vec::new(),
            parameters: Vec::new(),
            sequence: Some(Marker { label: None, span }),
            private_components: None,
            components: fields.components,
            overlays: fields.overlays,
            contains: None,
            private_bindings: None,
            bindings: Vec::new(),
            end,
        };
        part.push(Stmt { label, span, kind: Declaration::DerivedType(Box::new(definition)) });
    }

    fn field_declarations(&mut self, fields: &mut Fields, part: &mut SpecificationPart) {
        while !self.at_end_of_block() {
            match self.key {
                Key::Directive => self.advance(),
                Key::Union => self.union(fields, part),
                Key::Specification(SpecificationKey::Structure) => self.structure_within(Some(fields), part),
                Key::Specification(SpecificationKey::Parameter) => {
                    self.specification(SpecificationKey::Parameter, part)
                }
                Key::Specification(SpecificationKey::Record) => {
                    let Some(Stmt { label, span, kind }) = self.statement(Self::records) else { continue };
                    fields.components.extend(kind.into_iter().map(|it| Stmt {
                        label,
                        span,
                        kind: ComponentDef::Data(it),
                    }));
                }
                Key::Specification(SpecificationKey::TypeDeclaration) => {
                    let statement = self.statement(|parser| {
                        let type_spec = parser.declared_type(false)?;
                        let (attributes, has_colons) = parser.attributes(Owner::Component)?;
                        let entities = parser.fields(fields, has_colons)?;
                        Ok(ComponentDef::Data(TypeDeclaration { type_spec, attributes, entities }))
                    });
                    fields.components.extend(statement);
                }
                _ => self.foreign_statement("a field, a UNION or an END"),
            }
        }
    }

    /// `%FILL` is a field with no name.
    fn fields(&mut self, fields: &mut Fields, has_colons: bool) -> Parsed<Vec<Entity>> {
        if self.at_end()
            && self.innermost().ending == Ending::Structure
            && self.text[self.key_start..].starts_with(b"structure")
        {
            return Ok(Vec::new());
        }
        self.list(|parser| {
            let is_filler = parser.eat("%");
            let entity = parser.entity(has_colons)?;
            match is_filler {
                false => Ok(entity),
                true if entity.name.text != "fill" => fail(entity.name.span, "expected 'FILL' after '%'"),
                true if entity.initializer.is_some() => fail(entity.name.span, "%FILL cannot have an initial value"),
                true => Ok(Entity { name: fields.new_name(entity.name.span), ..entity }),
            }
        })
    }

    pub(super) fn union_of_type(
        &mut self,
        components: &mut Vec<Stmt<ComponentDef>>,
        overlays: &mut Vec<(usize, Overlay)>,
    ) {
        let (stem, mut nested) = ("fill".to_owned(), SpecificationPart::new());
        let (unnamed, span) = (components.iter().map(|it| it.kind.count()).sum(), self.statement_span);
        let mut fields =
            Fields { stem, unnamed, components: std::mem::take(components), overlays: std::mem::take(overlays) };
        self.union(&mut fields, &mut nested);
        (*components, *overlays) = (fields.components, fields.overlays);
        if !nested.is_empty() {
            self.report_earlier(source::Diagnostic::error(
                span,
                "in a type definition, a UNION can declare only components",
            ));
        }
    }

    fn union(&mut self, fields: &mut Fields, part: &mut SpecificationPart) {
        self.note_records("UNION");
        self.begin(Ending::Union, |_| Ok(()));
        fields.mark(Overlay::Union);
        while !self.at_end_of_block() {
            if self.key != Key::Map {
                self.foreign_statement("MAP or END UNION");
                continue;
            }
            self.begin(Ending::Map, |_| Ok(()));
            fields.mark(Overlay::Map);
            self.field_declarations(fields, part);
            self.end();
        }
        fields.mark(Overlay::EndUnion);
        self.end();
    }

    /// `record /a/ x, y(2), /b/ z`
    fn records(&mut self) -> Parsed<Vec<TypeDeclaration>> {
        self.note_records("RECORD");
        let mut declarations = Vec::<TypeDeclaration>::new();
        self.list(|parser| {
            if parser.at("/") || declarations.is_empty() {
                let mut name = parser.enclosed("/", "/", Self::name)?;
                if parser.renamed_structures.contains(&name.text) {
                    name = parser.noted_name(apart(&name).text, name.span);
                }
                declarations.push(TypeDeclaration {
                    type_spec: record_type(name),
                    attributes: Vec::new(),
                    entities: Vec::new(),
                });
            }
            let entity = parser.entity(false)?;
            declarations.last_mut().into_iter().for_each(|last| last.entities.push(entity.clone()));
            Ok(())
        })?;
        Ok(declarations)
    }

    pub(super) fn record_statement(&mut self, part: &mut SpecificationPart) {
        let Some(Stmt { label, span, kind }) = self.statement(Self::records) else { return };
        for declaration in kind {
            let names: Vec<_> = declaration.entities.iter().map(|entity| entity.name.clone()).collect();
            part.push(Stmt { label, span, kind: Declaration::Type(declaration) });
            names.iter().for_each(|name| self.rename_structure(name, part));
        }
    }

    /// A record may have the name of a structure, which a variable cannot share with a type.
    fn rename_structure(&mut self, record: &Name, part: &mut SpecificationPart) {
        let is_namesake = |it: &Stmt<Declaration>| matches!(&it.kind, Declaration::DerivedType(it) if it.name.text == record.text && it.sequence.is_some());
        if !part.iter().any(is_namesake) {
            return;
        }
        self.renamed_structures.insert(record.text.clone());
        let rename = |name: &mut Name| {
            if name.text == record.text {
                *name = apart(name);
            }
        };
        let rename_type = |declaration: &mut TypeDeclaration| {
            if let TypeSpecKind::Derived(spec) = &mut declaration.type_spec.kind {
                rename(&mut spec.name);
            }
        };
        for statement in part {
            match &mut statement.kind {
                Declaration::Type(declaration) => rename_type(declaration),
                Declaration::DerivedType(definition) => {
                    rename(&mut definition.name);
                    for component in &mut definition.components {
                        if let ComponentDef::Data(declaration) = &mut component.kind {
                            rename_type(declaration);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn note_records(&mut self, statement: &str) {
        self.has_records = true;
        self.extension("dec-structure", self.statement_span, statement);
    }

    /// Whether the `.` at an index selects a component. `.name.` is an operator unless the file uses records, and not that
    /// operator.
    pub(super) fn selects_component(&self, index: usize) -> bool {
        starts_name(self.byte(self.after_blank(index + 1)))
            && match self.dot_word(index) {
                None => true,
                Some((DotWord::Defined, end)) => {
                    let word = self.ident(index + 1, end - 1);
                    let is_operator = word == "xor" || self.operators.contains(&word) || is_blank(self.text[index - 1]);
                    (self.has_records || self.options.dec.structures) && !is_operator
                }
                Some(_) => false,
            }
    }
}

fn apart(structure: &Name) -> Name {
    Name { text: format!("{structure}$structure").as_str().into(), span: structure.span }
}
