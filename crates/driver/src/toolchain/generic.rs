//! Any other system. Its C compiler knows the start-up files and the libraries, so that links.

use super::{Link, LinkInput, Toolchain};
use crate::job::{Arguments, Job};
use crate::{Driver, Result, c_compiler, resources};

pub struct Generic<'a>(pub &'a Driver);

impl Toolchain for Generic<'_> {
    fn link(&self, link: &Link<'_>) -> Result<Job> {
        let driver = self.0;
        let options = &driver.options.link;
        let has_pie = !driver.target.triple.is_windows() && !driver.target.triple.os().starts_with("aix");
        let modes = [
            (options.shared, "-shared"),
            (options.is_static, "-static"),
            (options.static_pie, "-static-pie"),
            (options.relocatable, "-r"),
            (has_pie && options.pie == Some(true), "-pie"),
            (has_pie && options.pie == Some(false), "-no-pie"),
            (options.export_dynamic, "-rdynamic"),
            (options.strip, "-s"),
            (options.no_start_files, "-nostartfiles"),
            (options.no_default_libraries, "-nodefaultlibs"),
        ];
        let mut arguments = Arguments::default();
        modes.into_iter().for_each(|(is_wanted, option)| arguments.push_if(is_wanted, option));
        arguments.extend(driver.options.toolchain.sysroot.iter().map(|root| format!("--sysroot={root}")));
        arguments.extend(options.linker.iter().map(|name| format!("-fuse-ld={name}")));
        arguments.extend(["-o", link.output]);
        super::user_library_directories(driver).for_each(|directory| arguments.push_path("-L", directory));
        for input in &link.inputs {
            match *input {
                LinkInput::File(path) => arguments.push(path),
                LinkInput::Argument(argument) => arguments.extend(["-Xlinker", argument]),
                LinkInput::Library(name) => arguments.push(format!("-l{name}")),
            }
        }
        if !options.no_default_libraries && !options.relocatable {
            arguments.push_path("-L", super::runtime_directory(driver)?);
            arguments.push(format!("-l{}", resources::RUNTIME));
            arguments.push_if(driver.options.language.has_threads(), super::llvm::openmp_option(driver));
            arguments.extend(["-lm", "-pthread"]);
        }
        Ok(Job::new(c_compiler::program(driver), arguments))
    }
}
