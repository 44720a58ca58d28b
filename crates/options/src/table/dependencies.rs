//! Rules for `make` that name the files which a compilation read and wrote.

use super::actions::Phase;
use crate::row::Opt;

#[derive(Clone, Debug, Default)]
pub struct DependencyOptions {
    /// The rule is the only output.
    pub instead_of_compiling: bool,
    /// The rule is written while compiling.
    pub beside_output: bool,
    pub skip_system_files: bool,
    pub phony_targets: bool,
    pub file: Option<String>,
    /// Already quoted for `make`.
    pub targets: Vec<String>,
}

/// A file name as `make` reads it.
pub fn quote_for_make(name: &str) -> String {
    name.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#")
}

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(&["-M"], "Check the source, and print a `make` rule for its includes and modules").set(|o| {
        o.dependencies.instead_of_compiling = true;
        o.actions.stop_at(Phase::Check);
    }),
    Opt::driver(&["-MM"], "As `-M`, without files from system directories").set(|o| {
        (o.dependencies.instead_of_compiling, o.dependencies.skip_system_files) = (true, true);
        o.actions.stop_at(Phase::Check);
    }),
    Opt::driver(&["-MD"], "Write that rule to a `.d` file while compiling")
        .set(|o| o.dependencies.beside_output = true),
    Opt::driver(&["-MMD"], "As `-MD`, without files from system directories")
        .set(|o| (o.dependencies.beside_output, o.dependencies.skip_system_files) = (true, true)),
    Opt::driver(&["-MF <file>", "-MF<file>"], "Write the rule to <file>")
        .store(|o, file| o.dependencies.file = Some(file)),
    Opt::forwarded(&["-MT <target>", "-MT<target>"], "Make <target> a target of the rule, in place of the object")
        .store(|o, target| o.dependencies.targets.push(target)),
    Opt::forwarded(&["-MQ <target>", "-MQ<target>"], "As `-MT`, quoting what is special to `make`")
        .store(|o, target| o.dependencies.targets.push(quote_for_make(&target))),
    Opt::forwarded(&["-MP"], "Add an empty rule for each file that was read")
        .set(|o| o.dependencies.phony_targets = true),
    Opt::fc1(&["-dependency-file <file>"], "Write a `make` rule to <file>")
        .store(|o, file| o.dependencies.file = Some(file)),
    Opt::fc1(&["-no-sys-header-deps"], "Leave files from system directories out of the rule")
        .set(|o| o.dependencies.skip_system_files = true),
];
