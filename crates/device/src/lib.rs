//! Code for a device, from the module of one file to that of a whole program.
//!
//! Lowering makes kernels beside the host's code. [`split`] moves them into a [`Unit`], with copies of the procedures that a
//! device may call, and that travels in a section of the object. When a program is linked, [`link`] makes one module of
//! what its kernels reach in all units. Only then is a kind of device chosen, so an object serves any.

mod gather;
mod lacking;
mod link;
mod prepare;
mod registration;
mod split;
mod unit;

pub use lacking::Fault;
pub use link::{Extent, link};
pub use registration::registration;
pub use split::{embed, split};
pub use unit::{CODE_SECTION, Unit};

/// What a device has of the runtime and of OpenMP's library. It is one more unit of each link.
pub const LIBRARY: &str = concat!(
    include_str!("../library/primitives.f90"),
    include_str!("../library/ending.f90"),
    include_str!("../library/storage.f90"),
    include_str!("../library/openmp.f90"),
    include_str!("../library/characters.f90"),
    include_str!("../library/arrays.f90"),
    include_str!("../library/complex.f90"),
);

/// The text of [`abi::device::PRIMITIVES`] in LLVM IR.
pub fn primitives(kind: abi::device::Kind) -> &'static str {
    match kind {
        abi::device::Kind::NvidiaGpu => include_str!("../library/nvidia.ll"),
        abi::device::Kind::Processor | abi::device::Kind::Host => include_str!("../library/processor.ll"),
    }
}
