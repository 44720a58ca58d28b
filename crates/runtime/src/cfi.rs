//! The functions of `ISO_Fortran_binding.h` (F2018 18.5.5). One that fails leaves its result as it was.

use std::ptr;

use abi::descriptor::{ASSUMED_SIZE_EXTENT, Dimension, Header, MAX_RANK, VERSION, attribute};
use abi::type_code::{Category, TypeCode};

use crate::descriptor::Descriptor;
use crate::gfortran::c_functions::{is_gfortrans, is_gfortrans_type, may_be_gfortrans_type, pass_on};
use crate::program::storage::rflang2_try_allocate;
use crate::system::heap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Error {
    BaseAddrNull = 11,
    BaseAddrNotNull,
    ElemLen,
    Rank,
    Type,
    Attribute,
    Extent,
    Descriptor,
    MemAllocation,
    OutOfBounds,
}

fn require(condition: bool, error: Error) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(error) }
}

/// A copy of a descriptor, since a result may be its own source.
#[derive(Clone, Debug)]
struct Entity {
    header: Header,
    dimensions: Vec<Dimension>,
}

fn character_kind(type_code: i8) -> Option<usize> {
    match TypeCode(type_code).category_and_kind()? {
        (Category::Character, kind) => Some(kind.into()),
        _ => None,
    }
}

/// The size of an element: `given` only for the types that do not fix it.
fn element_length(type_code: i8, given: usize) -> Result<usize, Error> {
    let real_size = |kind| target::RealFormat::of_kind(kind).size() as usize;
    match (TypeCode(type_code), TypeCode(type_code).category_and_kind()) {
        (TypeCode::C_PTR | TypeCode::C_FUNPTR, _) => Ok(size_of::<usize>()),
        (TypeCode::STRUCT | TypeCode::OTHER, _) => require(given > 0, Error::ElemLen).map(|()| given),
        (_, Some((Category::Character, kind))) => {
            require(given.is_multiple_of(kind.into()), Error::ElemLen).map(|()| given)
        }
        (_, Some((Category::Integer | Category::Unsigned | Category::Logical, kind))) => Ok(kind.into()),
        (_, Some((Category::Real, kind))) => Ok(real_size(kind)),
        (_, Some((Category::Complex, kind))) => Ok(2 * real_size(kind)),
        (_, None) => Err(Error::Type),
    }
}

impl Entity {
    /// Lays the elements out one after another, and gives the bytes that they take.
    fn make_contiguous(&mut self, bounds: impl Iterator<Item = (i64, i64)>) -> Option<i64> {
        let mut stride = i64::try_from(self.header.elem_len).ok()?;
        for (dimension, (lower_bound, extent)) in self.dimensions.iter_mut().zip(bounds) {
            *dimension = Dimension { lower_bound, extent, stride };
            stride = stride.checked_mul(extent)?;
        }
        Some(stride)
    }

    fn type_code(&self) -> TypeCode {
        TypeCode(self.header.type_code).canonical()
    }

    fn is_assumed_size(&self) -> bool {
        self.dimensions.last().is_some_and(|last| last.extent == ASSUMED_SIZE_EXTENT)
    }

    fn require_elements_of(&self, source: &Entity) -> Result<(), Error> {
        require(self.type_code() == source.type_code(), Error::Type)?;
        require(self.header.elem_len == source.header.elem_len, Error::ElemLen)
    }

    /// Compiled code counts the strides of these types in elements. Any other dummy argument can be given a copy where
    /// that is not possible, as for a member of packed structures, but a pointer cannot.
    fn require_whole_strides_of_pointer(&self) -> Result<(), Error> {
        let category = self.type_code().category_and_kind().map(|(category, _)| category);
        let counts_elements =
            matches!(category, Some(Category::Integer | Category::Unsigned | Category::Real | Category::Logical));
        let is_associated = self.header.attribute == attribute::POINTER && !self.header.base_addr.is_null();
        let is_uneven = |it: &Dimension| it.extent > 1 && it.stride % self.header.elem_len as i64 != 0;
        require(!(is_associated && counts_elements && self.dimensions.iter().any(is_uneven)), Error::ElemLen)
    }

