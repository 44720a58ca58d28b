//! Constructors for the attributes of debug information, which melior does not wrap.
//!
//! Each parameter has to be an attribute of the kind that its name says; the other files here see to that.

#![allow(unsafe_code, reason = "calls MLIR's C interface")]

use melior::ir::{Attribute, AttributeLike};
use mlir_sys::{self as sys, MlirAttribute, MlirContext};

use crate::emit::vocabulary::Vocabulary;
use crate::{DebugLevel, shim};

const DW_LANG_FORTRAN95: u32 = 0x0e;
const DW_CC_NORMAL: u32 = 1;
const DW_TAG_ARRAY_TYPE: u32 = 0x01;
const DW_TAG_MEMBER: u32 = 0x0d;
const DW_TAG_POINTER_TYPE: u32 = 0x0f;
const DW_TAG_STRING_TYPE: u32 = 0x12;
const DW_TAG_STRUCTURE_TYPE: u32 = 0x13;
const DW_TAG_BASE_TYPE: u32 = 0x24;
const DW_TAG_IMPORTED_MODULE: u32 = 0x3a;
const FLAG_FORWARD_DECLARATION: i64 = 4;
const NO_ADDRESS_SPACE: i64 = -1;
const ABSENT: MlirAttribute = MlirAttribute { ptr: std::ptr::null() };

/// An argument of a constructor.
trait Raw {
    type Raw;
    fn raw(self, words: &Vocabulary<'_>) -> Self::Raw;
}

impl Raw for Attribute<'_> {
    type Raw = MlirAttribute;
    fn raw(self, _: &Vocabulary<'_>) -> MlirAttribute {
        self.to_raw()
    }
}

impl Raw for Option<Attribute<'_>> {
    type Raw = MlirAttribute;
    fn raw(self, _: &Vocabulary<'_>) -> MlirAttribute {
        self.map_or(ABSENT, |attribute| attribute.to_raw())
    }
}

impl Raw for &str {
    type Raw = MlirAttribute;
    fn raw(self, words: &Vocabulary<'_>) -> MlirAttribute {
        words.string(self).to_raw()
    }
}

macro_rules! raw_as_is {
    ($($ty:ty),*) => {$(
        impl Raw for $ty {
            type Raw = $ty;
            fn raw(self, _: &Vocabulary<'_>) -> $ty {
                self
            }
        }
    )*};
}

raw_as_is!(bool, u32, u64, i64, isize, MlirAttribute, MlirContext, *const MlirAttribute);

macro_rules! construct {
    ($di:ident, $function:path, $($argument:expr),*) => {
        // SAFETY: the arguments are of the kinds that the constructor takes, and the result is of the same context.
        unsafe { Attribute::from_raw($function($($argument.raw($di.words)),*)) }
    };
}

fn list(attributes: &[Attribute<'_>]) -> Vec<MlirAttribute> {
    attributes.iter().map(AttributeLike::to_raw).collect()
}

/// A file and a line in it.
pub type Line<'c> = (Attribute<'c>, u32);

pub struct Subprogram<'c, 'a> {
    pub unit: Attribute<'c>,
    pub scope: Attribute<'c>,
    pub name: &'a str,
    pub symbol: &'a str,
    pub line: Line<'c>,
    /// LLVM's `DISPFlags`.
    pub flags: u64,
    pub result: Option<Attribute<'c>>,
    pub imported_modules: Vec<Attribute<'c>>,
}

/// The expressions of an array whose object only describes it.
#[derive(Default)]
pub struct Indirection<'c> {
    pub address: Option<Attribute<'c>>,
    pub is_allocated: Option<Attribute<'c>>,
    pub is_associated: Option<Attribute<'c>>,
}

/// Sizes and offsets are in bytes.
#[derive(Clone, Copy)]
pub struct Di<'c, 'a> {
    pub words: &'a Vocabulary<'c>,
}

