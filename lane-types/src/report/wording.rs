//! How lanes, capabilities and authorities read. Every format takes its words from here.

use super::rich_text::{RichText, Subject, list, name, words};
use super::snapshot::Version;
use super::{Slot, Snapshot};
use crate::{
    Capability, Cell, Effect, Kind, Lane, Origin, Parents, Participation, Posture, ResumeAuthority,
};

/// What holds for every shared field.
pub(super) const SHARING: &str = "No lane decides these. A child with its parent in hand inherits \
    them, and a plugin lane keeps them. Any other lane gets each from its expression, or from the \
    site if it has none.";

pub(super) const CHECKED_AT_LOAD: &str = "checked at load, not by the compiler";

/// Names a cell or a resume handle: "lead × gate".
pub(super) fn place<'a>(lane: &'a str, slot: Slot<'a>) -> RichText<'a> {
    name(Subject::Lane(lane)).words(" × ").then(slot.describe())
}

impl<'a> Slot<'a> {
    pub(super) fn describe(self) -> RichText<'a> {
        match self {
            Self::ResumeHandle => words("resume handle"),
            Self::Capability(capability) => name(Subject::Capability(capability)),
        }
    }
}

/// Who may start a child: "started by lead, helper; depth at most 2".
pub(super) fn starters(parents: &Parents<String>) -> RichText<'_> {
    let text = words("started by ").then(parent_names(parents));
    match (parents.max_depth, &parents.computed_max_depth) {
        (Some(depth), _) => text.words(format!("; depth at most {depth}")),
        (None, Some(expression)) => {
            let limit = text.words("; depth at most ").code(expression);
            limit.words(", computed at run time")
        }
        (None, None) => text,
    }
}

/// "lead, helper, any plugin or external lane".
pub(super) fn parent_names(parents: &Parents<String>) -> RichText<'_> {
    let lanes = parents.lanes().iter().map(|lane| name(Subject::Lane(lane)));
    let plugins = parents
        .plugins
        .then(|| words("any plugin or external lane"));
    RichText::join(", ", lanes.chain(plugins)).unwrap_or_else(|| words("no lane"))
}

/// "detached (it runs on another thread)".
pub(super) fn detachment(reason: &str) -> RichText<'_> {
    words("detached (").quote(reason).words(")")
}

fn authority_meaning(authority: ResumeAuthority) -> &'static str {
    match authority {
        ResumeAuthority::Own => "it resumes itself",
        ResumeAuthority::Parent => "its parent reports on it",
        ResumeAuthority::Redispatch => "a supervisor runs it again",
    }
}

impl Lane<String> {
    /// What follows the lane's name in a grid.
    pub(super) fn tag(&self) -> &'static str {
        if self.is_plugin() { " (plugin)" } else { "" }
    }

    /// The resume handle, if the lane does not simply have it.
    pub(super) fn unusual_handle(&self) -> Option<&Cell<String>> {
        self.handle
            .as_ref()
            .filter(|cell| cell.posture != Posture::Bound)
    }

    /// The authority in a grid, with the mark of an unusual handle: "parent X".
    pub(super) fn resume_label(&self) -> String {
        match self.unusual_handle() {
            Some(handle) => format!("{} {}", self.authority, handle.label().mark),
            None => self.authority.to_string(),
        }
    }

    /// Who may start the lane and whether it is detached, if it is a child.
    pub(super) fn parentage(&self) -> Option<RichText<'_>> {
        let who = match &self.parents {
            Some(parents) => starters(parents),
            None if self.detached.is_some() => words("started from outside this matrix"),
            None if self.takes_parent() => words("started by any lane"),
            None => return None,
        };
        Some(match &self.detached {
            Some(reason) => who.words("; ").then(detachment(reason)),
            None => who,
        })
    }

    /// What the lane's own attributes say: its host, its parents and the lanes that it continues.
    pub(super) fn options(&self) -> Option<RichText<'_>> {
        let mut options = Vec::new();
        if let Some(host) = &self.host {
            options.push(words("assembled in ").quote(host));
        }
        options.extend(self.parentage());
        if !self.continues().is_empty() {
            let earlier = self.continues().iter().map(|lane| Subject::Lane(lane));
            options.push(words("continues ").then(list(earlier)));
        }
        RichText::join("; ", options)
    }

    /// The authority and the handle, in full.
    pub(super) fn resume(&self) -> RichText<'_> {
        let meaning = authority_meaning(self.authority);
        let authority = words(format!("Resume authority: {} ({meaning}).", self.authority));
        match self.unusual_handle() {
            Some(handle) => {
                let handle = words(" Its handle is ").then(handle.describe());
                authority.then(handle).words(".")
            }
            None => authority,
        }
    }
}

