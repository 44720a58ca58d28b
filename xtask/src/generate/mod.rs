//! Random valid programs, whose values and exceptions must not depend on the compiler or on its options.
//!
//! `family` and `expression` fill a `kernel`, drawing on `choices`, and several kernels make a `program`. The `judge` has
//! a `toolchain` build it at `-O0` and at a `level`, and then has `compare` apply the tolerances from `estimate`.

mod choices;
mod compare;
mod estimate;
mod expression;
mod family;
mod judge;
mod kernel;
mod level;
mod program;
mod toolchain;
mod value;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use compare::Difference;
use judge::Judge;
use level::Level;
use program::Program;

use crate::Result;

pub struct Settings {
    pub compiler: PathBuf,
    /// For every command of that compiler.
    pub flags: Vec<String>,
    pub peers: Vec<PathBuf>,
    pub seeds: Range<u64>,
    pub jobs: u64,
    /// How many faults are shrunk, since each takes as long as dozens of programs.
    pub most_shrunk: u64,
}

/// What the threads share.
struct Campaign<'a> {
    settings: &'a Settings,
    directory: PathBuf,
    next_seed: AtomicU64,
    faults: AtomicU64,
    faulty_programs: AtomicU64,
}

pub fn run(settings: &Settings) -> Result<()> {
    let campaign = &Campaign {
        settings,
        directory: crate::fresh_directory(&format!("generated/from-{}", settings.seeds.start))?,
        next_seed: AtomicU64::new(settings.seeds.start),
        faults: AtomicU64::new(0),
        faulty_programs: AtomicU64::new(0),
    };
    thread::scope(|scope| {
        let start = |job| scope.spawn(move || campaign.work(job).map_err(|error| error.to_string()));
        let threads: Vec<_> = (0..settings.jobs).map(start).collect();
        threads.into_iter().try_for_each(|thread| thread.join().unwrap_or(Err("the generator has failed".into())))
    })?;
    let faulty = campaign.faulty_programs.load(Ordering::Relaxed);
    println!("{} programs, {faulty} with a difference", settings.seeds.end - settings.seeds.start);
    if faulty == 0 { Ok(()) } else { Err("the builds differ".into()) }
}

impl Campaign<'_> {
    fn work(&self, job: u64) -> Result<()> {
        let judge = Judge::new(self.settings, &self.directory.join(format!("job{job}")))?;
        loop {
            let seed = self.next_seed.fetch_add(1, Ordering::Relaxed);
            if seed >= self.settings.seeds.end {
                return Ok(());
            }
            let level = Level::of(seed);
            let mut found = judge.examine(&Program::new(seed, &[]), &level)?;
            // One of each fault is enough for a kernel.
            found.sort_by_key(|difference| (difference.kernel, difference.fault as u8));
            found.dedup_by_key(|difference| (difference.kernel, difference.fault));
            self.faulty_programs.fetch_add(u64::from(!found.is_empty()), Ordering::Relaxed);
            for (number, difference) in found.into_iter().enumerate() {
                self.report(&judge, seed, &level, difference, &self.directory.join(format!("{seed}-{}", number + 1)))?;
            }
        }
    }

    fn report(&self, judge: &Judge, seed: u64, level: &Level, difference: Difference, place: &Path) -> Result<()> {
        let (program, difference) = match self.faults.fetch_add(1, Ordering::Relaxed) < self.settings.most_shrunk {
            true => judge.shrink(seed, level, difference)?,
            false => (Program::new(seed, &[]), difference),
        };
        toolchain::keep(&program, level, &self.settings.flags, place)?;
        let processor = if level.is_older_processor { " on an older processor" } else { "" };
        let kernel = difference.kernel.map_or(String::new(), |number| format!(", kernel {number}"));
        println!(
            "seed {seed}{kernel}, {}{processor}: {}: {}\n    sh {} {}",
            level.options.join(" "),
            difference.fault,
            difference.detail,
            place.join("reproduce.sh").display(),
            self.settings.compiler.display()
        );
        Ok(())
    }
}

fn join(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
