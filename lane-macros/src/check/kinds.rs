//! Each posture must fit the kind of its field, and the field's options.

use proc_macro2::TokenTree;

use super::advice::{self, Adviser};
use super::marks::{self, Marks};
use super::way::{self, Way};
use super::{cells::Table, rule::Excess};
use crate::errors::{Errors, list};
use crate::model::{Capability, Effect, Kind, Lane, Posture, Settings};
use crate::name::Name;

/// How an error ends when a field does not say which way it counts.
pub(super) const NEEDS_A_MARK: &str =
    "so that field must be marked `power`, `restriction` or `neutral`";

/// What is wrong, as the words after the lane's name, and the fix.
type Misfit = (String, Fix);

enum Fix {
    /// This advice as it stands.
    Only(String),
    /// A posture that would do, or else this.
    PostureOr(&'static str),
    /// A word that says which way the field counts.
    Word,
    /// A `narrow` function for the field.
    Narrow,
    /// A posture that would do, or else no `mutable` on the field.
    NotMutable,
}

/// A cell that does not fit is excused, since its site may already be written for the fix.
pub(super) fn check(table: &mut Table<'_>, settings: &Settings, errors: &mut Errors) {
    // An external lane may leave out any slot or flag, so each must say whether that is safe.
    let mut unmarked = Vec::new();
    let mut unmarked_and_mutable = Vec::new();
    for (column, capability) in table.slots.list.iter().enumerate() {
        let field_is_reported = check_column(table, column, errors) || capability.excuse.is_some();
        let marks = Marks::of(capability);
        let may_be_left_out = settings.external.is_some() && !capability.options.shared;
        if !may_be_left_out || !lacks_effect(marks) || field_is_reported {
            continue;
        }
        if marks.can_be_loosened() {
            unmarked_and_mutable.push(column);
        } else {
            unmarked.push(column);
        }
    }
    report_unmarked(table, &unmarked, "", errors);
    report_unmarked(table, &unmarked_and_mutable, ", narrow = …", errors);
}

/// Says whether it reported an option that the field itself lacks, or should not have.
fn check_column(table: &mut Table<'_>, column: usize, errors: &mut Errors) -> bool {
    let capability = &table.slots.list[column];
    let marks = Marks::of(capability);
    let mut field_is_reported = false;
    for (row, lane) in table.lanes.list.iter().enumerate() {
        let Some(cell) = table.rows[row][column] else {
            continue;
        };
        let own = misfit_of_lane(lane, capability, cell.posture)
            .or_else(|| misfit_of_cell(capability, cell.posture));
        let is_of_field = own.is_none();
        let misfit = own.or_else(|| misfit_of_field(&capability.name, marks, cell.posture));
        let Some((problem, fix)) = misfit else {
            continue;
        };
        table.rows[row][column] = None;

        // A field's missing or wrong option is one mistake, however many lanes meet it.
        if is_of_field && field_is_reported {
            continue;
        }
        field_is_reported |= is_of_field;
        let ways = ways(&Adviser::new(table, row, column), fix, marks, cell.posture);
        let message = format!("lane `{}` {problem}", lane.name);
        errors.report(cell.written, &message, &way::help(&ways));
    }
    field_is_reported
}

/// Each piece of advice that the fix comes to.
fn ways(adviser: &Adviser<'_, '_>, fix: Fix, marks: Marks, posture: &Posture) -> Vec<Way> {
    let mut ways: Vec<_> = match fix {
        Fix::Only(fix) => return vec![Way::new(fix)],
        Fix::PostureOr(other) => return [adviser.rewrites(), vec![Way::new(other)]].concat(),
        Fix::Word => adviser.ways_to_allow(Excess::Unmarked, posture),
        Fix::Narrow => {
            let advice = advice::add_narrow();
            Vec::from_iter(adviser.with_marks(marks.with_narrow(), advice, posture))
        }
        Fix::NotMutable => {
            let constant = Marks {
                mutable: false,
                ..marks
            };
            let mut ways = adviser.rewrites();
            let advice = Way::new("remove `mutable` from the field");
            ways.extend(adviser.with_marks(constant, advice, posture));
            ways
        }
    };
    // Some other rule refuses the posture too, so no word would save it.
    if ways.is_empty() {
        ways = adviser.rewrites();
    }
    ways
}

/// Their cells are excused, so that the rule for children does not ask for the same word again.
/// `more` is what they would need beside `restriction`.
fn report_unmarked(table: &mut Table<'_>, columns: &[usize], more: &str, errors: &mut Errors) {
    if columns.is_empty() {
        return;
    }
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
        &format!(
            "mark each `#[capability(power)]` if holding it lets a turn do more, \
             `#[capability(restriction{more})]` if less, or `#[capability(neutral)]` if neither"
        ),
    );
    for row in &mut table.rows {
        for &column in columns {
            row[column] = None;
        }
    }
}

