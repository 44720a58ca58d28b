//! Image control statements.

use abi::images as prif;
use ir::Value;
use tree::{Expr, ImageControl, ImageControlKind, Status};

use super::Statements;

impl Statements<'_> {
    pub fn image_control(&mut self, ImageControl { kind, status }: &ImageControl) {
        let (function, args, statement) = match kind {
            ImageControlKind::SyncAll => (prif::SYNC_ALL, vec![], "SYNC ALL"),
            ImageControlKind::SyncMemory => (prif::SYNC_MEMORY, vec![], "SYNC MEMORY"),
            ImageControlKind::SyncImages(images) => {
                let images = images.as_ref().map(|images| self.place(images));
                let descriptor = images.map(|images| self.descriptor(&images)).unwrap_or_else(|| self.b.null());
                (prif::SYNC_IMAGES, vec![descriptor], "SYNC IMAGES")
            }
            ImageControlKind::SyncTeam(team) => (prif::SYNC_TEAM, vec![self.team(Some(team))], "SYNC TEAM"),
            ImageControlKind::Lock { variable, acquired } => {
                let code = self.lock(variable, acquired.as_ref(), status);
                return self.image_status(status, code, "LOCK");
            }
            ImageControlKind::Unlock(variable) => {
                let (image, variable) = self.image_and_place(variable);
                (prif::UNLOCK, vec![image, variable.address], "UNLOCK")
            }
            ImageControlKind::EventPost(event) => {
                let (image, event) = self.image_and_place(event);
                (prif::EVENT_POST, vec![image, event.address], "EVENT POST")
            }
            ImageControlKind::EventWait { variable, until_count } => {
                let one = self.b.i64(1);
                let args = vec![self.place(variable).address, self.number_or_default(until_count.as_ref(), one)];
                let is_event = self.program.is_intrinsic_module_type(variable.ty, "event_type");
                (prif::EVENT_WAIT, args, if is_event { "EVENT WAIT" } else { "NOTIFY WAIT" })
            }
            ImageControlKind::FormTeam { number, team, new_index } => {
                let none = self.b.i64(prif::NO_INDEX);
                let args = vec![
                    self.index(number),
                    self.place(team).address,
                    self.number_or_default(new_index.as_ref(), none),
                ];
                (prif::FORM_TEAM, args, "FORM TEAM")
            }
            ImageControlKind::ChangeTeam { team, coarrays } => {
                coarrays.iter().for_each(|&coarray| self.fix_cobounds(coarray));
                (prif::CHANGE_TEAM, vec![self.team(Some(team))], "CHANGE TEAM")
            }
            ImageControlKind::EndTeam => (prif::END_TEAM, vec![], "END TEAM"),
            ImageControlKind::FailImage => {
                let place = self.source_place();
                self.runtime(&prif::FAIL_IMAGE, &[place]);
                return;
            }
        };
        let code = self.runtime_value(&function, &args);
        self.image_status(status, code, statement);
    }

    /// Gives the value for STAT=.
    fn lock(&mut self, variable: &Expr, acquired: Option<&Expr>, status: &Status) -> Value {
        let (image, variable) = self.image_and_place(variable);
        let answer = if acquired.is_some() { self.b.slot(4, 4) } else { self.b.null() };
        let code = self.runtime_value(&prif::LOCK, &[image, variable.address, answer]);
        let Some(acquired) = acquired else { return code };
        let acquired = self.place(acquired);
        let answer = self.b.load(ir::Type::I32, answer);
        let answer = self.b.is_nonzero(answer);
        self.store(&acquired, answer);
        if status.stat.is_some() {
            return code;
        }
        // Without STAT=, ACQUIRED_LOCK= is how the program learns that the lock is taken.
        let is_taken = self.b.compare_int(ir::Comparison::Eq, code, prif::stat::LOCKED.into());
        let success = self.b.i32(0);
        self.b.select(is_taken, success, code)
    }

    /// Keeps other images out of a CRITICAL construct until the end of the innermost cleanup scope.
    pub fn begin_critical(&mut self, status: &Status) {
        let guard = self.new_guard();
        let guard = self.b.symbol(guard);
        let code = self.runtime_value(&prif::CRITICAL, &[guard]);
        self.image_status(status, code, "CRITICAL");
        self.defer(move |lower| _ = lower.runtime(&prif::END_CRITICAL, &[guard]));
    }
}
