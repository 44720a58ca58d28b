//! The time that each phase takes, for `-ftime-report`.

use std::fmt::Write;
use std::time::{Duration, Instant};

pub(crate) struct Timer {
    last: Instant,
    phases: Vec<(&'static str, Duration)>,
}

impl Timer {
    pub fn start() -> Timer {
        Timer { last: Instant::now(), phases: Vec::new() }
    }

    /// Gives the time since the last call to `phase`.
    pub fn lap(&mut self, phase: &'static str) {
        let earlier = std::mem::replace(&mut self.last, Instant::now());
        match self.phases.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, time)) => *time += self.last - earlier,
            None => self.phases.push((phase, self.last - earlier)),
        }
    }

    pub fn report(&self, input: &str) -> String {
        let total: Duration = self.phases.iter().map(|(_, time)| *time).sum();
        let mut text = format!("Time report for {input}\n");
        for (phase, time) in self.phases.iter().chain([&("Total", total)]) {
            let share = 100.0 * time.div_duration_f64(total);
            let _ = writeln!(text, "  {phase:<22} {:>10.3} ms {share:>5.1}%", 1e3 * time.as_secs_f64());
        }
        text
    }
}
