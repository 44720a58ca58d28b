//! Storage association: COMMON and EQUIVALENCE.
//!
//! Each variable is in one group, at an offset that may be negative until the group is laid out. A group holds at most one
//! common block, and then starts where the block does (F2018 8.10).

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use syntax::ast::{self, Declaration};
use tree::layout::{self, Layout};
use tree::{Attributes, Facts, Program, Storage, SymbolId, SymbolKind};

use super::Declarations;

/// Variables whose places are fixed relative to each other.
#[derive(Default)]
struct Group {
    common: Option<ast::Ident>,
    members: Vec<SymbolId>,
    has_equivalence: bool,
}

#[derive(Default)]
struct Groups {
    list: Vec<Group>,
    /// The group of each variable, and its offset there.
    places: FxHashMap<SymbolId, (usize, i64)>,
}

impl Groups {
    fn place(&mut self, symbol: SymbolId) -> (usize, i64) {
        *self.places.entry(symbol).or_insert_with(|| {
            self.list.push(Group { members: vec![symbol], ..Group::default() });
            (self.list.len() - 1, 0)
        })
    }

    /// Makes an offset in one variable the same place as an offset in another, or says why that cannot be.
    fn join(&mut self, first: (SymbolId, i64), second: (SymbolId, i64)) -> Result<(), &'static str> {
        let [mut kept, mut moved] = [first, second].map(|(symbol, offset)| {
            let (group, start) = self.place(symbol);
            (group, start + offset)
        });
        if kept.0 == moved.0 {
            return if kept == moved { Ok(()) } else { Err("this EQUIVALENCE contradicts the places given earlier") };
        }
        let weight = |group: &Group| (group.common.is_some(), group.members.len());
        if weight(&self.list[moved.0]) > weight(&self.list[kept.0]) {
            std::mem::swap(&mut kept, &mut moved);
        }
        if self.list[moved.0].common.is_some() {
            return Err("EQUIVALENCE cannot join two common blocks");
        }
        let members = std::mem::take(&mut self.list[moved.0].members);
        let mut lowest = 0;
        for member in &members {
            let offset = self.places[member].1 + kept.1 - moved.1;
            self.places.insert(*member, (kept.0, offset));
            lowest = lowest.min(offset);
        }
        let group = &mut self.list[kept.0];
        group.members.extend(members);
        group.has_equivalence = true;
        if group.common.is_some() && lowest < 0 {
            return Err("EQUIVALENCE cannot extend a common block before its start");
        }
        Ok(())
    }
}

fn base_name(object: &ast::Expr) -> Option<&ast::Name> {
    if let ast::ExprKind::Reference(reference) = &object.kind { Some(&reference.name) } else { None }
}

impl Declarations<'_, '_> {
    pub(super) fn common_statement(&mut self, blocks: &[ast::CommonBlock]) {
        for object in blocks.iter().flat_map(|block| &block.objects) {
            let symbol = self.shaped_entity(object);
            if self.env.program[symbol].is(Facts::IN_COMMON) {
                self.env.error(object.name.span, format!("'{}' is already in a common block", object.name));
            }
            self.env.program[symbol].facts |= Facts::IN_COMMON;
        }
    }

    pub(super) fn equivalence_statement(&mut self, sets: &[Vec<ast::Expr>]) {
        for name in sets.iter().flatten().filter_map(base_name) {
            let symbol = self.local_entity(name);
            self.env.program[symbol].facts |= Facts::IN_EQUIVALENCE;
        }
    }

    /// Lays out the common blocks and equivalence sets of the current scope.
    pub(super) fn associate_storage(&mut self, part: &ast::SpecificationPart) {
        let mut groups = self.common_groups(part);
        for statement in part {
            let Declaration::Equivalence(sets) = &statement.kind else { continue };
            for set in sets {
                let objects: Vec<_> =
                    set.iter().filter_map(|it| Some((self.equivalence_object(it)?, it.span))).collect();
                for pair in objects.windows(2) {
                    if let Err(problem) = groups.join(pair[0].0, pair[1].0) {
                        self.env.error(pair[1].1, problem);
                    }
                }
            }
        }
        let mut labels = self.common_attributes(part, &groups);
        for group in groups.list.iter().filter(|group| !group.members.is_empty()) {
            let label = group.common.as_ref().and_then(|name| labels.remove(name));
            self.check(|it| it.check_storage_group(&group.members, label.is_some()));
            self.add_storage(group, &groups.places, label);
        }
    }

