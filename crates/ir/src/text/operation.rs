//! Reads the operations that have no nested blocks and no labels, and their operands.

use rustc_hash::FxHashMap;

use super::parser::{Parser, Result};
use super::read::data_symbol;
use super::token::Kind;
use crate::openmp::{Body, Clause, Construct, Directive};
use crate::{Access, AliasSet, Builder, Float, Module, Op, SignatureId, Subscript, SymbolKind, Type, Value};

/// What the names in a function stand for.
pub(super) struct Operands<'a, 'm> {
    pub module: &'m mut Module,
    pub builder: Builder,
    pub values: FxHashMap<&'a str, Value>,
    pub slots: FxHashMap<&'a str, Value>,
}

impl<'a> Operands<'a, '_> {
    pub fn value(&mut self, parser: &mut Parser<'a>) -> Result<Value> {
        for (sign, names) in [("%", &self.values), ("$", &self.slots)] {
            if parser.is_at(sign) {
                let name = parser.name(sign)?;
                return names
                    .get(name)
                    .map_or_else(|| parser.fail(format!("{sign}{name} is not defined")), |&it| Ok(it));
            }
        }
        if parser.is_at("@") {
            return Ok(self.builder.symbol(data_symbol(parser, self.module)?));
        }
        if parser.accept("null") {
            return Ok(self.builder.null());
        }
        match parser.accept_parsed() {
            Some(truth) => Ok(self.builder.bool(truth)),
            None => self.number(parser),
        }
    }

    fn number(&mut self, parser: &mut Parser<'a>) -> Result<Value> {
        let text = parser.token_of(Kind::Word, "a value")?;
        parser.expect(":")?;
        let ty = parser.ty()?;
        let value = match (text.parse::<i128>(), ty) {
            (Ok(int), Type::Int(_) | Type::Ptr) | (Ok(int @ 0), _) => Some(self.builder.int(ty, int)),
            (_, Type::Float(float)) => float_bits(text, float).map(|bits| self.builder.float_bits(float, bits)),
            _ => None,
        };
        value.map_or_else(|| parser.fail(format!("'{text}' is not a constant of type {ty}")), Ok)
    }

    pub fn list(&mut self, parser: &mut Parser<'a>) -> Result<Vec<Value>> {
        parser.list(|parser| self.value(parser))
    }

    /// One or more, with commas between them.
    fn several(&mut self, parser: &mut Parser<'a>) -> Result<Vec<Value>> {
        let mut values = vec![self.value(parser)?];
        while parser.accept(",") {
            values.push(self.value(parser)?);
        }
        Ok(values)
    }

    fn exactly<const N: usize>(&mut self, parser: &mut Parser<'a>) -> Result<[Value; N]> {
        let values = self.several(parser)?;
        values
            .try_into()
            .or_else(|values: Vec<_>| parser.fail(format!("expected {N} operands, found {}", values.len())))
    }

    pub fn operation(&mut self, parser: &mut Parser<'a>) -> Result<Op> {
        if let Some(op) = parser.accept_parsed() {
            return self.exactly(parser).map(|[a]| Op::Unary(op, a));
        }
        if let Some(op) = parser.accept_parsed() {
            return self.exactly(parser).map(|[a, b]| Op::Binary(op, a, b));
        }
        if let Some(comparison) = parser.accept_parsed() {
            return self.exactly(parser).map(|[a, b]| Op::Compare(comparison, a, b));
        }
        if let Some(function) = parser.accept_parsed() {
            return Ok(Op::Math(function, self.several(parser)?));
        }
        Ok(match parser.token_of(Kind::Word, "an operation")? {
            "convert" => Op::Convert(self.value(parser)?),
            "zero_extend" => Op::ZeroExtend(self.value(parser)?),
            "bitcast" => Op::Bitcast(self.value(parser)?),
            "select" => {
                let [condition, if_true, if_false] = self.exactly(parser)?;
                Op::Select { condition, if_true, if_false }
            }
            "offset" => {
                let [base, index] = self.exactly(parser)?;
                Op::Offset { base, index, scale: parser.amount("scale")? }
            }
            "element" => {
                let base = self.value(parser)?;
                let subscripts = parser.list(|parser| self.subscript(parser))?;
                Op::Element { base, subscripts, scale: parser.amount("scale")? }
            }
            "load" => Op::Load { address: self.value(parser)?, access: access(parser)? },
            "store" => {
                let [address, value] = self.exactly(parser)?;
                Op::Store { address, value, access: access(parser)? }
            }
            "copy" => {
                let [to, from, bytes] = self.exactly(parser)?;
                Op::Copy { to, from, bytes, may_overlap: parser.accept("overlapping") }
            }
            "fill" => {
                let [to, byte, bytes] = self.exactly(parser)?;
                Op::Fill { to, byte, bytes }
            }
            "atomic" => {
                let op = parser.parsed("an atomic operation")?;
                Op::Atomic { op, operands: self.several(parser)?, is_ordered: parser.accept("ordered") }
            }
            "call" => {
                let Body { callee, signature, args } = self.call(parser)?;
                let inlining =
                    if parser.accept("inline") { parser.parsed("when to inline")? } else { crate::Inlining::Default };
                Op::Call { callee, signature, args, inlining }
            }
            "omp" => Op::OpenMp(Box::new(self.construct(parser)?)),
            other => return parser.fail(format!("'{other}' is not an operation")),
        })
    }

    fn subscript(&mut self, parser: &mut Parser<'a>) -> Result<Subscript> {
        let index = self.value(parser)?;
        parser.expect("by")?;
        Ok(Subscript { index, stride: self.value(parser)? })
    }

    fn call(&mut self, parser: &mut Parser<'a>) -> Result<Body> {
        let known = self.module.symbols.len();
        let callee = self.value(parser)?;
        let is_new = self.module.symbols.len() > known;
        let args = self.list(parser)?;
        let signature = parser.signature_after(args.iter().map(|&arg| self.builder.ty(arg)))?;
        let signature: SignatureId = self.module.intern_signature(signature);
        if is_new {
            self.module.symbols[known].kind = SymbolKind::Function(signature);
        }
        Ok(Body { callee, signature, args })
    }

    fn construct(&mut self, parser: &mut Parser<'a>) -> Result<Construct> {
        let directive = match parser.parsed("a directive")? {
            Directive::Parallel(_) => Directive::Parallel(parser.accept_parsed()),
            Directive::Loop { .. } => Directive::Loop {
                schedule: parser.parsed("a schedule")?,
                is_monotonic: parser.accept("monotonic"),
                is_ordered: parser.accept("ordered"),
            },
            Directive::Critical(_) => Directive::Critical(parser.string()?),
            directive => directive,
        };
        let mut clauses = Vec::new();
        while let Some(mut clause) = parser.accept_parsed() {
            if let Clause::Depend(dependence) = &mut clause {
                *dependence = parser.parsed("a kind of dependence")?;
            }
            parser.expect("(")?;
            clauses.push((clause, self.value(parser)?));
            parser.expect(")")?;
        }
        let body = parser.accept("call").then(|| self.call(parser)).transpose()?;
        Ok(Construct { directive, clauses, body })
    }
}

fn access(parser: &mut Parser) -> Result<Access> {
    let set = if parser.accept("set") { parser.parsed("the number of a set")? } else { 0 };
    Ok(Access { alias: AliasSet(set), volatile: parser.accept("volatile"), unaligned: parser.accept("unaligned") })
}

fn float_bits(text: &str, float: Float) -> Option<u128> {
    match (text.strip_prefix("0x"), float) {
        (Some(digits), _) => u128::from_str_radix(digits, 16).ok(),
        (None, Float::F32) => text.parse().ok().map(|value: f32| value.to_bits().into()),
        (None, Float::F64) => text.parse().ok().map(|value: f64| value.to_bits().into()),
        (None, _) => None,
    }
}
