//! `#[capability(…)]`, and which options go together.

use super::{args::Args, keyed::Keyed};
use crate::model::{Capability, Effect, Kind, Options, Participation};
use crate::{errors::Errors, expression::Expression, suggest};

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
            options.narrow = Some(Expression::excused());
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
            let help = "keep one; `participation` counts as `power`";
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
        // The turn loop may already call `tighten`, which only a field with a `narrow` has.
        if capability.kind != Kind::Flag && is_loose_restriction(&capability.options) {
            capability.options.narrow = Some(Expression::excused());
        }
    }
}

/// Whether it is a restriction that the turn loop could change to anything.
fn is_loose_restriction(options: &Options) -> bool {
    let can_be_loosened = options.mutable && options.narrow.is_none() && !options.replaceable;
    can_be_loosened && options.effect == Some(Effect::Restriction)
}

/// What is wrong, and the fix.
type Misfit = (&'static str, &'static str);

fn misfit_of_kind(kind: Kind, options: &Options) -> Option<Misfit> {
    Some(match kind {
        Kind::Flag if options.narrow.is_some() => (
            "is a `bool`, so it cannot have `narrow`",
            "remove `narrow`: `power` or `restriction` already says whether `true` allows more",
        ),
        Kind::Flag if options.mutable => (
            "is a `bool`, so it cannot be `mutable`",
            "remove `mutable`; for a turn with another setting, start a child",
        ),
        Kind::Flag if options.replaceable => (
            "is a `bool`, so it cannot be `replaceable`",
            "remove `replaceable`",
        ),
        Kind::Value if options.effect == Some(Effect::Power) => (
            "is not an `Option` or a `bool`, so it cannot be a power",
            "remove `power` or `participation`; to stop a child from having more than its parent, \
             give the field `narrow = …`",
        ),
        Kind::Value if options.replaceable => (
            "is not an `Option`, so it cannot be `replaceable`",
            "if a child may have any value, write `#[capability(neutral)]` instead",
        ),
        _ => return None,
    })
}

fn misfit_of_options(options: &Options) -> Option<Misfit> {
    Some(match options.effect {
        None if options.replaceable => (
            "is `replaceable`, so it must also be marked `power` or `restriction`",
            "write `#[capability(power, replaceable)]` or `#[capability(restriction, replaceable)]`",
        ),
        Some(Effect::Neutral) if options.replaceable => (
            "is `neutral`, so a child may replace it already",
            "remove `replaceable`",
        ),
        _ if is_loose_restriction(options) => (
            "is a `mutable` restriction with no `narrow`, so the turn loop could loosen it",
            "add `narrow = …` so that the loop can only tighten it, or remove `mutable`",
        ),
        _ if options.shared && options.exclusive => (
            "cannot be both `shared` and `exclusive`",
            "keep one: a child inherits a `shared` field, and may not inherit an `exclusive` one",
        ),
        _ => return None,
    })
}