impl<'c> Di<'c, '_> {
    fn context(self) -> MlirContext {
        self.words.context.to_raw()
    }

    fn identity(self) -> Attribute<'c> {
        construct!(self, sys::mlirDisctinctAttrCreate, self.words.unit)
    }

    pub fn expression(self, operations: &str) -> Attribute<'c> {
        self.words.spelled(&format!("#llvm.di_expression<[{operations}]>"))
    }

    pub fn file(self, name: &str, folder: &str) -> Attribute<'c> {
        construct!(self, sys::mlirLLVMDIFileAttrGet, self.context(), name, folder)
    }

    pub fn compile_unit(
        self,
        file: Attribute<'c>,
        producer: &str,
        is_optimized: bool,
        level: DebugLevel,
    ) -> Attribute<'c> {
        let kind = match level {
            DebugLevel::Full => sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindFull,
            DebugLevel::LineTablesOnly => sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindLineTablesOnly,
            DebugLevel::LineDirectivesOnly => sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindDebugDirectivesOnly,
            DebugLevel::None => sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindNone,
        };
        let id = self.identity();
        let index = sys::MlirLLVMDINameTableKind_MlirLLVMDINameTableKindNone;
        construct! {
            self, sys::mlirLLVMDICompileUnitAttrGet, self.context(), id, DW_LANG_FORTRAN95, file, producer, is_optimized,
            kind, index, ABSENT
        }
    }

    /// With no line, it is defined in another file.
    pub fn module(self, unit: Attribute<'c>, name: &str, line: Option<Line<'c>>) -> Attribute<'c> {
        let file = line.map(|line| line.0);
        let number = line.map_or(0, |line| line.1);
        construct!(
            self,
            sys::mlirLLVMDIModuleAttrGet,
            self.context(),
            file,
            unit,
            name,
            ABSENT,
            ABSENT,
            ABSENT,
            number,
            line.is_none()
        )
    }

    pub fn subprogram(self, subprogram: Subprogram<'c, '_>) -> Attribute<'c> {
        let Subprogram { unit, scope, name, symbol, line: (file, line), flags, result, imported_modules } = subprogram;
        let context = self.context();
        let empty = list(&[]);
        let types = list(&[result.unwrap_or_else(|| construct!(self, sys::mlirLLVMDINullTypeAttrGet, context))]);
        let ty: Attribute<'c> =
            construct!(self, sys::mlirLLVMDISubroutineTypeAttrGet, context, DW_CC_NORMAL, 1isize, types.as_ptr());
        // An import names the subprogram that lists it, which MLIR expresses with an identity of its own.
        let cycle = (!imported_modules.is_empty()).then(|| self.identity());
        let import = |module: Attribute<'c>| {
            let this: Attribute<'c> = construct!(self, sys::mlirLLVMDISubprogramAttrGetRecSelf, cycle);
            construct! {
                self, sys::mlirLLVMDIImportedEntityAttrGet, context, DW_TAG_IMPORTED_MODULE, this, module, file, line,
                ABSENT, 0isize, empty.as_ptr()
            }
        };
        let imports = list(&imported_modules.into_iter().map(import).collect::<Vec<_>>());
        construct! {
            self, sys::mlirLLVMDISubprogramAttrGet, context, cycle, false, self.identity(), unit, scope, name, symbol,
            file, line, line, flags, ty, (imports.len() as isize), imports.as_ptr(), 0isize, empty.as_ptr()
        }
    }

    pub fn lexical_block(self, scope: Attribute<'c>, (file, line): Line<'c>, column: u32) -> Attribute<'c> {
        construct!(self, sys::mlirLLVMDILexicalBlockAttrGet, self.context(), scope, file, line, column)
    }

    pub fn included_part(self, scope: Attribute<'c>, file: Attribute<'c>) -> Attribute<'c> {
        construct!(self, sys::mlirLLVMDILexicalBlockFileAttrGet, self.context(), scope, file, 0u32)
    }

    pub fn common_block(self, scope: Attribute<'c>, name: &str, (file, line): Line<'c>) -> Attribute<'c> {
        construct!(self, shim::rflang_di_common_block, scope, name, file, line)
    }

    pub fn local(
        self,
        scope: Attribute<'c>,
        name: &str,
        (file, line): Line<'c>,
        ty: Attribute<'c>,
        argument: u32,
    ) -> Attribute<'c> {
        construct!(
            self,
            sys::mlirLLVMDILocalVariableAttrGet,
            self.context(),
            scope,
            name,
            file,
            line,
            argument,
            0u32,
            ty,
            0i64
        )
    }

    pub fn global(
        self,
        scope: Attribute<'c>,
        name: &str,
        (file, line): Line<'c>,
        ty: Attribute<'c>,
        is_local: bool,
        offset: u64,
    ) -> Attribute<'c> {
        let expression = match offset {
            0 => self.words.spelled("#llvm.di_expression<>"),
            _ => self.expression(&format!("DW_OP_plus_uconst({offset})")),
        };
        construct!(self, shim::rflang_di_global, scope, name, file, line, ty, is_local, expression)
    }

    pub fn basic_type(self, name: &str, size: u64, encoding: u32) -> Attribute<'c> {
        construct!(self, sys::mlirLLVMDIBasicTypeAttrGet, self.context(), DW_TAG_BASE_TYPE, name, (8 * size), encoding)
    }

    fn derived_type(
        self,
        tag: u32,
        name: Option<Attribute<'c>>,
        base: Option<Attribute<'c>>,
        size: u64,
        offset: u64,
    ) -> Attribute<'c> {
        let bits = size.wrapping_mul(8);
        let offset = offset.wrapping_mul(8);
        construct!(
            self,
            sys::mlirLLVMDIDerivedTypeAttrGet,
            self.context(),
            tag,
            name,
            base,
            bits,
            0u32,
            offset,
            NO_ADDRESS_SPACE,
            ABSENT
        )
    }

    pub fn pointer_type(self, target: Option<Attribute<'c>>) -> Attribute<'c> {
        self.derived_type(DW_TAG_POINTER_TYPE, None, target, 8, 0)
    }

    pub fn member(self, name: &str, ty: Attribute<'c>, size: u64, offset: u64) -> Attribute<'c> {
        self.derived_type(DW_TAG_MEMBER, Some(self.words.string(name)), Some(ty), size, offset)
    }

    /// `size_address` and `address` are expressions, for a string whose `size` is not constant.
    pub fn string_type(
        self,
        size: u64,
        size_address: Option<Attribute<'c>>,
        address: Option<Attribute<'c>>,
    ) -> Attribute<'c> {
        construct! {
            self, sys::mlirLLVMDIStringTypeAttrGet, self.context(), DW_TAG_STRING_TYPE, "", size.wrapping_mul(8), 0u32, ABSENT,
            size_address, address, 0u32
        }
    }

    pub fn array_type(
        self,
        element: Attribute<'c>,
        subranges: &[Attribute<'c>],
        indirection: Indirection<'c>,
    ) -> Attribute<'c> {
        let subranges = list(subranges);
        let Indirection { address, is_allocated, is_associated } = indirection;
        construct! {
            self, sys::mlirLLVMDICompositeTypeAttrGet, self.context(), ABSENT, false, DW_TAG_ARRAY_TYPE, ABSENT, ABSENT,
            0u32, ABSENT, element, 0i64, 0u64, 0u64, (subranges.len() as isize), subranges.as_ptr(), address, ABSENT,
            is_allocated, is_associated
        }
    }

    /// With no size, it only declares the name.
    pub fn record_type(self, name: &str, size: Option<u64>, members: &[Attribute<'c>]) -> Attribute<'c> {
        let flags = if size.is_none() { FLAG_FORWARD_DECLARATION } else { 0 };
        let members = list(members);
        construct! {
            self, sys::mlirLLVMDICompositeTypeAttrGet, self.context(), ABSENT, false, DW_TAG_STRUCTURE_TYPE, name, ABSENT,
            0u32, ABSENT, ABSENT, flags, size.unwrap_or(0).wrapping_mul(8), 0u64, (members.len() as isize), members.as_ptr(),
            ABSENT, ABSENT, ABSENT, ABSENT
        }
    }
}
