//! What the rule for children proved of each lane, and what it left open.
//!
//! The macro refuses a cell that fails a test and has no escape. So a snapshot needs no search: it
//! only has to know which tests were made.

mod wording;

use std::collections::HashMap;

use super::snapshot::{Snapshot, Version};
use crate::{Capability, Cell, Effect, Kind, Lane, Origin, Posture, Presence, ResumeAuthority};

/// One lane, against its parents or against lanes that it continues. A lane may have both.
pub(super) struct Comparison<'a> {
    pub(super) lane: &'a Lane<String>,
    against: Against<'a>,
    /// One for each capability.
    pub(super) verdicts: Vec<Verdict<'a>>,
}

enum Against<'a> {
    ParentInHand,
    /// The `#[parents]` of a detached child.
    ListedParents,
    ParentOutside,
    Continued(Vec<&'a str>),
    Retired(Vec<&'a str>),
}

/// What the two tests came to for one cell.
#[derive(Clone, Copy)]
pub(super) struct Verdict<'a> {
    pub(super) capability: &'a Capability<String>,
    cell: &'a Cell<String>,
    /// `None` for a value, which is always there.
    pub(super) presence: Option<Finding>,
    /// `None` for a flag, which has nothing in it.
    pub(super) contents: Option<Finding>,
}

/// What one test came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    Proven,
    /// It passes because the declaration calls the field `neutral`.
    Neutral,
    /// It passes because the declaration calls the field `replaceable`.
    Replaceable,
    /// It passes because two `conditional` cells have the same `when`.
    SameCondition,
    Escapes,
    NotCompared,
}

impl Snapshot {
    /// Every comparison, in the order of the lanes.
    pub(super) fn comparisons(&self) -> Vec<Comparison<'_>> {
        let lanes = self.lanes.iter();
        let by_name: HashMap<_, _> = lanes.map(|lane| (lane.name.as_str(), lane)).collect();
        let find_live = |name: &str| by_name.get(name).copied().filter(|lane| !lane.is_retired());

        let mut comparisons = Vec::new();
        for lane in self.live_lanes() {
            if let Some(against) = Against::parent_of(lane) {
                let listed = lane.parents.iter().flat_map(crate::Parents::lanes);
                let parents: Vec<_> = listed.filter_map(|name| find_live(name)).collect();
                comparisons.push(self.compare(lane, against, &parents));
            }
            let continued = lane.continues().iter().map(String::as_str);
            let (live, retired): (Vec<_>, Vec<_>) =
                continued.partition(|name| find_live(name).is_some());
            if !live.is_empty() {
                let others: Vec<_> = live.iter().filter_map(|name| find_live(name)).collect();
                comparisons.push(self.compare(lane, Against::Continued(live), &others));
            }
            if !retired.is_empty() {
                comparisons.push(self.compare(lane, Against::Retired(retired), &[]));
            }
        }
        comparisons
    }

    /// The comparisons of each lane that has any, by its name.
    pub(super) fn comparisons_by_lane(&self) -> HashMap<&str, Vec<Comparison<'_>>> {
        let mut by_lane = HashMap::<_, Vec<_>>::new();
        for comparison in self.comparisons() {
            let name = comparison.lane.name.as_str();
            by_lane.entry(name).or_default().push(comparison);
        }
        by_lane
    }

    fn compare<'a>(
        &'a self,
        lane: &'a Lane<String>,
        against: Against<'a>,
        others: &[&Lane<String>],
    ) -> Comparison<'a> {
        let mut verdicts = Vec::new();
        for (column, (capability, cell)) in self.cells(lane).enumerate() {
            let (presence, contents) = match (&against, self.version) {
                (Against::ParentInHand, Version::Three) => with_parent_in_hand(capability, cell),
                (Against::ParentInHand, Version::Two) => by_the_older_rule(capability, cell),
                (Against::ListedParents | Against::Continued(_), Version::Three) => {
                    let theirs = others.iter().filter_map(|other| other.cells.get(column));
                    (by_presence(capability, cell, theirs), Finding::NotCompared)
                }
                _ => (Finding::NotCompared, Finding::NotCompared),
            };
            verdicts.push(Verdict {
                capability,
                cell,
                presence: (capability.kind != Kind::Value).then_some(presence),
                contents: (capability.kind != Kind::Flag).then_some(contents),
            });
        }
        Comparison {
            lane,
            against,
            verdicts,
        }
    }
}

