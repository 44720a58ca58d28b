//! The Fortran that declares one entity. Data objects are here, and the other sorts have files of their own.

use std::collections::{BTreeMap, BTreeSet};

use crate::file::File;
use crate::items::Cursor;
use crate::symbol::{Data, Id, Symbol, TypeSpec};
use crate::{Entity, Fault, Meaning};

/// Why an entity cannot be declared, as a noun phrase.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle(pub &'static str);

impl From<Fault> for Obstacle {
    fn from(_: Fault) -> Obstacle {
        Obstacle("a description that is damaged or of an unknown form")
    }
}

pub(crate) type Written<T = String> = Result<T, Obstacle>;

/// In the order of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Types,
    Interfaces,
    Objects,
    Subprograms,
}

pub(crate) struct Declaration {
    pub section: Section,
    pub text: String,
    /// The entities that it names, or shares storage with.
    pub needs: BTreeSet<Id>,
    /// The types among them whose definitions must come first.
    pub follows: BTreeSet<Id>,
    pub imports: BTreeMap<String, Meaning>,
}

pub(crate) struct Writer<'w, 'f> {
    pub file: &'w File<'f>,
    is_known: &'w dyn Fn(&Entity) -> bool,
    /// That of the entity in hand.
    module: &'f str,
    pub needs: BTreeSet<Id>,
    pub follows: BTreeSet<Id>,
    imports: BTreeMap<String, Meaning>,
    /// The types that the interface bodies being written have defined.
    pub local: Vec<Id>,
    /// The dummy arguments that the declaration in hand has named.
    pub named_dummies: BTreeSet<Id>,
}

/// Whose declaration it is, which decides what it must say exactly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A caller needs neither its explicit bounds nor its length.
    Dummy,
    Other,
}

pub(crate) fn declare(file: &File, id: Id, is_known: &dyn Fn(&Entity) -> bool) -> Written<Declaration> {
    let symbol = file.symbol(id)?;
    let mut writer = Writer {
        file,
        is_known,
        module: symbol.module,
        needs: BTreeSet::new(),
        follows: BTreeSet::new(),
        imports: BTreeMap::new(),
        local: Vec::new(),
        named_dummies: BTreeSet::new(),
    };
    let (section, text) = match symbol.flavor() {
        _ if !is_fortran_name(symbol.name) => return Err(Fault::Damaged.into()),
        "DERIVED" => (Section::Types, writer.derived_type(symbol)?),
        "PROCEDURE" => writer.procedure(symbol)?,
        "PARAMETER" => (Section::Objects, writer.named_constant(symbol)?),
        "VARIABLE" => (Section::Objects, writer.variable(id, symbol)?),
        "NAMELIST" => (Section::Objects, writer.namelist(symbol)?),
        _ => return Err(Obstacle("an entity of a sort that Fortran does not have")),
    };
    Ok(Declaration { section, text, needs: writer.needs, follows: writer.follows, imports: writer.imports })
}

fn is_fortran_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic()) && !name.contains(['.', '@'])
}

/// `bind(c, name=...)`.
pub(crate) fn binding(label: &str) -> Written {
    let is_plain = label.bytes().all(|it| it.is_ascii_alphanumeric() || b"_$.".contains(&it));
    if is_plain { Ok(format!("bind(c, name='{label}')")) } else { Err(Fault::Damaged.into()) }
}

