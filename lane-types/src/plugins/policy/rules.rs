//! The entries of one policy file.

use std::{borrow::Cow, collections::HashMap, hash::Hash, ops::Range};

use crate::LaneId;
use crate::plugins::diagnostics::{Problem, quote};
use crate::plugins::input::{Place, Reader};

const KEYS: [&str; 1] = ["allow"];

/// What a file's entries for plugins do. Those for lanes always narrow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Grants,
    Narrows,
}

#[derive(Debug)]
pub(super) struct Rules {
    pub(super) role: Role,
    pub(super) plugins: HashMap<String, Rule>,
    pub(super) lanes: HashMap<LaneId, Rule>,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub(super) allow: Vec<&'static str>,
    pub(super) span: Option<Range<usize>>,
}

impl Role {
    /// The key of a plugin's entry. Case counts in a file that grants, and not in one that narrows, so
    /// that a slip of case neither grants a power nor fails to take one away.
    pub(super) fn key(self, plugin: &str) -> Cow<'_, str> {
        if self == Self::Narrows && plugin.chars().any(char::is_uppercase) {
            plugin.to_lowercase().into()
        } else {
            plugin.into()
        }
    }
}

impl Rules {
    /// Reports every mistake in the file. The result counts only if there was none.
    pub(super) fn read(role: Role, reader: &mut Reader<'_>, root: &Place<'_>) -> Option<Self> {
        if !reader.knows_version(root) {
            return None;
        }
        let [plugins, lanes, _] = reader.fields(root.entries(), &["plugins", "lanes", "version"]);
        let key = |_: &mut Reader<'_>, plugin: &Place<'_>| Some(role.key(plugin.key()).into());
        let plugins = plugins.map(|plugins| read_entries(reader, &plugins, key));
        let lanes = lanes.as_ref().and_then(|block| reader.custom(block, &KEYS));
        let lanes = lanes.map(|custom| read_entries(reader, &custom, Reader::lane_id));
        Some(Self {
            role,
            plugins: plugins.unwrap_or_default(),
            lanes: lanes.unwrap_or_default(),
        })
    }
}

fn read_entries<'r, Name: Hash + Eq>(
    reader: &mut Reader<'r>,
    map: &Place<'_>,
    read_name: impl Fn(&mut Reader<'r>, &Place<'_>) -> Option<Name>,
) -> HashMap<Name, Rule> {
    let mut rules = HashMap::new();
    reader.each_named(map, &KEYS, |reader, named, entries| {
        let name = read_name(reader, named);
        let [Some(list)] = reader.fields(entries, &KEYS) else {
            let name = quote(named.key());
            let cause =
                format!("`{name}` has no `allow` list: write `allow = []` to allow nothing");
            reader.findings.add(named.at_key(), Problem::Shape, cause);
            return;
        };
        let mut allow = Vec::new();
        for (column, _) in reader.capabilities(&list) {
            allow.push(reader.matrix.capabilities[column].name);
        }
        let rule = Rule {
            allow,
            span: named.key_span(),
        };
        if let Some(name) = name
            && rules.insert(name, rule).is_some()
        {
            reader.repeated(named);
        }
    });
    rules
}
