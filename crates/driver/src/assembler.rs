//! For `-fno-integrated-as` and for a GPU: the jobs that make an object of the assembly that `-fc1` has written.

use options::table::actions::Phase;
use options::table::insight::SplitDwarf;
use target::Arch;

use crate::job::{Arguments, Job};
use crate::toolchain::{Toolchain, cuda};
use crate::{Driver, Result, fc1, offload};

pub fn is_used(driver: &Driver) -> bool {
    let options = &driver.options;
    (options.toolchain.uses_assembler || offload::only_gpu(driver).is_some())
        && options.actions.phase >= Phase::Object
        && !fc1::writes_ir(options)
}

pub fn jobs(
    driver: &Driver,
    toolchain: &dyn Toolchain,
    assembly: &str,
    object: &str,
    dwo: Option<&str>,
) -> Result<Vec<Job>> {
    if let Some(gpu) = offload::only_gpu(driver) {
        return Ok(vec![cuda::assembler(driver, gpu, assembly, object)?]);
    }
    let job = |name: &str, words: &[&str]| {
        Job::new(toolchain.tool(name).unwrap_or(name.into()), Arguments(words.iter().map(|&it| it.into()).collect()))
    };
    let mut words = match driver.target.triple.arch() {
        Arch::X86_64 if !driver.target.triple.is_macos() => vec!["--64"],
        Arch::X86 if !driver.target.triple.is_macos() => vec!["--32"],
        _ => Vec::new(),
    };
    words.extend(driver.options.toolchain.for_assembler.iter().map(String::as_str));
    words.extend(["-o", object, assembly]);
    let mut jobs = vec![job("as", &words)];
    if let Some(dwo) = dwo.filter(|_| driver.options.insight.split_dwarf == Some(SplitDwarf::Split)) {
        jobs.extend([job("objcopy", &["--extract-dwo", object, dwo]), job("objcopy", &["--strip-dwo", object])]);
    }
    Ok(jobs)
}
