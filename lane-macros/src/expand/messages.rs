//! The words of the errors at a site.
//!
//! They spell out each name, because rustc would print a type as a path whenever something else in
//! the build has the same name.

use crate::errors::{list, printable};
use crate::model::{Authority, Capability, Kind, Lane, Posture, Text};

/// The parts of an `on_unimplemented` attribute.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Message {
    pub(super) headline: String,
    pub(super) label: String,
    pub(super) note: Option<&'static str>,
}

const CHANGE_IT: &str = "remove this call, or change the declaration";

impl Message {
    fn new(headline: String, label: impl Into<String>) -> Self {
        Self {
            headline,
            label: label.into(),
            note: None,
        }
    }

    /// `build` is called without a cell that the site has to set.
    pub(super) fn never_set(lane: &str, capability: &Capability, posture: &Posture) -> Self {
        let name = &capability.name;
        let why = match posture {
            Posture::Shared => "every lane shares".to_owned(),
            _ => format!("it declares as {}", posture.word()),
        };
        let headline = format!("lane `{lane}` never sets `{name}`, which {why}");
        let has_maybe = match posture {
            Posture::Bound { .. } => false,
            Posture::Shared => capability.kind != Kind::Value,
            _ => true,
        };
        Self::asking_for(headline, capability, has_maybe)
    }

    pub(super) fn external_never_set(capability: &Capability) -> Self {
        let headline = format!("this external lane never sets `{}`", capability.name);
        let has_maybe = capability.kind != Kind::Value;
        let note = if has_maybe {
            "an external lane must answer for every restriction and shared field, if only by passing `None` or `false` to the `maybe_` setter"
        } else {
            "an external lane must set every value"
        };
        Self {
            note: Some(note),
            ..Self::asking_for(headline, capability, has_maybe)
        }
    }

    fn asking_for(headline: String, capability: &Capability, has_maybe: bool) -> Self {
        let name = &capability.name;
        let (argument, how_to_give_none) = match capability.kind {
            Kind::Flag => (
                "",
                "to leave it unset this time, pass `false` to the `maybe_` setter",
            ),
            Kind::Slot | Kind::Value => (
                "…",
                "to leave it empty this time, pass `None` to the `maybe_` setter",
            ),
        };
        let setter = format!("`.{}({argument})`", name.as_written());
        if !has_maybe {
            return Self::new(headline, format!("call {setter} before this"));
        }
        Self {
            note: Some(how_to_give_none),
            ..Self::new(
                headline,
                format!("call {setter} or `.maybe_{name}(…)` before this"),
            )
        }
    }

    /// A setter is called for one of these capabilities, which share a decision.
    pub(super) fn refused(lane: &Lane, names: &[&str], posture: &Posture) -> Self {
        let what = list(names, "and");
        let them = if names.len() == 1 { "it" } else { "them" };
        let inherits = format!("inherits {what} from its parent, so the site cannot set {them}");
        let (decision, note) = match posture {
            Posture::Inherited => (
                inherits,
                Some(
                    "to let the site call this setter, add `narrowed = \"…\"` or `overridable = \"…\"` to `#[inherited]`",
                ),
            ),
            Posture::Shared if lane.takes_parent => {
                (inherits, Some("a child inherits every shared field"))
            }
            Posture::Shared => (
                format!("gets {what} from `shared = …`, so the site cannot set {them}"),
                None,
            ),
            _ => (decision(&what, posture), None),
        };
        Self {
            note,
            ..Self::new(format!("lane `{}` {decision}", lane.name), CHANGE_IT)
        }
    }

    pub(super) fn retired(lane: &Lane, reason: &Text) -> Self {
        let headline = format!("lane `{}` is retired: {}", lane.name, quoted(&reason.value));
        Self::new(headline, "assemble a lane that is not retired")
    }

    /// `build` is called without the handle. `setters` lists those that the lane may call.
    pub(super) fn handle_never_given(lane: &str, authority: Authority, setters: &str) -> Self {
        let authority = authority.name();
        let headline = format!(
            "lane `{lane}` is declared `#[resume({authority})]`, and is never given its resume handle"
        );
        Self::new(headline, format!("call {setters} before this"))
    }

    /// A resume setter is the wrong one, or a second one.
    pub(super) fn wrong_handle(lane: &str, authority: Authority, setters: &str) -> Self {
        let authority = authority.name();
        Self::new(
            format!(
                "lane `{lane}` is declared `#[resume({authority})]`, so it takes exactly one call of {setters}"
            ),
            "make that the only resume setter in this chain",
        )
    }

    pub(super) fn handle_refused(lane: &Lane, posture: &Posture) -> Self {
        let decision = decision("its resume handle", posture);
        Self::new(format!("lane `{}` {decision}", lane.name), CHANGE_IT)
    }

    pub(super) fn external_handle_never_given(setters: &str) -> Self {
        let headline = "this external lane is never given its resume handle".to_owned();
        Self {
            note: Some("if it has no handle, say so with the `maybe_` form of that setter"),
            ..Self::new(headline, format!("call {setters} before this"))
        }
    }

    pub(super) fn second_handle() -> Self {
        let headline = "this lane is given its resume handle twice".to_owned();
        Self::new(headline, "remove this call or the earlier one")
    }
}

/// What a lane decided about `what`, with its reason.
fn decision(what: &str, posture: &Posture) -> String {
    match posture {
        Posture::Fixed { value, reason } => {
            format!(
                "fixes {what} to `{}`: {}",
                quoted(&value.text),
                quoted(&reason.value)
            )
        }
        Posture::Conditional {
            value: Some(value), ..
        } => {
            format!(
                "gets {what} from `{}`, so the site cannot set it",
                quoted(&value.text)
            )
        }
        Posture::Deferred { issue, waiting_on } => {
            let waiting_on = quoted(&waiting_on.value);
            match issue {
                Some(issue) => format!(
                    "defers {what} to {}, waiting on {waiting_on}",
                    quoted(&issue.value)
                ),
                None => format!("defers {what}, waiting on {waiting_on}"),
            }
        }
        Posture::Declined(reason) => format!("declines {what}: {}", quoted(&reason.value)),
        _ => format!("has {what} {}", posture.word()),
    }
}

/// The author's text on one line, with nothing in it that formats or steers a terminal.
fn quoted(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    printable(&words.join(" "))
        .replace('{', "{{")
        .replace('}', "}}")
}
