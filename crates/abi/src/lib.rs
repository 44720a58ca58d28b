//! What compiled code and the runtime library agree on: layouts, codes and signatures, stated once for both.

#![no_std]

extern crate alloc;

pub mod calls;
pub mod check;
pub mod descriptor;
pub mod device;
pub mod function;
pub mod gfortran;
pub mod images;
pub mod intrinsics;
pub mod io;
pub mod offload;
pub mod openmp;
pub mod program;
pub mod type_code;
pub mod type_info;
pub mod version;
