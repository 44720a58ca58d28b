//! The library that compiled programs link. `abi` states its entry points.

// Compiled code hands over raw addresses, and its side of each contract is documented once, in `abi`.
#![allow(unsafe_code, clippy::missing_safety_doc)]

pub mod descriptor;
pub mod io;
pub mod signature;
