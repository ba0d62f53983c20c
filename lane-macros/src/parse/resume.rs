//! The `#[resume]` enum or alias.

use syn::{Data, Fields, GenericParam};

use super::{args::Args, attrs, marked::Marked};
use crate::model::{Authority, Handle, Header, ResumeItem, Slots};
use crate::{errors::Errors, name::Name, suggest};

pub(super) fn parse(item: &Marked, slots: Option<&Slots>, errors: &mut Errors) -> ResumeItem {
    Args::of(&item.marker, "`#[resume]` on a type".to_owned(), errors).keyed(&[], errors);
    let mut header = super::header(&item.input);
    let is_alias = item.aliased.is_some();
    let lane_parameter = is_alias.then(|| take_lane_parameter(&mut header, slots, errors));
    let handles = match lane_parameter {
        // After the error, every setter takes anything.
        Some(None) => Authority::ALL.map(|it| Handle::unknown(it, true)).into(),
        _ => handles(item, &header, errors),
    };
    ResumeItem {
        header,
        handles,
        is_alias,
        lane_parameter: lane_parameter.flatten(),
    }
}

/// The lane's is the one type parameter that the struct does not have.
fn take_lane_parameter(
    header: &mut Header,
    slots: Option<&Slots>,
    errors: &mut Errors,
) -> Option<usize> {
    let shared = || slots.iter().flat_map(|it| it.header.generics.type_params());
    let is_own = |param: &GenericParam| matches!(param, GenericParam::Type(it) if shared().all(|other| other.ident != it.ident));
    let mut params: Vec<_> = std::mem::take(&mut header.generics.params)
        .into_iter()
        .collect();
    if params.iter().filter(|it| is_own(it)).count() != 1 {
        let name = &header.name;
        errors.report(
            name,
            &format!("the resume alias `{name}` must have exactly one parameter for the lane"),
            &format!("write `type {name}<L> = Handle<L>`; any other type parameter must be the struct's too"),
        );
    }
    let lane = params.iter().rposition(is_own);
    if let Some(index) = lane {
        params.remove(index);
    }
    header.generics.params.extend(params);
    lane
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
        if !matches!(fields, Fields::Unit)
            && (fields.len() != 1 || matches!(fields, Fields::Named(_)))
        {
            errors.report(
                fields,
                &format!("`{name}` in {subject} must hold one unnamed handle, or nothing"),
                &format!("write `{name}(Handle)`, with a struct or a tuple for several values"),
            );
        }
        let mut lint_attrs = variant.attrs.clone();
        lint_attrs.extend(fields.iter().flat_map(|it| it.attrs.clone()));
        if handles.iter().all(|it| it.authority != authority) {
            handles.push(Handle {
                authority,
                variant: name,
                lints: attrs::lints(&lint_attrs),
                payload: fields.iter().next().map(|it| super::payload(&it.ty)),
            });
        } else if name.as_str() == authority.name() {
            errors.report(&name, &format!("{subject} has `{name}` twice"), "keep one");
        }
    }
    handles
}

/// A misspelt authority is reported, and then read as the one that was meant.
pub(super) fn authority(name: &Name, subject: &str, errors: &mut Errors) -> Option<Authority> {
    let exact = Authority::NAMES.iter().position(|it| *it == name.as_str());
    let index = exact.or_else(|| {
        let meant = suggest::closest(name.as_str(), &Authority::NAMES);
        let message = format!("{subject} names an unknown resume authority `{name}`");
        errors.report(name, &message, &suggest::help(meant, &Authority::NAMES));
        meant
    });
    index.map(|index| Authority::ALL[index])
}
