//! Pointers with an initial data target. Its subscripts are constant (F2023 7.5.4.6), so the handle is too.

use std::mem::offset_of;

use abi::descriptor::{self, Addendum, Dimension, HAS_ADDENDUM, Header, attribute};
use tree::{Base, Designator, Expr, Part, Subscript, SymbolId, Type, layout, measures};

use super::ModuleBuilder;
use super::image::Image;
use crate::query::{component_position, type_code};

/// A part of a static variable.
struct StaticPart {
    /// Of its first element, from the start of the variable.
    offset: i64,
    ty: Type,
    /// Of one element.
    size: i64,
    parameters: Box<[i64]>,
    dims: Vec<Dimension>,
}

/// The value of a bound that may be left out.
fn constant_or(expr: &Option<Box<Expr>>, default: i64) -> Option<i64> {
    expr.as_deref().map_or(Some(default), Expr::as_i64)
}

impl StaticPart {
    fn subscript(&mut self, subscripts: &[Subscript]) -> Option<()> {
        for (subscript, dim) in subscripts.iter().zip(std::mem::take(&mut self.dims)) {
            let first = match subscript {
                Subscript::Scalar(index) => index.as_i64()?,
                Subscript::Triplet { lower, upper, stride } => {
                    let first = constant_or(lower, dim.lower_bound)?;
                    let last = constant_or(upper, dim.lower_bound + (dim.extent - 1))?;
                    let step = constant_or(stride, 1)?;
                    let count = (i128::from(last) - i128::from(first) + i128::from(step)).checked_div(step.into())?;
                    let extent = count.max(0).try_into().ok()?;
                    self.dims.push(Dimension { lower_bound: 1, extent, stride: dim.stride.wrapping_mul(step) });
                    first
                }
                Subscript::Vector(_) => return None,
            };
            self.advance(first.wrapping_sub(dim.lower_bound), dim.stride);
        }
        Some(())
    }

    /// The start of an empty section may be any number.
    fn advance(&mut self, count: i64, size: i64) {
        self.offset = self.offset.wrapping_add(count.wrapping_mul(size));
    }

    fn rebase(&mut self) {
        self.dims.iter_mut().for_each(|dim| dim.lower_bound = 1);
    }
}

