//! Images that reach each other through MPI.
//!
//! Coarrays are in a window, and are reached by one-sided calls. The owner [answers requests](requests) for the rest of
//! its memory, and for all of it where MPI can make no window. A thread does that while the program computes.

mod post;
mod requests;
mod unfinished;

use std::io::Result;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU32, fence};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use self::post::{Post, Tag};
use self::unfinished::Unfinished;
use super::{Blocks, Change, Channel, State, Transport, number_in};
use crate::images::coarray::pages_of;
use crate::images::mpi::{Communicator, Window};
use crate::images::patience::Patience;
use crate::images::segments::Segments;
use crate::images::{Rank, fail, locked};
use crate::system::pages;
use crate::system::thread::sleep;

const SMALLEST_HEAP: usize = 16 << 20;

/// The thread that answers looks this often while requests keep coming, and ever less often when they do not.
const SHORTEST_NAP: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(1);

pub struct Network {
    all: Communicator,
    /// The room for allocatable coarrays, and then each static one. No other data goes through the window, so none
    /// has two ways, between which there would be no order.
    coarrays: Segments,
    states: Vec<AtomicU8>,
    /// 256 plus the exit status, once an image is aborted.
    alarm: AtomicU32,
    /// Every call of MPI is made under this lock. None once the images have ended.
    link: Mutex<Option<Link>>,
}

struct Link {
    window: Option<Window>,
    /// The puts through the window that may not have arrived.
    unfinished: Unfinished,
    post: Post,
    has_told_of_abort: bool,
}

/// It has one size on all images.
fn reserve_heap(all: &Communicator) -> Range<usize> {
    let sizes = std::iter::successors(Some((4 * pages::installed()).next_power_of_two()), |size| Some(size / 2));
    let reserve = |size| pages::reserve(size).ok().map(|start| (start, size));
    let own = sizes.take_while(|&size| size >= SMALLEST_HEAP).find_map(reserve);
    let (start, size) = own.unwrap_or_else(|| fail("there is not enough memory for coarrays"));
    start..start + all.gather(&[size]).into_iter().min().unwrap_or(size)
}

impl Network {
    /// Every image calls it.
    pub fn connect(all: Communicator, static_coarrays: Vec<Range<usize>>) -> Network {
        let window = Window::open(&all, &pages_of(&static_coarrays));
        let coarrays = Segments::exchanged(&all, std::iter::once(reserve_heap(&all)).chain(static_coarrays).collect());
        let link = Link { window, unfinished: Unfinished::default(), post: Post::new(all), has_told_of_abort: false };
        let states = (0..all.size).map(|_| AtomicU8::new(State::Running as u8)).collect();
        Network { all, coarrays, states, alarm: AtomicU32::new(0), link: Mutex::new(Some(link)) }
    }

    fn with_link<T>(&self, action: impl FnOnce(&mut Link) -> T) -> T {
        let mut guard: MutexGuard<_> = locked(&self.link);
        match guard.as_mut() {
            Some(link) => action(link),
            None => {
                drop(guard);
                fail("a coarray is used after the images have ended")
            }
        }
    }

    /// Runs `action` on the window if it has the address, once the puts that `span` depends on have arrived.
    fn through_window<T>(
        &self,
        rank: Rank,
        span: Range<usize>,
        action: impl FnOnce(&Window, &mut Unfinished) -> T,
    ) -> Option<T> {
        self.coarrays.to_own(rank, span.start)?;
        self.with_link(|Link { window, unfinished, .. }| {
            let window = window.as_ref()?;
            if unfinished.must_arrive_before(rank, &span) {
                window.flush(rank);
            }
            Some(action(window, unfinished))
        })
    }

    /// Sends a request, and waits for the answer.
    fn ask(&self, rank: Rank, tag: Tag, request: Vec<u8>) -> Vec<u8> {
        let ticket = self.with_link(|link| link.post.ask(rank, tag, request));
        self.wait_for(|link| link.post.answer(rank, ticket))
    }

    fn wait_for<T>(&self, mut outcome: impl FnMut(&mut Link) -> Option<T>) -> T {
        let mut patience = Patience::default();
        loop {
            let look = |link: &mut Link| {
                self.serve(link);
                outcome(link)
            };
            match self.with_link(look) {
                Some(outcome) => return outcome,
                None => patience.wait(),
            }
        }
    }

    /// Deals with the messages that have come, and says whether another image has asked for anything.
    fn serve(&self, link: &mut Link) -> bool {
        if self.state_of(self.all.rank) == State::Aborted && !std::mem::replace(&mut link.has_told_of_abort, true) {
            link.post.tell_others(&[State::Aborted as u8, self.alarm.load(Acquire) as u8]);
        }
        link.post.sort_incoming(|rank, news| {
            if news[0] == State::Aborted as u8 {
                self.raise_alarm(news[1]);
            }
            self.states[rank].store(news[0], Release);
        })
    }

    fn raise_alarm(&self, status: u8) {
        _ = self.alarm.compare_exchange(0, 256 + u32::from(status), SeqCst, SeqCst);
    }
}

