//! What OpenMP programs need beside libomp.

use crate::system::loader::{Search, function, weakly_linked};

crate::implements! { abi::program: COPY_ADDRESS = rflang2_copy_address(_, _); }

weakly_linked!(GET_SCHEDULE: extern "C" fn(&mut i32, &mut i32) = "omp_get_schedule");

/// How libomp hands one thread's address to the others.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_copy_address(to: &mut *mut u8, from: &*mut u8) {
    *to = *from;
}

/// OMP_GET_SCHEDULE for a chunk size of 8 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_omp_get_schedule_8(kind: &mut i32, chunk_size: &mut i64) {
    let mut narrow = 0;
    // SAFETY: that is the type of the function.
    GET_SCHEDULE
        .or_else(|| unsafe { function(c"omp_get_schedule", Search::All) })
        .inspect(|get| get(kind, &mut narrow));
    *chunk_size = narrow.into();
}
