//! Pass plugins.

#![allow(unsafe_code, reason = "loads foreign code")]

use crate::shim::PluginEntry;
use crate::{Error, Result};

/// A pass plugin, loaded for the rest of the process.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    pub(crate) entry: PluginEntry,
}

impl Plugin {
    /// The error is `unable to load plugin 'PATH': 'REASON'`.
    pub fn load(path: &str) -> Result<Plugin> {
        find_entry(path).map(|entry| Plugin { entry }).map_err(|reason| failure(path, &reason))
    }
}

/// Opens a library for the rest of the process. Those that are opened later can use its symbols.
pub fn load_library(path: &str) -> Result<()> {
    open(path, true).map(|library| _ = std::mem::ManuallyDrop::new(library)).map_err(|reason| failure(path, &reason))
}

fn failure(path: &str, reason: &str) -> Error {
    Error::new(format!("unable to load plugin '{path}': '{reason}'"))
}

#[cfg(all(feature = "plugins", unix))]
fn open(path: &str, is_global: bool) -> std::result::Result<libloading::os::unix::Library, String> {
    use std::error::Error;

    use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LOCAL, RTLD_NOW};

    // Binding everything now turns a symbol that the compiler lacks into an error, not a crash in mid-pipeline.
    // SAFETY: the user asked for this code to run in the compiler.
    unsafe { Library::open(Some(path), RTLD_NOW | if is_global { RTLD_GLOBAL } else { RTLD_LOCAL }) }.map_err(|error| {
        format!("Could not load library '{path}': {}", error.source().map_or(error.to_string(), ToString::to_string))
    })
}

#[cfg(all(feature = "plugins", unix))]
fn find_entry(path: &str) -> std::result::Result<PluginEntry, String> {
    use crate::shim;

    let library = open(path, false)?;
    // SAFETY: the library is never unloaded, and the shim calls the entry point with its real type.
    let entry = *unsafe { library.get::<PluginEntry>("llvmGetPassPluginInfo") }
        .map_err(|_| "it does not export llvmGetPassPluginInfo")?;
    std::mem::forget(library);
    // SAFETY: every version of the interface starts with its number.
    let version = unsafe { shim::rflang_plugin_version(entry) };
    let wanted = shim::rflang_wanted_plugin_version();
    if version != wanted {
        return Err(format!("it was built for version {version} of LLVM's plugin interface, not {wanted}"));
    }
    Ok(entry)
}

#[cfg(not(all(feature = "plugins", unix)))]
fn open(_path: &str, _is_global: bool) -> std::result::Result<PluginEntry, String> {
    Err("this build has no support for plugins".into())
}

#[cfg(not(all(feature = "plugins", unix)))]
fn find_entry(path: &str) -> std::result::Result<PluginEntry, String> {
    open(path, false)
}
