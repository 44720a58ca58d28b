//! Every module that a compilation knows of, whether from its own file, from a copy in another's, or from the source.
//!
//! A module is known by its name and its checksum together, since two libraries may each hide a module of one name.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;
use source::Span;
use syntax::ast::Ident;
use tree::ScopeId;

use super::bodies::{self, Bodies};
use super::builtin;
use super::exports::Exports;
use super::header::Header;
use super::section::Index;
use super::stored::Stored;

pub(super) type ModuleId = Idx<Known>;

/// Names a module or a submodule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Key {
    /// Its file's name without the suffix: `ancestor-name` for a submodule.
    pub stem: Ident,
    pub is_intrinsic: bool,
}

impl Key {
    pub fn describe(&self) -> String {
        match self.stem.split_once('-') {
            Some((ancestor, name)) => format!("submodule '{name}' of module '{ancestor}'"),
            None => format!("module '{}'", self.stem),
        }
    }
}

/// A module as it was when a file was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Version {
    pub key: Key,
    /// Of its declarations, which name the versions that they need. Zero for a module that is built in.
    pub sum: u64,
}

impl Version {
    /// Takes three words.
    pub fn parse<'w>(words: &mut impl Iterator<Item = &'w str>) -> Option<Version> {
        let key = Key { stem: words.next()?.into(), is_intrinsic: words.next()? == "intrinsic" };
        Some(Version { key, sum: u64::from_str_radix(words.next()?, 16).ok()? })
    }

    /// What a USE statement calls it where the stem alone could mean another version.
    pub fn unique_name(&self) -> String {
        format!("{}_{:016x}", self.key.stem, self.sum)
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let nature = if self.key.is_intrinsic { "intrinsic" } else { "non_intrinsic" };
        write!(f, "{} {nature} {:016x}", self.key.stem, self.sum)
    }
}

/// What the text of a module is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    BuiltIn,
    /// A section, of which only what is needed is analysed.
    Pieces,
    /// A file of format `v1`.
    Whole,
    Gfortran,
}

/// A module file that was read.
#[derive(Debug)]
pub(super) struct File {
    pub path: PathBuf,
    /// The module that it is for.
    pub owner: Key,
    pub directory: Directory,
}

/// Spelt so that two can be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Directory(Rc<Path>);

impl Directory {
    pub fn new(path: &Path) -> Directory {
        Directory(std::path::absolute(Path::new(".").join(path)).as_deref().unwrap_or(path).into())
    }

    pub fn has(&self, file_name: &str) -> bool {
        self.0.join(file_name).exists()
    }
}

#[derive(Debug)]
pub(super) struct Known {
    pub version: Version,
    pub form: Form,
    pub text: Stored,
    /// The text as some file has it, which spares packing it again.
    pub packed_text: Option<Stored>,
    /// Packed.
    pub bodies: Option<Stored>,
    /// The modules that its text names, but for those that are built in.
    pub needs: Vec<ModuleId>,
    /// Its own file if that was read, or else the first with a copy. None if it is built in or of this source.
    pub file: Option<Rc<File>>,
    /// Where its own file is. A copy says so only if that was beside the file with the copy.
    pub home: Option<Directory>,
    /// Where the source being compiled asked for it, even if through other modules.
    pub used_at: Span,
    /// Covers all that a USE of it can get. A copy has none.
    pub interface_sum: Option<u64>,
    /// A copy has none, and nor has a module whose names are all in its scope.
    pub exports: Option<Rc<Exports>>,
    /// None until something needs one of its entities.
    pub scope: Option<ScopeId>,
    /// For [`Form::Pieces`], once it has a scope.
    pub index: Option<Index>,
    /// For [`Form::Whole`], once it has a scope.
    pub header: Option<Header>,
}

impl Known {
    pub fn new(version: Version, form: Form, text: Stored, file: Option<Rc<File>>, used_at: Span) -> Known {
        Known {
            version,
            form,
            text,
            packed_text: None,
            bodies: None,
            needs: Vec::new(),
            home: file.as_ref().map(|file| file.directory.clone()),
            file,
            used_at,
            interface_sum: None,
            exports: None,
            scope: None,
            index: None,
            header: None,
        }
    }

    pub fn pack(&mut self) {
        self.packed_text.get_or_insert_with(|| self.text.packed());
    }

    pub fn is_copy(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.owner != self.version.key)
    }
}

/// The modules that a source file defines or uses, directly or not.
#[derive(Debug)]
pub struct Catalogue {
    known: Arena<Known>,
    versions: FxHashMap<Key, Vec<ModuleId>>,
}

impl Catalogue {
    pub(super) fn new() -> Catalogue {
        let mut catalogue = Catalogue { known: Arena::new(), versions: FxHashMap::default() };
        for name in builtin::NAMES.into_iter().chain(builtin::SUBSTITUTES) {
            let version = Version { key: Key { stem: name.into(), is_intrinsic: true }, sum: 0 };
            catalogue.add(Known::new(version, Form::BuiltIn, Stored::default(), None, Span::NONE));
        }
        catalogue
    }

    /// The module files that were read.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.known.values().filter(|it| !it.is_copy()).filter_map(|it| Some(it.file.as_ref()?.path.clone()))
    }

    /// What the modules of other sources offer for inlining.
    pub fn bodies(&self) -> impl Iterator<Item = Bodies> {
        let others = self.known.values().filter(|it| it.file.is_some());
        others.filter_map(|it| bodies::parse(it.bodies.as_ref()?.unpacked()?.bytes()))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (ModuleId, &Known)> {
        self.known.iter()
    }

    pub(super) fn versions_of(&self, key: &Key) -> &[ModuleId] {
        self.versions.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn find(&self, version: &Version) -> Option<ModuleId> {
        self.versions_of(&version.key).iter().copied().find(|&id| self[id].version.sum == version.sum)
    }

    pub(super) fn add(&mut self, known: Known) -> ModuleId {
        let key = known.version.key.clone();
        let id = self.known.alloc(known);
        self.versions.entry(key).or_default().push(id);
        id
    }

    /// In an order that depends on nothing but the modules, without those that are built in.
    pub(super) fn sorted(&self, modules: impl IntoIterator<Item = ModuleId>) -> Vec<ModuleId> {
        let mut list: Vec<_> = modules.into_iter().filter(|&id| self[id].form != Form::BuiltIn).collect();
        list.sort();
        list.dedup();
        list.sort_by_key(|&id| &self[id].version);
        list
    }
}

impl std::ops::Index<ModuleId> for Catalogue {
    type Output = Known;

    fn index(&self, id: ModuleId) -> &Known {
        &self.known[id]
    }
}

impl std::ops::IndexMut<ModuleId> for Catalogue {
    fn index_mut(&mut self, id: ModuleId) -> &mut Known {
        &mut self.known[id]
    }
}
