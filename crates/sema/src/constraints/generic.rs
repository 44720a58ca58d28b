//! The constraints on generic interfaces: the form of each specific procedure, and that no reference fits two.

use fold::reference::Meaning;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Attributes, Characteristics, DerivedTypeId, Dummy, Name, Shape, Symbol, SymbolId, Type};

use super::Constraints;
use super::object::first_problem;
use crate::environment::Member;

struct Specific<'p> {
    name: Name,
    characteristics: &'p Characteristics,
    dummies: Vec<&'p Symbol>,
    pass: Option<usize>,
}

impl<'p> Specific<'p> {
    fn unpassed(&self) -> impl Iterator<Item = &'p Symbol> {
        self.dummies.iter().enumerate().filter(|(index, _)| Some(*index) != self.pass).map(|(_, dummy)| *dummy)
    }
}

fn is_defined_operator(generic: &str) -> bool {
    generic
        .strip_prefix("operator(.")
        .is_some_and(|rest| !["not.)", "and.)", "or.)", "eqv.)", "neqv.)"].contains(&rest))
}

fn type_of(dummy: &Symbol) -> Type {
    dummy.as_object().map_or(Type::Procedure, |object| object.ty.base)
}

impl Constraints<'_> {
    /// Once the execution parts have shown which dummy arguments of the specifics are procedures.
    pub fn check_generic(&mut self, symbol: SymbolId, given: &[SymbolId]) {
        let specifics: Vec<_> = given.iter().filter_map(|&it| self.specific(it, None, None)).collect();
        let name = &self.program[symbol].name;
        let span = self.program[symbol].span;
        let intrinsic = self.program[symbol].as_generic().and_then(|generic| generic.intrinsic);
        let has_other_role = |it: &&Specific| {
            let is_function = it.characteristics.result.is_some();
            intrinsic.is_some_and(|named| !if is_function { named.is_function() } else { named.is_subroutine() })
        };
        let mixed = specifics.iter().find(has_other_role).map(|other| {
            Diagnostic::error(
                span,
                format!("'{}' and the intrinsic '{name}' must both be functions or subroutines", other.name),
            )
        });
        let found = mixed.or_else(|| self.generic_problem(name, &specifics, span));
        let found = found.or_else(|| given.iter().find_map(|&it| self.clash_with_binding(name, it, span)));
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    /// Whether two specifics that USE has brought together in the generic `name` break its rules.
    pub fn are_ambiguous(&self, name: &str, first: SymbolId, second: SymbolId) -> bool {
        let pair = self.specific(first, None, None).zip(self.specific(second, None, None));
        pair.is_some_and(|(first, second)| !self.are_distinguishable(name, &first, &second))
    }

    /// An operator or an assignment that a type of an operand binds too, for the very same operands.
    fn clash_with_binding(&self, name: &str, symbol: SymbolId, span: Span) -> Option<Diagnostic> {
        let free =
            self.specific(symbol, None, None).filter(|_| name.starts_with("operator(") || name == "assignment(=)")?;
        let operands = |it: &Specific| -> Vec<_> {
            it.dummies.iter().map(|dummy| (type_of(dummy), dummy.as_object().map(|it| it.shape.rank()))).collect()
        };
        let types = free.dummies.iter().filter_map(|dummy| type_of(dummy).derived()).map(|id| &self.program[id]);
        let mut bindings = types.flat_map(|ty| {
            let generics = ty.generics.iter().filter(|generic| *generic.name == *name);
            generics.flat_map(|generic| &generic.bindings).map(|&index| &ty.bindings[index])
        });
        let binding = bindings.find(|binding| {
            let bound = self.specific(binding.procedure, None, None);
            bound.is_some_and(|bound| {
                operands(&bound) == operands(&free) && !self.are_distinguishable(name, &bound, &free)
            })
        })?;
        let message = format!(
            "the generic '{name}' is ambiguous: one reference could fit '{}' and the binding '{}'",
            free.name, binding.name
        );
        Some(if binding.procedure == symbol {
            self.env.unless_legacy(span, message)
        } else {
            Diagnostic::error(span, message)
        })
    }

    pub(super) fn check_generic_binding(&mut self, id: DerivedTypeId, spec: &ast::GenericSpec) {
        let ty = &self.program[id];
        let name = spec.kind.to_string();
        let inherited = ty.parent.and_then(|parent| self.env.find_member(parent, &name));
        if [inherited, self.env.find_member(id, &name)]
            .iter()
            .flatten()
            .any(|it| it.1 && !matches!(it.0, Member::Generic(_)))
        {
            return self.error(
                spec.span,
                format!("the generic '{name}' has the name of a component, a parameter or a binding"),
            );
        }
        let indexes = ty.generics.iter().filter(|generic| *generic.name == name).flat_map(|generic| &generic.bindings);
        let bindings = indexes.map(|&index| &ty.bindings[index]);
        let specifics: Vec<_> =
            bindings.filter_map(|it| self.specific(it.procedure, Some(&it.name), it.pass)).collect();
        let found = match specifics.iter().find(|specific| name.contains('(') && specific.pass.is_none()) {
            Some(it) => {
                Some(Diagnostic::error(spec.span, format!("'{}' has NOPASS, so it cannot be in {name}", it.name)))
            }
            None => self.generic_problem(&name, &specifics, spec.span),
        };
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    /// None if the type of a dummy argument is not known.
    fn specific(&self, symbol: SymbolId, binding: Option<&Name>, pass: Option<usize>) -> Option<Specific<'_>> {
        let characteristics = &self.program[self.program[symbol].as_procedure()?.characteristics];
        // Alternate returns do not tell specifics apart.
        let entity = |dummy: &Dummy| if let Dummy::Entity(id) = dummy { Some(&self.program[*id]) } else { None };
        let dummies: Vec<_> = characteristics.dummies.iter().filter_map(entity).collect();
        dummies.iter().all(|dummy| !matches!(type_of(dummy), Type::Error | Type::None)).then_some(())?;
        let name = binding.unwrap_or(&self.program[symbol].name).clone();
        pass.is_none_or(|pass| pass < dummies.len()).then_some(Specific { name, characteristics, dummies, pass })
    }

    fn generic_problem(&self, name: &str, specifics: &[Specific], span: Span) -> Option<Diagnostic> {
        let is_named = !name.contains('(');
        let mut extension = None;
        for (index, specific) in specifics.iter().enumerate() {
            if is_defined_operator(name)
                && specific.characteristics.result.is_some()
                && !matches!(specific.dummies.len(), 1 | 2)
            {
                let message =
                    format!("'{}' has not one or two dummy arguments, so {name} never calls it", specific.name);
                extension = Some(Diagnostic::warning("portability", span, message));
                continue;
            }
            if let Some(problem) = self.form_problem(name, specific) {
                return Some(Diagnostic::error(span, format!("to define {name}, '{}' {problem}", specific.name)));
            }
            for earlier in &specifics[..index] {
                let first = &earlier.name;
                let second = &specific.name;
                if earlier.characteristics.result.is_some() != specific.characteristics.result.is_some() {
                    let message = format!("the generic '{name}' cannot have both a function and a subroutine");
                    return Some(Diagnostic::error(span, format!("{message}: '{first}' and '{second}'")));
                }
                if self.are_distinguishable(name, earlier, specific) || first == second {
                    continue;
                }
                if !is_named || self.can_fit_both(earlier, specific) {
                    let message =
                        format!("the generic '{name}' is ambiguous: one reference could fit '{first}' and '{second}'");
                    return Some(Diagnostic::error(span, message));
                }
                let message =
                    format!("the standard's rules do not distinguish '{first}' and '{second}' in the generic '{name}'");
                extension.get_or_insert(Diagnostic::portability("indistinguishable-specifics", span, message));
            }
        }
        extension
    }

    fn form_problem(&self, name: &str, specific: &Specific) -> Option<&'static str> {
        let (category, inner) = name.strip_suffix(')')?.split_once('(')?;
        let dummies = &specific.dummies;
        let is_function = specific.characteristics.result.is_some();
        let all_data = dummies.iter().all(|dummy| dummy.as_object().is_some() && !dummy.has(Attributes::OPTIONAL));
        match category {
            "operator" => {
                let is_binary = inner != ".not.";
                let is_unary = is_defined_operator(name) || ["+", "-", ".not."].contains(&inner);
                first_problem([
                    (!is_function, "must be a function"),
                    (
                        !(dummies.len() == 1 && is_unary || dummies.len() == 2 && is_binary),
                        "must have one dummy argument for each operand",
                    ),
                    (!all_data, "cannot have a dummy argument that is a procedure or OPTIONAL"),
                    (dummies.iter().any(|dummy| dummy.is_intent_out()), "cannot have an INTENT(OUT) dummy argument"),
                    (
                        is_intrinsic_operation(inner, dummies),
                        "cannot have dummy arguments for which the operator is intrinsic",
                    ),
                ])
            }
            "assignment" => first_problem([
                (specific.characteristics.dummies.contains(&Dummy::AlternateReturn), "cannot have an alternate return"),
                (is_function || dummies.len() != 2, "must be a subroutine with two dummy arguments"),
                (!all_data, "cannot have a dummy argument that is a procedure or OPTIONAL"),
            ])
            .or_else(|| {
                let is_constant = dummies[0].is_intent_in() && !dummies[0].has(Attributes::POINTER);
                first_problem([
                    (
                        is_intrinsic_operation(inner, dummies),
                        "cannot have dummy arguments for which assignment is intrinsic",
                    ),
                    (is_constant, "cannot have an INTENT(IN) first dummy argument"),
                    (dummies[1].is_intent_out(), "cannot have an INTENT(OUT) second dummy argument"),
                ])
            }),
            _ => defined_io_problem(specific, inner),
        }
    }

    /// F2018 15.4.3.4.5.
    fn are_distinguishable(&self, generic: &str, first: &Specific, second: &Specific) -> bool {
        // An operator or an assignment has no keywords.
        if generic.contains('(') {
            let mut pairs = first.dummies.iter().zip(&second.dummies);
            return first.dummies.len() != second.dummies.len() || pairs.any(|(one, other)| self.differ(one, other));
        }
        let passed = first.pass.zip(second.pass);
        passed.is_some_and(|(one, other)| self.differ(first.dummies[one], second.dummies[other]))
            || [(first, second), (second, first)]
                .into_iter()
                .any(|(one, other)| self.has_more_of_a_kind(one, other) || self.has_position_and_name(one, other))
    }

    /// Whether some list of actual arguments fits both. The standard's rules also refuse pairs for which none does.
    fn can_fit_both(&self, first: &Specific, second: &Specific) -> bool {
        let [first, second] = [first, second].map(|specific| specific.unpassed().collect::<Vec<_>>());
        let keywords_fit = |one: &[&Symbol], other: &[&Symbol]| {
            let mut required = one.iter().filter(|dummy| !dummy.has(Attributes::OPTIONAL));
            required.all(|dummy| other.iter().any(|rival| rival.name == dummy.name && !self.differ(dummy, rival)))
        };
        let most_by_position = first.iter().zip(&second).take_while(|(one, other)| !self.differ(one, other)).count();
        (0..=most_by_position).any(|by_position| {
            let first = &first[by_position..];
            let second = &second[by_position..];
            keywords_fit(first, second) && keywords_fit(second, first)
        })
    }

    fn has_more_of_a_kind(&self, one: &Specific, other: &Specific) -> bool {
        let is_required = |dummy: &&Symbol| !dummy.has(Attributes::OPTIONAL);
        let procedures = |specific: &Specific| specific.unpassed().filter(|it| it.as_object().is_none()).count();
        one.unpassed().filter(is_required).filter(|it| it.as_object().is_none()).count() > procedures(other)
            || one.unpassed().filter(|dummy| dummy.as_object().is_some()).any(|dummy| {
                let required = one.unpassed().filter(is_required).filter(|it| self.accepts_tkr(dummy, it)).count();
                required > other.unpassed().filter(|it| !self.differ(dummy, it)).count()
            })
    }

    fn has_position_and_name(&self, one: &Specific, other: &Specific) -> bool {
        let stands_out = |dummy: &Symbol, rival: Option<&Symbol>| {
            !dummy.has(Attributes::OPTIONAL) && rival.is_none_or(|rival| self.differ(dummy, rival))
        };
        let mut rivals = other.unpassed();
        let position = one.unpassed().position(|dummy| stands_out(dummy, rivals.next()));
        position.is_some_and(|position| {
            one.unpassed()
                .skip(position)
                .any(|dummy| stands_out(dummy, other.unpassed().find(|it| it.name == dummy.name)))
        })
    }

    fn accepts_tkr(&self, dummy: &Symbol, actual: &Symbol) -> bool {
        let (Some(dummy), Some(actual)) = (dummy.as_object(), actual.as_object()) else { return false };
        let ranks = dummy.shape.rank().zip(actual.shape.rank());
        ranks.is_none_or(|(one, other)| one == other)
            && (dummy.ty.base == Type::Assumed || self.program.is_type_compatible(dummy.ty.base, actual.ty.base))
    }

    fn differ(&self, one: &Symbol, other: &Symbol) -> bool {
        let excludes = |one: &Symbol, other: &Symbol| {
            one.has(Attributes::ALLOCATABLE) && other.has(Attributes::POINTER) && !other.is_intent_in()
        };
        match (one.as_procedure(), other.as_procedure()) {
            (None, None) => {
                !self.accepts_tkr(one, other) && !self.accepts_tkr(other, one)
                    || excludes(one, other)
                    || excludes(other, one)
            }
            (Some(one), Some(other)) => {
                let [one, other] = [one, other].map(|it| &self.program[it.characteristics]);
                match (one.result, other.result) {
                    (Some(one), Some(other)) => self.differ(&self.program[one], &self.program[other]),
                    (None, None) => false,
                    _ => true,
                }
            }
            _ => true,
        }
    }
}

