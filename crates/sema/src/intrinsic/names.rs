//! The index from names to rows.

use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::forms::FORMS;
use super::row::{Module, Row};
use super::specific::{SPECIFICS, Specific, Standing};
use super::table::ROWS;

/// What the name of an intrinsic stands for, before the arguments choose among its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Named(u16);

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

pub fn lookup(name: &str) -> Option<Named> {
    Named::find(name).filter(|named| named.home().is_none())
}

/// A procedure that only this intrinsic module provides.
pub fn lookup_in_module(module: &str, name: &str) -> Option<Named> {
    Named::find(name).filter(|named| named.module() == Some(module))
}

pub fn module_procedures(module: &str) -> Vec<Named> {
    Named::all().filter(|named| named.module() == Some(module)).collect()
}

impl Named {
    fn find(name: &str) -> Option<Named> {
        ENTRIES.get_index_of(name).map(|index| Named(index as u16))
    }

    /// Every name that a program can use.
    pub fn all() -> impl Iterator<Item = Named> {
        (0..ENTRIES.len() as u16).map(Named).filter(|named| named.home() != Some(Module::Hidden))
    }

    pub(super) fn entry(self) -> &'static Entry {
        &ENTRIES[usize::from(self.0)]
    }

    fn home(self) -> Option<Module> {
        self.entry().rows[0].module
    }

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn module(self) -> Option<&'static str> {
        self.home()?.name()
    }

    /// A few extensions are both functions and subroutines.
    pub fn is_function(self) -> bool {
        self.entry().rows.iter().any(|row| row.result.is_some())
    }

    pub fn is_subroutine(self) -> bool {
        self.entry().rows.iter().any(|row| row.result.is_none())
    }

    /// Whether the standard does not have it.
    pub fn is_extension(self) -> bool {
        let entry = self.entry();
        entry.rows[0].is_extension || entry.specific.is_some_and(|specific| specific.standing == Standing::Extension)
    }
}
