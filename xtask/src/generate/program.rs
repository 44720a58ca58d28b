//! A program: kernels in one file, and in another the code that calls them and reads the flags.

use super::choices::{Choices, Choose, Part};
use super::family;
use super::kernel::{Finished, Kernel};

/// Many share a program, since linking one takes as long as compiling several.
const KERNELS: usize = 6;

pub struct Program {
    pub kernels: Vec<Finished>,
    /// What shrinking can still leave out.
    pub parts: Vec<Part>,
}

impl Program {
    pub fn new(seed: u64, omitted: &[Part]) -> Program {
        let mut choices = Choices::new(seed, omitted);
        let kernel = |number| {
            choices.optional(|choices| {
                let mut kernel = Kernel::new(choices);
                family::fill(&mut kernel);
                kernel.finish(number)
            })
        };
        let kernels = (1..=KERNELS).filter_map(kernel).collect();
        Program { kernels, parts: choices.parts }
    }

    pub fn only(&self, is_kept: impl Fn(&Finished) -> bool) -> Program {
        Program { kernels: self.kernels.iter().filter(|kernel| is_kept(kernel)).cloned().collect(), parts: Vec::new() }
    }

    pub fn uses_openmp(&self) -> bool {
        self.kernels.iter().any(|kernel| kernel.uses_openmp)
    }

    /// It does not use the IEEE modules, which would make the optimiser careful.
    pub fn kernels_file(&self) -> String {
        self.kernels.iter().map(|kernel| kernel.module.as_str()).collect()
    }

    pub fn main_file(&self) -> String {
        let callers: String = self.kernels.iter().map(|kernel| kernel.caller.as_str()).collect();
        let calls: String =
            self.kernels.iter().map(|kernel| format!("  call call_kernel{}\n", kernel.number)).collect();
        format!("{callers}program generated\n{calls}end program\n")
    }
}
