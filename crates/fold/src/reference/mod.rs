//! The analysis of a reference to an intrinsic procedure, which folding may settle at any step.

mod check;
mod forms;
mod matcher;
mod names;
mod rewrite;
mod row;
mod specific;
mod table;

pub(crate) use self::matcher::more_precise;
pub use check::kind_for_boz;
pub use matcher::common_type;
use matcher::{Checked, Fault, Reference};
pub use names::{Meaning, all_names, lookup, lookup_in_module, module_procedures};
pub(crate) use row::Row;
use source::{Diagnostic, Span};
pub use specific::specific_procedure;
pub(crate) use table::row_of;
use tree::intrinsic::{Intrinsic, Named, pattern};
use tree::{BinaryOp, Expr, ExprKind, IntrinsicCall, Name, Program, Relation, Type};

use self::names::entry;
use crate::Context;
use crate::text::type_name;

/// How a procedure is referred to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Function,
    Subroutine,
}

/// An analysed actual argument.
#[derive(Clone, Debug)]
pub struct Actual {
    pub keyword: Option<Name>,
    pub value: Expr,
}

/// The first form that the arguments fit, or the fault of the one that they come closest to.
fn choose(
    program: &Program,
    named: Named,
    args: &[Actual],
    role: Role,
    span: Span,
) -> Checked<(&'static Row, Vec<Option<usize>>)> {
    let mut closest: Option<Fault> = None;
    for &row in entry(named).rows.iter().filter(|row| row.result.is_none() == (role == Role::Subroutine)) {
        match matcher::matches(program, row, args, span) {
            Ok(places) => return Ok((row, places)),
            Err(fault) if closest.as_ref().is_none_or(|closest| fault.progress > closest.progress) => {
                closest = Some(fault)
            }
            Err(_) => {}
        }
    }
    Err(closest.unwrap_or_else(|| {
        let [is, is_not] =
            if role == Role::Subroutine { ["function", "subroutine"] } else { ["subroutine", "function"] };
        Fault { span, message: format!("{} is a {is}, not a {is_not}", named.name().to_ascii_uppercase()), progress: 0 }
    }))
}

/// None after an error.
fn analyze(context: &mut Context, named: Named, args: Vec<Actual>, role: Role, span: Span) -> Option<Reference> {
    if args.iter().any(|actual| actual.value.ty == Type::Error) {
        return None;
    }
    let checked = choose(context.program, named, &args, role, span).and_then(|(row, places)| {
        let mut values: Vec<_> = args.into_iter().map(|actual| Some(actual.value)).collect();
        let mut reference = Reference::new(row, places.into_iter().map(|place| values[place?].take()).collect(), span);
        check_specific(context, named, &mut reference)?;
        reference.complete(context).map(|()| reference)
    });
    checked.map_err(|fault| context.report(Diagnostic::error(fault.span, fault.message))).ok()
}

/// As an extension, a specific name takes other kinds than its own, as its generic name would.
fn check_specific(context: &mut Context, named: Named, reference: &mut Reference) -> Checked {
    let Some(specific) = entry(named).specific.filter(|specific| !specific.is_generic) else { return Ok(()) };
    let wanted = specific.argument.resolve(context.kinds);
    // FLOAT takes an integer, though REAL takes a BOZ literal for the bits of its result.
    if reference.type_of(0) == Type::Boz && reference.row.name == "real" {
        reference.convert(context, 0, wanted);
    }
    let Some(first) = reference.arg(0).filter(|first| first.ty != wanted && first.ty != Type::Boz) else {
        return Ok(());
    };
    let [name, wanted, found] =
        [named.name().to_ascii_uppercase(), type_name(context.program, wanted), type_name(context.program, first.ty)];
    let message = format!("{name} is for {wanted}, not {found}");
    if !first.ty.is_numeric() {
        return Err(Fault { span: first.span, message, progress: 0 });
    }
    context.report(Diagnostic::portability("use-generic-intrinsic-when-specific-doesnt-match", first.span, message));
    Ok(())
}

/// Checks a function reference and folds it. After an error the type is `Error`.
pub fn function(context: &mut Context, named: Named, args: Vec<Actual>, span: Span) -> Expr {
    let Some(reference) = analyze(context, named, args, Role::Function, span) else { return Expr::error(span) };
    let result = match reference.row.rewrite {
        Some(rewrite) => rewrite(context, reference),
        None => reference.into_expr(context),
    };
    match entry(named).specific.filter(|specific| !specific.is_generic) {
        // MAX0, IABS and the like keep the kind of a wider integer.
        Some(specific) if specific.argument == specific.result && matches!(result.ty, Type::Integer(_)) => {
            let ty = specific.result.resolve(context.kinds);
            if matches!(ty, Type::Integer(_)) { result } else { crate::convert(context, result, ty) }
        }
        Some(specific) => crate::convert(context, result, specific.result.resolve(context.kinds)),
        None => result,
    }
}

pub fn subroutine(context: &mut Context, named: Named, args: Vec<Actual>, span: Span) -> Option<IntrinsicCall> {
    let reference = analyze(context, named, args, Role::Subroutine, span)?;
    let id = reference.row.id?;
    Some(reference.into_call(id))
}

/// Whether the arguments fit, with no diagnostics: for a generic that extends an intrinsic.
pub fn accepts(context: &Context, named: Named, args: &[Actual], role: Role) -> bool {
    choose(context.program, named, args, role, Span::NONE).is_ok()
}

/// `==` and `/=` between the enumerations of the IEEE modules; none for other operands.
pub fn compare_enumerations(context: &mut Context, relation: Relation, left: &Expr, right: &Expr) -> Option<Expr> {
    let is_enumeration =
        matches!(pattern::module_type_name(context.program, left.ty), Some("ieee_class_type" | "ieee_round_type"));
    if !is_enumeration || left.ty != right.ty || !matches!(relation, Relation::Eq | Relation::Ne) {
        return None;
    }
    let [first, second] = [left, right].map(|operand| {
        let kind = ExprKind::Intrinsic(IntrinsicCall { id: Intrinsic::Ordinal, args: vec![Some(operand.clone())] });
        Box::new(crate::fold(context, Expr { kind, ty: Type::Integer(4), rank: operand.rank, span: operand.span }))
    });
    let kind = ExprKind::Binary(BinaryOp::Compare(relation), first, second);
    let ty = Type::Logical(context.kinds.logical);
    let rank = left.rank.max(right.rank);
    Some(crate::fold(context, Expr { kind, ty, rank, span: left.span.to(right.span) }))
}
