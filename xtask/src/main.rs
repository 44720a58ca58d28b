//! `cargo xtask`: everything that is done with the repository beyond `cargo build`.

mod bench;
mod coverage;
mod cross;
mod dist;
mod generate;
mod packages;
#[path = "../../crates/driver/build/runtime.rs"]
mod runtime;
mod seeds;
mod test;
mod tidy;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use clap::{ArgMatches, arg, value_parser};
use runtime::Result;

fn command_line() -> clap::Command {
    let task = |name: &'static str, about: &'static str| clap::Command::new(name).about(about);
    let compiler = || arg!(--compiler <BINARY> "Use this compiler, and build nothing");
    task("cargo xtask", "Builds, tests, benchmarks and packages rflang").arg_required_else_help(true).subcommands([
        task("setup", "Install the system packages that are missing").arg(arg!([PACKAGES]... "These too")),
        task("run", "Build the compiler, then compile and run a program")
            .arg(arg!(<SOURCE> "A Fortran file, such as examples/hello.f90"))
            .arg(arg!([FLAGS]... "More arguments for the compiler").allow_hyphen_values(true)),
        task("test", "Build the compiler and run the tests")
            .arg(arg!([TESTS]... "Run only these files or folders of test/"))
            .arg(arg!(--minimal "Test the build with no optional parts"))
            .arg(arg!(--target <TRIPLE> "Run test/run for aarch64-linux-gnu under qemu, or x86_64-w64-mingw32 under Wine"))
            .arg(compiler()),
        task("tidy", "Check that each intrinsic, option and warning has a test, and the runtime's layers"),
        task("coverage", "Report how many lines of the compiler and the runtime the lit tests run"),
        task("bench", "Time compiling and running beside gfortran and flang")
            .arg(arg!([NAMES]... "Only the programs of bench/ whose names contain one of these"))
            .arg(compiler())
            .arg(
                arg!(--document "Rewrite the run times in docs/performance.md, and its chart")
                    .conflicts_with_all(["NAMES", "flags"]),
            )
            .arg(arg!(--flags <FLAGS> "For every compiler").default_value("-O2").allow_hyphen_values(true))
            .arg(
                arg!(--rounds <N> "The best of this many counts")
                    .default_value("3")
                    .value_parser(value_parser!(u32).range(1..)),
            ),
        task("generate", "Check that random programs do the same at -O0, when optimised and with a peer")
            .arg(arg!(--count <N> "How many programs").default_value("100").value_parser(value_parser!(u32)))
            .arg(arg!(--seed <N> "That of the first program").default_value("0").value_parser(value_parser!(u32)))
            .arg(
                arg!(--jobs <N> "How many programs at once [default: one for each core]")
                    .value_parser(value_parser!(u32).range(1..)),
            )
            .arg(arg!(--shrink <N> "Shrink this many faults").default_value("3").value_parser(value_parser!(u32)))
            .arg(arg!(--flag <FLAG> ... "For every command of rflang, such as -g").allow_hyphen_values(true))
            .arg(arg!(--peer <COMPILER> ... "Such as gfortran; a second one settles what the first disputes"))
            .arg(compiler()),
        task("dist", "Make a relocatable tarball and a Debian package in target/dist")
            .arg(arg!(--target <TRIPLE> ... "Include the runtime library for this target too"))
            .arg(compiler()),
        task("seeds", "Make first inputs for the fuzz targets from the tests").arg(compiler()),
        task("docs", "Write docs/options.md from the option table"),
        task("runtime", "Build the runtime library for another target")
            .arg(arg!(<TRIPLE> "Such as aarch64-linux-gnu"))
            .arg(arg!([DIR] "Where to put it [default: where the compiler finds it]"))
            .arg(compiler()),
        task("check", "Lint the runtime and the driver for other systems, linking nothing")
            .arg(arg!(<TRIPLES>... "Such as x86_64-pc-windows-msvc"))
            .arg(compiler()),
    ])
}

