//! The lengths and bounds of a declaration as numbers. Those of a component may depend on the length parameters of its
//! structure, which are called its enclosing parameters.

use crate::{ConstantDimension, Expr, Length, Object, Program, Shape, SymbolId, layout};

/// Gives the value of a bound or a length in a type's definition from the parameters that are known. Any intrinsic
/// function may stand there, so this is the folder's work.
pub type Evaluation = fn(&Program, &Expr, &[Option<i64>]) -> Option<i64>;

/// All that decides the size of an object besides its type.
#[derive(Clone, Debug, Default)]
pub struct Measures {
    /// For a character type; otherwise 0.
    pub length: i64,
    /// Empty if they are not all constant, and the size does not depend on them.
    pub parameters: Box<[i64]>,
    pub dimensions: Vec<ConstantDimension>,
}

impl Measures {
    pub fn extents(&self) -> Vec<i64> {
        self.dimensions.iter().map(|dimension| dimension.extent).collect()
    }

    pub fn element_count(&self) -> Option<u64> {
        self.dimensions.iter().try_fold(1_u64, |count, dimension| count.checked_mul(dimension.extent as u64))
    }
}

/// The value of a bound or a length, if it is known.
pub fn specified(program: &Program, expr: &Expr, enclosing: &[Option<i64>]) -> Option<i64> {
    let evaluate = program.evaluation.filter(|_| enclosing.iter().any(Option::is_some));
    expr.as_i64().or_else(|| evaluate?(program, expr, enclosing))
}

pub fn specified_length(program: &Program, length: &Length, enclosing: &[Option<i64>]) -> Option<i64> {
    if let Length::Explicit(length) = length { specified(program, length, enclosing) } else { None }
}

/// None if one is not constant.
pub fn of_object(program: &Program, object: &Object, enclosing: &[i64]) -> Option<Measures> {
    let enclosing: Vec<_> = enclosing.iter().copied().map(Some).collect();
    let value = |length| specified_length(program, length, &enclosing);
    let length = object.ty.length.as_ref().map_or(Some(0), value)?.max(0);
    let parameters = match object.ty.length_parameters.iter().map(value).collect() {
        Some(parameters) => parameters,
        None if layout::has_varying_size(program, object.ty.base) => return None,
        None => Box::default(),
    };
    let bounds = match &object.shape {
        Shape::Scalar => &[][..],
        Shape::Explicit(bounds) => bounds,
        _ => return None,
    };
    let dimensions = bounds.iter().map(|bounds| {
        let lower = specified(program, &bounds.lower, &enclosing)?;
        let upper = specified(program, bounds.upper.as_ref()?, &enclosing)?;
        Some(ConstantDimension { lower, extent: upper.checked_sub(lower)?.checked_add(1)?.max(0) })
    });
    Some(Measures { length, parameters, dimensions: dimensions.collect::<Option<_>>()? })
}

/// None also for a pointer, an allocatable or a procedure.
pub fn of_symbol(program: &Program, id: SymbolId, enclosing: &[i64]) -> Option<Measures> {
    of_object(program, program[id].as_object().filter(|_| !program[id].is_allocatable_or_pointer())?, enclosing)
}
