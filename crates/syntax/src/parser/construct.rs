//! Blocks of executable statements, and the constructs other than loops and selections.

use source::Diagnostic;

use super::classify::{ActionKey, ConstructKey, Key, SpecificationKey};
use super::nesting::Ending;
use super::specification::Sequel;
use super::{Parsed, Parser, fail};
use crate::ast::{Associate, Block, BlockConstruct, Branch, ChangeTeam, Critical, Executable, Expr, If, Marker, Name};
use crate::ast::{Stmt, Where};

/// The name, the branches with a condition, the one without, and the END statement.
type Branches = (Option<Name>, Vec<Branch<Expr>>, Option<Branch<()>>, Marker);

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Block {
        self.block_after(Block::new())
    }

    /// Adds statements to a block until it ends.
    pub(super) fn block_after(&mut self, mut block: Block) -> Block {
        let terminal_label = self.innermost().terminal_label;
        while !self.at_end_of_block() {
            // TYPE with a namelist group or a format alone looks like the start of a definition.
            if self.key == Key::Specification(SpecificationKey::TypeDefinition) && self.options.dec.is_on {
                self.key = Key::Action(ActionKey::Io(crate::ast::IoKind::Print));
            }
            if let Key::Specification(key) = self.key {
                let error =
                    Diagnostic::error(self.statement_span, "a declaration cannot follow an executable statement");
                let first = block.first().map_or(self.innermost().span, |first| first.span);
                // One misplaced statement puts all the declarations after it out of place.
                self.report_structure(error.secondary(first, "it must come before this statement"));
                self.specification(key, &mut Vec::new());
                continue;
            }
            if matches!((self.key, self.innermost().ending), (Key::Directive, Ending::Where | Ending::Forall)) {
                self.advance();
                continue;
            }
            block.extend(self.executable());
            if terminal_label.is_some() && self.previous_label == terminal_label {
                break;
            }
        }
        block
    }

    /// One statement or construct of an execution part.
    pub(super) fn executable(&mut self) -> Option<Stmt<Executable>> {
        let Marker { label, span } = self.marker();
        match self.key {
            Key::Construct(key) => return Some(Stmt { label, span, kind: self.construct(key)? }),
            Key::OpenMp => return Some(Stmt { label, span, kind: self.openmp_construct()? }),
            _ => {}
        }
        self.statement(|parser| match parser.key {
            Key::Action(key) => parser.action(key),
            Key::Data => parser.data_sets().map(Executable::Data),
            Key::Format => parser.format_statement().map(Executable::Format),
            Key::Namelist => parser.namelist_groups().map(Executable::Namelist),
            Key::Directive => Ok(Executable::Directive(parser.directive())),
            Key::Entry if !parser.in_subprogram_itself() => {
                fail(span, "ENTRY can stand only in a subprogram, outside its constructs")
            }
            Key::Entry => {
                let name = parser.name()?;
                parser.heading(name).map(Executable::Entry)
            }
            Key::Enumerator => fail(span, "ENUMERATOR is outside any enumeration"),
            Key::ModuleProcedure => {
                fail(span, "MODULE PROCEDURE can stand only in an interface block or after CONTAINS")
            }
            _ => fail(span, "this statement can stand only in a type definition"),
        })
    }

    fn in_subprogram_itself(&self) -> bool {
        self.open
            .last()
            .is_some_and(|open| matches!(open.ending, Ending::Function | Ending::Subroutine | Ending::Procedure))
    }

    fn construct(&mut self, key: ConstructKey) -> Option<Executable> {
        match key {
            ConstructKey::Associate => self.associate_construct(),
            ConstructKey::Block => self.block_construct(),
            ConstructKey::ChangeTeam => self.change_team_construct(),
            ConstructKey::Critical => self.critical_construct(),
            ConstructKey::Do => self.do_construct(),
            ConstructKey::Forall => self.forall_construct(),
            ConstructKey::If => self.if_construct(),
            ConstructKey::SelectCase => self.select_case(),
            ConstructKey::SelectRank => self.select_rank(),
            ConstructKey::SelectType => self.select_type(),
            ConstructKey::Where => self.where_construct(),
        }
    }

    fn if_construct(&mut self) -> Option<Executable> {
        let (name, branches, otherwise, end) = self.branches(Ending::If, |parser| {
            let condition = parser.parenthesized_expr()?;
            parser.expect_keyword("then").map(|()| condition)
        })?;
        Some(Executable::If(Box::new(If { name, branches, otherwise, end })))
    }

    fn where_construct(&mut self) -> Option<Executable> {
        let (name, branches, otherwise, end) = self.branches(Ending::Where, Self::parenthesized_expr)?;
        let blocks = branches.iter().map(|branch| &branch.block).chain(otherwise.as_ref().map(|branch| &branch.block));
        for statement in blocks.flatten().filter(|statement| !is_masked(&statement.kind)) {
            let message = "a WHERE construct can hold only assignments and other WHERE statements and constructs";
            self.report_earlier(Diagnostic::error(statement.span, message));
        }
        Some(Executable::Where(Box::new(Where { name, branches, otherwise, end })))
    }

    /// An IF or WHERE construct.
    fn branches(&mut self, ending: Ending, condition: fn(&mut Self) -> Parsed<Expr>) -> Option<Branches> {
        let statement = Marker { label: None, span: self.statement_span };
        let first = self.begin_construct(ending, condition);
        let (block, mut branches, mut otherwise) = (self.block(), Vec::new(), None::<Branch<()>>);
        while let (Ending::If, Key::Else | Key::ElseIf) | (Ending::Where, Key::ElseWhere) = (ending, self.key) {
            let statement = self.marker();
            if let Some(last) = &otherwise {
                let error = Diagnostic::error(statement.span, "no branch can follow the one that has no condition");
                self.report(error.secondary(last.statement.span, "that branch starts here"));
            }
            let has_condition = self.key == Key::ElseIf || self.key == Key::ElseWhere && self.at("(");
            let guard = self.statement(|parser| {
                let guard = has_condition.then(|| condition(parser)).transpose()?;
                parser.branch_name().map(|()| guard)
            });
            let block = self.block();
            match guard.map(|guard| guard.kind) {
                Some(Some(guard)) => branches.push(Branch { statement, guard, block }),
                Some(None) => otherwise = Some(Branch { statement, guard: (), block }),
                None => {}
            }
        }
        let end = self.end();
        let (name, guard) = first?;
        branches.insert(0, Branch { statement, guard, block });
        Some((name, branches, otherwise, end))
    }

    fn associate_construct(&mut self) -> Option<Executable> {
        let association = |parser: &mut Self| {
            let name = parser.name()?;
            parser.expect("=>")?;
            Ok((name, parser.expr()?))
        };
        let first =
            self.begin_construct(Ending::Associate, |parser| parser.parenthesized(|parser| parser.list(association)));
        let (body, end) = (self.block(), self.end());
        let (name, associations) = first?;
        Some(Executable::Associate(Box::new(Associate { name, associations, body, end })))
    }

    fn block_construct(&mut self) -> Option<Executable> {
        let first = self.begin_construct(Ending::Block, |_| Ok(()));
        let (specification, first_statements) = self.specification_part(Sequel::Block);
        let (body, end) = (self.block_after(first_statements), self.end());
        Some(Executable::Block(Box::new(BlockConstruct { name: first?.0, specification, body, end })))
    }

    fn critical_construct(&mut self) -> Option<Executable> {
        let first = self.begin_construct(Ending::Critical, Self::optional_specifiers);
        let (body, end) = (self.block(), self.end());
        let (name, specifiers) = first?;
        Some(Executable::Critical(Box::new(Critical { name, specifiers, body, end })))
    }

    fn change_team_construct(&mut self) -> Option<Executable> {
        let team_list = |parser: &mut Self| {
            let (team, mut associations, mut specifiers) = (parser.expr()?, Vec::new(), Vec::new());
            while parser.eat(",") {
                if parser.at_name_and_equals() {
                    specifiers = parser.specifiers()?;
                } else {
                    let (name, coshape) = (parser.name()?, parser.coshape()?);
                    parser.expect("=>")?;
                    associations.push((name, coshape, parser.expr()?));
                }
            }
            Ok((team, associations, specifiers))
        };
        let first = self.begin_construct(Ending::Team, |parser| parser.parenthesized(team_list));
        let (body, (end, end_specifiers)) = (self.block(), self.end_with(Self::optional_specifiers));
        let (name, (team, associations, specifiers)) = first?;
        let construct = ChangeTeam { name, team, associations, specifiers, body, end_specifiers, end };
        Some(Executable::ChangeTeam(Box::new(construct)))
    }
}

/// Whether a WHERE construct can hold a statement.
pub(super) fn is_masked(statement: &Executable) -> bool {
    matches!(statement, Executable::Assignment(_) | Executable::WhereStatement { .. } | Executable::Where(_))
}
