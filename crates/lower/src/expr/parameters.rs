//! The values of length parameters, and the components whose size depends on them.

use ir::{BinaryOp, Comparison, Value};
use tree::{Attributes, DeclaredType, DerivedTypeId, Expr, Length, Object, Shape, SymbolId, layout};

use super::designator::Designated;
use super::{Context, Evaluator};
use crate::emit::Control;
use crate::memory::{ElementType, Lasts, Parameters, Place};
use crate::value::ArrayValue;

impl Evaluator<'_> {
    /// `entity%parameter`, or with no entity the parameter of the object whose component is being described.
    pub(super) fn length_parameter(&mut self, entity: Option<&Expr>, index: usize) -> Value {
        let parameters = match entity {
            Some(entity) => self.inquired_parameters(entity),
            None => self.enclosing_parameters,
        };
        self.load_parameter(parameters.expect("the type has length parameters"), index)
    }

    fn inquired_parameters(&mut self, entity: &Expr) -> Option<Parameters> {
        match self.handle_in(entity, Context::Inquiry) {
            Some(handle) => self.current_parameters(&handle),
            None => self.array_unread(entity).ty.parameters,
        }
    }

    /// Runs `evaluate` with the parameters in the declarations of components standing for those of `object`.
    pub(super) fn within_structure<T>(&mut self, object: &Place, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.enclosing_parameters, object.ty.parameters);
        let result = evaluate(self);
        self.enclosing_parameters = outer;
        result
    }

    /// The value of each length parameter that a declaration or a type specification makes explicit.
    pub fn explicit_parameters(&mut self, ty: &DeclaredType) -> Vec<Option<Value>> {
        let value = |length: &Length| match length {
            Length::Explicit(value) => Some(self.scoped(|lower| lower.index(value))),
            Length::Assumed | Length::Deferred => None,
        };
        ty.length_parameters.iter().map(value).collect()
    }

    /// Fills the gaps among `explicit` from `others`, or with zeros.
    pub fn complete_parameters(
        &mut self,
        explicit: &[Option<Value>],
        others: Option<Parameters>,
    ) -> Option<Parameters> {
        let value = |(index, value): (usize, &Option<Value>)| match (*value, others) {
            (Some(value), _) => value,
            (None, Some(others)) => self.load_parameter(others, index),
            (None, None) => self.b.i64(0),
        };
        let values: Vec<Value> = explicit.iter().enumerate().map(value).collect();
        self.parameter_list(&values)
    }

    pub(super) fn component_parameters(&mut self, parent: &Place, declared: &DeclaredType) -> Option<Parameters> {
        let explicit = self.within_structure(parent, |lower| lower.explicit_parameters(declared));
        self.complete_parameters(&explicit, None)
    }

    pub(super) fn declared_parameters(&mut self, declared: &DeclaredType) -> Option<Parameters> {
        let explicit = self.explicit_parameters(declared);
        self.complete_parameters(&explicit, None)
    }

    /// The type of a variable that is no pointer or allocatable. A pointer to it outlives the function only if it
    /// is a dummy argument with TARGET.
    pub(super) fn variable_type(&mut self, id: SymbolId, mut ty: ElementType) -> ElementType {
        if self.program[id].has(Attributes::DUMMY) && self.program[id].has(Attributes::TARGET) {
            return self.outlasting(ty);
        }
        if let Some(parameters) = ty.parameters.as_mut().filter(|parameters| parameters.lasts == Lasts::ThisFunction) {
            parameters.lasts = Lasts::WithTheData;
        }
        ty
    }

    /// A component of `parent` that is no pointer or allocatable, and is at `address`.
    pub(super) fn component_at(&mut self, parent: &Place, declared: &Object, address: Value) -> Place {
        self.within_structure(parent, |lower| {
            let ty = lower.declared_type(declared, None);
            match &declared.shape {
                Shape::Explicit(bounds) => lower.explicit_shape(ty, address, bounds),
                _ => Place::scalar(ty, address),
            }
        })
    }

    /// The offsets of the components of `object`, as a structure of the type `id`, up to the one with the index `last`.
    /// The size of the structure follows that of its last component. It agrees with [`layout::of_instance`].
    pub fn component_offsets(&mut self, object: &Place, id: DerivedTypeId, last: usize) -> Vec<Value> {
        let program = self.program;
        let parameters = self.constant_parameters(object.ty.parameters).unwrap_or_default();
        let record = layout::of_instance(program, id, &parameters);
        let known = record.first_automatic.unwrap_or(last).min(last);
        let constants = record.offsets.iter().chain([&record.whole.size]).take(known + 1);
        let mut offsets: Vec<Value> = constants.map(|&offset| self.b.i64(offset as i64)).collect();
        let components = &program[id].components;
        for index in known..last {
            let bytes = self.component_size(object, components[index]);
            let end = self.b.add(offsets[index], bytes);
            let align = components.get(index + 1).map_or(record.whole.align, |&next| layout::alignment(program, next));
            let beyond = self.b.add_int(end, i128::from(align) - 1);
            offsets.push(self.b.binary_int(BinaryOp::And, beyond, -i128::from(align)));
        }
        offsets
    }

    fn component_size(&mut self, parent: &Place, component: SymbolId) -> Value {
        match (layout::of_symbol(self.program, component), self.program[component].as_object()) {
            (None, Some(declared)) => {
                let place = self.component_at(parent, declared, parent.address);
                self.byte_count(&place)
            }
            (layout, _) => self.b.i64(layout.map_or(0, |layout| layout.size as i64)),
        }
    }

    /// The body of the routine that gives the size of a type from the parameters of `object`.
    pub fn size_of_parameterized(&mut self, id: DerivedTypeId, object: &Place) -> Value {
        let count = self.program[id].components.len();
        let list = self.parameters_address(&object.ty);
        let exists = self.b.is_nonzero(list);
        let size = |lower: &mut Self| {
            let (is_too_large, most) =
                (lower.has_oversized_component(id, object), lower.b.i64(layout::TOO_LARGE as i64));
            lower.choose(
                is_too_large,
                ir::Type::I64,
                |_| most,
                |lower| lower.component_offsets(object, id, count)[count],
            )
        };
        self.choose(exists, ir::Type::I64, size, |lower| lower.b.i64(0))
    }

    /// Whether a component is so large that the offsets could overflow, as a `Bool`.
    fn has_oversized_component(&mut self, id: DerivedTypeId, object: &Place) -> Value {
        let program = self.program;
        let most = self.b.i64((layout::TOO_LARGE / program[id].components.len() as u64) as i64);
        let mut is_found = self.b.bool(false);
        for &component in program[id].components.iter().filter(|&&it| layout::of_symbol(program, it).is_none()) {
            let Some(declared) = program[component].as_object() else { continue };
            let place = self.component_at(object, declared, object.address);
            let bytes = self.checked_byte_count(&place.ty, &place.shape());
            let is_oversized = self.b.compare(Comparison::UnsignedLt, most, bytes);
            is_found = self.b.or(is_found, is_oversized);
        }
        is_found
    }

    /// The body of the routine that initializes an object whose size depends on its parameters.
    pub fn initialize_parameterized(&mut self, id: DerivedTypeId, object: &Place) {
        let program = self.program;
        let components = &program[id].components;
        for (&component, offset) in components.iter().zip(self.component_offsets(object, id, components.len())) {
            if let Some(layout) = layout::of_symbol(program, component) {
                let address = self.b.offset(object.address, offset, 1);
                let (part, bytes) = (object.part(object.ty, address), self.b.i64(layout.size as i64));
                match self.component_default(component, layout).map(|symbol| self.b.symbol(symbol)) {
                    Some(default) => self.copy_data(&part, &Place::scalar(object.ty, default), bytes),
                    None => self.fill_data(&part, 0, bytes),
                }
            } else if let Designated::Place(place) = self.component(object, component) {
                match program[component].as_object().and_then(|declared| declared.init.as_ref()) {
                    Some(value) => {
                        let value = ArrayValue::in_memory(self.constant_place(value));
                        self.construct_all(&place, &value);
                    }
                    None => self.initialize(&place),
                }
            }
        }
    }
}
