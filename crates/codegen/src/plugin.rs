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
        match find_entry(path) {
            Ok(entry) => Ok(Plugin { entry }),
            Err(reason) => Err(Error::new(format!("unable to load plugin '{path}': '{reason}'"))),
        }
    }
}

#[cfg(all(feature = "plugins", unix))]
fn find_entry(path: &str) -> std::result::Result<PluginEntry, String> {
    use std::error::Error;

    use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};

    use crate::shim;

    // Binding everything now turns a symbol that the compiler lacks into an error, not a crash in mid-pipeline.
    // SAFETY: the user asked for this code to run in the compiler.
    let library = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }
        .map_err(|error| error.source().map_or_else(|| error.to_string(), ToString::to_string))?;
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
fn find_entry(_path: &str) -> std::result::Result<PluginEntry, String> {
    Err("this build has no support for plugins".into())
}
