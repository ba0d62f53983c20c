//! The stored form of a snapshot. Version 2 only adds to version 1, so one reader serves both.

use std::{borrow::Cow, collections::HashMap, fmt};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Error, Snapshot};
use crate::printable::PrintableJson;
use crate::{
    Capability, Cell, Effect, Lane, Origin, Parents, Participation, Posture, Presence,
    ResumeAuthority, json_number, json_version,
};

const VERSION: u64 = 2;

/// `T` is a text: borrowed for writing, and owned for reading.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "T: Default + Deserialize<'de>"))]
struct Document<'a, T> {
    #[serde(deserialize_with = "json_number::whole")]
    version: u64,
    #[serde(default)]
    name: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    external: Option<T>,
    capabilities: Cow<'a, [Capability<String>]>,
    lanes: Vec<StoredLane<'a, T>>,
}

/// A [`Lane`], with its origin as keys and its cells by name.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a lane")]
#[serde(bound(deserialize = "T: Default + Deserialize<'de>"))]
struct StoredLane<'a, T> {
    name: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<T>,
    #[serde(default)]
    docs: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parents: Option<Parents<String>>,
    resume: ResumeAuthority,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    continues: Cow<'a, [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    handle: Option<StoredCell<T>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retired: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plugin: Option<T>,
    #[serde(flatten, skip_deserializing)]
    summary: Option<PluginSummary<'a>>,
    cells: NamedCells<T>,
}

/// What a plugin lane's cells come to. It is written for other readers, and never read back.
#[derive(Serialize)]
struct PluginSummary<'a> {
    checked: &'static str,
    requested: Vec<&'a str>,
    granted: Vec<&'a str>,
}

/// A [`Cell`]. A narrowed one is stored as `inherited`, with its reason under `narrowed`.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a `posture`")]
struct StoredCell<T> {
    #[serde(flatten)]
    posture: Posture<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    narrowed: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    presence: Option<Presence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    escape: Option<T>,
}

/// A JSON object as pairs, because a map would hide a repeated key.
struct NamedCells<T>(Vec<(T, StoredCell<T>)>);

impl Snapshot {
    /// Reads what [`Report::json`](super::Report::json) wrote, in this release or an earlier one.
    /// Unknown keys are ignored.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let json = json.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| Error::Json(error.to_string());
        let version = json_version::read(json, VERSION, malformed, Error::Version)?;
        let document: Document<String> = serde_json::from_str(json).map_err(malformed)?;
        let is_version_1 = version == 1;
        let mut capabilities = document.capabilities.into_owned();
        let mut columns = HashMap::new();
        for (column, capability) in capabilities.iter_mut().enumerate() {
            // Only the declaration could have stated it, and stating it implies `power`.
            if is_version_1 && capability.participation != Participation::Arbiter {
                capability.effect = Some(Effect::Power);
            }
            if columns.insert(capability.name.clone(), column).is_some() {
                return Err(Error::DuplicateCapability(capability.name.clone()));
            }
        }
        let lanes = document.lanes.into_iter();
        let lanes = lanes.map(|lane| lane.into_lane(&capabilities, &columns));
        let snapshot = Self {
            name: document.name,
            external: document.external,
            lanes: lanes.collect::<Result<_, _>>()?,
            capabilities,
            is_version_1,
        };
        snapshot.with_distinct_lanes()
    }

    pub(super) fn to_json(&self) -> String {
        let lanes = self.lanes.iter();
        let document = Document {
            version: VERSION,
            name: self.name(),
            external: self.external(),
            capabilities: self.capabilities().into(),
            lanes: lanes.map(|lane| StoredLane::new(self, lane)).collect(),
        };
        let json = serde_json::to_string_pretty(&document).expect("every key is a string");
        format!("{}\n", PrintableJson(&json))
    }
}

