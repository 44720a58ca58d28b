//! One input/output statement, from its first specifier to its IOSTAT=.

use std::ffi::c_char;
use std::ptr::NonNull;

use abi::io::{Action, ERROR_UNIT, IOSTAT_END, IOSTAT_EOR, OUTPUT_UNIT, Specifier, flags};

use super::error::{Code, Error, Result};
use super::external::table::{self, Held};
use super::external::{inquire, open, position};
use super::internal::{self, InternalFile};
use super::item::Item;
use super::modes::Modes;
use super::record::{Channel, State};
use super::specifiers::Specifiers;
use super::transfer::{Destination, Formatting, Transfer};
use super::{defined, libgfortran, namelist};
use crate::program::stop::{fail, optional_c_string};
use crate::received::Receiver;

/// It stays at one address, since its transfer points to its internal file.
pub struct Statement {
    action: Action,
    flags: i32,
    number: i64,
    format: Option<&'static [u8]>,
    /// A C string, which is measured only for a message.
    place: *const c_char,
    pub specifiers: Specifiers,
    pub internal: Option<Channel<InternalFile>>,
    /// It takes the message in place of the variable of IOMSG=.
    pub message: Option<Receiver>,
    pub group: Option<Box<namelist::Group>>,
    /// The unit is locked no sooner than it is needed, so that a function in the first item is free to use it.
    held: Option<Held>,
    transfer: Option<Transfer>,
    /// For IOLENGTH=.
    length: usize,
    error: Option<Error>,
}

impl Statement {
    /// # Safety
    /// `place` is null or a C string that is never freed.
    #[inline(always)]
    pub unsafe fn new(flags: i32, number: i64, format: Option<&'static [u8]>, place: *const c_char) -> Statement {
        let action = Action::ALL[(flags & flags::ACTION) as usize];
        Statement {
            action,
            flags,
            number,
            format,
            place,
            specifiers: Specifiers::new(action),
            internal: None,
            message: None,
            group: None,
            held: None,
            transfer: None,
            length: 0,
            error: None,
        }
    }

