//! What a lane says of things other than its cells: its host, its handle and other lanes.

use crate::errors::{Errors, Excuse, list};
use crate::model::{Handle, Lane, Lanes, ResumeItem};
use crate::{name::Name, suggest};

/// A retired lane that has cells is then taken as live, since its sites may still be there.
pub(super) fn only_a_name_if_retired(lane: &mut Lane, errors: &mut Errors) {
    if lane.retired.is_none() {
        return;
    }
    let name = &lane.name;
    let decided = lane
        .decisions
        .iter()
        .flat_map(|decision| &decision.capabilities);
    let decided: Vec<_> = decided.collect();
    if let Some(first) = decided.first() {
        let names: Vec<_> = decided.iter().map(|name| name.as_str()).collect();
        let excuse = errors.report(
            first,
            &format!(
                "lane `{name}` is retired, but still decides {}",
                list(&names, "and")
            ),
            "remove its postures: a retired lane has no cells",
        );
        lane.retired = None;
        lane.excuse = Some(excuse);
    } else if lane.parents.is_some() || lane.detached.is_some() || !lane.escapes.is_empty() {
        let parents = lane
            .parents
            .iter()
            .flat_map(|parents| &parents.lanes.written);
        let mut written = parents.chain(lane.escapes.iter().map(|(name, _)| name));
        errors.report(
            written.next().unwrap_or(name),
            &format!("lane `{name}` is retired, so it is no child and has no escapes"),
            "remove the attribute",
        );
        lane.parents = None;
        lane.detached = None;
    }
}

/// Either every live lane has a host or none has.
pub(super) fn hosts(lanes: &Lanes, errors: &mut Errors) {
    let Some(example) = lanes.live().find_map(|(_, it)| it.host.as_ref()) else {
        return;
    };
    let live = lanes.live().map(|(_, lane)| lane);
    let without: Vec<_> = live
        .filter(|it| it.host.is_none() && it.excuse.is_none())
        .collect();
    if let Some(first) = without.first() {
        let names: Vec<_> = without.iter().map(|it| it.name.as_str()).collect();
        errors.report(
            &first.name,
            &format!(
                "no host assembles lane {}, though other lanes have one",
                list(&names, "or")
            ),
            &format!("name the binary that does, as in `#[lane(host = {example})]`"),
        );
    }
}

/// A lane that takes no handle needs no variant.
pub(super) fn has_handle(lane: &Lane, item: Option<&mut ResumeItem>, errors: &mut Errors) {
    let (Some(resume), Some(item), None) = (&lane.resume, item, &lane.retired) else {
        return;
    };
    let has_variant = item
        .handles
        .iter()
        .any(|it| it.authority == resume.authority);
    if has_variant || item.lane_parameter.is_some() || !resume.handle.may_hold() {
        return;
    }
    let (name, authority, list) = (&lane.name, &resume.written, &item.header.name);
    errors.report(
        authority,
        &format!(
            "lane `{name}` has resume authority `{authority}`, which `{list}` has no variant for"
        ),
        &format!("add `{authority}(Handle)` to `{list}`, with the type of that handle"),
    );
    // The missing variant is one mistake, however many lanes and sites want it.
    let has_payloads = item.handles.iter().any(|it| it.payload.is_some());
    item.handles
        .push(Handle::unknown(resume.authority, has_payloads));
}

/// Finds the lanes that each `#[parents]` and each `continues` names.
pub(super) fn references(lanes: &mut Lanes, errors: &mut Errors) {
    for row in 0..lanes.list.len() {
        let lane = &lanes.list[row];
        let parents = lane.parents.as_ref().map(|it| {
            let unfit = |parent: &Lane| parent.retired.as_ref().map(|_| "is retired");
            find(
                lanes,
                lane,
                &it.lanes.written,
                "as a parent",
                &unfit,
                errors,
            )
        });
        let continued = lane.resume.as_ref().map(|resume| {
            let unfit = |other: &Lane| match &other.resume {
                _ if std::ptr::eq(lane, other) => Some("is the lane itself"),
                Some(it) if it.authority != resume.authority => {
                    Some("has another resume authority")
                }
                _ => (!resume.handle.may_hold())
                    .then_some("it cannot continue without a resume handle"),
            };
            find(
                lanes,
                lane,
                &resume.continues.written,
                "in `continues`",
                &unfit,
                errors,
            )
        });
        let lane = &mut lanes.list[row];
        if let (Some(parents), Some((rows, excuse))) = (&mut lane.parents, parents) {
            parents.lanes.rows = rows;
            parents.excuse = parents.excuse.or(excuse);
        }
        // If `cfg` switched off all its parents, a detached child is compared with none, and must say so.
        let is_detached = lane.detached.is_some();
        lane.parents.take_if(|parents| {
            is_detached
                && parents.lanes.rows.is_empty()
                && !parents.plugins
                && parents.excuse.is_none()
        });
        if let (Some(resume), Some((rows, _))) = (&mut lane.resume, continued) {
            resume.continues.rows = rows;
        }
    }
}

/// The rows of the lanes that `lane` names, and an excuse if a name had an error.
fn find(
    lanes: &Lanes,
    lane: &Lane,
    written: &[Name],
    place: &str,
    unfit: &dyn Fn(&Lane) -> Option<&'static str>,
    errors: &mut Errors,
) -> (Vec<usize>, Option<Excuse>) {
    let mut rows = Vec::new();
    let mut excuse = None;
    for name in written {
        let is_disabled = || lanes.disabled.iter().any(|it| it.as_str() == name.as_str());
        let (problem, help) = match lanes.row(name).map(|row| (row, unfit(&lanes.list[row]))) {
            Some((row, None)) if !rows.contains(&row) => {
                rows.push(row);
                continue;
            }
            Some((_, None)) => ("it has named already", "keep one".to_owned()),
            Some((_, Some(problem))) => (problem, "remove it from the list".to_owned()),
            None if lanes.excuse.is_some() || is_disabled() => continue,
            None => {
                let known: Vec<_> = lanes.list.iter().map(|it| it.name.as_str()).collect();
                let meant = suggest::closest(name.as_str(), &known);
                ("is not a lane", suggest::help(meant, &known))
            }
        };
        let message = format!(
            "lane `{}` names `{name}` {place}, which {problem}",
            lane.name
        );
        excuse = Some(errors.report(name, &message, &help));
    }
    (rows, excuse)
}