impl<'f> Writer<'_, 'f> {
    /// A name for an entity. One from elsewhere gets a name that no dummy argument can hide.
    pub fn name_of(&mut self, id: Id) -> Written {
        let symbol = self.file.symbol(id)?;
        if symbol.is_local() {
            self.named_dummies.insert(id);
            return Ok(symbol.spelling());
        }
        let entity = symbol.entity();
        if symbol.is_standard {
            // The values of the other types are each compiler's own.
            if entity.module != "iso_c_binding" {
                return Err(Obstacle("a type of an intrinsic module other than ISO_C_BINDING"));
            }
            return Ok(self.import(format!("e${id}"), Meaning::Standard(entity)));
        }
        self.needs.insert(id);
        if symbol.module == self.module && !(self.is_known)(&entity) {
            return Ok(entity.name);
        }
        Ok(self.import(format!("e${id}"), Meaning::Entity(entity)))
    }

    /// A name for an intrinsic procedure that no entity can hide.
    pub fn intrinsic(&mut self, name: &str) -> String {
        self.import(format!("{name}$"), Meaning::Intrinsic(name.to_owned()))
    }

    fn import(&mut self, name: String, meaning: Meaning) -> String {
        self.imports.insert(name.clone(), meaning);
        name
    }

    /// As a type-spec is in an array constructor.
    pub fn type_spec(&mut self, ty: &TypeSpec<'f>, role: Role) -> Written {
        let kind = ty.kind;
        Ok(match ty.category {
            "INTEGER" | "UNSIGNED" | "REAL" | "COMPLEX" | "LOGICAL" => {
                format!("{}({kind})", ty.category.to_ascii_lowercase())
            }
            "CHARACTER" if ty.is_deferred => format!("character(:, {kind})"),
            "CHARACTER" if ty.length.is_empty() => format!("character(*, {kind})"),
            "CHARACTER" => match self.expression(ty.length) {
                Err(_) if role == Role::Dummy => format!("character(*, {kind})"),
                length => format!("character({}, {kind})", length?),
            },
            "DERIVED" => self.name_of(kind)?,
            "ASSUMED" => "*".to_owned(),
            _ => return Err(Obstacle("a type that Fortran does not have")),
        })
    }

    /// A polymorphic entity is described as a container, whose first component has its type, shape and attributes.
    pub fn contents(&self, data: &Data<'f>) -> Written<Data<'f>> {
        match data.ty.category {
            "CLASS" => Ok(self.file.symbol(data.ty.kind)?.components.first().ok_or(Fault::Damaged)?.data),
            _ => Ok(*data),
        }
    }

    /// A type declaration statement up to its `::`.
    pub fn type_and_attributes(&mut self, data: &Data<'f>, role: Role) -> Written {
        let contents = self.contents(data)?;
        let is_polymorphic = data.ty.category == "CLASS";
        let mut text = match contents.ty.category {
            "DERIVED" if self.file.symbol(contents.ty.kind)?.has("UNLIMITED_POLY") => "class(*)".to_owned(),
            _ if is_polymorphic => format!("class({})", self.type_spec(&contents.ty, role)?),
            "DERIVED" | "ASSUMED" => format!("type({})", self.type_spec(&contents.ty, role)?),
            _ => self.type_spec(&contents.ty, role)?,
        };
        let is_pointer = contents.attributes.has(if is_polymorphic { "CLASS_POINTER" } else { "POINTER" });
        let is_allocatable = contents.attributes.has("ALLOCATABLE");
        if is_pointer || is_allocatable {
            text += if is_pointer { ", pointer" } else { ", allocatable" };
        }
        for flag in ["ASYNCHRONOUS", "CONTIGUOUS", "OPTIONAL", "PROTECTED", "TARGET", "VALUE", "VOLATILE"] {
            if data.attributes.has(flag) {
                text += &format!(", {flag}");
            }
        }
        if let intent @ ("IN" | "OUT" | "INOUT") = data.attributes.intent {
            text += &format!(", intent({intent})");
        }
        if !contents.shape.is_empty() {
            let has_descriptor = is_polymorphic || is_pointer || is_allocatable;
            text += &format!(", dimension({})", self.shape(contents.shape, has_descriptor, role)?);
        }
        Ok(text)
    }

    /// All polymorphic arrays of one rank share a container, so its bounds say nothing.
    fn shape(&mut self, mut list: Cursor<'f>, has_descriptor: bool, role: Role) -> Written {
        let rank = list.number()?;
        if list.number()? != 0 {
            return Err(Obstacle("a coarray"));
        }
        let form = list.word()?;
        if form == "ASSUMED_RANK" {
            return Ok("..".to_owned());
        }
        if !(1..=15).contains(&rank) {
            return Err(Fault::Damaged.into());
        }
        let dimensions = (0..rank).map(|_| {
            let [lower, upper] = [list.list()?, list.list()?].map(|bound| self.expression(bound));
            match (form, lower, upper) {
                _ if has_descriptor => Ok(":".to_owned()),
                ("ASSUMED_SHAPE", lower, _) => Ok(lower.unwrap_or_default() + ":"),
                (_, Ok(lower), Ok(upper)) if upper.is_empty() => Ok(format!("{lower}:*")),
                (_, Ok(lower), Ok(upper)) => Ok(format!("{lower}:{upper}")),
                _ if role == Role::Dummy => Ok("1".to_owned()),
                (_, Err(obstacle), _) | (_, _, Err(obstacle)) => Err(obstacle),
            }
        });
        Ok(dimensions.collect::<Written<Vec<_>>>()?.join(", "))
    }

    fn named_constant(&mut self, symbol: &Symbol<'f>) -> Written {
        let declared = self.type_and_attributes(&symbol.data, Role::Other)?;
        Ok(format!("{declared}, parameter :: {} = {}\n", symbol.name, self.expression(symbol.data.value)?))
    }

    fn variable(&mut self, id: Id, symbol: &Symbol<'f>) -> Written {
        let name = symbol.name;
        let mut text = self.type_and_attributes(&symbol.data, Role::Other)?;
        if symbol.has("IS_BIND_C") && !symbol.has("IN_COMMON") {
            text += &format!(", {}", binding(symbol.label)?);
        }
        text += &format!(" :: {name}\n");
        if symbol.cray_pointer != 0 {
            text += &format!("pointer ({}, {name})\n", self.name_of(symbol.cray_pointer)?);
        }
        if symbol.has("THREADPRIVATE") && !symbol.has("IN_COMMON") {
            text += &format!("!$omp threadprivate({name})\n");
        }
        Ok(text + &self.storage_association(id, symbol)?)
    }

    /// The COMMON and EQUIVALENCE statements of which a variable is the first member.
    pub fn storage_association(&mut self, id: Id, symbol: &Symbol<'f>) -> Written {
        let file = self.file;
        let mut text = String::new();
        let common = file.commons.iter().filter(|_| symbol.has("IN_COMMON")).find(|it| it.members.contains(&id));
        let sets: Vec<_> = file.equivalences.iter().filter(|set| set.members.iter().any(|it| it.0 == id)).collect();
        match common {
            Some(common) if common.members[0] == id => {
                let members: Vec<_> = common.members.iter().map(|&id| self.name_of(id)).collect::<Written<_>>()?;
                text += &format!("common /{}/ {}\n", common.name, members.join(", "));
                if !common.label.is_empty() {
                    text += &format!("{} :: /{}/\n", binding(common.label)?, common.name);
                }
                if symbol.has("THREADPRIVATE") {
                    text += &format!("!$omp threadprivate(/{}/)\n", common.name);
                }
            }
            Some(common) => _ = self.needs.insert(common.members[0]),
            None if symbol.has("IN_COMMON") && sets.is_empty() => {
                return Err(Obstacle("a common block that the file does not describe"));
            }
            None => {}
        }
        for set in sets {
            self.needs.extend(set.members.iter().map(|member| member.0));
            if set.members[0].0 == id {
                let members: Vec<_> = set.members.iter().map(|it| self.expression(it.1)).collect::<Written<_>>()?;
                text += &format!("equivalence ({})\n", members.join(", "));
            }
        }
        Ok(text)
    }

    /// It has a part to itself, since input and output need the true names of its objects.
    fn namelist(&mut self, symbol: &Symbol<'f>) -> Written {
        let mut names = Vec::new();
        for &id in &symbol.namelist {
            let object = self.file.symbol(id)?;
            self.needs.insert(id);
            names.push(self.import(object.spelling(), Meaning::Entity(object.entity())));
        }
        Ok(format!("namelist /{}/ {}\n", symbol.name, names.join(", ")))
    }
}
