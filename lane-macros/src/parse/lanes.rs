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
    refuse_unknown_traits(&skipped, errors);
    item.emitted = remote.is_none();

    let input = &mut item.input;
    attrs::refuse_non_exhaustive(input, "a `match` in any crate must name every lane", errors);
    if !input.generics.params.is_empty() {
        let message = format!("the lanes enum `{}` may not be generic", input.ident);
        errors.report(&input.generics, &message, "remove the parameters");
        input.generics = Generics::default();
    }
    let header = super::header(input);
    let typos = Typos::on(&input.attrs);

    let mut supplied = skipped;
    supplied.extend(attrs::derives(&input.attrs));
    supplied.extend(scope.traits_of(&header.name).cloned());
    let has_serde = wants_serde && allows_serde(input, &supplied, remote.is_some(), errors);
    let missing_traits = missing_traits(&supplied, has_serde);

    let mut list: Vec<Lane> = Vec::new();
    let mut has_discriminants = false;
    if let Data::Enum(data) = &mut input.data {
        // A variant that is refused is not put back, so that rustc does not report it too.
        for mut variant in std::mem::take(&mut data.variants) {
            let name = Name::new(variant.ident.clone());
            if list.iter().any(|earlier| earlier.name == name) {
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
            let lane = lane::parse(name, &mut variant.attrs, slots, typos, scope, errors);
            list.push(lane);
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

fn refuse_unknown_traits(skipped: &[Name], errors: &mut Errors) {
    let traits = LaneTrait::ALL.map(|known| known.name);
    for name in skipped {
        if !traits.contains(&name.as_str()) {
            let message = format!("`#[lanes]` implements no trait `{name}`");
            errors.report(name, &message, &suggest::instead_of(name.as_str(), &traits));
        }
    }
}

/// The traits that we implement for the enum: all but those that the author supplies or skips.
fn missing_traits(supplied: &[Name], has_serde: bool) -> Vec<LaneTrait> {
    let mut missing = Vec::new();
    for known in LaneTrait::ALL {
        let is_wanted = has_serde || !known.is_serde();
        if is_wanted && supplied.iter().all(|name| name.as_str() != known.name) {
            missing.push(known);
        }
    }
    missing
}

/// Says whether we can implement serde for the enum, and reports it if not.
///
/// Our impls go by wire name, so beside the author's own a lane might not read back what it wrote.
fn allows_serde(
    input: &mut DeriveInput,
    supplied: &[Name],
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
    let attributes = take_serde_attributes(input);
    let own = if let Some(own_trait) = supplied.iter().find(|name| is_serde_trait(name)) {
        own_trait.to_token_stream()
    } else if let Some(attribute) = attributes.first() {
        attribute.to_token_stream()
    } else {
        return true;
    };
    let message = format!(
        "`{name}` has `#[lanes(serde)]` and also uses serde itself, so a lane could get two names"
    );
    let help = "keep one; with `#[lanes(serde)]`, rename a lane by `#[lane(name = \"…\")]`";
    errors.report(&own, &message, help);
    false
}

fn is_serde_trait(name: &Name) -> bool {
    LaneTrait::ALL
        .iter()
        .any(|known| known.is_serde() && known.name == name.as_str())
}

/// Without serde's derive, rustc would report each of them as unknown.
fn take_serde_attributes(input: &mut DeriveInput) -> Vec<Attribute> {
    let is_serde = |attr: &mut Attribute| attr.path().is_ident("serde");
    let mut taken: Vec<_> = input.attrs.extract_if(.., is_serde).collect();
    if let Data::Enum(data) = &mut input.data {
        for variant in &mut data.variants {
            taken.extend(variant.attrs.extract_if(.., is_serde));
        }
    }
    taken
}
