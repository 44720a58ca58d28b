//! What a device cannot do, in the terms of the program that asks for it.

use abi::device::Kind;
use abi::program;
use ir::{Float, Function, Location, Module, Op, Passing, Type, ValueDef};

/// How the symbol of a variable that only the host has starts. Its name in the source follows.
pub(crate) const HOST_VARIABLE: &str = "host.";
/// Likewise for one that the device has. Its symbol on the host follows.
pub(crate) const RESIDENT_VARIABLE: &str = "rflang_device_";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub text: String,
    /// In the terms of the module that is being linked.
    pub location: Location,
    /// The construct whose kernel leads there.
    pub kernel: Location,
}

/// The name in the source, for a symbol of an entity of a module or an external procedure.
fn source_name(symbol: &str) -> &str {
    match symbol.strip_prefix("_Q") {
        Some(path) => path.rsplit(|it: char| it.is_ascii_uppercase()).next().unwrap_or(path),
        None => symbol.strip_suffix('_').unwrap_or(symbol),
    }
}

/// Whether another file may define a symbol for the device.
pub(crate) fn may_be_elsewhere(symbol: &str) -> bool {
    ![HOST_VARIABLE, abi::version::PREFIX, "omp_", "__kmpc_"].iter().any(|start| symbol.starts_with(start))
}

/// Why code that uses a symbol with no definition cannot run.
pub(crate) fn undefined(symbol: &str) -> String {
    if let Some(name) = symbol.strip_prefix(HOST_VARIABLE) {
        return format!(
            "a procedure on a device cannot reach '{name}'; pass it as an argument, or name it in DECLARE TARGET"
        );
    } else if let Some(name) = symbol.strip_prefix(RESIDENT_VARIABLE).map(source_name) {
        return format!("'{name}' is not on the device; compile its file for the device, and link that statically");
    }
    let is_any = |functions: &[abi::function::Function]| functions.iter().any(|function| function.symbol == symbol);
    let what = match symbol.strip_prefix(abi::version::PREFIX) {
        Some(name) if name.starts_with("io_") => "do input or output".to_owned(),
        Some(_) if is_any(&[program::EXTENDS, program::IS_SAME_TYPE, program::DESCENT]) => {
            "tell the dynamic type of an object".to_owned()
        }
        Some(_) if is_any(&[program::ACQUIRE_TRAMPOLINE, program::RELEASE_TRAMPOLINE]) => {
            "take the address of an internal procedure".to_owned()
        }
        Some(_) if is_any(&[program::ALLOCATE_ALIGNED, program::TRY_ALLOCATE_ALIGNED]) => {
            return "not yet implemented: on a device, a program's own allocator, or an ALIGN of more than 16 bytes for the heap".to_owned();
        }
        Some(name) => format!("do this, since it lacks the runtime's '{name}'"),
        None if !may_be_elsewhere(symbol) => format!("call '{}'", source_name(symbol)),
        None => {
            let name = source_name(symbol);
            return format!(
                "'{name}' has no code for the device; give it DECLARE TARGET, compile it for the device, and link it statically"
            );
        }
    };
    format!("a device cannot {what}")
}

/// What a function does by itself that the device cannot.
pub(crate) fn in_function(module: &Module, function: &Function, kind: Kind) -> Vec<(String, Location)> {
    let signature = module.signature(function.signature);
    let hidden = function.params.len() - signature.params.len();
    let frame = signature.params.iter().position(|param| param.passing == Passing::StaticChain);
    let frame = frame.map(|position| ir::Value((hidden + position) as u32));
    let is_wide = |ty| matches!(ty, Type::Float(Float::F80 | Float::F128) | Type::Complex(Float::F80 | Float::F128));
    let mut faults = Vec::new();
    ir::visit_insts(&function.body, &mut |inst| {
        let what = match &inst.op {
            // A dummy procedure is one that the device has named itself.
            Op::Call { callee, .. } if function.value(*callee).def == ValueDef::Result => {
                "a device cannot call a procedure through a pointer or a polymorphic object"
            }
            Op::Load { address, .. } | Op::Offset { base: address, .. } if Some(*address) == frame => {
                "an internal procedure on a device cannot reach the variables of its host"
            }
            Op::OpenMp(_) => "a device cannot run a task with DETACH",
            _ if kind == Kind::NvidiaGpu && inst.result.is_some_and(|it| is_wide(function.value(it).ty)) => {
                "a GPU has no reals of kind 10 or 16"
            }
            _ => return,
        };
        faults.push((what.to_owned(), inst.location));
    });
    faults
}
