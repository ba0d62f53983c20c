//! No generated name may collide with another, or with one of the author's.

use std::collections::HashMap;

use syn::Generics;

use crate::errors::Errors;
use crate::generated::Generated;
use crate::model::{Authority, Declaration, Lanes, Scope, Settings, Slots};

/// Returns the names that are taken. Generated items give way, so that nothing cascades.
pub(super) fn check_generated_items(
    declaration: &Declaration,
    scope: &Scope,
    settings: &Settings,
    errors: &mut Errors,
) -> Vec<Generated> {
    let is_parameter = |word: &str| {
        let mut params = declaration
            .assembly_generics()
            .flat_map(Generics::type_params);
        params.any(|param| param.ident == word)
    };
    let mut taken = Vec::new();
    for item in generated_items(&declaration.lanes, settings) {
        let word = item.name();
        if let Some(own) = scope.defined.get(word) {
            let message =
                format!("`#[lane_matrix]` generates an item called `{word}` in this module");
            errors.report(
                own,
                &message,
                "rename yours, or keep it outside the module and name it by its path",
            );
        } else if let Some(used) = scope.in_slots.get(word)
            && (Generated::TYPES.contains(&item) || item == Generated::Hosts)
            && !is_parameter(word)
        {
            let message =
                format!("`{word}` here would mean the one that `#[lane_matrix]` generates");
            let help =
                format!("write `super::{word}` for yours, or `self::{word}` for the generated one");
            errors.report(used, &message, &help);
        } else {
            continue;
        }
        taken.push(item);
    }
    taken
}

/// The items that this declaration gets.
fn generated_items(lanes: &Lanes, settings: &Settings) -> Vec<Generated> {
    let mut items = Vec::from(Generated::TYPES);
    items.extend(Generated::VALUES);
    if lanes.remote.is_some() {
        items.extend(Generated::FOR_REMOTE);
    }
    if !lanes.hosts().is_empty() {
        items.push(Generated::Hosts);
    }
    if settings.external.is_some() {
        items.push(Generated::External);
    }
    items
}

/// Whether every builder has a method of this name.
fn is_builder_method(name: &str) -> bool {
    let plain = name.strip_prefix("maybe_").unwrap_or(name);
    matches!(name, "build" | "ready")
        || Authority::ALL
            .iter()
            .any(|authority| authority.setter() == plain)
}

pub(super) fn check_setters(slots: &mut Slots, settings: &Settings, errors: &mut Errors) {
    for column in 0..slots.list.len() {
        let name = &slots.list[column].name;
        let message = if is_builder_method(name.as_str()) {
            format!("capability `{name}` clashes with the builder's own method `{name}()`")
        } else if let Some(plain) = name.as_str().strip_prefix("maybe_")
            && slots.columns.contains_key(plain)
        {
            format!("capability `{name}` clashes with `{name}()`, a setter of `{plain}`")
        } else if settings.witnesses && name.as_str() == "resume" {
            "capability `resume` clashes with the name that `#[witness]` has for the resume handle"
                .to_owned()
        } else {
            continue;
        };
        let excuse = errors.report(name, &message, "rename the field");
        let capability = &mut slots.list[column];
        capability.has_setters = false;
        capability.excuse = Some(excuse);
    }
}

/// No two lanes may have the same method or the same wire name.
pub(super) fn check_lanes(lanes: &Lanes, errors: &mut Errors) {
    let mut methods = HashMap::new();
    let mut wire_names = HashMap::new();
    for lane in &lanes.list {
        let name = &lane.name;
        let snake = name.snake_case();
        let wire = &lane.wire_name.value;
        // Records and plugin ids compare a lane's name without regard to case.
        let same_wire_name = wire_names.insert(wire.to_lowercase(), lane);
        if let Some(other) = methods.insert(snake, name) {
            let message = format!("lanes `{other}` and `{name}` are both `{snake}` in snake case");
            errors.report(name, &message, "rename one of them");
        } else if let Some(other) = same_wire_name {
            let other_wire = &other.wire_name.value;
            let clash = if other_wire == wire {
                format!("the same wire name, {wire:?}")
            } else {
                format!("wire names that differ only in case, {other_wire:?} and {wire:?}")
            };
            let message = format!("lanes `{}` and `{name}` have {clash}", other.name);
            errors.report(name, &message, "change one with `#[lane(name = \"…\")]`");
        } else if name.as_str() == "ALL" && lanes.remote.is_none() {
            errors.report(
                name,
                "lane `ALL` would hide the generated list of lanes, `ALL`",
                "call it `All`",
            );
        }
    }
}
