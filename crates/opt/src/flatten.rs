//! Turns nested loops, conditionals and labels into basic blocks.

use std::mem::take;

use ir::graph::{BasicBlock, Edge, Exit, Fault, Graph, Loop};
use ir::{BinaryOp, Block, Comparison, Function, Inst, Label, Location, Module, Op, Returns, Type, Value, ValueDef};

/// Fails if a label that is branched to is not placed exactly once, or if control can run off the end.
pub(crate) fn run(module: &Module, mut function: Function) -> Result<Graph, Fault> {
    let body = take(&mut function.body);
    let location = function.location;
    // The entry is followed by one block for each label.
    let count = function.label_count as usize + 1;
    let graph = Graph { function, blocks: vec![BasicBlock::default(); count], loops: Vec::new() };
    let mut flattener = Flattener { module, graph, layout: vec![0], current: 0, in_loop: None, location };
    flattener.block(body);
    flattener.finish()
}

struct Flattener<'a> {
    module: &'a Module,
    graph: Graph,
    /// The blocks in the order in which they were started.
    layout: Vec<usize>,
    current: usize,
    in_loop: Option<usize>,
    location: Location,
}

fn block_of(label: Label) -> usize {
    label.0 as usize + 1
}

fn to(target: usize) -> Edge {
    Edge { target, args: Vec::new() }
}

