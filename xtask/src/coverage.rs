//! How many lines of the middle of the compiler, and of the runtime, the lit tests run.
//!
//! Only the crates that are measured, and those above them, are built again. Cargo has no stable way to give flags to
//! some crates alone, so this program stands in for rustc and adds them.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use crate::{Result, cargo, execute, fresh_directory, llvm, root, runtime, target_directory, test};

const COMPILER_CRATES: [&str; 5] = ["sema", "tree", "fold", "analysis", "lower"];
const INSTRUMENT: &str = "-Cinstrument-coverage";
/// Set where this program is run in place of rustc.
const WRAPPING: &str = "RFLANG_XTASK_WRAPS_RUSTC";

pub fn run() -> Result<()> {
    let folder = fresh_directory("coverage")?;
    let compiler = build_compiler(&folder)?;
    let archive = build_runtime(&folder)?;
    let output = folder.join("lit");
    replace_runtime(&compiler, &output.join("cache"), &linkable_archive(&archive)?)?;
    let runtime = whole_library(&archive)?;

    let counts = folder.join("counts");
    // With `%m`, all the runs of one program add to one file.
    let mut lit = test::lit_command(&compiler, &output, &[]);
    let outcome = execute(lit.env("LLVM_PROFILE_FILE", counts.join("%m.profraw")));
    let profile = folder.join("tests.profdata");
    let mut merge = llvm_tool("llvm-profdata");
    execute(merge.args(["merge", "--sparse", "--failure-mode=all", "-o"]).arg(&profile).arg(counts))?;

    println!("{:<10}{:>8}{:>8}{:>9}", "Crate", "Lines", "Missed", "Run");
    for (name, object) in COMPILER_CRATES.map(|name| (name, &compiler)).into_iter().chain([("runtime", &runtime)]) {
        report(name, object, &profile, &folder)?;
    }
    println!("{}/CRATE.txt has the count of each line.", folder.display());
    outcome
}

/// If Cargo has started this program in place of rustc, runs that.
pub fn wrap_rustc() -> Option<ExitCode> {
    env::var_os(WRAPPING)?;
    let mut arguments = env::args_os().skip(1);
    let mut rustc = Command::new(arguments.next()?);
    rustc.args(arguments);
    // The executable needs the flag too, or it would never write the counts.
    let name = env::var("CARGO_CRATE_NAME").unwrap_or_default();
    if name == "rflang" || name.strip_prefix("rflang_").is_some_and(|name| COMPILER_CRATES.contains(&name)) {
        rustc.arg(INSTRUMENT);
    }
    Some(if rustc.status().is_ok_and(|status| status.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The result is moved out of `target/release`, where it would pass for the ordinary compiler.
fn build_compiler(folder: &Path) -> Result<PathBuf> {
    let mut build = cargo();
    build.args(["build", "--release", "--workspace", "--bin", "rflang"]);
    build.env("RUSTC_WRAPPER", env::current_exe()?).env(WRAPPING, "1");
    // Another level of optimisation also keeps Cargo from mixing these crates up with the ordinary ones.
    let packages = COMPILER_CRATES.iter().chain(&["frontend"]).map(|name| format!("rflang-{name}"));
    for package in packages.chain(["rflang".to_owned()]) {
        build.arg(format!("--config=profile.release.package.{package}.opt-level=0"));
    }
    execute(&mut build)?;

    let compiler = folder.join("rflang");
    fs::rename(target_directory().join("release/rflang"), &compiler)?;
    Ok(compiler)
}

fn build_runtime(folder: &Path) -> Result<PathBuf> {
    let host = runtime::run(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let recipe = runtime::Recipe {
        workspace: root(),
        build_directory: &target_directory().join("release/counted-runtime"),
        target: host.trim(),
        optimize: true,
        flags: &[INSTRUMENT],
        llvm: &llvm(),
        library_source: None,
    };
    let archive = folder.join("runtime.a");
    recipe.build(&archive)?;
    Ok(archive)
}

/// Nothing refers to the part that writes the counts, so this joins all the members into one object.
fn linkable_archive(archive: &Path) -> Result<PathBuf> {
    let joined = archive.with_file_name("joined.o");
    execute(Command::new("ld").args(["-r", "--whole-archive", "-o"]).arg(&joined).arg(archive))?;
    // Only `llvm-cov` reads these, and a backtrace would take their symbols for procedures.
    execute(llvm_tool("llvm-objcopy").args(["-R", "__llvm_covfun", "-R", "__llvm_covmap"]).arg(&joined))?;
    let linkable = archive.with_file_name("linkable.a");
    execute(llvm_tool("llvm-ar").arg("rcs").arg(&linkable).arg(joined))?;
    Ok(linkable)
}

/// Makes the compiler unpack its runtime into the cache that the tests use, and overwrites it there.
fn replace_runtime(compiler: &Path, cache: &Path, archive: &Path) -> Result<()> {
    let mut ask = Command::new(compiler);
    ask.env("XDG_CACHE_HOME", cache).env("LLVM_PROFILE_FILE", "/dev/null");
    let unpacked = runtime::run(ask.arg("-print-file-name=librflang_rt.a"))?;
    fs::copy(archive, unpacked.trim_end())?;
    Ok(())
}

/// Gives a library that has all of the runtime's code, for `llvm-cov` to read.
fn whole_library(archive: &Path) -> Result<PathBuf> {
    let library = archive.with_extension("so");
    let mut link = Command::new("cc");
    link.args(["-shared", "-o"]).arg(&library).arg("-Wl,--whole-archive").arg(archive).arg("-Wl,--no-whole-archive");
    execute(&mut link)?;
    Ok(library)
}

fn llvm_tool(name: &str) -> Command {
    Command::new(llvm().join("bin").join(name))
}

fn report(name: &str, object: &Path, profile: &Path, folder: &Path) -> Result<()> {
    let mut show = llvm_tool("llvm-cov");
    show.args(["show", "--show-instantiations=false", "--instr-profile"]).arg(profile).arg(object);
    let listing = runtime::run(show.arg("--sources").arg(root().join("crates").join(name).join("src")))?;
    fs::write(folder.join(format!("{name}.txt")), &listing)?;
    // Each line is `NUMBER|COUNT|TEXT`, with no count if it has no code.
    let counts = listing.lines().filter_map(|line| line.split('|').nth(1)).map(str::trim);
    let counts: Vec<&str> = counts.filter(|count| !count.is_empty()).collect();
    let missed = counts.iter().filter(|&&count| count == "0").count();
    let share = 100.0 * (1.0 - missed as f64 / counts.len() as f64);
    println!("{name:<10}{:>8}{missed:>8}{share:>8.1}%", counts.len());
    Ok(())
}
