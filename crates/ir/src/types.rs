//! The types of values, and the signatures of functions.

use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Float {
    /// IEEE half precision. The builder computes with it, and with the next, in `F32`.
    F16,
    Bf16,
    F32,
    F64,
    /// The x87 extended format, stored in 16 bytes.
    F80,
    F128,
}

impl Float {
    pub fn format(self) -> target::RealFormat {
        target::RealFormat::of_kind(match self {
            Float::F16 => 2,
            Float::Bf16 => 3,
            Float::F32 => 4,
            Float::F64 => 8,
            Float::F80 => 10,
            Float::F128 => 16,
        })
    }

    /// Bytes in memory.
    pub fn size(self) -> u64 {
        self.format().size()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A truth value. It is never loaded or stored, except to and from a slot.
    Bool,
    /// An integer of 8, 16, 32, 64 or 128 bits.
    Int(u8),
    Float(Float),
    /// Two floats, laid out and passed as C's `_Complex`.
    Complex(Float),
    /// A 64-bit address.
    Ptr,
}

impl Type {
    pub const I8: Type = Type::Int(8);
    pub const I32: Type = Type::Int(32);
    pub const I64: Type = Type::Int(64);

    /// Bytes in memory.
    pub fn size(self) -> u64 {
        match self {
            Type::Bool => 1,
            Type::Int(bits) => u64::from(bits / 8),
            Type::Float(float) => float.size(),
            Type::Complex(float) => 2 * float.size(),
            Type::Ptr => 8,
        }
    }

    pub fn align(self) -> u64 {
        match self {
            Type::Complex(float) => float.size(),
            _ => self.size(),
        }
    }
}

/// A C structure, described as far as calling conventions need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aggregate {
    pub size: u64,
    pub align: u64,
    /// The offset and type of every scalar in it. Empty for a structure too large for any target's registers.
    pub fields: Vec<(u64, Type)>,
}

impl Aggregate {
    pub const MAX_SIZE_IN_REGISTERS: u64 = 64;
}

/// How an argument travels. Code generation applies the target's C calling convention.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Passing {
    /// Integers narrower than 32 bits are sign-extended.
    Scalar(Type),
    /// An integer that is zero-extended.
    Unsigned(Type),
    /// A structure by value. The caller gives its address; the callee sees the address of a copy of its own.
    Aggregate(Aggregate),
    /// A pointer in the target's static chain register.
    StaticChain,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Param {
    pub passing: Passing,
}

impl Param {
    pub fn scalar(ty: Type) -> Param {
        Param { passing: Passing::Scalar(ty) }
    }

    /// The type of the value that stands for it.
    pub fn ty(&self) -> Type {
        match self.passing {
            Passing::Scalar(ty) | Passing::Unsigned(ty) => ty,
            Passing::Aggregate(_) | Passing::StaticChain => Type::Ptr,
        }
    }
}

/// What a function definition may assume of a pointer parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParamAttributes {
    /// While the function runs, what is modified through it is reached in no other way.
    pub no_alias: bool,
    /// No copy of it outlives the call.
    pub no_capture: bool,
    pub read_only: bool,
    /// Bytes that may be read whether or not the program reads them.
    pub dereferenceable: u64,
    /// Of those bytes. Zero if it is not known.
    pub align: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Returns {
    Nothing,
    Never,
    Scalar(Type),
    /// An integer that is zero-extended.
    Unsigned(Type),
    /// A pointer to memory that nothing else points to.
    NewMemory,
    /// A structure by value. In the IR, calls and definitions have an extra first argument, not listed in the
    /// signature: the address of the result's storage.
    Aggregate(Aggregate),
}

impl Returns {
    /// The type of the value that a call gives.
    pub fn ty(&self) -> Option<Type> {
        match self {
            Returns::Scalar(ty) | Returns::Unsigned(ty) => Some(*ty),
            Returns::NewMemory => Some(Type::Ptr),
            Returns::Nothing | Returns::Never | Returns::Aggregate(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Param>,
    pub returns: Returns,
}

impl Signature {
    /// The types of the values that a call passes and a definition receives.
    pub fn argument_types(&self) -> impl Iterator<Item = Type> {
        let result = matches!(self.returns, Returns::Aggregate(_)).then_some(Type::Ptr);
        result.into_iter().chain(self.params.iter().map(Param::ty))
    }
}
