//! ALLOCATE and DEALLOCATE.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{
    ASSUMED_RANK, Allocate, Allocation, Bounds, DeclaredType, Expr, Length, Part, Program, Status, StmtKind, Subscript,
    Type,
};

use super::Statements;
use crate::expr::Definition;
use crate::wording::{contrast_types, counted, subject};

/// Only the last cobound has `*` for its upper bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Upper {
    Explicit,
    /// The only bounds in a list may be those of all the dimensions.
    ExplicitOrVector,
    Star,
}

/// Whether the second designator is sure to be the first, or a part of it.
fn contains(whole: &Expr, part: &Expr) -> bool {
    let (Some(whole), Some(part)) = (whole.as_designator(), part.as_designator()) else { return false };
    let index = |subscript: &Subscript| if let Subscript::Scalar(index) = subscript { index.as_i64() } else { None };
    let is_same = |pair: (&Part, &Part)| match pair {
        (Part::Component(one), Part::Component(other)) => one == other,
        (Part::Subscripts(one), Part::Subscripts(other)) => {
            one.iter().zip(other).all(|(one, other)| index(one).is_some() && index(one) == index(other))
        }
        _ => false,
    };
    whole.symbols().next() == part.symbols().next()
        && whole.parts.len() <= part.parts.len()
        && whole.parts.iter().zip(&part.parts).all(is_same)
}

impl Statements<'_, '_> {
    pub(super) fn allocate(
        &mut self,
        spec: Option<&ast::TypeSpec>,
        objects: &[ast::Expr],
        specifiers: &[ast::Argument],
        span: Span,
    ) -> Option<StmtKind> {
        let [source, mold, stat, errmsg] = self.exprs().specifiers(specifiers, ["source", "mold", "stat", "errmsg"]);
        if usize::from(spec.is_some()) + usize::from(source.is_some()) + usize::from(mold.is_some()) > 1 {
            self.env.error(span, "ALLOCATE takes only one of a type, SOURCE= and MOLD=");
            return None;
        }
        let type_spec = match spec {
            Some(spec) => Some(self.allocated_type(spec)?),
            None => None,
        };
        let source = source.or(mold).map(|source| self.exprs().expr(source));
        let status = self.exprs().status(stat, errmsg);
        let mut statement = Allocate { allocations: Vec::new(), type_spec, source, is_mold: mold.is_some(), status };
        for object in objects {
            let Some(allocation) = self.allocation(object) else { continue };
            let problem = why_type_is_wrong(self.env.program, &allocation.object, &statement)
                .or_else(|| why_shape_is_wrong(self.env.program, &allocation, &statement));
            if let Some(problem) = problem {
                self.env.reject(&allocation.object, &problem);
            }
            statement.allocations.push(allocation);
        }
        self.check_distinct(statement.allocations.iter().map(|allocation| &allocation.object), &statement.status);
        Some(StmtKind::Allocate(Box::new(statement)))
    }

    pub(super) fn deallocate(&mut self, written: &[ast::Expr], specifiers: &[ast::Argument]) -> Option<StmtKind> {
        let [stat, errmsg] = self.exprs().specifiers(specifiers, ["stat", "errmsg"]);
        let status = Box::new(self.exprs().status(stat, errmsg));
        let mut objects = Vec::new();
        for object in written {
            let object = self.exprs().designator(object);
            if self.check_allocate_object(&object) && self.check_pure_deallocation(&object, "deallocating") {
                objects.push(object);
            }
        }
        self.check_distinct(objects.iter(), &status);
        Some(StmtKind::Deallocate { objects, status })
    }

    /// F2018 C1596. Many libraries break this rule with a component, which gfortran lets pass.
    pub(super) fn check_pure_deallocation(&mut self, object: &Expr, action: &str) -> bool {
        if !object.ty.is_polymorphic() || !self.env.in_pure_procedure() {
            return true;
        }
        let problem = format!("is polymorphic, so {action} it in a pure procedure could call an impure finalizer");
        let is_component = self.env.program.base_symbol(object) != self.env.program.last_symbol(object);
        if is_component {
            let message = format!("{} {problem}", subject(self.env.program, object));
            self.env.report(Diagnostic::portability("polymorphic-in-pure", object.span, message));
        } else {
            self.env.reject(object, &problem);
        }
        is_component
    }

