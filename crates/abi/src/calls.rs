//! What a reference to a procedure and its definition must agree in, when they are in different files.
//!
//! The frontend compares the files of one command line. Under `-fcheck=calls`, the runtime compares the two as they meet.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// The thread-local variable that points to the [`Record`] of a call, from just before it until the callee takes it.
pub const PENDING_CALL: &str = "rflang2_pending_call";

/// What a checked caller leaves for its callee. One [`Detail`] for each argument follows it.
#[repr(C)]
pub struct Record {
    /// A procedure that an unchecked one calls must not take the record for its own.
    pub callee: *const (),
    /// A callee that watches for undefined values stores the address of its [`NOTE_UNCHECKED`](crate::check::NOTE_UNCHECKED) here.
    pub receipt: *const (),
    pub place: *const u8,
    /// Null if the compiler has seen both sides.
    pub profile: *const u8,
    /// Where the reference keeps the profile of the last definition that agreed with it.
    pub agreed: *mut *const u8,
    pub detail_count: usize,
}

/// All zeros say nothing.
#[repr(C)]
pub struct Detail {
    /// One more than the bytes from the argument to the end of its array.
    pub room: i64,
    /// It is a constant or an expression.
    pub is_read_only: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Address,
    Value,
    Descriptor,
    Pointer,
    Allocatable,
    Procedure,
    ProcedurePointer,
    Label,
    /// The programmer has taken charge, as with `%VAL`.
    Any,
}

impl Passing {
    /// In the order of the variants.
    const WORDS: [(Passing, &'static str); 9] = [
        (Passing::Address, "plain data"),
        (Passing::Value, "a VALUE"),
        (Passing::Descriptor, "of assumed shape or polymorphic"),
        (Passing::Pointer, "a pointer"),
        (Passing::Allocatable, "allocatable"),
        (Passing::Procedure, "a procedure"),
        (Passing::ProcedurePointer, "a procedure pointer"),
        (Passing::Label, "an alternate return"),
        (Passing::Any, "anything"),
    ];

    fn words(self) -> &'static str {
        Passing::WORDS[self as usize].1
    }
}

/// An actual argument, a dummy argument or a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    pub name: String,
    pub passing: Passing,
    /// As a message spells it. Empty if any will do.
    pub ty: String,
    /// None if any will do, as for an array element.
    pub rank: Option<usize>,
    /// The bytes of a structure, or of a string that is a result, if they are constant.
    pub size: Option<u64>,
    /// Of an array, if their number is constant. Only the frontend compares it, so it is not written.
    pub elements: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub result: Option<Entity>,
    pub arguments: Vec<Entity>,
}

pub struct Disagreement {
    pub message: String,
    /// The position of the argument at fault.
    pub argument: Option<usize>,
}

/// What becomes of a scalar that is passed for an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoneScalar {
    Disagrees,
    /// Its size is checked instead.
    IsOneElement,
}

impl Entity {
    fn described(&self) -> String {
        let ty = if self.ty.is_empty() { "any type" } else { &self.ty };
        self.rank.filter(|&rank| rank > 0).map_or(ty.to_owned(), |rank| format!("a rank-{rank} array of {ty}"))
    }

    fn has_other_type_than(&self, other: &Entity) -> bool {
        self.ty != other.ty && !self.ty.is_empty() && !other.ty.is_empty()
    }

    fn other_size_than(&self, other: &Entity) -> Option<(u64, u64)> {
        self.size.zip(other.size).filter(|(own, other)| own != other)
    }

    /// A clause whose subject is this dummy argument.
    fn fault_of(&self, actual: &Entity, lone_scalar: LoneScalar) -> Option<String> {
        if self.passing == Passing::Any || actual.passing == Passing::Any {
            return None;
        } else if self.passing != actual.passing {
            return Some(format!("is {}, but is passed as {}", self.passing.words(), actual.passing.words()));
        } else if self.has_other_type_than(actual) {
            return Some(format!("must be {}, not {}", self.ty, actual.ty));
        }
        if let Some((wanted, given)) = self.other_size_than(actual) {
            return Some(format!("has elements of {wanted} bytes, not {given}"));
        }
        let elements = self.elements.zip(actual.elements).filter(|_| self.passing == Passing::Address);
        if let Some((wanted, given)) = elements.filter(|(wanted, given)| wanted > given) {
            return Some(format!("has {wanted} elements, but is given only {given}"));
        }
        match (self.rank?, actual.rank?) {
            (wanted, given) if wanted == given => None,
            (0, _) => Some(format!("must be a scalar, not {}", actual.described())),
            (_, given)
                if self.passing == Passing::Address && (given > 0 || lone_scalar == LoneScalar::IsOneElement) =>
            {
                None
            }
            _ => Some(format!("must be {}, not {}", self.described(), actual.described())),
        }
    }

