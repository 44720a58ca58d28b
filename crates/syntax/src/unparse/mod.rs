//! From the tree back to text.
//!
//! One walk writes the text of every statement and notes which rule of the standard covers each piece of it. The
//! source, the dump of the parse tree and the parsing log are three views of those notes.

mod construct;
mod declaration;
mod expr;
mod openmp;
mod statement;
mod unit;

use std::fmt::{Display, Write as _};
use std::io::Write as _;
use std::ops::Range;

use rustc_hash::FxHashMap;
use source::{SourceMap, Span};

use crate::ast::{Declaration, Marker, Name, Program, ProgramUnit, Stmt};

/// Longer lines are continued, for compilers that keep to 132 columns.
const LINE_WIDTH: usize = 120;
const DEEPEST_INDENT: usize = 20;

/// Free-form source for a tree. `comments` gives lines to put before the statement with a span.
pub fn unparse(program: &Program, comments: &mut dyn FnMut(Span) -> Vec<String>) -> Vec<u8> {
    source_of(&Writer::of(program), comments)
}

/// Free-form source with flang's spacing. The expressions that `analysed` has a text for are replaced by it.
pub fn unparse_as_flang(program: &Program, analysed: FxHashMap<Span, String>) -> Vec<u8> {
    let mut writer = Writer { is_like_flang: true, analysed, ..Writer::default() };
    program.units.iter().for_each(|unit| writer.program_unit(unit));
    source_of(&writer, &mut |_| Vec::new())
}

pub fn unparse_unit(unit: &ProgramUnit) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.program_unit(unit);
    source_of(&writer, &mut |_| Vec::new())
}

pub fn unparse_declaration(statement: &Stmt<Declaration>) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.declaration(&statement.kind, marker_of(statement));
    source_of(&writer, &mut |_| Vec::new())
}

fn source_of(writer: &Writer, comments: &mut dyn FnMut(Span) -> Vec<String>) -> Vec<u8> {
    let mut output = Vec::new();
    for (node, line) in writer.lines() {
        let indent = if writer.is_like_flang { " " } else { "  " }.repeat(line.indent.min(DEEPEST_INDENT));
        for comment in comments(line.marker.span) {
            let _ = writeln!(output, "{indent}{comment}");
        }
        output.extend_from_slice(indent.as_bytes());
        if let Some(label) = line.marker.label {
            let _ = write!(output, "{} ", label.value);
        }
        let mut text = &writer.text[node.text.clone()];
        let sentinel = if text.starts_with(b"!$OMP") { "!$OMP" } else { "" };
        let (is_unbroken, width) = (text.starts_with(b"!DIR$"), LINE_WIDTH - indent.len());
        while text.len() > width && !is_unbroken {
            let starts_character = |&index: &usize| text[index] & 0xc0 != 0x80;
            let (piece, rest) = text.split_at((width - 3..=width).rfind(starts_character).unwrap_or(width));
            output.extend_from_slice(piece);
            let _ = write!(output, "&\n{indent}{sentinel}&");
            text = rest;
        }
        output.extend_from_slice(text);
        output.push(b'\n');
    }
    output
}

/// A node to a line, with the text of each statement and each leaf.
pub fn dump_parse_tree(program: &Program) -> String {
    let (writer, mut dump) = (Writer::of(program), String::new());
    for (index, node) in writer.nodes.iter().enumerate() {
        let _ = write!(dump, "{}{}", "| ".repeat(node.depth), node.rule);
        let is_leaf = writer.nodes.get(index + 1).is_none_or(|next| next.depth <= node.depth);
        if !node.text.is_empty() && (is_leaf || node.line.is_some()) {
            let _ = write!(dump, " = '{}'", String::from_utf8_lossy(&writer.text[node.text.clone()]));
        }
        if let Some(label) = node.line.as_ref().and_then(|line| line.marker.label) {
            let _ = write!(dump, " (label {})", label.value);
        }
        dump.push('\n');
    }
    dump
}

/// The number of nodes, and the bytes of the text that they stand for.
pub fn measure(program: &Program) -> (usize, usize) {
    let writer = Writer::of(program);
    (writer.nodes.len(), writer.text.len())
}

