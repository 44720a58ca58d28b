//! Chooses among the remarks of our own passes, by the patterns that choose among LLVM's.

use ir::Outcome;

use crate::{Message, Place, Remarks, Severity, shim};

impl Remarks {
    /// In the order of the source, and each once. A pattern that is not valid matches nothing.
    pub fn select(&self, module: &ir::Module) -> Vec<Message> {
        let mut remarks: Vec<_> = module.remarks.iter().collect();
        remarks.sort_by_key(|it| (it.location.file, it.location.line, it.location.column));
        let mut messages: Vec<Message> = Vec::new();
        for remark in remarks {
            let (option, pattern) = match remark.outcome {
                Outcome::Done => ("-Rpass", &self.passed),
                Outcome::Missed => ("-Rpass-missed", &self.missed),
            };
            if !pattern.as_deref().is_some_and(|pattern| shim::pattern_matches(pattern, remark.pass)) {
                continue;
            }
            let ir::Location { file, line, column } = remark.location;
            let file = module.files.get_index(file as usize).filter(|_| line != 0);
            let place = file.map(|file| Place { file: file.clone(), line, column });
            let text = format!("{} [{option}={}]", remark.text, remark.pass);
            let message = Message { severity: Severity::Remark, place, text };
            if !messages.iter().rev().take_while(|it| it.place == message.place).any(|it| *it == message) {
                messages.push(message);
            }
        }
        messages
    }
}
