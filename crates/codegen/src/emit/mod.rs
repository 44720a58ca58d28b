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
mod loops;
mod math;
mod memory;
mod mingw;
mod openmp;
mod prototype;
mod symbols;
mod vocabulary;

use std::cell::RefCell;
use std::rc::Rc;

use melior::Context;
use melior::ir::BlockRef;
use rustc_hash::FxHashMap;

use self::debug::DebugInfo;
use self::prototype::Prototype;
use self::symbols::Declared;
use self::vocabulary::Vocabulary;
use crate::llvm::Machine;
use crate::platform::Architecture;
use crate::{Error, Options, Result};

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

/// The module has been through the passes of `opt`.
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
    let graphs = std::mem::take(&mut module.graphs);
    let functions: Vec<_> = graphs.iter().map(|graph| &graph.function).collect();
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
    graphs.into_iter().for_each(|graph| unit.define_function(&graph));
    Ok(())
}
