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

        let plugins = missed_plugins(rules, &installed, &mut warnings);
        let lanes = missed_lanes(rules, &installed, &mut warnings);

        Self {
            installed,
            warnings,
            plugins,
            lanes,
        }
    }

    /// Why the request is refused, if an entry narrowly misses its plugin or its lane.
    pub(super) fn objection(&self, request: Request<'_>) -> Option<String> {
        let missed_plugin = self.plugins.get_key_value(request.plugin);
        let missed_lane = self.lanes.get_key_value(request.lane.as_str());
        let (name, entry) = missed_plugin.or(missed_lane)?;
        let name = quote(name);
        Some(format!(
            "the entry `{entry}` looks like a misspelling of `{name}`"
        ))
    }
}

fn missed_plugins(
    rules: &Rules,
    installed: &Installed,
    warnings: &mut Findings,
) -> BTreeMap<String, String> {
    let names = installed.plugins.iter().map(|name| &**name);
    let installed_keys: BTreeSet<_> = names.clone().map(|name| rules.role.key(name)).collect();
    let mut entries = Vec::new();
    for (name, rule) in &rules.plugins {
        if !installed_keys.contains(name.as_str()) {
            entries.push((name.as_str(), rule));
        }
    }
    // An entry that only grants takes nothing from a plugin that has one of its own.
    let at_risk =
        names.filter(|&name| rules.role == Role::Narrows || !rules.plugins.contains_key(name));
    compare("plugin", "plugins", entries, at_risk, warnings)
}

fn missed_lanes(
    rules: &Rules,
    installed: &Installed,
    warnings: &mut Findings,
) -> BTreeMap<String, String> {
    let mut entries = Vec::new();
    for (id, rule) in &rules.lanes {
        if installed.lanes.binary_search(id).is_err() {
            entries.push((id.as_str(), rule));
        }
    }
    let ids = installed.lanes.iter().map(LaneId::as_str);
    compare("lane", CUSTOM, entries, ids, warnings)
}

/// Warns of each entry, in the order of the file, and gives the installed names that they narrowly miss.
///
/// `noun` is what the entries name, and `path` is the key path of their table.
fn compare<'a>(
    noun: &str,
    path: &str,
    mut entries: Vec<(&'a str, &'a Rule)>,
    installed: impl Iterator<Item = &'a str>,
    warnings: &mut Findings,
) -> BTreeMap<String, String> {
    // Most policies have no such entry, and then the names need not be sorted.
    let installed = LazyCell::new(|| NearMisses::among(installed));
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
