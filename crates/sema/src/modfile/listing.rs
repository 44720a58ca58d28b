//! The modules that a source uses, as Fortran that can be compiled in front of it.

use rustc_hash::FxHashSet;

use super::catalogue::{Catalogue, Form, ModuleId};
use super::exports::Origin;
use super::section::{Index, Kind};

impl Catalogue {
    /// Each module comes after those that it needs. gfortran's are left out.
    pub fn listing(&self) -> Vec<u8> {
        let mut text = Vec::new();
        let mut seen = FxHashSet::default();
        self.iter().for_each(|(module, _)| self.list(module, &mut seen, &mut text));
        text
    }

    fn list(&self, module: ModuleId, seen: &mut FxHashSet<ModuleId>, text: &mut Vec<u8>) {
        let known = &self[module];
        if known.file.is_none() || !seen.insert(module) {
            return;
        }
        let named = known.header.iter().flat_map(|it| &it.needs).filter_map(|need| self.find(need));
        let passed_on = known.exports.iter().flat_map(|it| it.modules());
        let parent = known.index.iter().flat_map(|it| &it.parent).flat_map(|it| self.versions_of(&it.key)).copied();
        for needed in self.sorted(named.chain(passed_on).chain(parent).chain(known.needs.iter().copied())) {
            self.list(needed, seen, text);
        }
        match known.form {
            Form::Whole => text.extend(known.text.unpacked().iter().flat_map(|it| it.bytes())),
            Form::Pieces => {
                let index = Index::parse(&known.text, self);
                text.extend(index.iter().flat_map(|index| self.source_of(module, index)));
            }
            Form::BuiltIn | Form::Gfortran => {}
        }
    }

    fn source_of(&self, module: ModuleId, index: &Index) -> Vec<u8> {
        let known = &self[module];
        let stem = &known.version.key.stem;
        let mut text = match (&index.parent, stem.split_once('-')) {
            (Some(parent), Some((_, name))) => format!("SUBMODULE ({}) {name}\n", parent.key.stem.replace('-', ":")),
            _ => format!("MODULE {stem}\n"),
        };
        let imports = index.entries.iter().map(|(name, entry)| (name, &entry.origins));
        let exports = known.exports.iter().flat_map(|it| it.public.iter().chain(&it.private));
        let mut uses = Vec::new();
        for (name, origins) in imports.chain(exports) {
            for Origin { module, name: remote } in origins.iter().filter(|origin| origin.module != module) {
                let local = if name == remote { String::new() } else { format!("{name} => ") };
                uses.push(format!("USE {}, ONLY: {local}{remote}\n", self[*module].version.key.stem));
            }
        }
        uses.sort();
        uses.dedup();
        text.extend(uses);
        let mut hidden: Vec<_> = index.entries.keys().map(|name| name.as_str()).collect();
        hidden.retain(|&name| {
            index.parent.is_none() && known.exports.as_ref().is_some_and(|it| !it.public.contains_key(name))
        });
        hidden.sort_unstable();
        let (subprograms, statements): (Vec<_>, Vec<_>) =
            (0..index.pieces.len()).partition(|&piece| index.pieces[piece].kind == Kind::Subprogram);
        let mut text = text.into_bytes();
        text.extend(statements.into_iter().flat_map(|piece| index.text_of(piece)));
        text.extend(hidden.into_iter().flat_map(|name| format!("PRIVATE :: {name}\n").into_bytes()));
        text.extend(b"CONTAINS\n");
        text.extend(subprograms.into_iter().flat_map(|piece| index.text_of(piece)));
        text.extend(b"END\n");
        text
    }
}
