//! A bar chart of run times relative to the faster peer, as SVG.

use super::Series;

const COLOURS: [&str; 2] = ["#1f6fb2", "#e08a1e"];
/// In pixels.
const LEFT: f64 = 220.0;
const TOP: f64 = 56.0;
const BAR: f64 = 11.0;
const GAP: f64 = 8.0;
/// The length of a bar whose ratio is one.
const UNIT: f64 = 420.0;

fn label(x: f64, y: f64, anchor: &str, size: u8, text: &str) -> String {
    format!("<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}' font-size='{size}'>{text}</text>\n")
}

fn bar(x: f64, y: f64, length: f64, colour: &str) -> String {
    format!("<rect x='{x:.0}' y='{y:.0}' width='{length:.0}' height='{BAR}' fill='{colour}'/>\n")
}

pub fn draw(all: &[Series]) -> String {
    let names: Vec<_> = all[0].rows.iter().map(|row| &*row.name).chain(["Geometric mean"]).collect();
    let ratios = |series: &Series| -> Vec<f64> {
        series.rows.iter().map(|row| row.ratio(|cost| cost.run)).chain([series.mean_ratio(|cost| cost.run)]).collect()
    };
    let longest = all.iter().flat_map(ratios).fold(1.0, f64::max);
    let pitch = BAR * all.len() as f64 + GAP;
    let (width, bottom) = (LEFT + UNIT * longest + 50.0, TOP + pitch * names.len() as f64);

    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width:.0}' height='{:.0}' font-family='sans-serif'>\n\
         <rect width='100%' height='100%' fill='white'/>\n",
        bottom + 24.0
    );
    svg += &label(LEFT, 20.0, "start", 13, "Run time over that with the faster of gfortran and flang");
    for tick in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (x, colour) = (LEFT + UNIT * tick, if tick == 1.0 { "black" } else { "#ddd" });
        svg += &format!("<path d='M{x} {}V{bottom}' stroke='{colour}'/>\n", TOP - GAP / 2.0);
        svg += &label(x, bottom + 14.0, "middle", 11, &tick.to_string());
    }
    for (row, name) in names.iter().enumerate() {
        svg += &label(LEFT - GAP, TOP + pitch * (row as f64 + 0.5), "end", 12, name);
    }
    for (index, (series, colour)) in all.iter().zip(COLOURS).enumerate() {
        let key = LEFT + 80.0 * index as f64;
        svg += &(bar(key, 31.0, BAR, colour) + &label(key + 16.0, 41.0, "start", 12, series.flags));
        for (row, ratio) in ratios(series).into_iter().enumerate() {
            let y = TOP + pitch * row as f64 + BAR * index as f64;
            svg += &bar(LEFT, y, UNIT * ratio, colour);
            svg += &label(LEFT + UNIT * ratio + 4.0, y + BAR - 2.0, "start", 10, &format!("{ratio:.2}"));
        }
    }
    svg + "</svg>\n"
}
