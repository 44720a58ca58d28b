//! `-finit-*`: values for the local variables that the program does not initialize.

use tree::{Constant, Facts, Kind, Real, Scalar, Symbol, Type, measures};

use super::Plan;
use crate::options::RealFill;

fn real_bits(fill: RealFill, kind: Kind) -> Real {
    // The x87 format stores the leading bit of its significand.
    let (exponent_bits, fraction_bits, leading_bit) = match kind {
        2 => (5, 10, 0),
        3 => (8, 7, 0),
        4 => (8, 23, 0),
        8 => (11, 52, 0),
        10 => (15, 63, 1),
        _ => (15, 112, 0),
    };
    let sign = 1u128 << (exponent_bits + leading_bit + fraction_bits);
    let infinity = sign - (1 << fraction_bits);
    Real(match fill {
        RealFill::Zero => 0,
        RealFill::Infinity => infinity,
        RealFill::NegativeInfinity => sign | infinity,
        RealFill::QuietNan => infinity | 1 << (fraction_bits - 1),
        RealFill::SignalingNan => infinity | 1 << (fraction_bits - 2),
    })
}

impl Plan<'_> {
    /// A scalar for each element of a variable or a component, if the options give it one.
    pub fn fill_value(&self, symbol: &Symbol) -> Option<Constant> {
        self.fill_within(symbol, &[])
    }

    fn fill_within(&self, symbol: &Symbol, enclosing: &[i64]) -> Option<Constant> {
        let fill = &self.options.fill;
        let program = self.program;
        let object =
            symbol.as_object().filter(|object| object.init.is_none() && !symbol.is_allocatable_or_pointer())?;
        let enclosing: Vec<_> = enclosing.iter().copied().map(Some).collect();
        let known = |length| measures::specified_length(program, length, &enclosing);
        let parameters: Box<[i64]> = object.ty.length_parameters.iter().map(known).collect::<Option<_>>()?;
        let length = object.ty.length.as_ref().and_then(known).unwrap_or(1).max(0);
        let value = match object.ty.base {
            Type::Integer(_) => Scalar::Integer(fill.integer?.into()),
            Type::Unsigned(kind) => Scalar::unsigned(i128::from(fill.integer?).cast_unsigned(), kind),
            Type::Logical(_) => Scalar::Logical(fill.logical?.into()),
            Type::Real(kind) => Scalar::Real(real_bits(fill.real?, kind)),
            Type::Complex(kind) => Scalar::Complex(real_bits(fill.real?, kind), real_bits(fill.real?, kind)),
            Type::Character(_) => Scalar::Character(vec![fill.character?.into(); length as usize].into()),
            Type::Derived(id) if fill.components => {
                let components = program[id].components.iter().map(|&id| &program[id]);
                // One field of a union would overwrite the default value of another.
                let spares_unions = components.clone().any(|it| it.is(Facts::IN_UNION) && self.has_default_value(it));
                let value = |it: &Symbol| {
                    self.fill_within(it, &parameters).filter(|_| !(spares_unions && it.is(Facts::IN_UNION)))
                };
                Scalar::Structure(components.map(value).collect())
            }
            _ => return None,
        };
        Some(Constant { parameters, ..Constant::scalar(object.ty.base, value) })
    }

    fn has_default_value(&self, field: &Symbol) -> bool {
        let Some(object) = field.as_object() else { return false };
        let ty = object.ty.base.derived().filter(|_| !field.is_allocatable_or_pointer());
        object.init.is_some() || ty.is_some_and(|id| self.traits(id).has_default_value)
    }
}
