//! The messages between images. All that come are taken in their order, and sorted here.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::requests;
use crate::images::Rank;
use crate::images::mpi::{Communicator, Sending};
use crate::images::transport::Channel;

/// After so many bytes of puts to one image, the sender waits for them, so that neither side runs out of memory.
const MOST_UNCONFIRMED: usize = 4 << 20;
/// What a message costs besides its bytes.
const OVERHEAD: usize = 4096;

#[derive(Clone, Copy)]
pub enum Tag {
    Pair,
    Team,
    /// The sender's new state.
    News,
    Get,
    Put,
    Update,
    /// Its answer shows that the earlier puts have arrived.
    Flush,
    Answer,
}

impl Tag {
    const ALL: [Tag; 8] = [Tag::Pair, Tag::Team, Tag::News, Tag::Get, Tag::Put, Tag::Update, Tag::Flush, Tag::Answer];

    pub fn of(channel: Channel) -> Tag {
        if channel == Channel::Pair { Tag::Pair } else { Tag::Team }
    }
}

/// An image answers in the order in which it is asked, so a request and its answer have the same number.
#[derive(Default)]
struct Correspondence {
    asked: u64,
    answered: u64,
    /// Those that their threads have not fetched.
    answers: FxHashMap<u64, Vec<u8>>,
}

pub struct Post {
    all: Communicator,
    outgoing: VecDeque<(Rank, Sending)>,
    inboxes: FxHashMap<(Rank, Channel), VecDeque<Vec<u8>>>,
    correspondence: FxHashMap<Rank, Correspondence>,
    /// The bytes of puts to each image since it last confirmed them.
    unconfirmed: FxHashMap<Rank, usize>,
}

impl Post {
    pub fn new(all: Communicator) -> Post {
        let (inboxes, correspondence, unconfirmed) = Default::default();
        Post { all, outgoing: VecDeque::new(), inboxes, correspondence, unconfirmed }
    }

    pub fn send(&mut self, to: Rank, tag: Tag, message: Vec<u8>) {
        let mut sending = self.all.send(to, tag as i32, message);
        if !self.all.is_complete(&mut sending) {
            self.outgoing.push_back((to, sending));
        }
    }

    pub fn tell_others(&mut self, news: &[u8]) {
        let me = self.all.rank;
        (0..self.all.size).filter(|&rank| rank != me).for_each(|rank| self.send(rank, Tag::News, news.to_vec()));
    }

    pub fn has_sent_all_to(&self, rank: Rank) -> bool {
        self.outgoing.iter().all(|&(to, _)| to != rank)
    }

    /// Gives the number to fetch the answer with.
    pub fn ask(&mut self, rank: Rank, tag: Tag, request: Vec<u8>) -> u64 {
        self.send(rank, tag, request);
        let asked = &mut self.correspondence.entry(rank).or_default().asked;
        *asked += 1;
        *asked
    }

    pub fn answer(&mut self, rank: Rank, ticket: u64) -> Option<Vec<u8>> {
        self.correspondence.get_mut(&rank)?.answers.remove(&ticket)
    }

    /// Whether it is time to wait for that image.
    pub fn put(&mut self, rank: Rank, request: Vec<u8>) -> bool {
        let bytes = self.unconfirmed.entry(rank).or_default();
        *bytes += request.len() + OVERHEAD;
        let is_due = *bytes > MOST_UNCONFIRMED;
        if is_due {
            *bytes = 0;
        }
        self.send(rank, Tag::Put, request);
        is_due
    }

    pub fn take_unconfirmed(&mut self) -> Vec<Rank> {
        self.unconfirmed.drain().map(|(rank, _)| rank).collect()
    }

    pub fn take(&mut self, from: Rank, channel: Channel) -> Option<Vec<u8>> {
        self.inboxes.get_mut(&(from, channel))?.pop_front()
    }

    /// Says whether there was a request among them. It takes a few at a time, since they may never stop coming.
    pub fn sort_incoming(&mut self, on_news: impl Fn(Rank, &[u8])) -> bool {
        const MOST_AT_ONCE: usize = 64;
        let all = self.all;
        while self.outgoing.pop_front_if(|(_, sending)| all.is_complete(sending)).is_some() {}
        let mut was_asked = false;
        for (from, tag, message) in std::iter::from_fn(|| all.receive()).take(MOST_AT_ONCE) {
            let tag = Tag::ALL[tag as usize];
            was_asked |= matches!(tag, Tag::Get | Tag::Put | Tag::Update | Tag::Flush);
            // SAFETY: the requests come from this program, for data that it has made reachable.
            unsafe {
                match tag {
                    Tag::Pair => self.inboxes.entry((from, Channel::Pair)).or_default().push_back(message),
                    Tag::Team => self.inboxes.entry((from, Channel::Team)).or_default().push_back(message),
                    Tag::News => on_news(from, &message),
                    Tag::Get => self.send(from, Tag::Answer, requests::answer_get(&message)),
                    Tag::Put => requests::obey_put(&message),
                    Tag::Update => self.send(from, Tag::Answer, requests::answer_update(&message)),
                    Tag::Flush => self.send(from, Tag::Answer, Vec::new()),
                    Tag::Answer => {
                        let Correspondence { answered, answers, .. } = self.correspondence.entry(from).or_default();
                        *answered += 1;
                        answers.insert(*answered, message);
                    }
                }
            }
        }
        was_asked
    }
}