impl<'a> StoredLane<'a, &'a str> {
    fn new(snapshot: &'a Snapshot, lane: &'a Lane<String>) -> Self {
        let (retired, plugin) = match &lane.origin {
            Origin::Builtin => (None, None),
            Origin::Retired(reason) => (Some(&**reason), None),
            Origin::Plugin(plugin) => (None, Some(&**plugin)),
        };
        let cells = snapshot.cells(lane);
        let cells = cells.map(|(it, cell)| (&*it.name, StoredCell::new(cell)));
        Self {
            name: &lane.name,
            variant: Some(&*lane.variant).filter(|it| !it.is_empty()),
            docs: &lane.docs,
            host: lane.host.as_deref(),
            parents: lane.parents.clone(),
            resume: lane.authority,
            continues: lane.continues().into(),
            handle: lane.handle().map(StoredCell::new),
            retired,
            plugin,
            summary: plugin.map(|_| PluginSummary {
                checked: "at_load",
                requested: snapshot.requested(lane).collect(),
                granted: snapshot.granted(lane).collect(),
            }),
            cells: NamedCells(cells.collect()),
        }
    }
}

impl StoredLane<'_, String> {
    fn into_lane(
        self,
        capabilities: &[Capability<String>],
        columns: &HashMap<String, usize>,
    ) -> Result<Lane<String>, Error> {
        let handle = self.handle.map(StoredCell::into_cell);
        let handle = handle.or(Some(Cell::new(Posture::Bound)));
        let (origin, handle, capabilities) = match (self.retired, self.plugin) {
            (Some(reason), _) => (Origin::Retired(reason), None, &[][..]),
            (None, Some(plugin)) => (Origin::Plugin(plugin), handle, capabilities),
            (None, None) => (Origin::Builtin, handle, capabilities),
        };
        let mut cells = vec![None; capabilities.len()];
        let mut surplus = Vec::new();
        for (name, cell) in self.cells.0 {
            match columns.get(&name).and_then(|&it| cells.get_mut(it)) {
                Some(vacant @ None) => *vacant = Some(cell.into_cell()),
                _ => surplus.push(name),
            }
        }
        let missing = capabilities.iter().zip(&cells).filter(|it| it.1.is_none());
        let missing: Vec<_> = missing.map(|it| it.0.name.clone()).collect();
        if !missing.is_empty() || !surplus.is_empty() {
            return Err(Error::Cells {
                lane: self.name,
                missing,
                surplus,
            });
        }
        let cells = cells.into_iter().flatten().collect();
        Ok(Lane {
            variant: self.variant.unwrap_or_default(),
            docs: self.docs,
            host: self.host,
            parents: self.parents,
            continues: self.continues.into_owned().into(),
            handle,
            ..Lane::new(self.name, self.resume, origin, cells)
        })
    }
}

impl<'a> StoredCell<&'a str> {
    fn new(cell: &'a Cell<String>) -> Self {
        let (posture, narrowed) = match cell.posture.map(String::as_str) {
            Posture::Narrowed { reason } => (Posture::Inherited, Some(reason)),
            posture => (posture, None),
        };
        Self {
            presence: posture.leaves_presence_open().then_some(cell.presence),
            posture,
            narrowed,
            from: cell.from.as_deref(),
            escape: cell.escape.as_deref(),
        }
    }
}

impl StoredCell<String> {
    fn into_cell(self) -> Cell<String> {
        let plain = Cell::new(match (self.posture, self.narrowed) {
            (Posture::Inherited, Some(reason)) => Posture::Narrowed { reason },
            (posture, _) => posture,
        });
        let is_open = plain.posture.leaves_presence_open();
        Cell {
            presence: self.presence.filter(|_| is_open).unwrap_or(plain.presence),
            from: self.from,
            escape: self.escape,
            ..plain
        }
    }
}

impl<T: Serialize> Serialize for NamedCells<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, cell)| (name, cell)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for NamedCells<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedCells<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a cell for each capability")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
