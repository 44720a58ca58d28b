//! The one descriptor: `CFI_cdesc_t`, and an addendum for the dynamic type and the length parameters.
//!
//! In memory a [`Header`] is followed by `rank` times [`Dimension`], and then by an [`Addendum`] if the entity is
//! polymorphic or its derived type has length parameters. A descriptor of all zero bytes stands for an unallocated or
//! disassociated entity.

use crate::type_info::TypeInfo;

/// That of flang, whose header and dimensions these are.
pub const VERSION: i32 = 20240719;
pub const MAX_RANK: usize = 15;

/// Values of [`Header::attribute`].
pub mod attribute {
    pub const OTHER: u8 = 0;
    pub const POINTER: u8 = 1;
    pub const ALLOCATABLE: u8 = 2;
}

/// The bit of [`Header::flags`] that says that an [`Addendum`] follows. flang uses the four below it, and so neither
/// compiler takes the other's addendum for its own.
pub const HAS_ADDENDUM: u8 = 0x10;

/// The bit of [`Header::flags`] that says that the string argument of an intrinsic subroutine is a [`ReceivedText`].
pub const RECEIVES_TEXT: u8 = 0x20;

/// Where the runtime leaves the text for a string of deferred length.
#[repr(C)]
pub struct ReceivedText {
    /// Null until there is a text. The program frees it.
    pub address: *mut u8,
    /// In characters.
    pub length: usize,
}

/// The bytes that flang's code writes after the dimensions when it sets a whole descriptor of a derived type.
pub const FLANG_ADDENDUM_SIZE: usize = 16;

/// The extent of the last dimension of an assumed-size array.
pub const ASSUMED_SIZE_EXTENT: i64 = -1;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// The first element in array element order.
    pub base_addr: *mut u8,
    /// Bytes in one element.
    pub elem_len: usize,
    pub version: i32,
    pub rank: u8,
    /// A [`TypeCode`](crate::type_code::TypeCode).
    pub type_code: i8,
    pub attribute: u8,
    pub flags: u8,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dimension {
    pub lower_bound: i64,
    pub extent: i64,
    /// Bytes from one element to the next. It may be negative.
    pub stride: i64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Addendum {
    /// Null when the dynamic type is intrinsic.
    pub type_info: *const TypeInfo,
    /// The values of the dynamic type's length parameters, inherited ones first, which last as long as the data.
    /// They are apart because the declaration of a polymorphic entity cannot say how many there will be.
    pub length_parameters: *const i64,
}

/// Where the dimension with this zero-based index starts. With the rank as index, where the addendum starts.
pub const fn dimension_offset(index: usize) -> usize {
    size_of::<Header>() + index * size_of::<Dimension>()
}

pub const fn size_with_addendum(rank: usize) -> usize {
    dimension_offset(rank) + size_of::<Addendum>()
}

pub const fn size(rank: usize, has_addendum: bool) -> usize {
    if has_addendum { size_with_addendum(rank) } else { dimension_offset(rank) }
}
