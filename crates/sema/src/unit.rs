//! Program units: the order in which their parts are analysed.

use rustc_hash::FxHashMap;
use source::Span;
use syntax::ast;
use tree::{Attributes, ScopeId, ScopeKind, SymbolId, Unit};

use crate::constraints::Constraints;
use crate::decl::{Declarations, Pending, Role, is_separate};
use crate::environment::Environment;
use crate::modfile::{Loader, ModuleUnit};
use crate::stmt::{Surroundings, execution_part};

#[derive(Default)]
pub(crate) struct UnitQueue<'a> {
    /// The program units of this file that have not been begun.
    units: Vec<Option<&'a ast::ProgramUnit>>,
    module_positions: FxHashMap<&'a str, usize>,
}

impl UnitQueue<'_> {
    pub fn has_module(&self, name: &str) -> bool {
        self.module_positions.contains_key(name)
    }
}

pub(crate) struct Units<'c, 'a> {
    env: Environment<'c>,
    pending: &'c mut Pending<'a>,
}

impl<'c, 'a> Units<'c, 'a> {
    pub fn new(env: Environment<'c>, pending: &'c mut Pending<'a>) -> Self {
        Units { env, pending }
    }

    fn at(&mut self, scope: ScopeId) -> Units<'_, 'a> {
        Units::new(self.env.at(scope), self.pending)
    }

    fn declarations(&mut self) -> Declarations<'_, 'a> {
        Declarations::new(self.env.reborrow(), self.pending, Surroundings::default())
    }

    fn loader(&mut self) -> Loader<'_, 'a> {
        Loader::new(self.env.reborrow(), self.pending)
    }
}

impl<'a> Units<'_, 'a> {
    pub fn program_units(&mut self, file: &'a ast::Program) {
        self.pending.queue.units = file.units.iter().map(Some).collect();
        for (position, unit) in file.units.iter().enumerate().rev() {
            if let ast::ProgramUnit::Module(module) = unit {
                self.pending.queue.module_positions.insert(module.name.as_str(), position);
            }
        }
        for position in 0..file.units.len() {
            self.unit_at(position);
            if let Some(limit) = self.env.tables.diagnostic_limit {
                self.env.diagnostics.split_off(limit.min(self.env.diagnostics.as_slice().len()));
                break;
            }
        }
        self.spread_threadprivate_blocks();
        if !self.env.diagnostics.has_errors() {
            Constraints::apply(&mut self.env, |it| it.check_global_entities());
        }
    }

    fn unit_at(&mut self, position: usize) {
        let unit = self.pending.queue.units[position].take().and_then(|unit| self.program_unit(unit));
        self.env.program.units.extend(unit);
    }

    /// Analyses a module that comes later in the file than a unit that uses it.
    pub fn take_module_early(&mut self, name: &str) {
        if let Some(&position) = self.pending.queue.module_positions.get(name) {
            self.at(self.env.tables.global).unit_at(position);
        }
    }

    fn program_unit(&mut self, unit: &'a ast::ProgramUnit) -> Option<Unit> {
        match unit {
            ast::ProgramUnit::Main(main) => {
                Some(self.plain_unit(ScopeKind::MainProgram, main.name.as_ref(), &main.body, main.span))
            }
            ast::ProgramUnit::BlockData(data) => {
                data.name.iter().for_each(|name| self.env.declare_global(name.as_str(), name.span));
                Some(self.plain_unit(ScopeKind::BlockData, data.name.as_ref(), &data.body, data.span))
            }
            ast::ProgramUnit::Subprogram(subprogram) => {
                if is_separate(subprogram) {
                    self.env.error(subprogram.span, "a separate module procedure must be in a module or a submodule");
                    return None;
                }
                let scope = self.declarations().declare_subprogram(subprogram, Role::External);
                Some(self.subprogram_unit(scope, subprogram))
            }
            ast::ProgramUnit::Module(module) => {
                self.env.declare_global(module.name.as_str(), module.name.span);
                let unit = self.plain_unit(ScopeKind::Module, Some(&module.name), &module.body, module.span);
                self.loader().module_defined(unit.scope, ModuleUnit::Module(module));
                Some(unit)
            }
            ast::ProgramUnit::Submodule(submodule) => {
                self.env.declare_global(&format!("{}:{}", submodule.ancestor, submodule.name), submodule.name.span);
                let parent = self.loader().parent_of_submodule(submodule)?;
                let unit = self.at(parent).plain_unit(
                    ScopeKind::Submodule,
                    Some(&submodule.name),
                    &submodule.body,
                    submodule.span,
                );
                self.loader().module_defined(unit.scope, ModuleUnit::Submodule(submodule));
                Some(unit)
            }
        }
    }

    /// A unit that is not a procedure.
    fn plain_unit(&mut self, kind: ScopeKind, name: Option<&ast::Name>, body: &'a ast::Body, span: Span) -> Unit {
        let scope = self.env.new_scope(kind, name.map_or("", ast::Name::as_str));
        // A submodule takes neither from a parent that comes from a module file.
        self.env.program[scope].is_compiled = false;
        self.env.program[scope].gfortran_version = None;
        self.env.set_kinds(scope, self.env.options.kinds);
        self.env.tables.scopes[scope].is_private_by_default =
            kind == ScopeKind::Module && self.env.options.private_modules;
        self.env.tables.scopes[scope].compiler = self.env.tables.scopes[self.env.tables.global].compiler.clone();
        let mut this = self.at(scope);
        this.declarations().specification_part(&body.specification, &body.subprograms);
        this.rest_of_unit(body, span)
    }

    fn subprogram_unit(&mut self, scope: ScopeId, subprogram: &'a ast::Subprogram) -> Unit {
        self.declarations().complete_scope(scope);
        self.at(scope).rest_of_unit(&subprogram.body, subprogram.span)
    }

    /// All that follows the specification part of the current unit.
    fn rest_of_unit(&mut self, body: &'a ast::Body, span: Span) -> Unit {
        let mut block = Vec::new();
        if matches!(self.env.program[self.env.scope].kind, ScopeKind::MainProgram | ScopeKind::Subprogram) {
            self.declarations().late_declarations(&body.specification, &body.execution);
            block = execution_part(self.env.reborrow(), self.pending, body);
        }
        let mut contains = Vec::new();
        for (index, subprogram) in body.subprograms.iter().enumerate() {
            let scope = self.env.names().contained[index]
                .or_else(|| self.declarations().declare_separate_procedure(subprogram));
            contains.extend(scope.map(|scope| self.subprogram_unit(scope, subprogram)));
        }
        self.declarations().settle_entities();
        let procedures = self.env.names().procedures.clone();
        let unit = Unit { scope: self.env.scope, procedures, body: block, contains, span };
        Constraints::apply(&mut self.env, |it| it.check_simple(&unit));
        unit
    }

    /// A common block is one piece of storage, so it is threadprivate wherever this file declares it.
    fn spread_threadprivate_blocks(&mut self) {
        let is_threadprivate = |symbol: &SymbolId| self.env.program[*symbol].has(Attributes::THREADPRIVATE);
        let blocks = || self.env.program.storage.values().filter(|storage| storage.common.is_some());
        let names: Vec<_> =
            blocks().filter(|it| it.members.iter().any(is_threadprivate)).map(|it| &it.common).collect();
        let members: Vec<_> =
            blocks().filter(|it| names.contains(&&it.common)).flat_map(|it| it.members.clone()).collect();
        members.into_iter().for_each(|symbol| self.env.program[symbol].attributes |= Attributes::THREADPRIVATE);
    }
}
