//! Reductions. Each thread or task works on a private copy, and combines it with the original under a lock.

use ir::{Access, BinaryOp, Value};
use tree::openmp::{Construct, ConstructKind, LoopSharing, Reduction};
use tree::{Base, Block, SymbolId};

use super::private::{Lifetime, address_of};
use crate::Lower;
use crate::expr::Designated;
use crate::unit::Variable;
use crate::value::Place;

/// The original of a reduction, and one private copy.
struct Pair {
    reduction: Reduction,
    presence: Value,
    shared: Place,
    private: Place,
}

fn base(reduction: &Reduction) -> SymbolId {
    match reduction.variable.as_designator().map(|designator| &designator.base) {
        Some(Base::Symbol(id)) => *id,
        _ => unreachable!("a reduction is on a variable"),
    }
}

impl Lower<'_> {
    /// Gives the initialized private copies, which are combined at the end of the innermost cleanup scope.
    pub(super) fn begin_reductions(&mut self, construct: &Construct) -> Vec<(SymbolId, Variable)> {
        let is_task = construct.task().is_some();
        let is_alone = matches!(construct.kind, ConstructKind::Loop { sharing: LoopSharing::None, .. });
        let (mut copies, mut pairs) = (Vec::<(SymbolId, Variable)>::new(), Vec::new());
        for reduction in &construct.reductions {
            let id = base(reduction);
            let recorded = self.frame.openmp.originals.remove(&id).filter(|_| is_task);
            let original = recorded.unwrap_or_else(|| self.variable(id));
            let shared = self.part_of(reduction, &original);
            let known = copies.iter().find(|(known, _)| *known == id).map(|(_, copy)| copy.clone());
            let copy = known.unwrap_or_else(|| self.reduction_copy(id, &original, &shared));
            let private = self.part_of(reduction, &copy);
            let presence = self.is_present(original.presence);
            self.if_then(presence, |lower| {
                let names = [reduction.omp_priv, reduction.omp_orig];
                lower.on_elements(&reduction.initializer, names, [&private, &shared]);
            });
            if is_task || reduction.has_tasks {
                self.frame.openmp.originals.insert(id, original);
            }
            pairs.push(Pair { reduction: reduction.clone(), presence, shared, private });
            copies.push((id, copy));
        }
        self.defer(move |lower| {
            if is_alone {
                return pairs.iter().for_each(|pair| lower.combine(pair));
            }
            let (declared, intrinsic): (Vec<_>, Vec<_>) = pairs.iter().partition(|pair| pair.reduction.is_declared);
            if !intrinsic.is_empty() {
                lower.with_lock(".reduction", |lower| intrinsic.iter().for_each(|pair| lower.combine(pair)));
            }
            for pair in declared {
                lower.with_variable_locked(pair.shared.address, |lower| lower.combine(pair));
            }
        });
        copies
    }

    fn combine(&mut self, Pair { reduction, presence, shared, private }: &Pair) {
        let names = [reduction.omp_out, reduction.omp_in];
        self.if_then(*presence, |lower| lower.on_elements(&reduction.combiner, names, [shared, private]));
    }

    /// What a reduction works on, in one instance of its variable.
    fn part_of(&mut self, reduction: &Reduction, instance: &Variable) -> Place {
        let id = base(reduction);
        let hidden = self.frame.variables.insert(id, instance.clone());
        let part = self.inquiring(|lower| lower.place(&reduction.variable));
        match hidden {
            Some(hidden) => self.frame.variables.insert(id, hidden),
            None => self.frame.variables.remove(&id),
        };
        part
    }

    fn reduction_copy(&mut self, id: SymbolId, original: &Variable, part: &Place) -> Variable {
        let is_assumed_size = self.program[id].as_object().is_some_and(|object| object.shape.is_assumed_size());
        let copy = |lower: &mut Self, data: Place| {
            let data = Variable { storage: Designated::Place(data), presence: original.presence };
            let copy = lower.private_copy(id, &data, false, Lifetime::Scope);
            lower.own_copy(&copy, Lifetime::Scope);
            copy
        };
        let storage = match &original.storage {
            // Only the section exists, at the place that it has in the whole.
            Designated::Place(whole) if is_assumed_size => {
                let section = address_of(&copy(self, part.clone()).storage);
                let [section, start, first] =
                    [section, whole.address, part.address].map(|address| self.b.bitcast(ir::Type::I64, address));
                let skipped = self.b.sub(first, start);
                let address = self.b.binary(BinaryOp::WrappingSub, section, skipped);
                let address = self.b.bitcast(ir::Type::Ptr, address);
                Designated::Place(Place { address, access: Access::default(), ..whole.clone() })
            }
            Designated::Handle(pointer) if !pointer.is_allocatable => {
                let (target, private) = (self.dereference(pointer), self.temporary_handle(pointer));
                let target = copy(self, target).storage;
                let target = self.designated_place(target);
                self.associate(&private, &target);
                Designated::Handle(private)
            }
            _ => {
                let copy = self.private_copy(id, original, false, Lifetime::Scope);
                self.own_copy(&copy, Lifetime::Scope);
                return copy;
            }
        };
        Variable { storage, presence: original.presence }
    }

    /// Runs `block` with the two names standing for each pair of elements.
    fn on_elements(&mut self, block: &Block, names: [SymbolId; 2], [a, b]: [&Place; 2]) {
        let span = self.span;
        self.for_each_pair(a, b, |lower, a, b| {
            for (name, element) in names.into_iter().zip([a, b]) {
                let storage = Designated::Place(element.clone());
                lower.frame.variables.insert(name, Variable { storage, presence: None });
            }
            lower.block(block);
        });
        names.iter().for_each(|name| _ = self.frame.variables.remove(name));
        self.locate(span);
    }
}
