//! The chain of calls that assembles a lane, with the type that each setter takes.

use super::types;
use crate::expand::Expansion;
use crate::expand::first_state::{Duty, duty, external_duty, site_duty};
use crate::model::{Authority, Kind};
use crate::tokens;

/// Writes the chains of one matrix.
pub(super) struct Calls<'a> {
    cx: &'a Expansion<'a>,
    /// What each capability's plain setter takes, printed once for all lanes. `None` for a flag.
    value_types: Vec<Option<String>>,
}

impl<'a> Calls<'a> {
    pub(super) fn new(cx: &'a Expansion<'a>) -> Self {
        let mut value_types = Vec::new();
        for capability in &cx.matrix.slots.list {
            let takes_a_value = capability.kind != Kind::Flag;
            value_types.push(takes_a_value.then(|| types::text(cx.payload_type(capability))));
        }
        Self { cx, value_types }
    }

    pub(super) fn of_lane(&self, row: usize, text: &mut String) {
        let matrix = self.cx.matrix;
        let lane = &matrix.lanes.list[row];
        let name = lane.name.as_written();
        let arguments = match (matrix.needs_context(lane), lane.takes_parent) {
            (true, true) => "(context, &parent)",
            (true, false) => "(context)",
            (false, true) => "(&parent)",
            (false, false) => "()",
        };
        let may_fail = if lane.can_refuse_a_parent() { "?" } else { "" };
        text.extend(["```text\n", name, "::builder", arguments, may_fail, "\n"]);
        for (column, capability, posture) in matrix.row(row) {
            self.capability(column, site_duty(lane, capability, posture), text);
        }
        if let Some(resume) = &lane.resume {
            self.handle(resume.authority, name, duty(&resume.handle), text);
        }
        text.push_str("    .build()\n```\n\n");
    }

    pub(super) fn of_external(&self, text: &mut String) {
        let matrix = self.cx.matrix;
        text.push_str("```text\nexternal(id)\n");
        for (column, capability) in matrix.slots.list.iter().enumerate() {
            self.capability(column, external_duty(capability), text);
        }
        text.push_str("    // Exactly one resume setter:\n");
        for authority in matrix.authorities() {
            self.handle(authority, "ExternalLane", Duty::Answer, text);
        }
        text.push_str("    .build()\n```\n\n");
    }

    fn capability(&self, column: usize, duty: Duty, text: &mut String) {
        let setter = self.cx.matrix.slots.list[column].name.as_written();
        call(setter, self.value_types[column].as_deref(), duty, text);
    }

    fn handle(&self, authority: Authority, lane: &str, duty: Duty, text: &mut String) {
        let lane = tokens::from_text(lane);
        let ty = self.cx.handle_payload(authority, &lane);
        call(
            authority.setter(),
            ty.map(types::text).as_deref(),
            duty,
            text,
        );
    }
}

fn call(setter: &str, value_type: Option<&str>, duty: Duty, text: &mut String) {
    if duty == Duty::None {
        return;
    }
    match value_type {
        Some(ty) => text.extend(["    .", setter, "(value: ", ty, ")"]),
        None => text.extend(["    .", setter, "()"]),
    }
    if duty != Duty::Set {
        let argument = if value_type.is_some() {
            "(option)"
        } else {
            "(bool)"
        };
        text.extend(["  // or .maybe_", setter.trim_start_matches("r#"), argument]);
    }
    if duty == Duty::MaySet {
        text.push_str(", or neither");
    }
    text.push('\n');
}