/// Whether the language already gives an operator, or `=`, a meaning for operands like these of intrinsic types.
fn is_intrinsic_operation(operator: &str, dummies: &[&Symbol]) -> bool {
    let rank = |dummy: &Symbol| dummy.as_object().and_then(|object| object.shape.rank());
    let (Some(left), Some(right)) = (dummies.first(), dummies.last()) else { return false };
    let Some((left_rank, right_rank)) = rank(left).zip(rank(right)) else { return false };
    let conform = left_rank == right_rank || right_rank == 0 || left_rank == 0 && operator != "=";
    let left = type_of(left);
    let right = type_of(right);
    let are_numeric = left.is_numeric() && right.is_numeric() || left.is_unsigned() && right.is_unsigned();
    let are_logical = matches!((left, right), (Type::Logical(_), Type::Logical(_)));
    let are_character = left.is_character() && left == right;
    let has_complex = matches!(left, Type::Complex(_)) || matches!(right, Type::Complex(_));
    conform
        && match operator {
            "+" | "-" | "*" | "/" | "**" => are_numeric,
            "//" => are_character,
            "==" | "/=" => are_numeric || are_character,
            "<" | "<=" | ">" | ">=" => are_numeric && !has_complex || are_character,
            ".not." | ".and." | ".or." | ".eqv." | ".neqv." => are_logical,
            "=" => are_numeric || are_logical || are_character,
            _ => false,
        }
}

