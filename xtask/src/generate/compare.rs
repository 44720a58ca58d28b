//! Compares what two builds of a program print.
//!
//! A line `kernel N` starts the output of each kernel. Every other line is a name and its values.

use std::fmt;

use super::kernel::Finished;
use super::level::Level;
use super::program::Program;

/// Fast maths rewrites formulas in ways that the estimates do not follow, such as `exp(a) * exp(b)` to `exp(a + b)`.
const FAST_MATH_ALLOWANCE: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    DoesNotCompile,
    DoesNotRun,
    WrongValue,
    FalseException,
    NoPeerAgrees,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Fault::DoesNotCompile => "does not compile",
            Fault::DoesNotRun => "does not run",
            Fault::WrongValue => "wrong value",
            Fault::FalseException => "false exception",
            Fault::NoPeerAgrees => "no peer agrees",
        })
    }
}

#[derive(Clone)]
pub struct Difference {
    pub fault: Fault,
    /// None if the whole program fails.
    pub kernel: Option<usize>,
    pub detail: String,
}

/// What is compared with the unoptimised build.
#[derive(Clone, Copy)]
pub enum Other<'a> {
    Optimised(&'a Level),
    Peer,
}

pub fn differences(program: &Program, expected: &str, actual: &str, other: Other) -> Vec<Difference> {
    let mut found = Vec::new();
    for kernel in &program.kernels {
        let mut note = |fault, detail| found.push(Difference { fault, kernel: Some(kernel.number), detail });
        let expected = lines_of(kernel, expected);
        let actual = lines_of(kernel, actual);
        if expected.len() != actual.len() {
            note(Fault::WrongValue, format!("{} lines, not {}", actual.len(), expected.len()));
            continue;
        }
        for (expected, actual) in expected.iter().zip(&actual) {
            if expected.first() != Some(&"flags") {
                if let Some(detail) = wrong_value(kernel, expected, actual, other) {
                    note(Fault::WrongValue, detail);
                }
            } else if matches!(other, Other::Optimised(level) if !level.is_fast_math())
                && let Some(flag) = actual.iter().find(|flag| !expected.contains(flag))
            {
                note(Fault::FalseException, (*flag).to_owned());
            }
        }
    }
    found
}

/// The words of each line that the kernel has printed.
fn lines_of<'a>(kernel: &Finished, output: &'a str) -> Vec<Vec<&'a str>> {
    let heading = format!("kernel {}", kernel.number);
    let lines = output.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| !line.starts_with("kernel ")).map(|line| line.split_whitespace().collect()).collect()
}

fn wrong_value(kernel: &Finished, expected: &[&str], actual: &[&str], other: Other) -> Option<String> {
    let name = expected.first().copied().unwrap_or_default();
    if expected.len() != actual.len() {
        return Some(format!(
            "{name} has {} values, not {}",
            actual.len().saturating_sub(1),
            expected.len().saturating_sub(1)
        ));
    }
    let tolerance = tolerance(kernel, name, other);
    let position = (0..expected.len()).find(|&position| !agree(expected[position], actual[position], tolerance))?;
    Some(format!(
        "value {position} of {name} is {}, not {} (tolerance {tolerance:.1e})",
        actual[position], expected[position]
    ))
}

fn tolerance(kernel: &Finished, name: &str, other: Other) -> f64 {
    let Some((_, estimate)) = kernel.estimates.iter().find(|(known, _)| known == name) else { return 0.0 };
    // Each of the two results may be off, in opposite directions.
    let apart = 2.0 * estimate.error;
    match other {
        Other::Optimised(level) if estimate.is_determined && level.keeps_roundings(kernel.has_directed_rounding) => 0.0,
        Other::Optimised(level) if level.is_fast_math() => FAST_MATH_ALLOWANCE * apart,
        _ => apart,
    }
}

/// No program should print an infinity or a NaN, so those agree with nothing.
fn agree(expected: &str, actual: &str, tolerance: f64) -> bool {
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        // MAX and MIN may give either zero.
        (Ok(a), Ok(b)) if tolerance > 0.0 || a == 0.0 || !a.is_finite() => (a - b).abs() <= tolerance,
        // The text has more digits than a double precision number.
        _ => expected == actual,
    }
}