impl Origin<String> {
    pub(super) fn describe(&self) -> RichText<'_> {
        match self {
            Self::Builtin => words("builtin"),
            Self::Retired(reason) => words("retired (").quote(reason).words(")"),
            Self::Plugin(plugin) => {
                let plugin = words("from the plugin ").quote(plugin);
                plugin.words(", ").words(CHECKED_AT_LOAD)
            }
        }
    }
}

impl Capability<String> {
    /// The kind, and the options as the declaration names them.
    pub(super) fn options(&self) -> RichText<'_> {
        let kind = match self.kind {
            Kind::Slot => "slot",
            Kind::Flag => "flag",
            Kind::Value => "value",
        };
        let effect = self.effect.map(|effect| match effect {
            Effect::Power => words("power"),
            Effect::Restriction => words("restriction"),
            Effect::Neutral => words("neutral"),
        });
        let takes_part = self.participation != Participation::None;
        let required = self
            .requires
            .iter()
            .map(|other| name(Subject::Capability(other)));
        let options = [
            effect,
            self.replaceable.then(|| words("replaceable")),
            takes_part.then(|| words("participation ").words(self.participation.name())),
            self.narrow
                .as_ref()
                .map(|function| words("narrow ").code(function)),
            RichText::join(", ", required).map(|names| words("requires ").then(names)),
            self.exclusive.then(|| words("exclusive")),
            self.sync_only.then(|| words("sync_only")),
            self.mutable.then(|| words("mutable")),
            self.shared.then(|| match &self.expression {
                Some(expression) => words("shared = ").code(expression),
                None => words("shared"),
            }),
        ];
        let mut text = words(kind);
        for option in options.into_iter().flatten() {
            text = text.words("; ").then(option);
        }
        text
    }
}

impl Snapshot {
    /// "7 lanes × 12 capabilities, 2 deferrals, no escapes, 3 shared fields".
    pub(super) fn summary(&self) -> String {
        let escapes = self
            .all_cells()
            .filter(|(_, _, cell)| cell.escape.is_some());
        let summary = format!(
            "{} × {}, {}, {}",
            count(self.live_lanes().count(), "lane", "lanes"),
            count(self.columns().count(), "capability", "capabilities"),
            count(self.deferrals().count(), "deferral", "deferrals"),
            count_escapes(escapes.count()),
        );
        match self.shared_fields().count() {
            0 => summary,
            shared => format!(
                "{summary}, {}",
                count(shared, "shared field", "shared fields")
            ),
        }
    }

    /// What a reader must know before the grid: that an older release checked the matrix, and that
    /// it is open to external lanes.
    pub(super) fn opening(&self) -> Vec<RichText<'_>> {
        let age = match self.version {
            Version::One => Some(
                "This matrix was saved in format 1, by a release that compared no child with its \
                 parent.",
            ),
            Version::Two => Some(
                "This matrix was saved in format 2, by a release whose rule for children compared \
                 less than today's.",
            ),
            Version::Three => None,
        };
        let start = "Code outside the declaration may assemble lanes that are not shown here: ";
        let external = self.external().map(|reason| words(start).quote(reason));
        age.map(words).into_iter().chain(external).collect()
    }

    /// What a plugin lane requested, beside what it was granted.
    pub(super) fn grant<'a>(&'a self, row: &'a Lane<String>) -> RichText<'a> {
        let requested = list(self.requested(row).map(Subject::Capability));
        let granted = list(self.granted(row).map(Subject::Capability));
        let requested = words("Requested: ").then(requested);
        requested.words(". Granted: ").then(granted).words(".")
    }

    /// What a grid's legend says besides its marks.
    pub(super) fn legend_notes(&self) -> Vec<String> {
        let authorities = ResumeAuthority::ALL
            .map(|authority| format!("{authority} ({})", authority_meaning(authority)));
        let mut notes = vec![format!("Resume: {}.", authorities.join(", "))];
        if self.live_lanes().any(|row| row.unusual_handle().is_some()) {
            notes.push("A mark after the authority is the posture of its handle.".into());
        }
        if self.live_lanes().any(Lane::is_plugin) {
            notes.push(format!("Plugin lanes are {CHECKED_AT_LOAD}."));
        }
        notes
    }
}

pub(super) fn count_escapes(number: usize) -> String {
    match number {
        0 => "no escapes".to_owned(),
        _ => count(number, "escape", "escapes"),
    }
}

pub(super) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
