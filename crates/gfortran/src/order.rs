//! Putting declarations after those that they need.

use std::collections::{BTreeMap, BTreeSet};

/// The keys, each after those that it needs. Where they need each other, the order is arbitrary.
pub(crate) fn in_order<K: Copy + Ord>(needs: &BTreeMap<K, BTreeSet<K>>) -> Vec<K> {
    let mut order = Vec::new();
    let mut begun = BTreeSet::new();
    let mut stack: Vec<(K, bool)> = needs.keys().rev().map(|&key| (key, false)).collect();
    while let Some((key, is_ready)) = stack.pop() {
        if is_ready {
            order.push(key);
        } else if let Some(needed) = needs.get(&key).filter(|_| begun.insert(key)) {
            stack.push((key, true));
            stack.extend(needed.iter().map(|&other| (other, false)));
        }
    }
    order
}
