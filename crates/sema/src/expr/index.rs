//! The indexes of array constructors, FORALL, DO CONCURRENT and OpenMP iterators.

use syntax::ast;
use tree::{Attributes, DeclaredType, Expr, LoopControl, Object, Shape, Type};

use super::Expressions;
use crate::wording::describe_type;

/// The start, end and step of a loop.
pub(crate) type Limits = (Expr, Expr, Option<Expr>);

impl Expressions<'_> {
    /// The type of an index of FORALL, DO CONCURRENT or an array constructor.
    pub fn index_type(&mut self, spec: Option<&ast::TypeSpec>, name: &ast::Name) -> Type {
        let ty = match spec {
            Some(spec) => self.type_spec(spec).base,
            None => self.resolver().type_of_name(name).base,
        };
        if matches!(ty, Type::Integer(_) | Type::Error) {
            return ty;
        }
        self.env
            .invalid(
                name.span,
                format!("the index '{name}' must be an integer, not {}", describe_type(self.env.program, ty)),
            )
            .ty
    }

    pub fn index_limits(&mut self, bounds: &ast::LoopBounds, ty: Type) -> Limits {
        let mut limit = |written: &ast::Expr| {
            let limit = self.integer_expr(written, "a limit of an index");
            self.assignment_conversion(limit, ty)
        };
        let start = limit(&bounds.start);
        let end = limit(&bounds.end);
        let step = bounds.step.as_ref().map(limit);
        match step {
            Some(step) if step.as_i64() == Some(0) => {
                (start, end, Some(self.env.invalid(step.span, "a step cannot be zero")))
            }
            step => (start, end, step),
        }
    }

    /// Declares an index in the current `Construct` scope.
    pub fn declare_index(&mut self, name: &ast::Name, ty: Type, (start, end, step): Limits) -> LoopControl {
        let object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
        LoopControl { variable: self.env.declare_construct_entity(name, object, Attributes::empty()), start, end, step }
    }
}