/// The rule that each statement was parsed by. The parser tries no others.
pub fn dump_parsing_log(program: &Program, sources: &SourceMap) -> String {
    let mut log = String::new();
    for (node, line) in Writer::of(program).lines() {
        if let Some(place) = sources.locate(line.marker.span) {
            let _ = writeln!(log, "{place}: {}", node.rule);
        }
    }
    log
}

struct Node {
    rule: &'static str,
    depth: usize,
    text: Range<usize>,
    /// Present for a statement.
    line: Option<Line>,
}

struct Line {
    marker: Marker,
    indent: usize,
}

#[derive(Default)]
struct Writer {
    text: Vec<u8>,
    /// Each before its children.
    nodes: Vec<Node>,
    depth: usize,
    indent: usize,
    is_like_flang: bool,
    analysed: FxHashMap<Span, String>,
}

fn marker_of<T>(statement: &Stmt<T>) -> Marker {
    Marker { label: statement.label, span: statement.span }
}

impl Writer {
    fn of(program: &Program) -> Writer {
        let mut writer = Writer::default();
        writer.node("Program", |writer| program.units.iter().for_each(|unit| writer.program_unit(unit)));
        writer
    }

    fn lines(&self) -> impl Iterator<Item = (&Node, &Line)> {
        self.nodes.iter().filter_map(|node| Some((node, node.line.as_ref()?)))
    }

    fn node(&mut self, rule: &'static str, write: impl FnOnce(&mut Self)) {
        let (index, start) = (self.nodes.len(), self.text.len());
        self.nodes.push(Node { rule, depth: self.depth, text: start..start, line: None });
        self.depth += 1;
        write(self);
        self.depth -= 1;
        self.nodes[index].text.end = self.text.len();
    }

    /// Makes a line of the one node that `write` adds.
    fn line(&mut self, marker: Marker, write: impl FnOnce(&mut Self)) {
        let index = self.nodes.len();
        write(self);
        self.nodes[index].line = Some(Line { marker, indent: self.indent });
    }

    fn statement(&mut self, rule: &'static str, marker: Marker, write: impl FnOnce(&mut Self)) {
        self.line(marker, |writer| writer.node(rule, write));
    }

    /// Keywords, and then the name of a unit or a construct if it has one.
    fn keywords(&mut self, rule: &'static str, marker: Marker, keywords: &str, name: Option<&Name>) {
        self.statement(rule, marker, |writer| writer.put(keywords).prefixed(" ", name, Self::name));
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.indent += 1;
        write(self);
        self.indent -= 1;
    }

    fn put(&mut self, text: impl Display) -> &mut Self {
        let _ = write!(self.text, "{text}");
        self
    }

    /// An operator or separator, which flang writes without the blanks around it.
    fn spaced(&mut self, text: &str) -> &mut Self {
        self.put(if self.is_like_flang { text.trim() } else { text })
    }

    /// Writes the analysed form of what has a span, or else calls `write`.
    fn analysed_or(&mut self, span: Span, write: impl FnOnce(&mut Self)) {
        match self.analysed.get(&span) {
            Some(text) => self.text.extend_from_slice(text.as_bytes()),
            None => write(self),
        }
    }

    fn leaf(&mut self, rule: &'static str, text: impl Display) {
        self.node(rule, |writer| _ = writer.put(text));
    }

    fn name(&mut self, name: &Name) {
        self.leaf("Name", name);
    }

    fn prefixed<T>(&mut self, prefix: &str, item: Option<T>, write: impl FnOnce(&mut Self, T)) {
        if let Some(item) = item {
            write(self.put(prefix), item);
        }
    }

    fn suffixed<T>(&mut self, item: Option<T>, suffix: &str, write: impl FnOnce(&mut Self, T)) {
        if let Some(item) = item {
            write(self, item);
            self.put(suffix);
        }
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            write(self.put(if index > 0 { ", " } else { "" }), item);
        }
    }

    /// Writes a comma before each item.
    fn further<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        items.into_iter().for_each(|item| write(self.put(", "), item));
    }

    fn parenthesized(&mut self, write: impl FnOnce(&mut Self)) -> &mut Self {
        write(self.put("("));
        self.put(")")
    }

    fn parenthesized_list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) {
        self.parenthesized(|writer| writer.list(items, write));
    }
}
