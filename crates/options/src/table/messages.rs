//! Which messages are shown, and how.

use std::collections::BTreeMap;

use crate::row::{Opt, Value, keywords};
use crate::{Error, Options, Tool};

keywords! {
    #[derive(Default)]
    Colour {
        #[default]
        Auto = "auto",
        Always = "always",
        Never = "never",
    }
}

keywords! {
    #[derive(Default)]
    Format {
        #[default]
        Text = "text",
        Json = "json" | "json-stderr",
        Sarif = "sarif" | "sarif-stderr",
    }
}

#[derive(Clone, Debug, Default)]
pub struct MessageOptions {
    pub colour: Colour,
    pub format: Format,
    pub time_report: bool,
    pub no_warnings: bool,
    pub warnings_are_errors: bool,
    pub pedantic: bool,
    /// `pedantic` was asked for by name, so `-std=gnu` does not undo it.
    pedantic_by_name: bool,
    pub extensions_are_errors: bool,
    /// What `-std=` names for the inputs in C.
    pub c_standard: Option<String>,
    /// The year of the standard that `-std=` names.
    pub standard: Option<u16>,
    /// Warnings switched on or off by name.
    pub enabled: BTreeMap<String, bool>,
    /// Warnings made errors, or kept from being errors, by name.
    pub as_error: BTreeMap<String, bool>,
    /// 0 means no limit.
    pub error_limit: Option<usize>,
    /// Nothing is shown after the first error.
    pub errors_are_fatal: bool,
    pub quiet_unused_arguments: bool,
    /// Patterns for the passes whose remarks are shown.
    pub remarks_passed: Option<String>,
    pub remarks_missed: Option<String>,
    pub remarks_analysis: Option<String>,
}

impl MessageOptions {
    fn set_pedantic(&mut self, on: bool) {
        (self.pedantic, self.pedantic_by_name) = (on, on);
    }
}

/// Unknown names are accepted, since build files carry those of other compilers.
fn set_warning(options: &mut Options, word: &Value<'_>) -> Result<(), Error> {
    let messages = &mut options.messages;
    let (on, name) = word.text.strip_prefix("no-").map_or((true, word.text), |name| (false, name));
    match (name, name.strip_prefix("error=")) {
        ("error", _) => messages.warnings_are_errors = on,
        ("fatal-errors", _) => messages.errors_are_fatal = on,
        ("pedantic", _) => messages.set_pedantic(on),
        (_, Some(name)) => {
            messages.as_error.insert(name.to_owned(), on);
            if on {
                messages.enabled.insert(name.to_owned(), true);
            }
        }
        (_, None) => drop(messages.enabled.insert(name.to_owned(), on)),
    }
    Ok(())
}

const REMARK_KINDS: [&str; 3] = ["pass", "pass-missed", "pass-analysis"];

fn set_remarks(options: &mut Options, word: &Value<'_>) -> Result<(), Error> {
    let messages = &mut options.messages;
    let (pattern, name) = word.text.strip_prefix("no-").map_or((Some(".*"), word.text), |name| (None, name));
    let settings = [&mut messages.remarks_passed, &mut messages.remarks_missed, &mut messages.remarks_analysis];
    let kinds = REMARK_KINDS.into_iter().zip(settings);
    let mut known = false;
    for (_, setting) in kinds.filter(|(kind, _)| name == *kind || name == "everything") {
        *setting = pattern.map(str::to_owned);
        known = true;
    }
    if !known && word.tool == Tool::Fc1 {
        let nearest = REMARK_KINDS.into_iter().find(|kind| strsim::osa_distance(kind, name) <= 2);
        let hint = nearest.map(|kind| format!("; did you mean '-R{kind}'?")).unwrap_or_default();
        options.warnings.push(format!("unknown remark option '{}'{hint} [-Wunknown-warning-option]", word.written()));
    }
    Ok(())
}

