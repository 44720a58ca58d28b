//! Input/output statements.

use sema::tree::io::IoStmt;

use crate::Lower;

impl Lower<'_> {
    pub fn io_statement(&mut self, _statement: &IoStmt) {
        self.not_yet_implemented("input/output statements");
    }
}
