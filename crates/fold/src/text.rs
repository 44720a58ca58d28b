//! Values and types as source text, for messages and listings.

use tree::{Kind, Program, Real, Scalar, Type};

use super::operator::huge;
use super::real::Float;

/// A constant expression with exactly this value, of an intrinsic type. It may stand as an operand.
pub fn scalar(ty: Type, value: &Scalar) -> String {
    let kind = ty.kind().unwrap_or(16);
    match value {
        Scalar::Integer(bits) if ty == Type::Boz => format!("z'{bits:x}'"),
        Scalar::Integer(value) => integer(*value, kind),
        Scalar::Unsigned(value) => format!("{value}u_{kind}"),
        Scalar::Real(value) => real(*value, kind),
        Scalar::Complex(re, im) => match (real_literal(*re, kind), real_literal(*im, kind)) {
            (Some(re), Some(im)) => format!("({re},{im})"),
            _ => format!("cmplx({},{},{kind})", real(*re, kind), real(*im, kind)),
        },
        Scalar::Logical(0) => format!(".false._{kind}"),
        Scalar::Logical(1) => format!(".true._{kind}"),
        Scalar::Logical(bits) => format!("transfer({},.true._{kind})", integer(*bits, kind)),
        Scalar::Character(text) => character(text, kind),
        Scalar::Structure(_) | Scalar::Null | Scalar::Target(_) | Scalar::Procedure(_) => "null()".to_owned(),
    }
}

fn integer(value: i128, kind: Kind) -> String {
    match value {
        0.. => format!("{value}_{kind}"),
        _ if value < -huge(kind) => format!("(-{}_{kind}-1_{kind})", huge(kind)),
        _ => format!("({value}_{kind})"),
    }
}

/// With its sign. None for an infinity or a NaN.
fn real_literal(value: Real, kind: Kind) -> Option<String> {
    let value = Float::new(kind, value);
    value.is_finite().then(|| format!("{}_{kind}", value.to_decimal()))
}

fn real(value: Real, kind: Kind) -> String {
    match real_literal(value, kind) {
        Some(text) if text.starts_with('-') => format!("({text})"),
        Some(text) => text,
        None => format!("real(z'{:x}',{kind})", value.0),
    }
}

fn character(text: &[u32], kind: Kind) -> String {
    // A backslash would depend on the reader's options.
    let plain = |code: u32| char::from_u32(code).filter(|&c| matches!(c, ' '..='~') && c != '\\');
    let prefix = if kind == 1 { String::new() } else { format!("{kind}_") };
    let mut pieces: Vec<String> = text
        .chunk_by(|&a, &b| plain(a).is_some() && plain(b).is_some())
        .map(|run| match run.iter().map(|&code| plain(code)).collect::<Option<String>>() {
            Some(run) => format!("{prefix}\"{}\"", run.replace('"', "\"\"")),
            None => format!("char({}_8,{kind})", run[0]),
        })
        .collect();
    match pieces.len() {
        0 => format!("{prefix}\"\""),
        1 => pieces.remove(0),
        _ => format!("({})", pieces.join("//")),
    }
}

/// An intrinsic type without its kind.
pub fn category_name(ty: Type) -> &'static str {
    match ty {
        Type::Integer(_) => "INTEGER",
        Type::Unsigned(_) => "UNSIGNED",
        Type::Real(_) => "REAL",
        Type::Complex(_) => "COMPLEX",
        Type::Logical(_) => "LOGICAL",
        _ => "CHARACTER",
    }
}

/// A type as a type specification spells it.
pub fn type_name(program: &Program, ty: Type) -> String {
    let derived = |id: tree::DerivedTypeId| {
        let parameters: Vec<_> =
            program[id].kind_parameters.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let name = &program[id].name;
        if parameters.is_empty() { name.to_string() } else { format!("{name}({})", parameters.join(",")) }
    };
    match ty {
        Type::Integer(kind) => format!("INTEGER({kind})"),
        Type::Unsigned(kind) => format!("UNSIGNED({kind})"),
        Type::Real(kind) => format!("REAL({kind})"),
        Type::Complex(kind) => format!("COMPLEX({kind})"),
        Type::Logical(kind) => format!("LOGICAL({kind})"),
        Type::Character(1) => "CHARACTER".to_owned(),
        Type::Character(kind) => format!("CHARACTER(KIND={kind})"),
        Type::Derived(id) => format!("TYPE({})", derived(id)),
        Type::Class(id) => format!("CLASS({})", derived(id)),
        Type::Unlimited => "CLASS(*)".to_owned(),
        Type::Assumed => "TYPE(*)".to_owned(),
        Type::Boz => "a BOZ literal".to_owned(),
        Type::Procedure => "a procedure".to_owned(),
        Type::None => "NULL()".to_owned(),
        Type::Error => "typeless".to_owned(),
    }
}

/// The names of two types that a message contrasts. Distinct derived types of one name are told apart by their scopes.
pub fn type_names(program: &Program, types: [Type; 2]) -> [String; 2] {
    let are_namesakes = matches!(types.map(Type::derived), [Some(one), Some(other)]
        if program[one].name == program[other].name && program[one].symbol != program[other].symbol
            && !program.is_same_derived_type(one, other));
    types.map(|ty| match ty.derived().filter(|_| are_namesakes).map(|id| &program[program[id].scope].name) {
        None => type_name(program, ty),
        Some(scope) if scope.is_empty() => format!("the local {}", type_name(program, ty)),
        Some(scope) => format!("{} of '{scope}'", type_name(program, ty)),
    })
}
