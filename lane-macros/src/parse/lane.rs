//! The attributes on one lane.

use syn::Attribute;

use super::attrs::{self, Typos};
use super::{args::Args, postures, resume};
use crate::errors::{Errors, list};
use crate::model::{Decision, Lane, LaneList, Parents, Posture, Resume, Scope, Slots, Text};
use crate::{name::Name, suggest};

/// Reads our attributes, and takes them out of `attrs`.
pub(super) fn parse(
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
        host: None,
        resume: None,
        retired: None,
        parents: None,
        detached: None,
        decisions: Vec::new(),
        escapes: Vec::new(),
        takes_parent: false,
        excuse: None,
        name,
    };
    let mut reader = Reader {
        lane,
        seen: Vec::new(),
        typos,
        slots,
        scope,
        errors,
    };
    attrs.retain(|attr| !reader.read(attr));
    if let Some(slots) = slots {
        attrs.retain(|attr| !reader.read_unknown_posture(attr, slots));
    }
    reader.require_resume();
    reader.lane
}

struct Reader<'a> {
    lane: Lane,
    /// The attributes met so far that may not repeat.
    seen: Vec<&'static str>,
    typos: Typos,
    slots: Option<&'a Slots>,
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
            let excuse = self
                .errors
                .report(attr, &format!("lane `{name}` has two {what}"), help);
            self.lane.resume.take_if(|_| word == "resume");
            if let ("parents", Some(parents)) = (word, &mut self.lane.parents) {
                parents.excuse = Some(excuse);
            }
            return true;
        }
        let args = Args::of(attr, format!("`#[{word}]` on lane `{name}`"), self.errors);
        match word {
            "resume" => self.lane.resume = self.resume(attr, args),
            "retired" => self.lane.retired = Some(self.reason(attr, args)),
            "detached" => self.lane.detached = Some(self.reason(attr, args)),
            "lane" => self.identity(attr, args),
            "parents" => self.lane.parents = Some(self.parents(attr, args)),
            "escapes" => {
                self.escapes(attr, args);
                return true;
            }
            _ => {
                let lane = &mut self.lane;
                postures::read(word, attr, args, lane, self.slots, self.scope, self.errors);
                return true;
            }
        }
        self.seen.push(word);
        true
    }

    fn reason(&mut self, attr: &Attribute, args: Args) -> Text {
        let mut args = args.keyed(&["reason"], self.errors);
        args.required_text("reason", attr, self.scope, self.errors)
    }

    fn identity(&mut self, attr: &Attribute, args: Args) {
        let mut args = args.keyed(&["name", "host"], self.errors);
        if args.has("name") || !args.has("host") {
            let name = args.required_text("name", attr, self.scope, self.errors);
            if !name.value.trim().is_empty() {
                self.lane.wire_name = name;
            }
        }
        let names_a_host = args.has("host");
        self.lane.host = args.word("host", "cli", self.errors);
        if names_a_host && self.lane.host.is_none() {
            // `word` has just reported it.
            self.lane.excuse = self.errors.excuse();
        }
    }

    fn parents(&mut self, attr: &Attribute, mut args: Args) -> Parents {
        let mut written = args.words();
        let plugins = written
            .extract_if(.., |it| it.as_str() == "plugins")
            .count()
            > 0;
        let is_empty = written.is_empty() && !plugins;
        let mut excuse = args.excuse;
        if is_empty && excuse.is_none() {
            let help = "list the lanes that may start it, as in `#[parents(Lead, plugins)]`";
            let message = format!("{} names no parent", args.subject);
            excuse = Some(self.errors.report(attr, &message, help));
        }
        let mut args = args.keyed(&["max_depth"], self.errors);
        Parents {
            lanes: LaneList {
                written,
                rows: Vec::new(),
            },
            plugins,
            max_depth: args.max_depth(self.errors),
            excuse,
        }
    }

    fn escapes(&mut self, attr: &Attribute, mut args: Args) {
        let names = args.words();
        let listed: Vec<_> = names.iter().collect();
        postures::note_capabilities(
            "escapes",
            attr,
            &listed,
            &mut args,
            &self.lane.name,
            self.errors,
        );
        self.lane.excuse = self.lane.excuse.or(args.excuse);
        let reason = self.reason(attr, args);
        let escapes = names.into_iter().map(|name| (name, reason.clone()));
        self.lane.escapes.extend(escapes);
    }

    fn resume(&mut self, attr: &Attribute, mut args: Args) -> Option<Resume> {
        let (lane, scope, errors) = (&self.lane.name, self.scope, &mut *self.errors);
        let written = match <[Name; 1]>::try_from(args.words()) {
            Ok([written]) => written,
            Err(_) if args.excuse.is_some() => return None,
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
        let mut args = args.keyed(&["when", "declined", "deferred", "continues"], errors);
        let when = args.text("when", scope, errors);
        let when = when.map(|when| Posture::Conditional { when, value: None });
        let declined = args.nested("declined", "reason = \"…\"", errors);
        let declined = declined.map(|it| postures::declined(it, attr, scope, errors));
        let deferred = args.nested("deferred", "issue = \"…\", waiting_on = \"…\"", errors);
        let deferred = deferred.map(|it| postures::deferred(it, attr, scope, errors));
        let mut handles = [when, declined, deferred].into_iter().flatten();
        let handle = handles.next().unwrap_or(Posture::Bound { from: None });
        if let Some(second) = handles.next() {
            let (first, second) = (handle.word(), second.word());
            let message =
                format!("the resume handle of lane `{lane}` is both {first} and {second}");
            errors.report(
                attr,
                &message,
                "keep one of `when`, `declined` and `deferred`",
            );
            return None;
        }
        let continues = LaneList {
            written: args.names("continues", "Lead", errors),
            rows: Vec::new(),
        };
        // After a misspelling the site may have been written for any authority.
        let authority = authority.filter(|it| it.name() == written.as_str())?;
        Some(Resume {
            authority,
            written,
            handle,
            continues,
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
            at: word.span(),
            capabilities,
        });
        true
    }

    fn require_resume(&mut self) {
        if self.seen.contains(&"resume") {
            return;
        }
        let lane = &mut self.lane;
        let name = &lane.name;
        let unshared = self.slots.into_iter().flat_map(Slots::unshared);
        let open: Vec<_> = unshared.map(|field| field.name.as_str()).collect();
        if lane.decisions.is_empty() && lane.retired.is_none() && !open.is_empty() {
            let message = format!(
                "lane `{name}` decides nothing: it needs a resume authority, and a posture for {}",
                list(&open, "and")
            );
            let help = format!(
                "{RESUME_HELP}, and name each capability in one of {}",
                list(POSTURES, "or")
            );
            lane.excuse = Some(self.errors.report(name, &message, &help));
        } else {
            self.errors.report(
                name,
                &format!("lane `{name}` has no resume authority"),
                RESUME_HELP,
            );
        }
    }
}

const POSTURES: &[&str] = attrs::ON_VARIANTS.split_at(6).0;
const RESUME_HELP: &str =
    "write one of `#[resume(Own)]`, `#[resume(Parent)]` or `#[resume(Redispatch)]`";
