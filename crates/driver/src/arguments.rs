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

/// Also gives the files that were read. Their arguments come first, so that the command line overrides them, but those that
/// start with `$` come last, as libraries must.
pub fn parse_with_configuration(arguments: &[String]) -> Result<(Parsed, Vec<PathBuf>)> {
    let parsed = options::parse(Tool::Driver, arguments);
    let toolchain = &parsed.options.toolchain;
    let named = [&toolchain.user_config_directory, &toolchain.system_config_directory];
    let directories: Vec<_> =
        named.into_iter().flatten().map(PathBuf::from).chain([resources::executable_directory()]).collect();
    let find = |name: &str| directories.iter().map(|directory| directory.join(name)).find(|it| it.is_file());

    let mut files = Vec::new();
    if !toolchain.no_default_config {
        let for_target = format!("{}.cfg", target::nominal_triple(&parsed.options));
        files.extend(["rflang.cfg", &for_target].into_iter().filter_map(find));
    }
    for name in &toolchain.config_files {
        let is_bare = !name.contains(std::path::is_separator);
        files.push(find(name).filter(|_| is_bare).unwrap_or_else(|| PathBuf::from(name)));
    }
    if files.is_empty() {
        return Ok((parsed, files));
    }
    let (mut first, mut last) = (Vec::new(), Vec::new());
    for file in &files {
        for word in options::read_config_file(file).map_err(|error| error.to_string())? {
            match word.strip_prefix('$').filter(|rest| rest.starts_with('-')) {
                Some(argument) => last.push(argument.to_owned()),
                None => first.push(word),
            }
        }
    }
    Ok((options::parse(Tool::Driver, &[&first, arguments, &last].concat()), files))
}
