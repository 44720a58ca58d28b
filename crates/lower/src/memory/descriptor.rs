//! Reading and writing descriptors.

use std::mem::offset_of;

use abi::descriptor as abi_descriptor;
use abi::descriptor::{Addendum, Dimension, HAS_ADDENDUM, Header, MAX_RANK, VERSION, attribute};
use ir::{BinaryOp, Value};
use tree::{Type, layout};

use super::Memory;
use super::element::{DynamicType, ElementType};
use super::parameters::{Lasts, Parameters};
use super::place::{Dim, Place};
use crate::emit::Control;
use crate::query::type_code;

#[derive(Clone, Copy)]
pub(crate) enum Field {
    Address,
    ElementSize,
    Version,
    Rank,
    TypeCode,
    Attribute,
    Flags,
}

#[derive(Clone, Copy)]
pub(crate) enum DimField {
    Lower,
    Extent,
    /// In bytes.
    Stride,
}

/// What a declaration promises of the strides in a descriptor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strides {
    Contiguous,
    Any,
}

impl Strides {
    pub fn contiguous_if(is_contiguous: bool) -> Strides {
        if is_contiguous { Strides::Contiguous } else { Strides::Any }
    }
}

impl Field {
    fn layout(self) -> (usize, ir::Type) {
        match self {
            Field::Address => (offset_of!(Header, base_addr), ir::Type::Ptr),
            Field::ElementSize => (offset_of!(Header, elem_len), ir::Type::I64),
            Field::Version => (offset_of!(Header, version), ir::Type::I32),
            Field::Rank => (offset_of!(Header, rank), ir::Type::I8),
            Field::TypeCode => (offset_of!(Header, type_code), ir::Type::I8),
            Field::Attribute => (offset_of!(Header, attribute), ir::Type::I8),
            Field::Flags => (offset_of!(Header, flags), ir::Type::I8),
        }
    }
}

