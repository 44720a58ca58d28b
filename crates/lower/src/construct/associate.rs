//! ASSOCIATE, SELECT TYPE and SELECT RANK.

use abi::descriptor::ASSUMED_SIZE_EXTENT;
use ir::{Comparison, Value};
use tree::{Block, Expr, Guarded, RankGuard, SymbolId, Type, TypeGuard};

use super::Constructs;
use crate::emit::Control;
use crate::expr::{Designated, Variable};
use crate::memory::{DimField, ElementType, Handle, Place, Strides};
use crate::query::{self, type_code};
use crate::value::ArrayValue;

impl Constructs<'_> {
    fn bind_associate(&mut self, name: SymbolId, selector: &Expr, storage: Designated) {
        if query::is_variable(self.program, selector) {
            self.set_selector(name, Some(selector.clone()));
            self.inherit_cobounds(name, selector);
        }
        self.bind(name, Variable { storage, presence: None });
    }

    fn selector_place(&mut self, selector: &Expr) -> Place {
        let mut place = self.detached_place(selector);
        // Programs call type-bound subroutines of `t()`, which would write to a constant.
        if selector.rank == 0 && selector.ty.derived().is_some() && selector.as_constant().is_some() {
            place = self.copy_of(&ArrayValue::in_memory(place));
        }
        for dim in &mut place.dims {
            dim.lower = self.lower_bound(dim);
        }
        place
    }

    pub(super) fn associate_construct(&mut self, associations: &[(SymbolId, Expr)], body: &Block) {
        for (name, selector) in associations {
            let place = self.selector_place(selector);
            self.bind_associate(*name, selector, Designated::Place(place));
        }
        self.described_block(associations.iter().map(|&(name, _)| name), body);
    }

    /// Runs the first of the blocks whose test holds. `enter` gives what its associate name stands for.
    fn first_match<G>(
        &mut self,
        selector: &Expr,
        blocks: &[&Guarded<G>],
        test: &dyn Fn(&mut Self, &G) -> Value,
        enter: &dyn Fn(&mut Self, &Guarded<G>) -> Designated,
    ) {
        let Some((first, rest)) = blocks.split_first() else { return };
        let matches = test(self, &first.guard);
        let then = |lower: &mut Self| {
            let storage = enter(lower, first);
            lower.bind_associate(first.associate, selector, storage);
            lower.described_block([first.associate], &first.body);
        };
        self.both_branches(matches, then, |lower| lower.first_match(selector, rest, test, enter));
    }

    pub(super) fn select_type(&mut self, selector: &Expr, guards: &[Guarded<TypeGuard>]) {
        let program = self.program;
        let place = self.selector_place(selector);
        let dynamic = self.inquired_type(&place);
        let mut ordered: Vec<_> = guards.iter().collect();
        ordered.sort_by_key(|guarded| match guarded.guard {
            TypeGuard::TypeIs(_) => (0, 0),
            TypeGuard::ClassIs(id) => {
                (1, usize::MAX - std::iter::successors(Some(id), |&id| program[id].parent).count())
            }
            TypeGuard::Default => (2, 0),
        });
        let test = |lower: &mut Self, guard: &TypeGuard| match *guard {
            TypeGuard::TypeIs(Type::Derived(id))
                if lower.program[id].gfortran_table.is_some() || lower.has_several_tables(id) =>
            {
                let table = lower.type_table(id);
                let is_same = lower.runtime_value(&abi::program::IS_SAME_TYPE, &[dynamic.info, table]);
                lower.b.is_nonzero(is_same)
            }
            TypeGuard::TypeIs(Type::Derived(id)) => {
                let table = lower.type_table(id);
                lower.b.compare(Comparison::Eq, dynamic.info, table)
            }
            TypeGuard::TypeIs(ty) => {
                let code = type_code(lower.program, ty);
                lower.b.compare_int(Comparison::Eq, dynamic.code, code.0.into())
            }
            TypeGuard::ClassIs(id) => {
                let table = lower.type_table(id);
                let extends = lower.runtime_value(&abi::program::EXTENDS, &[dynamic.info, table]);
                lower.b.is_nonzero(extends)
            }
            TypeGuard::Default => lower.b.bool(true),
        };
        let enter = |lower: &mut Self, guarded: &Guarded<TypeGuard>| {
            let ty = match guarded.guard {
                TypeGuard::TypeIs(Type::Character(kind)) => {
                    ElementType::character(kind, lower.b.binary_int(ir::BinaryOp::Div, dynamic.size, kind.into()))
                }
                TypeGuard::TypeIs(ty) => lower.part_of_type(&place.ty, ty),
                TypeGuard::ClassIs(id) => ElementType { base: Type::Class(id), dynamic: Some(dynamic), ..place.ty },
                TypeGuard::Default => place.ty,
            };
            Designated::Place(Place { ty, ..place.clone() })
        };
        self.first_match(selector, &ordered, &test, &enter);
    }

    pub(super) fn select_rank(&mut self, selector: &Expr, cases: &[Guarded<RankGuard>]) {
        let handle = self.handle(selector);
        let place = match &handle {
            Some(handle) => self.dereference(handle),
            None => self.place(selector),
        };
        let descriptor = place.assumed_rank.expect("the selector has an assumed rank");
        let rank = self.descriptor_rank(descriptor);
        let is_array = if handle.is_some() { self.b.bool(false) } else { self.b.is_nonzero(rank) };
        let has_no_last_extent = |lower: &mut Self| {
            let last = lower.b.add_int(rank, -1);
            let extent = lower.load_dim(descriptor, last, DimField::Extent);
            lower.b.compare_int(Comparison::Eq, extent, ASSUMED_SIZE_EXTENT.into())
        };
        let is_assumed_size = self.choose(is_array, ir::Type::Bool, has_no_last_extent, |lower| lower.b.bool(false));
        let mut ordered: Vec<_> = cases.iter().collect();
        ordered.sort_by_key(|case| case.guard == RankGuard::Default);
        let test = |lower: &mut Self, guard: &RankGuard| match *guard {
            RankGuard::Rank(wanted) => {
                let matches = lower.b.compare_int(Comparison::Eq, rank, wanted as i128);
                let has_size = lower.b.not(is_assumed_size);
                lower.b.and(matches, has_size)
            }
            RankGuard::AssumedSize => is_assumed_size,
            RankGuard::Default => lower.b.bool(true),
        };
        let enter = |lower: &mut Self, case: &Guarded<RankGuard>| {
            let view = match (case.guard, handle) {
                (RankGuard::Rank(rank), Some(handle)) => {
                    return Designated::Handle(Handle { rank: Some(rank), ..handle });
                }
                (_, Some(handle)) => return Designated::Handle(handle),
                (RankGuard::Rank(rank), None) => lower.read_descriptor(
                    descriptor,
                    place.ty.base,
                    place.ty.length,
                    Some(rank),
                    Strides::contiguous_if(place.is_contiguous),
                ),
                (RankGuard::AssumedSize, None) => {
                    let extent = lower.b.i64(ASSUMED_SIZE_EXTENT);
                    lower.contiguous_at(place.ty, place.address, &[extent])
                }
                (RankGuard::Default, None) => place.clone(),
            };
            Designated::Place(Place { access: place.access, ..view })
        };
        self.first_match(selector, &ordered, &test, &enter);
    }
}
