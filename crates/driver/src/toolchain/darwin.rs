//! macOS: links with `ld64` against an SDK.

use std::path::PathBuf;

use target::Arch;

use super::{Link, Toolchain, find_program, llvm};
use crate::job::{Arguments, Job};
use crate::{Driver, Result};

const COMMAND_LINE_TOOLS_SDK: &str = "/Library/Developer/CommandLineTools/SDKs/MacOSX.sdk";
/// The first release for both architectures.
const DEFAULT_VERSION: &str = "11.0.0";

pub struct Darwin<'a>(pub &'a Driver);

impl Darwin<'_> {
    fn sdk(&self) -> Option<PathBuf> {
        let options = &self.0.options.toolchain;
        let named = options.sdk.as_ref().or(options.sysroot.as_ref()).map(PathBuf::from);
        let installed = || Some(PathBuf::from(COMMAND_LINE_TOOLS_SDK)).filter(|sdk| sdk.is_dir());
        named.or_else(|| std::env::var_os("SDKROOT").map(PathBuf::from)).or_else(installed)
    }

    /// The oldest macOS that the program runs on.
    fn version(&self) -> String {
        let os = self.0.target.effective.os();
        let in_triple = os.strip_prefix("macosx").or(os.strip_prefix("macos")).filter(|it| !it.is_empty());
        in_triple.unwrap_or(DEFAULT_VERSION).to_owned()
    }
}

impl Toolchain for Darwin<'_> {
    fn library_directories(&self) -> Vec<PathBuf> {
        self.sdk().iter().map(|sdk| sdk.join("usr/lib")).collect()
    }

    fn description(&self) -> Option<String> {
        self.sdk().map(|sdk| format!("Selected SDK: {}", sdk.display()))
    }

    fn link(&self, link: &Link<'_>) -> Result<Job> {
        let driver = self.0;
        let options = &self.0.options.link;
        let triple = &driver.target.triple;
        if options.is_static || options.static_pie {
            return Err(format!("unsupported option '-static' for target '{triple}'"));
        }
        let requested = super::requested_linker(driver, |name| find_program(driver, &format!("ld64.{name}")))?;
        // Another system's own `ld` knows nothing of Mach-O.
        let usual = if cfg!(target_os = "macos") { "ld" } else { "ld64.lld" };
        let linker = requested.or_else(|| find_program(driver, usual)).unwrap_or(usual.into());

        let mut arguments = Arguments::default();
        arguments.push(if options.relocatable { "-r" } else { "-dynamic" });
        arguments.push_if(options.shared, "-dylib");
        arguments.extend(["-arch", if triple.arch() == Arch::AArch64 { "arm64" } else { triple.arch_name() }]);
        let version = self.version();
        arguments.extend(["-platform_version", "macos", &version, &version]);
        if let Some(sdk) = self.sdk() {
            arguments.push("-syslibroot");
            arguments.push_path("", sdk);
        }
        arguments.push_if(options.export_dynamic, "-export_dynamic");
        arguments.push_if(options.strip, "-S");
        arguments.extend(["-o", link.output]);
        super::user_library_directories(driver).for_each(|directory| arguments.push_path("-L", directory));
        arguments.extend(link.unix_inputs());
        if !options.no_default_libraries && !options.relocatable {
            super::add_unix_runtimes(driver, &[], &mut arguments)?;
            if driver.options.codegen.profile_generate.is_some() {
                arguments.push_path("", llvm::compiler_rt(driver, "profile")?);
            }
            arguments.push("-lSystem");
        }
        Ok(Job::new(linker, arguments))
    }
}
