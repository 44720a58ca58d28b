//! Finds the differences that a program shows, and the smallest program that still shows one.

use std::path::{Path, PathBuf};

use super::Settings;
use super::compare::{Difference, Fault, Other, differences};
use super::level::Level;
use super::program::Program;
use super::toolchain::Toolchain;
use crate::Result;

pub struct Judge {
    compiler: Toolchain,
    peers: Vec<Toolchain>,
}

impl Judge {
    pub fn new(settings: &Settings, directory: &Path) -> Result<Judge> {
        let peer =
            |(number, peer): (usize, &PathBuf)| Toolchain::new(peer, &[], directory.join(format!("peer{number}")));
        Ok(Judge {
            compiler: Toolchain::new(&settings.compiler, &settings.flags, directory.join("rflang"))?,
            peers: settings.peers.iter().enumerate().map(peer).collect::<Result<_>>()?,
        })
    }

    pub fn examine(&self, program: &Program, level: &Level) -> Result<Vec<Difference>> {
        self.examine_with(program, Some(level), &self.peers)
    }

    fn examine_with(&self, program: &Program, level: Option<&Level>, peers: &[Toolchain]) -> Result<Vec<Difference>> {
        let reference = level.map_or_else(Level::unoptimised, Level::reference);
        let expected = match self.compiler.run_unoptimised(program, &reference)? {
            Ok(output) => output,
            Err(failure) => return Ok(vec![Difference { detail: format!("at -O0, {}", failure.detail), ..failure }]),
        };
        let mut found = disputes(program, &expected, peers)?;
        if let Some(level) = level {
            match self.compiler.run_optimised(program, level)? {
                Ok(actual) => found.extend(differences(program, &expected, &actual, Other::Optimised(level))),
                Err(failure) => found.push(failure),
            }
        }
        Ok(found)
    }

    /// Leaves out each part in turn, and keeps it out if the fault remains.
    pub fn shrink(&self, seed: u64, level: &Level, mut difference: Difference) -> Result<(Program, Difference)> {
        let (level, peers) =
            if difference.fault == Fault::NoPeerAgrees { (None, &self.peers[..]) } else { (Some(level), &[][..]) };
        let mut program = Program::new(seed, &[]);
        let mut omitted = Vec::new();
        let mut tried = Vec::new();
        while let Some(&part) = program.parts.iter().find(|part| !tried.contains(*part)) {
            tried.push(part);
            let smaller = Program::new(seed, &[&omitted[..], &[part]].concat());
            if difference.kernel.is_some_and(|number| smaller.kernels.iter().all(|kernel| kernel.number != number)) {
                continue;
            }
            if smaller.kernels_file() != program.kernels_file() || smaller.main_file() != program.main_file() {
                let is_same = |other: &Difference| other.fault == difference.fault && other.kernel == difference.kernel;
                let Some(same) = self.examine_with(&smaller, level, peers)?.into_iter().find(is_same) else { continue };
                difference = same;
            }
            omitted.push(part);
            program = smaller;
        }
        Ok((program, difference))
    }
}

/// The peers have faults of their own, so each is asked only about the kernels that those before it dispute.
fn disputes(program: &Program, expected: &str, peers: &[Toolchain]) -> Result<Vec<Difference>> {
    let mut disputed = program.only(|kernel| !kernel.needs_short_circuits);
    let mut found = Vec::new();
    for peer in peers {
        if disputed.kernels.is_empty() {
            break;
        }
        found = answer(peer, &disputed, expected)?;
        disputed = disputed.only(|kernel| found.iter().any(|difference| difference.kernel == Some(kernel.number)));
    }
    Ok(found)
}

/// If the peer fails on the program, it gets the kernels one by one.
fn answer(peer: &Toolchain, program: &Program, expected: &str) -> Result<Vec<Difference>> {
    let found = match (peer.run_unoptimised(program, &Level::unoptimised())?, &program.kernels[..]) {
        (Ok(actual), _) => differences(program, expected, &actual, Other::Peer),
        (Err(failure), [kernel]) => vec![Difference { kernel: Some(kernel.number), ..failure }],
        (Err(_), kernels) => {
            let alone = |number| answer(peer, &program.only(|kernel| kernel.number == number), expected);
            return Ok(kernels.iter().map(|kernel| alone(kernel.number)).collect::<Result<Vec<_>>>()?.concat());
        }
    };
    let blame = |difference: Difference| Difference {
        fault: Fault::NoPeerAgrees,
        detail: format!("with {}, {}: {}", peer.compiler.display(), difference.fault, difference.detail),
        ..difference
    };
    Ok(found.into_iter().map(blame).collect())
}