fn main() -> ExitCode {
    if let Some(status) = coverage::wrap_rustc() {
        return status;
    }
    let matches = command_line().get_matches();
    match matches.subcommand().map_or(Ok(()), |(task, matches)| perform(task, matches)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: &str, matches: &ArgMatches) -> Result<()> {
    let value = |name| matches.get_one::<String>(name).map_or("", String::as_str);
    let compiler = |minimal| match value("compiler") {
        "" => build_compiler(minimal),
        path => Ok(std::path::absolute(path)?),
    };
    match task {
        "setup" => packages::install(&[packages::BUILD, packages::TEST, &values(matches, "PACKAGES")].concat()),
        "run" => run_program(value("SOURCE"), &values(matches, "FLAGS")),
        "test" => {
            packages::install(&[packages::BUILD, packages::TEST].concat())?;
            let (tests, minimal) = (values(matches, "TESTS"), matches.get_flag("minimal"));
            let is_everything = tests.is_empty() && !minimal && value("compiler").is_empty();
            let compiler = compiler(minimal)?;
            if !value("target").is_empty() {
                let run_tests = root().join("test/run").display().to_string();
                let tests = if tests.is_empty() { &[run_tests.as_str()] } else { &tests[..] };
                return cross::Target::new(value("target"), &compiler)?.test(&compiler, tests);
            }
            let checks = if is_everything { tidy::run().and(test::unit_tests()) } else { Ok(()) };
            test::lit(&compiler, &tests).and(checks)
        }
        "coverage" => coverage::run(),
        "tidy" => tidy::run(),
        "bench" => {
            let rounds = *matches.get_one("rounds").unwrap_or(&1);
            match matches.get_flag("document") {
                true => bench::document(compiler(false)?, rounds),
                false => bench::run(compiler(false)?, &values(matches, "NAMES"), value("flags"), rounds),
            }
        }
        "generate" => generate_programs(compiler(false)?, matches),
        "dist" => dist::run(&compiler(false)?, &values(matches, "target")),
        "seeds" => seeds::write(&compiler(false)?),
        "docs" => Ok(fs::write(root().join("docs/options.md"), options::reference())?),
        "check" => {
            let compiler = compiler(false)?;
            values(matches, "TRIPLES").into_iter().try_for_each(|name| cross::Target::new(name, &compiler)?.check())
        }
        _ => build_runtime(&compiler(false)?, value("TRIPLE"), value("DIR")),
    }
}

fn values<'a>(matches: &'a ArgMatches, name: &str) -> Vec<&'a str> {
    matches.get_many(name).into_iter().flatten().map(String::as_str).collect()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

fn target_directory() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// An empty directory under `target`.
fn fresh_directory(name: &str) -> Result<PathBuf> {
    let directory = target_directory().join(name);
    if directory.exists() {
        fs::remove_dir_all(&directory)?;
    }
    fs::create_dir_all(&directory)?;
    Ok(directory)
}

/// LLVM's prefix, which `.cargo/config.toml` sets unless the user has.
fn llvm() -> PathBuf {
    env::var_os("LLVM_SYS_221_PREFIX").unwrap_or(packages::LLVM_PREFIX.into()).into()
}

fn find_on_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|directory| directory.join(program)).find(|path| path.is_file())
}

fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    // What `cargo run` set for this program would make build scripts that watch it run again.
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_set_by_cargo_run)) {
        command.env_remove(name);
    }
    command
}

fn is_set_by_cargo_run(variable: &str) -> bool {
    variable.starts_with("CARGO_PKG_") || variable.starts_with("CARGO_MANIFEST_")
}

/// Runs a command with its output on the terminal.
fn execute(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().map_err(|error| format!("cannot run {program}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{program} failed ({status})").into()) }
}

fn build_compiler(minimal: bool) -> Result<PathBuf> {
    packages::install(packages::BUILD)?;
    let features = minimal.then_some("--no-default-features");
    // The whole workspace decides the features of dependencies, as in `cargo build`, so neither undoes the other's work.
    let programs = ["--bin", "rflang", "--bin", "rflang-fir"];
    execute(cargo().args(["build", "--release", "--workspace"]).args(programs).args(features))?;
    Ok(target_directory().join("release/rflang"))
}

fn run_program(source: &str, flags: &[&str]) -> Result<()> {
    if !Path::new(source).is_file() {
        return Err(format!("no such file: '{source}'").into());
    }
    let (compiler, directory) = (build_compiler(false)?, fresh_directory("run")?);
    let program = directory.join("program");
    execute(Command::new(compiler).args(["-O2", source]).args(flags).arg("-J").arg(directory).arg("-o").arg(&program))?;
    execute(&mut Command::new(program))
}

fn generate_programs(compiler: PathBuf, matches: &ArgMatches) -> Result<()> {
    let number = |name| matches.get_one::<u32>(name).map(|&number| u64::from(number));
    let first = number("seed").unwrap_or(0);
    generate::run(&generate::Settings {
        compiler,
        flags: values(matches, "flag").into_iter().map(str::to_owned).collect(),
        peers: values(matches, "peer").into_iter().map(PathBuf::from).collect(),
        seeds: first..first + number("count").unwrap_or(0),
        jobs: number("jobs").unwrap_or(std::thread::available_parallelism()?.get() as u64),
        most_shrunk: number("shrink").unwrap_or(0),
    })
}

fn build_runtime(compiler: &Path, target: &str, directory: &str) -> Result<()> {
    let target = cross::Target::new(target, compiler)?;
    let directory = match directory {
        "" => {
            target.runtime_directory(runtime::run(Command::new(compiler).arg("-print-resource-dir"))?.trim().as_ref())
        }
        named => named.into(),
    };
    println!("{}", target.build_runtime(&directory)?.display());
    Ok(())
}
