//! `-fcheck=undefined`: what makes data undefined, and what uses it. Each method does nothing unless the option is on.

use std::rc::Rc;

use abi::check;
use ir::{Comparison, Value};
use tree::Type;

use super::Memory;
use super::descriptor::Field;
use super::handle::Handle;
use super::loops::ElementLoops;
use super::place::Place;
use crate::emit::Control;
use crate::query::{self, Subject};

/// What the checks know of the data at a place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Watch {
    pub name: Option<Rc<Naming>>,
    /// As an `I64`, the address at which the array that it lies in ends, or a very large one.
    pub end: Option<Value>,
    /// A `Bool`: it lies in a dummy argument that was given a constant or an expression.
    pub is_read_only: Option<Value>,
}

/// A designator as a message spells it, with the values of its subscripts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Naming {
    /// As [`check::USED_UNDEFINED`] takes it, without quotes.
    pub text: String,
    pub subscripts: Vec<Value>,
    /// The whole of the part that has a rank.
    pub array: Option<Place>,
    /// The characters before a substring.
    pub skipped: Option<Value>,
}

impl Naming {
    pub fn of(name: &str) -> Naming {
        Naming { text: name.to_owned(), ..Naming::default() }
    }

    /// Goes on to the element of an array that a use will turn out to be of.
    pub fn add_any_element(&mut self, array: &Place) {
        if !array.dims.is_empty() && self.array.is_none() {
            self.text += "({*})";
            self.array = Some(Place { watch: Watch::default(), ..array.clone() });
        }
    }

    /// The source need not name a parent component.
    pub fn add_component(&mut self, program: &tree::Program, owner: Type, component: tree::SymbolId) {
        let is_parent = |id: tree::DerivedTypeId| {
            program[id].parent.is_some() && program[id].components.first() == Some(&component)
        };
        if !owner.derived().is_some_and(is_parent) {
            self.text = format!("{}%{}", self.text, program[component].name);
        }
    }

    pub fn add_element(&mut self, subscripts: &[Value]) {
        self.text += &format!("({})", vec!["{}"; subscripts.len()].join(", "));
        self.subscripts.extend(subscripts);
    }
}

