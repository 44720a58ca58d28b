//! One directive: its name, its argument, and which clauses it may have.

use std::ops::Range;

use source::Diagnostic;

use crate::ast::openmp::{
    Argument, Association, Clause, ClauseKind, Construct, Directive, Item, Leaf, Parentheses, spelling,
};
use crate::parser::{Parsed, Parser, fail, not_yet_implemented};

/// Where the token after some words at `index` starts. No blank is needed between or after them, in either form.
pub(super) fn after_words(text: &[u8], mut index: usize, words: &str) -> Option<usize> {
    for word in words.split(' ') {
        text[index..].starts_with(word.as_bytes()).then_some(())?;
        index += word.len();
        // OpenMP 6.0 also joins the words of a name with underscores.
        let is_joined = words.contains(' ') && !words.ends_with(word) && text.get(index) == Some(&b'_');
        index += usize::from(text.get(index) == Some(&b' ') || is_joined);
    }
    Some(index)
}

/// The choice with the longest name that stands at `index`, and where the token after it starts.
pub(super) fn longest<T>(
    text: &[u8],
    index: usize,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Option<(T, usize)> {
    let found = choices.into_iter().filter_map(|(name, choice)| Some((choice, after_words(text, index, name)?)));
    found.max_by_key(|(_, end)| *end)
}

fn leaves_at(text: &[u8], mut index: usize) -> (Vec<Leaf>, usize) {
    let mut leaves: Vec<Leaf> = Vec::new();
    loop {
        let rows =
            Leaf::ROWS.iter().filter(|row| leaves.last().is_none_or(|last| last.row().inner.contains(&row.leaf)));
        let Some((leaf, next)) = longest(text, index, rows.map(|row| (row.name, row.leaf))) else {
            return (leaves, index);
        };
        leaves.push(leaf);
        index = next;
    }
}

impl Parser<'_> {
    /// The name of a directive at an index, and where the token after it starts.
    pub(super) fn leaves_at(&self, index: usize) -> (Vec<Leaf>, usize) {
        leaves_at(self.text, index)
    }

    /// Whether a directive anywhere in the cooked text is an END directive, and its name.
    pub(super) fn directive_name(&self, range: Range<usize>) -> (bool, Vec<Leaf>) {
        let text = &self.cooked.text[..range.end];
        let after_end = after_words(text, range.start, "end");
        (after_end.is_some(), leaves_at(text, after_end.unwrap_or(range.start)).0)
    }

    /// Takes everything before the token at `next` as read.
    pub(super) fn move_before(&mut self, next: usize) {
        self.move_to(next - usize::from(self.byte(next - 1) == b' '));
    }

    fn leaves(&mut self) -> Parsed<Vec<Leaf>> {
        let (start, (leaves, next)) = (self.position, self.leaves_at(self.position));
        let Some(first) = leaves.first() else { return self.expected("the name of an OpenMP directive") };
        self.move_before(next);
        if first.row().association == Association::Unsupported {
            return not_yet_implemented(self.span_from(start), &format!("the OpenMP directive {first}"));
        }
        let parallel = leaves.windows(2).position(|pair| pair == [Leaf::Distribute, Leaf::Parallel]);
        if parallel.is_some_and(|index| leaves.get(index + 2) != Some(&Leaf::Do)) {
            return fail(self.span_from(start), "DISTRIBUTE PARALLEL must be followed by DO");
        }
        Ok(leaves)
    }

    pub(in crate::parser) fn openmp_directive(&mut self) -> Parsed<Directive> {
        let (span, leaves) = (self.statement_span, self.leaves()?);
        let parentheses = leaves[0].row().parentheses;
        let (mut argument, mut clauses) = (self.directive_argument(parentheses)?, Vec::new());
        // In METADIRECTIVE, a parenthesis ends it.
        while !self.at_end() && !self.at(")") {
            self.eat(",");
            let clause = self.clause(&leaves)?;
            check_against_others(&clause, &clauses)?;
            clauses.push(clause);
            // The list of FLUSH comes after its clause.
            if leaves == [Leaf::Flush] && matches!(argument, Argument::None) {
                argument = self.directive_argument(parentheses)?;
            }
        }
        let directive = Directive { leaves, argument, clauses, span };
        if let Argument::Reduction { combiner, .. } = &directive.argument
            && combiner.is_some() == directive.has(ClauseKind::Combiner)
        {
            return fail(span, "DECLARE REDUCTION needs one combiner");
        }
        let required = directive.outermost().row().required;
        if !required.is_empty() && !required.iter().any(|&kind| directive.has(kind)) {
            let names: Vec<_> = required.iter().map(ClauseKind::to_string).collect();
            return fail(span, format!("{} needs {}", directive.outermost(), super::clause::alternatives(&names)));
        }
        Ok(directive)
    }

    pub(super) fn end_directive(&mut self) -> Parsed<Directive> {
        let (span, leaves) = (self.statement_span, self.leaves()?);
        let (argument, mut clauses) = (self.directive_argument(leaves[0].row().parentheses)?, Vec::new());
        while !self.at_end() {
            self.eat(",");
            let clause = self.clause(&leaves)?;
            if !matches!(clause.kind, ClauseKind::Nowait | ClauseKind::Copyprivate) {
                return fail(clause.span, format!("{} cannot be on an END directive", clause.kind));
            }
            clauses.push(clause);
        }
        Ok(Directive { leaves, argument, clauses, span })
    }

    fn directive_argument(&mut self, parentheses: Parentheses) -> Parsed<Argument> {
        match parentheses {
            Parentheses::Never => Ok(Argument::None),
            Parentheses::OptionalName | Parentheses::OptionalList if !self.at("(") => Ok(Argument::None),
            Parentheses::OptionalName => self.parenthesized(|parser| {
                let name = parser.variable()?;
                match name.as_name() {
                    Some(_) => Ok(Argument::List(vec![Item::Expr(name)])),
                    None => fail(name.span, "expected only a name here"),
                }
            }),
            Parentheses::OptionalList | Parentheses::List => {
                self.parenthesized(|parser| parser.list(Self::clause_item)).map(Argument::List)
            }
            Parentheses::Variant => self.parenthesized(|parser| {
                let first = parser.name()?;
                Ok(match parser.after(":", Self::name)? {
                    Some(variant) => Argument::Variant { base: Some(first), variant },
                    None => Argument::Variant { base: None, variant: first },
                })
            }),
            Parentheses::Reduction => self.parenthesized(|parser| {
                let identifier = parser.reduction_identifier()?;
                parser.expect(":")?;
                let types = parser.list(Self::reduction_type)?;
                Ok(Argument::Reduction { identifier, types, combiner: parser.after(":", Self::stylized_statement)? })
            }),
            Parentheses::Mapper => self.parenthesized(|parser| {
                let colon = parser.after_name(parser.position).filter(|&next| parser.byte(next) == b':');
                let name = colon.filter(|&colon| parser.byte(colon + 1) != b':').and_then(|_| parser.optional_name());
                name.iter().try_for_each(|_| parser.expect(":"))?;
                let type_spec = parser.reduction_type()?;
                parser.expect("::")?;
                Ok(Argument::Mapper { name, type_spec, variable: parser.name()? })
            }),
        }
    }

    /// Programs write both `t` and `type(t)`.
    fn reduction_type(&mut self) -> Parsed<crate::ast::TypeSpec> {
        let is_wrapped = after_words(self.text, self.position, "type").is_some_and(|next| self.byte(next) == b'(');
        if is_wrapped { self.declared_type(false) } else { self.type_spec() }
    }
}

