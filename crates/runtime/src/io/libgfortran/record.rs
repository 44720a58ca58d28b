//! The record that gfortran's code fills in for a statement. A bit of its flags says whether a specifier is there.

use std::ffi::c_char;

use abi::io::{Action, Specifier, flags};

use crate::io::entry;
use crate::io::statement::Statement;

/// How every record begins.
#[repr(C)]
pub struct Record {
    pub flags: u32,
    pub unit: i32,
    pub source: *const c_char,
    line: i32,
}

/// The bits of [`Record::flags`] that are not in the tables.
pub mod bit {
    pub const ERR: u32 = 2;
    pub const END: u32 = 3;
    pub const EOR: u32 = 4;
    pub const LIST_DIRECTED: u32 = 7;
    pub const FORMAT: u32 = 12;
    pub const ADVANCE: u32 = 13;
    pub const INTERNAL_FILE: u32 = 14;
    pub const NAMELIST: u32 = 15;
    /// Of INQUIRE.
    pub const FILE: u32 = 14;
    /// Of OPEN.
    pub const OPENED_FILE: u32 = 8;
    pub const NEW_UNIT: u32 = 23;
    /// Of INQUIRE, which then has 32 more bits at [`MORE_FLAGS`](super::MORE_FLAGS).
    pub const MORE: u32 = 31;
}

/// The values of the lowest two bits of [`Record::flags`].
mod outcome {
    pub const MASK: u32 = 3;
    pub const SUCCESS: u32 = 0;
    pub const ERROR: u32 = 1;
    pub const END: u32 = 2;
    pub const EOR: u32 = 3;
}

const MORE_FLAGS: usize = 376;
/// No statement has a longer record.
pub const MOST_WORDS: usize = 68;

/// Where a specifier is, by offsets in bytes.
#[derive(Clone, Copy)]
pub enum Field {
    /// The address of the characters, and their number.
    Text(usize, usize),
    Integer(usize),
    /// The address of an integer or logical variable, and the variable's size.
    Variable(usize, usize),
}

use Field::{Integer, Text, Variable};

const FORMAT: Field = Text(80, 88);
const ADVANCE: Field = Text(104, 96);
pub const GROUP_NAME: Field = Text(136, 128);
pub const INQUIRED_FILE: Field = Text(104, 112);

/// A specifier, its bit and its place.
type Table = &'static [(Specifier, u32, Field)];

const COMMON: Table = &[(Specifier::IoStat, 5, Variable(40, 4)), (Specifier::IoMsg, 6, Text(32, 24))];

const TRANSFER: Table = &[
    (Specifier::Rec, 9, Integer(48)),
    (Specifier::Size, 10, Variable(56, 8)),
    (Specifier::Advance, bit::ADVANCE, ADVANCE),
    (Specifier::Id, 16, Variable(144, 4)),
    (Specifier::Pos, 17, Integer(152)),
    (Specifier::Asynchronous, 18, Text(160, 168)),
    (Specifier::Blank, 19, Text(184, 176)),
    (Specifier::Decimal, 20, Text(192, 200)),
    (Specifier::Delim, 21, Text(216, 208)),
    (Specifier::Pad, 22, Text(224, 232)),
    (Specifier::Round, 23, Text(248, 240)),
    (Specifier::Sign, 24, Text(256, 264)),
];

const OPEN: Table = &[
    (Specifier::Recl, 7, Integer(48)),
    (Specifier::File, bit::OPENED_FILE, Text(64, 56)),
    (Specifier::Status, 9, Text(72, 80)),
    (Specifier::Access, 10, Text(96, 88)),
    (Specifier::Form, 11, Text(104, 112)),
    (Specifier::Blank, 12, Text(128, 120)),
    (Specifier::Position, 13, Text(136, 144)),
    (Specifier::Action, 14, Text(160, 152)),
    (Specifier::Delim, 15, Text(168, 176)),
    (Specifier::Pad, 16, Text(192, 184)),
    (Specifier::Convert, 17, Text(200, 208)),
    (Specifier::Decimal, 18, Text(224, 216)),
    (Specifier::Encoding, 19, Text(232, 240)),
    (Specifier::Round, 20, Text(256, 248)),
    (Specifier::Sign, 21, Text(264, 272)),
    (Specifier::Asynchronous, 22, Text(288, 280)),
];

