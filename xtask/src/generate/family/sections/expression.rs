//! Random integer and logical expressions of a given shape.

use crate::generate::choices::{Choices, Choose};
use crate::generate::join;

/// No array has a larger extent.
pub const MAX_EXTENT: i32 = 6;

/// No variable has a larger magnitude, so that nothing overflows.
pub const MAX_VALUE: i64 = 99;

#[derive(Clone)]
pub struct Variable {
    /// What comes before and after the subscripts: `("t", "%x")`.
    pub name: (&'static str, &'static str),
    /// The lower bound and the extent of each dimension.
    pub dimensions: Vec<(i32, i32)>,
}

impl Variable {
    pub fn whole(&self) -> String {
        [self.name.0, self.name.1].concat()
    }
}

/// An integer expression, and a bound on its magnitude.
pub struct Value(pub String, pub i64);

impl Value {
    pub fn within(self, bound: i64) -> Value {
        if self.1 <= bound { self } else { Value(format!("mod({}, 97)", self.0), 96) }
    }
}

pub struct Generator<'a> {
    pub choices: &'a mut Choices,
    pub variables: Vec<Variable>,
    /// The FORALL indexes in scope. Each runs from 1 to its count.
    pub indexes: Vec<(&'static str, i32)>,
}

impl Choose for Generator<'_> {
    fn choices(&mut self) -> &mut Choices {
        self.choices
    }
}

