//! One posture attribute.

use syn::Attribute;

use super::args::{Args, Assignment};
use super::lane::Reader;
use crate::model::{Decision, Posture, Text};
use crate::{expression::Expression, name::Name};

impl Reader<'_> {
    /// Adds the attribute's decisions to the lane. `word` is the attribute's name.
    pub(super) fn posture(&mut self, word: &str, attr: &Attribute, mut args: Args) {
        // In `#[fixed]` a bare name is an assignment that lacks its expression.
        let bare_names = if word == "fixed" {
            Vec::new()
        } else {
            args.words()
        };
        let assignments = self.take_assignments(word, &mut args);
        if assignments.is_empty() {
            self.refuse_expressions(word, attr, &mut args);
        }
        let assigned = assignments.iter().map(|assignment| &assignment.capability);
        let all_names: Vec<_> = bare_names.iter().chain(assigned).collect();
        self.note_capabilities(word, attr, &all_names, &mut args);

        let posture = match word {
            "fixed" => {
                let reason = self.only_text("reason", attr, args);
                let fixed = |value| Posture::Fixed {
                    value,
                    reason: reason.clone(),
                };
                self.assign(assignments, &fixed, "fixes");
                return;
            }
            "conditional" => {
                let when = self.only_text("when", attr, args);
                let computed = |value| Posture::Conditional {
                    when: when.clone(),
                    value: Some(value),
                };
                self.assign(assignments, &computed, "sets");
                Some(Posture::Conditional { when, value: None })
            }
            "bound" => {
                let mut args = args.keyed(&["from"], self.errors);
                let from = args.text("from", self.scope, self.errors);
                Some(Posture::Bound { from })
            }
            "inherited" => self.inherited(attr, args),
            "declined" => Some(self.declined(attr, args)),
            _ => Some(self.deferred(attr, args)),
        };
        self.lane.decisions.push(Decision {
            posture,
            capabilities: bare_names,
            at: attr.bracket_token.span.join(),
        });
    }

    /// Checks that an attribute names some capability, and puts the names in what errors call it.
    pub(super) fn note_capabilities(
        &mut self,
        word: &str,
        attr: &Attribute,
        names: &[&Name],
        args: &mut Args,
    ) {
        if names.is_empty() && args.excuse.is_none() {
            let example = if word == "fixed" {
                "mode = Mode::Auto"
            } else {
                "gate, hooks"
            };
            let message = format!("{} names no capability", args.subject);
            let help = format!("list them first, as in `#[{word}({example})]`");
            args.excuse = Some(self.errors.report(attr, &message, &help));
        }
        // The argument that was lost may be a capability that now seems undecided.
        self.lane.excuse = self.lane.excuse.or(args.excuse);

        let names: Vec<_> = names.iter().map(|name| name.as_str()).collect();
        let lane = &self.lane.name;
        args.subject = format!("`#[{word}({})]` on lane `{lane}`", names.join(", "));
    }

    /// The text of an attribute that has no other key.
    pub(super) fn only_text(&mut self, key: &'static str, attr: &Attribute, args: Args) -> Text {
        let mut args = args.keyed(&[key], self.errors);
        args.required_text(key, attr, self.scope, self.errors)
    }

    pub(super) fn declined(&mut self, attr: &Attribute, args: Args) -> Posture {
        Posture::Declined(self.only_text("reason", attr, args))
    }

    pub(super) fn deferred(&mut self, attr: &Attribute, args: Args) -> Posture {
        let mut args = args.keyed(&["issue", "waiting_on"], self.errors);
        Posture::Deferred {
            issue: args.text("issue", self.scope, self.errors),
            waiting_on: args.required_text("waiting_on", attr, self.scope, self.errors),
        }
    }

    fn inherited(&mut self, attr: &Attribute, args: Args) -> Option<Posture> {
        let mut args = args.keyed(&["narrowed", "overridable"], self.errors);
        let narrowed = args.text("narrowed", self.scope, self.errors);
        let overridable = args.text("overridable", self.scope, self.errors);
        match (narrowed, overridable) {
            (None, None) => Some(Posture::Inherited),
            (Some(reason), None) => Some(Posture::Narrowed(reason)),
            (None, Some(reason)) => Some(Posture::Overridable(reason)),
            (Some(_), Some(_)) => {
                let message = format!("{} is both `narrowed` and `overridable`", args.subject);
                let help =
                    "keep `narrowed` to stay within the parent's, or `overridable` to replace it";
                self.errors.report(attr, &message, help);
                // Either way the lane is a child, and its site passes a parent.
                self.lane.takes_parent = true;
                None
            }
        }
    }

    fn take_assignments(&self, word: &str, args: &mut Args) -> Vec<Assignment> {
        let may_be_capability = |name: &Name| {
            self.is_capability(name) || self.slots.is_some_and(|slots| slots.passes_over(name))
        };
        match word {
            "fixed" => args.assignments("reason"),
            "conditional" => args.assignments_beside("when", &may_be_capability),
            _ => Vec::new(),
        }
    }

    /// Reports each `capability = expression` in an attribute that takes none, and excuses its cell.
    fn refuse_expressions(&mut self, word: &str, attr: &Attribute, args: &mut Args) {
        let lane = &self.lane.name;
        for name in args.remove_expressions(&|name| self.is_capability(name)) {
            let message = format!(
                "lane `{lane}` gives `{name}` an expression, which `#[{word}]` does not take"
            );
            let help = "remove the expression; only `fixed` and `conditional` take one";
            args.excuse = Some(self.errors.report(&name, &message, help));
            self.lane.decisions.push(Decision {
                posture: None,
                capabilities: vec![name],
                at: attr.bracket_token.span.join(),
            });
        }
    }

    /// Adds a decision for each `name = expression`.
    fn assign(
        &mut self,
        assignments: Vec<Assignment>,
        posture: &dyn Fn(Expression) -> Posture,
        verb: &str,
    ) {
        let lane = &self.lane.name;
        for Assignment { capability, value } in assignments {
            if value.is_none() {
                let message =
                    format!("lane `{lane}` {verb} `{capability}`, but does not say to what");
                let help = format!("write `{capability} = …`, with an expression");
                self.errors.report(&capability, &message, &help);
            }
            self.lane.decisions.push(Decision {
                posture: value.map(posture),
                at: capability.span(),
                capabilities: vec![capability],
            });
        }
    }
}
