//! Data edit descriptors (F2018 13.7).

pub mod input;
pub mod output;
pub mod real_input;
pub mod real_output;

use abi::type_code::Category;
use format::{DataEdit, EditKind};

use super::error::{Code, Result};
use super::item::Item;

/// The descriptor that does the work for an item, which is not complex: G becomes that of the item's type.
#[inline]
fn effective_kind(edit: &DataEdit, item: Item) -> Result<EditKind> {
    use EditKind::{A, AT, B, D, E, EN, ES, EX, F, G, I, L, O, Z};
    match (edit.kind, item.category) {
        (G, Category::Integer) | (G | I, Category::Unsigned) => Ok(I),
        (G, Category::Logical) => Ok(L),
        (G, Category::Character) => Ok(A),
        (F | E | EN | ES | EX | D | G, Category::Real)
        | (I | L, Category::Integer)
        | (L, Category::Logical)
        | (A | AT | B | O | Z, _) => Ok(edit.kind),
        (kind, _) => {
            Code::Format.fail(format!("the {kind:?} edit descriptor cannot transfer a {} item", item.type_name()))
        }
    }
}

/// Some programs leave the width out, as DEC's compilers allowed.
#[inline]
fn with_default_width(edit: &DataEdit, kind: EditKind, item: Item) -> DataEdit {
    if edit.width.is_some() {
        return *edit;
    }
    let (width, digits) = match (kind, item.category, item.bytes) {
        (EditKind::A | EditKind::AT, ..) => return *edit,
        (EditKind::L, ..) => (1, None),
        (EditKind::B, ..) => (item.bit_size() + 1, None),
        (EditKind::I | EditKind::O | EditKind::Z, _, bytes) => {
            (if bytes <= 2 { 7 } else { [12, 23, 44][(bytes / 8).min(2)] }, None)
        }
        (.., ..=4) => (15, Some(7)),
        (.., 8) => (25, Some(16)),
        _ => (42, Some(33)),
    };
    DataEdit { width: Some(width), digits, ..*edit }
}

fn radix_bits(kind: EditKind) -> u32 {
    match kind {
        EditKind::B => 1,
        EditKind::O => 3,
        _ => 4,
    }
}
