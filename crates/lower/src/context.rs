//! The state of lowering. Each language feature adds its own methods.

use std::fmt::Display;

use analysis::{Effects, Summaries};
use ir::{Builder, Linkage, Op, Param, Returns, Signature, SymbolKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, SourceMap, Span};
use tree::{Program, SymbolId};

use crate::{Options, cleanup, data, derived, stmt, unit};

pub(crate) struct Lower<'a> {
    pub program: &'a Program,
    pub sources: &'a SourceMap,
    pub options: &'a Options,
    pub module: ir::Module,
    pub diagnostics: Vec<Diagnostic>,
    /// Builds the current function.
    pub b: Builder,
    pub frame: Frame,
    pub host: unit::Host,
    pub statics: data::Statics,
    pub types: derived::Types,
    pub debug: crate::debug::Types,
    /// Specific intrinsics whose address was taken, and which still lack a function.
    pub wanted_wrappers: Vec<SymbolId>,
    pub effects: Summaries,
    /// The file calls MOVE_ALLOC.
    pub moves_allocations: bool,
    pub redeclared_commons: FxHashSet<tree::StorageId>,
    pub namesakes: FxHashSet<tree::ScopeId>,
    /// The symbols of the functions and the global data so far.
    defined: FxHashSet<ir::SymbolId>,
    /// The statement being lowered.
    pub span: Span,
}

/// What belongs to the current function.
#[derive(Default)]
pub(crate) struct Frame {
    pub variables: FxHashMap<SymbolId, unit::Variable>,
    pub cleanups: cleanup::Stack,
    pub branches: stmt::Branches,
    pub aliases: crate::value::AliasSets,
    pub host: unit::HostFrame,
    pub debug: crate::debug::Frame,
    pub openmp: crate::openmp::Enclosing,
    /// Runs before the body. It grows as the body turns out to need things.
    pub preamble: ir::Block,
    /// Associate names, with the variable that each stands for.
    pub selectors: FxHashMap<SymbolId, tree::Expr>,
    /// The cobounds that were evaluated on entry to the procedure or to CHANGE TEAM.
    pub cobounds: FxHashMap<SymbolId, stmt::Cobounds>,
    /// Inside a subscript, where products are known not to overflow.
    pub in_subscript: bool,
    /// Under WHERE, where only some elements may be computed.
    pub is_masked: bool,
    /// Where a variable may be named that has no data, so that there is nothing to check.
    pub is_inquiring: bool,
    /// The object whose length parameters the declaration of a component refers to.
    pub structure: Option<crate::value::Place>,
    /// The loops over elements that are open.
    pub segments: Vec<crate::array::Segments>,
}

impl<'a> Lower<'a> {
    pub fn new(program: &'a Program, sources: &'a SourceMap, options: &'a Options) -> Lower<'a> {
        // Initial data is computed with a builder too, so there is one even outside any function.
        let mut outside = ir::Module::default();
        let signature = outside.intern_signature(Signature { params: Vec::new(), returns: Returns::Nothing });
        let symbol = outside.declare("", SymbolKind::Function(signature));
        let name = sources.files().first().map(|file| file.path.display().to_string()).unwrap_or_default();
        let effects = Summaries::of_file(program);
        Lower {
            program,
            sources,
            options,
            module: ir::Module { name, ..ir::Module::default() },
            diagnostics: Vec::new(),
            b: Builder::new(&outside, symbol, signature, Linkage::Internal),
            frame: Frame::default(),
            host: unit::Host::default(),
            statics: data::Statics::default(),
            types: derived::Types::default(),
            debug: crate::debug::Types::default(),
            wanted_wrappers: Vec::new(),
            moves_allocations: effects.anywhere().contains(Effects::MOVES_ALLOCATIONS),
            effects,
            namesakes: crate::names::namesakes(program),
            redeclared_commons: data::redeclared_commons(program, options),
            defined: FxHashSet::default(),
            span: Span::default(),
        }
    }

    /// Adds a function to the module. `body` gets the parameters, and ends with a return.
    pub fn define_function(
        &mut self,
        name: &str,
        signature: Signature,
        linkage: Linkage,
        body: impl FnOnce(&mut Self, Vec<Value>),
    ) -> ir::SymbolId {
        let signature = self.module.intern_signature(signature);
        let symbol = self.module.declare(name, SymbolKind::Function(signature));
        self.note_definition(symbol, self.span);
        let outer_builder = std::mem::replace(&mut self.b, Builder::new(&self.module, symbol, signature, linkage));
        let outer_frame = std::mem::take(&mut self.frame);
        self.locate(self.span);
        self.b.function.location = self.b.location;
        body(self, self.b.params());
        let frame = std::mem::replace(&mut self.frame, outer_frame);
        let mut function = std::mem::replace(&mut self.b, outer_builder).finish();
        function.body.splice(0..0, frame.preamble);
        self.module.functions.push(function);
        symbol
    }

    /// Two entities may get one symbol by a binding label, or under `-fno-underscoring`.
    pub fn note_definition(&mut self, symbol: ir::SymbolId, span: Span) {
        if !self.defined.insert(symbol) {
            let message = format!("the symbol '{}' is also that of a procedure", self.module.symbol_name(symbol));
            self.diagnostics.push(Diagnostic::error(span, message));
        }
    }

    /// Emits code at the start of the function, so that its values are available everywhere.
    pub fn in_preamble<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        self.b.open_block();
        let result = emit(self);
        let block = self.b.close_block();
        self.frame.preamble.extend(block);
        result
    }

