//! The routines that are generated once for each derived type.

use ir::{Comparison, Value};
use tree::{Attributes, DerivedTypeId, Dummy, SymbolId, Type};

use crate::emit::{Control, Emitter, layer};
use crate::expr::{Designated, Evaluator};
use crate::memory::{ElementLoops, ElementType, Handle, Lasts, Parameters, Place, Scalar, Strides};
use crate::module::{ModuleBuilder, Routine};
use crate::query;
use crate::value::{ArrayValue, ResultSpec, Source};

/// The function for one routine.
struct TypeRoutine<'a> {
    evaluator: Evaluator<'a>,
    id: DerivedTypeId,
}

layer!(TypeRoutine<'a>, evaluator: Evaluator<'a>);

pub(super) fn define_routine(mut builder: ModuleBuilder, id: DerivedTypeId, routine: Routine) {
    let program = builder.program;
    let name = builder.routine_name(id, routine);
    let linkage = builder.type_linkage(id);
    builder.set_span(program[program[id].symbol].span);
    let mut lower =
        TypeRoutine { evaluator: Evaluator::new(Emitter::new(builder, &name, routine.signature(), linkage)), id };
    let params = lower.b.params();
    let has_parameters = routine != Routine::Destroy && !program[id].length_parameters.is_empty();
    let list = params[usize::from(routine != Routine::Size)];
    let parameters = has_parameters.then(|| Parameters::at(list, Lasts::ThisFunction));
    let object = Place::scalar(ElementType { parameters, ..ElementType::plain(Type::Derived(id)) }, params[0]);
    let mut result = None;
    if routine != Routine::Size {
        lower.receive_record(None, 0);
    }
    lower.scoped(|lower| match routine {
        Routine::Size => result = Some(lower.size_of_parameterized(id, &object)),
        Routine::Initialize => lower.initialize_components(&object),
        Routine::Duplicate => lower.duplicate_components(&object, params[2]),
        Routine::Assign => {
            let differs = lower.b.compare(Comparison::Ne, params[0], params[2]);
            let from = Place::scalar(object.ty, params[2]);
            lower.if_then(differs, |lower| lower.assign_components(&object, &from));
        }
        Routine::Destroy => lower.destroy_entity(params[0], params[1]),
        Routine::Release => lower.release_components(&object, params[2]),
    });
    lower.evaluator.finish(result);
}