fn check_against_others<'c>(clause: &Clause, others: impl IntoIterator<Item = &'c Clause>) -> Parsed<()> {
    let kind = clause.kind;
    for other in others {
        let repeats = match kind {
            ClauseKind::If => clause.directive_modifier().zip(other.directive_modifier()).is_some_and(|(a, b)| a != b),
            _ => kind.row().repeats,
        };
        let message = if other.kind == kind && !repeats {
            format!("this directive already has {kind}")
        } else if other.kind != kind
            && ClauseKind::EXCLUSIVE.iter().any(|set| set.contains(&kind) && set.contains(&other.kind))
        {
            format!("a directive cannot have both {} and {kind}", other.kind)
        } else {
            continue;
        };
        return Err(Box::new(
            Diagnostic::error(clause.span, message).secondary(other.span, "the other clause is here"),
        ));
    }
    Ok(())
}

/// Checks an END directive against the directive that it ends.
pub(super) fn check_end(construct: &Construct) -> Parsed<()> {
    let (directive, Some(end)) = (&construct.directive, &construct.end) else { return Ok(()) };
    for (index, clause) in end.clauses.iter().enumerate() {
        check_against_others(clause, directive.clauses.iter().chain(&end.clauses[..index]))?;
    }
    let [name, end_name] = [directive, end].map(|it| it.items().first().and_then(Item::as_name).map(|name| &name.text));
    let message = match name {
        _ if name == end_name => return Ok(()),
        Some(name) => format!("END {} must repeat the name '{name}'", spelling(&end.leaves)),
        None => format!("END {} cannot have a name, since the construct has none", spelling(&end.leaves)),
    };
    Err(Box::new(Diagnostic::error(end.span, message).secondary(directive.span, "the construct starts here")))
}
