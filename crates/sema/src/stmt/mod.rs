//! Executable statements and constructs.