    fn allocated_type(&mut self, spec: &ast::TypeSpec) -> Option<DeclaredType> {
        let declared = self.exprs().type_spec(spec);
        if declared.length.iter().chain(&declared.length_parameters).any(|length| matches!(length, Length::Deferred)) {
            self.env.error(spec.span, "a length in ALLOCATE cannot be ':'");
            return None;
        }
        if declared.base.derived().is_some_and(|ty| self.env.program[ty].is_abstract) {
            self.env.error(spec.span, "an object of an abstract type cannot be allocated");
            return None;
        }
        Some(declared).filter(|declared| declared.base != Type::Error)
    }

    fn check_allocate_object(&mut self, object: &Expr) -> bool {
        let is_allowed = self
            .env
            .program
            .whole_symbol(object)
            .is_some_and(|symbol| self.env.program[symbol].is_allocatable_or_pointer());
        let problem = match object.ty {
            Type::Error => return false,
            Type::Procedure => "is a procedure, not a variable",
            _ if !is_allowed => "is neither allocatable nor a pointer",
            _ if self.env.program.is_coindexed(object) => "is coindexed, so it belongs to another image",
            _ => {
                if self.env.program.coarray_of(object).is_some() {
                    self.check_image_control("allocating or deallocating a coarray", object.span);
                }
                return self.exprs().check_definition(object, Definition::Association);
            }
        };
        self.env.reject(object, problem);
        false
    }

    fn check_distinct<'e>(&mut self, objects: impl Iterator<Item = &'e Expr>, status: &Status) {
        let mut seen: Vec<&Expr> = Vec::new();
        for object in objects {
            if seen.iter().any(|earlier| contains(earlier, object) && contains(object, earlier)) {
                self.env.reject(object, "is named twice in this statement");
            }
            for variable in status.stat.iter().chain(&status.errmsg).filter(|variable| contains(object, variable)) {
                self.env.reject(variable, "cannot hold the status of a statement that allocates or deallocates it");
            }
            seen.push(object);
        }
    }

    fn allocation(&mut self, written: &ast::Expr) -> Option<Allocation> {
        let ast::ExprKind::Reference(ast::Reference { name, parts }) = &written.kind else {
            self.env.error(written.span, "only a variable can be allocated");
            return None;
        };
        let (parts, cobounds) = match parts.split_last() {
            Some((ast::Part::ImageSelector(list, _), parts)) => (parts, list.as_slice()),
            _ => (parts.as_slice(), &[][..]),
        };
        let (parts, bounds) = match parts.split_last() {
            Some((ast::Part::Arguments(list, _), parts)) => (parts, list.as_slice()),
            _ => (parts, &[][..]),
        };
        let object = self.exprs().reference(name, parts, written.span);
        self.check_allocate_object(&object).then_some(())?;
        let form = if bounds.len() == 1 { Upper::ExplicitOrVector } else { Upper::Explicit };
        let bounds = bounds.iter().map(|argument| self.allocated_bounds(argument, form)).collect::<Option<Vec<_>>>()?;
        let cobounds = cobounds.iter().enumerate().map(|(index, it)| {
            self.allocated_bounds(it, if index + 1 == cobounds.len() { Upper::Star } else { Upper::Explicit })
        });
        Some(Allocation {
            object,
            bounds: bounds.concat(),
            cobounds: cobounds.collect::<Option<Vec<_>>>()?.concat(),
            allocator: Default::default(),
        })
    }

    fn allocated_bounds(&mut self, argument: &ast::Argument, form: Upper) -> Option<Vec<Bounds>> {
        let written = match (&argument.value, form) {
            _ if argument.keyword.is_some() => None,
            (ast::ArgumentValue::Expr(upper), Upper::Explicit | Upper::ExplicitOrVector) => Some((None, Some(upper))),
            (ast::ArgumentValue::Triplet(triplet), Upper::Explicit | Upper::ExplicitOrVector) => match &**triplet {
                ast::Triplet { lower: Some(lower), upper: Some(upper), stride: None } => {
                    Some((Some(lower), Some(upper)))
                }
                _ => None,
            },
            (ast::ArgumentValue::Star, Upper::Star) => Some((None, None)),
            (ast::ArgumentValue::ToStar(lower), Upper::Star) => Some((Some(lower), None)),
            _ => None,
        };
        let Some((lower, upper)) = written else {
            let forms = if form == Upper::Star { "'*' or 'lower:*'" } else { "'upper' or 'lower:upper'" };
            self.env.error(argument.span, format!("these bounds must have the form {forms}"));
            return None;
        };
        let [lower, upper] = [lower, upper].map(|bound| {
            let value = self.exprs().truncated_if_real(bound?, "a bound");
            Some(self.exprs().scalar_or_vector(value, form == Upper::ExplicitOrVector, "a bound"))
        });
        let lower = lower.unwrap_or_else(|| self.env.default_integer(1, argument.span));
        self.exprs().bounds_for_each_dimension(lower, upper)
    }
}

