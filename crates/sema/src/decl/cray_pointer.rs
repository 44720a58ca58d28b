//! The POINTER statement of Cray Fortran.

use source::Span;
use syntax::ast;
use tree::{DeclaredType, Facts, SymbolId, Type};

use super::Declarations;

impl Declarations<'_, '_> {
    pub(super) fn cray_pointer_statement(&mut self, pairs: &[(ast::Name, ast::Entity)]) {
        for (name, pointee) in pairs {
            let pointer = self.local_entity(name);
            match self.env.program[pointer].as_object_mut() {
                Some(object) if object.ty.base == Type::None => object.ty = DeclaredType::plain(Type::Integer(8)),
                object => {
                    let ty = object.map_or(Type::Procedure, |object| object.ty.base);
                    self.check_cray_pointer_type(pointer, ty, name.span);
                }
            }
            self.env.program[pointer].facts |= Facts::VARIABLE | Facts::CRAY_POINTER;
            let symbol = self.shaped_entity(pointee);
            self.env.program[symbol].facts |= Facts::CRAY_POINTEE;
            if self.env.program[symbol].cray_pointer.is_none() && symbol != pointer {
                self.env.program[symbol].cray_pointer = Some(pointer);
            } else {
                self.env.error(pointee.name.span, format!("'{}' already has a Cray pointer", pointee.name));
            }
        }
    }

    pub(super) fn check_cray_pointer_type(&mut self, pointer: SymbolId, ty: Type, span: Span) -> bool {
        let is_address = matches!(ty, Type::Integer(8) | Type::Error);
        if !is_address {
            self.env
                .error(span, format!("the Cray pointer '{}' must be an INTEGER(8)", self.env.program[pointer].name));
        }
        is_address
    }
}
