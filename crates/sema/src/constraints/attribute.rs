//! Which attributes go together, and what may be initialized or share storage.

use source::{Diagnostic, Span};
use tree::{Attributes, Facts, ScopeKind, Shape, Symbol, SymbolId, SymbolKind, Type, layout};

use super::Constraints;
use crate::wording::attribute_name;

pub(crate) const INTENT: Attributes = Attributes::INTENT_IN.union(Attributes::INTENT_OUT);

/// Each attribute with some that exclude it. A pair is listed once.
const CONFLICTS: [(Attributes, &[Attributes]); 8] = {
    use Attributes as A;
    [
        (A::PARAMETER, &[A::ALLOCATABLE, A::ASYNCHRONOUS, A::BIND_C, A::DUMMY, A::EXTERNAL, A::POINTER]),
        (A::PARAMETER, &[A::PROTECTED, A::RESULT, A::SAVE, A::TARGET, A::VALUE, A::VOLATILE]),
        (A::POINTER, &[A::ALLOCATABLE, A::TARGET, A::VALUE]),
        (A::EXTERNAL, &[A::ALLOCATABLE, A::ASYNCHRONOUS, A::CONTIGUOUS, A::TARGET, A::VALUE, A::VOLATILE]),
        (A::VALUE, &[A::ALLOCATABLE, A::INTENT_OUT, A::VOLATILE]),
        (A::SAVE, &[A::DUMMY, A::RESULT]),
        (A::RESULT, &[A::OPTIONAL, A::VALUE, INTENT]),
        (A::PROTECTED, &[A::DUMMY, A::RESULT]),
    ]
};

/// How a message speaks of an entity that has an attribute.
fn description(attribute: Attributes) -> String {
    match attribute {
        Attributes::DUMMY => "a dummy argument".to_owned(),
        Attributes::RESULT => "a function result".to_owned(),
        Attributes::EXTERNAL => "a procedure".to_owned(),
        Attributes::PARAMETER => "a named constant".to_owned(),
        _ => attribute_name(attribute).to_owned(),
    }
}

/// What an entity is, if that keeps it from having storage of its own that lasts for the whole run.
fn transient_kind(entity: &Symbol) -> Option<&'static str> {
    let kinds = [
        (entity.has(Attributes::DUMMY), "a dummy argument"),
        (entity.has(Attributes::RESULT), "a function result"),
        (entity.has(Attributes::PARAMETER), "a named constant"),
        (entity.has(Attributes::ALLOCATABLE), "allocatable"),
        (entity.is(Facts::CRAY_POINTEE), "a Cray pointee"),
        (entity.as_object().is_none() && !entity.has(Attributes::POINTER), "not a variable"),
    ];
    kinds.into_iter().find(|(holds, _)| *holds).map(|(_, kind)| kind)
}

