//! gfortran's tables for the dynamic types of our objects.

use std::ffi::c_void;
use std::ptr::{self, null, with_exposed_provenance};
use std::sync::atomic::{AtomicI32, Ordering};

use abi::gfortran::{Header, Table};
use abi::type_code::TypeCode;
use abi::type_info::TypeInfo;

use super::closure::with_fourth;
use super::descriptor::import;
use super::imported_type::INFOS;
use super::{Registry, intrinsic_type};
use crate::program::stop::fail;

crate::implements! { abi::gfortran:
    EXPORT_TYPE = rflang2_gfortran_export_type(_, _, _, _);
}

/// By the address of our table.
static DERIVED: Registry<usize> = Registry::new();
/// By the type code.
static INTRINSIC: Registry<i32> = Registry::new();

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_gfortran_export_type(
    size: usize,
    code: i32,
    info: Option<&TypeInfo>,
    length: Option<&mut usize>,
) -> *const Table {
    let own = TypeCode(code as i8);
    if let Some(length) = length {
        *length = intrinsic_type::character_kind(own).map_or(0, |kind| size / kind);
    }
    let intrinsic = || ptr::from_ref(Box::leak(Box::new(intrinsic_type::new_table(own, size)))).expose_provenance();
    match info {
        Some(info) => table_for(info),
        None if own.category_and_kind().is_none() => null(),
        None => with_exposed_provenance(INTRINSIC.get_or_make(code, intrinsic)),
    }
}

fn table_for(info: &TypeInfo) -> *const Table {
    let own = ptr::from_ref(info).expose_provenance();
    let table = match info.gfortran_table.expose_provenance() {
        0 => DERIVED.get_or_make(own, || new_table(info)),
        table => table,
    };
    // When the object comes back, it gets the table that it had.
    INFOS.get_or_make(table, || own);
    with_exposed_provenance(table)
}

fn new_table(info: &TypeInfo) -> usize {
    /// gfortran's own hashes have at most eight digits.
    static NEXT_HASH: AtomicI32 = AtomicI32::new(100_000_000);
    if info.length_parameter_count > 0 {
        fail(
            None,
            "not yet implemented: an object with length parameters as a polymorphic argument of gfortran's code",
        );
    }
    let own = ptr::from_ref(info).expose_provenance();
    let words = size_of::<Table>() / size_of::<usize>() + info.gfortran_binding_count;
    let table = vec![0usize; words].leak().as_mut_ptr().cast::<Table>();
    let default_value = vec![0u128; info.size.div_ceil(size_of::<u128>())].leak().as_mut_ptr().cast::<u8>();
    // SAFETY: both were just given room. Each closure takes what its field does, and then our table.
    unsafe {
        if let Some(initialize) = info.initialize {
            initialize(default_value, null());
        }
        table.write(Table {
            hash: NEXT_HASH.fetch_add(1, Ordering::Relaxed),
            size: info.size,
            parent: info.parent.as_ref().map_or(null(), table_for),
            default_value,
            copy: Some(with_fourth(copy as *const c_void, own)),
            finalize: info.destroy.map(|_| with_fourth(finalize as *const c_void, own)),
            deallocate: 0,
        });
        if info.gfortran_binding_count > 0 {
            table.add(1).cast::<usize>().copy_from_nonoverlapping(info.gfortran_bindings, info.gfortran_binding_count);
        }
    }
    table.expose_provenance()
}

unsafe extern "C" fn copy(from: *const u8, to: *mut u8, _: usize, info: &TypeInfo) {
    // SAFETY: both are objects of the type.
    unsafe {
        to.copy_from(from, info.size);
        if let Some(duplicate) = info.duplicate.filter(|_| to.cast_const() != from) {
            duplicate(to, null(), abi::images::OWN_IMAGE);
        }
    }
}

unsafe extern "C" fn finalize(entity: *const Header, element_size: i64, _: usize, info: &TypeInfo) {
    // SAFETY: gfortran passes a descriptor of objects of the type.
    unsafe {
        let entity = import(entity, TypeCode::STRUCT, info.size, element_size);
        if let Some(destroy) = info.destroy.filter(|_| !entity.0.base_addr.is_null()) {
            destroy(ptr::from_ref(&entity).cast(), 1);
        }
    }
}
