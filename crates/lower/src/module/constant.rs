//! Constants and initial values as bytes.

use ir::{Global, Linkage, Piece, SymbolKind};
use target::Target;
use tree::{Constant, DerivedTypeId, SymbolId, Type, layout, measures};

use super::ModuleBuilder;
use super::image::Image;

impl ModuleBuilder<'_> {
    pub fn constant_global(&mut self, contents: Vec<Piece>, size: u64, align: u64) -> ir::SymbolId {
        let key = match &*contents {
            [] => Some(Vec::new()),
            [Piece { offset: 0, data: ir::PieceData::Bytes { bytes, count: 1 } }] => Some(bytes.clone()),
            _ => None,
        };
        let key = key.map(|bytes| (bytes, size, align));
        if let Some(&symbol) = key.as_ref().and_then(|key| self.state.statics.literals.get(key)) {
            return symbol;
        }
        let symbol = self.module.declare(&format!("_QQro.{}", self.module.globals.len()), SymbolKind::Data);
        self.module.globals.push(Global { symbol, linkage: Linkage::Internal, size, align, constant: true, contents });
        self.state.statics.literals.extend(key.map(|key| (key, symbol)));
        symbol
    }

    pub(super) fn integer_bytes(&self, value: i128, size: u64) -> Vec<u8> {
        let mut bytes = value.to_le_bytes()[..size as usize].to_vec();
        if self.program.target.big_endian {
            bytes.reverse();
        }
        bytes
    }

    fn constant_element_size(&self, constant: &Constant) -> u64 {
        layout::of_element(self.program, constant.ty, constant.length, &constant.parameters).size
    }

    /// Puts the elements of an array, or `count` copies of a scalar.
    pub(super) fn put_constant(&mut self, image: &mut Image, offset: u64, constant: &Constant, count: u64) {
        let unit = layout::of_type(self.program, constant.ty).size;
        let size = self.constant_element_size(constant);
        let count = if constant.dimensions.is_empty() { count } else { 1 };
        let real = |lower: &Self, value: &tree::Real| {
            lower.integer_bytes(value.0.cast_signed(), Target::real_size(constant.ty.kind().unwrap_or_default()))
        };
        for (element, index) in constant.elements.iter().zip(0..) {
            let bytes = match element {
                tree::Scalar::Integer(value) | tree::Scalar::Logical(value) => self.integer_bytes(*value, unit),
                tree::Scalar::Unsigned(value) => self.integer_bytes(value.cast_signed(), unit),
                tree::Scalar::Real(value) => real(self, value),
                tree::Scalar::Complex(re, im) => [real(self, re), real(self, im)].concat(),
                tree::Scalar::Character(text) => {
                    let codes = text.iter().copied().chain(std::iter::repeat(b' '.into())).take((size / unit) as usize);
                    match unit {
                        1 => codes.map(|code| code as u8).collect(),
                        _ => codes.flat_map(|code| self.integer_bytes(code.into(), unit)).collect(),
                    }
                }
                tree::Scalar::Structure(components) => {
                    let mut one = Image::default();
                    let id = constant.ty.derived().expect("a derived type");
                    self.put_structure(&mut one, id, &constant.parameters, components);
                    image.put_repeated(offset + index * size, one, size, count);
                    continue;
                }
                tree::Scalar::Null | tree::Scalar::Target(_) | tree::Scalar::Procedure(_) => continue,
            };
            image.put_bytes(offset + index * size, bytes, count);
        }
    }

    /// A component with no value has its default initialization.
    pub(super) fn put_structure(
        &mut self,
        image: &mut Image,
        id: DerivedTypeId,
        parameters: &[i64],
        values: &[Option<Constant>],
    ) {
        let record = layout::of_instance(self.program, id, parameters);
        for (index, (&component, &offset)) in self.program[id].components.iter().zip(&record.offsets).enumerate() {
            self.put_entity(image, offset, component, parameters, values.get(index).and_then(Option::as_ref));
        }
    }

    /// Puts a variable or a component: with `value`, or else with its own or its type's initialization.
    pub(super) fn put_entity(
        &mut self,
        image: &mut Image,
        offset: u64,
        id: SymbolId,
        enclosing: &[i64],
        value: Option<&Constant>,
    ) {
        let symbol = &self.program[id];
        let Some(object) = symbol.as_object().filter(|_| !symbol.is_allocatable_or_pointer()) else {
            let own =
                symbol.as_object().map_or_else(|| symbol.as_procedure()?.init.as_ref(), |object| object.init.as_ref());
            match value.or(own).and_then(|value| value.elements.first()) {
                Some(tree::Scalar::Target(target)) => self.put_pointer(image, offset, id, target),
                Some(tree::Scalar::Procedure(target)) => {
                    let side = self.side_of(id);
                    image.put_address(offset, self.initial_target_for(*target, side), 0);
                }
                _ => {}
            }
            return;
        };
        let measures = measures::of_object(self.program, object, enclosing).expect("static data has a constant size");
        let count = measures.element_count().unwrap_or_default();
        match (value.or(object.init.as_ref()), object.ty.base) {
            (Some(value), _) => self.put_constant(image, offset, &value.with_length(measures.length), count),
            (None, ty @ Type::Derived(id)) => {
                let mut one = Image::default();
                self.put_structure(&mut one, id, &measures.parameters, &[]);
                image.put_repeated(
                    offset,
                    one,
                    layout::of_element(self.program, ty, 0, &measures.parameters).size,
                    count,
                );
            }
            (None, _) => {}
        }
    }

    /// The read-only data with the elements of a constant.
    pub fn constant_symbol(&mut self, constant: &Constant) -> ir::SymbolId {
        let key = (constant.elements.as_ptr() as usize, constant.elements.len(), constant.ty, constant.length);
        match self.state.statics.arrays.get(&key) {
            Some((symbol, _)) => *symbol,
            None => {
                let mut image = Image::default();
                self.put_constant(&mut image, 0, constant, 1);
                let size = self.constant_element_size(constant) * constant.elements.len() as u64;
                let symbol = self.constant_global(image.finish(), size, self.type_alignment(constant.ty));
                if !constant.dimensions.is_empty() {
                    self.state.statics.arrays.insert(key, (symbol, constant.clone()));
                }
                symbol
            }
        }
    }

    /// The read-only list with these values of length parameters.
    pub fn parameters_symbol(&mut self, values: &[i64]) -> ir::SymbolId {
        let bytes = values.iter().flat_map(|&value| self.integer_bytes(value.into(), 8)).collect();
        let symbol = self.bytes_symbol(bytes, 8);
        self.state.statics.parameter_lists.insert(symbol, values.into());
        symbol
    }

    pub fn listed_parameters(&self, list: ir::SymbolId) -> Option<Box<[i64]>> {
        self.state.statics.parameter_lists.get(&list).cloned()
    }

    pub fn bytes_symbol(&mut self, bytes: Vec<u8>, align: u64) -> ir::SymbolId {
        let size = bytes.len() as u64;
        let mut image = Image::default();
        image.put_bytes(0, bytes, 1);
        self.constant_global(image.finish(), size, align)
    }
}
