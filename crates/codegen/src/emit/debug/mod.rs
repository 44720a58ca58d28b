//! Debug information: source locations, which remarks need too, and the scopes of variables.

mod attributes;
mod types;

use ir::SymbolId;
use ir::debug::{Construct, Static, Variable};
use melior::ir::{Attribute, Location};
use rustc_hash::FxHashMap;

use self::attributes::{Di, Line, Subprogram};
use super::function::Body;
use super::vocabulary::Vocabulary;
use crate::{DebugLevel, OptLevel, Options, forward};

const SUBPROGRAM_IS_LOCAL: u64 = 4;
const SUBPROGRAM_IS_DEFINITION: u64 = 8;
const SUBPROGRAM_IS_OPTIMIZED: u64 = 16;
const SUBPROGRAM_IS_MAIN: u64 = 256;

pub struct DebugInfo<'c, 'a> {
    di: Di<'c, 'a>,
    /// The name and the description of each of the module's files, and last of its main file.
    files: Vec<(&'a str, Attribute<'c>)>,
    types: Vec<Attribute<'c>>,
    modules: FxHashMap<&'a str, Attribute<'c>>,
    /// Empty if the locations are only for MLIR's own use.
    subprograms: FxHashMap<SymbolId, Attribute<'c>>,
    /// The variables in each global.
    statics: FxHashMap<SymbolId, Vec<Attribute<'c>>>,
}

/// The scopes of one function.
pub struct Scopes<'c> {
    subprogram: Option<Attribute<'c>>,
    file: u32,
    constructs: Vec<(Construct, Attribute<'c>)>,
}

impl<'c, 'a> DebugInfo<'c, 'a> {
    /// Gives `None` if nothing would read the locations.
    pub fn new(
        words: &'a Vocabulary<'c>,
        module: &'a ir::Module,
        functions: &[&ir::Function],
        options: &Options,
    ) -> Option<Self> {
        let di = Di { words };
        let level = options.debug.level;
        let remarks = &options.remarks;
        let is_for_llvm = level != DebugLevel::None
            || options.record.is_some()
            || remarks.passed.is_some()
            || remarks.missed.is_some()
            || remarks.analysis.is_some();
        if !is_for_llvm && !forward::has_mlir_options() {
            return None;
        }
        let folder = options.debug.remap(&std::env::current_dir().unwrap_or_default().to_string_lossy());
        let names = module.files.iter().chain([&module.name]);
        let mut info = DebugInfo {
            di,
            files: names.map(|name| (name.as_str(), di.file(&options.debug.remap(name), &folder))).collect(),
            types: types::describe(di, &module.debug),
            modules: FxHashMap::default(),
            subprograms: FxHashMap::default(),
            statics: FxHashMap::default(),
        };
        if !is_for_llvm {
            return Some(info);
        }

        let is_optimized = options.level != OptLevel::O0;
        let unit = di.compile_unit(info.files[module.files.len()].1, &options.debug.producer, is_optimized, level);
        for source in &module.debug.modules {
            let scope = di.module(unit, &source.name, Some(info.line(source.location)));
            info.modules.insert(&source.name, scope);
            info.add_statics(scope, &source.statics, false);
        }
        // Stepping passes over the functions that the compiler made up.
        for function in functions.iter().filter(|function| level != DebugLevel::Full || function.debug.is_some()) {
            info.add_subprogram(unit, function, module.symbol_name(function.symbol), is_optimized);
        }
        Some(info)
    }