    fn common_groups(&mut self, part: &ast::SpecificationPart) -> Groups {
        let mut blocks: IndexMap<ast::Ident, Vec<&ast::Name>, FxBuildHasher> = IndexMap::default();
        for statement in part {
            let Declaration::Common(list) = &statement.kind else { continue };
            for block in list {
                let name = block.name.as_ref().map(|name| name.text.clone()).unwrap_or_default();
                blocks.entry(name).or_default().extend(block.objects.iter().map(|object| &object.name));
            }
        }
        let mut groups = Groups::default();
        for (block, names) in blocks {
            let mut group = Group { common: Some(block), ..Group::default() };
            let mut end = 0u64;
            for name in names {
                let Some(symbol) = self.env.find_local(name.as_str()).filter(|id| !groups.places.contains_key(id))
                else {
                    continue;
                };
                if self.check(|it| it.check_storage_member(symbol, "COMMON", name.span)) {
                    let Layout { size, align } = member_layout(self.env.program, symbol);
                    let offset =
                        if self.env.kinds().conventions.unaligned_commons { end } else { end.next_multiple_of(align) };
                    groups.places.insert(symbol, (groups.list.len(), offset as i64));
                    group.members.push(symbol);
                    end = offset.saturating_add(size).min(1 << 62);
                }
            }
            groups.list.push(group);
        }
        groups
    }

    /// Checks the common blocks that SAVE and BIND statements name, and gives the binding labels.
    fn common_attributes(&mut self, part: &ast::SpecificationPart, groups: &Groups) -> FxHashMap<ast::Ident, String> {
        let declared: FxHashSet<_> = groups.list.iter().filter_map(|group| group.common.as_ref()).collect();
        let mut labels = FxHashMap::default();
        for statement in part {
            let Declaration::Attribute(statement) = &statement.kind else { continue };
            for name in &statement.common_blocks {
                if !declared.contains(&name.text) {
                    self.env.error(name.span, format!("no COMMON statement here declares /{name}/"));
                } else if let ast::AttributeKind::Bind(bind) = &statement.attribute.kind {
                    labels.extend(self.binding_label(name.as_str(), bind).map(|label| (name.text.clone(), label)));
                }
            }
        }
        labels
    }

    fn equivalence_object(&mut self, object: &ast::Expr) -> Option<(SymbolId, i64)> {
        let symbol = self.env.find_local(base_name(object)?.as_str())?;
        if !self.check(|it| it.check_storage_member(symbol, "EQUIVALENCE", object.span)) {
            return None;
        }
        let value = self.exprs().designator(object);
        let designator = value.as_designator()?;
        if designator.symbols().count() > 1 || value.rank > 0 && designator.whole_symbol().is_none() {
            self.env.error(object.span, "an object in EQUIVALENCE must be a variable, an array element or a substring");
            return None;
        }
        let offset = self.subobject(designator, &[], object.span)?.offsets.first().copied().unwrap_or(0);
        Some((symbol, offset as i64))
    }

    fn add_storage(
        &mut self,
        group: &Group,
        places: &FxHashMap<SymbolId, (usize, i64)>,
        binding_label: Option<String>,
    ) {
        let members: Vec<_> =
            group.members.iter().map(|id| (*id, places[id].1, member_layout(self.env.program, *id))).collect();
        let align = members.iter().map(|(.., layout)| layout.align).max().unwrap_or(1);
        let mut shift = -members.iter().map(|&(_, offset, _)| offset).min().unwrap_or(0);
        if group.common.is_none() {
            let aligns =
                |shift: &i64| members.iter().all(|(_, offset, layout)| (offset + shift) % layout.align as i64 == 0);
            shift = (shift..shift + align as i64).find(aligns).unwrap_or(shift);
        }
        let end =
            |&(_, offset, layout): &(SymbolId, i64, Layout)| ((offset + shift) as u64).saturating_add(layout.size);
        let id = self.env.program.storage.alloc(Storage {
            common: group.common.as_ref().map(|name| name.as_str().into()),
            binding_label,
            scope: self.env.scope,
            size: members.iter().map(end).max().unwrap_or(0),
            align,
            members: group.members.clone(),
            has_equivalence: group.has_equivalence,
        });
        for (symbol, offset, _) in members {
            let entity = &mut self.env.program[symbol];
            entity.facts.set(Facts::IN_COMMON, group.common.is_some());
            match &mut entity.kind {
                SymbolKind::Object(object) => object.storage = Some((id, (offset + shift) as u64)),
                SymbolKind::Procedure(procedure) => procedure.storage = Some((id, (offset + shift) as u64)),
                _ => {}
            }
        }
    }

    /// Saves the whole of each equivalence set of the current scope that has a saved member.
    pub(super) fn save_equivalence_sets(&mut self) {
        let symbols = self.env.program[self.env.scope].symbols.clone();
        let set_of = |symbol: SymbolId| {
            let (storage, _) = self.env.program[symbol].as_object()?.storage?;
            (self.env.program[storage].common.is_none() && self.env.program[symbol].has(Attributes::SAVE))
                .then_some(storage)
        };
        let saved: indexmap::IndexSet<_, FxBuildHasher> = symbols.into_iter().filter_map(set_of).collect();
        for storage in saved {
            for member in self.env.program[storage].members.clone() {
                self.env.program[member].attributes |= Attributes::SAVE;
            }
        }
    }
}

fn member_layout(program: &Program, symbol: SymbolId) -> Layout {
    layout::of_symbol(program, symbol).unwrap_or(Layout { size: 0, align: 1 })
}
