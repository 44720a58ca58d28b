//! Addresses for internal procedures that are passed as arguments or pointed at.
//!
//! The pool grows by two areas of equal size. The first is filled once with copies of one stub and then made
//! executable; the second is data. Each stub finds its [`Target`] one area further on, so handing out a trampoline
//! writes only data, and no memory is ever writable and executable at once.

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr;
use std::sync::{Mutex, PoisonError};

use super::stop::fail;
use crate::system::pages;

crate::implements! { abi::program:
    ACQUIRE_TRAMPOLINE = rflang2_acquire_trampoline(_, _);
    RELEASE_TRAMPOLINE = rflang2_release_trampoline(_);
}

/// A multiple of every page size in use.
const AREA_BYTES: usize = 64 << 10;
const STUB_BYTES: usize = 32;

#[repr(C)]
struct Target {
    frame: *const c_void,
    procedure: *const c_void,
}

/// The addresses of the stubs that are not in use, and that no thread has set aside.
static FREE: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// The stubs that one thread has released, and takes again without a lock.
struct SetAside(RefCell<Vec<usize>>);

impl Drop for SetAside {
    fn drop(&mut self) {
        FREE.lock().unwrap_or_else(PoisonError::into_inner).append(self.0.get_mut());
    }
}

thread_local!(static SET_ASIDE: SetAside = const { SetAside(RefCell::new(Vec::new())) });

/// The code that loads the frame into the register of LLVM's `nest` argument and jumps to the procedure.
fn stub() -> Vec<u8> {
    const FRAME: u32 = AREA_BYTES as u32;
    const PROCEDURE: u32 = FRAME + 8;
    if cfg!(target_arch = "x86_64") {
        let endbr64 = [0xf3, 0x0f, 0x1e, 0xfa];
        let (load_r10, jump) = ([0x4c, 0x8b, 0x15], [0xff, 0x25]);
        // A displacement counts from the end of its instruction.
        [&endbr64[..], &load_r10, &(FRAME - 11).to_le_bytes(), &jump, &(PROCEDURE - 17).to_le_bytes()].concat()
    } else if cfg!(target_arch = "aarch64") {
        let load = |register: u32, distance: u32| 0x5800_0000 | (distance / 4) << 5 | register;
        let (bti_c, br_x17) = (0xd503_245f, 0xd61f_0220);
        [bti_c, load(15, FRAME - 4), load(17, PROCEDURE - 8), br_x17].map(u32::to_le_bytes).concat()
    } else {
        fail(None, "not yet implemented: an internal procedure as an argument or a target on this processor")
    }
}

/// Maps more stubs, which stay for the life of the process.
fn new_stubs() -> std::io::Result<impl Iterator<Item = usize>> {
    let stub = stub();
    let offsets = (0..AREA_BYTES).step_by(STUB_BYTES);
    let code = pages::map(2 * AREA_BYTES)?;
    // SAFETY: the mapping is new, and each copy of the stub lies in its first area.
    unsafe {
        for offset in offsets.clone() {
            code.add(offset).copy_from_nonoverlapping(stub.as_ptr(), stub.len());
        }
        pages::make_executable(code, AREA_BYTES)?;
    }
    let start = code.expose_provenance();
    Ok(offsets.rev().map(move |offset| start + offset))
}

fn take_stub() -> std::io::Result<usize> {
    if let Ok(Some(stub)) = SET_ASIDE.try_with(|own| own.0.borrow_mut().pop()) {
        return Ok(stub);
    }
    let mut free = FREE.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        match free.pop() {
            Some(stub) => return Ok(stub),
            None => free.extend(new_stubs()?),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_acquire_trampoline(procedure: *const c_void, frame: *const c_void) -> *const c_void {
    let stub = take_stub()
        .unwrap_or_else(|error| fail(None, format_args!("cannot make an address for an internal procedure: {error}")));
    // SAFETY: the stub is this caller's alone, and its target lies in the data area.
    unsafe { ptr::with_exposed_provenance_mut::<Target>(stub + AREA_BYTES).write(Target { frame, procedure }) };
    ptr::with_exposed_provenance(stub)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_release_trampoline(trampoline: *const c_void) {
    let stub = trampoline.expose_provenance();
    if stub != 0 && SET_ASIDE.try_with(|own| own.0.borrow_mut().push(stub)).is_err() {
        FREE.lock().unwrap_or_else(PoisonError::into_inner).push(stub);
    }
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use super::*;

    #[unsafe(naked)]
    extern "C" fn add_frame(_value: usize) -> usize {
        #[cfg(target_arch = "x86_64")]
        std::arch::naked_asm!("lea rax, [rdi + r10]", "ret");
        #[cfg(target_arch = "aarch64")]
        std::arch::naked_asm!("add x0, x0, x15", "ret");
    }

    #[test]
    fn each_trampoline_passes_its_own_frame() {
        let acquire = |frame| rflang2_acquire_trampoline(add_frame as *const c_void, ptr::without_provenance(frame));
        let trampolines: Vec<_> = (0..2 * AREA_BYTES / STUB_BYTES + 1).map(acquire).collect();
        for (frame, &trampoline) in trampolines.iter().enumerate() {
            // SAFETY: it has the signature of `add_frame`, and is released once.
            unsafe {
                let procedure: extern "C" fn(usize) -> usize = std::mem::transmute(trampoline);
                assert_eq!(procedure(7), frame + 7);
                rflang2_release_trampoline(trampoline);
            }
        }
        assert_eq!(Some(&acquire(0)), trampolines.last());
    }
}
