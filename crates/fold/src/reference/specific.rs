//! The specific names of intrinsic functions.

use source::{Diagnostics, Span};
use tree::{
    Attributes, Base, Characteristics, DeclaredType, Designator, Dummy, Expr, ExprKind, Length, Object, Procedure,
    ProcedureKind, Program, Scope, ScopeId, ScopeKind, Shape, Symbol, SymbolId, SymbolKind, Type,
};

use self::Data::*;
use super::names::entry;
use super::{Actual, Named};
use crate::{Context, DefaultKinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Data {
    Integer,
    Real,
    Double,
    Complex,
    DoubleComplex,
    Character,
    /// An integer of this kind, whatever the options.
    Sized(u8),
}

impl Data {
    pub fn resolve(self, kinds: DefaultKinds) -> Type {
        match self {
            Integer => Type::Integer(kinds.integer),
            Real => Type::Real(kinds.real),
            Double => Type::Real(kinds.double),
            Complex => Type::Complex(kinds.real),
            DoubleComplex => Type::Complex(kinds.double),
            Character => Type::Character(1),
            Sized(kind) => Type::Integer(kind),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Unrestricted,
    /// It may not be an actual argument.
    Restricted,
    Extension,
}

/// Names, each with its generic name after a colon unless it is that name too; their argument type; their result type.
pub(super) static SPECIFICS: &[(Standing, &str, Data, Data)] = {
    use Standing::*;
    &[
        (Unrestricted, "iabs:abs idim:dim isign:sign mod", Integer, Integer),
        (Unrestricted, "abs acos aint anint asin atan atan2 cos cosh dim exp sign sin sinh sqrt tan tanh", Real, Real),
        (Unrestricted, "alog:log alog10:log10 amod:mod", Real, Real),
        (Unrestricted, "nint", Real, Integer),
        (Unrestricted, "dprod", Real, Double),
        (Unrestricted, "dabs:abs dacos:acos dasin:asin datan:atan datan2:atan2 dcos:cos dcosh:cosh", Double, Double),
        (Unrestricted, "ddim:dim dexp:exp dint:aint dlog:log dlog10:log10 dmod:mod dnint:anint", Double, Double),
        (Unrestricted, "dsign:sign dsin:sin dsinh:sinh dsqrt:sqrt dtan:tan dtanh:tanh", Double, Double),
        (Unrestricted, "idnint:nint", Double, Integer),
        (Unrestricted, "aimag cabs:abs", Complex, Real),
        (Unrestricted, "conjg ccos:cos cexp:exp clog:log csin:sin csqrt:sqrt", Complex, Complex),
        (Unrestricted, "index len", Character, Integer),
        (Unrestricted, "acosh asinh atanh erf erfc gamma", Real, Real),
        (Restricted, "max0:max min0:min", Integer, Integer),
        (Restricted, "amax0:max amin0:min float:real", Integer, Real),
        (Restricted, "amax1:max amin1:min", Real, Real),
        (Restricted, "max1:max min1:min ifix:int", Real, Integer),
        (Restricted, "dmax1:max dmin1:min", Double, Double),
        (Restricted, "idint:int", Double, Integer),
        (Restricted, "sngl:real", Double, Real),
        (Extension, "algama", Real, Real),
        (Extension, "dacosh:acosh dasinh:asinh datanh:atanh derf:erf derfc:erfc dgamma:gamma", Double, Double),
        (
            Extension,
            "dlgama:log_gamma dbesj0:besj0 dbesj1:besj1 dbesy0:besy0 dbesy1:besy1 dcotan:cotan",
            Double,
            Double,
        ),
        (Extension, "dacosd:acosd dasind:asind datand:atand datan2d:atan2d", Double, Double),
        (Extension, "dcosd:cosd dsind:sind dtand:tand dcotand:cotand", Double, Double),
        (Extension, "cdabs:abs zabs:abs dimag:aimag", DoubleComplex, Double),
        (Extension, "dconjg:conjg cdcos:cos cdexp:exp cdlog:log cdsin:sin cdsqrt:sqrt", DoubleComplex, DoubleComplex),
        (Extension, "zcos:cos zexp:exp zlog:log zsin:sin zsqrt:sqrt", DoubleComplex, DoubleComplex),
        (Extension, "babs:abs biand:iand bbclr:ibclr bbits:ibits bbset:ibset bieor:ieor bior:ior", Sized(1), Sized(1)),
        (Extension, "bmod:mod bnot:not bshft:ishft bshftc:ishftc", Sized(1), Sized(1)),
        (
            Extension,
            "iiabs:abs iiand:iand iibclr:ibclr iibits:ibits iibset:ibset iieor:ieor iior:ior",
            Sized(2),
            Sized(2),
        ),
        (
            Extension,
            "imod:mod inot:not iishft:ishft iishftc:ishftc iidim:dim iisign:sign imax0:max imin0:min",
            Sized(2),
            Sized(2),
        ),
        (
            Extension,
            "jiabs:abs jiand:iand jibclr:ibclr jibits:ibits jibset:ibset jieor:ieor jior:ior",
            Sized(4),
            Sized(4),
        ),
        (
            Extension,
            "jmod:mod jnot:not jishft:ishft jishftc:ishftc jidim:dim jisign:sign jmax0:max jmin0:min",
            Sized(4),
            Sized(4),
        ),
        (
            Extension,
            "kiabs:abs kiand:iand kibclr:ibclr kibits:ibits kibset:ibset kieor:ieor kior:ior",
            Sized(8),
            Sized(8),
        ),
        (
            Extension,
            "kmod:mod knot:not kishft:ishft kishftc:ishftc kidim:dim kisign:sign kmax0:max kmin0:min",
            Sized(8),
            Sized(8),
        ),
        (Extension, "floati:real aimax0:max aimin0:min", Sized(2), Real),
        (Extension, "iifix:int iint:int inint:nint imax1:max imin1:min", Real, Sized(2)),
        (Extension, "iidint:int iidnnt:nint", Double, Sized(2)),
        (Extension, "dfloti:dble", Sized(2), Double),
        (Extension, "floatj:real ajmax0:max ajmin0:min", Sized(4), Real),
        (Extension, "jifix:int jint:int jnint:nint jmax1:max jmin1:min", Real, Sized(4)),
        (Extension, "jidint:int jidnnt:nint", Double, Sized(4)),
        (Extension, "dflotj:dble", Sized(4), Double),
        (Extension, "floatk:real akmax0:max akmin0:min", Sized(8), Real),
        (Extension, "kifix:int8 kint:int8 kmax1:max kmin1:min", Real, Sized(8)),
        (Extension, "kidint:int8", Double, Sized(8)),
        (Extension, "dflotk:dble", Sized(8), Double),
    ]
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Specific {
    pub standing: Standing,
    pub argument: Data,
    pub result: Data,
    /// Whether it is a generic name too, and so takes other types.
    pub is_generic: bool,
}

/// Makes the procedure that a specific name stands for as an actual argument, an interface or a pointer target.
/// None if the name may not be used so. The symbol belongs to `scope` and is added to its list.
pub fn specific_procedure(
    program: &mut Program,
    kinds: DefaultKinds,
    named: Named,
    scope: ScopeId,
    span: Span,
) -> Option<SymbolId> {
    let entry = entry(named);
    let specific = entry.specific.filter(|specific| specific.standing != Standing::Restricted)?;
    let name = named.name().into();
    let own = Scope { has_f2c_results: kinds.conventions.f2c, ..Scope::new(ScopeKind::Construct, name, Some(scope)) };
    let own = program.scopes.alloc(own);
    let mut declare = |name: &str, base: Type, attributes| {
        let ty = DeclaredType { length: base.is_character().then_some(Length::Assumed), ..DeclaredType::plain(base) };
        let symbol = Symbol::new(name.into(), own, span, SymbolKind::Object(Object::new(ty, Shape::Scalar)));
        let id = program.symbols.alloc(Symbol { attributes, ..symbol });
        program[own].symbols.push(id);
        id
    };
    let argument = specific.argument.resolve(kinds);
    let result_type = specific.result.resolve(kinds);
    let required = entry.rows.first()?.dummies.iter().filter(|dummy| !dummy.is_optional);
    let dummies: Vec<_> =
        required.map(|d| declare(d.name, argument, Attributes::DUMMY | Attributes::INTENT_IN)).collect();
    let result = declare(named.name(), result_type, Attributes::RESULT);

    let actuals = dummies.iter().map(|&id| {
        let kind = ExprKind::Designator(Designator { base: Base::Symbol(id), parts: Vec::new() });
        Actual { keyword: None, value: Expr { kind, ty: argument, rank: 0, span } }
    });
    let mut diagnostics = Diagnostics::default();
    let mut context = Context::new(program, kinds, &mut diagnostics);
    let body = super::function(&mut context, named, actuals.collect(), span);
    let body = crate::convert(&mut context, body, result_type);

    let characteristics = program.characteristics.alloc(Characteristics {
        is_explicit: true,
        dummies: dummies.into_iter().map(Dummy::Entity).collect(),
        result: Some(result),
        is_pure: true,
        is_simple: true,
        ..Characteristics::default()
    });
    let procedure = Procedure::new(ProcedureKind::SpecificIntrinsic(Box::new(body)), characteristics);
    let id = program.symbols.alloc(Symbol::new(named.name().into(), scope, span, SymbolKind::Procedure(procedure)));
    program[scope].symbols.push(id);
    Some(id)
}
