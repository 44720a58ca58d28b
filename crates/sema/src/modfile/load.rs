//! Finding and reading the module that a USE or a SUBMODULE statement names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use source::{Diagnostic, Diagnostics, Span};
use syntax::ast::{self, ModuleNature};
use tree::{ScopeId, ScopeKind};

use super::archive::{self, Member};
use super::catalogue::{Directory, File, Form, Key, Known, ModuleId, Version};
use super::exports::Exports;
use super::failure::{Failure, stale_file};
use super::header::{self, Fault, checksum};
use super::stored::Stored;
use super::{Loader, builtin};

impl<'a> Loader<'_, 'a> {
    /// The scope of a module. None after an error.
    pub fn module_named(&mut self, name: &ast::Name, nature: Option<ModuleNature>) -> Option<ScopeId> {
        let key = |is_intrinsic| Key { stem: name.text.clone(), is_intrinsic };
        let user = self.enclosing_module(self.env.scope);
        let first = key(nature == Some(ModuleNature::Intrinsic));
        if let Some(user) = user.filter(|_| self.env.is_compiled()) {
            let user = *self.pending.modules.by_scope.get(&user)?;
            let module = self.needed_module(user, &first)?;
            return self.opened(module).and_then(|scope| self.as_seen_from(user, scope));
        }
        let is_own = |scope: ScopeId| {
            self.env.program[scope].kind == ScopeKind::Module && *self.env.program[scope].name == *name.text
        };
        if user.is_some_and(is_own) && !first.is_intrinsic {
            if nature.is_none() && builtin::exists(name.as_str()) {
                return self.module_named(name, Some(ModuleNature::Intrinsic));
            }
            self.env.error(name.span, format!("module '{name}' cannot use itself"));
            return None;
        }
        let found = match self.find_module(&first, None, name.span) {
            Err(failure @ (Failure::Missing | Failure::Faulty(_, Fault::Foreign(_)))) if nature.is_none() => self
                .find_module(&key(true), None, name.span)
                .map_err(|it| if matches!(it, Failure::Missing) { failure } else { it }),
            found => found,
        };
        let module = found.map_err(|failure| self.report_failure(failure, &first, None, name.span)).ok()?;
        self.pending.modules.found.insert(name.span, module);
        self.pending.modules.catalogue[module].scope
    }

    pub(super) fn enclosing_module(&self, scope: ScopeId) -> Option<ScopeId> {
        let program = &self.env.program;
        program.enclosing(scope).find(|&it| matches!(program[it].kind, ScopeKind::Module | ScopeKind::Submodule))
    }

    /// The scope of the module or submodule that a submodule extends. None after an error.
    pub fn parent_of_submodule(&mut self, submodule: &ast::Submodule) -> Option<ScopeId> {
        let key = parent_key(submodule);
        let span = submodule.parent.as_ref().unwrap_or(&submodule.ancestor).span;
        let parent = self
            .find_module(&key, None, span)
            .map_err(|failure| self.report_failure(failure, &key, None, span))
            .ok()?;
        let known = &self.pending.modules.catalogue[parent];
        if known.form == Form::Gfortran {
            self.env.error(span, format!("gfortran compiled {}, so only it can compile a submodule", key.describe()));
            return None;
        }
        let is_partial = known.header.as_ref().is_some_and(|it| it.is_partial)
            || known.exports.as_ref().is_some_and(|it| it.is_partial);
        if known.file.is_some() && is_partial {
            let message = format!(
                "{} has no separate module procedure, so its file lacks the private entities that a submodule sees",
                key.describe()
            );
            self.env.report(Diagnostic::error(span, message).help("compile the module with -fwhole-module-files"));
            return None;
        }
        let scope = known.scope?;
        self.declare_for_submodule(scope);
        Some(scope)
    }

    /// A module that a USE statement in the text of `user` names.
    pub(super) fn needed_module(&mut self, user: ModuleId, key: &Key) -> Option<ModuleId> {
        let catalogue = &self.pending.modules.catalogue;
        if let Some(index) = &catalogue[user].index {
            let versions = || index.used.iter().map(|&id| (id, &catalogue[id].version));
            let found = versions().find(|(_, it)| it.key == *key);
            let found = found.or_else(|| versions().find(|(_, it)| it.unique_name() == key.stem)).map(|(id, _)| id);
            if found.is_none() {
                self.report_late_failure(self.damage_to(user), user);
            }
            return found;
        }
        let expected = catalogue[user].header.iter().flat_map(|it| &it.needs).find(|need| need.key == *key);
        let sum = expected.map(|it| it.sum);
        expected.and_then(|it| catalogue.find(it)).or_else(|| self.find_needed_file(user, key, sum))
    }

    /// Reads a file that the file of `user` names and has no copy of. It must still have the checksum that it had then.
    pub(super) fn find_needed_file(&mut self, user: ModuleId, key: &Key, sum: Option<u64>) -> Option<ModuleId> {
        let known = &self.pending.modules.catalogue[user];
        let (user, file, span) = (known.version.key.clone(), known.file.clone(), known.used_at);
        let found = self.find_module(key, file.as_ref().and_then(|file| file.path.parent()), span);
        let module = found.map_err(|failure| self.report_failure(failure, key, Some(&user), span)).ok()?;
        if let Some(file) =
            file.filter(|_| sum.is_some() && sum != self.pending.modules.catalogue[module].interface_sum)
        {
            self.env.report(stale_file(&file, key, span));
            return None;
        }
        Some(module)
    }

    /// The module has its scope afterwards.
    pub(super) fn find_module(&mut self, key: &Key, beside: Option<&Path>, span: Span) -> Result<ModuleId, Failure> {
        if self.pending.modules.loading.contains(key) {
            return Err(Failure::Circular);
        }
        if let Some(&module) = self.pending.modules.by_name.get(key) {
            return Ok(module);
        }
        if self.take_module_early(key) {
            return self.pending.modules.by_name.get(key).copied().ok_or(Failure::Circular);
        }
        let module = self.search(key, beside, span)?;
        self.open(module)?;
        self.offer_exports(module);
        self.pending.modules.by_name.insert(key.clone(), module);
        Ok(module)
    }

    /// False if the source has no such module.
    fn take_module_early(&mut self, key: &Key) -> bool {
        let is_here = !key.is_intrinsic && self.pending.queue.has_module(&key.stem) && !builtin::exists(&key.stem);
        if is_here {
            self.units().take_module_early(&key.stem);
        }
        is_here
    }

    fn search(&mut self, key: &Key, beside: Option<&Path>, span: Span) -> Result<ModuleId, Failure> {
        if let Some(built_in) = self.pending.modules.catalogue.find(&Version { key: key.clone(), sum: 0 }) {
            return Ok(built_in);
        }
        let file = |path: &Path| {
            let directory = Directory::new(path.parent().unwrap_or(path));
            Rc::new(File { path: path.to_owned(), owner: key.clone(), directory })
        };
        if let Some((path, text)) = self.pending.modules.embedded.get(&key.stem).filter(|_| !key.is_intrinsic).cloned()
        {
            return self.read_first_format(file(&path), &text, span);
        }
        let options = self.env.options;
        let listed = if key.is_intrinsic { &options.intrinsic_module_directories } else { &options.module_directories };
        let system = if key.is_intrinsic { &[][..] } else { &options.system_module_directories };
        let mut failure = Failure::Missing;
        let mut of_gfortran = None;
        let listed = listed.iter().map(PathBuf::as_path).chain(beside);
        for directory in listed.chain(system.iter().map(PathBuf::as_path)) {
            let path = directory.join(format!("{}{}", key.stem, options.module_suffix));
            let path = path.strip_prefix(".").unwrap_or(&path);
            let text = match std::fs::read(path) {
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => continue,
                Err(error) => return Err(Failure::Unreadable(path.to_owned(), error)),
                Ok(bytes) => Stored::plain(bytes),
            };
            // A folder may serve several compilers, so one of ours may yet follow.
            if gfortran::is_module_file(text.bytes()) {
                of_gfortran.get_or_insert((file(path), text));
                continue;
            }
            let read = match header::is_of_first_format(text.bytes()) {
                true => self.read_first_format(file(path), &text, span),
                false => self.read_archive(file(path), &text, span),
            };
            match read {
                Err(foreign @ Failure::Faulty(_, Fault::Foreign(_))) => failure = foreign,
                result => return result,
            }
        }
        // Its intrinsic modules are for its own runtime.
        let (file, text) = of_gfortran.filter(|_| !builtin::exists(&key.stem)).ok_or(failure)?;
        self.admit_whole_file(file, Form::Gfortran, checksum(text.bytes()), text, span)
    }

    /// For a module whose text says all that it offers.
    pub(super) fn admit_whole_file(
        &mut self,
        file: Rc<File>,
        form: Form,
        sum: u64,
        text: Stored,
        span: Span,
    ) -> Result<ModuleId, Failure> {
        let module = self.admit(Known::new(Version { key: file.owner.clone(), sum }, form, text, Some(file), span))?;
        self.pending.modules.catalogue[module].interface_sum = Some(sum);
        Ok(module)
    }

    fn read_archive(&mut self, file: Rc<File>, text: &Stored, span: Span) -> Result<ModuleId, Failure> {
        let faulty = |fault| Failure::Faulty(file.path.clone(), fault);
        let archive = archive::parse(text).map_err(faulty)?;
        let own = &archive.own;
        if own.version.key.stem != file.owner.stem {
            return Err(faulty(Fault::Damaged));
        }
        let known = |member: &Member, version: Version, copies: &[ModuleId]| {
            let needs = member.needs(copies).ok_or_else(|| faulty(Fault::Damaged))?;
            let known = Known::new(version, member.form, member.text.clone(), Some(file.clone()), span);
            let home = member.was_beside.then(|| file.directory.clone());
            Ok(Known { needs, bodies: member.bodies.clone(), home, ..known })
        };
        let mut copies = Vec::with_capacity(archive.copies.len());
        for member in &archive.copies {
            let copy = match self.pending.modules.catalogue.find(&member.version) {
                Some(copy) => copy,
                None => self.admit(known(member, member.version.clone(), &copies)?)?,
            };
            let known = &mut self.pending.modules.catalogue[copy];
            known.packed_text.get_or_insert_with(|| member.text.clone());
            if member.was_beside {
                known.home.get_or_insert_with(|| file.directory.clone());
            }
            copies.push(copy);
        }
        let module = self.admit(known(own, Version { key: file.owner.clone(), sum: own.version.sum }, &copies)?)?;
        let catalogue = &mut self.pending.modules.catalogue;
        let exports = Exports::parse(archive.exports.bytes(), (module, &own.version), catalogue);
        catalogue[module].exports = Some(Rc::new(exports.ok_or_else(|| faulty(Fault::Damaged))?));
        catalogue[module].interface_sum = Some(interface_sum(&own.version, archive.exports.bytes()));
        Ok(module)
    }

    /// Gives a module its scope, if it has none yet.
    fn open(&mut self, module: ModuleId) -> Result<ScopeId, Failure> {
        let known = &self.pending.modules.catalogue[module];
        // The source may define this very version further on.
        if known.scope.is_none() && known.is_copy() {
            self.take_module_early(&known.version.key.clone());
        }
        let known = &self.pending.modules.catalogue[module];
        match (known.scope, known.form) {
            (Some(scope), _) => Ok(scope),
            (None, Form::BuiltIn) => self.open_built_in(module),
            (None, Form::Pieces) => self.open_section(module),
            (None, Form::Whole) => self.open_first_format(module),
            (None, Form::Gfortran) => self.open_gfortran_file(module),
        }
    }

    /// The same for a module that another needs. None after an error.
    pub(super) fn opened(&mut self, module: ModuleId) -> Option<ScopeId> {
        self.open(module).map_err(|failure| self.report_late_failure(failure, module)).ok()
    }

    /// Makes the scope of a module that was compiled earlier.
    pub(super) fn new_scope(&mut self, module: ModuleId, kinds: crate::DefaultKinds) -> ScopeId {
        let key = self.pending.modules.catalogue[module].version.key.clone();
        let (kind, name) = match key.stem.split_once('-') {
            Some((_, name)) => (ScopeKind::Submodule, name),
            None => (ScopeKind::Module, key.stem.as_str()),
        };
        let scope = self.env.at(self.env.tables.global).new_scope(kind, name);
        self.env.program[scope].is_intrinsic = key.is_intrinsic;
        self.env.program[scope].is_compiled = true;
        self.env.set_kinds(scope, kinds);
        self.pending.modules.give_scope(module, scope);
        scope
    }

    /// None after an error.
    pub(super) fn parse(&mut self, path: &Path, text: &[u8]) -> Option<ast::ProgramUnit> {
        let mut diagnostics = Diagnostics::default();
        let tree = syntax::parse_text(path, text, self.pending.modules.sources, &mut diagnostics);
        tree.units.into_iter().next().filter(|_| !diagnostics.has_errors())
    }

    pub(super) fn parse_and_keep(&mut self, path: &Path, text: &[u8]) -> Option<&'a ast::ProgramUnit> {
        Some(self.pending.modules.trees.units.alloc(self.parse(path, text)?))
    }
}

pub(super) fn interface_sum(version: &Version, exports: &[u8]) -> u64 {
    version.sum.wrapping_add(checksum(exports))
}

pub(super) fn parent_key(submodule: &ast::Submodule) -> Key {
    let parent = submodule.parent.as_ref().map(|parent| format!("-{parent}")).unwrap_or_default();
    Key { stem: format!("{}{parent}", submodule.ancestor).into(), is_intrinsic: false }
}
