//! Why a module cannot be had, and the message for each cause.

use std::path::PathBuf;

use source::{Diagnostic, Span};

use super::Loader;
use super::catalogue::{File, Key, ModuleId};
use super::header::Fault;

pub(super) enum Failure {
    Missing,
    Faulty(PathBuf, Fault),
    Gfortran(PathBuf, gfortran::Fault),
    /// A file of gfortran's that is well formed but makes no sense, with the reason.
    NotUnderstood(PathBuf, String),
    Unreadable(PathBuf, std::io::Error),
    Circular,
    Reported,
}

pub(super) fn stale_file(file: &File, changed: &Key, span: Span) -> Diagnostic {
    let message =
        format!("the module file '{}' is stale: {} has changed since", file.path.display(), changed.describe());
    Diagnostic::error(span, message).help(format!("compile {} again", file.owner.describe()))
}

impl Loader<'_, '_> {
    pub(super) fn path_of(&self, module: ModuleId) -> PathBuf {
        let known = &self.pending.modules.catalogue[module];
        let built_in = || format!("<intrinsic module {}>", known.version.key.stem).into();
        known.file.as_ref().map_or_else(built_in, |file| file.path.clone())
    }

    pub(super) fn damage_to(&self, module: ModuleId) -> Failure {
        Failure::Faulty(self.path_of(module), Fault::Damaged)
    }

    /// For a failure that shows only when an entity of the module is needed.
    pub(super) fn report_late_failure(&mut self, failure: Failure, module: ModuleId) {
        let known = &self.pending.modules.catalogue[module];
        let key = known.file.as_ref().map_or(&known.version.key, |file| &file.owner).clone();
        self.report_failure(failure, &key, None, known.used_at);
        self.env.tables.diagnostic_limit.get_or_insert(self.env.diagnostics.as_slice().len());
    }

    pub(super) fn report_failure(&mut self, failure: Failure, key: &Key, user: Option<&Key>, span: Span) {
        let what = key.describe();
        let needed = user.map(|user| format!(", which {} needs", user.describe())).unwrap_or_default();
        let again = format!("compile {what} again");
        self.env.report(match failure {
            Failure::Reported => return,
            Failure::Circular => Diagnostic::error(span, format!("{what} uses itself through other modules")),
            Failure::Missing if key.is_intrinsic => {
                Diagnostic::error(span, format!("cannot find the intrinsic {what}{needed}"))
            }
            Failure::Missing => {
                let file = format!("{}{}", key.stem, self.env.options.module_suffix);
                let help = format!("compile its source first, or name the directory that holds '{file}' with -I");
                Diagnostic::error(span, format!("cannot find {what}{needed}")).help(help)
            }
            Failure::Unreadable(path, error) => {
                Diagnostic::error(span, format!("cannot read the module file '{}': {error}", path.display()))
            }
            Failure::Gfortran(path, fault) => {
                let problem = super::gfortran::describe(&fault);
                Diagnostic::error(span, format!("the module file '{}' {problem}", path.display())).help(again)
            }
            Failure::NotUnderstood(path, reason) => Diagnostic::error(
                span,
                format!("the module file '{}' is damaged or of an unknown form", path.display()),
            )
            .help(reason),
            Failure::Faulty(path, fault) => {
                let problem = match fault {
                    Fault::Foreign(Some(compiler)) => format!("was written by {compiler}"),
                    Fault::Foreign(None) => "was not written by rflang".to_owned(),
                    Fault::OtherVersion => "was written by another version of rflang".to_owned(),
                    Fault::Truncated => "is truncated".to_owned(),
                    Fault::Damaged => "is damaged".to_owned(),
                };
                Diagnostic::error(span, format!("the module file '{}' {problem}", path.display()))
                    .help(format!("{again} with this compiler"))
            }
        });
    }
}
