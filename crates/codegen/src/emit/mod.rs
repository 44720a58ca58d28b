//! Builds the IR's functions and globals in MLIR's `llvm` dialect.

mod aliasing;
mod arithmetic;
mod atomic;
mod builder;
mod call;
mod complex;
mod debug;
mod function;
mod global;
mod math;
mod memory;
mod openmp;
mod prototype;
mod symbols;
mod vocabulary;

use std::cell::RefCell;
use std::rc::Rc;

use ir::graph::{Fault, Graph};
use melior::Context;
use melior::ir::BlockRef;
use rustc_hash::FxHashMap;

use self::debug::DebugInfo;
use self::prototype::Prototype;
use self::symbols::Declared;
use self::vocabulary::Vocabulary;
use crate::llvm::Machine;
use crate::platform::Architecture;
use crate::{Error, Message, OptLevel, Options, Place, Result, Severity};

type Value<'c> = melior::ir::Value<'c, 'c>;

/// What the functions of a module share.
struct Unit<'c, 'a> {
    words: &'a Vocabulary<'c>,
    body: BlockRef<'c, 'c>,
    module: &'a ir::Module,
    machine: &'a Machine,
    options: &'a Options,
    debug: Option<DebugInfo<'c, 'a>>,
    prototypes: RefCell<FxHashMap<ir::Signature, Rc<Prototype<'c>>>>,
    declared: RefCell<FxHashMap<String, Declared<'c>>>,
}

pub fn emit<'c>(
    context: &'c Context,
    body: BlockRef<'c, 'c>,
    mut module: ir::Module,
    machine: &Machine,
    options: &Options,
) -> Result<()> {
    if machine.platform.architecture == Architecture::Other {
        return Err(Error::not_yet_implemented(&format!("compiling Fortran for the target '{}'", machine.triple)));
    }
    ir::graph::verify_globals(&module).map_err(|fault| internal_error(&module, &module.name, fault))?;
    let functions = std::mem::take(&mut module.functions);
    let words = &Vocabulary::new(context);
    let unit = Unit {
        words,
        body,
        module: &module,
        machine,
        options,
        debug: DebugInfo::new(words, &module, &functions, options),
        prototypes: RefCell::default(),
        declared: RefCell::default(),
    };
    unit.note_definitions(&functions);
    module.globals.iter().for_each(|global| unit.define_global(global));
    for function in functions {
        let name = module.symbol_name(function.symbol);
        let graph = prepare(&module, function, options.level).map_err(|fault| internal_error(&module, name, fault))?;
        unit.define_function(&graph);
    }
    Ok(())
}

/// The IR's own passes.
fn prepare(module: &ir::Module, function: ir::Function, level: OptLevel) -> std::result::Result<Graph, Fault> {
    let mut graph = Graph::new(module, function)?;
    graph.verify(module)?;
    // LLVM folds constants even at -O0, where arithmetic on variables should meet the rounding mode and raise flags.
    graph.promote_slots(|ty| level != OptLevel::O0 || !matches!(ty, ir::Type::Float(_) | ir::Type::Complex(_)));
    graph.remove_dead_code();
    graph.settle_independence();
    if cfg!(debug_assertions) {
        graph.verify(module)?;
    }
    Ok(graph)
}

fn internal_error(module: &ir::Module, name: &str, Fault { location, text }: Fault) -> Error {
    let file = module.files.get_index(location.file as usize).filter(|_| location.line != 0);
    let place = file.map(|file| Place { file: file.clone(), line: location.line, column: location.column });
    let message = Message { severity: Severity::Error, place, text: format!("internal error: {text}") };
    Error::new(format!("internal error: the IR of '{name}' is not valid")).with_details(vec![message])
}
