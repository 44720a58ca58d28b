//! Reads a function in either form.

use rustc_hash::FxHashMap;

use super::operation::Operands;
use super::parser::{Parser, Result};
use super::token::Kind;
use crate::graph::{BasicBlock, Edge, Exit, Graph, Loop};
use crate::{
    Block, Builder, Inst, Label, Location, LoopTraits, Module, Op, ParamAttributes, SymbolKind, Type, Unroll, Value,
    ValueDef,
};

/// Reading and the passes recurse over nested blocks.
const DEEPEST_NESTING: usize = 1000;

struct Reader<'a, 'm> {
    operands: Operands<'a, 'm>,
    /// Or blocks, numbered in the order of their definitions.
    labels: FxHashMap<&'a str, usize>,
    /// Of the last line that gave one.
    location: Location,
}

pub(super) fn read_definition(parser: &mut Parser, module: &mut Module) -> Result<()> {
    let is_graph = parser.take().text == "graph";
    let mut reader = Reader::heading(parser, module)?;
    reader.define_names(parser.clone())?;
    reader.slots(parser)?;
    if is_graph {
        let loops = loops(parser)?;
        let blocks = reader.basic_blocks(parser, loops.len())?;
        let function = reader.operands.builder.finish();
        module.graphs.push(Graph { function, blocks, loops });
    } else {
        let body = reader.block(parser, 0)?;
        let mut function = reader.operands.builder.finish();
        function.label_count = reader.labels.len() as u32;
        function.body = body;
        module.functions.push(function);
    }
    Ok(())
}

/// `%NAME: TYPE`
fn typed_name<'a>(parser: &mut Parser<'a>) -> Result<(&'a str, Type)> {
    let name = parser.name("%")?;
    parser.expect(":")?;
    Ok((name, parser.ty()?))
}

fn attributes(parser: &mut Parser) -> Result<ParamAttributes> {
    Ok(ParamAttributes {
        no_alias: parser.accept("no_alias"),
        no_capture: parser.accept("no_capture"),
        read_only: parser.accept("read_only"),
        dereferenceable: parser.amount_or_zero("dereferenceable")?,
        align: parser.amount_or_zero("align")?,
    })
}

/// The number of one of the first `count` loops.
fn loop_number(parser: &mut Parser, count: usize) -> Result<usize> {
    let number = parser.parsed("the number of a loop")?;
    if number < count { Ok(number) } else { parser.fail(format!("loop {number} is not defined")) }
}

fn enclosing_loop(parser: &mut Parser, count: usize) -> Result<Option<usize>> {
    parser.accept("in").then(|| loop_number(parser, count)).transpose()
}

fn loops(parser: &mut Parser) -> Result<Vec<Loop>> {
    let mut loops = Vec::new();
    while parser.accept("nest") {
        parser.expect(&loops.len().to_string())?;
        loops.push(Loop { parent: enclosing_loop(parser, loops.len())?, traits: loop_traits(parser)? });
        parser.end_of_line()?;
    }
    Ok(loops)
}

fn loop_traits(parser: &mut Parser) -> Result<LoopTraits> {
    let mut traits = LoopTraits::NONE;
    for (name, flag) in traits.flags() {
        *flag = parser.accept(name);
    }
    if parser.accept("vector") {
        traits.vectorize = Some(true);
    } else if parser.accept("novector") {
        traits.vectorize = Some(false);
    }
    if parser.accept("unroll") {
        traits.unroll = Some(if parser.accept("by") { Unroll::By(parser.parsed("a factor")?) } else { Unroll::Freely });
    }
    Ok(traits)
}

fn open_block(parser: &mut Parser) -> Result<()> {
    parser.expect("{")?;
    parser.end_of_line()
}

impl<'a, 'm> Reader<'a, 'm> {
    fn heading(parser: &mut Parser<'a>, module: &'m mut Module) -> Result<Reader<'a, 'm>> {
        let linkage = parser.parsed("a linkage")?;
        let name = parser.symbol_name()?;
        let params = parser.list(|parser| Ok((typed_name(parser)?, attributes(parser)?)))?;
        let types = params.iter().map(|&((_, ty), _)| ty);
        let signature = parser.signature_after(types.clone())?;
        if !types.eq(signature.argument_types()) {
            return parser.fail("the parameters do not fit the signature");
        }
        let signature = module.intern_signature(signature);
        let symbol = module.declare(&name, SymbolKind::Function(signature));

        let mut builder = Builder::new(module, symbol, signature, linkage);
        let function = &mut builder.function;
        function.params = params.iter().map(|&(_, attributes)| attributes).collect();
        if parser.accept("named") {
            function.source_name = parser.string()?;
        }
        if parser.accept("inline") {
            function.inlining = parser.parsed("'always' or 'never'")?;
        }
        function.observes_environment = parser.accept("observes_environment");

        let values = params.iter().map(|&((name, _), _)| name).zip(builder.params()).collect();
        let operands = Operands { module, builder, values, slots: FxHashMap::default() };
        let mut reader = Reader { operands, labels: FxHashMap::default(), location: Location::default() };
        reader.operands.builder.function.location = reader.location(parser)?;
        open_block(parser)?;
        Ok(reader)
    }

