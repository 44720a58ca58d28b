//! The table that describes a derived type at run time. Its address is the identity of the type.

use crate::descriptor::Header;

/// The addresses of the type's bindings follow it, those of the parent type first. A routine that would do nothing is
/// null.
#[repr(C)]
pub struct TypeInfo {
    /// Bytes in one object.
    pub size: usize,
    /// The type that this one extends, or null.
    pub parent: *const TypeInfo,
    /// Gives raw storage its default initialization.
    pub initialize: Option<unsafe extern "C" fn(object: *mut u8)>,
    /// After a bytewise copy, gives the object allocatable components of its own.
    pub duplicate: Option<unsafe extern "C" fn(object: *mut u8)>,
    /// Intrinsic assignment of one object to another.
    pub assign: unsafe extern "C" fn(to: *mut u8, from: *const u8),
    /// Frees the allocatable components of an entity of any rank, finalizing it first if asked to.
    pub destroy: Option<unsafe extern "C" fn(entity: *const Header, finalize: i32)>,
}

pub const fn binding_offset(index: usize) -> usize {
    size_of::<TypeInfo>() + index * size_of::<usize>()
}
