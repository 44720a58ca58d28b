//! The clauses that list variables, and say how they are shared, copied or mapped.

use source::{Diagnostic, Span};
use syntax::ast::openmp::{self as ast, Clause, ClauseKind, Item, Leaf};
use syntax::ast::{Expr as WrittenExpr, ExprKind, Name, Part};
use tree::openmp::{ConstructKind as Kind, Last, Private};
use tree::{Attributes, Expr, Facts, StorageId, SymbolId, Type};

use super::compound::Level;
use super::region::Sharing;
use crate::checker::Checker;

/// `name(a, b)`, which is how a modifier with arguments is parsed.
pub(crate) fn as_application(written: &WrittenExpr) -> Option<(&str, Vec<&WrittenExpr>)> {
    let ExprKind::Reference(reference) = &written.kind else { return None };
    let [Part::Arguments(arguments, _)] = &reference.parts[..] else { return None };
    Some((reference.name.as_str(), arguments.iter().map(|it| it.as_expr()).collect::<Option<_>>()?))
}

fn is_align(modifier: &ast::Modifier) -> bool {
    matches!(modifier, ast::Modifier::Expr(written) if matches!(as_application(written), Some(("align", _))))
}

/// The variables that the clauses of one directive have named so far.
type Named = Vec<(SymbolId, ClauseKind, Span)>;

