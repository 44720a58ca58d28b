//! Array values: a shape and a way to compute each element, so that whole expressions fuse into one loop nest.

use std::rc::Rc;

use ir::{Comparison, Value};
use tree::{Expr, Symbol, Type};

use super::Values;
use crate::emit::{Columns, Control};
use crate::memory::{ElementType, Place, Scalar};
use crate::query::{self, Subject, stored_type};

type ElementFn = dyn Fn(&mut Values, &[Value]) -> Scalar;

/// An array, or with an empty shape a scalar, which conforms with every array.
#[derive(Clone)]
pub(crate) struct ArrayValue {
    pub ty: ElementType,
    pub shape: Vec<Value>,
    /// Where the elements are, if they lie in memory at regular strides.
    pub place: Option<Place>,
    /// With the other indexes zero, the first may run on through all the elements.
    pub is_linear: bool,
    element: Rc<ElementFn>,
}

impl ArrayValue {
    /// `element` emits the code for the element with the given zero-based indexes. It may be called any number of
    /// times, under any condition, and its temporaries last until the caller's scope ends.
    pub fn new(
        ty: ElementType,
        shape: Vec<Value>,
        element: impl Fn(&mut Values, &[Value]) -> Scalar + 'static,
    ) -> ArrayValue {
        ArrayValue { ty, is_linear: shape.len() < 2, shape, place: None, element: Rc::new(element) }
    }

    /// Its elements are [`Scalar::Memory`], and nothing is read until one is loaded.
    pub fn in_memory(place: Place) -> ArrayValue {
        let ty = place.ty;
        let shape = place.shape();
        let array = place.clone();
        let element = move |lower: &mut Values, indexes: &[Value]| Scalar::Memory(lower.element_at(&array, indexes));
        let is_linear = place.is_contiguous || shape.len() < 2;
        ArrayValue { is_linear, place: Some(place), ..ArrayValue::new(ty, shape, element) }
    }

    pub fn scalar(ty: ElementType, scalar: Scalar) -> ArrayValue {
        match scalar {
            Scalar::Memory(place) => ArrayValue::in_memory(place),
            number => ArrayValue::new(ty, Vec::new(), move |_, _| number.clone()),
        }
    }

    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    pub fn element(&self, lower: &mut Values, indexes: &[Value]) -> Scalar {
        (self.element)(lower, indexes)
    }

    /// An element of a numeric or logical array.
    pub fn number(&self, lower: &mut Values, indexes: &[Value]) -> Value {
        let element = self.element(lower, indexes);
        lower.load(&element)
    }
}

