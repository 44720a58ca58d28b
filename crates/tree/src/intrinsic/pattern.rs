//! What the dummy arguments of intrinsic procedures accept.

use crate::{Enumeration, Program, Type};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Types: u16 {
        const INTEGER = 1 << 0;
        const REAL = 1 << 1;
        const COMPLEX = 1 << 2;
        const LOGICAL = 1 << 3;
        const CHARACTER = 1 << 4;
        /// Also polymorphic.
        const DERIVED = 1 << 5;
        const ASSUMED = 1 << 6;
        const BOZ = 1 << 7;
        const PROCEDURE = 1 << 8;
        /// `NULL()` with no mold.
        const NULL = 1 << 9;
        const UNSIGNED = 1 << 10;
        const ENUMERATION = 1 << 11;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranks {
    /// Elemental in an elemental procedure, and otherwise scalar.
    Plain,
    Scalar,
    Vector,
    Matrix,
    Array,
    /// A scalar or an array.
    Any,
    ArrayOrAssumed,
    AnyOrAssumed,
    /// A scalar, or of the shape of the last array argument before it.
    Conformable,
    /// A scalar, or of the shape of the first argument without dimension DIM.
    Across,
}

/// What constant values an integer may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Any,
    Kind,
    Dimension,
    Codimension,
    NotNegative,
    /// The rest are relative to the bit size of the first argument.
    BitPosition,
    BitCount,
    SignedShift,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Free,
    /// The type and kind of the argument in this position.
    Same(usize),
    /// Converted to the widest kind of all the arguments so marked.
    Common,
}

#[derive(Clone, Copy, Debug)]
pub struct Dummy {
    pub name: &'static str,
    pub types: Types,
    /// Types of the intrinsic modules that it also accepts.
    pub named_types: &'static [&'static str],
    pub ranks: Ranks,
    pub values: Values,
    pub agreement: Agreement,
    pub least_size: i64,
    pub is_optional: bool,
    /// It stands for any number of arguments.
    pub is_repeated: bool,
    pub is_defined: bool,
    /// Its value is not used.
    pub is_mold: bool,
    pub takes_assumed_size: bool,
    pub is_default_character: bool,
    pub is_allocatable: bool,
    pub is_pointer: bool,
    pub is_coarray: bool,
}

const fn of(types: &[Types]) -> Dummy {
    let mut all = Types::empty();
    let mut rest = types;
    while let [first, others @ ..] = rest {
        all = all.union(*first);
        rest = others;
    }
    Dummy {
        name: "",
        types: all,
        named_types: &[],
        ranks: Ranks::Plain,
        values: Values::Any,
        agreement: Agreement::Free,
        least_size: 0,
        is_optional: false,
        is_repeated: false,
        is_defined: false,
        is_mold: false,
        takes_assumed_size: false,
        is_default_character: false,
        is_allocatable: false,
        is_pointer: false,
        is_coarray: false,
    }
}

pub const fn named(named_types: &'static [&'static str]) -> Dummy {
    Dummy { named_types, ..of(&[]) }
}

const fn integer(values: Values) -> Dummy {
    Dummy { values, ..INTEGER }
}

pub const INTEGER: Dummy = of(&[Types::INTEGER]);
pub const REAL: Dummy = of(&[Types::REAL]);
pub const COMPLEX: Dummy = of(&[Types::COMPLEX]);
pub const LOGICAL: Dummy = of(&[Types::LOGICAL]);
pub const CHARACTER: Dummy = of(&[Types::CHARACTER]);
pub const PROCEDURE: Dummy = of(&[Types::PROCEDURE]).any_rank();
pub const WHOLE: Dummy = INTEGER.or_unsigned();
pub const BITS: Dummy = WHOLE.or_boz();
pub const INTEGER_OR_REAL: Dummy = of(&[Types::INTEGER, Types::REAL]);
pub const FLOATING: Dummy = of(&[Types::REAL, Types::COMPLEX]);
pub const NUMERIC: Dummy = of(&[Types::INTEGER, FLOATING.types]);
pub const WHOLE_OR_REAL: Dummy = INTEGER_OR_REAL.or_unsigned();
pub const ARITHMETIC: Dummy = NUMERIC.or_unsigned();
pub const ORDERED: Dummy = of(&[WHOLE_OR_REAL.types, Types::CHARACTER]);
pub const ALGEBRAIC: Dummy = of(&[ARITHMETIC.types, Types::LOGICAL]);
pub const INTRINSIC: Dummy = of(&[ALGEBRAIC.types, Types::CHARACTER]);
pub const ENUMERATION: Dummy = of(&[Types::ENUMERATION]);
pub const DATA: Dummy = of(&[INTRINSIC.types, Types::DERIVED]);
pub const OBJECT: Dummy = of(&[DATA.types, Types::ASSUMED]).assumed_rank();
pub const BOUNDED: Dummy = Dummy { ranks: Ranks::ArrayOrAssumed, ..OBJECT };
pub const ANYTHING: Dummy = of(&[OBJECT.types, Types::PROCEDURE]).assumed_rank();
pub const POINTEE: Dummy = of(&[DATA.types, Types::PROCEDURE, Types::NULL]).assumed_rank();
pub const EXTENSIBLE: Dummy = of(&[Types::DERIVED]).assumed_rank();
pub const HANDLER: Dummy = of(&[Types::INTEGER, Types::PROCEDURE]);
pub const ATOM: Dummy = of(&[Types::INTEGER, Types::LOGICAL]);
pub const COARRAY: Dummy = Dummy { is_coarray: true, ..DATA.assumed_rank().mold() };

