//! Expressions as analysed, for `-fdebug-unparse`: folded, with kinds and conversions shown, and generic names resolved.

use tree::{
    Argument, ArrayConstructor, Base, BinaryOp, Call, Callee, Constant, DerivedTypeId, Designator, DispatchObject,
    Expr, ExprKind, IntrinsicCall, ListItem, Part, Program, Relation, Scalar, Subscript, Type, UnaryOp,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Equivalence,
    Or,
    And,
    Not,
    Relation,
    Concatenation,
    Sum,
    Product,
    Power,
    Primary,
}

fn operator(op: BinaryOp) -> (&'static str, Precedence) {
    match op {
        BinaryOp::Add => ("+", Precedence::Sum),
        BinaryOp::Subtract => ("-", Precedence::Sum),
        BinaryOp::Multiply => ("*", Precedence::Product),
        BinaryOp::Divide => ("/", Precedence::Product),
        BinaryOp::Power => ("**", Precedence::Power),
        BinaryOp::Concatenate => ("//", Precedence::Concatenation),
        BinaryOp::Compare(Relation::Eq) => ("==", Precedence::Relation),
        BinaryOp::Compare(Relation::Ne) => ("/=", Precedence::Relation),
        BinaryOp::Compare(Relation::Lt) => ("<", Precedence::Relation),
        BinaryOp::Compare(Relation::Le) => ("<=", Precedence::Relation),
        BinaryOp::Compare(Relation::Gt) => (">", Precedence::Relation),
        BinaryOp::Compare(Relation::Ge) => (">=", Precedence::Relation),
        BinaryOp::And => (".AND.", Precedence::And),
        BinaryOp::Or => (".OR.", Precedence::Or),
        BinaryOp::Eqv => (".EQV.", Precedence::Equivalence),
        BinaryOp::Neqv => (".NEQV.", Precedence::Equivalence),
    }
}

fn joined(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(",")
}

pub(crate) struct Printer<'p>(pub &'p Program);

