//! The SYNC statements.

use abi::images::stat;
use smallvec::SmallVec;

use super::meeting::{receive, synchronize};
use super::transport::Channel;
use super::{Rank, patience, status, teams, world};
use crate::argument::Argument;

crate::implements! { abi::images:
    SYNC_ALL = rflang2_prif_sync_all();
    SYNC_MEMORY = rflang2_prif_sync_memory();
    SYNC_IMAGES = rflang2_prif_sync_images(_);
    SYNC_TEAM = rflang2_prif_sync_team(_);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_memory() -> i32 {
    world().transport.make_progress();
    world().transport.end_segment();
    patience::pause_now_and_then();
    0
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_all() -> i32 {
    synchronize(teams::current())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_team(team: i64) -> i32 {
    teams::find(team).map_or(stat::NO_SUCH_TEAM, synchronize)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_sync_images(images: Argument) -> i32 {
    let (world, team) = (world(), teams::current());
    let named: Option<SmallVec<[Rank; 8]>> = match images.is_present() {
        true => images.integers().map(|index| team.member(index)).collect(),
        false => Some(team.members[..].into()),
    };
    let Some(mut partners) = named else { return stat::NO_SUCH_IMAGE };
    partners.sort_unstable();
    if partners.windows(2).any(|pair| pair[0] == pair[1]) {
        return stat::REPEATED_IMAGE;
    }
    partners.retain(|rank| *rank != world.me);
    world.transport.end_segment();
    partners.iter().for_each(|&rank| world.transport.send(rank, Channel::Pair, &[]));
    let status = partners.iter().map(|&rank| receive(rank, Channel::Pair, &mut [])).fold(0, status::worse);
    world.transport.end_segment();
    status
}
