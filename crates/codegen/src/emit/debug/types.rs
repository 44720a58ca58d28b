//! The types that a debugger is told of.

use ir::debug::{Dimension, Elements, Encoding, Quantity, Type, TypeId};
use melior::ir::Attribute;

use super::attributes::{Di, Indirection};

const FIRST_WORD: &str = "DW_OP_push_object_address, DW_OP_deref";

/// The `DW_ATE` number.
fn encoding_number(encoding: Encoding) -> u32 {
    match encoding {
        Encoding::Boolean => 2,
        Encoding::Complex => 3,
        Encoding::Float => 4,
        Encoding::Signed => 5,
        Encoding::Unsigned => 7,
        Encoding::Character => 8,
    }
}

fn field_address(offset: u64) -> String {
    format!("DW_OP_push_object_address, DW_OP_plus_uconst({offset})")
}

fn subrange<'c>(di: Di<'c, '_>, dimension: &Dimension) -> Attribute<'c> {
    // LLVM takes a constant stride for a number of bytes, as it does a computed one.
    let parts = [("count", dimension.count), ("lowerBound", Some(dimension.lower)), ("stride", dimension.stride)];
    let parts = parts.into_iter().filter_map(|(name, quantity)| match quantity? {
        Quantity::Constant(number) => Some(format!("{name} = {number} : i64")),
        Quantity::Stored(offset) => {
            Some(format!("{name} = #llvm.di_expression<[{}, DW_OP_deref]>", field_address(offset)))
        }
    });
    di.words.spelled(&format!("#llvm.di_subrange<{}>", parts.collect::<Vec<_>>().join(", ")))
}

/// One attribute for each of the program's types.
pub fn describe<'c>(di: Di<'c, '_>, program: &ir::debug::Program) -> Vec<Attribute<'c>> {
    let mut types: Vec<Attribute<'c>> = Vec::with_capacity(program.types.len());
    for ty in &program.types {
        let earlier = |id: TypeId| types[id.0 as usize];
        let description = match ty {
            Type::Basic { name, size, encoding } => di.basic_type(name, *size, encoding_number(*encoding)),
            Type::Pointer(target) => di.pointer_type(target.map(earlier)),
            Type::Text(Quantity::Constant(size)) => di.string_type(size.unsigned_abs(), None, None),
            Type::Text(Quantity::Stored(offset)) => {
                di.string_type(0, Some(di.expression(&field_address(*offset))), Some(di.expression(FIRST_WORD)))
            }
            Type::Array { element, dimensions, elements } => {
                let exists = || di.expression(&format!("{FIRST_WORD}, DW_OP_lit0, DW_OP_ne"));
                let indirection = Indirection {
                    address: (*elements != Elements::Inside).then(|| di.expression(FIRST_WORD)),
                    is_allocated: (*elements == Elements::Allocated).then(exists),
                    is_associated: (*elements == Elements::Associated).then(exists),
                };
                let subranges: Vec<_> = dimensions.iter().map(|dimension| subrange(di, dimension)).collect();
                di.array_type(earlier(*element), &subranges, indirection)
            }
            Type::Record { name, size, members } => {
                let members = members.iter().map(|it| di.member(&it.name, earlier(it.ty), it.size, it.offset));
                di.record_type(name, Some(*size), &members.collect::<Vec<_>>())
            }
            Type::Incomplete(name) => di.record_type(name, None, &[]),
        };
        types.push(description);
    }
    types
}
