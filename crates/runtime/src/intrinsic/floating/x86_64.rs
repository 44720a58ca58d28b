//! The SSE unit, and the x87 unit for kind 10. Both number the exceptions as `abi` does.

use std::arch::asm;

use abi::intrinsics::ieee::{Status, flag, round};

use super::rounding_field;

const MODES: [i32; 4] = [round::NEAREST, round::DOWN, round::UP, round::TO_ZERO];
const FLUSH_TO_ZERO: u32 = 1 << 15;
const DENORMALS_ARE_ZERO: u32 = 1 << 6;

fn sse_control() -> u32 {
    let mut control = 0_u32;
    // SAFETY: it writes only `control`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &mut control, options(nostack)) };
    control
}

pub fn read() -> Status {
    let x87_status: u16;
    // SAFETY: it writes only its output.
    unsafe { asm!("fnstsw ax", out("ax") x87_status, options(nomem, nostack)) };
    let control = sse_control();
    Status {
        flags: (control as i32 | i32::from(x87_status)) & flag::ALL,
        halting: !(control >> 7) as i32 & flag::ALL,
        rounding: MODES[(control >> 13) as usize & 3],
        gradual_underflow: (control & FLUSH_TO_ZERO == 0).into(),
    }
}

/// Every flag is kept in the SSE unit, where setting one never traps.
pub fn write(status: Status) {
    let masks = (!status.halting & flag::ALL) as u32;
    let rounding = rounding_field(&MODES, status.rounding);
    let underflow = if status.gradual_underflow != 0 { 0 } else { FLUSH_TO_ZERO | sse_control() & DENORMALS_ARE_ZERO };
    let sse = (status.flags & flag::ALL) as u32 | masks << 7 | rounding << 13 | underflow;
    let mut x87 = 0_u16;
    // SAFETY: the reserved bits stay as they are. The program asked for these modes.
    unsafe {
        asm!("fnclex", "fnstcw [{}]", in(reg) &mut x87, options(nostack));
        x87 = x87 & !0x0c3f | (masks | rounding << 10) as u16;
        asm!("fldcw [{}]", "ldmxcsr [{}]", in(reg) &x87, in(reg) &sse, options(nostack));
    }
}