impl Against<'_> {
    fn parent_of(lane: &Lane<String>) -> Option<Self> {
        // Before version 3, a lane could report to a parent and be nobody's child.
        let reports_to_a_parent =
            lane.authority == ResumeAuthority::Parent && lane.origin == Origin::Builtin;
        if lane.takes_parent() {
            Some(Self::ParentInHand)
        } else if lane.parents.is_some() {
            Some(Self::ListedParents)
        } else if lane.detached.is_some() || reports_to_a_parent {
            Some(Self::ParentOutside)
        } else {
            None
        }
    }
}

/// The findings on presence and on contents, for a child whose builder takes its parent.
fn with_parent_in_hand(capability: &Capability<String>, cell: &Cell<String>) -> (Finding, Finding) {
    if cell.escape.is_some() {
        return (Finding::Escapes, Finding::Escapes);
    }
    // Past this point the macro has accepted the cell. What is left to find is on what grounds.
    let loop_can_replace_it = capability.mutable && capability.narrow.is_none();
    if cell.is_the_parents() && !loop_can_replace_it {
        return (Finding::Proven, Finding::Proven);
    }
    if capability.effect == Some(Effect::Neutral) {
        return (Finding::Neutral, Finding::Neutral);
    }
    if capability.replaceable && cell.posture.may_hold() && !cell.through_narrow {
        return (Finding::Proven, Finding::Replaceable);
    }
    (Finding::Proven, Finding::Proven)
}

/// The same, by the rule of the release that wrote version 2. That rule passed over unmarked
/// fields, `exclusive` restrictions, what a power held, and what the loop did to a `mutable` field.
fn by_the_older_rule(capability: &Capability<String>, cell: &Cell<String>) -> (Finding, Finding) {
    if cell.escape.is_some() {
        return (Finding::Escapes, Finding::Escapes);
    }
    let is_restriction = capability.effect == Some(Effect::Restriction);
    let was_exempt = is_restriction && capability.exclusive;
    let tested_presence = capability.effect.is_some() && !was_exempt;
    let tested_contents = (is_restriction || capability.narrow.is_some()) && !was_exempt;
    let finding = |is_tested: bool| {
        if is_tested || cell.is_the_parents() {
            Finding::Proven
        } else {
            Finding::NotCompared
        }
    };
    let contents = if capability.mutable {
        Finding::NotCompared
    } else {
        finding(tested_contents)
    };
    (finding(tested_presence), contents)
}

/// The finding on presence, against lanes that are not at hand and whose cells are `theirs`.
fn by_presence<'a>(
    capability: &Capability<String>,
    cell: &Cell<String>,
    mut theirs: impl Iterator<Item = &'a Cell<String>>,
) -> Finding {
    let is_conditional = matches!(cell.posture, Posture::Conditional { .. });
    if capability.shared {
        Finding::NotCompared
    } else if cell.escape.is_some() {
        Finding::Escapes
    } else if capability.effect == Some(Effect::Neutral) {
        Finding::Neutral
    } else if is_conditional && theirs.any(|other| other.presence == Presence::Sometimes) {
        // Two cells that each come and go can pass in no other way.
        Finding::SameCondition
    } else {
        Finding::Proven
    }
}

impl Cell<String> {
    /// Whether a child with its parent in hand starts with exactly what that parent holds.
    pub(super) fn is_the_parents(&self) -> bool {
        matches!(self.posture, Posture::Inherited | Posture::Shared)
    }
}
