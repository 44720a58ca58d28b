//! How many teams and threads run a kernel.

use abi::device::BLOCK;
use abi::offload::Demand;

use crate::system::process;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub teams: i64,
    /// In each team.
    pub threads: i64,
}

/// The threads that a GPU runs in step.
const WARP: i64 = 32;
/// Enough threads to keep a large GPU's memory busy.
const FULL_DEVICE: i64 = 1 << 17;
/// The numbers of teams and threads are default integers.
const MOST_THREADS: i64 = 1 << 30;
/// What CUDA starts with.
const USUAL_HEAP: i64 = 8 << 20;
/// Each thread combines its results with atomic operations, which wait for each other.
const MOST_REDUCED: i64 = 8 * FULL_DEVICE;

fn known(number: i64) -> Option<i64> {
    (number > 0).then_some(number)
}

fn heap_size() -> i64 {
    process::var_os("LIBOMPTARGET_HEAP_SIZE").and_then(|bytes| bytes.to_str()?.parse().ok()).unwrap_or(USUAL_HEAP)
}

fn rounded_up(number: i64, unit: i64) -> i64 {
    (number - 1) / unit + 1
}

/// Each thread gets one iteration, unless threads are costly. `settings` are the user's for all kernels, or zeros.
pub fn choose(demand: &Demand, settings: Grid) -> Grid {
    let for_heap = known(demand.heap_bytes).map(|bytes| heap_size() / 2 / bytes);
    let for_reductions = known(demand.reduced_bytes).map(|bytes| (MOST_REDUCED / bytes).max(BLOCK));
    let most = for_heap.into_iter().chain(for_reductions).fold(MOST_THREADS, i64::min).max(1);
    let teams = known(demand.teams).or(known(settings.teams)).map(|teams| teams.min(MOST_THREADS));

    let iterations = known(demand.thread_iterations).map(|count| count.min(MOST_THREADS));
    let useful = iterations.map_or(FULL_DEVICE, |count| rounded_up(count, WARP) * WARP);
    let usual = if teams == Some(1) { useful } else { useful.min(BLOCK) };
    let threads = known(demand.threads).or(known(settings.threads)).unwrap_or(usual);
    let threads = threads.min(most / teams.unwrap_or(1)).max(1);

    let useful = match demand.is_composite {
        0 => known(demand.team_iterations),
        _ => iterations.map(|count| rounded_up(count, threads)),
    };
    let usual = useful.unwrap_or(FULL_DEVICE / threads).min(most / threads).max(1);
    Grid { teams: teams.unwrap_or(usual), threads }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn composite(iterations: i64) -> Demand {
        Demand { thread_iterations: iterations, is_composite: 1, ..Demand::default() }
    }

    #[test]
    fn each_iteration_gets_a_thread() {
        assert_eq!(choose(&composite(1000), Grid::default()), Grid { teams: 4, threads: 256 });
        assert_eq!(choose(&composite(10), Grid::default()), Grid { teams: 1, threads: 32 });
        assert_eq!(choose(&composite(i64::MAX), Grid::default()), Grid { teams: 1 << 22, threads: 256 });
    }

    #[test]
    fn costly_threads_are_fewer() {
        let reducing = Demand { reduced_bytes: 8, ..composite(1 << 25) };
        assert_eq!(choose(&reducing, Grid::default()), Grid { teams: 512, threads: 256 });
        let allocating = Demand { heap_bytes: 3 << 20, ..composite(1000) };
        assert_eq!(choose(&allocating, Grid::default()), Grid { teams: 1, threads: 1 });
    }

    #[test]
    fn clauses_come_before_settings() {
        let settings = Grid { teams: 5, threads: 6 };
        assert_eq!(choose(&composite(1000), settings), settings);
        assert_eq!(
            choose(&Demand { teams: 7, threads: 3, ..composite(1000) }, settings),
            Grid { teams: 7, threads: 3 }
        );
    }
}
