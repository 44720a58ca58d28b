//! The one matcher of actual arguments against rows: keywords, types, kinds, ranks, and then the result.

use source::{Diagnostic, Span};
use tree::intrinsic::pattern::{Agreement, Ranks, Types, Values, module_type_name};
use tree::intrinsic::{Class, Intrinsic, RankRule, TypeRule};
use tree::{ASSUMED_RANK, Expr, ExprKind, IntrinsicCall, Program, Type};

use super::Actual;
use super::row::Row;
use crate::reference::kind_for_boz;
use crate::text::{self, type_name};
use crate::{Context, shape};

/// Why a reference is wrong.
pub(crate) struct Fault {
    pub span: Span,
    pub message: String,
    /// How far matching came, so that of several forms the closest is the one to complain.
    pub progress: usize,
}

pub(crate) type Checked<T = ()> = Result<T, Fault>;

/// A reference whose arguments are in the order of a row.
pub(crate) struct Reference {
    pub row: &'static Row,
    pub args: Vec<Option<Expr>>,
    pub span: Span,
    /// Of the result.
    pub ty: Type,
    pub rank: usize,
    /// The type to which that result is then converted.
    pub converted: Option<Type>,
}

/// For each dummy argument, the index of its actual argument, once the keywords, types and ranks fit the row.
pub(super) fn matches(program: &Program, row: &Row, actuals: &[Actual], span: Span) -> Checked<Vec<Option<usize>>> {
    let places = associate(program, row, actuals, span)?;
    for (position, place) in places.iter().enumerate() {
        let Some(actual) = place.map(|index| &actuals[index].value) else { continue };
        let dummy = row.dummy(position);
        let problem = if dummy.accepts(program, actual.ty) {
            rank_problem(row, position, actual.rank).map(str::to_owned)
        } else {
            Some(format!("must be {}, not {}", dummy.describe_types(), type_name(program, actual.ty)))
        };
        if let Some(problem) = problem {
            return Err(Fault {
                span: actual.span,
                message: row.complaint(position, &problem),
                progress: 2 + position,
            });
        }
    }
    Ok(places)
}

fn associate(program: &Program, row: &Row, actuals: &[Actual], span: Span) -> Checked<Vec<Option<usize>>> {
    let is_variadic = row.dummies.last().is_some_and(|last| last.is_repeated);
    let mut places = vec![None; row.dummies.len()];
    // Where the next argument without a keyword goes.
    let mut next = Some(0);
    for (index, actual) in actuals.iter().enumerate() {
        let fault = |message: String| Fault { span: actual.value.span, message, progress: 0 };
        let position = match (&actual.keyword, next) {
            (Some(keyword), _) => {
                next = None;
                let numbered = || keyword.strip_prefix('a')?.parse::<u16>().ok()?.checked_sub(1).map(usize::from);
                (row.dummies.iter().position(|dummy| dummy.name == &**keyword))
                    .or_else(|| numbered().filter(|_| is_variadic))
                    .ok_or_else(|| fault(format!("{} has no argument '{keyword}'", row.title())))?
            }
            (None, None) => return Err(fault("an argument after one with a keyword needs a keyword".into())),
            (None, Some(mut position)) => {
                // The standard's forms without DIM let the argument after it move up.
                if row.dim_position() == Some(position)
                    && !row.dummy(position).accepts(program, actual.value.ty)
                    && row.dummies.get(position + 1).is_some_and(|after| after.accepts(program, actual.value.ty))
                {
                    position += 1;
                }
                if position >= places.len() && !is_variadic {
                    return Err(fault(format!("too many arguments for {}", row.title())));
                }
                next = Some(position + 1);
                position
            }
        };
        if position >= places.len() {
            places.resize(position + 1, None);
        }
        if places[position].replace(index).is_some() {
            return Err(fault(row.complaint(position, "is given twice")));
        }
    }
    if let Some(missing) = (0..row.dummies.len()).find(|&at| places[at].is_none() && !row.dummies[at].is_optional) {
        return Err(Fault { span, message: row.complaint(missing, "is missing"), progress: 1 });
    }
    if is_variadic {
        places.retain(Option::is_some);
    }
    Ok(places)
}

