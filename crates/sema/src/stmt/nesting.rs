//! Which constructs a statement is in; construct names; EXIT and CYCLE.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{ConstructId, StmtKind};

use super::{Execution, Statements};
use crate::wording::with_declaration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConstructKind {
    If,
    Do,
    DoConcurrent,
    SelectCase,
    SelectType,
    SelectRank,
    Associate,
    Block,
    Critical,
    ChangeTeam,
    Where,
    Forall,
    OpenMp,
    /// A DO loop that an OpenMP construct is associated with.
    OpenMpLoop,
}

impl ConstructKind {
    pub fn name(self) -> &'static str {
        match self {
            ConstructKind::If => "IF",
            ConstructKind::Do => "DO",
            ConstructKind::DoConcurrent => "DO CONCURRENT",
            ConstructKind::SelectCase => "SELECT CASE",
            ConstructKind::SelectType => "SELECT TYPE",
            ConstructKind::SelectRank => "SELECT RANK",
            ConstructKind::Associate => "ASSOCIATE",
            ConstructKind::Block => "BLOCK",
            ConstructKind::Critical => "CRITICAL",
            ConstructKind::ChangeTeam => "CHANGE TEAM",
            ConstructKind::Where => "WHERE",
            ConstructKind::Forall => "FORALL",
            ConstructKind::OpenMp => "an OpenMP construct",
            ConstructKind::OpenMpLoop => "a loop of an OpenMP construct",
        }
    }

    /// Whether control may leave it only through its end.
    pub fn is_sealed(self) -> bool {
        use ConstructKind::*;
        matches!(self, DoConcurrent | Critical | ChangeTeam | OpenMp | OpenMpLoop)
    }

    /// Old programs branch into loops and IF blocks. No other construct can be entered but through its start.
    pub fn may_be_entered(self) -> bool {
        matches!(self, ConstructKind::If | ConstructKind::Do | ConstructKind::SelectCase)
    }

    fn is_loop(self) -> bool {
        matches!(self, ConstructKind::Do | ConstructKind::DoConcurrent | ConstructKind::OpenMpLoop)
    }
}

pub(super) struct Known {
    pub id: ConstructId,
    pub kind: ConstructKind,
    pub span: Span,
    name: Option<ast::Name>,
    scope: tree::ScopeId,
}

/// One block of a construct. None stands for the outermost block of the execution part.
pub(super) type Place = Option<usize>;

#[derive(Default)]
pub(super) struct Nesting {
    constructs: Vec<Known>,
    /// For each block, its construct and the block that this is in.
    blocks: Vec<(ConstructId, Place)>,
    pub place: Place,
}

impl Nesting {
    /// A block and those around it, innermost first, each with its construct.
    pub fn around(&self, place: Place) -> impl Iterator<Item = (usize, &Known)> {
        let blocks = std::iter::successors(place, |&block| self.blocks[block].1);
        blocks.map(|block| (block, &self.constructs[self.blocks[block].0.0 as usize]))
    }

    pub fn open(&self) -> impl Iterator<Item = &Known> {
        self.around(self.place).map(|(_, construct)| construct)
    }
}

impl Statements<'_, '_> {
    pub fn new_construct(&mut self, kind: ConstructKind, name: Option<&ast::Name>, span: Span) -> ConstructId {
        if let Some(name) = name {
            self.check_construct_name(name);
        }
        let constructs = &mut self.execution.nesting.constructs;
        let id = ConstructId(constructs.len() as u32);
        constructs.push(Known { id, kind, span, name: name.cloned(), scope: self.env.scope });
        id
    }

