//! The attributes on one lane.

use syn::Attribute;

use super::attrs::{self, Typos};
use super::{args::Args, resume};
use crate::errors::{Errors, list};
use crate::model::{Decision, Lane, Posture, Resume, Scope, Slots, Text};
use crate::{name::Name, suggest};

/// Reads our attributes, and takes them out of `attrs`.
pub(super) fn lane(
    name: Name,
    attrs: &mut Vec<Attribute>,
    slots: Option<&Slots>,
    typos: Typos,
    scope: &Scope,
    errors: &mut Errors,
) -> Lane {
    let lane = Lane {
        wire_name: Text {
            value: name.snake_case().to_owned(),
            constant: None,
        },
        docs: attrs::docs(attrs),
        lints: attrs::lints(attrs),
        resume: None,
        retired: None,
        decisions: Vec::new(),
        inherits: false,
        excused: false,
        name,
    };
    let mut reader = Reader {
        lane,
        seen: Vec::new(),
        typos,
        scope,
        errors,
    };
    attrs.retain(|attr| !reader.read(attr));
    if let Some(slots) = slots {
        attrs.retain(|attr| !reader.read_unknown_posture(attr, slots));
    }
    reader.require_resume(slots);
    reader.lane
}

struct Reader<'a> {
    lane: Lane,
    /// The attributes met so far that may not repeat.
    seen: Vec<&'static str>,
    typos: Typos,
    scope: &'a Scope,
    errors: &'a mut Errors,
}

