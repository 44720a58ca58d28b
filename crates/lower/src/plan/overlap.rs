//! Whether defining a variable can change the value of an expression. Every need for a temporary is decided here.

use rustc_hash::FxHashMap;
use tree::intrinsic::Intrinsic;
use tree::{
    Attributes, Base, Call, Callee, Designator, Expr, ExprKind, Facts, Part, ProcedureKind, Subscript, SymbolId, Type,
};

use crate::query::{
    self, is_less, is_same, is_same_optional, is_same_part, is_same_subscript, split_offset, stored_type,
};

/// Answers questions about overlap at one point of a procedure.
pub(crate) struct Overlaps<'q> {
    pub program: &'q tree::Program,
    /// The associate names there, with the variable that each stands for.
    pub selectors: &'q FxHashMap<SymbolId, Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlap {
    None,
    /// Each element is the corresponding one of the other variable, or is no part of it.
    Corresponding,
    Unknown,
}

/// How the elements of a variable are defined, while an expression is being used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Each right after the corresponding element of the expression has been computed.
    InStep,
    Any,
}

/// The whole variable that a variable is part of.
#[derive(Clone, Copy)]
struct Root {
    symbol: Option<SymbolId>,
    through_pointer: bool,
    is_target: bool,
    is_cray_pointee: bool,
    /// The variable is in a field of a union, so it may overlap one of another type.
    through_union: bool,
}

/// The least and the greatest index that a subscript may select, where they are written.
fn limits(subscript: &Subscript) -> (Option<&Expr>, Option<&Expr>) {
    match subscript {
        Subscript::Scalar(index) => (Some(index), Some(index)),
        Subscript::Triplet { lower, upper, stride } => {
            match stride.as_ref().map_or(Some(1), |stride| stride.as_i64()) {
                Some(1..) => (lower.as_deref(), upper.as_deref()),
                Some(_) => (upper.as_deref(), lower.as_deref()),
                None => (None, None),
            }
        }
        Subscript::Vector(_) => (None, None),
    }
}

fn subscript_overlap(a: &[Subscript], b: &[Subscript]) -> Overlap {
    let are_apart = |(a, b)| is_less(limits(a).1, limits(b).0) || is_less(limits(b).1, limits(a).0);
    let correspond = |(a, b): (&Subscript, &Subscript)| {
        matches!((a, b), (Subscript::Scalar(_), Subscript::Scalar(_))) || is_same_subscript(a, b)
    };
    match () {
        () if a.iter().zip(b).any(are_apart) => Overlap::None,
        () if a.iter().zip(b).all(correspond) => Overlap::Corresponding,
        () => Overlap::Unknown,
    }
}

/// How far one section of an array lies ahead of another in their last dimension, if that is a constant.
pub(crate) fn shift_between(section: &Expr, other: &Expr) -> Option<i64> {
    let (a, b) = section.as_designator().zip(other.as_designator())?;
    let ((Part::Subscripts(first), path), (Part::Subscripts(second), other_path)) =
        a.parts.split_last().zip(b.parts.split_last())?
    else {
        return None;
    };
    let is_one_array = matches!((&a.base, &b.base), (Base::Symbol(a), Base::Symbol(b)) if a == b)
        && path.len() == other_path.len()
        && path.iter().zip(other_path).all(|(a, b)| is_same_part(a, b));
    if !is_one_array || first.iter().chain(second).any(|subscript| matches!(subscript, Subscript::Vector(_))) {
        return None;
    }
    let is_scalar = |subscript: &Subscript| matches!(subscript, Subscript::Scalar(_));
    let (Subscript::Triplet { lower, stride, .. }, Subscript::Triplet { lower: other, stride: other_stride, .. }) =
        first.iter().zip(second).rfind(|(a, b)| !is_scalar(a) || !is_scalar(b))?
    else {
        return None;
    };
    if [stride, other_stride].into_iter().flatten().any(|stride| stride.as_i64() != Some(1)) {
        return None;
    }
    match (lower.as_deref().map(split_offset), other.as_deref().map(split_offset)) {
        (Some((a, offset)), Some((b, other_offset))) if is_same_optional(a, b) => other_offset.checked_sub(offset),
        (None, None) => Some(0),
        _ => None,
    }
}

