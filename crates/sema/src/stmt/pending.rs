//! Stands in for methods that are being written; an inherent method of the same name takes over.
#![allow(dead_code)]

pub(super) trait Pending {
    fn format_statement(&mut self, _: syntax::ast::Label, _: &syntax::ast::Format) {}
    fn io_statement(&mut self, _: &syntax::ast::Io, _: source::Span) -> Option<crate::tree::io::IoStmt> {
        None
    }
}

impl Pending for crate::checker::Checker<'_> {}
