//! What a lane says of things other than its cells: whether it is retired, its host and its handle.

use crate::errors::{Errors, list};
use crate::model::{Handle, Lane, Lanes, ResumeItem};

/// A retired lane keeps only its name and its resume authority.
///
/// One that has cells is then taken as live, since its sites may still be there.
pub(super) fn check_retired(lane: &mut Lane, errors: &mut Errors) {
    if lane.retired.is_none() {
        return;
    }
    let name = &lane.name;
    let decided: Vec<_> = lane.decided().collect();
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
        let first_escape = lane.escapes.first().map(|(capability, _)| capability);
        let at = lane
            .written_parents()
            .first()
            .or(first_escape)
            .unwrap_or(name);
        errors.report(
            at,
            &format!("lane `{name}` is retired, so it cannot have `#[parents]`, `#[detached]` or `#[escapes]`"),
            "remove the attribute",
        );
        lane.parents = None;
        lane.detached = None;
    }
}

/// Either every live lane has a host or none has.
pub(super) fn check_hosts(lanes: &Lanes, errors: &mut Errors) {
    let Some(example) = lanes.live().find_map(|(_, lane)| lane.host.as_ref()) else {
        return;
    };
    let live = lanes.live().map(|(_, lane)| lane);
    let without: Vec<_> = live
        .filter(|lane| lane.host.is_none() && lane.excuse.is_none())
        .collect();
    if let Some(first) = without.first() {
        let names: Vec<_> = without.iter().map(|lane| lane.name.as_str()).collect();
        let subject = match &names[..] {
            [only] => format!("lane `{only}` names"),
            _ => format!("lanes {} name", list(&names, "and")),
        };
        let message = format!("{subject} no host, though other lanes do");
        let help =
            format!("name the binary that assembles the lane, as in `#[lane(host = {example})]`");
        errors.report(&first.name, &message, &help);
    }
}

/// The `#[resume]` enum must have a variant for the lane's authority, if the lane takes a handle.
pub(super) fn check_handle(lane: &Lane, item: Option<&mut ResumeItem>, errors: &mut Errors) {
    let Some(resume) = &lane.resume else { return };
    let Some(item) = item else { return };
    let takes_a_handle = lane.retired.is_none() && resume.handle.may_hold();
    let has_variant = item
        .handles
        .iter()
        .any(|handle| handle.authority == resume.authority);
    if has_variant || item.lane_parameter.is_some() || !takes_a_handle {
        return;
    }
    let name = &lane.name;
    let authority = &resume.written;
    let resume_enum = &item.header.name;
    errors.report(
        authority,
        &format!(
            "lane `{name}` has resume authority `{authority}`, but `{resume_enum}` has no such variant"
        ),
        &format!("add `{authority}(Handle)` to `{resume_enum}`, with the type of that handle"),
    );
    // The missing variant is one mistake, however many lanes and sites want it.
    let has_payloads = item.handles.iter().any(|handle| handle.payload.is_some());
    item.handles
        .push(Handle::unknown(resume.authority, has_payloads));
}
