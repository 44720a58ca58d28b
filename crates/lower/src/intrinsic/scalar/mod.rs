//! The arithmetic of the elemental functions, on values of the IR alone. Nothing here branches, so loops vectorize.

pub mod bits;
pub mod format;
pub mod ieee;
pub mod math;
pub mod model;
pub mod numeric;
