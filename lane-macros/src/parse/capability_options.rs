//! `#[capability(…)]`, and which options go together.

use super::{args::Args, keyed::Keyed};
use crate::model::{Capability, Effect, Kind, Options, Participation};
use crate::{errors::Errors, suggest};

const KEYS: [&str; 11] = [
    "power",
    "restriction",
    "neutral",
    "replaceable",
    "shared",
    "narrow",
    "mutable",
    "participation",
    "requires",
    "exclusive",
    "sync_only",
];

/// Adds one attribute to the field's options. A field may have several.
pub(super) fn read(args: Args, capability: &mut Capability, errors: &mut Errors) {
    let Capability {
        name,
        options,
        excuse,
        ..
    } = capability;
    let mut args = args.keyed(&KEYS, errors);
    options.exclusive |= args.flag("exclusive", errors);
    options.sync_only |= args.flag("sync_only", errors);
    options.mutable |= args.flag("mutable", errors);
    options.replaceable |= args.flag("replaceable", errors);
    if args.has("shared") {
        if options.shared {
            let message = format!("capability `{name}` has `shared` twice");
            errors.report(name, &message, "keep one");
        }
        options.shared = true;
        options.shared_value = args.optional_expression("shared", "&context.client", errors);
    }
    options
        .requires
        .extend(args.names("requires", "other_capability", errors));
    if args.has("narrow") {
        if options.narrow.is_some() {
            errors.report(
                name,
                &format!("capability `{name}` has `narrow` twice"),
                "keep one",
            );
        }
        options.narrow = args.function("narrow", errors);
        if options.narrow.is_none() {
            // `function` has just reported it.
            *excuse = errors.excuse();
        }
    }

    read_effect(&mut args, capability, errors);
    read_participation(&mut args, capability, errors);
}

fn read_effect(args: &mut Keyed, capability: &mut Capability, errors: &mut Errors) {
    let mut said = Vec::new();
    // Only a power has a participation.
    if args.has("participation") {
        said.push(Effect::Power);
    }
    for effect in Effect::ALL {
        if args.flag(effect.word(), errors) {
            said.push(effect);
        }
    }

    let name = &capability.name;
    for effect in said {
        let first = *capability.options.effect.get_or_insert(effect);
        if first != effect && capability.excuse.is_none() {
            let message = format!(
                "capability `{name}` is marked both `{}` and `{}`",
                first.word(),
                effect.word()
            );
            let help = "keep one; a `participation` says that it is a power";
            capability.excuse = Some(errors.report(name, &message, help));
        }
    }
}

fn read_participation(args: &mut Keyed, capability: &mut Capability, errors: &mut Errors) {
    let Some(level) = args.word("participation", "steering", errors) else {
        return;
    };
    capability.options.participation = Some(match level.as_str() {
        "observer" => Participation::Observer,
        "steering" => Participation::Steering,
        "arbiter" => Participation::Arbiter,
        _ => {
            let message = format!(
                "capability `{}` has an unknown participation `{level}`",
                capability.name
            );
            let help = suggest::instead_of(level.as_str(), &["observer", "steering", "arbiter"]);
            errors.report(&level, &message, &help);
            return;
        }
    });
}

/// Reports an option that does not fit the field's kind, or another option.
pub(super) fn check(capability: &mut Capability, errors: &mut Errors) {
    if capability.excuse.is_some() {
        return;
    }
    let Capability {
        name,
        options,
        kind,
        ..
    } = &*capability;
    let misfit = misfit_of_kind(*kind, options).or_else(|| misfit_of_options(options));
    if let Some((problem, help)) = misfit {
        let message = format!("capability `{name}` {problem}");
        capability.excuse = Some(errors.report(name, &message, help));
    }
}

/// What is wrong, and the fix.
type Misfit = (&'static str, &'static str);

fn misfit_of_kind(kind: Kind, options: &Options) -> Option<Misfit> {
    Some(match kind {
        Kind::Flag if options.narrow.is_some() => (
            "is a flag, so it has nothing for `narrow` to choose between",
            "remove `narrow`: `power` or `restriction` says how a flag narrows",
        ),
        Kind::Flag if options.mutable => (
            "is a flag, so it cannot be `mutable`",
            "remove `mutable`; to change it, start a child",
        ),
        Kind::Flag if options.replaceable => (
            "is a flag, so it has no contents to replace",
            "remove `replaceable`",
        ),
        Kind::Value if options.effect == Some(Effect::Power) => (
            "is a value, which no lane goes without, so it cannot be a power",
            "remove `power` or `participation`; to keep a child's within its parent's, give it `narrow = …`",
        ),
        Kind::Value if options.replaceable => (
            "is a value, and only a slot can be `replaceable`",
            "if a child may have any value, write `#[capability(neutral)]` instead",
        ),
        _ => return None,
    })
}

fn misfit_of_options(options: &Options) -> Option<Misfit> {
    let can_be_loosened = options.mutable && options.narrow.is_none() && !options.replaceable;
    Some(match options.effect {
        None if options.replaceable => (
            "is `replaceable`, and nothing says whether holding it lets a turn do more or less",
            "write `#[capability(power, replaceable)]` or `#[capability(restriction, replaceable)]`",
        ),
        Some(Effect::Neutral) if options.replaceable => (
            "is `neutral`, so a child may replace it already",
            "remove `replaceable`",
        ),
        Some(Effect::Restriction) if can_be_loosened => (
            "is a restriction, so it cannot be `mutable` without `narrow`: the loop could loosen it",
            "add `narrow = …`, and the loop can only tighten it; or remove `mutable`",
        ),
        _ if options.shared && options.exclusive => (
            "is `shared`, so children inherit it, and `exclusive` forbids that",
            "keep one",
        ),
        _ => return None,
    })
}