fn why_type_is_wrong(program: &Program, object: &Expr, statement: &Allocate) -> Option<String> {
    let declared = &program.whole_object(object)?.ty;
    let (ty, length) = match (&statement.type_spec, &statement.source) {
        (Some(spec), _) => (spec.base, spec.constant_length()),
        (_, Some(source)) if source.ty.is_character() => (source.ty, tree::shape::length(program, source)),
        (_, Some(source)) => (source.ty, None),
        (None, None) => {
            let is_deferred =
                declared.length.iter().chain(&declared.length_parameters).any(|it| matches!(it, Length::Deferred));
            let reason = match object.ty {
                Type::Unlimited => "is CLASS(*)",
                Type::Class(ty) if program[ty].is_abstract => "has an abstract type",
                _ if is_deferred => "has a deferred length",
                _ => return None,
            };
            return Some(format!("{reason}, so ALLOCATE needs a type, SOURCE= or MOLD="));
        }
    };
    if !program.is_type_compatible(object.ty, ty) {
        let [declared, asked] = contrast_types(program, object.ty, ty);
        return Some(format!("is {declared}, so it cannot be allocated as {asked}"));
    }
    let is_assumed = |ty: &DeclaredType| matches!(ty.length, Some(Length::Assumed));
    let spec = statement.type_spec.as_ref();
    let is_associate = program.whole_object(object)?.is_associate;
    match (declared.constant_length(), length) {
        _ if spec.is_some_and(is_assumed) && !is_assumed(declared) => {
            Some("does not have an assumed length, so the type cannot have one".to_owned())
        }
        _ if is_assumed(declared) && !is_associate && spec.is_some_and(|spec| !is_assumed(spec)) => {
            Some("has an assumed length, so the length of the type must be '*'".to_owned())
        }
        (Some(own), Some(given)) if own != given && spec.is_some() => Some(format!("has length {own}, not {given}")),
        _ => None,
    }
}

fn why_shape_is_wrong(program: &Program, allocation: &Allocation, statement: &Allocate) -> Option<String> {
    let Allocation { object, bounds, cobounds, .. } = allocation;
    let rank = object.rank;
    let corank = program.corank_of(program.whole_symbol(object)?);
    if rank == ASSUMED_RANK {
        return Some("has an assumed rank, so it cannot be allocated outside SELECT RANK".to_owned());
    }
    if !bounds.is_empty() && bounds.len() != rank {
        return Some(format!("has rank {rank}, but is given bounds for {}", counted(bounds.len(), "dimension")));
    }
    if cobounds.len() != corank {
        return Some(format!(
            "has corank {corank}, but is given cobounds for {}",
            counted(cobounds.len(), "codimension")
        ));
    }
    let source = match &statement.source {
        Some(source) if source.is_error() => return None,
        Some(source) if source.rank > 0 => source,
        _ => return (rank > 0 && bounds.is_empty()).then(|| "is an array, so it needs bounds".to_owned()),
    };
    if source.rank != rank {
        return Some(format!("has rank {rank}, but the source has rank {}", source.rank));
    }
    let extents = tree::shape::extents(program, source);
    bounds.iter().zip(extents).filter(|_| !statement.is_mold).find_map(|(bounds, given)| {
        let own = bounds.upper.as_ref()?.as_i64()?.checked_sub(bounds.lower.as_i64()?)?.checked_add(1)?.max(0);
        given
            .filter(|&given| given != own)
            .map(|given| format!("is given an extent of {own}, where the source has {given}"))
    })
}
