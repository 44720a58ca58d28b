//! Elementary functions and real powers.

use crate::generate::choices::Choose;
use crate::generate::estimate::Estimate;
use crate::generate::kernel::{Contents, Kernel};
use crate::generate::value::{Category, Precedence, Type, Value};

/// A library's function may lose as much as this many operations. glibc's vector functions are within 4 units.
const OPERATIONS_PER_CALL: f64 = 2.0;

#[derive(Clone, Copy)]
enum Domain {
    Any,
    Positive,
    /// No argument has a larger magnitude.
    Within(f64),
}

#[derive(Clone, Copy)]
enum Image {
    Between(f64, f64),
    Of(fn(f64) -> f64),
}

/// On any interval of the domain, the image and the slope have their extremes at the ends or at zero.
#[derive(Clone, Copy)]
pub struct Function {
    name: &'static str,
    domain: Domain,
    image: Image,
    slope: fn(f64) -> f64,
}

const fn row(name: &'static str, domain: Domain, image: Image, slope: fn(f64) -> f64) -> Function {
    Function { name, domain, image, slope }
}

pub const EXP: Function = row("exp", Domain::Within(6.0), Image::Of(f64::exp), f64::exp);
pub const LOG: Function = row("log", Domain::Positive, Image::Of(f64::ln), f64::recip);
pub const SQRT: Function = row("sqrt", Domain::Positive, Image::Of(f64::sqrt), |x| 0.5 / x.sqrt());
pub const ACOS: Function = row("acos", Domain::Within(0.9), Image::Of(f64::acos), |x| (1.0 - x * x).sqrt().recip());

const FUNCTIONS: &[(usize, Function)] = &[
    (4, EXP),
    (4, LOG),
    (4, SQRT),
    (4, row("sin", Domain::Any, Image::Between(-1.0, 1.0), |_| 1.0)),
    (4, row("cos", Domain::Any, Image::Between(-1.0, 1.0), |_| 1.0)),
    (1, row("tan", Domain::Within(1.3), Image::Of(f64::tan), |x| x.cos().powi(-2))),
    (1, row("log10", Domain::Positive, Image::Of(f64::log10), f64::recip)),
    (1, row("asin", Domain::Within(0.9), Image::Of(f64::asin), |x| (1.0 - x * x).sqrt().recip())),
    (1, ACOS),
    (1, row("atan", Domain::Any, Image::Of(f64::atan), |_| 1.0)),
    (1, row("sinh", Domain::Within(6.0), Image::Of(f64::sinh), f64::cosh)),
    (1, row("cosh", Domain::Within(6.0), Image::Of(f64::cosh), f64::cosh)),
    (1, row("tanh", Domain::Any, Image::Of(f64::tanh), |_| 1.0)),
    (1, row("erf", Domain::Any, Image::Between(-1.0, 1.0), |_| 1.2)),
];

impl Function {
    /// The argument must be in the domain. It may be on its edge if it is exact.
    pub fn of(self, a: &Value) -> Value {
        let least = a.estimate.least();
        let greatest = a.estimate.greatest();
        let points = [least, greatest, f64::clamp(0.0, least, greatest)];
        let slope = points.map(self.slope).into_iter().fold(0.0, f64::max);
        let error = if a.estimate.is_exact() { 0.0 } else { slope * a.estimate.error };
        let carried = Estimate { error, ..a.estimate };
        let image = match self.image {
            Image::Between(low, high) => carried.between(low, high),
            Image::Of(function) => carried.spanning(&points.map(function)),
        };
        let estimate = if self.name == "sqrt" { image.rounded(a.ty.epsilon()) } else { from_library(image, a.ty) };
        Value::primary(format!("{}({a})", self.name), a.ty, estimate)
    }
}

pub fn from_library(estimate: Estimate, ty: Type) -> Estimate {
    estimate.rounded(OPERATIONS_PER_CALL * ty.epsilon()).undetermined()
}

/// Well away from zero, unless the value's error is very large.
pub fn made_positive(a: &Value) -> Value {
    if a.estimate.least() > 0.05 { a.clone() } else { a.absolute().plus(&Value::constant(0.5, a.ty)) }
}

pub fn function(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let function = kernel.weighted(FUNCTIONS);
    let argument = match function.domain {
        Domain::Any => a.clone(),
        Domain::Positive => made_positive(a),
        Domain::Within(limit) => a.limited(limit),
    };
    let converted = kernel.optional(|kernel| argument.converted(Type::real(kernel.pick(&[4, 8]))));
    let argument = converted.unwrap_or(argument);
    let is_outside = matches!(function.domain, Domain::Positive) && argument.estimate.least() <= 0.0;
    if is_outside { argument } else { function.of(&argument) }
}

pub fn power(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let base = if a.estimate.is_exact() { a.absolute() } else { made_positive(&a.limited(4.0)) };
    if base.estimate.least() < 0.0 { base } else { raised(kernel, &base) }
}

/// The base is positive, or exact and not negative.
pub fn raised(kernel: &mut Kernel, base: &Value) -> Value {
    let ty = kernel.some_type(Category::Real);
    let exponent = match kernel.one_in(2) {
        true => Value::constant(kernel.pick(&[0.3, 0.5, 1.5, 2.0, 2.5]), ty),
        false => kernel.input(ty, Contents::Positive),
    };
    let least = base.estimate.least();
    let greatest = base.estimate.greatest();
    let Estimate { low, high, .. } = exponent.estimate;
    let image = base.estimate.spanning(&[least.powf(low), least.powf(high), greatest.powf(low), greatest.powf(high)]);
    let error = if base.estimate.is_exact() { 0.0 } else { base.estimate.error * high * image.high / least };
    let ty = base.ty.common(ty);
    let text = format!("{}**{exponent}", base.binding(Precedence::Primary));
    Value::new(text, Precedence::Power, ty, from_library(Estimate { error, ..image }, ty))
}
