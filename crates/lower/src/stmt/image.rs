//! Image control statements.

use abi::images as prif;
use ir::{Comparison, Value};
use tree::{Expr, ImageControl, ImageControlKind, Status};

use super::Statements;

impl Statements<'_> {
    pub fn image_control(&mut self, ImageControl { kind, status }: &ImageControl) {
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
            ImageControlKind::Lock { variable, acquired } => {
                let code = self.lock(variable, acquired.as_ref(), status);
                return self.image_status(status, code, "the lock variable is already locked");
            }
            ImageControlKind::Unlock(variable) => {
                let (image, variable) = self.image_and_place(variable);
                (prif::UNLOCK, vec![image, variable.address], "the lock variable is not locked")
            }
            ImageControlKind::EventPost(event) => {
                let (image, event) = self.image_and_place(event);
                (prif::EVENT_POST, vec![image, event.address], "EVENT POST failed")
            }
            ImageControlKind::EventWait { variable, until_count } => {
                let args = vec![self.place(variable).address, self.number_or_default(until_count.as_ref(), one)];
                (prif::EVENT_WAIT, args, "the wait would never end, since there is no other image")
            }
            ImageControlKind::FormTeam { number, team, new_index } => {
                let args =
                    vec![self.index(number), self.place(team).address, self.number_or_default(new_index.as_ref(), one)];
                (prif::FORM_TEAM, args, "FORM TEAM needs a positive team number, and a NEW_INDEX= within the team")
            }
            ImageControlKind::ChangeTeam { team, coarrays } => {
                coarrays.iter().for_each(|&coarray| self.fix_cobounds(coarray));
                (prif::CHANGE_TEAM, vec![self.team(Some(team))], "the current team did not form the team to change to")
            }
            ImageControlKind::EndTeam => (prif::END_TEAM, vec![], "END TEAM failed"),
        };
        let code = self.runtime_value(&function, &args);
        self.image_status(status, code, failure);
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
        let is_taken = self.b.compare_int(Comparison::Eq, code, prif::stat::LOCKED.into());
        let success = self.b.i32(0);
        self.b.select(is_taken, success, code)
    }
}
