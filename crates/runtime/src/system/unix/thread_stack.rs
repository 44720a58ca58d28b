//! The C library takes thread-local storage out of each thread's stack, and libomp does not allow for that.

use std::ffi::{c_int, c_void};

/// Less than this makes no difference to a stack.
const NEGLIGIBLE: usize = 64 * 1024;

unsafe extern "C" fn add_thread_local_size(object: *mut libc::dl_phdr_info, _: usize, total: *mut c_void) -> c_int {
    // SAFETY: the C library describes a loaded object, and `total` is the counter that the caller passed.
    unsafe {
        let segments = std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into());
        let sizes = segments.iter().filter(|segment| segment.p_type == libc::PT_TLS).map(|it| it.p_memsz as usize);
        *total.cast::<usize>() += sizes.sum::<usize>();
    }
    0
}

pub fn add_thread_local_storage() {
    let mut total = 0usize;
    // SAFETY: the callback takes its last argument to be a counter.
    unsafe { libc::dl_iterate_phdr(Some(add_thread_local_size), (&raw mut total).cast()) };
    if total < NEGLIGIBLE {
        return;
    }
    // SAFETY: libomp's functions of these names have these types, and a null address is `None`.
    unsafe {
        let find = |name: &std::ffi::CStr| libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr());
        let get: Option<extern "C" fn() -> usize> = std::mem::transmute(find(c"kmp_get_stacksize_s"));
        let set: Option<extern "C" fn(usize)> = std::mem::transmute(find(c"kmp_set_stacksize_s"));
        if let Some((get, set)) = get.zip(set) {
            set(get() + total);
        }
    }
}