/// Whether the posture would fit the field, if that had these marks.
pub(super) fn fits(capability: &Capability, marks: Marks, posture: &Posture) -> bool {
    // `parse/capability_options.rs` would refuse such a field.
    let needs_another_word = marks.can_be_loosened() && marks.effect == Some(Effect::Restriction);
    !needs_another_word
        && misfit_of_cell(capability, posture).is_none()
        && misfit_of_field(&capability.name, marks, posture).is_none()
}

fn lacks_effect(marks: Marks) -> bool {
    marks.kind != Kind::Value && marks.effect.is_none()
}

/// What keeps this lane from having the posture, and the fix.
fn misfit_of_lane(lane: &Lane, capability: &Capability, posture: &Posture) -> Option<Misfit> {
    let name = &capability.name;
    if lane.detached.is_none() || !posture.inherits() {
        return None;
    }
    Some((
        format!("is detached, so it has no parent to inherit `{name}` from"),
        Fix::PostureOr("if the site has the parent's `Held`, remove `#[detached]`"),
    ))
}

/// What is wrong with the cell itself, and the fix.
fn misfit_of_cell(capability: &Capability, posture: &Posture) -> Option<Misfit> {
    let name = &capability.name;
    Some(match (capability.kind, posture) {
        _ if capability.options.exclusive && posture.inherits() => (
            format!("inherits `{name}`, which is `exclusive` to one turn"),
            Fix::PostureOr("if turns may share it, remove `exclusive` from the field"),
        ),
        (
            Kind::Value,
            Posture::Conditional { .. } | Posture::Declined(_) | Posture::Deferred { .. },
        ) => (
            format!("could leave `{name}` empty, but that field is not an `Option` or a `bool`"),
            Fix::PostureOr(
                "if a lane can go without it, spell its type `Option<…>`; an alias does not count",
            ),
        ),
        (Kind::Flag, Posture::Fixed { value, .. }) if value.text != "true" => (
            format!("fixes the flag `{name}` to something other than `true`"),
            Fix::Only(format!(
                "for `false`, write `#[declined({name}, reason = \"…\")]`; if it varies, make it `conditional`"
            )),
        ),
        (Kind::Slot, Posture::Fixed { value, .. })
            if is_mistaken_option(capability, &value.text) =>
        {
            (
                format!("fixes the slot `{name}` to an `Option`"),
                Fix::Only(format!(
                    "write the value without `Some`; for `None`, write `#[declined({name}, reason = \"…\")]`"
                )),
            )
        }
        _ => return None,
    })
}

/// Whether `value` is `Some(…)` or `None`, where `fixed` takes what is inside. A slot of
/// `Option<Option<T>>` does take one.
fn is_mistaken_option(capability: &Capability, value: &str) -> bool {
    let is_option = |token| matches!(token, TokenTree::Ident(word) if word == "Option");
    let is_flag = matches!(value, "true" | "false");
    marks::is_filled(value).is_some()
        && !is_flag
        && !capability.payload.ty.clone().into_iter().any(is_option)
}

/// What the field lacks for this cell, and the fix.
fn misfit_of_field(name: &Name, marks: Marks, posture: &Posture) -> Option<Misfit> {
    let needs_narrow = match marks.kind {
        Kind::Slot => marks.effect == Some(Effect::Restriction) && !marks.replaceable,
        Kind::Flag => false,
        Kind::Value => true,
    };
    Some(match posture {
        Posture::Fixed { .. } if marks.mutable && !marks.has_narrow => (
            format!("fixes `{name}`, which is `mutable`, so the turn loop could change it"),
            Fix::NotMutable,
        ),
        Posture::Narrowed(_) if lacks_effect(marks) => {
            (format!("narrows `{name}`, {NEEDS_A_MARK}"), Fix::Word)
        }
        Posture::Narrowed(_) if needs_narrow && !marks.has_narrow => (
            format!("narrows `{name}`, which has no `narrow` function"),
            Fix::Narrow,
        ),
        _ => return None,
    })
}