    fn allocate(&mut self, lower: &[i64], upper: &[i64], elem_len: usize) -> Result<(), Error> {
        require(self.header.attribute != attribute::OTHER, Error::Attribute)?;
        require(self.header.base_addr.is_null(), Error::BaseAddrNotNull)?;
        if character_kind(self.header.type_code).is_some() {
            self.header.elem_len = element_length(self.header.type_code, elem_len)?;
        }
        let extent = |lower: i64, upper: i64| upper.saturating_sub(lower).saturating_add(1).max(0);
        let bytes = self.make_contiguous(lower.iter().zip(upper).map(|(&lower, &upper)| (lower, extent(lower, upper))));
        self.header.base_addr = rflang2_try_allocate(bytes.ok_or(Error::MemAllocation)?).cast();
        require(!self.header.base_addr.is_null(), Error::MemAllocation)
    }

    fn section(&mut self, source: &Entity, [lower, upper, strides]: [Option<&[i64]>; 3]) -> Result<(), Error> {
        require(self.header.attribute != attribute::ALLOCATABLE, Error::Attribute)?;
        require(!source.header.base_addr.is_null(), Error::BaseAddrNull)?;
        require(!source.dimensions.is_empty(), Error::Rank)?;
        require(upper.is_some() || !source.is_assumed_size(), Error::Extent)?;
        self.require_elements_of(source)?;
        let mut dimensions = Vec::new();
        let (mut base, mut is_within) = (source.header.base_addr, true);
        for (index, whole) in source.dimensions.iter().enumerate() {
            let first = lower.map_or(whole.lower_bound, |lower| lower[index]);
            let last = upper.map_or(whole.lower_bound + whole.extent - 1, |upper| upper[index]);
            let step = strides.map_or(1, |strides| strides[index]);
            require(step != 0 || first == last, Error::OutOfBounds)?;
            let extent = if step == 0 { 1 } else { ((last - first + step) / step).max(0) };
            is_within &= [first, first + (extent - 1) * step].iter().all(|&subscript| contains(whole, subscript));
            base = base.wrapping_offset(((first - whole.lower_bound) * whole.stride) as isize);
            if step != 0 {
                // Only a pointer has lower bounds other than zero.
                let lower_bound = if self.header.attribute == attribute::POINTER { first } else { 0 };
                dimensions.push(Dimension { lower_bound, extent, stride: whole.stride * step });
            }
        }
        require(dimensions.len() == self.dimensions.len(), Error::Rank)?;
        require(is_within || dimensions.iter().any(|dimension| dimension.extent == 0), Error::OutOfBounds)?;
        self.header.base_addr = if is_within { base } else { source.header.base_addr };
        self.dimensions = dimensions;
        Ok(())
    }

    fn select_part(&mut self, source: &Entity, displacement: usize, elem_len: usize) -> Result<(), Error> {
        require(self.header.attribute != attribute::ALLOCATABLE, Error::Attribute)?;
        require(!source.header.base_addr.is_null(), Error::BaseAddrNull)?;
        require(self.header.rank == source.header.rank, Error::Rank)?;
        require(!source.is_assumed_size(), Error::Extent)?;
        if character_kind(self.header.type_code).is_some() {
            self.header.elem_len = element_length(self.header.type_code, elem_len)?;
        }
        require(displacement.saturating_add(self.header.elem_len) <= source.header.elem_len, Error::ElemLen)?;
        self.header.base_addr = source.header.base_addr.wrapping_add(displacement);
        self.dimensions.clone_from(&source.dimensions);
        if self.header.attribute == attribute::OTHER {
            self.dimensions.iter_mut().for_each(|dimension| dimension.lower_bound = 0);
        }
        Ok(())
    }

