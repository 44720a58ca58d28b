//! The specification part: the order of its statements, and where it ends.

use source::{Diagnostic, Span};

use super::attribute::Owner;
use super::classify::{ActionKey, Key, SpecificationKey};
use super::{Parsed, Parser};
use crate::ast::{Access, Block, Declaration, Directive, Executable, Marker, SpecificationPart, Stmt};

/// What may follow a specification part.
#[derive(Clone, Copy)]
pub(super) enum Sequel {
    /// Executable statements, perhaps after statement functions.
    ExecutionPart,
    /// The executable statements of a BLOCK construct.
    Block,
    /// None, in the kind of unit that is named.
    Nothing(&'static str),
}

/// Statements must come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Use,
    Import,
    ImplicitNone,
    /// IMPLICIT and PARAMETER.
    Implicit,
    Declarations,
}

impl Parser<'_> {
    /// Also gives the first statements of the execution part: those that might have been declarations.
    pub(super) fn specification_part(&mut self, sequel: Sequel) -> (SpecificationPart, Block) {
        let (mut part, mut undecided) = (SpecificationPart::new(), Block::new());
        let mut stage = (Stage::Use, Span::NONE);
        while !self.at_end_of_block() {
            if undecided.is_empty() && self.at_declarative_utility() {
                self.key = Key::Specification(SpecificationKey::OpenMp);
            }
            if let Key::Specification(key) = self.key {
                decide(&mut undecided, &mut part, &mut stage);
                self.check_order(key, &mut stage);
                self.specification(key, &mut part);
                continue;
            }
            let may_declare = match self.key {
                Key::Action(ActionKey::Assignment | ActionKey::Unknown) => true,
                Key::Action(_) | Key::Construct(_) | Key::OpenMp => false,
                _ => true,
            };
            if !may_declare && !matches!(sequel, Sequel::Nothing(_)) {
                break;
            }
            let Some(statement) = self.executable() else { continue };
            let is_declaration = match &statement.kind {
                Executable::Assignment(assignment) => {
                    !matches!(sequel, Sequel::Block) && assignment.statement_function_form().is_some()
                }
                Executable::Format(_) | Executable::Entry(_) | Executable::Data(_) | Executable::Namelist(_) => true,
                Executable::Directive(_) => true,
                _ => false,
            };
            let starts_nothing = match &statement.kind {
                Executable::Assignment(_) => false,
                Executable::Directive(directive) => is_declarative(directive),
                _ => undecided.is_empty(),
            };
            if let (false, Sequel::Nothing(unit)) = (is_declaration, sequel) {
                self.report_earlier(Diagnostic::error(
                    statement.span,
                    format!("{unit} cannot have executable statements"),
                ));
                continue;
            }
            undecided.push(statement);
            if !is_declaration {
                break;
            } else if starts_nothing && undecided.len() == 1 || matches!(sequel, Sequel::Nothing(_)) {
                decide(&mut undecided, &mut part, &mut stage);
            }
        }
        (part, undecided)
    }

    fn check_order(&mut self, key: SpecificationKey, (reached, reached_at): &mut (Stage, Span)) {
        let (stage, message) = match key {
            SpecificationKey::Use => (Stage::Use, "USE statements must come before all other statements"),
            SpecificationKey::Import => {
                (Stage::Import, "IMPORT statements must come directly after the USE statements")
            }
            SpecificationKey::Implicit if self.keyword_end(self.position, "none").is_some() => {
                (Stage::ImplicitNone, "IMPLICIT NONE must come before the declarations")
            }
            SpecificationKey::Implicit => (Stage::Implicit, "IMPLICIT statements must come before the declarations"),
            SpecificationKey::OpenMp => return,
            SpecificationKey::Parameter => ((*reached).max(Stage::Implicit), ""),
            _ => (Stage::Declarations, ""),
        };
        if stage < *reached {
            let error = Diagnostic::error(self.statement_span, message);
            self.report(error.secondary(*reached_at, "it must come before this statement"));
        } else if stage > *reached {
            // `implicit none (external)` may follow another IMPLICIT statement.
            *reached = if key == SpecificationKey::Implicit { Stage::ImplicitNone } else { stage };
            *reached_at = self.statement_span;
        }
    }

    /// Parses one statement or definition, and adds it to the part.
    pub(super) fn specification(&mut self, key: SpecificationKey, part: &mut SpecificationPart) {
        let Marker { label, span } = self.marker();
        let is_typeless =
            key == SpecificationKey::Parameter && !self.at("(") && self.options.alternative_parameter_statement;
        let declaration = match key {
            SpecificationKey::TypeDefinition => self.type_definition(),
            SpecificationKey::Structure => return self.structure(part),
            SpecificationKey::Record => return self.record_statement(part),
            SpecificationKey::Enum => self.enum_definition(),
            SpecificationKey::EnumerationType => self.enumeration_type_definition(),
            SpecificationKey::Interface => self.interface_block(false),
            SpecificationKey::AbstractInterface => self.interface_block(true),
            _ => self.statement(|parser| parser.specification_statement(key)).map(|statement| statement.kind),
        };
        match declaration {
            Some(Declaration::Parameter(constants)) if is_typeless => {
                let declarations = constants.into_iter().map(Self::typeless_constant);
                part.extend(declarations.map(|kind| Stmt { label: None, span, kind }));
            }
            Some(kind) => part.push(Stmt { label, span, kind }),
            None => {}
        }
    }

    fn specification_statement(&mut self, key: SpecificationKey) -> Parsed<Declaration> {
        match key {
            SpecificationKey::Attribute => self.attribute_statement(),
            SpecificationKey::Codimension => self.codimension_statement(),
            SpecificationKey::Common => self.common_statement(),
            SpecificationKey::Dimension => self.dimension_statement(),
            SpecificationKey::Equivalence => self.equivalence_statement(),
            SpecificationKey::Generic => self.generic_statement().map(Declaration::Generic),
            SpecificationKey::Implicit => self.implicit_statement(),
            SpecificationKey::Import => self.import_statement(),
            SpecificationKey::OpenMp => self.openmp_directive().map(|it| Declaration::OpenMp(Box::new(it))),
            SpecificationKey::Parameter => self.parameter_statement(),
            SpecificationKey::Private => self.access_statement(Access::Private),
            SpecificationKey::Procedure => self.procedure_declaration(Owner::Procedure).map(Declaration::Procedure),
            SpecificationKey::Public => self.access_statement(Access::Public),
            SpecificationKey::Use => self.use_statement(),
            _ => {
                let type_spec = self.declared_type(false)?;
                self.type_declaration(type_spec, Owner::Entity).map(Declaration::Type)
            }
        }
    }
}

