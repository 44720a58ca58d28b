//! The passes on the IR. [`PASSES`] is the one list of them, for every level and with or without `-flto`.
//!
//! Until `collapse`, loops nest and each access to an array keeps its subscripts, so passes on loops belong before it.
//! `flatten` turns functions into graphs. A pass leaves alone what is in the other form, and finds nothing to do in its
//! own result. So the IR that is printed after any pass can be read back, and go through the whole list.

mod collapse;
mod dead_code;
mod definedness;
mod edit;
mod flatten;
mod independence;
mod loops;
mod machine;
mod nest;
mod promote;
mod scalar;
mod settings;
mod specialize;
mod subscripts;
#[cfg(test)]
mod tests;

use ir::graph::{Fault, Graph};
use ir::{Block, Module};

use crate::edit::Editor;
pub use crate::settings::{Level, Settings};

/// How much of a file a pass must see. A large one is divided between the stages, and threads take the parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    WholeFile,
    Part,
}

enum Work {
    Optimization(fn(&mut Module)),
    Function(fn(ir::Function) -> ir::Function),
    /// For the functions that have loops, and that do not watch the floating-point environment.
    Loops(fn(&mut Editor, Block) -> Block),
    /// At every level, for the files that ask for it.
    Expansion(fn(&Module) -> bool, fn(&mut Editor, Block) -> Block),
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
    Pass { name: "definedness", stage: Stage::Part, work: Work::Expansion(definedness::is_wanted, definedness::run) },
    Pass { name: "conditionals", stage: Stage::Part, work: Work::Loops(scalar::conditionals::run) },
    Pass { name: "forward", stage: Stage::Part, work: Work::Loops(scalar::forward::run) },
    Pass { name: "unroll", stage: Stage::Part, work: Work::Loops(scalar::unroll::run) },
    Pass { name: "records", stage: Stage::Part, work: Work::Loops(scalar::records::run) },
    Pass { name: "pages", stage: Stage::Part, work: Work::Loops(loops::pages::run) },
    Pass { name: "interchange", stage: Stage::Part, work: Work::Loops(loops::interchange::run) },
    Pass { name: "tile", stage: Stage::Part, work: Work::Loops(loops::tile::run) },
    Pass { name: "jam", stage: Stage::Part, work: Work::Loops(loops::jam::run) },
    Pass { name: "fuse", stage: Stage::Part, work: Work::Loops(loops::fuse::run) },
    Pass { name: "distribute", stage: Stage::Part, work: Work::Loops(loops::distribute::run) },
    Pass { name: "parallel", stage: Stage::Part, work: Work::Loops(loops::parallel::run) },
    Pass { name: "carry", stage: Stage::Part, work: Work::Loops(loops::carry::run) },
    Pass { name: "collapse", stage: Stage::Part, work: Work::Function(collapse::run) },
    Pass { name: "subscripts", stage: Stage::Part, work: Work::Function(subscripts::run) },
    Pass { name: "flatten", stage: Stage::Part, work: Work::Flatten },
    Pass { name: "promote", stage: Stage::Part, work: Work::Graph(promote::run) },
    Pass { name: "dead-code", stage: Stage::Part, work: Work::Graph(dead_code::run) },
    Pass { name: "independence", stage: Stage::Part, work: Work::Graph(independence::run) },
];

impl Pass {
    pub fn run(&self, module: &mut Module, settings: &Settings) -> Result<(), Fault> {
        let level = settings.level;
        match self.work {
            Work::Optimization(_) if level == Level::Plain => {}
            Work::Optimization(run) => run(module),
            Work::Function(run) => module.functions = module.functions.drain(..).map(run).collect(),
            Work::Loops(_) if level < Level::Thorough => {}
            Work::Loops(run) => {
                for function in std::mem::take(&mut module.functions) {
                    let takes_part = !function.observes_environment && edit::walk::has_loop(&function.body);
                    let function =
                        if takes_part { Editor::edit(module, settings, self.name, function, run) } else { function };
                    module.functions.push(function);
                }
            }
            Work::Expansion(is_wanted, _) if !is_wanted(module) => {}
            Work::Expansion(_, run) => {
                for function in std::mem::take(&mut module.functions) {
                    let function = Editor::edit(module, settings, self.name, function, run);
                    module.functions.push(function);
                }
            }
            Work::Flatten => flatten_and_verify(module)?,
            Work::Graph(run) => module.graphs.iter_mut().for_each(|graph| run(graph, level)),
        }
        if cfg!(debug_assertions) { verify(module) } else { Ok(()) }
    }
}

/// Runs the passes of a stage. After the last stage, the module is ready for code generation.
pub fn run(module: &mut Module, stage: Stage, settings: &Settings) -> Result<(), Fault> {
    PASSES.iter().filter(|pass| pass.stage == stage).try_for_each(|pass| pass.run(module, settings))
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
