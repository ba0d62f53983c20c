//! The `#[capabilities]` struct.

use std::collections::HashMap;

use quote::ToTokens;
use syn::{
    Attribute, Data, DataStruct, DeriveInput, Field, Fields, GenericArgument, Path, PathArguments,
    Type,
};

use super::attrs::{self, Typos};
use super::{args::Args, capability_options, marked::Marked};
use crate::model::{Capability, Kind, Options, Payload, Scope, Slots};
use crate::{errors::Errors, name::Name};

pub(super) fn parse(item: &mut Marked, scope: &Scope, errors: &mut Errors) -> Slots {
    Args::of(&item.marker, "`#[capabilities]`".to_owned(), errors).refuse_all(errors);
    let input = &mut item.input;
    attrs::refuse_non_exhaustive(
        input,
        "a loop in any crate must name every capability",
        errors,
    );
    refuse_packed(input, errors);
    let header = super::header(input);
    let typos = Typos::on(&input.attrs);

    let derived = attrs::derives(&input.attrs);
    let default = derived
        .iter()
        .chain(scope.traits_of(&header.name))
        .find(|name| name.as_str() == "Default");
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
        // A field that is refused is not put back, so that rustc does not report it too.
        for mut field in std::mem::take(&mut fields.named) {
            let Some(name) = field.ident.clone().map(Name::new) else {
                continue;
            };
            // syn takes this for a field's name, and no setter could have it.
            if name.as_str() == "_" {
                errors.report(&name, "a capability cannot be called `_`", "give it a name");
                continue;
            }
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
    // One name may be declared twice, under `cfg`s that exclude each other.
    disabled.retain(|name| !columns.contains_key(name.as_str()));
    Slots {
        header,
        list,
        columns,
        disabled,
        excuse: item.excuse,
        has_default: default.is_some(),
    }
}

fn refuse_packed(input: &DeriveInput, errors: &mut Errors) {
    let is_packed = |attr: &&Attribute| {
        attr.path().is_ident("repr") && attr.to_token_stream().to_string().contains("packed")
    };
    if let Some(attr) = input.attrs.iter().find(is_packed) {
        let message = format!("`{}` may not be packed", input.ident);
        errors.report(
            attr,
            &message,
            "remove `packed`: its slots are used by reference",
        );
    }
}

/// Reads one field, and takes our attributes off it.
fn capability(
    name: Name,
    field: &mut Field,
    typos: Typos,
    scope: &Scope,
    errors: &mut Errors,
) -> Capability {
    let slot = option_payload(&field.ty);
    let kind = match slot {
        Some(_) => Kind::Slot,
        None if is_bool(&field.ty, scope) => Kind::Flag,
        None => Kind::Value,
    };
    let mut capability = Capability {
        vis: field.vis.clone(),
        docs: attrs::docs(&field.attrs),
        lints: attrs::lints(&field.attrs),
        kind,
        payload: super::payload(slot.unwrap_or(&field.ty)),
        options: Options::default(),
        has_setters: true,
        excuse: None,
        name,
    };
    let has_wrong_option = kind == Kind::Slot && scope.has_own_option && is_bare(&field.ty);
    if has_wrong_option {
        let excuse = errors.report(
            &field.ty,
            &format!(
                "capability `{}` has this module's own `Option`, not the standard one",
                capability.name
            ),
            "write `::core::option::Option<…>`",
        );
        capability.excuse = Some(excuse);
        capability.payload = Payload::anything();
    }

    field.attrs.retain(|attr| {
        let owner = || format!("capability `{}`", capability.name);
        if attrs::recognise(attr, &attrs::ON_FIELDS, typos, &owner, errors).is_none() {
            return true;
        }
        let args = Args::of(attr, owner(), errors);
        capability_options::read(args, &mut capability, errors);
        false
    });
    capability_options::check(&mut capability, errors);
    // The struct that `mutable()` gives cannot have a field of the stand-in type.
    capability.options.mutable &= !has_wrong_option;
    capability
}

/// Whether the type is `primitive::bool`, or a `bool` that the module has not defined itself.
fn is_bool(ty: &Type, scope: &Scope) -> bool {
    let Some(path) = plain_path(ty) else {
        return false;
    };
    let mut backwards = path.segments.iter().rev();
    if backwards.next().is_none_or(|last| last.ident != "bool") {
        return false;
    }
    match backwards.next() {
        Some(module) => module.ident == "primitive",
        None => !scope.defined.contains_key("bool"),
    }
}

/// The `T` of `Option<T>`, by any path.
pub(super) fn option_payload(ty: &Type) -> Option<&Type> {
    let segment = plain_path(ty)?.segments.last()?;
    if segment.ident != "Option" {
        return None;
    }
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    match arguments.args.first() {
        Some(GenericArgument::Type(payload)) if arguments.args.len() == 1 => Some(payload),
        _ => None,
    }
}

fn is_bare(ty: &Type) -> bool {
    plain_path(ty).is_some_and(|path| path.segments.len() == 1)
}

/// The type's path, inside any parentheses or invisible group. `<T as Trait>::Type` has none.
fn plain_path(ty: &Type) -> Option<&Path> {
    match ty {
        Type::Group(inner) => plain_path(&inner.elem),
        Type::Paren(inner) => plain_path(&inner.elem),
        Type::Path(named) if named.qself.is_none() => Some(&named.path),
        _ => None,
    }
}