    fn parse(line: &str) -> Option<Entity> {
        let mut fields = line.split('\t');
        let (name, passing) = (fields.next()?.to_owned(), Passing::WORDS.get(fields.next()?.parse::<usize>().ok()?)?.0);
        let (ty, rank, size) = (fields.next()?.to_owned(), fields.next()?.parse().ok(), fields.next()?.parse().ok());
        Some(Entity { name, passing, ty, rank, size, elements: None })
    }
}

impl Profile {
    /// The first way in which a reference does not fit this definition.
    pub fn disagreement(&self, reference: &Profile, lone_scalar: LoneScalar) -> Option<Disagreement> {
        let (name, wanted, given) = (&self.name, self.arguments.len(), reference.arguments.len());
        let whole = |problem: String| Some(Disagreement { message: format!("'{name}' {problem}"), argument: None });
        match (&self.result, &reference.result) {
            (None, Some(_)) => return whole("is a subroutine, not a function".to_owned()),
            (Some(_), None) => return whole("is a function, not a subroutine".to_owned()),
            (Some(own), Some(assumed)) if own.has_other_type_than(assumed) || own.rank != assumed.rank => {
                return whole(format!("returns {}, but is {} here", own.described(), assumed.described()));
            }
            (Some(own), Some(assumed)) if own.passing != assumed.passing => {
                let [own, assumed] = [own, assumed].map(|it| it.passing.words());
                return whole(format!("has a result that is {own}, but is {assumed} here"));
            }
            (Some(own), Some(assumed)) if let Some((own, assumed)) = own.other_size_than(assumed) => {
                return whole(format!("returns {own} bytes, but has {assumed} here"));
            }
            _ if wanted != given => {
                return whole(format!("takes {wanted} argument{}, not {given}", if wanted == 1 { "" } else { "s" }));
            }
            _ => {}
        }
        self.arguments.iter().zip(&reference.arguments).enumerate().find_map(|(position, (dummy, actual))| {
            let message = format!("argument '{}' of '{name}' {}", dummy.name, dummy.fault_of(actual, lone_scalar)?);
            Some(Disagreement { message, argument: Some(position) })
        })
    }

    /// Reads what [`fmt::Display`] writes.
    pub fn parse(text: &str) -> Option<Profile> {
        let mut lines = text.split('\n');
        let (name, result) = (lines.next()?.to_owned(), Entity::parse(lines.next()?));
        Some(Profile { name, result, arguments: lines.map(Entity::parse).collect::<Option<_>>()? })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let line = |Entity { name, passing, ty, rank, size, .. }: &Entity| {
            let [rank, size] =
                [rank.map(|it| it as u64), *size].map(|it| it.map_or(String::new(), |it| it.to_string()));
            format!("{name}\t{}\t{ty}\t{rank}\t{size}", *passing as usize)
        };
        write!(out, "{}\n{}", self.name, self.result.as_ref().map_or(String::new(), line))?;
        self.arguments.iter().try_for_each(|argument| write!(out, "\n{}", line(argument)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_is_read_back() {
        let entity = |(passing, _)| Entity {
            name: "x".to_owned(),
            passing,
            ty: String::new(),
            rank: None,
            size: None,
            elements: None,
        };
        let result = Entity { ty: "REAL(8)".to_owned(), rank: Some(2), size: Some(8), ..entity(Passing::WORDS[0]) };
        for (result, arguments) in [(None, Vec::new()), (Some(result), Passing::WORDS.map(entity).into())] {
            let profile = Profile { name: "f".to_owned(), result, arguments };
            assert_eq!(Profile::parse(&profile.to_string()), Some(profile));
        }
    }
}
