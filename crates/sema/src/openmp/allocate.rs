//! The ALLOCATE and ALLOCATORS directives, and the clauses ALLOCATE and USES_ALLOCATORS.

use source::Span;
use syntax::ast::Expr as WrittenExpr;
use syntax::ast::openmp::{self as ast, Clause, ClauseKind, Directive, Item, Leaf, Modifier};
use tree::intrinsic::Intrinsic;
use tree::openmp::{Allocator, ConstructKind as Kind, Private};
use tree::{Allocation, Attributes, Expr, Facts, IntrinsicCall, ScopeKind, StmtKind, Symbol, SymbolId, Type};

use super::combiner::assignment;
use super::compound::written_construct;
use super::items::as_application;
use super::{Clauses, OpenMp, as_openmp, implied_call, unlabelled};

/// Of `omp_allocator_handle_kind`.
const HANDLE: Type = Type::Integer(8);

/// The most that object files can give static storage.
const MOST_ALIGNMENT: i64 = 1 << 28;

/// The argument of a modifier such as `align(64)`.
fn modifier_argument<'c>(clause: &'c Clause, name: &str) -> Option<&'c WrittenExpr> {
    let written = clause.modifiers.iter().filter_map(|it| if let Modifier::Expr(it) = it { Some(it) } else { None });
    written.filter_map(as_application).find(|it| it.0 == name)?.1.first().copied()
}

impl Clauses<'_, '_> {
    fn allocator(&mut self, handle: Option<&WrittenExpr>, alignment: Option<&WrittenExpr>) -> Allocator {
        let default = self.env.default_integer(0, Span::NONE);
        let handle = handle.map_or(default, |it| self.exprs().integer_expr(it, "an allocator"));
        let alignment = alignment.and_then(|written| {
            let value = self.positive_constant(written, ClauseKind::Align)?;
            if value.count_ones() != 1 || value > MOST_ALIGNMENT {
                self.env.error(written.span, "the value of ALIGN must be a power of two, up to 2**28");
            }
            Some(value as u64)
        });
        Allocator {
            handle: Some(handle).filter(|it| it.as_i64().is_none_or(|number| number == 0)),
            alignment: alignment.unwrap_or(0),
        }
    }

    fn allocator_of_directive(&mut self, directive: &Directive) -> Allocator {
        let [handle, alignment] = [ClauseKind::Allocator, ClauseKind::Align].map(|it| directive.clause(it)?.expr());
        self.allocator(handle, alignment)
    }

    pub(super) fn allocator_of_clause(&mut self, clause: &Clause) -> Allocator {
        let is_named = |it: &WrittenExpr| matches!(as_application(it), Some(("align" | "allocator", _)));
        let plain = clause.modifiers.iter().find_map(|modifier| match modifier {
            Modifier::Expr(written) if !is_named(written) => Some(written),
            _ => None,
        });
        self.allocator(plain.or(modifier_argument(clause, "allocator")), modifier_argument(clause, "align"))
    }

