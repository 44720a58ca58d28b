//! All that an expression can ask of the constructs around it, and all that it tells them.

use smallvec::SmallVec;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Attributes, Expr, Label, Program, ScopeId, SymbolId};

use super::Execution;
use super::labels::LabelUse;
use super::nesting::ConstructKind;
use crate::environment::Environment;

/// A DO loop, an implied DO of an input/output list, or a FORALL.
#[derive(Default)]
pub(super) struct ActiveLoop {
    /// Each with where the loop names it.
    pub variables: SmallVec<[(SymbolId, Span); 1]>,
    /// DO CONCURRENT or FORALL, which allow only pure procedures.
    pub concurrent: Option<ConstructKind>,
    pub locality: Option<ExplicitLocality>,
}

/// What a DO CONCURRENT with DEFAULT(NONE) may use from outside its scope.
pub(super) struct ExplicitLocality {
    pub scope: ScopeId,
    pub named: Vec<SymbolId>,
}

impl Execution {
    pub(super) fn loop_with_variable(&self, variable: SymbolId) -> Option<Span> {
        let mut variables = self.loops.iter().flat_map(|active| &active.variables);
        variables.find(|(symbol, _)| *symbol == variable).map(|(_, span)| *span)
    }

    /// The innermost DO CONCURRENT or FORALL.
    pub(super) fn concurrent_construct(&self) -> Option<ConstructKind> {
        self.loops.iter().rev().find_map(|active| active.concurrent)
    }

    pub fn selector_of(&self, associate: SymbolId) -> Option<&Expr> {
        self.selectors.get(&associate)
    }
}

/// The default is that of a declaration outside any execution part.
#[derive(Default)]
pub(crate) struct Surroundings<'c>(Option<&'c mut Execution>);

impl<'c> Surroundings<'c> {
    pub fn of(execution: &'c mut Execution) -> Self {
        Surroundings(Some(execution))
    }

    pub fn reborrow(&mut self) -> Surroundings<'_> {
        Surroundings(self.0.as_deref_mut())
    }

    /// Where an active loop names this as its variable.
    pub fn loop_with_variable(&self, variable: SymbolId) -> Option<Span> {
        self.0.as_ref()?.loop_with_variable(variable)
    }

    pub fn selector_of(&self, associate: SymbolId) -> Option<&Expr> {
        self.0.as_ref()?.selector_of(associate)
    }

    /// True once for each such dummy argument.
    pub fn comes_before_its_entry(&mut self, symbol: SymbolId) -> bool {
        self.0.as_mut().is_some_and(|execution| execution.later_dummies.remove(&symbol))
    }

    /// The name of the innermost construct that allows only pure procedures.
    pub fn pure_construct(&self) -> Option<&'static str> {
        self.0.as_ref()?.concurrent_construct().map(ConstructKind::name)
    }

    /// Whether the variable of an assignment statement starts with this.
    pub fn is_assigned(&self, start: Span) -> bool {
        self.0.as_ref().and_then(|execution| execution.assigned).is_some_and(|variable| variable.start == start.start)
    }

    /// The OpenMP constructs around a call. None if it is to take no variant.
    pub fn constructs_of_call(&self, name: Span) -> Option<Vec<ast::openmp::Leaf>> {
        self.0.as_ref().map_or(Some(Vec::new()), |execution| execution.regions.constructs_of_call(name))
    }

    pub fn is_in_where(&self) -> bool {
        self.0.as_ref().is_some_and(|execution| execution.is_in_where)
    }

    pub fn alternate_return(&mut self, label: ast::Label) -> Label {
        if let Some(execution) = &mut self.0 {
            execution.labels.refer(label, LabelUse::Branch, execution.nesting.place);
        }
        Label(label.value)
    }

    /// An OpenMP construct decides how each variable that it refers to is shared.
    pub fn note_reference(&mut self, program: &Program, symbol: SymbolId, span: Span) {
        if let Some(execution) = &mut self.0 {
            execution.regions.note_reference(program, symbol, span);
        }
    }

    /// Under DEFAULT(NONE), reports a variable from outside that no locality specification names.
    pub fn check_locality(&mut self, env: &mut Environment, symbol: SymbolId, span: Span) {
        let Some(execution) = &mut self.0 else { return };
        let entity = &env.program[symbol];
        if entity.as_object().is_none() || entity.has(Attributes::PARAMETER) {
            return;
        }
        let is_missing = |it: &&mut ExplicitLocality| {
            !it.named.contains(&symbol) && env.program.enclosing(entity.scope).all(|id| id != it.scope)
        };
        if let Some(locality) = execution.loops.iter_mut().filter_map(|it| it.locality.as_mut()).find(is_missing) {
            let message = format!("'{}' needs a locality, since the DO CONCURRENT has DEFAULT(NONE)", entity.name);
            env.report(Diagnostic::error(span, message).help("name it in SHARED, LOCAL or LOCAL_INIT"));
            locality.named.push(symbol);
        }
    }
}
