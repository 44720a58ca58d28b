//! A file with one buffer for reading and writing.

use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::mem::ManuallyDrop;
use std::ops::Range;

use crate::io::error::{Code, Result};
use crate::io::libgfortran;
use crate::program::deferral::obey_pending_signal;
use crate::system::file::{self, Handle, Metadata};
use crate::system::streams::{self, Stream};

const CAPACITY: usize = 128 << 10;
/// Reading ahead starts with this much after each jump, so that random access does not pay for whole buffers.
const LEAST_READ: usize = 4 << 10;

pub struct File {
    handle: ManuallyDrop<Handle>,
    /// One of the three standard streams, which stays open.
    is_standard: bool,
    is_seekable: bool,
    /// Someone may be watching, so each statement's output is written at once.
    is_eager: bool,
    /// It is standard output, and libgfortran may hold lines that come first.
    follows_libgfortran: bool,
    has_written: bool,
    /// The program is ending within a statement, and nothing more of that may reach the file.
    is_abandoned: bool,
    /// A piece of the file, from the offset `start` on.
    buffer: Vec<u8>,
    start: u64,
    cursor: usize,
    /// The part of the buffer that the file does not have yet.
    dirty: Range<usize>,
    read_ahead: usize,
    system_offset: u64,
    /// As far as this connection knows, with what is buffered.
    size: u64,
}

impl File {
    pub fn new(handle: Handle) -> File {
        File::borrowing(ManuallyDrop::new(handle))
    }

    fn borrowing(handle: ManuallyDrop<Handle>) -> File {
        let metadata = handle.metadata().ok();
        let is_seekable = metadata.as_ref().is_some_and(file::has_positions);
        File {
            handle,
            is_standard: false,
            is_seekable,
            is_eager: !is_seekable,
            follows_libgfortran: false,
            has_written: false,
            is_abandoned: false,
            buffer: Vec::new(),
            start: 0,
            cursor: 0,
            dirty: 0..0,
            read_ahead: LEAST_READ,
            system_offset: 0,
            size: metadata.filter(|it| it.is_file()).map_or(0, |it| it.len()),
        }
    }

    pub fn standard(stream: Stream) -> File {
        let mut file = File::borrowing(stream.handle());
        file.is_standard = true;
        file.follows_libgfortran = stream == Stream::Output && libgfortran::prints_unseen();
        file.is_eager |= stream == Stream::Error || file.follows_libgfortran;
        if stream != Stream::Input {
            // Other processes may write to the same file, so it is never repositioned or truncated.
            (file.is_seekable, file.size) = (false, 0);
        } else if file.is_seekable {
            file.start = file.handle.stream_position().unwrap_or(0);
            file.system_offset = file.start;
        }
        file
    }

    /// Fails if another connection has a lock that excludes this one. It lasts until the file is closed.
    pub fn lock(&self, is_exclusive: bool) -> Result {
        let outcome = if is_exclusive { self.handle.try_lock() } else { self.handle.try_lock_shared() };
        Ok(outcome.map_err(std::io::Error::from)?)
    }

    pub fn is_standard(&self) -> bool {
        self.is_standard
    }

    pub fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    pub fn descriptor(&self) -> i32 {
        file::descriptor(&self.handle)
    }

    pub fn metadata(&self) -> Result<Metadata> {
        Ok(self.handle.metadata()?)
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.start + self.cursor as u64
    }

    pub fn size(&mut self) -> Result<u64> {
        self.flush()?;
        if self.is_seekable {
            self.size = self.metadata()?.len();
        }
        Ok(self.size)
    }

    pub fn is_at_end(&self) -> bool {
        self.offset() >= self.size
    }

    /// In a pipe or a terminal, only what is still buffered can be returned to.
    #[inline]
    pub fn seek(&mut self, offset: u64) -> Result {
        match offset.checked_sub(self.start) {
            Some(cursor) if cursor <= self.buffer.len() as u64 => self.cursor = cursor as usize,
            _ if self.is_seekable || self.is_null_device() => {
                self.restart_at(offset)?;
                self.read_ahead = LEAST_READ;
            }
            _ => return Code::System.fail("a pipe or a device cannot be repositioned"),
        }
        Ok(())
    }

    /// It holds nothing, so any position will do.
    #[cold]
    fn is_null_device(&self) -> bool {
        self.metadata().is_ok_and(|own| file::is_null_device(&own))
    }

