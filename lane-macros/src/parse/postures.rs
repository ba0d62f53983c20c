//! One posture attribute.

use syn::Attribute;

use super::args::Args;
use crate::errors::Errors;
use crate::model::{Decision, Lane, Posture, Scope, Slots};
use crate::{expression::Expression, name::Name};

/// Checks that an attribute names some capability, and puts the names in what errors call it.
pub(super) fn note_capabilities(
    word: &str,
    attr: &Attribute,
    names: &[&Name],
    args: &mut Args,
    lane: &Name,
    errors: &mut Errors,
) {
    if names.is_empty() && args.excuse.is_none() {
        let example = if word == "fixed" {
            "mode = Mode::Auto"
        } else {
            "gate, hooks"
        };
        let help = format!("list them first, as in `#[{word}({example})]`");
        let message = format!("{} names no capability", args.subject);
        args.excuse = Some(errors.report(attr, &message, &help));
    }
    let names: Vec<_> = names.iter().map(|it| it.as_str()).collect();
    args.subject = format!("`#[{word}({})]` on lane `{lane}`", names.join(", "));
}

pub(super) fn read(
    word: &str,
    attr: &Attribute,
    mut args: Args,
    lane: &mut Lane,
    slots: Option<&Slots>,
    scope: &Scope,
    errors: &mut Errors,
) {
    let (names, assignments) = match word {
        "fixed" => (Vec::new(), args.assignments("reason")),
        "conditional" => {
            let is_capability = |name: &Name| {
                slots.is_some_and(|slots| slots.column(name).is_some() || slots.passes_over(name))
            };
            (
                args.words(),
                args.assignments_beside("when", &is_capability),
            )
        }
        _ => (args.words(), Vec::new()),
    };
    if assignments.is_empty() {
        refuse_expressions(word, attr, &mut args, lane, slots, errors);
    }
    let assigned = assignments.iter().map(|(name, _)| name);
    let listed: Vec<_> = names.iter().chain(assigned).collect();
    note_capabilities(word, attr, &listed, &mut args, &lane.name, errors);
    lane.excuse = lane.excuse.or(args.excuse);

    let posture = match word {
        "fixed" => {
            let mut args = args.keyed(&["reason"], errors);
            let reason = args.required_text("reason", attr, scope, errors);
            let fixed = |value| Posture::Fixed {
                value,
                reason: reason.clone(),
            };
            return assign(assignments, &fixed, "fixes", lane, errors);
        }
        "conditional" => {
            let mut args = args.keyed(&["when"], errors);
            let when = args.required_text("when", attr, scope, errors);
            let computed = |value| Posture::Conditional {
                when: when.clone(),
                value: Some(value),
            };
            assign(assignments, &computed, "sets", lane, errors);
            Some(Posture::Conditional { when, value: None })
        }
        "bound" => {
            let from = args.keyed(&["from"], errors).text("from", scope, errors);
            Some(Posture::Bound { from })
        }
        "inherited" => {
            let posture = inherited(args, attr, scope, errors);
            lane.takes_parent |= posture.is_none();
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

/// Reports each `capability = expression` in an attribute that takes none, and excuses its cell.
fn refuse_expressions(
    word: &str,
    attr: &Attribute,
    args: &mut Args,
    lane: &mut Lane,
    slots: Option<&Slots>,
    errors: &mut Errors,
) {
    let is_capability = |name: &Name| slots.is_some_and(|slots| slots.column(name).is_some());
    for name in args.remove_expressions(&is_capability) {
        let excuse = errors.report(
            &name,
            &format!(
                "lane `{}` gives `{name}` an expression, which `#[{word}]` does not take",
                lane.name
            ),
            "remove the expression; only `fixed` and `conditional` take one",
        );
        args.excuse = Some(excuse);
        lane.decisions.push(Decision {
            posture: None,
            capabilities: vec![name],
            at: attr.bracket_token.span.join(),
        });
    }
}

/// Adds a decision for each `name = expression`.
fn assign(
    assignments: Vec<(Name, Option<Expression>)>,
    posture: &dyn Fn(Expression) -> Posture,
    verb: &str,
    lane: &mut Lane,
    errors: &mut Errors,
) {
    for (name, value) in assignments {
        if value.is_none() {
            errors.report(
                &name,
                &format!(
                    "lane `{}` {verb} `{name}`, but does not say to what",
                    lane.name
                ),
                &format!("write `{name} = …`, with an expression"),
            );
        }
        lane.decisions.push(Decision {
            posture: value.map(posture),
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
        issue: args.text("issue", scope, errors),
        waiting_on: args.required_text("waiting_on", attr, scope, errors),
    }
}
