//! Finding and reading the module that a USE or a SUBMODULE statement names.
//!
//! A module file is Fortran, and is analysed as a specification part like any other. Each module is read once, and must
//! have the checksum that the files which use it recorded.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use fold::reference;
use source::{Diagnostic, Diagnostics, Span};
use syntax::ast::{self, ModuleNature};
use tree::{Attributes, Generic, ScopeId, ScopeKind, SymbolKind};

use super::header::{self, Fault};
use super::{Key, Known, Loader, UsedModule, bodies, builtin};

pub(super) enum Failure {
    Missing,
    Faulty(PathBuf, Fault),
    Gfortran(PathBuf, gfortran::Fault),
    /// A file of gfortran's that is well formed but makes no sense, with the reason.
    NotUnderstood(PathBuf, String),
    Unreadable(PathBuf, std::io::Error),
    Circular,
    /// What it needs could not be had, which has been reported.
    Reported,
}

impl<'a> Loader<'_, 'a> {
    /// The scope of a module. None after an error.
    pub fn module_named(&mut self, name: &ast::Name, nature: Option<ModuleNature>) -> Option<ScopeId> {
        let key = |is_intrinsic| Key { stem: name.to_string(), is_intrinsic };
        let is_module =
            |&scope: &ScopeId| matches!(self.env.program[scope].kind, ScopeKind::Module | ScopeKind::Submodule);
        let user = self.env.program.enclosing(self.env.scope).find(is_module);
        let first = key(nature == Some(ModuleNature::Intrinsic));
        if let Some(user) = user.filter(|_| self.env.is_compiled()) {
            return self.needed_module(user, &first);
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
        let scope = found.map_err(|failure| self.report_failure(failure, &first, None, name.span)).ok()?;
        self.pending.modules.found.insert(name.span, scope);
        Some(scope)
    }

    /// The scope of the module or submodule that a submodule extends. None after an error.
    pub fn parent_of_submodule(&mut self, submodule: &ast::Submodule) -> Option<ScopeId> {
        let key = parent_key(submodule);
        let span = submodule.parent.as_ref().unwrap_or(&submodule.ancestor).span;
        let scope = self
            .find_module(&key, None, span)
            .map_err(|failure| self.report_failure(failure, &key, None, span))
            .ok()?;
        let known = &self.pending.modules.known[&scope];
        if self.env.program[scope].gfortran_version.is_some() {
            self.env.error(span, format!("gfortran compiled {}, so only it can compile a submodule", describe(&key)));
            return None;
        }
        if known.path.is_some() && known.header.as_ref().is_some_and(|header| header.is_partial) {
            let what =
                "a submodule, in a file of its own, of a module with private entities but no separate module procedure";
            self.env.report(Diagnostic::not_yet_implemented(span, what));
            return None;
        }
        Some(scope)
    }

    /// A module that the module file of `user` names, checked to be as it was when that file was written.
    pub(super) fn needed_module(&mut self, user: ScopeId, key: &Key) -> Option<ScopeId> {
        let Known { key: user_key, path, used_at, header, .. } = &self.pending.modules.known[&user];
        let user_key = user_key.clone();
        let path = path.clone();
        let span = *used_at;
        let expected =
            header.iter().flat_map(|header| &header.needs).find(|need| need.key == *key).map(|need| need.sum);
        let found = self.find_module(key, path.as_deref().and_then(Path::parent), span);
        let scope = found.map_err(|failure| self.report_failure(failure, key, Some(&user_key), span)).ok()?;
        let actual = self.pending.modules.known[&scope].header.as_ref().map(|header| header.sum);
        if let Some(path) = path.filter(|_| expected.is_some() && expected != actual) {
            let message = format!("the module file '{}' is stale: {} has changed since", path.display(), describe(key));
            self.env.report(Diagnostic::error(span, message).help(format!("compile {} again", describe(&user_key))));
            return None;
        }
        Some(scope)
    }

    pub(super) fn find_module(&mut self, key: &Key, beside: Option<&Path>, span: Span) -> Result<ScopeId, Failure> {
        if self.pending.modules.loading.contains(key) {
            return Err(Failure::Circular);
        }
        if let Some(&scope) = self.pending.modules.scopes.get(key) {
            return Ok(scope);
        }
        if !key.is_intrinsic && !builtin::exists(&key.stem) && self.units().take_module_early(&key.stem) {
            return self.pending.modules.scopes.get(key).copied().ok_or(Failure::Circular);
        }
        if key.is_intrinsic
            && let Some(text) = builtin::source(&key.stem, &self.env.program.target)
        {
            return self.load_builtin(key, &text, span);
        }
        if let Some((path, text)) = self.pending.modules.embedded.get(&key.stem).filter(|_| !key.is_intrinsic).cloned()
        {
            return self.load_file(key, path, &text, span);
        }
        let options = self.env.options;
        let listed = if key.is_intrinsic { &options.intrinsic_module_directories } else { &options.module_directories };
        let system = if key.is_intrinsic { &[][..] } else { &options.system_module_directories };
        let mut failure = Failure::Missing;
        let mut of_gfortran = None;
        let listed = listed.iter().map(PathBuf::as_path).chain(beside);
        for directory in listed.chain(system.iter().map(PathBuf::as_path)) {
            let path = directory.join(format!("{}{}", key.stem, options.module_suffix));
            let path = path.strip_prefix(".").map_or(path.clone(), Path::to_owned);
            let bytes = match std::fs::read(&path) {
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => continue,
                Err(error) => return Err(Failure::Unreadable(path, error)),
                Ok(bytes) => bytes,
            };
            // A folder may serve several compilers, so one of ours may yet follow.
            if gfortran::is_module_file(&bytes) {
                of_gfortran.get_or_insert((path, bytes));
                continue;
            }
            match self.load_file(key, path, &bytes, span) {
                Err(foreign @ Failure::Faulty(_, Fault::Foreign(_))) => failure = foreign,
                result => return result,
            }
        }
        // Its intrinsic modules are for its own runtime.
        match of_gfortran.filter(|_| !builtin::exists(&key.stem)) {
            Some((path, bytes)) => self.load_gfortran_file(key, &path, &bytes, span),
            None => Err(failure),
        }
    }

    fn load_file(&mut self, key: &Key, path: PathBuf, text: &[u8], span: Span) -> Result<ScopeId, Failure> {
        let faulty = |fault| Failure::Faulty(path.clone(), fault);
        let (header, length) = header::parse(text).map_err(faulty)?;
        let (own, mut rest) = text.split_at(length);
        while !rest.is_empty() && !rest.starts_with(bodies::MARK.as_bytes()) {
            let (_, length) =
                header::parse(rest).map_err(|it| faulty(if it == Fault::Truncated { it } else { Fault::Damaged }))?;
            let stem =
                self.parse_unit(&path, &rest[..length]).and_then(stem_of).ok_or_else(|| faulty(Fault::Damaged))?;
            self.pending.modules.embedded.entry(stem).or_insert_with(|| (path.clone(), rest[..length].into()));
            rest = &rest[length..];
        }
        let has_bodies = header::announces_bodies(own) || !rest.is_empty();
        let (bodies, bodies_sum) = has_bodies.then(|| bodies::parse(rest)).transpose().map_err(faulty)?.unzip();
        // A hermetic file may take this part, and takes no bodies with it.
        let own = &header::without_bodies(own)[..];
        let unit = self.parse_unit(&path, own).filter(|unit| stem_of(unit).as_ref() == Some(&key.stem));
        let unit = unit.ok_or_else(|| faulty(Fault::Damaged))?;
        let known =
            Known { key: key.clone(), header: Some(header), text: own.into(), path: Some(path.clone()), used_at: span };
        let scope = self.declare_module(unit, known)?;
        let text = String::from_utf8_lossy(own).into_owned();
        self.pending.modules.files_read.push(UsedModule { path, stem: key.stem.clone(), text, bodies, bodies_sum });
        Ok(scope)
    }

    fn load_builtin(&mut self, key: &Key, text: &str, span: Span) -> Result<ScopeId, Failure> {
        let path = PathBuf::from(format!("<intrinsic module {}>", key.stem));
        let unit = self.parse_unit(&path, text.as_bytes()).ok_or(Failure::Faulty(path, Fault::Damaged))?;
        let known = Known { key: key.clone(), header: None, text: Rc::new([]), path: None, used_at: span };
        let scope = self.declare_module(unit, known)?;
        for named in reference::module_procedures(&key.stem) {
            // Older programs define these themselves, and a generic can share its name with their procedure.
            let kind = match named.name() {
                "c_f_strpointer" | "f_c_string" => {
                    SymbolKind::Generic(Generic { intrinsic: Some(named), ..Generic::default() })
                }
                _ => SymbolKind::Intrinsic(named),
            };
            let symbol = self.env.at(scope).add_symbol(named.name(), Span::NONE, kind);
            self.env.program[symbol].attributes |= Attributes::INTRINSIC;
        }
        Ok(scope)
    }

    pub(super) fn parse_unit(&mut self, path: &Path, text: &[u8]) -> Option<&'a ast::ProgramUnit> {
        let mut diagnostics = Diagnostics::default();
        let tree = syntax::parse_text(path, text, self.pending.modules.sources, &mut diagnostics);
        self.pending.modules.trees.alloc(tree).units.first().filter(|_| !diagnostics.has_errors())
    }

    fn declare_module(&mut self, unit: &'a ast::ProgramUnit, known: Known) -> Result<ScopeId, Failure> {
        let (kind, name, body, parent) = match unit {
            ast::ProgramUnit::Module(it) => (ScopeKind::Module, &it.name, &it.body, None),
            ast::ProgramUnit::Submodule(it) => (ScopeKind::Submodule, &it.name, &it.body, Some(parent_key(it))),
            _ => return Err(Failure::Missing),
        };
        let key = known.key.clone();
        let scope = self.env.at(self.env.tables.global).new_scope(kind, name.as_str());
        self.env.program[scope].is_intrinsic = key.is_intrinsic;
        self.env.program[scope].is_compiled = true;
        self.env.tables.scopes[scope].kinds = known.header.as_ref().map_or(self.env.options.kinds, |it| it.kinds);
        self.pending.modules.add(scope, known);
        self.pending.modules.loading.insert(key.clone());
        let parent = parent.map_or(Some(self.env.tables.global), |parent| self.needed_module(scope, &parent));
        if parent.is_some() {
            self.env.program[scope].parent = parent;
            self.declarations().turn_to(scope, |it| it.specification_part(&body.specification, &body.subprograms));
        }
        self.pending.modules.loading.remove(&key);
        parent.map(|_| scope).ok_or(Failure::Reported)
    }

    fn report_failure(&mut self, failure: Failure, key: &Key, user: Option<&Key>, span: Span) {
        let what = describe(key);
        let needed = user.map(|user| format!(", which {} needs", describe(user))).unwrap_or_default();
        let again = format!("compile {what} again");
        self.env.report(match failure {
            Failure::Reported => return,
            Failure::Circular => Diagnostic::error(span, format!("{what} uses itself through other modules")),
            Failure::Missing if key.is_intrinsic => {
                Diagnostic::error(span, format!("cannot find the intrinsic {what}{needed}"))
            }
            Failure::Missing => {
                let file = format!("{}{}", key.stem, self.env.options.module_suffix);
                let help = format!("compile its source first, or name the directory that holds '{file}' with -I");
                Diagnostic::error(span, format!("cannot find {what}{needed}")).help(help)
            }
            Failure::Unreadable(path, error) => {
                Diagnostic::error(span, format!("cannot read the module file '{}': {error}", path.display()))
            }
            Failure::Gfortran(path, fault) => {
                let problem = super::gfortran::describe(&fault);
                Diagnostic::error(span, format!("the module file '{}' {problem}", path.display())).help(again)
            }
            Failure::NotUnderstood(path, reason) => Diagnostic::error(
                span,
                format!("the module file '{}' is damaged or of an unknown form", path.display()),
            )
            .help(reason),
            Failure::Faulty(path, fault) => {
                let problem = match fault {
                    Fault::Foreign(Some(compiler)) => format!("was written by {compiler}"),
                    Fault::Foreign(None) => "was not written by rflang".to_owned(),
                    Fault::OtherVersion => "was written by another version of rflang".to_owned(),
                    Fault::Truncated => "is truncated".to_owned(),
                    Fault::Damaged => "is damaged".to_owned(),
                };
                Diagnostic::error(span, format!("the module file '{}' {problem}", path.display()))
                    .help(format!("{again} with this compiler"))
            }
        });
    }
}

fn parent_key(submodule: &ast::Submodule) -> Key {
    let parent = submodule.parent.as_ref().map(|parent| format!("-{parent}")).unwrap_or_default();
    Key { stem: format!("{}{parent}", submodule.ancestor), is_intrinsic: false }
}

fn stem_of(unit: &ast::ProgramUnit) -> Option<String> {
    match unit {
        ast::ProgramUnit::Module(module) => Some(module.name.to_string()),
        ast::ProgramUnit::Submodule(submodule) => Some(format!("{}-{}", submodule.ancestor, submodule.name)),
        _ => None,
    }
}

fn describe(key: &Key) -> String {
    match key.stem.split_once('-') {
        Some((ancestor, name)) => format!("submodule '{name}' of module '{ancestor}'"),
        None => format!("module '{}'", key.stem),
    }
}
