//! Putting module files on disk.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::ModuleFile;
use crate::Options;

#[derive(Debug, thiserror::Error)]
#[error("cannot write the module file '{}': {source}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub source: std::io::Error,
}

/// Writes each file whole or not at all. One that has not changed keeps its time, so that nothing is rebuilt for it.
pub fn write_module_files(files: &[ModuleFile], options: &Options) -> Result<(), WriteError> {
    for file in files {
        let path = options.module_output_directory.join(&file.name);
        if std::fs::read(&path).is_ok_and(|old| old == file.text) {
            continue;
        }
        replace(&path, &file.text).map_err(|source| WriteError { path, source })?;
    }
    Ok(())
}

fn replace(path: &Path, text: &[u8]) -> std::io::Result<()> {
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(directory)?;
    // Opened by hand so that it gets the permissions of an ordinary file, not those of a temporary one.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(".rflang-").make_in(directory, create)?;
    temporary.as_file_mut().write_all(text)?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}