    /// Looks ahead to the end of the function, since a value or a label may be used before its definition.
    fn define_names(&mut self, mut parser: Parser<'a>) -> Result<()> {
        let mut depth = 1;
        let mut starts_line = true;
        while depth > 0 && !parser.is_done() {
            if let Some((name, ty)) = parser.is_at("%").then(|| typed_name(&mut parser.clone()).ok()).flatten() {
                let value = self.operands.builder.function.add_value(ty, ValueDef::Result);
                parser.take();
                if self.operands.values.insert(name, value).is_some() {
                    return parser.fail(format!("%{name} is defined twice"));
                }
            } else if starts_line && parser.is_at("^") {
                let name = parser.name("^")?;
                if self.labels.insert(name, self.labels.len()).is_some() {
                    return parser.fail(format!("^{name} is defined twice"));
                }
            }
            depth += i32::from(parser.is_at("{")) - i32::from(parser.is_at("}"));
            starts_line = parser.take().kind == Kind::EndOfLine;
        }
        Ok(())
    }

    fn slots(&mut self, parser: &mut Parser<'a>) -> Result<()> {
        while parser.is_at("$") {
            let name = parser.name("$")?;
            let slot = self.operands.builder.slot(parser.amount("size")?, parser.amount("align")?);
            if self.operands.slots.insert(name, slot).is_some() {
                return parser.fail(format!("${name} is defined twice"));
            }
            parser.end_of_line()?;
        }
        Ok(())
    }

    fn location(&mut self, parser: &mut Parser) -> Result<Location> {
        if let Some(location) = parser.location()? {
            if location.line != 0 && location.file as usize >= self.operands.module.files.len() {
                return parser.fail(format!("file {} is not defined", location.file));
            }
            self.location = location;
        }
        Ok(self.location)
    }

    fn definition(&mut self, parser: &mut Parser<'a>) -> Result<Value> {
        Ok(self.operands.values[typed_name(parser)?.0])
    }

    fn target(&self, parser: &mut Parser<'a>) -> Result<usize> {
        let name = parser.name("^")?;
        self.labels.get(name).map_or_else(|| parser.fail(format!("^{name} is not defined")), |&target| Ok(target))
    }

    fn label(&self, parser: &mut Parser<'a>) -> Result<Label> {
        Ok(Label(self.target(parser)? as u32))
    }

