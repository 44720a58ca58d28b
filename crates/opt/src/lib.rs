//! The passes on the IR. [`PASSES`] is the one list of them, for every level and with or without `-flto`.
//!
//! Until `collapse`, loops nest and each access to an array keeps its subscripts, so passes on loops belong before it.
//! `flatten` turns functions into graphs. A pass leaves alone what is in the other form, and finds nothing to do in its
//! own result. So the IR that is printed after any pass can be read back, and go through the whole list.

mod collapse;
mod dead_code;
mod flatten;
mod independence;
mod promote;
mod specialize;
mod subscripts;
#[cfg(test)]
mod tests;

use ir::Module;
use ir::graph::{Fault, Graph};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// `-O0`
    Plain,
    Optimized,
}

/// How much of a file a pass must see. A large one is divided between the stages, and threads take the parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    WholeFile,
    Part,
}

enum Work {
    Optimization(fn(&mut Module)),
    Function(fn(ir::Function) -> ir::Function),
    Flatten,
    Graph(fn(&mut Graph, Level)),
}

pub struct Pass {
    pub name: &'static str,
    pub stage: Stage,
    work: Work,
}

pub const PASSES: &[Pass] = &[
    Pass { name: "specialize", stage: Stage::WholeFile, work: Work::Optimization(specialize::run) },
    Pass { name: "collapse", stage: Stage::Part, work: Work::Function(collapse::run) },
    Pass { name: "subscripts", stage: Stage::Part, work: Work::Function(subscripts::run) },
    Pass { name: "flatten", stage: Stage::Part, work: Work::Flatten },
    Pass { name: "promote", stage: Stage::Part, work: Work::Graph(promote::run) },
    Pass { name: "dead-code", stage: Stage::Part, work: Work::Graph(dead_code::run) },
    Pass { name: "independence", stage: Stage::Part, work: Work::Graph(independence::run) },
];

impl Pass {
    pub fn run(&self, module: &mut Module, level: Level) -> Result<(), Fault> {
        match self.work {
            Work::Optimization(_) if level == Level::Plain => {}
            Work::Optimization(run) => run(module),
            Work::Function(run) => module.functions = module.functions.drain(..).map(run).collect(),
            Work::Flatten => flatten_and_verify(module)?,
            Work::Graph(run) => module.graphs.iter_mut().for_each(|graph| run(graph, level)),
        }
        if cfg!(debug_assertions) { verify(module) } else { Ok(()) }
    }
}

/// Runs the passes of a stage. After the last stage, the module is ready for code generation.
pub fn run(module: &mut Module, stage: Stage, level: Level) -> Result<(), Fault> {
    PASSES.iter().filter(|pass| pass.stage == stage).try_for_each(|pass| pass.run(module, level))
}

/// Checks a module in either form.
pub fn verify(module: &Module) -> Result<(), Fault> {
    ir::graph::verify_globals(module)?;
    module.graphs.iter().try_for_each(|graph| graph.verify(module))?;
    module.functions.iter().try_for_each(|function| flatten::run(module, function.clone())?.verify(module))
}

fn flatten_and_verify(module: &mut Module) -> Result<(), Fault> {
    ir::graph::verify_globals(module)?;
    for function in std::mem::take(&mut module.functions) {
        let graph = flatten::run(module, function)?;
        graph.verify(module)?;
        module.graphs.push(graph);
    }
    Ok(())
}
