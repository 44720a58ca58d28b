//! The symbols of procedures, and of the routines that are generated for each derived type.

use ir::{Param, Returns, Signature, SymbolKind};
use tree::{DerivedTypeId, ProcedureKind, SymbolId};

use super::{ModuleBuilder, TypePart};

/// `parameters` is the address of the length parameters of the object, or null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Routine {
    /// `(object, parameters)`
    Initialize,
    /// `(object, parameters)`
    Duplicate,
    /// `(to, parameters, from)`. The two are the same object or do not overlap.
    Assign,
    /// `(descriptor, finalize)`: all that ends the life of an entity of any rank.
    Destroy,
    /// `(object, parameters, finalize)`: destroys the components, apart from a parent that has a final subroutine.
    Release,
    /// `(parameters)`: returns the bytes in an object, or zero for null.
    Size,
}

impl Routine {
    fn name(self) -> &'static str {
        match self {
            Routine::Initialize => "initialize",
            Routine::Duplicate => "duplicate",
            Routine::Assign => "assign",
            Routine::Destroy => "destroy",
            Routine::Release => "release",
            Routine::Size => "size",
        }
    }

    pub fn signature(self) -> Signature {
        let params: &[ir::Type] = match self {
            Routine::Initialize => &[ir::Type::Ptr, ir::Type::Ptr],
            Routine::Duplicate => &[ir::Type::Ptr, ir::Type::Ptr, ir::Type::I64],
            Routine::Assign => &[ir::Type::Ptr, ir::Type::Ptr, ir::Type::Ptr],
            Routine::Destroy => &[ir::Type::Ptr, ir::Type::I32],
            Routine::Release => &[ir::Type::Ptr, ir::Type::Ptr, ir::Type::I32],
            Routine::Size => &[ir::Type::Ptr],
        };
        let returns = if self == Routine::Size { Returns::Scalar(ir::Type::I64) } else { Returns::Nothing };
        Signature { params: params.iter().map(|&ty| Param::scalar(ty)).collect(), returns }
    }
}

impl ModuleBuilder<'_> {
    /// The symbol of a procedure that is not a dummy procedure or a pointer.
    pub fn procedure_symbol(&mut self, id: SymbolId) -> ir::SymbolId {
        let name = self.procedure_name(id);
        if let Some(index) = self.module.symbols.get_index_of(&name) {
            return ir::SymbolId(index as u32);
        }
        let procedure = self.program[id].as_procedure().expect("a procedure");
        if matches!(procedure.kind, ProcedureKind::SpecificIntrinsic(_)) {
            self.state.wanted_wrappers.push(id);
        }
        let signature = self.procedure_signature(id);
        let signature = self.module.intern_signature(signature);
        self.module.declare(&name, SymbolKind::Function(signature))
    }

    pub fn routine_name(&self, id: DerivedTypeId, routine: Routine) -> String {
        // The linker must not put those of an unchecked file in their place.
        let crate::Checks { undefined, memory, .. } = self.options.checks;
        let variant =
            [(undefined, ".watched"), (memory, ".guarded")].map(|(is_on, word)| if is_on { word } else { "" });
        format!("{}.{}{}", self.type_name(id), routine.name(), variant.concat())
    }

    pub fn routine_symbol(&mut self, id: DerivedTypeId, routine: Routine) -> ir::SymbolId {
        let name = self.routine_name(id, routine);
        let signature = self.module.intern_signature(routine.signature());
        let symbol = self.module.declare(&name, SymbolKind::Function(signature));
        if self.state.requested.insert(name) {
            self.state.wanted_for_types.push((id, TypePart::Routine(routine)));
        }
        symbol
    }
}
