//! Fortran's types, shapes and descriptors in a debugger's terms.

use std::mem::offset_of;

use abi::descriptor::{self, Header};
use ir::debug::{self, Dimension, Elements, Encoding, Member, Quantity, TypeId};
use tree::{Attributes, DerivedTypeId, SymbolId, Type, layout, measures};

use super::ModuleBuilder;

const ELEMENT_SIZE: Quantity = Quantity::Stored(offset_of!(Header, elem_len) as u64);

/// A type with those of its length parameters that are constant.
pub(crate) struct ShownType {
    pub base: Type,
    pub length: Option<i64>,
    /// All of a derived type's, or none.
    pub parameters: Box<[i64]>,
}

/// What a descriptor describes.
pub(crate) struct Described {
    pub ty: ShownType,
    pub rank: usize,
    pub is_assumed_size: bool,
    pub elements: Elements,
}

pub(crate) fn deferred_elements(is_allocatable: bool) -> Elements {
    if is_allocatable { Elements::Allocated } else { Elements::Associated }
}

impl ModuleBuilder<'_> {
    fn basic_type(&mut self, name: &str, ty: Type, encoding: Encoding) -> TypeId {
        let name = format!("{name}(kind={})", ty.kind().unwrap_or(1));
        let size = self.layout(ty).size;
        self.module.debug.intern(debug::Type::Basic { name, size, encoding })
    }

    /// A polymorphic entity is shown as its declared type, and one with no declared type as its first byte.
    fn scalar_type(&mut self, shown: &ShownType) -> TypeId {
        let ty = shown.base;
        match ty {
            Type::Integer(_) => self.basic_type("integer", ty, Encoding::Signed),
            Type::Unsigned(_) => self.basic_type("unsigned", ty, Encoding::Unsigned),
            Type::Real(_) => self.basic_type("real", ty, Encoding::Float),
            Type::Complex(_) => self.basic_type("complex", ty, Encoding::Complex),
            Type::Logical(_) => self.basic_type("logical", ty, Encoding::Boolean),
            Type::Character(kind) => {
                let size = Quantity::Constant(shown.length.unwrap_or(0) * i64::from(kind));
                self.module.debug.intern(debug::Type::Text(size))
            }
            Type::Derived(id) | Type::Class(id) => self.record_type(id, &shown.parameters),
            _ => self.basic_type("integer", Type::Integer(1), Encoding::Signed),
        }
    }

    /// Where the parameters are not known, it ends before the first component whose size depends on them.
    fn record_type(&mut self, id: DerivedTypeId, parameters: &[i64]) -> TypeId {
        let key = (id, Box::from(parameters));
        if let Some(&known) = self.state.debug_records.get(&key) {
            return known;
        }
        let program = self.program;
        let name = self.program[id].name.to_string();
        let incomplete = self.module.debug.intern(debug::Type::Incomplete(name.clone()));
        self.state.debug_records.insert(key.clone(), incomplete);
        let layout = layout::of_instance(program, id, parameters);
        let placed =
            program[id].components.iter().zip(&layout.offsets).take(layout.first_automatic.unwrap_or(usize::MAX));
        let members = placed.filter_map(|(&component, &offset)| {
            let size = layout::of_component(program, component, parameters)?.size;
            Some(Member {
                name: program[component].name.to_string(),
                offset,
                size,
                ty: self.declared_debug_type(component, parameters)?,
            })
        });
        let record = debug::Type::Record { name, size: layout.whole.size, members: members.collect() };
        let record = self.module.debug.intern(record);
        self.state.debug_records.insert(key, record);
        record
    }

    /// A scalar, or adjacent elements with these lower bounds and extents.
    pub fn constant_shape_type(&mut self, ty: &ShownType, bounds: &[(i64, i64)]) -> TypeId {
        let element = self.scalar_type(ty);
        if bounds.is_empty() {
            return element;
        }
        let dimension = |&(lower, extent)| Dimension {
            lower: Quantity::Constant(lower),
            count: (extent != descriptor::ASSUMED_SIZE_EXTENT).then_some(Quantity::Constant(extent)),
            stride: None,
        };
        let dimensions = bounds.iter().map(dimension).collect();
        self.module.debug.intern(debug::Type::Array { element, dimensions, elements: Elements::Inside })
    }

    /// With rank zero it also fits a handle that is a bare address, as a descriptor starts with one.
    pub fn descriptor_type(&mut self, described: Described) -> TypeId {
        let Described { ty, rank, is_assumed_size, elements } = described;
        let has_stored_length = ty.base.is_character() && ty.length.is_none();
        let mut dimensions = Vec::new();
        let element = match (has_stored_length, rank) {
            (true, 0) => return self.module.debug.intern(debug::Type::Text(ELEMENT_SIZE)),
            (false, 0) => {
                let target = self.scalar_type(&ty);
                return self.module.debug.intern(debug::Type::Pointer(Some(target)));
            }
            // An element cannot refer to its array's descriptor, so the characters become a dimension.
            (true, _) => {
                let one = Quantity::Constant(1);
                dimensions.push(Dimension { lower: one, count: Some(ELEMENT_SIZE), stride: Some(one) });
                self.basic_type("character", Type::Character(1), Encoding::Character)
            }
            (false, _) => self.scalar_type(&ty),
        };
        dimensions.extend((0..rank).map(|index| {
            let field = |offset| Quantity::Stored((descriptor::dimension_offset(index) + offset) as u64);
            Dimension {
                lower: field(offset_of!(descriptor::Dimension, lower_bound)),
                count: (!is_assumed_size || index + 1 < rank).then(|| field(offset_of!(descriptor::Dimension, extent))),
                stride: Some(field(offset_of!(descriptor::Dimension, stride))),
            }
        }));
        self.module.debug.intern(debug::Type::Array { element, dimensions, elements })
    }

    /// Of a component or a static variable, whose declaration says all. An assumed rank has none.
    pub fn declared_debug_type(&mut self, id: SymbolId, enclosing: &[i64]) -> Option<TypeId> {
        let symbol = &self.program[id];
        let Some(object) = symbol.as_object() else { return Some(self.procedure_pointer_type()) };
        let base = object.ty.base;
        if symbol.is_allocatable_or_pointer() {
            let rank = object.shape.rank()?;
            // Only the address is where ours have it, and a debugger would misread the rest.
            if layout::has_gfortran_handle(self.program, id) && (rank > 0 || layout::has_length_apart(self.program, id))
            {
                return None;
            }
            let elements = deferred_elements(!symbol.has(Attributes::POINTER));
            let parameters = object.ty.constant_parameters().unwrap_or_default();
            let ty = ShownType { base, length: object.ty.constant_length(), parameters };
            return Some(self.descriptor_type(Described { ty, rank, is_assumed_size: false, elements }));
        }
        let measures::Measures { length, parameters, dimensions } =
            measures::of_object(self.program, object, enclosing)?;
        let bounds: Vec<_> = dimensions.iter().map(|dimension| (dimension.lower, dimension.extent)).collect();
        Some(self.constant_shape_type(&ShownType { base, length: Some(length), parameters }, &bounds))
    }

    pub fn procedure_pointer_type(&mut self) -> TypeId {
        self.module.debug.intern(debug::Type::Pointer(None))
    }
}
