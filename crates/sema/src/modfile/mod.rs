//! Module files and the intrinsic modules. `docs/modules.md` describes the format.

mod bodies;
mod builtin;
mod gfortran;
mod header;
mod inlinable;
mod interface;
mod load;
mod mentions;
mod openmp;
mod store;

use std::path::PathBuf;
use std::rc::Rc;

use header::{Header, Need};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{SourceMap, Span};
use syntax::ast;
use tree::{ScopeId, SymbolId};

use self::interface::Writer;
use crate::decl::{Declarations, Pending};
use crate::environment::Environment;
use crate::stmt::Surroundings;
use crate::unit::Units;

pub use self::bodies::{Bodies, append_bodies};
pub(crate) use self::builtin::builtin_module_with;
pub use self::header::with_first_line;
pub use self::inlinable::Inlinable;
pub use self::store::{WriteError, write_module_files};

/// A module file to be written.
#[derive(Clone, Debug)]
pub struct ModuleFile {
    /// With its suffix, and no directory.
    pub name: String,
    /// The name without its suffix.
    pub stem: String,
    pub text: Vec<u8>,
    pub inlinable: Option<Inlinable>,
    /// The stems of the modules that it names.
    needs: Vec<String>,
}

/// A module file that was read.
#[derive(Clone, Debug)]
pub struct UsedModule {
    pub path: PathBuf,
    stem: String,
    /// Fortran source.
    pub text: String,
    pub bodies: Option<Bodies>,
    bodies_sum: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) enum ModuleUnit<'u> {
    Module(&'u ast::Module),
    Submodule(&'u ast::Submodule),
}

/// Names a module or a submodule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Key {
    /// Its file's name without the suffix: `ancestor-name` for a submodule.
    stem: String,
    is_intrinsic: bool,
}

/// A module or a submodule that this file defines or has read.
pub(super) struct Known {
    key: Key,
    /// None for one that is built in.
    header: Option<Header>,
    /// Its own part of its module file.
    text: Rc<[u8]>,
    path: Option<PathBuf>,
    /// Where the source being compiled asked for it, even if through other modules.
    used_at: Span,
}

/// The modules that this file defines or has read.
pub(crate) struct Modules<'a> {
    sources: &'a mut SourceMap,
    trees: &'a typed_arena::Arena<ast::Program>,
    scopes: FxHashMap<Key, ScopeId>,
    known: FxHashMap<ScopeId, Known>,
    loading: FxHashSet<Key>,
    /// The copies of other modules in the hermetic files that were read, each with the path of its file.
    embedded: FxHashMap<String, (PathBuf, Rc<[u8]>)>,
    gfortran_entities: FxHashMap<::gfortran::Entity, SymbolId>,
    /// The module that each USE statement found, by the span of its name.
    found: FxHashMap<Span, ScopeId>,
    files_to_write: Vec<ModuleFile>,
    files_read: Vec<UsedModule>,
}

impl<'a> Modules<'a> {
    pub fn new(sources: &'a mut SourceMap, trees: &'a typed_arena::Arena<ast::Program>) -> Modules<'a> {
        Modules {
            sources,
            trees,
            scopes: FxHashMap::default(),
            known: FxHashMap::default(),
            loading: FxHashSet::default(),
            embedded: FxHashMap::default(),
            gfortran_entities: FxHashMap::default(),
            found: FxHashMap::default(),
            files_to_write: Vec::new(),
            files_read: Vec::new(),
        }
    }

    /// The files to be written, and those that were read.
    pub fn into_files(mut self) -> (Vec<ModuleFile>, Vec<UsedModule>) {
        // A procedure may have taken a constant or a layout from any of them.
        let sums = self.known.values().filter_map(|known| known.header.as_ref()).map(|header| header.sum);
        let interfaces = sums.fold(0, u64::wrapping_add);
        for inlinable in self.files_to_write.iter_mut().filter_map(|file| file.inlinable.as_mut()) {
            inlinable.sum = inlinable.sum.wrapping_add(interfaces);
        }
        (self.files_to_write, self.files_read)
    }

    fn add(&mut self, scope: ScopeId, known: Known) {
        self.scopes.insert(known.key.clone(), scope);
        self.known.insert(scope, known);
    }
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

    /// Makes a module or a submodule available to the rest of the file, and prepares its module file.
    pub fn module_defined(&mut self, scope: ScopeId, unit: ModuleUnit) {
        let (stem, span) = match unit {
            ModuleUnit::Module(module) => (module.name.to_string(), module.name.span),
            ModuleUnit::Submodule(it) => (format!("{}-{}", it.ancestor, it.name), it.name.span),
        };
        let writer =
            Writer { program: self.env.program, scopes: &self.env.tables.scopes, found: &self.pending.modules.found };
        let (tree, mut used) = writer.interface_of(scope, unit);
        let is_partial = writer.omits_private_entities(scope);
        used.extend(self.env.program[scope].parent);
        let need = |known: &Known| Some(Need { key: known.key.clone(), sum: known.header.as_ref()?.sum });
        let mut needs: Vec<_> = used.iter().filter_map(|scope| need(self.pending.modules.known.get(scope)?)).collect();
        needs.sort();
        needs.dedup();
        let needed = needs.iter().map(|need| need.key.stem.clone()).collect();
        let (header, own) =
            header::compose(self.env.kinds(), needs, is_partial, &syntax::unparse(&tree, &mut |_| Vec::new()));
        let mut text = own.clone();
        let name = format!("{stem}{}", self.env.options.module_suffix);
        let key = Key { stem: stem.clone(), is_intrinsic: false };
        self.pending
            .modules
            .add(scope, Known { key, header: Some(header), text: own.into(), path: None, used_at: span });
        if self.env.options.hermetic_module_files {
            self.append_needed_modules(scope, &mut text);
        }
        let inlinable = match unit {
            ModuleUnit::Module(module) => inlinable::survey(module),
            ModuleUnit::Submodule(_) => None,
        };
        self.pending.modules.files_to_write.push(ModuleFile { name, stem, text, inlinable, needs: needed });
    }

    fn append_needed_modules(&mut self, module: ScopeId, text: &mut Vec<u8>) {
        let mut list = vec![module];
        let mut next = 0;
        while let Some(&user) = list.get(next) {
            next += 1;
            let needs = self.pending.modules.known[&user].header.iter().flat_map(|header| header.needs.clone());
            for need in needs.filter(|need| !need.key.is_intrinsic).collect::<Vec<_>>() {
                if let Some(scope) = self.needed_module(user, &need.key).filter(|scope| !list.contains(scope)) {
                    text.extend_from_slice(&self.pending.modules.known[&scope].text);
                    list.push(scope);
                }
            }
        }
    }
}
