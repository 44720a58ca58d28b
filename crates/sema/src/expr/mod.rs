//! Expressions and designators.
