//! Source locations, for line tables and for remarks.

#![allow(unsafe_code, reason = "melior does not wrap the attributes of debug information")]

use melior::Context;
use melior::ir::attribute::StringAttribute;
use melior::ir::{Attribute, AttributeLike, Location};
use mlir_sys::{self as sys, MlirAttribute};

use crate::{DebugLevel, OptLevel, Options, forward};

const DW_LANG_FORTRAN95: u32 = 0x0e;
const DW_CC_NORMAL: u32 = 1;
const SUBPROGRAM_IS_LOCAL: u64 = 4;
const SUBPROGRAM_IS_DEFINITION: u64 = 8;
const SUBPROGRAM_IS_OPTIMIZED: u64 = 16;
const ABSENT: MlirAttribute = MlirAttribute { ptr: std::ptr::null() };

pub struct DebugInfo<'c> {
    context: &'c Context,
    /// The name and the description of each of the module's files.
    files: Vec<(String, MlirAttribute)>,
    /// Absent if the locations are only for MLIR's own use.
    compile_unit: Option<MlirAttribute>,
    is_optimized: bool,
}

/// The function that locations lie in.
#[derive(Clone, Copy)]
pub struct Scope {
    subprogram: Option<MlirAttribute>,
    file: u32,
}

fn string(context: &Context, text: &str) -> MlirAttribute {
    StringAttribute::new(context, text).to_raw()
}

fn identity(context: &Context) -> MlirAttribute {
    // SAFETY: the attribute that it refers to is alive.
    unsafe { sys::mlirDisctinctAttrCreate(Attribute::unit(context).to_raw()) }
}

impl<'c> DebugInfo<'c> {
    /// Gives `None` if nothing would read the locations.
    pub fn new(context: &'c Context, module: &ir::Module, options: &Options) -> Option<Self> {
        let remarks = &options.remarks;
        let has_remarks = remarks.passed.is_some() || remarks.missed.is_some() || remarks.analysis.is_some();
        let kind = match options.debug.level {
            DebugLevel::Full => Some(sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindFull),
            DebugLevel::LineTablesOnly => Some(sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindLineTablesOnly),
            DebugLevel::LineDirectivesOnly => {
                Some(sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindDebugDirectivesOnly)
            }
            DebugLevel::None if has_remarks => Some(sys::MlirLLVMDIEmissionKind_MlirLLVMDIEmissionKindNone),
            DebugLevel::None if forward::has_mlir_options() => None,
            DebugLevel::None => return None,
        };
        let folder = string(context, &std::env::current_dir().unwrap_or_default().to_string_lossy());
        // SAFETY: both are string attributes of this context.
        let describe =
            |name: &str| unsafe { sys::mlirLLVMDIFileAttrGet(context.to_raw(), string(context, name), folder) };
        let mut files: Vec<_> = module.files.iter().map(|name| (name.clone(), describe(name))).collect();
        files.push((module.name.clone(), describe(&module.name)));

        let is_optimized = options.level != OptLevel::O0;
        // SAFETY: each attribute is of the kind that its parameter takes; the last is optional.
        let compile_unit = kind.map(|kind| unsafe {
            sys::mlirLLVMDICompileUnitAttrGet(
                context.to_raw(),
                identity(context),
                DW_LANG_FORTRAN95,
                describe(&module.name),
                string(context, &options.debug.producer),
                is_optimized,
                kind,
                sys::MlirLLVMDINameTableKind_MlirLLVMDINameTableKindNone,
                ABSENT,
            )
        });
        Some(DebugInfo { context, files, compile_unit, is_optimized })
    }

    /// The scope of a function's instructions, and the location of the function itself.
    pub fn function(&self, function: &ir::Function, symbol: &str) -> (Scope, Location<'c>) {
        let (context, ir::Location { file, line, .. }) = (self.context, function.location);
        let flags = SUBPROGRAM_IS_DEFINITION
            | if self.is_optimized { SUBPROGRAM_IS_OPTIMIZED } else { 0 }
            | if function.linkage == ir::Linkage::Internal { SUBPROGRAM_IS_LOCAL } else { 0 };
        let description = self.files[file as usize].1;
        // SAFETY: each attribute is of the kind that its parameter takes, or is optional, and the lists are empty.
        let subprogram = self.compile_unit.map(|unit| unsafe {
            sys::mlirLLVMDISubprogramAttrGet(
                context.to_raw(),
                ABSENT,
                false,
                identity(context),
                unit,
                description,
                string(context, &function.source_name),
                string(context, symbol),
                description,
                line,
                line,
                flags,
                sys::mlirLLVMDISubroutineTypeAttrGet(context.to_raw(), DW_CC_NORMAL, 0, std::ptr::null()),
                0,
                std::ptr::null(),
                0,
                std::ptr::null(),
            )
        });
        (Scope { subprogram, file }, self.within(subprogram, function.location))
    }

    pub fn location(&self, scope: Scope, location: ir::Location) -> Location<'c> {
        if location.line == 0 {
            return self.within(None, ir::Location { file: scope.file, ..location });
        }
        let description = self.files[location.file as usize].1;
        // SAFETY: the attributes are a scope and a file of this context.
        let included = scope.subprogram.filter(|_| location.file != scope.file).map(|subprogram| unsafe {
            sys::mlirLLVMDILexicalBlockFileAttrGet(self.context.to_raw(), subprogram, description, 0)
        });
        self.within(included, location)
    }

    fn within(&self, scope: Option<MlirAttribute>, ir::Location { file, line, column }: ir::Location) -> Location<'c> {
        let location = Location::new(self.context, &self.files[file as usize].0, line as usize, column as usize);
        // SAFETY: the scope is an attribute of this context.
        scope
            .map_or(location, |scope| Location::fused(self.context, &[location], unsafe { Attribute::from_raw(scope) }))
    }
}