impl ModuleBuilder<'_> {
    pub(super) fn put_pointer(&mut self, image: &mut Image, offset: u64, pointer: SymbolId, target: &Designator) {
        let (&Base::Symbol(variable), Some(part)) = (&target.base, self.static_part(target)) else {
            return self.not_yet_implemented("this initial data target");
        };
        if layout::has_gfortran_handle(self.program, pointer) {
            return self.not_yet_implemented("an initial target for such a pointer in a type that gfortran compiled");
        }
        let (symbol, start) = self.static_location(variable);
        image.put_address(offset, symbol, part.offset.wrapping_add(start as i64));
        let declared = self.program[pointer].as_object().expect("a data pointer");
        if !layout::is_plain_handle(declared) {
            let addendum = offset + descriptor::dimension_offset(part.dims.len()) as u64;
            if layout::has_addendum(self.program, declared.ty.base) {
                let ty = if declared.ty.base.is_polymorphic() { part.ty } else { declared.ty.base };
                self.put_addendum(image, addendum, ty, &part.parameters);
            }
            self.put_description(image, offset, declared.ty.base, part);
        }
    }

    fn put_addendum(&mut self, image: &mut Image, offset: u64, ty: Type, parameters: &[i64]) {
        let Some(id) = ty.derived() else { return };
        image.put_address(offset + offset_of!(Addendum, type_info) as u64, self.table_symbol(id), 0);
        if self.parameter_count(ty) == 0 {
            return;
        }
        image.put_address(
            offset + offset_of!(Addendum, length_parameters) as u64,
            self.parameters_symbol(parameters),
            0,
        );
    }

    /// The header and the dimensions of a descriptor, without the address.
    fn put_description(&mut self, image: &mut Image, offset: u64, declared: Type, mut part: StaticPart) {
        // A pointer that is not polymorphic sees only its own part of each element.
        if let Type::Derived(_) = declared {
            part.ty = declared;
            part.size = layout::of_element(self.program, declared, 0, &part.parameters).size as i64;
        }
        let flags = if layout::has_addendum(self.program, declared) { HAS_ADDENDUM } else { 0 };
        let header = [
            (offset_of!(Header, elem_len), part.size, 8),
            (offset_of!(Header, version), descriptor::VERSION.into(), 4),
            (offset_of!(Header, rank), part.dims.len() as i64, 1),
            (offset_of!(Header, type_code), type_code(self.program, part.ty).0.into(), 1),
            (offset_of!(Header, attribute), attribute::POINTER.into(), 1),
            (offset_of!(Header, flags), flags.into(), 1),
        ];
        let dimensions = part.dims.iter().enumerate().flat_map(|(index, dim)| {
            let start = descriptor::dimension_offset(index);
            [
                (start + offset_of!(Dimension, lower_bound), dim.lower_bound, 8),
                (start + offset_of!(Dimension, extent), dim.extent, 8),
                (start + offset_of!(Dimension, stride), dim.stride, 8),
            ]
        });
        for (field, value, size) in header.into_iter().chain(dimensions) {
            image.put_bytes(offset + field as u64, self.integer_bytes(value.into(), size), 1);
        }
    }

    /// None if only the running program can tell where it is.
    fn static_part(&self, designator: &Designator) -> Option<StaticPart> {
        let Base::Symbol(variable) = designator.base else { return None };
        let mut current = self.whole_entity(variable, 0, &[])?;
        // The dimensions of the part that has a rank, once a component has been selected from it.
        let mut section = Vec::new();
        for part in &designator.parts {
            let unit = layout::of_type(self.program, current.ty).size as i64;
            match part {
                &Part::Component(component) => {
                    let (owner, index) = component_position(self.program, current.ty.derived()?, component);
                    let within = layout::of_instance(self.program, owner, &current.parameters).offsets[index];
                    section.append(&mut current.dims);
                    current =
                        self.whole_entity(component, current.offset.wrapping_add(within as i64), &current.parameters)?;
                }
                Part::Subscripts(subscripts) => current.subscript(subscripts)?,
                Part::Substring { start, end } => {
                    let skipped = constant_or(start, 1)?.saturating_sub(1);
                    let length = constant_or(end, current.size / unit)?.saturating_sub(skipped).max(0);
                    current.advance(skipped, unit);
                    current.size = length.checked_mul(unit)?;
                    current.rebase();
                }
                Part::Re | Part::Im => {
                    current.ty = Type::Real(current.ty.kind()?);
                    current.size = unit / 2;
                    current.advance(matches!(part, Part::Im).into(), unit / 2);
                    current.rebase();
                }
                Part::ImageSelector { .. } => return None,
            }
        }
        if !section.is_empty() {
            current.dims = section;
            current.rebase();
        }
        Some(current)
    }

    /// A variable or a component of constant size that starts at `offset`.
    fn whole_entity(&self, id: SymbolId, offset: i64, enclosing: &[i64]) -> Option<StaticPart> {
        let measures::Measures { length, parameters, dimensions } = measures::of_symbol(self.program, id, enclosing)?;
        let ty = self.program[id].as_object()?.ty.base;
        let size = layout::of_element(self.program, ty, length, &parameters).size as i64;
        let mut dims = Vec::new();
        let mut stride = size;
        for dimension in dimensions {
            dims.push(Dimension { lower_bound: dimension.lower, extent: dimension.extent, stride });
            stride = stride.wrapping_mul(dimension.extent);
        }
        Some(StaticPart { offset, ty, size, parameters, dims })
    }
}