impl Reader<'_> {
    /// Says whether the attribute is ours.
    fn read(&mut self, attr: &Attribute) -> bool {
        let name = &self.lane.name;
        let owner = || format!("lane `{name}`");
        let Some(word) =
            attrs::recognise(attr, &attrs::ON_VARIANTS, self.typos, &owner, self.errors)
        else {
            return false;
        };
        if self.seen.contains(&word) {
            let (what, help) = match word {
                "resume" => (
                    "resume authorities".to_owned(),
                    "keep one: a lane has one reader",
                ),
                _ => (format!("`#[{word}]` attributes"), "keep one"),
            };
            self.errors
                .report(attr, &format!("lane `{name}` has two {what}"), help);
            self.lane.resume.take_if(|_| word == "resume");
            return true;
        }
        let args = Args::of(attr, format!("`#[{word}]` on lane `{name}`"), self.errors);
        match word {
            "resume" => self.lane.resume = self.resume(attr, args),
            "retired" => {
                let mut args = args.keyed(&["reason"], self.errors);
                self.lane.retired =
                    Some(args.required_text("reason", attr, self.scope, self.errors));
            }
            "lane" => {
                let mut args = args.keyed(&["name"], self.errors);
                let name = args.required_text("name", attr, self.scope, self.errors);
                if !name.value.trim().is_empty() {
                    self.lane.wire_name = name;
                }
            }
            _ => {
                self.decision(word, attr, args);
                return true;
            }
        }
        self.seen.push(word);
        true
    }

    fn decision(&mut self, word: &str, attr: &Attribute, mut args: Args) {
        let (lane, scope, errors) = (&self.lane.name, self.scope, &mut *self.errors);
        let capabilities = args.words();
        if capabilities.is_empty() && !args.excused {
            let help = format!("list them first, as in `#[{word}(gate, hooks)]`");
            errors.report(
                attr,
                &format!("{} names no capability", args.subject),
                &help,
            );
            args.excused = true;
        }
        self.lane.excused |= args.excused;
        let names: Vec<_> = capabilities.iter().map(Name::as_str).collect();
        args.subject = format!("`#[{word}({})]` on lane `{lane}`", names.join(", "));
        let posture = match word {
            "bound" => {
                args.keyed(&[], errors);
                Posture::Bound
            }
            "conditional" => {
                let mut args = args.keyed(&["when"], errors);
                Posture::Conditional(args.required_text("when", attr, scope, errors))
            }
            "inherited" => {
                let narrowed = args
                    .keyed(&["narrowed"], errors)
                    .text("narrowed", scope, errors);
                narrowed.map_or(Posture::Inherited, Posture::Narrowed)
            }
            "declined" => {
                let mut args = args.keyed(&["reason"], errors);
                Posture::Declined(args.required_text("reason", attr, scope, errors))
            }
            _ => deferred(args, attr, scope, errors),
        };
        self.lane.decisions.push(Decision {
            posture: Some(posture),
            capabilities,
        });
    }

    fn resume(&mut self, attr: &Attribute, mut args: Args) -> Option<Resume> {
        let (lane, scope, errors) = (&self.lane.name, self.scope, &mut *self.errors);
        let written = match <[Name; 1]>::try_from(args.words()) {
            Ok([written]) => written,
            Err(_) if args.excused => return None,
            Err(words) => {
                let problem = if words.is_empty() {
                    "no resume authority"
                } else {
                    "two resume authorities"
                };
                errors.report(attr, &format!("lane `{lane}` has {problem}"), RESUME_HELP);
                return None;
            }
        };
        let authority = resume::authority(&written, &format!("lane `{lane}`"), errors);
        let mut args = args.keyed(&["when", "deferred"], errors);
        let when = args.text("when", scope, errors);
        let later = args.nested("deferred", "issue = \"…\", waiting_on = \"…\"", errors);
        let handle = match (when, later) {
            (None, None) => Posture::Bound,
            (Some(when), None) => Posture::Conditional(when),
            (None, Some(later)) => deferred(later, attr, scope, errors),
            (Some(_), Some(_)) => {
                let message =
                    format!("the resume handle of lane `{lane}` is both conditional and deferred");
                errors.report(attr, &message, "keep `when` or `deferred`");
                return None;
            }
        };
        // After a misspelling the site may have been written for any authority.
        let authority = authority.filter(|it| it.name() == written.as_str())?;
        Some(Resume {
            authority,
            written,
            handle,
        })
    }

    /// Other macros' attributes pass through, unless one stands where a posture is missing.
    fn read_unknown_posture(&mut self, attr: &Attribute, slots: &Slots) -> bool {
        let (Some(word), syn::Meta::List(_)) = (attrs::word(attr), &attr.meta) else {
            return false;
        };
        let capabilities = Args::of(attr, String::new(), &mut Errors::default()).words();
        let decided = self.lane.decisions.iter().flat_map(|it| &it.capabilities);
        let is_open = |name: &Name| {
            slots.column(name).is_some() && decided.clone().all(|it| it.as_str() != name.as_str())
        };
        if self.lane.retired.is_some() || !capabilities.first().is_some_and(is_open) {
            return false;
        }
        let message = format!(
            "lane `{}` gives `{}` an unknown posture `{word}`",
            self.lane.name, capabilities[0]
        );
        let help = suggest::help(suggest::closest(word.as_str(), POSTURES), POSTURES);
        self.errors.report(&word, &message, &help);
        self.lane.decisions.push(Decision {
            posture: None,
            capabilities,
        });
        true
    }

    fn require_resume(&mut self, slots: Option<&Slots>) {
        if self.seen.contains(&"resume") {
            return;
        }
        let lane = &mut self.lane;
        let name = &lane.name;
        let open = slots.map(Slots::names).unwrap_or_default();
        if lane.decisions.is_empty() && lane.retired.is_none() && !open.is_empty() {
            let message = format!(
                "lane `{name}` decides nothing: it needs a resume authority, and a posture for {}",
                list(&open, "and")
            );
            let help = format!(
                "{RESUME_HELP}, and name each capability in one of {}",
                list(POSTURES, "or")
            );
            self.errors.report(name, &message, &help);
            lane.excused = true;
        } else {
            self.errors.report(
                name,
                &format!("lane `{name}` has no resume authority"),
                RESUME_HELP,
            );
        }
    }
}

const POSTURES: &[&str] = attrs::ON_VARIANTS.split_at(5).0;
const RESUME_HELP: &str =
    "write one of `#[resume(Own)]`, `#[resume(Parent)]` or `#[resume(Redispatch)]`";

fn deferred(args: Args, attr: &Attribute, scope: &Scope, errors: &mut Errors) -> Posture {
    let mut args = args.keyed(&["issue", "waiting_on"], errors);
    Posture::Deferred {
        issue: args.required_text("issue", attr, scope, errors),
        waiting_on: args.required_text("waiting_on", attr, scope, errors),
    }
}
