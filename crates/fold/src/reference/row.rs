//! The description of one form of an intrinsic procedure, and the macros that write the tables.

use std::ops::Deref;

use tree::intrinsic::{Intrinsic, Module, Signature};
use tree::{Constant, Expr, Scalar};

use super::matcher::{Checked, Reference};
use crate::Context;
use crate::intrinsic::{Call, Folder};

#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// What the reference becomes. None if it is always folded or rewritten.
    pub id: Option<Intrinsic>,
    signature: Signature,
    pub folder: Folder,
    /// Checks what the patterns cannot say, and may adjust the reference.
    pub check: Option<fn(&mut Context, &mut Reference) -> Checked>,
    /// Makes the expression, in place of a plain reference.
    pub rewrite: Option<fn(&mut Context, Reference) -> Expr>,
}

impl Deref for Row {
    type Target = Signature;

    fn deref(&self) -> &Signature {
        &self.signature
    }
}

impl Row {
    pub const fn new(signature: Signature) -> Row {
        Row { id: None, signature, folder: Folder::Never, check: None, rewrite: None }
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
        Row { signature: Signature { module: Some(module), ..self.signature }, ..self }
    }

    pub const fn extension(self) -> Row {
        Row { signature: Signature { is_extension: true, ..self.signature }, ..self }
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
        $class:ident $name:literal $dummies:tt
        $(-> $ty:ident $(($ty_argument:expr))? $(/ $rank:ident $(($rank_argument:expr))?)?)?
        $(, $method:ident $(: $value:expr)?)*
    ) => {
        Row::new(tree::signature!($class $name $dummies $(-> $ty $(($ty_argument))? $(/ $rank $(($rank_argument))?)?)?))
            $(.$method($($value)?))*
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

pub(super) use {forms, row};