/// The parts of a designator that select less than everything.
fn selections(designator: &Designator) -> Vec<&Part> {
    let is_colon =
        |subscript: &Subscript| matches!(subscript, Subscript::Triplet { lower: None, upper: None, stride: None });
    let selects = |part: &&Part| match part {
        Part::Subscripts(subscripts) => !subscripts.iter().all(is_colon),
        Part::ImageSelector { .. } => false,
        _ => true,
    };
    designator.parts.iter().filter(selects).collect()
}

fn types_may_overlap(a: Type, b: Type) -> bool {
    let scalar = |ty| if let Type::Complex(kind) = ty { Type::Real(kind) } else { ty };
    a.kind().is_none() || b.kind().is_none() || scalar(a) == scalar(b)
}

impl Overlaps<'_> {
    /// Whether an expression, once `array` has evaluated it, may still read what defining `variable` changes.
    pub fn conflicts(&self, variable: &Expr, value: &Expr, order: Order) -> bool {
        let in_any =
            |operands: Vec<&Expr>, order| operands.iter().any(|operand| self.conflicts(variable, operand, order));
        if value.rank == 0 && stored_type(value.ty).is_some() {
            return false;
        }
        if query::is_variable(self.program, value) {
            let is_in_step = order == Order::InStep && value.rank == variable.rank;
            let overlap = self.overlap(variable, value);
            return overlap == Overlap::Unknown || (overlap == Overlap::Corresponding && !is_in_step);
        }
        match &value.kind {
            // A matrix product is computed at once.
            ExprKind::Intrinsic(call) if call.id.is_inquiry() || call.id == Intrinsic::Matmul => false,
            ExprKind::Intrinsic(call) => {
                in_any(call.args.iter().flatten().collect(), if call.id.is_elemental() { order } else { Order::Any })
            }
            _ if value.rank == 0 => false,
            ExprKind::Parentheses(operand) | ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => {
                self.conflicts(variable, operand, order)
            }
            ExprKind::Binary(_, left, right) => in_any(vec![left, right], order),
            ExprKind::Call(call) if query::is_elemental_reference(self.program, call) => {
                self.callee_may_read(call, variable)
                    || in_any(call.args.iter().filter_map(|arg| arg.as_expr()).collect(), order)
            }
            _ => false,
        }
    }

    /// Whether evaluating an expression may read any of `variable`, apart from the very part that it designates.
    /// Subscripts prove nothing here, since they may stand for all the values of FORALL indexes.
    pub fn reads_other_part(&self, variable: &Expr, value: &Expr, order: Order) -> bool {
        let mut found = match &value.kind {
            ExprKind::Call(call) if self.callee_may_read(call, variable) => true,
            _ if !query::is_variable(self.program, value) || value.ty == Type::Procedure => false,
            _ if is_same(variable, value) => order == Order::Any && value.rank > 0,
            _ => self.may_share_storage(variable, value),
        };
        let is_elemental = match &value.kind {
            ExprKind::Intrinsic(call) => call.id.is_elemental(),
            ExprKind::Call(call) => self.program[call.characteristics].is_elemental,
            kind => matches!(
                kind,
                ExprKind::Parentheses(_) | ExprKind::Convert(_) | ExprKind::Unary(..) | ExprKind::Binary(..)
            ),
        };
        value.for_each_operand(&mut |operand| {
            found = found || self.reads_other_part(variable, operand, if is_elemental { order } else { Order::Any });
        });
        found
    }

    fn callee_may_read(&self, call: &Call, variable: &Expr) -> bool {
        let root = self.root(variable);
        let callee = match &call.callee {
            Callee::Procedure(callee) => callee.as_designator().and_then(Designator::whole_symbol),
            Callee::Binding { .. } => None,
        };
        let sees_locals = callee
            .and_then(|id| self.program[id].as_procedure())
            .is_some_and(|procedure| !matches!(procedure.kind, ProcedureKind::External | ProcedureKind::Module { .. }));
        let is_global = root.symbol.map(|id| &self.program[id]).is_some_and(|symbol| {
            query::is_module_scope(self.program, symbol.scope)
                || symbol.as_object().is_some_and(|object| object.storage.is_some())
        });
        root.is_target || sees_locals || is_global
    }

    /// Whether a pointer may be associated with a variable.
    pub fn is_target(&self, variable: &Expr) -> bool {
        self.root(variable).is_target
    }

    fn root(&self, variable: &Expr) -> Root {
        let Some(designator @ Designator { base: Base::Symbol(id), .. }) = variable.as_designator() else {
            return Root {
                symbol: None,
                through_pointer: true,
                is_target: true,
                is_cray_pointee: false,
                through_union: false,
            };
        };
        let symbol = &self.program[*id];
        let mut root = self.selectors.get(id).map(|selector| self.root(selector)).unwrap_or(Root {
            symbol: Some(*id),
            through_pointer: false,
            is_target: symbol.has(Attributes::TARGET),
            is_cray_pointee: symbol.cray_pointer.is_some(),
            through_union: false,
        });
        root.through_union |= designator.symbols().any(|id| self.program[id].is(Facts::IN_UNION));
        root.through_pointer |= designator.symbols().any(|id| self.program[id].has(Attributes::POINTER));
        root.is_target |= root.through_pointer || root.is_cray_pointee;
        root
    }

    /// By EQUIVALENCE, by two declarations of a common block, or as the results of a function's entries.
    fn are_storage_associated(&self, a: SymbolId, b: SymbolId) -> bool {
        let program = self.program;
        let storage = |id: SymbolId| Some(program[id].as_object()?.storage?.0);
        match (storage(a), storage(b)) {
            (Some(x), Some(y)) if x == y => program[x].has_equivalence || program[x].common.is_none(),
            (Some(x), Some(y)) => program[x].common.is_some() && program[x].common == program[y].common,
            _ => a != b && query::is_entry_result(self.program, a) && query::is_entry_result(self.program, b),
        }
    }

    fn may_share_storage(&self, a: &Expr, b: &Expr) -> bool {
        let x = self.root(a);
        let y = self.root(b);
        let is_dummy = |root: Root| root.symbol.is_some_and(|id| self.program[id].has(Attributes::DUMMY));
        let is_indirect = [x, y].into_iter().any(|root| root.through_pointer || is_dummy(root));
        let suit_types = types_may_overlap(a.ty, b.ty) || x.through_union || y.through_union;
        x.symbol.zip(y.symbol).is_some_and(|(x, y)| self.are_storage_associated(x, y))
            || x.is_cray_pointee
            || y.is_cray_pointee
            || (suit_types && (x.symbol == y.symbol || (x.is_target && y.is_target && is_indirect)))
    }

    fn overlap(&self, a: &Expr, b: &Expr) -> Overlap {
        if !self.may_share_storage(a, b) {
            return Overlap::None;
        }
        let (Some(x), Some(y)) = (a.as_designator(), b.as_designator()) else { return Overlap::Unknown };
        if !matches!((&x.base, &y.base), (Base::Symbol(x), Base::Symbol(y)) if x == y) {
            return Overlap::Unknown;
        }
        let x = selections(x);
        let y = selections(y);
        let mut result = if x.len() == y.len() { Overlap::Corresponding } else { Overlap::Unknown };
        for (index, (&first, &second)) in x.iter().zip(&y).enumerate() {
            if is_same_part(first, second) {
                continue;
            }
            // Where two paths have parted, a pointer may lead them together again.
            let is_pointer =
                |part: &&Part| matches!(part, Part::Component(id) if self.program[*id].has(Attributes::POINTER));
            if x[index..].iter().chain(&y[index..]).any(is_pointer) {
                return Overlap::Unknown;
            }
            match (first, second) {
                (Part::Component(one), Part::Component(other))
                    if [one, other].iter().all(|it| self.program[**it].is(Facts::IN_UNION)) =>
                {
                    return Overlap::Unknown;
                }
                (Part::Component(_), Part::Component(_)) | (Part::Re, Part::Im) | (Part::Im, Part::Re) => {
                    return Overlap::None;
                }
                (Part::Subscripts(first), Part::Subscripts(second)) => match subscript_overlap(first, second) {
                    Overlap::None => return Overlap::None,
                    Overlap::Unknown => result = Overlap::Unknown,
                    Overlap::Corresponding => {}
                },
                _ => return Overlap::Unknown,
            }
        }
        result
    }
}
