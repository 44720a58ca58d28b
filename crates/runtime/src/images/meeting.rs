//! How the images of a team wait for each other, and learn which of them are gone.
//!
//! In round `k` each image tells the one `2^k` places on all that it has heard, so that after log₂ n rounds each has
//! heard from all. An image that is gone sends nothing, which its neighbours pass on. Then all meet again, each with each.

use std::borrow::Cow;

use super::patience::Patience;
use super::teams::Team;
use super::transport::Channel;
use super::{Rank, status, world};

/// Waits for a message, and gives the value for STAT= if its sender is gone instead.
pub fn receive(from: Rank, channel: Channel, message: &mut [u8]) -> i32 {
    let (transport, mut patience) = (&world().transport, Patience::default());
    loop {
        transport.make_progress();
        // Before the look at the messages, since one may come just ahead of the news.
        let is_gone = transport.state_of(from).is_gone();
        if transport.receive(from, channel, message) {
            return 0;
        } else if is_gone {
            return status::of_image(from);
        }
        patience.wait();
    }
}

/// What the images meet for. Those that only synchronize may be at different statements.
#[derive(Clone, Copy)]
pub enum Purpose {
    Synchronization,
    Allocation,
    Broadcast,
    Reduction,
    Formation,
}

pub struct Meeting {
    /// Not zero if an image is gone. It is the same on all the others.
    pub status: i32,
    /// The images that are not, in the team's order.
    pub present: Cow<'static, [Rank]>,
    /// The least and the greatest of each of the numbers that they brought.
    pub extremes: [(i64, i64); 2],
    pub has_one_purpose: bool,
}

/// Whether an image is gone, and then the greatest of each number and of its negative.
type Report = [i64; 7];

fn report_of(message: &[u8; size_of::<Report>()]) -> Report {
    std::array::from_fn(|index| i64::from_ne_bytes(message.as_chunks().0[index]))
}

fn tell(to: Rank, report: Report) {
    world().transport.send(to, Channel::Team, report.map(i64::to_ne_bytes).as_flattened());
}

/// Adds what an image has to say, and gives its status.
fn hear(from: Rank, report: &mut Report) -> i32 {
    let mut message = [0; _];
    let status = receive(from, Channel::Team, &mut message);
    match status {
        0 => report.iter_mut().zip(report_of(&message)).for_each(|(own, other)| *own = other.max(*own)),
        _ => report[0] = 1,
    }
    status
}

/// An image control statement of the whole team.
pub fn meet(team: &'static Team, purpose: Purpose, [first, second]: [i64; 2]) -> Meeting {
    let (world, members, position) = (world(), &team.members[..], team.position());
    world.transport.end_segment();
    let mut report: Report = [0, purpose as i64, !(purpose as i64), first, !first, second, !second];
    let count = members.len();
    for distance in std::iter::successors(Some(1), |it| Some(2 * it)).take_while(|&distance| distance < count) {
        tell(members[(position + distance) % count], report);
        hear(members[(position + count - distance) % count], &mut report);
    }
    let (mut status, mut present) = (0, Cow::Borrowed(members));
    if report[0] != 0 {
        members.iter().filter(|&&rank| rank != world.me).for_each(|&rank| tell(rank, report));
        present.to_mut().retain(|&rank| {
            let own = if rank == world.me { 0 } else { hear(rank, &mut report) };
            status = status::worse(status, own);
            own == 0
        });
    }
    world.transport.end_segment();
    let extremes = [3, 5].map(|index| (!report[index + 1], report[index]));
    Meeting { status, present, extremes, has_one_purpose: report[1] == !report[2] }
}

/// Gives the value for STAT=.
pub fn synchronize(team: &'static Team) -> i32 {
    let meeting = meet(team, Purpose::Synchronization, [0; 2]);
    if meeting.has_one_purpose { meeting.status } else { abi::images::stat::MISMATCH }
}
