//! What a SIMPLE subprogram may refer to (F2023 15.8): nothing that lies outside it, but for its arguments.

use analysis::Event;
use rustc_hash::FxHashSet;
use source::Span;
use tree::{Attributes, Call, Callee, Dummy, Facts, ProcedureKind, Stmt, SymbolId, Type, Unit};

use super::Constraints;

impl Constraints<'_> {
    /// An inquiry that is a constant expression has been folded by now, so any variable that is left counts.
    pub fn check_simple(&mut self, unit: &Unit) {
        let program = self.program;
        let Some(characteristics) = self.env.current_characteristics().filter(|it| it.is_simple) else { return };
        if let Some(&entry) = unit.procedures.get(1) {
            self.error(program[entry].span, "a simple subprogram cannot have an ENTRY statement");
        }
        let mut references = References { program, variables: Vec::new(), procedures: Vec::new(), span: unit.span };
        for &symbol in &program[unit.scope].symbols {
            references.declaration(symbol);
        }
        references.block(&unit.body);

        let is_own = |id: SymbolId| {
            program.unit_of(program[id].scope) == unit.scope
                || characteristics.dummies.contains(&Dummy::Entity(id))
                || characteristics.result == Some(id)
        };
        let mut seen = FxHashSet::default();
        for (id, span) in references.variables.into_iter().filter(|&(id, _)| seen.insert(id)) {
            let place = match &program[id] {
                entity if entity.is(Facts::IN_COMMON) => "in a common block",
                _ if is_own(id) => continue,
                _ => "declared outside it",
            };
            self.error(span, format!("a simple subprogram cannot refer to '{}', which is {place}", program[id].name));
        }
        for (name, span) in references.procedures {
            self.error(span, format!("{name} is not simple, so a simple subprogram cannot call it"));
        }
    }
}

struct References<'p> {
    program: &'p tree::Program,
    variables: Vec<(SymbolId, Span)>,
    /// The pure procedures that are not simple. The impure ones have been reported.
    procedures: Vec<(String, Span)>,
    /// Of the statement or the declaration in hand.
    span: Span,
}

impl References<'_> {
    fn declaration(&mut self, symbol: SymbolId) {
        let program = self.program;
        let Some(object) = program[symbol].as_object() else { return };
        self.span = program[symbol].span;
        for expr in object.specification_expressions() {
            analysis::walk_expression(program, expr, &mut |event| self.note(event));
        }
        if !program[symbol].has(Attributes::DUMMY) && !program[symbol].has(Attributes::POINTER) {
            self.finalization(object.ty.base);
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        for statement in block {
            self.span = statement.span;
            analysis::walk(self.program, std::slice::from_ref(statement), &mut |event| self.note(event));
        }
    }

    fn note(&mut self, event: Event<'_>) {
        match event {
            Event::Read(id, span) => self.variable(id, span),
            Event::Write(id, variable) => self.variable(id, variable.map_or(self.span, |it| it.span)),
            Event::Mention(id) => self.variable(id, self.span),
            Event::Call(call, span) => self.call(call, span),
            Event::Lifetime(ty) => self.finalization(ty),
            Event::Declare(scope) => self.program[scope].symbols.iter().for_each(|&symbol| self.declaration(symbol)),
            _ => {}
        }
    }

    fn variable(&mut self, id: SymbolId, span: Span) {
        let entity = &self.program[id];
        if entity.has(Attributes::POINTER) || entity.as_object().is_some() && !entity.has(Attributes::PARAMETER) {
            self.variables.push((id, span));
        }
    }

    fn call(&mut self, call: &Call, span: Span) {
        let program = self.program;
        let callee = if let Callee::Procedure(callee) = &call.callee { program.last_symbol(callee) } else { None };
        let characteristics = &program[call.characteristics];
        if let Some(ProcedureKind::StatementFunction(body)) =
            callee.and_then(|id| Some(&program[id].as_procedure()?.kind))
        {
            analysis::walk_expression(program, body, &mut |event| self.note(event));
        } else if characteristics.is_pure && !characteristics.is_simple {
            let name = callee.map_or_else(|| "the binding".to_owned(), |id| format!("'{}'", program[id].name));
            self.procedures.push((name, span));
        }
    }

    fn finalization(&mut self, ty: Type) {
        let program = self.program;
        for subroutine in program.finalizers(ty, None).into_iter().map(|id| &program[id]) {
            let characteristics = subroutine.as_procedure().map(|it| &program[it.characteristics]);
            if characteristics.is_some_and(|it| it.is_pure && !it.is_simple) {
                self.procedures.push((format!("the final subroutine '{}'", subroutine.name), self.span));
            }
        }
    }
}