    fn set_pointer(&mut self, source: Option<&Entity>, lower: Option<&[i64]>) -> Result<(), Error> {
        require(self.header.attribute == attribute::POINTER, Error::Attribute)?;
        self.header.base_addr = ptr::null_mut();
        let Some(source) = source else { return Ok(()) };
        require(self.header.rank == source.header.rank, Error::Rank)?;
        self.require_elements_of(source)?;
        if source.header.base_addr.is_null() {
            return require(source.header.attribute == attribute::POINTER, Error::BaseAddrNull);
        }
        require(!source.is_assumed_size(), Error::Extent)?;
        self.header.base_addr = source.header.base_addr;
        self.dimensions.clone_from(&source.dimensions);
        for (dimension, &lower) in self.dimensions.iter_mut().zip(lower.unwrap_or_default()) {
            dimension.lower_bound = lower;
        }
        Ok(())
    }
}

fn contains(dimension: &Dimension, subscript: i64) -> bool {
    let offset = subscript - dimension.lower_bound;
    offset >= 0 && (offset < dimension.extent || dimension.extent == ASSUMED_SIZE_EXTENT)
}

/// # Safety
/// `descriptor` is null or a whole descriptor.
unsafe fn read(descriptor: *const Header) -> Result<Entity, Error> {
    // SAFETY: the caller's promise.
    require(!descriptor.is_null() && !unsafe { is_gfortrans(descriptor) }, Error::Descriptor)?;
    // SAFETY: the same.
    let view = unsafe { Descriptor::new(descriptor) };
    Ok(Entity { header: *view.header, dimensions: view.dimensions.to_vec() })
}

/// Stores a result and gives the error code.
///
/// # Safety
/// If there is an entity, `descriptor` has room for one of its rank.
unsafe fn write(descriptor: *mut Header, entity: Result<Entity, Error>) -> i32 {
    match entity {
        // SAFETY: the caller's promise.
        Ok(Entity { header, dimensions }) => unsafe {
            descriptor.write(header);
            descriptor.add(1).cast::<Dimension>().copy_from_nonoverlapping(dimensions.as_ptr(), dimensions.len());
            0
        },
        Err(error) => error as i32,
    }
}

/// # Safety
/// As for [`read`]; `change` keeps the rank.
unsafe fn update(descriptor: *mut Header, change: impl FnOnce(&mut Entity) -> Result<(), Error>) -> i32 {
    let changed = |mut entity: Entity| {
        change(&mut entity)?;
        entity.require_whole_strides_of_pointer()?;
        Ok(entity)
    };
    // SAFETY: the caller's promise.
    unsafe { write(descriptor, read(descriptor).and_then(changed)) }
}

/// # Safety
/// `first` is null or starts `rank` values.
unsafe fn per_dimension<'a>(first: *const i64, rank: u8) -> Option<&'a [i64]> {
    match rank {
        0 => Some(&[]),
        // SAFETY: the caller's promise.
        _ => (!first.is_null()).then(|| unsafe { std::slice::from_raw_parts(first, rank.into()) }),
    }
}

#[unsafe(export_name = "CFI_address")]
pub unsafe extern "C" fn address(dv: *const Header, subscripts: *const i64) -> *mut u8 {
    // SAFETY: here and below, the standard makes the caller pass whole descriptors and one value for each dimension.
    let (array, subscripts) = unsafe { (Descriptor::new(dv), per_dimension(subscripts, (*dv).rank)) };
    array.dimensions.iter().zip(subscripts.unwrap_or_default()).fold(array.base(), |address, (dimension, subscript)| {
        address.wrapping_offset(((subscript - dimension.lower_bound) * dimension.stride) as isize)
    })
}

#[unsafe(export_name = "CFI_allocate")]
pub unsafe extern "C" fn allocate(dv: *mut Header, lower: *const i64, upper: *const i64, elem_len: usize) -> i32 {
    pass_on!(is_gfortrans(dv), c"CFI_allocate", dv: *mut Header, lower: *const i64, upper: *const i64, elem_len: usize);
    // SAFETY: as for `address`.
    unsafe {
        update(dv, |entity| {
            let bounds = |first| per_dimension(first, entity.header.rank).ok_or(Error::Extent);
            entity.allocate(bounds(lower)?, bounds(upper)?, elem_len)
        })
    }
}

