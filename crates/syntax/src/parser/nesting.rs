//! Matches each END, and each statement that divides a construct, with what it belongs to.

use source::{Diagnostic, Span};

use super::classify::Key;
use super::{Parsed, Parser, fail};
use crate::ast::openmp::{Leaf, spelling};
use crate::ast::{Marker, Name};
use crate::limits;

/// What can follow END.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Associate,
    Block,
    BlockData,
    Critical,
    Do,
    Enum,
    EnumerationType,
    Forall,
    Function,
    If,
    Interface,
    Map,
    Module,
    /// An OpenMP construct, whose END is a directive.
    OpenMp,
    Procedure,
    Program,
    Select,
    Structure,
    Submodule,
    Subroutine,
    Team,
    Type,
    Union,
    Where,
}

impl Ending {
    /// `BlockData` is tried before `Block`, and `EnumerationType` before `Enum`.
    pub const ALL: [Ending; 23] = {
        use Ending::*;
        [
            If,
            Do,
            Subroutine,
            Function,
            Select,
            Associate,
            BlockData,
            Block,
            Critical,
            EnumerationType,
            Enum,
            Forall,
            Interface,
            Module,
            Procedure,
            Program,
            Submodule,
            Team,
            Type,
            Where,
            Map,
            Structure,
            Union,
        ]
    };

    pub(super) fn keyword(self) -> &'static str {
        match self {
            Ending::Associate => "associate",
            Ending::Block => "block",
            Ending::BlockData => "block data",
            Ending::Critical => "critical",
            Ending::Do => "do",
            Ending::Enum => "enum",
            Ending::EnumerationType => "enumeration type",
            Ending::Forall => "forall",
            Ending::Function => "function",
            Ending::If => "if",
            Ending::Interface => "interface",
            Ending::Map => "map",
            Ending::Structure => "structure",
            Ending::Union => "union",
            Ending::Module => "module",
            Ending::OpenMp => "openmp",
            Ending::Procedure => "procedure",
            Ending::Program => "program",
            Ending::Select => "select",
            Ending::Submodule => "submodule",
            Ending::Subroutine => "subroutine",
            Ending::Team => "team",
            Ending::Type => "type",
            Ending::Where => "where",
        }
    }

    fn is_unit(self) -> bool {
        use Ending::*;
        matches!(self, BlockData | Function | Module | Procedure | Program | Submodule | Subroutine)
    }

    pub(super) fn noun(self) -> String {
        match self {
            Ending::BlockData => "block data unit".into(),
            Ending::Do => "DO loop".into(),
            Ending::Enum | Ending::EnumerationType => "enumeration".into(),
            Ending::Interface => "interface block".into(),
            Ending::OpenMp => "OpenMP construct".into(),
            Ending::Team => "CHANGE TEAM construct".into(),
            Ending::Type => "type definition".into(),
            Ending::Map | Ending::Structure | Ending::Union => self.keyword().into(),
            _ if self.is_unit() => self.keyword().into(),
            _ => format!("{self} construct"),
        }
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.keyword().to_ascii_uppercase())
    }
}

pub(super) struct Open {
    pub ending: Ending,
    /// The first statement.
    pub span: Span,
    pub name: Option<Name>,
    /// The first statement had an error, so its name may be unknown.
    pub is_broken: bool,
    pub has_contains: bool,
    /// The label of the statement that ends a DO loop.
    pub terminal_label: Option<u32>,
    /// The name of an OpenMP construct.
    pub leaves: Vec<Leaf>,
}

impl Open {
    fn awaits(&self, key: Key) -> bool {
        match key {
            Key::End(Some(ending)) if !ending.is_unit() => ending == self.ending,
            Key::End(_) => self.ending.is_unit(),
            Key::Contains => !self.has_contains && (self.ending.is_unit() || self.ending == Ending::Type),
            Key::Else | Key::ElseIf => self.ending == Ending::If,
            Key::ElseWhere => self.ending == Ending::Where,
            Key::Case | Key::Rank | Key::TypeGuard => self.ending == Ending::Select,
            _ => true,
        }
    }
}

/// The name of a statement that ends a block.
fn closing_name(key: Key) -> Option<String> {
    let name = match key {
        Key::Case => "CASE",
        Key::Contains => "CONTAINS",
        Key::Else => "ELSE",
        Key::ElseIf => "ELSE IF",
        Key::ElseWhere => "ELSEWHERE",
        Key::Rank => "RANK",
        Key::TypeGuard => "this type guard",
        Key::End(None) => "END",
        Key::End(Some(ending)) => return Some(format!("END {ending}")),
        Key::EndOfFile => "the end of the file",
        Key::Unit(_) | Key::ModuleProcedure => "this statement",
        _ => return None,
    };
    Some(name.into())
}

