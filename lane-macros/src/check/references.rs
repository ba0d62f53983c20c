//! Finds the lanes that each `#[parents]` and each `continues` names.

use crate::errors::{Errors, Excuse};
use crate::model::{Lane, Lanes};
use crate::{name::Name, suggest};

pub(super) fn resolve(lanes: &mut Lanes, errors: &mut Errors) {
    for row in 0..lanes.list.len() {
        let lane = &lanes.list[row];
        let parents = find(lanes, lane, List::Parents, errors);
        let continued = find(lanes, lane, List::Continues, errors);

        let lane = &mut lanes.list[row];
        if let Some(resume) = &mut lane.resume {
            resume.continues.rows = continued.rows;
        }
        let Some(list) = &mut lane.parents else {
            continue;
        };
        list.lanes.rows = parents.rows;
        list.excuse = list.excuse.or(parents.excuse);
        // If `cfg` switched off all its parents, a detached child is compared with none, and must say so.
        let has_no_parent_left =
            list.lanes.rows.is_empty() && !list.plugins && list.excuse.is_none();
        if has_no_parent_left && lane.detached.is_some() {
            lane.parents = None;
        }
    }
}

/// The two places in which a lane names other lanes.
#[derive(Clone, Copy)]
enum List {
    Parents,
    Continues,
}

#[derive(Default)]
struct Found {
    rows: Vec<usize>,
    /// A name had an error, and is not among the rows.
    excuse: Option<Excuse>,
}

fn find(lanes: &Lanes, lane: &Lane, list: List, errors: &mut Errors) -> Found {
    let mut found = Found::default();
    for name in list.written_on(lane) {
        let attribute = list.attribute();
        let (problem, help) = if let Some(row) = lanes.row(name) {
            if let Some(problem) = list.objection(lane, &lanes.list[row]) {
                (problem, format!("remove `{name}` from {attribute}"))
            } else if found.rows.contains(&row) {
                (
                    format!("lists `{name}` twice in {attribute}"),
                    "keep one".to_owned(),
                )
            } else {
                found.rows.push(row);
                continue;
            }
        } else if lanes.excuse.is_some() || lanes.disabled.contains(name) {
            continue;
        } else {
            let known: Vec<_> = lanes.list.iter().map(|lane| lane.name.as_str()).collect();
            (
                format!("lists an unknown lane `{name}` in {attribute}"),
                suggest::instead_of(name.as_str(), &known),
            )
        };
        let message = format!("lane `{}` {problem}", lane.name);
        found.excuse = Some(errors.report(name, &message, &help));
    }
    found
}

impl List {
    fn written_on(self, lane: &Lane) -> &[Name] {
        match (self, &lane.resume) {
            (Self::Parents, _) => lane.written_parents(),
            (Self::Continues, Some(resume)) => &resume.continues.written,
            (Self::Continues, None) => &[],
        }
    }

    fn attribute(self) -> &'static str {
        match self {
            Self::Parents => "`#[parents]`",
            Self::Continues => "`continues`",
        }
    }

    /// Why `lane` may not have `named` in this list, if it may not.
    fn objection(self, lane: &Lane, named: &Lane) -> Option<String> {
        match self {
            Self::Parents => named.retired.is_some().then(|| {
                format!(
                    "cannot have `{}` as a parent, since that lane is retired",
                    named.name
                )
            }),
            Self::Continues => objection_to_continuing(lane, named),
        }
    }
}

fn objection_to_continuing(lane: &Lane, named: &Lane) -> Option<String> {
    let resume = lane.resume.as_ref()?;
    let other = &named.name;
    if *other == lane.name {
        Some("cannot continue itself".to_owned())
    } else if let Some(theirs) = &named.resume
        && theirs.authority != resume.authority
    {
        Some(format!(
            "cannot continue `{other}`: its resume authority is `{}`, and that lane's is `{}`",
            resume.written, theirs.written
        ))
    } else if !resume.handle.may_hold() {
        Some(format!(
            "takes no resume handle, so it cannot continue `{other}`"
        ))
    } else {
        None
    }
}
