//! References through an implicit interface, against the subprograms of the same file.

use analysis::{Event, walk};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Span};
use tree::{Argument, Call, Callee, Dummy, ProcedureKind, SymbolId, Type, Unit};

use super::Linter;
use crate::conformance::{Passing, check_data_argument, why_interface_must_be_explicit};
use crate::wording::{counted, describe_type, with_declaration};

impl Linter<'_> {
    pub(super) fn check_external_references(&mut self, units: &[Unit]) {
        let procedures =
            units.iter().flat_map(|unit| &unit.procedures).filter(|&&it| self.program[it].binding_label.is_none());
        let defined: FxHashMap<&str, SymbolId> = procedures.map(|&it| (&*self.program[it].name, it)).collect();
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        for unit in Unit::with_contained(units) {
            walk(self.program, &unit.body, &mut |event| {
                let Event::Call(call @ Call { callee: Callee::Procedure(callee), .. }, span) = event else { return };
                let Some(symbol) =
                    self.program.last_symbol(callee).filter(|_| !self.program[call.characteristics].is_explicit)
                else {
                    return;
                };
                let entity = &self.program[symbol];
                if seen.insert(symbol) {
                    let message = format!("'{}' is called through an implicit interface", entity.name);
                    found.push(Diagnostic::warning("implicit-interface", callee.span, message));
                }
                let is_external = entity.as_procedure().is_some_and(|it| matches!(it.kind, ProcedureKind::External));
                if let Some(&definition) = defined.get(&*entity.name).filter(|_| is_external) {
                    found.extend(
                        self.disagreement(call, definition, span)
                            .map(|it| with_declaration(self.program, it, definition)),
                    );
                }
            });
        }
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    fn disagreement(&self, call: &Call, definition: SymbolId, span: Span) -> Option<Diagnostic> {
        let name = &self.program[definition].name;
        let actual = &self.program[self.program[definition].as_procedure()?.characteristics];
        let error = |problem: String| Some(Diagnostic::error(span, format!("'{name}' {problem}")));
        if let Some(reason) = why_interface_must_be_explicit(self.program, actual) {
            let diagnostic = error(format!("{reason}, so it needs an explicit interface"));
            return diagnostic.map(|it| it.help("put it in a module, or write an interface block"));
        }
        let is_volatile = |dummy: &Dummy| matches!(*dummy, Dummy::Entity(id) if self.program[id].own_attributes().contains(tree::Attributes::VOLATILE));
        if actual.dummies.iter().any(is_volatile) && !self.is_legacy {
            return error("has a VOLATILE argument, so it needs an explicit interface".to_owned());
        }
        // Old programs define one type again in each unit.
        let is_namesake = |one: Type, other: Type| {
            one.derived()
                .zip(other.derived())
                .is_some_and(|(one, other)| self.program[one].name == self.program[other].name)
        };
        let type_of = |result: Option<SymbolId>| result.map(|result| self.program.type_and_rank(result).0);
        match (type_of(self.program[call.characteristics].result), type_of(actual.result)) {
            (Some(_), None) => return error("is a subroutine, not a function".to_owned()),
            (None, Some(_)) => return error("is a function, not a subroutine".to_owned()),
            (Some(assumed), Some(ty)) if !self.program.is_same_type(assumed, ty) && !is_namesake(assumed, ty) => {
                return error(format!(
                    "returns {}, but is {} here",
                    describe_type(self.program, ty),
                    describe_type(self.program, assumed)
                ));
            }
            _ => {}
        }
        // Old programs and MPI rely on arguments that disagree.
        let warning = |span, message| Diagnostic::warning("argument-mismatch", span, message);
        if call.args.len() != actual.dummies.len() {
            return Some(warning(
                span,
                format!("'{name}' takes {}, not {}", counted(actual.dummies.len(), "argument"), call.args.len()),
            ));
        }
        actual.dummies.iter().zip(&call.args).find_map(|pair| {
            let (Dummy::Entity(dummy), Argument::Expr(value)) = pair else { return None };
            let fault = check_data_argument(self.program, *dummy, value, Passing::Whole)
                .err()
                .filter(|_| value.ty != Type::Procedure)?;
            Some(warning(value.span, format!("argument '{}' of '{name}' {fault}", self.program[*dummy].name)))
        })
    }
}
