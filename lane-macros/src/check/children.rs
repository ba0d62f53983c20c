//! Which lanes are children, and whether their parents can start them.

use super::forks::Forks;
use super::way::{self, Way};
use crate::errors::Errors;
use crate::model::{Authority, Lane, Lanes, Posture, Slots};

/// Settles whether the lane's builder takes a parent.
pub(super) fn settle(lane: &mut Lane, slots: &Slots, errors: &mut Errors) {
    if lane.detached.is_none() {
        lane.takes_parent |= lane.parents.is_some() || inherits(lane, slots);
        return;
    }
    lane.takes_parent = false;
    let name = &lane.name;
    if let Some(parents) = &mut lane.parents
        && parents.max_depth.take().is_some()
    {
        errors.report(
            name,
            &format!("lane `{name}` is detached, so its builder cannot check a `max_depth`"),
            "remove `max_depth`, and count the depth where the lane is started",
        );
    }
}

fn inherits(lane: &Lane, slots: &Slots) -> bool {
    for (index, decision) in lane.decisions.iter().enumerate() {
        if !decision.posture.as_ref().is_some_and(Posture::inherits) {
            continue;
        }
        for name in &decision.capabilities {
            // Where a cell is decided twice, the site was most likely written for the first.
            let mut earlier = lane.decisions[..index].iter();
            let is_repeat = slots.column(name).is_some()
                && earlier.any(|other| other.capabilities.contains(name));
            if !is_repeat {
                return true;
            }
        }
    }
    false
}

/// A lane that reports to a parent has one, and must say how it is compared with that.
pub(super) fn check_parent_authority(lanes: &Lanes, errors: &mut Errors) {
    for (_, lane) in lanes.live() {
        let Some(resume) = &lane.resume else { continue };
        let is_child = lane.takes_parent || lane.detached.is_some();
        // A posture that could not be read may be the one that inherits.
        let is_unclear = lane.excuse.is_some()
            || lane
                .decisions
                .iter()
                .any(|decision| decision.posture.is_none());
        if resume.authority != Authority::Parent || is_child || is_unclear {
            continue;
        }
        let is_another_root = |(_, other): &(usize, &Lane)| {
            let starts_by_itself = !other.takes_parent && other.parents.is_none();
            starts_by_itself && other.name != lane.name
        };
        let mut ways = Vec::new();
        let detach = Way::new("add `#[detached(reason = \"…\")]`");
        if let Some((_, root)) = lanes.live().find(is_another_root) {
            let list = format!(
                "list the lanes that may start it, as in `#[parents({})]`",
                root.name
            );
            ways.push(Way::new(list).only_if("its site has the parent's `Held`"));
            ways.push(detach.only_if("its site has no parent to pass"));
        } else {
            ways.push(detach.only_if("its parent is outside this matrix"));
        }
        let message = format!(
            "lane `{}` has `#[resume(Parent)]`, but does not say who its parent is",
            lane.name
        );
        errors.report(&resume.written, &message, &way::help(&ways));
    }
}

/// Every parent that is listed must be able to start its child, or the table would be untrue.
/// Says whether that holds.
pub(super) fn all_can_start(lanes: &Lanes, forks: &Forks<'_>, errors: &mut Errors) -> bool {
    // A parent that is too deep may be why some lane cannot start, so that is reported alone.
    check_depths(lanes, forks, errors) && check_first_parents(lanes, errors)
}

/// Reports each parent that is always too deep for its child's `max_depth`. Says whether there is none.
fn check_depths(lanes: &Lanes, forks: &Forks<'_>, errors: &mut Errors) -> bool {
    let least_depths = forks.least_depths();
    let mut all_fit = true;
    for (row, lane) in lanes.live().filter(|(_, lane)| lane.can_refuse_a_parent()) {
        for parent in lane.written_parents() {
            let Some(parent_row) = lanes.row(parent) else {
                continue;
            };
            let Some(parent_depth) = least_depths[parent_row] else {
                continue;
            };
            if forks.allows(row, parent_depth) {
                continue;
            }

            let mut help = format!("raise `max_depth` to {}", parent_depth + 1);
            let link = Link {
                parent: parent_row,
                child: row,
            };
            let starts_without_it =
                least_depths[row].is_some() && with_a_first_parent(lanes, Some(link))[row];
            if starts_without_it {
                help = format!("{help}, or remove `{parent}` from the list");
            }
            let message = format!(
                "lane `{}` can never start from its parent `{parent}`: its `max_depth` is too small",
                lane.name
            );
            errors.report(parent, &message, &help);
            all_fit = false;
        }
    }
    all_fit
}

/// Reports a lane whose parents all need a parent too. Says whether there is none.
fn check_first_parents(lanes: &Lanes, errors: &mut Errors) -> bool {
    let has_a_first_parent = with_a_first_parent(lanes, None);
    // One lane that cannot start explains those below it.
    let Some((_, lane)) = lanes.live().find(|&(row, _)| !has_a_first_parent[row]) else {
        return true;
    };
    let name = &lane.name;
    let message = format!("lane `{name}` can never start: each of its parents needs a parent too");
    errors.report(
        name,
        &message,
        "add a lane that starts by itself to its `#[parents]`",
    );
    false
}

/// One entry of a `#[parents]` list, by rows.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    parent: usize,
    child: usize,
}

/// For each lane, whether some chain of its `#[parents]` ends. Otherwise a detached child that lists
/// only itself would be compared with nothing else, whoever starts the first one.
/// `left_out` is an entry to take as removed.
fn with_a_first_parent(lanes: &Lanes, left_out: Option<Link>) -> Vec<bool> {
    let mut has_one = vec![false; lanes.list.len()];
    // Each round passes the answer on from parents to children, until nothing changes.
    loop {
        let before = has_one.clone();
        for (child, lane) in lanes.live() {
            let leads_to_one =
                |&parent: &usize| has_one[parent] && left_out != Some(Link { parent, child });
            has_one[child] = match &lane.parents {
                None => true,
                Some(parents) => parents.plugins || parents.lanes.rows.iter().any(leads_to_one),
            };
        }
        if has_one == before {
            return has_one;
        }
    }
}
