//! Times compiling and running the programs of `bench/`, beside the other compilers that are installed.

mod chart;
mod report;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use wait4::Wait4;

use crate::{Result, find_on_path, fresh_directory, root, runtime};

/// Of each group, the first that is installed.
const PEERS: [(&str, &[&str]); 2] = [("gfortran", &["gfortran"]), ("flang", &["flang-22", "flang", "flang-new"])];
/// Those that `docs/performance.md` reports.
const REPORTED_FLAGS: [&str; 2] = ["-O2", "-O3 -march=native"];

struct Compiler {
    name: &'static str,
    path: PathBuf,
    version: String,
}

/// The least that one program has cost with one compiler.
#[derive(Clone, Copy)]
struct Cost {
    /// Wall seconds.
    compile: f64,
    /// CPU seconds.
    run: f64,
    /// Peak resident megabytes.
    memory: f64,
}

struct Row {
    name: String,
    /// For each compiler, rflang first.
    costs: Vec<Cost>,
}

/// What all the programs cost with some flags.
struct Series<'a> {
    flags: &'a str,
    rows: Vec<Row>,
}

impl Row {
    /// To the best of the peers.
    fn ratio(&self, of: fn(&Cost) -> f64) -> f64 {
        of(&self.costs[0]) / self.costs[1..].iter().map(of).fold(f64::INFINITY, f64::min)
    }
}

impl Series<'_> {
    fn mean_ratio(&self, of: fn(&Cost) -> f64) -> f64 {
        (self.rows.iter().map(|row| row.ratio(of).ln()).sum::<f64>() / self.rows.len() as f64).exp()
    }
}

pub fn run(rflang: PathBuf, names: &[&str], flags: &str, rounds: u32) -> Result<()> {
    let compilers = compilers(rflang)?;
    compilers.iter().for_each(|compiler| println!("{}", compiler.version));
    let series = measure_all(&compilers, names, flags, rounds)?;
    println!("\nCompile at {flags}, wall seconds\n\n{}", report::table(&compilers, &series, |cost| cost.compile));
    println!("Peak memory, MB\n\n{}", report::table(&compilers, &series, |cost| cost.memory));
    println!("Run, CPU seconds\n\n{}", report::table(&compilers, &series, |cost| cost.run));
    Ok(())
}

/// Rewrites the run times in `docs/performance.md`, and its chart.
pub fn document(rflang: PathBuf, rounds: u32) -> Result<()> {
    let compilers = compilers(rflang)?;
    if compilers.len() <= PEERS.len() {
        return Err("the report needs gfortran and flang on PATH".into());
    }
    let series: Vec<_> =
        REPORTED_FLAGS.iter().map(|flags| measure_all(&compilers, &[], flags, rounds)).collect::<Result<_>>()?;
    let (page, text) = (root().join("docs/performance.md"), report::section(&compilers, &series, rounds));
    println!("{text}");
    fs::write(&page, report::replace_section(&fs::read_to_string(&page)?, &text)?)?;
    Ok(fs::write(page.with_extension("svg"), chart::draw(&series))?)
}

fn compilers(rflang: PathBuf) -> Result<Vec<Compiler>> {
    let peers =
        PEERS.iter().filter_map(|(name, commands)| Some((*name, commands.iter().find_map(|it| find_on_path(it))?)));
    let describe = |(name, path): (_, PathBuf)| {
        let version = runtime::run(Command::new(&path).arg("--version"))?;
        Ok(Compiler { name, path, version: version.lines().next().unwrap_or_default().to_owned() })
    };
    std::iter::once(("rflang", rflang)).chain(peers).map(describe).collect()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn measure_all<'a>(compilers: &[Compiler], names: &[&str], flags: &'a str, rounds: u32) -> Result<Series<'a>> {
    let mut sources: Vec<_> = fs::read_dir(root().join("bench"))?.flatten().map(|entry| entry.path()).collect();
    sources.retain(|path| path.extension().is_some_and(|suffix| suffix == "f" || suffix == "f90"));
    sources.retain(|path| names.is_empty() || names.iter().any(|name| stem(path).contains(name)));
    sources.sort();
    if sources.is_empty() {
        return Err("no program of bench/ has such a name".into());
    }
    let rows = sources.iter().map(|source| measure(source, compilers, flags, rounds)).collect::<Result<_>>()?;
    Ok(Series { flags, rows })
}

/// The compilers take turns, so that a busy moment of the machine does not fall on one of them.
fn measure(source: &Path, compilers: &[Compiler], flags: &str, rounds: u32) -> Result<Row> {
    let name = stem(source);
    eprintln!("Timing {name} at {flags}");
    let expected = fs::read_to_string(source.with_extension("out"))?;
    let (mut directories, mut costs) = (Vec::new(), Vec::new());
    for compiler in compilers {
        let directory = fresh_directory(&format!("bench/{}", compiler.name))?;
        let compile = |arguments: [&str; 3]| {
            let (start, mut command) = (Instant::now(), Command::new(&compiler.path));
            runtime::run(command.args(flags.split_whitespace()).args(arguments).current_dir(&directory))
                .map(|_| start.elapsed().as_secs_f64())
        };
        let seconds = compile(["-c", &source.to_string_lossy(), "-oprogram.o"])?;
        compile(["program.o", "-o", "program"])?;
        costs.push(Cost { compile: seconds, run: f64::INFINITY, memory: f64::INFINITY });
        directories.push(directory);
    }
    for _ in 0..rounds {
        for ((compiler, directory), cost) in compilers.iter().zip(&directories).zip(&mut costs) {
            let output = directory.join("output");
            let mut command = Command::new(directory.join("program"));
            let end = command.current_dir(directory).stdout(File::create(&output)?).spawn()?.wait4()?;
            if !end.status.success() || fs::read_to_string(output)? != expected {
                return Err(format!("{name} prints the wrong result when {} compiles it", compiler.name).into());
            }
            cost.run = cost.run.min((end.rusage.utime + end.rusage.stime).as_secs_f64());
            cost.memory = cost.memory.min(end.rusage.maxrss as f64 / f64::from(1 << 20));
        }
    }
    Ok(Row { name, costs })
}
