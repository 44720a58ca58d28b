//! Checks of the repository that need no compiler.

mod system;
mod untested;

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

pub fn run() -> Result<()> {
    let faults = [untested::faults()?, system::faults()?].concat();
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { Ok(()) } else { Err("the repository is not tidy; see docs/testing.md".into()) }
}

/// The path and the text of each file under a folder.
fn read_files(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(read_files(&path)?);
        } else {
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            files.push((path, text));
        }
    }
    files.sort();
    Ok(files)
}
