//! The options that ask a question, such as `--version`.

use std::path::PathBuf;

use options::Tool;
use options::table::actions::Query;

use crate::toolchain::{self, Toolchain};
use crate::{Driver, Result, resources};

pub fn version(driver: &Driver) -> String {
    let banner = options::banner();
    let triple = &driver.target.triple;
    let directory = resources::executable_directory();
    let toolchain = &driver.options.toolchain;
    let mut text = format!("{banner}\nTarget: {triple}\nThread model: posix\nInstalledDir: {}\n", directory.display());
    text.extend(driver.config_files.iter().map(|file| format!("Configuration file: {}\n", file.display())));
    for (whose, directory) in
        [("System", &toolchain.system_config_directory), ("User", &toolchain.user_config_directory)]
    {
        text.extend(directory.iter().map(|directory| format!("{whose} configuration file directory: {directory}\n")));
    }
    text
}

pub fn answer(query: &Query, driver: &Driver, toolchain: &dyn Toolchain) -> Result<String> {
    let target = &driver.target;
    let resources = &driver.resources;
    let libraries = || {
        let runtime = resources.runtime_directory(&target.triple, driver.options.link.shared_runtime);
        runtime.into_iter().chain(toolchain.library_directories())
    };
    let line = match query {
        Query::Help { hidden } => return Ok(options::help(Tool::Driver, *hidden)),
        Query::Version => return Ok(version(driver)),
        Query::VersionNumber => options::FLANG_VERSION.to_owned(),
        Query::TargetTriple => target.triple.to_string(),
        Query::EffectiveTriple => target.effective.to_string(),
        Query::ResourceDirectory => resources.directory()?.display().to_string(),
        Query::SearchDirectories => {
            let has_libomp = toolchain::find_in(toolchain.library_directories(), "libomp.so.5").is_some();
            let for_c = resources.directory().into_iter().flat_map(|root| {
                let [plain, with_openmp] = resources::directories_for_c_links(root, &target.triple);
                std::iter::once(plain).chain(has_libomp.then_some(with_openmp))
            });
            let libraries = for_c.filter(|it| it.is_dir()).chain(libraries());
            format!("programs: ={}\nlibraries: ={}", list(toolchain::program_directories(driver)), list(libraries))
        }
        Query::FileName(name) => {
            let own = resources.directory().into_iter().flat_map(|root| [root.to_owned(), root.join("include")]);
            toolchain::find_in(own.chain(libraries()), name).map_or(name.clone(), |path| path.display().to_string())
        }
        Query::ProgramName(name) => {
            toolchain::find_program(driver, name).map_or(name.clone(), |path| path.display().to_string())
        }
        Query::SupportedCpus => {
            codegen::target::supported_cpus(target.effective.as_str()).map_err(|error| error.summary)?.join("\n")
        }
        Query::BuildAttributes => {
            let fir = frontend::has_fir_input().then(|| "fir-input".to_owned());
            codegen::build_attributes().into_iter().chain(fir).collect::<Vec<_>>().join("\n")
        }
    };
    Ok(line + "\n")
}

fn list(directories: impl Iterator<Item = PathBuf>) -> String {
    std::env::join_paths(directories).unwrap_or_default().to_string_lossy().into_owned()
}
