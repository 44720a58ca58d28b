//! NEXT and PREVIOUS.

use tree::{Constant, Enumeration, Scalar};

use super::Call;

pub(crate) fn next(call: &mut Call) -> Option<Constant> {
    neighbours(call, 1)
}

pub(crate) fn previous(call: &mut Call) -> Option<Constant> {
    neighbours(call, -1)
}

/// STAT, and a value that has no such neighbour, are left to the program.
fn neighbours(call: &Call, step: i128) -> Option<Constant> {
    let Some(Enumeration::Ordered { count }) = call.program().enumeration(call.ty) else { return None };
    let values = call.constant(0).filter(|_| call.args.get(1).is_none_or(Option::is_none))?;
    let neighbour = |value: &Scalar| {
        let ordinal = value.ordinal()? + step;
        (1..=count.into()).contains(&ordinal).then(|| Scalar::with_ordinal(ordinal))
    };
    let elements: Vec<Scalar> = values.elements.iter().map(neighbour).collect::<Option<_>>()?;
    let dimensions = values.dimensions.iter().map(|it| tree::ConstantDimension { lower: 1, ..*it }).collect();
    Some(Constant { elements: elements.into(), dimensions, ..values.clone() })
}
