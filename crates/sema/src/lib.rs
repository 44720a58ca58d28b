//! Semantic analysis: from the AST to the typed tree. Every error of the user's is found here.

mod call;
mod checker;
mod decl;
pub mod dump;
mod expr;
pub mod fold;
pub mod intrinsic;
mod io;
pub mod layout;
mod modfile;
mod stmt;
pub mod target;
pub mod tree;