    pub fn rewind(&mut self) -> Result {
        self.refresh()?;
        // What has gone to a device cannot be read back, and there is nothing to return to.
        if self.has_written && !self.is_seekable { self.restart_at(self.offset()) } else { self.seek(0) }
    }

    /// The earliest offset that [`File::seek`] can reach.
    pub fn earliest(&self) -> u64 {
        if self.is_seekable { 0 } else { self.start }
    }

    fn restart_at(&mut self, offset: u64) -> Result {
        self.flush()?;
        self.buffer.clear();
        (self.start, self.cursor) = (offset, 0);
        Ok(())
    }

    fn move_system_offset(&mut self, offset: u64) -> Result {
        if self.is_seekable && self.system_offset != offset {
            self.system_offset = self.handle.seek(SeekFrom::Start(offset))?;
        }
        Ok(())
    }

    fn system_read(&mut self, offset: u64, into: &mut [u8]) -> Result<usize> {
        self.move_system_offset(offset)?;
        let count = retry(|| streams::read(&self.handle, into))?;
        self.system_offset = offset + count as u64;
        if count > 0 {
            self.size = self.size.max(self.system_offset);
        }
        Ok(count)
    }

    /// Leaves in `bytes` what could not be written.
    fn system_write(&mut self, offset: u64, bytes: &mut &[u8]) -> Result {
        if self.is_abandoned {
            return Ok(());
        }
        if self.is_standard {
            streams::flush_c_output();
        }
        if self.follows_libgfortran {
            libgfortran::flush_output();
        }
        self.move_system_offset(offset)?;
        self.has_written = true;
        let end = offset + bytes.len() as u64;
        // After a failure the offset is not known.
        self.system_offset = u64::MAX;
        while !bytes.is_empty() {
            *bytes = &bytes[retry(|| streams::write(&self.handle, bytes))?..];
        }
        self.system_offset = end;
        Ok(())
    }

    /// The bytes from the position on that are at hand. Empty at the end of the file.
    #[inline]
    pub fn available(&mut self) -> Result<&[u8]> {
        if self.cursor == self.buffer.len() {
            self.fill()?;
        }
        Ok(&self.buffer[self.cursor..])
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.cursor += count;
    }

    fn fill(&mut self) -> Result {
        self.flush()?;
        if self.buffer.len() + self.read_ahead > CAPACITY {
            // Some of the past is kept for BACKSPACE, which a pipe could not do otherwise.
            let kept = if self.is_seekable { LEAST_READ } else { CAPACITY / 2 };
            let dropped = self.cursor.saturating_sub(kept);
            self.buffer.drain(..dropped);
            (self.start, self.cursor) = (self.start + dropped as u64, self.cursor - dropped);
        }
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.resize(self.cursor + self.read_ahead, 0);
        let outcome = self.system_read(self.offset(), &mut buffer[self.cursor..]);
        buffer.truncate(self.cursor + outcome.as_ref().map_or(0, |&count| count));
        self.buffer = buffer;
        self.read_ahead = (2 * self.read_ahead).min(CAPACITY / 2);
        outcome.map(drop)
    }

