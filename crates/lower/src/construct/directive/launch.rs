//! A target region on a device: the host maps what it needs, and its block becomes a kernel.
//!
//! The block is lowered with each name standing for the device's variable. All values of the host that it then turns out
//! to use go to the kernel in one list of words.

use abi::device as primitives;
use abi::offload::{self, LEADING_PARAMETERS, MOST_WORDS, map};
use analysis::{Need, Needs, Parts};
use ir::openmp::Body;
use ir::{Inlining, Linkage, Param, Returns, Signature, Value};
use source::Diagnostic;
use tree::openmp::{Category, Construct, Device, MapKind};
use tree::{Attributes, Facts, Part, ScopeKind, SymbolId};

use crate::construct::Constructs;
use crate::emit::{Control, Emitter};
use crate::openmp::{Carried, Enclosing, Levels, Listing, as_plain_number};

/// How a variable gets to a kernel.
enum Passage {
    Known(Carried),
    /// At the address that it turns out to have on the device.
    Mapped,
    /// The name stands for the device's own variable, which procedures see too.
    Resident,
}

/// What the clauses of a construct say about one variable.
#[derive(Default)]
struct Listed {
    /// Its components that are mapped.
    parts: Option<Parts>,
    /// One of them lies in its own storage.
    has_own_part: bool,
    address: Option<MapKind>,
}

/// What is the same for all variables of a launch.
struct Region<'r> {
    construct: &'r Construct,
    device: &'r Device,
    levels: &'r Levels<'r>,
    needs: &'r Needs,
    list: Value,
}

