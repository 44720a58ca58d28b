//! A processor whose environment the runtime cannot reach: it stays as the program starts.

use abi::intrinsics::ieee::{Status, round};

use crate::program::stop::fail;

pub fn read() -> Status {
    Status { flags: 0, halting: 0, rounding: round::NEAREST, gradual_underflow: 1 }
}

pub fn write(_status: Status) {
    fail(None, "not yet implemented: changing the floating-point environment on this processor")
}
