//! Where module files are written and found.

use crate::row::{Opt, Value};
use crate::{Error, Options};

#[derive(Clone, Debug, Default)]
pub struct ModuleOptions {
    pub output_directory: Option<String>,
    pub intrinsic_directories: Vec<String>,
    pub suffix: Option<String>,
    pub logs_writing: bool,
}

fn set_output_directory(options: &mut Options, directory: &Value<'_>) -> Result<(), Error> {
    match options.modules.output_directory.replace(directory.text.to_owned()) {
        Some(earlier) if earlier != directory.text => {
            Err(Error::SeveralModuleDirectories(earlier, directory.text.to_owned()))
        }
        _ => Ok(()),
    }
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(
        &["-module-dir <dir>", "-module-dir<dir>", "-J <dir>", "-J<dir>"],
        "Write module files to <dir>, and search it for them",
    )
    .parse(set_output_directory),
    Opt::forwarded(
        &["-fintrinsic-modules-path <dir>", "-fintrinsic-modules-path=<dir>"],
        "Search <dir> for intrinsic modules too",
    )
    .store(|o, directory| o.modules.intrinsic_directories.push(directory)),
    Opt::fc1(&["-module-suffix <suffix>"], "End the names of module files with <suffix>, in place of `.mod`")
        .store(|o, suffix| o.modules.suffix = Some(suffix)),
    Opt::fc1(&["-fdebug-module-writer"], "Say of each module file whether it was written or left alone")
        .set(|o| o.modules.logs_writing = true),
    Opt::forwarded(&["-fhermetic-module-files"], "Put the modules that a module uses into its own file")
        .no_effect("every module file has what it needs of them"),
];
