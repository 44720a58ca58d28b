//! MLIR's types, attributes and names for what the IR has.

#![allow(unsafe_code, reason = "melior has no string attribute of arbitrary bytes")]

use std::cell::RefCell;

use ir::Float;
use melior::Context;
use melior::dialect::llvm::r#type as llvm;
use melior::ir::attribute::{
    ArrayAttribute, DenseI32ArrayAttribute, DictionaryAttribute, FlatSymbolRefAttribute, FloatAttribute,
    IntegerAttribute, StringAttribute,
};
use melior::ir::r#type::IntegerType;
use melior::ir::{Attribute, Identifier, Type};
use rustc_hash::FxHashMap;

use crate::convention::Shape;
use crate::mlir::string_ref;

pub type Named<'c> = (&'static str, Attribute<'c>);

pub struct Vocabulary<'c> {
    pub context: &'c Context,
    pub ptr: Type<'c>,
    pub unit: Attribute<'c>,
    x87: Type<'c>,
    quad: Type<'c>,
    names: RefCell<FxHashMap<&'static str, Identifier<'c>>>,
    spelled: RefCell<FxHashMap<String, Attribute<'c>>>,
}

impl<'c> Vocabulary<'c> {
    pub fn new(context: &'c Context) -> Self {
        let [x87, quad] = ["f80", "f128"].map(|name| Type::parse(context, name).expect("the type is built in"));
        let ptr = llvm::pointer(context, 0);
        let unit = Attribute::unit(context);
        Vocabulary { context, ptr, unit, x87, quad, names: RefCell::default(), spelled: RefCell::default() }
    }

    pub fn int_type(&self, bits: u32) -> Type<'c> {
        IntegerType::new(self.context, bits).into()
    }

    pub fn float_type(&self, float: Float) -> Type<'c> {
        match float {
            // A `Bf16` is only ever moved, and travels as a half does. To move its own type, LLVM calls a function that only a
            // recent libgcc has.
            Float::F16 | Float::Bf16 => Type::float16(self.context),
            Float::F32 => Type::float32(self.context),
            Float::F64 => Type::float64(self.context),
            Float::F80 => self.x87,
            Float::F128 => self.quad,
        }
    }

    /// For a complex type, that of each part.
    pub fn ty(&self, ty: ir::Type) -> Type<'c> {
        match ty {
            ir::Type::Bool => self.int_type(1),
            ir::Type::Int(bits) => self.int_type(bits.into()),
            ir::Type::Float(float) | ir::Type::Complex(float) => self.float_type(float),
            ir::Type::Ptr => self.ptr,
        }
    }

    pub fn shape_type(&self, shape: Shape) -> Type<'c> {
        match shape {
            Shape::Scalar(ty) => self.ty(ty),
            Shape::Vector(float, count) => Type::vector(&[count.into()], self.float_type(float)),
            Shape::Array(ty, count) => llvm::array(self.ty(ty), count),
        }
    }

    pub fn bytes_type(&self, count: u64) -> Type<'c> {
        match u32::try_from(count) {
            Ok(count) => llvm::array(self.int_type(8), count),
            Err(_) => {
                Type::parse(self.context, &format!("!llvm.array<{count} x i8>")).expect("the type is well formed")
            }
        }
    }

    pub fn name(&self, name: &'static str) -> Identifier<'c> {
        *self.names.borrow_mut().entry(name).or_insert_with(|| Identifier::new(self.context, name))
    }

    /// An attribute for which MLIR's C interface has no constructor.
    pub fn spelled(&self, text: &str) -> Attribute<'c> {
        if let Some(&attribute) = self.spelled.borrow().get(text) {
            return attribute;
        }
        let attribute = self.spelled_anew(text);
        self.spelled.borrow_mut().insert(text.to_owned(), attribute);
        attribute
    }

    /// Its `distinct` parts differ from those of every other call.
    pub fn spelled_anew(&self, text: &str) -> Attribute<'c> {
        Attribute::parse(self.context, text).unwrap_or_else(|| panic!("MLIR rejects the attribute {text}"))
    }

    pub fn integer(&self, ty: Type<'c>, value: i128) -> Attribute<'c> {
        match i64::try_from(value) {
            // The C interface would extend a negative value to 128 bits with zeros.
            Ok(value) if value >= 0 || ty != self.int_type(128) => IntegerAttribute::new(ty, value).into(),
            _ => self.spelled(&format!("{value} : i128")),
        }
    }

    pub fn i32(&self, value: i32) -> Attribute<'c> {
        self.integer(self.int_type(32), value.into())
    }

    pub fn i64(&self, value: u64) -> Attribute<'c> {
        self.integer(self.int_type(64), (value as i64).into())
    }

    pub fn float(&self, float: Float, value: f64) -> Attribute<'c> {
        FloatAttribute::new(self.context, self.float_type(float), value).into()
    }

    pub fn float_bits(&self, float: Float, bits: u128) -> Attribute<'c> {
        let exact = match float {
            Float::F32 => f32::from_bits(bits as u32).into(),
            Float::F64 => f64::from_bits(bits as u64),
            _ => f64::NAN,
        };
        if !exact.is_nan() {
            return self.float(float, exact);
        }
        let width = float_width(float);
        self.spelled(&format!("{:#x} : {}", bits & (u128::MAX >> (128 - width)), self.float_type(float)))
    }

    pub fn string(&self, text: &str) -> Attribute<'c> {
        StringAttribute::new(self.context, text).into()
    }

    pub fn bytes(&self, bytes: &[u8]) -> Attribute<'c> {
        // SAFETY: the bytes are copied into the context.
        unsafe { Attribute::from_raw(mlir_sys::mlirStringAttrGet(self.context.to_raw(), string_ref(bytes))) }
    }

    pub fn symbol(&self, name: &str) -> Attribute<'c> {
        FlatSymbolRefAttribute::new(self.context, name).into()
    }

    pub fn array(&self, elements: &[Attribute<'c>]) -> Attribute<'c> {
        ArrayAttribute::new(self.context, elements).into()
    }

    pub fn i32_array(&self, elements: &[i32]) -> Attribute<'c> {
        DenseI32ArrayAttribute::new(self.context, elements).into()
    }

    pub fn dictionary(&self, entries: &[Named<'c>]) -> Attribute<'c> {
        let entries: Vec<_> = entries.iter().map(|&(name, attribute)| (self.name(name), attribute)).collect();
        DictionaryAttribute::new(self.context, &entries).into()
    }

    /// That of a definition.
    pub fn linkage(&self, linkage: ir::Linkage, symbol: &ir::Symbol) -> Named<'c> {
        let text = match linkage {
            ir::Linkage::External if symbol.is_weak => "#llvm.linkage<weak>",
            ir::Linkage::External => "#llvm.linkage<external>",
            ir::Linkage::Internal => "#llvm.linkage<internal>",
            ir::Linkage::LinkOnce => "#llvm.linkage<linkonce_odr>",
            ir::Linkage::Common => "#llvm.linkage<common>",
        };
        ("linkage", self.spelled(text))
    }

    pub fn linkage_of_declaration(&self, symbol: &ir::Symbol) -> Named<'c> {
        ("linkage", self.spelled(if symbol.is_weak { "#llvm.linkage<extern_weak>" } else { "#llvm.linkage<external>" }))
    }
}

/// The bits that carry the value, without padding.
pub fn float_width(float: Float) -> u32 {
    if float == Float::F80 { 80 } else { float.size() as u32 * 8 }
}
