//! A data transfer in progress (F2018 12.6.4).

use std::ptr::NonNull;

use abi::io::{IOSTAT_EOR, Specifier};

use super::defined::{INTERNAL_UNIT, Procedure};
use super::error::{Code, Result};
use super::external::Unit;
use super::format_control::{self, FormatControl};
use super::internal::InternalFile;
use super::item::Item;
use super::list::{ListInput, ListOutput};
use super::modes::Modes;
use super::namelist::{self, Group};
use super::record::{Channel, State};
use super::specifiers::Specifiers;

/// The file, which a statement shares with its child statements. The outermost one keeps it alive and locked.
#[derive(Clone, Copy)]
pub enum Destination {
    External(NonNull<Unit>),
    Internal(NonNull<Channel<InternalFile>>),
}

impl Destination {
    pub fn number(self) -> i32 {
        match self {
            // SAFETY: see the type.
            Destination::External(unit) => unsafe { unit.as_ref() }.medium.number,
            Destination::Internal(_) => INTERNAL_UNIT,
        }
    }
}

pub enum Formatting<'a> {
    Unformatted,
    Explicit(&'a [u8]),
    ListDirected,
}

enum Editing {
    Unformatted,
    Explicit(FormatControl),
    ListInput(ListInput),
    ListOutput(ListOutput),
}

pub struct Transfer {
    pub destination: Destination,
    pub modes: Modes,
    pub is_input: bool,
    /// The kind of default integers, for the arguments of defined input/output procedures.
    pub integer_kind: u8,
    is_child: bool,
    read_before: usize,
    editing: Editing,
}

impl Transfer {
    /// An unformatted transfer. The file is not touched until [`Transfer::start`].
    #[inline(always)]
    pub fn new(destination: Destination, modes: Modes, is_input: bool, is_child: bool) -> Transfer {
        Transfer {
            destination,
            modes,
            is_input,
            integer_kind: 4,
            is_child,
            read_before: 0,
            editing: Editing::Unformatted,
        }
    }

    #[inline(always)]
    pub fn set_formatting(&mut self, formatting: Formatting<'_>, specifiers: &Specifiers) -> Result {
        match formatting {
            Formatting::Unformatted => return Ok(()),
            Formatting::Explicit(text) => {
                let is_advancing = specifiers.choice(Specifier::Advance, &[true, false])?.unwrap_or(true);
                let format = format_control::parse(text)?;
                self.editing =
                    Editing::Explicit(FormatControl::new(format, self.is_input, is_advancing && !self.is_child));
            }
            Formatting::ListDirected if self.is_input => self.editing = Editing::ListInput(ListInput::default()),
            Formatting::ListDirected => self.editing = Editing::ListOutput(ListOutput::default()),
        }
        self.modes.scale = 0;
        if specifiers.has_any(&Modes::SPECIFIERS) {
            self.modes = self.modes.with(specifiers)?;
        }
        Ok(())
    }

    #[inline]
    pub fn start(&mut self) -> Result {
        if matches!(self.editing, Editing::Unformatted) {
            return Ok(());
        }
        let is_child = self.is_child;
        let is_input = self.is_input;
        let (channel, _, editing) = self.parts();
        let record = match editing {
            _ if !is_input => &mut channel.record,
            Editing::Explicit(control) => channel.load_next(control.wanted(&channel.record, 0))?,
            _ => channel.load_for_list()?,
        };
        if !is_input {
            record.state = State::Writing;
        }
        if !is_child {
            record.left_tab_limit = record.position;
        }
        self.read_before = record.characters_read;
        if is_child && let (channel, _, Editing::ListInput(list)) = self.parts() {
            list.take_shared(&mut channel.record);
        }
        Ok(())
    }

    #[inline]
    pub fn channel(&mut self) -> &mut Channel {
        self.parts().0
    }

    #[inline]
    fn parts(&mut self) -> (&mut Channel, &mut Modes, &mut Editing) {
        // SAFETY: the file is alive. A child statement runs only within `Procedure::call`, which borrows `self` anew.
        let channel: &mut Channel = unsafe {
            match self.destination {
                Destination::External(mut unit) => unit.as_mut(),
                Destination::Internal(mut file) => file.as_mut(),
            }
        };
        (channel, &mut self.modes, &mut self.editing)
    }

    fn unit(&mut self) -> Option<&mut Unit> {
        match self.destination {
            // SAFETY: as in `parts`.
            Destination::External(mut unit) => Some(unsafe { unit.as_mut() }),
            Destination::Internal(_) => None,
        }
    }

