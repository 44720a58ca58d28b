//! Module files and the intrinsic modules. `docs/modules.md` describes the format.

mod store;

use std::path::PathBuf;

pub use store::{WriteError, write_module_files};
use syntax::ast;

use crate::checker::Checker;

/// A module file to be written.
#[derive(Clone, Debug)]
pub struct ModuleFile {
    /// With its suffix, and no directory.
    pub name: String,
    pub text: String,
}

/// A module file that was read.
#[derive(Clone, Debug)]
pub struct UsedModule {
    pub path: PathBuf,
    /// Fortran source.
    pub text: String,
}

/// The modules that this file defines or has read.
pub(crate) struct Modules<'a> {
    trees: &'a typed_arena::Arena<ast::Program>,
    pub files_read: Vec<UsedModule>,
}

impl<'a> Modules<'a> {
    pub fn new(trees: &'a typed_arena::Arena<ast::Program>) -> Modules<'a> {
        Modules { trees, files_read: Vec::new() }
    }
}

impl Checker<'_> {
    pub(crate) fn module_files(&mut self) -> Vec<ModuleFile> {
        Vec::new()
    }
}
