//! Images that share memory. All map it at one address, so that a pointer into it means the same to each.
//!
//! Each image has a share of four equal parts: one for its [`Control`], its mailboxes and its static coarrays, two for
//! its allocatable coarrays, and one for [what else it allocates](shared_heap). The system copies from and to the rest
//! of an image's memory.

use std::io::Result;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32};
use std::time::Duration;

use super::mailbox::{LARGEST_MESSAGE, Mailbox};
use super::{Blocks, Change, Channel, State, Transport, number_in, store_number};
use crate::images::coarray::pages_of;
use crate::images::mpi::Communicator;
use crate::images::patience::Patience;
use crate::images::segments::Segments;
use crate::images::{Rank, fail, shared_heap};
use crate::system::sharing::{self, Direction, SharedMemory};
use crate::system::thread::sleep;
use crate::system::{pages, process};

/// Far from all that the system places by itself, and with this much room after it.
const PREFERRED_ADDRESS: usize = (1_u64 << 45) as usize;
const SMALLEST_PART: usize = 256 << 20;
const CHANNELS: usize = 2;

#[repr(C, align(64))]
struct Control {
    state: AtomicU8,
    /// Guards those atoms of the image for which the processor's instructions do not serve.
    is_updating: AtomicBool,
    /// Only the first image's counts. It becomes 256 plus the exit status once any image is aborted.
    alarm: AtomicU32,
}

pub struct OneMachine {
    me: Rank,
    start: usize,
    part: usize,
    processes: Vec<usize>,
    /// The pages of static coarrays, and where in a share they are too.
    statics: Vec<(Range<usize>, usize)>,
    /// Where each image has the coarrays themselves.
    static_coarrays: Segments,
}

/// The memory, its address and the size of a part, which is the largest that can be had.
fn create(images: usize) -> Option<(SharedMemory, usize, usize)> {
    let largest = (2 * pages::installed()).next_power_of_two().min(PREFERRED_ADDRESS / 4 / images.next_power_of_two());
    let mut sizes =
        std::iter::successors(Some(largest), |part| Some(part / 2)).take_while(|&part| part >= SMALLEST_PART);
    sizes.find_map(|part| {
        let memory = SharedMemory::create(4 * part * images).ok()?;
        let start = memory.map(PREFERRED_ADDRESS, 4 * part * images).ok()?;
        Some((memory, start, part))
    })
}

/// The numbers of the images' processes, if each can copy from the others.
fn reachable_processes(all: &Communicator) -> Option<Vec<usize>> {
    sharing::admit_siblings();
    // Another container may give the same number to another process.
    let token = process::id() as usize ^ crate::system::clock::since_1970().as_nanos() as usize;
    let offers = all.gather(&[process::id() as usize, (&raw const token).expose_provenance(), token]);
    let is_reachable = offers.as_chunks().0.iter().all(|&[process, address, token]| {
        let mut found = 0_usize;
        // SAFETY: the buffer is one word.
        let outcome = unsafe {
            sharing::copy_with(process, Direction::Read, &[address], size_of::<usize>(), (&raw mut found).cast())
        };
        outcome.is_ok() && found == token
    });
    all.all_agree(is_reachable).then(|| offers.into_iter().step_by(3).collect())
}

