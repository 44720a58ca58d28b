//! Calls, of the runtime library above all, and error termination.

use ir::{Op, Param, Returns, Signature, SymbolKind, Value};

use super::Emitter;
use super::control::Control;

impl Emitter<'_> {
    /// A C string `FILE:LINE` that names the current statement in messages at run time.
    pub fn source_place(&mut self) -> Value {
        let location = self.b.location;
        let file = self.module.files.get_index(location.file as usize).map_or("", String::as_str);
        self.c_string(&format!("{file}:{}", location.line))
    }

    pub fn c_string(&mut self, text: &str) -> Value {
        self.constant_bytes([text.as_bytes(), &[0]].concat(), 1)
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

    /// Of a function of the runtime library that takes addresses and has no result.
    pub fn runtime_address(&mut self, function: &abi::function::Function) -> Value {
        let params = function.parameters.iter().map(|_| Param::scalar(ir::Type::Ptr)).collect();
        let signature = self.module.intern_signature(Signature { params, returns: Returns::Nothing });
        let symbol = self.module.declare(function.symbol, SymbolKind::Function(signature));
        self.b.symbol(symbol)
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
        self.call(callee, signature, args)
    }

    /// Calls the function at an address, whose parameters have the types of `args`.
    pub fn call_address(&mut self, callee: Value, args: Vec<Value>, returns: Returns) -> Option<Value> {
        let signature = self.signature_for(&args, returns);
        self.call(callee, signature, args)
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

    /// Error termination if `is_wrong`. Each `{}` of the message stands for one of the integers that `describe` gives.
    pub fn trap_if(&mut self, is_wrong: Value, describe: impl FnOnce(&mut Self) -> (String, Vec<Value>)) {
        self.if_then(is_wrong, |lower| {
            let (message, values) = describe(lower);
            let mut args = vec![lower.source_place(), lower.c_string(&message)];
            args.extend(values);
            args.resize(abi::check::FAILED.parameters.len(), lower.b.i64(0));
            lower.runtime(&abi::check::FAILED, &args);
        });
    }

    pub fn call(&mut self, callee: Value, signature: ir::SignatureId, args: Vec<Value>) -> Option<Value> {
        self.b.call(self.builder.module, callee, signature, args)
    }
}
