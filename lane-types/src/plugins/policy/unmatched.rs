//! The entries of a policy file that match nothing installed. A misspelt one must still narrow.

use std::collections::{BTreeMap, BTreeSet};
use std::{cell::LazyCell, sync::Arc};

use super::near_miss::NearMisses;
use super::rules::{Role, Rule, Rules};
use crate::LaneId;
use crate::plugins::Request;
use crate::plugins::authorizer::Installed;
use crate::plugins::diagnostics::{Findings, Problem, Site, Suggestion, quote};
use crate::plugins::input::CUSTOM;

#[derive(Debug)]
pub(super) struct Unmatched {
    /// What the entries were compared with.
    pub(super) installed: Arc<Installed>,
    pub(super) warnings: Findings,
    /// Each installed name that an entry narrowly misses, with that entry's name.
    plugins: BTreeMap<String, String>,
    lanes: BTreeMap<String, String>,
}

impl Unmatched {
    pub(super) fn find(rules: &Rules, installed: Arc<Installed>) -> Self {
        let mut warnings = Findings::default();

        let names = || installed.plugins.iter().map(|name| &**name);
        let keys: BTreeSet<_> = names().map(|name| rules.role.key(name)).collect();
        let entries = rules.plugins.iter().map(|(name, rule)| (&**name, rule));
        let entries = entries.filter(|(name, _)| !keys.contains(*name));
        // An entry that only grants takes nothing from a plugin that has one of its own.
        let names =
            names().filter(|&it| rules.role == Role::Narrows || !rules.plugins.contains_key(it));
        let plugins = compare(("plugin", "plugins"), entries, names, &mut warnings);

        let entries = rules.lanes.iter();
        let entries = entries.filter(|(id, _)| installed.lanes.binary_search(id).is_err());
        let entries = entries.map(|(id, rule)| (id.as_str(), rule));
        let ids = installed.lanes.iter().map(LaneId::as_str);
        let lanes = compare(("lane", CUSTOM), entries, ids, &mut warnings);

        Self {
            installed,
            warnings,
            plugins,
            lanes,
        }
    }

    /// Why the request is refused, if an entry narrowly misses its plugin or its lane.
    pub(super) fn objection(&self, request: Request<'_>) -> Option<String> {
        let (plugin, lane) = (request.plugin, request.lane.as_str());
        let (name, entry) =
            (self.plugins.get_key_value(plugin)).or(self.lanes.get_key_value(lane))?;
        let name = quote(name);
        Some(format!(
            "the entry `{entry}` looks like a misspelling of `{name}`"
        ))
    }
}

/// Warns of each entry, in the order of the file, and gives the installed names that they narrowly miss.
fn compare<'a>(
    (noun, path): (&str, &str),
    entries: impl Iterator<Item = (&'a str, &'a Rule)>,
    installed: impl Iterator<Item = &'a str>,
    warnings: &mut Findings,
) -> BTreeMap<String, String> {
    let installed = LazyCell::new(|| NearMisses::among(installed));
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|(_, rule)| rule.span.as_ref().map(|span| span.start));
    let mut missed = BTreeMap::new();
    for (entry, rule) in entries {
        let meant = installed.of(entry);
        let site = Site::named(path, entry, rule.span.clone());
        let entry = quote(entry);
        let mut cause = format!("the entry for {noun} `{entry}` matches no installed {noun}");
        if !meant.is_empty() {
            cause += ", so every power is withheld from any that it nearly matches";
        }
        let suggest = || meant.first().map(|name| Suggestion::Write(quote(name)));
        warnings.add_suggesting(site, Problem::Unmatched, cause, suggest);
        for name in meant {
            missed.entry(name.into()).or_insert_with(|| entry.clone());
        }
    }
    missed
}