impl Parser<'_> {
    pub(super) fn innermost(&mut self) -> &mut Open {
        self.open.last_mut().expect("statements are parsed within a program unit")
    }

    pub(super) fn in_select(&self) -> bool {
        self.open.iter().rev().any(|open| open.ending == Ending::Select)
    }

    pub(super) fn expects_subprogram(&self) -> bool {
        self.open.last().is_none_or(|open| match open.ending {
            Ending::Type => false,
            ending => open.has_contains || ending == Ending::Interface,
        })
    }

    /// Opens something at the current statement, which is not read.
    pub(super) fn push(&mut self, ending: Ending) {
        if self.open.len() > limits::NESTING.value {
            self.stop(limits::NESTING.exceeded(self.statement_span));
        }
        let span = self.statement_span;
        self.open.push(Open {
            ending,
            span,
            name: None,
            is_broken: false,
            has_contains: false,
            terminal_label: None,
            leaves: Vec::new(),
        });
    }

    /// Opens something and parses its first statement.
    pub(super) fn begin<T>(&mut self, ending: Ending, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<T> {
        self.push(ending);
        let first = self.statement(parse);
        self.innermost().is_broken = first.is_none();
        first.map(|statement| statement.kind)
    }

    pub(super) fn begin_construct<T>(
        &mut self,
        ending: Ending,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Option<(Option<Name>, T)> {
        let name = self.construct_name.take();
        self.begin(ending, |parser| {
            parser.innermost().name = name.clone();
            Ok((name, parse(parser)?))
        })
    }

    /// Reads the name of what has just been opened.
    pub(super) fn defining_name(&mut self) -> Parsed<Name> {
        let name = self.name()?;
        self.innermost().name = Some(name.clone());
        Ok(name)
    }

    /// Whether the current statement ends a list of statements. Those that have nothing to end are reported and passed.
    pub(super) fn at_end_of_block(&mut self) -> bool {
        use Key::*;
        while let Case | Contains | Else | ElseIf | ElseWhere | Rank | TypeGuard | End(_) | EndOfFile | Unit(_) =
            self.key
        {
            if self.open.iter().rev().any(|open| open.awaits(self.key)) {
                return true;
            }
            let owner = match self.key {
                End(Some(Ending::OpenMp)) => {
                    let message = format!("{} has no construct to end", self.end_directive_name());
                    self.report_structure(Diagnostic::error(self.statement_span, message));
                    self.advance();
                    continue;
                }
                End(Some(ending)) => ending,
                Else | ElseIf => Ending::If,
                ElseWhere => Ending::Where,
                Case | Rank | TypeGuard => Ending::Select,
                _ => {
                    self.skip_statement("there is a CONTAINS statement already");
                    continue;
                }
            };
            let message = format!("{} is outside any {}", closing_name(self.key).unwrap_or_default(), owner.noun());
            self.report_structure(Diagnostic::error(self.statement_span, message));
            self.advance();
        }
        false
    }

    pub(super) fn report_structure(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.structure_is_damaged, true) {
            self.report(error);
        }
    }

    pub(super) fn end(&mut self) -> Marker {
        self.end_with(|_| Ok(())).0
    }

    /// Closes what is innermost. `parse` reads what may stand between the keywords of its END and the name.
    pub(super) fn end_with<T: Default>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> (Marker, T) {
        let (open, marker) = (self.open.pop().expect("each end has its beginning"), self.marker());
        let (ending, noun) = (open.ending, || open.ending.noun());
        let written = match self.key {
            Key::End(written) if open.awaits(self.key) => written,
            _ => {
                self.report_missing_end(&open);
                return (marker, T::default());
            }
        };
        let statement = self.statement(|parser| match written {
            None if parser.at_end() => Ok(T::default()),
            None => parser.expected(&format!("{ending} or the end of the statement")),
            Some(written) if written != ending => {
                let error = Diagnostic::error(marker.span, format!("expected END {ending}, but found END {written}"));
                Err(Box::new(error.secondary(open.span, format!("the {} starts here", noun()))))
            }
            Some(_) => {
                let value = parse(parser)?;
                let is_required = !ending.is_unit() && !matches!(ending, Ending::Type | Ending::EnumerationType);
                if let Some(name) = open.name.as_ref().filter(|_| is_required && parser.at_end()) {
                    return fail(marker.span, format!("END {ending} must repeat the name '{name}'"));
                }
                check_name(parser.optional_name(), &open).map(|()| value)
            }
        });
        (marker, statement.map(|statement| statement.kind).unwrap_or_default())
    }

    pub(super) fn report_missing_end(&mut self, open: &Open) {
        let mut found = closing_name(self.key).unwrap_or_else(|| "this statement".into());
        let mut span = self.statement_span;
        if self.key == Key::EndOfFile {
            span.start = span.end;
        } else if self.key == Key::End(Some(Ending::OpenMp)) {
            found = self.end_directive_name();
        }
        let mut wanted = match open.terminal_label {
            Some(label) => format!("the label {label}"),
            None if open.ending == Ending::OpenMp => format!("!$OMP END {}", spelling(&open.leaves)),
            None => format!("END {}", open.ending),
        };
        if open.ending.is_unit()
            && !open.has_contains
            && matches!(self.key, Key::Unit(super::classify::UnitKey::Subprogram(_)))
        {
            wanted += " or CONTAINS";
            found = "this subprogram".into();
        }
        let error = Diagnostic::error(span, format!("expected {wanted} before {found}"));
        self.report_structure(error.secondary(open.span, format!("the {} starts here", open.ending.noun())));
    }

    /// Reads the construct name that may end a statement such as ELSE or CASE.
    pub(super) fn branch_name(&mut self) -> Parsed<()> {
        let name = self.optional_name();
        check_name(name, self.innermost())
    }
}

fn check_name(written: Option<Name>, open: &Open) -> Parsed<()> {
    let Some(written) = written else { return Ok(()) };
    let noun = || open.ending.noun();
    let (message, span) = match &open.name {
        Some(name) if name.text == written.text => return Ok(()),
        _ if open.is_broken => return Ok(()),
        Some(name) => (format!("'{written}' is not the name of the {} '{name}'", noun()), name.span),
        None => (format!("'{written}' cannot be the name of the {}, which has none", noun()), open.span),
    };
    Err(Box::new(Diagnostic::error(written.span, message).secondary(span, format!("the {} starts here", noun()))))
}
