//! What the `-W` options make of a diagnostic.

use options::table::messages::MessageOptions;
use source::{Diagnostic, Severity};

use super::Level;

/// Warnings that are off unless they or their group are asked for, by the start of their names.
const GROUPS: &[(&str, &[&str])] = &[
    (
        "all",
        &["unused", "uninitialized", "maybe-uninitialized", "conversion", "character-truncation", "intrinsic-shadow"],
    ),
    ("extra", &["compare-reals", "implicit-save", "literal-precision"]),
    ("everything", &["implicit-interface"]),
];

const DELETED_IN_2018: [&str; 2] = ["arithmetic-if", "nonblock-do"];

/// The level at which a diagnostic is shown, if it is.
pub(super) fn level(diagnostic: &Diagnostic, options: &MessageOptions) -> Option<Level> {
    let name = diagnostic.name.unwrap_or_default();
    let switch = |name: &str| options.enabled.get(name).copied();
    let (level, by_default) = match diagnostic.severity {
        Severity::Error => return Some(Level::Error),
        Severity::Portability => {
            let is_standard = DELETED_IN_2018.contains(&name) && options.standard.is_some_and(|year| year < 2018);
            (Level::Portability, options.pedantic && !is_standard)
        }
        Severity::Warning => {
            let group = GROUPS.iter().find(|(_, members)| members.iter().any(|member| name.starts_with(member)));
            (Level::Warning, group.is_none_or(|(group, _)| switch(group).or(switch("everything")) == Some(true)))
        }
    };
    // `-Wno-unused` covers `unused-variable`.
    let family = name.split('-').next().unwrap_or(name);
    if options.no_warnings || !switch(name).or(switch(family)).unwrap_or(by_default) {
        return None;
    }
    let is_refused = diagnostic.severity == Severity::Portability && options.extensions_are_errors;
    let by_name = options.as_error.get(name).or(options.as_error.get(family)).copied();
    let is_error = by_name.unwrap_or(options.warnings_are_errors || is_refused);
    Some(if is_error { Level::Error } else { level })
}
