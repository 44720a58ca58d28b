//! Which accesses the optimiser may take not to overlap. `docs/assumptions.md` gives the reasons.

use analysis::{Effects, Summary};
use ir::{Access, AliasSet};
use rustc_hash::FxHashMap;
use tree::{Attributes, Name, SymbolId, Type, Unit};

use super::Memory;
use super::place::Place;
use crate::query;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Descriptors,
    /// Data of one type that pointers may reach, or that MOVE_ALLOC may hand from one variable to another.
    Type(Type),
    Variable(SymbolId),
    CommonMember(Name, u64),
    /// The data of an allocatable component of what is in another set.
    Component(AliasSet, Name),
}

#[derive(Default)]
pub(crate) struct AliasSets {
    sets: FxHashMap<Key, AliasSet>,
    /// Of the procedure.
    effects: Summary,
    /// The data of an allocatable is reached by no other name.
    allocatables_are_disjoint: bool,
}

/// What else in the function may reach the storage of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// No other name, unless its attributes allow that.
    OwnName,
    AnyName,
}

impl Place {
    /// In [`Place::access`], stands for the set of whatever intrinsic type is accessed in the end.
    pub const BY_TYPE: Access = Access { alias: AliasSet(u32::MAX), volatile: false, unaligned: false };
}

