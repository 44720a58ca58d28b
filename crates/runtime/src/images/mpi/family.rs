//! The two binary interfaces of MPI. Intel's, Cray's and MVAPICH have that of MPICH.

use std::ffi::{CString, c_int};

use super::Handle;
use crate::system::loader::{self, Search};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    OpenMpi,
    Mpich,
}

/// What `mpi.h` would define.
pub struct Constants {
    pub world: Handle,
    pub no_info: Handle,
    pub errors_return: Handle,
    pub byte: Handle,
    pub int: Handle,
    pub no_op: Handle,
    pub replace: Handle,
    pub sum: Handle,
    pub and: Handle,
    pub or: Handle,
    pub xor: Handle,
    pub any_source: c_int,
    pub no_check: c_int,
    pub shared_type: c_int,
    /// Counted in integers. The tag follows it.
    pub source_in_status: usize,
}

impl std::fmt::Display for Family {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if *self == Family::OpenMpi { "Open MPI" } else { "MPICH" })
    }
}

fn address_of(name: &str) -> Option<usize> {
    // SAFETY: an address is an integer of that size.
    unsafe { loader::function(&CString::new(name).ok()?, Search::All) }
}

impl Family {
    pub const ALL: [Family; 2] = [Family::OpenMpi, Family::Mpich];

    pub fn loaded() -> Option<Family> {
        let is_mpich =
            || ["MPIR_Dup_fn", "MPIR_Err_create_code"].into_iter().find_map(address_of).map(|_| Family::Mpich);
        address_of("ompi_mpi_comm_world").map(|_| Family::OpenMpi).or_else(is_mpich)
    }

    pub fn libraries(self) -> &'static [&'static str] {
        if self == Family::OpenMpi { &["libmpi.so.40"] } else { &["libmpich.so.12", "libmpi.so.12"] }
    }

    /// It fails with the name of a symbol that is missing.
    pub fn constants(self) -> Result<Constants, String> {
        let handle = |name: &str, number: Handle| match (self, format!("ompi_mpi_{name}")) {
            (Family::OpenMpi, symbol) => address_of(&symbol).ok_or(symbol),
            (Family::Mpich, _) => Ok(number),
        };
        let either = |of_open_mpi: c_int, of_mpich: c_int| if self == Family::OpenMpi { of_open_mpi } else { of_mpich };
        Ok(Constants {
            world: handle("comm_world", 0x4400_0000)?,
            no_info: handle("info_null", 0x1c00_0000)?,
            errors_return: handle("errors_return", 0x5400_0001)?,
            byte: handle("byte", 0x4c00_010d)?,
            int: handle("int", 0x4c00_0405)?,
            no_op: handle("op_no_op", 0x5800_000e)?,
            replace: handle("op_replace", 0x5800_000d)?,
            sum: handle("op_sum", 0x5800_0003)?,
            and: handle("op_band", 0x5800_0006)?,
            or: handle("op_bor", 0x5800_0008)?,
            xor: handle("op_bxor", 0x5800_000a)?,
            any_source: either(-1, -2),
            no_check: either(1, 1024),
            shared_type: either(0, 1),
            source_in_status: either(0, 2) as usize,
        })
    }
}
