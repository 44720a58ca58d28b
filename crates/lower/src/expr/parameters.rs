//! The values of length parameters, and the components whose size depends on them.

use ir::{AtomicOp, Comparison, Linkage, SymbolKind, Value};
use tree::layout::Layout;
use tree::{Attributes, DeclaredType, DerivedTypeId, Expr, Length, Object, Shape, SymbolId};

use super::designator::Designated;
use super::{Context, Evaluator};
use crate::emit::Control;
use crate::memory::{ElementLoops, ElementType, Handle, Place};
use crate::query;
use crate::value::ArrayValue;

impl Evaluator<'_> {
    /// `entity%parameter`, or with no entity the parameter of the object whose component is being described.
    pub(super) fn length_parameter(&mut self, entity: Option<&Expr>, index: usize) -> Value {
        let entity = match entity {
            Some(entity) => self.place(entity),
            None => self.structure.clone().expect("a component is being described"),
        };
        self.require_element(&entity);
        self.load_parameter(&entity, index)
    }

    /// Runs `evaluate` with the parameters in the declarations of components standing for those of `object`.
    pub(super) fn within_structure<T>(&mut self, object: &Place, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.structure.replace(object.part(object.ty, object.address));
        let result = evaluate(self);
        self.structure = outer;
        result
    }

    fn parameter_values(&mut self, ty: &DeclaredType) -> Vec<Value> {
        let value = |length: &Length| match length {
            Length::Explicit(value) => self.scoped(|lower| lower.index(value)),
            Length::Assumed | Length::Deferred => {
                self.not_yet_implemented("a new object whose length parameter is assumed");
                self.b.i64(0)
            }
        };
        ty.length_parameters.iter().map(value).collect()
    }

    /// Gives raw storage the parameters of its declaration, if it has any.
    pub fn declare_parameters(&mut self, id: SymbolId, storage: &Designated) {
        if let (Some(object), Designated::Place(place)) = (self.program[id].as_object(), storage)
            && !object.ty.length_parameters.is_empty()
        {
            let values = self.parameter_values(&object.ty);
            self.store_parameters(place, &values);
        }
    }

    /// Gives the raw storage that ALLOCATE made for `object` the parameters of the type, the mold or the declaration.
    pub fn allocated_parameters(
        &mut self,
        place: &Place,
        object: &Expr,
        spec: Option<&DeclaredType>,
        mold: Option<&ArrayValue>,
    ) {
        if !self.may_have_parameters(place.ty.base) {
            return;
        }
        match (spec, mold, object.as_designator()) {
            (Some(spec), ..) => {
                let values = self.parameter_values(spec);
                self.store_parameters(place, &values);
            }
            (_, Some(mold), _) => {
                let (mold, size) = (self.materialize(mold), self.element_size(&place.ty));
                if self.parameter_count(place.ty.base) > 0 {
                    self.require_element(&mold);
                }
                let count = self.element_count(&mold);
                let (exists, has_elements) = (self.b.is_nonzero(mold.address), self.b.is_nonzero(count));
                let is_readable = self.b.and(exists, has_elements);
                // The parameters of the dynamic type are somewhere among these bytes.
                let copy = |lower: &mut Self| {
                    lower.for_each_element(place, |lower, to| lower.b.copy(to.address, mold.address, size, false))
                };
                self.if_else(is_readable, copy, |lower| lower.clear_parameters(place));
            }
            (None, None, Some(designator)) => {
                let Some(declared) = designator.whole_symbol().and_then(|id| self.program[id].as_object()) else {
                    return;
                };
                let values = match designator.parts.split_last() {
                    None => self.parameter_values(&declared.ty),
                    Some((_, parts)) => {
                        let parent = self.designate(
                            &tree::Designator { base: designator.base.clone(), parts: parts.to_vec() },
                            Context::Ordinary,
                        );
                        let parent = self.designated_place(parent);
                        self.within_structure(&parent, |lower| lower.parameter_values(&declared.ty))
                    }
                };
                self.store_parameters(place, &values);
            }
            (None, None, None) => {}
        }
    }

    /// The body of the routine that initializes an object that [involves parameters](Self::involves_parameters).
    pub fn initialize_parameterized(&mut self, id: DerivedTypeId, object: &Place) {
        let program = self.program;
        let values: Vec<Value> =
            (0..program[id].length_parameters.len()).map(|index| self.load_parameter(object, index)).collect();
        self.copy_default_value(id, object);
        self.store_parameters(object, &values);
        for &component in &program[id].components {
            let Some(declared) =
                program[component].as_object().filter(|_| !program[component].is_allocatable_or_pointer())
            else {
                continue;
            };
            if declared.init.is_some() && self.involves_parameters(declared.ty.base) {
                self.not_yet_implemented("default initialization of a component that has length parameters");
            }
            self.within_structure(object, |lower| match lower.component_storage(object, component) {
                Designated::Handle(handle) => lower.create_automatic_component(&handle, declared),
                Designated::Place(place) if lower.involves_parameters(place.ty.base) => {
                    lower.initialize_as(&place, declared)
                }
                _ => {}
            });
        }
    }

    fn initialize_as(&mut self, place: &Place, declared: &Object) {
        let values = self.parameter_values(&declared.ty);
        self.store_parameters(place, &values);
        self.initialize(place);
    }

    fn create_automatic_component(&mut self, handle: &Handle, declared: &Object) {
        let ty: ElementType = self.declared_type(declared, None);
        let bounds: Vec<_> = match &declared.shape {
            Shape::Explicit(bounds) => bounds.iter().map(|bounds| self.dimension(bounds)).collect(),
            _ => Vec::new(),
        };
        let place = self.allocate(handle, ty, &bounds);
        match &declared.init {
            Some(value) => {
                let value = ArrayValue::in_memory(self.constant_place(value));
                self.construct_all(&place, &value);
            }
            None => self.initialize_as(&place, declared),
        }
    }

    /// A static variable cannot have storage from the heap before the program runs. So each function that uses one
    /// begins by initializing it, unless that has been done.
    pub(super) fn initialize_once(&mut self, id: SymbolId, storage: &Designated) {
        let (Some(object), Designated::Place(place)) = (self.program[id].as_object(), storage) else { return };
        if object.init.is_some() || !object.data.is_empty() {
            self.not_yet_implemented("an initial value for a variable that has length parameters");
        }
        let name = format!("{}.ready", self.variable_name(id));
        let linkage = if query::is_module_scope(self.program, self.program[id].scope) {
            Linkage::Common
        } else {
            Linkage::Internal
        };
        let flag = self.zeroed_static(&name, linkage, Layout { size: 4, align: 4 });
        if self.program[id].has(Attributes::THREADPRIVATE) {
            self.module.symbols[flag.0 as usize].kind = SymbolKind::ThreadLocal;
        }
        // One thread claims the work, and any other waits for it.
        let (flag, [untouched, claimed, ready]) = (self.b.symbol(flag), [0, 1, 2].map(|state| self.b.i32(state)));
        let access = |lower: &mut Self, op, states: &[Value]| {
            lower.b.atomic(op, ir::Type::I32, [&[flag], states].concat(), true)
        };
        let is_pending = |lower: &mut Self| {
            let state = access(lower, AtomicOp::Load, &[]);
            lower.b.compare(Comparison::Ne, state, ready)
        };
        self.repeat_while(is_pending, |lower| {
            let state = access(lower, AtomicOp::CompareExchange, &[untouched, claimed]);
            let is_first = lower.b.compare(Comparison::Eq, state, untouched);
            lower.if_then(is_first, |lower| {
                lower.initialize_as(place, object);
                access(lower, AtomicOp::Exchange, &[ready]);
            });
        });
    }
}