impl Constructs<'_> {
    pub(super) fn launch(&mut self, construct: &Construct, device: &Device, list: Value, thread_limit: Option<Value>) {
        let levels = &Levels::of(self.program, &construct.body);
        let needs = &analysis::needs(self.program, &construct.body);
        let region = Region { construct, device, levels, needs, list };
        // One of a host procedure is found by code that the device could not run.
        for &id in &needs.copied {
            self.is_outside(id).then(|| self.variable(id));
        }
        let mut passages = Vec::new();
        for (&id, need) in &needs.variables {
            passages.extend(self.is_outside(id).then(|| (id, self.passage(&region, id, need))));
        }
        let has_host_value =
            |id: SymbolId| !self.enclosing.on_device.contains(&id) && self.listed(device, id).address.is_none();
        let unreadable: Vec<_> =
            needs.variables.keys().copied().filter(|&id| !has_host_value(id) || !self.is_outside(id)).collect();
        let demand = self.demand(&construct.body, levels, thread_limit, &unreadable);
        let args = [list, self.b.i32(1)];
        self.runtime(&offload::ENTER, &args);
        let carried: Vec<_> =
            passages.into_iter().filter_map(|(id, passage)| Some((id, self.carried(list, id, passage)?))).collect();

        let first_function = self.module.functions.len();
        let body = self.kernel_body(construct, levels, &carried);
        let (words, offsets, count) = self.words_of(&body.args);
        let entry = self.kernel_entry(&body, &offsets, count);
        let token = self.add_kernel(entry, first_function);
        let args = [list, self.b.symbol(token), words, self.b.i64(count as i64), demand];
        self.runtime(&offload::LAUNCH, &args);
        self.runtime(&offload::EXIT, &[list]);
        self.runtime(&offload::CLOSE, &[list]);
        self.note_kernel(levels);
    }

    /// An index or an associate name of a construct inside stands for nothing yet.
    pub(super) fn is_outside(&self, id: SymbolId) -> bool {
        self.program[self.program[id].scope].kind != ScopeKind::Construct || self.bound(id).is_some()
    }

    fn listed(&self, device: &Device, id: SymbolId) -> Listed {
        let mut listed = Listed::default();
        for clause in &device.maps {
            for designator in
                clause.variables.iter().filter_map(|it| it.as_designator()).filter(|it| it.symbols().next() == Some(id))
            {
                if clause.kind.is_about_addresses() {
                    listed.address = Some(clause.kind);
                    continue;
                }
                listed.parts.get_or_insert_default().add(designator);
                let is_handle =
                    |part: &Part| matches!(part, Part::Component(it) if self.program[*it].is_allocatable_or_pointer());
                listed.has_own_part |= !designator.parts.iter().any(is_handle);
            }
        }
        listed
    }

    /// It maps what no clause does.
    fn passage(&mut self, region: &Region, id: SymbolId, need: &Need) -> Passage {
        let symbol = &self.program[id];
        let listed = self.listed(region.device, id);
        let is_private = region.construct.privates.iter().any(|private| private.variable == id);
        if symbol.cray_pointer.is_some() {
            self.not_yet_implemented("a Cray pointee in a target region");
        } else if listed.address == Some(MapKind::IsDevicePtr)
            && let Some(pointer) = self.carry_c_pointer(id)
        {
            return Passage::Known(pointer);
        } else if (listed.address.is_some() || self.enclosing.on_device.contains(&id) && !is_private)
            && let Some(carried) = self.carry(id, |_, address| address)
        {
            return Passage::Known(carried);
        }
        let default =
            region.device.defaults.iter().find(|it| it.category.is_none_or(|it| it == Category::of(self.program, id)));
        let is_resident = symbol.is(Facts::DECLARE_TARGET) && !is_private;
        let may_be_copied = match is_private {
            // The threads of a grid share it.
            true => !need.is_defined || region.levels.constructs().next().is_none(),
            false => {
                !need.is_defined
                    && listed.parts.is_none()
                    && default.is_none()
                    && !is_resident
                    && !symbol.has(Attributes::TARGET)
            }
        };
        let variable = self.variable(id);
        if let Some(number) = as_plain_number(&variable).filter(|_| may_be_copied) {
            return Passage::Known(Carried::Value(number.clone(), self.load_stored(number)));
        }
        let listing = Listing::new(region.list, &region.device.mappers);
        match is_private {
            true if symbol.has(Attributes::POINTER) => {}
            true => {
                let whole = Parts { is_whole: true, ..Parts::default() };
                self.map_variable(Listing::new(region.list, &[]).implicit(map::TO, 0), id, map::TO, &whole, None);
            }
            false if listed.parts.as_ref().is_some_and(|parts| parts.is_whole) => {}
            false => {
                let present = if default.is_some_and(|it| it.is_present) { map::PRESENT } else { 0 };
                let how = default.map_or(map::TO | map::FROM, |it| Listing::bits_of(it.kind)) | present;
                // What the kernel cannot change need not come back, and may be a constant.
                let behind_pointers =
                    if need.is_defined || region.needs.calls_procedure { how } else { how & !map::FROM };
                let how = match symbol.has(Attributes::POINTER) {
                    true => behind_pointers,
                    false if need.is_defined && !symbol.is_intent_in() => how,
                    false => how & !map::FROM,
                };
                let how_itself = if listed.has_own_part { map::TO } else { how };
                self.map_variable(
                    listing.implicit(how, behind_pointers),
                    id,
                    how_itself,
                    &need.parts,
                    listed.parts.as_ref(),
                );
                if listed.parts.is_none() && !is_resident {
                    self.note_copies(&format!("'{}'", symbol.name), how, ", unless it stays there anyway");
                }
            }
        }
        if is_resident && symbol.is_allocatable_or_pointer() && self.is_static(id) {
            Passage::Resident
        } else {
            Passage::Mapped
        }
    }

    fn carried(&mut self, list: Value, id: SymbolId, passage: Passage) -> Option<Carried> {
        match passage {
            Passage::Known(carried) => Some(carried),
            Passage::Resident => None,
            Passage::Mapped => self
                .carry(id, |lower, address| lower.runtime_value(&offload::DEVICE_ADDRESS, &[list, address]))
                .or_else(|| {
                    let message = format!(
                        "a device cannot call '{}', which stands for a procedure on the host",
                        self.program[id].name
                    );
                    let span = self.span();
                    self.report(Diagnostic::error(span, message));
                    None
                }),
        }
    }

    fn kernel_body(&mut self, construct: &Construct, levels: &Levels, carried: &[(SymbolId, Carried)]) -> Body {
        // A debugger would want the host's addresses.
        let description = self.b.function.debug.take();
        let body = self.outlined(None, Inlining::Always, |lower| {
            lower.enclosing = Enclosing { kernel: Some(levels.in_kernel()), ..Enclosing::default() };
            carried.iter().for_each(|(id, carried)| lower.bind_carried(*id, carried));
            lower.block(&construct.body);
        });
        self.b.function.debug = description;
        // An internal procedure gets the frame, and is refused later if it looks into it.
        let known: Vec<_> = carried.iter().flat_map(|it| it.1.addresses()).chain([self.host_frame()]).collect();
        if body.args.iter().any(|&arg| self.b.ty(arg) == ir::Type::Ptr && !known.contains(&arg)) && !self.has_errors() {
            self.not_yet_implemented(
                "a variable of assumed rank, or with length parameters that vary, in a target region",
            );
        }
        body
    }

    /// The address of the list, the offset of each value in it, and how many words it has.
    fn words_of(&mut self, values: &[Value]) -> (Value, Vec<u64>, usize) {
        let mut end = 0_u64;
        let place = |&value: &Value| {
            let start = end.next_multiple_of(self.b.ty(value).align());
            end = start + self.b.ty(value).size().max(8);
            start
        };
        let offsets: Vec<_> = values.iter().map(place).collect();
        let (words, bytes) = (self.scoped_slot(end, 16), self.b.i64(end as i64));
        self.b.fill(words, 0, bytes);
        for (&value, &offset) in values.iter().zip(&offsets) {
            let value = if self.b.ty(value) == ir::Type::Bool { self.b.convert(ir::Type::I64, value) } else { value };
            let address = self.b.field(words, offset);
            self.b.store(address, value);
        }
        (words, offsets, end as usize / 8)
    }

    /// The function that libomptarget starts.
    fn kernel_entry(&mut self, body: &Body, offsets: &[u64], count: usize) -> ir::SymbolId {
        let name = self.kernel_name(self.b.function.symbol, self.b.location.line);
        let ir::ValueDef::Symbol(callee) = self.b.function.value(body.callee).def else {
            unreachable!("it was just made")
        };
        let types: Vec<_> = body.args.iter().map(|&arg| self.b.ty(arg)).collect();
        let mut params = vec![ir::Type::I64; LEADING_PARAMETERS];
        if count > MOST_WORDS {
            params.push(ir::Type::Ptr);
        } else {
            // LLVM knows that a kernel's pointers are into the device's main memory, which is faster to reach.
            let is_address = |word: u64| offsets.binary_search(&(8 * word)).is_ok_and(|at| types[at] == ir::Type::Ptr);
            params.extend((0..count as u64).map(|word| if is_address(word) { ir::Type::Ptr } else { ir::Type::I64 }));
        }
        let signature =
            Signature { params: params.into_iter().map(Param::scalar).collect(), returns: Returns::Nothing };
        let mut entry = Emitter::new(self.share(), &name, signature, Linkage::External);
        let params = entry.b.params();
        let (&[_, teams, threads, number], rest) =
            params.split_first_chunk::<LEADING_PARAMETERS>().expect("they are there");
        let words = if count > MOST_WORDS { rest[0] } else { entry.word_array(rest) };
        let load = |(&ty, &offset): (&ir::Type, &u64)| {
            let address = entry.b.field(words, offset);
            let access = ir::Access { unaligned: ty.align() > 8, ..ir::Access::default() };
            let value = entry.b.load_with(if ty == ir::Type::Bool { ir::Type::I64 } else { ty }, address, access);
            if ty == ir::Type::Bool { entry.b.is_nonzero(value) } else { value }
        };
        let args = types.iter().zip(offsets).map(load).collect();
        let size = entry.b.mul(teams, threads);
        let turns = entry.runtime_value(&primitives::TURNS, &[size]);
        entry.repeat(turns, |entry, turn| {
            entry.runtime(&primitives::BEGIN, &[teams, threads, number, turn]);
            let callee = entry.b.symbol(callee);
            entry.call(callee, body.signature, args);
        });
        entry.finish(None)
    }

    fn note_kernel(&mut self, levels: &Levels) {
        let who = match (levels.teams, levels.threads) {
            (Some(_), Some(_)) => "teams of threads",
            (Some(_), None) => "teams of one thread each",
            (None, Some(_)) => "one team of threads",
            (None, None) => "one thread",
        };
        self.note_offloading(ir::Outcome::Done, || format!("this becomes a kernel for {who}"));
        if let Some(obstacle) = levels.obstacle {
            self.note_offloading(ir::Outcome::Missed, || {
                format!("a parallel region in this kernel has one thread, since {obstacle}")
            });
        }
    }
}
