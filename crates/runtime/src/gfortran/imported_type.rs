//! Our tables for the dynamic types of gfortran's objects. A library may have types that no module file shows.

use std::ffi::c_void;
use std::ptr::{null, with_exposed_provenance};

use abi::descriptor;
use abi::gfortran::{DynamicType, Table};
use abi::type_code::TypeCode;
use abi::type_info::TypeInfo;

use super::closure::with_fourth;
use super::descriptor::export;
use super::{Registry, intrinsic_type};
use crate::descriptor::Descriptor;

crate::implements! { abi::gfortran:
    IMPORT_TYPE = rflang2_gfortran_import_type(_, _, _, _);
}

/// By the address of gfortran's table.
pub(super) static INFOS: Registry<usize> = Registry::new();

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_gfortran_import_type(
    table: Option<&Table>,
    length: usize,
    declared: Option<&TypeInfo>,
    result: *mut DynamicType,
) {
    let derived = |table: &Table, info| DynamicType { size: table.size, info, code: TypeCode::STRUCT.0 };
    let found = match (table, declared) {
        (Some(table), Some(declared)) if std::ptr::eq(declared.gfortran_table, table) => derived(table, declared),
        (None, _) => DynamicType { size: 0, info: null(), code: TypeCode::OTHER.0 },
        (Some(table), _) => match intrinsic_type::code_of(table).filter(|_| declared.is_none()) {
            Some(code) if intrinsic_type::character_kind(code).is_some() => {
                DynamicType { size: table.size * length, info: null(), code: code.0 }
            }
            Some(code) => DynamicType { size: table.size, info: null(), code: code.0 },
            None => derived(table, info_for(table)),
        },
    };
    // SAFETY: compiled code passes storage for it.
    unsafe { result.write(found) }
}

fn info_for(table: *const Table) -> *const TypeInfo {
    let key = table.expose_provenance();
    with_exposed_provenance(INFOS.get_or_make(key, || {
        // SAFETY: a table lasts, and its bindings follow it. Each closure takes what its field does, and then the table.
        let info = unsafe {
            let Table { size, parent, default_value, finalize, .. } = *table;
            TypeInfo {
                size,
                parent: if parent.is_null() { null() } else { info_for(parent) },
                length_parameter_count: 0,
                initialize: (!default_value.is_null()).then(|| with_fourth(initialize as *const c_void, key)),
                duplicate: Some(with_fourth(duplicate as *const c_void, key)),
                assign: with_fourth(assign as *const c_void, key),
                destroy: finalize.map(|_| with_fourth(destroy as *const c_void, key)),
                gfortran_table: table,
                gfortran_bindings: table.add(1).cast(),
                gfortran_binding_count: 0,
                definition: std::ptr::null(),
                fingerprint: 0,
                reserved: Default::default(),
            }
        };
        std::ptr::from_ref(Box::leak(Box::new(info))).expose_provenance()
    }))
}

unsafe extern "C" fn initialize(object: *mut u8, _: usize, _: usize, table: &Table) {
    // SAFETY: both are objects of the type.
    unsafe { object.copy_from_nonoverlapping(table.default_value, table.size) }
}

unsafe extern "C" fn duplicate(object: *mut u8, _: usize, _: usize, table: &Table) {
    // Words of this size are aligned for any type.
    let mut shallow = vec![0u128; table.size.div_ceil(size_of::<u128>())];
    // SAFETY: the copy has room for the object.
    unsafe {
        shallow.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(object, table.size);
        assign(object, 0, shallow.as_ptr().cast(), table);
    }
}

/// Finalization, which comes first, has freed the components of the variable.
unsafe extern "C" fn assign(to: *mut u8, _: usize, from: *const u8, table: &Table) {
    if let Some(copy) = table.copy.filter(|_| to.cast_const() != from) {
        // SAFETY: both are objects of the type.
        unsafe { copy(from, to, 0, 0) }
    }
}

/// gfortran has no way to free components without finalizing, so a temporary is finalized too.
unsafe extern "C" fn destroy(entity: *const descriptor::Header, _: usize, _: usize, table: &Table) {
    if let Some(finalize) = table.finalize {
        // SAFETY: compiled code passes a descriptor of objects of the type.
        unsafe {
            let entity = export(Descriptor::new(entity), None);
            finalize(std::ptr::from_ref(&entity).cast(), table.size as i64, false);
        }
    }
}
