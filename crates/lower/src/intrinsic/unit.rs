//! The GNU procedures that take a unit number.

use abi::io;
use ir::Value;
use tree::intrinsic::Intrinsic;

use super::Reference;
use super::argument::Optional;
use super::operands::Operands;
use crate::emit::Control;
use crate::value::{ArrayValue, Values};

pub(super) fn flush(lower: &mut dyn Operands, reference: &Reference) {
    let flush_all = |lower: &mut Values| _ = lower.runtime(&io::FLUSH_ALL, &[]);
    let Some(unit) = Optional::at(lower, reference, 0) else { return flush_all(lower) };
    let lower: &mut Values = lower;
    let number = unit.value.number(lower, &[]);
    lower.if_else(unit.is_present, |lower| _ = lower.runtime(&io::FLUSH_UNIT, &[number]), flush_all);
}

pub(super) fn fseek(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let args = [0, 1, 2].map(|position| lower.number(reference.arg(position)));
    lower.runtime_value(&io::FSEEK, &args)
}

pub(super) fn ftell(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let unit = lower.number(reference.arg(0));
    lower.runtime_value(&io::FTELL, &[unit])
}

/// FGETC and FPUTC.
pub(super) fn transfer_character(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let unit = lower.number(reference.arg(0));
    let text = lower.place(reference.arg(1));
    let function = if reference.id == Intrinsic::Fgetc { io::FGETC } else { io::FPUTC };
    lower.runtime_value(&function, &[unit, text.address, text.length()])
}

fn file_descriptor(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let unit = lower.number(reference.arg(0));
    lower.runtime_value(&io::FNUM, &[unit])
}

pub(super) fn fnum(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let file = file_descriptor(lower, reference);
    reference.result(lower, file)
}

pub(super) fn isatty(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let file = file_descriptor(lower, reference);
    let answer = lower.runtime_value(&abi::intrinsics::ISATTY, &[file]);
    reference.result(lower, answer)
}

pub(super) fn fstat(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let file = file_descriptor(lower, reference);
    let values = lower.place(reference.arg(1));
    let values = lower.descriptor(&values);
    lower.runtime_value(&abi::intrinsics::FSTAT, &[file, values])
}
