//! The C descriptors of GCC's `ISO_Fortran_binding.h`. They differ from ours only in the version and the codes.

use abi::descriptor::{Header, VERSION, attribute, dimension_offset};
use abi::type_code::{Category, TypeCode};

crate::implements! { abi::gfortran:
    EXPORT_C_DESCRIPTOR = rflang2_gfortran_export_c_descriptor(_, _);
    IMPORT_C_DESCRIPTOR = rflang2_gfortran_import_c_descriptor(_, _);
}

#[repr(C)]
pub struct GccHeader {
    address: *mut u8,
    element_size: usize,
    version: i32,
    rank: u8,
    attribute: u8,
    /// A category, plus 256 times the kind.
    type_code: i16,
}

pub const GCC_VERSION: i32 = 1;
/// Ours, in the order of GCC's numbers from 0.
const ATTRIBUTES: [u8; 3] = [attribute::POINTER, attribute::ALLOCATABLE, attribute::OTHER];
/// In the order of GCC's numbers from 1.
const CATEGORIES: [Category; 5] =
    [Category::Integer, Category::Logical, Category::Real, Category::Complex, Category::Character];
const OTHER_TYPES: [(TypeCode, i16); 3] = [(TypeCode::STRUCT, 6), (TypeCode::C_PTR, 7), (TypeCode::C_FUNPTR, 8)];

fn gcc_code(code: TypeCode) -> Option<i16> {
    match code.category_and_kind() {
        Some((category, kind)) => {
            Some(CATEGORIES.iter().position(|&it| it == category)? as i16 + 1 + 256 * i16::from(kind))
        }
        None => OTHER_TYPES.iter().find(|it| it.0 == code).map(|it| it.1),
    }
}

fn own_code(code: i16) -> Option<TypeCode> {
    match CATEGORIES.get(usize::from(code as u8).wrapping_sub(1)) {
        Some(&category) => Some(TypeCode::intrinsic(category, (code >> 8) as u8)),
        None => OTHER_TYPES.iter().find(|it| it.1 == code).map(|it| it.0),
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_gfortran_export_c_descriptor(to: *mut GccHeader, from: *const Header) {
    // SAFETY: compiled code passes a descriptor, and room for one of its rank.
    unsafe {
        let Header { rank, type_code, attribute, .. } = *from;
        to.cast::<u8>().copy_from(from.cast(), dimension_offset(rank.into()));
        (*to).version = GCC_VERSION;
        (*to).attribute = ATTRIBUTES.iter().position(|&it| it == attribute).unwrap_or_default() as u8;
        (*to).type_code = gcc_code(TypeCode(type_code)).unwrap_or(-1);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_gfortran_import_c_descriptor(to: *mut Header, from: *const GccHeader) {
    // SAFETY: compiled code passes a descriptor, and room for one of its rank.
    unsafe {
        let GccHeader { rank, type_code, attribute, .. } = *from;
        to.cast::<u8>().copy_from(from.cast(), dimension_offset(rank.into()));
        (*to).version = VERSION;
        (*to).attribute = ATTRIBUTES.get(usize::from(attribute)).copied().unwrap_or_default();
        (*to).type_code = own_code(type_code).unwrap_or(TypeCode::OTHER).0;
        (*to).flags = 0;
    }
}
