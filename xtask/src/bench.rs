//! Times compiling and running the programs of `bench/`, beside the other compilers that are installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::{Result, find_on_path, fresh_directory, root, runtime};

/// Of each group, the first that is installed.
const PEERS: [&[&str]; 2] = [&["gfortran"], &["flang-22", "flang", "flang-new"]];
const NAME_WIDTH: usize = 32;

/// The best times, in seconds, of each compiler on one program.
struct Row {
    name: String,
    compile: Vec<f64>,
    run: Vec<f64>,
}

pub fn run(rflang: PathBuf, names: &[&str], flags: &str, rounds: u32) -> Result<()> {
    let mut sources: Vec<_> = fs::read_dir(root().join("bench"))?.flatten().map(|entry| entry.path()).collect();
    sources.retain(|path| path.extension().is_some_and(|suffix| suffix == "f" || suffix == "f90"));
    sources.retain(|path| names.is_empty() || names.iter().any(|name| stem(path).contains(name)));
    sources.sort();
    if sources.is_empty() {
        return Err("no program of bench/ has such a name".into());
    }

    let peers = PEERS.iter().filter_map(|names| names.iter().find_map(|name| find_on_path(name)));
    let compilers: Vec<_> = std::iter::once(rflang).chain(peers).collect();
    for compiler in &compilers {
        let version = runtime::run(Command::new(compiler).arg("--version"))?;
        println!("{}", version.lines().next().unwrap_or_default());
    }
    let rows = sources.iter().map(|source| measure(source, &compilers, flags, rounds)).collect::<Result<Vec<_>>>()?;
    print_table(&format!("Compile at {flags}, seconds"), &compilers, &rows, |row| &row.compile);
    print_table("Run, seconds", &compilers, &rows, |row| &row.run);
    Ok(())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The compilers take turns, so that a busy moment of the machine does not fall on one of them.
fn measure(source: &Path, compilers: &[PathBuf], flags: &str, rounds: u32) -> Result<Row> {
    let name = stem(source);
    eprintln!("Timing {name}");
    let expected = fs::read_to_string(source.with_extension("out"))?;
    let unmeasured = vec![f64::INFINITY; compilers.len()];
    let mut row = Row { name, compile: unmeasured.clone(), run: unmeasured };
    for _ in 0..rounds {
        for (index, compiler) in compilers.iter().enumerate() {
            let directory = fresh_directory("bench")?;
            let compile = |arguments: [&str; 3]| {
                timed(Command::new(compiler).args(flags.split_whitespace()).args(arguments).current_dir(&directory))
            };
            let (seconds, _) = compile(["-c", &source.to_string_lossy(), "-oprogram.o"])?;
            row.compile[index] = row.compile[index].min(seconds);
            compile(["program.o", "-o", "program"])?;
            let (seconds, output) = timed(Command::new(directory.join("program")).current_dir(&directory))?;
            if output != expected {
                return Err(format!("{} prints the wrong result when {} compiles it", row.name, stem(compiler)).into());
            }
            row.run[index] = row.run[index].min(seconds);
        }
    }
    Ok(row)
}

fn timed(command: &mut Command) -> Result<(f64, String)> {
    let start = Instant::now();
    runtime::run(command).map(|output| (start.elapsed().as_secs_f64(), output))
}

fn print_table(title: &str, compilers: &[PathBuf], rows: &[Row], times: fn(&Row) -> &[f64]) {
    let has_peers = compilers.len() > 1;
    let names: String = compilers.iter().map(|compiler| format!("{:>10}", stem(compiler))).collect();
    println!("\n{title:NAME_WIDTH$}{names}{}", if has_peers { "     ratio" } else { "" });
    let ratio = |row: &Row| times(row)[0] / times(row)[1..].iter().copied().fold(f64::INFINITY, f64::min);
    for row in rows {
        let cells: String = times(row).iter().map(|seconds| format!("{seconds:10.3}")).collect();
        let last = if has_peers { format!("{:10.2}", ratio(row)) } else { String::new() };
        println!("{:NAME_WIDTH$}{cells}{last}", row.name);
    }
    if has_peers {
        let mean = (rows.iter().map(|row| ratio(row).ln()).sum::<f64>() / rows.len() as f64).exp();
        println!("rflang takes {mean:.2} of the time of the fastest other compiler (geometric mean)");
    }
}