/// Moves statements that have turned out to be declarations to the specification part.
fn decide(undecided: &mut Block, part: &mut SpecificationPart, stage: &mut (Stage, Span)) {
    for Stmt { label, span, kind } in undecided.drain(..) {
        if stage.0 < Stage::Declarations
            && matches!(kind, Executable::Assignment(_) | Executable::Data(_) | Executable::Namelist(_))
        {
            *stage = (Stage::Declarations, span);
        } else if stage.0 < Stage::ImplicitNone && !matches!(kind, Executable::Directive(_)) {
            *stage = (Stage::ImplicitNone, span);
        }
        let declaration = match kind {
            Executable::Assignment(assignment) => {
                assignment.as_statement_function().map(Declaration::StatementFunction)
            }
            Executable::Data(sets) => Some(Declaration::Data(sets)),
            Executable::Directive(directive) => Some(Declaration::Directive(directive)),
            Executable::Entry(heading) => Some(Declaration::Entry(heading)),
            Executable::Format(format) => Some(Declaration::Format(format)),
            Executable::Namelist(groups) => Some(Declaration::Namelist(groups)),
            _ => None,
        };
        part.extend(declaration.map(|kind| Stmt { label, span, kind }));
    }
}

/// Whether a directive is about declarations, and not about the executable statement after it.
fn is_declarative(directive: &Directive) -> bool {
    ["ignore_tkr", "attributes"].iter().any(|word| directive.text.starts_with(word))
}
