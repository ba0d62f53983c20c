//! The state that each lane's builder starts in. A lane is only that: it says which calls are allowed.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::message_traits::Wording;
use super::refusals::{LaneRules, Refusals};
use super::{Expansion, messages::Message, state::State};
use crate::model::{Authority, Capability, Effect, Kind, Lane, Posture, Resume, Text};

/// How many capabilities of one attribute share a refusal. One for each cell would add a third to
/// what a matrix costs to check, and one for a whole attribute could bury the name in a long list.
const NAMES_IN_A_REFUSAL: usize = 8;

/// A message for each call that a site must make costs a large matrix a quarter more to check. Past
/// this many calls lanes share those messages, and rustc prints the lane from its type.
const MOST_SPELT_CALLS: usize = 150;

pub(super) fn refusals(cx: &Expansion<'_>) -> Refusals {
    let mut calls = 0;
    for (row, lane) in cx.matrix.lanes.live() {
        for (_, capability, posture) in cx.matrix.row(row) {
            if matches!(
                site_duty(lane, capability, posture),
                Duty::Set | Duty::Answer
            ) {
                calls += 1;
            }
        }
    }
    Refusals::new(if cx.scope.has_no_prelude {
        Wording::Library
    } else if calls > MOST_SPELT_CALLS {
        Wording::Shared
    } else {
        Wording::PerLane
    })
}

/// The type of a live lane's builder.
pub(super) fn of_lane(
    cx: &Expansion<'_>,
    state: &State,
    row: usize,
    refusals: &mut Refusals,
) -> TokenStream {
    let lane = &cx.matrix.lanes.list[row];
    let mut rules = refusals.of_lane(cx, cx.lane_marker(lane));
    // After an error in a cell, anything goes there.
    let mut states = vec![cx.state("Optional"); cx.matrix.slots.list.len()];
    // For each decision, the columns whose setters it rules out.
    let mut refused = vec![Vec::new(); lane.decisions.len()];
    for (column, capability, posture) in cx.matrix.row(row) {
        let name = match site_duty(lane, capability, posture) {
            Duty::Set => "Bound",
            Duty::Answer => "Conditional",
            // It stays `Optional`.
            Duty::MaySet => continue,
            Duty::None => {
                if let Some(cell) = cx.matrix.cells[row][column] {
                    refused[cell.decision].push(column);
                }
                continue;
            }
        };
        states[column] = cx.state(name);
        rules.require(
            column,
            Message::never_set(rules.name(lane), capability, posture),
        );
    }
    for (decision, columns) in lane.decisions.iter().zip(refused) {
        let Some(posture) = &decision.posture else {
            continue;
        };
        for columns in columns.chunks(NAMES_IN_A_REFUSAL) {
            let fields = columns.iter().map(|&column| &cx.matrix.slots.list[column]);
            let names: Vec<_> = fields.map(|field| field.name.as_str()).collect();
            let refusal = rules.refuse(&Message::refused(lane, &names, posture), decision.at);
            for &column in columns {
                states[column].clone_from(&refusal);
            }
        }
    }
    states.push(if let Some(resume) = &lane.resume {
        handle(cx, lane, resume, &mut rules)
    } else {
        // Its `#[resume]` has an error, so any one handle will do.
        rules.limit_handle(Message::second_handle(), lane.name.span());
        cx.state("Optional")
    });
    rules.finish(state);
    state.builder(cx, "(), Self", &states)
}

/// What a lane's site has to do about a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    /// Call the plain setter.
    Set,
    /// Call the plain setter or the `maybe_` one.
    Answer,
    MaySet,
    /// Call no setter.
    None,
}

pub(super) fn site_duty(lane: &Lane, capability: &Capability, posture: &Posture) -> Duty {
    // A shared field comes from the parent or from its expression. Failing both, the site gives it.
    let site_gives_shared = !lane.takes_parent && capability.options.shared_value.is_none();
    match posture {
        Posture::Shared if site_gives_shared && capability.kind == Kind::Value => Duty::Set,
        Posture::Shared if site_gives_shared => Duty::Answer,
        _ => duty(posture),
    }
}

