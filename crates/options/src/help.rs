//! `--help` and `docs/options.md`, both written from the table.

use std::fmt::Write;

use crate::Tool;
use crate::row::{Effect, Opt, Scope};
use crate::table::{GROUPS, rows};

const NAME_COLUMN: usize = 30;

/// The text of `--help`, or of `--help-hidden` if `hidden`.
pub fn help(tool: Tool, hidden: bool) -> String {
    // Meson recognises flang by the words "flang LLVM compiler".
    let (overview, usage) = match tool {
        Tool::Driver => ("rflang, a replacement for the flang LLVM compiler", "rflang"),
        Tool::Fc1 => ("the frontend driver of rflang", "rflang -fc1"),
    };
    let mut lines = Vec::new();
    for option in rows().filter(|option| option.is_for(tool)) {
        if option.hidden && !hidden || matches!(option.effect, Effect::NotImplemented) {
            continue;
        }
        let mut shown: Vec<String> = Vec::new();
        for form in option.forms() {
            if shown.contains(&form.name) {
                continue;
            }
            let text = match shown.first() {
                None => description(option),
                Some(first) if form.positive => format!("As {first}"),
                Some(first) => format!("The opposite of {first}"),
            };
            lines.push((form.written(form.meta), text));
            shown.push(form.name);
        }
    }
    lines.sort_by_cached_key(|(name, _)| name.trim_start_matches('-').to_lowercase());

    let mut text = format!("OVERVIEW: {overview}\n\nUSAGE: {usage} [options] file...\n\nOPTIONS:\n");
    for (name, description) in lines {
        let _ = writeln!(text, "  {name:NAME_COLUMN$} {}", description.replace('`', ""));
    }
    text
}

fn description(option: &Opt) -> String {
    match option.effect {
        Effect::None(reason) => format!("{}. No effect: {reason}", option.help),
        _ => option.help.to_owned(),
    }
}

/// The option reference, as Markdown.
pub fn reference() -> String {
    let mut text = include_str!("reference_preface.md").to_owned();
    for group in GROUPS {
        let _ = write!(text, "\n## {}\n\n| Option | Taken by | Meaning |\n| --- | --- | --- |\n", group.title);
        for option in group.rows {
            let names: Vec<_> = option.spellings.iter().map(|spelling| format!("`{spelling}`")).collect();
            let tools = match option.scope {
                Scope::Driver => "driver",
                Scope::Fc1 => "`-fc1`",
                Scope::Forwarded | Scope::Both => "both",
            };
            let meaning = description(option).replace('<', "&lt;");
            let _ = writeln!(text, "| {} | {tools} | {meaning} |", names.join(", "));
        }
    }
    text
}
