//! What goes to the linker.

use crate::Options;
use crate::row::{Opt, Value, keywords};

/// Something whose place on the linker's command line matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkItem {
    /// The input file with this index, or the object made from it.
    Input(usize),
    Library(String),
    Argument(String),
}

keywords! {
    /// The library of helper routines that generated code may call.
    SupportLibrary {
        Libgcc = "libgcc" | "platform",
        CompilerRt = "compiler-rt",
    }
}

keywords! {
    #[derive(Default)]
    MsRuntime {
        #[default]
        Static = "static",
        StaticDebug = "static_dbg",
        Dll = "dll",
        DllDebug = "dll_dbg",
    }
}

#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    pub items: Vec<LinkItem>,
    pub library_directories: Vec<String>,
    pub shared: bool,
    pub is_static: bool,
    pub static_pie: bool,
    pub relocatable: bool,
    pub pie: Option<bool>,
    pub export_dynamic: bool,
    pub strip: bool,
    pub no_start_files: bool,
    pub no_default_libraries: bool,
    pub static_libgcc: bool,
    pub shared_runtime: bool,
    pub add_rpath: Option<bool>,
    pub support_library: Option<SupportLibrary>,
    pub ms_runtime: MsRuntime,
    pub linker: Option<String>,
    pub linker_path: Option<String>,
}

fn pass(options: &mut Options, argument: String) {
    options.link.items.push(LinkItem::Argument(argument));
}

fn pass_with_value(options: &mut Options, value: &Value<'_>) -> Result<(), crate::Error> {
    pass(options, value.form.name.clone());
    pass(options, value.text.to_owned());
    Ok(())
}

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(&["-l <library>", "-l<library>"], "Link a library")
        .store(|o, name| o.link.items.push(LinkItem::Library(name))),
    Opt::driver(&["-L <dir>", "-L<dir>"], "Search <dir> for libraries")
        .store(|o, directory| o.link.library_directories.push(directory)),
    Opt::driver(&["-Wl,<args>"], "Hand the comma-separated <args> to the linker").store(|o, list| {
        list.split(',').filter(|argument| !argument.is_empty()).for_each(|argument| pass(o, argument.to_owned()));
    }),
    Opt::driver(&["-Xlinker <arg>"], "Hand <arg> to the linker").store(pass),
    Opt::driver(
        &[
            "-soname <name>",
            "-rpath <dir>",
            "-u <symbol>",
            "-T <script>",
            "-z <keyword>",
            "-framework <name>",
            "-install_name <name>",
        ],
        "Hand the option and its value to the linker",
    )
    .hidden()
    .parse(pass_with_value),
    Opt::driver(&["-shared", "-dynamiclib"], "Make a shared library").set(|o| o.link.shared = true),
    Opt::driver(&["-static", "--static"], "Link no shared libraries").set(|o| o.link.is_static = true),
    Opt::driver(&["-static-pie"], "Make a position-independent program with no shared libraries")
        .set(|o| o.link.static_pie = true),
    Opt::driver(&["-pie"], "Make a position-independent program (the default on Linux)")
        .set(|o| o.link.pie = Some(true)),
    Opt::driver(&["-no-pie"], "Make a program for a fixed address").set(|o| o.link.pie = Some(false)),
    Opt::driver(&["-r"], "Join objects into one object").set(|o| o.link.relocatable = true),
    Opt::driver(&["-rdynamic", "-export-dynamic"], "Export the program's symbols to shared libraries")
        .set(|o| o.link.export_dynamic = true),
    Opt::driver(&["-s"], "Strip symbols from the program").set(|o| o.link.strip = true),
    Opt::both(&["-pthread"], "Link the POSIX threads library").no_effect("it is always linked"),
    Opt::driver(&["-nostartfiles"], "Link no start-up files").set(|o| o.link.no_start_files = true),
    Opt::driver(&["-nodefaultlibs"], "Link neither the runtime nor the system's libraries")
        .set(|o| o.link.no_default_libraries = true),
    Opt::driver(&["-nostdlib"], "Both `-nostartfiles` and `-nodefaultlibs`")
        .set(|o| (o.link.no_start_files, o.link.no_default_libraries) = (true, true)),
    Opt::driver(&["-static-libflangrt", "-static-libgfortran"], "Link the Fortran runtime statically (the default)")
        .set(|o| o.link.shared_runtime = false),
    Opt::driver(&["-shared-libflangrt"], "Link the Fortran runtime as a shared library")
        .set(|o| o.link.shared_runtime = true),
    Opt::driver(&["-static-libgcc"], "Link libgcc statically").set(|o| o.link.static_libgcc = true),
    Opt::driver(
        &["-f[no-]rtlib-add-rpath"],
        "Record where the shared runtime and libomp are in the program (the default with `-shared-libflangrt`)",
    )
    .toggle(|o, on| o.link.add_rpath = Some(on)),
    Opt::driver(&["-rtlib=<library>", "--rtlib=<library>"], "Take helper routines from `libgcc` or `compiler-rt`")
        .parse(|o, name| name.choose().map(|library| o.link.support_library = Some(library)).ok_or(name.unsupported())),
    Opt::driver(
        &["-fms-runtime-lib=<kind>"],
        "Use MSVC's `static` (the default), `static_dbg`, `dll` or `dll_dbg` CRT",
    )
    .parse(|o, kind| kind.choose().map(|kind| o.link.ms_runtime = kind).ok_or(kind.unsupported())),
    Opt::driver(&["-fuse-ld=<linker>"], "Link with `bfd`, `gold`, `lld`, `mold`, MSVC's `link`, or a path")
        .store(|o, name| o.link.linker = Some(name)),
    Opt::driver(&["--ld-path=<path>"], "Link with this program").store(|o, path| o.link.linker_path = Some(path)),
];
