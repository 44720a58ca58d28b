//! The collective subroutines. They begin with a meeting, after which no image can be gone until they end.
//!
//! The data then goes along a binomial tree, so a result depends on the number of images and on nothing else.

use std::slice;

use abi::descriptor::Header;
use abi::images::{NO_INDEX, stat};
use smallvec::SmallVec;

use super::meeting::{Purpose, meet, receive};
use super::transport::Channel;
use super::{Rank, teams, world};
use crate::descriptor::Descriptor;
use crate::program::storage::{rflang2_gather, rflang2_scatter};

crate::implements! { abi::images:
    CO_BROADCAST = rflang2_prif_co_broadcast(_, _);
    CO_REDUCE = rflang2_prif_co_reduce(_, _, _, _);
}

/// Long data goes in pieces, which stay in the cache and follow each other through the tree.
const PIECE: usize = 256 << 10;

type Combine =
    unsafe extern "C" fn(operation: *const (), data: *const Header, left: *mut u8, right: *const u8, count: usize);

/// Aligned for any type.
struct Buffer(SmallVec<[u128; 4]>, usize);

impl Buffer {
    fn new(bytes: usize) -> Buffer {
        Buffer(SmallVec::from_elem(0, bytes.div_ceil(size_of::<u128>())), bytes)
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: it has at least so many.
        unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), self.1) }
    }
}

/// Images in a tree, whose root is at the position 0.
struct Tree<'a> {
    members: &'a [Rank],
    /// Where the root is among the members.
    root: usize,
    position: usize,
}

impl<'a> Tree<'a> {
    fn new(members: &'a [Rank], root: usize) -> Tree<'a> {
        let own = members.iter().position(|&rank| rank == world().me).expect("this image is a member");
        Tree { members, root, position: (own + members.len() - root) % members.len() }
    }

    fn at(&self, position: usize) -> Rank {
        self.members[(position + self.root) % self.members.len()]
    }

    fn parent(&self) -> Option<Rank> {
        (self.position > 0).then(|| self.at(self.position & (self.position - 1)))
    }

    /// The nearest first. Each stands for the positions up to the next.
    fn children(&self) -> impl DoubleEndedIterator<Item = Rank> {
        let levels = self.position.trailing_zeros().min(self.members.len().next_power_of_two().ilog2());
        let positions = (0..levels).map(|level| self.position + (1 << level));
        positions.filter(|&position| position < self.members.len()).map(|position| self.at(position))
    }

    fn spread(&self, data: &mut [u8]) {
        self.parent().inspect(|&parent| _ = receive(parent, Channel::Team, data));
        self.children().rev().for_each(|child| world().transport.send(child, Channel::Team, data));
    }

    /// Only the root has the result.
    fn collect(&self, data: &mut [u8], combine: impl Fn(&mut [u8], &[u8])) {
        for child in self.children() {
            let mut theirs = Buffer::new(data.len());
            receive(child, Channel::Team, theirs.bytes());
            combine(data, theirs.bytes());
        }
        self.parent().inspect(|&parent| world().transport.send(parent, Channel::Team, data));
    }
}

/// The numbers of each of these images, which have just met.
pub fn gather(members: &[Rank], own: [i64; 2]) -> Vec<[i64; 2]> {
    let tree = Tree::new(members, 0);
    let mut all = vec![[[0; 8]; 2]; members.len()];
    all[tree.position] = own.map(i64::to_ne_bytes);
    let bytes = all.as_flattened_mut().as_flattened_mut();
    tree.collect(bytes, |left, right| left.iter_mut().zip(right).for_each(|(left, right)| *left |= right));
    tree.spread(bytes);
    all.into_iter().map(|pair| pair.map(i64::from_ne_bytes)).collect()
}

/// Has `work` change the elements, in a row, once all images have come with as many bytes and the same `index`.
/// It gets the position of that index.
///
/// # Safety
/// `data` is a descriptor of a variable.
unsafe fn collectively(
    purpose: Purpose,
    data: *const Header,
    index: i64,
    work: impl FnOnce(&'static [Rank], Option<usize>, &mut [u8]),
) -> i32 {
    // SAFETY: the caller's promise.
    let (team, described) = (teams::current(), unsafe { Descriptor::new(data) });
    let bytes = described.size() * described.element_bytes();
    let meeting = meet(team, purpose, [bytes as i64, index]);
    if meeting.status != 0 {
        return meeting.status;
    } else if !meeting.has_one_purpose || meeting.extremes.iter().any(|(least, greatest)| least != greatest) {
        return stat::MISMATCH;
    } else if team.member(index).is_none() && (index != NO_INDEX || matches!(purpose, Purpose::Broadcast)) {
        return stat::NO_SUCH_IMAGE;
    } else if bytes == 0 || team.members.len() == 1 {
        return 0;
    }
    let position = team.member(index).map(|_| index as usize - 1);
    // SAFETY: the caller's promise, and the buffer has the size of the elements.
    unsafe {
        if described.is_contiguous() {
            work(&team.members, position, slice::from_raw_parts_mut(described.base(), bytes));
        } else {
            let mut packed = Buffer::new(bytes);
            rflang2_gather(data, packed.bytes().as_mut_ptr());
            work(&team.members, position, packed.bytes());
            rflang2_scatter(data, packed.bytes().as_mut_ptr());
        }
    }
    0
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_co_broadcast(data: *const Header, source_image: i64) -> i32 {
    let work = |members, source: Option<usize>, bytes: &mut [u8]| {
        let tree = Tree::new(members, source.expect("the index is valid"));
        bytes.chunks_mut(PIECE).for_each(|piece| tree.spread(piece));
    };
    // SAFETY: compiled code passes a descriptor.
    unsafe { collectively(Purpose::Broadcast, data, source_image, work) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_co_reduce(
    data: *const Header,
    result_image: i64,
    combine: *const (),
    operation: *const (),
) -> i32 {
    // SAFETY: compiled code passes a descriptor, and a function for whole elements of it.
    let (size, combine) = unsafe { ((*data).elem_len, std::mem::transmute::<*const (), Combine>(combine)) };
    // SAFETY: as above.
    let combine = |left: &mut [u8], right: &[u8]| unsafe {
        combine(operation, data, left.as_mut_ptr(), right.as_ptr(), left.len() / size);
    };
    let work = |members: &'static [Rank], result: Option<usize>, bytes: &mut [u8]| {
        let tree = Tree::new(members, 0);
        for piece in bytes.chunks_mut((PIECE / size).max(1) * size) {
            let Some(result) = result else {
                tree.collect(piece, combine);
                tree.spread(piece);
                continue;
            };
            // Programs go on using their own data on the other images.
            let mut partial = Buffer::new(piece.len());
            partial.bytes().copy_from_slice(piece);
            tree.collect(partial.bytes(), combine);
            match (tree.position == 0, tree.position == result) {
                (true, true) => piece.copy_from_slice(partial.bytes()),
                (true, false) => world().transport.send(members[result], Channel::Team, partial.bytes()),
                (false, true) => _ = receive(members[0], Channel::Team, piece),
                (false, false) => {}
            }
        }
    };
    // SAFETY: as above.
    unsafe { collectively(Purpose::Reduction, data, result_image, work) }
}
