//! Module files and the intrinsic modules. `docs/modules.md` describes the format.

mod builtin;
mod header;
mod interface;
mod load;
mod mentions;
mod openmp;
mod store;

use std::path::PathBuf;
use std::rc::Rc;

pub(crate) use builtin::builtin_module_with;
pub use header::with_first_line;
use header::{Header, Need};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
pub use store::{WriteError, write_module_files};
use syntax::ast;

use crate::checker::Checker;
use tree::ScopeId;

/// A module file to be written.
#[derive(Clone, Debug)]
pub struct ModuleFile {
    /// With its suffix, and no directory.
    pub name: String,
    pub text: Vec<u8>,
}

/// A module file that was read.
#[derive(Clone, Debug)]
pub struct UsedModule {
    pub path: PathBuf,
    /// Fortran source.
    pub text: String,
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
struct Known {
    key: Key,
    /// None for one that is built in.
    header: Option<Header>,
    /// Its own part of its module file.
    text: Rc<[u8]>,
    path: Option<PathBuf>,
    /// Where the source being compiled asked for it, even if through other modules.
    used_at: Span,
}

pub(crate) struct Modules<'a> {
    trees: &'a typed_arena::Arena<ast::Program>,
    scopes: FxHashMap<Key, ScopeId>,
    known: FxHashMap<ScopeId, Known>,
    loading: FxHashSet<Key>,
    /// The copies of other modules in the hermetic files that were read, each with the path of its file.
    embedded: FxHashMap<String, (PathBuf, Rc<[u8]>)>,
    /// The module that each USE statement found, by the span of its name.
    found: FxHashMap<Span, ScopeId>,
    files_to_write: Vec<ModuleFile>,
    pub files_read: Vec<UsedModule>,
}

impl<'a> Modules<'a> {
    pub fn new(trees: &'a typed_arena::Arena<ast::Program>) -> Modules<'a> {
        Modules {
            trees,
            scopes: FxHashMap::default(),
            known: FxHashMap::default(),
            loading: FxHashSet::default(),
            embedded: FxHashMap::default(),
            found: FxHashMap::default(),
            files_to_write: Vec::new(),
            files_read: Vec::new(),
        }
    }

    fn add(&mut self, scope: ScopeId, known: Known) {
        self.scopes.insert(known.key.clone(), scope);
        self.known.insert(scope, known);
    }
}

impl Checker<'_> {
    pub(crate) fn module_files(&mut self) -> Vec<ModuleFile> {
        if self.diagnostics.has_errors() { Vec::new() } else { std::mem::take(&mut self.modules.files_to_write) }
    }

    /// Makes a module or a submodule available to the rest of the file, and prepares its module file.
    pub(crate) fn module_defined(&mut self, scope: ScopeId, unit: ModuleUnit) {
        let (stem, span) = match unit {
            ModuleUnit::Module(module) => (module.name.to_string(), module.name.span),
            ModuleUnit::Submodule(it) => (format!("{}-{}", it.ancestor, it.name), it.name.span),
        };
        let (tree, mut used) = self.interface_of(scope, unit);
        used.extend(self.program[scope].parent);
        let need = |known: &Known| Some(Need { key: known.key.clone(), sum: known.header.as_ref()?.sum });
        let mut needs: Vec<_> = used.iter().filter_map(|scope| need(self.modules.known.get(scope)?)).collect();
        needs.sort();
        needs.dedup();
        let (header, own) = header::compose(
            self.kinds,
            needs,
            self.omits_private_entities(scope),
            &syntax::unparse(&tree, &mut |_| Vec::new()),
        );
        let mut text = own.clone();
        let name = format!("{stem}{}", self.options.module_suffix);
        let key = Key { stem, is_intrinsic: false };
        self.modules.add(scope, Known { key, header: Some(header), text: own.into(), path: None, used_at: span });
        if self.options.hermetic_module_files {
            self.append_needed_modules(scope, &mut text);
        }
        self.modules.files_to_write.push(ModuleFile { name, text });
    }

    fn append_needed_modules(&mut self, module: ScopeId, text: &mut Vec<u8>) {
        let mut list = vec![module];
        let mut next = 0;
        while let Some(&user) = list.get(next) {
            next += 1;
            let needs = self.modules.known[&user].header.iter().flat_map(|header| header.needs.clone());
            for need in needs.filter(|need| !need.key.is_intrinsic).collect::<Vec<_>>() {
                if let Some(scope) = self.needed_module(user, &need.key).filter(|scope| !list.contains(scope)) {
                    text.extend_from_slice(&self.modules.known[&scope].text);
                    list.push(scope);
                }
            }
        }
    }
}
