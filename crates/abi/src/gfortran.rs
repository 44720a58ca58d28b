//! How gfortran lays out what it passes, and the entry points that translate its types and procedures.
//!
//! An array has a [`Header`] and its dimensions, and a scalar only an address. If it is polymorphic, the address of a
//! [`Table`] follows, and for `class(*)` a character length.

use crate::type_code::Category;
use crate::type_info::TypeInfo;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Header {
    pub address: *mut u8,
    /// Minus the sum of each lower bound times its stride.
    pub offset: i64,
    pub element_size: usize,
    /// Zero.
    pub version: i32,
    pub rank: u8,
    pub category: u8,
    /// Zero.
    pub attribute: u16,
    /// The bytes in one unit of stride. Only pointers obey it, and the others take the size of an element.
    pub span: i64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Dimension {
    pub stride: i64,
    pub lower_bound: i64,
    pub upper_bound: i64,
}

pub const fn dimension_offset(index: usize) -> usize {
    size_of::<Header>() + index * size_of::<Dimension>()
}

/// Where the address of the table is. It is the whole size of what is not polymorphic.
pub const fn table_offset(rank: Option<usize>) -> usize {
    match rank {
        Some(0) => size_of::<usize>(),
        Some(rank) => dimension_offset(rank),
        None => dimension_offset(crate::descriptor::MAX_RANK),
    }
}

/// [`Header::category`]. None stands for a derived type.
pub const fn category(category: Option<Category>) -> u8 {
    match category {
        Some(Category::Integer) => 1,
        Some(Category::Logical) => 2,
        Some(Category::Real) => 3,
        Some(Category::Complex) => 4,
        None => 5,
        Some(Category::Character) => 6,
        Some(Category::Unsigned) => 14,
    }
}

/// What stands for a dynamic type. The addresses of its bindings follow it.
#[repr(C)]
pub struct Table {
    pub hash: i32,
    /// Of one character, for a character type.
    pub size: usize,
    pub parent: *const Table,
    pub default_value: *const u8,
    /// Gives raw storage a deep copy. Only that for characters has the lengths.
    pub copy: Option<unsafe extern "C" fn(from: *const u8, to: *mut u8, from_length: usize, to_length: usize)>,
    /// Finalizes an entity of any rank, and frees its components.
    pub finalize: Option<unsafe extern "C" fn(entity: *const Header, element_size: i64, with_coarrays: bool)>,
    pub deallocate: usize,
}

/// What [`IMPORT_TYPE`] gives.
#[repr(C)]
pub struct DynamicType {
    pub size: usize,
    pub info: *const TypeInfo,
    pub code: i8,
}

/// The functions of libgfortran that the linker may replace with the runtime's own, which call them. Their symbols are
/// these names after `_gfortran_` and after [`INTERCEPTOR`].
pub const INTERCEPTED: &[&str] = &[
    "arandom_r10",
    "arandom_r16",
    "arandom_r4",
    "arandom_r8",
    "fget",
    "fget_i4_sub",
    "fgetc",
    "fgetc_i4_sub",
    "flush_i4",
    "flush_i8",
    "fnum_i4",
    "fnum_i8",
    "fput",
    "fput_i4_sub",
    "fputc",
    "fputc_i4_sub",
    "fseek_sub",
    "fstat_i4",
    "fstat_i4_sub",
    "fstat_i8",
    "fstat_i8_sub",
    "ftell",
    "ftell_i4_sub",
    "ftell_i8_sub",
    "irand",
    "isatty_l4",
    "isatty_l8",
    "rand",
    "random_init",
    "random_r10",
    "random_r16",
    "random_r4",
    "random_r8",
    "random_seed_i4",
    "random_seed_i8",
    "srand",
    "st_backspace",
    "st_close",
    "st_endfile",
    "st_flush",
    "st_inquire",
    "st_open",
    "st_read",
    "st_read_done",
    "st_rewind",
    "st_set_nml_dtio_var",
    "st_set_nml_var",
    "st_set_nml_var_dim",
    "st_wait_async",
    "st_write",
    "st_write_done",
    "transfer_array",
    "transfer_array_write",
    "transfer_character",
    "transfer_character_wide",
    "transfer_character_wide_write",
    "transfer_character_write",
    "transfer_complex",
    "transfer_complex128",
    "transfer_complex128_write",
    "transfer_complex_write",
    "transfer_derived",
    "transfer_integer",
    "transfer_integer_write",
    "transfer_logical",
    "transfer_logical_write",
    "transfer_real",
    "transfer_real128",
    "transfer_real128_write",
    "transfer_real_write",
    "transfer_unsigned",
    "transfer_unsigned_write",
    "ttynam",
    "ttynam_sub",
];

/// Those that the runtime calls if they are in a static program. Its references are weak, so they draw nothing from an archive.
pub const WEAKLY_LINKED: [&str; 3] = ["flush_i4", "fnum_i4", "set_args"];
pub const INTERCEPTOR: &str = "rflang2_gfortran_";

crate::functions! {
    /// Fills in a [`DynamicType`] from a table. `declared` is the declared type's own, or null.
    IMPORT_TYPE = rflang2_gfortran_import_type(table: Ptr, length: I64, declared: Ptr, result: Ptr);
    /// The table for a dynamic type. Unless `length` is null, it gets the length that `class(*)` records.
    EXPORT_TYPE = rflang2_gfortran_export_type(size: I64, code: I32, info: Ptr, length: Ptr) -> Ptr;
    /// The [`Header::category`] for a type code.
    CATEGORY = rflang2_gfortran_category(code: I32) -> I32;
    /// Copies a C descriptor, with the version and the codes that GCC's `ISO_Fortran_binding.h` has.
    EXPORT_C_DESCRIPTOR = rflang2_gfortran_export_c_descriptor(to: Ptr, from: Ptr);
    /// The reverse of [`EXPORT_C_DESCRIPTOR`].
    IMPORT_C_DESCRIPTOR = rflang2_gfortran_import_c_descriptor(to: Ptr, from: Ptr);
    /// An address that calls `bridge` with `procedure` in the static chain register, and lasts. Null stays null, and
    /// an address that was made for the other direction gives back its procedure.
    BRIDGE = rflang2_gfortran_bridge(bridge: Ptr, procedure: Ptr, is_for_gfortran: I32) -> Ptr;
    /// Makes a bridge to one procedure count as an address from [`BRIDGE`].
    NOTE_BRIDGE = rflang2_gfortran_note_bridge(bridge: Ptr, procedure: Ptr, is_for_gfortran: I32);
    /// The procedure of gfortran's that an address from [`BRIDGE`] calls. Any other address stays as it is.
    BEHIND_BRIDGE = rflang2_gfortran_behind_bridge(procedure: Ptr) -> Ptr;
}