impl Checker<'_> {
    pub(super) fn list_clauses(&mut self, written: &ast::Construct, levels: &mut [Level]) {
        let (mut named, mut mapped) = (Named::new(), Named::new());
        for clause in written.clauses() {
            // Each of these clauses belongs to the innermost construct that can have it.
            let Some(position) = levels.iter().rposition(|level| level.allows(clause.kind)) else { continue };
            let levels = &mut levels[..=position];
            match clause.kind {
                ClauseKind::Private | ClauseKind::Firstprivate | ClauseKind::Lastprivate | ClauseKind::Linear => {
                    self.private_clause(clause, levels, &mut named);
                }
                ClauseKind::Shared => {
                    for (symbol, span) in self.listed_variables(&clause.items, clause.kind) {
                        self.check_listed(symbol, span, clause.kind, &mut named);
                        let levels = levels.iter_mut().filter(|level| level.allows(clause.kind));
                        levels.for_each(|level| _ = level.region.sharing.insert(symbol, Sharing::Shared));
                    }
                }
                ClauseKind::Reduction | ClauseKind::InReduction | ClauseKind::TaskReduction => {
                    clause.items.iter().for_each(|item| _ = self.reduction_item(item, clause, levels, &mut named));
                }
                ClauseKind::Copyin | ClauseKind::Copyprivate => {
                    self.copy_clause(clause, &mut levels[position], &mut named)
                }
                ClauseKind::Map
                | ClauseKind::IsDevicePtr
                | ClauseKind::HasDeviceAddr
                | ClauseKind::UseDevicePtr
                | ClauseKind::UseDeviceAddr => {
                    for symbol in self.mapped_variables(clause) {
                        mapped.push((symbol, clause.kind, clause.span));
                        levels[position].region.sharing.entry(symbol).or_insert(Sharing::Shared);
                    }
                }
                ClauseKind::Aligned | ClauseKind::Nontemporal => _ = self.listed_variables(&clause.items, clause.kind),
                _ => {}
            }
        }
        for (symbol, kind, span) in mapped {
            let is_private = |it: &&(SymbolId, _, _)| {
                it.0 == symbol && matches!(it.1, ClauseKind::Private | ClauseKind::Firstprivate)
            };
            if let Some((_, other, _)) = named.iter().find(is_private).filter(|_| levels.len() == 1) {
                self.reject_listed(symbol, span, &format!("is in {other}"), kind);
            }
        }
        for clause in written.clauses().filter(|clause| clause.kind == ClauseKind::Allocate) {
            for (symbol, span) in self.listed_variables(&clause.items, clause.kind) {
                if !named.iter().any(|&(other, kind, _)| other == symbol && kind != ClauseKind::Shared) {
                    self.reject_listed(symbol, span, "is not private in this construct", clause.kind);
                }
                if clause.modifiers.iter().any(is_align) {
                    self.program[symbol].facts |= Facts::ALIGNED;
                }
            }
        }
    }

    /// The whole variables of a list, with each common block as its members.
    pub(crate) fn listed_variables(&mut self, items: &[Item], kind: ClauseKind) -> Vec<(SymbolId, Span)> {
        let mut variables = Vec::new();
        for item in items {
            match item {
                Item::CommonBlock(name) => {
                    let members = self.common_block(name).map(|block| self.program[block].members.clone());
                    variables.extend(members.into_iter().flatten().map(|member| (member, name.span)));
                }
                Item::Expr(written) => match as_application(written) {
                    Some(("val" | "ref" | "uval", names)) if kind == ClauseKind::Linear => {
                        variables.extend(names.into_iter().filter_map(|name| self.listed_variable(name, kind)));
                    }
                    _ => variables.extend(self.listed_variable(written, kind)),
                },
                Item::Statement(_) | Item::Directive(_) => {}
            }
        }
        variables
    }

    fn listed_variable(&mut self, written: &WrittenExpr, kind: ClauseKind) -> Option<(SymbolId, Span)> {
        let Some(name) = written.as_name() else {
            self.error(written.span, format!("only a whole variable can be in {kind}"));
            return None;
        };
        // A name that only has a type may yet turn out to be a function, which is shared anyway.
        let known = self.lookup(name).filter(|&symbol| kind == ClauseKind::Shared && self.may_become_procedure(symbol));
        let symbol = known.unwrap_or_else(|| self.lookup_or_declare(name));
        self.referenced.insert(symbol);
        let entity = &self.program[symbol];
        let is_constant = entity.has(Attributes::PARAMETER);
        let is_procedure = entity.as_procedure().is_some() && !entity.has(Attributes::POINTER);
        match kind {
            _ if entity.as_object().is_some_and(|object| object.ty.base == Type::Error) => {}
            ClauseKind::Shared if is_constant || is_procedure => {}
            ClauseKind::Firstprivate if is_constant => {}
            _ if entity.as_object().is_some() && !is_constant || entity.has(Attributes::POINTER) => {
                return Some((symbol, name.span));
            }
            _ => self.reject_listed(symbol, name.span, "is not a variable", kind),
        }
        None
    }

    /// The common block with a name that this scope, or a module that it uses, declares.
    pub(crate) fn common_block(&mut self, name: &Name) -> Option<StorageId> {
        let declared_in = |scope| {
            let mut blocks = self.program.storage.iter();
            blocks.find(|(_, it)| it.scope == scope && it.common.as_deref() == Some(name.as_str())).map(|(id, _)| id)
        };
        let is_host = |scope| self.is_within(scope) && self.unit_of(scope) != self.unit_scope();
        let found = self.scopes_in_reach().into_iter().filter(|&scope| !is_host(scope)).find_map(declared_in);
        if found.is_none() {
            self.error(name.span, format!("no COMMON statement here declares /{name}/"));
        }
        found
    }

    pub(crate) fn reject_listed(&mut self, symbol: SymbolId, span: Span, problem: &str, place: impl std::fmt::Display) {
        let message = format!("'{}' {problem}, so it cannot be in {place}", self.program[symbol].name);
        self.report(self.with_declaration(Diagnostic::error(span, message), symbol));
    }

    /// Checks that a variable can be in a data-sharing clause, and is in no other of its directive.
    fn check_listed(&mut self, symbol: SymbolId, span: Span, kind: ClauseKind, named: &mut Named) -> bool {
        use ClauseKind::{Firstprivate, InReduction, Lastprivate, Reduction, Shared};
        let is_pair = |other| matches!((kind, other), (Firstprivate, Lastprivate) | (Lastprivate, Firstprivate));
        let earlier = named.iter().find(|&&(other, other_kind, _)| other == symbol && !is_pair(other_kind));
        if let Some(&(_, other, first)) = earlier {
            let message = format!("'{}' is already in {other} on this directive", self.program[symbol].name);
            // Long lists in old programs repeat a name, which does no harm.
            let is_harmless = other == kind && !matches!(kind, Reduction | InReduction | ClauseKind::Linear);
            let diagnostic = match is_harmless {
                true => Diagnostic::warning("openmp", span, message),
                false => Diagnostic::error(span, message),
            };
            self.report(diagnostic.secondary(first, "first named here"));
            return false;
        }
        named.push((symbol, kind, span));
        let (entity, object) = (&self.program[symbol], self.program[symbol].as_object());
        let problem = match kind {
            ClauseKind::Copyprivate if entity.has(Attributes::THREADPRIVATE) => return true,
            _ if entity.has(Attributes::THREADPRIVATE) => "is threadprivate",
            _ if entity.is(Facts::CRAY_POINTEE) => "is a Cray pointee",
            Shared => return true,
            _ if object.is_some_and(|it| it.is_associate) && !matches!(kind, Reduction | InReduction) => {
                "is an associate name"
            }
            _ if object.is_some_and(|it| it.shape.is_assumed_size()) && !matches!(kind, Reduction | InReduction) => {
                "has an assumed size"
            }
            _ if object.is_some_and(|it| it.shape.rank().is_none()) => "has an assumed rank",
            Firstprivate => return true,
            ClauseKind::Private if !entity.has(Attributes::POINTER) => return true,
            Reduction | InReduction => return true,
            _ if entity.is_intent_in() => "is INTENT(IN)",
            _ if entity.has(Attributes::PROTECTED) && !self.is_within(entity.scope) => "is PROTECTED",
            _ => return true,
        };
        self.reject_listed(symbol, span, problem, kind);
        false
    }

    fn private_clause(&mut self, clause: &Clause, levels: &mut [Level], named: &mut Named) {
        let kind = clause.kind;
        let step = (kind == ClauseKind::Linear).then(|| self.linear_step(clause));
        let applied = clause.items.iter().filter_map(|item| Some(as_application(item.as_expr()?)?.0));
        let trailing = clause.trailing.iter().filter_map(WrittenExpr::as_name).map(Name::as_str);
        if applied.chain(trailing.filter(|name| self.find(name).is_none())).any(|it| matches!(it, "ref" | "uval")) {
            self.error(clause.span, "only DECLARE SIMD can have the modifiers REF and UVAL");
        }
        for (variable, span) in self.listed_variables(&clause.items, kind) {
            if !self.check_listed(variable, span, kind, named) {
                continue;
            }
            let (ty, rank) = self.type_and_rank(variable);
            let is_plain = rank == 0 && (ty.is_numeric() || matches!(ty, Type::Logical(_)));
            let last = match kind {
                ClauseKind::Linear if rank > 0 || !matches!(ty, Type::Integer(_)) => {
                    self.reject_listed(variable, span, "is not a scalar integer", kind);
                    continue;
                }
                _ if clause.has_modifier("conditional")
                    && (!is_plain || self.program[variable].is_allocatable_or_pointer()) =>
                {
                    self.reject_listed(
                        variable,
                        span,
                        "is not a plain numeric or logical scalar",
                        "a conditional LASTPRIVATE",
                    );
                    continue;
                }
                _ if clause.has_modifier("conditional") => Last::Assigned,
                ClauseKind::Lastprivate | ClauseKind::Linear => Last::Iteration,
                _ => Last::None,
            };
            let is_first = matches!(kind, ClauseKind::Firstprivate | ClauseKind::Linear);
            let Some((level, outer)) = levels.split_last_mut() else { continue };
            let mut private = Private { variable, is_first, last, linear_step: step.clone() };
            if let Some(Sharing::Private(other)) = level.region.sharing.get(&variable) {
                private.is_first |= other.is_first;
                private.last = if last == Last::None { other.last } else { last };
            }
            level.region.sharing.insert(variable, Sharing::Private(private));
            if kind != ClauseKind::Private {
                self.need_original(variable, span, level, outer);
            }
        }
    }

    /// A clause of one construct of a nest reads or defines the original variable.
    fn need_original(&mut self, variable: SymbolId, span: Span, level: &mut Level, outer: &mut [Level]) {
        self.note_reference(variable, span);
        outer.iter_mut().for_each(|level| _ = level.region.sharing.entry(variable).or_insert(Sharing::Shared));
        let is_worksharing = matches!(level.region.leaf(), Leaf::Do | Leaf::Sections | Leaf::Single | Leaf::Scope);
        // A private pointer, like an associate name, may stand for storage that is shared.
        let is_indirect = self.program[variable].has(Attributes::POINTER) || self.exec.selector_of(variable).is_some();
        if is_worksharing && outer.is_empty() && !is_indirect {
            level.region.demands.push((variable, true, span));
        }
    }

    pub(crate) fn linear_step(&mut self, clause: &Clause) -> Expr {
        let has_modifiers = clause.trailing.len() > 1;
        let mut step = None;
        for written in &clause.trailing {
            let is_modifier = |name: &Name| has_modifiers || self.find(name.as_str()).is_none();
            match (written.as_name(), as_application(written)) {
                (Some(name), _) if matches!(name.as_str(), "val" | "ref" | "uval") && is_modifier(name) => {}
                (_, Some(("step", arguments)))
                    if arguments.len() == 1
                        && (has_modifiers || self.find("step").is_none_or(|it| self.type_and_rank(it).1 == 0)) =>
                {
                    step = Some(arguments[0]);
                }
                _ => step = Some(written),
            }
        }
        match step {
            Some(step) => self.integer_expr(step, "the step of LINEAR"),
            None => self.default_integer(1, clause.span),
        }
    }

    fn reduction_item(&mut self, item: &Item, clause: &Clause, levels: &mut [Level], named: &mut Named) -> Option<()> {
        let variable = self.locator(item, clause)?;
        let symbol = self.program.base_symbol(&variable)?;
        let kind = if clause.kind == ClauseKind::TaskReduction { ClauseKind::Reduction } else { clause.kind };
        if variable.as_designator()?.symbols().count() > 1 {
            self.error(variable.span, format!("a structure component cannot be in {}", clause.kind));
            return None;
        }
        // Several parts of one array may be reduced.
        let is_part = self.program.whole_symbol(&variable).is_none();
        let mut others = Named::new();
        let named = if is_part && named.iter().any(|it| it.0 == symbol && it.1 == kind) { &mut others } else { named };
        self.check_listed(symbol, variable.span, kind, named).then_some(())?;
        let (span, reduction) = (variable.span, self.reduction_of(variable, clause)?);
        let (level, outer) = levels.split_last_mut()?;
        if clause.kind == ClauseKind::TaskReduction {
            return None;
        }
        let has_team = matches!(
            level.region.leaves[..],
            [Leaf::Parallel | Leaf::Do | Leaf::Sections | Leaf::Scope] | [Leaf::Do, Leaf::Distribute]
        );
        if reduction.has_tasks && (!has_team || level.region.has_nowait) {
            self.error(clause.span, "a TASK reduction needs PARALLEL, DO, SECTIONS or SCOPE, with no SIMD or NOWAIT");
        } else if clause.has_modifier("inscan") && !matches!(level.kind, Kind::Loop { .. }) {
            self.error(clause.span, "an INSCAN reduction needs a DO or SIMD construct");
            return None;
        }
        self.need_original(symbol, span, level, outer);
        let teams =
            outer.iter_mut().filter(|level| level.region.leaf() == Leaf::Teams && kind == ClauseKind::Reduction);
        for level in teams.chain([level]) {
            level.region.sharing.insert(symbol, Sharing::Reduced);
            level.reductions.push(reduction.clone());
        }
        Some(())
    }

    fn copy_clause(&mut self, clause: &Clause, level: &mut Level, named: &mut Named) {
        for (symbol, span) in self.listed_variables(&clause.items, clause.kind) {
            let is_threadprivate = self.program[symbol].has(Attributes::THREADPRIVATE);
            match &mut level.kind {
                Kind::Parallel { .. } if !is_threadprivate => {
                    self.reject_listed(symbol, span, "is not threadprivate", clause.kind);
                }
                Kind::Parallel { copyin, .. } if !copyin.contains(&symbol) => copyin.push(symbol),
                Kind::Single { copyprivate, .. } if self.check_listed(symbol, span, clause.kind, named) => {
                    copyprivate.push(symbol);
                    self.note_reference(symbol, span);
                    level.region.demands.extend((!is_threadprivate).then_some((symbol, false, span)));
                }
                _ => {}
            }
        }
    }

    /// The variables that a clause maps or moves, in whole or in part.
    pub(crate) fn mapped_variables(&mut self, clause: &Clause) -> Vec<SymbolId> {
        let mut variables = Vec::new();
        self.with_iterators(clause, |checker| {
            for item in &clause.items {
                let is_constant = |symbol: SymbolId| checker.program[symbol].has(Attributes::PARAMETER);
                if item.as_name().and_then(|name| checker.find(name.as_str())).is_some_and(is_constant) {
                    continue;
                } else if let Item::CommonBlock(_) = item {
                    variables.extend(checker.listed_variables(std::slice::from_ref(item), clause.kind));
                } else if let Some(variable) = checker.locator(item, clause) {
                    variables.extend(checker.program.base_symbol(&variable).map(|symbol| (symbol, variable.span)));
                }
            }
        });
        for &(symbol, span) in &variables {
            if self.program[symbol].has(Attributes::THREADPRIVATE) {
                self.reject_listed(symbol, span, "is threadprivate", clause.kind);
            }
        }
        variables.into_iter().map(|(symbol, _)| symbol).collect()
    }
}
