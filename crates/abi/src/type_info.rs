//! The table that describes a derived type at run time. Its address is the identity of the type, but one of
//! gfortran's types may have several, which have the same table of gfortran's.

use crate::descriptor::Header;

/// The addresses of the type's bindings follow it, those of the parent type first. A routine that would do nothing is
/// null. `parameters` points to the values of the object's length parameters, for the time of the call.
#[repr(C)]
pub struct TypeInfo {
    /// Bytes in one object, or zero if that depends on length parameters.
    pub size: usize,
    /// The type that this one extends, or null.
    pub parent: *const TypeInfo,
    /// With the inherited ones.
    pub length_parameter_count: usize,
    /// Gives raw storage its default initialization.
    pub initialize: Option<unsafe extern "C" fn(object: *mut u8, parameters: *const i64)>,
    /// After a bytewise copy, gives the object allocatable components of its own. The original is on `image`.
    pub duplicate: Option<unsafe extern "C" fn(object: *mut u8, parameters: *const i64, image: i64)>,
    /// Intrinsic assignment of one object to another.
    pub assign: unsafe extern "C" fn(to: *mut u8, parameters: *const i64, from: *const u8),
    /// Frees the allocatable components of an entity of any rank, finalizing it first if asked to.
    pub destroy: Option<unsafe extern "C" fn(entity: *const Header, finalize: i32)>,
    /// For a type that gfortran compiled.
    pub gfortran_table: *const crate::gfortran::Table,
    /// For such a type and its extensions, the bindings that its table has, to be called in gfortran's way. They are null
    /// among those that follow this table.
    pub gfortran_bindings: *const usize,
    /// Unless there is a `gfortran_table`.
    pub gfortran_binding_count: usize,
    /// For a type with kind parameters, an address that it shares with the other instances of its definition.
    pub definition: *const u8,
    /// Where a program and its libraries each keep their own table for a module's type, what those have in common.
    /// `definition` is then such a number too. Otherwise zero.
    pub fingerprint: usize,
    /// Zeros. A new field takes its place from here, so that the bindings do not move, and zero means that it is absent.
    pub reserved: [usize; 4],
}

/// The FNV-1a hash of a type's symbol, with the top bit set so that it is no address.
pub fn fingerprint(symbol: &str) -> u64 {
    symbol.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        | 1 << 63
}

pub const fn binding_offset(index: usize) -> usize {
    size_of::<TypeInfo>() + index * size_of::<usize>()
}
