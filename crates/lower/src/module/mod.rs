//! The module of the IR while it is built: its symbols, its static data and the tables of its types.
//!
//! Nothing here emits an instruction. What needs a function of its own is only declared, and noted as wanted.

mod bridge;
mod constant;
mod debug;
mod debug_types;
mod device;
mod global;
mod image;
mod inlining;
mod pointer;
mod procedure;
mod statics;
mod table;
mod temporaries;

use std::fmt::Display;
use std::ops::Deref;

use analysis::Effects;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, SourceMap, Span};
use tree::{DerivedTypeId, SymbolId};

pub(crate) use self::bridge::{Bridge, Side};
pub(crate) use self::debug_types::{Described, ShownType, deferred_elements};
pub(crate) use self::procedure::Routine;
use self::statics::Statics;
pub(crate) use self::temporaries::Temporary;
use crate::Lowered;
use crate::plan::Plan;

/// A handle on the module. Each function that is being emitted has one of its own.
pub(crate) struct ModuleBuilder<'a> {
    plan: &'a Plan<'a>,
    sources: &'a SourceMap,
    pub module: &'a mut ir::Module,
    state: &'a mut State,
}

#[derive(Default)]
struct State {
    statics: Statics,
    /// The default value of each type, or none if that is all zeros.
    defaults: FxHashMap<DerivedTypeId, Option<ir::SymbolId>>,
    /// The tables and routines of types that have been asked for, by name.
    requested: FxHashSet<String>,
    wanted_for_types: Vec<(DerivedTypeId, TypePart)>,
    /// Specific intrinsics whose address was taken, and which still lack a function.
    wanted_wrappers: Vec<SymbolId>,
    bridges: FxHashMap<Bridge, ir::SymbolId>,
    wanted_bridges: Vec<(Bridge, ir::SymbolId)>,
    /// Those that are initial targets, each with its procedure.
    held_bridges: Vec<(ir::SymbolId, ir::SymbolId, Side)>,
    debug_records: FxHashMap<(DerivedTypeId, Box<[i64]>), ir::debug::TypeId>,
    /// The symbols of the functions and the global data so far.
    defined: FxHashSet<ir::SymbolId>,
    manifest: ir::device::Manifest,
    diagnostics: Vec<Diagnostic>,
    temporaries: Vec<(Span, Temporary)>,
    /// What is being lowered.
    span: Span,
}

/// What is defined for a derived type once it is needed.
#[derive(Clone, Copy)]
pub(crate) enum TypePart {
    Table,
    Routine(Routine),
}

/// The module to which `define` adds the units, unless there are errors.
pub(crate) fn build(
    plan: &Plan,
    sources: &SourceMap,
    define: impl FnOnce(ModuleBuilder),
) -> Result<Lowered, Vec<Diagnostic>> {
    let name = sources.files().first().map(|file| file.path.display().to_string()).unwrap_or_default();
    let changes_rounding = plan.effects_anywhere.contains(Effects::CHANGES_ROUNDING);
    let mut module = ir::Module { name, changes_rounding, ..ir::Module::default() };
    let mut state = State::default();
    let mut builder = ModuleBuilder { plan, sources, module: &mut module, state: &mut state };
    define(builder.share());
    builder.complete_manifest();
    builder.define_global_entities();
    builder.mark_weak_symbols();
    builder.settle_inlining();
    let warnings = builder.report_temporaries();
    if state.diagnostics.is_empty() {
        Ok(Lowered { module, manifest: state.manifest, warnings })
    } else {
        Err(state.diagnostics)
    }
}

impl<'a> Deref for ModuleBuilder<'a> {
    type Target = Plan<'a>;

    fn deref(&self) -> &Plan<'a> {
        self.plan
    }
}

impl ModuleBuilder<'_> {
    /// Another handle on the same module, for a new function.
    pub fn share(&mut self) -> ModuleBuilder<'_> {
        ModuleBuilder { plan: self.plan, sources: self.sources, module: self.module, state: self.state }
    }

    pub fn span(&self) -> Span {
        self.state.span
    }

    /// Makes `span` the place of the messages that follow, and of the next function.
    pub fn set_span(&mut self, span: Span) {
        self.state.span = span;
        source::set_current(span);
    }

    pub fn location_of(&mut self, span: Span) -> Option<ir::Location> {
        let location = self.sources.locate(span)?;
        let path = location.path.to_string_lossy();
        let file = match self.module.files.get_index_of(&*path) {
            Some(index) => index,
            None => self.module.files.insert_full(path.into_owned()).0,
        };
        Some(ir::Location { file: file as u32, line: location.line, column: location.column })
    }

    /// Two entities may get one symbol by a binding label, or under `-fno-underscoring`.
    pub fn note_definition(&mut self, symbol: ir::SymbolId, span: Span) {
        if !self.state.defined.insert(symbol) {
            let message = format!("the symbol '{}' is also that of a procedure", self.module.symbol_name(symbol));
            self.state.diagnostics.push(Diagnostic::error(span, message));
        }
    }

    pub fn take_wanted_for_types(&mut self) -> Vec<(DerivedTypeId, TypePart)> {
        std::mem::take(&mut self.state.wanted_for_types)
    }

    pub fn take_wanted_wrappers(&mut self) -> Vec<SymbolId> {
        std::mem::take(&mut self.state.wanted_wrappers)
    }

    pub fn has_errors(&self) -> bool {
        !self.state.diagnostics.is_empty()
    }

    /// Reports valid code that cannot be lowered. The IR is then thrown away, so the caller may go on with anything.
    pub fn not_yet_implemented(&mut self, what: impl Display) {
        self.report(Diagnostic::not_yet_implemented(self.span(), what));
    }

    /// Likewise for what a device cannot do.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.state.diagnostics.contains(&diagnostic) {
            self.state.diagnostics.push(diagnostic);
        }
    }
}