fn set_standard(options: &mut Options, name: &Value<'_>) -> Result<(), Error> {
    let version = name.text.strip_prefix("gnu").or(name.text.strip_prefix('c'));
    if version.is_some_and(|it| it.starts_with(|first: char| first.is_ascii_digit())) {
        options.messages.c_standard = Some(name.text.to_owned());
        return Ok(());
    }
    options.messages.standard = match name.text {
        "f95" => Some(1995),
        "f2003" | "f2008" | "f2018" | "f2023" => name.text[1..].parse().ok(),
        "f2008ts" => Some(2018),
        "f202y" => Some(2023),
        "gnu" | "legacy" => None,
        _ => return Err(name.invalid()),
    };
    options.dialect.legacy = name.text == "legacy";
    options.messages.pedantic = options.messages.pedantic_by_name || options.messages.standard.is_some();
    Ok(())
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(&["-w", "--no-warnings"], "Show no warnings").set(|o| o.messages.no_warnings = true),
    Opt::forwarded(
        &["-W<warning>"],
        "`-Werror` makes warnings errors. `-WNAME`, `-Wno-NAME`, `-Werror=NAME` and `-Wno-error=NAME` control the one \
         whose message ends in `[-WNAME]`. `-Wall` and `-Wextra` switch more on, and `-Wfatal-errors` shows nothing after \
         the first error. Unknown names change nothing",
    )
    .parse(set_warning),
    Opt::forwarded(&["-pedantic", "--pedantic"], "Report extensions to Fortran 2018")
        .set(|o| o.messages.set_pedantic(true)),
    Opt::forwarded(&["-pedantic-errors"], "Report them as errors").set(|o| {
        o.messages.set_pedantic(true);
        o.messages.extensions_are_errors = true;
    }),
    Opt::forwarded(
        &["-std=<standard>"],
        "`f95`, `f2003`, `f2008`, `f2018` and `f2023` report extensions and newer features; `gnu` and `legacy` do not. \
         `legacy` also allows PARAMETER without parentheses and, if the main program has it, `F4` for `F4.0` and WRITE \
         after an end of file. A standard of C, such as `c99` or `gnu11`, is for the inputs in C",
    )
    .parse(set_standard),
    Opt::forwarded(&["-fmax-errors=<n>", "-ferror-limit=<n>"], "Show at most <n> errors (default 50); 0 shows all")
        .parse(|o, n| n.number().map(|limit| o.messages.error_limit = Some(limit))),
    Opt::driver(&["-Qunused-arguments"], "Do not warn about inputs and options that no job uses")
        .set(|o| o.messages.quiet_unused_arguments = true),
    Opt::both(&["-fcolor-diagnostics"], "Colour messages").set(|o| o.messages.colour = Colour::Always),
    Opt::driver(&["-fno-color-diagnostics", "-fno-diagnostics-color"], "Do not colour messages")
        .set(|o| o.messages.colour = Colour::Never),
    Opt::driver(&["-fdiagnostics-color"], "Colour messages").set(|o| o.messages.colour = Colour::Always),
    Opt::driver(&["-fdiagnostics-color=<when>"], "Colour messages `always`, `never`, or on a terminal (`auto`)")
        .parse(|o, when| when.choose().map(|when| o.messages.colour = when).ok_or(when.invalid())),
    Opt::forwarded(&["-fdiagnostics-format=<format>"], "Write messages about the source as `text`, `json` or `sarif`")
        .parse(|o, name| name.choose().map(|format| o.messages.format = format).ok_or(name.invalid())),
    Opt::forwarded(&["-ftime-report"], "Print the time that each phase takes").set(|o| o.messages.time_report = true),
    Opt::forwarded(&["-Rpass=<regex>"], "Report what the matching passes did")
        .store(|o, pattern| o.messages.remarks_passed = Some(pattern)),
    Opt::forwarded(&["-Rpass-missed=<regex>"], "Report what the matching passes could not do")
        .store(|o, pattern| o.messages.remarks_missed = Some(pattern)),
    Opt::forwarded(&["-Rpass-analysis=<regex>"], "Report why the matching passes decided as they did")
        .store(|o, pattern| o.messages.remarks_analysis = Some(pattern)),
    Opt::forwarded(
        &["-R<remark>"],
        "Report `pass`, `pass-missed`, `pass-analysis` or `everything` for all passes; `-Rno-<remark>` undoes it",
    )
    .parse(set_remarks),
    Opt::forwarded(&["-fopt-info", "-fopt-info-optimized"], "Report inlining, vectorisation and changes to loops").set(
        |o| o.messages.remarks_passed = Some("inline|unroll|vectorize|interchange|tile|jam|fuse|distribute".to_owned()),
    ),
    Opt::forwarded(&["-fopt-info-vec", "-fopt-info-vec-optimized"], "The same as `-Rpass=vectorize`")
        .set(|o| o.messages.remarks_passed = Some("vectorize".to_owned())),
    Opt::forwarded(&["-fopt-info-vec-missed"], "The same as `-Rpass-missed=loop-vectorize`")
        .set(|o| o.messages.remarks_missed = Some("loop-vectorize".to_owned())),
];
