//! The command line, with its response files and configuration files.

use std::path::PathBuf;

use options::{Parsed, Tool};

use crate::{Result, resources, target};

pub fn from_process() -> Result<Vec<String>> {
    let arguments = std::env::args_os().skip(1).map(|argument| {
        argument.into_string().map_err(|raw| format!("the argument '{}' is not valid UTF-8", raw.display()))
    });
    options::expand_response_files(arguments.collect::<Result<_>>()?).map_err(|error| error.to_string())
}

/// The arguments of configuration files come first, so that the command line overrides them.
pub fn parse_with_configuration(arguments: Vec<String>) -> Result<Parsed> {
    let parsed = options::parse(Tool::Driver, &arguments);
    let toolchain = &parsed.options.toolchain;
    let beside_executable = |name: &str| Some(resources::executable_directory().join(name)).filter(|it| it.is_file());

    let mut files = Vec::new();
    if !toolchain.no_default_config {
        let for_target = format!("{}.cfg", target::nominal_triple(&parsed.options));
        files.extend(["rflang.cfg", &for_target].into_iter().filter_map(beside_executable));
    }
    for name in &toolchain.config_files {
        let is_bare = !name.contains(std::path::is_separator);
        files.push(beside_executable(name).filter(|_| is_bare).unwrap_or_else(|| PathBuf::from(name)));
    }
    if files.is_empty() {
        return Ok(parsed);
    }
    let mut all = Vec::new();
    for file in files {
        all.extend(options::read_config_file(&file).map_err(|error| error.to_string())?);
    }
    all.extend(arguments);
    Ok(options::parse(Tool::Driver, &all))
}