const CLOSE: Table = &[(Specifier::Status, 7, Text(48, 56))];

const INQUIRE: Table = &[
    (Specifier::Exist, 7, Variable(48, 4)),
    (Specifier::Opened, 8, Variable(56, 4)),
    (Specifier::Number, 9, Variable(64, 4)),
    (Specifier::Named, 10, Variable(72, 4)),
    (Specifier::NextRec, 11, Variable(80, 8)),
    (Specifier::Recl, 12, Variable(88, 8)),
    (Specifier::Pos, 13, Variable(96, 8)),
    (Specifier::File, bit::FILE, INQUIRED_FILE),
    (Specifier::Access, 15, Text(128, 120)),
    (Specifier::Form, 16, Text(136, 144)),
    (Specifier::Blank, 17, Text(160, 152)),
    (Specifier::Position, 18, Text(168, 176)),
    (Specifier::Action, 19, Text(192, 184)),
    (Specifier::Delim, 20, Text(200, 208)),
    (Specifier::Pad, 21, Text(224, 216)),
    (Specifier::Name, 22, Text(232, 240)),
    (Specifier::Sequential, 23, Text(256, 248)),
    (Specifier::Direct, 24, Text(264, 272)),
    (Specifier::Formatted, 25, Text(288, 280)),
    (Specifier::Unformatted, 26, Text(296, 304)),
    (Specifier::Read, 27, Text(320, 312)),
    (Specifier::Write, 28, Text(328, 336)),
    (Specifier::ReadWrite, 29, Text(352, 344)),
    (Specifier::Convert, 30, Text(360, 368)),
    (Specifier::Asynchronous, 32, Text(384, 392)),
    (Specifier::Decimal, 33, Text(408, 400)),
    (Specifier::Encoding, 34, Text(416, 424)),
    (Specifier::Round, 35, Text(440, 432)),
    (Specifier::Sign, 36, Text(448, 456)),
    (Specifier::Pending, 37, Variable(464, 4)),
    (Specifier::Size, 38, Variable(472, 8)),
    (Specifier::Stream, 40, Text(488, 496)),
    (Specifier::CarriageControl, 42, Text(520, 528)),
];

fn table(action: Action) -> impl Iterator<Item = &'static (Specifier, u32, Field)> {
    COMMON.iter().chain(match action {
        Action::Read | Action::Write => TRANSFER,
        Action::Open => OPEN,
        Action::Close => CLOSE,
        Action::Inquire => INQUIRE,
        Action::Backspace | Action::Endfile | Action::Rewind | Action::Flush | Action::Wait => &[],
    })
}

/// A whole record, which is longer than its beginning. Each method relies on its being one for the statement in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Whole(pub *mut Record);

impl Whole {
    pub fn start(&self) -> &Record {
        // SAFETY: see the type.
        unsafe { &*self.0 }
    }

    fn at<T>(self, offset: usize) -> *mut T {
        self.0.wrapping_byte_add(offset).cast()
    }

    pub fn has(self, bit: u32) -> bool {
        match bit.checked_sub(32) {
            None => self.start().flags >> bit & 1 == 1,
            // SAFETY: see the type.
            Some(bit) => self.has(bit::MORE) && unsafe { *self.at::<u32>(MORE_FLAGS) } >> bit & 1 == 1,
        }
    }

    /// # Safety
    /// The record has the field, which is not an integer.
    pub unsafe fn storage(self, field: Field) -> (*mut u8, usize) {
        // SAFETY: the caller's promise.
        unsafe {
            match field {
                Text(address, length) => (*self.at(address), *self.at(length)),
                Variable(address, size) => (*self.at(address), size),
                Integer(_) => unreachable!("it has no storage"),
            }
        }
    }

