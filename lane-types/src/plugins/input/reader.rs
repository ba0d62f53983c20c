//! Reads the shapes that manifests and policies share, and reports what does not fit them.

use super::place::Place;
use super::spelling::{nearest, nearest_or_all, same_name};
use super::tree::Value;
use crate::plugins::diagnostics::{Findings, Problem, Suggestion, join, quote};
use crate::{LaneId, Matrix};

/// The key path of the table that holds the lanes.
pub(crate) const CUSTOM: &str = "lanes.custom";

/// The keys that a table may have.
type Keys<const N: usize> = [&'static str; N];

/// What a table has under each of its [`Keys`].
type Fields<'a, const N: usize> = [Option<Place<'a>>; N];

/// Each method adds what is wrong to `findings` and goes on, so that one run reports every mistake.
pub(crate) struct Reader<'a> {
    pub(crate) matrix: &'static Matrix,
    pub(crate) findings: &'a mut Findings,
}

impl Reader<'_> {
    /// Sorts `entries` under `keys`, and reports any other key.
    pub(crate) fn fields<'p, const N: usize>(
        &mut self,
        entries: impl Iterator<Item = Place<'p>>,
        keys: &Keys<N>,
    ) -> Fields<'p, N> {
        let mut fields = [None; N];
        for entry in entries {
            let key = entry.key();
            match keys.iter().position(|known| same_name(key, known)) {
                Some(index) if fields[index].is_none() => fields[index] = Some(entry),
                Some(_) => self.repeated(&entry),
                None => self.findings.add_suggesting(
                    entry.at_key(),
                    Problem::Shape,
                    format_args!("unknown key `{}`", quote(key)),
                    || nearest_or_all(key, keys.iter().copied()),
                ),
            }
        }
        fields
    }

    pub(crate) fn repeated(&mut self, entry: &Place<'_>) {
        self.findings
            .add(entry.at_key(), Problem::Shape, written_twice(entry.key()));
    }

    pub(crate) fn wrong_type(&mut self, place: &Place<'_>, expected: &'static str) {
        let found = place.value().description();
        let cause = format_args!("expected {expected}, found {found}");
        self.findings.add(place.at_value(), Problem::Shape, cause);
    }

    /// Whether `place` is the table that it should be.
    pub(crate) fn expect_table(&mut self, place: &Place<'_>) -> bool {
        if !place.is_table() {
            self.wrong_type(place, "a table");
        }
        place.is_table()
    }

    pub(crate) fn text<'p>(&mut self, place: &Place<'p>) -> Option<&'p str> {
        let Value::Text(text) = place.value() else {
            self.wrong_type(place, "a string");
            return None;
        };
        Some(text.trim())
    }

    /// Whether the rest of the file can be read: it states version 1, or none.
    pub(crate) fn knows_version(&mut self, root: &Place<'_>) -> bool {
        let Some(version) = root
            .entries()
            .find(|entry| same_name(entry.key(), "version"))
        else {
            return true;
        };
        match *version.value() {
            Value::Integer(1) => {}
            Value::Integer(found) => {
                let cause = format!(
                    "the file is in version {found} of the format, and this engine reads version 1"
                );
                self.findings
                    .add(version.at_value(), Problem::UnknownVersion, cause);
                return false;
            }
            _ => self.wrong_type(&version, "the format's version, 1"),
        }
        true
    }

    /// The matrix's column for each name in a list.
    pub(crate) fn capabilities<'p>(&mut self, list: &'p Place<'p>) -> Vec<(usize, Place<'p>)> {
        let Some(items) = list.items() else {
            self.wrong_type(list, "a list of capability names");
            return Vec::new();
        };
        let mut columns = Vec::with_capacity(self.matrix.capabilities.len());
        for item in items {
            if let Some(column) = self.column(&item) {
                columns.push((column, item));
            }
        }
        columns
    }

    fn column(&mut self, item: &Place<'_>) -> Option<usize> {
        let typed = self.text(item)?;
        let names = self
            .matrix
            .capabilities
            .iter()
            .map(|capability| capability.name);
        // The exact spelling goes first, since two fields of a struct may differ only in case.
        let exact = names.clone().position(|name| name == typed);
        let column = exact.or_else(|| names.clone().position(|name| same_name(name, typed)));
        if column.is_none() {
            let cause = format!("unknown capability `{}`", quote(typed));
            self.findings
                .add_suggesting(item.at_value(), Problem::Capability, cause, || {
                    nearest_or_all(typed, names)
                });
        }
        column
    }

    pub(crate) fn lane_id(&mut self, lane: &Place<'_>) -> Option<LaneId> {
        match LaneId::new(lane.key()) {
            Ok(id) => Some(id),
            Err(cause) => {
                let cause = format!("invalid lane id `{}`: {cause}", quote(lane.key()));
                self.findings.add(lane.at_key(), Problem::InvalidId, cause);
                None
            }
        }
    }

    /// The `custom` table of a `lanes` block, whose lanes have `keys`.
    pub(crate) fn custom<'p>(&mut self, block: &'p Place<'p>, keys: &[&str]) -> Option<Place<'p>> {
        self.expect_table(block);
        // Any other table here is a lane in the wrong place, unless it looks like a misspelt `custom`.
        let is_lane = |entry: &Place<'_>| {
            let is_typo = || holds_only_tables(entry) && nearest(entry.key(), ["custom"]).is_some();
            entry.is_table() && !same_name(entry.key(), "custom") && !is_typo()
        };
        for lane in block.entries().filter(is_lane) {
            let cause = |id: &str| {
                format!("lane `{id}` is straight under `[lanes]`: nest it under `[lanes.custom]`")
            };
            self.misplaced(&lane, &quote(lane.key()), keys, CUSTOM, cause);
        }
        let [custom] = self.fields(block.entries().filter(|entry| !is_lane(entry)), &["custom"]);
        custom
    }

    /// Visits each lane or plugin of `map` with its entries, and reports any whose name TOML split
    /// at a dot.
    pub(crate) fn each_named(
        &mut self,
        map: &Place<'_>,
        keys: &[&str],
        mut visit: impl for<'p> FnMut(&mut Self, &'p Place<'p>, &mut dyn Iterator<Item = Place<'p>>),
    ) {
        self.expect_table(map);
        for named in map.entries() {
            if !self.expect_table(&named) {
                continue;
            }
            // Without quotes, `acme.review` is a table `acme` that holds a table `review`. So `named` may
            // be only the start of a name, or a real entry that also starts a longer name.
            let is_prefix = holds_only_tables(&named);
            let continues_name = |entry: &Place<'_>| is_prefix || holds_key(entry, keys);
            for rest in named.entries().filter(continues_name) {
                let name = dotted(&quote(named.key()), &rest);
                let cause = |name: &str| {
                    format!("`{name}` needs quotes: without them, each dot starts a nested table")
                };
                self.misplaced(&rest, &name, keys, &map.path(), cause);
            }
            if !is_prefix {
                let mut entries = named.entries().filter(|entry| !continues_name(entry));
                visit(self, &named, &mut entries);
            }
        }
    }

    /// Reports each table at or below `place` that belongs straight under `home`, by its whole name.
    fn misplaced(
        &mut self,
        place: &Place<'_>,
        name: &str,
        keys: &[&str],
        home: &str,
        cause: fn(&str) -> String,
    ) {
        let is_prefix = holds_only_tables(place);
        if !is_prefix {
            let header = || Some(Suggestion::Write(format!("[{}]", join(home, name))));
            self.findings
                .add_suggesting(place.at_key(), Problem::Shape, cause(name), header);
        }
        for rest in place.entries() {
            if is_prefix || holds_key(&rest, keys) {
                self.misplaced(&rest, &dotted(name, &rest), keys, home, cause);
            }
        }
    }
}

pub(crate) fn written_twice(key: &str) -> String {
    let key = quote(key);
    format!("`{key}` is written twice: keep one (case and outer spaces make no difference)")
}

fn dotted(start: &str, rest: &Place<'_>) -> String {
    quote(&format!("{start}.{}", rest.key()))
}

fn holds_only_tables(place: &Place<'_>) -> bool {
    place.entries().len() > 0 && place.entries().all(|entry| entry.is_table())
}

/// Whether `place` is a table with one of `keys` at any depth.
fn holds_key(place: &Place<'_>, keys: &[&str]) -> bool {
    place
        .entries()
        .any(|entry| keys.iter().any(|key| same_name(entry.key(), key)) || holds_key(&entry, keys))
}