fn rank_problem(row: &Row, position: usize, rank: usize) -> Option<&'static str> {
    match row.dummy(position).ranks {
        Ranks::AnyOrAssumed => None,
        Ranks::Array | Ranks::ArrayOrAssumed if rank == 0 => Some("must be an array"),
        Ranks::ArrayOrAssumed => None,
        _ if rank == ASSUMED_RANK => Some("must not be of assumed rank"),
        Ranks::Plain if row.class == Class::Elemental => None,
        Ranks::Plain | Ranks::Scalar if rank != 0 => Some("must be a scalar"),
        Ranks::Vector if rank != 1 => Some("must have rank 1"),
        Ranks::Matrix if rank != 2 => Some("must have rank 2"),
        _ => None,
    }
}

/// The type of an operation on two numbers, or on two logical values.
pub fn common_type(a: Type, b: Type) -> Option<Type> {
    Some(match (a, b) {
        (Type::Integer(a), Type::Integer(b)) => Type::Integer(a.max(b)),
        (Type::Unsigned(a), Type::Unsigned(b)) => Type::Unsigned(a.max(b)),
        (Type::Logical(a), Type::Logical(b)) => Type::Logical(a.max(b)),
        (Type::Real(a), Type::Real(b)) => Type::Real(more_precise(a, b)),
        (Type::Integer(_), other) | (other, Type::Integer(_)) if other.is_numeric() => other,
        _ if a.is_numeric() && b.is_numeric() => Type::Complex(more_precise(a.kind()?, b.kind()?)),
        _ if a == b => a,
        _ => return None,
    })
}

pub(crate) fn more_precise(a: tree::Kind, b: tree::Kind) -> tree::Kind {
    std::cmp::max_by_key(a, b, |&kind| target::Model::of(kind).digits)
}

/// NULL() counts as one.
pub(super) fn is_pointer(program: &Program, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Null(_)) || program.is_pointer(expr)
}

pub(super) fn is_assumed_size(program: &Program, expr: &Expr) -> bool {
    shape::whole_array(program, expr).is_some_and(|object| object.shape.is_assumed_size())
}

impl Reference {
    pub fn new(row: &'static Row, args: Vec<Option<Expr>>, span: Span) -> Reference {
        Reference { row, args, span, ty: Type::None, rank: 0, converted: None }
    }

    pub fn arg(&self, position: usize) -> Option<&Expr> {
        self.args.get(position)?.as_ref()
    }

    fn present(&self) -> impl Iterator<Item = (usize, &Expr)> {
        self.args.iter().enumerate().filter_map(|(position, arg)| Some((position, arg.as_ref()?)))
    }

    pub fn type_of(&self, position: usize) -> Type {
        self.arg(position).map_or(Type::None, |arg| arg.ty)
    }

    pub fn rank_of(&self, position: usize) -> usize {
        self.arg(position).map_or(0, |arg| arg.rank)
    }

    pub fn fault<T>(&self, position: usize, problem: &str) -> Checked<T> {
        let span = self.arg(position).map_or(self.span, |arg| arg.span);
        Err(Fault { span, message: self.row.complaint(position, problem), progress: 0 })
    }

    pub fn require(&self, condition: bool, position: usize, problem: &str) -> Checked {
        if condition { Ok(()) } else { self.fault(position, problem) }
    }

    pub fn convert(&mut self, context: &mut Context, position: usize, ty: Type) {
        if let Some(arg) = self.args.get_mut(position) {
            *arg = arg.take().map(|arg| crate::convert(context, arg, ty));
        }
    }

    /// Checks the rest, converts the arguments and finds the type and rank of the result.
    pub(super) fn complete(&mut self, context: &mut Context) -> Checked {
        let written = self.type_of(0);
        self.unify(context)?;
        for (position, arg) in self.present() {
            self.check_attributes(context.program, position, arg)?;
            self.check_values(context.program, position, arg)?;
        }
        self.check_shapes(context.program)?;
        if let Some(rule) = self.row.result {
            self.ty = self.result_type(context, rule)?;
            self.rank = self.result_rank();
            self.converted = (rule == TypeRule::AsWritten).then_some(written);
        }
        self.row.check.map_or(Ok(()), |check| check(context, self))
    }

