//! Values of enum types and of enumeration types. Each is held as a structure of one integer, its ordinal.

use source::Span;
use tree::intrinsic::{Intrinsic, Named};
use tree::{Constant, Enumeration, Expr, ExprKind, IntrinsicCall, Scalar, Type};

use super::Expressions;
use super::call::Actual;

impl Expressions<'_> {
    /// The integers of a value of such a type, and any other value as it is.
    pub fn ordinal(&mut self, value: Expr) -> Expr {
        if self.env.program.enumeration(value.ty).is_none() {
            return value;
        }
        let value = self.require_value(value);
        if value.is_error() {
            return value;
        }
        let (rank, span) = (value.rank, value.span);
        let call = IntrinsicCall { id: Intrinsic::Ordinal, args: vec![Some(value)] };
        let ordinal = self.env.folded(ExprKind::Intrinsic(call), Enumeration::ORDINAL, rank, span);
        self.env.converted(ordinal, Enumeration::ORDINAL)
    }

    /// Whether a value of one type may be compared with or assigned to one of the other, which is such a type. An enum
    /// type goes with integers too, since its enumerators are integers.
    pub fn goes_with_enumeration(&self, ty: Type, enumeration: Type) -> bool {
        match self.env.program.enumeration(enumeration) {
            Some(Enumeration::Interoperable) if matches!(ty, Type::Integer(_)) => true,
            Some(_) => self.env.program.is_same_type(ty, enumeration),
            None => false,
        }
    }

    /// The values of the type that have these ordinals.
    pub(super) fn with_ordinal(&mut self, ordinal: Expr, ty: Type) -> Expr {
        let held = ty.derived().map_or(Type::Error, |id| self.env.program.ordinal_type(id));
        let ordinal = self.env.converted(ordinal, held);
        let (rank, span) = (ordinal.rank, ordinal.span);
        match ordinal.as_constant() {
            Some(constant) => {
                let values =
                    constant.elements.iter().map(|it| Scalar::with_ordinal_of(held, it.as_integer().unwrap_or(0)));
                Expr::constant(Constant { ty, elements: values.collect(), ..constant.clone() }, span)
            }
            None if rank == 0 => self.env.folded(ExprKind::StructureConstructor(vec![Some(ordinal)]), ty, 0, span),
            None => {
                let call = IntrinsicCall { id: Intrinsic::WithOrdinal, args: vec![Some(ordinal)] };
                Expr { kind: ExprKind::Intrinsic(call), ty, rank, span }
            }
        }
    }

    pub(super) fn enumeration_constructor(&mut self, ty: Type, mut actuals: Vec<Actual>, span: Span) -> Expr {
        let only = actuals.pop().filter(|it| actuals.is_empty() && it.keyword.is_none()).and_then(Actual::into_expr);
        let Some(mut ordinal) = only else { return self.env.invalid(span, "this constructor takes one integer") };
        let enumeration = self.env.program.enumeration(ty);
        if ordinal.ty == Type::Boz && enumeration == Some(Enumeration::Interoperable) {
            ordinal = self.env.converted(ordinal, Enumeration::ORDINAL);
        }
        let ordinal = self.require_value(ordinal);
        let ordinal = self.scalar_or_vector(ordinal, false, "the value in this constructor");
        match (enumeration, ordinal.as_i64()) {
            _ if ordinal.is_error() => ordinal,
            (Some(Enumeration::Ordered { count }), Some(value)) if !(1..=count).contains(&value) => {
                self.env.invalid(ordinal.span, format!("the type has the ordinals 1 to {count}, not {value}"))
            }
            _ => Expr { span, ..self.with_ordinal(ordinal, ty) },
        }
    }

    /// INT and HUGE take these types too. Gives the result of HUGE, and changes the argument of INT.
    pub(super) fn intrinsic_of_enumeration(
        &mut self,
        named: Named,
        actuals: &mut [fold::reference::Actual],
        span: Span,
    ) -> Option<Expr> {
        let argument = actuals.iter_mut().find(|it| it.keyword.as_deref() != Some("kind"))?;
        let ty = argument.value.ty;
        match (named.name(), self.env.program.enumeration(ty)?) {
            ("int", _) => argument.value = self.ordinal(argument.value.clone()),
            ("huge", Enumeration::Ordered { count }) if actuals.len() == 1 => {
                return Some(Expr::constant(Constant::scalar(ty, Scalar::with_ordinal(count.into())), span));
            }
            _ => {}
        }
        None
    }
}