impl Generator<'_> {
    pub fn extent(&mut self) -> i32 {
        self.pick(&[0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 6])
    }

    pub fn shape(&mut self, rank: usize) -> Vec<i32> {
        (0..rank).map(|_| self.extent()).collect()
    }

    /// A literal, or the same value hidden from the compiler.
    pub fn number(&mut self, value: i32) -> String {
        if self.one_in(3) { format!("(z{value:+})") } else { format!("({value})") }
    }

    /// The first of `count` indexes of a dimension, and the stride between them.
    fn progression(&mut self, (lower, extent): (i32, i32), count: i32) -> (i32, i32) {
        let stride = self.pick(&[1, 1, 1, 1, -1, -1, 2, -2, 3]);
        let stride = if (count - 1) * i32::abs(stride) < extent { stride } else { stride.signum() };
        let span = (count - 1).max(0) * stride.abs();
        let least = lower + self.choices.rng().i32(0..(extent - span).max(1));
        (if stride < 0 { least + span } else { least }, stride)
    }

    fn range(&mut self, dimension: (i32, i32), count: i32, may_be_vector: bool) -> String {
        if count == dimension.1 && !self.one_in(3) {
            return ":".to_owned();
        }
        if may_be_vector && count > 0 && self.one_in(8) {
            let mut indexes: Vec<i32> = (dimension.0..dimension.0 + dimension.1).collect();
            self.choices.rng().shuffle(&mut indexes);
            return format!("[{}]", join(indexes[..count as usize].iter().map(|&index| self.number(index))));
        }
        let (first, stride) = self.progression(dimension, count);
        let bounds = format!("{}:{}", self.number(first), self.number(first + (count - 1) * stride));
        if stride == 1 && !self.one_in(8) { bounds } else { format!("{bounds}:{}", self.number(stride)) }
    }

    fn indexed(&mut self, dimension: (i32, i32), (index, count): (&str, i32)) -> String {
        let (first, stride) = self.progression(dimension, count);
        match (stride, first - stride) {
            (1, 0) => index.to_owned(),
            (_, offset) => format!("{}*{index}{offset:+}", self.number(stride)),
        }
    }

    /// A part of a variable with this shape, which is another part for each value of the `distinct` indexes.
    pub fn part_of(
        &mut self,
        variable: &Variable,
        shape: &[i32],
        distinct: &[(&'static str, i32)],
        may_be_vector: bool,
    ) -> Option<String> {
        let mut order: Vec<usize> = (0..variable.dimensions.len()).collect();
        self.choices.rng().shuffle(&mut order);
        let (ranged, rest) =
            order.split_at_mut_checked(shape.len()).filter(|(_, rest)| rest.len() >= distinct.len())?;
        ranged.sort_unstable();
        let mut subscripts = Vec::new();
        for (position, &dimension) in variable.dimensions.iter().enumerate() {
            let fits = |count: i32| (count <= dimension.1).then_some(count);
            let required = rest.iter().position(|&other| other == position).and_then(|at| distinct.get(at).copied());
            let optional = self.choices.rng().choice(self.indexes.clone()).filter(|index| index.1 <= dimension.1);
            subscripts.push(match (ranged.iter().position(|&other| other == position), required.or(optional)) {
                (Some(at), _) => self.range(dimension, fits(shape[at])?, may_be_vector),
                (None, Some((index, count))) => self.indexed(dimension, (index, fits(count)?)),
                (None, None) => {
                    let index = dimension.0 + self.choices.rng().i32(0..fits(1).and(Some(dimension.1))?);
                    self.number(index)
                }
            });
        }
        let is_whole = subscripts.iter().all(|subscript| subscript == ":") && !self.one_in(3);
        Some(if is_whole {
            variable.whole()
        } else {
            format!("{}({}){}", variable.name.0, join(subscripts), variable.name.1)
        })
    }

    /// A variable and such a part of it. The first variables are the likeliest, so that parts often overlap.
    pub fn part(&mut self, shape: &[i32], distinct: &[(&'static str, i32)], may_be_vector: bool) -> (Variable, String) {
        loop {
            let position = if self.choices.rng().bool() { 0 } else { self.choices.rng().usize(..self.variables.len()) };
            let variable = self.variables[position].clone();
            if let Some(part) = self.part_of(&variable, shape, distinct, may_be_vector) {
                return (variable, part);
            }
        }
    }

    /// An operand that conforms with the shape.
    pub fn conforming(&mut self, shape: &[i32], depth: u32) -> Value {
        let shape = if self.one_in(4) { &[] } else { shape };
        self.value(shape, depth)
    }

    pub fn value(&mut self, shape: &[i32], depth: u32) -> Value {
        let result = self.optional(|this| match (depth.checked_sub(1), this.rng().u32(..10)) {
            (Some(depth), 0..3) => Some(this.elemental(shape, depth)),
            (Some(depth), 3..5) => this.reduction(shape, depth),
            (Some(depth), 5..9) => this.rearrangement(shape, depth),
            _ => None,
        });
        result.flatten().unwrap_or_else(|| Value(self.part(shape, &[], true).1, MAX_VALUE)).within(2000)
    }

    fn elemental(&mut self, shape: &[i32], depth: u32) -> Value {
        let (Value(a, x), Value(b, y)) = (self.value(shape, depth), self.conforming(shape, depth));
        match self.choices.rng().u32(..9) {
            0 | 1 => Value(format!("({a} + {b})"), x + y),
            2 => Value(format!("({b} - {a})"), x + y),
            3 => Value(format!("({a} * {b})"), x * y),
            4 => Value(format!("{}({a}, {b})", self.pick(&["max", "min", "sign"])), x.max(y)),
            5 => Value(format!("blend({a}, {b})"), x.max(y)),
            6 => Value(format!("merge({a}, {b}, {})", self.mask(shape, depth)), x.max(y)),
            7 => Value(format!("int(real({a}, 8) * 0.5d0 + {b})"), x + y),
            _ => Value(format!("(-{a})"), x),
        }
    }

    /// A shape with one more dimension, and DIM to remove it. A scalar may come from an array of any rank.
    fn widened(&mut self, shape: &[i32]) -> Option<(Vec<i32>, String)> {
        if shape.is_empty() && self.choices.rng().bool() {
            let rank = self.choices.rng().usize(1..=3);
            return Some((self.shape(rank), String::new()));
        }
        let (mut wider, dimension) = (shape.to_vec(), self.choices.rng().usize(..=shape.len()));
        wider.insert(dimension, self.extent());
        (wider.len() <= 3).then(|| (wider, format!(", dim={}", self.number(dimension as i32 + 1))))
    }

    fn reduction(&mut self, shape: &[i32], depth: u32) -> Option<Value> {
        if shape.len() <= 2 && self.one_in(5) {
            let (inner, split) =
                ([self.extent()], if shape.len() == 1 { self.choices.rng().usize(..=1) } else { shape.len() / 2 });
            let Value(a, x) = self.value(&[&shape[..split], &inner].concat(), depth);
            let Value(b, y) = self.value(&[&inner, &shape[split..]].concat(), depth);
            let name = if shape.is_empty() { "dot_product" } else { "matmul" };
            return Some(Value(format!("{name}({a}, {b})"), x * y * i64::from(MAX_EXTENT)));
        }
        let (wider, dim) = self.widened(shape)?;
        let (Value(a, x), size) = (self.value(&wider, depth), wider.iter().product::<i32>().into());
        let mask = if self.one_in(3) { format!(", mask={}", self.mask(&wider, depth)) } else { String::new() };
        let back = self.pick(&["", ", back=.true.", ", back=z==0"]);
        Some(match self.choices.rng().u32(..if dim.is_empty() { 6 } else { 8 }) {
            0 | 1 => Value(format!("sum({a}{dim}{mask})"), x * size),
            2 => Value(format!("max(-9, maxval({a}{dim}{mask}))"), x.max(9)),
            3 => Value(format!("min(9, minval({a}{dim}{mask}))"), x.max(9)),
            4 => Value(format!("count({}{dim})", self.mask(&wider, depth)), size),
            5 => Value(format!("iparity({a}{dim}{mask})"), 2 * x + 1),
            6 => Value(format!("{}({a}{dim}{mask}{back})", self.pick(&["maxloc", "minloc"])), size),
            _ => Value(format!("findloc(mod({a}, 3), 1{dim}{mask}{back})"), size),
        })
    }

    fn rearrangement(&mut self, shape: &[i32], depth: u32) -> Option<Value> {
        let dimension = self.choices.rng().choice(0..shape.len())?;
        let (mut across, dim) = (shape.to_vec(), self.number(dimension as i32 + 1));
        let extent = across.remove(dimension);
        Some(match (self.choices.rng().u32(..10), shape) {
            (0..3, _) => {
                let (Value(a, x), amount) = (self.value(shape, depth), self.choices.rng().i32(-7..=7));
                let shift = if self.one_in(3) {
                    format!("mod({}, 5)", self.value(&across, depth).0)
                } else {
                    self.number(amount)
                };
                match self.choices.rng().u32(..4) {
                    0 => Value(format!("eoshift({a}, {shift}, dim={dim})"), x),
                    1 => {
                        let Value(boundary, y) = self.conforming(&across, depth);
                        Value(format!("eoshift({a}, {shift}, {boundary}, {dim})"), x.max(y))
                    }
                    _ => Value(format!("cshift({a}, {shift}, {dim})"), x),
                }
            }
            (3, _) => {
                let Value(a, x) = self.value(&across, depth);
                Value(format!("spread({a}, {dim}, {})", self.number(extent)), x)
            }
            (4, _) => self.reshape(shape, depth),
            (5, _) => {
                let (Value(a, x), Value(field, y)) = (self.value(shape, depth), self.conforming(shape, depth));
                Value(format!("unpack([{a}], {}, {field})", self.mask(shape, depth)), x.max(y))
            }
            (6, &[rows, columns]) => self.call("flipped", &[rows, columns], depth),
            (_, &[rows, columns]) => self.call("transpose", &[columns, rows], depth),
            (6, [_]) => self.call("reversed", shape, depth),
            (7, [_]) => {
                let source = [self.choices.rng().i32(0..=extent)];
                let (Value(a, x), Value(vector, y)) = (self.value(&source, depth), self.value(shape, depth));
                Value(format!("pack({a}, {}, {vector})", self.mask(&source, depth)), x.max(y))
            }
            (_, [_]) => self.constructor(extent, depth),
            _ => return None,
        })
    }

    fn call(&mut self, name: &str, shape: &[i32], depth: u32) -> Value {
        let Value(a, x) = self.value(shape, depth);
        Value(format!("{name}({a})"), x)
    }

    fn reshape(&mut self, shape: &[i32], depth: u32) -> Value {
        let (mut source, mut order) = (shape.to_vec(), (1..=shape.len() as i32).collect::<Vec<_>>());
        self.choices.rng().shuffle(&mut source);
        let (mut options, mut bound) = (String::new(), 0);
        if self.one_in(3) {
            let (rank, count) = (self.choices.rng().usize(1..=2), self.choices.rng().i32(1..=3));
            let Value(pad, y) = self.value(&[count], depth);
            (source, options, bound) = (self.shape(rank), format!(", pad={pad}"), y);
        }
        if self.one_in(3) {
            self.choices.rng().shuffle(&mut order);
            options += &format!(", order=[{}]", join(order.into_iter().map(|dimension| self.number(dimension))));
        }
        let Value(a, x) = self.value(&source, depth);
        Value(
            format!("reshape({a}, [{}]{options})", join(shape.iter().map(|&extent| self.number(extent)))),
            x.max(bound),
        )
    }

    fn constructor(&mut self, count: i32, depth: u32) -> Value {
        let head = self.choices.rng().i32(0..=count);
        let Value(first, x) = if head == 1 { self.value(&[], depth) } else { self.value(&[head], depth) };
        if self.choices.rng().bool() {
            let Value(rest, y) = self.value(&[count - head], depth);
            return Value(format!("[{first}, {rest}]"), x.max(y));
        }
        // A leaf has no implied DO of its own to use the same variable.
        let Value(each, y) = self.value(&[], 0);
        Value(format!("[{first}, ({each} + k, k = 1, {})]", self.number(count - head)), x.max(y + 6))
    }

    pub fn mask(&mut self, shape: &[i32], depth: u32) -> String {
        match (depth.checked_sub(1), self.choices.rng().u32(..8)) {
            (Some(depth), 0) => {
                let operator = self.pick(&[".and.", ".or.", ".neqv.", ".and. .not."]);
                format!("({} {operator} {})", self.mask(shape, depth), self.mask(shape, depth))
            }
            (Some(depth), 1) if let Some((wider, dim)) = self.widened(shape) => {
                format!("{}({}{dim})", self.pick(&["any", "all", "parity"]), self.mask(&wider, depth))
            }
            (_, 2..5) => format!("(mod({}, 2) == 0)", self.value(shape, depth).0),
            _ => format!("({} > {})", self.value(shape, depth).0, self.conforming(shape, depth).0),
        }
    }
}
