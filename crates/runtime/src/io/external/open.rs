//! OPEN and CLOSE.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use abi::io::Specifier;

use super::byte_order::{self, CONVERSIONS};
use super::claim::{self, Claim};
use super::file::File;
use super::table::{self, Held};
use super::{Access, CarriageControl, Connection, Endfile, Permission, Position, Share, Unit, buffers};
use crate::io::error::{Code, Error, Result};
use crate::io::libgfortran;
use crate::io::modes::Modes;
use crate::io::record::{Channel, Record, State};
use crate::io::specifiers::Specifiers;
use crate::system::file::{self, Creation, Rights, identity};
use crate::system::process::os_str;
use crate::system::streams::{Stream, reserve_standard_streams};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Old,
    New,
    Scratch,
    Replace,
    Unknown,
}

/// The value of FILE=. A name that was built for C ends at its null character.
pub fn file_name(specifiers: &Specifiers) -> Option<&Path> {
    Some(Path::new(os_str(specifiers.text(Specifier::File)?.split(|&byte| byte == 0).next()?)))
}

/// What an OPEN statement asks for.
#[derive(Default)]
struct Request<'a> {
    name: Option<&'a Path>,
    status: Option<Status>,
    access: Option<Access>,
    is_formatted: Option<bool>,
    permission: Option<Permission>,
    is_protected: bool,
    share: Option<Share>,
    carriage_control: Option<CarriageControl>,
    record_length: Option<u64>,
    position: Option<Position>,
    is_asynchronous: Option<bool>,
    is_utf8: Option<bool>,
    swaps_bytes: Option<bool>,
    modes: Modes,
    /// One of the specifiers that only a formatted connection may have.
    formatted_only: Option<Specifier>,
}

