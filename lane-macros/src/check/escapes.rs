//! A child never exceeds its parent, unless it says that it escapes.

use super::cells::{Cell, Row};
use super::forks::{Either, Forks, Parent, Possible};
use crate::model::{Capability, Effect, Kind, Lane, Lanes, Posture, Presence, Slots};
use crate::{errors::Errors, name::Name, suggest};

/// Also settles how often each inherited cell is held.
pub(super) fn check(lanes: &Lanes, slots: &Slots, rows: &mut [Row<'_>], errors: &mut Errors) {
    for (row, lane) in lanes.live() {
        attach(lane, slots, &mut rows[row], errors);
    }
    // A lane that `cfg` switched off may be the very parent that a cell or an escape is there for.
    let knows_all = lanes.disabled.is_empty() && !lanes.is_partial;
    let parents = || lanes.live().filter_map(|(_, it)| it.parents.as_ref());
    let forks = Forks::new(lanes);
    if parents().any(|it| it.is_faulty) || knows_all && !all_can_start(lanes, &forks, errors) {
        return;
    }
    for (column, capability) in slots.list.iter().enumerate() {
        let is_plain = |row: &Row<'_>| row[column].is_none_or(|it| it.settled.escape.is_none());
        let has_rule = capability.options.effect.is_some() || capability.options.narrow.is_some();
        let has_error = lanes.live().any(|(row, _)| rows[row][column].is_none());
        // With nothing to find, a declaration does not pay for the search.
        if has_error || !has_rule && parents().next().is_none() && rows.iter().all(is_plain) {
            continue;
        }
        let outcomes = |row: usize, parent_has| {
            rows[row][column].map_or([false; 2], |it| {
                outcomes(capability, it.posture, parent_has)
            })
        };
        let found = forks.search([capability.kind != Kind::Value, true], &outcomes);
        for (row, lane) in lanes.live() {
            let Some(cell) = &mut rows[row][column] else {
                continue;
            };
            cell.settled.presence = match found[row].depth {
                [_, None] => Presence::Never,
                [None, Some(_)] => Presence::Always,
                [Some(_), Some(_)] => Presence::Sometimes,
            };
            let case = Case {
                lanes,
                lane,
                capability,
                cell: *cell,
                possible: found[row],
            };
            let problem = match (case.excess(), cell.settled.escape) {
                (Some(excess), None) if !lane.excused => Some(excess),
                (None, Some(index)) if knows_all => Some(case.needless(&lane.escapes[index].0)),
                _ if knows_all => case.never_held(),
                _ => None,
            };
            if let Some((at, message, help)) = problem {
                errors.report(at, &message, &help);
                rows[row][column] = None;
            }
        }
    }
}

/// Puts each of the lane's escapes on its cell.
fn attach(lane: &Lane, slots: &Slots, row: &mut Row<'_>, errors: &mut Errors) {
    for (index, (name, _)) in lane.escapes.iter().enumerate() {
        if let Some(column) = slots.column(name) {
            let cell = row[column].as_mut();
            if cell.is_some_and(|it| it.settled.escape.replace(index).is_some()) {
                let message = format!("lane `{}` escapes `{name}` twice", lane.name);
                errors.report(name, &message, "keep one");
            }
        } else if !slots.passes_over(name) {
            let names = slots.names();
            let meant = suggest::closest(name.as_str(), &names);
            let message = format!(
                "lane `{}` escapes an unknown capability `{name}`",
                lane.name
            );
            errors.report(name, &message, &suggest::help(meant, &names));
            if let Some(column) = meant {
                row[column] = None;
            }
        }
    }
}

/// Every parent that is listed must be able to start its child, or the table would be untrue.
fn all_can_start(lanes: &Lanes, forks: &Forks<'_>, errors: &mut Errors) -> bool {
    let found = forks.search([true, false], &|_, _| [true, false]);
    let listed = || {
        lanes
            .live()
            .filter_map(|(row, lane)| Some((row, lane, lane.parents.as_ref()?)))
    };
    let mut all_can = true;
    for (row, lane, parents) in listed() {
        for name in &parents.lanes.written {
            let depth = lanes.row(name).and_then(|parent| found[parent].depth[0]);
            if let Some(depth) = depth.filter(|&depth| !forks.allows(row, depth)) {
                let (lane, needed) = (&lane.name, depth + 1);
                errors.report(
                    name,
                    &format!("`{name}` can never start lane `{lane}`, which would be deeper than its `max_depth`"),
                    &format!("raise `max_depth` to {needed}, or remove `{name}` from the list"),
                );
                all_can = false;
            }
        }
    }
    // One lane that cannot start explains those below it.
    let unstartable = listed().find(|&(row, ..)| found[row].depth[0].is_none());
    if let (true, Some((_, lane, _))) = (all_can, unstartable) {
        errors.report(
            &lane.name,
            &format!(
                "lane `{}` can never start: each of its parents needs a parent too",
                lane.name
            ),
            "add a lane that starts by itself to its `#[parents]`",
        );
        return false;
    }
    all_can
}

/// Whether a cell can be empty and whether it can be filled, given its parent's.
fn outcomes(capability: &Capability, posture: &Posture, parent_has: bool) -> Either<bool> {
    let is_power = capability.options.effect == Some(Effect::Power);
    match posture {
        _ if capability.kind == Kind::Value => [false, true],
        Posture::Bound { .. } | Posture::Fixed { .. } => [false, true],
        Posture::Conditional(_) => [true, true],
        Posture::Inherited => [!parent_has, parent_has],
        Posture::Narrowed(_) if is_power => [true, parent_has],
        Posture::Narrowed(_) | Posture::Overridable(_) => [!parent_has, true],
        Posture::Declined(_) | Posture::Deferred { .. } => [true, false],
    }
}

/// One cell, with all that is known of its parents.
struct Case<'a> {
    lanes: &'a Lanes,
    lane: &'a Lane,
    capability: &'a Capability,
    cell: Cell<'a>,
    possible: Possible,
}

