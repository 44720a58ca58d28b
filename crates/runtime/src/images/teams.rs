//! Teams. The value in a TEAM_TYPE is a position in this image's list of all that it knows.

use std::ffi::c_char;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use abi::images::{CURRENT_TEAM, Member, NO_INDEX, level, stat};
use rustc_hash::FxHashMap;

use super::meeting::{Purpose, meet, synchronize};
use super::{Rank, World, coarray, collective, fail, fail_at, locked, reach, status, world};

crate::implements! { abi::images:
    NUM_IMAGES = rflang2_prif_num_images(_);
    THIS_IMAGE = rflang2_prif_this_image(_);
    INITIAL_TEAM_INDEX = rflang2_prif_initial_team_index(_, _, _);
    FORM_TEAM = rflang2_prif_form_team(_, _, _);
    CHANGE_TEAM = rflang2_prif_change_team(_);
    END_TEAM = rflang2_prif_end_team();
    GET_TEAM = rflang2_prif_get_team(_);
    TEAM_NUMBER = rflang2_prif_team_number(_);
    NUMBERED_TEAM = rflang2_prif_numbered_team(_, _);
}

const INITIAL_TEAM: usize = 0;
const INITIAL_TEAM_NUMBER: i64 = -1;

pub struct Team {
    pub id: usize,
    number: i64,
    parent: Option<&'static Team>,
    /// The teams that were formed with it, and itself.
    siblings: Range<usize>,
    /// In the order of their indexes.
    pub members: Vec<Rank>,
    /// Of this image among them, unless the team is only a sibling of one of its own.
    position: Option<usize>,
    /// The members as compiled code wants them.
    table: Vec<Member>,
}

/// The number and the members of each team that one FORM TEAM makes.
type Division = Vec<(i64, Vec<Rank>)>;

#[derive(Default)]
struct Teams {
    all: Vec<&'static Team>,
    /// The first team of each division of a parent, so that a loop which forms the same teams takes no more memory.
    by_division: FxHashMap<(usize, Division), usize>,
}

static TEAMS: Mutex<Option<Teams>> = Mutex::new(None);
static CURRENT: AtomicPtr<Team> = AtomicPtr::new(std::ptr::null_mut());

impl Team {
    pub fn position(&self) -> usize {
        self.position.unwrap_or_else(|| fail("this image is not in the team"))
    }

    pub fn member(&self, index: i64) -> Option<Rank> {
        self.members.get(usize::try_from(index).ok()?.checked_sub(1)?).copied()
    }

    fn make_current(&'static self) {
        CURRENT.store(std::ptr::from_ref(self).cast_mut(), Release);
        reach::set_team(&self.table);
    }
}

/// The teams of a division, which are made if they are new.
fn register(world: &World, parent: Option<&'static Team>, division: Division) -> Vec<&'static Team> {
    let mut guard = locked(&TEAMS);
    let Teams { all, by_division } = guard.get_or_insert_default();
    let count = division.len();
    let key = (parent.map_or(usize::MAX, |parent| parent.id), division);
    let first = *by_division.entry(key).or_insert_with_key(|(_, division)| {
        let siblings = all.len()..all.len() + count;
        let own_start = world.transport.own_coarrays().start;
        let member = |&rank: &Rank| {
            let start = world.transport.corresponding(rank, own_start).unwrap_or(own_start);
            Member { image: world.image_of(rank), distance: start.wrapping_sub(own_start) as isize }
        };
        for (id, (number, members)) in siblings.clone().zip(division.clone()) {
            let (position, table) =
                (members.iter().position(|&rank| rank == world.me), members.iter().map(member).collect());
            all.push(Box::leak(Box::new(Team {
                id,
                number,
                parent,
                siblings: siblings.clone(),
                members,
                position,
                table,
            })));
        }
        siblings.start
    });
    all[first..][..count].to_vec()
}

pub(super) fn begin(world: &World) {
    register(world, None, vec![(INITIAL_TEAM_NUMBER, (0..world.count).collect())])[0].make_current();
}

pub fn current() -> &'static Team {
    world();
    // SAFETY: the world has begun with a team, and none is ever freed.
    unsafe { &*CURRENT.load(Acquire) }
}

/// None for a value that no FORM TEAM or GET_TEAM gave.
pub fn find(team: i64) -> Option<&'static Team> {
    match current() {
        current if team == CURRENT_TEAM => Some(current),
        _ => locked(&TEAMS).as_ref()?.all.get(usize::try_from(team).ok()?).copied(),
    }
}

pub fn required(team: i64) -> &'static Team {
    find(team).unwrap_or_else(|| fail("a variable of TEAM_TYPE names no team"))
}

