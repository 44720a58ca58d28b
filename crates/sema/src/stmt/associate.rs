//! The constructs that name a selector: ASSOCIATE, SELECT TYPE and SELECT RANK.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{
    ASSUMED_RANK, Attributes, Block, Bounds, Construct, ConstructId, DeclaredType, Expr, Guarded, Length, MAX_RANK,
    Object, RankGuard, ScopeKind, Shape, StmtKind, SymbolId, Type, TypeGuard,
};

use super::nesting::ConstructKind;
use super::{Statements, construct_statement};
use crate::wording::describe_type;

impl Statements<'_, '_> {
    pub(super) fn associate(&mut self, written: &ast::Associate, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Associate, written.name.as_ref(), span);
        let selectors: Vec<Expr> = written.associations.iter().map(|(_, selector)| self.selector(selector)).collect();
        self.env.push_scope(ScopeKind::Construct);
        let mut associations = Vec::new();
        for ((name, _), selector) in written.associations.iter().zip(selectors) {
            let (object, attributes) = self.associate_entity(&selector, selector.ty);
            associations.push((self.declare_associate(name, &selector, object, attributes), selector));
        }
        let body = self.inside(construct, |this| this.block(&written.body));
        self.env.pop_scope();
        construct_statement(construct, Construct::Associate { associations, body })
    }

    fn selector(&mut self, written: &ast::Expr) -> Expr {
        let selector = self.exprs().any_expr(written);
        if self.env.program.is_coindexed(&selector) {
            return self.env.reject(&selector, "is coindexed, so it cannot be a selector");
        }
        if self.env.program.is_whole_assumed_size(&selector) { selector } else { self.exprs().require_value(selector) }
    }

    /// F2018 11.1.3.3.
    pub(super) fn associate_entity(&self, selector: &Expr, ty: Type) -> (Object, Attributes) {
        let mut declared = DeclaredType::plain(ty);
        if ty.is_character() {
            let known = if selector.ty == ty { tree::shape::length(self.env.program, selector) } else { None };
            let explicit = |length| Length::Explicit(Box::new(self.env.default_integer(length, selector.span)));
            declared.length = Some(known.map_or(Length::Assumed, explicit));
        }
        if let Some(derived) = ty.derived() {
            declared.length_parameters = vec![Length::Assumed; self.env.program[derived].length_parameters.len()];
        }
        let shape = match selector.rank {
            0 => Shape::Scalar,
            ASSUMED_RANK => Shape::AssumedRank,
            _ => match self.env.program.whole_object(selector) {
                Some(object) if object.shape.is_assumed_size() => object.shape.clone(),
                _ => Shape::Deferred(selector.rank),
            },
        };
        let lower = tree::shape::lower_bounds(self.env.program, selector);
        let dimensions = lower.into_iter().zip(tree::shape::extents(self.env.program, selector)).collect();
        // The elements of an extension have gaps for a name of their declared type.
        let is_copy = self.env.program.has_vector_subscript(selector);
        let is_contiguous =
            tree::contiguity(self.env.program, selector).filter(|_| !selector.ty.is_polymorphic() && !is_copy);
        let known = tree::Selector { dimensions, is_contiguous };
        let mut object = Object { is_associate: true, selector: known, ..Object::new(declared, shape) };
        if let Some(coarray) =
            self.env.program.coarray_of(selector).and_then(|coarray| self.env.program[coarray].as_object())
        {
            object.coshape = coarray.coshape.clone();
        }
        let mut attributes = Attributes::empty();
        attributes.set(
            Attributes::TARGET,
            self.env.program.is_target(selector) && !self.env.program.has_vector_subscript(selector),
        );
        attributes.set(Attributes::CONTIGUOUS, selector.rank > 0 && self.env.program.is_simply_contiguous(selector));
        for inherited in [Attributes::VOLATILE, Attributes::ASYNCHRONOUS] {
            attributes.set(inherited, self.env.program.any_part_has(selector, inherited));
        }
        (object, attributes)
    }

    pub(super) fn declare_associate(
        &mut self,
        name: &ast::Name,
        selector: &Expr,
        object: Object,
        attributes: Attributes,
    ) -> SymbolId {
        let symbol = self.env.declare_construct_entity(name, object, attributes);
        self.execution.selectors.insert(symbol, selector.clone());
        symbol
    }

    /// The name that the blocks of SELECT TYPE or SELECT RANK know the selector by.
    fn selector_name<'t>(&mut self, given: Option<&'t ast::Name>, selector: &'t ast::Expr) -> Option<&'t ast::Name> {
        let name = given.or(selector.as_name());
        if name.is_none() {
            let diagnostic =
                Diagnostic::error(selector.span, "a selector that is not a plain name needs an associate name");
            self.env.report(diagnostic.help("write 'name => selector'"));
        }
        name
    }

    fn guarded_block<G>(
        &mut self,
        construct: ConstructId,
        (name, selector): (&ast::Name, &Expr),
        (object, attributes): (Object, Attributes),
        branch: &ast::Branch<G>,
    ) -> (SymbolId, Block) {
        self.env.push_scope(ScopeKind::Construct);
        let associate = self.declare_associate(name, selector, object, attributes);
        let body = self.branch_block(construct, branch);
        self.env.pop_scope();
        (associate, body)
    }

    pub(super) fn select_type(&mut self, written: &ast::SelectType, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::SelectType, written.name.as_ref(), span);
        let mut selector = self.selector(&written.selector);
        if !selector.is_error() && !selector.ty.is_polymorphic() {
            selector = self.env.reject(&selector, "is not polymorphic, so SELECT TYPE has nothing to select");
        }
        let name = self.selector_name(written.associate_name.as_ref(), &written.selector)?;
        let mut guards: Vec<Guarded<TypeGuard>> = Vec::new();
        for branch in &written.cases {
            let (guard, ty) = match &branch.guard {
                ast::TypeGuard::Default => (TypeGuard::Default, selector.ty),
                ast::TypeGuard::TypeIs(spec) => {
                    let ty = self.guard_type(spec, &selector);
                    (TypeGuard::TypeIs(ty), ty)
                }
                ast::TypeGuard::ClassIs(spec) => match self.guard_type(spec, &selector) {
                    Type::Derived(ty) => (TypeGuard::ClassIs(ty), Type::Class(ty)),
                    _ => (TypeGuard::TypeIs(Type::Error), Type::Error),
                },
            };
            if let Some(earlier) =
                guards.iter().position(|earlier| earlier.guard == guard).filter(|_| ty != Type::Error)
            {
                self.report_repeated_case(
                    branch.statement.span,
                    written.cases[earlier].statement.span,
                    "this guard repeats an earlier one",
                );
            }
            let entity = self.associate_entity(&selector, ty);
            let (associate, body) = self.guarded_block(construct, (name, &selector), entity, branch);
            guards.push(Guarded { guard, associate, body });
        }
        construct_statement(construct, Construct::SelectType { selector, guards })
    }

    fn guard_type(&mut self, spec: &ast::TypeSpec, selector: &Expr) -> Type {
        let declared = self.exprs().type_spec(spec);
        let ty = declared.base.derived().map_or(declared.base, Type::Derived);
        let name = describe_type(self.env.program, ty);
        let message =
            if declared.length.iter().chain(&declared.length_parameters).any(|it| !matches!(it, Length::Assumed)) {
                "each length in a type guard must be '*'".to_owned()
            } else if ty
                .derived()
                .is_some_and(|ty| self.env.program[ty].is_sequence || self.env.program[ty].is_bind_c())
            {
                format!("{name} is not extensible, so it cannot be in a type guard")
            } else if !self.env.program.is_type_compatible(selector.ty, ty) {
                format!("the selector is {}, so it can never be {name}", describe_type(self.env.program, selector.ty))
            } else {
                return ty;
            };
        self.env.invalid(spec.span, message).ty
    }

    pub(super) fn select_rank(&mut self, written: &ast::SelectRank, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::SelectRank, written.name.as_ref(), span);
        let mut selector = self.exprs().any_expr(&written.selector);
        if !selector.is_error() && selector.rank != ASSUMED_RANK {
            selector =
                self.env.reject(&selector, "does not have an assumed rank, so SELECT RANK has nothing to select");
        }
        let name = self.selector_name(written.associate_name.as_ref(), &written.selector)?;
        let mut cases: Vec<Guarded<RankGuard>> = Vec::new();
        let mut seen: Vec<(RankGuard, Span)> = Vec::new();
        for branch in &written.cases {
            let guard = self.rank_guard(branch, &selector);
            match guard.map(|guard| (guard, seen.iter().find(|(earlier, _)| *earlier == guard))) {
                Some((_, Some(&(_, first)))) => {
                    self.report_repeated_case(branch.statement.span, first, "this rank repeats an earlier one")
                }
                Some((guard, None)) => seen.push((guard, branch.statement.span)),
                None => {}
            }
            let entity = self.ranked_entity(&selector, guard);
            let (associate, body) = self.guarded_block(construct, (name, &selector), entity, branch);
            cases.extend(guard.map(|guard| Guarded { guard, associate, body }));
        }
        construct_statement(construct, Construct::SelectRank { selector, cases })
    }

    fn rank_guard(&mut self, branch: &ast::Branch<ast::RankGuard>, selector: &Expr) -> Option<RankGuard> {
        match &branch.guard {
            ast::RankGuard::Default => return Some(RankGuard::Default),
            ast::RankGuard::AssumedSize
                if self.env.program.is_pointer(selector) || self.env.program.is_allocatable(selector) =>
            {
                self.env.error(branch.statement.span, "an allocatable or pointer selector never has an assumed size");
            }
            ast::RankGuard::AssumedSize => return Some(RankGuard::AssumedSize),
            ast::RankGuard::Rank(written) => match self.exprs().constant_integer(written, "a rank")? {
                rank if (0..=MAX_RANK as i64).contains(&rank) => return Some(RankGuard::Rank(rank as usize)),
                _ => self.env.error(written.span, format!("a rank must be from 0 to {MAX_RANK}")),
            },
        }
        None
    }

    /// F2018 11.1.10.3: unlike other associate names, this one is allocatable or a pointer if the selector is.
    fn ranked_entity(&self, selector: &Expr, guard: Option<RankGuard>) -> (Object, Attributes) {
        let (mut object, mut attributes) = self.associate_entity(selector, guard.map_or(Type::Error, |_| selector.ty));
        object.shape = match guard {
            None | Some(RankGuard::Rank(0)) => Shape::Scalar,
            Some(RankGuard::Rank(rank)) => Shape::Deferred(rank),
            Some(RankGuard::AssumedSize) => {
                Shape::Explicit(vec![Bounds { lower: self.env.default_integer(1, selector.span), upper: None }])
            }
            Some(RankGuard::Default) => Shape::AssumedRank,
        };
        if let Some(entity) = self.env.program.attribute_holder(selector) {
            let kept = Attributes::ALLOCATABLE | Attributes::POINTER | Attributes::TARGET;
            attributes = (attributes - kept) | (entity.attributes & kept);
        }
        if self.env.program.has_deferred_length(selector) {
            object.ty.length = Some(Length::Deferred);
        }
        (object, attributes)
    }
}
