//! Fortran source text to syntax tree, and back.

pub mod ast;