    /// `, CASE: TARGET` any number of times.
    fn cases<T>(
        &mut self,
        parser: &mut Parser<'a>,
        target: impl Fn(&mut Self, &mut Parser<'a>) -> Result<T>,
    ) -> Result<Vec<(i128, T)>> {
        let mut cases = Vec::new();
        while parser.accept(",") {
            let case = parser.parsed("an integer")?;
            parser.expect(":")?;
            cases.push((case, target(self, parser)?));
        }
        Ok(cases)
    }

    fn returned(&mut self, parser: &mut Parser<'a>) -> Result<Option<Value>> {
        let has_value = parser.peek().kind != Kind::EndOfLine && !parser.is_at("at");
        has_value.then(|| self.operands.value(parser)).transpose()
    }

    /// An instruction that both forms have, up to the end of its line.
    fn plain_inst(&mut self, parser: &mut Parser<'a>) -> Result<Inst> {
        let result = parser.is_at("%").then(|| self.definition(parser)).transpose()?;
        if result.is_some() {
            parser.expect("=")?;
        }
        Ok(Inst { op: self.operands.operation(parser)?, result, location: self.location(parser)? })
    }

    /// Up to and including its closing brace.
    fn block(&mut self, parser: &mut Parser<'a>, depth: usize) -> Result<Block> {
        if depth > DEEPEST_NESTING {
            return parser.fail(format!("blocks may be nested {DEEPEST_NESTING} deep at most"));
        }
        let mut block = Block::new();
        while !parser.accept("}") {
            block.push(self.inst(parser, depth)?);
            parser.end_of_line()?;
        }
        Ok(block)
    }

    fn nested_block(&mut self, parser: &mut Parser<'a>, depth: usize) -> Result<Block> {
        open_block(parser)?;
        self.block(parser, depth + 1)
    }

    fn inst(&mut self, parser: &mut Parser<'a>, depth: usize) -> Result<Inst> {
        let mut op = match () {
            _ if parser.accept("if") => {
                Op::If { condition: self.operands.value(parser)?, then_block: Block::new(), else_block: Block::new() }
            }
            _ if parser.accept("loop") => {
                let index = self.definition(parser)?;
                parser.expect("below")?;
                let count = self.operands.value(parser)?;
                Op::Loop(crate::Loop { count, index, body: Block::new(), traits: loop_traits(parser)? })
            }
            _ if parser.is_at("^") => {
                let label = self.label(parser)?;
                parser.expect(":")?;
                Op::Label(label)
            }
            _ if parser.accept("jump") => Op::Goto(self.label(parser)?),
            _ if parser.accept("switch") => {
                let value = self.operands.value(parser)?;
                parser.expect(",")?;
                let default = self.label(parser)?;
                Op::Switch { value, default, cases: self.cases(parser, |reader, parser| reader.label(parser))? }
            }
            _ if parser.accept("return") => Op::Return(self.returned(parser)?),
            _ if parser.accept("unreachable") => Op::Unreachable,
            _ => return self.plain_inst(parser),
        };
        let location = self.location(parser)?;
        match &mut op {
            Op::If { then_block, else_block, .. } => {
                *then_block = self.nested_block(parser, depth)?;
                if parser.accept("else") {
                    *else_block = self.nested_block(parser, depth)?;
                }
            }
            Op::Loop(this) => this.body = self.nested_block(parser, depth)?,
            _ => {}
        }
        Ok(Inst { op, result: None, location })
    }

    fn basic_blocks(&mut self, parser: &mut Parser<'a>, loops: usize) -> Result<Vec<BasicBlock>> {
        let mut blocks = Vec::new();
        while blocks.is_empty() || !parser.accept("}") {
            self.target(parser)?;
            let params = if parser.is_at("(") { parser.list(|parser| self.definition(parser))? } else { Vec::new() };
            let mut block = BasicBlock { params, in_loop: enclosing_loop(parser, loops)?, ..BasicBlock::default() };
            parser.expect(":")?;
            parser.end_of_line()?;
            while !self.exit(parser, &mut block, loops)? {
                block.insts.push(self.plain_inst(parser)?);
                parser.end_of_line()?;
            }
            block.exit_location = self.location(parser)?;
            parser.end_of_line()?;
            blocks.push(block);
        }
        Ok(blocks)
    }

    /// Reads the end of a block, if that comes next.
    fn exit(&mut self, parser: &mut Parser<'a>, block: &mut BasicBlock, loops: usize) -> Result<bool> {
        let mut operand_and_edges = |reader: &mut Self, parser: &mut Parser<'a>, count: usize| {
            let operand = reader.operands.value(parser)?;
            for _ in 0..count {
                parser.expect(",")?;
                block.edges.push(reader.edge(parser)?);
            }
            Ok(operand)
        };
        block.exit = match () {
            _ if parser.accept("branch") => Exit::Branch(operand_and_edges(self, parser, 2)?),
            _ if parser.accept("latch") => {
                let this = loop_number(parser, loops)?;
                Exit::Latch(operand_and_edges(self, parser, 2)?, this)
            }
            _ if parser.accept("switch") => {
                let value = operand_and_edges(self, parser, 1)?;
                let (cases, edges): (_, Vec<_>) = self.cases(parser, Self::edge)?.into_iter().unzip();
                block.edges.extend(edges);
                Exit::Switch(value, cases)
            }
            _ if parser.accept("jump") => {
                block.edges.push(self.edge(parser)?);
                Exit::Jump
            }
            _ if parser.accept("return") => Exit::Return(self.returned(parser)?),
            _ if parser.accept("unreachable") => Exit::Unreachable,
            _ => return Ok(false),
        };
        Ok(true)
    }

    fn edge(&mut self, parser: &mut Parser<'a>) -> Result<Edge> {
        let target = self.target(parser)?;
        Ok(Edge { target, args: if parser.is_at("(") { self.operands.list(parser)? } else { Vec::new() } })
    }
}
