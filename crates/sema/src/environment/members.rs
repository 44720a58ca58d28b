//! Finding the components, parameters and bindings of a derived type by name.

use tree::{Attributes, Binding, DerivedTypeId, SymbolId};

use super::Environment;

#[derive(Clone, Debug)]
pub(crate) enum Member {
    /// The parent components that lead to it, and then the component itself.
    Component(Vec<SymbolId>),
    /// An index into the type's bindings.
    Binding(usize),
    /// The indexes of the specific bindings.
    Generic(Vec<usize>),
    /// The value, and the kind of that integer.
    KindParameter(i64, u8),
    /// An index into the type's length parameters.
    LengthParameter(usize),
}

impl Environment<'_> {
    /// The member with a name, and whether it is accessible here. One that is accessible is preferred.
    pub fn find_member(&self, ty: DerivedTypeId, name: &str) -> Option<(Member, bool)> {
        let mut found = Vec::new();
        let mut path = Vec::new();
        for ancestor in self.program.ancestors(ty) {
            let components = &self.program[ancestor].components;
            if let Some(&component) = self.tables.components.get(&ancestor).and_then(|by_name| by_name.get(name)) {
                let member = Member::Component(path.iter().copied().chain([component]).collect());
                if self.is_component_accessible(component) {
                    return Some((member, true));
                }
                found.push((member, false));
            }
            path.extend(components.first());
        }
        let definition = &self.program[ty];
        for (index, binding) in definition.bindings.iter().enumerate().filter(|(_, binding)| *binding.name == *name) {
            let owner = self.program.ancestors(ty).take_while(|&id| self.program[id].bindings.len() > index).last();
            let is_accessible = !binding.is_private || owner.is_some_and(|owner| self.sees_private_parts(owner));
            found.push((Member::Binding(index), is_accessible));
        }
        if let Some(generic) = definition.generics.iter().find(|generic| *generic.name == *name) {
            let declares = |&id: &DerivedTypeId| self.program[id].generics.iter().any(|it| *it.name == *name);
            let is_accessible = !generic.is_private
                || self.program.ancestors(ty).filter(declares).any(|owner| self.sees_private_parts(owner));
            found.push((Member::Generic(generic.bindings.clone()), is_accessible));
        }
        if let Some((_, value)) = definition.kind_parameters.iter().find(|(parameter, _)| **parameter == *name) {
            let kind = self.tables.parameter_kinds.get(&(ty, name.into())).copied().unwrap_or(self.kinds().integer);
            found.push((Member::KindParameter(*value, kind), true));
        }
        if let Some(index) = definition.length_parameters.iter().position(|&id| *self.program[id].name == *name) {
            found.push((Member::LengthParameter(index), true));
        }
        found.into_iter().max_by_key(|(_, is_accessible)| *is_accessible)
    }

    pub fn is_component_accessible(&self, component: SymbolId) -> bool {
        let component = &self.program[component];
        let module = self.program[component.scope].parent;
        !component.has(Attributes::PRIVATE) || self.is_compiled() || module.is_some_and(|id| self.is_within(id))
    }

    fn sees_private_parts(&self, ty: DerivedTypeId) -> bool {
        self.is_compiled() || self.is_within(self.program[ty].scope)
    }

    pub fn member_names(&self, ty: DerivedTypeId) -> impl Iterator<Item = &str> {
        let components = self.program.ancestors(ty).flat_map(|id| &self.program[id].components);
        let bindings = self.program[ty].bindings.iter().map(|binding| &*binding.name);
        let generics = self.program[ty].generics.iter().map(|generic| &*generic.name);
        components.map(|&id| &*self.program[id].name).chain(bindings).chain(generics)
    }

    /// The binding of a type's parent that a binding of the type with this name overrides.
    pub fn overridden_binding(&self, id: DerivedTypeId, name: &str) -> Option<usize> {
        let parent = self.program[id].parent?;
        let is_accessible = |index: usize, binding: &Binding| {
            let owner = self.program.ancestors(parent).take_while(|&it| self.program[it].bindings.len() > index).last();
            // A private deferred binding could never be given a procedure if only its own module could override it.
            !binding.is_private || binding.is_deferred || owner.is_some_and(|it| self.is_within(self.program[it].scope))
        };
        let mut bindings = self.program[parent].bindings.iter().enumerate();
        bindings.rfind(|&(index, binding)| *binding.name == *name && is_accessible(index, binding)).map(|it| it.0)
    }
}