    /// Names a variable for libgfortran to define.
    pub fn set(self, action: Action, specifier: Specifier, variable: &mut [u8]) {
        let &(_, bit, field) = table(action).find(|row| row.0 == specifier).expect("the statement has it");
        // SAFETY: see the type.
        unsafe {
            (*self.0).flags |= 1 << bit.min(bit::MORE);
            if let Some(bit) = bit.checked_sub(32) {
                *self.at::<u32>(MORE_FLAGS) |= 1 << bit;
            }
            if let Text(address, _) | Variable(address, _) = field {
                *self.at(address) = variable.as_mut_ptr();
            }
            if let Text(_, length) = field {
                *self.at(length) = variable.len();
            }
        }
    }

    /// A copy of the format of a data transfer. gfortran may free the original before the first item.
    pub fn format(self) -> Option<Box<[u8]>> {
        // SAFETY: the bit says that it is there.
        self.has(bit::FORMAT).then(|| unsafe {
            let (text, length) = self.storage(FORMAT);
            std::slice::from_raw_parts(text, length).into()
        })
    }

    /// Begins the same statement in our runtime. `format` must last until it ends.
    pub fn begin(self, action: Action, format: Option<&[u8]>) -> *mut Statement {
        let is_transfer = matches!(action, Action::Read | Action::Write);
        let flags = [
            (self.has(bit::ERR), flags::HAS_ERR),
            (self.has(bit::END), flags::HAS_END),
            (self.has(bit::EOR), flags::HAS_EOR),
            (is_transfer && (self.has(bit::LIST_DIRECTED) || self.has(bit::NAMELIST)), flags::LIST_DIRECTED),
            (action == Action::Inquire && self.has(bit::FILE), flags::NO_UNIT),
        ];
        let flags = flags.into_iter().filter(|it| it.0).fold(action as i32, |all, (_, flag)| all | flag);
        // SAFETY: each field is read only if its bit is set, and what it names lasts as long as the statement.
        unsafe {
            let (format, length) = format.map_or((std::ptr::null(), 0), |text| (text.as_ptr(), text.len()));
            let statement = entry::begin(flags, self.start().unit.into(), format, length, self.start().source);
            for &(specifier, _, field) in table(action).filter(|row| self.has(row.1)) {
                if let Integer(offset) = field {
                    entry::specify_integer(&mut *statement, specifier as u32, *self.at(offset));
                } else {
                    let (address, bytes) = self.storage(field);
                    entry::specify_text(&mut *statement, specifier as u32, address, bytes);
                }
            }
            statement
        }
    }

    pub fn has_failed(self) -> bool {
        self.start().flags & outcome::MASK == outcome::ERROR
    }

    pub fn has_reached_end(self) -> bool {
        self.start().flags & outcome::MASK == outcome::END
    }

    /// Of OPEN.
    pub fn opens_file(self) -> bool {
        self.has(bit::OPENED_FILE)
    }

    /// Of a data transfer.
    pub fn is_nonadvancing(self) -> bool {
        // SAFETY: the bit says that it is there.
        self.has(bit::ADVANCE)
            && unsafe {
                let (text, length) = self.storage(ADVANCE);
                std::slice::from_raw_parts(text, length).trim_ascii_end().eq_ignore_ascii_case(b"no")
            }
    }

    /// Tells gfortran's code which label to go to.
    pub fn set_outcome(self, iostat: i32) {
        let outcome = match iostat {
            0 => outcome::SUCCESS,
            abi::io::IOSTAT_END => outcome::END,
            abi::io::IOSTAT_EOR => outcome::EOR,
            _ => outcome::ERROR,
        };
        // SAFETY: see the type.
        unsafe { (*self.0).flags = (*self.0).flags & !outcome::MASK | outcome };
    }
}
