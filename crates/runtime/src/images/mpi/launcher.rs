//! What `mpirun` or its like tells a process through the environment.

use super::family::Family;
use crate::system::process;

pub struct Launcher {
    /// The number of processes that it started.
    pub size: usize,
    /// None if it serves either.
    pub(super) family: Option<Family>,
}

/// An `mpirun` may itself run under Slurm, so it comes first.
const SIZES: [(&str, Option<Family>); 3] = [
    ("OMPI_COMM_WORLD_SIZE", Some(Family::OpenMpi)),
    ("PMI_SIZE", Some(Family::Mpich)),
    ("SLURM_STEP_NUM_TASKS", None),
];

impl Launcher {
    pub fn variables() -> impl Iterator<Item = &'static str> {
        SIZES.into_iter().map(|(name, _)| name)
    }

    pub fn of_this_process() -> Option<Launcher> {
        SIZES.into_iter().find_map(|(name, family)| {
            let size = process::var_os(name)?.to_str()?.parse().ok()?;
            // `srun` speaks MPICH's protocol to any library that asks for it.
            let is_slurm = name == "PMI_SIZE" && process::var_os("SLURM_STEP_ID").is_some();
            Some(Launcher { size, family: family.filter(|_| !is_slurm) })
        })
    }
}
