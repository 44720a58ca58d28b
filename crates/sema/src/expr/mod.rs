//! Expressions and designators.
#![allow(unused_variables, clippy::todo)]

use source::Span;
use syntax::ast;

use crate::checker::Checker;
use crate::tree::{Block, Expr, Label, LoopControl, SymbolId, Type};

/// What a statement does with a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelUse {
    Branch,
    Format,
}

/// After an error, each of these gives an expression of the type `Error`.
impl Checker<'_> {
    /// A folded data value or variable: no procedure, NULL(), BOZ, assumed-rank or whole assumed-size array.
    pub(crate) fn expr(&mut self, expr: &ast::Expr) -> Expr { todo!() }
    /// Anything that may be an actual argument, a pointer target or a DATA value. Hollerith comes as characters.
    pub(crate) fn any_expr(&mut self, expr: &ast::Expr) -> Expr { todo!() }
    /// A scalar integer of any kind. `what` starts the message: "a bound".
    pub(crate) fn integer_expr(&mut self, expr: &ast::Expr, what: &str) -> Expr { todo!() }
    pub(crate) fn logical_expr(&mut self, expr: &ast::Expr, what: &str) -> Expr { todo!() }
    pub(crate) fn constant_integer(&mut self, expr: &ast::Expr, what: &str) -> Option<i64> { todo!() }
    /// A value converted to `ty` as intrinsic assignment does, BOZ and Hollerith included. Its length is unchanged.
    pub(crate) fn expr_as(&mut self, expr: &ast::Expr, ty: Type) -> Expr { todo!() }
    /// The same for a value that is already analysed.
    pub(crate) fn assignment_conversion(&mut self, value: Expr, ty: Type) -> Expr { todo!() }
    /// A designator that is left unfolded, for DATA, EQUIVALENCE and initial targets. Its name is a variable.
    pub(crate) fn designator(&mut self, expr: &ast::Expr) -> Expr { todo!() }
    /// A variable that the statement defines, checked to be definable.
    pub(crate) fn variable(&mut self, expr: &ast::Expr) -> Expr { todo!() }
    /// Reports why an expression may not be defined here.
    pub(crate) fn check_definable(&mut self, variable: &Expr) -> bool { todo!() }
    /// A designator that is no part of a constant, or a reference to a function with a data pointer result.
    pub(crate) fn is_variable(&self, expr: &Expr) -> bool { todo!() }
    /// The whole of an object or a procedure; the value of a named constant.
    pub(crate) fn symbol_expr(&mut self, symbol: SymbolId, span: Span) -> Expr { todo!() }
    /// Checks `pointer => target`, also for an initialization. `pointer` is a variable or a component.
    pub(crate) fn check_pointer_target(&mut self, pointer: SymbolId, target: &Expr) -> bool { todo!() }
    /// Whether two derived types are the same one, SEQUENCE and BIND(C) types by their structure.
    pub(crate) fn is_same_type(&self, first: crate::tree::DerivedTypeId, second: crate::tree::DerivedTypeId) -> bool { todo!() }
    /// Whether an entity of the type `declared` is type compatible with one of the type `actual`, kinds included.
    pub(crate) fn is_type_compatible(&self, declared: Type, actual: Type) -> bool { todo!() }
    /// How two explicit interfaces differ, ignoring the type of the argument at `passed`: "argument 2 differs in rank".
    pub(crate) fn characteristics_difference(&self, expected: crate::tree::CharacteristicsId, actual: crate::tree::CharacteristicsId, passed: Option<usize>) -> Option<String> { todo!() }
    /// Analyses `variable = start, end, step` and then `body`, in which the variable may not be defined.
    pub(crate) fn do_loop<T>(&mut self, bounds: &ast::LoopBounds, body: impl FnOnce(&mut Self) -> T) -> (LoopControl, T) { todo!() }
    /// Notes a reference to a label, which is checked at the end of the subprogram.
    pub(crate) fn label(&mut self, label: ast::Label, usage: LabelUse) -> Label { todo!() }
    /// Whether the current subprogram is pure.
    pub(crate) fn in_pure_procedure(&self) -> bool { todo!() }
    pub(crate) fn in_do_concurrent(&self) -> bool { todo!() }
    /// The execution part of the current unit with its END, and all its labels (the specification part's too).
    pub(crate) fn execution_part(&mut self, body: &ast::Body) -> Block { todo!() }
}

impl Expr {
    pub fn error(span: Span) -> Expr {
        Expr { kind: crate::tree::ExprKind::Error, ty: Type::Error, rank: 0, span }
    }

    pub fn is_error(&self) -> bool {
        self.ty == Type::Error
    }
}
