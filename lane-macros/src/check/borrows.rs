//! A capability that borrows from the context must name the same lifetime as the context does.
//!
//! Left to itself, rustc gives one error for each expression that borrows, and none of them says what
//! to rename. Two lifetimes are right where nothing is borrowed, and a macro sees no types. So this
//! reports only a borrow that the expression spells out, and leaves the others to rustc.

use syn::Lifetime;

use crate::model::{Capability, ContextItem, Declaration, Kind, Posture, Slots};
use crate::{errors::Errors, expression::Expression, tokens};

pub(super) fn check(declaration: &mut Declaration, errors: &mut Errors) {
    let Some(ContextItem::Declared(alias)) = &declaration.context else {
        return;
    };
    let lifetimes: Vec<_> = alias.generics.lifetimes().collect();
    let [own] = lifetimes[..] else { return };
    let own = &own.lifetime;
    let slots = &declaration.slots;
    if slots
        .header
        .generics
        .lifetimes()
        .any(|param| param.lifetime == *own)
    {
        return;
    }
    let Some(Borrow { subject, lifetime }) = first_borrow(declaration) else {
        return;
    };

    let alias = &alias.name;
    let message = format!(
        "{subject} borrows from the context for `{lifetime}`, but `{alias}` calls its lifetime `{own}`"
    );
    let help = format!(
        "rename `{own}` to `{lifetime}` in `{alias}`, to match `{}`",
        slots.header.name
    );
    errors.report(own, &message, &help);
    excuse_uses_of_context(declaration);
}

struct Borrow<'a> {
    /// What an error calls the cell or the shared field.
    subject: String,
    /// The struct's lifetime that the field's type names.
    lifetime: &'a Lifetime,
}

fn first_borrow(declaration: &Declaration) -> Option<Borrow<'_>> {
    let slots = &declaration.slots;
    for capability in &slots.list {
        if let Some(value) = &capability.options.shared_value
            && is_borrow(value, capability.kind == Kind::Slot)
            && let Some(lifetime) = lifetime_in(capability, slots)
        {
            let subject = format!("the shared capability `{}`", capability.name);
            return Some(Borrow { subject, lifetime });
        }
    }
    for lane in &declaration.lanes.list {
        for decision in &lane.decisions {
            let Some(posture) = &decision.posture else {
                continue;
            };
            let Some(value) = posture.expression() else {
                continue;
            };
            let name = &decision.capabilities[0];
            let Some(column) = slots.column(name) else {
                continue;
            };
            let gives_an_option = matches!(posture, Posture::Conditional { .. });
            if is_borrow(value, gives_an_option)
                && let Some(lifetime) = lifetime_in(&slots.list[column], slots)
            {
                let subject = format!("`{name}` on lane `{}`", lane.name);
                return Some(Borrow { subject, lifetime });
            }
        }
    }
    None
}

/// Whether the expression is `&context.field`, `&*context.field` or `Some` of those, or else gives an
/// `Option` by `context.field.as_ref()` or `context.field.as_deref()`.
fn is_borrow(expression: &Expression, gives_an_option: bool) -> bool {
    if !expression.names_context() {
        return false;
    }
    let text = expression.text.as_str();
    let inside_some = text
        .strip_prefix("Some(")
        .and_then(|rest| rest.strip_suffix(')'));
    let place = if let Some(borrowed) = inside_some.unwrap_or(text).strip_prefix('&') {
        Some(borrowed.trim_start_matches('*'))
    } else if gives_an_option {
        text.strip_suffix(".as_ref()")
            .or(text.strip_suffix(".as_deref()"))
    } else {
        None
    };
    // A longer path may lead through a reference that outlives the context.
    let field = place.and_then(|place| place.strip_prefix("context."));
    let is_in_a_name =
        |character: char| character.is_alphanumeric() || matches!(character, '_' | '#');
    field.is_some_and(|field| field.chars().all(is_in_a_name))
}

/// The one lifetime of the struct that the field's type names. With several, any might be meant.
fn lifetime_in<'a>(capability: &Capability, slots: &'a Slots) -> Option<&'a Lifetime> {
    let mut named = Vec::new();
    for param in slots.header.generics.lifetimes() {
        if tokens::names_lifetime(capability.payload.ty.clone(), &param.lifetime.ident) {
            named.push(&param.lifetime);
        }
    }
    match named[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Any of them may borrow too, in a way that only rustc can see.
fn excuse_uses_of_context(declaration: &mut Declaration) {
    let mut expressions = Vec::new();
    for capability in &mut declaration.slots.list {
        expressions.extend(&mut capability.options.shared_value);
    }
    for lane in &mut declaration.lanes.list {
        for decision in &mut lane.decisions {
            expressions.extend(decision.posture.as_mut().and_then(Posture::expression_mut));
        }
    }
    for expression in expressions {
        if expression.names_context() {
            expression.excuse();
        }
    }
}
