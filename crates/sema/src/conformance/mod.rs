//! The rules of argument association and of procedure characteristics. They only ask the tree, so that references,
//! pointer assignments, the constraints on declarations and the lints can share them.
mod argument;
mod characteristics;
mod sequence;

pub(crate) use self::argument::{
    Passing, accepts_type, check_data_argument, check_null_argument, check_procedure_argument, ignores,
    length_parameter_difference,
};
pub(crate) use self::characteristics::{
    characteristics_difference, procedure_difference, why_interface_must_be_explicit,
};
