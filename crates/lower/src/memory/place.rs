//! Scalars and arrays in memory.

use ir::{Access, BinaryOp, Comparison, Value};
use tree::Type;

use super::Memory;
use super::access::Scalar;
use super::definedness::Watch;
use super::descriptor::{DimField, Field};
use super::element::ElementType;
use crate::emit::Control;
use crate::module::Temporary;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dim {
    /// As declared or allocated, even if the extent is zero. It is 1 for all but whole arrays.
    pub lower: Value,
    /// Never negative, except that it is -1 in the last dimension of an assumed-size array.
    pub extent: Value,
    /// In units of [`Place::scale`] bytes.
    pub stride: Value,
}

impl Dim {
    /// The lower bound plus the extent, less one.
    pub fn upper(&self, b: &mut ir::Builder) -> Value {
        let before = b.add_int(self.lower, -1);
        b.add(before, self.extent)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub ty: ElementType,
    /// Of the first element. Null if the entity is absent, unallocated or disassociated.
    pub address: Value,
    pub dims: Vec<Dim>,
    pub scale: u64,
    /// Known to be, at compile time.
    pub is_contiguous: bool,
    /// Use [`Memory::load`] and [`Memory::store`] rather than this, and the default to see the bytes as another type.
    pub access: Access,
    /// The descriptor of an assumed-rank entity, which has no `dims`.
    pub assumed_rank: Option<Value>,
    pub watch: Watch,
}

impl Place {
    pub fn scalar(ty: ElementType, address: Value) -> Place {
        let access = Access::default();
        Place {
            ty,
            address,
            dims: Vec::new(),
            scale: 1,
            is_contiguous: true,
            access,
            assumed_rank: None,
            watch: Watch::default(),
        }
    }

    pub fn shape(&self) -> Vec<Value> {
        self.dims.iter().map(|dim| dim.extent).collect()
    }

    /// The same elements with the lower bounds of another array.
    pub fn with_bounds_of(mut self, other: &Place) -> Place {
        self.dims.iter_mut().zip(&other.dims).for_each(|(dim, other)| dim.lower = other.lower);
        self
    }

    /// Of a character entity.
    pub fn length(&self) -> Value {
        self.ty.length.expect("a character entity")
    }

    /// Of an entity of intrinsic type.
    pub fn kind(&self) -> tree::Kind {
        self.ty.base.kind().expect("an intrinsic type has a kind")
    }

    /// A scalar in the same variable.
    pub fn part(&self, ty: ElementType, address: Value) -> Place {
        Place { access: self.access, watch: self.watch.clone(), ..Place::scalar(ty, address) }
    }
}

impl Memory<'_> {
    /// An array in array element order, with lower bounds of 1. With no extents, a scalar.
    pub fn contiguous_at(&mut self, ty: ElementType, address: Value, shape: &[Value]) -> Place {
        if shape.is_empty() {
            return Place::scalar(ty, address);
        }
        let size = self.element_size(&ty);
        let lower = self.b.i64(1);
        let (scale, mut stride) = self.b.as_int(size).map_or((1, size), |size| (size as u64, lower));
        let mut dims = Vec::with_capacity(shape.len());
        for (index, &extent) in shape.iter().enumerate() {
            dims.push(Dim { lower, extent, stride });
            if index + 1 < shape.len() {
                stride = self.b.mul(stride, extent);
            }
        }
        Place { dims, scale, ..Place::scalar(ty, address) }
    }

    /// The element with these zero-based indexes. A scalar is its own element, whatever the indexes.
    pub fn element_at(&mut self, place: &Place, indexes: &[Value]) -> Place {
        let subscripts =
            place.dims.iter().zip(indexes).map(|(dim, &index)| ir::Subscript { index, stride: dim.stride });
        place.part(place.ty, self.b.element(place.address, subscripts.collect(), place.scale))
    }

    pub fn byte_stride(&mut self, place: &Place, dim: usize) -> Value {
        self.b.mul_int(place.dims[dim].stride, place.scale.into())
    }

    /// The number of elements, for any rank.
    pub fn element_count(&mut self, place: &Place) -> Value {
        let Some(descriptor) = place.assumed_rank else { return self.product(&place.shape()) };
        let one = self.b.i64(1);
        let count = self.b.variable(one);
        let rank = self.descriptor_rank(descriptor);
        self.repeat(rank, |lower, dim| {
            let extent = lower.load_dim(descriptor, dim, DimField::Extent);
            let before = lower.b.load(ir::Type::I64, count);
            let after = lower.b.mul(before, extent);
            lower.b.store(count, after);
        });
        self.b.load(ir::Type::I64, count)
    }

    /// The bytes that the elements would take if they were contiguous.
    pub fn byte_count(&mut self, place: &Place) -> Value {
        let count = self.element_count(place);
        let size = self.element_size(&place.ty);
        self.b.mul(count, size)
    }

    /// The bytes of a contiguous array with this shape, or -1 if they are too many to count.
    pub fn checked_byte_count(&mut self, ty: &ElementType, shape: &[Value]) -> Value {
        let mut bytes = self.element_size(ty);
        let mut overflows = self.b.bool(false);
        let mut is_empty = self.b.bool(false);
        for &extent in shape {
            let too_large = self.b.binary(BinaryOp::MulOverflows, bytes, extent);
            let is_zero = self.b.is_zero(extent);
            (overflows, is_empty) = (self.b.or(overflows, too_large), self.b.or(is_empty, is_zero));
            bytes = self.b.binary(BinaryOp::WrappingMul, bytes, extent);
        }
        let has_elements = self.b.not(is_empty);
        let (overflows, impossible) = (self.b.and(overflows, has_elements), self.b.i64(-1));
        self.b.select(overflows, impossible, bytes)
    }

