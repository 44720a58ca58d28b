//! Input/output statements.
