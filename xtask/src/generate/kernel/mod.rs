//! A kernel while it is generated: one subroutine in a module of its own, with the variables that it has used so far.

mod text;
mod variable;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
pub use text::Finished;
use variable::Variable;
pub use variable::{Axis, Contents, Form, LARGEST_SAMPLE, SMALLEST_SAMPLE};

use super::choices::{Choices, Choose};
use super::estimate::Estimate;
use super::value::{Category, Type, Value};

const ARRAY_FORMS: &[Form] = &[
    Form::ExplicitShape,
    Form::AssumedShape(1),
    Form::AssumedShape(1),
    Form::AssumedShape(2),
    Form::AssumedShape(-1),
    Form::Pointer(1),
    Form::Pointer(3),
    Form::Allocatable,
    Form::Component,
    Form::Boxed,
    Form::Module,
];

#[derive(Clone, Copy)]
struct Extent {
    value: u32,
    is_constant: bool,
}

/// A way to refer to the variables that have these axes.
#[derive(Clone)]
pub struct Access {
    pub axes: &'static [Axis],
    /// With their parentheses. Empty for the whole variable.
    pub subscripts: String,
}

impl Access {
    pub fn new(axes: &'static [Axis], subscripts: &str) -> Access {
        Access { axes, subscripts: subscripts.to_owned() }
    }
}

/// How the executions of a statement follow each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Sequential,
    /// In DO CONCURRENT or FORALL.
    Concurrent,
    /// In an OpenMP construct.
    Shared,
}

/// What a statement at the present place may refer to.
#[derive(Clone)]
pub struct Scope {
    /// All give the same shape. The first gives another element in each iteration, so results are stored by it.
    pub accesses: Vec<Access>,
    /// Values of that shape: temporaries, and what a guard has made safe.
    pub known: Vec<Value>,
    pub is_scalar: bool,
    /// How often the statement is executed at most.
    pub trips: u32,
    pub order: Order,
}

impl Scope {
    pub fn scalar() -> Scope {
        Scope {
            accesses: vec![Access::new(&[], "")],
            known: Vec::new(),
            is_scalar: true,
            trips: 1,
            order: Order::Sequential,
        }
    }
}

/// A variable that the kernel defines and the caller prints.
#[derive(Clone, Copy)]
pub struct Output(usize);

pub struct Kernel<'a> {
    choices: &'a mut Choices,
    /// Seeds what must stay the same for an input wherever it is first used.
    identity: u64,
    n: Extent,
    m: Extent,
    /// Whether extents that are arguments come as literals from a caller in the same file.
    is_wrapped: bool,
    rounding: Option<&'static str>,
    /// The kind of most reals.
    pub usual_kind: u8,
    forms: Vec<Form>,
    variables: Vec<Variable>,
    /// Which of `variables` each input is, by a hash of its description.
    inputs: Vec<(u64, usize)>,
    names: usize,
    pub scope: Scope,
    /// Those that the enclosing OpenMP directive needs.
    pub clauses: Vec<String>,
    /// The specification part of the module, and its other procedures.
    pub specifications: Vec<String>,
    pub procedures: Vec<String>,
    /// The rest of the subroutine's specification part, its statements, and its internal procedures.
    pub declarations: Vec<String>,
    pub statements: Vec<String>,
    pub internals: Vec<String>,
    pub uses_openmp: bool,
    /// Whether it counts on `.and.` and `.or.` being evaluated from left to right, which a peer need not do.
    pub needs_short_circuits: bool,
}

impl Choose for Kernel<'_> {
    fn choices(&mut self) -> &mut Choices {
        self.choices
    }
}

fn choose_extent(choices: &mut Choices, most: u32) -> Extent {
    match choices.rng().u32(..6) {
        0 | 1 => Extent { value: choices.rng().u32(2..=5), is_constant: true },
        2 => Extent { value: choices.pick(&[1, 6, 7, 8, 8, 9, 16, 19]), is_constant: true },
        _ => Extent { value: choices.rng().u32(..=most), is_constant: false },
    }
}

