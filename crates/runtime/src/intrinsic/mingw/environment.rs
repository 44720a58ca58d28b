//! C's functions that save and restore the floating-point environment, as libquadmath does around its work.
//!
//! MinGW's forget the SSE unit, which leaves the program in another rounding mode. These take their place in the link.

use std::hint::black_box;

use abi::intrinsics::ieee::{Status, round};

use crate::intrinsic::floating::{
    rflang2_ieee_flags, rflang2_ieee_get_status, rflang2_ieee_set_status, rflang2_ieee_signal,
};

/// It fits the `fenv_t` of every version of MinGW, the smallest of which has eight bytes.
#[repr(C)]
pub struct Environment {
    mark: [u8; 4],
    flags: u8,
    halting: u8,
    rounding: i8,
    gradual_underflow: u8,
}

/// `FE_DFL_ENV` and its like lack it.
const MARK: [u8; 4] = *b"fenv";
const AT_START: Status = Status { flags: 0, halting: 0, rounding: round::NEAREST, gradual_underflow: 1 };

fn current() -> Status {
    let mut status = AT_START;
    rflang2_ieee_get_status(&mut status);
    status
}

/// It neither halts nor leaves a flag.
pub(super) fn quietly(compute: impl FnOnce() -> f64) -> f64 {
    let before = current();
    rflang2_ieee_set_status(&Status { halting: 0, ..before });
    let result = black_box(black_box(compute)());
    rflang2_ieee_set_status(&before);
    result
}

#[unsafe(no_mangle)]
unsafe extern "C" fn fegetenv(saved: *mut Environment) -> i32 {
    let status = current();
    let environment = Environment {
        mark: MARK,
        flags: status.flags as u8,
        halting: status.halting as u8,
        rounding: status.rounding as i8,
        gradual_underflow: status.gradual_underflow as u8,
    };
    // SAFETY: the caller gives a `fenv_t`.
    unsafe { saved.write(environment) };
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn fesetenv(saved: *const Environment) -> i32 {
    // SAFETY: the caller gives a `fenv_t`, or one of the constants, which are no addresses unless they are positive.
    let saved = (saved.addr().cast_signed() > 0).then(|| unsafe { saved.read() });
    let status = saved.filter(|it| it.mark == MARK).map_or(AT_START, |it| Status {
        flags: it.flags.into(),
        halting: it.halting.into(),
        rounding: it.rounding.into(),
        gradual_underflow: it.gradual_underflow.into(),
    });
    rflang2_ieee_set_status(&status);
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn feholdexcept(saved: *mut Environment) -> i32 {
    // SAFETY: the caller gives a `fenv_t`.
    unsafe { fegetenv(saved) };
    rflang2_ieee_set_status(&Status { flags: 0, halting: 0, ..current() });
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn feupdateenv(saved: *const Environment) -> i32 {
    let raised = rflang2_ieee_flags();
    // SAFETY: the caller's argument is one for `fesetenv`.
    unsafe { fesetenv(saved) };
    rflang2_ieee_signal(raised);
    0
}
