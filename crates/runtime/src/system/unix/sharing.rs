//! What the processes of one machine can have in common. Only Linux has it all.

use std::fs::File;
use std::io::{Error, ErrorKind, Result};
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::FileExt;
use std::ptr;
use std::sync::atomic::AtomicU32;

use super::pages;
pub use crate::system::common::Direction;

/// Memory that several processes may map. It takes room only where it is touched.
pub struct SharedMemory(File);

impl SharedMemory {
    pub fn create(bytes: usize) -> Result<SharedMemory> {
        // SAFETY: the name is a C string, and the descriptor is new.
        let file = match unsafe { libc::memfd_create(c"rflang-images".as_ptr(), libc::MFD_CLOEXEC) } {
            ..0 => return Err(Error::last_os_error()),
            // SAFETY: as above.
            descriptor => unsafe { File::from_raw_fd(descriptor) },
        };
        // A file that passes `ulimit -f` would bring a signal.
        if bytes > largest_file() {
            return Err(ErrorKind::FileTooLarge.into());
        }
        file.set_len(bytes as u64).map(|()| SharedMemory(file))
    }

    /// What another process needs besides the number of this one.
    pub fn key(&self) -> usize {
        self.0.as_raw_fd() as usize
    }

    pub fn open(process: usize, key: usize) -> Result<SharedMemory> {
        File::options().read(true).write(true).open(format!("/proc/{process}/fd/{key}")).map(SharedMemory)
    }

    /// Maps its start, at `address` if that is free, and gives where. It stays out of core files, which would fill it.
    pub fn map(&self, address: usize, bytes: usize) -> Result<usize> {
        // SAFETY: without MAP_FIXED, no mapping is replaced.
        let start = unsafe { self.map_with(0, address..address + bytes, 0) }?;
        // SAFETY: the advice changes no data.
        unsafe { libc::madvise(ptr::with_exposed_provenance_mut(start), bytes, libc::MADV_DONTDUMP) };
        Ok(start)
    }

    /// Moves whole pages of this process into the memory at `offset`. They keep their addresses and their contents.
    ///
    /// # Safety
    /// They can be written, and no other thread writes them meanwhile.
    pub unsafe fn take_over(&self, range: Range<usize>, offset: usize) -> Result<()> {
        for start in range.clone().step_by(pages::size()) {
            // Word by word, since a sanitizer would object to a copy of the gaps between variables.
            let first: *const usize = ptr::with_exposed_provenance(start);
            // SAFETY: the caller's promise.
            let word = |index| unsafe { first.add(index).read_volatile() }.to_ne_bytes();
            let page: Vec<_> = (0..pages::size() / size_of::<usize>()).map(word).collect();
            if page.iter().any(|word| *word != [0; _]) {
                self.0.write_all_at(page.as_flattened(), (offset + start - range.start) as u64)?;
            }
        }
        // SAFETY: the new pages hold what the old ones do.
        unsafe { self.map_with(libc::MAP_FIXED, range, offset) }.map(drop)
    }

    unsafe fn map_with(&self, flag: i32, range: Range<usize>, offset: usize) -> Result<usize> {
        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_NORESERVE | flag);
        let wanted = ptr::with_exposed_provenance_mut(range.start);
        // SAFETY: the caller answers for what is replaced.
        let start = unsafe { libc::mmap(wanted, range.len(), protection, flags, self.0.as_raw_fd(), offset as _) };
        if start == libc::MAP_FAILED { Err(Error::last_os_error()) } else { Ok(start.expose_provenance()) }
    }
}

fn largest_file() -> usize {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: it fills the structure.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) };
    limit.rlim_cur as usize
}

/// Lets the other children of this process's parent use [`copy_with`] on it, where the system asks for that.
pub fn admit_siblings() {
    // SAFETY: these have no conditions.
    unsafe { libc::prctl(libc::PR_SET_PTRACER, libc::getppid() as libc::c_ulong) };
}

/// Copies between blocks of `length` bytes in another process and a buffer, in which they follow each other.
///
/// # Safety
/// The buffer has room for all of them, and the other process expects what is written.
pub unsafe fn copy_with(
    process: usize,
    direction: Direction,
    blocks: &[usize],
    length: usize,
    buffer: *mut u8,
) -> Result<()> {
    const MOST_BLOCKS: usize = 1024;
    let copy = if direction == Direction::Read { libc::process_vm_readv } else { libc::process_vm_writev };
    let block = |&start: &usize| libc::iovec { iov_base: ptr::without_provenance_mut(start), iov_len: length };
    for (index, blocks) in blocks.chunks(MOST_BLOCKS).enumerate() {
        let theirs: smallvec::SmallVec<[_; 4]> = blocks.iter().map(block).collect();
        let iov_base = buffer.wrapping_add(index * MOST_BLOCKS * length).cast();
        let own = libc::iovec { iov_base, iov_len: blocks.len() * length };
        // SAFETY: the caller's promise.
        match unsafe { copy(process as _, &own, 1, theirs.as_ptr(), theirs.len() as _, 0) } {
            ..0 => return Err(Error::last_os_error()),
            done if done as usize != own.iov_len => return Err(Error::from_raw_os_error(libc::EFAULT)),
            _ => {}
        }
    }
    Ok(())
}

/// Sleeps while a word in shared memory is zero, or somewhat less.
pub fn wait_for(word: &AtomicU32) {
    // SAFETY: the word outlives the call.
    unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), libc::FUTEX_WAIT, 0, ptr::null::<libc::timespec>()) };
}

/// Ends every [`wait_for`]. A signal handler may call it.
pub fn wake_all(word: &AtomicU32) {
    // SAFETY: the word outlives the call.
    unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), libc::FUTEX_WAKE, i32::MAX) };
}
