//! What one form of an intrinsic procedure takes and gives.

use super::pattern::{Dummy, Values};
use crate::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Elemental,
    Inquiry,
    Transformational,
    Pure,
    Impure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Module {
    CBinding,
    FortranEnv,
    Arithmetic,
    Exceptions,
    /// No program can name it.
    Hidden,
}

impl Module {
    pub fn name(self) -> Option<&'static str> {
        match self {
            Module::CBinding => Some("iso_c_binding"),
            Module::FortranEnv => Some("iso_fortran_env"),
            Module::Arithmetic => Some("ieee_arithmetic"),
            Module::Exceptions => Some("ieee_exceptions"),
            Module::Hidden => None,
        }
    }
}

/// The type of a result. An intrinsic type has the kind that a KIND argument gives, or else the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeRule {
    /// That of the first argument, after any conversion.
    Same,
    /// That of the first argument as it was written.
    AsWritten,
    /// The declared type of the first argument.
    Declared,
    Like(usize),
    /// That of the first argument, but real for a complex one.
    RealPart,
    /// That of multiplying the first two arguments.
    Product,
    Integer,
    Unsigned,
    /// An integer whose default kind is that of SIZE.
    Size,
    Address,
    Real,
    /// Real, by default of the kind of a complex first argument.
    RealOf,
    Double,
    Complex,
    DoubleComplex,
    Logical,
    Character,
    Exactly(Type),
    /// A type of an intrinsic module.
    Named(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankRule {
    /// That of the arguments of an elemental function, and otherwise scalar.
    Plain,
    Vector,
    Like(usize),
    /// Scalar, or with DIM one less than the first argument's.
    Reduced,
    /// A vector, or with DIM one less than the first argument's.
    Located,
    /// A vector, or with DIM a scalar.
    PerDimension,
    Multiplied,
}

#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    pub class: Class,
    pub dummies: &'static [Dummy],
    /// None for a subroutine.
    pub result: Option<TypeRule>,
    pub rank: RankRule,
    pub module: Option<Module>,
    pub is_extension: bool,
}

impl Signature {
    pub const fn new(class: Class, name: &'static str, dummies: &'static [Dummy]) -> Signature {
        Signature { name, class, dummies, result: None, rank: RankRule::Plain, module: None, is_extension: false }
    }

    /// Any position past the last belongs to the repeated dummy argument.
    pub fn dummy(&self, position: usize) -> &'static Dummy {
        &self.dummies[position.min(self.dummies.len() - 1)]
    }

    pub fn keyword(&self, position: usize) -> String {
        let dummy = self.dummy(position);
        if dummy.is_repeated { format!("a{}", position + 1) } else { dummy.name.to_owned() }
    }

    pub fn dim_position(&self) -> Option<usize> {
        self.dummies.iter().position(|dummy| matches!(dummy.values, Values::Dimension | Values::Codimension))
    }
}

/// The [`Signature`] of a row of a table: `Class "name"(keyword: PATTERN, ...) -> Type / Rank, option: value, flag`.
#[macro_export]
macro_rules! signature {
    (@option $signature:ident module $module:expr) => {
        $signature.module = Some($module)
    };
    (@option $signature:ident extension) => {
        $signature.is_extension = true
    };
    // The other options say how to check and fold a reference.
    (@option $signature:ident $option:ident $($value:expr)?) => {};
    (
        $class:ident $name:literal ($($keyword:ident: $pattern:expr),*)
        $(-> $ty:ident $(($ty_argument:expr))? $(/ $rank:ident $(($rank_argument:expr))?)?)?
        $(, $option:ident $(: $value:expr)?)*
    ) => {{
        use $crate::intrinsic::{Class, Signature};
        let dummies = const { &[$($pattern.called(stringify!($keyword))),*] };
        #[allow(unused_mut)]
        let mut signature = Signature::new(Class::$class, $name, dummies);
        $(
            signature.result = Some($crate::intrinsic::TypeRule::$ty $(($ty_argument))?);
            $(signature.rank = $crate::intrinsic::RankRule::$rank $(($rank_argument))?;)?
        )?
        $($crate::signature!(@option signature $option $($value)?);)*
        signature
    }};
}
