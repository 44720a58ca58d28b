//! The FPCR and FPSR registers.

use std::arch::asm;

use abi::intrinsics::ieee::{Status, flag, round};

use super::rounding_field;

const MODES: [i32; 4] = [round::NEAREST, round::UP, round::DOWN, round::TO_ZERO];
const FLUSH_TO_ZERO: u64 = 1 << 24;
/// Each exception and its bit in FPSR. Its bit in FPCR is 8 places higher.
const EXCEPTIONS: [(i32, u64); 6] = [
    (flag::INVALID, 1),
    (flag::DIVIDE_BY_ZERO, 2),
    (flag::OVERFLOW, 4),
    (flag::UNDERFLOW, 8),
    (flag::INEXACT, 16),
    (flag::DENORM, 128),
];

fn to_flags(bits: u64) -> i32 {
    EXCEPTIONS.iter().filter(|(_, bit)| bits & bit != 0).map(|(flag, _)| flag).sum()
}

fn to_bits(flags: i32) -> u64 {
    EXCEPTIONS.iter().filter(|(flag, _)| flags & flag != 0).map(|(_, bit)| bit).sum()
}

fn registers() -> (u64, u64) {
    let (control, state);
    // SAFETY: it writes only its outputs.
    unsafe { asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) state, options(nomem, nostack)) };
    (control, state)
}

pub fn read() -> Status {
    let (control, state) = registers();
    Status {
        flags: to_flags(state),
        halting: to_flags(control >> 8),
        rounding: MODES[(control >> 22) as usize & 3],
        gradual_underflow: (control & FLUSH_TO_ZERO == 0).into(),
    }
}

pub fn write(status: Status) {
    let (control, state) = registers();
    let all = to_bits(flag::ALL);
    let underflow = if status.gradual_underflow != 0 { 0 } else { FLUSH_TO_ZERO };
    let modes = to_bits(status.halting) << 8 | u64::from(rounding_field(&MODES, status.rounding)) << 22 | underflow;
    let control = control & !(all << 8 | 3 << 22 | FLUSH_TO_ZERO) | modes;
    let state = state & !all | to_bits(status.flags);
    // SAFETY: the reserved bits stay as they are. The program asked for these modes.
    unsafe { asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) control, in(reg) state, options(nomem, nostack)) };
}
