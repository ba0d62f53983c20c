//! The authorizer that reads policy files.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;
use std::{error::Error, iter, ops::Range};

use super::diagnostics::{Diagnostic, Findings, Problem, Site, quote};
use super::input::{CUSTOM, Place, Reader, Source, nearest};
use super::{Authorizer, Plugins, Request, Verdict};
use crate::{LaneId, Matrix};

const KEYS: [&str; 1] = ["allow"];

/// A suggestion compares an entry with everything installed, so only so many entries get one.
const MAX_SUGGESTIONS: usize = 20;

/// The [`Authorizer`] that reads policy files.
///
/// ```toml
/// [plugins.acme]
/// allow = ["bus", "steering", "hooks"]
///
/// [lanes.custom."acme.review"]        # optional; narrows one lane
/// allow = ["bus"]
/// ```
#[derive(Debug, Clone)]
pub struct Policy {
    scopes: Vec<Scope>,
}

/// One file of a policy.
#[derive(Debug, Clone)]
struct Scope {
    role: Role,
    source: Source,
    rules: Result<Rules, Vec<Diagnostic>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    Grants,
    Narrows,
}

impl Role {
    /// The key of a plugin's entry. A slip of case must neither grant nor fail to narrow.
    fn key(self, plugin: &str) -> Cow<'_, str> {
        if self == Self::Narrows && plugin.chars().any(char::is_uppercase) {
            plugin.to_lowercase().into()
        } else {
            plugin.into()
        }
    }
}

#[derive(Debug, Clone, Default)]
struct Rules {
    plugins: BTreeMap<String, Rule>,
    lanes: BTreeMap<LaneId, Rule>,
}

#[derive(Debug, Clone)]
struct Rule {
    allow: Vec<&'static str>,
    span: Option<Range<usize>>,
}

impl Policy {
    /// Reads the operator's file, which grants, and then any further scopes, which only narrow and
    /// leave alone what they do not mention.
    ///
    /// A file with an error refuses everything, since skipping it would grant what it was written
    /// to withhold. Its errors are in [`errors`](Self::errors) and in the report.
    pub fn load(matrix: &'static Matrix, files: impl IntoIterator<Item = Source>) -> Self {
        let roles = iter::once(Role::Grants).chain(iter::repeat(Role::Narrows));
        let scopes = roles
            .zip(files)
            .map(|(role, source)| Scope::load(matrix, role, source));
        Self {
            scopes: scopes.collect(),
        }
    }

    /// The errors of every file.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let faulty = self.scopes.iter().filter_map(|it| it.rules.as_ref().err());
        faulty.flatten()
    }
}

impl Authorizer for Policy {
    fn name(&self) -> &'static str {
        "policy"
    }

    fn authorize(&self, request: Request<'_>) -> Result<Verdict, Box<dyn Error + Send + Sync>> {
        if self.scopes.is_empty() {
            return Ok(Verdict::Refuse("no policy file was given".into()));
        }
        let refusal = self.scopes.iter().find_map(|scope| {
            let reason = scope.objection(request)?.into();
            let by = scope.source.file.to_string();
            Some(Verdict::RefuseAs { by, reason })
        });
        Ok(refusal.unwrap_or(Verdict::Allow))
    }

    fn diagnose(&self, installed: &Plugins) -> Vec<Diagnostic> {
        let diagnose = |Scope {
                            role,
                            source,
                            rules,
                        }: &Scope| match rules {
            Ok(rules) => rules
                .unmatched(*role, installed)
                .locate(&source.file, source.text()),
            Err(errors) => errors.clone(),
        };
        self.scopes.iter().flat_map(diagnose).collect()
    }
}

impl Scope {
    fn load(matrix: &'static Matrix, role: Role, source: Source) -> Self {
        let mut findings = Findings::default();
        let mut rules = Rules::default();
        if let Some(tree) = source.parse(&mut findings) {
            let findings = &mut findings;
            rules.read(role, &mut Reader { matrix, findings }, &Place::root(&tree));
        }
        let rules = if findings.is_empty() {
            Ok(rules)
        } else {
            Err(findings.locate(&source.file, source.text()))
        };
        Self {
            role,
            source,
            rules,
        }
    }

