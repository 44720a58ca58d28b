//! Prints a function in either form. Values and labels are numbered as they appear.

use rustc_hash::FxHashMap;

use super::print::{flag, list, quoted, symbol_text};
use crate::graph::{BasicBlock, Edge, Exit, Graph};
use crate::openmp::{Clause, Construct, Directive};
use crate::{
    Access, AliasSet, Block, Float, Function, Inlining, Inst, Label, Location, LoopTraits, Module, Op, ParamAttributes,
    Passing, Returns, SignatureId, Type, Unroll, Value, ValueData, ValueDef,
};

pub(crate) struct Printer<'a> {
    module: &'a Module,
    function: &'a Function,
    values: FxHashMap<Value, usize>,
    labels: FxHashMap<Label, usize>,
    /// Of the last line. It is printed only when it changes.
    location: Location,
    text: String,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, function: &'a Function) -> Printer<'a> {
        let params = (0..function.params.len()).map(|index| (Value(index as u32), index));
        let location = Location::default();
        Printer {
            module,
            function,
            values: params.collect(),
            labels: FxHashMap::default(),
            location,
            text: String::new(),
        }
    }

    pub fn function(mut self) -> String {
        self.heading("function");
        self.block(&self.function.body, 1);
        self.text + "}\n"
    }

    pub fn graph(mut self, graph: &Graph) -> String {
        self.heading("graph");
        for (index, this) in graph.loops.iter().enumerate() {
            self.text += &format!("  nest {index}{}{}\n", in_loop(this.parent), traits_text(this.traits));
        }
        for (index, block) in graph.blocks.iter().enumerate() {
            self.basic_block(index, block);
        }
        self.text + "}\n"
    }

    fn heading(&mut self, form: &str) {
        let function = self.function;
        let param = |(attributes, index)| self.definition(Value(index)) + &attributes_text(attributes);
        let params = list(function.params.iter().zip(0..).map(param));
        let name = symbol_text(self.module, function.symbol);
        let mut heading = format!("{form} {} {name}({params}){}", function.linkage, self.signature(function.signature));
        if function.source_name != self.module.symbol_name(function.symbol) {
            heading += &format!(" named {}", quoted(function.source_name.as_bytes()));
        }
        if function.inlining != Inlining::Default {
            heading += &format!(" inline {}", function.inlining);
        }
        heading += flag(function.observes_environment, " observes_environment");
        self.line(0, heading, function.location, " {");
        for (index, slot) in function.slots.iter().enumerate() {
            self.text += &format!("  ${index} size {} align {}\n", slot.size, slot.align);
        }
    }

    /// The part of a signature that the types of the arguments do not give.
    fn signature(&self, id: SignatureId) -> String {
        let signature = self.module.signature(id);
        let has_scalars = signature.params.iter().all(|param| matches!(param.passing, Passing::Scalar(_)));
        match signature.returns {
            Returns::Aggregate(_) => format!(" as {signature}"),
            _ if has_scalars => signature.returns.to_string(),
            _ => format!(" as {signature}"),
        }
    }

    fn line(&mut self, depth: usize, mut text: String, location: Location, end: &str) {
        if std::mem::replace(&mut self.location, location) != location {
            text += &format!(" {location}");
        }
        self.text += &format!("{}{text}{end}\n", "  ".repeat(depth));
    }

    fn block(&mut self, block: &Block, depth: usize) {
        let indent = "  ".repeat(depth);
        for inst in block.iter().filter(|inst| !matches!(inst.op, Op::Describe { .. })) {
            let text = self.inst(inst);
            let has_block = matches!(inst.op, Op::If { .. } | Op::Loop(_));
            self.line(depth, text, inst.location, flag(has_block, " {"));
            match &inst.op {
                Op::If { then_block, else_block, .. } => {
                    self.block(then_block, depth + 1);
                    if else_block.iter().any(|inst| !matches!(inst.op, Op::Describe { .. })) {
                        self.text += &format!("{indent}}} else {{\n");
                        self.block(else_block, depth + 1);
                    }
                }
                Op::Loop(this) => self.block(&this.body, depth + 1),
                _ => continue,
            }
            self.text += &format!("{indent}}}\n");
        }
    }

    fn basic_block(&mut self, index: usize, block: &BasicBlock) {
        let params = in_parentheses(list(block.params.iter().map(|&param| self.definition(param))));
        self.text += &format!("^{index}{params}{}:\n", in_loop(block.in_loop));
        self.block(&block.insts, 1);
        let mut operands = Vec::from_iter(block.exit.operand().map(|value| self.value(value)));
        let mut edges: Vec<String> = block.edges.iter().map(|edge| self.edge(edge)).collect();
        let mnemonic = match &block.exit {
            Exit::Jump => "jump".to_owned(),
            Exit::Branch(_) => "branch".to_owned(),
            Exit::Latch(_, this) => format!("latch {this}"),
            Exit::Switch(_, cases) => {
                edges.iter_mut().skip(1).zip(cases).for_each(|(edge, case)| *edge = format!("{case}: {edge}"));
                "switch".to_owned()
            }
            Exit::Return(_) => "return".to_owned(),
            Exit::Unreachable => "unreachable".to_owned(),
        };
        operands.extend(edges);
        self.line(1, join(&mnemonic, &list(operands)), block.exit_location, "");
    }

    fn edge(&mut self, edge: &Edge) -> String {
        format!("^{}{}", edge.target, in_parentheses(self.values(&edge.args)))
    }

    fn label(&mut self, label: Label) -> String {
        let next = self.labels.len();
        format!("^{}", self.labels.entry(label).or_insert(next))
    }

    pub fn definition(&mut self, value: Value) -> String {
        format!("{}: {}", self.value(value), self.function.value(value).ty)
    }

    pub fn value(&mut self, value: Value) -> String {
        let ValueData { ty, def } = self.function.value(value);
        match (def, ty) {
            (ValueDef::Param(_) | ValueDef::Result, _) => {
                let next = self.values.len();
                format!("%{}", self.values.entry(value).or_insert(next))
            }
            (ValueDef::Int(int), Type::Bool) => (int != 0).to_string(),
            (ValueDef::Int(0), Type::Ptr) => "null".to_owned(),
            (ValueDef::Int(int), _) => format!("{int}:{ty}"),
            (ValueDef::Float(bits), _) => format!("{}:{ty}", float_text(bits, ty)),
            (ValueDef::Symbol(symbol), _) => symbol_text(self.module, symbol),
            (ValueDef::Slot(index), _) => format!("${index}"),
        }
    }

    fn values(&mut self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.value(value)))
    }

    /// One line, without nested blocks.
    pub fn inst(&mut self, inst: &Inst) -> String {
        let result = inst.result.map(|result| self.definition(result) + " = ");
        result.unwrap_or_default() + &self.operation(&inst.op)
    }

    fn operation(&mut self, op: &Op) -> String {
        let (mnemonic, details) = match op {
            Op::Unary(op, _) => (op.to_string(), String::new()),
            Op::Binary(op, ..) => (op.to_string(), String::new()),
            Op::Compare(comparison, ..) => (comparison.to_string(), String::new()),
            Op::Math(function, _) => (function.to_string(), String::new()),
            Op::Convert(_) => ("convert".to_owned(), String::new()),
            Op::ZeroExtend(_) => ("zero_extend".to_owned(), String::new()),
            Op::Bitcast(_) => ("bitcast".to_owned(), String::new()),
            Op::Select { .. } => ("select".to_owned(), String::new()),
            Op::Offset { scale, .. } => ("offset".to_owned(), format!(" scale {scale}")),
            Op::Load { access, .. } => ("load".to_owned(), access_text(*access)),
            Op::Store { access, .. } => ("store".to_owned(), access_text(*access)),
            Op::Copy { may_overlap, .. } => ("copy".to_owned(), flag(*may_overlap, " overlapping").to_owned()),
            Op::Fill { .. } => ("fill".to_owned(), String::new()),
            Op::Describe { .. } => ("describe".to_owned(), String::new()),
            Op::Atomic { op, is_ordered, .. } => (format!("atomic {op}"), flag(*is_ordered, " ordered").to_owned()),
            Op::If { .. } => ("if".to_owned(), String::new()),
            Op::Return(_) => ("return".to_owned(), String::new()),
            Op::Unreachable => ("unreachable".to_owned(), String::new()),
            Op::Element { base, subscripts, scale } => {
                let base = self.value(*base);
                let terms =
                    subscripts.iter().map(|it| format!("{} by {}", self.value(it.index), self.value(it.stride)));
                return format!("element {base}({}) scale {scale}", list(terms));
            }
            Op::Call { callee, signature, args, inlining } => {
                let call = format!("call {}({}){}", self.value(*callee), self.values(args), self.signature(*signature));
                return if *inlining == Inlining::Default { call } else { format!("{call} inline {inlining}") };
            }
            Op::OpenMp(construct) => return self.construct(construct),
            Op::Loop(this) => {
                let traits = traits_text(this.traits);
                return format!("loop {} below {}{traits}", self.definition(this.index), self.value(this.count));
            }
            Op::Label(label) => return self.label(*label) + ":",
            Op::Goto(label) => return format!("jump {}", self.label(*label)),
            Op::Switch { value, cases, default } => {
                let mut operands = vec![self.value(*value), self.label(*default)];
                operands.extend(cases.iter().map(|&(case, label)| format!("{case}: {}", self.label(label))));
                return format!("switch {}", list(operands));
            }
        };
        let mut operands = Vec::new();
        op.for_each_operand(|operand| operands.push(operand));
        join(&mnemonic, &self.values(&operands)) + &details
    }

    fn construct(&mut self, construct: &Construct) -> String {
        let directive = &construct.directive;
        let mut text = format!("omp {directive}");
        text += &match directive {
            Directive::Parallel(Some(bind)) => format!(" {bind}"),
            Directive::Loop { schedule, is_monotonic, is_ordered } => {
                format!(" {schedule}{}{}", flag(*is_monotonic, " monotonic"), flag(*is_ordered, " ordered"))
            }
            Directive::Critical(lock) => format!(" {}", quoted(lock.as_bytes())),
            _ => String::new(),
        };
        for &(clause, value) in &construct.clauses {
            let dependence =
                if let Clause::Depend(dependence) = clause { format!(" {dependence}") } else { String::new() };
            text += &format!(" {clause}{dependence}({})", self.value(value));
        }
        if let Some(body) = &construct.body {
            let signature = self.module.signature(body.signature);
            text += &format!(" call {}({}) as {signature}", self.value(body.callee), self.values(&body.args));
        }
        text
    }
}

