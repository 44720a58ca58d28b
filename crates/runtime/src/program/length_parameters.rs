//! Lists of the values of length parameters.
//!
//! Most lists lie beside their data. One that has no such home, as that of a component which a pointer points to, is kept
//! here for the rest of the run, once for each combination of values.

use std::collections::BTreeSet;
use std::sync::{PoisonError, RwLock};

use abi::type_info::TypeInfo;

crate::implements! { abi::program:
    KEEP_PARAMETERS = rflang2_keep_parameters(_, _);
    SAME_PARAMETERS = rflang2_same_parameters(_, _, _);
}

static KEPT: RwLock<BTreeSet<&'static [i64]>> = RwLock::new(BTreeSet::new());

pub fn keep(values: &[i64]) -> &'static [i64] {
    if let Some(known) = KEPT.read().unwrap_or_else(PoisonError::into_inner).get(values) {
        return known;
    }
    let mut kept = KEPT.write().unwrap_or_else(PoisonError::into_inner);
    // Another thread may have added it between the two locks.
    let list = kept.get(values).copied().unwrap_or_else(|| Box::leak(values.into()));
    kept.insert(list);
    list
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_keep_parameters(type_info: Option<&TypeInfo>, values: *const i64) -> *const i64 {
    let Some(table) = type_info.filter(|_| !values.is_null()) else { return std::ptr::null() };
    // SAFETY: the list has a value for every parameter of the type.
    keep(unsafe { std::slice::from_raw_parts(values, table.length_parameter_count) }).as_ptr()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_same_parameters(
    type_info: Option<&TypeInfo>,
    first: *const i64,
    second: *const i64,
) -> i32 {
    let count = type_info.map_or(0, |table| table.length_parameter_count);
    // SAFETY: each list has a value for every parameter of the type.
    (0..count).all(|index| unsafe { *first.add(index) == *second.add(index) }).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_lists_share_one_copy() {
        let first = keep(&[3, 4]);
        assert_eq!(keep(&[3]), [3]);
        assert_eq!(first, [3, 4]);
        assert_eq!(keep(&[3, 4]).as_ptr(), first.as_ptr());
    }
}