impl OneMachine {
    /// Every image calls it, and all get the same answer.
    pub fn connect(all: Communicator, static_coarrays: &[Range<usize>]) -> Option<OneMachine> {
        let processes = all.is_on_one_machine().then(|| reachable_processes(&all))??;
        let created = (all.rank == 0).then(|| create(all.size)).flatten();
        let offer = created.as_ref().map_or([0; 3], |(memory, start, part)| [memory.key(), *start, *part]);
        let &[key, start, part] = all.gather(&offer).first_chunk().filter(|offer| offer[2] != 0)?;
        let bytes = 4 * part * all.size;
        let mapped = created.map(|(memory, ..)| (memory, start)).or_else(|| {
            let memory = SharedMemory::open(processes[0], key).ok()?;
            memory.map(start, bytes).ok().map(|found| (memory, found))
        });
        let mut end =
            (size_of::<Control>() + CHANNELS * all.size * size_of::<Mailbox>()).next_multiple_of(pages::size());
        let place = |pages: &Range<usize>| {
            end += pages.len();
            (pages.clone(), end - pages.len())
        };
        let statics: Vec<_> = pages_of(static_coarrays).iter().map(place).collect();
        if !all.all_agree(end <= part && mapped.as_ref().is_some_and(|&(_, found)| found == start)) {
            // SAFETY: nothing has used it.
            mapped.inspect(|&(_, found)| unsafe { pages::unmap(found..found + bytes) });
            return None;
        }
        let (memory, _) = mapped?;
        let static_coarrays = Segments::exchanged(&all, static_coarrays.to_vec());
        let machine = OneMachine { me: all.rank, start, part, processes, statics, static_coarrays };
        let share = machine.share_of(machine.me);
        for (pages, offset) in &machine.statics {
            // SAFETY: the program has not begun, and MPI's threads have no business with its data.
            let outcome = unsafe { memory.take_over(pages.clone(), share - start + offset) };
            outcome.unwrap_or_else(|error| fail(format_args!("cannot share the coarrays of the program: {error}")));
        }
        shared_heap::offer(share + 3 * part..share + 4 * part);
        all.all_agree(true).then_some(machine)
    }

    fn share_of(&self, rank: Rank) -> usize {
        self.start + 4 * self.part * rank
    }

    fn control(&self, rank: Rank) -> &Control {
        // SAFETY: each share starts with one, for which zeros are valid.
        unsafe { &*ptr::with_exposed_provenance(self.share_of(rank)) }
    }

    fn mailbox(&self, from: Rank, to: Rank, channel: Channel) -> &Mailbox {
        let offset = size_of::<Control>() + (CHANNELS * from + channel as usize) * size_of::<Mailbox>();
        // SAFETY: the mailboxes follow it, and zeros are valid for them too.
        unsafe { &*ptr::with_exposed_provenance(self.share_of(to) + offset) }
    }

    fn is_at_hand(&self, rank: Rank, blocks: Blocks) -> bool {
        rank == self.me || blocks.starts.first().is_none_or(|first| self.near().contains(first))
    }

    fn wait_while_present(&self, rank: Rank, is_done: impl Fn() -> bool) {
        let mut patience = Patience::default();
        while !is_done() && !self.state_of(rank).is_gone() {
            patience.wait();
        }
    }

    /// # Safety
    /// As for [`Transport::update`].
    unsafe fn update_under_lock(&self, rank: Rank, address: usize, bytes: usize, change: Change) -> Result<u128> {
        let (lock, mut patience) = (&self.control(rank).is_updating, Patience::default());
        while lock.swap(true, Acquire) {
            patience.wait();
        }
        let (atom, copy) = (Blocks { starts: &[address], length: bytes }, &mut [0; 16][..bytes]);
        // SAFETY: the caller's promise.
        unsafe { self.get(rank, atom, copy.as_mut_ptr()) }?;
        let old = number_in(copy);
        if let Some(new) = change.of(old) {
            store_number(copy, new);
            // SAFETY: the caller's promise.
            unsafe { self.put(rank, atom, copy.as_ptr()) }?;
        }
        lock.store(false, Release);
        Ok(old)
    }
}

impl Transport for OneMachine {
    fn near(&self) -> Range<usize> {
        self.start..self.share_of(self.processes.len())
    }

    fn own_coarrays(&self) -> Range<usize> {
        self.share_of(self.me) + self.part..self.share_of(self.me) + 3 * self.part
    }