impl TypeRoutine<'_> {
    fn initialize_components(&mut self, object: &Place) {
        let (id, program) = (self.id, self.program);
        if self.has_varying_size(object.ty.base) {
            self.initialize_parameterized(id, object);
        } else if self.traits(id).has_default_value {
            self.copy_default_value(id, object);
        }
        if !self.options.checks.undefined {
            return;
        }
        let lacks_default = |&&component: &&SymbolId| {
            let symbol = &program[component];
            symbol.as_object().is_none_or(|it| it.init.is_none())
                && symbol.as_procedure().is_none_or(|it| it.init.is_none())
                && !symbol.is(tree::Facts::IN_UNION)
        };
        for &component in program[id].components.iter().filter(lacks_default) {
            match self.component(object, component) {
                Designated::Place(place) => self.initialize_as_undefined(&place),
                Designated::Handle(Handle { address, is_allocatable: false, .. })
                | Designated::ProcedurePointer(address) => self.undefine_association(address),
                _ => {}
            }
        }
    }

    fn duplicate_components(&mut self, object: &Place, image: Value) {
        let id = self.id;
        for &component in &self.program[id].components {
            match self.component(object, component) {
                Designated::Place(place) => self.duplicate_from(&place, image),
                Designated::Handle(handle) if handle.is_allocatable => self.duplicate_data_from(&handle, image),
                _ => {}
            }
        }
    }

    fn finalizable_parent(&self, id: DerivedTypeId) -> Option<DerivedTypeId> {
        self.program[id].parent.filter(|&parent| self.traits(parent).has_final_subroutine)
    }

    fn release_components(&mut self, object: &Place, finalize: Value) {
        let id = self.id;
        let ty = &self.program[id];
        let (parent, own) = ty.components.split_at(ty.parent.is_some().into());
        let parent = parent.first().filter(|_| self.finalizable_parent(id).is_none());
        for &component in own.iter().chain(parent) {
            match self.component(object, component) {
                Designated::Place(place) => self.destroy_with(&place, finalize),
                Designated::Handle(handle) if handle.is_allocatable => {
                    let is_allocated = self.has_data(&handle);
                    self.if_then(is_allocated, |lower| lower.deallocate(&handle, finalize));
                }
                _ => {}
            }
        }
    }

    /// F2018 7.5.6.2: the final subroutine, then the components, then the parent.
    fn destroy_entity(&mut self, descriptor: Value, finalize: Value) {
        let id = self.id;
        let entity = self.read_descriptor(descriptor, Type::Derived(id), None, None, Strides::Any);
        let mut finals: Vec<_> = self.program.final_subroutines(id).map(|id| (self.final_rank(id), id)).collect();
        finals.sort_by_key(|&(rank, _)| rank.is_none());
        self.if_nonzero(finalize, |lower| lower.call_final(&entity, descriptor, &finals));
        self.for_each_element(&entity, |lower, element| {
            lower.call_routine(id, Routine::Release, element, &[finalize]);
        });
        if let Some(parent) = self.finalizable_parent(id) {
            let part = self.view_as(&entity, Type::Derived(parent));
            self.destroy_with(&part, finalize);
        }
    }

    /// None for an elemental subroutine, and for one of assumed rank.
    fn final_rank(&self, subroutine: SymbolId) -> Option<usize> {
        let characteristics = &self.program[query::characteristics_of(self.program, subroutine)];
        let Some(&Dummy::Entity(dummy)) = characteristics.dummies.first() else { return None };
        self.program[dummy].as_object()?.shape.rank().filter(|_| !characteristics.is_elemental)
    }

    fn call_final(&mut self, entity: &Place, descriptor: Value, finals: &[(Option<usize>, SymbolId)]) {
        let Some((&(rank, subroutine), others)) = finals.split_first() else { return };
        let callee = self.procedure_target(subroutine);
        let characteristics = query::characteristics_of(self.program, subroutine);
        let call = |lower: &mut Self, place: &Place| {
            lower.call_with(&callee, characteristics, &[ArrayValue::in_memory(place.clone())], &ResultSpec::None);
        };
        match rank {
            Some(rank) => {
                let actual = self.descriptor_rank(descriptor);
                let matches = self.b.compare_int(Comparison::Eq, actual, rank as i128);
                let of_rank = |lower: &mut Self| {
                    let place = lower.read_descriptor(descriptor, entity.ty.base, None, Some(rank), Strides::Any);
                    call(lower, &place);
                };
                self.if_else(matches, of_rank, |lower| lower.call_final(entity, descriptor, others));
            }
            None if self.program[characteristics].is_elemental => self.for_each_element(entity, call),
            None => call(self, entity),
        }
    }

    fn assign_components(&mut self, to: &Place, from: &Place) {
        let id = self.id;
        let program = self.program;
        let count = program[id].components.len();
        let offsets = self.component_offsets(to, id, count);
        // Where the run of components that are copied bytewise began.
        let mut run = self.b.i64(0);
        let copy_run = |lower: &mut Self, start: Value, end: Value| {
            let bytes = lower.b.sub(end, start);
            let [to, from] = [to, from].map(|object| object.part(object.ty, lower.b.offset(object.address, start, 1)));
            lower.copy_data(&to, &from, bytes);
        };
        for (index, &component) in program[id].components.iter().enumerate() {
            let symbol = &program[component];
            let Some(object) = symbol.as_object().filter(|_| !symbol.has(Attributes::POINTER)) else { continue };
            let binding = self.assignment_binding(component);
            if !symbol.has(Attributes::ALLOCATABLE) && binding.is_none() && self.is_plain_data(object.ty.base) {
                continue;
            }
            copy_run(self, run, offsets[index]);
            run = offsets[index + 1];
            self.scoped(|lower| match (lower.component(to, component), lower.component(from, component)) {
                (Designated::Place(to), Designated::Place(from)) => lower.assign_component(&to, &from, binding),
                (Designated::Handle(to), Designated::Handle(from)) if to.is_coarray => {
                    lower.assign_coarray(&to, &from, binding)
                }
                (Designated::Handle(to), Designated::Handle(from)) => lower.assign_handle(&to, &from, binding),
                _ => unreachable!("a data component"),
            });
        }
        copy_run(self, run, offsets[count]);
    }

    fn assign_component(&mut self, to: &Place, from: &Place, binding: Option<usize>) {
        let defined = binding.zip(to.ty.base.derived()).map(|(index, id)| {
            (
                self.binding_target(&to.ty, index),
                query::characteristics_of(self.program, self.program[id].bindings[index].procedure),
            )
        });
        let assign = |lower: &mut Self, to: Place, from: Place| match defined {
            Some((callee, characteristics)) => {
                lower.call_with(&callee, characteristics, &[to, from].map(ArrayValue::in_memory), &ResultSpec::None);
            }
            None => lower.assign_element(&to, &Scalar::Memory(from), Source::Shared),
        };
        if defined.is_some_and(|(_, characteristics)| !self.program[characteristics].is_elemental) {
            return assign(self, to.clone(), from.clone());
        }
        self.for_each_index(&to.shape(), |lower, indexes| {
            let to = lower.element_at(to, indexes);
            let from = lower.element_at(from, indexes);
            assign(lower, to, from);
        });
    }

    /// Unlike other allocatable components, one that is allocated keeps its storage, and so its cobounds.
    fn assign_coarray(&mut self, to: &Handle, from: &Handle, binding: Option<usize>) {
        let old = self.dereference(to);
        let new = self.dereference(from);
        let fits = self.fits(&old, &new.ty, &new.shape());
        let has_value = self.b.is_nonzero(new.address);
        let stays = self.b.and(fits, has_value);
        let assign = |lower: &mut Self| lower.assign_component(&old, &new, binding);
        self.if_else(stays, assign, |lower| {
            lower.deallocate_if_allocated(to);
            lower.copy_handle(to, from);
            lower.duplicate_data(to);
        });
    }

    fn assign_handle(&mut self, to: &Handle, from: &Handle, binding: Option<usize>) {
        let source = self.dereference(from);
        let bounds: Vec<_> = source.dims.iter().map(|dim| (dim.lower, dim.extent)).collect();
        let is_allocated = self.b.is_nonzero(source.address);
        if binding.is_none() && self.is_plain_data(to.base) && !to.has_addendum {
            // Storage of the right size is used again.
            let copy = |lower: &mut Self| {
                let old = lower.dereference(to);
                let fits = lower.fits(&old, &source.ty, &source.shape());
                let bytes = lower.byte_count(&source);
                let replace = |lower: &mut Self| {
                    match lower.options.checks.memory {
                        true => lower.deallocate_if_allocated(to),
                        false => lower.free(old.address),
                    }
                    lower.allocate_bytes(bytes)
                };
                let address = lower.choose(fits, ir::Type::Ptr, |_| old.address, replace);
                let new = lower.install(to, source.ty, &bounds, address);
                lower.copy_data(&new, &source, bytes);
            };
            return self.if_else(is_allocated, copy, |lower| lower.deallocate_if_allocated(to));
        }
        self.deallocate_if_allocated(to);
        self.if_then(is_allocated, |lower| {
            let copy = lower.allocate(to, source.ty, &bounds);
            lower.initialize(&copy);
            lower.assign_component(&copy, &source, binding);
        });
    }
}