/// What a caller of `external` has to do about a capability.
pub(super) fn external_duty(capability: &Capability) -> Duty {
    let options = &capability.options;
    let must_answer = options.shared || options.effect == Some(Effect::Restriction);
    match capability.kind {
        _ if capability.excuse.is_some() => Duty::MaySet,
        Kind::Value => Duty::Set,
        Kind::Slot | Kind::Flag if must_answer => Duty::Answer,
        Kind::Slot | Kind::Flag => Duty::MaySet,
    }
}

/// For a resume handle, and for any cell that is not shared.
pub(super) fn duty(posture: &Posture) -> Duty {
    match posture {
        Posture::Bound { .. } => Duty::Set,
        Posture::Conditional { value: None, .. } | Posture::Narrowed(_) => Duty::Answer,
        Posture::Overridable(_) => Duty::MaySet,
        _ => Duty::None,
    }
}

/// The first state of the lane's resume handle.
fn handle(cx: &Expansion<'_>, lane: &Lane, resume: &Resume, rules: &mut LaneRules<'_>) -> String {
    let authority = resume.authority;
    let at = resume.written.span();
    let plain = resume_setter(cx, authority);
    let (state, setters) = match duty(&resume.handle) {
        Duty::Set => ("Bound", plain),
        Duty::Answer => (
            "Conditional",
            format!("{plain} or `.maybe_{}(…)`", authority.setter()),
        ),
        Duty::MaySet | Duty::None => {
            return rules.refuse_handle(&Message::handle_refused(lane, &resume.handle), at);
        }
    };
    let name = rules.name(lane);
    rules.limit_handle(Message::wrong_handle(name, authority, &setters), at);
    let never_given = Message::handle_never_given(name, authority, &setters);
    rules.require(cx.matrix.slots.list.len(), never_given);
    let lib = &cx.lib_name;
    format!(
        "{lib}::Resumes<{lib}::{}, {lib}::{state}>",
        authority.name()
    )
}

/// The call, in backticks.
fn resume_setter(cx: &Expansion<'_>, authority: Authority) -> String {
    let argument = if cx.takes_a_handle(authority) {
        "…"
    } else {
        ""
    };
    format!("`.{}({argument})`", authority.setter())
}

/// The state in which a retired lane's `builder` cannot be called.
pub(super) fn of_retired(
    cx: &Expansion<'_>,
    lane: &Lane,
    reason: &Text,
    refusals: &mut Refusals,
) -> String {
    let mut rules = refusals.of_lane(cx, cx.lane_marker(lane));
    rules.refuse(&Message::retired(lane, reason), lane.name.span())
}

/// The type of an external lane's builder.
pub(super) fn of_external(
    cx: &Expansion<'_>,
    state: &State,
    refusals: &mut Refusals,
) -> TokenStream {
    let mut rules = refusals.of_lane(cx, quote!(ExternalLane));
    let mut states = Vec::new();
    for (column, capability) in cx.matrix.slots.list.iter().enumerate() {
        let name = match external_duty(capability) {
            Duty::Set => "Bound",
            Duty::Answer => "Conditional",
            Duty::MaySet | Duty::None => "Optional",
        };
        if name != "Optional" {
            rules.require(column, Message::external_never_set(capability));
        }
        states.push(cx.state(name));
    }
    let authorities = cx.matrix.authorities().into_iter();
    let setters: Vec<_> = authorities
        .map(|authority| resume_setter(cx, authority))
        .collect();
    rules.require(
        states.len(),
        Message::external_handle_never_given(&setters.join(" or ")),
    );
    rules.limit_handle(Message::second_handle(), Span::call_site());
    rules.finish(state);
    states.push(cx.state("Conditional"));
    state.builder(cx, &format!("(), {}::ExternalLane", cx.lib_name), &states)
}
