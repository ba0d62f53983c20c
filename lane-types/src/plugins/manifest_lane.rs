//! What one lane of a manifest asks for, checked against the matrix.

use std::sync::Arc;

use super::diagnostics::{Problem, Site, Suggestion, quote};
use super::input::{Place, Reader, Value, nearest_or_all, same_name};
use crate::{Capability, Effect, Kind, LaneId, Matrix, Posture, ResumeAuthority};

pub(super) const KEYS: [&str; 4] = ["resume", "capabilities", "declined", "blocking"];

const DECLINED: Posture = Posture::Declined {
    reason: "the manifest declines it",
};

const NEVER_BLOCKS: &str = "write `blocking = false` if the lane's handlers never block or await";

/// A lane that has loaded.
#[derive(Debug, Clone)]
pub(super) struct PluginLane {
    pub(super) id: LaneId,
    pub(super) plugin: Arc<str>,
    pub(super) asked: ManifestLane,
}

#[derive(Debug, Clone)]
pub(super) struct ManifestLane {
    pub(super) resume: ResumeAuthority,
    pub(super) blocking: bool,
    /// One for each capability, in the matrix's order. What is requested stands as granted.
    pub(super) postures: Vec<Posture>,
}

impl ManifestLane {
    /// Reports every mistake in the lane. The result counts only if there was none.
    pub(super) fn read<'p>(
        reader: &mut Reader<'_>,
        lane: &'p Place<'p>,
        entries: impl Iterator<Item = Place<'p>>,
    ) -> Option<Self> {
        let is_derived = |entry: &Place<'_>| same_name(entry.key(), "participation");
        for entry in lane.entries().filter(is_derived) {
            let cause = "`participation` is derived from the capabilities: remove it";
            reader.findings.add(entry.at_key(), Problem::Shape, cause);
        }
        let [resume, requested, declined, stated_blocking] =
            reader.fields(entries.filter(|entry| !is_derived(entry)), &KEYS);

        let resume = read_resume(reader, lane, resume);
        // A lane blocks unless it says otherwise. `None` is a value of the wrong type.
        let blocking = match &stated_blocking {
            Some(place) => read_flag(reader, place),
            None => Some(true),
        };
        let postures = read_postures(reader, requested, declined, blocking == Some(true));
        if blocking == Some(true) {
            let site = || match &stated_blocking {
                Some(place) => place.at_value(),
                None => lane.at_key(),
            };
            refuse_kept_sync_only(reader, site);
        }
        Some(Self {
            resume: resume?,
            blocking: blocking?,
            postures,
        })
    }
}

fn read_resume(
    reader: &mut Reader<'_>,
    lane: &Place<'_>,
    resume: Option<Place<'_>>,
) -> Option<ResumeAuthority> {
    let handled = reader.matrix.authorities;
    let names = handled.iter().map(|authority| authority.name());
    let choices = || Some(Suggestion::OneOf(names.clone().collect()));
    let Some(resume) = resume else {
        let cause = format!("lane `{}` has no `resume`", quote(lane.key()));
        let findings = &mut *reader.findings;
        findings.add_suggesting(lane.at_key(), Problem::Resume, cause, choices);
        return None;
    };
    let typed = reader.text(&resume)?;
    let mut authorities = ResumeAuthority::ALL.into_iter();
    let findings = &mut *reader.findings;
    match authorities.find(|authority| same_name(typed, authority.name())) {
        Some(authority) if handled.contains(&authority) => return Some(authority),
        Some(authority) => {
            let cause = format!("this engine has no handle for `resume = \"{authority}\"`");
            findings.add_suggesting(resume.at_value(), Problem::Resume, cause, choices);
        }
        None => {
            let cause = format!("unknown `resume` value `{}`", quote(typed));
            let suggest = || nearest_or_all(typed, names);
            findings.add_suggesting(resume.at_value(), Problem::Resume, cause, suggest);
        }
    }
    None
}

