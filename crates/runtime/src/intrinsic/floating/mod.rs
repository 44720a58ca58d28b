//! The floating-point environment, for the IEEE modules.
//!
//! Each processor has a module that reads and writes a [`Status`]; everything else is built on those two.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), path = "fixed.rs")]
mod processor;

use std::hint::black_box;

use abi::intrinsics::ieee::{Status, flag, round};

crate::implements! { abi::intrinsics:
    IEEE_FLAGS = rflang2_ieee_flags();
    IEEE_SET_FLAGS = rflang2_ieee_set_flags(_, _);
    IEEE_SIGNAL = rflang2_ieee_signal(_);
    IEEE_HALTING = rflang2_ieee_halting();
    IEEE_SET_HALTING = rflang2_ieee_set_halting(_, _);
    IEEE_ROUNDING = rflang2_ieee_rounding();
    IEEE_SET_ROUNDING = rflang2_ieee_set_rounding(_);
    IEEE_GRADUAL_UNDERFLOW = rflang2_ieee_gradual_underflow();
    IEEE_SET_GRADUAL_UNDERFLOW = rflang2_ieee_set_gradual_underflow(_);
    IEEE_GET_STATUS = rflang2_ieee_get_status(_);
    IEEE_SET_STATUS = rflang2_ieee_set_status(_);
    IEEE_SET_MODES = rflang2_ieee_set_modes(_);
    IEEE_ENTER = rflang2_ieee_enter(_);
    IEEE_LEAVE = rflang2_ieee_leave(_);
}

fn change(edit: impl FnOnce(&mut Status)) {
    let before = processor::read();
    let mut status = before;
    edit(&mut status);
    // Writing is slow, and most procedures change nothing.
    if status != before {
        processor::write(status);
    }
}

/// The value of a rounding field that lists the modes in this order; that of the first for a mode that it lacks.
fn rounding_field(modes: &[i32], mode: i32) -> u32 {
    modes.iter().position(|&known| known == mode).unwrap_or(0) as u32
}

fn with_bits(set: i32, bits: i32, on: i32) -> i32 {
    if on != 0 { set | bits & flag::ALL } else { set & !bits }
}

/// Whether `attempt` runs without an invalid operation. If not, the program neither halts nor sees the flag.
pub(super) fn is_valid(attempt: impl FnOnce()) -> bool {
    let before = processor::read();
    change(|status| {
        status.flags &= !flag::INVALID;
        status.halting &= !flag::INVALID;
    });
    attempt();
    let mut is_valid = true;
    change(|status| {
        is_valid = status.flags & flag::INVALID == 0;
        *status = Status { flags: before.flags | status.flags & !flag::INVALID, ..before };
    });
    is_valid
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_flags() -> i32 {
    processor::read().flags
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_set_flags(flags: i32, signaling: i32) {
    change(|status| status.flags = with_bits(status.flags, flags, signaling));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_signal(flags: i32) {
    let quotients = [
        (flag::INVALID, 0.0, 0.0),
        (flag::DIVIDE_BY_ZERO, 1.0, 0.0),
        (flag::OVERFLOW, f64::MAX, f64::MIN_POSITIVE),
        (flag::UNDERFLOW, f64::MIN_POSITIVE, f64::MAX),
        (flag::INEXACT, 1.0, 3.0),
    ];
    for (flag, dividend, divisor) in quotients {
        if flags & flag != 0 {
            black_box(black_box(dividend) / black_box(divisor));
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_halting() -> i32 {
    processor::read().halting
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_set_halting(flags: i32, halting: i32) {
    change(|status| status.halting = with_bits(status.halting, flags, halting));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_rounding() -> i32 {
    processor::read().rounding
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_set_rounding(mode: i32) {
    if matches!(mode, round::NEAREST | round::TO_ZERO | round::UP | round::DOWN) {
        change(|status| status.rounding = mode);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_gradual_underflow() -> i32 {
    processor::read().gradual_underflow
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_set_gradual_underflow(gradual: i32) {
    change(|status| status.gradual_underflow = (gradual != 0).into());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_get_status(saved: &mut Status) {
    *saved = processor::read();
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_set_status(saved: &Status) {
    change(|status| *status = *saved);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_set_modes(saved: &Status) {
    change(|status| *status = Status { flags: status.flags, ..*saved });
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_enter(saved: &mut Status) {
    change(|status| *saved = std::mem::replace(status, Status { flags: 0, ..*status }));
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ieee_leave(saved: &Status) {
    change(|status| *status = Status { flags: status.flags | saved.flags, ..*saved });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_procedure_keeps_its_modes_to_itself_and_adds_its_exceptions() {
        rflang2_ieee_set_flags(flag::ALL, 0);
        rflang2_ieee_set_flags(flag::OVERFLOW, 1);
        let mut saved = Status::default();
        rflang2_ieee_enter(&mut saved);
        assert_eq!(rflang2_ieee_flags(), 0);
        rflang2_ieee_signal(flag::DIVIDE_BY_ZERO);
        rflang2_ieee_set_rounding(round::UP);
        assert_eq!(rflang2_ieee_rounding(), round::UP);
        rflang2_ieee_leave(&saved);
        assert_eq!(rflang2_ieee_flags(), flag::OVERFLOW | flag::DIVIDE_BY_ZERO);
        assert_eq!(rflang2_ieee_rounding(), round::NEAREST);
    }

    #[test]
    fn the_rounding_mode_reaches_the_arithmetic() {
        let third = |mode| {
            rflang2_ieee_set_rounding(mode);
            let bits = black_box(black_box(1.0_f64) / black_box(3.0)).to_bits();
            rflang2_ieee_set_rounding(round::NEAREST);
            bits
        };
        assert_eq!(third(round::UP), third(round::DOWN) + 1);
    }

    #[test]
    fn setting_a_flag_does_not_halt() {
        rflang2_ieee_set_halting(flag::OVERFLOW, 1);
        rflang2_ieee_set_flags(flag::OVERFLOW, 1);
        // Most AArch64 processors cannot halt, and ignore the request.
        assert!(rflang2_ieee_halting() == flag::OVERFLOW || cfg!(target_arch = "aarch64"));
        assert_ne!(rflang2_ieee_flags() & flag::OVERFLOW, 0);
    }
}
