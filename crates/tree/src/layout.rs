//! Sizes, alignments and offsets, which storage association and the inquiry intrinsics make part of the language.
//!
//! Derived types are laid out as C lays out structures. The parent component comes first, whole. So the size of a
//! type and the offsets in it may depend on its length parameters, through its automatic components.

use std::rc::Rc;

use abi::descriptor;
use target::Target;

use crate::{
    Attributes, DerivedTypeId, Facts, Length, MAX_RANK, Object, Overlay, Program, Shape, SymbolId, SymbolKind, Type,
    measures,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordLayout {
    pub whole: Layout,
    /// One for each component.
    pub offsets: Vec<u64>,
    /// In a type of gfortran's, each component of deferred length and the offset of that length.
    pub lengths: Vec<(SymbolId, u64)>,
    /// The index of the first component whose size is not known. The later offsets and the size then mean nothing.
    pub first_automatic: Option<usize>,
}

/// The size of a structure that no memory can hold.
pub const TOO_LARGE: u64 = 1 << 62;

const ADDRESS: Layout = Layout { size: Target::ADDRESS_SIZE, align: Target::ADDRESS_SIZE };

/// One element. For a character type, one character; for a polymorphic type, the declared type. If the type
/// [has a varying size](has_varying_size), only the alignment holds.
pub fn of_type(program: &Program, ty: Type) -> Layout {
    let natural = |size: u64| Layout { size, align: size };
    match ty {
        Type::Integer(kind) | Type::Unsigned(kind) | Type::Logical(kind) | Type::Character(kind) => {
            natural(kind.into())
        }
        Type::Real(kind) => natural(Target::real_size(kind)),
        Type::Complex(kind) => Layout { size: 2 * Target::real_size(kind), align: Target::real_size(kind) },
        Type::Derived(id) | Type::Class(id) => of_record(program, id).whole,
        Type::Procedure => ADDRESS,
        Type::Unlimited | Type::Assumed | Type::Boz | Type::None | Type::Error => Layout { size: 0, align: 1 },
    }
}

/// One element, with these length parameters.
pub fn of_element(program: &Program, ty: Type, length: i64, parameters: &[i64]) -> Layout {
    let unit = ty.derived().map_or_else(|| of_type(program, ty), |id| of_instance(program, id, parameters).whole);
    Layout { size: unit.size.saturating_mul(if ty.is_character() { length.max(0) as u64 } else { 1 }), ..unit }
}

/// What holds for any values of the length parameters. The type's definition must be complete, since the answer is kept.
pub fn of_record(program: &Program, id: DerivedTypeId) -> &Rc<RecordLayout> {
    program[id].layout.get_or_init(|| Rc::new(lay_out(program, id, &[])))
}

/// For these values of the length parameters.
pub fn of_instance(program: &Program, id: DerivedTypeId, parameters: &[i64]) -> Rc<RecordLayout> {
    let general = of_record(program, id);
    if general.first_automatic.is_none() {
        return general.clone();
    }
    let known = program[id].layouts.borrow().get(parameters).cloned();
    known.unwrap_or_else(|| {
        let layout = Rc::new(lay_out(program, id, parameters));
        program[id].layouts.borrow_mut().insert(parameters.into(), layout.clone());
        layout
    })
}

/// Whether the size of a type depends on its length parameters.
pub fn has_varying_size(program: &Program, ty: Type) -> bool {
    let parameterized = ty.derived().filter(|&id| !program[id].length_parameters.is_empty());
    parameterized.is_some_and(|id| of_record(program, id).first_automatic.is_some())
}

fn lay_out(program: &Program, id: DerivedTypeId, parameters: &[i64]) -> RecordLayout {
    assert!(!program[program[id].symbol].is(Facts::UNREAD), "type '{}' is unread", program[id].name);
    let components = &program[id].components;
    let too_large = |id| measures::of_symbol(program, id, parameters).map(|_| Layout { size: TOO_LARGE, align: 1 });
    let known: Vec<_> =
        components.iter().map(|&it| of_component(program, it, parameters).or_else(|| too_large(it))).collect();
    let empty = |id: SymbolId| Layout { size: 0, align: alignment(program, id) };
    let parts: Vec<_> = known.iter().zip(components).map(|(known, &id)| known.unwrap_or_else(|| empty(id))).collect();
    let (mut whole, offsets) = of_parts(&parts, &program[id].overlays);
    let mut lengths = Vec::new();
    for &component in components.iter().filter(|&&it| has_length_apart(program, it)) {
        let offset = whole.size.next_multiple_of(ADDRESS.align);
        lengths.push((component, offset));
        whole.size = offset + ADDRESS.size;
    }
    whole.size = whole.size.next_multiple_of(whole.align);
    RecordLayout { whole, offsets, lengths, first_automatic: known.iter().position(Option::is_none) }
}

/// Parts that follow each other, and the offsets of the components in them.
struct Run {
    layout: Layout,
    offsets: Vec<u64>,
}

impl Run {
    const EMPTY: Run = Run { layout: Layout { size: 0, align: 1 }, offsets: Vec::new() };

    fn append(&mut self, part: Layout, offsets: &[u64]) {
        let start = self.layout.size.next_multiple_of(part.align);
        self.offsets.extend(offsets.iter().map(|offset| start + offset));
        self.layout =
            Layout { size: start.saturating_add(part.size).min(TOO_LARGE), align: self.layout.align.max(part.align) };
    }

    /// Adds a map to a union.
    fn overlay(&mut self, map: Run) {
        let align = self.layout.align.max(map.layout.align);
        self.layout = Layout { size: self.layout.size.max(map.layout.size).next_multiple_of(align), align };
        self.offsets.extend(map.offsets);
    }
}

/// Without the padding at the end. A union is laid out as one of C's whose members are structures.
fn of_parts(parts: &[Layout], overlays: &[(usize, Overlay)]) -> (Layout, Vec<u64>) {
    let (mut current, mut overlays) = (Run::EMPTY, overlays.iter().peekable());
    // For each open union: what it stands in, and its maps before the current one.
    let mut open: Vec<(Run, Run)> = Vec::new();
    for index in 0..=parts.len() {
        while let Some(&(_, overlay)) = overlays.next_if(|it| it.0 <= index) {
            let ended = std::mem::replace(&mut current, Run::EMPTY);
            match (overlay, open.last_mut()) {
                (Overlay::Map | Overlay::EndUnion, Some((_, union))) => union.overlay(ended),
                _ => open.push((ended, Run::EMPTY)),
            }
            if let Some((outer, union)) = open.pop_if(|_| overlay == Overlay::EndUnion) {
                current = outer;
                current.append(union.layout, &union.offsets);
            }
        }
        if let Some(&part) = parts.get(index) {
            current.append(part, &[0]);
        }
    }
    (current.layout, current.offsets)
}

/// The storage of a variable or a component, if its size is constant. For a pointer or an allocatable, that is the
/// storage that says where the data is.
pub fn of_symbol(program: &Program, id: SymbolId) -> Option<Layout> {
    of_component(program, id, &[])
}

/// The same, in a structure with these length parameters.
pub fn of_component(program: &Program, id: SymbolId, enclosing: &[i64]) -> Option<Layout> {
    let symbol = &program[id];
    let SymbolKind::Object(object) = &symbol.kind else { return Some(ADDRESS) };
    if symbol.is_allocatable_or_pointer() {
        return Some(of_handle(program, id));
    }
    let measures = measures::of_object(program, object, enclosing)?;
    let element = of_element(program, object.ty.base, measures.length, &measures.parameters);
    Some(Layout { size: element.size.checked_mul(measures.element_count()?)?, ..element })
}

/// Of a variable or a component of any size.
pub fn alignment(program: &Program, id: SymbolId) -> u64 {
    let data = program[id].as_object().filter(|_| !program[id].is_allocatable_or_pointer());
    data.map_or(ADDRESS, |object| of_type(program, object.ty.base)).align
}

/// Whether the descriptor of an entity with this declared type has a dynamic type and length parameters.
pub fn has_addendum(program: &Program, ty: Type) -> bool {
    ty.is_polymorphic() || ty.derived().is_some_and(|id| !program[id].length_parameters.is_empty())
}

/// Whether an address is all that a pointer or an allocatable has to record.
pub fn is_plain_handle(object: &Object) -> bool {
    matches!(object.shape, Shape::Scalar)
        && !object.ty.base.is_polymorphic()
        && object.ty.length_parameters.is_empty()
        && matches!(object.ty.length, None | Some(Length::Explicit(_)))
        && (!object.ty.base.is_character() || object.ty.constant_length().is_some())
}

/// Whether a variable or a component has gfortran's record in place of our descriptor. Arguments and results are
/// converted for each call.
pub fn has_gfortran_handle(program: &Program, id: SymbolId) -> bool {
    let symbol = &program[id];
    program[symbol.scope].gfortran_version.is_some()
        && symbol.is_allocatable_or_pointer()
        && !symbol.attributes.intersects(Attributes::DUMMY | Attributes::RESULT)
        && symbol.as_object().is_some_and(|object| !is_plain_handle(object))
}

/// gfortran keeps a deferred length in a variable or a component of its own.
pub fn has_length_apart(program: &Program, id: SymbolId) -> bool {
    has_gfortran_handle(program, id)
        && program[id].as_object().is_some_and(|object| matches!(object.ty.length, Some(Length::Deferred)))
}

pub fn gfortran_handle_size(ty: Type, rank: Option<usize>) -> u64 {
    let words = u64::from(ty.is_polymorphic()) + u64::from(ty == Type::Unlimited);
    abi::gfortran::table_offset(rank) as u64 + words * ADDRESS.size
}

/// An address or a descriptor.
fn of_handle(program: &Program, id: SymbolId) -> Layout {
    match program[id].as_object() {
        Some(object) if has_gfortran_handle(program, id) => {
            Layout { size: gfortran_handle_size(object.ty.base, object.shape.rank()), align: ADDRESS.align }
        }
        Some(object) if !is_plain_handle(object) => {
            let size = descriptor::size(object.shape.rank().unwrap_or(MAX_RANK), has_addendum(program, object.ty.base));
            Layout { size: size as u64, align: ADDRESS.align }
        }
        _ => ADDRESS,
    }
}