/// A program of one image may give any index.
///
/// # Safety
/// `place` is null or a constant of the program.
pub unsafe fn member_at(index: i64, team: i64, place: *const c_char) -> Rank {
    if world().count == 1 {
        return 0;
    }
    let team = required(team);
    team.member(index).unwrap_or_else(|| {
        // SAFETY: the caller's promise.
        unsafe { fail_at(place, format_args!("there is no image {index}, since the team has {}", team.members.len())) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_num_images(team: i64) -> i64 {
    required(team).members.len() as i64
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_this_image(team: i64) -> i64 {
    required(team).position() as i64 + 1
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_initial_team_index(index: i64, team: i64, place: *const c_char) -> i64 {
    // SAFETY: it is a constant of the program.
    world().image_of(unsafe { member_at(index, team, place) })
}

/// From the number and the new index that each image asks for. Those that name no index fill the gaps in their order.
fn divide(wishes: impl Iterator<Item = (Rank, [i64; 2])>) -> Result<Division, i32> {
    let mut groups = std::collections::BTreeMap::<i64, Vec<(Rank, i64)>>::new();
    wishes.for_each(|(rank, [number, index])| groups.entry(number).or_default().push((rank, index)));
    let order = |(number, group): (i64, Vec<(Rank, i64)>)| {
        let mut places = vec![None; group.len()];
        for &(rank, index) in group.iter().filter(|it| it.1 != NO_INDEX) {
            let place = places.get_mut((index as usize).wrapping_sub(1)).ok_or(stat::NO_SUCH_IMAGE)?;
            place.replace(rank).map_or(Ok(()), |_| Err(stat::REPEATED_IMAGE))?;
        }
        let mut rest = group.iter().filter(|it| it.1 == NO_INDEX).map(|it| it.0);
        let members = places.into_iter().filter_map(|place| place.or_else(|| rest.next())).collect();
        if number > 0 { Ok((number, members)) } else { Err(stat::NO_SUCH_TEAM) }
    };
    groups.into_iter().map(order).collect()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_form_team(number: i64, team: &mut i64, new_index: i64) -> i32 {
    let meeting = meet(current(), Purpose::Formation, [0; 2]);
    if !meeting.has_one_purpose {
        return stat::MISMATCH;
    } else if meeting.status == stat::STOPPED_IMAGE {
        return meeting.status;
    }
    let wishes = collective::gather(&meeting.present, [number, new_index]);
    match divide(meeting.present.iter().copied().zip(wishes)) {
        Ok(division) => {
            let formed = register(world(), Some(current()), division);
            *team = formed.iter().find(|it| it.number == number).expect("this image is in one").id as i64;
            meeting.status
        }
        Err(code) => code,
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_change_team(team: i64) -> i32 {
    let is_child = |team: &&Team| team.parent.is_some_and(|parent| parent.id == current().id);
    let Some(team) = find(team).filter(is_child) else { return stat::NO_SUCH_TEAM };
    team.make_current();
    synchronize(team)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_end_team() -> i32 {
    let team = current();
    let before = synchronize(team);
    // The last image to use a coarray of the team is done with it before any image of another team gets its place.
    let after = if coarray::deallocate_all_of(team) { synchronize(team) } else { 0 };
    team.parent.unwrap_or(team).make_current();
    status::worse(before, after)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_get_team(level: i32) -> i64 {
    (match level {
        level::INITIAL => INITIAL_TEAM,
        level::PARENT => current().parent.unwrap_or(current()).id,
        _ => current().id,
    }) as i64
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_team_number(team: i64) -> i64 {
    required(team).number
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_numbered_team(number: i64, place: *const c_char) -> i64 {
    let mut known = current().siblings.clone().chain([INITIAL_TEAM]).map(|id| id as i64);
    let found = known.find(|&id| required(id).number == number).or((world().count == 1).then_some(CURRENT_TEAM));
    // SAFETY: it is a constant of the program.
    found.unwrap_or_else(|| unsafe {
        fail_at(place, format_args!("no sibling of the current team has the number {number}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_indexes_order_a_team() {
        let divided = |wishes: &[[i64; 2]]| divide(wishes.iter().copied().enumerate());
        assert_eq!(
            divided(&[[7, 2], [3, NO_INDEX], [7, 1], [3, NO_INDEX]]),
            Ok(vec![(3, vec![1, 3]), (7, vec![2, 0])])
        );
        assert_eq!(divided(&[[1, 1], [1, 1]]), Err(stat::REPEATED_IMAGE));
        assert_eq!(divided(&[[1, 0]]), Err(stat::NO_SUCH_IMAGE));
        assert_eq!(divided(&[[0, 1]]), Err(stat::NO_SUCH_TEAM));
    }
}
