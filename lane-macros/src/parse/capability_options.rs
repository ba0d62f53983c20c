//! `#[capability(…)]`, and which options go together.

use super::args::Args;
use crate::model::{Capability, Effect, Kind, Participation, SlotFault};
use crate::{errors::Errors, suggest};

const KEYS: [&str; 8] = [
    "power",
    "restriction",
    "narrow",
    "mutable",
    "participation",
    "requires",
    "exclusive",
    "sync_only",
];

pub(super) fn read(args: Args, capability: &mut Capability, errors: &mut Errors) {
    const LEVELS: [&str; 3] = ["observer", "steering", "arbiter"];

    let Capability {
        name,
        options,
        fault,
        ..
    } = capability;
    let mut args = args.keyed(&KEYS, errors);
    options.exclusive |= args.flag("exclusive", errors);
    options.sync_only |= args.flag("sync_only", errors);
    options.mutable |= args.flag("mutable", errors);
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
            *fault = Some(SlotFault::Unclear);
        }
    }

    let said = [
        (args.has("participation"), Effect::Power),
        (args.flag("power", errors), Effect::Power),
        (args.flag("restriction", errors), Effect::Restriction),
    ];
    for (_, effect) in said.into_iter().filter(|&(is_said, _)| is_said) {
        if *options.effect.get_or_insert(effect) != effect && fault.is_none() {
            errors.report(
                name,
                &format!("capability `{name}` is both a power and a restriction"),
                "keep one; a `participation` says that it is a power",
            );
            *fault = Some(SlotFault::Unclear);
        }
    }

    let Some(level) = args.word("participation", "steering", errors) else {
        return;
    };
    options.participation = Some(match level.as_str() {
        "observer" => Participation::Observer,
        "steering" => Participation::Steering,
        "arbiter" => Participation::Arbiter,
        _ => {
            let message = format!("capability `{name}` has an unknown participation `{level}`");
            let help = suggest::help(suggest::closest(level.as_str(), &LEVELS), &LEVELS);
            return errors.report(&level, &message, &help);
        }
    });
}

/// Reports an option that does not fit the field's kind, or another option.
pub(super) fn check(capability: &mut Capability, errors: &mut Errors) {
    const NEW_CHILD: &str = "remove `mutable`; to change it, start a child";

    let Capability {
        name,
        options,
        kind,
        ..
    } = &*capability;
    let (problem, help) = match (kind, options.effect) {
        _ if capability.fault.is_some() => return,
        (Kind::Flag, _) if options.narrow.is_some() => (
            "is a flag, so it has nothing for `narrow` to choose between",
            "remove `narrow`: `power` or `restriction` says how a flag narrows",
        ),
        (Kind::Value, Some(Effect::Power)) => (
            "is a value, which no lane goes without, so it cannot be a power",
            "remove `power` or `participation`; to keep a child's within its parent's, give it `narrow = …`",
        ),
        _ if !options.mutable => return,
        (Kind::Flag, _) => ("is a flag, so it cannot be `mutable`", NEW_CHILD),
        (_, Some(Effect::Restriction)) => (
            "is a restriction, so it cannot be `mutable`: the loop could loosen it",
            NEW_CHILD,
        ),
        _ if options.narrow.is_some() => (
            "has `narrow`, so it cannot be `mutable`: the loop could widen it",
            NEW_CHILD,
        ),
        _ => return,
    };
    errors.report(name, &format!("capability `{name}` {problem}"), help);
    capability.fault = Some(SlotFault::Unclear);
}
