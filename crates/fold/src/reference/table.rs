//! How to check and fold each row of [`tree::intrinsic_table`].

use tree::intrinsic::pattern::*;
use tree::intrinsic::{Intrinsic, Module};

use super::row::{Row, row};
use super::{check, rewrite};
use crate::intrinsic::{array, bits, character, enumeration, ieee, inquiry, kinds, math, model, numeric, reduction};

macro_rules! rows {
    ($(
        $(#[$doc:meta])* $id:ident: $class:ident $name:literal $dummies:tt
        $(-> $ty:ident $(($ty_argument:expr))? $(/ $rank:ident $(($rank_argument:expr))?)?)?
        $(, $method:ident $(: $value:expr)?)*;
    )*) => {
        /// In the order of [`Intrinsic`].
        pub(super) static ROWS: &[Row] = &[$(
            row!($class $name $dummies $(-> $ty $(($ty_argument))? $(/ $rank $(($rank_argument))?)?)?
                $(, $method $(: $value)?)*).becomes(Intrinsic::$id),
        )*];
    };
}

tree::intrinsic_table!(rows);

pub(crate) fn row_of(id: Intrinsic) -> &'static Row {
    &ROWS[id as usize]
}
