//! Module files and the intrinsic modules. `docs/modules.md` describes the format.

mod archive;
mod association;
mod bodies;
mod builtin;
mod catalogue;
mod define;
mod demand;
mod exports;
mod failure;
mod gfortran;
mod header;
mod inlinable;
mod interface;
mod listing;
mod load;
mod mentions;
mod openmp;
mod pieces;
mod section;
mod store;
mod stored;
mod versions;
mod whole;

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};
use source::{SourceMap, Span};
use syntax::ast::{self, Ident};
use tree::{ScopeId, SymbolId};

use self::catalogue::{Form, Key, ModuleId};
use self::stored::Stored;
use crate::decl::{Declarations, Pending};
use crate::environment::Environment;
use crate::stmt::Surroundings;
use crate::unit::Units;

pub use self::bodies::Bodies;
pub(crate) use self::builtin::{builtin_module_with, is_unsigned_kind};
pub use self::catalogue::Catalogue;
pub use self::header::with_first_line;
pub use self::inlinable::Inlinable;
pub use self::store::{WriteError, write_module_files};

/// A module file to be written.
#[derive(Debug)]
pub struct ModuleFile {
    /// With its suffix, and no directory.
    pub name: String,
    /// The name without its suffix.
    pub stem: String,
    pub inlinable: Option<Inlinable>,
    module: ModuleId,
    exports: Vec<u8>,
    /// All that it needs, each after its own needs.
    copies: Vec<ModuleId>,
}

#[derive(Clone, Copy)]
pub(crate) enum ModuleUnit<'u> {
    Module(&'u ast::Module),
    Submodule(&'u ast::Submodule),
}

/// The syntax that has been read from module files.
#[derive(Default)]
pub(crate) struct ModuleTrees {
    units: typed_arena::Arena<ast::ProgramUnit>,
    bodies: typed_arena::Arena<ast::Body>,
}

/// The modules that this file defines or has read.
pub(crate) struct Modules<'a> {
    sources: &'a mut SourceMap,
    trees: &'a ModuleTrees,
    /// Every name that occurs in the source.
    source_names: &'a FxHashSet<Ident>,
    catalogue: Catalogue,
    /// What a USE statement in the source finds.
    by_name: FxHashMap<Key, ModuleId>,
    by_scope: FxHashMap<ScopeId, ModuleId>,
    loading: FxHashSet<Key>,
    /// The built-in modules as they are with another default kind of integer.
    built_in_variants: FxHashMap<(ModuleId, tree::Kind), ScopeId>,
    /// The copies of other modules in hermetic files of format `v1`, each with the path of its file.
    embedded: FxHashMap<Ident, (PathBuf, Stored)>,
    /// The piece that declares each entity of which only the name is known.
    unread: FxHashMap<SymbolId, (ModuleId, usize)>,
    /// The names that a module only passes on, and that have been looked for.
    imported: FxHashSet<(ModuleId, Ident)>,
    gfortran_entities: FxHashMap<::gfortran::Entity, SymbolId>,
    /// The module that each USE statement found, by the span of its name.
    found: FxHashMap<Span, ModuleId>,
    files_to_write: Vec<ModuleFile>,
}

impl<'a> Modules<'a> {
    pub fn new(sources: &'a mut SourceMap, trees: &'a ModuleTrees, source_names: &'a FxHashSet<Ident>) -> Modules<'a> {
        Modules {
            sources,
            trees,
            source_names,
            catalogue: Catalogue::new(),
            by_name: FxHashMap::default(),
            by_scope: FxHashMap::default(),
            loading: FxHashSet::default(),
            built_in_variants: FxHashMap::default(),
            embedded: FxHashMap::default(),
            unread: FxHashMap::default(),
            imported: FxHashSet::default(),
            gfortran_entities: FxHashMap::default(),
            found: FxHashMap::default(),
            files_to_write: Vec::new(),
        }
    }

    pub fn is_unread(&self, symbol: SymbolId) -> bool {
        self.unread.contains_key(&symbol)
    }

    pub fn position_in_unread(&self, procedure: SymbolId, dummy: &str) -> Option<usize> {
        let &(module, piece) = self.unread.get(&procedure)?;
        self.catalogue[module].index.as_ref()?.dummy_position(piece, dummy)
    }

    pub fn involves_gfortran(&self) -> bool {
        self.catalogue.iter().any(|(_, known)| known.form == Form::Gfortran)
    }

    /// The files to be written, and all modules that are known.
    pub fn into_files(mut self) -> (Vec<ModuleFile>, Catalogue) {
        // A procedure may have taken a constant or a layout from any of them.
        let sums = self.catalogue.iter().filter_map(|(_, known)| known.interface_sum);
        let interfaces = sums.fold(0, u64::wrapping_add);
        for inlinable in self.files_to_write.iter_mut().filter_map(|file| file.inlinable.as_mut()) {
            inlinable.sum = inlinable.sum.wrapping_add(interfaces);
        }
        (self.files_to_write, self.catalogue)
    }

    fn give_scope(&mut self, module: ModuleId, scope: ScopeId) {
        self.catalogue[module].scope = Some(scope);
        self.by_scope.insert(scope, module);
    }
}

/// The module that a USE statement in a module file names.
fn key_of(statement: &ast::Use) -> Key {
    Key { stem: statement.module.text.clone(), is_intrinsic: statement.nature == Some(ast::ModuleNature::Intrinsic) }
}

/// Finds and reads modules, and makes the files of those that this file defines.
pub(crate) struct Loader<'c, 'a> {
    env: Environment<'c>,
    pending: &'c mut Pending<'a>,
}

impl<'c, 'a> Loader<'c, 'a> {
    pub fn new(env: Environment<'c>, pending: &'c mut Pending<'a>) -> Self {
        Loader { env, pending }
    }

    fn declarations(&mut self) -> Declarations<'_, 'a> {
        Declarations::new(self.env.reborrow(), self.pending, Surroundings::default())
    }

    fn units(&mut self) -> Units<'_, 'a> {
        Units::new(self.env.reborrow(), self.pending)
    }
}
