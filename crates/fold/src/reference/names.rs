//! The index from names to rows.

use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tree::intrinsic::pattern::Dummy;
use tree::intrinsic::{Intrinsic, Module, Named, TypeRule};

use super::forms::FORMS;
use super::row::Row;
use super::specific::{SPECIFICS, Specific, Standing};
use super::table::ROWS;

#[derive(Default)]
pub(super) struct Entry {
    pub name: &'static str,
    pub rows: Vec<&'static Row>,
    pub specific: Option<Specific>,
}

static ENTRIES: LazyLock<IndexMap<&'static str, Entry, FxBuildHasher>> = LazyLock::new(|| {
    let mut entries = IndexMap::<_, Entry, _>::default();
    for row in ROWS.iter().chain(FORMS) {
        entries.entry(row.name).or_insert_with(|| Entry { name: row.name, ..Entry::default() }).rows.push(row);
    }
    for &(standing, names, argument, result) in SPECIFICS {
        for names in names.split(' ') {
            let (name, generic) = names.split_once(':').unwrap_or((names, names));
            let specific = Specific { standing, argument, result, is_generic: name == generic };
            entries.insert(name, Entry { name, rows: entries[generic].rows.clone(), specific: Some(specific) });
        }
    }
    entries
});

fn find(name: &str) -> Option<Named> {
    ENTRIES.get(name).map(|entry| Named(entry.name))
}

pub(super) fn entry(named: Named) -> &'static Entry {
    &ENTRIES[named.0]
}

fn home(named: Named) -> Option<Module> {
    entry(named).rows[0].module
}

/// Every name that a program can use.
pub fn all_names() -> impl Iterator<Item = Named> {
    ENTRIES.keys().map(|name| Named(name)).filter(|&named| home(named) != Some(Module::Hidden))
}

pub fn lookup(name: &str) -> Option<Named> {
    find(name).filter(|&named| home(named).is_none())
}

/// A procedure that only this intrinsic module provides.
pub fn lookup_in_module(module: &str, name: &str) -> Option<Named> {
    find(name).filter(|named| named.module() == Some(module))
}

pub fn module_procedures(module: &str) -> Vec<Named> {
    all_names().filter(|named| named.module() == Some(module)).collect()
}

/// What the tables say of a name.
pub trait Meaning {
    fn module(self) -> Option<&'static str>;

    /// A few extensions are both functions and subroutines.
    fn is_function(&self) -> bool;

    fn is_subroutine(&self) -> bool;

    /// Whether the standard does not have it.
    fn is_extension(&self) -> bool;

    /// Whether it exists only where UNSIGNED does.
    fn needs_unsigned(&self) -> bool;

    /// Those of its first form.
    fn dummies(&self) -> &'static [Dummy];
}

impl Meaning for Named {
    fn module(self) -> Option<&'static str> {
        home(self)?.name()
    }

    fn is_function(&self) -> bool {
        entry(*self).rows.iter().any(|row| row.result.is_some())
    }

    fn is_subroutine(&self) -> bool {
        entry(*self).rows.iter().any(|row| row.result.is_none())
    }

    fn is_extension(&self) -> bool {
        let entry = entry(*self);
        entry.rows[0].is_extension || entry.specific.is_some_and(|specific| specific.standing == Standing::Extension)
    }

    fn dummies(&self) -> &'static [Dummy] {
        entry(*self).rows[0].dummies
    }

    fn needs_unsigned(&self) -> bool {
        let row = entry(*self).rows[0];
        row.result == Some(TypeRule::Unsigned) || row.id == Some(Intrinsic::SelectedUnsignedKind)
    }
}