impl<'a> Request<'a> {
    fn new(specifiers: &'a Specifiers) -> Result<Request<'a>> {
        use Status::{New, Old, Replace, Scratch, Unknown};
        let accesses = [Some(Access::Sequential), Some(Access::Direct), Some(Access::Stream), None];
        let access = specifiers.choice(Specifier::Access, &accesses)?;
        let position = specifiers.choice(Specifier::Position, &[Position::AsIs, Position::Rewind, Position::Append])?;
        // FORM='BINARY' is an unformatted file without record markers.
        let form = specifiers.choice(Specifier::Form, &[Some(true), Some(false), None])?;
        let is_stream = form == Some(None) && access != Some(Some(Access::Direct));
        let permission =
            specifiers.choice(Specifier::Action, &[Permission::Read, Permission::Write, Permission::ReadWrite])?;
        let is_protected = specifiers.has(Specifier::ReadOnly);
        if is_protected && permission.is_some_and(|it| it != Permission::Read) {
            return Code::Conflict.fail("ACTION= contradicts READONLY");
        }
        let controls = [CarriageControl::List, CarriageControl::Fortran, CarriageControl::None];
        if access == Some(None) && position.is_some_and(|position| position != Position::Append) {
            return Code::Conflict.fail("POSITION= contradicts ACCESS='APPEND'");
        }
        let record_length = specifiers.integer(Specifier::Recl);
        if let Some(length @ ..=0) = record_length {
            return Code::BadSpecifier.fail(format!("RECL={length} is not positive"));
        }
        Ok(Request {
            name: file_name(specifiers),
            status: specifiers.choice(Specifier::Status, &[Old, New, Scratch, Replace, Unknown])?,
            access: is_stream.then_some(Access::Stream).or(access.map(|access| access.unwrap_or(Access::Sequential))),
            is_formatted: form.map(|form| form == Some(true)),
            permission: is_protected.then_some(Permission::Read).or(permission),
            is_protected,
            share: specifiers.choice(Specifier::Share, &[Share::DenyNone, Share::DenyAll])?,
            carriage_control: specifiers.choice(Specifier::CarriageControl, &controls)?,
            record_length: record_length.filter(|_| !is_stream).map(|length| length as u64),
            position: if access == Some(None) { Some(Position::Append) } else { position },
            is_asynchronous: specifiers.choice(Specifier::Asynchronous, &[true, false])?,
            is_utf8: specifiers.choice(Specifier::Encoding, &[false, true])?,
            swaps_bytes: specifiers.choice(Specifier::Convert, &CONVERSIONS)?.flatten(),
            modes: Modes::default().with(specifiers)?,
            formatted_only: specifiers.given().find(|it| Modes::SPECIFIERS.contains(it) || *it == Specifier::Encoding),
        })
    }

    fn check(&self, access: Access, is_formatted: bool) -> Result {
        match self.formatted_only {
            Some(specifier) if !is_formatted => {
                Code::Conflict.fail(format!("{}= needs a formatted connection", specifier.keyword()))
            }
            _ if access == Access::Direct && self.position.is_some() => {
                Code::Conflict.fail("POSITION= cannot be given for direct access")
            }
            _ if access == Access::Stream && self.record_length.is_some() => {
                Code::Conflict.fail("RECL= cannot be given for stream access")
            }
            _ => Ok(()),
        }
    }
}

pub fn open(number: Option<i64>, specifiers: &Specifiers) -> Result {
    let request = Request::new(specifiers)?;
    let is_scratch = request.status == Some(Status::Scratch);
    if is_scratch && request.name.is_some() {
        return Code::Conflict.fail("FILE= cannot be given with STATUS='SCRATCH'");
    }
    let mut held = match number {
        Some(number) => table::lock(number)?,
        None if is_scratch || request.name.is_some() => table::lock_unused()?,
        None => return Code::MissingSpecifier.fail("NEWUNIT= needs FILE= or STATUS='SCRATCH'"),
    };
    held.refuse_recursion()?;
    let unit_number = held.number();
    match held.unit() {
        Some(unit) if unit.is_meant_by(&request) => return unit.reopen(&request, specifiers),
        None if number.is_some_and(|number| number < 0) => return Err(negative_unit()),
        _ => {}
    }
    // The old connection lasts until the new one is sure.
    let unit = connect(unit_number, &request).inspect_err(|_| {
        if number.is_none() {
            table::release_unused(unit_number);
        }
    })?;
    specifiers.define_integer(Specifier::NewUnit, unit_number.into());
    held.place().replace(unit).map_or(Ok(()), disconnect)
}

fn negative_unit() -> Error {
    Code::BadUnit.error("a negative unit number must come from NEWUNIT=, and be still open")
}

/// The unit, which is connected to `fort.N` first if it has no file.
#[inline(always)]
pub fn implicitly(held: &mut Held, is_formatted: bool) -> Result<&mut Unit> {
    let number = held.number();
    match held.place() {
        Some(unit) => Ok(unit),
        place => connect_default(place, number, is_formatted),
    }
}

#[cold]
fn connect_default(place: &mut Option<Unit>, number: i32, is_formatted: bool) -> Result<&mut Unit> {
    if let Some(unit) = libgfortran::adopt(number)? {
        return Ok(place.insert(unit));
    }
    if number < 0 {
        return Err(negative_unit());
    }
    Ok(place.insert(connect(number, &Request { is_formatted: Some(is_formatted), ..Request::default() })?))
}

fn connect(number: i32, request: &Request<'_>) -> Result<Unit> {
    connect_with(number, request, || match request.status.unwrap_or(Status::Unknown) {
        Status::Scratch => Ok((scratch_file()?, None, request.permission.unwrap_or(Permission::ReadWrite), None)),
        status => {
            let name = request.name.map_or_else(|| format!("fort.{number}").into(), Path::to_owned);
            let (file, permission, claim) = named_file(number, &name, status, request.permission)
                .map_err(|error| error.context(format_args!("cannot open '{}'", name.display())))?;
            Ok((file, Some(name), permission, Some(claim)))
        }
    })
}

/// Where another runtime has left a file.
#[derive(Clone, Copy)]
pub enum LeftAt {
    /// The offset says all.
    Offset,
    AfterEndfile,
    /// In a record that non-advancing output has not ended.
    WithinOutput,
}

/// A unit for a file that another runtime has opened as the specifiers say, and has used up to `offset`.
pub fn continue_with(
    number: i32,
    handle: file::Handle,
    offset: i64,
    left_at: LeftAt,
    specifiers: &Specifiers,
) -> Result<Unit> {
    let request = Request { formatted_only: None, ..Request::new(specifiers)? };
    let permission = request.permission.unwrap_or(Permission::ReadWrite);
    let claim = request.name.and(handle.metadata().ok()).map(|it| Claim::new(identity(&it), number, permission));
    let name = request.name.map(Path::to_owned);
    let mut unit = connect_with(number, &request, || Ok((File::new(handle), name, permission, claim)))?;
    if let (true, Ok(offset)) = (unit.medium.file.is_seekable(), u64::try_from(offset)) {
        unit.medium.file.seek(offset)?;
        unit.medium.next_record = 1 + unit.medium.record_length.map_or(0, |length| offset / length);
    }
    match left_at {
        LeftAt::AfterEndfile if unit.medium.access == Access::Sequential => unit.medium.endfile = super::Endfile::After,
        LeftAt::WithinOutput => unit.record.reset(State::Writing),
        LeftAt::AfterEndfile | LeftAt::Offset => {}
    }
    Ok(unit)
}

/// A file, its name, what may be done to it, and the claim on it.
type Opened = (File, Option<PathBuf>, Permission, Option<Claim>);

/// The file is opened only when the request is known to be sound.
fn connect_with(number: i32, request: &Request<'_>, open: impl FnOnce() -> Result<Opened>) -> Result<Unit> {
    let access = request.access.unwrap_or(Access::Sequential);
    let is_formatted = request.is_formatted.unwrap_or(access == Access::Sequential);
    request.check(access, is_formatted)?;
    if access == Access::Direct && request.record_length.is_none() {
        return Code::MissingSpecifier.fail("direct access needs RECL=");
    }
    let swaps_bytes = match byte_order::swaps_bytes(number, request.swaps_bytes) {
        Err(_) if is_formatted => false,
        outcome => outcome?,
    };
    reserve_standard_streams();
    let (file, name, permission, claim) = open()?;
    if let Some(share) = request.share {
        file.lock(share == Share::DenyAll).map_err(|error| error.context("cannot lock the file"))?;
    }
    let mut medium = Connection {
        is_protected: request.is_protected,
        share: request.share,
        carriage_control: request.carriage_control.unwrap_or(CarriageControl::List),
        access,
        is_formatted,
        record_length: request.record_length,
        is_asynchronous: request.is_asynchronous.unwrap_or(false),
        is_utf8: request.is_utf8.unwrap_or(false),
        swaps_bytes,
        claim,
        modes: request.modes,
        opened_at: request.position.or(Some(Position::AsIs)),
        ..Connection::new(number, file, name, permission)
    };
    if request.position == Some(Position::Append) {
        medium.move_to_end()?;
        medium.inspect_last_line();
    }
    let limit = request.record_length.map_or(Record::UNLIMITED, |length| length as usize);
    let mut record = Record::new(Vec::new(), limit, medium.is_utf8);
    record.has_fixed_length = access == Access::Direct;
    Ok(Channel { record, medium })
}

fn scratch_file() -> Result<File> {
    let folder = file::temp_dir();
    let handle = file::open_nameless(&folder).map_err(|error| {
        Error::from(error).context(format_args!("cannot make a scratch file in '{}'", folder.display()))
    })?;
    Ok(File::new(handle))
}

/// Nothing is truncated until all that could fail has been done.
fn named_file(unit: i32, name: &Path, status: Status, wanted: Option<Permission>) -> Result<(File, Permission, Claim)> {
    let attempt = |permission| {
        let rights = Rights {
            read: permission != Permission::Write,
            write: permission != Permission::Read || status == Status::Replace,
            execute: false,
        };
        let creation = match status {
            Status::New => Creation::Always,
            Status::Replace | Status::Unknown if rights.write => Creation::IfMissing,
            _ => Creation::Never,
        };
        file::open(name, rights, creation).map(|(handle, metadata)| (handle, metadata, permission))
    };
    let is_refusal = |error: &std::io::Error| {
        matches!(
            error.kind(),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ExecutableFileBusy
        )
    };
    let (handle, metadata, permission) = match wanted {
        Some(permission) => attempt(permission)?,
        None => attempt(Permission::ReadWrite).or_else(|error| match is_refusal(&error) {
            true => attempt(Permission::Read).or_else(|_| attempt(Permission::Write)),
            false => Err(error),
        })?,
    };
    let file = identity(&metadata);
    let mut claim = Claim::new(file, unit, permission);
    // Opening it anew would start another position in a file to which output is redirected, and overwrite that.
    if let Some(stream) = Stream::named(name) {
        return Ok((File::standard(stream), permission, claim));
    }
    // Another unit may have the file, as in both gfortran and flang. What it has written comes first.
    claim::writers(file).into_iter().for_each(buffers::flush);
    if status == Status::Replace && metadata.is_file() {
        handle.set_len(0)?;
        claim.note_change();
    }
    Ok((File::new(handle), permission, claim))
}

impl Connection {
    pub(super) fn move_to_end(&mut self) -> Result {
        self.endfile = Endfile::Before;
        let size = self.file.size()?;
        if self.file.is_seekable() { self.file.seek(size) } else { Ok(()) }
    }
}

impl Unit {
    /// Whether an OPEN statement is about the file that is connected already.
    fn is_meant_by(&self, request: &Request<'_>) -> bool {
        let Some(name) = request.name else {
            return request.status != Some(Status::Scratch) || self.medium.name.is_none();
        };
        match (file::metadata(name), self.medium.file.metadata()) {
            (Ok(named), Ok(connected)) => identity(&named) == identity(&connected),
            _ => false,
        }
    }