    fn check_construct_name(&mut self, name: &ast::Name) {
        let earlier = self.execution.nesting.constructs.iter().filter(|construct| construct.scope == self.env.scope);
        let earlier = earlier.filter_map(|construct| construct.name.as_ref()).find(|earlier| earlier.text == name.text);
        // A METADIRECTIVE has its statements analysed once for each choice.
        if let Some(earlier) = earlier.filter(|earlier| earlier.span != name.span) {
            let diagnostic = Diagnostic::error(name.span, format!("'{name}' is already the name of a construct"));
            self.env.report(diagnostic.secondary(earlier.span, "first used here"));
        } else if let Some(&entity) =
            self.env.names().table.get(name.as_str()).filter(|&&it| self.env.program[it].scope == self.env.scope)
        {
            let diagnostic =
                Diagnostic::error(name.span, format!("'{name}' is already declared, so it cannot name a construct"));
            self.env.report(with_declaration(self.env.program, diagnostic, entity));
        }
    }

    /// Analyses one block of a construct.
    pub fn inside<T>(&mut self, construct: ConstructId, analyse: impl FnOnce(&mut Self) -> T) -> T {
        self.execution.enter(construct);
        let result = analyse(self);
        self.execution.leave();
        result
    }

    pub fn in_do_concurrent(&self) -> bool {
        self.execution.nesting.open().any(|construct| construct.kind == ConstructKind::DoConcurrent)
    }

    /// Reports a statement that a sealed construct around it does not allow.
    pub(super) fn check_outside_sealed_construct(&mut self, statement: &str, span: Span) {
        // The others forbid only the statement that would leave them.
        let is_strict = |kind| matches!(kind, ConstructKind::DoConcurrent | ConstructKind::Critical);
        let forbids = |kind: ConstructKind| kind.is_sealed() && (statement == "RETURN" || is_strict(kind));
        let sealed = self.execution.nesting.open().find(|construct| forbids(construct.kind));
        if let Some(construct) = sealed {
            let diagnostic = Diagnostic::error(span, format!("{statement} cannot be inside {}", construct.kind.name()));
            self.env.report(diagnostic.secondary(construct.span, "the construct starts here"));
        }
    }

    pub(super) fn exit(&mut self, name: Option<&ast::Name>, span: Span) -> Option<StmtKind> {
        self.construct_to_leave("EXIT", name, span).map(StmtKind::Exit)
    }

    pub(super) fn cycle(&mut self, name: Option<&ast::Name>, span: Span) -> Option<StmtKind> {
        self.construct_to_leave("CYCLE", name, span).map(StmtKind::Cycle)
    }

    fn construct_to_leave(&mut self, statement: &str, name: Option<&ast::Name>, span: Span) -> Option<ConstructId> {
        let is_cycle = statement == "CYCLE";
        let is_meant = |construct: &Known| match name {
            Some(name) => construct.name.as_ref().is_some_and(|own| own.text == name.text),
            None => construct.kind.is_loop(),
        };
        let nesting = &self.execution.nesting;
        let crossed = nesting.open().take_while(|construct| !is_meant(construct)).find(|it| it.kind.is_sealed());
        let message = match (nesting.open().find(|construct| is_meant(construct)), name, crossed) {
            (None, Some(name), _) => format!("{statement} is not inside a construct named '{name}'"),
            (None, None, _) => format!("{statement} is not inside a DO loop"),
            (Some(meant), ..) if is_cycle && !meant.kind.is_loop() => {
                format!("CYCLE needs a DO loop, not {}", meant.kind.name())
            }
            (_, _, Some(crossed)) => format!("{statement} cannot leave {}", crossed.kind.name()),
            (Some(meant), ..) if !is_cycle && meant.kind.is_sealed() && meant.kind != ConstructKind::ChangeTeam => {
                format!("EXIT cannot leave {}", meant.kind.name())
            }
            (Some(meant), ..) => return Some(meant.id),
        };
        self.env.error(span, message);
        None
    }
}

impl Execution {
    /// Starts a block of a construct.
    pub fn enter(&mut self, construct: ConstructId) {
        let nesting = &mut self.nesting;
        let outer = nesting.place.replace(nesting.blocks.len());
        nesting.blocks.push((construct, outer));
    }

    pub fn leave(&mut self) {
        self.nesting.place = self.nesting.place.and_then(|block| self.nesting.blocks[block].1);
    }
}
