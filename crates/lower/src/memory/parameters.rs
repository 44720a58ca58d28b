//! The values of the length parameters of derived types (F2023 7.5.3).
//!
//! They are no part of an object. Like a character length, they come with its type: from a declaration, or from the
//! addendum of a descriptor. So such a type has a constant size. For each component whose size depends on the
//! parameters, an object holds a descriptor of storage that it owns, as it would for an allocatable component.

use ir::{Comparison, Value};
use tree::Type;

use super::Memory;
use super::element::ElementType;
use crate::emit::Control;

/// A list of `I64` values in memory, inherited parameters first. So it serves for the parent type too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameters {
    /// Null if a dynamic type has none.
    pub address: Value,
    /// It lasts for the rest of the run, as one that a descriptor points to must.
    is_kept: bool,
}

impl Parameters {
    pub fn kept(address: Value) -> Parameters {
        Parameters { address, is_kept: true }
    }

    /// One that may be gone when the function returns.
    pub fn borrowed(address: Value) -> Parameters {
        Parameters { address, is_kept: false }
    }
}

impl Memory<'_> {
    /// None for no values.
    pub fn parameter_list(&mut self, values: &[Value]) -> Option<Parameters> {
        if values.is_empty() {
            return None;
        }
        let constants: Option<Vec<i64>> = values.iter().map(|&value| Some(self.b.as_int(value)? as i64)).collect();
        if let Some(constants) = constants {
            let symbol = self.parameters_symbol(&constants);
            return Some(Parameters::kept(self.b.symbol(symbol)));
        }
        let list = self.b.slot(8 * values.len() as u64, 8);
        for (offset, &value) in (0..).step_by(8).zip(values) {
            let entry = self.b.field(list, offset);
            self.b.store(entry, value);
        }
        Some(Parameters::borrowed(list))
    }

    pub fn load_parameter(&mut self, parameters: Parameters, index: usize) -> Value {
        let entry = self.b.field(parameters.address, 8 * index as u64);
        let access = self.descriptor_access();
        self.b.load_with(ir::Type::I64, entry, access)
    }

    /// The same values of the parameters of `ty`, in a list that lasts.
    pub fn keep_parameters(&mut self, ty: Type, parameters: Parameters) -> Parameters {
        if parameters.is_kept {
            return parameters;
        }
        let count = self.parameter_count(ty);
        let count = self.b.i64(count as i64);
        Parameters::kept(self.runtime_value(&abi::program::KEEP_PARAMETERS, &[parameters.address, count]))
    }

    /// For a routine of the type. Null if there are none.
    pub fn parameters_address(&mut self, ty: &ElementType) -> Value {
        ty.parameters.map_or_else(|| self.b.null(), |parameters| parameters.address)
    }

    /// For a descriptor. Null if there are none.
    pub fn kept_parameters_address(&mut self, ty: &ElementType) -> Value {
        match ty.parameters {
            Some(parameters) => self.keep_parameters(ty.base, parameters).address,
            None => self.b.null(),
        }
    }

    /// Whether two elements of one dynamic type have the same length parameters. It reads them only if `are_alike`,
    /// which it gives otherwise.
    pub(super) fn have_same_parameters(
        &mut self,
        first: &ElementType,
        second: &ElementType,
        are_alike: Value,
    ) -> Value {
        let Some((one, other)) = first.parameters.zip(second.parameters) else { return are_alike };
        let are_apart = self.b.compare(Comparison::Ne, one.address, other.address);
        let must_compare = self.b.and(are_alike, are_apart);
        let compare = |lower: &mut Self| {
            let table = lower.dynamic_type(first).info;
            let same = lower.runtime_value(&abi::program::SAME_PARAMETERS, &[table, one.address, other.address]);
            lower.b.is_nonzero(same)
        };
        self.choose(must_compare, ir::Type::Bool, compare, |_| are_alike)
    }
}
