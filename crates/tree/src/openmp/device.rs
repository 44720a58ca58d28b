//! The directives for devices, and what they map.

use super::Task;
use crate::{Attributes, DerivedTypeId, Expr, LoopControl, Name, Program, SymbolId, Type};

/// TARGET, or a directive that only maps or moves data.
#[derive(Clone, Debug)]
pub struct Device {
    pub directive: DeviceDirective,
    pub condition: Option<Expr>,
    pub number: Option<Expr>,
    /// That of TARGET TEAMS belongs to the TEAMS.
    pub thread_limit: Option<Expr>,
    /// Undeferred, which meets the dependences with or without NOWAIT. It is left out where no clause needs one.
    pub task: Option<Task>,
    /// Without those of the variables that no clause names.
    pub maps: Vec<Map>,
    pub defaults: Vec<DefaultMap>,
    /// Those that can be seen here, the nearest first. There are none unless the file is compiled for a device.
    pub mappers: Vec<Mapper>,
}

impl Device {
    /// With no clauses.
    pub fn new(directive: DeviceDirective) -> Device {
        Device {
            directive,
            condition: None,
            number: None,
            thread_limit: None,
            task: None,
            maps: Vec::new(),
            defaults: Vec::new(),
            mappers: Vec::new(),
        }
    }
}

/// The last three have an empty body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceDirective {
    Target,
    Data,
    EnterData,
    ExitData,
    Update,
}

/// One clause that lists data for a device.
#[derive(Clone, Debug)]
pub struct Map {
    pub kind: MapKind,
    pub is_always: bool,
    pub is_present: bool,
    /// None for the default one, if the type has one.
    pub mapper: Option<Name>,
    pub iterators: Vec<LoopControl>,
    /// Variables, or parts of them. A common block is its members.
    pub variables: Vec<Expr>,
}

/// A map type, or the clause if that is not MAP. The TO and FROM of TARGET UPDATE are `To` and `From`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    To,
    From,
    ToFrom,
    Alloc,
    Release,
    Delete,
    IsDevicePtr,
    HasDeviceAddr,
    UseDevicePtr,
    UseDeviceAddr,
}

impl MapKind {
    /// The clause is about addresses, and maps nothing.
    pub fn is_about_addresses(self) -> bool {
        matches!(self, MapKind::IsDevicePtr | MapKind::HasDeviceAddr | MapKind::UseDevicePtr | MapKind::UseDeviceAddr)
    }
}

/// A DEFAULTMAP clause that has variables mapped.
#[derive(Clone, Copy, Debug)]
pub struct DefaultMap {
    /// None for all.
    pub category: Option<Category>,
    pub kind: MapKind,
    pub is_present: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Scalar,
    Aggregate,
    Allocatable,
    Pointer,
}

impl Category {
    pub fn of(program: &Program, variable: SymbolId) -> Category {
        match program.type_and_rank(variable) {
            _ if program[variable].has(Attributes::ALLOCATABLE) => Category::Allocatable,
            _ if program[variable].has(Attributes::POINTER) => Category::Pointer,
            (Type::Integer(_) | Type::Unsigned(_) | Type::Real(_) | Type::Complex(_) | Type::Logical(_), 0) => {
                Category::Scalar
            }
            _ => Category::Aggregate,
        }
    }
}

/// DECLARE MAPPER.
#[derive(Clone, Debug)]
pub struct Mapper {
    /// None for the default one.
    pub name: Option<Name>,
    pub ty: DerivedTypeId,
    /// A scalar of a `Construct` scope, which the maps are in terms of.
    pub variable: SymbolId,
    pub maps: Vec<Map>,
}