impl Values<'_> {
    /// The shape that conformable operands share, from those that know an extent at compile time.
    pub fn common_shape<'v>(&self, operands: impl IntoIterator<Item = &'v ArrayValue>) -> Vec<Value> {
        let mut arrays = operands.into_iter().filter(|operand| operand.rank() > 0);
        let mut shape = arrays.next().map(|first| first.shape.clone()).unwrap_or_default();
        for array in arrays {
            for (known, &extent) in shape.iter_mut().zip(&array.shape) {
                if self.b.as_int(*known).is_none() && self.b.as_int(extent).is_some() {
                    *known = extent;
                }
            }
        }
        shape
    }

    /// Applies a scalar operation to corresponding elements, when they are asked for.
    pub fn elemental(
        &mut self,
        ty: ElementType,
        operands: Vec<ArrayValue>,
        operation: impl Fn(&mut Values, &[Scalar]) -> Scalar + 'static,
    ) -> ArrayValue {
        self.check_conformable(&operands);
        let is_linear = operands.iter().all(|operand| operand.is_linear);
        let array = ArrayValue::new(ty, self.common_shape(&operands), move |lower, indexes| {
            let elements: Vec<Scalar> = operands.iter().map(|operand| operand.element(lower, indexes)).collect();
            operation(lower, &elements)
        });
        ArrayValue { is_linear, ..array }
    }

    /// The elements in memory: where they are, or else in a temporary.
    pub fn materialize(&mut self, array: &ArrayValue) -> Place {
        match &array.place {
            Some(place) => place.clone(),
            None => self.copy_of(array),
        }
    }

    /// The elements in contiguous memory, to be read only.
    pub fn materialize_contiguous(&mut self, array: &ArrayValue) -> Place {
        match &array.place {
            Some(place) => self.packed(place),
            None => self.copy_of(array),
        }
    }

    /// A new contiguous temporary with the value of an array or a scalar.
    pub fn copy_of(&mut self, array: &ArrayValue) -> Place {
        let copy = self.temporary(array.ty, &array.shape);
        self.construct_all(&copy, array);
        self.own(&copy);
        copy
    }

    /// Fills raw storage with the value of a conformable array or a scalar.
    pub fn construct_all(&mut self, to: &Place, from: &ArrayValue) {
        if let Some(source) = &from.place
            && self.can_copy_whole(to, source)
        {
            let bytes = self.byte_count(to);
            self.copy_data(to, source, bytes);
            return self.duplicate(to);
        }
        let columns = if to.is_contiguous && from.is_linear { Columns::Contiguous } else { Columns::Anywhere };
        let shape = self.common_shape([&ArrayValue::in_memory(to.clone()), from]);
        self.for_each_independent_in(&shape, columns, |lower, indexes| {
            let value = from.element(lower, indexes);
            let element = lower.element_at(to, indexes);
            lower.construct(&element, &value);
        });
    }

    /// Whether one block move does for all the elements. Numbers are left to loops, which keep what is known of
    /// aliasing.
    fn can_copy_whole(&mut self, to: &Place, from: &Place) -> bool {
        let is_alike = to.ty.base == from.ty.base && to.ty.length == from.ty.length && to.dims.len() == from.dims.len();
        let prefers_loop = self.choices.copies_numbers_by_loops && stored_type(to.ty.base).is_some();
        is_alike
            && to.is_contiguous
            && from.is_contiguous
            && !to.dims.is_empty()
            && !prefers_loop
            && !to.access.volatile
    }

    /// The operands of an elemental operation. One that is absent conforms with any.
    pub fn check_conformable<'v>(&mut self, operands: impl IntoIterator<Item = &'v ArrayValue>) {
        if !self.options.checks.bounds {
            return;
        }
        let arrays: Vec<&ArrayValue> = operands.into_iter().filter(|operand| operand.rank() > 0).collect();
        for pair in arrays.windows(2) {
            let addresses = pair.iter().filter_map(|array| Some(array.place.as_ref()?.address));
            let both_exist = addresses.fold(self.b.bool(true), |all, address| {
                let exists = self.b.is_nonzero(address);
                self.b.and(all, exists)
            });
            self.if_then(both_exist, |lower| {
                lower.check_shapes(&pair[0].shape, &pair[1].shape, "two arrays have the extents {} and {}");
            });
        }
    }

    pub fn check_assigned_shape(&mut self, variable: &Expr, to: &ArrayValue, from: &ArrayValue) {
        if self.options.checks.bounds {
            let name = variable
                .as_designator()
                .map_or("the variable".to_owned(), |x| query::quoted(self.program, Subject::whole(x)));
            self.check_shapes(&to.shape, &from.shape, &format!("{name} has the extent {{}} and its new value {{}}"));
        }
    }

    fn check_shapes(&mut self, first: &[Value], second: &[Value], extents: &str) {
        for (position, (&a, &b)) in first.iter().zip(second).enumerate() {
            let differs = self.b.compare(Comparison::Ne, a, b);
            let dimension = if first.len() > 1 { format!(" in dimension {}", position + 1) } else { String::new() };
            self.trap_if(differs, |_| (format!("shapes differ{dimension}: {extents}"), vec![a, b]));
        }
    }

    /// Fills a variable that has only just been given its default initialization.
    pub fn fill_variable(&mut self, symbol: &Symbol, variable: &Place) {
        let Some(value) = self.fill_value(symbol) else { return };
        let value = self.constant_place(&value);
        let mut elements = variable.clone();
        // A string whose length is not constant is filled a character at a time.
        if variable.ty.length != value.ty.length {
            let count = self.element_count(variable);
            let count = self.b.mul(count, variable.length());
            elements = self.contiguous_at(value.ty, variable.address, &[count]);
        }
        self.construct_all(&elements, &ArrayValue::in_memory(value));
    }

    pub fn parenthesized(&mut self, ty: Type, value: &Scalar) -> Scalar {
        match (ty, value) {
            (Type::Real(_) | Type::Complex(_), _) => {
                let value = self.load(value);
                Scalar::Number(self.b.unary(ir::UnaryOp::Parentheses, value))
            }
            (Type::Integer(_) | Type::Unsigned(_) | Type::Logical(_), _) => Scalar::Number(self.load(value)),
            _ => Scalar::Memory(self.copy_of(&ArrayValue::in_memory(value.place().clone()))),
        }
    }
}