impl Memory<'_> {
    /// What is VOLATILE may change in ways that nothing sees.
    pub(super) fn watches(&self, place: &Place) -> bool {
        self.options.checks.undefined && !place.access.volatile
    }

    /// Calls the runtime with the address and the size of each stretch of an entity of any rank.
    fn for_each_stretch(&mut self, place: &Place, function: &abi::function::Function) {
        if place.is_contiguous {
            let bytes = self.byte_count(place);
            self.runtime(function, &[place.address, bytes]);
        } else {
            let is_contiguous = self.is_contiguous(place);
            let whole =
                |lower: &mut Self| lower.for_each_stretch(&Place { is_contiguous: true, ..place.clone() }, function);
            let each =
                |lower: &mut Self| lower.for_each_element(place, |lower, it| lower.for_each_stretch(it, function));
            self.if_else(is_contiguous, whole, each);
        }
    }

    pub fn undefine(&mut self, place: &Place) {
        if self.watches(place) {
            self.for_each_stretch(place, &check::UNDEFINE);
        }
    }

    /// For what other code than ours writes.
    pub fn take_as_defined(&mut self, place: &Place) {
        if self.options.checks.undefined {
            self.for_each_stretch(place, &check::DEFINE);
        }
    }

    /// The program may see the same storage as several types.
    pub fn note_punning(&mut self) {
        if self.options.checks.undefined {
            self.runtime(&check::NOTE_UNCHECKED, &[]);
        }
    }

    /// `pointer` is where a data pointer or a procedure pointer keeps its address.
    pub fn undefine_association(&mut self, pointer: Value) {
        if self.options.checks.undefined {
            let address = self.b.i64(check::UNDEFINED_ADDRESS.cast_signed());
            let address = self.b.bitcast(ir::Type::Ptr, address);
            self.store_field(pointer, Field::Address, address);
        }
    }

    /// `address` is what the pointer holds.
    pub fn check_association(&mut self, pointer: Subject, address: Value) {
        if self.options.checks.undefined {
            let address = self.b.bitcast(ir::Type::I64, address);
            let is_undefined =
                self.b.compare_int(Comparison::Eq, address, check::UNDEFINED_ADDRESS.cast_signed().into());
            self.trap_if(is_undefined, |lower| {
                (
                    format!("the association of the pointer {} is undefined", query::quoted(lower.program, pointer)),
                    Vec::new(),
                )
            });
        }
    }

    pub fn check_handle_defined(&mut self, subject: Subject, handle: &Handle, data: &Place) {
        if !handle.is_allocatable {
            self.check_association(subject, data.address);
        }
    }

    /// Comes before a use of the value of an entity of any rank, whose type is intrinsic or has only one number.
    pub fn check_defined(&mut self, place: &Place) {
        if !self.watches(place) {
            return;
        }
        if !place.dims.is_empty() && (!place.is_contiguous || place.ty.base.is_character()) {
            return self.for_each_element(place, Self::check_defined);
        }
        let unit = self.layout(place.ty.base).size / if matches!(place.ty.base, Type::Complex(_)) { 2 } else { 1 };
        let args = [place.address, self.byte_count(place), self.b.i64(unit as i64)];
        let found = self.runtime_value(&check::FIRST_UNDEFINED, &args);
        self.if_nonzero(found, |lower| lower.report_use(place, found));
    }

    fn report_use(&mut self, place: &Place, found: Value) {
        let naming = place.watch.name.clone().unwrap_or_default();
        let (null, zero) = (self.b.null(), self.b.i64(0));
        let name = if naming.text.is_empty() { "a value".to_owned() } else { format!("'{}'", naming.text) };
        let list = if naming.subscripts.is_empty() { null } else { self.b.slot(8 * naming.subscripts.len() as u64, 8) };
        for (&subscript, offset) in naming.subscripts.iter().zip((0..).step_by(8)) {
            let entry = self.b.field(list, offset);
            self.b.store(entry, subscript);
        }
        let array = naming.array.as_ref().map_or(null, |array| self.descriptor(array));
        let character = match place.ty.base {
            Type::Character(kind) => {
                let before = if self.b.as_int(place.length()) == Some(1) {
                    zero
                } else {
                    let [start, found] = [place.address, found].map(|it| self.b.bitcast(ir::Type::I64, it));
                    let bytes = self.b.sub(found, start);
                    self.b.binary_int(ir::BinaryOp::Div, bytes, kind.into())
                };
                let before = self.b.add(before, naming.skipped.unwrap_or(zero));
                self.b.add_int(before, 1)
            }
            _ => zero,
        };
        let args = [self.source_place(), self.c_string(&name), list, array, found, character];
        self.runtime(&check::USED_UNDEFINED, &args);
    }

    /// Comes before `bytes` of a place are defined, under `-fcheck=calls`.
    pub fn check_definable(&mut self, place: &Place, bytes: Value) {
        let Some(is_read_only) = place.watch.is_read_only else { return };
        let has_bytes = self.b.compare_int(Comparison::Gt, bytes, 0);
        let is_wrong = self.b.and(is_read_only, has_bytes);
        self.trap_if(is_wrong, |_| {
            let name = place.watch.name.as_ref().and_then(|it| it.text.split(['(', '%']).next());
            let subject = name.map_or("a dummy argument".to_owned(), |name| format!("'{name}'"));
            (format!("{subject} is defined, but its actual argument is a constant or an expression"), Vec::new())
        });
    }

    /// Comes before the runtime defines all of a variable, which may be absent.
    pub fn expect_definition(&mut self, place: &Place) {
        if self.options.checks.undefined || place.watch.is_read_only.is_some() {
            self.if_nonzero(place.address, |lower| {
                let bytes = lower.byte_count(place);
                lower.check_definable(place, bytes);
                lower.take_as_defined(place);
            });
        }
    }
}
