//! The remarks of our own passes, which are chosen by the patterns that choose among LLVM's.

use ir::Outcome;

use crate::{Message, Place, Remarks, Severity, shim};

#[derive(PartialEq)]
pub(crate) struct OwnRemark {
    pub pass: &'static str,
    pub is_done: bool,
    pub place: Option<Place>,
    /// The symbol of the last one that starts before it.
    pub function: String,
    pub text: String,
}

/// In the order of the source, and each once.
pub(crate) fn own_remarks(module: &ir::Module) -> Vec<OwnRemark> {
    if module.remarks.is_empty() {
        return Vec::new();
    }
    let order = |it: ir::Location| (it.file, it.line, it.column);
    let mut functions: Vec<_> =
        module.graphs.iter().map(|it| (order(it.function.location), it.function.symbol)).collect();
    functions.sort_by_key(|it| it.0);
    let mut sorted: Vec<_> = module.remarks.iter().collect();
    sorted.sort_by_key(|it| order(it.location));
    let mut remarks: Vec<OwnRemark> = Vec::new();
    for remark in sorted {
        let ir::Location { file, line, column } = remark.location;
        let file = module.files.get_index(file as usize).filter(|_| line != 0);
        let function = functions[..functions.partition_point(|it| it.0 <= order(remark.location))].last();
        let own = OwnRemark {
            pass: remark.pass,
            is_done: matches!(remark.outcome, Outcome::Done),
            place: file.map(|file| Place { file: file.clone(), line, column }),
            function: function.map_or(&*module.name, |it| module.symbol_name(it.1)).to_owned(),
            text: remark.text.clone(),
        };
        if !remarks.iter().rev().take_while(|it| it.place == own.place).any(|it| *it == own) {
            remarks.push(own);
        }
    }
    remarks
}

impl Remarks {
    /// A pattern that is not valid matches nothing.
    pub fn select(&self, module: &ir::Module) -> Vec<Message> {
        let message = |remark: OwnRemark| {
            let (option, pattern) =
                if remark.is_done { ("-Rpass", &self.passed) } else { ("-Rpass-missed", &self.missed) };
            shim::pattern_matches(pattern.as_deref()?, remark.pass).then(|| Message {
                severity: Severity::Remark,
                place: remark.place,
                text: format!("{} [{option}={}]", remark.text, remark.pass),
            })
        };
        own_remarks(module).into_iter().filter_map(message).collect()
    }
}
