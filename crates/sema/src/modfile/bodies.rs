//! The last part of a module file of format `v2`: code for its users to inline.

use std::collections::HashMap;

use super::header::{self, Fault, checksum};
use super::{ModuleFile, UsedModule};

pub(super) const MARK: &str = "!rflang-bodies";

/// The texts are in the compiler's IR, which this crate does not read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bodies {
    /// One line that names the compiler and the options under which they hold.
    pub dialect: String,
    /// The symbol to which a user of them must refer.
    pub mark: String,
    /// Each symbol, and its text.
    pub procedures: Vec<(String, String)>,
}

/// Adds to each file the bodies that `bodies_of` gives. The users of a module may inline from the modules that it needs,
/// so its file also changes with their bodies.
pub fn append_bodies(files: &mut [ModuleFile], used: &[UsedModule], bodies_of: impl Fn(&ModuleFile) -> Option<Bodies>) {
    let mut sums: HashMap<String, u64> = used.iter().filter_map(|it| Some((it.stem.clone(), it.bodies_sum?))).collect();
    for file in files {
        let mut rest = String::new();
        for (need, sum) in file.needs.iter().filter_map(|need| Some((need, sums.get(need)?))) {
            rest += &format!("!follows {need} {sum:016x}\n");
        }
        if let Some(Bodies { dialect, mark, procedures }) = bodies_of(file) {
            rest += &format!("!dialect {dialect}\n!mark {mark}\n");
            for (symbol, text) in procedures {
                rest += &format!("!procedure {symbol}\n");
                rest.extend(text.lines().map(|line| format!("!| {line}\n")));
            }
        }
        if !rest.is_empty() {
            let sum = checksum(rest.as_bytes());
            sums.insert(file.stem.clone(), sum);
            header::announce_bodies(&mut file.text);
            file.text.extend(format!("{MARK} {} {sum:016x}\n{rest}", rest.len()).bytes());
        }
    }
}

/// Gives the checksum too.
pub(super) fn parse(text: &[u8]) -> Result<(Bodies, u64), Fault> {
    let (first, rest) = str::from_utf8(text).map_err(|_| Fault::Damaged)?.split_once('\n').ok_or(Fault::Truncated)?;
    let sum = checksum(rest.as_bytes());
    if first != format!("{MARK} {} {sum:016x}", rest.len()) {
        let length = first.split(' ').nth(1).and_then(|length| length.parse::<usize>().ok());
        return Err(if length.is_some_and(|length| length > rest.len()) { Fault::Truncated } else { Fault::Damaged });
    }
    let mut bodies = Bodies::default();
    for line in rest.lines() {
        match line.split_once(' ').ok_or(Fault::Damaged)? {
            ("!follows", _) => {}
            ("!dialect", dialect) => dialect.clone_into(&mut bodies.dialect),
            ("!mark", mark) => mark.clone_into(&mut bodies.mark),
            ("!procedure", symbol) => bodies.procedures.push((symbol.to_owned(), String::new())),
            ("!|", line) => bodies.procedures.last_mut().ok_or(Fault::Damaged)?.1.extend([line, "\n"]),
            _ => return Err(Fault::Damaged),
        }
    }
    Ok((bodies, sum))
}
