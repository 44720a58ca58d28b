//! C and assembly among the inputs go to the system's C compiler, as they do with gfortran.

use std::path::{Path, PathBuf};

use options::table::actions::Phase;
use options::table::codegen::DebugInfo;
use options::table::inputs::Input;
use options::table::source::Macro;
use options::{Keyword, Options};

use crate::job::{Arguments, Job};
use crate::{Driver, toolchain};

pub fn compiles(input: &Input, options: &Options) -> bool {
    let has_suffix = Path::new(&input.path).extension().is_some_and(|it| it == "c" || it == "s" || it == "S");
    has_suffix && input.forced.is_none() && options.actions.phase >= Phase::Object && !options.actions.emit_llvm
}

pub fn job(driver: &Driver, input: &Input, object: &str) -> Job {
    let options = &driver.options;
    let mut arguments = Arguments::default();
    arguments.push("-c");
    arguments.extend(options.toolchain.sysroot.iter().map(|root| format!("--sysroot={root}")));
    arguments.extend(options.codegen.level.map(|level| format!("-O{}", level.keyword())));
    arguments.push_if(options.codegen.debug_info != DebugInfo::None, "-g");
    // Some systems' `cc` makes code for a fixed address unless it is told otherwise.
    arguments.extend(match options.target.pic {
        Some(pic) if pic.level == 0 => None,
        Some(pic) if !pic.is_pie => Some("-fPIC"),
        None if options.link.shared => Some("-fPIC"),
        _ => driver.target.triple.is_linux().then_some("-fPIE"),
    });
    arguments.extend(options.messages.c_standard.iter().map(|name| format!("-std={name}")));
    arguments.push_if(options.dialect.short_enums, "-fshort-enums");
    arguments.push_if(options.language.openmp, "-fopenmp");
    arguments.extend(options.source.macros.iter().map(|change| match change {
        Macro::Define { name, body } => format!("-D{name}={body}"),
        Macro::Undefine(name) => format!("-U{name}"),
    }));
    options.source.include_directories.iter().for_each(|directory| arguments.push_path("-I", directory));
    options.source.system_include_directories.iter().for_each(|directory| arguments.push_path("-isystem", directory));
    // GCC has an `ISO_Fortran_binding.h` too, for descriptors of another layout.
    if let Ok(resources) = driver.resources.directory() {
        arguments.push_path("-I", resources.join("include"));
    }
    arguments.extend([&input.path, "-o", object]);
    Job::new(program(driver), arguments)
}

pub fn program(driver: &Driver) -> PathBuf {
    let name =
        if driver.target.is_host() { "cc".to_owned() } else { format!("{}-gcc", driver.target.triple.multiarch()) };
    toolchain::find_program(driver, &name).unwrap_or(name.into())
}
