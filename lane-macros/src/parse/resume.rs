//! The `#[resume]` enum or alias.

use syn::{Data, Fields, GenericParam, Ident};

use super::{args::Args, attrs, marked::Marked};
use crate::model::{Authority, Handle, Header, ResumeItem, Slots};
use crate::{errors::Errors, name::Name, suggest};

pub(super) fn parse(item: &Marked, slots: Option<&Slots>, errors: &mut Errors) -> ResumeItem {
    Args::of(&item.marker, "`#[resume]` on a type".to_owned(), errors).refuse_all(errors);
    let mut header = super::header(&item.input);
    let is_alias = item.aliased.is_some();
    let mut lane_parameter = None;
    if is_alias {
        lane_parameter = take_lane_parameter(&mut header, slots, errors);
    }
    let handles = if is_alias && lane_parameter.is_none() {
        // After the error, every setter takes anything.
        Authority::ALL
            .map(|authority| Handle::unknown(authority, true))
            .into()
    } else {
        handles(item, &header, errors)
    };
    ResumeItem {
        header,
        handles,
        is_alias,
        lane_parameter,
    }
}

/// Takes the parameter for the lane out of an alias's generics, and gives its index. It is the one
/// type parameter that the struct does not have.
fn take_lane_parameter(
    header: &mut Header,
    slots: Option<&Slots>,
    errors: &mut Errors,
) -> Option<usize> {
    let is_own = |param: &GenericParam| match param {
        GenericParam::Type(param) => !is_type_parameter_of(slots, &param.ident),
        _ => false,
    };
    let mut params: Vec<_> = std::mem::take(&mut header.generics.params)
        .into_iter()
        .collect();
    if params.iter().filter(|param| is_own(param)).count() != 1 {
        let name = &header.name;
        let message =
            format!("the resume alias `{name}` must have exactly one parameter for the lane");
        let help = format!(
            "write `type {name}<L> = Handle<L>`; any other type parameter must also be on \
             the `#[capabilities]` struct"
        );
        errors.report(name, &message, &help);
    }
    let lane = params.iter().rposition(is_own);
    if let Some(index) = lane {
        params.remove(index);
    }
    header.generics.params.extend(params);
    lane
}

fn is_type_parameter_of(slots: Option<&Slots>, name: &Ident) -> bool {
    let Some(slots) = slots else { return false };
    slots
        .header
        .generics
        .type_params()
        .any(|param| param.ident == *name)
}

fn handles(item: &Marked, header: &Header, errors: &mut Errors) -> Vec<Handle> {
    let subject = format!("the resume enum `{}`", header.name);
    let mut handles: Vec<Handle> = Vec::new();
    let Data::Enum(data) = &item.input.data else {
        return handles;
    };
    for variant in &data.variants {
        let name = Name::new(variant.ident.clone());
        let Some(authority) = authority(&name, &subject, errors) else {
            continue;
        };
        let fields = &variant.fields;
        let is_well_formed = match fields {
            Fields::Unit => true,
            Fields::Unnamed(_) => fields.len() == 1,
            Fields::Named(_) => false,
        };
        if !is_well_formed {
            errors.report(
                fields,
                &format!("`{name}` in {subject} must hold one unnamed handle, or nothing"),
                &format!("write `{name}(Handle)`, with a struct or a tuple for several values"),
            );
        }
        let mut lint_attrs = variant.attrs.clone();
        lint_attrs.extend(fields.iter().flat_map(|field| field.attrs.clone()));
        if handles.iter().all(|handle| handle.authority != authority) {
            handles.push(Handle {
                authority,
                variant: name,
                lints: attrs::lints(&lint_attrs),
                payload: fields.iter().next().map(|field| super::payload(&field.ty)),
            });
        } else if name.as_str() == authority.name() {
            errors.report(&name, &format!("{subject} has `{name}` twice"), "keep one");
        }
    }
    handles
}

/// A misspelt authority is reported, and then read as the one that was meant.
pub(super) fn authority(name: &Name, subject: &str, errors: &mut Errors) -> Option<Authority> {
    if let Some(index) = Authority::NAMES
        .iter()
        .position(|known| *known == name.as_str())
    {
        return Some(Authority::ALL[index]);
    }
    let meant = suggest::closest(name.as_str(), &Authority::NAMES);
    let message = format!("{subject} names an unknown resume authority `{name}`");
    errors.report(name, &message, &suggest::help(meant, &Authority::NAMES));
    Some(Authority::ALL[meant?])
}
