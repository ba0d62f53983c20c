//! The `#[lanes]` enum.

use syn::{Data, Fields, Generics};

use super::attrs::{self, Typos};
use super::{args::Args, items::Marked, postures};
use crate::model::{Lane, Lanes, Scope, Slots};
use crate::{errors::Errors, generated::LaneTrait, name::Name, suggest};

pub(super) fn parse(
    item: &mut Marked,
    slots: Option<&Slots>,
    scope: &Scope,
    errors: &mut Errors,
) -> Lanes {
    let args = Args::of(&item.marker, "`#[lanes]`".to_owned(), errors);
    let mut args = args.keyed(&["remote", "skip"], errors);
    let remote = args.path("remote", "protocol::BuiltinLane", errors);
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
    let missing_traits = LaneTrait::ALL.into_iter().filter(is_missing).collect();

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
                let help = "remove them: a lane is a name, and its data belongs to the host";
                errors.report(
                    &variant.fields,
                    &format!("lane `{name}` may not have fields"),
                    help,
                );
                variant.fields = Fields::Unit;
            }
            has_discriminants |= variant.discriminant.is_some();
            list.push(postures::lane(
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
        remote,
        missing_traits,
        has_discriminants,
    }
}
