//! What the bounds and lengths in a declaration may refer to (F2018 10.1.11).

use source::Span;
use tree::intrinsic::Intrinsic;
use tree::{Attributes, Base, Callee, Expr, ExprKind, Facts, ProcedureKind, ScopeKind, SymbolId};

use super::Constraints;

/// What an expression needs of a variable. One that is only inquired about need have no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Need {
    Value,
    Inquiry,
}

impl Constraints<'_> {
    pub fn check_specification_exprs(&mut self, symbol: SymbolId) {
        let Some(object) = self.program[symbol].as_object().filter(|_| self.program[symbol].cray_pointer.is_none())
        else {
            return;
        };
        let problem =
            object.specification_expressions().into_iter().find_map(|it| self.restriction(it, symbol, Need::Value));
        if let Some((span, problem)) = problem {
            self.error(span, problem);
            self.mark_invalid(symbol);
        }
    }

    /// The first thing that keeps an expression from specifying `declared`.
    fn restriction(&self, expr: &Expr, declared: SymbolId, need: Need) -> Option<(Span, String)> {
        let mut of_operands = Need::Value;
        let problem = match &expr.kind {
            ExprKind::Designator(designator) => match designator.base {
                Base::Symbol(symbol) => self.variable_restriction(symbol, declared, need),
                Base::Constant(_) => None,
            },
            ExprKind::Call(call) => {
                let callee =
                    if let Callee::Procedure(callee) = &call.callee { self.program.whole_symbol(callee) } else { None };
                let callee = callee.map(|symbol| &self.program[symbol]);
                let name = callee.map_or_else(|| "the function".to_owned(), |callee| format!("'{}'", callee.name));
                match callee.and_then(|callee| callee.as_procedure()).map(|procedure| &procedure.kind) {
                    Some(ProcedureKind::StatementFunction(_)) => Some(format!("{name} is a statement function")),
                    _ if !self.program[call.characteristics].is_pure => Some(format!("{name} is not known to be pure")),
                    _ => None,
                }
            }
            ExprKind::Intrinsic(call) => {
                if call.id == Intrinsic::Present {
                    return None;
                }
                of_operands = if call.id.is_inquiry() { Need::Inquiry } else { Need::Value };
                None
            }
            ExprKind::LengthParameter(..) => {
                of_operands = Need::Inquiry;
                None
            }
            _ => None,
        };
        let mut found = problem.map(|problem| (expr.span, format!("{problem}, so a bound or a length cannot use it")));
        expr.for_each_operand(&mut |operand| {
            found = found.take().or_else(|| self.restriction(operand, declared, of_operands));
        });
        found
    }

    fn variable_restriction(&self, symbol: SymbolId, declared: SymbolId, need: Need) -> Option<String> {
        let entity = &self.program[symbol];
        let scope = self.program[declared].scope;
        let is_in_procedure =
            matches!(self.program[scope].kind, ScopeKind::Subprogram | ScopeKind::InterfaceBody | ScopeKind::Block);
        let what = match () {
            _ if self.program[scope].kind == ScopeKind::DerivedType => {
                let is_variable =
                    self.program[entity.scope].kind != ScopeKind::Construct && !entity.is(Facts::TYPE_PARAMETER);
                (is_variable && entity.as_object().is_some()).then_some("is a variable outside the type")?
            }
            _ if entity.scope != scope || entity.as_object().is_none() || !is_in_procedure => return None,

            _ if symbol == declared => "is what is being declared",
            _ if entity.has(Attributes::OPTIONAL) => "is an OPTIONAL dummy argument",
            _ if need == Need::Inquiry => return None,
            _ if entity.is_intent_out() => "is an INTENT(OUT) dummy argument",
            _ if entity.has(Attributes::DUMMY) || self.env.has_static_storage(symbol) => return None,
            _ => "is a local variable",
        };
        Some(format!("'{}' {what}", entity.name))
    }
}