    /// A contiguous entity as an array of rank one.
    pub fn flatten(&mut self, place: &Place) -> Place {
        let count = self.element_count(place);
        Place {
            access: place.access,
            watch: place.watch.clone(),
            ..self.contiguous_at(place.ty, place.address, &[count])
        }
    }

    /// Whether the elements follow each other in memory, as a `Bool`. An array of no elements is contiguous.
    pub fn is_contiguous(&mut self, place: &Place) -> Value {
        if place.is_contiguous {
            return self.b.bool(true);
        }
        if let Some(descriptor) = place.assumed_rank {
            let answer = self.runtime_value(&abi::program::IS_CONTIGUOUS, &[descriptor]);
            return self.b.is_nonzero(answer);
        }
        let mut expected = self.element_size(&place.ty);
        let mut all = self.b.bool(true);
        for (index, dim) in place.dims.iter().enumerate() {
            let stride = self.byte_stride(place, index);
            let fits = self.b.compare(Comparison::Eq, stride, expected);
            let is_single = self.b.compare_int(Comparison::Eq, dim.extent, 1);
            let fits = self.b.or(fits, is_single);
            all = self.b.and(all, fits);
            expected = self.b.binary(BinaryOp::WrappingMul, expected, dim.extent);
        }
        let is_empty = self.b.is_zero(expected);
        self.b.or(all, is_empty)
    }

    /// The same entity with lower bounds of 1.
    pub fn rebased(&mut self, mut place: Place) -> Place {
        let one = self.b.i64(1);
        place.dims.iter_mut().for_each(|dim| dim.lower = one);
        place
    }

    /// The lower bound as LBOUND gives it: 1 where the extent is zero.
    pub fn lower_bound(&mut self, dim: &Dim) -> Value {
        let one = self.b.i64(1);
        if dim.lower == one {
            return one;
        }
        let is_empty = self.b.is_zero(dim.extent);
        self.b.select(is_empty, one, dim.lower)
    }

    /// The same entity through a name of a compatible declared type. A type that is not polymorphic sees only its own
    /// part of each element.
    pub fn view_as(&mut self, place: &Place, base: Type) -> Place {
        let mut view = place.clone();
        match base {
            _ if base == place.ty.base => {}
            Type::Class(_) | Type::Unlimited => view.ty = self.as_polymorphic(&place.ty, base),
            Type::Derived(_) if place.ty.base.derived().is_some() || place.ty.dynamic.is_some() => {
                view.ty = self.part_of_type(&place.ty, base);
                let is_whole =
                    place.ty.dynamic.is_none() && self.element_size(&view.ty) == self.element_size(&place.ty);
                view.is_contiguous &= is_whole || (place.dims.is_empty() && place.assumed_rank.is_none());
            }
            _ => {}
        }
        view
    }

    /// The dynamic type for an inquiry, which is the declared type if the entity is unallocated or disassociated.
    pub fn inquired_type(&mut self, place: &Place) -> super::DynamicType {
        let Some(actual) = place.ty.dynamic else { return self.dynamic_type(&place.ty) };
        let declared = self.element_type(place.ty.base, None).dynamic.expect("the type is polymorphic");
        let exists = self.b.is_nonzero(place.address);
        super::DynamicType {
            size: self.b.select(exists, actual.size, declared.size),
            code: self.b.select(exists, actual.code, declared.code),
            info: self.b.select(exists, actual.info, declared.info),
        }
    }

    /// The rank in a descriptor, as an `I64`.
    pub fn descriptor_rank(&mut self, descriptor: Value) -> Value {
        let rank = self.load_field(descriptor, Field::Rank);
        self.b.convert(ir::Type::I64, rank)
    }

    pub fn complex_part(&mut self, mut parent: Place, is_imaginary: bool) -> Place {
        let part = Type::Real(parent.kind());
        let offset = if is_imaginary { self.layout(part).size } else { 0 };
        parent.address = self.b.field(parent.address, offset);
        parent.ty = ElementType::plain(part);
        parent.is_contiguous = parent.dims.is_empty();
        self.rebased(parent)
    }

    /// Raw contiguous storage. Fill it with `construct`, and then call `own`.
    pub fn temporary(&mut self, ty: ElementType, shape: &[Value]) -> Place {
        if !shape.is_empty() {
            self.note_temporary(Temporary::Value);
        }
        let place = self.scoped_storage(ty, shape);
        // The storage may still be watched from an earlier use, and the runtime may be what fills it.
        self.take_as_defined(&place);
        place
    }

    /// The same, for a variable of the program.
    pub fn scoped_storage(&mut self, ty: ElementType, shape: &[Value]) -> Place {
        let count = self.product(shape);
        let size = self.element_size(&ty);
        let bytes = self.b.mul(count, size);
        let bytes = self.with_room_for_parameters(&ty, bytes);
        let align = if ty.dynamic.is_some() { 16 } else { self.type_alignment(ty.base) };
        let address = self.temporary_bytes(bytes, align);
        let place = self.contiguous_at(ty, address, shape);
        self.attach_parameters(place)
    }

    /// A scalar of type `ty` in memory, where it may be already.
    pub fn spill(&mut self, ty: tree::Type, scalar: Scalar) -> Place {
        match scalar {
            Scalar::Memory(place) => place,
            Scalar::Number(value) => {
                let place = self.temporary(ElementType::plain(ty), &[]);
                self.store(&place, value);
                place
            }
        }
    }
}
