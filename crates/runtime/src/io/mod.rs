//! The input/output statements.
//!
//! A [`statement`] collects its specifiers, and then either acts on an [`external`] unit or starts a [`transfer`].
//! Formatted transfers edit a [`record`] in memory, which an external unit or an [`internal`] file fills and stores.

pub(crate) mod decimal;
mod defined;
mod edit;
mod entry;
mod error;
mod exports;
mod external;
mod format_control;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod gnu;
mod habits;
mod internal;
mod item;
pub mod libgfortran;
mod list;
mod modes;
mod namelist;
mod record;
mod shared;
mod specifiers;
mod statement;
#[cfg(test)]
mod tests;
mod transfer;

pub use exports::{end_output, flush_all, start_program};
pub use external::buffers;
