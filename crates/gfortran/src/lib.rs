//! Reads gfortran's module files, and says in Fortran what they declare.
//!
//! A file holds all that its names lead to, whichever module that comes from. So two files may hold one [`Entity`], and
//! a [`Translation`] has a [`Part`] only for those that its reader does not know yet.

mod constant;
mod declaration;
mod derived_type;
mod expression;
mod file;
mod items;
mod names;
mod order;
mod parts;
mod procedure;
mod symbol;
mod unpack;

pub use crate::unpack::{MOST_BYTES, is_module_file};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Truncated,
    Damaged,
    /// It unpacks to more than [`MOST_BYTES`].
    TooLarge,
    /// With the version that it names.
    OtherVersion(String),
}

/// Names one entity in every file that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entity {
    pub module: String,
    pub name: String,
    /// A derived type may have the name of a procedure.
    pub is_type: bool,
}

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Entity(Entity),
    /// An entity of an intrinsic module, for which the reader has its own.
    Standard(Entity),
    Intrinsic(String),
    Generic {
        specifics: Vec<Entity>,
        homonym: Option<Entity>,
        /// The generic of an intrinsic module that it extends.
        standard: Option<Entity>,
        /// Why some specific procedures are left out.
        obstacle: Option<String>,
    },
    /// With what stands in the way, as a noun phrase.
    Unusable(String),
}

/// Some entities of one module.
#[derive(Debug, Default)]
pub struct Part {
    /// A module with no USE statement.
    pub text: String,
    /// The names in the text that it does not declare. Their entities are known, or in earlier parts.
    pub imports: Vec<(String, Meaning)>,
    pub entities: Vec<Entity>,
    /// The table of each extensible type, by the type's name.
    pub tables: Vec<(String, Table)>,
    /// A member of each equivalence set, and the symbol of the set's storage.
    pub equivalences: Vec<(String, String)>,
}

/// The table that stands for a dynamic type.
#[derive(Clone, Debug)]
pub struct Table {
    pub symbol: String,
    /// The bindings that it holds, in their order.
    pub bindings: Vec<String>,
}

#[derive(Debug)]
pub struct Translation {
    /// Of the file's format: 15 or 16.
    pub version: u8,
    pub parts: Vec<Part>,
    /// The public names, and generic specifications such as `operator(+)`.
    pub names: Vec<(String, Meaning)>,
}

pub fn translate(packed: &[u8], is_known: &dyn Fn(&Entity) -> bool) -> Result<Translation, Fault> {
    let (version, text) = unpack::unpack(packed)?;
    let items = items::parse(&text)?;
    let file = file::File::new(&items)?;
    let mut names = names::public_names(&file)?;
    let parts = parts::divide(&file, &mut names, is_known)?;
    let names = names.into_iter().map(|(name, target)| (name, target.meaning(&file))).collect();
    Ok(Translation { version, parts, names })
}