#[unsafe(export_name = "CFI_deallocate")]
pub unsafe extern "C" fn deallocate(dv: *mut Header) -> i32 {
    pass_on!(is_gfortrans(dv), c"CFI_deallocate", dv: *mut Header);
    // SAFETY: as for `address`; allocated storage always comes from `malloc`.
    unsafe {
        update(dv, |Entity { header, .. }| {
            require(header.attribute != attribute::OTHER, Error::Attribute)?;
            require(!header.base_addr.is_null(), Error::BaseAddrNull)?;
            heap::free(std::mem::take(&mut header.base_addr).cast());
            Ok(())
        })
    }
}

/// For C code that was compiled with GCC's header or flang's.
#[unsafe(export_name = "CFI_establish")]
pub unsafe extern "C" fn establish_for_others(
    dv: *mut Header,
    base_addr: *mut u8,
    attribute: u8,
    type_code: i16,
    elem_len: usize,
    rank: u8,
    extents: *const i64,
) -> i32 {
    pass_on!(
        may_be_gfortrans_type(type_code), c"CFI_establish",
        dv: *mut Header, base_addr: *mut u8, attribute: u8, type_code: i16, elem_len: usize, rank: u8, extents: *const i64
    );
    // SAFETY: the caller's promise.
    unsafe { establish(dv, base_addr, attribute, type_code, elem_len, rank, extents) }
}

#[unsafe(export_name = "rflang2_CFI_establish")]
pub unsafe extern "C" fn establish(
    dv: *mut Header,
    base_addr: *mut u8,
    attribute: u8,
    type_code: i16,
    elem_len: usize,
    rank: u8,
    extents: *const i64,
) -> i32 {
    let entity = || {
        require(!is_gfortrans_type(type_code), Error::Type)?;
        let type_code = type_code as i8;
        require(!dv.is_null(), Error::Descriptor)?;
        require(usize::from(rank) <= MAX_RANK, Error::Rank)?;
        require(attribute <= attribute::ALLOCATABLE, Error::Attribute)?;
        require(attribute != attribute::ALLOCATABLE || base_addr.is_null(), Error::BaseAddrNotNull)?;
        let elem_len = element_length(type_code, elem_len)?;
        let header = Header { base_addr, elem_len, version: VERSION, rank, type_code, attribute, flags: 0 };
        let mut entity = Entity { header, dimensions: vec![Dimension::default(); rank.into()] };
        if !base_addr.is_null() {
            // SAFETY: as for `address`.
            let extents = unsafe { per_dimension(extents, rank) }.ok_or(Error::Extent)?;
            require(extents.iter().all(|&extent| extent >= 0), Error::Extent)?;
            entity.make_contiguous(extents.iter().map(|&extent| (0, extent))).ok_or(Error::Extent)?;
        }
        Ok(entity)
    };
    // SAFETY: the standard makes the caller give room for this rank.
    unsafe { write(dv, entity()) }
}

#[unsafe(export_name = "CFI_is_contiguous")]
pub unsafe extern "C" fn is_contiguous(dv: *const Header) -> i32 {
    // SAFETY: as for `address`.
    (!dv.is_null() && unsafe { !(*dv).base_addr.is_null() && Descriptor::new(dv).is_contiguous() }).into()
}

#[unsafe(export_name = "CFI_section")]
pub unsafe extern "C" fn section(
    result: *mut Header,
    source: *const Header,
    lower: *const i64,
    upper: *const i64,
    strides: *const i64,
) -> i32 {
    pass_on!(
        is_gfortrans(source), c"CFI_section",
        result: *mut Header, source: *const Header, lower: *const i64, upper: *const i64, strides: *const i64
    );
    // SAFETY: as for `address`.
    unsafe {
        update(result, |result| {
            let source = read(source)?;
            result.section(&source, [lower, upper, strides].map(|first| per_dimension(first, source.header.rank)))
        })
    }
}

#[unsafe(export_name = "CFI_select_part")]
pub unsafe extern "C" fn select_part(
    result: *mut Header,
    source: *const Header,
    displacement: usize,
    elem_len: usize,
) -> i32 {
    pass_on!(
        is_gfortrans(source), c"CFI_select_part",
        result: *mut Header, source: *const Header, displacement: usize, elem_len: usize
    );
    // SAFETY: as for `address`.
    unsafe { update(result, |result| result.select_part(&read(source)?, displacement, elem_len)) }
}