    /// Makes `span` the place of the instructions and messages that follow.
    pub fn locate(&mut self, span: Span) {
        self.span = span;
        source::set_current(span);
        let Some(location) = self.sources.locate(span) else { return };
        let path = location.path.to_string_lossy();
        let file = match self.module.files.get_index_of(&*path) {
            Some(index) => index,
            None => self.module.files.insert_full(path.into_owned()).0,
        };
        self.b.location = ir::Location { file: file as u32, line: location.line, column: location.column };
    }

    /// A C string `FILE:LINE` that names the current statement in messages at run time.
    pub fn source_place(&mut self) -> Value {
        let location = self.b.location;
        let file = self.module.files.get_index(location.file as usize).map_or("", String::as_str);
        self.c_string(&format!("{file}:{}", location.line))
    }

    pub fn c_string(&mut self, text: &str) -> Value {
        self.constant_bytes([text.as_bytes(), &[0]].concat(), 1)
    }

    /// Reports valid code that cannot be lowered. The IR is then thrown away, so the caller may go on with anything.
    pub fn not_yet_implemented(&mut self, what: impl Display) {
        let diagnostic = Diagnostic::not_yet_implemented(self.span, what);
        if !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Calls the runtime library. Integers and truth values are converted to the types of the parameters.
    pub fn runtime(&mut self, function: &abi::function::Function, args: &[Value]) -> Option<Value> {
        use abi::function as abi;
        let convert = |ty: abi::Type| match ty {
            abi::Type::I32 => ir::Type::I32,
            abi::Type::I64 => ir::Type::I64,
            abi::Type::F32 => ir::Type::Float(ir::Float::F32),
            abi::Type::F64 => ir::Type::Float(ir::Float::F64),
            abi::Type::Ptr => ir::Type::Ptr,
        };
        assert_eq!(args.len(), function.parameters.len(), "arguments of {}", function.symbol);
        let args = args.iter().zip(function.parameters).map(|(&arg, &ty)| self.b.convert(convert(ty), arg)).collect();
        let returns = match function.returns {
            abi::Returns::Nothing => Returns::Nothing,
            abi::Returns::Never => Returns::Never,
            abi::Returns::NewMemory => Returns::NewMemory,
            abi::Returns::Value(ty) => Returns::Scalar(convert(ty)),
        };
        let result = self.call_named(function.symbol, args, returns);
        if function.returns == abi::Returns::Never {
            self.b.push(Op::Unreachable);
        }
        result
    }

    /// Calls a function of the runtime library that has a result.
    pub fn runtime_value(&mut self, function: &abi::function::Function, args: &[Value]) -> Value {
        self.runtime(function, args).expect("the function has a result")
    }

    /// Calls the function with this symbol, whose parameters have the types of `args`.
    pub fn call_named(&mut self, name: &str, args: Vec<Value>, returns: Returns) -> Option<Value> {
        let signature = self.signature_for(&args, returns);
        let symbol = self.module.declare(name, SymbolKind::Function(signature));
        let callee = self.b.symbol(symbol);
        self.b.call(&self.module, callee, signature, args)
    }

    /// Calls the function at an address, whose parameters have the types of `args`.
    pub fn call_address(&mut self, callee: Value, args: Vec<Value>, returns: Returns) -> Option<Value> {
        let signature = self.signature_for(&args, returns);
        self.b.call(&self.module, callee, signature, args)
    }

    fn signature_for(&mut self, args: &[Value], returns: Returns) -> ir::SignatureId {
        let params = args.iter().map(|&arg| Param::scalar(self.b.ty(arg))).collect();
        self.module.intern_signature(Signature { params, returns })
    }

    /// Error termination, with a message that names the current statement.
    pub fn fail(&mut self, message: &str) {
        let args = [self.source_place(), self.c_string(message)];
        self.runtime(&abi::program::FAIL, &args);
    }
}
