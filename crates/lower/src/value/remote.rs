//! Data at an address of another image. It is used in place if this image can reach it, as on one machine it mostly can.
//! Otherwise the statement works on a copy, which the library lends it.

use std::mem::offset_of;

use abi::images::{self as prif, Member, Reach, intent};
use ir::{BinaryOp, Comparison, Value};
use tree::Type;

use super::{ArrayValue, Values};
use crate::emit::Control;
use crate::memory::{ElementType, Place, Scalar};
use crate::query::stored_type;

impl Values<'_> {
    fn load_reach(&mut self, offset: usize, ty: ir::Type) -> Value {
        let symbol = self.module.declare(prif::REACH, ir::SymbolKind::Data);
        let table = self.b.symbol(symbol);
        self.load_library_field(table, offset, ty)
    }

    fn load_library_field(&mut self, record: Value, offset: usize, ty: ir::Type) -> Value {
        let (address, access) = (self.b.field(record, offset as u64), self.descriptor_access());
        self.b.load_with(ty, address, access)
    }

    /// Whether an address lies in the range whose start and size are at these offsets in the [`Reach`].
    fn lies_in(&mut self, address: Value, range: [usize; 2]) -> Value {
        let [start, size] = range.map(|offset| self.load_reach(offset, ir::Type::I64));
        let address = self.b.bitcast(ir::Type::I64, address);
        let offset = self.b.binary(BinaryOp::WrappingSub, address, start);
        self.b.compare(Comparison::UnsignedLt, offset, size)
    }

    /// Whether an address of an image means nothing here.
    pub fn is_far(&mut self, image: Value, address: Value) -> Value {
        let is_shared = self.lies_in(address, [offset_of!(Reach, near_start), offset_of!(Reach, near_size)]);
        let is_own = self.b.compare_int(Comparison::Eq, image, prif::OWN_IMAGE.into());
        let is_near = self.b.or(is_shared, is_own);
        self.b.not(is_near)
    }

    /// The image that has a position in a team, counted from zero, and its address for what this one has at `own`.
    pub fn find_corresponding(&mut self, position: Value, team: Value, own: Value) -> (Value, Value) {
        let count = self.load_reach(offset_of!(Reach, count), ir::Type::I64);
        let exists = self.b.compare(Comparison::UnsignedLt, position, count);
        let is_current = self.b.compare_int(Comparison::Eq, team, prif::CURRENT_TEAM.into());
        let is_listed = self.b.and(exists, is_current);
        let is_allocated = self.lies_in(own, [offset_of!(Reach, own_start), offset_of!(Reach, own_size)]);
        let is_known = self.b.and(is_listed, is_allocated);
        let [image, address] = [(); 2].map(|()| self.b.slot(8, 8));
        let from_table = |lower: &mut Self| {
            let members = lower.load_reach(offset_of!(Reach, members), ir::Type::Ptr);
            let member = lower.b.offset(members, position, size_of::<Member>() as u64);
            let [found, distance] = [offset_of!(Member, image), offset_of!(Member, distance)]
                .map(|at| lower.load_library_field(member, at, ir::Type::I64));
            // As a number, since it is no part of the same object.
            let own = lower.b.bitcast(ir::Type::I64, own);
            let theirs = lower.b.binary(BinaryOp::WrappingAdd, own, distance);
            let theirs = lower.b.bitcast(ir::Type::Ptr, theirs);
            lower.b.store(image, found);
            lower.b.store(address, theirs);
        };
        self.if_else(is_known, from_table, |lower| {
            let args = [lower.b.add_int(position, 1), team, lower.source_place()];
            let found = lower.runtime_value(&prif::INITIAL_TEAM_INDEX, &args);
            let theirs = lower.runtime_value(&prif::CORRESPONDING, &[found, own]);
            lower.b.store(image, found);
            lower.b.store(address, theirs);
        });
        (self.b.load(ir::Type::I64, image), self.b.load(ir::Type::Ptr, address))
    }

    /// Where some bytes of an image can be read: in place, or in a copy if `must_copy`.
    pub fn readable(&mut self, image: Value, address: Value, bytes: u64, must_copy: Value) -> Value {
        let copy = self.scoped_slot(bytes, 16);
        let get = |lower: &mut Self| {
            let args = [image, address, copy, lower.b.i64(bytes as i64), lower.source_place()];
            lower.runtime(&prif::GET, &args);
            copy
        };
        self.choose(must_copy, ir::Type::Ptr, get, |_| address)
    }

    /// Whether data of this type cannot be used where it is, since its allocatable components may lie anywhere.
    fn needs_deep_copy(&mut self, image: Value, ty: &ElementType) -> Value {
        if ty.base.derived().is_some_and(|id| self.is_gfortrans(self.program[id].symbol))
            && self.has_allocatable_parts(ty.base)
        {
            self.not_yet_implemented("a coindexed object with allocatable components of a type that gfortran compiled");
        }
        let has_allocatable = self.is_duplicated(ty);
        let is_other = self.b.compare_int(Comparison::Ne, image, prif::OWN_IMAGE.into());
        self.b.and(has_allocatable, is_other)
    }

    /// The address of a copy of `data` if it needs one, and null otherwise. The copy lasts until the end of the scope.
    /// `borrow` gets the intent.
    fn borrow_if_needed(
        &mut self,
        image: Value,
        data: &Place,
        intent: i32,
        borrow: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        let (is_far, is_deep) = (self.is_far(image, data.address), self.needs_deep_copy(image, &data.ty));
        let must_copy = self.b.or(is_far, is_deep);
        let lend = |lower: &mut Self| {
            // What has allocatable components cannot be defined from another image (F2023 10.2.1.2, 15.5.2.5).
            let [read, intent] = [intent::READ, intent].map(|intent| lower.b.i32(intent));
            let intent = lower.b.select(is_deep, read, intent);
            let address = borrow(lower, intent);
            lower.if_then(is_deep, |lower| {
                let copy = lower.contiguous_at(data.ty, address, &data.shape());
                lower.duplicate_from(&copy, image);
            });
            address
        };
        let address = self.choose(must_copy, ir::Type::Ptr, lend, |lower| lower.b.null());
        let copy = self.contiguous_at(data.ty, address, &data.shape());
        let is_postponed = self.postponement();
        self.defer(move |lower| {
            lower.if_then(must_copy, |lower| {
                lower.if_then(is_deep, |lower| lower.discard(&copy));
                lower.runtime(&prif::GIVE_BACK, &[address, is_postponed]);
            });
        });
        address
    }

    pub fn postponement(&mut self) -> Value {
        let is_postponing = self.is_postponing;
        self.b.bool(is_postponing)
    }

    /// Follows a call that may have defined a coindexed argument. The scope may last for a whole construct.
    pub fn write_back(&mut self, argument: Value) {
        self.runtime(&prif::WRITE_BACK, &[argument]);
    }

    /// Data of an image, as this one can use it until the end of the scope.
    pub fn place_at_hand(&mut self, image: Value, data: Place, intent: i32) -> Place {
        if intent == intent::READ && data.dims.is_empty() && stored_type(data.ty.base).is_some() {
            let (bytes, is_far) = (self.layout(data.ty.base).size, self.is_far(image, data.address));
            return Place { address: self.readable(image, data.address, bytes, is_far), ..data };
        }
        let address = self.borrow_if_needed(image, &data, intent, |lower, intent| {
            let args = [image, lower.descriptor(&data), intent, lower.source_place()];
            lower.runtime_value(&prif::BORROW, &args)
        });
        let is_copied = self.b.is_nonzero(address);
        let copy = self.contiguous_at(data.ty, address, &data.shape());
        let mut either = Place { address: self.b.select(is_copied, address, data.address), ..data.clone() };
        if !data.is_contiguous {
            either.scale = if copy.scale == data.scale { data.scale } else { 1 };
            for (index, dim) in either.dims.iter_mut().enumerate() {
                let [packed, given] = [&copy, &data].map(|it| match either.scale {
                    1 => self.byte_stride(it, index),
                    _ => it.dims[index].stride,
                });
                dim.stride = if packed == given { given } else { self.b.select(is_copied, packed, given) };
            }
        }
        either
    }

    /// The same for a section with a vector subscript. `section` has an address in it, and its shape.
    pub fn elements_at_hand(&mut self, image: Value, section: &Place, elements: ArrayValue, intent: i32) -> ArrayValue {
        let address = self.borrow_if_needed(image, section, intent, |lower, intent| {
            let list = lower.temporary(ElementType::plain(Type::Integer(8)), &elements.shape);
            lower.for_each_index(&elements.shape, |lower, indexes| {
                let (entry, element) = (lower.element_at(&list, indexes), elements.element(lower, indexes));
                lower.b.store(entry.address, element.place().address);
            });
            let (count, bytes) = (lower.element_count(&list), lower.element_size(&section.ty));
            let args = [image, list.address, count, bytes, intent, lower.source_place()];
            lower.runtime_value(&prif::BORROW_LISTED, &args)
        });
        let (is_copied, copy) = (self.b.is_nonzero(address), self.contiguous_at(section.ty, address, &elements.shape));
        ArrayValue::new(elements.ty, elements.shape.clone(), move |lower, indexes| {
            let (copied, given) = (lower.element_at(&copy, indexes), elements.element(lower, indexes).place().clone());
            Scalar::Memory(Place { address: lower.b.select(is_copied, copied.address, given.address), ..given })
        })
    }
}
