//! The `#[resume]` enum.

use syn::{Data, Fields};

use super::{args::Args, attrs, items::Marked};
use crate::model::{Authority, Handle, ResumeEnum};
use crate::{errors::Errors, name::Name, suggest};

pub(super) fn parse(item: &Marked, errors: &mut Errors) -> ResumeEnum {
    Args::of(&item.marker, "`#[resume]` on an enum".to_owned(), errors).keyed(&[], errors);
    let header = super::header(&item.input);
    let subject = format!("the resume enum `{}`", header.name);
    let mut handles: Vec<Handle> = Vec::new();
    let Data::Enum(data) = &item.input.data else {
        return ResumeEnum { header, handles };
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
    ResumeEnum { header, handles }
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
