//! The call that begins a statement: its action, its unit and its format.

use abi::io::{self, flags};
use ir::{Comparison, Value};
use tree::io::{Action, IoFormat, IoStmt, IoUnit};
use tree::{Attributes, Type};

use super::items::defined_io_dummy;
use crate::emit::Control;
use crate::expr::Evaluator;
use crate::memory::ElementType;
use crate::value::Receiver;

/// Gives what the runtime knows the statement by. `record` is there if its internal file may take a new length.
pub(super) fn begin(lower: &mut Evaluator, statement: &IoStmt, record: Option<&Receiver>) -> Value {
    let has_wide_integers = statement
        .defined
        .iter()
        .any(|&(id, defined)| defined_io_dummy(lower.program, id, defined, 1) == Some(Type::Integer(8)));
    let bits = [
        (statement.err.is_some(), flags::HAS_ERR),
        (statement.end.is_some(), flags::HAS_END),
        (statement.eor.is_some(), flags::HAS_EOR),
        (matches!(statement.format, IoFormat::ListDirected | IoFormat::Namelist(..)), flags::LIST_DIRECTED),
        (matches!(statement.unit, IoUnit::None), flags::NO_UNIT),
        (has_wide_integers, flags::DEFAULT_INTEGER_8),
    ];
    let set = bits.iter().filter(|(is_set, _)| *is_set).fold(statement.action as i32, |set, (_, bit)| set | bit);
    let mut args = vec![lower.b.i32(set)];
    let mut function = &io::BEGIN;
    match &statement.unit {
        IoUnit::None => args.push(lower.b.i64(0)),
        IoUnit::Default if statement.action == Action::Read => args.push(lower.b.i32(io::INPUT_UNIT)),
        IoUnit::Default => args.push(lower.b.i32(io::OUTPUT_UNIT)),
        IoUnit::External(number) => args.push(lower.number(number)),
        IoUnit::Storage(variable, size) => {
            let (store, size) = (lower.place(variable), lower.index(size));
            // An element or a dummy argument may stand for more storage than its own.
            if lower
                .program
                .whole_symbol(variable)
                .is_some_and(|id| !lower.program[id].has(Attributes::DUMMY) && lower.program[id].cray_pointer.is_none())
            {
                lower.check_store(&store, size);
            }
            lower.take_as_defined(&store);
            let address = store.address;
            function = &io::BEGIN_INTERNAL;
            args.extend([address, lower.b.binary_int(ir::BinaryOp::Max, size, 0)]);
        }
        IoUnit::Internal(variable) => {
            let place = record.map_or_else(|| lower.place(variable), |receiver| receiver.current.clone());
            if statement.action == Action::Write {
                lower.expect_definition(&place);
            } else if variable.rank == 0 {
                // The statement may need little of a long record.
                let length = lower.b.binary_int(ir::BinaryOp::Min, place.length(), 4);
                lower.check_defined(&place.part(ElementType::character(place.kind(), length), place.address));
            }
            if variable.rank == 0 && variable.ty == Type::Character(1) {
                function = &io::BEGIN_INTERNAL;
                args.extend([place.address, place.length()]);
            } else {
                function = &io::BEGIN_INTERNAL_DESCRIBED;
                args.push(lower.descriptor(&place));
            }
        }
    }
    args.extend(format_text(lower, &statement.format));
    args.push(lower.source_place());
    lower.runtime_value(function, &args)
}

/// The address and the length.
fn format_text(lower: &mut Evaluator, format: &IoFormat) -> [Value; 2] {
    match format {
        IoFormat::None | IoFormat::ListDirected | IoFormat::Namelist(..) => [lower.b.null(), lower.b.i64(0)],
        IoFormat::Text(text) => [lower.constant_bytes(text.to_vec(), 1), lower.b.i64(text.len() as i64)],
        // It is replaced before it is used.
        IoFormat::Variable(..) => format_text(lower, &IoFormat::Text(b"()".as_slice().into())),
        // Hollerith data goes on from an element to the end of its array.
        IoFormat::Expr(expr) if expr.rank == 0 && !expr.ty.is_character() => {
            let mut array = expr.as_designator().expect("an array element").clone();
            array.parts.pop();
            let rank = lower.program.type_and_rank(array.whole_symbol().expect("an array")).1;
            let array = lower.place(&tree::Expr { kind: tree::ExprKind::Designator(array), rank, ..*expr });
            let (first, bytes) = (lower.place(expr).address, lower.byte_count(&array));
            let [start, from] = [array.address, first].map(|address| lower.b.bitcast(ir::Type::I64, address));
            let skipped = lower.b.sub(from, start);
            [first, lower.b.sub(bytes, skipped)]
        }
        IoFormat::Expr(expr) => {
            let place = lower.place(expr);
            let place = lower.packed(&place);
            [place.address, lower.byte_count(&place)]
        }
        IoFormat::Assigned(variable, formats) => {
            let value = lower.index(variable);
            let mut chosen = format_text(lower, &IoFormat::None);
            for (label, text) in formats {
                let is_this = lower.b.compare_int(Comparison::Eq, value, label.0.into());
                let this = format_text(lower, &IoFormat::Text(text.clone()));
                chosen = [0, 1].map(|index| lower.b.select(is_this, this[index], chosen[index]));
            }
            let is_missing = lower.b.is_zero(chosen[1]);
            lower.if_then(is_missing, |lower| {
                lower.fail("the variable was not assigned the label of a FORMAT statement")
            });
            chosen
        }
    }
}
