//! Each posture must fit the kind of its field, and the field's options.

use proc_macro2::TokenTree;

use super::cells::Row;
use crate::errors::{Errors, list};
use crate::model::{Capability, Effect, Kind, Lanes, Posture, Settings, Slots};

const WHICH_WORD: &str = "`#[capability(power)]` if holding it lets a turn do more, or \
                          `#[capability(restriction)]` if it lets a turn do less";

/// A cell that does not fit is cleared, since its site may already be written for the fix.
pub(super) fn fit(
    lanes: &Lanes,
    slots: &Slots,
    rows: &mut [Row<'_>],
    settings: &Settings,
    errors: &mut Errors,
) {
    let mut unmarked = Vec::new();
    for (column, capability) in slots.list.iter().enumerate() {
        // A field's missing or wrong option is one mistake, however many lanes meet it.
        let mut field_is_reported = false;
        for (lane, row) in lanes.list.iter().zip(&mut *rows) {
            let Some(cell) = row[column] else { continue };
            let problem = if let Some(problem) = of_cell(capability, cell.posture) {
                Some(problem)
            } else if let Some(problem) = of_field(capability, cell.posture) {
                Some(problem).filter(|_| !std::mem::replace(&mut field_is_reported, true))
            } else {
                continue;
            };
            if let Some((problem, help)) = problem {
                errors.report(
                    cell.written,
                    &format!("lane `{}` {problem}", lane.name),
                    &help,
                );
            }
            row[column] = None;
        }
        if lacks_effect(capability) && capability.fault.is_none() && !field_is_reported {
            unmarked.push(&capability.name);
        }
    }
    if let (Some(first), Some(_)) = (unmarked.first(), &settings.external) {
        let names: Vec<_> = unmarked.iter().map(|it| it.as_str()).collect();
        let message = format!(
            "an external lane could leave out {}, and nothing says whether that is safe",
            list(&names, "and")
        );
        errors.report(first, &message, &format!("mark each {WHICH_WORD}"));
    }
}

fn lacks_effect(capability: &Capability) -> bool {
    capability.kind != Kind::Value && capability.options.effect.is_none()
}

/// What is wrong with the cell itself, and the fix.
fn of_cell(capability: &Capability, posture: &Posture) -> Option<(String, String)> {
    let name = &capability.name;
    Some(match (capability.kind, posture) {
        _ if capability.options.exclusive && posture.inherits() => (
            format!("inherits `{name}`, which is `exclusive` to one turn"),
            format!("bind a `{name}` of its own, or decline it"),
        ),
        (
            Kind::Value,
            Posture::Conditional(_) | Posture::Declined(_) | Posture::Deferred { .. },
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
fn of_field(capability: &Capability, posture: &Posture) -> Option<(String, String)> {
    let Capability {
        name,
        options,
        kind,
        ..
    } = capability;
    let needs_narrow = match kind {
        Kind::Slot => options.effect == Some(Effect::Restriction),
        Kind::Flag => false,
        Kind::Value => true,
    };
    Some(match posture {
        Posture::Fixed { .. } if options.mutable => (
            format!("fixes `{name}`, which is `mutable`, so the loop could change it"),
            format!("remove `mutable`, or write `#[bound({name})]`"),
        ),
        Posture::Narrowed(_) if lacks_effect(capability) => (
            format!("narrows `{name}`, which is marked neither `power` nor `restriction`"),
            format!("mark the field {WHICH_WORD}"),
        ),
        Posture::Narrowed(_) if needs_narrow && options.narrow.is_none() => (
            format!("narrows `{name}`, which has no `narrow` function"),
            "add `#[capability(narrow = path)]` to the field, with a \
             `fn(parent: T, asked: T) -> T` that gives the tighter of the two"
                .to_owned(),
        ),
        _ => return None,
    })
}
