//! The traits of a loop as LLVM's metadata.

use ir::{LoopTraits, Unroll};
use melior::ir::Attribute;

use super::aliasing::elements;
use super::vocabulary::Vocabulary;

#[derive(Clone, Copy, Default)]
pub struct LoopAttributes<'c> {
    /// For the loads and stores in a loop whose iterations are independent.
    pub group: Option<Attribute<'c>>,
    /// For the branch back to its start.
    pub annotation: Option<Attribute<'c>>,
}

impl<'c> LoopAttributes<'c> {
    pub fn new(words: &Vocabulary<'c>, traits: LoopTraits) -> Self {
        const GROUP: &str = "#llvm.access_group<id = distinct[0]<>>";
        let has_group = traits.independent || traits.parallel;
        let vectorize = traits.vectorize.map(|is_wanted| format!("vectorize = <disable = {}>", !is_wanted));
        let unroll = traits.unroll.map(|unroll| match unroll {
            Unroll::Freely => "unroll = <disable = false>".to_owned(),
            Unroll::By(..=1) => "unroll = <disable = true>".to_owned(),
            Unroll::By(factor) => format!("unroll = <count = {factor} : i32>"),
        });
        let accesses = has_group.then(|| format!("parallelAccesses = {GROUP}"));
        let fields: Vec<String> = [vectorize, unroll, accesses].into_iter().flatten().collect();
        if fields.is_empty() {
            return LoopAttributes::default();
        }
        let both = elements(words.spelled_anew(&format!("[{GROUP}, #llvm.loop_annotation<{}>]", fields.join(", "))));
        LoopAttributes { group: has_group.then_some(both[0]), annotation: Some(both[1]) }
    }
}
