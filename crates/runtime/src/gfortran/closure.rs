//! Addresses of code that knows one more value than its callers pass.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance;

use super::Registry;
use crate::program::trampoline::rflang2_acquire_trampoline;

crate::implements! { abi::gfortran:
    BRIDGE = rflang2_gfortran_bridge(_, _, _);
    NOTE_BRIDGE = rflang2_gfortran_note_bridge(_, _, _);
    BEHIND_BRIDGE = rflang2_gfortran_behind_bridge(_);
}

/// By the bridge and the procedure.
static BRIDGED: Registry<(usize, usize)> = Registry::new();
/// The procedure behind each of those, by the address and by whether that is for gfortran.
static ORIGINALS: Registry<(usize, bool)> = Registry::new();

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_gfortran_bridge(
    bridge: *const c_void,
    procedure: *const c_void,
    is_for_gfortran: i32,
) -> *const c_void {
    if procedure.is_null() {
        return procedure;
    }
    let is_for_gfortran = is_for_gfortran != 0;
    let original = procedure.expose_provenance();
    let make = || {
        let made = rflang2_acquire_trampoline(bridge, procedure).expose_provenance();
        ORIGINALS.get_or_make((made, is_for_gfortran), || original);
        made
    };
    let unwrapped = ORIGINALS.get(&(original, !is_for_gfortran));
    with_exposed_provenance(unwrapped.unwrap_or_else(|| BRIDGED.get_or_make((bridge.addr(), original), make)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_gfortran_note_bridge(bridge: *const c_void, procedure: *const c_void, is_for_gfortran: i32) {
    ORIGINALS.get_or_make((bridge.addr(), is_for_gfortran != 0), || procedure.expose_provenance());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_gfortran_behind_bridge(procedure: *const c_void) -> *const c_void {
    ORIGINALS.get(&(procedure.addr(), false)).map_or(procedure, with_exposed_provenance)
}

/// A function of four parameters, of which its callers pass at most three.
#[repr(C)]
struct Closure {
    fourth: usize,
    function: *const c_void,
}

/// Finds a [`Closure`] in the static chain register.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[unsafe(naked)]
extern "C" fn enter() {
    #[cfg(all(target_arch = "x86_64", not(windows)))]
    std::arch::naked_asm!("endbr64", "mov rcx, [r10]", "jmp qword ptr [r10 + 8]");
    #[cfg(all(target_arch = "x86_64", windows))]
    std::arch::naked_asm!("mov r9, [r10]", "jmp qword ptr [r10 + 8]");
    #[cfg(target_arch = "aarch64")]
    std::arch::naked_asm!("hint #34", "ldp x3, x17, [x15]", "br x17");
}

/// It is never reached, since no trampoline can be had.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
extern "C" fn enter() {}

/// `function` with its fourth argument given, as a function pointer of type `F`.
///
/// # Safety
/// `function` takes four words, of which the first are those that `F` takes.
pub(super) unsafe fn with_fourth<F>(function: *const c_void, fourth: usize) -> F {
    let closure: *const Closure = Box::leak(Box::new(Closure { fourth, function }));
    let address = rflang2_acquire_trampoline(enter as *const c_void, closure.cast());
    // SAFETY: the caller's promise.
    unsafe { std::mem::transmute_copy(&address) }
}