pub const KIND: Dummy = integer(Values::Kind).scalar().optional();
pub const DIM: Dummy = integer(Values::Dimension).optional();
pub const CODIM: Dummy = integer(Values::Codimension).optional();
pub const COUNT: Dummy = integer(Values::NotNegative);
pub const BIT_POSITION: Dummy = integer(Values::BitPosition);
pub const BIT_COUNT: Dummy = integer(Values::BitCount);
pub const SIGNED_SHIFT: Dummy = integer(Values::SignedShift);
pub const MASK: Dummy = LOGICAL.conformable().optional();
pub const STAT: Dummy = INTEGER.out().optional();
pub const TEXT: Dummy = Dummy { is_default_character: true, ..CHARACTER };
pub const TEXT_OUT: Dummy = TEXT.out().optional();
pub const FILE_STATUS: Dummy = INTEGER.vector().at_least(13).out();

pub const TEAM: Dummy = named(&["team_type"]);
pub const TEAM_OR_NUMBER: Dummy = Dummy { types: Types::INTEGER, ..TEAM.optional() };
pub const C_ADDRESS: Dummy = named(&["c_ptr", "c_funptr"]);
pub const ROUND: Dummy = named(&["ieee_round_type"]);
pub const FLAG: Dummy = named(&["ieee_flag_type"]);

macro_rules! modifiers {
    ($($name:ident($($parameter:ident: $ty:ty)?): $($field:ident = $value:expr),*;)*) => {$(
        pub const fn $name(self $(, $parameter: $ty)?) -> Dummy {
            Dummy { $($field: $value,)* ..self }
        }
    )*};
}

impl Dummy {
    modifiers! {
        called(keyword: &'static str): name = keyword;
        scalar(): ranks = Ranks::Scalar;
        vector(): ranks = Ranks::Vector;
        matrix(): ranks = Ranks::Matrix;
        array(): ranks = Ranks::Array;
        any_rank(): ranks = Ranks::Any;
        assumed_rank(): ranks = Ranks::AnyOrAssumed;
        conformable(): ranks = Ranks::Conformable;
        across(): ranks = Ranks::Across;
        at_least(size: i64): least_size = size;
        same(position: usize): agreement = Agreement::Same(position);
        common(): agreement = Agreement::Common;
        optional(): is_optional = true;
        repeated(): is_optional = true, is_repeated = true;
        out(): is_defined = true;
        inout(): is_defined = true;
        mold(): is_mold = true;
        assumed_size(): takes_assumed_size = true;
        allocatable(): is_allocatable = true;
        pointer(): is_pointer = true;
    }

    pub const fn or_unsigned(self) -> Dummy {
        Dummy { types: self.types.union(Types::UNSIGNED), ..self }
    }

    pub const fn or_boz(self) -> Dummy {
        Dummy { types: self.types.union(Types::BOZ), ..self }
    }

    /// Whether an elemental procedure takes it element by element.
    pub fn is_elemental(&self) -> bool {
        self.ranks == Ranks::Plain
    }

    pub fn accepts(&self, program: &Program, ty: Type) -> bool {
        let own = match ty {
            Type::Integer(_) => Types::INTEGER,
            Type::Unsigned(_) => Types::UNSIGNED,
            Type::Real(_) => Types::REAL,
            Type::Complex(_) => Types::COMPLEX,
            Type::Logical(_) => Types::LOGICAL,
            Type::Character(kind) if self.is_default_character && kind != 1 => return false,
            Type::Character(_) => Types::CHARACTER,
            _ if matches!(program.enumeration(ty), Some(Enumeration::Ordered { .. })) => {
                Types::DERIVED | Types::ENUMERATION
            }
            Type::Derived(_) | Type::Class(_) | Type::Unlimited => Types::DERIVED,
            Type::Assumed => Types::ASSUMED,
            // As an extension, it may stand for any integer.
            Type::Boz => Types::BOZ | Types::INTEGER,
            Type::Procedure => Types::PROCEDURE,
            Type::None => Types::NULL,
            Type::Error => return true,
        };
        self.types.intersects(own) || module_type_name(program, ty).is_some_and(|name| self.named_types.contains(&name))
    }

    /// What it accepts, to follow "must be".
    pub fn describe_types(&self) -> String {
        if self.types.contains(DATA.types) {
            return if self.types.contains(Types::ASSUMED) { "a data object" } else { "a data object with a type" }
                .into();
        }
        let words = [
            (Types::INTEGER, "integer"),
            (Types::REAL, "real"),
            (Types::COMPLEX, "complex"),
            (Types::LOGICAL, "logical"),
            (Types::CHARACTER, if self.is_default_character { "default character" } else { "character" }),
            (Types::DERIVED, "of a derived type"),
            (Types::ENUMERATION, "of an enumeration type"),
            (Types::PROCEDURE, "a procedure"),
        ];
        let mut list: Vec<String> = (words.iter().filter(|(types, _)| self.types.contains(*types)))
            .map(|(_, word)| word.to_string())
            .chain(self.named_types.iter().map(|name| format!("TYPE({name})")))
            .collect();
        let last = list.pop().unwrap_or_default();
        if list.is_empty() { last } else { format!("{} or {last}", list.join(", ")) }
    }
}

/// The name of a type that an intrinsic module defines.
pub fn module_type_name(program: &Program, ty: Type) -> Option<&str> {
    let definition = &program[ty.derived()?];
    program[definition.scope].is_intrinsic.then_some(&*definition.name)
}
