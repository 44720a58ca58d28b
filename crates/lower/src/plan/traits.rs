//! What the life of an object of each type involves.

use rustc_hash::FxHashSet;
use tree::{Attributes, DerivedTypeId, Dummy, Object, Symbol, SymbolId, Type};

use super::Plan;
use crate::query;

#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// By default initialization, or because allocatable components start unallocated.
    pub has_default_value: bool,
    pub has_allocatable: bool,
    pub has_coarray: bool,
    /// Of its own, or of an ancestor.
    pub has_final_subroutine: bool,
    pub is_finalizable: bool,
    /// Destroying it may call a final subroutine, if only through an allocatable component.
    pub involves_finalization: bool,
    /// Assigning it calls a subroutine for some component, at any depth.
    pub has_defined_assignment: bool,
}

impl<'a> Plan<'a> {
    /// The data components that belong to an object: all but the pointers.
    fn owned_components(
        &self,
        id: DerivedTypeId,
    ) -> impl Iterator<Item = (SymbolId, &'a Symbol, &'a Object)> + use<'a> {
        let program = self.program;
        let components = program[id].components.iter().map(move |&id| (id, &program[id]));
        components
            .filter(|(_, symbol)| !symbol.has(Attributes::POINTER))
            .filter_map(|(id, symbol)| Some((id, symbol, symbol.as_object()?)))
    }

    pub fn traits(&self, id: DerivedTypeId) -> Traits {
        if let Some(&traits) = self.traits.borrow().get(&id) {
            return traits;
        }
        let ty = &self.program[id];
        let has_final_subroutine = self.program.has_final_subroutine(id)
            || ty.parent.is_some_and(|parent| self.traits(parent).has_final_subroutine);
        let is_initialized = |&component: &SymbolId| {
            let symbol = &self.program[component];
            symbol.as_object().is_some_and(|object| object.init.is_some())
                || symbol.as_procedure().is_some_and(|procedure| procedure.init.is_some())
        };
        let mut traits = Traits {
            has_default_value: ty.components.iter().any(is_initialized),
            has_final_subroutine,
            is_finalizable: has_final_subroutine,
            ..Traits::default()
        };
        for (component, symbol, object) in self.owned_components(id) {
            let inner = match object.ty.base {
                _ if symbol.has(Attributes::ALLOCATABLE) => Traits {
                    has_default_value: true,
                    has_allocatable: true,
                    has_coarray: query::is_coarray(self.program, component),
                    ..Traits::default()
                },
                Type::Derived(inner) => self.traits(inner),
                _ => continue,
            };
            traits.has_default_value |= inner.has_default_value;
            traits.has_allocatable |= inner.has_allocatable;
            traits.has_coarray |= inner.has_coarray;
            traits.is_finalizable |= inner.is_finalizable;
        }
        // Allocatable components may lead back to the type.
        let mut pending = vec![id];
        let mut seen = FxHashSet::from_iter([id]);
        while let Some(ty) = pending.pop() {
            traits.involves_finalization |= self.program.has_final_subroutine(ty);
            for (component, _, object) in self.owned_components(ty) {
                traits.involves_finalization |= object.ty.base.is_polymorphic();
                traits.has_defined_assignment |= self.assignment_binding(component).is_some();
                pending.extend(object.ty.base.derived().filter(|&inner| seen.insert(inner)));
            }
        }
        self.traits.borrow_mut().insert(id, traits);
        traits
    }

    /// The index of the type-bound assignment that intrinsic assignment uses for a component.
    pub fn assignment_binding(&self, component: SymbolId) -> Option<usize> {
        let program = self.program;
        let object = program[component].as_object()?;
        let id = object.ty.base.derived()?;
        let generics = program[id].generics.iter().filter(|generic| &*generic.name == "assignment(=)");
        let fits = |index: usize, is_elemental: bool| {
            let Some(procedure) = program[program[id].bindings[index].procedure].as_procedure() else { return false };
            let characteristics = &program[procedure.characteristics];
            let accepts = |dummy: &Dummy| {
                let Dummy::Entity(dummy) = *dummy else { return false };
                !program[dummy].is_allocatable_or_pointer()
                    && program[dummy].as_object().is_some_and(|dummy| {
                        let is_compatible = match dummy.ty.base {
                            Type::Class(base) => program.extends(id, base),
                            ty => ty == Type::Derived(id) || ty == Type::Unlimited,
                        };
                        is_compatible && (is_elemental || dummy.shape.rank() == object.shape.rank())
                    })
            };
            let has_procedure = !program[id].bindings[index].is_deferred || object.ty.base.is_polymorphic();
            has_procedure && characteristics.is_elemental == is_elemental && characteristics.dummies.iter().all(accepts)
        };
        let specifics = generics.flat_map(|generic| generic.bindings.iter().copied());
        [false, true].into_iter().find_map(|is_elemental| specifics.clone().find(|&index| fits(index, is_elemental)))
    }

    /// True of a polymorphic type, whose dynamic type may have anything.
    fn may_have(&self, ty: Type, test: impl FnOnce(Traits) -> bool) -> bool {
        match ty {
            Type::Derived(id) => test(self.traits(id)),
            _ => ty.is_polymorphic(),
        }
    }

    pub fn has_allocatable_parts(&self, ty: Type) -> bool {
        self.may_have(ty, |traits| traits.has_allocatable)
    }

    pub fn is_finalizable(&self, ty: Type) -> bool {
        self.may_have(ty, |traits| traits.is_finalizable)
    }

    pub fn involves_finalization(&self, ty: Type) -> bool {
        self.may_have(ty, |traits| traits.involves_finalization)
    }

    pub fn has_defined_assignment(&self, ty: Type) -> bool {
        self.may_have(ty, |traits| traits.has_defined_assignment)
    }

    /// Whether assignment from a temporary may move its allocatable components. A coarray keeps its own storage.
    pub fn may_take_components(&self, id: DerivedTypeId) -> bool {
        let traits = self.traits(id);
        !traits.has_defined_assignment && !traits.has_coarray
    }

    pub fn needs_destruction(&self, ty: Type) -> bool {
        self.may_have(ty, |traits| traits.has_allocatable || traits.is_finalizable)
    }

    /// Whether assignment is no more than a copy of the bytes.
    pub fn is_plain_data(&self, ty: Type) -> bool {
        !self.needs_destruction(ty) && !self.has_defined_assignment(ty)
    }

    pub fn parameter_count(&self, ty: Type) -> usize {
        ty.derived().map_or(0, |id| self.program[id].length_parameters.len())
    }

    pub fn has_parameters(&self, ty: Type) -> bool {
        self.parameter_count(ty) > 0
    }
}