impl Constraints<'_> {
    /// Whether an entity may be given an attribute. If not, that is reported.
    pub fn check_new_attribute(&mut self, symbol: SymbolId, new: Attributes, span: Span) -> bool {
        let entity = &self.program[symbol];
        let name = entity.name.clone();
        let old = entity.attributes;
        let is_definition = entity.as_procedure().is_some()
            && self
                .env
                .names()
                .contained
                .iter()
                .flatten()
                .any(|&scope| self.env.tables.scopes[scope].procedures.contains(&symbol));
        let is_array = entity.as_object().is_some_and(|object| !matches!(object.shape, Shape::Scalar));
        let conflict = CONFLICTS
            .iter()
            .flat_map(|(one, others)| others.iter().map(move |other| (*one, *other)))
            .find_map(|(one, other)| {
                let earlier =
                    [(one, other), (other, one)].into_iter().find(|&(a, b)| new.intersects(a) && old.intersects(b));
                earlier.map(|(_, earlier)| if earlier.intersects(INTENT) { old & INTENT } else { earlier })
            });
        let problem = match (&entity.kind, conflict) {
            _ if entity.is(Facts::ERRONEOUS) => return false,
            (SymbolKind::Object(_) | SymbolKind::Procedure(_), Some(earlier)) => {
                format!("'{name}' cannot be both {} and {}", description(earlier), description(new))
            }
            (SymbolKind::Object(_), _) if new == Attributes::EXTERNAL && is_array => {
                format!("'{name}' cannot be both an array and a procedure")
            }
            (SymbolKind::Object(_) | SymbolKind::Procedure(_), _)
                if new.intersects(INTENT) && old.intersects(INTENT) =>
            {
                format!("the INTENT of '{name}' is already declared")
            }
            (SymbolKind::Object(_) | SymbolKind::Procedure(_), _) if !is_definition => {
                if old.contains(new) && new != Attributes::SAVE {
                    let message = format!("'{name}' already has the {} attribute", attribute_name(new));
                    let is_tolerated =
                        new.intersects(Attributes::VOLATILE | Attributes::ASYNCHRONOUS | Attributes::EXTERNAL);
                    self.report(match is_tolerated || span < entity.span {
                        true => Diagnostic::warning("redundant-attribute", span, message),
                        false => self.env.unless_legacy(span, message),
                    });
                }
                return true;
            }
            _ => format!("'{name}' cannot have the {} attribute", attribute_name(new)),
        };
        self.error(span, problem);
        self.mark_erroneous(symbol);
        false
    }

    /// Whether a variable or a component may have an initial value. If not, that is reported.
    pub fn check_may_be_initialized(&mut self, symbol: SymbolId, span: Span) -> bool {
        let entity = &self.program[symbol];
        let is_component = self.program[entity.scope].kind == ScopeKind::DerivedType;
        let is_automatic = !is_component && self.program.is_automatic(symbol);
        let is_foreign = entity.is(Facts::DEFINED_IN_C).then_some("defined in C");
        let Some(kind) = transient_kind(entity).or(is_automatic.then_some("an automatic object")).or(is_foreign) else {
            return true;
        };
        if !entity.is(Facts::ERRONEOUS) {
            self.error(span, format!("'{}' is {kind}, so it cannot be initialized", entity.name));
        }
        false
    }

    pub fn check_data_variable(&mut self, symbol: SymbolId, span: Span) -> bool {
        let entity = &self.program[symbol];
        let mut inner = self.program.enclosing(self.env.scope).take_while(|&scope| scope != entity.scope);
        let is_outside_block = inner.any(|scope| self.program[scope].kind == ScopeKind::Block);
        if is_outside_block
            && !entity.is(Facts::IMPLICITLY_TYPED)
            && self.program.unit_of(entity.scope) == self.env.unit_scope()
        {
            self.report(
                self.env
                    .unless_legacy(span, format!("'{}' is declared outside the BLOCK that has this DATA", entity.name)),
            );
        }
        if self.program.unit_of(entity.scope) != self.env.unit_scope() {
            self.error(span, format!("'{}' belongs to another scope, so DATA cannot initialize it", entity.name));
            return false;
        }
        if entity.as_object().is_some_and(|object| object.init.is_some()) && !entity.has(Attributes::PARAMETER) {
            self.error(span, format!("'{}' is already initialized in its declaration", entity.name));
            return false;
        }
        if self.env.in_pure_procedure() {
            self.error(span, "a pure procedure cannot have a DATA statement");
        }
        self.check_may_be_initialized(symbol, span)
    }

    /// For the variables of one common block or equivalence set.
    pub fn check_storage_group(&mut self, members: &[SymbolId], is_bind_c: bool) {
        let members = || members.iter().map(|&id| &self.program[id]);
        let has_protected = members().any(|it| it.has(Attributes::PROTECTED));
        let problem = members().find_map(|it| match () {
            () if has_protected && !it.has(Attributes::PROTECTED) => {
                Some((it, "shares storage with a PROTECTED variable, so it must be PROTECTED"))
            }
            () if is_bind_c && it.has(Attributes::POINTER) => {
                Some((it, "is a pointer, so it cannot be in a common block with BIND(C)"))
            }
            () => None,
        });
        if let Some((entity, problem)) = problem {
            self.error(entity.span, format!("'{}' {problem}", entity.name));
        }
    }

    /// Whether a variable may be in the `statement`, COMMON or EQUIVALENCE. If not, that is reported.
    pub fn check_storage_member(&mut self, symbol: SymbolId, statement: &str, span: Span) -> bool {
        let entity = &self.program[symbol];
        let object = entity.as_object();
        let ty = object.map_or(Type::Procedure, |object| object.ty.base);
        let is_pointer = entity.has(Attributes::POINTER);
        let is_equivalence = statement == "EQUIVALENCE";
        let is_allocatable = |component: &Symbol| component.has(Attributes::ALLOCATABLE);
        let kinds = [
            (is_pointer && is_equivalence, "a pointer"),
            (entity.has(Attributes::BIND_C), "BIND(C)"),
            (entity.has(Attributes::TARGET) && is_equivalence, "a target"),
            (object.is_some_and(|object| !matches!(object.coshape, Shape::Scalar)), "a coarray"),
            (entity.is(Facts::EXPLICIT_SAVE) && !is_equivalence, "declared with SAVE"),
            (ty.is_polymorphic(), "polymorphic"),
            (layout::of_symbol(self.program, symbol).is_none(), "an object whose size is not constant"),
            (
                !is_pointer && self.program.has_subobject_component(ty, &is_allocatable),
                "of a type with an allocatable component",
            ),
        ];
        let kind = transient_kind(entity).or(kinds.into_iter().find(|(holds, _)| *holds).map(|(_, kind)| kind));
        if let Some(kind) = kind {
            self.error(span, format!("'{}' is {kind}, so it cannot be in {statement}", entity.name));
            self.mark_erroneous(symbol);
        } else if let Some(id) = ty.derived().filter(|_| !is_pointer)
            && self.program[id].is_extensible()
        {
            let message = format!("type '{}' needs SEQUENCE or BIND(C) to be in {statement}", self.program[id].name);
            self.error(span, message);
        } else if !is_equivalence && !is_pointer && self.program.has_default_initialization(ty) {
            let message = format!("'{}' has default initialization, so it cannot be in COMMON", entity.name);
            self.report(self.env.unless_legacy(span, message));
        }
        kind.is_none()
    }
}
