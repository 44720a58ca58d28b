//! Copying between our descriptors and what gfortran has in their place, which `abi::gfortran` describes. The
//! runtime's `gfortran::descriptor` does the same for the plain arrays that it gets.
//!
//! gfortran leaves the bounds of an unallocated array undefined, so all arithmetic on them wraps.

use std::mem::offset_of;

use abi::descriptor::attribute;
use abi::gfortran::{self, Dimension, Header};
use ir::{BinaryOp, Comparison, Value};
use tree::Type;

use super::Memory;
use super::descriptor::{DimField, Field, Strides};
use super::element::{DynamicType, ElementType};
use crate::emit::Control;
use crate::query::type_code;

/// An entity as gfortran records it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foreign {
    pub address: Value,
    pub base: Type,
    /// None for an assumed rank.
    pub rank: Option<usize>,
    /// That of our descriptor for it.
    pub attribute: u8,
    pub length: ForeignLength,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ForeignLength {
    None,
    Fixed(Value),
    /// With the address of the variable that holds it.
    Deferred(Value),
}

#[derive(Clone, Copy)]
pub(crate) struct Snapshot {
    address: Value,
    copy: Value,
    size: Value,
}

impl Memory<'_> {
    /// Room for what gfortran records of such an entity.
    pub fn foreign_slot(&mut self, base: Type, rank: Option<usize>) -> Value {
        self.b.slot(tree::layout::gfortran_handle_size(base, rank), 8)
    }

    /// A descriptor that stands for no entity, and lasts as long as the function.
    pub fn cleared_descriptor(&mut self, rank: Option<usize>) -> Value {
        let size = abi::descriptor::size_with_addendum(rank.unwrap_or(abi::descriptor::MAX_RANK));
        let slot = self.b.slot(size as u64, 8);
        let bytes = self.b.i64(size as i64);
        self.b.fill(slot, 0, bytes);
        slot
    }

    /// Remembers the `size` bytes of a pointer's copy for [`Memory::has_changed`]. A callee may give the original another
    /// target by another name, which an unchanged copy must not undo.
    pub fn snapshot(&mut self, address: Value, size: u64) -> Snapshot {
        let (copy, size) = (self.b.slot(size, 8), self.b.i64(size as i64));
        self.b.copy(copy, address, size);
        Snapshot { address, copy, size }
    }

    /// True if there is no snapshot.
    pub fn has_changed(&mut self, snapshot: Option<Snapshot>) -> Value {
        let Some(Snapshot { address, copy, size }) = snapshot else { return self.b.bool(true) };
        let kind = self.b.i32(1);
        let order = self.runtime_value(&abi::program::COMPARE_CHARACTER, &[address, size, copy, size, kind]);
        self.b.is_nonzero(order)
    }

    pub(super) fn load_word(&mut self, ty: ir::Type, address: Value, offset: usize) -> Value {
        let address = self.b.field(address, offset as u64);
        let access = self.descriptor_access();
        self.b.load_with(ty, address, access)
    }

    pub(super) fn store_word(&mut self, address: Value, offset: usize, value: Value) {
        let address = self.b.field(address, offset as u64);
        let access = self.descriptor_access();
        self.b.store_with(address, value, access);
    }

    /// `body` gets the index of the dimension, and the address of gfortran's record of it.
    fn for_each_dimension(&mut self, foreign: &Foreign, rank: Value, body: impl Fn(&mut Self, Value, Value)) {
        let first = self.b.field(foreign.address, gfortran::dimension_offset(0) as u64);
        let visit = |lower: &mut Self, index: Value| {
            let record = lower.b.offset(first, index, size_of::<Dimension>() as u64);
            body(lower, index, record);
        };
        match foreign.rank {
            Some(rank) => (0..rank).for_each(|index| {
                let index = self.b.i64(index as i64);
                visit(self, index);
            }),
            None => self.repeat(rank, visit),
        }
    }

    /// Makes our descriptor say what gfortran's record does.
    pub fn import_descriptor(&mut self, descriptor: Value, foreign: &Foreign) {
        let address = self.load_word(ir::Type::Ptr, foreign.address, 0);
        self.store_field(descriptor, Field::Address, address);
        let rank = match foreign.rank {
            Some(rank) => self.b.i64(rank as i64),
            None => {
                let rank = self.load_word(ir::Type::I8, foreign.address, offset_of!(Header, rank));
                self.b.convert(ir::Type::I64, rank)
            }
        };
        let ty = self.imported_type(foreign, address);
        self.write_header(descriptor, &ty, rank, foreign.attribute);
        if foreign.rank == Some(0) {
            return;
        }
        let unit = match foreign.attribute == attribute::POINTER && !foreign.base.is_polymorphic() {
            true => self.load_word(ir::Type::I64, foreign.address, offset_of!(Header, span)),
            false => self.element_size(&ty),
        };
        self.for_each_dimension(foreign, rank, |lower, index, record| {
            let stride = lower.load_word(ir::Type::I64, record, offset_of!(Dimension, stride));
            let first = lower.load_word(ir::Type::I64, record, offset_of!(Dimension, lower_bound));
            let last = lower.load_word(ir::Type::I64, record, offset_of!(Dimension, upper_bound));
            let steps = lower.b.binary(BinaryOp::WrappingSub, last, first);
            let extent = lower.b.binary_int(BinaryOp::WrappingAdd, steps, 1);
            // Only an assumed rank may stand for an assumed size.
            let least = lower.b.i64(if foreign.rank.is_none() { abi::descriptor::ASSUMED_SIZE_EXTENT } else { 0 });
            let extent = lower.b.max(extent, least);
            let stride = lower.b.binary(BinaryOp::WrappingMul, stride, unit);
            lower.store_dim(descriptor, index, DimField::Lower, first);
            lower.store_dim(descriptor, index, DimField::Extent, extent);
            lower.store_dim(descriptor, index, DimField::Stride, stride);
        });
    }

    fn imported_type(&mut self, foreign: &Foreign, data: Value) -> ElementType {
        let base = foreign.base;
        let dynamic = match (base, foreign.length) {
            (Type::Character(kind), ForeignLength::Fixed(length)) => return ElementType::character(kind, length),
            (Type::Character(kind), ForeignLength::Deferred(address)) => {
                let length = self.load_word(ir::Type::I64, address, 0);
                let exists = self.b.is_nonzero(data);
                let zero = self.b.i64(0);
                return ElementType::character(kind, self.b.select(exists, length, zero));
            }
            (Type::Class(_) | Type::Unlimited, _) => self.imported_dynamic_type(foreign, data),
            (Type::Assumed, _) => {
                let size = self.load_word(ir::Type::I64, foreign.address, offset_of!(Header, element_size));
                DynamicType { size, code: self.code_of(base), info: self.b.null() }
            }
            _ => return ElementType::plain(base),
        };
        ElementType { dynamic: Some(dynamic), ..ElementType::plain(base) }
    }

    fn imported_dynamic_type(&mut self, foreign: &Foreign, data: Value) -> DynamicType {
        let at = gfortran::table_offset(foreign.rank);
        let mut table = self.load_word(ir::Type::Ptr, foreign.address, at);
        let null = self.b.null();
        if foreign.attribute != attribute::OTHER {
            let exists = self.b.is_nonzero(data);
            table = self.b.select(exists, table, null);
        }
        let (length, declared) = match foreign.base.derived() {
            Some(id) => (self.b.i64(0), self.type_table(id)),
            None => (self.load_word(ir::Type::I64, foreign.address, at + 8), null),
        };
        let result = self.b.slot(size_of::<gfortran::DynamicType>() as u64, 8);
        self.runtime(&gfortran::IMPORT_TYPE, &[table, length, declared, result]);
        DynamicType {
            size: self.load_word(ir::Type::I64, result, offset_of!(gfortran::DynamicType, size)),
            code: self.load_word(ir::Type::I8, result, offset_of!(gfortran::DynamicType, code)),
            info: self.load_word(ir::Type::Ptr, result, offset_of!(gfortran::DynamicType, info)),
        }
    }

    /// Makes gfortran's record say what our descriptor does. Only a pointer may have a stride that is no whole number
    /// of elements.
    pub fn export_descriptor(&mut self, foreign: &Foreign, descriptor: Value) {
        let length = if let ForeignLength::Fixed(length) = foreign.length { Some(length) } else { None };
        let mut place = self.read_descriptor(descriptor, foreign.base, length, foreign.rank, Strides::Any);
        if foreign.base.is_polymorphic() && foreign.attribute != attribute::OTHER {
            place.ty.dynamic = Some(self.inquired_type(&place));
        }
        self.store_word(foreign.address, 0, place.address);
        if let (ForeignLength::Deferred(address), Some(length)) = (foreign.length, place.ty.length) {
            self.store_word(address, 0, length);
        }
        if let Some(dynamic) = place.ty.dynamic.filter(|_| foreign.base.is_polymorphic()) {
            let at = gfortran::table_offset(foreign.rank);
            let length = match foreign.base {
                Type::Unlimited => self.b.field(foreign.address, at as u64 + 8),
                _ => self.b.null(),
            };
            let table = self.runtime_value(&gfortran::EXPORT_TYPE, &[dynamic.size, dynamic.code, dynamic.info, length]);
            self.store_word(foreign.address, at, table);
        }
        if foreign.rank != Some(0) {
            self.export_array(foreign, descriptor, &place.ty);
        }
    }

    fn export_array(&mut self, foreign: &Foreign, descriptor: Value, ty: &ElementType) {
        let rank = self.rank_of(descriptor, foreign.rank);
        let size = self.element_size(ty);
        let category = match ty.dynamic {
            Some(dynamic) => self.runtime_value(&gfortran::CATEGORY, &[dynamic.code]),
            None => {
                let category = type_code(self.program, foreign.base).category_and_kind().map(|it| it.0);
                self.b.i32(gfortran::category(category).into())
            }
        };
        let one = self.b.i64(1);
        let mut unit = self.b.max(size, one);
        let mut span = size;
        if foreign.attribute == attribute::POINTER && self.stride_scale(foreign.base) == 1 {
            let is_uneven = self.has_uneven_stride(descriptor, foreign.rank, unit);
            unit = self.b.select(is_uneven, one, unit);
            span = self.b.select(is_uneven, one, span);
        }
        let fields = [
            (offset_of!(Header, offset), self.b.i64(0)),
            (offset_of!(Header, element_size), size),
            (offset_of!(Header, version), self.b.i32(0)),
            (offset_of!(Header, rank), self.b.convert(ir::Type::I8, rank)),
            (offset_of!(Header, category), self.b.convert(ir::Type::I8, category)),
            (offset_of!(Header, attribute), self.b.int(ir::Type::Int(16), 0)),
            (offset_of!(Header, span), span),
        ];
        fields.into_iter().for_each(|(offset, value)| self.store_word(foreign.address, offset, value));
        self.for_each_dimension(foreign, rank, |lower, index, record| {
            let is_rebased = foreign.attribute == attribute::OTHER;
            let first = if is_rebased { one } else { lower.load_dim(descriptor, index, DimField::Lower) };
            let extent = lower.load_dim(descriptor, index, DimField::Extent);
            let bytes = lower.load_dim(descriptor, index, DimField::Stride);
            let stride = lower.b.div(bytes, unit);
            let beyond = lower.b.binary(BinaryOp::WrappingAdd, first, extent);
            let last = lower.b.binary_int(BinaryOp::WrappingSub, beyond, 1);
            lower.store_word(record, offset_of!(Dimension, stride), stride);
            lower.store_word(record, offset_of!(Dimension, lower_bound), first);
            lower.store_word(record, offset_of!(Dimension, upper_bound), last);
            let offset = lower.load_word(ir::Type::I64, foreign.address, offset_of!(Header, offset));
            let skipped = lower.b.binary(BinaryOp::WrappingMul, first, stride);
            let offset = lower.b.binary(BinaryOp::WrappingSub, offset, skipped);
            lower.store_word(foreign.address, offset_of!(Header, offset), offset);
        });
    }

    /// Whether a stride in one of our descriptors is no multiple of `unit`, which is positive.
    pub fn has_uneven_stride(&mut self, descriptor: Value, rank: Option<usize>, unit: Value) -> Value {
        let rank = self.rank_of(descriptor, rank);
        let rests = self.counter();
        self.repeat(rank, |lower, dim| {
            let before = lower.b.load(ir::Type::I64, rests);
            let stride = lower.load_dim(descriptor, dim, DimField::Stride);
            let rest = lower.b.binary(BinaryOp::Rem, stride, unit);
            let after = lower.b.binary(BinaryOp::Or, before, rest);
            lower.b.store(rests, after);
        });
        let rests = self.b.load(ir::Type::I64, rests);
        self.b.compare_int(Comparison::Ne, rests, 0)
    }
}
