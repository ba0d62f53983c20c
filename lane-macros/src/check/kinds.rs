//! Each posture must fit the kind of its field, and the field's options.

use proc_macro2::TokenTree;

use super::cells::Table;
use crate::errors::{Errors, list};
use crate::model::{Capability, Effect, Kind, Lane, Posture, Settings};

/// What is wrong, and the fix.
type Misfit = (String, String);

/// A cell that does not fit is cleared, since its site may already be written for the fix.
pub(super) fn fit(table: &mut Table<'_>, settings: &Settings, errors: &mut Errors) {
    let mut unmarked = Vec::new();
    for (column, capability) in table.slots.list.iter().enumerate() {
        // A field's missing or wrong option is one mistake, however many lanes meet it.
        let mut field_is_reported = false;
        for (lane, row) in table.lanes.list.iter().zip(&mut table.rows) {
            let Some(cell) = row[column] else { continue };
            let own = of_lane(lane, capability, cell.posture);
            let misfit = if let Some(misfit) = own.or_else(|| of_cell(capability, cell.posture)) {
                Some(misfit)
            } else if let Some(misfit) = of_field(capability, cell.posture) {
                Some(misfit).filter(|_| !std::mem::replace(&mut field_is_reported, true))
            } else {
                continue;
            };
            if let Some((problem, help)) = misfit {
                let message = format!("lane `{}` {problem}", lane.name);
                errors.report(cell.written, &message, &help);
            }
            row[column] = None;
        }
        let may_be_left_out = lacks_effect(capability) && !capability.options.shared;
        if may_be_left_out && capability.fault.is_none() && !field_is_reported {
            unmarked.push(column);
        }
    }
    if settings.external.is_some() && !unmarked.is_empty() {
        report_unmarked(table, &unmarked, errors);
    }
}

/// Their cells are cleared, so that the rule for children does not ask for the same word again.
fn report_unmarked(table: &mut Table<'_>, columns: &[usize], errors: &mut Errors) {
    let fields = &table.slots.list;
    let names: Vec<_> = columns
        .iter()
        .map(|&column| fields[column].name.as_str())
        .collect();
    errors.report(
        &fields[columns[0]].name,
        &format!(
            "an external lane could leave out {}, and nothing says whether that is safe",
            list(&names, "and")
        ),
        &format!("mark each {}", which_word("")),
    );
    for row in &mut table.rows {
        for &column in columns {
            row[column] = None;
        }
    }
}

/// `more` goes after `power` and `restriction`.
fn which_word(more: &str) -> String {
    format!(
        "`#[capability(power{more})]` if holding it lets a turn do more, \
         `#[capability(restriction{more})]` if less, or `#[capability(neutral)]` if neither"
    )
}

pub(super) fn fits(capability: &Capability, posture: &Posture) -> bool {
    of_cell(capability, posture).is_none() && of_field(capability, posture).is_none()
}

fn lacks_effect(capability: &Capability) -> bool {
    capability.kind != Kind::Value && capability.options.effect.is_none()
}

fn of_lane(lane: &Lane, capability: &Capability, posture: &Posture) -> Option<Misfit> {
    let name = &capability.name;
    (lane.detached.is_some() && posture.inherits()).then(|| {
        (
            format!("is detached, so it has no parent to inherit `{name}` from"),
            "have the site give it; or, if the site has the parent's `Held`, remove `#[detached]`"
                .to_owned(),
        )
    })
}

/// What is wrong with the cell itself, and the fix.
fn of_cell(capability: &Capability, posture: &Posture) -> Option<Misfit> {
    let name = &capability.name;
    Some(match (capability.kind, posture) {
        _ if capability.options.exclusive && posture.inherits() => (
            format!("inherits `{name}`, which is `exclusive` to one turn"),
            format!("bind a `{name}` of its own, or decline it"),
        ),
        (
            Kind::Value,
            Posture::Conditional { .. } | Posture::Declined(_) | Posture::Deferred { .. },
        ) => (
            format!(
                "has `{name}` {}, but it is a value, which no lane goes without",
                posture.word()
            ),
            format!(
                "write `#[fixed({name} = …, reason = \"…\")]` or `#[bound({name})]`; \
                 if a lane can go without it, write its type as `Option<…>`, not as an alias"
            ),
        ),
        (Kind::Flag, Posture::Fixed { value, .. }) if value.text != "true" => (
            format!("fixes the flag `{name}` to something other than `true`"),
            format!(
                "for `false`, write `#[declined({name}, reason = \"…\")]`; if it varies, make it `conditional`"
            ),
        ),
        (Kind::Slot, Posture::Fixed { value, .. })
            if is_mistaken_option(capability, &value.text) =>
        {
            (
                format!("fixes the slot `{name}` to an `Option`"),
                format!(
                    "write the value without `Some`; for `None`, write `#[declined({name}, reason = \"…\")]`"
                ),
            )
        }
        _ => return None,
    })
}

/// A slot of `Option<Option<T>>` does take one.
fn is_mistaken_option(capability: &Capability, value: &str) -> bool {
    let is_option = |token| matches!(token, TokenTree::Ident(it) if it == "Option");
    let is_call_of_some = value.starts_with("Some(") && !value.contains(").");
    (value == "None" || is_call_of_some)
        && !capability.payload.ty.clone().into_iter().any(is_option)
}

/// What the field lacks for this cell, and the fix.
fn of_field(capability: &Capability, posture: &Posture) -> Option<Misfit> {
    let Capability {
        name,
        options,
        kind,
        ..
    } = capability;
    let needs_narrow = match kind {
        Kind::Slot => options.effect == Some(Effect::Restriction) && !options.replaceable,
        Kind::Flag => false,
        Kind::Value => true,
    };
    Some(match posture {
        Posture::Fixed { .. } if options.mutable && options.narrow.is_none() => (
            format!("fixes `{name}`, which is `mutable`, so the loop could change it"),
            format!("remove `mutable`, or write `#[bound({name})]`"),
        ),
        Posture::Narrowed(_) if lacks_effect(capability) => {
            let lacks_narrow = *kind == Kind::Slot && options.narrow.is_none();
            let more = if lacks_narrow { ", narrow = …" } else { "" };
            (
                format!(
                    "narrows `{name}`, and nothing says whether holding it lets a turn do more or less"
                ),
                format!("mark the field {}", which_word(more)),
            )
        }
        Posture::Narrowed(_) if needs_narrow && options.narrow.is_none() => (
            format!("narrows `{name}`, which has no `narrow` function"),
            "add `#[capability(narrow = …)]` to the field, with a \
             `fn(parent: T, asked: T) -> T` that gives the tighter of the two"
                .to_owned(),
        ),
        _ => return None,
    })
}
