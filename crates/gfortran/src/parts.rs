//! Finds the entities that the public names lead to, and gathers the new ones into a part for each module.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::declaration::{self, Declaration, Obstacle, Section};
use crate::file::File;
use crate::names::Target;
use crate::order::in_order;
use crate::symbol::Id;
use crate::{Entity, Fault, Meaning, Part, Table};

/// A module, and the namelist group if the part is for one.
type PartKey<'f> = (&'f str, Option<Id>);

/// The names that lead to something which cannot be declared become unusable.
pub(crate) fn divide(
    file: &File,
    names: &mut BTreeMap<String, Target>,
    is_known: &dyn Fn(&Entity) -> bool,
) -> Result<Vec<Part>, Fault> {
    let mut survey =
        Survey { file, declarations: BTreeMap::new(), obstacles: FxHashMap::default(), firsts: FxHashMap::default() };
    survey.declare(names.values().flat_map(Target::symbols).collect(), is_known)?;
    survey.spread_obstacles();
    for target in names.values_mut() {
        survey.withdraw_unusable(target);
    }
    let mut members: BTreeMap<PartKey, Vec<Id>> = BTreeMap::new();
    for &id in survey.declarations.keys() {
        members.entry(survey.key(id)?).or_default().push(id);
    }
    let mut needs = BTreeMap::new();
    for (&key, ids) in &members {
        let needed = ids.iter().flat_map(|id| &survey.declarations[id].needs).filter_map(|&id| survey.first(id));
        needs.insert(key, needed.map(|id| survey.key(id)).collect::<Result<_, _>>()?);
    }
    in_order(&needs).into_iter().map(|key| survey.part(key.0, &members[&key])).collect()
}

struct Survey<'s, 'f> {
    file: &'s File<'f>,
    declarations: BTreeMap<Id, Declaration>,
    obstacles: FxHashMap<Id, Obstacle>,
    /// A file may have several symbols for one entity. This is the one that was met first.
    firsts: FxHashMap<Entity, Id>,
}

impl<'f> Survey<'_, 'f> {
    /// The symbol that stands for a new entity.
    fn first(&self, id: Id) -> Option<Id> {
        self.firsts.get(&self.file.symbol(id).ok()?.entity()).copied()
    }

    fn key(&self, id: Id) -> Result<PartKey<'f>, Fault> {
        let symbol = self.file.symbol(id)?;
        Ok((symbol.module, (symbol.flavor() == "NAMELIST").then_some(id)))
    }

    fn declare(&mut self, mut wanted: Vec<Id>, is_known: &dyn Fn(&Entity) -> bool) -> Result<(), Fault> {
        while let Some(id) = wanted.pop() {
            let entity = self.file.symbol(id)?.entity();
            if is_known(&entity) || *self.firsts.entry(entity).or_insert(id) != id {
                continue;
            }
            if self.declarations.contains_key(&id) || self.obstacles.contains_key(&id) {
                continue;
            }
            match declaration::declare(self.file, id, is_known) {
                Ok(declaration) => {
                    wanted.extend(&declaration.needs);
                    self.declarations.insert(id, declaration);
                }
                Err(obstacle) => _ = self.obstacles.insert(id, obstacle),
            }
        }
        Ok(())
    }

    fn spread_obstacles(&mut self) {
        let mut users: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        for (&user, declaration) in self.declarations.iter().filter(|_| !self.obstacles.is_empty()) {
            for needed in declaration.needs.iter().filter_map(|&id| self.first(id)) {
                users.entry(needed).or_default().push(user);
            }
        }
        let mut blocked: Vec<Id> = self.obstacles.keys().copied().collect();
        while let Some(id) = blocked.pop() {
            for user in users.remove(&id).unwrap_or_default() {
                if self.declarations.remove(&user).is_some() {
                    self.obstacles.insert(user, self.obstacles[&id].clone());
                    blocked.push(user);
                }
            }
        }
    }

    /// A generic keeps the specific procedures that can be used.
    fn withdraw_unusable(&self, target: &mut Target) {
        let obstacle = |id: Id| self.obstacles.get(&self.first(id)?);
        let Some(Obstacle(reason)) = target.symbols().into_iter().find_map(obstacle) else { return };
        if let Target::Generic { specifics, homonym, obstacle: left_out, .. } = target {
            *left_out = Some((*reason).to_owned());
            specifics.retain(|&id| obstacle(id).is_none());
            if !specifics.is_empty() && homonym.is_none_or(|id| obstacle(id).is_none()) {
                return;
            }
        }
        *target = Target::Other(Meaning::Unusable((*reason).to_owned()));
    }

    fn part(&self, module: &str, ids: &[Id]) -> Result<Part, Fault> {
        let earlier = |id: &Id| (*id, self.declarations[id].follows.iter().filter_map(|&id| self.first(id)).collect());
        let mut ids = in_order(&ids.iter().map(earlier).collect());
        ids.sort_by_key(|id| self.declarations[id].section);
        let mut part = Part { text: format!("module {}\n", module.trim_start_matches('_')), ..Part::default() };
        let mut imports = BTreeMap::new();
        let mut has_subprograms = false;
        for &id in &ids {
            let declaration = &self.declarations[&id];
            if declaration.section == Section::Subprograms && !std::mem::replace(&mut has_subprograms, true) {
                part.text += "contains\n";
            }
            part.text += &declaration.text;
            imports.extend(&declaration.imports);
            let entity = self.file.symbol(id)?.entity();
            part.tables.extend(entity.is_type.then(|| self.table(id)).flatten().map(|it| (entity.name.clone(), it)));
            part.entities.push(entity);
        }
        part.text += "end module\n";
        part.imports = imports.into_iter().map(|(name, meaning)| (name.clone(), meaning.clone())).collect();
        part.equivalences = self.equivalences(&ids.into_iter().collect())?;
        Ok(part)
    }

    fn table(&self, ty: Id) -> Option<Table> {
        let table = self.file.table_of(ty)?;
        let entries = self.file.symbol(table.data.ty.kind).ok()?.components.iter();
        let bindings = entries.filter(|entry| !entry.is_hidden()).map(|entry| entry.name.to_owned()).collect();
        Some(Table { symbol: format!("__{}_MOD_{}", table.module, table.name), bindings })
    }

    /// The lowest numbers come first.
    fn equivalences(&self, ids: &FxHashSet<Id>) -> Result<Vec<(String, String)>, Fault> {
        let mut sets: Vec<_> = self.file.equivalences.iter().filter(|set| ids.contains(&set.members[0].0)).collect();
        sets.sort_by_key(|set| (set.name.len(), set.name));
        sets.into_iter()
            .map(|set| Ok((self.file.symbol(set.members[0].0)?.spelling(), format!("{}_", set.name))))
            .collect()
    }
}
