//! Finds the intrinsic procedures, options and warnings that no test under `test/` uses.

use std::collections::BTreeSet;
use std::fs;

use options::Tool;

use super::read_files;
use crate::{Result, root};

pub fn faults() -> Result<Vec<String>> {
    let tests: String = read_files(&root().join("test"))?.into_iter().map(|(_, text)| text + "\n").collect();
    let mut faults = Vec::new();

    let called = called_names(&tests);
    let intrinsics = fold::reference::all_names().map(|named| named.name());
    faults.extend(intrinsics.filter(|&name| !called.contains(name)).map(|name| format!("no test calls '{name}'")));

    let given = given_options(&tests);
    let options = options::all_spellings().filter(|row| !given.contains(row));
    faults.extend(options.map(|row| format!("no test's command has the option '{}'", row[0])));

    let warnings = warning_names()?.into_iter().map(|name| format!("[-W{name}]"));
    faults
        .extend(warnings.filter(|tag| !tests.contains(tag)).map(|tag| format!("no test expects a message with {tag}")));
    Ok(faults)
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The names that follow CALL or come before a parenthesis, outside comments.
fn called_names(tests: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for line in tests.to_lowercase().lines().filter(|line| !line.trim_start().starts_with('!')) {
        let before_parentheses = line.rsplit('(').skip(1).filter_map(|it| it.rsplit(|c| !is_in_name(c)).next());
        let after_calls = line.split("call ").skip(1).filter_map(|it| it.split(|c| !is_in_name(c)).next());
        names.extend(before_parentheses.chain(after_calls).map(str::to_owned));
    }
    names
}

/// The rows of the option table that the commands of the tests use.
fn given_options(tests: &str) -> Vec<&'static [&'static str]> {
    let commands = tests.lines().filter(|line| line.contains("RUN:") || line.contains("DEFINE:"));
    let words: BTreeSet<_> = commands.flat_map(|line| line.split([' ', '\'', '"'])).collect();
    let rows = |word| [Tool::Driver, Tool::Fc1].map(|tool| options::spellings_of(tool, word));
    words.into_iter().filter(|word| word.starts_with('-')).flat_map(rows).flatten().collect()
}

/// The names that the compiler's source gives its messages, and those that the manual lists.
fn warning_names() -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for (_, text) in read_files(&root().join("crates"))? {
        for constructor in ["warning(", "portability(", "extension("] {
            let literals = text.split(constructor).skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"'));
            names.extend(literals.filter_map(|rest| Some(rest.split_once("\",")?.0.to_owned())));
        }
    }
    let manual = fs::read_to_string(root().join("docs/diagnostics.md"))?;
    let name_columns = manual.lines().filter(|line| line.starts_with("| `")).filter_map(|row| row.rsplit(" | ").nth(1));
    names.extend(name_columns.flat_map(|column| column.split('`').skip(1).step_by(2)).map(str::to_owned));
    names.retain(|name| !name.starts_with('-') && name.chars().all(|c| c.is_ascii_lowercase() || c == '-'));
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_reference_outside_comments_counts() {
        let names = called_names("  x = SIN(cos(y)) + tan\n  call abort\n  ! exp(1)\n");
        assert_eq!(Vec::from_iter(names), ["abort", "cos", "sin"]);
    }

    #[test]
    fn only_an_option_of_a_command_counts() {
        let rows = given_options("! RUN: %rflang -fno-wrapv\n! CHECK: -shared\n");
        assert!(!rows.is_empty() && rows.iter().all(|row| row.contains(&"-f[no-]wrapv")));
    }
}