    /// Gives BOZ literals a type, and makes the arguments that must agree do so.
    fn unify(&mut self, context: &mut Context) -> Checked {
        let program = context.program;
        let mut common: Option<Type> = None;
        for (position, arg) in self.present().filter(|(at, _)| self.row.dummy(*at).agreement == Agreement::Common) {
            let so_far = common.unwrap_or(arg.ty);
            if arg.ty == Type::Boz {
                continue;
            }
            let may_mix =
                matches!(self.row.id, Some(Intrinsic::Max | Intrinsic::Min | Intrinsic::Mod | Intrinsic::Modulo))
                    || std::mem::discriminant(&so_far) == std::mem::discriminant(&arg.ty);
            common = common_type(so_far, arg.ty).filter(|_| may_mix);
            if so_far != arg.ty {
                let problem = format!("be {}, not {}", type_name(program, so_far), type_name(program, arg.ty));
                self.require(common.is_some(), position, &format!("must {problem}"))?;
                let message = self.row.complaint(position, &format!("should {problem}"));
                context.report(Diagnostic::portability("mixed-kinds", arg.span, message));
            }
        }
        let boz_kinds = self.present().filter_map(|(_, arg)| kind_for_boz(arg));
        let default = Type::Integer(boz_kinds.fold(context.kinds.integer, u8::max));
        for position in 0..self.args.len() {
            let dummy = self.row.dummy(position);
            let ty = self.type_of(position);
            match dummy.agreement {
                Agreement::Common if common.is_none() && ty == Type::Boz && dummy.types.contains(Types::BOZ) => {
                    self.require(false, position, "is a BOZ literal, so the other must be an integer")?;
                }
                Agreement::Common => self.convert(context, position, common.unwrap_or(default)),
                Agreement::Same(other) if ty == Type::Boz => self.convert(context, position, self.type_of(other)),
                _ if ty == Type::Boz && !dummy.types.contains(Types::BOZ) => {
                    let asks_type = dummy.is_mold || (self.row.class == Class::Inquiry && position == 0);
                    self.require(!asks_type, position, "must have a type, which a BOZ literal has not")?;
                    let message = self.row.complaint(position, "should not be a BOZ literal");
                    context.report(Diagnostic::portability("boz-as-default-integer", self.span, message));
                    self.convert(context, position, default);
                }
                Agreement::Same(other) if ty != Type::None && !program.is_same_type(ty, self.type_of(other)) => {
                    let [wanted, found] = text::type_names(program, [self.type_of(other), ty]);
                    let keyword = self.row.keyword(other);
                    return self.fault(position, &format!("must be {wanted} like '{keyword}', not {found}"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_attributes(&self, program: &Program, position: usize, arg: &Expr) -> Checked {
        let dummy = self.row.dummy(position);
        let is_null = matches!(arg.kind, ExprKind::Null(_)) && arg.ty != Type::None;
        let is_allocatable = || program.is_allocatable(arg) || (is_null && self.row.class == Class::Inquiry);
        let is_read = self.row.class != Class::Inquiry && !dummy.is_mold;
        self.require(!dummy.is_allocatable || is_allocatable(), position, "must be an allocatable variable")?;
        self.require(!dummy.is_pointer || is_pointer(program, arg), position, "must be a pointer")?;
        self.require(!dummy.is_coarray || shape::corank(program, arg) > 0, position, "must be a coarray")?;
        self.require(!is_read || !matches!(arg.kind, ExprKind::Null(_)), position, "must not be a null pointer")?;
        let needs_size = is_read && !dummy.takes_assumed_size;
        self.require(!needs_size || !is_assumed_size(program, arg), position, "must not be an assumed-size array")?;
        if dummy.least_size > 0 && shape::size(program, arg).is_some_and(|size| size < dummy.least_size) {
            return self.fault(position, &format!("must have at least {} elements", dummy.least_size));
        }
        Ok(())
    }

    fn check_values(&self, program: &Program, position: usize, arg: &Expr) -> Checked {
        let bits = 8 * i128::from(self.type_of(0).kind().unwrap_or(0));
        let (low, high) = match self.row.dummy(position).values {
            Values::Any | Values::Kind => return Ok(()),
            Values::Dimension => (1, self.rank_of(0).min(15) as i128),
            Values::Codimension => (1, self.arg(0).map_or(0, |coarray| shape::corank(program, coarray)) as i128),
            Values::NotNegative => (0, i128::MAX),
            Values::BitPosition => (0, bits - 1),
            Values::BitCount => (0, bits),
            Values::SignedShift => (-bits, bits),
        };
        let values = arg.as_constant().map_or(&[][..], |constant| &constant.elements);
        match values.iter().filter_map(|value| value.as_integer()).find(|value| !(low..=high).contains(value)) {
            Some(value) => {
                Err(Fault { span: arg.span, message: self.row.out_of_range(position, value, low, high), progress: 0 })
            }
            None => Ok(()),
        }
    }

    fn check_shapes(&self, program: &Program) -> Checked {
        let mut model = None;
        for (position, arg) in self.present() {
            let ranks = self.row.dummy(position).ranks;
            let is_elemental = ranks == Ranks::Plain && arg.rank > 0;
            match (ranks, model) {
                (Ranks::Array | Ranks::Any, _) if self.row.class != Class::Elemental && arg.rank > 0 => {
                    model = Some(arg)
                }
                (_, None) if is_elemental => model = Some(arg),
                (Ranks::Conformable, None) => self.require(arg.rank == 0, position, "must be a scalar")?,
                (_, Some(model)) if is_elemental || ranks == Ranks::Conformable => {
                    self.check_conformance(program, position, arg, &shape::extents(program, model))?;
                }
                (Ranks::Across, Some(array)) => {
                    let mut extents = shape::extents(program, array);
                    match self.row.dim_position().and_then(|at| self.arg(at)).map_or(Some(1), Expr::as_i64) {
                        Some(dimension) => drop(extents.remove(dimension as usize - 1)),
                        None => extents = vec![None; array.rank - 1],
                    }
                    self.check_conformance(program, position, arg, &extents)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_conformance(&self, program: &Program, position: usize, arg: &Expr, wanted: &[Option<i64>]) -> Checked {
        if arg.rank == 0 {
            return Ok(());
        }
        if arg.rank != wanted.len() {
            let or_array =
                if wanted.is_empty() { "a scalar".to_owned() } else { format!("a scalar or of rank {}", wanted.len()) };
            return self.fault(position, &format!("must be {or_array}, not of rank {}", arg.rank));
        }
        for (dimension, pair) in wanted.iter().zip(shape::extents(program, arg)).enumerate() {
            if let (&Some(wanted), Some(found)) = pair
                && wanted != found
            {
                return self.fault(
                    position,
                    &format!("must have extent {wanted} in dimension {}, not {found}", dimension + 1),
                );
            }
        }
        Ok(())
    }

    /// A type with the kind that the KIND argument gives, if there is one.
    pub fn with_given_kind(&self, program: &Program, make: fn(u8) -> Type, default: u8) -> Checked<Type> {
        let Some((position, arg)) = self.present().find(|(at, _)| self.row.dummy(*at).values == Values::Kind) else {
            return Ok(make(default));
        };
        let Some(kind) = arg.as_i64() else { return self.fault(position, "must be a constant") };
        match u8::try_from(kind).map(make) {
            Ok(ty) if ty.exists_on(&program.target) => Ok(ty),
            _ => self.fault(position, &format!("must be a kind of the result's type, not {kind}")),
        }
    }

    fn result_type(&self, context: &Context, rule: TypeRule) -> Checked<Type> {
        let program = context.program;
        let kinds = context.kinds;
        let first = self.type_of(0);
        match (rule, first) {
            (TypeRule::RealPart, Type::Complex(kind)) => Ok(Type::Real(kind)),
            (TypeRule::Declared, Type::Class(id)) => Ok(Type::Derived(id)),
            (TypeRule::Same | TypeRule::AsWritten | TypeRule::Declared | TypeRule::RealPart, _) => Ok(first),
            (TypeRule::Like(position), _) => Ok(self.type_of(position)),
            (TypeRule::Product, _) => match (common_type(first, self.type_of(1)), first) {
                (Some(ty), _) => Ok(ty),
                (None, Type::Logical(_)) => self.fault(1, "must be logical"),
                (None, Type::Unsigned(_)) => self.fault(1, "must be unsigned"),
                (None, _) => self.fault(1, "must be numeric"),
            },
            (TypeRule::Unsigned, _) => self.with_given_kind(program, Type::Unsigned, kinds.integer),
            (TypeRule::Integer, _) => self.with_given_kind(program, Type::Integer, kinds.integer),
            (TypeRule::Size, _) => self.with_given_kind(program, Type::Integer, kinds.size),
            (TypeRule::Address, _) => Ok(Type::Integer(target::Target::ADDRESS_SIZE as u8)),
            (TypeRule::RealOf, Type::Complex(kind)) => self.with_given_kind(program, Type::Real, kind),
            (TypeRule::Real | TypeRule::RealOf, _) => self.with_given_kind(program, Type::Real, kinds.real),
            (TypeRule::Double, _) => Ok(Type::Real(kinds.double)),
            (TypeRule::Complex, _) => self.with_given_kind(program, Type::Complex, kinds.real),
            (TypeRule::DoubleComplex, _) => Ok(Type::Complex(kinds.double)),
            (TypeRule::Logical, _) => self.with_given_kind(program, Type::Logical, kinds.logical),
            (TypeRule::Character, _) => self.with_given_kind(program, Type::Character, 1),
            (TypeRule::Exactly(ty), _) => Ok(ty),
            (TypeRule::Named(name), _) => (program.derived_types.iter().map(|(id, _)| Type::Derived(id)))
                .find(|&ty| module_type_name(program, ty) == Some(name))
                .ok_or_else(|| {
                    let message = format!("{} needs the intrinsic module that defines {name}", self.row.title());
                    Fault { span: self.span, message, progress: 0 }
                }),
        }
    }

    fn result_rank(&self) -> usize {
        let has_dim = self.row.dim_position().is_some_and(|position| self.arg(position).is_some());
        match self.row.rank {
            RankRule::Plain if self.row.class == Class::Elemental => {
                self.present().map(|(_, arg)| arg.rank).max().unwrap_or(0)
            }
            RankRule::Reduced | RankRule::Located if has_dim => self.rank_of(0) - 1,
            RankRule::PerDimension if has_dim => 0,
            RankRule::Plain | RankRule::Reduced => 0,
            RankRule::Vector | RankRule::Located | RankRule::PerDimension => 1,
            RankRule::Like(position) => self.rank_of(position),
            RankRule::Multiplied => self.rank_of(0) + self.rank_of(1) - 2,
        }
    }

    /// The reference to an intrinsic that has these arguments in these positions.
    pub(super) fn into_call(mut self, id: Intrinsic) -> IntrinsicCall {
        if self.args.len() < crate::reference::row_of(id).dummies.len()
            && !crate::reference::row_of(id).dummy(usize::MAX).is_repeated
        {
            self.args.resize(crate::reference::row_of(id).dummies.len(), None);
        }
        IntrinsicCall { id, args: self.args }
    }

    /// The function reference, folded if it can be.
    pub(super) fn into_expr(self, context: &mut Context) -> Expr {
        let Reference { ty, rank, span, converted, .. } = self;
        let result = match self.row.id {
            Some(id) => crate::fold(context, Expr { kind: ExprKind::Intrinsic(self.into_call(id)), ty, rank, span }),
            None => crate::intrinsic::value(context, self.row, &self.args, ty, rank, span)
                .map_or_else(|| Expr::error(span), |value| Expr::constant(value, span)),
        };
        crate::convert(context, result, converted.unwrap_or(ty))
    }
}
