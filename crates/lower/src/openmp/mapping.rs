//! Adds data to the list of a device directive: what its clauses name, and what goes with that.
//!
//! The data of allocatable components goes with a structure. That of a pointer component goes only if it is named, but the
//! pointer is attached whenever the device has both.

use abi::offload::{self, map};
use analysis::Parts;
use ir::Value;
use tree::openmp::{Map, MapKind, Mapper};
use tree::{Attributes, Base, DerivedTypeId, Designator, Expr, Name, Part, Symbol, SymbolId, Type};

use super::Threads;
use crate::emit::Control;
use crate::expr::{Context, CountedLoops, Designated, Variable};
use crate::memory::{ElementLoops, ElementType, Handle, Place};
use crate::query::{self, Subject};

/// What is being added to a list.
#[derive(Clone, Copy)]
pub(crate) struct Listing<'l> {
    list: Value,
    /// Bits of [`map`].
    how: i32,
    /// Those for the data of a pointer component that no clause names.
    how_behind_pointers: i32,
    /// For messages.
    name: Option<Value>,
    mappers: &'l [Mapper],
    mapper: Choice<'l>,
    /// The types whose components or mappers have led here.
    outer: &'l [DerivedTypeId],
}

#[derive(Clone, Copy)]
enum Choice<'l> {
    Default,
    Named(&'l Name),
    /// The variable of a mapper stands for itself there.
    None,
}

/// Which components have their data mapped.
#[derive(Clone, Copy)]
struct Depth<'d> {
    all_allocatables: bool,
    named: Option<&'d Parts>,
    /// By clauses, which decide for themselves.
    listed: Option<&'d Parts>,
}

const WHOLE: Depth = Depth { all_allocatables: true, named: None, listed: None };
const COPIES: i32 = map::TO | map::FROM;

impl<'l> Listing<'l> {
    pub fn new(list: Value, mappers: &'l [Mapper]) -> Listing<'l> {
        Listing { list, how: COPIES, how_behind_pointers: 0, name: None, mappers, mapper: Choice::Default, outer: &[] }
    }

    /// For variables that no clause names.
    pub fn implicit(self, how: i32, how_behind_pointers: i32) -> Listing<'l> {
        Listing { how: how | map::IMPLICIT, how_behind_pointers: how_behind_pointers | map::IMPLICIT, ..self }
    }

    /// The bits for a map type.
    pub fn bits_of(kind: MapKind) -> i32 {
        match kind {
            MapKind::To => map::TO,
            MapKind::From => map::FROM,
            MapKind::ToFrom => COPIES,
            MapKind::Delete => map::DELETE,
            _ => 0,
        }
    }
}

fn prefix(designator: &Designator, parts: usize) -> Designator {
    Designator { base: designator.base.clone(), parts: designator.parts[..parts].to_vec() }
}

