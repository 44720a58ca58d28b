//! The clauses of TEAMS, TARGET and the directives that map data.

use syntax::ast::openmp::{self as ast, Association, Clause, ClauseKind, Directive, Item, Leaf, Modifier};
use tree::openmp::{Category, DefaultMap, Device, DeviceDirective, Map, MapKind, Teams};
use tree::{Attributes, SymbolId, Type};

use super::Clauses;
use super::compound::is_plain_computation;

impl Clauses<'_, '_> {
    /// `leaf` is the first of the directive.
    pub(super) fn device_clauses(&mut self, directive: &Directive, leaf: Leaf) -> Device {
        let has_own_limit = !directive.leaves.contains(&Leaf::Teams);
        let thread_limit = has_own_limit.then(|| self.positive_clause(directive, ClauseKind::ThreadLimit)).flatten();
        // A thread limit lasts as long as the task that sets it, and only a task can take part in a reduction.
        let needs_task =
            directive.has(ClauseKind::Depend) || thread_limit.is_some() || directive.has(ClauseKind::InReduction);
        let mut condition = self.condition(directive, leaf);
        if directive.clause(ClauseKind::Device).is_some_and(|clause| clause.has_modifier("ancestor")) {
            condition = Some(self.env.logical_constant(false, Type::Logical(self.env.kinds().logical), directive.span));
        }
        Device {
            directive: match leaf {
                Leaf::TargetData => DeviceDirective::Data,
                Leaf::TargetEnterData => DeviceDirective::EnterData,
                Leaf::TargetExitData => DeviceDirective::ExitData,
                Leaf::TargetUpdate => DeviceDirective::Update,
                _ => DeviceDirective::Target,
            },
            number: self.integer_clause(directive, ClauseKind::Device),
            condition,
            thread_limit,
            task: needs_task.then(|| self.undeferred_task(directive)),
            maps: Vec::new(),
            defaults: directive.clauses.iter().filter_map(default_map).collect(),
            mappers: self.visible_mappers(),
        }
    }

    /// A clause that maps or moves variables, in whole or in part.
    pub(super) fn map_clause(&mut self, clause: &Clause) -> Map {
        let mut variables = Vec::new();
        let iterators = self.with_iterators(clause, |this| {
            for item in &clause.items {
                let is_constant = |symbol: SymbolId| this.env.program[symbol].has(Attributes::PARAMETER);
                if item.as_name().and_then(|name| this.env.find(name.as_str())).is_some_and(is_constant) {
                    continue;
                } else if let Item::CommonBlock(_) = item {
                    let members = this.listed_variables(std::slice::from_ref(item), clause.kind);
                    variables
                        .extend(members.into_iter().map(|(member, span)| this.env.program.whole_entity(member, span)));
                } else {
                    variables.extend(this.locator(item, clause));
                }
            }
        });
        for variable in &variables {
            let base = self.env.program.base_symbol(variable);
            if let Some(symbol) = base.filter(|&it| self.env.program[it].has(Attributes::THREADPRIVATE)) {
                self.env.reject_listed(symbol, variable.span, "is threadprivate", clause.kind);
            }
        }
        Map {
            kind: map_kind(clause),
            is_always: clause.has_modifier("always"),
            is_present: clause.has_modifier("present"),
            mapper: self.named_mapper(clause, &variables),
            iterators,
            variables,
        }
    }

    pub(super) fn teams_clauses(&mut self, written: &ast::Construct) -> Teams {
        let directive = &written.directive;
        let least_teams = match directive.clause(ClauseKind::NumTeams).and_then(|clause| clause.modifiers.first()) {
            Some(Modifier::Expr(bound)) => Some(self.exprs().integer_expr(bound, "the lower bound of NUM_TEAMS")),
            _ => None,
        };
        Teams {
            condition: self.condition(directive, Leaf::Teams),
            least_teams,
            num_teams: self.positive_clause(directive, ClauseKind::NumTeams),
            thread_limit: self.positive_clause(directive, ClauseKind::ThreadLimit),
            is_plain_loop: directive.association() == Association::Loop && is_plain_computation(&written.body),
        }
    }
}

fn map_kind(clause: &Clause) -> MapKind {
    let types = [
        ("to", MapKind::To),
        ("from", MapKind::From),
        ("alloc", MapKind::Alloc),
        ("release", MapKind::Release),
        ("delete", MapKind::Delete),
    ];
    match clause.kind {
        ClauseKind::To => MapKind::To,
        ClauseKind::From => MapKind::From,
        ClauseKind::IsDevicePtr => MapKind::IsDevicePtr,
        ClauseKind::HasDeviceAddr => MapKind::HasDeviceAddr,
        ClauseKind::UseDevicePtr => MapKind::UseDevicePtr,
        ClauseKind::UseDeviceAddr => MapKind::UseDeviceAddr,
        _ => types.into_iter().find(|(name, _)| clause.has_modifier(name)).map_or(MapKind::ToFrom, |(_, kind)| kind),
    }
}

/// None for all.
pub(super) fn default_category(clause: &Clause) -> Option<Category> {
    match clause.keyword? {
        "scalar" => Some(Category::Scalar),
        "aggregate" => Some(Category::Aggregate),
        "allocatable" => Some(Category::Allocatable),
        "pointer" => Some(Category::Pointer),
        _ => None,
    }
}

fn default_map(clause: &Clause) -> Option<DefaultMap> {
    let is_present = clause.has_modifier("present");
    let maps = is_present || ["alloc", "to", "from", "tofrom"].iter().any(|it| clause.has_modifier(it));
    let kind = if is_present { MapKind::Alloc } else { map_kind(clause) };
    (clause.kind == ClauseKind::Defaultmap && maps).then(|| DefaultMap {
        category: default_category(clause),
        kind,
        is_present,
    })
}
