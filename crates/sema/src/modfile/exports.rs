//! The names that a module offers, each with the modules that declare what it stands for.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use syntax::ast::Ident;

use super::catalogue::{Catalogue, ModuleId, Version};

/// A module that declares an entity, and the name that it has there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub module: ModuleId,
    pub name: Ident,
}

/// There are several for a generic that is merged, and for a name that is ambiguous.
pub(super) type Origins = SmallVec<[Origin; 1]>;

#[derive(Debug, Default)]
pub(super) struct Exports {
    pub public: FxHashMap<Ident, Origins>,
    /// For its submodules.
    pub private: FxHashMap<Ident, Origins>,
    /// The modules whose common blocks and OpenMP directives hold wherever it is used, with or without a name.
    pub ambient: Vec<ModuleId>,
    pub uses_ieee: bool,
    /// Private entities were left out.
    pub is_partial: bool,
}

impl Exports {
    pub fn origins(&self, name: &str) -> Option<&Origins> {
        self.public.get(name).or_else(|| self.private.get(name))
    }

    /// Each module that it names, as often as it does.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> {
        let origins = self.public.values().chain(self.private.values()).flatten();
        origins.map(|origin| origin.module).chain(self.ambient.iter().copied())
    }

    pub fn compose(&self, catalogue: &Catalogue) -> Vec<u8> {
        let mut text = compose_origins("!public", &self.public, &[], catalogue);
        text += &compose_origins("!private", &self.private, &[], catalogue);
        text.extend(self.ambient.iter().map(|&id| format!("!ambient {}\n", catalogue[id].version)));
        text.extend(self.uses_ieee.then_some("!uses-ieee\n"));
        text.extend(self.is_partial.then_some("!public-only\n"));
        text.into_bytes()
    }

    /// `own` is the module that they are of, with the version that its file gives: a USE statement decides its nature.
    pub fn parse(text: &[u8], own: (ModuleId, &Version), catalogue: &Catalogue) -> Option<Exports> {
        let mut exports = Exports::default();
        for line in str::from_utf8(text).ok()?.lines() {
            let mut words = line.split(' ');
            let kind = words.next()?;
            let mut module = || {
                let version = Version::parse(&mut words)?;
                if version == *own.1 { Some(own.0) } else { catalogue.find(&version) }
            };
            match kind {
                "!public" | "!private" => {
                    let module = module()?;
                    let names = if kind == "!public" { &mut exports.public } else { &mut exports.private };
                    for (name, origin) in words.map(|word| parse_origin(word, module)) {
                        names.entry(name).or_default().push(origin);
                    }
                }
                "!ambient" => exports.ambient.push(module()?),
                "!uses-ieee" => exports.uses_ieee = true,
                "!public-only" => exports.is_partial = true,
                _ => return None,
            }
        }
        Some(exports)
    }
}

/// A line for each module, with the names that come from it. `others` get a line even if none does.
pub(super) fn compose_origins(
    keyword: &str,
    names: &FxHashMap<Ident, Origins>,
    others: &[ModuleId],
    catalogue: &Catalogue,
) -> String {
    let mut by_module: FxHashMap<ModuleId, Vec<(&str, &str)>> = others.iter().map(|&id| (id, Vec::new())).collect();
    for (name, origins) in names {
        origins.iter().for_each(|origin| by_module.entry(origin.module).or_default().push((name, &origin.name)));
    }
    let by_version: BTreeMap<_, _> = by_module.into_iter().map(|(id, list)| (&catalogue[id].version, list)).collect();
    let mut text = String::new();
    for (version, mut list) in by_version {
        list.sort_unstable();
        text += &format!("{keyword} {version}");
        for (local, remote) in list {
            text.extend([" ", local]);
            text.extend((local != remote).then_some([":", remote]).into_iter().flatten());
        }
        text.push('\n');
    }
    text
}

/// `name`, or `local:remote`.
pub(super) fn parse_origin(word: &str, module: ModuleId) -> (Ident, Origin) {
    match word.split_once(':') {
        Some((local, remote)) => (local.into(), Origin { module, name: remote.into() }),
        None => {
            let name = Ident::new(word);
            (name.clone(), Origin { module, name })
        }
    }
}
