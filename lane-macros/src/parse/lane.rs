//! The attributes on one lane.

use syn::Attribute;

use super::attrs::{self, POSTURES, Typos};
use super::{args::Args, keyed::Keyed, resume};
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
    // Only now is it known which capabilities the lane has left undecided.
    attrs.retain(|attr| !reader.read_unknown_posture(attr));
    reader.require_resume();
    reader.lane
}

/// Reads one lane. Its methods for the postures are in `postures.rs`.
pub(super) struct Reader<'a> {
    pub(super) lane: Lane,
    /// The attributes met so far that may not repeat.
    seen: Vec<&'static str>,
    typos: Typos,
    /// `None` if the struct could not be read.
    pub(super) slots: Option<&'a Slots>,
    pub(super) scope: &'a Scope,
    pub(super) errors: &'a mut Errors,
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
            self.report_repeat(word, attr);
            return true;
        }
        let may_repeat = word == "escapes" || POSTURES.contains(&word);
        if !may_repeat {
            self.seen.push(word);
        }

        let args = Args::of(attr, format!("`#[{word}]` on lane `{name}`"), self.errors);
        match word {
            "resume" => self.lane.resume = self.resume(attr, args),
            "retired" => self.lane.retired = Some(self.only_text("reason", attr, args)),
            "detached" => self.lane.detached = Some(self.only_text("reason", attr, args)),
            "lane" => self.name_and_host(attr, args),
            "parents" => self.lane.parents = Some(self.parents(attr, args)),
            "escapes" => self.escapes(attr, args),
            _ => self.posture(word, attr, args),
        }
        true
    }

    pub(super) fn is_capability(&self, name: &Name) -> bool {
        self.slots.is_some_and(|slots| slots.column(name).is_some())
    }

    /// The author may keep either attribute, so nothing is concluded from the first.
    fn report_repeat(&mut self, word: &str, attr: &Attribute) {
        let name = &self.lane.name;
        if word == "resume" {
            let message = format!("lane `{name}` has two resume authorities");
            self.errors.report(
                attr,
                &message,
                "keep the one that says who picks up the lane's work after an interruption",
            );
            self.lane.resume = None;
            return;
        }
        let message = format!("lane `{name}` has two `#[{word}]` attributes");
        let excuse = self.errors.report(attr, &message, "keep one");
        if word == "parents"
            && let Some(parents) = &mut self.lane.parents
        {
            parents.excuse = Some(excuse);
        }
    }

    fn name_and_host(&mut self, attr: &Attribute, args: Args) {
        let mut args = args.keyed(&["name", "host"], self.errors);
        // An attribute with neither key is asked for a name.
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
        let is_empty = written.is_empty();
        let plugins = written.iter().any(|name| name.as_str() == "plugins");
        written.retain(|name| name.as_str() != "plugins");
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
        self.note_capabilities("escapes", attr, &listed, &mut args);
        let reason = self.only_text("reason", attr, args);
        for name in names {
            self.lane.escapes.push((name, reason.clone()));
        }
    }

    fn resume(&mut self, attr: &Attribute, mut args: Args) -> Option<Resume> {
        let owner = format!("lane `{}`", self.lane.name);
        let written = match <[Name; 1]>::try_from(args.words()) {
            Ok([written]) => written,
            Err(_) if args.excuse.is_some() => return None,
            Err(words) => {
                let problem = if words.is_empty() {
                    "no resume authority"
                } else {
                    "two resume authorities"
                };
                self.errors
                    .report(attr, &format!("{owner} has {problem}"), RESUME_HELP);
                return None;
            }
        };
        let authority = resume::authority(&written, &owner, self.errors);
        let mut args = args.keyed(&["when", "declined", "deferred", "continues"], self.errors);
        let handle = self.resume_handle(attr, &mut args)?;
        let continues = LaneList {
            written: args.names("continues", "Lead", self.errors),
            rows: Vec::new(),
        };
        // After a misspelling the site may have been written for any authority.
        let authority = authority.filter(|meant| meant.name() == written.as_str())?;
        Some(Resume {
            authority,
            written,
            handle,
            continues,
        })
    }

    /// The posture that `#[resume(…)]` gives the lane's handle. `None` if it gives more than one.
    fn resume_handle(&mut self, attr: &Attribute, args: &mut Keyed) -> Option<Posture> {
        let mut postures = Vec::new();
        if let Some(when) = args.text("when", self.scope, self.errors) {
            postures.push(Posture::Conditional { when, value: None });
        }
        if let Some(inner) = args.nested("declined", "reason = \"…\"", self.errors) {
            postures.push(self.declined(attr, inner));
        }
        if let Some(inner) =
            args.nested("deferred", "issue = \"…\", waiting_on = \"…\"", self.errors)
        {
            postures.push(self.deferred(attr, inner));
        }
        if let [first, second, ..] = &postures[..] {
            let message = format!(
                "the resume handle of lane `{}` is both {} and {}",
                self.lane.name,
                first.word(),
                second.word()
            );
            let help = "keep one of `when`, `declined` and `deferred`";
            self.errors.report(attr, &message, help);
            return None;
        }
        Some(postures.pop().unwrap_or(Posture::Bound { from: None }))
    }

    /// Other macros' attributes pass through, unless one stands where a posture is missing.
    /// Says whether this one does.
    fn read_unknown_posture(&mut self, attr: &Attribute) -> bool {
        let (Some(word), syn::Meta::List(_)) = (attrs::word(attr), &attr.meta) else {
            return false;
        };
        // It may be another macro's, so its syntax is not ours to complain of.
        let capabilities = Args::of(attr, String::new(), &mut Errors::default()).words();
        let is_undecided = |name: &Name| {
            self.is_capability(name) && self.lane.decided().all(|decided| decided != name)
        };
        if self.lane.retired.is_some() || !capabilities.first().is_some_and(is_undecided) {
            return false;
        }
        let message = format!(
            "lane `{}` gives `{}` an unknown posture `{word}`",
            self.lane.name, capabilities[0]
        );
        let help = suggest::instead_of(word.as_str(), POSTURES);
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
        // A variant that has just been added gets one error, which lists all that it needs.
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

const RESUME_HELP: &str =
    "write one of `#[resume(Own)]`, `#[resume(Parent)]` or `#[resume(Redispatch)]`";
