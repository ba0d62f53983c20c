//! The stored form of a lane's cells.

use std::fmt;
use std::ops::Not;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cell, Posture, Presence};

/// A [`Cell`]. A narrowed one is stored as `inherited`, with its reason under `narrowed`.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a `posture`")]
pub(super) struct StoredCell<T> {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    expression: Option<T>,
    #[serde(default, skip_serializing_if = "Not::not")]
    through_narrow: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    only_from_outside: bool,
}

/// A JSON object as pairs, because a map would hide a repeated key.
pub(super) struct NamedCells<T>(pub(super) Vec<(T, StoredCell<T>)>);

impl<'a> StoredCell<&'a str> {
    pub(super) fn new(cell: &'a Cell<String>) -> Self {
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
            expression: cell.expression.as_deref(),
            through_narrow: cell.through_narrow,
            only_from_outside: cell.only_from_outside,
        }
    }
}

impl StoredCell<String> {
    pub(super) fn into_cell(self) -> Cell<String> {
        let plain = Cell::new(match (self.posture, self.narrowed) {
            (Posture::Inherited, Some(reason)) => Posture::Narrowed { reason },
            (posture, _) => posture,
        });
        let is_open = plain.posture.leaves_presence_open();
        Cell {
            presence: self.presence.filter(|_| is_open).unwrap_or(plain.presence),
            from: self.from,
            escape: self.escape,
            expression: self.expression,
            through_narrow: self.through_narrow,
            only_from_outside: self.only_from_outside,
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
