//! Putting module files on disk.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::stored::Stored;
use super::{Bodies, ModuleFile, archive, bodies};
use crate::{Analysis, Options};

#[derive(Debug, thiserror::Error)]
#[error("cannot write the module file '{}': {source}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub source: std::io::Error,
}

/// Writes each file whole or not at all, with the bodies that `bodies_of` gives. One that has not changed keeps its time, so
/// that nothing is rebuilt for it.
/// It gives the path of each, and whether it was written.
pub fn write_module_files(
    analysis: &mut Analysis,
    options: &Options,
    bodies_of: impl Fn(&ModuleFile) -> Option<Bodies>,
) -> Result<Vec<(PathBuf, bool)>, WriteError> {
    let catalogue = &mut analysis.modules;
    for file in &analysis.module_files {
        catalogue[file.module].bodies = bodies_of(file).map(|it| Stored::plain(bodies::compose(&it)).packed());
    }
    let mut outcomes = Vec::new();
    for file in &analysis.module_files {
        let text = archive::compose(catalogue, file.module, &file.exports, &file.copies);
        let path = options.module_output_directory.join(&file.name);
        let has_changed = !std::fs::read(&path).is_ok_and(|old| old == text);
        if has_changed {
            replace(&path, &text).map_err(|source| WriteError { path: path.clone(), source })?;
        }
        outcomes.push((path, has_changed));
    }
    Ok(outcomes)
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
