//! Data in memory: places, descriptors, handles, temporaries and strings, and the checks on references to them.
//!
//! Lengths, bounds, extents, strides and indexes are `I64` values. The builder folds them, so what is constant in the
//! source is constant here. This layer moves bytes, and leaves what a derived type owns to the next one.

mod access;
mod alias;
mod bounds;
mod character;
mod constant;
mod definedness;
mod descriptor;
mod element;
mod gfortran;
mod handle;
mod loops;
mod operator;
mod pack;
mod parameters;
mod place;
mod reference;

use ir::Value;

pub(crate) use self::access::Scalar;
use self::alias::AliasSets;
pub(crate) use self::alias::Reach;
pub(crate) use self::definedness::{Naming, Watch};
pub(crate) use self::descriptor::{DimField, Field, Strides};
pub(crate) use self::element::{DynamicType, ElementType};
pub(crate) use self::gfortran::{Foreign, ForeignLength};
pub(crate) use self::handle::{Extents, Format, Handle};
pub(crate) use self::loops::ElementLoops;
pub(crate) use self::parameters::{Lasts, Parameters};
pub(crate) use self::place::{Dim, Place};
use crate::emit::{Emitter, layer};

pub(crate) struct Memory<'a> {
    emitter: Emitter<'a>,
    aliases: AliasSets,
}

layer!(Memory<'a>, emitter: Emitter<'a>);

impl<'a> Memory<'a> {
    pub fn new(emitter: Emitter<'a>) -> Memory<'a> {
        Memory { emitter, aliases: AliasSets::default() }
    }

    /// Returns from the function, and adds it to the module.
    pub fn finish(self, result: Option<Value>) -> ir::SymbolId {
        self.emitter.finish(result)
    }
}
