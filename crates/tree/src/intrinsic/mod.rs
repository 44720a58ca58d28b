//! The intrinsic procedures that a tree can refer to, and their signatures.

pub mod pattern;
mod signature;
mod table;

use pattern::*;
pub use signature::{Class, Module, RankRule, Signature, TypeRule};

/// The name of an intrinsic procedure, before the arguments choose among its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Named(pub &'static str);

impl Named {
    pub fn name(self) -> &'static str {
        self.0
    }
}

macro_rules! intrinsics {
    ($(
        $(#[$doc:meta])* $id:ident: $class:ident $name:literal $dummies:tt
        $(-> $ty:ident $(($ty_argument:expr))? $(/ $rank:ident $(($rank_argument:expr))?)?)?
        $(, $option:ident $(: $value:expr)?)*;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic {
            $($(#[$doc])* $id,)*
        }

        /// In the order of [`Intrinsic`].
        static SIGNATURES: &[Signature] = &[$(
            crate::signature!($class $name $dummies $(-> $ty $(($ty_argument))? $(/ $rank $(($rank_argument))?)?)?
                $(, $option $(: $value)?)*),
        )*];
    };
}

crate::intrinsic_table!(intrinsics);

impl Intrinsic {
    pub fn signature(self) -> &'static Signature {
        &SIGNATURES[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.signature().name
    }

    pub fn module(self) -> Option<&'static str> {
        self.signature().module?.name()
    }

    /// The keyword of the argument in this position.
    pub fn keyword(self, position: usize) -> String {
        self.signature().keyword(position)
    }

    pub fn is_elemental(self) -> bool {
        self.signature().class == Class::Elemental
    }

    pub fn is_inquiry(self) -> bool {
        self.signature().class == Class::Inquiry
    }

    pub fn is_pure(self) -> bool {
        self.signature().class != Class::Impure
    }

    /// Whether a reference may define the argument in this position.
    pub fn defines(self, position: usize) -> bool {
        self.signature().dummies.get(position).is_some_and(|dummy| dummy.is_defined)
    }

    /// Whether only the type, length or shape of the argument in this position matters.
    pub fn is_mold(self, position: usize) -> bool {
        self.signature().dummies.get(position).is_some_and(|dummy| dummy.is_mold)
    }
}