    /// Only the changeable modes may differ (F2018 12.5.6.1).
    fn reopen(&mut self, request: &Request<'_>, specifiers: &Specifiers) -> Result {
        fn differs<T: PartialEq>(wanted: Option<T>, actual: T) -> bool {
            wanted.is_some_and(|wanted| wanted != actual)
        }
        let connection = &mut self.medium;
        // The program did not choose how the standard streams are connected, so it may say now.
        if connection.file.is_standard() && self.record.state == State::Between {
            connection.access = request.access.filter(|&it| it != Access::Direct).unwrap_or(connection.access);
            connection.is_formatted = request.is_formatted.unwrap_or(connection.is_formatted);
            connection.record_length = request.record_length.or(connection.record_length);
            self.record.limit = connection.record_length.map_or(Record::UNLIMITED, |length| length as usize);
        }
        let changes = [
            (Specifier::Access, differs(request.access, connection.access)),
            (Specifier::Form, differs(request.is_formatted, connection.is_formatted)),
            (Specifier::Action, differs(request.permission, connection.permission)),
            (Specifier::Recl, differs(request.record_length.map(Some), connection.record_length)),
            (Specifier::Status, matches!(request.status, Some(Status::New | Status::Replace))),
        ];
        if let Some((specifier, _)) = changes.iter().find(|(_, is_changed)| *is_changed) {
            return Code::Conflict.fail(format!("{}= cannot change while the file is connected", specifier.keyword()));
        }
        request.check(connection.access, connection.is_formatted)?;
        if !connection.is_formatted && (request.swaps_bytes.is_some() || connection.file.is_standard()) {
            connection.swaps_bytes = byte_order::swaps_bytes(connection.number, request.swaps_bytes)?;
        }
        connection.modes = connection.modes.with(specifiers)?;
        connection.carriage_control = request.carriage_control.unwrap_or(connection.carriage_control);
        connection.is_utf8 = request.is_utf8.unwrap_or(connection.is_utf8);
        self.record.is_unicode = connection.is_utf8;
        connection.forget_long_line();
        match request.position {
            Some(Position::Rewind) => self.rewind(),
            Some(Position::Append) => {
                self.finish_record()?;
                self.medium.opened_at = request.position;
                self.medium.move_to_end()?;
                self.medium.inspect_last_line();
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

fn disconnect(mut unit: Unit) -> Result {
    let finished = unit.finish_record();
    drop(unit.medium.claim);
    finished.and(unit.medium.file.close())
}

pub fn close(number: i64, specifiers: &Specifiers) -> Result {
    let deletes = specifiers.choice(Specifier::Status, &[false, true])?;
    let Some(mut held) = table::lock_existing(number) else { return Ok(()) };
    held.refuse_recursion()?;
    let Some(unit) = held.place().take() else { return Ok(()) };
    if !libgfortran::release(held.number()) && number < 0 {
        table::release_unused(held.number());
    }
    let (is_scratch, is_protected) = (unit.medium.name.is_none(), unit.medium.is_protected);
    let doomed: Option<PathBuf> = unit.medium.name.clone().filter(|_| {
        deletes == Some(true) && !is_protected && unit.medium.file.is_seekable() && !unit.medium.file.is_standard()
    });
    let closed = disconnect(unit);
    let unshared = libgfortran::refuse_shared_unit(held.number());
    match doomed {
        Some(name) => file::remove_file(&name)
            .map_err(|error| Error::from(error).context(format_args!("cannot delete '{}'", name.display())))
            .and(unshared),
        None if is_scratch && deletes == Some(false) => Code::BadSpecifier.fail("a scratch file cannot be kept"),
        None => closed.and(unshared),
    }
}
