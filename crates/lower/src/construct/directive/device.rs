//! The directives for devices. Where there is none, a target region runs on the host, and the others only wait.

use abi::offload;
use ir::Value;
use tree::openmp::{Construct, Device, DeviceDirective, MapKind};
use tree::{Block, Expr, Part};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::expr::Context;
use crate::openmp::{Carried, Listing, Originals};

impl Constructs<'_> {
    pub(super) fn device_construct(&mut self, construct: &Construct, device: &Device) {
        let list = self.open_list(device);
        let thread_limit = device.thread_limit.as_ref().map(|limit| self.positive_clause(limit));
        let region = |lower: &mut Self, originals: &Originals| {
            let step = match device.directive {
                DeviceDirective::Target => {
                    let has_device = lower.b.is_nonzero(list);
                    let launch = |lower: &mut Self| {
                        lower.map_clauses(list, device, originals);
                        lower.launch(construct, device, list, thread_limit);
                    };
                    return lower.if_else(has_device, launch, |it| it.target_on_host(&construct.body, thread_limit));
                }
                DeviceDirective::Data => return lower.target_data(list, device, &construct.body),
                DeviceDirective::EnterData => (&offload::ENTER, vec![list, lower.b.i32(0)]),
                DeviceDirective::ExitData => (&offload::EXIT, vec![list]),
                DeviceDirective::Update => (&offload::UPDATE, vec![list]),
            };
            lower.if_nonzero(list, |lower| {
                lower.map_clauses(list, device, originals);
                lower.runtime(step.0, &step.1);
                lower.runtime(&offload::CLOSE, &[list]);
            });
        };
        match &device.task {
            Some(task) => {
                let clauses = self.task_clauses(task);
                self.task_with(construct, clauses, region);
            }
            None => self.with_privates(construct, region),
        }
    }

    /// Null for the host.
    fn open_list(&mut self, device: &Device) -> Value {
        let null = self.b.null();
        if self.options.offloading.is_none() || self.enclosing.kernel.is_some() {
            return null;
        }
        let is_wanted = device.condition.as_ref().map_or(self.b.bool(true), |it| self.condition(it));
        let open = |lower: &mut Self| {
            let number =
                device.number.as_ref().map_or(lower.b.i64(offload::DEFAULT_DEVICE), |it| lower.clause_value(it));
            let place = lower.source_place();
            lower.runtime_value(&offload::OPEN, &[number, place])
        };
        self.choose(is_wanted, ir::Type::Ptr, open, |_| null)
    }

    /// The subscripts in the clauses belong to the outside of the construct.
    fn map_clauses(&mut self, list: Value, device: &Device, originals: &Originals) {
        let inside = self.save_names();
        originals.iter().for_each(|(&id, original)| _ = self.bind(id, original.clone()));
        for clause in device.maps.iter().filter(|it| !it.kind.is_about_addresses()) {
            self.map_clause(Listing::new(list, &device.mappers), clause);
            self.note_clause(device.directive, clause);
        }
        self.restore_names(inside);
    }

    fn target_data(&mut self, list: Value, device: &Device, body: &Block) {
        if self.b.as_int(list).is_some() {
            return self.block(body);
        }
        self.if_nonzero(list, |lower| {
            lower.map_clauses(list, device, &Originals::default());
            let args = [list, lower.b.i32(0)];
            lower.runtime(&offload::ENTER, &args);
        });
        let (names, on_device) = (self.save_names(), self.enclosing.on_device.clone());
        for clause in device.maps.iter().filter(|it| it.kind.is_about_addresses()) {
            clause.variables.iter().for_each(|variable| self.use_device_address(list, clause.kind, variable));
        }
        self.scoped(|lower| lower.block(body));
        self.restore_names(names);
        self.enclosing.on_device = on_device;
        self.if_nonzero(list, |lower| {
            lower.runtime(&offload::EXIT, &[list]);
            lower.runtime(&offload::CLOSE, &[list]);
        });
    }

    /// Makes the name of a variable stand for what the device has.
    fn use_device_address(&mut self, list: Value, kind: MapKind, variable: &Expr) {
        let parts = variable.as_designator().map_or(&[][..], |it| &it.parts);
        let Some(id) =
            self.program.base_symbol(variable).filter(|_| !parts.iter().any(|it| matches!(it, Part::Component(_))))
        else {
            return self.not_yet_implemented("the address on a device of a component");
        };
        if kind == MapKind::UseDevicePtr
            && let Some(Carried::Value(pointer, address)) = self.carry_c_pointer(id)
        {
            let address = self.b.bitcast(ir::Type::Ptr, address);
            let address = self.runtime_value(&offload::DEVICE_ADDRESS, &[list, address]);
            let address = self.b.bitcast(ir::Type::I64, address);
            return self.bind_carried(id, &Carried::Value(pointer, address));
        }
        let translate = |lower: &mut crate::openmp::Threads, whole: Value| {
            // The device may have only this section.
            let part = if parts.is_empty() { whole } else { lower.place_in(variable, Context::Inquiry).address };
            let found = lower.runtime_value(&offload::DEVICE_ADDRESS, &[list, part]);
            let [found, part, whole] = [found, part, whole].map(|address| lower.b.bitcast(ir::Type::I64, address));
            let skipped = lower.b.binary(ir::BinaryOp::WrappingSub, part, whole);
            let start = lower.b.binary(ir::BinaryOp::WrappingSub, found, skipped);
            lower.b.bitcast(ir::Type::Ptr, start)
        };
        if let Some(carried) = self.carry(id, translate) {
            self.bind_carried(id, &carried);
            self.enclosing.on_device.push(id);
        }
    }

    /// None unless the variable is a plain scalar of the type C_PTR.
    pub(super) fn carry_c_pointer(&mut self, id: tree::SymbolId) -> Option<Carried> {
        let (ty, rank) = self.program.type_and_rank(id);
        let variable = self.variable(id);
        let is_plain = rank == 0 && variable.presence.is_none() && self.program.is_intrinsic_module_type(ty, "c_ptr");
        let pointer = is_plain.then(|| self.designated_place(variable.storage))?;
        let address = self.b.load(ir::Type::I64, pointer.address);
        Some(Carried::Value(pointer, address)).filter(|_| !self.program[id].is_allocatable_or_pointer())
    }

    fn note_clause(&mut self, directive: DeviceDirective, clause: &tree::openmp::Map) {
        let mut how = Listing::bits_of(clause.kind);
        match directive {
            DeviceDirective::EnterData => how &= !offload::map::FROM,
            DeviceDirective::ExitData => how &= !offload::map::TO,
            _ => {}
        }
        let is_certain = clause.is_always || directive == DeviceDirective::Update;
        for designator in clause.variables.iter().filter_map(Expr::as_designator) {
            let name = crate::query::quoted(self.program, crate::query::Subject::whole(designator));
            self.note_copies(&name, how, if is_certain { "" } else { ", unless it stays there anyway" });
        }
    }

    pub(super) fn note_copies(&mut self, name: &str, how: i32, condition: &str) {
        let way = match [offload::map::TO, offload::map::FROM].map(|bit| how & bit != 0) {
            [true, true] => "to the device and back",
            [true, false] => "to the device",
            [false, true] => "from the device",
            [false, false] => return,
        };
        self.note_offloading(ir::Outcome::Done, || format!("{name} is copied {way}{condition}"));
    }
}