    pub fn is_input(&self) -> bool {
        self.action == Action::Read
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// # Safety
    /// As for [`Transfer::items`].
    #[inline]
    pub unsafe fn items(&mut self, first: Item, count: usize) {
        if self.action == Action::Inquire {
            self.length += first.bytes * count;
        } else {
            // SAFETY: the caller's promise.
            self.with_transfer(|transfer| unsafe { transfer.items(first, count) });
        }
    }

    /// Does a step of the data transfer, unless a condition has occurred.
    #[inline]
    pub fn with_transfer<T>(&mut self, step: impl FnOnce(&mut Transfer) -> Result<T>) -> Option<T> {
        if self.transfer.is_none()
            && self.error.is_none()
            && let Err(error) = self.start_transfer()
        {
            self.signal(error);
        }
        let transfer = self.transfer.as_mut().filter(|_| self.error.is_none())?;
        step(transfer).map_err(|error| self.signal(error)).ok()
    }

    fn start_transfer(&mut self) -> Result {
        let is_input = self.is_input();
        let formatting = match self.format {
            Some(text) => Formatting::Explicit(text),
            None if self.flags & flags::LIST_DIRECTED != 0 => Formatting::ListDirected,
            None => Formatting::Unformatted,
        };
        let is_formatted = !matches!(formatting, Formatting::Unformatted);
        let (destination, modes, is_child) = self.find_file(is_input, is_formatted)?;
        // It is built where it stays, since moving it costs as much as a small transfer.
        let transfer = self.transfer.insert(Transfer::new(destination, modes, is_input, is_child));
        if self.flags & flags::DEFAULT_INTEGER_8 != 0 {
            transfer.integer_kind = 8;
        }
        let outcome = transfer.set_formatting(formatting, &self.specifiers).and_then(|()| {
            if let Some(unit) = self.held.as_mut().and_then(Held::unit) {
                unit.start_transfer(is_input, is_formatted, &self.specifiers)?;
            }
            transfer.start()
        });
        if outcome.is_err() {
            self.transfer = None;
        }
        outcome
    }

    /// The file, the modes to start from, and whether this is a child statement.
    #[inline(always)]
    fn find_file(&mut self, is_input: bool, is_formatted: bool) -> Result<(Destination, Modes, bool)> {
        if let Some(file) = &mut self.internal {
            return Ok((Destination::Internal(NonNull::from(file)), Modes::default(), false));
        }
        if let Some(parent) = defined::parent_of(self.number) {
            if (parent.is_input, parent.is_formatted) != (is_input, is_formatted) {
                return Code::Conflict.fail("a child data transfer must have the direction and form of its parent");
            }
            if self.specifiers.has_any(&[Specifier::Rec, Specifier::Pos]) {
                return Code::Conflict.fail("a child data transfer cannot have REC= or POS=");
            }
            return Ok((parent.destination, parent.modes, true));
        }
        libgfortran::refuse_child(self.number);
        let held = self.held.insert(table::lock(self.number)?);
        // A function that prints while its result is being printed is a common way to debug.
        let is_printing = matches!(self.number as i32, OUTPUT_UNIT | ERROR_UNIT)
            && !is_input
            && held.unit().is_some_and(|unit| unit.medium.file.is_standard() && unit.record.state != State::Reading);
        if !is_printing {
            held.refuse_recursion()?;
        }
        let unit = open::implicitly(held, is_formatted)?;
        let modes = unit.medium.modes;
        Ok((Destination::External(NonNull::from(unit)), modes, false))
    }

    /// Notes a condition, or ends the program if the statement does not handle it.
    #[cold]
    fn signal(&mut self, error: Error) {
        let label = match error.iostat() {
            IOSTAT_END if self.action != Action::Write => flags::HAS_END,
            IOSTAT_EOR if self.action != Action::Write => flags::HAS_EOR,
            _ => flags::HAS_ERR,
        };
        if self.flags & label == 0 && !self.specifiers.has(Specifier::IoStat) {
            // SAFETY: the promise made to `new`.
            let (subject, place) = (self.subject(), unsafe { optional_c_string(self.place) });
            fail(place, format_args!("{}{subject}: {}", self.action.keyword(), error.message()));
        }
        self.error = Some(error);
    }

    /// The unit and the file, for a message.
    fn subject(&mut self) -> String {
        if self.internal.is_some() || self.number == defined::INTERNAL_UNIT.into() {
            return " on an internal file".to_owned();
        }
        if self.flags & flags::NO_UNIT != 0 {
            return String::new();
        }
        let mut held = self.held.take().or_else(|| table::lock_existing(self.number));
        match held.as_mut().and_then(Held::unit) {
            Some(unit) if self.action != Action::Open => {
                format!(" on unit {} ({})", self.number, unit.medium.description())
            }
            _ => format!(" on unit {}", self.number),
        }
    }

    /// Gives the value for IOSTAT=.
    pub fn end(&mut self) -> i32 {
        let unit = (self.flags & flags::NO_UNIT == 0).then_some(self.number);
        let is_transfer = matches!(self.action, Action::Read | Action::Write);
        let names_file = matches!(self.action, Action::Open | Action::Inquire) && libgfortran::is_loaded();
        let by_name = names_file.then(|| libgfortran::unit_of(open::file_name(&self.specifiers)?)).flatten();
        let adoption =
            unit.filter(|_| !is_transfer).into_iter().chain(by_name.map(i64::from)).try_for_each(table::adopt);
        let outcome = match self.action {
            _ if adoption.is_err() => adoption,
            Action::Read | Action::Write => self.end_transfer(),
            Action::Inquire if self.specifiers.has(Specifier::IoLength) => {
                self.specifiers.define_integer(Specifier::IoLength, self.length as i64);
                Ok(())
            }
            Action::Inquire => inquire::inquire(unit, &self.specifiers),
            Action::Open => open::open(unit, &self.specifiers),
            Action::Close => open::close(self.number, &self.specifiers),
            action => position::execute(action, self.number, &self.specifiers),
        };
        if let Err(error) = outcome {
            self.signal(error);
        }
        let iostat = self.error.as_ref().map_or(0, Error::iostat);
        self.specifiers.define_integer(Specifier::IoStat, iostat.into());
        if let Some(error) = &self.error {
            match self.message {
                Some(receiver) => receiver.set_text(error.message().as_bytes()),
                None => self.specifiers.define_text(Specifier::IoMsg, error.message().as_bytes()),
            }
        }
        iostat
    }

    fn end_transfer(&mut self) -> Result {
        self.with_transfer(|_| Ok(()));
        let outcome = self.error.take().map_or(Ok(()), Err);
        if self.specifiers.has(Specifier::Size) {
            let size = self.transfer.as_mut().map_or(0, Transfer::characters_read);
            self.specifiers.define_integer(Specifier::Size, size as i64);
        }
        // An asynchronous transfer is complete already, so one identifier serves for all.
        self.specifiers.define_integer(Specifier::Id, 1);
        let outcome = match &mut self.transfer {
            Some(transfer) => transfer.finish(outcome),
            None => outcome,
        };
        if let Some(file) = &mut self.internal {
            internal::recycle(&mut file.record);
        }
        outcome
    }
}
