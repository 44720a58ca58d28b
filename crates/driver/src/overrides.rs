//! `FCC_OVERRIDE_OPTIONS`: edits of the command line, for a build whose flags are hard to change.

use crate::console;

const VARIABLE: &str = "FCC_OVERRIDE_OPTIONS";

pub fn apply(arguments: &mut Vec<String>) {
    let Ok(value) = std::env::var(VARIABLE) else { return };
    let (is_quiet, edits) = value.strip_prefix('#').map_or((false, &*value), |rest| (true, rest));
    let mut say = |text: String| {
        if !is_quiet {
            console::line(&format!("### {text}"));
        }
    };
    say(format!("{VARIABLE}: {edits}"));
    edits.split_whitespace().for_each(|edit| apply_one(edit, arguments, &mut say));
}

fn apply_one(edit: &str, arguments: &mut Vec<String>, say: &mut impl FnMut(String)) {
    let mut delete = |count: usize, is_meant: &dyn Fn(&str) -> bool| {
        while let Some(start) = arguments.iter().position(|it| is_meant(it)) {
            let end = arguments.len().min(start + count);
            arguments.drain(start..end).for_each(|deleted| say(format!("Deleting argument {deleted}")));
        }
    };
    let appended = match edit.split_at_checked(1).unwrap_or_default() {
        ("+", argument) => argument.to_owned(),
        ("x", option) => return delete(1, &|it| it == option),
        ("X", option) => return delete(2, &|it| it == option),
        ("O", level) => {
            delete(1, &|it| it.starts_with("-O"));
            format!("-O{level}")
        }
        ("^", argument) => {
            say(format!("Adding argument {argument} at beginning"));
            return arguments.insert(0, argument.to_owned());
        }
        ("s", rest) if let ["", pattern, replacement, ""] = rest.splitn(4, '/').collect::<Vec<_>>()[..] => {
            for argument in arguments {
                let new = codegen::substitute(pattern, replacement, argument);
                if new != *argument {
                    say(format!("Replacing '{argument}' with '{new}'"));
                    *argument = new;
                }
            }
            return;
        }
        _ => return say(format!("Unrecognized edit: {edit}")),
    };
    say(format!("Adding argument {appended} at end"));
    arguments.push(appended);
}