impl Transport for Network {
    fn near(&self) -> Range<usize> {
        0..0
    }

    fn own_coarrays(&self) -> Range<usize> {
        self.coarrays.own()[0].clone()
    }

    fn expose(&self, part: Range<usize>) -> bool {
        self.with_link(|link| link.window.as_ref().is_none_or(|window| window.attach(part)))
    }

    fn corresponding(&self, rank: Rank, own: usize) -> Option<usize> {
        self.coarrays.to_theirs(rank, own)
    }

    unsafe fn get(&self, rank: Rank, blocks: Blocks, buffer: *mut u8) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            if rank == self.all.rank {
                blocks.gather(buffer);
            } else if self.through_window(rank, blocks.span(), |window, _| window.get(rank, blocks, buffer)).is_none() {
                buffer.copy_from(self.ask(rank, Tag::Get, requests::get(blocks)).as_ptr(), blocks.bytes());
            }
        }
        Ok(())
    }

    unsafe fn put(&self, rank: Rank, blocks: Blocks, buffer: *const u8) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            let one_sided = |window: &Window, unfinished: &mut Unfinished| {
                window.put(rank, blocks, buffer);
                unfinished.add(rank, blocks.span());
            };
            if rank == self.all.rank {
                blocks.scatter(buffer);
            } else if self.through_window(rank, blocks.span(), one_sided).is_none() {
                let request = requests::put(blocks, std::slice::from_raw_parts(buffer, blocks.bytes()));
                if self.with_link(|link| link.post.put(rank, request)) {
                    self.ask(rank, Tag::Flush, Vec::new());
                }
            }
        }
        Ok(())
    }

    /// Each atom is always reached in the same way, by its own image too, since MPI's operations and the processor's
    /// do not exclude each other.
    unsafe fn update(&self, rank: Rank, address: usize, bytes: usize, change: Change) -> u128 {
        let one_sided = |window: &Window, _: &mut Unfinished| window.update(rank, address, change);
        match (bytes == size_of::<u32>())
            .then(|| self.through_window(rank, address..address + bytes, one_sided))
            .flatten()
        {
            Some(old) => old.into(),
            // SAFETY: the caller's promise.
            None if rank == self.all.rank => unsafe { change.apply(address, bytes) },
            None => {
                self.through_window(rank, address..address + bytes, |_, _| {});
                number_in(&self.ask(rank, Tag::Update, requests::update(address, bytes, change)))
            }
        }
    }

    fn end_segment(&self) {
        let tickets: Vec<_> = self.with_link(|Link { window, unfinished, post, .. }| {
            if let Some(window) = window {
                unfinished.take_all().for_each(|rank| window.flush(rank));
                window.synchronize();
            }
            post.take_unconfirmed().into_iter().map(|rank| (rank, post.ask(rank, Tag::Flush, Vec::new()))).collect()
        });
        for (rank, ticket) in tickets {
            self.wait_for(|link| link.post.answer(rank, ticket));
        }
        fence(SeqCst);
    }

    fn send(&self, to: Rank, channel: Channel, message: &[u8]) {
        if !self.state_of(to).is_gone() {
            self.with_link(|link| link.post.send(to, Tag::of(channel), message.to_vec()));
            // A long message moves only while its sender calls MPI.
            self.wait_for(|link| link.post.has_sent_all_to(to).then_some(()));
        }
    }

    fn receive(&self, from: Rank, channel: Channel, message: &mut [u8]) -> bool {
        self.with_link(|link| link.post.take(from, channel)).inspect(|found| message.copy_from_slice(found)).is_some()
    }

    fn make_progress(&self) {
        self.with_link(|link| self.serve(link));
    }

    fn state_of(&self, rank: Rank) -> State {
        State::from_code(self.states[rank].load(Acquire))
    }

    fn announce(&self, state: State) {
        self.states[self.all.rank].store(state as u8, Release);
        self.with_link(|link| link.post.tell_others(&[state as u8]));
    }

    /// The next to serve sends the news.
    fn announce_abort(&self, status: u8) {
        self.raise_alarm(status);
        self.states[self.all.rank].store(State::Aborted as u8, Release);
    }

    fn watch(&self, on_alarm: &dyn Fn(u8)) {
        let mut nap = LONGEST_NAP;
        while self.all.library.allows_threads() {
            let was_asked = match self.link.try_lock().as_deref_mut() {
                Ok(Some(link)) => self.serve(link),
                Ok(None) => return,
                Err(_) => false,
            };
            if let alarm @ 1.. = self.alarm.load(Acquire) {
                on_alarm(alarm as u8);
            }
            nap = if was_asked { SHORTEST_NAP } else { (nap + nap / 8).min(LONGEST_NAP) };
            sleep(nap);
        }
    }

    fn close(&self) {
        self.wait_for(|link| (0..self.all.size).all(|rank| link.post.has_sent_all_to(rank)).then_some(()));
        if let Some(window) = locked(&self.link).take().and_then(|link| link.window) {
            window.close();
        }
    }
}
