//! Random array programs, whose output must not depend on the compiler or on its options.

mod expression;
mod statement;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;

/// Programs are linked together, since linking one takes longer than compiling it.
const PROGRAMS_PER_FILE: usize = 50;

/// Compares `-O0` with `-O2` and with the peers. The peers have faults of their own, so each is asked only about the
/// programs on which those before it disagree. A program with a difference is kept.
pub fn run(compiler: &Path, peers: &[PathBuf], seeds: Range<u64>) -> Result<()> {
    let directory = crate::fresh_directory(&format!("arrays/{}", seeds.start))?;
    let seeds: Vec<u64> = seeds.collect();
    let (mut differences, mut confirmed) = (0, vec![0; peers.len()]);
    for batch in seeds.chunks(PROGRAMS_PER_FILE) {
        let mut report = |seed: u64, problem: &str| {
            let source = directory.join(format!("{seed}.f90"));
            println!("{}: {problem}", source.display());
            differences += 1;
            fs::write(source, statement::file(&[seed]))
        };
        let [plain, optimized] = ["-O0", "-O2"].map(|level| outputs(compiler, level, batch, &directory));
        let mut disputed = Vec::new();
        for ((&seed, plain), optimized) in batch.iter().zip(plain?).zip(optimized?) {
            match plain.zip(optimized) {
                None => report(seed, "it does not compile and run")?,
                Some((plain, optimized)) if plain != optimized => report(seed, "-O0 and -O2 differ")?,
                Some((output, _)) => disputed.push((seed, output)),
            }
        }
        for (peer, count) in peers.iter().zip(&mut confirmed) {
            let asked: Vec<u64> = disputed.iter().map(|(seed, _)| *seed).collect();
            let mut answers = outputs(peer, "-O0", &asked, &directory)?.into_iter();
            disputed.retain(|(_, output)| answers.next().flatten().as_ref() != Some(output));
            *count += asked.len() - disputed.len();
        }
        for (seed, _) in disputed.into_iter().filter(|_| !peers.is_empty()) {
            report(seed, "no peer agrees")?;
        }
    }
    for (peer, count) in peers.iter().zip(confirmed) {
        println!("{count} confirmed by {}", peer.display());
    }
    println!("{} programs, {differences} with a difference", seeds.len());
    if differences == 0 { Ok(()) } else { Err("the outputs differ".into()) }
}

/// What each program prints. None for one that does not compile or that fails.
fn outputs(compiler: &Path, level: &str, seeds: &[u64], directory: &Path) -> Result<Vec<Option<Vec<u8>>>> {
    if seeds.is_empty() {
        return Ok(Vec::new());
    }
    let (source, program) = (directory.join("batch.f90"), directory.join("batch"));
    fs::write(&source, statement::file(seeds))?;
    // A compiler looks for module files in the current directory first, so that must be the one it writes to.
    let is_path = compiler.components().count() > 1;
    let mut command = Command::new(if is_path { std::path::absolute(compiler)? } else { compiler.into() });
    command.current_dir(directory).args([level, "batch.f90", "-o", "batch"]).stderr(Stdio::null());
    let status = command.status().map_err(|error| format!("cannot run {}: {error}", compiler.display()))?;
    if !status.success() {
        if seeds.len() == 1 {
            return Ok(vec![None]);
        }
        let (first, second) = seeds.split_at(seeds.len() / 2);
        return Ok([outputs(compiler, level, first, directory)?, outputs(compiler, level, second, directory)?].concat());
    }
    let run = |seed: &u64| {
        let result = Command::new(&program).arg(seed.to_string()).output()?;
        Ok(result.status.success().then_some(result.stdout))
    };
    seeds.iter().map(run).collect()
}
