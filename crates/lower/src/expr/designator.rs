//! Designators: components, subscripts, substrings and complex parts.

use ir::Value;
use tree::{Attributes, Base, Designator, Expr, Part, Subscript, SymbolId, SymbolKind, layout};

use super::coindexed::Selector;
use super::{Context, Evaluator};
use crate::memory::{Dim, Format, Handle, Naming, Place, Scalar, Watch};
use crate::query::{Subject, component_position, constant_distance, is_same, stored_type};
use crate::value::ArrayValue;

/// What a name or a designator stands for.
#[derive(Clone)]
pub(crate) enum Designated {
    Place(Place),
    Handle(Handle),
    /// A section with a vector subscript.
    Scattered(ArrayValue),
    /// With the length of the result, for a dummy character function.
    Procedure(Value, Option<Value>),
    /// Where the pointer is.
    ProcedurePointer(Value),
}

/// For each dimension of a section, its vector subscript, with the lower bound that the values count from.
type Vectors = Vec<Option<(Place, Value)>>;

fn scattered(section: Place, vectors: Vectors) -> ArrayValue {
    ArrayValue::new(section.ty, section.shape(), move |lower, indexes| {
        let offsets = indexes.iter().zip(&vectors).map(|(&index, vector)| {
            let Some((values, lower_bound)) = vector else { return index };
            let value = lower.element_at(values, &[index]);
            let value = lower.load_used(&value);
            let value = lower.b.convert(ir::Type::I64, value);
            lower.b.sub(value, *lower_bound)
        });
        let offsets: Vec<Value> = offsets.collect();
        Scalar::Memory(lower.element_at(&section, &offsets))
    })
}

/// Where a designator leads.
pub(super) struct Followed {
    /// With a vector subscript, a section of the right shape that the elements are picked from.
    pub designated: Designated,
    vectors: Vectors,
    /// If it is coindexed, the image whose addresses the data has.
    pub image: Option<Value>,
    /// Under `-fcheck=undefined`.
    naming: Option<Naming>,
}

