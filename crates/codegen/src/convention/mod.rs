//! The C calling conventions: in what form each argument and result travels.

mod aarch64;
mod powerpc;
mod riscv;
mod x86_64;

use ir::{Aggregate, Float, Passing, Returns, Signature, Type};

use crate::platform::{Architecture, Platform, System};

/// The LLVM type of a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Scalar(Type),
    Vector(Float, u32),
    Array(Type, u32),
}

/// Some bytes of a structure or a complex value. They may reach past its end, up to a multiple of 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub offset: u64,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Class {
    Direct {
        /// LLVM's attribute for how an integer fills its register.
        extension: Option<&'static str>,
    },
    /// As so many arguments, or members of the result.
    Parts(Vec<Part>),
    /// Copied among the arguments on the stack.
    OnStack,
    /// As the address of a copy that the caller makes, or of storage for the result.
    ByAddress,
    StaticChain,
}

pub struct Convention {
    pub result: Option<Class>,
    pub params: Vec<Class>,
}

/// A structure, a complex value, or a scalar that travels as one of those would.
pub struct Composite {
    pub size: u64,
    pub align: u64,
    is_complex: bool,
    /// With complex members taken apart.
    scalars: Vec<(u64, Type)>,
}

impl Composite {
    fn new(size: u64, align: u64, is_complex: bool, fields: &[(u64, Type)]) -> Composite {
        let scalars = fields.iter().flat_map(|&(offset, ty)| match ty {
            Type::Complex(float) => vec![(offset, Type::Float(float)), (offset + float.size(), Type::Float(float))],
            _ => vec![(offset, ty)],
        });
        Composite { size, align, is_complex, scalars: scalars.collect() }
    }

    fn of_scalar(ty: Type) -> Composite {
        Composite::new(ty.size(), ty.align(), matches!(ty, Type::Complex(_)), &[(0, ty)])
    }

    fn of_aggregate(aggregate: &Aggregate) -> Composite {
        Composite::new(aggregate.size, aggregate.align, false, &aggregate.fields)
    }

    /// None for an argument that travels as it is.
    pub fn of_param(passing: &Passing, class: &Class) -> Option<Composite> {
        match (passing, class) {
            (Passing::StaticChain, _) | (_, Class::Direct { .. }) => None,
            (Passing::Scalar(ty) | Passing::Unsigned(ty), _) => Some(Composite::of_scalar(*ty)),
            (Passing::Aggregate(aggregate), _) => Some(Composite::of_aggregate(aggregate)),
        }
    }

    /// None for a result that travels as it is.
    pub fn of_result(returns: &Returns, class: Option<&Class>) -> Option<Composite> {
        match (returns, class?) {
            (_, Class::Direct { .. }) => None,
            (Returns::Aggregate(aggregate), _) => Some(Composite::of_aggregate(aggregate)),
            _ => returns.ty().map(Composite::of_scalar),
        }
    }

    /// As one array, if it is at most `limit` floats of one format.
    fn as_float_array(&self, limit: usize) -> Option<Class> {
        let &(_, first @ Type::Float(_)) = self.scalars.first()? else { return None };
        let count = self.scalars.len();
        let is_uniform = self.scalars.iter().all(|&(_, ty)| ty == first) && first.size() * count as u64 == self.size;
        (is_uniform && count <= limit).then(|| whole(Shape::Array(first, count as u32)))
    }

    /// In general registers, starting with an even one if its alignment is 16.
    fn as_words(&self) -> Class {
        let word = if self.align >= 16 { Type::Int(128) } else { Type::I64 };
        match self.size.div_ceil(word.size()) {
            1 => whole(Shape::Scalar(word)),
            count => whole(Shape::Array(word, count as u32)),
        }
    }

    fn as_scalars(&self) -> Class {
        Class::Parts(self.scalars.iter().map(|&(offset, ty)| Part { offset, shape: Shape::Scalar(ty) }).collect())
    }
}

