//! Random array programs, whose output must not depend on the compiler or on its options.

mod expression;
mod statement;

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use crate::Result;

/// Programs are linked together, since linking one takes longer than compiling it.
const PROGRAMS_PER_FILE: usize = 25;

/// Compares `-O0`, `-O2` and any peer on the programs of these seeds. A file with a difference is kept.
pub fn run(compiler: &Path, peer: Option<&Path>, seeds: Range<u64>) -> Result<()> {
    let directory = crate::fresh_directory(&format!("arrays/{}", seeds.start))?;
    let seeds: Vec<u64> = seeds.collect();
    let mut differences = 0;
    for batch in seeds.chunks(PROGRAMS_PER_FILE) {
        let source = directory.join(format!("{}.f90", batch[0]));
        fs::write(&source, statement::file(batch))?;
        let expected = output(compiler, "-O0", &source)?;
        let before = differences;
        for (other, level) in [(compiler, "-O2")].into_iter().chain(peer.map(|peer| (peer, "-O0"))) {
            for place in first_differences(&expected, &output(other, level, &source)?) {
                println!("{}: {place} differs with {} {level}", source.display(), other.display());
                differences += 1;
            }
        }
        if differences == before {
            fs::remove_file(&source)?;
        }
    }
    println!("{} programs, {differences} differences", seeds.len());
    if differences == 0 { Ok(()) } else { Err("the outputs differ".into()) }
}

fn output(compiler: &Path, level: &str, source: &Path) -> Result<String> {
    let (directory, program) = (source.parent().unwrap_or(source), source.with_file_name("program"));
    crate::execute(
        Command::new(compiler).args([level, "-w", "-J"]).arg(directory).arg(source).arg("-o").arg(&program),
    )?;
    let result = Command::new(&program).output()?;
    let ending = if result.status.success() { String::new() } else { format!("end {}:\n", result.status) };
    Ok(String::from_utf8_lossy(&result.stdout).into_owned() + &ending)
}

/// Each line is `SEED STATEMENT: VALUES`. After its first difference, a program has nothing more to tell.
fn first_differences(expected: &str, found: &str) -> Vec<String> {
    let (expected, found): (Vec<&str>, Vec<&str>) = (expected.lines().collect(), found.lines().collect());
    let mut seen = BTreeSet::new();
    let pairs = expected.iter().zip(&found).filter(|(expected, found)| expected != found);
    let places = pairs.filter_map(|(line, _)| line.split_once(':')?.0.split_once(' '));
    let mut differences: Vec<String> = places
        .filter(|(seed, _)| seen.insert(*seed))
        .map(|(seed, statement)| format!("statement {statement} of program {seed}"))
        .collect();
    if expected.len() != found.len() || expected.last().is_none_or(|last| last.starts_with("end")) {
        differences.push("the way the file ends".to_owned());
    }
    differences
}
