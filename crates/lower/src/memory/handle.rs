//! Pointers and allocatables: storage that says where the data is.
//!
//! A handle is a bare address where [`layout::is_plain_handle`] says so, and otherwise a descriptor, which starts with
//! the address too. A null address means unallocated or disassociated, whatever else the descriptor holds. A variable
//! or a component that gfortran compiled has its record in place of a descriptor, and is read and written through one.

use abi::descriptor::attribute;
use ir::{Access, Comparison, Value};
use tree::{Attributes, SymbolId, Type, layout};

use super::Memory;
use super::descriptor::Field;
use super::descriptor::Strides;
use super::element::ElementType;
use super::gfortran::{Foreign, ForeignLength};
use super::parameters::{Lasts, Parameters};
use super::place::Place;
use crate::query;

/// Whose layout a handle has, if it is not plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Ours,
    /// With the address of its deferred length.
    Gfortran(Option<Value>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Handle {
    /// Where the handle itself is.
    pub address: Value,
    pub base: Type,
    /// A character length that is not deferred.
    pub length: Option<Value>,
    /// The length parameters of the declared type, of which the deferred ones mean nothing.
    pub parameters: Option<Parameters>,
    /// None for an assumed rank.
    pub rank: Option<usize>,
    pub is_plain: bool,
    pub format: Format,
    pub has_addendum: bool,
    pub is_allocatable: bool,
    pub is_contiguous: bool,
    pub is_coarray: bool,
    /// A pointer may be associated with its data.
    pub may_be_target: bool,
    /// For the data.
    pub access: Access,
}

impl Handle {
    pub fn attribute(&self) -> u8 {
        if self.is_allocatable { attribute::ALLOCATABLE } else { attribute::POINTER }
    }

    fn as_foreign(&self) -> Option<Foreign> {
        let Format::Gfortran(deferred) = self.format else { return None };
        let length = deferred.map(ForeignLength::Deferred).or(self.length.map(ForeignLength::Fixed));
        let length = length.unwrap_or(ForeignLength::None);
        Some(Foreign { address: self.address, base: self.base, rank: self.rank, attribute: self.attribute(), length })
    }

    pub fn has_length_apart(&self) -> bool {
        matches!(self.format, Format::Gfortran(Some(_)))
    }

    pub fn size(&self) -> u64 {
        if self.format != Format::Ours {
            return layout::gfortran_handle_size(self.base, self.rank);
        }
        let rank = self.rank.unwrap_or(abi::descriptor::MAX_RANK);
        if self.is_plain { 8 } else { abi::descriptor::size(rank, self.has_addendum) as u64 }
    }
}

/// The lower bound and the extent of each dimension.
pub(crate) type Extents = [(Value, Value)];

impl Memory<'_> {
    pub fn handle_without_length(&mut self, id: SymbolId, address: Value) -> Handle {
        let symbol = &self.program[id];
        let object = symbol.as_object().expect("a data pointer or an allocatable");
        let is_allocatable = symbol.has(Attributes::ALLOCATABLE);
        let is_variable = self.program[symbol.scope].kind != tree::ScopeKind::DerivedType;
        let format = match layout::has_gfortran_handle(self.program, id) {
            true if is_variable && layout::has_length_apart(self.program, id) => {
                let name = self.gfortran_length_name(id);
                let is_own = symbol.has(Attributes::THREADPRIVATE);
                let kind = if is_own { ir::SymbolKind::ThreadLocal } else { ir::SymbolKind::Data };
                let length = self.module.declare(&name, kind);
                Format::Gfortran(Some(self.b.symbol(length)))
            }
            true => Format::Gfortran(None),
            false => Format::Ours,
        };
        Handle {
            address,
            format,
            base: object.ty.base,
            length: None,
            parameters: None,
            rank: object.shape.rank(),
            is_plain: layout::is_plain_handle(object),
            has_addendum: layout::has_addendum(self.program, object.ty.base),
            is_allocatable,
            is_contiguous: is_allocatable || symbol.has(Attributes::CONTIGUOUS),
            is_coarray: query::is_coarray(self.program, id),
            may_be_target: self.may_be_target(id),
            access: Access { volatile: symbol.has(Attributes::VOLATILE), ..Place::BY_TYPE },
        }
    }

    /// A new handle like `like`, unallocated or disassociated.
    pub fn temporary_handle(&mut self, like: &Handle) -> Handle {
        let like = Handle { format: Format::Ours, ..*like };
        let handle = Handle { address: self.scoped_slot(like.size(), 8), ..like };
        self.clear_handle(&handle);
        handle
    }

    /// Gives raw storage the state of a handle that refers to nothing.
    pub fn clear_handle(&mut self, handle: &Handle) {
        if handle.is_plain {
            return self.nullify(handle);
        }
        let bytes = self.b.i64(handle.size() as i64);
        self.b.fill(handle.address, 0, bytes);
        if handle.has_length_apart() {
            self.nullify(handle);
        }
    }

    /// The address of the data, or null.
    pub fn data_address(&mut self, handle: &Handle) -> Value {
        self.load_field(handle.address, Field::Address)
    }

    /// Whether it is allocated or associated, as a `Bool`.
    pub fn has_data(&mut self, handle: &Handle) -> Value {
        let address = self.data_address(handle);
        self.b.is_nonzero(address)
    }

    /// The data that a handle refers to now.
    pub fn dereference(&mut self, handle: &Handle) -> Place {
        if let Some(foreign) = handle.as_foreign() {
            let address = self.cleared_descriptor(handle.rank);
            self.import_descriptor(address, &foreign);
            return self.dereference(&Handle { address, format: Format::Ours, ..*handle });
        }
        let mut place = if handle.is_plain {
            let ty = self.element_type(handle.base, handle.length);
            Place::scalar(ty, self.data_address(handle))
        } else {
            self.read_descriptor(
                handle.address,
                handle.base,
                handle.length,
                handle.rank,
                Strides::contiguous_if(handle.is_contiguous),
            )
        };
        place.access = handle.access;
        place
    }

    /// Makes a handle refer to a place, with its bounds and its dynamic type.
    pub fn associate(&mut self, handle: &Handle, place: &Place) {
        if handle.is_plain {
            return self.store_field(handle.address, Field::Address, place.address);
        }
        if let Some(foreign) = handle.as_foreign() {
            let address = self.cleared_descriptor(handle.rank);
            self.associate(&Handle { address, format: Format::Ours, ..*handle }, place);
            return self.export_descriptor(&foreign, address);
        }
        let mut view = self.view_as(place, handle.base);
        view.ty = self.outlasting(view.ty);
        self.write_descriptor(handle.address, &view, handle.attribute());
    }

    /// Makes a handle refer to a copy of its data.
    pub fn relocate(&mut self, handle: &Handle, copy: &Place) {
        self.store_field(handle.address, Field::Address, copy.address);
        if let Some(parameters) = copy.ty.parameters.filter(|_| handle.format == Format::Ours) {
            self.describe_parameters(handle.address, handle.rank, parameters);
        }
    }

    /// Makes a handle refer to nothing. It frees nothing.
    pub fn nullify(&mut self, handle: &Handle) {
        let null = self.b.null();
        self.store_field(handle.address, Field::Address, null);
        // The list has gone with the data.
        if self.parameter_count(handle.base) > 0 {
            self.describe_parameters(handle.address, handle.rank, Parameters::at(null, Lasts::Forever));
        }
        // The length is undefined now, but programs ask for it, and other compilers answer zero.
        if handle.base.is_character() && handle.length.is_none() {
            let zero = self.b.i64(0);
            match handle.format {
                Format::Gfortran(Some(length)) => self.store_word(length, 0, zero),
                Format::Gfortran(None) => {}
                Format::Ours => self.store_field(handle.address, Field::ElementSize, zero),
            }
        }
    }

    /// The length parameters of the data. A handle that has none still has those that are not deferred.
    pub fn current_parameters(&mut self, handle: &Handle) -> Option<Parameters> {
        let declared = handle.parameters?;
        let has_data = self.has_data(handle);
        let own = self.described_parameters(handle.address, handle.rank);
        Some(Parameters::at(self.b.select(has_data, own.address, declared.address), Lasts::ThisFunction))
    }

    /// Makes the descriptor of a handle say all that its declaration does, for a callee that has no such declaration.
    pub fn complete_descriptor(&mut self, handle: &Handle) {
        let Some(rank) = handle.rank else { return };
        let current = self.dereference(handle);
        let mut ty = current.ty;
        if ty.dynamic.is_some() {
            ty.dynamic = Some(self.inquired_type(&current));
        }
        // Deferred parameters have no values without data, so no size can be worked out from them.
        let size = ty.parameters.and_then(|described| described.size);
        ty.parameters = self.current_parameters(handle).map(|it| Parameters { size, ..it }).or(ty.parameters);
        let rank = self.b.i64(rank as i64);
        self.write_header(handle.address, &ty, rank, handle.attribute());
    }

    /// Makes a handle refer to new raw storage, and gives that storage as a place of type `ty`.
    pub fn allocate(&mut self, handle: &Handle, ty: ElementType, bounds: &Extents) -> Place {
        let size = self.element_size(&ty);
        let bytes = bounds.iter().fold(size, |bytes, &(_, extent)| self.b.mul(bytes, extent));
        let bytes = self.with_room_for_parameters(&ty, bytes);
        let address = self.allocate_bytes(bytes);
        self.install(handle, ty, bounds, address)
    }

    /// Makes a handle refer to contiguous storage at `address`, which has room for the length parameters too.
    pub fn install(&mut self, handle: &Handle, ty: ElementType, bounds: &Extents, address: Value) -> Place {
        let shape: Vec<Value> = bounds.iter().map(|&(_, extent)| extent).collect();
        let place = self.contiguous_at(ty, address, &shape);
        let mut place = self.attach_parameters(place);
        place.dims.iter_mut().zip(bounds).for_each(|(dim, &(lower, _))| dim.lower = lower);
        place.access = handle.access;
        self.associate(handle, &place);
        place
    }

    /// The type that a handle gets from a value: the value's, as far as the declaration leaves it open.
    pub fn type_to_allocate(&mut self, handle: &Handle, value: &ElementType) -> ElementType {
        if handle.base.is_polymorphic() {
            return *value;
        }
        let length = handle.length.or(value.length).filter(|_| handle.base.is_character());
        ElementType { length, ..self.part_of_type(value, handle.base) }
    }

    /// Whether `old` is allocated with this type, these length parameters and this shape.
    pub fn fits(&mut self, old: &Place, ty: &ElementType, shape: &[Value]) -> Value {
        let mut pairs: Vec<_> = old.shape().into_iter().zip(shape.iter().copied()).collect();
        match old.ty.dynamic {
            Some(old) => {
                let new = self.dynamic_type(ty);
                pairs.extend([(old.size, new.size), (old.code, new.code), (old.info, new.info)]);
            }
            None => pairs.extend(old.ty.length.zip(ty.length)),
        }
        let are_alike = pairs.into_iter().fold(self.b.is_nonzero(old.address), |all, (a, b)| {
            let is_equal = self.b.compare(Comparison::Eq, a, b);
            self.b.and(all, is_equal)
        });
        self.have_same_parameters(&old.ty, ty, are_alike)
    }

    pub fn copy_handle(&mut self, to: &Handle, from: &Handle) {
        if to.format != Format::Ours || from.format != Format::Ours {
            let data = self.dereference(from);
            return self.associate(to, &data);
        }
        let bytes = self.b.i64(to.size() as i64);
        self.b.copy(to.address, from.address, bytes);
    }
}