    /// The directive among declarations, for variables that are not allocatable.
    pub(super) fn declarative_allocate(&mut self, directive: &Directive) {
        let allocator = self.allocator_of_directive(directive);
        if directive.items().is_empty() {
            self.env.error(directive.span, "an ALLOCATE directive needs a list, unless an ALLOCATE statement follows");
        } else if let Some(local) = allocator.handle.as_ref().and_then(|it| self.local_variable_in(it)) {
            self.env.error(local.span, "this allocator is needed on entry, so it cannot use a local variable");
        }
        let is_own = allocator.handle.as_ref().is_some_and(|it| it.as_i64().is_none());
        let has_effect = is_own || allocator.alignment > 0;
        let is_main = self.env.program[self.env.scope].kind == ScopeKind::MainProgram;
        for (symbol, span) in self.listed_variables(directive.items(), ClauseKind::Allocate) {
            self.env.program.allocators.insert(symbol, allocator.clone());
            let entity = &self.env.program[symbol];
            let is_saved = entity.has(Attributes::SAVE) || self.env.has_static_storage(symbol) && !is_main;
            let is_named = directive.items().iter().filter_map(Item::as_name).any(|name| name.span == span);
            let problem = match () {
                _ if is_saved && is_own => "is saved and its allocator is not predefined",
                _ if !is_named => continue,
                _ if entity.scope != self.env.scope => "is not declared in this scope",
                _ if entity.is_allocatable_or_pointer() => "is allocatable or a pointer",
                _ if entity.is(Facts::IN_COMMON) => "is in a common block",
                _ if has_effect && entity.is(Facts::IN_EQUIVALENCE) => "is in an EQUIVALENCE statement",
                _ if has_effect && entity.attributes.intersects(Attributes::DUMMY | Attributes::RESULT) => {
                    "has its caller's storage"
                }
                _ if is_saved && !directive.has(ClauseKind::Allocator) && !self.env.options.save_locals => {
                    "is saved and has no ALLOCATOR"
                }
                _ => continue,
            };
            self.env.reject_listed(symbol, span, problem, "this ALLOCATE directive");
        }
    }

    fn local_variable_in<'e>(&self, handle: &'e Expr) -> Option<&'e Expr> {
        let program = &*self.env.program;
        let is_local =
            |it: &Symbol| it.scope == self.env.scope && !it.has(Attributes::DUMMY) && !it.is(Facts::IN_COMMON);
        handle.find(&mut |part| {
            part.ty != Type::Procedure && program.base_symbol(part).is_some_and(|it| is_local(&program[it]))
        })
    }
}

/// An allocator, and the variables that it is for. With none, it is for those that have no other.
struct Request {
    allocator: Allocator,
    variables: Vec<(SymbolId, Span)>,
}

impl OpenMp<'_, '_> {
    /// ALLOCATORS, or the first of the ALLOCATE directives of a statement.
    pub(super) fn allocation(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let directives: Vec<_> =
            std::iter::successors(Some(written), |it| written_construct(it.body.first()?)).collect();
        let mut requests: Vec<Request> = Vec::new();
        for directive in directives.iter().map(|it| &it.directive) {
            let is_for_rest = directive.outermost() == Leaf::Allocate && directive.items().is_empty();
            if is_for_rest && requests.iter().any(|it| it.variables.is_empty()) {
                self.env.error(directive.span, "only one ALLOCATE directive of a statement can have no list");
            }
            requests.extend(self.requests(directive));
        }
        let mut block = self.statements().block(&directives.last()?.body);
        if let Some(StmtKind::Allocate(statement)) = block.first_mut().map(|it| &mut it.kind) {
            self.assign_allocators(&mut statement.allocations, &requests, written.directive.outermost());
        }
        self.grouped(block, written.directive.span)
    }

    fn requests(&mut self, directive: &Directive) -> Vec<Request> {
        if directive.outermost() == Leaf::Allocate {
            self.check_allocator_in_target(directive.has(ClauseKind::Allocator), directive.span);
            let variables = self.clauses().listed_variables(directive.items(), ClauseKind::Allocate);
            return vec![Request { allocator: self.clauses().allocator_of_directive(directive), variables }];
        }
        let request = |clause: &Clause| {
            self.check_allocator_in_target(!clause.modifiers.is_empty(), clause.span);
            let variables = self.clauses().listed_variables(&clause.items, clause.kind);
            Request { allocator: self.clauses().allocator_of_clause(clause), variables }
        };
        directive.clauses.iter().map(request).collect()
    }

    fn assign_allocators(&mut self, allocations: &mut [Allocation], requests: &[Request], leaf: Leaf) {
        for &(symbol, span) in requests.iter().flat_map(|it| &it.variables) {
            if !allocations.iter().any(|it| self.env.program.base_symbol(&it.object) == Some(symbol)) {
                self.env.reject_listed(symbol, span, "is not in the ALLOCATE statement", leaf);
            }
        }
        // Images share the storage of a coarray.
        for allocation in allocations.iter_mut().filter(|it| it.cobounds.is_empty()) {
            let base = self.env.program.base_symbol(&allocation.object);
            let own = requests.iter().find(|it| it.variables.iter().any(|&(symbol, _)| Some(symbol) == base));
            if let Some(request) = own.or(requests.iter().find(|it| it.variables.is_empty())) {
                allocation.allocator = request.allocator.clone();
            }
        }
    }

