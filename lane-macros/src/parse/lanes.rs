//! The `#[lanes]` enum.

use quote::ToTokens;
use syn::{Attribute, Data, DeriveInput, Fields, Generics};

use super::attrs::{self, Typos};
use super::{args::Args, lane, marked::Marked};
use crate::model::{Lane, Lanes, Scope, Slots};
use crate::{errors::Errors, generated::LaneTrait, name::Name, suggest};

const REMOTE_WITH_FIELDS: &str = "an enum with fields cannot be `remote`. Remove `remote` and the \
    fields, and turn that enum into this one with a `match`";

pub(super) fn parse(
    item: &mut Marked,
    slots: Option<&Slots>,
    scope: &Scope,
    errors: &mut Errors,
) -> Lanes {
    let args = Args::of(&item.marker, "`#[lanes]`".to_owned(), errors);
    let mut args = args.keyed(&["remote", "serde", "skip"], errors);
    let remote = args.path("remote", "protocol::BuiltinLane", errors);
    let wants_serde = args.flag("serde", errors);
    let skipped = args.names("skip", "Display", errors);
    let traits = LaneTrait::ALL.map(|it| it.name);
    for name in skipped.iter().filter(|it| !traits.contains(&it.as_str())) {
        let help = suggest::help(suggest::closest(name.as_str(), &traits), &traits);
        errors.report(
            name,
            &format!("`#[lanes]` implements no trait `{name}`"),
            &help,
        );
    }
    item.emitted = remote.is_none();

    let input = &mut item.input;
    attrs::refuse_non_exhaustive(input, "a `match` in any crate must name every lane", errors);
    if !input.generics.params.is_empty() {
        let message = format!("the lanes enum `{}` may not be generic", input.ident);
        errors.report(&input.generics, &message, "remove the parameters");
        input.generics = Generics::default();
    }
    let header = super::header(input);
    let (derived, typos) = (attrs::derives(&input.attrs), Typos::on(&input.attrs));
    let supplied: Vec<_> = skipped
        .iter()
        .chain(&derived)
        .chain(scope.traits_of(&header.name))
        .collect();
    let is_missing = |wanted: &LaneTrait| supplied.iter().all(|it| it.as_str() != wanted.name);
    let has_serde = wants_serde && allows_serde(input, &supplied, remote.is_some(), errors);
    let wanted = LaneTrait::ALL
        .into_iter()
        .filter(|it| has_serde || !it.is_serde());
    let missing_traits = wanted.filter(is_missing).collect();

    let mut list: Vec<Lane> = Vec::new();
    let mut has_discriminants = false;
    if let Data::Enum(data) = &mut input.data {
        for mut variant in std::mem::take(&mut data.variants) {
            let name = Name::new(variant.ident.clone());
            if list.iter().any(|it| it.name.as_str() == name.as_str()) {
                errors.report(
                    &name,
                    &format!("lane `{name}` is declared twice"),
                    "keep one",
                );
                continue;
            }
            if !matches!(variant.fields, Fields::Unit) {
                let help = match remote {
                    Some(_) => REMOTE_WITH_FIELDS,
                    None => "remove them: a lane is a name, and its data belongs to the host",
                };
                errors.report(
                    &variant.fields,
                    &format!("lane `{name}` may not have fields"),
                    help,
                );
                variant.fields = Fields::Unit;
            }
            has_discriminants |= variant.discriminant.is_some();
            list.push(lane::parse(
                name,
                &mut variant.attrs,
                slots,
                typos,
                scope,
                errors,
            ));
            data.variants.push(variant);
        }
    }
    Lanes {
        header,
        list,
        disabled: std::mem::take(&mut item.disabled),
        excuse: item.excuse,
        remote,
        missing_traits,
        has_discriminants,
    }
}

/// Ours go by wire name, so beside the author's own a lane might not read back what it wrote.
fn allows_serde(
    input: &mut DeriveInput,
    supplied: &[&Name],
    is_remote: bool,
    errors: &mut Errors,
) -> bool {
    let name = &input.ident.clone();
    if is_remote {
        let message =
            format!("`{name}` is remote, so `#[lanes(serde)]` cannot implement serde for it");
        errors.report(
            name,
            &message,
            "remove `serde`, and derive it where the enum is defined",
        );
        return false;
    }
    let mut attributes = Vec::new();
    let mut take = |attrs: &mut Vec<Attribute>| {
        attributes.extend(attrs.extract_if(.., |it| it.path().is_ident("serde")));
    };
    take(&mut input.attrs);
    if let Data::Enum(data) = &mut input.data {
        data.variants.iter_mut().for_each(|it| take(&mut it.attrs));
    }
    let is_serde = |name: &&&Name| {
        LaneTrait::ALL
            .iter()
            .any(|it| it.is_serde() && it.name == name.as_str())
    };
    let own = supplied
        .iter()
        .find(is_serde)
        .map(ToTokens::to_token_stream);
    let Some(own) = own.or_else(|| attributes.first().map(ToTokens::to_token_stream)) else {
        return true;
    };
    errors.report(
        &own,
        &format!("`{name}` has both `#[lanes(serde)]` and serde of its own, which could disagree on a lane's name"),
        "keep one; with `#[lanes(serde)]`, rename a lane by `#[lane(name = \"…\")]`",
    );
    false
}
