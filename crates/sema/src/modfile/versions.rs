//! What happens when a compilation meets two versions of a module with one name.
//!
//! Either a file is stale, or two libraries each have a module of that name. It is the first if both would define one symbol.
//! With only constants in common, it is the first if one directory has the module's own file and was the home of both.

use source::Diagnostic;

use super::Loader;
use super::catalogue::{Directory, Form, Known, ModuleId};
use super::failure::{Failure, stale_file};
use super::section::Index;

impl Loader<'_, '_> {
    /// Adds a module, unless that version of it is known. Then a copy gives way to the module itself.
    pub(super) fn admit(&mut self, known: Known) -> Result<ModuleId, Failure> {
        let catalogue = &mut self.pending.modules.catalogue;
        if let Some(id) = catalogue.find(&known.version) {
            if !known.is_copy() {
                let earlier = &mut catalogue[id];
                (earlier.text, earlier.bodies) = (known.text, known.bodies);
                (earlier.file, earlier.home) = (known.file, known.home);
            }
            return Ok(id);
        }
        let others = catalogue.versions_of(&known.version.key).to_vec();
        let id = catalogue.add(known);
        match others.into_iter().find(|&other| self.are_in_conflict(id, other)) {
            Some(other) => {
                self.env.report(self.conflict(id, other));
                Err(Failure::Reported)
            }
            None => Ok(id),
        }
    }

    fn are_in_conflict(&self, one: ModuleId, other: ModuleId) -> bool {
        let catalogue = &self.pending.modules.catalogue;
        let both = [&catalogue[one], &catalogue[other]];
        if both.iter().all(|it| !it.is_copy()) {
            return false;
        }
        if both.iter().any(|it| it.form != Form::Pieces) {
            return true;
        }
        let [Some(first), Some(second)] = both.map(|known| Index::parse(&known.text, catalogue)) else { return true };
        let mut shared = first.entries.keys().filter(|&name| first.declares(name) && second.declares(name));
        let have_one_home = self.have_one_home(both);
        shared.any(|name| have_one_home || first.has_symbol(name) && second.has_symbol(name))
    }

    /// Libraries that install their top modules in one directory leave the others out of it.
    fn have_one_home(&self, [one, other]: [&Known; 2]) -> bool {
        let file_name = format!("{}{}", one.version.key.stem, self.env.options.module_suffix);
        let has_own_file = |home: &Directory| !one.is_copy() || !other.is_copy() || home.has(&file_name);
        one.home == other.home && one.home.as_ref().is_some_and(has_own_file)
    }

    /// It blames a file with a copy, and the older one if both are that.
    fn conflict(&self, new: ModuleId, other: ModuleId) -> Diagnostic {
        let catalogue = &self.pending.modules.catalogue;
        let copies = [&catalogue[new], &catalogue[other]].into_iter().filter(|it| it.is_copy());
        let stale = copies
            .filter_map(|it| it.file.as_ref())
            .min_by_key(|file| file.path.metadata().and_then(|it| it.modified()).ok())
            .expect("one of two modules in conflict is a copy");
        stale_file(stale, &catalogue[new].version.key, catalogue[new].used_at)
    }
}
