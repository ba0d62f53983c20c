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
        let (problem, help) = if let Some(row) = lanes.row(name) {
            if let Some(problem) = list.objection(lane, &lanes.list[row]) {
                (problem, "remove it from the list".to_owned())
            } else if found.rows.contains(&row) {
                ("it has named already", "keep one".to_owned())
            } else {
                found.rows.push(row);
                continue;
            }
        } else if lanes.excuse.is_some() || lanes.disabled.contains(name) {
            continue;
        } else {
            let known: Vec<_> = lanes.list.iter().map(|lane| lane.name.as_str()).collect();
            ("is not a lane", suggest::instead_of(name.as_str(), &known))
        };
        let message = format!(
            "lane `{}` names `{name}` {}, which {problem}",
            lane.name,
            list.place()
        );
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

    fn place(self) -> &'static str {
        match self {
            Self::Parents => "as a parent",
            Self::Continues => "in `continues`",
        }
    }

    /// Why `lane` may not have `named` in this list, if it may not.
    fn objection(self, lane: &Lane, named: &Lane) -> Option<&'static str> {
        match self {
            Self::Parents => named.retired.is_some().then_some("is retired"),
            Self::Continues => objection_to_continuing(lane, named),
        }
    }
}

fn objection_to_continuing(lane: &Lane, named: &Lane) -> Option<&'static str> {
    let resume = lane.resume.as_ref()?;
    if named.name == lane.name {
        Some("is the lane itself")
    } else if let Some(theirs) = &named.resume
        && theirs.authority != resume.authority
    {
        Some("has another resume authority")
    } else if !resume.handle.may_hold() {
        Some("it cannot continue without a resume handle")
    } else {
        None
    }
}
