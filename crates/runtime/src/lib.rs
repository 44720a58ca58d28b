//! The library that compiled programs link. `abi` states its entry points.
//!
//! Nothing here needs a call at start-up, so the main program may be written in another language.

// Compiled code hands over raw addresses, and its side of each contract is documented once, in `abi`.
#![allow(unsafe_code, clippy::missing_safety_doc)]

pub mod argument;
pub mod cfi;
pub mod check;
mod descriptor;
mod gfortran;
pub mod images;
pub mod intrinsic;
pub mod io;
mod offload;
pub mod program;
mod received;
pub mod signature;
mod system;

/// [`abi::version::MARK`].
#[unsafe(export_name = "rflang2_interface")]
pub static MARK: u8 = 0;