    /// Gives fewer bytes than are asked for only at the end of the file.
    #[inline(always)]
    pub fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        if let Some(bytes) = self.buffer.get(self.cursor..self.cursor + into.len()) {
            into.copy_from_slice(bytes);
            self.cursor += into.len();
            return Ok(into.len());
        }
        self.read_in_pieces(into)
    }

    fn read_in_pieces(&mut self, into: &mut [u8]) -> Result<usize> {
        let mut done = 0;
        while done < into.len() {
            let rest = &mut into[done..];
            let count = if self.cursor == self.buffer.len() && rest.len() >= self.read_ahead {
                self.restart_at(self.offset())?;
                let count = self.system_read(self.start, rest)?;
                self.start += count as u64;
                count
            } else {
                let count = self.available()?.read(rest)?;
                self.cursor += count;
                count
            };
            if count == 0 {
                break;
            }
            done += count;
        }
        Ok(done)
    }

    /// A file that cannot be repositioned keeps everything until [`File::end_record`].
    #[inline(always)]
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        let end = self.cursor + bytes.len();
        let extends_output =
            self.cursor == self.buffer.len() && self.dirty.end == self.cursor && !self.dirty.is_empty();
        if !extends_output || end > CAPACITY {
            return self.write_anywhere(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        (self.cursor, self.dirty.end) = (end, end);
        self.size = self.size.max(self.offset());
        Ok(())
    }

    fn write_anywhere(&mut self, bytes: &[u8]) -> Result {
        if self.cursor + bytes.len() > CAPACITY && self.is_seekable {
            self.restart_at(self.offset())?;
            if bytes.len() > CAPACITY {
                self.system_write(self.start, &mut &*bytes)?;
                self.start += bytes.len() as u64;
                self.size = self.size.max(self.start);
                return Ok(());
            }
        }
        let (start, end) = (self.cursor, self.cursor + bytes.len());
        // What lies between two changes was only read, and another process may have written it since.
        if start > self.dirty.end || end < self.dirty.start {
            self.flush()?;
        }
        if end < self.buffer.len() {
            self.buffer[start..end].copy_from_slice(bytes);
        } else {
            self.buffer.truncate(start);
            self.buffer.extend_from_slice(bytes);
        }
        self.dirty =
            if self.dirty.is_empty() { start..end } else { self.dirty.start.min(start)..self.dirty.end.max(end) };
        self.cursor = end;
        if !bytes.is_empty() {
            self.size = self.size.max(self.offset());
        }
        Ok(())
    }

    pub fn write_repeated(&mut self, byte: u8, mut count: u64) -> Result {
        while count > 0 {
            let piece = count.min(512);
            self.write(&[byte; 512][..piece as usize])?;
            count -= piece;
        }
        Ok(())
    }

    /// Says that nothing before the position will be rewritten.
    #[inline]
    pub fn end_record(&mut self) -> Result {
        if self.cursor > CAPACITY / 2 && !self.is_seekable { self.restart_at(self.offset()) } else { Ok(()) }
    }

    #[inline]
    pub fn end_statement(&mut self) -> Result {
        if self.is_eager {
            self.flush()?;
        }
        self.end_record()
    }

    /// Makes the position the end of the file.
    #[inline]
    pub fn truncate(&mut self) -> Result {
        if self.is_at_end() || !self.is_seekable { Ok(()) } else { self.cut() }
    }

    fn cut(&mut self) -> Result {
        if self.is_abandoned {
            return Ok(());
        }
        self.handle.set_len(self.offset())?;
        self.size = self.offset();
        self.buffer.truncate(self.cursor);
        self.dirty.end = self.dirty.end.min(self.cursor);
        Ok(())
    }

    pub fn flush(&mut self) -> Result {
        if self.dirty.is_empty() {
            return Ok(());
        }
        // A signal's handler may flush while this write waits. It can write the same again in a file that has positions.
        let dirty = if self.is_seekable { self.dirty.clone() } else { std::mem::take(&mut self.dirty) };
        // SAFETY: writing does not touch the buffer.
        let mut rest = unsafe { &*std::ptr::from_ref(&self.buffer[dirty.clone()]) };
        let outcome = self.system_write(self.start + dirty.start as u64, &mut rest);
        self.dirty = if outcome.is_err() && !self.is_eager { dirty.end - rest.len()..dirty.end } else { 0..0 };
        outcome
    }

    /// Ends the file at the offset, for good.
    pub fn abandon_from(&mut self, offset: u64) -> Result {
        self.dirty.end = self.dirty.end.min(offset.saturating_sub(self.start) as usize);
        let flushed = self.flush();
        self.is_abandoned = true;
        if self.is_seekable && self.metadata()?.len() > offset {
            self.handle.set_len(offset)?;
        }
        flushed
    }

    /// Flushes now, and after every later statement.
    pub fn flush_for_good(&mut self) -> Result {
        self.is_eager = true;
        self.flush()
    }

    /// Forgets what has been read ahead, so that what others have written since is seen.
    pub fn refresh(&mut self) -> Result {
        if self.is_seekable { self.restart_at(self.offset()) } else { self.flush() }
    }

    pub fn close(mut self) -> Result {
        let flushed = self.flush();
        if self.is_standard {
            return flushed;
        }
        let closed = file::close(ManuallyDrop::into_inner(self.handle));
        flushed.and(closed.map_err(Into::into))
    }
}

/// Repeats a system call that a signal has interrupted, unless that signal is to end the program.
fn retry(mut call: impl FnMut() -> std::io::Result<usize>) -> Result<usize> {
    loop {
        let error = match call() {
            Ok(count) => return Ok(count),
            Err(error) => error,
        };
        obey_pending_signal();
        if error.kind() != ErrorKind::Interrupted {
            return Err(error.into());
        }
    }
}
