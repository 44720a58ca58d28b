//! The clauses that list variables, and say how they are shared, copied or mapped.

use source::{Diagnostic, Span};
use syntax::ast::openmp::{self as ast, Clause, ClauseKind, Item, Leaf};
use syntax::ast::{Expr as WrittenExpr, Name};
use tree::openmp::{ConstructKind as Kind, Last, Private};
use tree::{Attributes, Facts, Program, SymbolId, Type, layout};

use super::OpenMp;
use super::compound::Level;
use super::items::as_application;
use super::region::Sharing;

fn overlaps_namelist(program: &Program, variable: SymbolId) -> bool {
    let extent = |id: SymbolId| {
        let (storage, start) = program[id].as_object()?.storage?;
        Some((storage, start..start + layout::of_symbol(program, id)?.size))
    };
    extent(variable).is_some_and(|(storage, own)| {
        let listed = program[storage].members.iter().filter(|&&it| program[it].is(Facts::IN_NAMELIST));
        listed.filter_map(|&it| extent(it)).any(|(_, other)| other.start < own.end && own.start < other.end)
    })
}

/// The variables that the clauses of one directive have named so far.
type Named = Vec<(SymbolId, ClauseKind, Span)>;

impl OpenMp<'_, '_> {
    pub(super) fn list_clauses(&mut self, written: &ast::Construct, levels: &mut [Level]) {
        let mut named = Named::new();
        let mut mapped = Named::new();
        for clause in written.clauses() {
            // Each of these clauses belongs to the innermost construct that can have it.
            let Some(position) = levels.iter().rposition(|level| level.allows(clause.kind)) else { continue };
            let levels = &mut levels[..=position];
            match clause.kind {
                ClauseKind::Private | ClauseKind::Firstprivate | ClauseKind::Lastprivate | ClauseKind::Linear => {
                    self.private_clause(clause, levels, &mut named);
                }
                ClauseKind::Shared => {
                    for (symbol, span) in self.clauses().listed_variables(&clause.items, clause.kind) {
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
                    let map = self.clauses().map_clause(clause);
                    let level = &mut levels[position];
                    for symbol in map.variables.iter().filter_map(|it| self.env.program.base_symbol(it)) {
                        mapped.push((symbol, clause.kind, clause.span));
                        level.region.sharing.entry(symbol).or_insert(Sharing::Shared);
                    }
                    if let Kind::Device(device) = &mut level.kind {
                        device.maps.push(map);
                    }
                }
                ClauseKind::Aligned | ClauseKind::Nontemporal => {
                    _ = self.clauses().listed_variables(&clause.items, clause.kind)
                }
                _ => {}
            }
        }
        // Otherwise it would be mapped, and the device may have an older value.
        if let [target, _, ..] = levels
            && target.region.leaf() == Leaf::Target
        {
            let is_only_first =
                |symbol| named.iter().chain(&mapped).all(|it| it.0 != symbol || it.1 == ClauseKind::Firstprivate);
            let copied = named.iter().map(|it| it.0).filter(|&symbol| is_only_first(symbol));
            target.region.sharing.extend(copied.map(|symbol| (symbol, Sharing::firstprivate(symbol))));
        }
        for (symbol, kind, span) in mapped {
            let is_private = |it: &&(SymbolId, _, _)| {
                it.0 == symbol && matches!(it.1, ClauseKind::Private | ClauseKind::Firstprivate)
            };
            if let Some((_, other, _)) = named.iter().find(is_private).filter(|_| levels.len() == 1) {
                self.env.reject_listed(symbol, span, &format!("is in {other}"), kind);
            }
        }
        for clause in written.clauses().filter(|clause| clause.kind == ClauseKind::Allocate) {
            let allocator = self.clauses().allocator_of_clause(clause);
            for (symbol, span) in self.clauses().listed_variables(&clause.items, clause.kind) {
                if !named.iter().any(|&(other, kind, _)| other == symbol && kind != ClauseKind::Shared) {
                    self.env.reject_listed(symbol, span, "is not private in this construct", clause.kind);
                }
                let is_private = |level: &&mut Level| {
                    matches!(level.region.sharing.get(&symbol), Some(Sharing::Private(_) | Sharing::Reduced))
                };
                levels
                    .iter_mut()
                    .filter(is_private)
                    .for_each(|level| level.allocators.push((symbol, allocator.clone())));
            }
        }
    }

    /// Checks that a variable can be in a data-sharing clause, and is in no other of its directive.
    fn check_listed(&mut self, symbol: SymbolId, span: Span, kind: ClauseKind, named: &mut Named) -> bool {
        use ClauseKind::{Firstprivate, InReduction, Lastprivate, Reduction, Shared};
        let is_pair = |other| matches!((kind, other), (Firstprivate, Lastprivate) | (Lastprivate, Firstprivate));
        let earlier = named.iter().find(|&&(other, other_kind, _)| other == symbol && !is_pair(other_kind));
        if let Some(&(_, other, first)) = earlier {
            let message = format!("'{}' is already in {other} on this directive", self.env.program[symbol].name);
            // Long lists in old programs repeat a name, which does no harm.
            let is_harmless = other == kind && !matches!(kind, Reduction | InReduction | ClauseKind::Linear);
            let diagnostic = match is_harmless {
                true => Diagnostic::warning("openmp", span, message),
                false => Diagnostic::error(span, message),
            };
            self.env.report(diagnostic.secondary(first, "first named here"));
            return false;
        }
        named.push((symbol, kind, span));
        let entity = &self.env.program[symbol];
        let object = self.env.program[symbol].as_object();
        let problem = match kind {
            ClauseKind::Copyprivate if entity.has(Attributes::THREADPRIVATE) => return true,
            _ if entity.has(Attributes::THREADPRIVATE) => "is threadprivate",
            _ if entity.is(Facts::CRAY_POINTEE) => "is a Cray pointee",
            Shared => return true,
            _ if entity.is(Facts::IN_NAMELIST) && kind != ClauseKind::Copyprivate => "is in a namelist group",
            _ if kind != ClauseKind::Copyprivate && overlaps_namelist(self.env.program, symbol) => {
                "shares its storage with a variable of a namelist group"
            }
            Reduction | InReduction if entity.has(Attributes::POINTER) && entity.is_intent_in() => "is INTENT(IN)",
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
            _ if entity.has(Attributes::PROTECTED) && !self.env.is_within(entity.scope) => "is PROTECTED",
            _ => return true,
        };
        self.env.reject_listed(symbol, span, problem, kind);
        false
    }

    fn private_clause(&mut self, clause: &Clause, levels: &mut [Level], named: &mut Named) {
        let kind = clause.kind;
        let step = (kind == ClauseKind::Linear).then(|| self.clauses().linear_step(clause));
        let applied = clause.items.iter().filter_map(|item| Some(as_application(item.as_expr()?)?.0));
        let trailing = clause.trailing.iter().filter_map(WrittenExpr::as_name).map(Name::as_str);
        if applied.chain(trailing.filter(|name| self.env.find(name).is_none())).any(|it| matches!(it, "ref" | "uval")) {
            self.env.error(clause.span, "only DECLARE SIMD can have the modifiers REF and UVAL");
        }
        if clause.has_modifier("conditional") && levels.iter().any(|level| level.region.has(Leaf::Taskloop)) {
            self.env.error(clause.span, "LASTPRIVATE on TASKLOOP cannot be CONDITIONAL");
        }
        for (variable, span) in self.clauses().listed_variables(&clause.items, kind) {
            if !self.check_listed(variable, span, kind, named) {
                continue;
            }
            let (ty, rank) = self.env.program.type_and_rank(variable);
            let is_plain = rank == 0 && (ty.is_arithmetic() || matches!(ty, Type::Logical(_)));
            let last = match kind {
                ClauseKind::Linear if rank > 0 || !matches!(ty, Type::Integer(_)) => {
                    self.env.reject_listed(variable, span, "is not a scalar integer", kind);
                    continue;
                }
                _ if clause.has_modifier("conditional")
                    && (!is_plain || self.env.program[variable].is_allocatable_or_pointer()) =>
                {
                    self.env.reject_listed(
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
        self.execution.regions.note_reference(self.env.program, variable, span);
        outer.iter_mut().for_each(|level| _ = level.region.sharing.entry(variable).or_insert(Sharing::Shared));
        let is_worksharing = matches!(level.region.leaf(), Leaf::Do | Leaf::Sections | Leaf::Single | Leaf::Scope);
        // A private pointer, like an associate name, may stand for storage that is shared.
        let is_indirect =
            self.env.program[variable].has(Attributes::POINTER) || self.execution.selector_of(variable).is_some();
        if is_worksharing && outer.is_empty() && !is_indirect {
            level.region.demands.push((variable, true, span));
        }
    }

    fn reduction_item(&mut self, item: &Item, clause: &Clause, levels: &mut [Level], named: &mut Named) -> Option<()> {
        let variable = self.clauses().locator(item, clause)?;
        let symbol = self.env.program.base_symbol(&variable)?;
        let kind = if clause.kind == ClauseKind::TaskReduction { ClauseKind::Reduction } else { clause.kind };
        if variable.as_designator()?.symbols().count() > 1 {
            self.env.error(variable.span, format!("a structure component cannot be in {}", clause.kind));
            return None;
        }
        // Several parts of one array may be reduced.
        let is_part = self.env.program.whole_symbol(&variable).is_none();
        let mut others = Named::new();
        let named = if is_part && named.iter().any(|it| it.0 == symbol && it.1 == kind) { &mut others } else { named };
        self.check_listed(symbol, variable.span, kind, named).then_some(())?;
        let span = variable.span;
        let reduction = self.clauses().reduction_of(variable, clause)?;
        let (level, outer) = levels.split_last_mut()?;
        if clause.kind == ClauseKind::TaskReduction {
            return None;
        }
        let has_team = matches!(
            level.region.leaves[..],
            [Leaf::Parallel | Leaf::Do | Leaf::Sections | Leaf::Scope] | [Leaf::Do, Leaf::Distribute]
        );
        if reduction.has_tasks && (!has_team || level.region.has_nowait) {
            self.env
                .error(clause.span, "a TASK reduction needs PARALLEL, DO, SECTIONS or SCOPE, with no SIMD or NOWAIT");
        } else if clause.has_modifier("inscan") && !matches!(level.kind, Kind::Loop { .. }) {
            self.env.error(clause.span, "an INSCAN reduction needs a DO or SIMD construct");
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
        for (symbol, span) in self.clauses().listed_variables(&clause.items, clause.kind) {
            let is_threadprivate = self.env.program[symbol].has(Attributes::THREADPRIVATE);
            match &mut level.kind {
                Kind::Parallel { .. } if !is_threadprivate => {
                    self.env.reject_listed(symbol, span, "is not threadprivate", clause.kind);
                }
                Kind::Parallel { copyin, .. } if !copyin.contains(&symbol) => copyin.push(symbol),
                Kind::Single { copyprivate, .. } if self.check_listed(symbol, span, clause.kind, named) => {
                    copyprivate.push(symbol);
                    self.execution.regions.note_reference(self.env.program, symbol, span);
                    level.region.demands.extend((!is_threadprivate).then_some((symbol, false, span)));
                }
                _ => {}
            }
        }
    }
}
