//! Alias sets as LLVM's metadata.
//!
//! Scopes are used rather than type-based tags, because only scopes stay true when a function is inlined twice.
//! Listing every other set on each access would take quadratic space. So the sets are numbered, each digit of the
//! number has a domain, and each value of the digit a scope in it: two sets always differ in some domain.

use ir::graph::Graph;
use ir::{AliasSet, Op};
use melior::ir::Attribute;
use melior::ir::attribute::ArrayAttribute;
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::vocabulary::Named;

const RADIX: usize = 4;

pub fn elements(array: Attribute<'_>) -> Vec<Attribute<'_>> {
    let array = ArrayAttribute::try_from(array).expect("an array was spelled");
    (0..array.len()).filter_map(|index| array.element(index).ok()).collect()
}

/// Numbers the sets. Those that are only read need not be told apart, and share a number.
fn number_sets(graph: &Graph) -> (FxHashMap<AliasSet, usize>, usize) {
    let ops = || graph.blocks.iter().flat_map(|block| &block.insts).map(|inst| &inst.op);
    let mut numbers = FxHashMap::default();
    for op in ops() {
        if let Op::Store { access, .. } = op
            && access.alias != AliasSet::ANY
        {
            let next = numbers.len();
            numbers.entry(access.alias).or_insert(next);
        }
    }
    let written = numbers.len();
    for op in ops() {
        if let Op::Load { access, .. } = op
            && access.alias != AliasSet::ANY
        {
            numbers.entry(access.alias).or_insert(written);
        }
    }
    let count = numbers.len().min(written + 1);
    (numbers, count)
}

/// Declares the scopes where the builder stands, at the entry, and gives the attributes for the accesses of each set.
pub fn declare_scopes<'c>(b: &Builder<'c, '_>, graph: &Graph) -> FxHashMap<AliasSet, [Named<'c>; 2]> {
    let (numbers, count) = number_sets(graph);
    if count < 2 {
        return FxHashMap::default();
    }
    let weights = std::iter::successors(Some(1), |weight| Some(weight * RADIX)).take_while(|&weight| weight < count);
    let domains: Vec<_> = weights
        .map(|weight| {
            let scope = |digit| format!("#llvm.alias_scope<id = distinct[{digit}]<>, domain = <id = distinct[0]<>>>");
            let scopes: Vec<_> = (1..=count.div_ceil(weight).min(RADIX)).map(scope).collect();
            (weight, elements(b.words.spelled_anew(&format!("[{}]", scopes.join(", ")))))
        })
        .collect();
    // Without these, the scopes of a call that is inlined in a loop would be taken to span its iterations.
    for &scope in domains.iter().flat_map(|(_, scopes)| scopes) {
        b.effect("llvm.intr.experimental.noalias.scope.decl", &[], &[("scope", scope)]);
    }

    let attributes = |number: usize| {
        let mut own = Vec::new();
        let mut others = Vec::new();
        for (weight, scopes) in &domains {
            for (digit, &scope) in scopes.iter().enumerate() {
                if digit == number / weight % RADIX { &mut own } else { &mut others }.push(scope);
            }
        }
        [("alias_scopes", b.words.array(&own)), ("noalias_scopes", b.words.array(&others))]
    };
    numbers.into_iter().map(|(set, number)| (set, attributes(number))).collect()
}
