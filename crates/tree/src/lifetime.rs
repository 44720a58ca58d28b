//! What destroying or assigning an object of a derived type involves: final subroutines and defined assignment.
//!
//! Each answer is about the declared type, and is worked out anew. An allocatable component may lead back to its own
//! type, so every walk over components remembers the types that it has seen.

use rustc_hash::FxHashSet;

use crate::{Attributes, DerivedTypeId, Dummy, Object, Program, SymbolId, Type};

impl Program {
    /// The type's own final subroutines, without those for other values of its kind parameters.
    pub fn final_subroutines(&self, id: DerivedTypeId) -> impl Iterator<Item = SymbolId> {
        let finalized_type = |subroutine: SymbolId| {
            let characteristics = &self[self[subroutine].as_procedure()?.characteristics];
            let [Dummy::Entity(dummy)] = characteristics.dummies[..] else { return None };
            self[dummy].as_object()?.ty.base.derived()
        };
        let is_other_instance = move |ty: DerivedTypeId| ty != id && self[ty].symbol == self[id].symbol;
        self[id].finals.iter().copied().filter(move |&it| !finalized_type(it).is_some_and(is_other_instance))
    }

    pub fn has_final_subroutine(&self, id: DerivedTypeId) -> bool {
        self.final_subroutines(id).next().is_some()
    }

    /// It has a final subroutine, or a finalizable component that is neither allocatable nor a pointer (F2018 7.5.6.1).
    pub fn is_finalizable(&self, id: DerivedTypeId) -> bool {
        self.any_inner_type(id, Attributes::POINTER | Attributes::ALLOCATABLE, |ty| self.has_final_subroutine(ty))
    }

    /// Whether destroying an object may call a final subroutine, if only through an allocatable component.
    pub fn involves_finalization(&self, id: DerivedTypeId) -> bool {
        self.any_inner_type(id, Attributes::POINTER, |ty| {
            self.has_final_subroutine(ty) || self.owned_components(ty).any(|(_, it)| it.ty.base.is_polymorphic())
        })
    }

    /// Whether intrinsic assignment calls a subroutine for some component, at any depth (F2018 10.2.1.3).
    pub fn involves_defined_assignment(&self, id: DerivedTypeId) -> bool {
        self.any_inner_type(id, Attributes::POINTER, |ty| {
            self.owned_components(ty).any(|(component, _)| self.assignment_binding(component).is_some())
        })
    }

    /// The index of the type-bound assignment that intrinsic assignment uses for a component.
    pub fn assignment_binding(&self, component: SymbolId) -> Option<usize> {
        let object = self[component].as_object()?;
        let id = object.ty.base.derived()?;
        let generics = self[id].generics.iter().filter(|generic| &*generic.name == "assignment(=)");
        let fits = |index: usize, is_elemental: bool| {
            let binding = &self[id].bindings[index];
            let Some(procedure) = self[binding.procedure].as_procedure() else { return false };
            let characteristics = &self[procedure.characteristics];
            let accepts = |dummy: &Dummy| {
                let Dummy::Entity(dummy) = *dummy else { return false };
                !self[dummy].is_allocatable_or_pointer()
                    && self[dummy].as_object().is_some_and(|dummy| {
                        let is_compatible = match dummy.ty.base {
                            Type::Class(base) => self.extends(id, base),
                            ty => ty == Type::Derived(id) || ty == Type::Unlimited,
                        };
                        is_compatible && (is_elemental || dummy.shape.rank() == object.shape.rank())
                    })
            };
            let has_procedure = !binding.is_deferred || object.ty.base.is_polymorphic();
            has_procedure && characteristics.is_elemental == is_elemental && characteristics.dummies.iter().all(accepts)
        };
        let specifics = generics.flat_map(|generic| generic.bindings.iter().copied());
        [false, true].into_iter().find_map(|is_elemental| specifics.clone().find(|&index| fits(index, is_elemental)))
    }

    /// The data components that belong to an object: all but the pointers.
    pub fn owned_components(&self, id: DerivedTypeId) -> impl Iterator<Item = (SymbolId, &Object)> {
        let components = self[id].components.iter().filter(|&&it| !self[it].has(Attributes::POINTER));
        components.filter_map(|&it| Some((it, self[it].as_object()?)))
    }

    /// Tests a type and the types of its components at any depth, short of those with one of the `barriers`.
    fn any_inner_type(&self, id: DerivedTypeId, barriers: Attributes, test: impl Fn(DerivedTypeId) -> bool) -> bool {
        let mut pending = vec![id];
        let mut seen = FxHashSet::from_iter([id]);
        while let Some(ty) = pending.pop() {
            if test(ty) {
                return true;
            }
            let components = self.owned_components(ty).filter(|&(it, _)| !self[it].attributes.intersects(barriers));
            pending.extend(components.filter_map(|(_, it)| it.ty.base.derived()).filter(|&inner| seen.insert(inner)));
        }
        false
    }
}