/// F2018 12.6.4.8.3.
fn defined_io_problem(specific: &Specific, form: &str) -> Option<&'static str> {
    let integer = Type::Integer(0);
    let character = Type::Character(1);
    let (expected, problem): (&[(Type, usize)], _) = if form == "formatted" {
        (
            &[(integer, 0), (character, 0), (integer, 1), (integer, 0), (character, 0)],
            "must be a subroutine with the dummy arguments (dtv, unit, iotype, v_list, iostat, iomsg)",
        )
    } else {
        (
            &[(integer, 0), (integer, 0), (character, 0)],
            "must be a subroutine with the dummy arguments (dtv, unit, iostat, iomsg)",
        )
    };
    let fits = |(dummy, (ty, rank)): (&&Symbol, &(Type, usize))| {
        std::mem::discriminant(&type_of(dummy)) == std::mem::discriminant(ty)
            && dummy.as_object().is_some_and(|object| object.shape.rank() == Some(*rank))
    };
    let is_valid = specific.characteristics.result.is_none()
        && specific.dummies.len() == expected.len() + 1
        && specific.dummies[0]
            .as_object()
            .is_some_and(|it| it.ty.base.derived().is_some() && matches!(it.shape, Shape::Scalar))
        && specific.dummies[1..].iter().zip(expected).all(fits);
    (!is_valid).then_some(problem)
}
