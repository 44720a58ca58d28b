//! Files that hold arguments: `@FILE` and `--config=FILE`.

use std::path::Path;

use crate::Error;

/// Deep enough for any real use, and so the sign of a file that names itself.
const MAX_DEPTH: usize = 32;

/// Replaces each `@FILE` by the arguments in FILE. As in other drivers, a word that names no file stays as it is.
pub fn expand_response_files(arguments: Vec<String>) -> Result<Vec<String>, Error> {
    let mut expanded = Vec::with_capacity(arguments.len());
    expand(arguments, Path::new(""), 0, &mut expanded)?;
    Ok(expanded)
}

/// The arguments in a configuration file, in which `<CFGDIR>` and `@FILE` refer to the file's own directory.
pub fn read_config_file(path: &Path) -> Result<Vec<String>, Error> {
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut expanded = Vec::new();
    expand(read_words("configuration file", path)?, directory, 0, &mut expanded)?;
    Ok(expanded.iter().map(|word| word.replace("<CFGDIR>", &directory.to_string_lossy())).collect())
}

fn expand(arguments: Vec<String>, base: &Path, depth: usize, expanded: &mut Vec<String>) -> Result<(), Error> {
    for argument in arguments {
        match argument.strip_prefix('@').map(|name| base.join(name)).filter(|path| path.exists()) {
            Some(path) if depth == MAX_DEPTH => return Err(fault("response file", &path, "it includes itself")),
            Some(path) => expand(read_words("response file", &path)?, base, depth + 1, expanded)?,
            None => expanded.push(argument),
        }
    }
    Ok(())
}

fn read_words(kind: &'static str, path: &Path) -> Result<Vec<String>, Error> {
    let text = std::fs::read_to_string(path).map_err(|error| fault(kind, path, error))?;
    shlex::split(&text.replace("\r\n", "\n")).ok_or_else(|| fault(kind, path, "a quotation is not closed"))
}

fn fault(kind: &'static str, path: &Path, reason: impl ToString) -> Error {
    Error::ArgumentFile { kind, path: path.display().to_string(), reason: reason.to_string() }
}
