//! OpenMP constructs: a directive, what it is associated with, and its END directive.

mod clause;
mod directive;
mod selector;

use source::Diagnostic;

use super::Parser;
use super::classify::{ActionKey, ConstructKey, Key, SpecificationKey};
use super::nesting::Ending;
use crate::ast::openmp::{Association, ClauseKind, Construct, Directive, Leaf, spelling};
use crate::ast::{Block, Executable, Sentinel};

impl Parser<'_> {
    /// Reads nothing but the END of an END directive.
    pub(super) fn classify_openmp(&mut self) -> Key {
        if self.eat("end") {
            return Key::End(Some(Ending::OpenMp));
        }
        match self.leaves_at(self.position).0.first().map(|leaf| leaf.row().association) {
            Some(Association::Declaration) => Key::Specification(SpecificationKey::OpenMp),
            _ => Key::OpenMp,
        }
    }

    /// Whether the current directive, which may be executable, is not, if it is among declarations.
    pub(super) fn at_declarative_utility(&self) -> bool {
        let first = (self.key == Key::OpenMp).then(|| self.leaves_at(self.position).0.first().copied());
        match first.flatten() {
            Some(Leaf::Nothing | Leaf::DeclareInduction | Leaf::Groupprivate) => true,
            Some(Leaf::Error) => memchr::memmem::find(self.rest(), b"execution").is_none(),
            Some(Leaf::Allocate) => {
                let mut later = self.cooked.statements[self.next_statement..].iter();
                let next = later.find(|it| it.sentinel.is_none()).map(|it| &self.cooked.text[it.range.clone()]);
                !next.is_some_and(|text| text.starts_with(b"allocate(") || text.starts_with(b"allocate ("))
            }
            _ => false,
        }
    }

    pub(super) fn openmp_construct(&mut self) -> Option<Executable> {
        let (span, leaves) = (self.statement_span, self.leaves_at(self.position).0);
        let is_doacross =
            [&b"depend"[..], b"doacross"].iter().any(|it| memchr::memmem::find(self.rest(), it).is_some());
        let directive = self.statement(Self::openmp_directive).map(|statement| statement.kind);
        let association = match (&directive, leaves.last()) {
            (Some(directive), _) => directive.association(),
            (None, Some(Leaf::Ordered)) if is_doacross => Association::None,
            (None, Some(leaf)) => leaf.row().association,
            (None, None) => Association::Unsupported,
        };
        let mut body = Block::new();
        let mut expect = |parser: &mut Self, what: &str, fits: bool| {
            if fits {
                body.extend(parser.executable());
            } else {
                let error = Diagnostic::error(span, format!("{} must be followed by {what}", spelling(&leaves)));
                parser.report_earlier(error);
                parser.structure_is_damaged = true;
            }
        };
        let end = match association {
            // It holds the other directives of its statement.
            Association::Utility if leaves == [Leaf::Allocate] => {
                let is_directive = self.key == Key::OpenMp && self.leaves_at(self.position).0 == leaves;
                expect(self, "an ALLOCATE statement", is_directive || self.key == Key::Action(ActionKey::Allocate));
                None
            }
            Association::None | Association::Declaration | Association::Utility => None,
            Association::Unsupported => {
                // Its END directive, if it has one, is no news.
                self.structure_is_damaged = true;
                None
            }
            Association::Block if leaves == [Leaf::BeginMetadirective] => {
                return self.structured_block(directive, span, vec![Leaf::Metadirective]);
            }
            Association::Statement => {
                expect(self, "a statement", matches!(self.key, Key::Action(_) | Key::Construct(_)));
                // END METADIRECTIVE belongs to a BEGIN METADIRECTIVE.
                if leaves == [Leaf::Metadirective] { None } else { self.optional_end(&leaves) }
            }
            Association::Block => return self.structured_block(directive, span, leaves),
            Association::Loop => {
                while self.key == Key::Directive {
                    self.advance();
                }
                let fits = self.key == Key::Construct(ConstructKey::Do) || self.at_loop_transformation();
                expect(self, "a DO loop", fits);
                self.optional_end(&leaves)
            }
            Association::Allocation => {
                expect(self, "an ALLOCATE statement", self.key == Key::Action(ActionKey::Allocate));
                self.optional_end(&leaves)
            }
            Association::Atomic => {
                let fits = |key| {
                    matches!(key, Key::Action(ActionKey::Assignment | ActionKey::If) | Key::Construct(ConstructKey::If))
                };
                let may_be_alone = self.key == Key::Construct(ConstructKey::If);
                expect(self, "an assignment", fits(self.key));
                let captures = directive.as_ref().is_some_and(|it| it.has(ClauseKind::Capture));
                if captures && (!may_be_alone || self.next_is_end_of_atomic()) {
                    expect(self, "two assignments, since it has CAPTURE", fits(self.key));
                }
                self.structure_is_damaged |= directive.is_none();
                self.optional_end(&leaves)
            }
        };
        self.finished_construct(Construct { directive: directive?, body, end })
    }

    fn at_loop_transformation(&self) -> bool {
        let is_known = |leaf: &Leaf| leaf.transforms_loops() || leaf.row().association == Association::Unsupported;
        self.key == Key::OpenMp && self.leaves_at(self.position).0.first().is_some_and(is_known)
    }

    fn next_is_end_of_atomic(&self) -> bool {
        let next = self.cooked.statements.get(self.next_statement).filter(|it| it.sentinel.is_some());
        self.key == Key::Action(ActionKey::Assignment)
            && next.is_some_and(|it| self.directive_name(it.range.clone()) == (true, vec![Leaf::Atomic]))
    }

    fn structured_block(
        &mut self,
        directive: Option<Directive>,
        span: source::Span,
        leaves: Vec<Leaf>,
    ) -> Option<Executable> {
        let is_nested_in_its_like = self.open.iter().any(|open| open.leaves == leaves);
        self.push(Ending::OpenMp);
        (self.innermost().span, self.innermost().leaves) = (span, leaves.clone());
        let mut body = Block::new();
        let starts_with_block = self.key == Key::Construct(ConstructKey::Block);
        if starts_with_block {
            body.extend(self.executable());
        }
        // A BLOCK construct needs no END directive, but older programs may go on after it to one.
        let is_strict = starts_with_block && (is_nested_in_its_like || !self.has_later_end(&leaves));
        if !is_strict {
            body = self.block_after(body);
        }
        let open = self.open.pop()?;
        if is_strict || self.at_end_directive(&leaves) {
            let end = self.optional_end(&leaves);
            return self.finished_construct(Construct { directive: directive?, body, end });
        }
        self.report_missing_end(&open);
        let found = self.leaves_at(self.position).0;
        if self.key == Key::End(Some(Ending::OpenMp)) && self.open.iter().all(|open| open.leaves != found) {
            self.advance();
        }
        None
    }

    /// Whether the next directive with this name, from the current statement on, is an END directive.
    fn has_later_end(&self, leaves: &[Leaf]) -> bool {
        let later = self.cooked.statements[self.next_statement - 1..].iter();
        let directives = later.filter(|statement| statement.sentinel == Some(Sentinel::OpenMp));
        let mut names = directives.map(|statement| self.directive_name(statement.range.clone()));
        names.find(|(_, name)| name == leaves).is_some_and(|(is_end, _)| is_end)
    }

    fn at_end_directive(&self, leaves: &[Leaf]) -> bool {
        self.key == Key::End(Some(Ending::OpenMp)) && self.leaves_at(self.position).0 == leaves
    }

    fn optional_end(&mut self, leaves: &[Leaf]) -> Option<Directive> {
        // After a statement that also ends an outer loop, an END directive is outside that loop.
        let label = self.previous_label;
        let ends_outer_loop = label.is_some() && self.innermost().terminal_label == label;
        if !self.at_end_directive(leaves) || ends_outer_loop {
            return None;
        }
        self.statement(Self::end_directive).map(|statement| statement.kind)
    }

    fn finished_construct(&mut self, construct: Construct) -> Option<Executable> {
        if let Err(error) = directive::check_end(&construct) {
            self.report_earlier(*error);
        }
        Some(Executable::OpenMp(Box::new(construct)))
    }

    /// The name of the current END directive.
    pub(super) fn end_directive_name(&self) -> String {
        format!("!$OMP END {}", spelling(&self.leaves_at(self.position).0)).trim_end().to_owned()
    }
}