    fn line(&self, location: ir::Location) -> Line<'c> {
        (self.files[location.file as usize].1, location.line)
    }

    fn add_statics(&mut self, scope: Attribute<'c>, statics: &[Static], is_local: bool) {
        let mut blocks = FxHashMap::default();
        for Static { variable: Variable { name, location, ty }, symbol, offset, common_block } in statics {
            let di = self.di;
            let line = self.line(*location);
            // A block in a module would hide its variables from those who import the module.
            let block = common_block.as_ref().filter(|_| is_local);
            let scope = block
                .map_or(scope, |block| *blocks.entry(block).or_insert_with(|| di.common_block(scope, block, line)));
            let description = di.global(scope, name, line, self.types[ty.0 as usize], is_local, *offset);
            self.statics.entry(*symbol).or_default().push(description);
        }
    }

    fn add_subprogram(&mut self, unit: Attribute<'c>, function: &ir::Function, symbol: &str, is_optimized: bool) {
        let undescribed = ir::debug::Procedure::default();
        let procedure = function.debug.as_deref().unwrap_or(&undescribed);
        let line = self.line(function.location);
        let module = |name: &String| {
            self.modules.get(name.as_str()).copied().unwrap_or_else(|| self.di.module(unit, name, None))
        };
        let flags = [
            (SUBPROGRAM_IS_DEFINITION, true),
            (SUBPROGRAM_IS_OPTIMIZED, is_optimized),
            (SUBPROGRAM_IS_LOCAL, function.linkage == ir::Linkage::Internal),
            (SUBPROGRAM_IS_MAIN, procedure.is_main),
        ];
        let subprogram = self.di.subprogram(Subprogram {
            unit,
            scope: procedure.module.as_ref().map_or(line.0, module),
            name: &function.source_name,
            symbol,
            line,
            flags: flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).sum(),
            result: procedure.result.map(|ty| self.types[ty.0 as usize]),
            imported_modules: procedure.imports.iter().map(module).collect(),
        });
        self.subprograms.insert(function.symbol, subprogram);
        self.add_statics(subprogram, &procedure.statics, true);
    }

    pub fn variables_in(&self, global: SymbolId) -> Option<Attribute<'c>> {
        self.statics.get(&global).map(|variables| self.di.words.array(variables))
    }

    /// The scopes of a function's instructions, and the location of the function itself.
    pub fn function(&self, function: &ir::Function) -> (Scopes<'c>, Location<'c>) {
        let subprogram = self.subprograms.get(&function.symbol).copied();
        let mut constructs: Vec<(Construct, Attribute<'c>)> = Vec::new();
        if let Some((subprogram, procedure)) = subprogram.zip(function.debug.as_ref()) {
            for &construct in &procedure.constructs {
                let outer = construct.parent.map_or(subprogram, |parent| constructs[parent].1);
                constructs.push((
                    construct,
                    self.di.lexical_block(outer, self.line(construct.first), construct.first.column),
                ));
            }
        }
        (Scopes { subprogram, file: function.location.file, constructs }, self.within(subprogram, function.location))
    }

    pub fn location(&self, scopes: &Scopes<'c>, location: ir::Location) -> Location<'c> {
        if location.line == 0 {
            return self.within(None, ir::Location { file: scopes.file, ..location });
        }
        let key = |location: ir::Location| (location.file, location.line, location.column);
        let construct =
            scopes.constructs.iter().rfind(|(it, _)| (key(it.first)..=key(it.last)).contains(&key(location)));
        let scope = construct.map(|construct| construct.1).or_else(|| {
            let subprogram = scopes.subprogram.filter(|_| location.file != scopes.file)?;
            Some(self.di.included_part(subprogram, self.line(location).0))
        });
        self.within(scope, location)
    }

    fn within(&self, scope: Option<Attribute<'c>>, ir::Location { file, line, column }: ir::Location) -> Location<'c> {
        let context = self.di.words.context;
        let location = Location::new(context, self.files[file as usize].0, line as usize, column as usize);
        scope.map_or(location, |scope| Location::fused(context, &[location], scope))
    }
}

impl Body<'_, '_> {
    /// Tells a debugger that one of the function's variables is at `address`.
    pub fn describe(&self, address: ir::Value, local: usize) {
        let b = &self.b;
        let function = &self.graph.function;
        let (Some(info), Some(scopes), Some(procedure)) = (&self.unit.debug, &self.scopes, &function.debug) else {
            return;
        };
        let Some(subprogram) = scopes.subprogram else { return };
        let ir::debug::Local { variable, argument, construct } = &procedure.locals[local];
        let scope = construct.map_or(subprogram, |construct| scopes.constructs[construct].1);
        let description = info.di.local(
            scope,
            &variable.name,
            info.line(variable.location),
            info.types[variable.ty.0 as usize],
            *argument,
        );

        let mut attributes = vec![("varInfo", description)];
        let mut storage = self.scalar(address);
        // Only a place in the frame can be found all through the function.
        if !matches!(function.value(address).def, ir::ValueDef::Slot(_)) {
            storage = self.allocate(8, 8);
            self.store(ir::Type::Ptr, storage, self.get(address), ir::Access::default());
            attributes.push(("locationExpr", info.di.expression("DW_OP_deref")));
        }
        let statement =
            b.location.replace(info.within(Some(scope), ir::Location { file: scopes.file, ..variable.location }));
        b.effect("llvm.intr.dbg.declare", &[storage], &attributes);
        b.location.set(statement);
    }
}
