//! Context selectors, and the directives that METADIRECTIVE chooses among.

use super::clause::alternatives;
use super::directive::{after_words, longest};
use crate::ast::openmp::{Association, ClauseKind, Directive, Leaf, Trait, TraitSet};
use crate::parser::{Parsed, Parser, fail, not_yet_implemented};

/// What is wrong with the form of a trait.
fn fault_of(it: &Trait) -> Option<&'static str> {
    let name = it.name.as_str();
    let is_own = it.set.traits().contains(&name);
    // An implementation may have more traits of devices, and of itself.
    let is_foreign = TraitSet::ALL.iter().any(|set| set.traits().contains(&name)) || it.set == TraitSet::User;
    Some(match it.set {
        TraitSet::Construct if it.construct().is_none() => "is not the name of a construct",
        TraitSet::Construct if !it.properties.is_empty() => "cannot have properties",
        TraitSet::Construct | TraitSet::Device | TraitSet::TargetDevice if it.score.is_some() => "cannot have a score",
        TraitSet::Construct => return None,
        _ if !is_own && is_foreign => "is not a trait of this set",
        _ if is_own && it.properties.is_empty() => "needs a property",
        _ if matches!(name, "condition" | "device_num" | "atomic_default_mem_order") && it.properties.len() > 1 => {
            "can have only one property"
        }
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn context_selector(&mut self) -> Parsed<Vec<Trait>> {
        let mut traits: Vec<Trait> = Vec::new();
        loop {
            let start = self.position;
            let Some((set, next)) = longest(self.text, start, TraitSet::ALL.map(|set| (set.name(), set))) else {
                return self.expected(&alternatives(&TraitSet::ALL.map(TraitSet::name)));
            };
            self.move_before(next);
            if traits.iter().any(|it| it.set == set) {
                return fail(self.span_from(start), "the selector already has this set");
            }
            self.expect("=")?;
            for found in self.enclosed("{", "}", |parser| parser.list(|parser| parser.trait_selector(set)))? {
                let is_repeated = traits.iter().any(|it| it.set == set && it.name.text == found.name.text);
                let repeats = (is_repeated && set != TraitSet::Construct).then_some("is already in this set");
                if let Some(fault) = fault_of(&found).or(repeats) {
                    return fail(found.name.span, format!("'{}' {fault}", found.name));
                }
                traits.push(found);
            }
            if !self.eat(",") {
                return Ok(traits);
            }
        }
    }

    fn trait_selector(&mut self, set: TraitSet) -> Parsed<Trait> {
        let mut found = Trait { set, name: self.name()?, score: None, properties: Vec::new(), clauses: Vec::new() };
        if !self.eat("(") {
            return Ok(found);
        }
        let after_score = after_words(self.text, self.position, "score").filter(|&next| self.byte(next) == b'(');
        if after_score.and_then(|next| self.after_group(next)).is_some_and(|it| self.byte(self.after_blank(it)) == b':')
        {
            self.expect("score")?;
            found.score = Some(self.parenthesized(Self::expr)?);
            self.expect(":")?;
        }
        match found.construct() {
            Some(Leaf::Simd) => found.clauses = self.list(|parser| parser.clause(&[Leaf::DeclareSimd]))?,
            _ => found.properties = self.list(Self::expr)?,
        }
        self.expect(")").map(|()| found)
    }

    pub(super) fn directive_variant(&mut self, clause: ClauseKind) -> Parsed<Directive> {
        let start = self.position;
        let mut variant = self.openmp_directive()?;
        variant.span = self.span_from(start);
        match variant.outermost() {
            leaf if leaf.is_metadirective() => fail(variant.span, format!("{clause} cannot hold a METADIRECTIVE")),
            leaf @ (Leaf::Section | Leaf::Scan) => not_yet_implemented(variant.span, &format!("{leaf} in {clause}")),
            _ if variant.association() == Association::Declaration => {
                not_yet_implemented(variant.span, &format!("a declarative directive in {clause}"))
            }
            _ => Ok(variant),
        }
    }
}
