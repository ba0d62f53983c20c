//! The list below the module's grid: what a reviewer should see at a glance.

use super::children::{comparison, used_escapes};
use super::markdown::{code, escaped};
use super::{field_link, lane_link};
use crate::errors::list;
use crate::expand::Expansion;
use crate::model::{Effect, Options};
use crate::name::Name;

pub(super) fn of_lanes(cx: &Expansion<'_>) -> Vec<String> {
    let lanes = &cx.matrix.lanes;
    let mut notes = Vec::new();
    if let Some(reason) = &cx.settings.external {
        let reason = escaped(&reason.value);
        notes.push(format!(
            "**Open to outside code**, through `external`: {reason}"
        ));
    }
    for (row, lane) in lanes.live() {
        if lane.escapes.is_empty() {
            continue;
        }
        let link = lane_link(cx, lane);
        for (name, reason) in used_escapes(cx, row) {
            let name = name.as_written();
            let reason = escaped(&reason.value);
            notes.push(format!(
                "**Escape:** {link} may exceed its parent in `{name}`: {reason}"
            ));
        }
    }
    for (row, lane) in lanes.live() {
        if let Some(sentences) = comparison(cx, row) {
            notes.push(format!("{}: {sentences}", lane_link(cx, lane)));
        }
    }
    for host in lanes.hosts() {
        let mut hosted = Vec::new();
        for (_, lane) in lanes.live() {
            if lane.host.as_ref().map(Name::as_str) == Some(host.as_str()) {
                hosted.push(lane_link(cx, lane));
            }
        }
        notes.push(format!("`{host}` assembles {}.", hosted.join(", ")));
    }
    let retired = lanes.list.iter().filter(|lane| lane.retired.is_some());
    let retired: Vec<_> = retired.map(|lane| lane_link(cx, lane)).collect();
    if !retired.is_empty() {
        notes.push(format!("Retired: {}.", retired.join(", ")));
    }
    notes
}

/// What `#[capability(…)]` says, since the struct's own page no longer has that attribute.
pub(super) fn of_fields(cx: &Expansion<'_>) -> Vec<String> {
    let fields = &cx.matrix.slots.list;
    let mut notes = Vec::from_iter(shared(cx));
    let mut list_those = |title: &str, is_listed: fn(&Options) -> bool| {
        let listed = fields.iter().filter(|field| is_listed(&field.options));
        let names: Vec<_> = listed.map(|field| field.name.as_written()).collect();
        if !names.is_empty() {
            notes.push(format!("{title}: {}.", list(&names, "and")));
        }
    };
    list_those("Powers", |options| options.effect == Some(Effect::Power));
    list_those("Restrictions", |options| {
        options.effect == Some(Effect::Restriction)
    });
    list_those("Neutral, so a child may differ freely", |options| {
        options.effect == Some(Effect::Neutral)
    });
    list_those("Replaceable, so a child may hold its own", |options| {
        options.replaceable
    });
    list_those("The loop may change", |options| {
        options.mutable && options.narrow.is_none()
    });
    list_those("The loop may tighten", |options| {
        options.mutable && options.narrow.is_some()
    });
    for field in fields {
        if let Some(narrow) = &field.options.narrow {
            let name = field.name.as_written();
            notes.push(format!("`{name}` is narrowed by {}.", code(&narrow.text)));
        }
    }
    notes
}

/// The shared fields, which the grid leaves out.
fn shared(cx: &Expansion<'_>) -> Option<String> {
    let mut entries = Vec::new();
    for field in &cx.matrix.slots.list {
        if !field.options.shared {
            continue;
        }
        let link = field_link(cx, field, "");
        entries.push(match &field.options.shared_value {
            Some(value) => format!("{link} = {}", code(&value.text)),
            None => link,
        });
    }
    (!entries.is_empty()).then(|| format!("Shared by every lane: {}.", entries.join(", ")))
}
