//! Which lanes are children, and whether their parents can start them.

use super::forks::{EMPTY, Forks};
use crate::errors::Errors;
use crate::model::{Authority, Lane, Lanes, Posture, Slots};
use crate::name::Name;

/// Settles whether the lane's builder takes a parent.
pub(super) fn settle(lane: &mut Lane, slots: &Slots, errors: &mut Errors) {
    if lane.detached.is_none() {
        lane.takes_parent |= lane.parents.is_some() || inherits(lane, slots);
        return;
    }
    lane.takes_parent = false;
    let name = &lane.name;
    let max_depth = lane
        .parents
        .as_mut()
        .and_then(|parents| parents.max_depth.take());
    if max_depth.is_some() {
        errors.report(
            name,
            &format!("lane `{name}` is detached, so its builder cannot check a `max_depth`"),
            "remove `max_depth`, and count the depth where the lane is started",
        );
    }
}

fn inherits(lane: &Lane, slots: &Slots) -> bool {
    // Where a cell is decided twice, the site was most likely written for the first.
    let is_repeat = |index: usize, name: &Name| {
        let earlier = lane.decisions[..index].iter();
        let mut earlier = earlier.flat_map(|decision| &decision.capabilities);
        slots.column(name).is_some() && earlier.any(|other| other.as_str() == name.as_str())
    };
    lane.decisions.iter().enumerate().any(|(index, decision)| {
        decision.posture.as_ref().is_some_and(Posture::inherits)
            && decision
                .capabilities
                .iter()
                .any(|name| !is_repeat(index, name))
    })
}

/// A lane that reports to a parent has one, and must say how it is compared with that.
pub(super) fn report_to_a_parent(lanes: &Lanes, errors: &mut Errors) {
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
            starts_by_itself && other.name.as_str() != lane.name.as_str()
        };
        let detached = "`#[detached(reason = \"…\")]`";
        let help = match lanes.live().find(is_another_root) {
            Some((_, root)) => format!(
                "if its site has the parent's `Held`, list who may start it, as in `#[parents({})]`; \
                 if not, add {detached}",
                root.name
            ),
            None => format!("if its parent is outside this matrix, add {detached}"),
        };
        let message = format!(
            "lane `{}` reports to a parent, and is no lane's child",
            lane.name
        );
        errors.report(&resume.written, &message, &help);
    }
}

/// Every parent that is listed must be able to start its child, or the table would be untrue.
pub(super) fn all_can_start(lanes: &Lanes, forks: &Forks<'_>, errors: &mut Errors) -> bool {
    let found = forks.search([true, false], false, &|_, _| [true, false]);
    let least_depth = |row: usize| found[row].depth[EMPTY];
    let children = || lanes.live().filter(|(_, lane)| lane.can_refuse_a_parent());

    let mut all_can = true;
    for (row, lane) in children() {
        for parent in lane
            .parents
            .iter()
            .flat_map(|parents| &parents.lanes.written)
        {
            let depth = lanes.row(parent).and_then(least_depth);
            if let Some(depth) = depth.filter(|&depth| !forks.allows(row, depth)) {
                let mut help = format!("raise `max_depth` to {}", depth + 1);
                let link = lanes.row(parent).map(|parent| (parent, row));
                if least_depth(row).is_some() && with_a_first_parent(lanes, link)[row] {
                    help = format!("{help}, or remove `{parent}` from the list");
                }
                errors.report(
                    parent,
                    &format!("`{parent}` can never start lane `{}`, which would be deeper than its `max_depth`", lane.name),
                    &help,
                );
                all_can = false;
            }
        }
    }
    // One lane that cannot start explains those below it.
    let has_a_first_parent = with_a_first_parent(lanes, None);
    let unstartable = lanes.live().find(|&(row, _)| !has_a_first_parent[row]);
    if let (true, Some((_, lane))) = (all_can, unstartable) {
        let name = &lane.name;
        errors.report(
            name,
            &format!("lane `{name}` can never start: each of its parents needs a parent too"),
            "add a lane that starts by itself to its `#[parents]`",
        );
        return false;
    }
    all_can
}

/// For each lane, whether some chain of its `#[parents]` ends. Otherwise a detached child that lists
/// only itself would be compared with nothing else, whoever starts the first one.
/// `unlisted` is a parent and a child to take as not joined.
fn with_a_first_parent(lanes: &Lanes, unlisted: Option<(usize, usize)>) -> Vec<bool> {
    let mut has_one = vec![false; lanes.list.len()];
    loop {
        let known = has_one.clone();
        for (row, lane) in lanes.live() {
            has_one[row] = lane.parents.as_ref().is_none_or(|parents| {
                parents.plugins
                    || parents
                        .lanes
                        .rows
                        .iter()
                        .any(|&parent| has_one[parent] && unlisted != Some((parent, row)))
            });
        }
        if has_one == known {
            return has_one;
        }
    }
}