    fn corresponding(&self, rank: Rank, own: usize) -> Option<usize> {
        let is_static = |(pages, _): &&(Range<usize>, usize)| pages.contains(&own);
        let offset = match self.own_coarrays().contains(&own) {
            true => own - self.share_of(self.me),
            false => self.statics.iter().find(is_static).map(|(pages, offset)| offset + (own - pages.start))?,
        };
        Some(self.share_of(rank) + offset)
    }

    unsafe fn get(&self, rank: Rank, blocks: Blocks, buffer: *mut u8) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            if !self.is_at_hand(rank, blocks) {
                return sharing::copy_with(self.processes[rank], Direction::Read, blocks.starts, blocks.length, buffer);
            }
            blocks.gather(buffer);
        }
        Ok(())
    }

    unsafe fn put(&self, rank: Rank, blocks: Blocks, buffer: *const u8) -> Result<()> {
        // SAFETY: the caller's promise. The buffer is only read.
        unsafe {
            if !self.is_at_hand(rank, blocks) {
                let (process, buffer) = (self.processes[rank], buffer.cast_mut());
                return sharing::copy_with(process, Direction::Write, blocks.starts, blocks.length, buffer);
            }
            blocks.scatter(buffer);
        }
        Ok(())
    }

    unsafe fn update(&self, rank: Rank, address: usize, bytes: usize, change: Change) -> u128 {
        // A pointer component may hold the owner's address of a static coarray, and all must reach an atom in one way.
        let in_share = self.static_coarrays.to_own(rank, address).and_then(|own| self.corresponding(rank, own));
        let address = in_share.unwrap_or(address);
        // SAFETY: the caller's promise.
        unsafe {
            if self.near().contains(&address) && bytes <= Change::LARGEST_LOCK_FREE {
                return change.apply(address, bytes);
            }
            let outcome = self.update_under_lock(rank, address, bytes, change);
            outcome.unwrap_or_else(|error| fail(format_args!("cannot reach an atom of image {}: {error}", rank + 1)))
        }
    }

    /// The receiver of a long message gets its address, and copies it while the sender waits.
    fn send(&self, to: Rank, channel: Channel, message: &[u8]) {
        let mailbox = self.mailbox(self.me, to, channel);
        if message.len() <= LARGEST_MESSAGE {
            return self.wait_while_present(to, || mailbox.post(message));
        }
        self.wait_while_present(to, || mailbox.post(&message.as_ptr().expose_provenance().to_ne_bytes()));
        self.wait_while_present(to, || mailbox.is_empty());
    }

    fn receive(&self, from: Rank, channel: Channel, message: &mut [u8]) -> bool {
        self.mailbox(from, self.me, channel).take(|short| match short.get(..message.len()) {
            Some(short) => message.copy_from_slice(short),
            None => {
                let original =
                    Blocks { starts: &[number_in(&short[..size_of::<usize>()]) as usize], length: message.len() };
                // SAFETY: the buffer has that size.
                let outcome = unsafe { self.get(from, original, message.as_mut_ptr()) };
                outcome.unwrap_or_else(|error| fail(format_args!("cannot read from image {}: {error}", from + 1)));
            }
        })
    }

    fn state_of(&self, rank: Rank) -> State {
        State::from_code(self.control(rank).state.load(Acquire))
    }

    fn announce(&self, state: State) {
        self.control(self.me).state.store(state as u8, SeqCst);
    }

    fn announce_abort(&self, status: u8) {
        self.announce(State::Aborted);
        let alarm = &self.control(0).alarm;
        _ = alarm.compare_exchange(0, 256 + u32::from(status), SeqCst, Relaxed);
        sharing::wake_all(alarm);
    }

    fn watch(&self, on_alarm: &dyn Fn(u8)) {
        let alarm = &self.control(0).alarm;
        while alarm.load(Acquire) == 0 {
            sharing::wait_for(alarm);
        }
        loop {
            on_alarm(alarm.load(Acquire) as u8);
            sleep(Duration::from_millis(1));
        }
    }
}
