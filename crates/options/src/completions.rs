//! Completion scripts for shells, written from the table.

use crate::Tool;
use crate::help::listed;
use crate::row::Shape;

/// The driver's options, each with its help.
fn words() -> impl Iterator<Item = (String, String)> {
    let is_word = |name: &str, shape| shape != Shape::Joined || name.ends_with('=');
    let entries = listed(Tool::Driver, false).into_iter();
    entries.filter(move |(form, _)| is_word(&form.name, form.shape)).map(|(form, help)| (form.name, help))
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub fn bash() -> String {
    let names: Vec<_> = words().map(|(name, _)| name).collect();
    format!(
        r#"_rflang() {{
    [[ $2 == -* ]] || return 0
    mapfile -t COMPREPLY < <(compgen -W {} -- "$2")
    [[ ${{COMPREPLY[0]-}} != *= ]] || compopt -o nospace
}}
complete -o default -F _rflang rflang
"#,
        quoted(&names.join(" "))
    )
}

pub fn zsh() -> String {
    let entries: String = words().map(|(name, help)| format!("  {}\n", quoted(&format!("{name}:{help}")))).collect();
    format!(
        "#compdef rflang\nlocal -a flags=(\n{entries})\n\
         if [[ $PREFIX == -* ]]; then _describe option flags; else _files; fi\n"
    )
}

pub fn fish() -> String {
    let line = |(name, help): (String, String)| {
        let (kind, name) = name.strip_prefix("--").map_or(("-o", &name[1..]), |name| ("-l", name));
        format!("complete -c rflang {kind} {} -d {}\n", quoted(name.trim_end_matches('=')), quoted(&help))
    };
    words().map(line).collect()
}