impl Flattener<'_> {
    fn new_block(&mut self) -> usize {
        self.graph.blocks.push(BasicBlock::default());
        self.graph.blocks.len() - 1
    }

    fn start(&mut self, block: usize) {
        self.current = block;
        self.layout.push(block);
        self.graph.blocks[block].in_loop = self.in_loop;
    }

    fn end(&mut self, exit: Exit, edges: impl IntoIterator<Item = Edge>) {
        let block = &mut self.graph.blocks[self.current];
        block.exit = exit;
        block.exit_location = self.location;
        block.edges = edges.into_iter().collect();
    }

    /// Ends the block, and starts one for the instructions that cannot be reached after it.
    fn leave(&mut self, exit: Exit, edges: impl IntoIterator<Item = Edge>) {
        self.end(exit, edges);
        let next = self.new_block();
        self.start(next);
    }

    fn as_int(&self, value: Value) -> Option<i128> {
        match self.graph.function.value(value).def {
            ValueDef::Int(int) => Some(int),
            _ => None,
        }
    }

    fn compute(&mut self, ty: Type, op: Op) -> Value {
        let result = self.graph.function.add_value(ty, ValueDef::Result);
        self.graph.blocks[self.current].insts.push(Inst { op, result: Some(result), location: self.location });
        result
    }

    fn block(&mut self, block: Block) {
        for Inst { op, result, location } in block {
            self.location = location;
            match op {
                Op::If { condition, then_block, else_block } => self.conditional(condition, [then_block, else_block]),
                Op::Loop(this) => self.counted_loop(this),
                Op::Label(label) => {
                    self.end(Exit::Jump, [to(block_of(label))]);
                    self.start(block_of(label));
                }
                Op::Goto(label) => self.leave(Exit::Jump, [to(block_of(label))]),
                Op::Switch { value, cases, default } => {
                    let labels = std::iter::once(default).chain(cases.iter().map(|case| case.1));
                    let exit = Exit::Switch(value, cases.iter().map(|case| case.0).collect());
                    self.leave(exit, labels.map(|label| to(block_of(label))));
                }
                Op::Return(value) => self.leave(Exit::Return(value), []),
                Op::Unreachable => self.leave(Exit::Unreachable, []),
                op => {
                    let never_returns = matches!(op, Op::Call { signature, .. }
                        if self.module.signature(signature).returns == Returns::Never);
                    self.graph.blocks[self.current].insts.push(Inst { op, result, location });
                    if never_returns {
                        self.leave(Exit::Unreachable, []);
                    }
                }
            }
        }
    }

    fn conditional(&mut self, condition: Value, arms: [Block; 2]) {
        let join = self.new_block();
        let entries = arms.each_ref().map(|arm| match arm.as_slice() {
            [] => (join, false),
            [Inst { op: Op::Goto(label), .. }] => (block_of(*label), false),
            _ => (self.new_block(), true),
        });
        match self.as_int(condition) {
            Some(truth) => self.end(Exit::Jump, [to(entries[usize::from(truth == 0)].0)]),
            None => self.end(Exit::Branch(condition), entries.map(|entry| to(entry.0))),
        }
        for (arm, (entry, has_code)) in arms.into_iter().zip(entries) {
            if has_code {
                self.start(entry);
                self.block(arm);
                self.end(Exit::Jump, [to(join)]);
            }
        }
        self.start(join);
        // A jump from here belongs to no line: the last one lies in an arm that may not have run.
        self.location.line = 0;
    }

    /// The test comes once before the loop and then after each iteration, which is the form that LLVM works on.
    fn counted_loop(&mut self, ir::Loop { count, index, body, traits }: ir::Loop) {
        let location = self.location;
        let [zero, one] = [0, 1].map(|int| self.graph.function.add_value(Type::I64, ValueDef::Int(int)));
        let header = self.new_block();
        let after = self.new_block();
        let enter = Edge { target: header, args: vec![zero] };
        match self.as_int(count) {
            Some(count) => self.end(Exit::Jump, [if count > 0 { enter } else { to(after) }]),
            None => {
                let runs = self.compute(Type::Bool, Op::Compare(Comparison::Gt, count, zero));
                self.end(Exit::Branch(runs), [enter, to(after)]);
            }
        }

        let parent = self.in_loop;
        let this = self.graph.loops.len();
        self.graph.loops.push(Loop { parent, traits });
        self.in_loop = Some(this);
        self.start(header);
        self.graph.blocks[header].params.push(index);
        self.block(body);
        self.location = location;
        let next = self.compute(Type::I64, Op::Binary(BinaryOp::Add, index, one));
        let again = self.compute(Type::Bool, Op::Compare(Comparison::Lt, next, count));
        self.end(Exit::Latch(again, this), [Edge { target: header, args: vec![next] }, to(after)]);
        self.in_loop = parent;
        self.start(after);
    }

    fn finish(self) -> Result<Graph, Fault> {
        let Flattener { mut graph, layout, current, .. } = self;
        let Function { symbol, location, .. } = graph.function;
        let mut placements = vec![0u32; graph.blocks.len()];
        layout.iter().for_each(|&block| placements[block] += 1);
        let order = graph.reverse_postorder();
        for &block in &order {
            if placements[block] != 1 {
                return Err(Fault {
                    symbol,
                    location,
                    text: format!("label{} is placed {} times", block - 1, placements[block]),
                });
            }
            if block == current {
                return Err(Fault { symbol, location, text: "control reaches the end of the function".into() });
            }
        }

        let kept = join_straight_lines(&mut graph.blocks, &order);
        let layout: Vec<_> = layout.into_iter().filter(|&block| kept[block]).collect();
        let mut position = vec![0; kept.len()];
        layout.iter().enumerate().for_each(|(index, &block)| position[block] = index);
        graph.blocks = layout.iter().map(|&block| take(&mut graph.blocks[block])).collect();
        for edge in graph.blocks.iter_mut().flat_map(|block| &mut block.edges) {
            edge.target = position[edge.target];
        }
        Ok(graph)
    }
}

/// Appends to each block the one that it jumps to, if nothing else does. Tells which blocks remain in use.
fn join_straight_lines(blocks: &mut [BasicBlock], order: &[usize]) -> Vec<bool> {
    let mut kept = vec![false; blocks.len()];
    let mut entrances = vec![0u32; blocks.len()];
    for &block in order {
        kept[block] = true;
        blocks[block].edges.iter().for_each(|edge| entrances[edge.target] += 1);
    }
    for &block in order {
        while blocks[block].exit == Exit::Jump {
            let next = blocks[block].edges[0].target;
            if entrances[next] > 1 || !blocks[next].params.is_empty() || blocks[next].in_loop != blocks[block].in_loop {
                break;
            }
            kept[next] = false;
            let next = take(&mut blocks[next]);
            let block = &mut blocks[block];
            block.insts.extend(next.insts);
            (block.exit, block.exit_location, block.edges) = (next.exit, next.exit_location, next.edges);
        }
    }
    kept
}