fn whole(shape: Shape) -> Class {
    Class::Parts(vec![Part { offset: 0, shape }])
}

/// One target's rules. It is asked about the result and then each argument, so that it can count registers.
trait Rules {
    fn result(&mut self, composite: &Composite) -> Class;
    fn argument(&mut self, composite: &Composite) -> Class;
    /// Gives a class only where LLVM would not pass the scalar as C does.
    fn scalar_argument(&mut self, _ty: Type) -> Option<Class> {
        None
    }
    /// Likewise.
    fn scalar_result(&self, _ty: Type) -> Option<Class> {
        None
    }
    /// Integers of up to this many bits are extended.
    fn extended_bits(&self) -> u8;
}

/// PTX has no registers to run out of.
struct Ptx;

impl Rules for Ptx {
    fn result(&mut self, composite: &Composite) -> Class {
        if composite.scalars.is_empty() { Class::ByAddress } else { composite.as_scalars() }
    }

    fn argument(&mut self, _: &Composite) -> Class {
        Class::OnStack
    }

    fn extended_bits(&self) -> u8 {
        16
    }
}

/// Gives `None` for a target that Fortran cannot be compiled for.
pub fn classify(platform: &Platform, abi: &str, signature: &Signature) -> Option<Convention> {
    let rules: &mut dyn Rules = match (platform.architecture, platform.system) {
        (Architecture::X86_64, System::Windows) => &mut x86_64::Windows { is_mingw: platform.is_mingw },
        (Architecture::X86_64, _) => &mut x86_64::SystemV::new(),
        (Architecture::AArch64, system) => &mut aarch64::Aapcs { is_darwin: system == System::Darwin },
        (Architecture::RiscV64, _) => &mut riscv::Lp64::new(abi),
        (Architecture::PowerPc64Le, _) => &mut powerpc::ElfV2,
        (Architecture::Nvptx64, _) => &mut Ptx,
        (Architecture::Other, _) => return None,
    };
    let extended_bits = rules.extended_bits();
    let direct = |ty, is_unsigned: bool| Class::Direct {
        extension: match ty {
            // RISC-V keeps every word sign-extended.
            Type::Int(32) if platform.architecture == Architecture::RiscV64 => Some("llvm.signext"),
            Type::Int(bits) if bits <= extended_bits => Some(if is_unsigned { "llvm.zeroext" } else { "llvm.signext" }),
            _ => None,
        },
    };
    let mut composite_result =
        |composite: Composite| if composite.size == 0 { Class::Parts(Vec::new()) } else { rules.result(&composite) };
    let result = match (&signature.returns, signature.returns.ty()) {
        (Returns::Aggregate(aggregate), _) => Some(composite_result(Composite::of_aggregate(aggregate))),
        (_, Some(ty @ Type::Complex(_))) => Some(composite_result(Composite::of_scalar(ty))),
        (returns, ty) => {
            ty.map(|ty| rules.scalar_result(ty).unwrap_or(direct(ty, matches!(returns, Returns::Unsigned(_)))))
        }
    };
    if result == Some(Class::ByAddress) {
        rules.scalar_argument(Type::Ptr);
    }
    let params = signature.params.iter().map(|param| match &param.passing {
        Passing::StaticChain => Class::StaticChain,
        Passing::Aggregate(aggregate) if aggregate.size == 0 => Class::Parts(Vec::new()),
        Passing::Aggregate(aggregate) => rules.argument(&Composite::of_aggregate(aggregate)),
        Passing::Scalar(ty @ Type::Complex(_)) => rules.argument(&Composite::of_scalar(*ty)),
        Passing::Scalar(ty) => rules.scalar_argument(*ty).unwrap_or(direct(*ty, false)),
        Passing::Unsigned(ty) => rules.scalar_argument(*ty).unwrap_or(direct(*ty, true)),
    });
    Some(Convention { result, params: params.collect() })
}
