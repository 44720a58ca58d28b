//! Input/output statements.

use super::Label;

#[derive(Clone, Debug)]
pub struct IoStmt {
    pub err: Option<Label>,
    pub end: Option<Label>,
    pub eor: Option<Label>,
}
