//! What stands in for the functions of MinGW's libraries that are inaccurate, or that LLVM would call wrongly.

use ir::{Float, Type};

use super::Value;
use super::function::{Body, Lowered};

/// The processor does these exactly. Every other function of MinGW's loses digits, flags or time for some arguments.
const TRUSTED: &[&str] =
    &["sqrt", "floor", "ceil", "trunc", "rint", "copysign", "scalbn", "nextafter", "fmod", "remainder"];
const OWN_COMPLEX: &[&str] = &["exp", "sqrt"];

/// The format in which a function is to be computed instead.
pub(super) fn wider_format(name: &str, ty: Type) -> Option<Float> {
    match ty {
        Type::Complex(Float::F32) => Some(Float::F64),
        Type::Complex(Float::F64) if !OWN_COMPLEX.contains(&name) => Some(Float::F128),
        Type::Complex(Float::F80) => Some(Float::F128),
        Type::Float(Float::F80) if !TRUSTED.contains(&name) => Some(Float::F128),
        // A fused operation must round only once.
        Type::Float(Float::F32) if !TRUSTED.contains(&name) && name != "fma" => Some(Float::F64),
        _ => None,
    }
}

/// The runtime's own version of a function that has no [`wider_format`].
pub(super) fn replacement(name: &str, ty: Type) -> Option<String> {
    let (prefix, suffix) = match (ty, name) {
        (Type::Float(Float::F64), _) if !TRUSTED.contains(&name) => ("", ""),
        (Type::Float(Float::F32), "fma") => ("", "f"),
        (Type::Float(Float::F128), "sqrt") => ("", "q"),
        (Type::Complex(Float::F64), _) => ("c", ""),
        _ => return None,
    };
    Some(format!("{}{prefix}{name}{suffix}", abi::version::PREFIX))
}

impl<'c> Body<'c, '_> {
    /// libgcc has a half in a general register, where LLVM would have it in a vector register.
    pub(super) fn resize_half_for_mingw(&self, value: Value<'c>, from: Float) -> Value<'c> {
        let (half, bits, single) = (Type::Float(Float::F16), Type::Int(16), Type::Float(Float::F32));
        let call = |name, result, ty, value| self.call_pure(name, result, &[(ty, Lowered::Scalar(value))]).scalar();
        match from {
            Float::F16 => call("__extendhfsf2", single, bits, self.bitcast(value, half, bits)),
            _ => self.bitcast(call("__truncsfhf2", bits, single, value), bits, half),
        }
    }
}
