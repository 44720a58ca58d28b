//! Entry points behind the input/output statements.
