//! Tells a user who asks where arrays are copied.

use ir::{Outcome, Remark};
use source::{Diagnostic, Span};

use super::ModuleBuilder;

/// Why there is an array temporary.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Temporary {
    /// For a value that has to be in memory. It is reported only for a statement that has no other reason.
    Value,
    /// The variable of an assignment is also used in its value.
    Overlap,
    FunctionResult,
    Constructor,
    /// The dummy argument with this name needs contiguous storage, and the actual argument does not have it.
    CopyIn(String),
    /// The same, where that is only known when the program runs.
    PossibleCopyIn(String),
}

impl Temporary {
    fn text(&self) -> String {
        match self {
            Temporary::Value => "an array temporary is made for a value in this statement".to_owned(),
            Temporary::Overlap => "an array temporary is made, since the variable may overlap its new value".to_owned(),
            Temporary::FunctionResult => "an array temporary is made for the result of a function".to_owned(),
            Temporary::Constructor => "an array temporary is made for an array constructor".to_owned(),
            Temporary::CopyIn(argument) => format!("a copy is passed for {argument}, since it is not contiguous"),
            Temporary::PossibleCopyIn(argument) => {
                format!("a copy is passed for {argument} whenever it is not contiguous")
            }
        }
    }
}

impl ModuleBuilder<'_> {
    pub fn reports_temporaries(&self) -> bool {
        self.options.remarks || self.options.warns_of_temporaries
    }

    /// For the statement that is being lowered.
    pub fn note_temporary(&mut self, reason: Temporary) {
        if self.reports_temporaries() {
            self.state.temporaries.push((self.state.span, reason));
        }
    }

    /// Adds the remarks to the module, and gives the warnings.
    pub(super) fn report_temporaries(&mut self) -> Vec<Diagnostic> {
        let all = std::mem::take(&mut self.state.temporaries);
        let mut warnings = Vec::new();
        for of_statement in all.chunk_by(|one, other| one.0 == other.0) {
            let is_explained = of_statement.iter().any(|it| it.1 != Temporary::Value);
            for (span, reason) in of_statement.iter().filter(|it| !is_explained || it.1 != Temporary::Value) {
                self.report_temporary(*span, reason.text(), &mut warnings);
            }
        }
        warnings
    }

    fn report_temporary(&mut self, span: Span, text: String, warnings: &mut Vec<Diagnostic>) {
        let Some(location) = self.location_of(span) else { return };
        if self.options.warns_of_temporaries {
            warnings.push(Diagnostic::warning("array-temporaries", span, text.clone()));
        }
        self.module.remarks.push(Remark { pass: "temporaries", outcome: Outcome::Missed, location, text });
    }
}
