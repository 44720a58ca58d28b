//! The description of one form of an intrinsic procedure, and the macros that write the tables.

use super::Intrinsic;
use super::matcher::{Checked, Reference};
use super::pattern::{Dummy, Values};
use crate::fold::Context;
use crate::fold::intrinsic::{Call, Folder};
use crate::tree::{Constant, Expr, Scalar, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Elemental,
    Inquiry,
    Transformational,
    Pure,
    Impure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Module {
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
pub(crate) enum TypeRule {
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
pub(crate) enum RankRule {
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
pub(crate) struct Row {
    /// What the reference becomes. None if it is always folded or rewritten.
    pub id: Option<Intrinsic>,
    pub name: &'static str,
    pub class: Class,
    pub dummies: &'static [Dummy],
    /// None for a subroutine.
    pub result: Option<TypeRule>,
    pub rank: RankRule,
    pub folder: Folder,
    /// Checks what the patterns cannot say, and may adjust the reference.
    pub check: Option<fn(&mut Context, &mut Reference) -> Checked>,
    /// Makes the expression, in place of a plain reference.
    pub rewrite: Option<fn(&mut Context, Reference) -> Expr>,
    pub module: Option<Module>,
    pub is_extension: bool,
}

impl Row {
    pub const fn new(class: Class, name: &'static str, dummies: &'static [Dummy]) -> Row {
        Row {
            id: None,
            name,
            class,
            dummies,
            result: None,
            rank: RankRule::Plain,
            folder: Folder::Never,
            check: None,
            rewrite: None,
            module: None,
            is_extension: false,
        }
    }

    pub const fn returns(self, result: TypeRule) -> Row {
        Row { result: Some(result), ..self }
    }

    pub const fn ranked(self, rank: RankRule) -> Row {
        Row { rank, ..self }
    }

    /// The arguments keep their positions.
    pub const fn becomes(self, id: Intrinsic) -> Row {
        Row { id: Some(id), ..self }
    }

    pub const fn each(self, each: fn(&mut Call) -> Option<Scalar>) -> Row {
        Row { folder: Folder::Each(each), ..self }
    }

    pub const fn whole(self, whole: fn(&mut Call) -> Option<Constant>) -> Row {
        Row { folder: Folder::Whole(whole), ..self }
    }

    pub const fn inquire(self, inquire: fn(&mut Call) -> Option<Constant>) -> Row {
        Row { folder: Folder::Inquire(inquire), ..self }
    }

    pub const fn check(self, check: fn(&mut Context, &mut Reference) -> Checked) -> Row {
        Row { check: Some(check), ..self }
    }

    pub const fn rewrite(self, rewrite: fn(&mut Context, Reference) -> Expr) -> Row {
        Row { rewrite: Some(rewrite), ..self }
    }

    pub const fn module(self, module: Module) -> Row {
        Row { module: Some(module), ..self }
    }

    pub const fn extension(self) -> Row {
        Row { is_extension: true, ..self }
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

    /// The name as messages give it.
    pub fn title(&self) -> String {
        self.name.to_ascii_uppercase()
    }

    pub fn complaint(&self, position: usize, problem: &str) -> String {
        format!("argument '{}' of {} {problem}", self.keyword(position), self.title())
    }

    pub fn out_of_range(&self, position: usize, value: i128, low: i128, high: i128) -> String {
        let range = if high >= i32::MAX.into() && value < low {
            format!("at least {low}")
        } else {
            format!("from {low} to {high}")
        };
        self.complaint(position, &format!("must be {range}, not {value}"))
    }
}

/// `Class "name"(keyword: PATTERN, ...) -> Type / Rank, method: value, flag`, where the methods are those of [`Row`].
macro_rules! row {
    (
        $class:ident $name:literal ($($keyword:ident: $pattern:expr),*)
        $(-> $ty:ident $(($ty_argument:expr))? $(/ $rank:ident $(($rank_argument:expr))?)?)?
        $(, $method:ident $(: $value:expr)?)*
    ) => {
        Row::new($class, $name, const { &[$($pattern.called(stringify!($keyword))),*] })
            $(.returns(TypeRule::$ty $(($ty_argument))?) $(.ranked(RankRule::$rank $(($rank_argument))?))?)?
            $(.$method($($value)?))*
    };
}

/// Makes [`Intrinsic`] and its rows.
macro_rules! intrinsics {
    ($(
        $(#[$doc:meta])* $id:ident: $class:ident $name:literal $dummies:tt
        $(-> $ty:ident $(($ty_argument:expr))? $(/ $rank:ident $(($rank_argument:expr))?)?)?
        $(, $method:ident $(: $value:expr)?)*;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic {
            $($(#[$doc])* $id,)*
        }

        /// In the order of [`Intrinsic`].
        pub(super) static ROWS: &[Row] = &[$(
            row!($class $name $dummies $(-> $ty $(($ty_argument))? $(/ $rank $(($rank_argument))?)?)?
                $(, $method $(: $value)?)*).becomes(Intrinsic::$id),
        )*];
    };
}

/// Rows that have no [`Intrinsic`] of their own.
macro_rules! forms {
    ($(
        $class:ident $name:literal $dummies:tt
        $(-> $ty:ident $(($ty_argument:expr))? $(/ $rank:ident $(($rank_argument:expr))?)?)?
        $(, $method:ident $(: $value:expr)?)*;
    )*) => {
        &[$(
            row!($class $name $dummies $(-> $ty $(($ty_argument))? $(/ $rank $(($rank_argument))?)?)?
                $(, $method $(: $value)?)*),
        )*]
    };
}

pub(super) use {forms, intrinsics, row};
