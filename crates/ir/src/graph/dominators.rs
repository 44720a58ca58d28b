//! The dominator tree, by the iterative algorithm of Cooper, Harvey and Kennedy.

use smallvec::SmallVec;

use super::Graph;

pub type Blocks = SmallVec<[usize; 2]>;

/// A step of a walk round the tree.
#[derive(Clone, Copy)]
pub enum Step {
    Enter(usize),
    Leave(usize),
}

pub struct Dominators {
    pub predecessors: Vec<Blocks>,
    /// The entry is its own.
    immediate: Vec<usize>,
}

impl Dominators {
    pub fn new(graph: &Graph) -> Dominators {
        const UNKNOWN: usize = usize::MAX;
        let order = graph.reverse_postorder();
        let mut rank = vec![0; order.len()];
        let mut predecessors = vec![Blocks::new(); order.len()];
        for (index, &block) in order.iter().enumerate() {
            rank[block] = index;
            graph.blocks[block].edges.iter().for_each(|edge| predecessors[edge.target].push(block));
        }

        let mut immediate = vec![UNKNOWN; order.len()];
        immediate[0] = 0;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &order[1..] {
                // Latest first, so that the many exits of a long procedure meet in one walk up the tree.
                let known = predecessors[block].iter().rev().copied().filter(|&from| immediate[from] != UNKNOWN);
                let common = known.reduce(|mut a, mut b| {
                    while a != b {
                        if rank[a] > rank[b] { a = immediate[a] } else { b = immediate[b] }
                    }
                    a
                });
                let common = common.expect("a predecessor comes earlier in the order");
                changed |= std::mem::replace(&mut immediate[block], common) != common;
            }
        }
        Dominators { predecessors, immediate }
    }

    /// Every block is entered after its dominators, and left before them.
    pub fn walk(&self) -> impl Iterator<Item = Step> + use<> {
        let mut children = vec![Blocks::new(); self.immediate.len()];
        (1..self.immediate.len()).rev().for_each(|block| children[self.immediate[block]].push(block));
        let mut stack = vec![Step::Enter(0)];
        std::iter::from_fn(move || {
            let step = stack.pop()?;
            if let Step::Enter(block) = step {
                stack.push(Step::Leave(block));
                stack.extend(children[block].iter().map(|&child| Step::Enter(child)));
            }
            Some(step)
        })
    }

    /// For each block, the blocks where its dominance ends.
    pub fn frontiers(&self) -> Vec<Blocks> {
        let mut frontiers = vec![Blocks::new(); self.immediate.len()];
        for (block, predecessors) in self.predecessors.iter().enumerate() {
            for mut runner in predecessors.iter().copied() {
                while runner != self.immediate[block] && frontiers[runner].last() != Some(&block) {
                    frontiers[runner].push(block);
                    runner = self.immediate[runner];
                }
            }
        }
        frontiers
    }
}
