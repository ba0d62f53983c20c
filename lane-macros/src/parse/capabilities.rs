//! The `#[capabilities]` struct.

use std::collections::HashMap;

use quote::ToTokens;
use syn::{
    Data, DataStruct, DeriveInput, Field, Fields, GenericArgument, PathArguments, Type, TypePath,
};

use super::attrs::{self, Typos};
use super::{args::Args, items::Marked};
use crate::model::{Capability, Participation, Payload, Scope, SlotFault, Slots};
use crate::{errors::Errors, name::Name, suggest};

pub(super) fn parse(item: &mut Marked, scope: &Scope, errors: &mut Errors) -> Slots {
    Args::of(&item.marker, "`#[capabilities]`".to_owned(), errors).keyed(&[], errors);
    let input = &mut item.input;
    attrs::refuse_non_exhaustive(
        input,
        "a loop in any crate must name every capability",
        errors,
    );
    refuse_packed(input, errors);
    let (header, typos) = (super::header(input), Typos::on(&input.attrs));

    let derived = attrs::derives(&input.attrs);
    let default = derived
        .iter()
        .chain(scope.traits_of(&header.name))
        .find(|it| it.as_str() == "Default");
    if let Some(default) = default {
        errors.report(
            default,
            &format!("`{}` may not implement `Default`", header.name),
            "remove it: `..Default::default()` is how a capability gets forgotten. \
             In tests, use this module's `fixture(lane)`",
        );
    }

    let mut list = Vec::new();
    let mut columns = HashMap::new();
    if let Data::Struct(DataStruct {
        fields: Fields::Named(fields),
        ..
    }) = &mut input.data
    {
        for mut field in std::mem::take(&mut fields.named) {
            let Some(name) = field.ident.clone().map(Name::new) else {
                continue;
            };
            if columns.contains_key(name.as_str()) {
                errors.report(
                    &name,
                    &format!("capability `{name}` is declared twice"),
                    "keep one",
                );
                continue;
            }
            columns.insert(name.to_string(), list.len());
            list.push(capability(name, &mut field, typos, scope, errors));
            fields.named.push(field);
        }
    }
    let mut disabled = std::mem::take(&mut item.disabled);
    disabled.retain(|name| !columns.contains_key(name.as_str()));
    Slots {
        header,
        list,
        columns,
        disabled,
        is_partial: item.is_partial,
        has_default: default.is_some(),
    }
}

fn refuse_packed(input: &DeriveInput, errors: &mut Errors) {
    let mut layouts = input
        .attrs
        .iter()
        .filter(|attr| attr.path().is_ident("repr"));
    if let Some(attr) = layouts.find(|attr| attr.to_token_stream().to_string().contains("packed")) {
        let message = format!("`{}` may not be packed", input.ident);
        errors.report(
            attr,
            &message,
            "remove `packed`: its slots are used by reference",
        );
    }
}

fn capability(
    name: Name,
    field: &mut Field,
    typos: Typos,
    scope: &Scope,
    errors: &mut Errors,
) -> Capability {
    let payload = option_payload(&field.ty);
    let mut capability = Capability {
        docs: attrs::docs(&field.attrs),
        lints: attrs::lints(&field.attrs),
        payload: super::payload(payload.unwrap_or(&field.ty)),
        participation: Participation::Arbiter,
        requires: Vec::new(),
        exclusive: false,
        sync_only: false,
        fault: None,
        name,
    };
    let name = &capability.name;
    let help = if payload.is_none() {
        Some(
            "write `Option<…>`, not an alias. What every lane needs is no capability: pass it beside the assembly",
        )
    } else if scope.has_own_option && is_bare(&field.ty) {
        Some("this module has an `Option` of its own, so write `::core::option::Option<…>`")
    } else {
        None
    };
    if let Some(help) = help {
        errors.report(
            &field.ty,
            &format!("capability `{name}` is not an `Option`"),
            help,
        );
        capability.fault = Some(SlotFault::NotOption);
        capability.payload = Payload::anything();
    }

    field.attrs.retain(|attr| {
        let owner = || format!("capability `{}`", capability.name);
        let ours = attrs::recognise(attr, &attrs::ON_FIELDS, typos, &owner, errors).is_some();
        if ours {
            options(Args::of(attr, owner(), errors), &mut capability, errors);
        }
        !ours
    });
    capability
}

fn options(args: Args, capability: &mut Capability, errors: &mut Errors) {
    const LEVELS: [&str; 3] = ["observer", "steering", "arbiter"];

    let mut args = args.keyed(
        &["participation", "requires", "exclusive", "sync_only"],
        errors,
    );
    capability.exclusive |= args.flag("exclusive", errors);
    capability.sync_only |= args.flag("sync_only", errors);
    capability
        .requires
        .extend(args.names("requires", "other_capability", errors));
    let Some(level) = args.path("participation", "steering", errors) else {
        return;
    };
    let written = level.to_token_stream().to_string();
    capability.participation = match written.as_str() {
        "observer" => Participation::Observer,
        "steering" => Participation::Steering,
        "arbiter" => Participation::Arbiter,
        _ => {
            let name = &capability.name;
            let message = format!("capability `{name}` has an unknown participation `{written}`");
            let help = suggest::help(suggest::closest(&written, &LEVELS), &LEVELS);
            return errors.report(&level, &message, &help);
        }
    };
}

/// The `T` of `Option<T>`, by any path.
pub(super) fn option_payload(ty: &Type) -> Option<&Type> {
    let segment = plain_path(ty)?
        .path
        .segments
        .last()
        .filter(|it| it.ident == "Option")?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    match arguments.args.first() {
        Some(GenericArgument::Type(payload)) if arguments.args.len() == 1 => Some(payload),
        _ => None,
    }
}

fn is_bare(ty: &Type) -> bool {
    plain_path(ty).is_some_and(|it| it.path.segments.len() == 1)
}

fn plain_path(ty: &Type) -> Option<&TypePath> {
    match ty {
        Type::Group(inner) => plain_path(&inner.elem),
        Type::Paren(inner) => plain_path(&inner.elem),
        Type::Path(path) if path.qself.is_none() => Some(path),
        _ => None,
    }
}
