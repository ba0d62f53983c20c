//! The stored form of a snapshot.

use std::{borrow::Cow, fmt, format, prelude::rust_2024::*};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::snapshot::{arrange, first_repeat};
use super::{Cell, Column, Error, Origin, Row, Snapshot};
use crate::{ResumeAuthority, printable::PrintableJson};

pub(super) const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Document<'a> {
    version: u64,
    #[serde(default)]
    name: Cow<'a, str>,
    capabilities: Cow<'a, [Column]>,
    lanes: Vec<Lane<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a lane")]
struct Lane<'a> {
    name: Cow<'a, str>,
    #[serde(default)]
    docs: Cow<'a, str>,
    resume: ResumeAuthority,
    #[serde(skip_serializing_if = "Option::is_none")]
    handle: Option<Cow<'a, Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retired: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plugin: Option<Cow<'a, str>>,
    #[serde(flatten, skip_deserializing)]
    grant: Option<Grant<'a>>,
    cells: Cells<'a>,
}

/// What a plugin lane's cells come to. It is written for other readers, and never read back.
#[derive(Serialize)]
struct Grant<'a> {
    checked: &'static str,
    requested: Vec<&'a str>,
    granted: Vec<&'a str>,
}

/// A JSON object as pairs, because a map would hide a repeated key.
struct Cells<'a>(Vec<(Cow<'a, str>, Cow<'a, Cell>)>);

pub(super) fn write(snapshot: &Snapshot) -> String {
    let lanes = snapshot.lanes().iter();
    let document = Document {
        version: VERSION,
        name: snapshot.name().into(),
        capabilities: snapshot.capabilities().into(),
        lanes: lanes.map(|row| Lane::new(snapshot, row)).collect(),
    };
    let json = serde_json::to_string_pretty(&document).expect("every key is a string");
    format!("{}\n", PrintableJson(&json))
}

pub(super) fn read(json: &str) -> Result<Snapshot, Error> {
    /// Read first, so that a newer file is refused for its version and not for its shape.
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a `version`")]
    struct Header {
        version: u64,
    }

    let json = json.trim_start_matches('\u{feff}');
    let malformed = |error: serde_json::Error| Error::Json(error.to_string());
    let Header { version } = serde_json::from_str(json).map_err(malformed)?;
    if version != VERSION {
        return Err(Error::Version(version));
    }
    let document: Document = serde_json::from_str(json).map_err(malformed)?;
    let columns = document.capabilities.into_owned();
    if let Some(name) = first_repeat(columns.iter().map(|column| &column.name)) {
        return Err(Error::DuplicateCapability(name.clone()));
    }
    let rows = document.lanes.into_iter().map(|it| it.into_row(&columns));
    let rows = rows.collect::<Result<_, _>>()?;
    Snapshot::new(document.name.into_owned(), columns, rows)
}

impl<'a> Lane<'a> {
    fn new(snapshot: &'a Snapshot, row: &'a Row) -> Self {
        let (retired, plugin) = match &row.origin {
            Origin::Builtin => (None, None),
            Origin::Retired(reason) => (Some(reason.into()), None),
            Origin::Plugin(plugin) => (None, Some(plugin.into())),
        };
        let cells = snapshot.cells(row);
        let cells = cells.map(|(name, cell)| (name.into(), Cow::Borrowed(cell)));
        Self {
            name: (&row.name).into(),
            docs: (&row.docs).into(),
            resume: row.authority,
            handle: row.handle.as_ref().map(Cow::Borrowed),
            retired,
            plugin,
            grant: row.is_plugin().then(|| Grant {
                checked: "at_load",
                requested: snapshot.requested(row).collect(),
                granted: snapshot.granted(row).collect(),
            }),
            cells: Cells(cells.collect()),
        }
    }

    fn into_row(self, columns: &[Column]) -> Result<Row, Error> {
        let handle = self.handle.map_or(Cell::Bound, Cow::into_owned);
        let (origin, handle, columns) = match (self.retired, self.plugin) {
            (Some(reason), _) => (Origin::Retired(reason.into()), None, &[][..]),
            (None, Some(plugin)) => (Origin::Plugin(plugin.into()), Some(handle), columns),
            (None, None) => (Origin::Builtin, Some(handle), columns),
        };
        let cells = self.cells.0.into_iter();
        let cells = cells.map(|(name, cell)| (name, cell.into_owned()));
        Ok(Row {
            cells: arrange(&self.name, cells, columns)?,
            name: self.name.into(),
            docs: self.docs.into(),
            authority: self.resume,
            origin,
            handle,
        })
    }
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, cell)| (name, cell)))
    }
}

impl<'de> Deserialize<'de> for Cells<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Cells<'_> {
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
