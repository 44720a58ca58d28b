//! Compiles and runs programs with one compiler, in a directory of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::compare::{Difference, Fault};
use super::level::Level;
use super::program::Program;
use crate::Result;

const SUPPORT: &str = include_str!("support.f90");
const OLDER_PROCESSOR: &str = include_str!("../../../test/tools/older_processor.f90");

/// A program or a compiler that runs for this long may never end.
const TIME_LIMIT: &str = "60s";

/// What a program has printed, or how it has failed.
pub type Outcome = std::result::Result<String, Difference>;

pub struct Toolchain {
    pub compiler: PathBuf,
    /// For every command.
    flags: Vec<String>,
    directory: PathBuf,
}

impl Toolchain {
    pub fn new(compiler: &Path, flags: &[String], directory: PathBuf) -> Result<Toolchain> {
        fs::create_dir_all(&directory)?;
        write_fixed_files(&directory)?;
        let is_path = compiler.components().count() > 1;
        let compiler = if is_path { std::path::absolute(compiler)? } else { compiler.into() };
        let toolchain = Toolchain { compiler, flags: flags.to_vec(), directory };
        match toolchain.compile(&["-O0", "-c", "support.f90", "older_processor.f90"])? {
            Ok(_) => Ok(toolchain),
            Err(failure) => {
                Err(format!("{} cannot compile the support: {}", toolchain.compiler.display(), failure.detail).into())
            }
        }
    }

    /// Builds the program at a level with `-O0`, and runs it.
    pub fn run_unoptimised(&self, program: &Program, level: &Level) -> Result<Outcome> {
        write_program(program, &self.directory)?;
        let openmp = program.uses_openmp().then_some("-fopenmp");
        let arguments: Vec<_> = [&level.options[..], &["-c", "kernels.f90", "main.f90"], openmp.as_slice()].concat();
        if let Err(failure) = self.compile(&arguments)? {
            return Ok(Err(failure));
        }
        self.link_and_run(&arguments_for(program, level, "kernels.o"))
    }

    /// The same at another level. It must follow `run_unoptimised`, whose files it uses.
    pub fn run_optimised(&self, program: &Program, level: &Level) -> Result<Outcome> {
        self.link_and_run(&arguments_for(program, level, "kernels.f90"))
    }

    fn link_and_run(&self, arguments: &[&str]) -> Result<Outcome> {
        if let Err(failure) = self.compile(arguments)? {
            return Ok(Err(failure));
        }
        let mut command = Command::new("timeout");
        command.args([TIME_LIMIT, "./a.out"]).env("OMP_NUM_THREADS", "3").env("OMP_WAIT_POLICY", "passive");
        self.outcome(&mut command, Fault::DoesNotRun)
    }

    fn compile(&self, arguments: &[&str]) -> Result<Outcome> {
        let mut command = Command::new("timeout");
        command.arg(TIME_LIMIT).arg(&self.compiler).args(&self.flags).args(arguments);
        self.outcome(&mut command, Fault::DoesNotCompile)
    }

    fn outcome(&self, command: &mut Command, fault: Fault) -> Result<Outcome> {
        // A compiler looks for module files in the current directory first, so that must be the one it writes to.
        let output = command.current_dir(&self.directory).output();
        let output = output.map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?;
        if output.status.success() {
            return Ok(Ok(String::from_utf8_lossy(&output.stdout).into_owned()));
        }
        let messages = String::from_utf8_lossy(&output.stderr);
        let message = messages.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or_default();
        Ok(Err(Difference { fault, kernel: None, detail: format!("{}; {message}", output.status) }))
    }
}

/// Only link-time optimisation has anything to gain from an optimised caller, so other levels use that of `-O0`.
fn arguments_for<'a>(program: &Program, level: &Level, kernels: &'a str) -> Vec<&'a str> {
    let mut arguments = level.options.clone();
    arguments.extend(program.uses_openmp().then_some("-fopenmp"));
    arguments.extend([kernels, if level.has("-flto") { "main.f90" } else { "main.o" }, "support.o"]);
    arguments.extend(level.is_older_processor.then_some("older_processor.o"));
    arguments
}

fn write_fixed_files(directory: &Path) -> Result<()> {
    fs::write(directory.join("support.f90"), SUPPORT)?;
    Ok(fs::write(directory.join("older_processor.f90"), OLDER_PROCESSOR)?)
}

fn write_program(program: &Program, directory: &Path) -> Result<()> {
    fs::write(directory.join("kernels.f90"), program.kernels_file())?;
    Ok(fs::write(directory.join("main.f90"), program.main_file())?)
}

/// Writes the sources, and a script that shows how the output at the level differs from that at `-O0`.
pub fn keep(program: &Program, level: &Level, flags: &[String], directory: &Path) -> Result<()> {
    fs::create_dir_all(directory)?;
    write_fixed_files(directory)?;
    write_program(program, directory)?;
    let openmp = if program.uses_openmp() { " -fopenmp" } else { "" };
    let [plain, optimised] =
        [&level.reference(), level].map(|level| arguments_for(program, level, "kernels.f90").join(" "));
    let quoted = |flag: &String| format!(" '{}'", flag.replace('\'', r"'\''"));
    let compiler = "\"$compiler\"".to_owned() + &flags.iter().map(quoted).collect::<String>();
    let script = format!(
        "\
# usage: sh reproduce.sh COMPILER
set -e
compiler=$(realpath -s \"$(command -v \"$1\")\")
cd \"$(dirname \"$0\")\"
export OMP_NUM_THREADS=3
{compiler} -O0{openmp} -c support.f90 older_processor.f90 kernels.f90 main.f90
{compiler} {plain} -o plain
./plain > plain.txt
{compiler} {optimised} -o optimised
./optimised > optimised.txt
diff plain.txt optimised.txt
"
    );
    Ok(fs::write(directory.join("reproduce.sh"), script)?)
}