impl Memory<'_> {
    pub fn load_field(&mut self, descriptor: Value, field: Field) -> Value {
        let (offset, ty) = field.layout();
        let address = self.b.field(descriptor, offset as u64);
        let access = self.descriptor_access();
        self.b.load_with(ty, address, access)
    }

    pub fn store_field(&mut self, descriptor: Value, field: Field, value: Value) {
        let address = self.b.field(descriptor, field.layout().0 as u64);
        let access = self.descriptor_access();
        self.b.store_with(address, value, access);
    }

    fn store_constant_field(&mut self, descriptor: Value, field: Field, value: i128) {
        let value = self.b.int(field.layout().1, value);
        self.store_field(descriptor, field, value);
    }

    fn dim_address(&mut self, descriptor: Value, dim: Value, field: DimField) -> Value {
        let within = match field {
            DimField::Lower => offset_of!(Dimension, lower_bound),
            DimField::Extent => offset_of!(Dimension, extent),
            DimField::Stride => offset_of!(Dimension, stride),
        };
        let offset = self.b.mul_int(dim, size_of::<Dimension>() as i128);
        let offset = self.b.add_int(offset, (abi_descriptor::dimension_offset(0) + within) as i128);
        self.b.offset(descriptor, offset, 1)
    }

    /// `dim` counts from zero.
    pub fn load_dim(&mut self, descriptor: Value, dim: Value, field: DimField) -> Value {
        let address = self.dim_address(descriptor, dim, field);
        let access = self.descriptor_access();
        self.b.load_with(ir::Type::I64, address, access)
    }

    pub(super) fn store_dim(&mut self, descriptor: Value, dim: Value, field: DimField, value: Value) {
        let address = self.dim_address(descriptor, dim, field);
        let access = self.descriptor_access();
        self.b.store_with(address, value, access);
    }

    /// The address of the field at `offset` in the addendum, which stands where one more dimension would.
    fn addendum_field(&mut self, descriptor: Value, rank: Value, offset: usize) -> Value {
        let addendum = self.dim_address(descriptor, rank, DimField::Lower);
        self.b.field(addendum, offset as u64)
    }

    /// `declared` is none for an assumed rank.
    pub fn rank_of(&mut self, descriptor: Value, declared: Option<usize>) -> Value {
        match declared {
            Some(rank) => self.b.i64(rank as i64),
            None => self.descriptor_rank(descriptor),
        }
    }

    pub(super) fn describe_parameters(&mut self, descriptor: Value, rank: Option<usize>, parameters: Parameters) {
        let rank = self.rank_of(descriptor, rank);
        let address = self.addendum_field(descriptor, rank, offset_of!(Addendum, length_parameters));
        let access = self.descriptor_access();
        self.b.store_with(address, parameters.address, access);
    }

    fn load_addendum(&mut self, descriptor: Value, rank: Option<usize>, offset: usize) -> Value {
        let rank = self.rank_of(descriptor, rank);
        let address = self.addendum_field(descriptor, rank, offset);
        let access = self.descriptor_access();
        self.b.load_with(ir::Type::Ptr, address, access)
    }

    /// Of a descriptor that has an addendum.
    pub fn described_parameters(&mut self, descriptor: Value, rank: Option<usize>) -> Parameters {
        let address = self.load_addendum(descriptor, rank, offset_of!(Addendum, length_parameters));
        Parameters::at(address, Lasts::WithTheData)
    }

    /// Storage for a descriptor. With no rank, for one of any rank.
    pub fn descriptor_slot(&mut self, rank: Option<usize>) -> Value {
        self.scoped_slot(abi_descriptor::size_with_addendum(rank.unwrap_or(MAX_RANK)) as u64, 8)
    }

    /// A new descriptor of an entity of any rank.
    pub fn descriptor(&mut self, place: &Place) -> Value {
        let descriptor = self.descriptor_slot(place.assumed_rank.is_none().then_some(place.dims.len()));
        self.write_descriptor(descriptor, place, attribute::OTHER);
        descriptor
    }

    pub fn write_descriptor(&mut self, descriptor: Value, place: &Place, attribute: u8) {
        let rank = match place.assumed_rank {
            Some(original) => {
                let rank = self.descriptor_rank(original);
                let bytes = self.b.mul_int(rank, size_of::<Dimension>() as i128);
                let bytes = self.b.add_int(bytes, size_of::<Header>() as i128);
                self.b.copy(descriptor, original, bytes);
                rank
            }
            None => self.b.i64(place.dims.len() as i64),
        };
        self.store_field(descriptor, Field::Address, place.address);
        self.write_header(descriptor, &place.ty, rank, attribute);
        for (index, dim) in place.dims.iter().enumerate() {
            let position = self.b.i64(index as i64);
            let stride = self.byte_stride(place, index);
            self.store_dim(descriptor, position, DimField::Lower, dim.lower);
            self.store_dim(descriptor, position, DimField::Extent, dim.extent);
            self.store_dim(descriptor, position, DimField::Stride, stride);
        }
    }

    /// Writes all but the address and the dimensions.
    pub fn write_header(&mut self, descriptor: Value, ty: &ElementType, rank: Value, attribute: u8) {
        let size = self.element_size(ty);
        self.store_field(descriptor, Field::ElementSize, size);
        self.store_constant_field(descriptor, Field::Version, VERSION.into());
        let narrow_rank = self.b.convert(ir::Type::I8, rank);
        self.store_field(descriptor, Field::Rank, narrow_rank);
        match ty.dynamic {
            Some(dynamic) => self.store_field(descriptor, Field::TypeCode, dynamic.code),
            None => self.store_constant_field(descriptor, Field::TypeCode, type_code(self.program, ty.base).0.into()),
        }
        self.store_constant_field(descriptor, Field::Attribute, attribute.into());
        if !layout::has_addendum(self.program, ty.base) {
            return self.store_constant_field(descriptor, Field::Flags, 0);
        }
        self.store_constant_field(descriptor, Field::Flags, HAS_ADDENDUM.into());
        for (offset, value) in [
            (offset_of!(Addendum, type_info), self.dynamic_type(ty).info),
            (offset_of!(Addendum, length_parameters), self.parameters_address(ty)),
        ] {
            let address = self.addendum_field(descriptor, rank, offset);
            let access = self.descriptor_access();
            self.b.store_with(address, value, access);
        }
    }

    /// Gives every dimension of a descriptor the same lower bound.
    pub fn set_lower_bounds(&mut self, descriptor: Value, bound: i64) {
        let rank = self.descriptor_rank(descriptor);
        let bound = self.b.i64(bound);
        self.repeat(rank, |lower, dim| lower.store_dim(descriptor, dim, DimField::Lower, bound));
    }

    /// The unit of a described array's strides, in bytes. Strides in elements let the optimiser make a version of a loop
    /// for the stride 1, and alignment makes the division exact.
    pub fn stride_scale(&self, base: Type) -> u64 {
        match base {
            Type::Integer(_) | Type::Unsigned(_) | Type::Real(_) | Type::Logical(_) => self.layout(base).size,
            _ => 1,
        }
    }

    /// The entity that a descriptor describes. Without a `length`, a character entity has that of the descriptor.
    pub fn read_descriptor(
        &mut self,
        descriptor: Value,
        base: Type,
        length: Option<Value>,
        rank: Option<usize>,
        strides: Strides,
    ) -> Place {
        let is_contiguous = strides == Strides::Contiguous;
        let address = self.load_field(descriptor, Field::Address);
        let ty = self.described_type(descriptor, base, length, rank);
        let Some(rank) = rank else {
            return Place { is_contiguous, assumed_rank: Some(descriptor), ..Place::scalar(ty, address) };
        };
        let positions: Vec<Value> = (0..rank).map(|index| self.b.i64(index as i64)).collect();
        let shape: Vec<Value> = positions.iter().map(|&dim| self.load_dim(descriptor, dim, DimField::Extent)).collect();
        let mut place = if is_contiguous || rank == 0 {
            self.contiguous_at(ty, address, &shape)
        } else {
            let scale = self.stride_scale(base);
            let dims = positions.iter().zip(&shape).map(|(&dim, &extent)| {
                let mut stride = self.load_dim(descriptor, dim, DimField::Stride);
                if scale > 1 {
                    stride = self.b.binary_int(BinaryOp::ShiftRightArithmetic, stride, scale.ilog2().into());
                }
                Dim { lower: extent, extent, stride }
            });
            Place { dims: dims.collect(), scale, is_contiguous, ..Place::scalar(ty, address) }
        };
        for (dim, &position) in place.dims.iter_mut().zip(&positions) {
            dim.lower = self.load_dim(descriptor, position, DimField::Lower);
        }
        place
    }

    fn described_type(
        &mut self,
        descriptor: Value,
        base: Type,
        length: Option<Value>,
        rank: Option<usize>,
    ) -> ElementType {
        let has_addendum = layout::has_addendum(self.program, base);
        let parameters = has_addendum.then(|| self.described_parameters(descriptor, rank));
        match base {
            Type::Character(kind) => {
                let length = length.unwrap_or_else(|| {
                    let size = self.load_field(descriptor, Field::ElementSize);
                    self.b.binary_int(BinaryOp::Div, size, kind.into())
                });
                ElementType::character(kind, length)
            }
            Type::Class(_) | Type::Unlimited | Type::Assumed => {
                let size = self.load_field(descriptor, Field::ElementSize);
                let code = match base {
                    Type::Class(_) => self.code_of(base),
                    _ => self.load_field(descriptor, Field::TypeCode),
                };
                let info = match has_addendum {
                    true => self.load_addendum(descriptor, rank, offset_of!(Addendum, type_info)),
                    false => self.b.null(),
                };
                ElementType { base, length: None, dynamic: Some(DynamicType { size, code, info }), parameters }
            }
            Type::Derived(id) if self.has_varying_size(base) => {
                let size = Some((id, self.load_field(descriptor, Field::ElementSize)));
                ElementType { parameters: parameters.map(|it| Parameters { size, ..it }), ..ElementType::plain(base) }
            }
            _ => ElementType { parameters, ..ElementType::plain(base) },
        }
    }
}
