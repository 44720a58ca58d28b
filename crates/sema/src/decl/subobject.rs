//! Where in its variable a designator with constant subscripts lies, for DATA and EQUIVALENCE.

use source::Span;
use tree::shape::trip_count;
use tree::{
    Attributes, Base, Constant, ConstantDimension, Designator, Expr, Part, Program, Scalar, Subscript, SymbolId, Type,
    layout, measures,
};

use super::Declarations;

/// The values of the variables of implied DO loops.
pub(super) type Indexes = [(SymbolId, Constant)];

/// The scalars that a designator stands for.
pub(super) struct Subobject {
    pub variable: SymbolId,
    pub ty: Type,
    /// For a character type.
    pub length: Option<i64>,
    pub parameters: Box<[i64]>,
    /// The pointer itself, if the designator ends in one.
    pub pointer: Option<SymbolId>,
    /// The offset in bytes of each run of consecutive scalars, in array element order.
    pub offsets: Vec<u64>,
    /// How many scalars each run has.
    pub count: u64,
}

impl Subobject {
    fn spread(&mut self, indexes: &[u64], stride: u64) {
        self.offsets =
            indexes.iter().flat_map(|index| self.offsets.iter().map(move |at| at + index * stride)).collect();
    }

    fn advance(&mut self, bytes: u64) {
        self.offsets.iter_mut().for_each(|offset| *offset += bytes);
    }
}

impl Declarations<'_, '_> {
    /// None after an error.
    pub(super) fn subobject(&mut self, designator: &Designator, indexes: &Indexes, span: Span) -> Option<Subobject> {
        let Base::Symbol(variable) = designator.base else { return None };
        let mut found = Subobject {
            variable,
            ty: Type::None,
            length: None,
            parameters: Box::default(),
            pointer: None,
            offsets: vec![0],
            count: 1,
        };
        let mut dimensions = self.enter_object(&mut found, variable, span)?;
        for part in &designator.parts {
            if let Some(pointer) = found.pointer {
                let name = &self.env.program[pointer].name;
                self.env.error(span, format!("the target of the pointer '{name}' cannot be named here"));
                return None;
            }
            let size = scalar_size(self.env.program, &found);
            if let Part::Subscripts(subscripts) = part {
                let mut stride = size;
                for (subscript, dimension) in subscripts.iter().zip(std::mem::take(&mut dimensions)) {
                    let positions = self.subscript_positions(subscript, dimension, indexes)?;
                    found.spread(&positions, stride);
                    stride *= dimension.extent as u64;
                }
                continue;
            }
            if !dimensions.is_empty() {
                found.spread(&(0..element_count(&dimensions)).collect::<Vec<_>>(), size);
                dimensions.clear();
            }
            match part {
                Part::Component(component) => {
                    let id = found.ty.derived()?;
                    let index = self.env.program[id].components.iter().position(|other| other == component)?;
                    found.advance(layout::of_instance(self.env.program, id, &found.parameters).offsets[index]);
                    dimensions = self.enter_object(&mut found, *component, span)?;
                }
                Part::Substring { start, end } => self.narrow(&mut found, start.as_deref(), end.as_deref(), indexes)?,
                Part::Re | Part::Im => {
                    found.ty = Type::Real(found.ty.kind()?);
                    found.advance(if matches!(part, Part::Im) { size / 2 } else { 0 });
                }
                Part::Subscripts(_) | Part::ImageSelector { .. } => {
                    self.env.error(span, "a coindexed object cannot be named here");
                    return None;
                }
            }
        }
        found.count = element_count(&dimensions);
        Some(found)
    }

