//! The variables that a kernel shares with its caller, and the forms in which they are passed.

use crate::generate::estimate::Estimate;
use crate::generate::join;
use crate::generate::value::{Category, Type};

/// No sample has a larger magnitude, nor a smaller one unless it is zero. `support.f90` makes them.
pub const LARGEST_SAMPLE: f64 = 4.0;
pub const SMALLEST_SAMPLE: f64 = 0.125;

/// One of the kernel's two extents.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    N,
    M,
}

impl Axis {
    pub fn name(self) -> &'static str {
        match self {
            Axis::N => "n",
            Axis::M => "m",
        }
    }

    /// The axes of a vector.
    pub fn alone(self) -> &'static [Axis] {
        match self {
            Axis::N => &[Axis::N],
            Axis::M => &[Axis::M],
        }
    }

    /// The axes of a matrix.
    pub fn by(self, columns: Axis) -> &'static [Axis] {
        match (self, columns) {
            (Axis::N, Axis::N) => &[Axis::N, Axis::N],
            (Axis::N, Axis::M) => &[Axis::N, Axis::M],
            (Axis::M, Axis::N) => &[Axis::M, Axis::N],
            (Axis::M, Axis::M) => &[Axis::M, Axis::M],
        }
    }
}

/// What the caller puts in a variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Contents {
    /// Of either sign, and often zero.
    Signed,
    Positive,
    /// As `Signed` where `Valid` is true, and elsewhere so large that nearly any operation overflows.
    Gappy,
    Valid,
    /// Each subscript of the array once.
    Permutation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    ExplicitShape,
    /// The actual argument has this stride in its first dimension.
    AssumedShape(i32),
    Pointer(i32),
    Allocatable,
    /// A component of each element of an array of derived type.
    Component,
    /// An allocatable component of a scalar.
    Boxed,
    Module,
    /// An optional scalar, which the caller passes or does not.
    Present,
    Absent,
}

pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub axes: &'static [Axis],
    pub form: Form,
    pub contents: Contents,
    /// Selects the samples.
    pub salt: u16,
    /// For a variable that the kernel defines, all that it may hold in the end.
    pub result: Option<Estimate>,
}

impl Variable {
    pub fn initial(&self) -> Estimate {
        let largest = if self.ty.category == Category::Complex { LARGEST_SAMPLE * 1.5 } else { LARGEST_SAMPLE };
        Estimate::exact(if self.contents == Contents::Positive { SMALLEST_SAMPLE } else { -largest }, largest)
    }

    /// The subscripts come with their parentheses, or are empty for the whole variable.
    pub fn designator(&self, subscripts: &str) -> String {
        let name = &self.name;
        match self.form {
            Form::Component => format!("{name}{subscripts}%value"),
            Form::Boxed => format!("{name}%values{subscripts}"),
            _ => format!("{name}{subscripts}"),
        }
    }

    /// What the kernel's module declares for it.
    pub fn specification(&self) -> Option<String> {
        let Variable { name, ty, .. } = self;
        let component = match self.form {
            Form::Module => return Some(format!("{ty} :: {name}{}", self.bounds(|axis| format!("size_{axis}")))),
            Form::Component => format!("integer(2) :: tag\n  {ty} :: value"),
            Form::Boxed => format!("{ty}, allocatable :: values{}", self.colons()),
            _ => return None,
        };
        Some(format!("type {name}_type\n  {component}\nend type"))
    }

    pub fn dummy(&self) -> Option<String> {
        let Variable { name, ty, .. } = self;
        let intent = if self.result.is_some() { "intent(inout)" } else { "intent(in)" };
        Some(match self.form {
            Form::ExplicitShape => format!("{ty}, {intent} :: {name}{}", self.shape()),
            Form::AssumedShape(_) => format!("{ty}, {intent} :: {name}{}", self.colons()),
            Form::Pointer(_) => format!("{ty}, pointer, intent(in) :: {name}{}", self.colons()),
            Form::Allocatable => format!("{ty}, allocatable, {intent} :: {name}{}", self.colons()),
            Form::Component => format!("type({name}_type), {intent} :: {name}{}", self.shape()),
            Form::Boxed => format!("type({name}_type), {intent} :: {name}"),
            Form::Present | Form::Absent => format!("{ty}, optional, {intent} :: {name}"),
            Form::Module => return None,
        })
    }

    /// Its declaration in the caller.
    pub fn storage(&self) -> Option<String> {
        let Variable { name, ty, .. } = self;
        Some(match self.form {
            Form::AssumedShape(stride) | Form::Pointer(stride) if stride.abs() > 1 => {
                format!("{ty}, target :: {name}({}*{} = 0", stride.abs(), &self.shape()[1..])
            }
            Form::Pointer(_) => format!("{ty}, target :: {name}{}", self.shape()),
            Form::Allocatable => format!("{ty}, allocatable :: {name}{}", self.colons()),
            Form::Component => format!("type({name}_type) :: {name}{}", self.shape()),
            Form::Boxed => format!("type({name}_type) :: {name}"),
            Form::Module => return None,
            _ => format!("{ty} :: {name}{}", self.shape()),
        })
    }

    /// The caller's statement that gives it its contents.
    pub fn filling(&self) -> String {
        let contents = match (self.contents, self.ty.category, self.ty.kind) {
            (Contents::Signed, ..) => "signed",
            (Contents::Positive, ..) => "positive",
            (Contents::Gappy, Category::Integer, _) => "gappy_integer",
            (Contents::Gappy, _, 4) => "gappy_single",
            (Contents::Gappy, ..) => "gappy_double",
            (Contents::Valid, ..) => "valid",
            (Contents::Permutation, ..) => "permutation",
        };
        let extents: String = self.axes.iter().map(|axis| format!(", {}", axis.name())).collect();
        let samples = |salt: u16| format!("samples({contents}, {salt}{extents})");
        let values = match self.ty.category {
            Category::Logical => format!("{} > 0", samples(self.salt)),
            Category::Complex => format!("cmplx({}, {}, 8)", samples(self.salt), samples(!self.salt)),
            Category::Integer | Category::Real => samples(self.salt),
        };
        format!("{} = {values}", self.designator(&self.section()))
    }

    pub fn actual(&self) -> Option<String> {
        let is_passed = !matches!(self.form, Form::Module | Form::Absent);
        is_passed.then(|| format!("{0}={0}{1}", self.name, self.section()))
    }

    /// The subscripts of the part of the caller's variable that the kernel sees.
    fn section(&self) -> String {
        let rest = if self.axes.len() > 1 { ", :" } else { "" };
        match self.form {
            Form::AssumedShape(-1) | Form::Pointer(-1) => format!("({}:1:-1{rest})", self.axes[0].name()),
            Form::AssumedShape(stride @ 2..) | Form::Pointer(stride @ 2..) => format!("(::{stride}{rest})"),
            _ => String::new(),
        }
    }

    fn shape(&self) -> String {
        self.bounds(str::to_owned)
    }

    fn colons(&self) -> String {
        self.bounds(|_| ":".to_owned())
    }

    fn bounds(&self, bound: impl Fn(&str) -> String) -> String {
        match self.axes {
            [] => String::new(),
            axes => format!("({})", join(axes.iter().map(|axis| bound(axis.name())))),
        }
    }
}