#[unsafe(export_name = "CFI_setpointer")]
pub unsafe extern "C" fn set_pointer(result: *mut Header, source: *const Header, lower: *const i64) -> i32 {
    pass_on!(is_gfortrans(result), c"CFI_setpointer", result: *mut Header, source: *const Header, lower: *const i64);
    // SAFETY: as for `address`.
    unsafe {
        update(result, |result| {
            result.set_pointer(read(source).ok().as_ref(), per_dimension(lower, result.header.rank))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn defined(name: &str) -> i32 {
        let header = include_str!("../include/ISO_Fortran_binding.h");
        let value = header.lines().find_map(|line| line.strip_prefix(&format!("#define CFI_{name} "))).unwrap();
        value.trim_matches(['(', ')']).parse().unwrap()
    }

    #[test]
    fn the_header_agrees_with_the_compiler() {
        let types: [(Category, &[(u8, &str)]); 6] = [
            (Category::Unsigned, &[(1, "uint8_t"), (4, "uint32_t"), (16, "uint128_t")]),
            (Category::Integer, &[(1, "int8_t"), (2, "int16_t"), (4, "int32_t"), (8, "int64_t"), (16, "int128_t")]),
            (Category::Real, &[(4, "float"), (8, "double"), (10, "extended_double"), (16, "float128")]),
            (Category::Complex, &[(4, "float_Complex"), (8, "double_Complex"), (16, "float128_Complex")]),
            (Category::Logical, &[(1, "Bool")]),
            (Category::Character, &[(1, "char"), (2, "char16_t"), (4, "char32_t")]),
        ];
        for (category, kinds) in types {
            for &(kind, name) in kinds {
                assert_eq!(defined(&format!("type_{name}")), TypeCode::intrinsic(category, kind).0.into());
            }
        }
        let others = [TypeCode::OTHER, TypeCode::STRUCT, TypeCode::C_PTR, TypeCode::C_FUNPTR].map(|code| code.0.into());
        assert_eq!(["type_other", "type_struct", "type_cptr", "type_cfunptr"].map(defined), others);
        assert_eq!(["VERSION", "MAX_RANK"].map(defined), [VERSION, MAX_RANK as i32]);
        let attributes = [attribute::POINTER, attribute::ALLOCATABLE].map(i32::from);
        assert_eq!(["attribute_pointer", "attribute_allocatable"].map(defined), attributes);
        let errors = [Error::BaseAddrNull, Error::Attribute, Error::OutOfBounds].map(|error| error as i32);
        assert_eq!(["ERROR_BASE_ADDR_NULL", "INVALID_ATTRIBUTE", "ERROR_OUT_OF_BOUNDS"].map(defined), errors);
    }

    fn array(extents: &[i64]) -> Entity {
        let (base_addr, rank) = (ptr::without_provenance_mut(1000), extents.len() as u8);
        let header = Header { base_addr, elem_len: 4, version: VERSION, rank, type_code: 1, attribute: 0, flags: 0 };
        let mut entity = Entity { header, dimensions: vec![Dimension::default(); extents.len()] };
        entity.make_contiguous(extents.iter().map(|&extent| (0, extent)));
        entity
    }

    #[test]
    fn a_zero_stride_drops_a_dimension() {
        let (mut row, matrix) = (array(&[0]), array(&[3, 5]));
        assert_eq!(row.section(&matrix, [Some(&[1, 4]), Some(&[1, 0]), Some(&[0, -2])]), Ok(()));
        assert_eq!(row.header.base_addr.addr(), 1052);
        assert_eq!(row.dimensions, [Dimension { lower_bound: 0, extent: 3, stride: -24 }]);
        assert_eq!(row.section(&matrix, [Some(&[3, 0]), Some(&[3, 4]), Some(&[0, 1])]), Err(Error::OutOfBounds));
        assert_eq!(row.section(&matrix, [None; 3]), Err(Error::Rank));
    }
}