/// Where it is, the message and the help.
type Problem<'a> = (&'a Name, String, String);

impl<'a> Case<'a> {
    /// How the cell could exceed its parent's, if it could.
    fn excess(&self) -> Option<Problem<'a>> {
        let Capability {
            name,
            options,
            kind,
            ..
        } = self.capability;
        let posture = self.cell.posture;
        let is_restriction = options.effect == Some(Effect::Restriction);
        let supplies =
            posture.may_hold() && !matches!(posture, Posture::Inherited | Posture::Narrowed(_));
        let [one_without, one_with] = self.possible.parent;
        let (problem, parent, its_state) = match (one_without, one_with) {
            _ if is_restriction && options.exclusive => return None,
            (Some(parent), _) if supplies && options.effect == Some(Effect::Power) => {
                (format!("could hold the power `{name}`"), parent, "lacks it")
            }
            (_, Some(parent)) if is_restriction && outcomes(self.capability, posture, true)[0] => (
                format!("could lack the restriction `{name}`"),
                parent,
                "has it",
            ),
            // One flag that is set is as good as another.
            (_, Some(parent)) if supplies && is_restriction && *kind != Kind::Flag => (
                format!("could loosen the restriction `{name}`"),
                parent,
                "has it",
            ),
            (_, Some(parent)) if supplies && options.narrow.is_some() => {
                (format!("could widen `{name}`"), parent, "has less")
            }
            _ => return None,
        };
        let parent = match parent {
            Parent::Lane(row) => format!("its parent `{}`", self.lanes.list[row].name),
            Parent::Outsider if self.lane.parents.is_some() => {
                "a plugin lane that starts it".to_owned()
            }
            Parent::Outsider => "its parent, which may be any lane,".to_owned(),
        };
        let within = match posture {
            _ if options.exclusive || one_with.is_none() => "decline it".to_owned(),
            _ if supplies => format!("write `#[inherited({name}, narrowed = \"…\")]`"),
            _ => format!("write `#[inherited({name})]`"),
        };
        let or_list = if self.lane.parents.is_none() {
            ", name its `#[parents(…)]`"
        } else {
            ""
        };
        Some((
            self.cell.written,
            format!(
                "lane `{}` {problem} where {parent} {its_state}",
                self.lane.name
            ),
            format!("{within}{or_list}, or allow it with `#[escapes({name}, reason = \"…\")]`"),
        ))
    }

    fn needless(&self, written: &'a Name) -> Problem<'a> {
        let options = &self.capability.options;
        let (why, help) = if !self.lane.is_child {
            (
                "it has no parent",
                "remove it, or name the lane's `#[parents(…)]`",
            )
        } else if options.effect.is_none() && options.narrow.is_none() {
            (
                "that is neither a power nor a restriction, and has no `narrow`",
                "remove it, or say which it is in `#[capability(…)]`",
            )
        } else {
            (
                "it cannot exceed its parent there",
                "remove it from `#[escapes]`",
            )
        };
        let message = format!("lane `{}` escapes `{written}`, but {why}", self.lane.name);
        (written, message, help.to_owned())
    }

    fn never_held(&self) -> Option<Problem<'a>> {
        let Cell {
            posture,
            written,
            settled,
        } = self.cell;
        (posture.inherits() && settled.presence == Presence::Never).then(|| {
            (
                written,
                format!(
                    "lane `{}` inherits `{written}`, which none of its parents ever holds",
                    self.lane.name
                ),
                format!("write `#[declined({written}, reason = \"…\")]`, or let a parent hold it"),
            )
        })
    }
}
