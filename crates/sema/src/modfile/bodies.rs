//! The part of a module file with code for its users to inline.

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

pub(super) fn compose(Bodies { dialect, mark, procedures }: &Bodies) -> Vec<u8> {
    let mut part = format!("!dialect {dialect}\n!mark {mark}\n");
    for (symbol, text) in procedures {
        part += &format!("!procedure {symbol}\n");
        part.extend(text.lines().map(|line| format!("!| {line}\n")));
    }
    part.into_bytes()
}

pub(super) fn parse(part: &[u8]) -> Option<Bodies> {
    let mut bodies = Bodies::default();
    for line in str::from_utf8(part).ok()?.lines() {
        match line.split_once(' ')? {
            ("!dialect", dialect) => dialect.clone_into(&mut bodies.dialect),
            ("!mark", mark) => mark.clone_into(&mut bodies.mark),
            ("!procedure", symbol) => bodies.procedures.push((symbol.to_owned(), String::new())),
            ("!|", line) => bodies.procedures.last_mut()?.1.extend([line, "\n"]),
            _ => return None,
        }
    }
    Some(bodies)
}