fn join(mnemonic: &str, operands: &str) -> String {
    format!("{mnemonic}{}{operands}", flag(!operands.is_empty(), " "))
}

fn in_parentheses(text: String) -> String {
    if text.is_empty() { text } else { format!("({text})") }
}

fn in_loop(index: Option<usize>) -> String {
    index.map(|index| format!(" in {index}")).unwrap_or_default()
}

/// A decimal number where that is exact, and otherwise the bits.
fn float_text(bits: u128, ty: Type) -> String {
    let single = f32::from_bits(bits as u32);
    let double = f64::from_bits(bits as u64);
    match ty {
        Type::Float(Float::F32) if single.is_finite() => format!("{single:?}"),
        Type::Float(Float::F64) if double.is_finite() => format!("{double:?}"),
        _ => format!("{bits:#x}"),
    }
}

fn amount(name: &str, value: u64) -> String {
    if value == 0 { String::new() } else { format!(" {name} {value}") }
}

fn access_text(Access { alias: AliasSet(set), volatile, unaligned }: Access) -> String {
    amount("set", set.into()) + flag(volatile, " volatile") + flag(unaligned, " unaligned")
}

fn attributes_text(attributes: &ParamAttributes) -> String {
    let &ParamAttributes { no_alias, no_capture, read_only, dereferenceable, align } = attributes;
    let flags = [flag(no_alias, " no_alias"), flag(no_capture, " no_capture"), flag(read_only, " read_only")].concat();
    flags + &amount("dereferenceable", dereferenceable) + &amount("align", align)
}

fn traits_text(mut traits: LoopTraits) -> String {
    let mut text: String =
        traits.flags().iter().filter(|(_, flag)| **flag).map(|(name, _)| format!(" {name}")).collect();
    text += traits.vectorize.map_or("", |is_wanted| if is_wanted { " vector" } else { " novector" });
    match traits.unroll {
        None => text,
        Some(Unroll::Freely) => text + " unroll",
        Some(Unroll::By(factor)) => format!("{text} unroll by {factor}"),
    }
}