    fn enter_object(&mut self, found: &mut Subobject, symbol: SymbolId, span: Span) -> Option<Vec<ConstantDimension>> {
        let entity = &self.env.program[symbol];
        if entity.has(Attributes::POINTER) {
            found.pointer = Some(symbol);
            return Some(Vec::new());
        }
        found.ty = entity.as_object()?.ty.base;
        let has_size = layout::of_component(self.env.program, symbol, &found.parameters).is_some();
        let Some(measures) = measures::of_symbol(self.env.program, symbol, &found.parameters).filter(|_| has_size)
        else {
            self.env.error(span, format!("'{}' cannot be named here, since its size is not constant", entity.name));
            return None;
        };
        found.length = found.ty.is_character().then_some(measures.length);
        found.parameters = measures.parameters;
        Some(measures.dimensions)
    }

    fn narrow(
        &mut self,
        found: &mut Subobject,
        start: Option<&Expr>,
        end: Option<&Expr>,
        indexes: &Indexes,
    ) -> Option<()> {
        let length = found.length?;
        let first = start.map_or(Some(1), |start| self.constant_index(start, indexes))?;
        let last = end.map_or(Some(length), |end| self.constant_index(end, indexes))?;
        if first > last {
            found.length = Some(0);
            return Some(());
        }
        if first < 1 || last > length {
            let span = start.or(end)?.span;
            self.env.error(span, format!("the substring {first}:{last} is outside a string of length {length}"));
            return None;
        }
        found.advance((first - 1) as u64 * u64::from(found.ty.kind()?));
        found.length = Some(last - first + 1);
        Some(())
    }

    /// The zero-based positions that a subscript selects in its dimension.
    fn subscript_positions(
        &mut self,
        subscript: &Subscript,
        dimension: ConstantDimension,
        indexes: &Indexes,
    ) -> Option<Vec<u64>> {
        let lowest = dimension.lower;
        let highest = dimension.lower + dimension.extent - 1;
        let (values, span): (Vec<i64>, Span) = match subscript {
            Subscript::Scalar(index) => (vec![self.constant_index(index, indexes)?], index.span),
            Subscript::Vector(vector) => {
                let value = fold::substitute(&mut self.env.fold_context(), vector, indexes);
                let value = self.env.constant_value(&value, "a subscript")?;
                let integer = |scalar: &Scalar| if let Scalar::Integer(it) = scalar { Some(*it as i64) } else { None };
                (value.elements.iter().filter_map(integer).collect(), vector.span)
            }
            Subscript::Triplet { lower, upper, stride } => {
                let mut value = |given: &Option<Box<Expr>>, default| match given {
                    Some(given) => self.constant_index(given, indexes),
                    None => Some(default),
                };
                let first = value(lower, lowest)?;
                let last = value(upper, highest)?;
                let step = value(stride, 1)?;
                let span = [lower, upper, stride].into_iter().flatten().fold(Span::NONE, |span, it| span.to(it.span));
                if step == 0 {
                    self.env.error(span, "the stride of a subscript triplet cannot be zero");
                    return None;
                }
                // One value more than the dimension has is enough to find one that is out of bounds.
                let count = trip_count(first, last, step).min(dimension.extent + 1);
                ((0..count).map(|index| first + index * step).collect(), span)
            }
        };
        if let Some(value) = values.iter().find(|value| !(lowest..=highest).contains(value)) {
            self.env.error(span, format!("the subscript {value} is outside the bounds {lowest}:{highest}"));
            return None;
        }
        Some(values.into_iter().map(|value| (value - lowest) as u64).collect())
    }

    pub(super) fn constant_index(&mut self, index: &Expr, indexes: &Indexes) -> Option<i64> {
        index.as_i64().or_else(|| {
            let value = fold::substitute(&mut self.env.fold_context(), index, indexes);
            let value = self.env.constant_value(&value, "a subscript or a bound in DATA or EQUIVALENCE")?;
            Expr::constant(value, index.span).as_i64()
        })
    }
}

pub(super) fn scalar_size(program: &Program, subobject: &Subobject) -> u64 {
    layout::of_element(program, subobject.ty, subobject.length.unwrap_or(0), &subobject.parameters).size
}

fn element_count(dimensions: &[ConstantDimension]) -> u64 {
    dimensions.iter().map(|dimension| dimension.extent as u64).product()
}