    fn check_allocator_in_target(&mut self, has_allocator: bool, span: Span) {
        let is_in_target = self.execution.regions.open().any(|region| region.leaf() == Leaf::Target);
        if is_in_target && !has_allocator && !self.env.tables.requirements.has(ClauseKind::DynamicAllocators) {
            self.env.error(span, "in a TARGET region this needs an allocator, or REQUIRES DYNAMIC_ALLOCATORS");
        }
    }

    /// Makes the allocators of USES_ALLOCATORS in private variables around a construct, whose thread waits for it.
    pub(super) fn with_own_allocators(&mut self, directive: &Directive, construct: StmtKind) -> Option<StmtKind> {
        let span = directive.span;
        let clauses = directive.clauses.iter().filter(|clause| clause.kind == ClauseKind::UsesAllocators);
        let items =
            clauses.flat_map(|clause| clause.items.iter().filter_map(Item::as_expr).map(move |it| (clause, it)));
        let made: Vec<_> = items.filter_map(|(clause, item)| self.new_allocator(clause, item)).collect();
        if made.is_empty() {
            return Some(construct);
        }
        let (mut body, mut privates) = (vec![unlabelled(construct, span)], Vec::new());
        for (variable, value) in made {
            let handle = self.env.program.whole_entity(variable, span);
            let destruction = IntrinsicCall { id: Intrinsic::DestroyAllocator, args: vec![Some(handle.clone())] };
            body.insert(0, assignment(handle, value));
            body.push(unlabelled(StmtKind::IntrinsicCall(destruction), span));
            privates.push(Private::new(variable));
        }
        let mut scope = self.implied_construct(Kind::Scope { nowait: true }, body, span);
        as_openmp(&mut scope)?.privates = privates;
        Some(scope)
    }

    /// None for a predefined one. Before OpenMP 5.2, the traits followed the name in parentheses.
    fn new_allocator(&mut self, clause: &Clause, item: &WrittenExpr) -> Option<(SymbolId, Expr)> {
        let syntax::ast::ExprKind::Reference(reference) = &item.kind else {
            self.clauses().allocator(Some(item), None);
            return None;
        };
        let variable = self.resolver().lookup_or_declare(&reference.name);
        if self.env.program[variable].has(Attributes::PARAMETER) {
            return None;
        } else if self.env.program.type_and_rank(variable) != (HANDLE, 0)
            || self.env.program[variable].is_allocatable_or_pointer()
        {
            self.env.reject_listed(
                variable,
                item.span,
                "is not a plain scalar of OMP_ALLOCATOR_HANDLE_KIND",
                clause.kind,
            );
            return None;
        }
        let traits = as_application(item).and_then(|it| it.1.first().copied()).or(modifier_argument(clause, "traits"));
        let traits = traits.map(|it| self.exprs().expr(it));
        let is_list =
            |it: &Expr| it.rank == 1 && (self.env.program.whole_symbol(it).is_some() || it.as_constant().is_some());
        let is_of_traits =
            |it: &Expr| it.ty.derived().is_some_and(|ty| &*self.env.program[ty].name == "omp_alloctrait");
        if let Some(traits) = traits.as_ref().filter(|it| !(it.is_error() || is_list(it) && is_of_traits(it))) {
            self.env.error(traits.span, "the traits of an allocator must be a whole array of OMP_ALLOCTRAIT");
        }
        let space = match modifier_argument(clause, "memspace") {
            Some(space) => self.exprs().integer_expr(space, "a memory space"),
            None => self.env.default_integer(0, item.span),
        };
        Some((variable, implied_call(Intrinsic::NewAllocator, vec![Some(space), traits], HANDLE, item.span)))
    }
}