impl Printer<'_> {
    pub fn expr(&self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Designator(designator) => self.designator(designator),
            ExprKind::Parentheses(operand) => format!("({})", self.expr(operand)),
            ExprKind::Convert(operand) => self.conversion(operand, expr.ty),
            ExprKind::Unary(UnaryOp::Negate, operand) => format!("-{}", self.operand(operand, Precedence::Sum, false)),
            ExprKind::Unary(UnaryOp::Not, operand) => format!(".NOT.{}", self.operand(operand, Precedence::Not, false)),
            ExprKind::Binary(op, left, right) => {
                let (spelling, precedence) = operator(*op);
                let groups_to_right = *op == BinaryOp::Power;
                let left = self.operand(left, precedence, !groups_to_right);
                left + spelling + &self.operand(right, precedence, groups_to_right)
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::Intrinsic(call) => self.intrinsic(call),
            ExprKind::ArrayConstructor(constructor) => self.array_constructor(constructor, expr.ty),
            ExprKind::StructureConstructor(values) => {
                self.structure(expr.ty, values.iter().map(|value| value.as_ref().map(|it| self.expr(it))).collect())
            }
            ExprKind::Null(mold) => format!("NULL({})", self.optional(mold.as_deref())),
            ExprKind::Conditional(operands) => {
                let [condition, chosen, otherwise] = operands.each_ref().map(|it| self.expr(it));
                format!("({condition} ? {chosen} : {otherwise})")
            }
            ExprKind::LengthParameter(entity, index) => self.length_parameter(entity.as_deref(), *index),
            ExprKind::Error => "?".to_owned(),
        }
    }

    /// In parentheses unless it binds tighter than its operator, or as tightly on the side to which that groups.
    fn operand(&self, operand: &Expr, outer: Precedence, may_be_equal: bool) -> String {
        let text = self.expr(operand);
        let own = match &operand.kind {
            ExprKind::Binary(op, ..) => operator(*op).1,
            ExprKind::Unary(UnaryOp::Not, _) => Precedence::Not,
            _ if text.starts_with('-') => Precedence::Sum,
            _ => Precedence::Primary,
        };
        if own > outer || own == outer && may_be_equal { text } else { format!("({text})") }
    }

    fn optional(&self, expr: Option<&Expr>) -> String {
        expr.map(|it| self.expr(it)).unwrap_or_default()
    }

    fn conversion(&self, operand: &Expr, ty: Type) -> String {
        let operand = self.expr(operand);
        match ty {
            Type::Integer(kind) => format!("int({operand},kind={kind})"),
            Type::Unsigned(kind) => format!("uint({operand},kind={kind})"),
            Type::Real(kind) => format!("real({operand},kind={kind})"),
            Type::Complex(kind) => format!("cmplx({operand},kind={kind})"),
            Type::Logical(kind) => format!("logical({operand},kind={kind})"),
            _ => operand,
        }
    }

    fn constant(&self, constant: &Constant) -> String {
        if let Some(value) = constant.as_scalar() {
            return self.element(constant, value);
        }
        let elements = joined(constant.elements.iter().map(|value| self.element(constant, value)));
        let values = format!("[{}::{elements}]", self.type_spec(constant.ty, Some(constant.length.to_string())));
        match &constant.dimensions[..] {
            [_] => values,
            all => format!("reshape({values},shape=[{}])", joined(all.iter().map(|it| it.extent.to_string()))),
        }
    }

    fn element(&self, whole: &Constant, value: &Scalar) -> String {
        let Scalar::Structure(values) = value else { return self.scalar(whole.ty, value) };
        let components = values.iter().map(|value| value.as_ref().map(|it| self.constant(it)));
        self.structure(whole.ty, components.chain(whole.parameters.iter().map(|it| Some(it.to_string()))).collect())
    }

    fn scalar(&self, ty: Type, value: &Scalar) -> String {
        match (value, ty.kind()) {
            (Scalar::Integer(value), Some(kind)) => format!("{value}_{kind}"),
            (Scalar::Real(_), _) => with_points(fold::text::scalar(ty, value)),
            (Scalar::Complex(re, im), Some(kind)) => {
                format!("({})", joined([re, im].map(|part| self.scalar(Type::Real(kind), &Scalar::Real(*part)))))
            }
            (Scalar::Null, _) => "NULL()".to_owned(),
            (Scalar::Target(designator), _) => self.designator(designator),
            (Scalar::Procedure(procedure), _) => self.0[*procedure].name.to_string(),
            _ => fold::text::scalar(ty, value),
        }
    }

    fn type_spec(&self, ty: Type, length: Option<String>) -> String {
        match (ty, length) {
            (Type::Character(kind), Some(length)) => format!("CHARACTER(KIND={kind},LEN={length})"),
            (Type::Derived(id), _) => self.0[id].name.to_string(),
            _ => fold::text::type_name(self.0, ty),
        }
    }

    /// `values` has one for each component, and then those of the length parameters.
    fn structure(&self, ty: Type, values: Vec<Option<String>>) -> String {
        let Some(id) = ty.derived() else { return "?".to_owned() };
        let derived = &self.0[id];
        let (components, lengths) = values.split_at(derived.components.len().min(values.len()));
        let named = |symbols: &[tree::SymbolId], values: &[Option<String>]| -> Vec<String> {
            let pairs = symbols.iter().zip(values);
            pairs.filter_map(|(&symbol, value)| Some(format!("{}={}", self.0[symbol].name, value.as_ref()?))).collect()
        };
        let kinds = derived.kind_parameters.iter().map(|(name, value)| format!("{name}={value}"));
        let parameters = joined(kinds.chain(named(&derived.length_parameters, lengths)));
        let parameters = if parameters.is_empty() { parameters } else { format!("({parameters})") };
        format!("{}{parameters}({})", derived.name, joined(named(&derived.components, components)))
    }

    fn length_parameter(&self, entity: Option<&Expr>, index: usize) -> String {
        let name = |id: DerivedTypeId| Some(&self.0[*self.0[id].length_parameters.get(index)?].name);
        match entity.and_then(|entity| Some((entity, name(entity.ty.derived()?)?))) {
            Some((entity, name)) => format!("{}%{name}", self.expr(entity)),
            None => "?".to_owned(),
        }
    }

    fn designator(&self, designator: &Designator) -> String {
        let mut text = match &designator.base {
            Base::Symbol(symbol) => self.0[*symbol].name.to_string(),
            Base::Constant(constant) => self.constant(constant),
        };
        for part in &designator.parts {
            text += &match part {
                Part::Component(component) => format!("%{}", self.0[*component].name),
                Part::Subscripts(subscripts) => format!("({})", joined(subscripts.iter().map(|it| self.subscript(it)))),
                Part::Substring { start, end } => {
                    format!("({}:{})", self.optional(start.as_deref()), self.optional(end.as_deref()))
                }
                Part::Re => "%RE".to_owned(),
                Part::Im => "%IM".to_owned(),
                Part::ImageSelector { cosubscripts, team, stat, notify } => {
                    let team = team.iter().map(|it| match it.ty {
                        Type::Integer(_) => format!("TEAM_NUMBER={}", self.expr(it)),
                        _ => format!("TEAM={}", self.expr(it)),
                    });
                    let stat = stat.iter().map(|it| format!("STAT={}", self.expr(it)));
                    let notify = notify.iter().map(|it| format!("NOTIFY={}", self.expr(it)));
                    format!(
                        "[{}]",
                        joined(cosubscripts.iter().map(|it| self.expr(it)).chain(team).chain(stat).chain(notify))
                    )
                }
            };
        }
        text
    }

    fn subscript(&self, subscript: &Subscript) -> String {
        match subscript {
            Subscript::Scalar(index) | Subscript::Vector(index) => self.expr(index),
            Subscript::Triplet { lower, upper, stride } => {
                let stride = stride.as_ref().map(|it| format!(":{}", self.expr(it))).unwrap_or_default();
                format!("{}:{}{stride}", self.optional(lower.as_deref()), self.optional(upper.as_deref()))
            }
        }
    }

    pub fn call(&self, call: &Call) -> String {
        let mut passed = None;
        let callee = match &call.callee {
            Callee::Procedure(procedure) => {
                let component =
                    procedure.as_designator().filter(|it| !it.parts.is_empty()).and_then(Designator::whole_symbol);
                passed = component.and_then(|it| self.0[it].as_procedure()?.pass);
                self.expr(procedure)
            }
            Callee::Binding { object, index } => {
                let object = match object {
                    DispatchObject::Passed(position) => call.args[*passed.insert(*position)].as_expr(),
                    DispatchObject::Unpassed(object) => Some(object),
                };
                let binding = object.and_then(|it| self.0[it.ty.derived()?].bindings.get(*index));
                format!("{}%{}", self.optional(object), binding.map_or("?", |it| &it.name))
            }
        };
        let dummies = &self.0[call.characteristics].dummies;
        let arguments = call.args.iter().enumerate().filter(|(position, _)| Some(*position) != passed);
        let arguments = arguments.map(|(position, argument)| {
            let keyword = match dummies.get(position) {
                Some(tree::Dummy::Entity(dummy)) => &*self.0[*dummy].name,
                _ => "",
            };
            (keyword, self.argument(argument))
        });
        format!("{callee}({})", argument_list(arguments))
    }

    fn argument(&self, argument: &Argument) -> Option<String> {
        match argument {
            Argument::Expr(expr) => Some(self.expr(expr)),
            Argument::ByValue(expr) => Some(format!("%VAL({})", self.expr(expr))),
            Argument::ByReference(expr) => Some(format!("%REF({})", self.expr(expr))),
            Argument::AlternateReturn(label) => Some(format!("*{}", label.0)),
            Argument::Absent => None,
        }
    }

    fn intrinsic(&self, call: &IntrinsicCall) -> String {
        let signature = call.id.signature();
        let arguments = call.args.iter().enumerate().map(|(position, argument)| {
            (signature.dummies.get(position).map_or("", |it| it.name), argument.as_ref().map(|it| self.expr(it)))
        });
        format!("{}({})", signature.name, argument_list(arguments))
    }

    fn array_constructor(&self, constructor: &ArrayConstructor, ty: Type) -> String {
        let length = constructor.length.as_ref().map(|it| self.expr(it));
        match (ty, &length) {
            (Type::Character(_), None) => format!("[{}]", self.items(&constructor.items)),
            _ => format!("[{}::{}]", self.type_spec(ty, length), self.items(&constructor.items)),
        }
    }

    fn items(&self, items: &[ListItem<Expr>]) -> String {
        joined(items.iter().map(|item| match item {
            ListItem::Single(value) => self.expr(value),
            ListItem::ImpliedDo(control, items) => {
                let bounds = [&control.start, &control.end].into_iter().chain(&control.step).map(|it| self.expr(it));
                format!("({},{}={})", self.items(items), self.0[control.variable].name, joined(bounds))
            }
        }))
    }
}

/// Those that follow an absent argument have their keywords.
fn argument_list<'k>(arguments: impl Iterator<Item = (&'k str, Option<String>)>) -> String {
    let mut follows_gap = false;
    joined(arguments.filter_map(|(keyword, value)| {
        follows_gap |= value.is_none();
        value.map(|value| if follows_gap && !keyword.is_empty() { format!("{keyword}={value}") } else { value })
    }))
}

/// flang's spelling of a real literal: always a point, no exponent of zero, and no parentheses for a sign.
fn with_points(literal: String) -> String {
    let Some((number, kind)) = literal.trim_matches(['(', ')']).rsplit_once('_') else { return literal };
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let point = if digits.contains('.') { "" } else { "." };
    if exponent == "0" { format!("{digits}{point}_{kind}") } else { format!("{digits}{point}e{exponent}_{kind}") }
}
