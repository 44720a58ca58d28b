//! Compares the references to external procedures in each input with their definitions in the others.

use std::collections::BTreeMap;

use abi::calls::{LoneScalar, Profile};
use source::{Diagnostic, SourceMap};

use super::Task;
use crate::report::Reporter;
use crate::{Status, output};

/// What is kept of an input once it is compiled.
pub(super) struct Remains {
    pub externals: lower::Externals,
    pub sources: SourceMap,
}

/// `remains` has an entry for each task. The objects are written by now, so all that this finds is a warning.
pub(super) fn compare(tasks: &[Task<'_>], remains: &[Option<Remains>]) -> Status {
    let inputs = || tasks.iter().zip(remains).filter_map(|(task, remains)| Some((task, remains.as_ref()?)));
    let mut definitions: BTreeMap<&str, Vec<(&Task, &Profile)>> = BTreeMap::new();
    for (task, remains) in inputs() {
        remains.externals.definitions.iter().for_each(|it| definitions.entry(&it.name).or_default().push((task, it)));
    }
    let mut status = Status::Success;
    for (task, Remains { externals, sources }) in inputs() {
        let disagreements = externals.references.iter().filter_map(|reference| {
            // Files that define one name twice are not meant for one program.
            let &[(owner, definition)] = &definitions.get(&*reference.profile.name)?[..] else { return None };
            let found = definition.disagreement(&reference.profile, LoneScalar::Disagrees)?;
            let span = found.argument.map_or(reference.span, |position| reference.argument_spans[position]);
            let warning = Diagnostic::warning("argument-mismatch", span, found.message);
            Some(warning.help(format!("'{}' is defined in {}", definition.name, owner.input.path)))
        });
        let mut reporter = Reporter::new(&task.invocation.options.messages);
        if reporter.phase(disagreements.collect(), sources, format!("Semantic errors in {}", task.input.path)).is_err()
        {
            task.remove_output();
            status = Status::Failure;
        }
        output::to_standard_error(&reporter.finish());
    }
    status
}
