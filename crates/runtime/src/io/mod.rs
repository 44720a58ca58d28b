//! The input/output statements.

/// Writes out what every unit has buffered.
pub fn flush_all() {}