    fn objection(&self, request: Request<'_>) -> Option<&'static str> {
        let Ok(rules) = &self.rules else {
            return Some("the policy has errors, so it allows nothing");
        };
        let omits = |rule: &Rule| !rule.allow.contains(&request.capability.name);
        match rules.plugins.get(&*self.role.key(request.plugin)) {
            None if self.role == Role::Grants => Some("the policy has no entry for the plugin"),
            Some(rule) if omits(rule) => Some("not in the plugin's `allow` list"),
            _ if rules.lanes.get(request.lane).is_some_and(omits) => {
                Some("not in the lane's `allow` list")
            }
            _ => None,
        }
    }
}

impl Rules {
    fn read(&mut self, role: Role, reader: &mut Reader<'_>, root: &Place<'_>) {
        if !reader.knows_version(root) {
            return;
        }
        let [plugins, lanes, _] = reader.fields(root.entries(), &["plugins", "lanes", "version"]);
        if let Some(plugins) = plugins {
            read_rules(reader, &plugins, &mut self.plugins, |_, plugin| {
                Some(role.key(plugin.key()).into_owned())
            });
        }
        if let Some(custom) = lanes.as_ref().and_then(|block| reader.custom(block, &KEYS)) {
            read_rules(reader, &custom, &mut self.lanes, |reader, lane| {
                reader.lane_id(lane)
            });
        }
    }

    /// The entries that apply to nothing: a misspelt one would fail to narrow in silence.
    fn unmatched(&self, role: Role, installed: &Plugins) -> Findings {
        let names: Vec<&str> = installed.names.iter().map(|name| &**name).collect();
        let keys: BTreeSet<_> = names.iter().map(|name| role.key(name)).collect();
        let plugins = self.plugins.iter();
        let plugins = plugins.filter(|(name, _)| !keys.contains(name.as_str()));
        let lanes = self.lanes.iter();
        let lanes = lanes.filter(|(id, _)| installed.claimed.binary_search(id).is_err());

        let mut findings = Findings::default();
        for (count, (name, rule)) in plugins.enumerate() {
            let problem = Problem::UnmatchedPlugin { name: quote(name) };
            let names = names
                .iter()
                .copied()
                .take_while(|_| count < MAX_SUGGESTIONS);
            let site = Site::named("plugins", name, rule.span.clone());
            findings.add_suggesting(site, problem, || nearest(name, names));
        }
        for (count, (id, rule)) in lanes.enumerate() {
            let problem = Problem::UnmatchedLane { id: id.clone() };
            let ids = installed.claimed.iter().map(LaneId::as_str);
            let ids = ids.take_while(|_| count < MAX_SUGGESTIONS);
            let site = Site::named(CUSTOM, id.as_str(), rule.span.clone());
            findings.add_suggesting(site, problem, || nearest(id.as_str(), ids));
        }
        findings
    }
}

fn read_rules<Name: Ord>(
    reader: &mut Reader<'_>,
    map: &Place<'_>,
    rules: &mut BTreeMap<Name, Rule>,
    read_name: impl Fn(&mut Reader<'_>, &Place<'_>) -> Option<Name>,
) {
    reader.each_named(map, &KEYS, |reader, named, entries| {
        let name = read_name(reader, named);
        let [Some(list)] = reader.fields(entries, &KEYS) else {
            let name = quote(named.key());
            let problem = Problem::MissingAllow { name };
            return reader.findings.add(named.at_key(), problem);
        };
        let columns = reader.capabilities(&list);
        let allow = columns
            .iter()
            .map(|it| reader.matrix.capabilities[it.0].name);
        let rule = Rule {
            allow: allow.collect(),
            span: named.key_span(),
        };
        if name.and_then(|name| rules.insert(name, rule)).is_some() {
            reader.repeated(named);
        }
    });
}