impl Memory<'_> {
    fn alias_set(&mut self, key: Key) -> AliasSet {
        let is_wanted = if let Key::Type(_) = key { self.choices.strict_alias_sets } else { self.choices.alias_sets };
        if !is_wanted {
            return AliasSet::ANY;
        }
        let sets = &mut self.aliases.sets;
        let next = AliasSet(sets.len() as u32 + 1);
        *sets.entry(key).or_insert(next)
    }

    /// For a load or a store of a scalar.
    pub(super) fn access(&mut self, place: &Place) -> Access {
        let mut access = place.access;
        if access.alias == Place::BY_TYPE.alias {
            access.alias = match place.ty.base {
                // A component is reached by its own type too.
                ty if ty.derived().is_some() => AliasSet::ANY,
                // One set then stands for every type.
                _ if self.aliases.effects.own.contains(Effects::CASTS_POINTERS) => {
                    self.alias_set(Key::Type(Type::Unlimited))
                }
                Type::Complex(kind) => self.alias_set(Key::Type(Type::Real(kind))),
                ty => self.alias_set(Key::Type(ty)),
            };
        }
        access
    }

    /// Decides what the optimiser may assume in a procedure. It must come before the first variable.
    pub fn note_effects(&mut self, unit: &Unit) {
        let effects = self.effects.of_unit(unit);
        self.b.function.observes_environment = effects.all().contains(Effects::FLOATING_ENVIRONMENT);
        self.b.function.moves_allocations = effects.all().contains(Effects::MOVES_ALLOCATIONS);
        self.aliases.effects = effects;
        // MOVE_ALLOC gives data a second name wherever the optimiser can inline it.
        let may_see_move = self.options.lto || self.effects_anywhere.contains(Effects::MOVES_ALLOCATIONS);
        self.aliases.allocatables_are_disjoint =
            self.choices.strict_alias_sets && !may_see_move && !self.uses_pointers();
    }

    fn uses_pointers(&self) -> bool {
        self.aliases.effects.own.contains(Effects::POINTERS)
    }

    /// Whether a pointer that the procedure uses may lead to a variable that lacks TARGET. Programs get such pointers
    /// from a callee whose dummy argument has it, and keep them in the object itself or elsewhere.
    fn may_be_pointed_at(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        let is_structure = symbol.as_object().is_some_and(|object| object.ty.base.derived().is_some());
        self.uses_pointers() && (is_structure || symbol.has(Attributes::ALLOCATABLE) || !symbol.has(Attributes::DUMMY))
    }

    /// Whether nothing reaches the storage of a dummy argument by another way, for as long as the procedure runs.
    pub fn is_exclusive(&self, dummy: SymbolId) -> bool {
        let symbol = &self.program[dummy];
        let effects = self.aliases.effects;
        let is_array = symbol.as_object().is_some_and(|object| object.shape.rank() != Some(0));
        let harmless = if is_array { Effects::OUTER_SCALARS } else { Effects::empty() };
        self.may_be_copied(dummy) && !effects.of_callees.intersects(Effects::UNSEEN - harmless)
    }

    /// Whether a conforming program cannot tell a dummy argument from a copy of it.
    pub fn may_be_copied(&self, dummy: SymbolId) -> bool {
        let shared = Attributes::TARGET | Attributes::POINTER | Attributes::VOLATILE | Attributes::ASYNCHRONOUS;
        !self.program[dummy].attributes.intersects(shared)
            && !query::is_coarray(self.program, dummy)
            && !self.may_be_pointed_at(dummy)
            && !self.aliases.effects.own.contains(Effects::SYNCHRONIZES)
    }

    /// For the data of a pointer or allocatable component.
    pub fn component_access(&mut self, parent: Access, id: SymbolId) -> Access {
        let component = &self.program[id];
        if component.has(Attributes::POINTER) {
            return Place::BY_TYPE;
        }
        let alias = match parent.alias {
            // A temporary may hand its components on to any variable.
            AliasSet::ANY => AliasSet::ANY,
            set if set == Place::BY_TYPE.alias || !self.aliases.allocatables_are_disjoint => Place::BY_TYPE.alias,
            set => self.alias_set(Key::Component(set, component.name.clone())),
        };
        self.name_set(alias, id);
        Access { alias, volatile: parent.volatile, unaligned: false }
    }

    /// So that a remark can say which variable it is about.
    fn name_set(&mut self, alias: AliasSet, id: SymbolId) {
        let is_its_own = alias != AliasSet::ANY && alias != Place::BY_TYPE.alias;
        if self.options.remarks && is_its_own && self.b.function.variable_names.iter().all(|it| it.0 != alias) {
            let name = self.program[id].name.to_string();
            self.b.function.variable_names.push((alias, name));
        }
    }

    pub fn descriptor_access(&mut self) -> Access {
        Access { alias: self.alias_set(Key::Descriptors), ..Access::default() }
    }

    /// For the data of a variable.
    pub fn variable_access(&mut self, id: SymbolId, reach: Reach) -> Access {
        let symbol = &self.program[id];
        let volatile = symbol.has(Attributes::VOLATILE);
        let object = symbol.as_object().expect("a variable");
        let storage = object.storage.map(|(storage, offset)| (&self.program[storage], offset));
        let unaligned = storage.is_some_and(|(_, offset)| offset % self.type_alignment(object.ty.base) != 0);
        let is_redeclared = object.storage.is_some_and(|(storage, _)| self.redeclared_commons.contains(&storage));
        let mut shared = Attributes::TARGET | Attributes::POINTER | Attributes::ASYNCHRONOUS;
        if !self.aliases.allocatables_are_disjoint {
            shared |= Attributes::ALLOCATABLE;
        }
        let alias = match storage {
            _ if symbol.cray_pointer.is_some() || is_redeclared || query::is_entry_result(self.program, id) => {
                AliasSet::ANY
            }
            Some((storage, _)) if storage.has_equivalence || storage.common.is_none() => AliasSet::ANY,
            _ if symbol.attributes.intersects(shared) || reach == Reach::AnyName || self.may_be_pointed_at(id) => {
                Place::BY_TYPE.alias
            }
            Some((storage, offset)) => {
                self.alias_set(Key::CommonMember(storage.common.clone().unwrap_or_default(), offset))
            }
            None => self.alias_set(Key::Variable(id)),
        };
        self.name_set(alias, id);
        Access { alias, volatile, unaligned }
    }
}
