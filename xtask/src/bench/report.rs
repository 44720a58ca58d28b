//! The measurements as Markdown.

use super::{Compiler, Cost, Row, Series};
use crate::Result;

const BEGIN: &str = "<!-- `cargo xtask bench --document` writes from here -->\n";
const END: &str = "<!-- to here -->\n";

/// The columns are aligned, so it also serves in a terminal.
pub fn table(compilers: &[Compiler], series: &Series, of: fn(&Cost) -> f64) -> String {
    let has_peers = compilers.len() > 1;
    let line = |first: &str, cells: Vec<String>, ratio: String| {
        let cells = cells.into_iter().chain(has_peers.then_some(ratio));
        format!("| {first:32} |{}\n", cells.map(|cell| format!(" {cell:>8} |")).collect::<String>())
    };
    let each = |text: &str| vec![text.to_owned(); compilers.len()];
    let mut text = line("Program", compilers.iter().map(|compiler| compiler.name.to_owned()).collect(), "Ratio".into());
    text += &line("---", each("---:"), "---:".into());
    for row in &series.rows {
        let cells = row.costs.iter().map(|cost| format!("{:.2}", of(cost))).collect();
        text += &line(&format!("`{}`", row.name), cells, format!("{:.2}", row.ratio(of)));
    }
    if has_peers {
        text += &line("Geometric mean", each(""), format!("**{:.2}**", series.mean_ratio(of)));
    }
    text
}

fn processor() -> String {
    let description = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = description.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(": ")?.1));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{cores} cores of {}", model.unwrap_or(std::env::consts::ARCH))
}

/// The number in a line such as `GNU Fortran (Debian 12.2.0-14) 12.2.0`.
fn version_number(line: &str) -> &str {
    let is_number = |word: &&str| word.contains('.') && word.chars().all(|it| it.is_ascii_digit() || it == '.');
    line.split_whitespace().find(is_number).unwrap_or(line)
}

/// The first peer is gfortran.
pub fn section(compilers: &[Compiler], all: &[Series], rounds: u32) -> String {
    let peers: Vec<_> =
        compilers[1..].iter().map(|it| format!("{} {}", it.name, version_number(&it.version))).collect();
    let mut text = format!(
        "CPU seconds, the best of {rounds} runs on {}, beside {}.\nThe ratio is to the faster of the two.\n",
        processor(),
        peers.join(" and "),
    );
    for series in all {
        text += &format!("\n### `{}`\n\n{}", series.flags, table(compilers, series, |cost| cost.run));
        let ratio = |row: &Row| row.costs[0].memory / row.costs[1].memory;
        if let Some(row) = series.rows.iter().max_by(|a, b| ratio(a).total_cmp(&ratio(b))) {
            let [ours, theirs] = [0, 1].map(|index| row.costs[index].memory);
            let (ratio, name) = (ratio(row), &row.name);
            text += &format!(
                "\nPeak memory is at most {ratio:.2} of that with gfortran (`{name}`, {ours:.1} MB and {theirs:.1} MB).\n"
            );
        }
    }
    text
}

pub fn replace_section(page: &str, section: &str) -> Result<String> {
    let parts = page.split_once(BEGIN).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
    let (before, after) = parts.ok_or("docs/performance.md has lost the comments around its run times")?;
    Ok(format!("{before}{BEGIN}{section}{END}{after}"))
}