impl<'a> Kernel<'a> {
    pub fn new(choices: &'a mut Choices) -> Kernel<'a> {
        // The longer is enough for two rounds of the widest unrolled vector loop, and a remainder.
        let most = choices.pick(&[8, 40, 40, 140]);
        let n = choose_extent(choices, most);
        let most = choices.pick(&[8, 40, 40]);
        let m = choose_extent(choices, most);
        let forms = choices.optional(|choices| match choices.rng().u32(..4) {
            0 => ARRAY_FORMS.to_vec(),
            1 => vec![choices.pick(ARRAY_FORMS)],
            _ => vec![Form::ExplicitShape],
        });
        let rounding = choices.optional(|choices| choices.pick(&["ieee_up", "ieee_down", "ieee_to_zero"]));
        Kernel {
            identity: choices.rng().u64(..),
            n,
            m,
            is_wrapped: choices.optional(|choices| choices.one_in(4)).unwrap_or(false),
            rounding: choices.one_in(6).then_some(rounding).flatten(),
            usual_kind: choices.weighted(&[(12, 4), (12, 8), (1, 16)]),
            forms: forms.unwrap_or(vec![Form::ExplicitShape]),
            choices,
            variables: Vec::new(),
            inputs: Vec::new(),
            names: 0,
            scope: Scope::scalar(),
            clauses: Vec::new(),
            specifications: Vec::new(),
            procedures: Vec::new(),
            declarations: Vec::new(),
            statements: Vec::new(),
            internals: Vec::new(),
            uses_openmp: false,
            needs_short_circuits: false,
        }
    }

    pub fn extent(&self, axis: Axis) -> u32 {
        match axis {
            Axis::N => self.n.value,
            Axis::M => self.m.value,
        }
    }

    pub fn fresh_name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub fn line(&mut self, statement: impl Into<String>) {
        self.statements.push(statement.into());
    }

    /// Indents the statements that `fill` adds, and undoes its changes to the scope.
    pub fn block<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.statements.len();
        let made = self.within(self.scope.clone(), fill);
        self.statements[first..].iter_mut().for_each(|statement| statement.insert_str(0, "  "));
        made
    }

    pub fn within<T>(&mut self, scope: Scope, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let made = make(self);
        self.scope = outer;
        made
    }

    /// A local scalar, which is private in an OpenMP construct.
    pub fn temporary(&mut self, ty: Type) -> String {
        let name = self.fresh_name("t");
        self.declarations.push(format!("{ty} :: {name}"));
        self.clauses.push(format!("private({name})"));
        name
    }

    /// A variable that is only read, with the shape of the scope.
    pub fn input(&mut self, ty: Type, contents: Contents) -> Value {
        let access = self.pick(&self.scope.accesses.clone());
        self.input_at(&access, ty, contents)
    }

    /// There are two inputs of each description, so that statements often share one.
    pub fn input_at(&mut self, access: &Access, ty: Type, contents: Contents) -> Value {
        let key = FxBuildHasher.hash_one((self.rng().u8(..2), self.identity, access.axes, ty, contents));
        let index = match self.inputs.iter().find(|(other, _)| *other == key) {
            Some(&(_, index)) => index,
            None => {
                let index = self.add_variable("x", ty, access.axes, contents, key);
                self.inputs.push((key, index));
                index
            }
        };
        let variable = &self.variables[index];
        Value::primary(variable.designator(&access.subscripts), ty, variable.initial())
    }

    pub fn optional_argument(&mut self, ty: Type) -> Value {
        let seed = self.rng().u64(..);
        let index = self.add_variable("x", ty, &[], Contents::Signed, seed);
        self.variables[index].form = self.pick(&[Form::Present, Form::Absent]);
        self.read(Output(index), "")
    }

    /// It starts with samples, so that it may be updated, and so that a store that should not happen is seen.
    pub fn output(&mut self, ty: Type, axes: &'static [Axis]) -> Output {
        let seed = self.rng().u64(..);
        let index = self.add_variable("y", ty, axes, Contents::Signed, seed);
        self.variables[index].result = Some(self.variables[index].initial());
        Output(index)
    }

    /// An output with the shape of the scope that can hold the value, often of another kind.
    pub fn output_for(&mut self, value: &Value) -> Output {
        let kind = match value.ty.category {
            Category::Integer => self.pick(&[2, 4, 4, 8]),
            _ => self.real_kind(),
        };
        self.output(Type { kind, ..value.ty }, self.scope.accesses[0].axes)
    }

    /// The estimate covers the assignments that have been generated so far.
    pub fn read(&self, output: Output, subscripts: &str) -> Value {
        let variable = &self.variables[output.0];
        Value::primary(variable.designator(subscripts), variable.ty, variable.result.unwrap_or(variable.initial()))
    }

    /// Notes that the output may end with such a value.
    pub fn expect(&mut self, output: Output, estimate: Estimate) {
        let result = &mut self.variables[output.0].result;
        *result = result.map(|earlier| earlier.or(estimate));
    }

    /// The text of an assignment to the part of the output that belongs to the scope.
    pub fn assignment(&mut self, output: Output, value: &Value) -> String {
        let variable = self.read(output, &self.scope.accesses[0].subscripts);
        self.expect(output, value.stored_as(variable.ty));
        format!("{variable} = {value}")
    }

    fn add_variable(&mut self, prefix: &str, ty: Type, axes: &'static [Axis], contents: Contents, seed: u64) -> usize {
        let mut choices = Choices::new(seed, &[]);
        let form = match choices.pick(&self.forms) {
            _ if axes.is_empty() => Form::ExplicitShape,
            // The elements between those of a strided argument are set to the number 0.
            Form::AssumedShape(_) | Form::Pointer(_) if ty == Type::LOGICAL => Form::AssumedShape(1),
            form => form,
        };
        let name = self.fresh_name(prefix);
        self.variables.push(Variable { name, ty, axes, form, contents, salt: choices.rng().u16(..), result: None });
        self.variables.len() - 1
    }
}
