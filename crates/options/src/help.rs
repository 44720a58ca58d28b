//! `--help`, the manual page and `docs/options.md`, all written from the table.

use std::fmt::Write;

use crate::Tool;
use crate::row::{Effect, Form, Opt, Scope};
use crate::table::{GROUPS, rows};

const NAME_COLUMN: usize = 30;

/// Each spelling that `tool` shows, with its help as plain text, in alphabetical order.
pub(crate) fn listed(tool: Tool, hidden: bool) -> Vec<(Form, String)> {
    let mut entries: Vec<(Form, String)> = Vec::new();
    for option in rows().filter(|option| option.is_for(tool)) {
        if option.hidden && !hidden || matches!(option.effect, Effect::NotImplemented) {
            continue;
        }
        let start = entries.len();
        for form in option.forms() {
            let shown = &entries[start..];
            let text = match shown.first() {
                _ if shown.iter().any(|(other, _)| other.name == form.name) => continue,
                None => description(option).replace('`', ""),
                Some((first, _)) if form.positive => format!("As {}", first.name),
                Some((first, _)) => format!("The opposite of {}", first.name),
            };
            entries.push((form, text));
        }
    }
    entries.sort_by_cached_key(|(form, _)| form.name.trim_start_matches('-').to_lowercase());
    entries
}

/// The text of `--help`, or of `--help-hidden` if `hidden`.
pub fn help(tool: Tool, hidden: bool) -> String {
    // Meson recognises flang by the words "flang LLVM compiler".
    let (overview, usage) = match tool {
        Tool::Driver => ("rflang, a replacement for the flang LLVM compiler", "rflang"),
        Tool::Fc1 => ("the frontend driver of rflang", "rflang -fc1"),
    };
    let mut text = format!("OVERVIEW: {overview}\n\nUSAGE: {usage} [options] file...\n\nOPTIONS:\n");
    for (form, description) in listed(tool, hidden) {
        let _ = writeln!(text, "  {:NAME_COLUMN$} {description}", form.written(form.meta));
    }
    text
}

/// The manual page, as roff.
pub fn manual_page() -> String {
    let mut text = format!(
        ".TH RFLANG 1 \"\" \"rflang {}\"\n.SH NAME\nrflang \\- compile and link Fortran programs\n\
         .SH SYNOPSIS\n.B rflang\n.RI [ options ] \" file\" ...\n.SH DESCRIPTION\n\
         A Fortran compiler with the command line of LLVM flang. With no option, it compiles the files and links them \
         into\n.IR a.out .\n.SH OPTIONS\n",
        crate::VERSION
    );
    for (form, description) in listed(Tool::Driver, false) {
        let _ = write!(text, ".TP\n\\fB{}\\fR\n\\&{description}.\n", form.written(form.meta).replace('-', "\\-"));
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
            // Every other piece is code, in which Markdown takes `<` as it is.
            let escape =
                |(index, piece): (usize, &str)| if index % 2 == 0 { piece.replace('<', "&lt;") } else { piece.into() };
            let meaning = description(option).split('`').enumerate().map(escape).collect::<Vec<String>>().join("`");
            let _ = writeln!(text, "| {} | {tools} | {meaning} |", names.join(", "));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_option_reference_is_current() {
        assert!(super::reference() == include_str!("../../../docs/options.md"), "run 'cargo xtask docs'");
    }
}
