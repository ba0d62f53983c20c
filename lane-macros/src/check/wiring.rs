//! What a declaration's expressions may name, and the shared fields.

use proc_macro2::Span;

use crate::errors::{Errors, Excuse};
use crate::model::{
    ContextItem, Decision, Declaration, Lane, Lanes, MaxDepth, Posture, Scope, Slots,
};
use crate::{expression::Expression, mentions::Mention};

/// Holds each `context` and `parent` in an expression to what its lane has.
pub(super) fn check_expressions(declaration: &mut Declaration, scope: &Scope, errors: &mut Errors) {
    let mut checker = Checker {
        context: &mut declaration.context,
        scope,
        errors,
    };
    for capability in &mut declaration.slots.list {
        let Some(value) = &mut capability.options.shared_value else {
            continue;
        };
        let subject = format!("the shared capability `{}`", capability.name);
        checker.check_context(value, &subject);
        checker.refuse_parent(
            value,
            &format!(
                "{subject} uses `parent`, but its expression is only for lanes that take no parent"
            ),
            "use `context` instead: a child whose builder takes a parent inherits the field",
        );
    }
    for lane in &mut declaration.lanes.list {
        checker.check_lane(lane);
    }
}

struct Checker<'a> {
    context: &'a mut Option<ContextItem>,
    scope: &'a Scope,
    errors: &'a mut Errors,
}

impl Checker<'_> {
    fn check_lane(&mut self, lane: &mut Lane) {
        let subject = format!("lane `{}`", lane.name);

        if let Some(parents) = &mut lane.parents
            && let Some(MaxDepth::Computed(max_depth)) = &mut parents.max_depth
        {
            self.check_context(max_depth, &format!("the `max_depth` of {subject}"));
        }
        let mut lacks_a_parent = None;
        for decision in &mut lane.decisions {
            let Some(value) = decision.posture.as_mut().and_then(Posture::expression_mut) else {
                continue;
            };
            if value.context.is_none() && value.parent.is_none() {
                continue;
            }
            let cell = format!("`{}` on {subject}", decision.capabilities[0]);
            self.check_context(value, &cell);
            value
                .parent
                .take_if(|mention| is_authors_own(mention, self.scope));
            if !lane.takes_parent {
                let (why, help) = match lane.detached {
                    Some(_) => (
                        "a detached lane's builder takes no parent",
                        "take the value from `context`, or remove the expression and let the site give it",
                    ),
                    None => (
                        "the lane has no parent",
                        "list the lanes that may start it in `#[parents(…)]`",
                    ),
                };
                let message = format!("{cell} uses `parent`, but {why}");
                let excuse = self.refuse_parent(value, &message, help);
                lacks_a_parent = lacks_a_parent.or(excuse);
            }
        }
        // Its site was most likely written for a child.
        if lacks_a_parent.is_some() && lane.detached.is_none() {
            lane.takes_parent = true;
            lane.excuse = lacks_a_parent;
        }
    }

    /// Reports `context.…` in a module that has no `#[context]`. There, a bare `context` is left to
    /// mean whatever the author's module has.
    fn check_context(&mut self, expression: &mut Expression, subject: &str) {
        expression
            .context
            .take_if(|mention| is_authors_own(mention, self.scope));
        let Some(mention) = &expression.context else {
            return;
        };
        match self.context {
            Some(ContextItem::Declared(_)) => {}
            Some(ContextItem::Missing) => expression.excuse(),
            None if mention.is_surely_a_variable => {
                self.errors.report(
                    &mention.ident,
                    &format!("{subject} uses `context`, but this module has no `#[context]` alias"),
                    "add one, as in `#[context] pub type Context<'a> = &'a super::Host;`",
                );
                *self.context = Some(ContextItem::Missing);
                expression.excuse();
            }
            None => expression.context = None,
        }
    }

    /// Reports the expression if it needs a parent, which it cannot have.
    fn refuse_parent(
        &mut self,
        expression: &mut Expression,
        message: &str,
        help: &str,
    ) -> Option<Excuse> {
        let mention = expression.parent.take()?;
        if !mention.is_surely_a_variable || is_authors_own(&mention, self.scope) {
            return None;
        }
        expression.excuse();
        Some(self.errors.report(&mention.ident, message, help))
    }
}

/// Whether the module has an item of that name which the expression may mean. A parameter cannot hide a `const`.
fn is_authors_own(mention: &Mention, scope: &Scope) -> bool {
    let name = mention.ident.to_string();
    scope.consts.contains_key(&name) || (mention.is_called && scope.defined.contains_key(&name))
}

/// Gives every live lane one more decision, after its own, which covers the shared fields.
pub(super) fn share(slots: &Slots, lanes: &mut Lanes) {
    let shared = slots.list.iter().filter(|field| field.options.shared);
    let names: Vec<_> = shared.map(|field| field.name.clone()).collect();
    if names.is_empty() {
        return;
    }
    for lane in lanes.list.iter_mut().filter(|lane| lane.retired.is_none()) {
        lane.decisions.push(Decision {
            posture: Some(Posture::Shared),
            capabilities: names.clone(),
            at: Span::call_site(),
        });
    }
}
