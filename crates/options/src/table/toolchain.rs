//! Where the system's tools and libraries are.

use crate::Error;
use crate::row::Opt;

#[derive(Clone, Debug, Default)]
pub struct ToolchainOptions {
    pub prefixes: Vec<String>,
    pub sysroot: Option<String>,
    /// The macOS SDK.
    pub sdk: Option<String>,
    pub gcc_toolchain: Option<String>,
    pub gcc_install_directory: Option<String>,
    pub gcc_triple: Option<String>,
    pub macos_version: Option<String>,
    pub resource_directory: Option<String>,
    pub config_files: Vec<String>,
    pub system_config_directory: Option<String>,
    pub user_config_directory: Option<String>,
    pub uses_assembler: bool,
    /// The arguments of `-Wa,`.
    pub for_assembler: Vec<String>,
    pub no_default_config: bool,
    pub cuda_path: Option<String>,
    pub cuda_ignore_environment: bool,
    pub no_gpu_library: bool,
}

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(
        &["-B <dir>", "-B<dir>"],
        "Search <dir> first for the linker and the start-up files. It may also be the start of a tool's path",
    )
    .store(|o, directory| o.toolchain.prefixes.push(directory)),
    Opt::driver(&["--sysroot=<dir>", "--sysroot <dir>"], "Take the target's system files from under <dir>")
        .store(|o, directory| o.toolchain.sysroot = Some(directory)),
    Opt::driver(&["-isysroot <dir>", "-isysroot<dir>"], "Take macOS's SDK from <dir>")
        .store(|o, directory| o.toolchain.sdk = Some(directory)),
    Opt::driver(&["--gcc-toolchain=<dir>"], "Use the newest GCC installed under the prefix <dir>")
        .store(|o, directory| o.toolchain.gcc_toolchain = Some(directory)),
    Opt::driver(&["--gcc-install-dir=<dir>"], "Use the GCC in <dir>, which ends in `lib/gcc/TRIPLE/VERSION`")
        .store(|o, directory| o.toolchain.gcc_install_directory = Some(directory)),
    Opt::driver(&["--gcc-triple=<triple>"], "Look for GCC under this triple only")
        .store(|o, triple| o.toolchain.gcc_triple = Some(triple)),
    Opt::driver(&["-mmacos-version-min=<version>", "-mmacosx-version-min=<version>"], "The oldest macOS to run on")
        .parse(|o, version| {
            if version.text.is_empty() {
                return Err(Error::MissingVersion(version.written()));
            }
            let parts = version.text.split('.');
            if parts.clone().count() > 3 || parts.into_iter().any(|part| part.parse::<u32>().is_err()) {
                return Err(version.invalid());
            }
            o.toolchain.macos_version = Some(version.text.to_owned());
            Ok(())
        }),
    Opt::both(&["-resource-dir <dir>", "-resource-dir=<dir>"], "Take the runtime library and headers from <dir>")
        .store(|o, directory| o.toolchain.resource_directory = Some(directory)),
    Opt::driver(&["--config=<file>", "--config <file>"], "Read arguments from <file>, before the command line's")
        .store(|o, file| o.toolchain.config_files.push(file)),
    Opt::driver(&["--config-user-dir=<dir>"], "Look in <dir> for configuration files")
        .store(|o, directory| o.toolchain.user_config_directory = Some(directory).filter(|it| !it.is_empty())),
    Opt::driver(&["--config-system-dir=<dir>"], "Look in <dir> next, before the executable's directory")
        .store(|o, directory| o.toolchain.system_config_directory = Some(directory).filter(|it| !it.is_empty())),
    Opt::driver(&["--no-default-config"], "Read neither `rflang.cfg` nor `TRIPLE.cfg`")
        .set(|o| o.toolchain.no_default_config = true),
    Opt::driver(&["--cuda-path=<dir>"], "Use the CUDA installation in <dir>")
        .store(|o, directory| o.toolchain.cuda_path = Some(directory)),
    Opt::driver(&["--cuda-path-ignore-env"], "Do not look for CUDA through `ptxas` on `PATH`")
        .set(|o| o.toolchain.cuda_ignore_environment = true),
    Opt::both(&["--[no-]offloadlib"], "Link CUDA's libdevice into GPU code (the default)")
        .toggle(|o, on| o.toolchain.no_gpu_library = !on),
    Opt::driver(&["-nogpulib"], "Do not link libdevice").set(|o| o.toolchain.no_gpu_library = true),
    Opt::driver(
        &["-f[no-]integrated-as", "-[no-]integrated-as"],
        "Write objects directly (the default), or with the system's `as`",
    )
    .toggle(|o, on| o.toolchain.uses_assembler = !on),
    Opt::driver(&["-Wa,<args>"], "Hand the comma-separated <args> to that assembler. No effect without it")
        .store(|o, list| o.toolchain.for_assembler.extend(list.split(',').map(str::to_owned))),
];