impl Evaluator<'_> {
    pub fn designate(&mut self, designator: &Designator, context: Context) -> Designated {
        let followed = self.follow(designator, context);
        self.arrive(designator, followed, context)
    }

    fn arrive(&mut self, designator: &Designator, mut followed: Followed, context: Context) -> Designated {
        if let (Designated::Place(place), Some(mut naming)) = (&mut followed.designated, followed.naming) {
            naming.add_any_element(place);
            place.watch.name = Some(naming.into());
        }
        let (designated, section) = match followed.designated {
            Designated::Place(place) if followed.vectors.iter().any(Option::is_some) => {
                (Designated::Scattered(scattered(place.clone(), followed.vectors)), Some(place))
            }
            designated => (designated, None),
        };
        match followed.image.filter(|_| self.inquired != Some(designator)) {
            Some(image) => self.at_hand(image, designated, section.as_ref(), context),
            None => designated,
        }
    }

    pub(super) fn follow(&mut self, designator: &Designator, context: Context) -> Followed {
        let mut current = match &designator.base {
            Base::Symbol(id) => {
                let variable = self.variable(*id);
                if context != Context::Inquiry && !designator.parts.is_empty() {
                    self.check_present(Subject::whole(designator), variable.presence);
                }
                self.expose_volatile(*id, designator, &variable.storage);
                variable.storage
            }
            Base::Constant(constant) => Designated::Place(self.constant_place(constant)),
        };
        // The part that has a rank, once a component has been selected from it.
        let mut section: Option<Place> = None;
        let mut vectors = Vectors::new();
        let mut image = None;
        let base = designator.symbols().next().filter(|_| self.options.checks.undefined);
        let mut naming = base.map(|id| Naming::of(&self.program[id].name));
        for (position, part) in designator.parts.iter().enumerate() {
            if image.is_some() && matches!(part, Part::ImageSelector { .. }) {
                continue;
            }
            let subject = Subject { designator, parts: position };
            let mut place = self.referenced_place(subject, current, image, context);
            if let Some(selector) = Selector::at_start_of(&designator.parts[position..]) {
                let selected = self.select_image(subject, place, selector);
                (image, place) = (Some(selected.0), selected.1);
            }
            current = match part {
                Part::Component(component) => {
                    let first = place.part(place.ty, place.address);
                    if let Some(naming) = &mut naming {
                        naming.add_any_element(&place);
                        naming.add_component(self.program, place.ty.base, *component);
                    }
                    if !place.dims.is_empty() {
                        section = Some(place);
                    }
                    match (self.component(&first, *component), image) {
                        (Designated::Handle(handle), Some(image)) => {
                            Designated::Handle(self.handle_at_hand(image, handle))
                        }
                        (component, _) => component,
                    }
                }
                Part::Subscripts(subscripts) => {
                    Designated::Place(self.with_vectors_of_subscripts(subscripts, |lower| {
                        lower.subscripted(subject, &place, subscripts, &mut vectors, naming.as_mut())
                    }))
                }
                Part::Substring { start, end } => {
                    naming.iter_mut().for_each(|naming| naming.add_any_element(&place));
                    let (substring, skipped) = self.substring(subject, place, start.as_deref(), end.as_deref());
                    naming.iter_mut().for_each(|naming| naming.skipped = Some(skipped));
                    Designated::Place(substring)
                }
                Part::Re | Part::Im => {
                    naming.iter_mut().for_each(|naming| naming.add_any_element(&place));
                    Designated::Place(self.complex_part(place, matches!(part, Part::Im)))
                }
                Part::ImageSelector { .. } => Designated::Place(place),
            };
        }
        if let (Some(section), Designated::Place(first)) = (section, &current) {
            let ty = first.ty;
            let address = first.address;
            let access = first.access;
            current = Designated::Place(self.rebased(Place { ty, address, access, is_contiguous: false, ..section }));
        }
        Followed { designated: current, vectors, image, naming }
    }

    /// Loads and stores of numbers can be volatile, but descriptors and copies cannot. So for anything but one number,
    /// the variable is shown to a function that the optimiser cannot see into, which may have read and changed it.
    fn expose_volatile(&mut self, id: SymbolId, designator: &Designator, storage: &Designated) {
        if !self.choices.exposes_volatile || !self.program[id].has(Attributes::VOLATILE) {
            return;
        }
        let address = match storage {
            Designated::Place(place) => {
                let is_element = matches!(&designator.parts[..], [Part::Subscripts(subscripts)]
                    if subscripts.iter().all(|subscript| matches!(subscript, Subscript::Scalar(_))));
                let is_one = is_element || (place.dims.is_empty() && place.assumed_rank.is_none());
                if is_one && stored_type(place.ty.base).is_some() {
                    return;
                }
                place.address
            }
            Designated::Handle(handle) => handle.address,
            Designated::ProcedurePointer(address) => *address,
            Designated::Scattered(_) | Designated::Procedure(..) => return,
        };
        self.runtime(&abi::program::EXPOSE, &[address]);
    }

    /// Like [`Evaluator::designate`], for a reference to the data, which must exist.
    pub(super) fn reference_to(&mut self, designator: &Designator, context: Context) -> Designated {
        let subject = Subject::whole(designator);
        let is_checked = self.options.checks.pointer && context != Context::Inquiry;
        if is_checked && let (Base::Symbol(id), []) = (&designator.base, &*designator.parts) {
            let presence = self.variable(*id).presence;
            self.check_present(subject, presence);
        }
        let mut followed = self.follow(designator, context);
        if let handle @ Designated::Handle(_) = followed.designated {
            followed.designated = Designated::Place(self.referenced_place(subject, handle, followed.image, context));
        }
        self.arrive(designator, followed, context)
    }

    fn referenced_place(
        &mut self,
        subject: Subject,
        designated: Designated,
        image: Option<Value>,
        context: Context,
    ) -> Place {
        let Designated::Handle(handle) = designated else { return self.designated_place(designated) };
        let data = self.dereference(&handle);
        match image {
            _ if context == Context::Inquiry => {}
            None => self.check_data(subject, &handle, &data),
            // Only the other image knows what it has freed.
            Some(_) if self.options.checks.pointer => self.require_data(subject, &handle, &data),
            Some(_) => {}
        }
        data
    }

    /// The data that is designated. With a vector subscript, a copy of it.
    pub fn designated_place(&mut self, designated: Designated) -> Place {
        match designated {
            Designated::Place(place) => place,
            Designated::Handle(handle) => self.dereference(&handle),
            Designated::Scattered(array) => self.copy_of(&array),
            Designated::Procedure(..) | Designated::ProcedurePointer(_) => unreachable!("a procedure is not data"),
        }
    }

    /// The data of a whole variable.
    pub fn symbol_place(&mut self, id: SymbolId) -> Place {
        let storage = self.variable(id).storage;
        self.designated_place(storage)
    }

    /// A component of a scalar, which its type or an ancestor of it declares.
    pub fn component(&mut self, parent: &Place, id: SymbolId) -> Designated {
        let program = self.program;
        let declared = parent.ty.base.derived().expect("a derived type has components");
        let (owner, index) = component_position(program, declared, id);
        let address = match layout::of_record(program, owner) {
            record if record.first_automatic.is_none() => self.b.field(parent.address, record.offsets[index]),
            _ => {
                let offset = self.component_offsets(parent, owner, index)[index];
                self.b.offset(parent.address, offset, 1)
            }
        };
        let SymbolKind::Object(object) = &program[id].kind else { return Designated::ProcedurePointer(address) };
        if program[id].is_allocatable_or_pointer() {
            let length = self.within_structure(parent, |lower| lower.explicit_length(&object.ty));
            let parameters = self.component_parameters(parent, &object.ty);
            let access = self.component_access(parent.access, id);
            let mut handle = Handle { length, parameters, access, ..self.handle_without_length(id, address) };
            if let Some(&(_, at)) = layout::of_record(program, owner).lengths.iter().find(|it| it.0 == id) {
                handle.format = Format::Gfortran(Some(self.b.field(parent.address, at)));
            }
            return Designated::Handle(handle);
        }
        let mut place = self.component_at(parent, object, address);
        place.watch = Watch { end: None, ..parent.watch.clone() };
        // The fields of a union are seen as several types, and by several names.
        let in_union = || ir::Access {
            volatile: parent.access.volatile,
            unaligned: parent.access.unaligned,
            ..ir::Access::default()
        };
        Designated::Place(Place {
            access: if program[id].is(tree::Facts::IN_UNION) { in_union() } else { parent.access },
            ..place
        })
    }

    fn subscripted(
        &mut self,
        subject: Subject,
        array: &Place,
        subscripts: &[Subscript],
        vectors: &mut Vectors,
        naming: Option<&mut Naming>,
    ) -> Place {
        let zero = self.b.i64(0);
        let one = self.b.i64(1);
        let mut first = Vec::with_capacity(subscripts.len());
        let (mut dims, mut scalars) = (Vec::new(), Vec::new());
        // A section is contiguous if it takes whole dimensions, then at most a part of one, then single indexes.
        let mut is_contiguous = array.is_contiguous;
        let mut is_whole_so_far = true;
        for (position, (subscript, dim)) in subscripts.iter().zip(&array.dims).enumerate() {
            match subscript {
                Subscript::Scalar(index) => {
                    let index = self.index(index);
                    self.check_subscript(subject, array, position, index);
                    first.push(self.b.sub(index, dim.lower));
                    scalars.push(index);
                    is_whole_so_far = false;
                }
                Subscript::Triplet { lower, upper, stride } => {
                    let start = lower.as_ref().map_or(dim.lower, |lower| self.index(lower));
                    let end = upper.as_ref().map(|upper| self.index(upper));
                    let step = stride.as_ref().map_or(one, |stride| self.index(stride));
                    let is_whole = start == dim.lower && end.is_none() && step == one;
                    let extent = if is_whole {
                        dim.extent
                    } else {
                        let end = end.unwrap_or_else(|| dim.upper(&mut self.b));
                        self.check_stride(subject, step);
                        let written = [lower, upper, stride].into_iter().filter_map(Option::as_deref);
                        let count = match constant_distance(lower.as_deref(), upper.as_deref()).filter(|_| step == one)
                        {
                            Some(distance) => self.b.i64(distance + 1),
                            None => self.index_count([start, end, step], written),
                        };
                        let count = self.at_least_zero(count);
                        self.check_section(subject, array, position, [start, step, count]);
                        count
                    };
                    first.push(self.b.sub(start, dim.lower));
                    dims.push(Dim { lower: one, extent, stride: self.b.mul(dim.stride, step) });
                    vectors.push(None);
                    is_contiguous &= is_whole_so_far && step == one;
                    is_whole_so_far &= extent == dim.extent;
                }
                Subscript::Vector(vector) => {
                    // A copy, since the statement may define the vector itself.
                    let values = self.array(vector);
                    let values = self.copy_of(&values);
                    self.check_vector(subject, array, position, &values);
                    first.push(zero);
                    dims.push(Dim { lower: one, extent: values.dims[0].extent, stride: dim.stride });
                    vectors.push(Some((values, dim.lower)));
                    is_contiguous = false;
                }
            }
        }
        // A program may pass the element after the last, with a count of zero.
        let starts_sequence = dims.is_empty() && self.sequence == Some(subject.designator);
        if self.is_assumed_size(array) && !starts_sequence && vectors.iter().all(Option::is_none) {
            self.check_within_actual(subject, array, &first, &dims);
        }
        match naming {
            Some(naming) if dims.is_empty() => naming.add_element(&scalars),
            Some(naming) => naming.add_any_element(array),
            None => {}
        }
        let mut element = self.element_at(array, &first);
        element.watch.end = (starts_sequence && self.options.checks.calls).then(|| self.end_of(array));
        if dims.is_empty() { element } else { Place { dims, scale: array.scale, is_contiguous, ..element } }
    }

    /// Gives also the number of characters before it.
    fn substring(
        &mut self,
        subject: Subject,
        mut parent: Place,
        start: Option<&Expr>,
        end: Option<&Expr>,
    ) -> (Place, Value) {
        let one = self.b.i64(1);
        let first = start.map_or(one, |start| self.index(start));
        let skipped = self.b.add_int(first, -1);
        let is_single = start.zip(end).is_some_and(|(start, end)| is_same(start, end));
        let length = if is_single {
            one
        } else {
            let last = end.map_or(parent.length(), |end| self.index(end));
            let length = self.index_count([first, last, one], start.into_iter().chain(end));
            self.at_least_zero(length)
        };
        self.check_substring(subject, &parent, skipped, length);
        let unit = self.layout(parent.ty.base).size;
        parent.address = self.b.offset(parent.address, skipped, unit);
        parent.is_contiguous = parent.dims.is_empty() || (parent.is_contiguous && length == parent.length());
        parent.ty.length = Some(length);
        (self.rebased(parent), skipped)
    }
}
