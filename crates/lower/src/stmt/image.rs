//! Image control statements, image selectors and cobounds. The one image reaches every coarray in place.

use abi::images as prif;
use ir::{Access, Comparison, Linkage, Op, Param, Returns, Signature, Value};
use tree::{Allocation, Bounds, Designator, Expr, ImageControl, ImageControlKind, Part, Shape, Status, SymbolId};

use crate::Lower;
use crate::intrinsic::number_or_default;
use crate::value::Handle;

/// The lower and upper cobound of each codimension.
pub(crate) type Cobounds = Vec<(Value, Value)>;

impl Lower<'_> {
    /// Every valid selector names this image.
    pub fn image_selector(&mut self, cosubscripts: &[Expr], stat: Option<&Expr>) {
        for cosubscript in cosubscripts {
            self.index(cosubscript);
        }
        self.clear_status(&Status { stat: stat.cloned(), errmsg: None });
    }

    /// The integer in a TEAM_TYPE, or the one that stands for the current team.
    pub fn team(&mut self, team: Option<&Expr>) -> Value {
        let current = self.b.i64(prif::CURRENT_TEAM);
        let Some(team) = team else { return current };
        let (team, presence) = self.optional_argument(team);
        let (address, presence) = (self.materialize(&team).address, self.is_present(presence));
        self.choose(presence, ir::Type::I64, |lower| lower.b.load(ir::Type::I64, address), |_| current)
    }

    /// Defines STAT= with what the library gave. `failure` is the message if that is not zero.
    pub fn image_status(&mut self, status: &Status, code: Value, failure: &str) {
        let failed = self.b.is_nonzero(code);
        self.if_else(failed, |lower| lower.set_status(status, code, failure), |lower| lower.clear_status(status));
    }

    pub(super) fn image_control(&mut self, ImageControl { kind, status }: &ImageControl) {
        let one = self.b.i64(1);
        let (function, args, failure) = match kind {
            ImageControlKind::SyncAll => (prif::SYNC_ALL, vec![], "SYNC ALL failed"),
            ImageControlKind::SyncMemory => (prif::SYNC_MEMORY, vec![], "SYNC MEMORY failed"),
            ImageControlKind::SyncImages(images) => {
                let images = images.as_ref().map(|images| self.place(images));
                let descriptor = images.map(|images| self.descriptor(&images)).unwrap_or_else(|| self.b.null());
                (prif::SYNC_IMAGES, vec![descriptor], "SYNC IMAGES names an image that does not exist")
            }
            ImageControlKind::SyncTeam(team) => {
                (prif::SYNC_TEAM, vec![self.team(Some(team))], "SYNC TEAM names a team that was not formed")
            }
            ImageControlKind::Lock { variable, .. } => {
                (prif::LOCK, vec![self.place(variable).address], "the lock variable is already locked")
            }
            ImageControlKind::Unlock(variable) => {
                (prif::UNLOCK, vec![self.place(variable).address], "the lock variable is not locked")
            }
            ImageControlKind::EventPost(event) => {
                (prif::EVENT_POST, vec![self.place(event).address], "EVENT POST failed")
            }
            ImageControlKind::EventWait { variable, until_count } => {
                let args = vec![self.place(variable).address, number_or_default(self, until_count.as_ref(), one)];
                (prif::EVENT_WAIT, args, "EVENT WAIT would never end, since there is no other image")
            }
            ImageControlKind::FormTeam { number, team, new_index } => {
                let args = vec![
                    self.index(number),
                    self.place(team).address,
                    number_or_default(self, new_index.as_ref(), one),
                ];
                (prif::FORM_TEAM, args, "FORM TEAM needs a positive team number, and a NEW_INDEX= within the team")
            }
            ImageControlKind::ChangeTeam { team, coarrays } => {
                coarrays.iter().for_each(|&coarray| self.fix_cobounds(coarray));
                (prif::CHANGE_TEAM, vec![self.team(Some(team))], "the current team did not form the team to change to")
            }
            ImageControlKind::EndTeam => (prif::END_TEAM, vec![], "END TEAM failed"),
        };
        let mut code = self.runtime_value(&function, &args);
        if let ImageControlKind::Lock { acquired: Some(acquired), .. } = kind {
            let (acquired, was_free) = (self.place(acquired), self.b.is_zero(code));
            self.store(&acquired, was_free);
            // Without STAT=, ACQUIRED_LOCK= is how the program learns that the lock is taken.
            if status.stat.is_none() {
                let (is_taken, zero) =
                    (self.b.compare_int(Comparison::Eq, code, prif::stat::LOCKED.into()), self.b.i32(0));
                code = self.b.select(is_taken, zero, code);
            }
        }
        self.image_status(status, code, failure);
    }

    /// Tells the library that a handle has got new data, if it is a coarray's, so that END TEAM can deallocate it.
    pub fn hold_coarray(&mut self, handle: &Handle) {
        if !handle.is_coarray {
            return;
        }
        let name =
            format!("{}.deallocate.{}", self.module.symbol_name(self.b.function.symbol), self.module.functions.len());
        let signature = Signature { params: vec![Param::scalar(ir::Type::Ptr)], returns: Returns::Nothing };
        let symbol = self.define_function(&name, signature, Linkage::Internal, |lower, params| {
            // The values of this function do not exist there, and deallocation does without the length.
            let length = handle.length.map(|_| lower.b.i64(0));
            let handle = Handle { address: params[0], length, access: Access::default(), ..*handle };
            lower.deallocate_if_allocated(&handle);
            lower.b.push(Op::Return(None));
        });
        let deallocate = self.b.symbol(symbol);
        self.runtime(&prif::HOLD_COARRAY, &[handle.address, deallocate]);
    }

    /// Gives the new data of a handle, if it is a coarray's, the cobounds of the data that it is a copy of.
    pub fn copy_cobounds(&mut self, handle: &Handle, original: Value) {
        if handle.is_coarray {
            let address = self.data_address(handle);
            self.runtime(&prif::COPY_COARRAY, &[address, original]);
        }
    }

    /// With one image, the last codimension has one cosubscript.
    fn evaluate_cobounds(&mut self, bounds: &[Bounds]) -> Cobounds {
        let evaluate = |bounds: &Bounds| {
            let first = self.scoped(|lower| lower.index(&bounds.lower));
            (first, bounds.upper.as_ref().map_or(first, |upper| self.scoped(|lower| lower.index(upper))))
        };
        bounds.iter().map(evaluate).collect()
    }

    /// Evaluates the explicit cobounds of a dummy argument or an associate name, if it has any.
    pub fn fix_cobounds(&mut self, id: SymbolId) {
        if let Some(Shape::Explicit(bounds)) = self.program[id].as_object().map(|object| &object.coshape) {
            let cobounds = self.evaluate_cobounds(bounds);
            self.frame.cobounds.insert(id, cobounds);
        }
    }

    /// The library knows the cobounds of an allocatable one by the address of its data, which must therefore not move.
    pub fn is_coarray(&self, id: SymbolId) -> bool {
        self.program[id].as_object().is_some_and(|object| object.coshape.rank() != Some(0))
    }

    /// Tells the library of an allocation, if it is of a coarray.
    pub(super) fn register_coarray(&mut self, allocation: &Allocation, address: Value) {
        if allocation.cobounds.is_empty() {
            return;
        }
        let cobounds = self.evaluate_cobounds(&allocation.cobounds);
        let (list, corank) = (self.b.slot(16 * cobounds.len() as u64, 8), self.b.i64(cobounds.len() as i64));
        for (bound, offset) in cobounds.into_iter().flat_map(<[Value; 2]>::from).zip((0..).step_by(8)) {
            let entry = self.b.field(list, offset);
            self.b.store(entry, bound);
        }
        self.runtime(&prif::ALLOCATE_COARRAY, &[address, list, corank]);
    }

    /// Of the coarray that an expression is, or is a part of.
    pub fn cobounds(&mut self, coarray: &Expr) -> Cobounds {
        let program = self.program;
        let designator = coarray.as_designator().expect("a coarray is a designator");
        let coshape = |id: SymbolId| program[id].as_object().map(|x| &x.coshape).filter(|x| x.rank() != Some(0));
        let (id, coshape) = designator.symbols().rev().find_map(|id| Some((id, coshape(id)?))).expect("a coarray");
        if let Some(cobounds) = self.frame.cobounds.get(&id) {
            return cobounds.clone();
        }
        if let Some(selector) = self.frame.selectors.get(&id).cloned() {
            return self.cobounds(&selector);
        }
        let corank = coshape.rank().unwrap_or(0);
        if let Shape::Explicit(bounds) = coshape {
            if bounds.iter().flat_map(|x| [&x.lower].into_iter().chain(&x.upper)).all(|x| x.as_constant().is_some()) {
                return self.evaluate_cobounds(bounds);
            }
            self.not_yet_implemented("the cobounds of a host's coarray, where they are not constant");
            return vec![(self.b.i64(1), self.b.i64(1)); corank];
        }
        let length = designator.parts.iter().position(|part| matches!(part, Part::Component(last) if *last == id));
        let parts = designator.parts[..length.map_or(0, |position| position + 1)].to_vec();
        let whole = self.designate(&Designator { base: designator.base.clone(), parts });
        let (address, list) = (self.designated_place(whole).address, self.b.slot(16 * corank as u64, 8));
        let args = [address, list, self.b.i64(corank as i64)];
        self.runtime(&prif::COBOUNDS, &args);
        let mut bound = |position: usize| {
            let entry = self.b.field(list, 8 * position as u64);
            self.b.load(ir::Type::I64, entry)
        };
        (0..corank).map(|codimension| (bound(2 * codimension), bound(2 * codimension + 1))).collect()
    }
}
