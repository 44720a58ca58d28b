//! x86-64, under System V and under Windows.

use ir::{Float, Type};

use super::{Class, Composite, Part, Rules, Shape, whole};

pub(super) struct SystemV {
    free_general: usize,
    free_vector: usize,
}

impl SystemV {
    pub(super) fn new() -> SystemV {
        SystemV { free_general: 6, free_vector: 8 }
    }
}

fn is_x87(composite: &Composite) -> bool {
    composite.scalars.iter().any(|&(_, ty)| ty == Type::Float(Float::F80))
}

/// What goes in each register, unless the value has to be in memory.
fn eightbytes(composite: &Composite) -> Option<Vec<Part>> {
    let is_packed = composite.scalars.iter().any(|&(offset, ty)| offset % ty.align() != 0);
    if composite.size > 16 || is_packed || is_x87(composite) {
        return None;
    }
    if let [(0, quad @ Type::Float(Float::F128))] = composite.scalars[..] {
        return Some(vec![Part { offset: 0, shape: Shape::Scalar(quad) }]);
    }
    let parts = (0..composite.size).step_by(8).map(|offset| {
        let inside = composite.scalars.iter().filter(|&&(start, ty)| start < offset + 8 && start + ty.size() > offset);
        let inside: Vec<_> = inside.map(|&(_, ty)| ty).collect();
        let shape = match inside[..] {
            [only] if only.size() <= 8 => Shape::Scalar(only),
            [Type::Float(first), Type::Float(second)] if first == second => Shape::Vector(first, 2),
            _ if inside.iter().all(|ty| matches!(ty, Type::Float(_))) => Shape::Scalar(Type::Float(Float::F64)),
            _ => Shape::Scalar(Type::I64),
        };
        Part { offset, shape }
    });
    Some(parts.collect())
}

impl Rules for SystemV {
    fn result(&mut self, composite: &Composite) -> Class {
        if is_x87(composite) && (composite.is_complex || composite.scalars.len() == 1) {
            return composite.as_scalars();
        }
        eightbytes(composite).map_or(Class::ByAddress, Class::Parts)
    }

    fn argument(&mut self, composite: &Composite) -> Class {
        let Some(parts) = eightbytes(composite) else { return Class::OnStack };
        let is_vector = |part: &&Part| matches!(part.shape, Shape::Scalar(Type::Float(_)) | Shape::Vector(..));
        let vector = parts.iter().filter(is_vector).count();
        let general = parts.len() - vector;
        if general > self.free_general || vector > self.free_vector {
            return Class::OnStack;
        }
        self.free_general -= general;
        self.free_vector -= vector;
        Class::Parts(parts)
    }

    fn scalar_argument(&mut self, ty: Type) -> Option<Class> {
        let (free, needed) = match ty {
            Type::Float(Float::F80) => return None,
            Type::Float(_) => (&mut self.free_vector, 1),
            _ => (&mut self.free_general, ty.size().div_ceil(8) as usize),
        };
        *free = free.checked_sub(needed).unwrap_or(*free);
        None
    }

    fn extended_bits(&self) -> u8 {
        16
    }
}

pub(super) struct Windows {
    pub(super) is_mingw: bool,
}

impl Rules for Windows {
    fn result(&mut self, composite: &Composite) -> Class {
        self.argument(composite)
    }

    fn argument(&mut self, composite: &Composite) -> Class {
        match composite.size {
            size @ (1 | 2 | 4 | 8) => whole(Shape::Scalar(Type::Int(size as u8 * 8))),
            _ => Class::ByAddress,
        }
    }

    fn scalar_argument(&mut self, ty: Type) -> Option<Class> {
        (ty == Type::Int(128)).then_some(Class::ByAddress)
    }

    fn scalar_result(&self, ty: Type) -> Option<Class> {
        match ty {
            Type::Int(128) => Some(whole(Shape::Vector(Float::F64, 2))),
            // As GCC has it. LLVM would use a vector register.
            Type::Float(Float::F128) if self.is_mingw => Some(Class::ByAddress),
            _ => None,
        }
    }

    fn extended_bits(&self) -> u8 {
        0
    }
}
