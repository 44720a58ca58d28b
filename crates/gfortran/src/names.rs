//! The public names of a file.

use std::collections::BTreeMap;

use crate::file::{File, Generic};
use crate::symbol::{Id, Symbol};
use crate::{Entity, Fault, Meaning};

/// A [`Meaning`] in terms of the file's symbols.
pub(crate) enum Target {
    Symbol(Id),
    Generic { specifics: Vec<Id>, homonym: Option<Id>, standard: Option<Entity>, obstacle: Option<String> },
    Other(Meaning),
}

impl Target {
    pub fn symbols(&self) -> Vec<Id> {
        match self {
            Target::Symbol(id) => vec![*id],
            Target::Generic { specifics, homonym, .. } => specifics.iter().chain(homonym).copied().collect(),
            Target::Other(_) => Vec::new(),
        }
    }

    pub fn meaning(self, file: &File) -> Meaning {
        let entity = |id: Id| file.symbol(id).expect("the names were checked").entity();
        match self {
            Target::Symbol(id) => Meaning::Entity(entity(id)),
            Target::Generic { specifics, homonym, standard, obstacle } => Meaning::Generic {
                specifics: specifics.into_iter().map(entity).collect(),
                homonym: homonym.map(entity),
                standard,
                obstacle,
            },
            Target::Other(meaning) => meaning,
        }
    }
}

pub(crate) fn public_names(file: &File) -> Result<BTreeMap<String, Target>, Fault> {
    let mut names = BTreeMap::new();
    for &(name, is_ambiguous, id) in &file.names {
        let symbol = file.symbol(id)?;
        if name.starts_with('_') || symbol.flavor() == "MODULE" || symbol.has("UNLIMITED_POLY") {
            continue;
        }
        let target = if is_ambiguous {
            Some(Target::Other(Meaning::Unusable("a name that its module gets for two entities".to_owned())))
        } else {
            target(name, id, symbol)
        };
        // The name of a type comes first, since it has a capital. Its constructor follows.
        if let Some(target) = target {
            names.entry(name.to_ascii_lowercase()).or_insert(target);
        }
    }
    for Generic { specification: name, specifics: ids } in &file.generics {
        let mut own = Vec::new();
        let mut standard = None;
        for &id in ids {
            let symbol = file.symbol(id)?;
            if symbol.is_type() {
                continue;
            } else if symbol.is_standard {
                standard = Some(Entity { name: standard_generic(symbol.name).to_owned(), ..symbol.entity() });
            } else {
                own.push(id);
            }
        }
        // The reader's operators for the types of intrinsic modules need no USE.
        let standard = standard.filter(|_| !name.ends_with(')'));
        if own.is_empty() {
            if let Some(entity) = standard {
                names.entry(name.clone()).or_insert(Target::Other(Meaning::Standard(entity)));
            }
            continue;
        }
        let earlier = names.remove(name);
        let (mut specifics, homonym) = match earlier {
            Some(Target::Generic { specifics, homonym, .. }) => (specifics, homonym),
            Some(Target::Symbol(id)) => (Vec::new(), Some(id)),
            _ => (Vec::new(), None),
        };
        own.retain(|id| !specifics.contains(id));
        specifics.extend(own);
        names.insert(name.clone(), Target::Generic { specifics, homonym, standard, obstacle: None });
    }
    Ok(names)
}

/// The generic that has a specific such as `_gfortran_ieee_copy_sign_4_8`. A rename leaves no other trace of it.
fn standard_generic(specific: &str) -> &str {
    specific.trim_start_matches("_gfortran_").trim_end_matches(|it: char| it == '_' || it.is_ascii_digit())
}

/// None for a name that is only generic, or that of an intrinsic which the module merely refers to.
fn target(name: &str, id: Id, symbol: &Symbol) -> Option<Target> {
    // A constant that is renamed there keeps no trace of its standard name.
    if symbol.is_standard && symbol.flavor() != "PARAMETER" {
        return Some(Target::Other(Meaning::Standard(symbol.entity())));
    }
    if symbol.is_standard && symbol.data.ty.category == "DERIVED" {
        return Some(Target::Other(Meaning::Standard(Entity { name: name.to_owned(), ..symbol.entity() })));
    }
    if symbol.has("INTRINSIC") {
        return Some(Target::Other(Meaning::Intrinsic(symbol.spelling())));
    }
    let is_specific = symbol.data.attributes.is_specific;
    let is_entity = symbol.module != "(intrinsic)" && (is_specific || !symbol.has("GENERIC"));
    is_entity.then_some(Target::Symbol(id))
}
