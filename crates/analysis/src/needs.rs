//! What a block needs of the variables around it, for running it where they are not.

use indexmap::{IndexMap, IndexSet};
use tree::openmp::{self, Last};
use tree::{Attributes, Base, Call, Callee, Designator, Dummy, ProcedureKind, Program, ScopeId, Stmt, SymbolId};

use crate::events::{Event, walk, walk_expression};

/// The components of something that are named, each with those of its own.
#[derive(Default)]
pub struct Parts {
    /// It is also named with no component after it.
    pub is_whole: bool,
    pub components: IndexMap<SymbolId, Parts>,
}

impl Parts {
    pub fn add(&mut self, designator: &Designator) {
        let components = designator.symbols().skip(1);
        components.fold(self, |parts, component| parts.components.entry(component).or_default()).is_whole = true;
    }
}

#[derive(Default)]
pub struct Need {
    /// It may be, if only through a pointer or an associate name that the block gives it.
    pub is_defined: bool,
    pub parts: Parts,
}

/// The variables of BLOCK constructs inside are left out, but not the indexes and associate names of other constructs.
#[derive(Default)]
pub struct Needs {
    /// Without those of which the block uses only private copies that owe nothing to their originals.
    pub variables: IndexMap<SymbolId, Need>,
    /// Those of which it makes private copies, which are shaped like their originals.
    pub copied: IndexSet<SymbolId>,
    pub calls_procedure: bool,
    pub calls_impure_procedure: bool,
}

impl Needs {
    pub fn defines(&self, variable: SymbolId) -> bool {
        self.variables.get(&variable).is_some_and(|need| need.is_defined)
    }
}

pub fn needs(program: &Program, block: &[Stmt]) -> Needs {
    let mut search = Search {
        program,
        needs: Needs::default(),
        hidden: Vec::new(),
        depths: Vec::new(),
        next: None,
        inside: Vec::new(),
    };
    walk(program, block, &mut |event| search.event(event));
    search.needs
}

struct Search<'p> {
    program: &'p Program,
    needs: Needs,
    /// The names that stand for private copies or for dummy arguments here.
    hidden: Vec<SymbolId>,
    /// How many were hidden outside each open region.
    depths: Vec<usize>,
    /// The same for a directive whose region is about to be entered.
    next: Option<usize>,
    inside: Vec<ScopeId>,
}

impl Search<'_> {
    fn is_outside(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        (symbol.as_object().is_some() || symbol.has(Attributes::POINTER) || symbol.has(Attributes::DUMMY))
            && !symbol.has(Attributes::PARAMETER)
            && !self.inside.contains(&symbol.scope)
    }

    fn need(&mut self, id: SymbolId) -> Option<&mut Need> {
        (self.is_outside(id) && !self.hidden.contains(&id)).then(|| self.needs.variables.entry(id).or_default())
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Designator(designator) => {
                if let Base::Symbol(id) = designator.base {
                    self.need(id).into_iter().for_each(|need| need.parts.add(designator));
                }
            }
            Event::Write(id, _) => self.need(id).into_iter().for_each(|need| need.is_defined = true),
            Event::Directive(construct) => self.directive(construct),
            Event::Enter(_) => self.depths.push(self.next.take().unwrap_or(self.hidden.len())),
            Event::Leave => self.hidden.truncate(self.depths.pop().expect("a region is open")),
            Event::Call(call, _) => self.call(call),
            Event::Declare(scope) => {
                self.inside.push(scope);
                self.program[scope].symbols.iter().for_each(|&id| self.declaration(id));
            }
            _ => {}
        }
    }

    fn declaration(&mut self, id: SymbolId) {
        let program = self.program;
        for expr in program[id].as_object().map(|it| it.specification_expressions()).unwrap_or_default() {
            walk_expression(program, expr, &mut |event| self.event(event));
        }
    }

    fn directive(&mut self, construct: &openmp::Construct) {
        let program = self.program;
        for id in construct.reductions.iter().filter_map(|it| program.base_symbol(&it.variable)) {
            self.event(Event::Write(id, None));
        }
        self.next = Some(self.hidden.len());
        for private in &construct.privates {
            let id = private.variable;
            let is_allocatable = |symbol: &tree::Symbol| symbol.has(Attributes::ALLOCATABLE);
            let is_allocated_alike = is_allocatable(&program[id])
                || program.has_subobject_component(program.type_and_rank(id).0, &is_allocatable);
            if (private.is_first || private.last != Last::None || is_allocated_alike)
                && let Some(need) = self.need(id)
            {
                need.parts.is_whole = true;
                need.is_defined |= private.last != Last::None;
            }
            self.needs.copied.extend(self.is_outside(id).then_some(id));
            self.hidden.push(id);
        }
    }

    /// The caller evaluates the body of a statement function, and the specification of any result.
    fn call(&mut self, call: &Call) {
        let program = self.program;
        let characteristics = &program[call.characteristics];
        let depth = self.hidden.len();
        let dummy = |dummy: &Dummy| if let Dummy::Entity(id) = dummy { Some(*id) } else { None };
        self.hidden.extend(characteristics.dummies.iter().filter_map(dummy));
        let callee = match &call.callee {
            Callee::Procedure(procedure) => program.whole_symbol(procedure).and_then(|id| program[id].as_procedure()),
            Callee::Binding { .. } => None,
        };
        if let Some(ProcedureKind::StatementFunction(body)) = callee.map(|it| &it.kind) {
            walk_expression(program, body, &mut |event| self.event(event));
        } else {
            self.needs.calls_procedure = true;
            self.needs.calls_impure_procedure |= !characteristics.is_pure;
        }
        characteristics.result.into_iter().for_each(|result| self.declaration(result));
        self.hidden.truncate(depth);
    }
}
