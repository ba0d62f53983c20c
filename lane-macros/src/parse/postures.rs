//! One posture attribute.

use syn::Attribute;

use super::args::Args;
use crate::errors::Errors;
use crate::model::{Decision, Lane, Posture, Scope};
use crate::name::Name;

/// Checks that an attribute names some capability, and puts the names in what errors call it.
pub(super) fn note_capabilities(
    word: &str,
    attr: &Attribute,
    names: &[&Name],
    args: &mut Args,
    lane: &Name,
    errors: &mut Errors,
) {
    if names.is_empty() && !args.excused {
        let example = if word == "fixed" {
            "mode = Mode::Auto"
        } else {
            "gate, hooks"
        };
        let help = format!("list them first, as in `#[{word}({example})]`");
        errors.report(
            attr,
            &format!("{} names no capability", args.subject),
            &help,
        );
        args.excused = true;
    }
    let names: Vec<_> = names.iter().map(|it| it.as_str()).collect();
    args.subject = format!("`#[{word}({})]` on lane `{lane}`", names.join(", "));
}

pub(super) fn read(
    word: &str,
    attr: &Attribute,
    mut args: Args,
    lane: &mut Lane,
    scope: &Scope,
    errors: &mut Errors,
) {
    if word == "fixed" {
        return fixed(attr, args, lane, scope, errors);
    }
    let names = args.words();
    let listed: Vec<_> = names.iter().collect();
    note_capabilities(word, attr, &listed, &mut args, &lane.name, errors);
    lane.excused |= args.excused;
    let posture = match word {
        "bound" => {
            let from = args.keyed(&["from"], errors).text("from", scope, errors);
            Some(Posture::Bound { from })
        }
        "conditional" => {
            let mut args = args.keyed(&["when"], errors);
            Some(Posture::Conditional(
                args.required_text("when", attr, scope, errors),
            ))
        }
        "inherited" => {
            let posture = inherited(args, attr, scope, errors);
            lane.is_child |= posture.is_none();
            posture
        }
        "declined" => Some(declined(args, attr, scope, errors)),
        _ => Some(deferred(args, attr, scope, errors)),
    };
    lane.decisions.push(Decision {
        posture,
        capabilities: names,
        at: attr.bracket_token.span.join(),
    });
}

fn fixed(attr: &Attribute, mut args: Args, lane: &mut Lane, scope: &Scope, errors: &mut Errors) {
    let entries = args.assignments("reason");
    let names: Vec<_> = entries.iter().map(|(name, _)| name).collect();
    note_capabilities("fixed", attr, &names, &mut args, &lane.name, errors);
    lane.excused |= args.excused;
    let mut args = args.keyed(&["reason"], errors);
    let reason = args.required_text("reason", attr, scope, errors);
    for (name, value) in entries {
        if value.is_none() {
            let message = format!(
                "lane `{}` fixes `{name}`, but does not say to what",
                lane.name
            );
            errors.report(
                &name,
                &message,
                &format!("write `{name} = …`, with an expression"),
            );
        }
        let reason = reason.clone();
        lane.decisions.push(Decision {
            posture: value.map(|value| Posture::Fixed { value, reason }),
            at: name.span(),
            capabilities: vec![name],
        });
    }
}

fn inherited(args: Args, attr: &Attribute, scope: &Scope, errors: &mut Errors) -> Option<Posture> {
    let subject = args.subject.clone();
    let mut args = args.keyed(&["narrowed", "overridable"], errors);
    let narrowed = args.text("narrowed", scope, errors);
    match (narrowed, args.text("overridable", scope, errors)) {
        (None, None) => Some(Posture::Inherited),
        (Some(reason), None) => Some(Posture::Narrowed(reason)),
        (None, Some(reason)) => Some(Posture::Overridable(reason)),
        (Some(_), Some(_)) => {
            errors.report(
                attr,
                &format!("{subject} is both `narrowed` and `overridable`"),
                "keep `narrowed` to stay within the parent's, or `overridable` to replace it",
            );
            None
        }
    }
}

pub(super) fn declined(
    args: Args,
    attr: &Attribute,
    scope: &Scope,
    errors: &mut Errors,
) -> Posture {
    let mut args = args.keyed(&["reason"], errors);
    Posture::Declined(args.required_text("reason", attr, scope, errors))
}

pub(super) fn deferred(
    args: Args,
    attr: &Attribute,
    scope: &Scope,
    errors: &mut Errors,
) -> Posture {
    let mut args = args.keyed(&["issue", "waiting_on"], errors);
    Posture::Deferred {
        issue: args.required_text("issue", attr, scope, errors),
        waiting_on: args.required_text("waiting_on", attr, scope, errors),
    }
}
