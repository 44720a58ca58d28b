//! The checked program in outline, for `-fdebug-dump-pft`.

mod expression;
mod rows;
mod symbols;

use std::fmt::Write;

use rows::{Row, Rows};
use source::{SourceMap, Span};
use tree::{Program, ScopeKind, Unit};

pub(crate) use expression::Printer;
pub(crate) use symbols::describe_references;
pub use symbols::{Reference, dump_symbols};

/// Every unit with its constructs and statements, in the notation of flang's pre-FIR tree.
pub fn pft(program: &Program, sources: &SourceMap) -> String {
    let mut dump = Dump { program, sources, text: String::new(), units: 0 };
    program.units.iter().for_each(|unit| dump.unit(unit));
    dump.text
}

struct Dump<'a> {
    program: &'a Program,
    sources: &'a SourceMap,
    text: String,
    units: usize,
}

impl Dump<'_> {
    fn line(&mut self, depth: usize, line: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        _ = writeln!(self.text, "{:width$}{line}", "", width = 2 * depth);
    }

    /// `: TEXT`, on one line. Nothing for what has no source.
    fn source(&self, span: Span) -> String {
        let Some(place) = self.sources.resolve(span).filter(|_| !span.is_none()) else { return String::new() };
        let text = String::from_utf8_lossy(&self.sources.file(place.file).text[place.range]);
        format!(": {}", text.split_whitespace().filter(|word| *word != "&").collect::<Vec<_>>().join(" "))
    }

    fn unit(&mut self, unit: &Unit) {
        let scope = &self.program[unit.scope];
        let procedure = unit.procedures.first().and_then(|&procedure| self.program[procedure].as_procedure());
        let sort = match scope.kind {
            ScopeKind::MainProgram => "Program",
            ScopeKind::Module => "Module",
            ScopeKind::Submodule => "Submodule",
            ScopeKind::BlockData => "BlockData",
            _ if procedure.is_some_and(|it| self.program[it.characteristics].result.is_some()) => "Function",
            _ => "Subroutine",
        };
        let name = if scope.name.is_empty() { "<anonymous>" } else { &scope.name };
        self.units += 1;
        let number = self.units;
        let heading = self.source(unit.span);
        self.line(0, format_args!("{number} {sort} {name}{heading}"));
        if matches!(scope.kind, ScopeKind::MainProgram | ScopeKind::Subprogram) {
            self.rows(&Rows::of(&unit.body, sort));
        }
        if !unit.contains.is_empty() {
            self.line(0, format_args!("\nContains"));
            unit.contains.iter().for_each(|inner| self.unit(inner));
            self.line(0, format_args!("End Contains"));
        }
        self.line(0, format_args!("End {sort} {name}\n"));
    }

    fn rows(&mut self, rows: &Rows) {
        let mut depth = 1;
        for row in &rows.list {
            match row {
                Row::Open { name, is_unstructured } => {
                    self.line(depth, format_args!("<<{name}{}>>", if *is_unstructured { "!" } else { "" }));
                    depth += 1;
                }
                Row::Close { name, is_unstructured } => {
                    depth -= 1;
                    self.line(depth, format_args!("<<End {name}{}>>", if *is_unstructured { "!" } else { "" }));
                }
                Row::Statement { number, name, span, starts_block, target } => {
                    let mark = if *starts_block || rows.is_target(*number) { "^" } else { "" };
                    let target = target.and_then(|target| rows.number_of(target));
                    let target = target.map(|target| format!(" -> {target}")).unwrap_or_default();
                    let source = self.source(*span);
                    self.line(depth, format_args!("{number} {mark}{name}{target}{source}"));
                }
            }
        }
    }
}
