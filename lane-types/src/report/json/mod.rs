//! The stored form of a snapshot. Each version only adds to the last, so one reader serves all.

mod cell;
mod summary;

use std::{borrow::Cow, collections::HashMap};

use serde::{Deserialize, Serialize};

use super::comparison::Comparison;
use super::snapshot::Version;
use super::{Error, Snapshot};
use crate::printable::PrintableJson;
use crate::{
    Capability, Cell, Effect, Lane, Origin, Parents, Participation, Posture, ResumeAuthority,
    json_number, json_version,
};
use cell::{NamedCells, StoredCell};
use summary::{ComparisonSummary, PluginSummary};

const VERSION: u64 = Version::Three as u64;

/// `T` is a text: borrowed for writing, and owned for reading.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "T: Default + Deserialize<'de>"))]
struct Document<'a, T> {
    #[serde(deserialize_with = "json_number::whole")]
    version: u64,
    /// Keeps a matrix that was read from an older file from gaining proofs when it is saved again.
    #[serde(skip_serializing_if = "Option::is_none")]
    read_from_version: Option<u64>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    detached: Option<T>,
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
    grant: Option<PluginSummary<'a>>,
    #[serde(flatten, skip_deserializing)]
    comparison: Option<ComparisonSummary<'a>>,
    cells: NamedCells<T>,
}

impl Snapshot {
    /// Reads what [`Report::json`](super::Report::json) wrote, in this release or an earlier one.
    /// Unknown keys are ignored.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let json = json.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| Error::Json(error.to_string());
        let version = json_version::read(json, VERSION, malformed, Error::Version)?;
        let document: Document<String> = serde_json::from_str(json).map_err(malformed)?;
        let version = match document.read_from_version.unwrap_or(version).min(version) {
            1 => Version::One,
            2 => Version::Two,
            VERSION => Version::Three,
            unknown => return Err(Error::Version(unknown)),
        };
        let mut capabilities = document.capabilities.into_owned();
        let mut columns = HashMap::new();
        for (column, capability) in capabilities.iter_mut().enumerate() {
            // Format 1 stores no effect. `Arbiter` was the default there, so any other participation
            // was stated in the declaration, and stating one implies `power`.
            if version == Version::One && capability.participation != Participation::Arbiter {
                capability.effect = Some(Effect::Power);
            }
            if columns.insert(capability.name.clone(), column).is_some() {
                return Err(Error::DuplicateCapability(capability.name.clone()));
            }
        }
        let lanes = document.lanes.into_iter();
        let lanes = lanes.map(|lane| lane.into_lane(&capabilities, &columns, version));
        let snapshot = Self {
            name: document.name,
            external: document.external,
            lanes: lanes.collect::<Result<_, _>>()?,
            capabilities,
            version,
        };
        snapshot.with_distinct_lanes()
    }

    pub(super) fn to_json(&self) -> String {
        let comparisons = self.comparisons_by_lane();
        let lanes = self.lanes.iter().map(|lane| {
            let own = comparisons.get(lane.name.as_str());
            StoredLane::new(self, lane, own.map(Vec::as_slice))
        });
        let document = Document {
            version: VERSION,
            read_from_version: (self.version != Version::Three).then_some(self.version as u64),
            name: self.name(),
            external: self.external(),
            capabilities: self.capabilities().into(),
            lanes: lanes.collect(),
        };
        let json = serde_json::to_string_pretty(&document).expect("every key is a string");
        format!("{}\n", PrintableJson(&json))
    }
}

impl<'a> StoredLane<'a, &'a str> {
    fn new(
        snapshot: &'a Snapshot,
        lane: &'a Lane<String>,
        comparisons: Option<&[Comparison<'a>]>,
    ) -> Self {
        let (retired, plugin) = match &lane.origin {
            Origin::Builtin => (None, None),
            Origin::Retired(reason) => (Some(&**reason), None),
            Origin::Plugin(plugin) => (None, Some(&**plugin)),
        };
        let cells = snapshot.cells(lane);
        let cells = cells.map(|(capability, cell)| (&*capability.name, StoredCell::new(cell)));
        Self {
            name: &lane.name,
            variant: Some(&*lane.variant).filter(|variant| !variant.is_empty()),
            docs: &lane.docs,
            host: lane.host.as_deref(),
            parents: lane.parents.clone(),
            detached: lane.detached.as_deref(),
            resume: lane.authority,
            continues: lane.continues().into(),
            handle: lane.handle().map(StoredCell::new),
            retired,
            plugin,
            grant: plugin.map(|_| PluginSummary::new(snapshot, lane)),
            comparison: comparisons.map(|all| ComparisonSummary::new(snapshot, lane, all)),
            cells: NamedCells(cells.collect()),
        }
    }
}

impl StoredLane<'_, String> {
    fn into_lane(
        self,
        capabilities: &[Capability<String>],
        columns: &HashMap<String, usize>,
        version: Version,
    ) -> Result<Lane<String>, Error> {
        let handle = self.handle.map(StoredCell::into_cell);
        // A live lane whose handle is not stored simply has one.
        let handle = handle.or(Some(Cell::new(Posture::Bound)));
        let (origin, handle, capabilities) = match (self.retired, self.plugin) {
            (Some(reason), _) => (Origin::Retired(reason), None, &[][..]),
            (None, Some(plugin)) => (Origin::Plugin(plugin), handle, capabilities),
            (None, None) => (Origin::Builtin, handle, capabilities),
        };
        let mut cells = vec![None; capabilities.len()];
        let mut surplus = Vec::new();
        for (name, cell) in self.cells.0 {
            match columns.get(&name).and_then(|&column| cells.get_mut(column)) {
                Some(vacant @ None) => *vacant = Some(cell.into_cell()),
                _ => surplus.push(name),
            }
        }
        let mut missing = Vec::new();
        for (capability, cell) in capabilities.iter().zip(&cells) {
            if cell.is_none() {
                missing.push(capability.name.clone());
            }
        }
        if !missing.is_empty() || !surplus.is_empty() {
            return Err(Error::Cells {
                lane: self.name,
                missing,
                surplus,
            });
        }
        let mut cells: Vec<_> = cells.into_iter().flatten().collect();
        if version < Version::Three {
            // Those formats do not say so, but their builders narrowed exactly these cells.
            for (capability, cell) in capabilities.iter().zip(&mut cells) {
                let asks_to_narrow = matches!(cell.posture, Posture::Narrowed { .. });
                cell.through_narrow = asks_to_narrow && capability.narrow.is_some();
            }
        }
        Ok(Lane {
            variant: self.variant.unwrap_or_default(),
            docs: self.docs,
            host: self.host,
            parents: self.parents,
            detached: self.detached,
            continues: self.continues.into_owned().into(),
            handle,
            ..Lane::new(self.name, self.resume, origin, cells)
        })
    }
}