fn read_flag(reader: &mut Reader<'_>, place: &Place<'_>) -> Option<bool> {
    let &Value::Flag(flag) = place.value() else {
        reader.wrong_type(place, "`true` or `false`");
        return None;
    };
    Some(flag)
}

fn read_postures(
    reader: &mut Reader<'_>,
    requested: Option<Place<'_>>,
    declined: Option<Place<'_>>,
    blocking: bool,
) -> Vec<Posture> {
    let matrix = reader.matrix;
    let requested = requested.as_ref().map(|list| reader.capabilities(list));
    let declined = declined.as_ref().map(|list| reader.capabilities(list));
    let findings = &mut *reader.findings;

    let mut postures = vec![Posture::Defaulted; matrix.capabilities.len()];
    // A name that is listed twice means what it meant once, and is checked once.
    let mut requested = requested.unwrap_or_default();
    requested.retain(|&(column, _)| {
        let is_first_mention = postures[column] != Posture::Granted;
        postures[column] = Posture::Granted;
        is_first_mention
    });
    for (column, item) in declined.unwrap_or_default() {
        let capability = &matrix.capabilities[column];
        let name = capability.name;
        if postures[column] == Posture::Granted {
            let cause = format!("`{name}` is both requested and declined: remove it from one list");
            findings.add(item.at_value(), Problem::Capability, cause);
            continue;
        }
        let is_first_mention = postures[column] != DECLINED;
        if is_first_mention && let Some(noun) = kept_as(capability) {
            let cause =
                format!("`{name}` is a {noun}, so the lane keeps it: remove it from `declined`");
            findings.add(item.at_value(), Problem::Kept, cause);
        }
        postures[column] = DECLINED;
    }
    for (posture, capability) in postures.iter_mut().zip(matrix.capabilities) {
        if kept_as(capability).is_some() {
            *posture = Posture::Kept;
        }
    }
    for (column, item) in requested {
        // The lane keeps it whether it asks or not, so the request needs no check.
        if postures[column] == Posture::Kept {
            continue;
        }
        let name = matrix.capabilities[column].name;
        for (needed, needed_column) in required(matrix, column) {
            if !postures[needed_column].may_hold() {
                let cause = format!("`{name}` requires `{needed}`: request that too");
                findings.add(item.at_value(), Problem::Capability, cause);
            }
        }
        if blocking && matrix.capabilities[column].sync_only {
            let cause = format!(
                "`{name}` is called synchronously (sync_only), so a blocking lane cannot hold it: \
                 {NEVER_BLOCKS}"
            );
            findings.add(item.at_value(), Problem::Capability, cause);
        }
    }
    postures
}

/// Reports each `sync_only` capability that every plugin lane keeps. A blocking lane can neither hold
/// it nor go without it.
fn refuse_kept_sync_only(reader: &mut Reader<'_>, site: impl Fn() -> Site) {
    for capability in reader.matrix.capabilities {
        if capability.sync_only
            && let Some(noun) = kept_as(capability)
        {
            let cause = format!(
                "every plugin lane keeps the {noun} `{}`, which is called synchronously \
                 (sync_only), so this lane may not block: {NEVER_BLOCKS}",
                capability.name
            );
            reader.findings.add(site(), Problem::Capability, cause);
        }
    }
}

/// What the capability is, if it is one that no manifest or policy takes from a lane.
fn kept_as(capability: &Capability) -> Option<&'static str> {
    match (capability.kind, capability.effect) {
        _ if capability.shared => Some("shared field"),
        (Kind::Value, _) => Some("value"),
        (_, Some(Effect::Restriction)) => Some("restriction"),
        _ => None,
    }
}

/// The name and column of each capability that the one in `column` requires.
pub(super) fn required(
    matrix: &'static Matrix,
    column: usize,
) -> impl Iterator<Item = (&'static str, usize)> {
    let names = matrix.capabilities[column].requires.iter();
    names.filter_map(|&name| Some((name, matrix.column(name)?)))
}
