//! The variable of a SIMD or LOOP construct keeps its last value, which a kernel would have to map and copy back.
//!
//! Nothing can see that value if the variable is local, and is only ever named inside DO loops that it controls.

use analysis::{Event, Region};
use rustc_hash::FxHashSet;
use tree::openmp::{ConstructKind, Last};
use tree::{Attributes, Block, Construct, Facts, Program, StmtKind, SymbolId, Unit};

pub(super) fn drop_unused(program: &Program, unit: &mut Unit) {
    let mut controls = FxHashSet::default();
    let mut seen = FxHashSet::default();
    let mut open = Vec::new();
    let mut next = None;
    analysis::walk(program, &unit.body, &mut |event| {
        let control = next.take();
        match event {
            Event::Write(variable, None) => next = Some(variable),
            Event::Enter(region) => {
                open.push(control.filter(|_| region == Region::Loop));
                controls.extend(control);
            }
            Event::Leave => _ = open.pop(),
            Event::Read(id, _) | Event::Mention(id) => seen.extend((!open.contains(&Some(id))).then_some(id)),
            Event::Directive(construct) => {
                seen.extend(construct.privates.iter().filter(|it| it.is_first).map(|it| it.variable))
            }
            _ => {}
        }
    });
    let mut note = |used| seen.extend(if let analysis::Use::Entity(id) = used { Some(id) } else { None });
    Unit::with_contained(&unit.contains).into_iter().for_each(|inner| analysis::uses(program, inner, &mut note));
    seen.extend(named_in_declarations(program, unit));
    let lasting = Attributes::DUMMY | Attributes::RESULT | Attributes::SAVE | Attributes::TARGET | Attributes::POINTER;
    let is_unused = |id: SymbolId| {
        let symbol = &program[id];
        controls.contains(&id)
            && !seen.contains(&id)
            && symbol.scope == unit.scope
            && !symbol.attributes.intersects(lasting | Attributes::VOLATILE)
            && !symbol.facts.intersects(Facts::IN_COMMON | Facts::IN_EQUIVALENCE)
    };
    drop_in(&mut unit.body, &is_unused);
}

/// By the statement functions of a unit, and the specifications of its BLOCK constructs.
fn named_in_declarations(program: &Program, unit: &Unit) -> Vec<SymbolId> {
    let mut symbols = program[unit.scope].symbols.clone();
    analysis::walk(program, &unit.body, &mut |event| {
        if let Event::Declare(scope) = event {
            symbols.extend(&program[scope].symbols);
        }
    });
    let expressions = symbols.into_iter().flat_map(|id| match program[id].as_procedure().map(|it| &it.kind) {
        Some(tree::ProcedureKind::StatementFunction(body)) => vec![&**body],
        _ => program[id].as_object().map(|it| it.specification_expressions()).unwrap_or_default(),
    });
    let mut named = Vec::new();
    for expr in expressions {
        analysis::walk_expression(program, expr, &mut |event| {
            named.extend(if let Event::Read(id, _) = event { Some(id) } else { None })
        });
    }
    named
}

fn drop_in(block: &mut Block, is_unused: &dyn Fn(SymbolId) -> bool) {
    for statement in block {
        let StmtKind::Construct(_, construct) = &mut statement.kind else { continue };
        if let Construct::OpenMp(directive) = &mut **construct
            && matches!(directive.kind, ConstructKind::Loop { .. })
        {
            let own = crate::openmp::rectangular_nest(&directive.body).iter().map(|it| it.variable).collect::<Vec<_>>();
            let privates =
                directive.privates.iter_mut().filter(|it| own.contains(&it.variable) && is_unused(it.variable));
            privates.for_each(|private| private.last = Last::None);
        }
        construct.blocks_mut().into_iter().for_each(|block| drop_in(block, is_unused));
    }
}
