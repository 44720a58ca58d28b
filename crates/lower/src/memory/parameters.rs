//! Derived types with length parameters (F2023 7.5.3).
//!
//! Such a type has a constant size all the same. An object holds the values of its parameters, and for each component
//! whose size depends on them a descriptor of storage that it owns, as it would for an allocatable component. Whoever
//! makes an object stores the parameters first; initializing it keeps them and allocates those components.

use ir::{Access, Value};
use tree::layout;

use super::Memory;
use super::loops::ElementLoops;
use super::place::Place;
use crate::emit::Control;

impl Memory<'_> {
    /// Where the type that declares a parameter keeps it.
    fn parameter_address(&mut self, object: &Place, index: usize) -> Value {
        let program = self.program;
        let ancestry = std::iter::successors(object.ty.base.derived(), |&id| program[id].parent);
        let owner = ancestry.take_while(|&id| program[id].length_parameters.len() > index).last();
        let owner = owner.expect("the type has the parameter");
        let inherited = program[owner].parent.map_or(0, |parent| program[parent].length_parameters.len());
        self.b.field(object.address, layout::of_record(program, owner).parameters + 8 * (index - inherited) as u64)
    }

    pub fn load_parameter(&mut self, object: &Place, index: usize) -> Value {
        let address = self.parameter_address(object, index);
        self.b.load_with(ir::Type::I64, address, Access::default())
    }

    /// Stores `I64` values into each element of an entity.
    pub fn store_parameters(&mut self, entity: &Place, values: &[Value]) {
        self.for_each_element(entity, |lower, element| {
            for (index, &value) in values.iter().enumerate() {
                let address = lower.parameter_address(element, index);
                lower.b.store_with(address, value, Access::default());
            }
        });
    }

    pub fn require_element(&mut self, entity: &Place) {
        let count = self.element_count(entity);
        let is_empty = self.b.is_zero(count);
        self.if_then(is_empty, |lower| lower.fail("not yet implemented: the length parameters of an empty array"));
    }

    /// Prepares raw contiguous storage for being initialized, and then assigned a value with its parameters.
    pub fn clear_parameters(&mut self, place: &Place) {
        if self.may_have_parameters(place.ty.base) {
            let bytes = self.byte_count(place);
            self.b.fill(place.address, 0, bytes);
        }
    }
}
