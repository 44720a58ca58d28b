//! Program units and subprograms.

use source::Diagnostic;

use super::classify::{Key, UnitKey};
use super::nesting::Ending;
use super::specification::Sequel;
use super::{Parsed, Parser, fail};
use crate::ast::{BlockData, Body, Dummy, Heading, MainProgram, Module, Name, Prefix, Program, ProgramUnit};
use crate::ast::{Submodule, Subprogram, SubprogramKind};

pub(super) const PREFIXES: [(&str, Prefix); 7] = [
    ("elemental", Prefix::Elemental),
    ("impure", Prefix::Impure),
    ("module", Prefix::Module),
    ("non_recursive", Prefix::NonRecursive),
    ("pure", Prefix::Pure),
    ("recursive", Prefix::Recursive),
    ("simple", Prefix::Simple),
];

impl Parser<'_> {
    pub(super) fn program(&mut self) -> Program {
        let (mut units, mut main) = (Vec::new(), None);
        while self.key != Key::EndOfFile {
            let (span, errors) = (self.statement_span, self.errors);
            match self.key {
                Key::Directive => {
                    if self.eat("ignore_tkr") {
                        self.report(Diagnostic::error(span, "IGNORE_TKR must be inside the procedure that it is for"));
                    }
                    self.advance();
                }
                // The rest of a unit that a misplaced END has cut short.
                Key::End(_) | Key::Contains if errors > 0 => self.advance(),
                _ => {
                    self.structure_is_damaged &= !matches!(self.key, Key::Unit(_));
                    let unit = self.program_unit();
                    if let Some(ProgramUnit::Main(_)) = unit
                        && let Some(first) = main.replace(span).filter(|_| self.errors == 0)
                    {
                        let error = Diagnostic::error(span, "a file can have only one main program");
                        self.report_earlier(error.secondary(first, "the first starts here"));
                    }
                    units.extend(unit);
                }
            }
        }
        Program { units, names: std::mem::take(&mut self.names) }
    }

    fn program_unit(&mut self) -> Option<ProgramUnit> {
        let span = self.statement_span;
        let Key::Unit(key) = self.key else {
            self.push(Ending::Program);
            return Some(ProgramUnit::Main(MainProgram { name: None, span, body: self.body(Sequel::ExecutionPart) }));
        };
        Some(match key {
            UnitKey::Subprogram(ending) => ProgramUnit::Subprogram(self.subprogram(ending)?),
            UnitKey::Program => {
                let name = self.begin(Ending::Program, Self::defining_name);
                ProgramUnit::Main(MainProgram { body: self.body(Sequel::ExecutionPart), name, span })
            }
            UnitKey::Module => {
                let name = self.begin(Ending::Module, Self::defining_name);
                ProgramUnit::Module(Module { body: self.body(Sequel::Nothing("a module")), name: name?, span })
            }
            UnitKey::Submodule => {
                let first = self.begin(Ending::Submodule, |parser| {
                    let parents =
                        parser.parenthesized(|parser| Ok((parser.name()?, parser.after(":", Self::name)?)))?;
                    Ok((parents, parser.defining_name()?))
                });
                let body = self.body(Sequel::Nothing("a submodule"));
                let ((ancestor, parent), name) = first?;
                ProgramUnit::Submodule(Submodule { ancestor, parent, name, span, body })
            }
            UnitKey::BlockData => {
                let name = self
                    .begin(Ending::BlockData, |parser| (!parser.at_end()).then(|| parser.defining_name()).transpose());
                let body = self.body(Sequel::Nothing("a block data unit"));
                ProgramUnit::BlockData(BlockData { name: name?, span, body })
            }
        })
    }

    pub(super) fn subprogram(&mut self, ending: Ending) -> Option<Subprogram> {
        let in_interface = self.open.last().is_some_and(|open| open.ending == Ending::Interface);
        let first = self.begin(ending, |parser| parser.subprogram_statement(ending));
        let body = self.body(if in_interface { Sequel::Nothing("an interface body") } else { Sequel::ExecutionPart });
        Some(Subprogram { body, ..first? })
    }

    fn subprogram_statement(&mut self, ending: Ending) -> Parsed<Subprogram> {
        let (mut prefixes, mut result_type) = (Vec::new(), None);
        let kind = loop {
            let start = self.position;
            if ending == Ending::Procedure {
                break SubprogramKind::SeparateModuleProcedure;
            } else if let Some(prefix) = self.one_of(&PREFIXES) {
                prefixes.push((prefix, self.span_from(start)));
            } else if self.keyword("function") {
                self.innermost().ending = Ending::Function;
                break SubprogramKind::Function;
            } else if result_type.is_none() && self.keyword("subroutine") {
                break SubprogramKind::Subroutine;
            } else if result_type.is_none() && self.after_declared_type(start).is_some() {
                result_type = Some(self.declared_type(false)?);
            } else {
                return self.expected(if result_type.is_some() { "FUNCTION" } else { "SUBROUTINE or FUNCTION" });
            }
        };
        let name = self.defining_name()?;
        let heading = match kind {
            SubprogramKind::SeparateModuleProcedure => Heading { name, dummies: Vec::new(), result: None, bind: None },
            SubprogramKind::Function if self.at_end() => {
                self.extension("omit-function-dummies", name.span, "a FUNCTION statement without parentheses");
                self.heading(name)?
            }
            SubprogramKind::Function if !self.at("(") => return self.expected("'(' after the name of a function"),
            _ => self.heading(name)?,
        };
        if let Some(result) = heading.result.as_ref().filter(|_| kind == SubprogramKind::Subroutine) {
            return fail(result.span, "a subroutine cannot have a result");
        }
        let star = heading.dummies.iter().find_map(|dummy| match dummy {
            Dummy::AlternateReturn(span) if kind == SubprogramKind::Function => Some(*span),
            _ => None,
        });
        if let Some(span) = star {
            return fail(span, "a function cannot have an alternate return");
        }
        Ok(Subprogram { kind, prefixes, result_type, heading, span: self.statement_span, body: Body::default() })
    }

    /// What follows the name in a FUNCTION, SUBROUTINE or ENTRY statement.
    pub(super) fn heading(&mut self, name: Name) -> Parsed<Heading> {
        let dummy = |parser: &mut Self| {
            let span = parser.next_token_span();
            if parser.eat("*") { Ok(Dummy::AlternateReturn(span)) } else { parser.name().map(Dummy::Name) }
        };
        let mut heading = Heading { name, dummies: Vec::new(), result: None, bind: None };
        if !self.at_end() {
            heading.dummies =
                self.parenthesized(|parser| if parser.at(")") { Ok(Vec::new()) } else { parser.list(dummy) })?;
        }
        heading.bind = self.optional_bind()?;
        if self.keyword("result") {
            heading.result = Some(self.parenthesized(Self::name)?);
            if heading.bind.is_none() {
                heading.bind = self.optional_bind()?;
            }
        }
        Ok(heading)
    }

    fn body(&mut self, sequel: Sequel) -> Body {
        let (specification, first_statements) = self.specification_part(sequel);
        let mut body = Body { specification, execution: self.block_after(first_statements), ..Body::default() };
        if self.key == Key::Contains && !self.awaits_end_only() {
            self.check_host();
            self.innermost().has_contains = true;
            body.contains = Some(self.bare_statement());
            body.subprograms = self.subprograms();
        }
        body.end = self.end();
        body
    }

    /// Whether a CONTAINS statement belongs further out, because the END of an interface body is missing.
    fn awaits_end_only(&self) -> bool {
        matches!(&self.open[..], [.., host, _] if host.ending == Ending::Interface)
    }

    fn check_host(&mut self) {
        let message = match &self.open[..] {
            [unit] if unit.ending == Ending::BlockData => "a block data unit cannot contain subprograms",
            [main, _] if main.ending == Ending::Program => {
                return self.extension(
                    "nested-subprogram",
                    self.statement_span,
                    "a subprogram in an internal subprogram",
                );
            }
            [.., host, _] if !matches!(host.ending, Ending::Module | Ending::Submodule) => {
                "an internal subprogram cannot contain subprograms"
            }
            _ => return,
        };
        self.report(Diagnostic::error(self.statement_span, message));
    }

    fn subprograms(&mut self) -> Vec<Subprogram> {
        let mut subprograms = Vec::new();
        loop {
            self.structure_is_damaged &= !matches!(self.key, Key::Unit(UnitKey::Subprogram(_)));
            let at_end = self.at_end_of_block();
            match self.key {
                Key::Directive => self.advance(),
                Key::Unit(UnitKey::Subprogram(ending)) => subprograms.extend(self.subprogram(ending)),
                Key::ModuleProcedure => subprograms.extend(self.subprogram(Ending::Procedure)),
                _ if at_end => return subprograms,
                _ => {
                    // Likely a subprogram whose first statement is misspelt, so its END is passed too.
                    self.foreign_statement("a subroutine, a function or END after CONTAINS");
                    let host = self.innermost().ending;
                    while !matches!(self.key, Key::EndOfFile | Key::Unit(_) | Key::End(None))
                        && self.key != Key::End(Some(host))
                    {
                        self.advance();
                    }
                }
            }
        }
    }
}
