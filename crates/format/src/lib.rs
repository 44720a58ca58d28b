//! Format specifications (F2018 13.2, 13.3), parsed the same way at compile time and at run time.

mod parser;

pub use parser::{parse, parse_with_values};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Format {
    /// What stands between the outermost parentheses, with groups flattened.
    pub items: Vec<Item>,
    /// The item to which format control reverts.
    pub reversion: usize,
    /// Bytes up to and including the final parenthesis. What follows it has no effect.
    pub length: usize,
    /// Accepted, but not standard.
    pub extensions: Vec<Problem>,
    /// The first thing that is an error in any but a legacy program.
    pub legacy: Option<Problem>,
}

impl Format {
    /// Itself, unless it is right only in a legacy program and this is none.
    pub fn admitted(mut self, is_legacy: bool) -> Result<Format, Problem> {
        match self.legacy.take() {
            Some(problem) if !is_legacy => Err(problem),
            _ => Ok(self),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Bytes from the start of the format's text.
    pub offset: usize,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Data {
        repeat: u32,
        edit: DataEdit,
    },
    /// DT. `iotype` starts with those two letters.
    Defined {
        repeat: u32,
        iotype: Box<[u8]>,
        values: Box<[i32]>,
    },
    /// A character string or Hollerith edit descriptor.
    Literal(Box<[u8]>),
    /// An opening parenthesis.
    Group {
        repeat: u32,
    },
    /// A closing parenthesis. `first` is the first item inside the group.
    EndGroup {
        first: usize,
    },
    /// The closing parenthesis of `*(...)`, whose opening leaves no item.
    EndUnlimited {
        first: usize,
    },
    /// T, with the first position as 0.
    Tab(u32),
    /// TL.
    Left(u32),
    /// TR and X.
    Right(u32),
    Slash {
        repeat: u32,
    },
    Colon,
    /// `$` and `\`: the statement leaves its last record open.
    NoAdvance,
    Mode(ModeChange),
}

impl Item {
    pub fn is_data_edit(&self) -> bool {
        matches!(self, Item::Data { .. } | Item::Defined { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataEdit {
    pub kind: EditKind,
    /// `w`.
    pub width: Option<u32>,
    /// `d` or `m`.
    pub digits: Option<u32>,
    /// `e`.
    pub exponent: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    I,
    B,
    O,
    Z,
    F,
    E,
    EN,
    ES,
    EX,
    D,
    G,
    L,
    A,
    AT,
    /// DEC's: the number of characters that are left in an input record.
    Q,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeChange {
    Scale(i32),
    Blank(Blank),
    Decimal(Decimal),
    Round(Round),
    Sign(Sign),
    LeadingZero(LeadingZero),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blank {
    #[default]
    Null,
    Zero,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Decimal {
    #[default]
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Round {
    Up,
    Down,
    Zero,
    Nearest,
    Compatible,
    #[default]
    ProcessorDefined,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Suppress,
    #[default]
    ProcessorDefined,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LeadingZero {
    Print,
    Suppress,
    #[default]
    ProcessorDefined,
}