    /// Transfers `count` items that follow each other in memory.
    ///
    /// # Safety
    /// All of them are as valid as the first.
    #[inline]
    pub unsafe fn items(&mut self, first: Item, count: usize) -> Result {
        // SAFETY: the caller's promise.
        let mut items = (0..count).map(|index| unsafe { first.at(first.address().wrapping_add(index * first.bytes)) });
        let is_input = self.is_input;
        match self.parts() {
            (channel, modes, Editing::Explicit(control)) => {
                channel.record.protect_from(first.address(), first.bytes * count);
                items.try_for_each(|it| control.transfer(channel, modes, it))
            }
            (channel, modes, Editing::ListOutput(list)) => items.try_for_each(|item| list.write(channel, modes, item)),
            (channel, modes, Editing::ListInput(list)) => {
                channel.record.protect_from(first.address(), first.bytes * count);
                items
                    .try_for_each(|item| list.read(channel, modes, item))
                    .map_err(|error| error.context(format_args!("item {} of the list", list.items)))
            }
            (_, _, Editing::Unformatted) => match self.unit() {
                Some(unit) => {
                    let mut block = first;
                    block.bytes *= count;
                    unit.medium.transfer_unformatted(block, first.bytes, is_input)
                }
                None => Code::Conflict.fail("an internal file cannot be unformatted"),
            },
        }
    }

    pub fn replace_format(&mut self, text: &[u8], values: &[i64]) -> Result {
        if let Editing::Explicit(control) = &mut self.editing {
            control.replace(format_control::parse_with_values(text, values)?);
        }
        Ok(())
    }

    pub fn wants_defined(&mut self) -> Result<bool> {
        match self.parts() {
            (channel, modes, Editing::Explicit(control)) => control.wants_defined(channel, modes),
            _ => Ok(true),
        }
    }

    pub fn defined(&mut self, procedure: Procedure, argument: *mut u8) -> Result {
        match self.parts() {
            (_, _, Editing::Unformatted) => procedure.call(self, argument, None),
            (channel, modes, Editing::Explicit(control)) => {
                let (iotype, values) = control.defined(channel, modes)?;
                procedure.call(self, argument, Some((&iotype, &values)))
            }
            (channel, _, Editing::ListOutput(list)) => {
                list.before_defined(channel)?;
                procedure.call(self, argument, Some((b"LISTDIRECTED", &[])))
            }
            (channel, modes, Editing::ListInput(list)) => {
                if !list.before_defined(channel, modes)? {
                    return Ok(());
                }
                list.share(&mut channel.record);
                let outcome = procedure.call(self, argument, Some((b"LISTDIRECTED", &[])));
                if let (channel, _, Editing::ListInput(list)) = self.parts() {
                    list.take_shared(&mut channel.record);
                }
                outcome
            }
        }
    }

    /// Reads a namelist group, which has separators of its own.
    pub fn read_namelist(&mut self, name: &str, group: &Group) -> Result {
        let outcome = namelist::read(self, name, group);
        if let (_, _, Editing::ListInput(list)) = self.parts() {
            list.needs_separator = true;
        }
        outcome
    }

    /// For SIZE=.
    pub fn characters_read(&mut self) -> usize {
        self.channel().record.characters_read.wrapping_sub(self.read_before)
    }

    /// Ends format control and positions the file, after the items have been transferred with this `outcome`.
    pub fn finish(&mut self, mut outcome: Result) -> Result {
        let mut is_advancing = true;
        if let (channel, modes, Editing::Explicit(control)) = self.parts() {
            outcome = outcome.and_then(|()| control.finish(channel, modes));
            is_advancing = control.is_advancing;
        }
        if self.is_child {
            self.end_child();
            return outcome;
        }
        let is_input = self.is_input;
        let positioned = if matches!(self.editing, Editing::Unformatted) {
            self.unit().map_or(Ok(()), |unit| unit.medium.end_unformatted(is_input))
        } else if is_input {
            self.end_input(is_advancing, &outcome)
        } else {
            match self.unit() {
                Some(unit) if !is_advancing && outcome.is_ok() => unit.store_partial_record(),
                _ => self.channel().end_record(),
            }
        };
        let flushed = self.unit().filter(|_| !is_input).map_or(Ok(()), |unit| unit.medium.file.end_statement());
        outcome.and(positioned).and(flushed)
    }

    /// Lets the parent and later child statements know whether a separator, a repeated value or nothing more is due.
    fn end_child(&mut self) {
        let has_read = self.characters_read() > 0;
        match self.parts() {
            (channel, _, Editing::ListInput(list)) => list.share(&mut channel.record),
            (channel, modes, Editing::Explicit(_)) if has_read => {
                if let Some(mut list) = channel.record.shared_list.take() {
                    list.note_other_input(&channel.record, modes);
                    channel.record.shared_list = Some(list);
                }
            }
            _ => {}
        }
    }

    fn end_input(&mut self, is_advancing: bool, outcome: &Result) -> Result {
        let is_external = self.unit().is_some();
        let channel = self.channel();
        channel.record.shared_list = None;
        match outcome {
            // A final tab may have moved beyond what is loaded.
            Ok(()) if !is_advancing && channel.record.is_partial => _ = channel.load_next(0)?,
            Ok(()) if !is_advancing => {}
            // A final slash has moved to a record that the statement then skips.
            Ok(()) if is_external => channel.skip_record()?,
            Err(error) if !is_advancing && error.iostat() != IOSTAT_EOR => {}
            _ if channel.record.is_partial => channel.skip_record()?,
            _ => channel.record.reset(State::Between),
        }
        Ok(())
    }
}