impl Threads<'_> {
    /// In a mapper, data is copied only in the directions that the clause outside also has.
    pub fn map_clause(&mut self, listing: Listing, clause: &Map) {
        let mut how = Listing::bits_of(clause.kind) & (listing.how | !COPIES) | listing.how & !COPIES;
        how |= if clause.is_always { map::ALWAYS } else { 0 };
        how |= if clause.is_present { map::PRESENT } else { 0 };
        let mapper = clause.mapper.as_ref().map_or(Choice::Default, Choice::Named);
        let ranges: Vec<_> = clause.iterators.iter().map(|control| self.loop_range(control)).collect();
        self.concurrent_loops(&ranges, None, &mut |lower| {
            for variable in &clause.variables {
                lower.scoped(|lower| lower.map_item(Listing { how, mapper, ..listing }, variable));
            }
        });
    }

    fn map_item(&mut self, mut listing: Listing, variable: &Expr) {
        let Some(designator @ Designator { base: Base::Symbol(id), .. }) = variable.as_designator() else {
            return self.not_yet_implemented("mapping the target of a function's result");
        };
        if listing.mappers.iter().any(|it| it.variable == *id)
            && designator.parts.is_empty()
            && matches!(listing.mapper, Choice::Default)
        {
            listing.mapper = Choice::None;
        }
        // It may be a constant.
        if self.program[*id].is_intent_in() && !designator.symbols().any(|it| self.program[it].has(Attributes::POINTER))
        {
            listing.how &= !map::FROM;
        }
        let listing = self.with_name(listing, &query::quoted(self.program, Subject::whole(designator)));
        self.where_present(listing, *id, |lower| lower.map_beyond(listing, designator, 0));
    }

    /// The first `start` parts lead to a variable or a handle, in whose data the rest lies or the next handle.
    fn map_beyond(&mut self, listing: Listing, designator: &Designator, start: usize) {
        let storage = self.designate(&prefix(designator, start), Context::Inquiry);
        self.with_data(listing, storage, |lower, whole| {
            let components = (start..).zip(&designator.parts[start..]).filter_map(|(position, part)| match part {
                Part::Component(id) => Some((position, *id)),
                _ => None,
            });
            if let Some((position, _)) = components.clone().find(|it| lower.program[it.1].is_allocatable_or_pointer()) {
                return lower.map_beyond(listing, designator, position + 1);
            }
            // A kernel reaches a component through its structure, so one on the device needs room for the rest.
            if let Some((position, _)) = components.clone().next() {
                let structure = lower.designate(&prefix(designator, position), Context::Inquiry);
                let structure = lower.designated_place(structure);
                lower.add_item(
                    Listing { how: map::ENCLOSING | listing.how & map::IMPLICIT, ..listing },
                    whole.address,
                    &structure,
                );
                lower.add_handles(listing.list, &structure);
            }
            let item = lower.designate(designator, Context::Inquiry);
            let item = lower.designated_place(item);
            lower.map_object(listing, whole.address, &item, WHOLE);
        });
    }

    /// A whole variable, with those of its components that a kernel `names` and no clause has `listed`.
    pub fn map_variable(
        &mut self,
        listing: Listing,
        id: SymbolId,
        how_itself: i32,
        names: &Parts,
        listed: Option<&Parts>,
    ) {
        let listing = self.with_name(listing, &format!("'{}'", self.program[id].name));
        let depth = Depth { all_allocatables: names.is_whole, named: Some(names), listed };
        self.where_present(listing, id, |lower| {
            let storage = lower.variable(id).storage;
            lower.with_data(listing, storage, |lower, data| {
                if lower.mapper_for(listing, data.ty.base).is_some() && listed.is_none() {
                    return lower.map_object(listing, data.address, data, depth);
                }
                lower.add_item(Listing { how: how_itself | map::IMPLICIT, ..listing }, data.address, data);
                if data.dims.is_empty() {
                    lower.add_handles(listing.list, data);
                } else if lower.has_handles(data.ty.base) {
                    // An array of structures may have very many, and they were attached when it was mapped.
                    let is_present = lower.runtime_value(&offload::IS_PRESENT, &[listing.list, data.address]);
                    let is_new = lower.b.is_zero(is_present);
                    lower.if_then(is_new, |lower| lower.add_handles(listing.list, data));
                }
                lower.map_components(listing, data.address, data, depth);
            });
        });
    }

    fn with_name<'l>(&mut self, listing: Listing<'l>, name: &str) -> Listing<'l> {
        let ir::Location { file, line, column } = self.b.location;
        let file = self.module.files.get_index(file as usize).map_or(String::new(), |it| it.replace(';', "?"));
        let name = listing.name.unwrap_or_else(|| self.c_string(&format!(";{name};{file};{line};{column};;")));
        Listing { name: Some(name), ..listing }
    }

    /// It also lets the procedures on the device find a variable that is in LINK.
    fn where_present(&mut self, listing: Listing, id: SymbolId, body: impl FnOnce(&mut Self)) {
        if self.is_linked(id) {
            let (storage, _) = self.static_location(id);
            let cell = self.link_cell(storage);
            let args = [listing.list, self.b.symbol(cell), self.b.i64(8)];
            self.runtime(&offload::ATTACH, &args);
            if let Some((common, _)) = query::shared_storage(&self.program[id]) {
                let size = self.program[common].size;
                let (start, size) = (self.b.symbol(storage), self.b.i64(size as i64));
                let bytes = self.contiguous_at(ElementType::plain(Type::Integer(1)), start, &[size]);
                self.add_item(Listing { how: 0, ..listing }, start, &bytes);
            }
        }
        let presence = self.variable(id).presence;
        let presence = self.is_present(presence);
        self.if_then(presence, body);
    }

    /// Runs `body` on a variable, or on the data of a handle if it has any.
    fn with_data(&mut self, listing: Listing, storage: Designated, body: impl FnOnce(&mut Self, &Place)) {
        match storage {
            Designated::Place(place) => body(self, &place),
            Designated::Handle(handle) => {
                self.add_handle(listing.list, &handle);
                let has_data = self.has_data(&handle);
                self.if_then(has_data, |lower| {
                    let data = lower.dereference(&handle);
                    body(lower, &data);
                });
            }
            Designated::Procedure(..) | Designated::ProcedurePointer(_) | Designated::Scattered(_) => {}
        }
    }

    fn add_item(&mut self, listing: Listing, whole: Value, data: &Place) {
        // All is present then, though libomptarget lists nothing.
        let how = if self.has_unified_memory() { listing.how & !map::PRESENT } else { listing.how };
        self.scoped(|lower| {
            let name = listing.name.expect("the item has been named");
            let args = [listing.list, whole, lower.descriptor(data), lower.b.i32(how), name];
            lower.runtime(&offload::MAP, &args);
        });
    }

    fn add_handle(&mut self, list: Value, handle: &Handle) {
        let size = match handle.rank {
            Some(_) => self.b.i64(handle.size() as i64),
            // Only the address is certain to be there.
            None => self.b.i64(8),
        };
        self.runtime(&offload::ATTACH, &[list, handle.address, size]);
    }

    fn has_handles(&self, ty: Type) -> bool {
        let is_handle = |symbol: &Symbol| symbol.as_object().is_some() && symbol.is_allocatable_or_pointer();
        ty.derived().is_some_and(|id| self.program.has_subobject_component(Type::Derived(id), &is_handle))
    }

    /// Runs `body` on each component of each element that is a handle or has some, and that `is_wanted`.
    fn for_each_component(
        &mut self,
        data: &Place,
        is_wanted: impl Fn(SymbolId) -> bool,
        mut body: impl FnMut(&mut Self, SymbolId, Designated),
    ) {
        let program = self.program;
        let components = data.ty.base.derived().into_iter().flat_map(|id| &program[id].components).copied();
        let is_relevant = |id: SymbolId| {
            program[id]
                .as_object()
                .is_some_and(|it| program[id].is_allocatable_or_pointer() || self.has_handles(it.ty.base))
        };
        let components: Vec<_> = components.filter(|&id| is_relevant(id) && is_wanted(id)).collect();
        if !components.is_empty() {
            self.for_each_element(data, |lower, element| {
                for id in components {
                    let component = lower.component(element, id);
                    body(lower, id, component);
                }
            });
        }
    }

    /// All those in the storage of some data.
    fn add_handles(&mut self, list: Value, data: &Place) {
        self.for_each_component(
            data,
            |_| true,
            |lower, _, component| match component {
                Designated::Handle(handle) => lower.add_handle(list, &handle),
                Designated::Place(inner) => lower.add_handles(list, &inner),
                _ => {}
            },
        );
    }

    fn mapper_for<'l>(&self, listing: Listing<'l>, ty: Type) -> Option<&'l Mapper> {
        let name = match listing.mapper {
            Choice::Default => None,
            Choice::Named(name) => Some(name),
            Choice::None => return None,
        };
        let id = ty.derived()?;
        listing.mappers.iter().find(|it| it.name.as_ref() == name && self.program.is_same_derived_type(it.ty, id))
    }

    /// `whole` is the address of the variable or the allocation that the data is in.
    fn map_object(&mut self, listing: Listing, whole: Value, data: &Place, depth: Depth) {
        let Some(mapper) = self.mapper_for(listing, data.ty.base) else {
            self.add_item(listing, whole, data);
            self.add_handles(listing.list, data);
            return self.map_components(listing, whole, data, depth);
        };
        if listing.outer.iter().filter(|&&it| it == mapper.ty).count() > listing.mappers.len() {
            return self.not_yet_implemented("a mapper that leads back to its own type");
        }
        self.add_item(Listing { how: listing.how & !COPIES, ..listing }, whole, data);
        let outer = &[listing.outer, &[mapper.ty]].concat();
        self.for_each_element(data, |lower, element| {
            let storage = Designated::Place(lower.view_as(element, Type::Derived(mapper.ty)));
            let hidden = lower.bind(mapper.variable, Variable { storage, presence: None });
            mapper.maps.iter().for_each(|clause| lower.map_clause(Listing { outer, ..listing }, clause));
            lower.rebind(mapper.variable, hidden);
        });
    }

    fn map_components(&mut self, listing: Listing, whole: Value, data: &Place, depth: Depth) {
        let (program, Some(ty)) = (self.program, data.ty.base.derived()) else { return };
        let inner = |id: SymbolId| {
            let [named, listed] = [depth.named, depth.listed].map(|parts| parts?.components.get(&id));
            let is_owned = depth.all_allocatables && !program[id].has(Attributes::POINTER);
            let all_allocatables = is_owned || named.is_some_and(|it| it.is_whole);
            let is_wanted = (is_owned || named.is_some()) && !listed.is_some_and(|it| it.is_whole);
            is_wanted.then_some(Depth { all_allocatables, named, listed })
        };
        if depth.named.is_none() && listing.outer.iter().filter(|&&it| it == ty).count() > listing.mappers.len() {
            return self.not_yet_implemented(format_args!(
                "mapping all of an object of the recursive type '{}'",
                program[ty].name
            ));
        }
        let outer = &[listing.outer, &[ty]].concat();
        let listing = Listing { mapper: Choice::Default, outer, ..listing };
        self.for_each_component(
            data,
            |id| inner(id).is_some(),
            |lower, id, component| {
                let depth = inner(id).expect("it is wanted");
                let listing = if program[id].has(Attributes::POINTER) {
                    Listing { how: listing.how_behind_pointers, ..listing }
                } else {
                    listing
                };
                match component {
                    Designated::Place(part) if lower.mapper_for(listing, part.ty.base).is_some() => {
                        lower.map_object(listing, whole, &part, depth)
                    }
                    Designated::Place(part) => lower.map_components(listing, whole, &part, depth),
                    handle => lower
                        .with_data(listing, handle, |lower, data| lower.map_object(listing, data.address, data, depth)),
                }
            },
        );
    }
}
