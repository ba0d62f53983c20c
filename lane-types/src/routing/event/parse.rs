//! Reads an event from JSON, and names the field when one is wrong.

use std::string::{String, ToString};
use std::{cell::Cell, format, iter};

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};

use super::{Actor, Body, Event, body::BodyReader};
use crate::printable::Printable;
use crate::routing::limits;

/// Why a text is not an [`Event`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// It has this `type`, which is the host's business. Nothing else of it was read.
    #[error("{0:?} is not a routing event")]
    NotARoutingEvent(String),
    /// It has this problem.
    #[error("{}", Printable(.0))]
    Malformed(String),
}

type Fields = Map<String, Value>;

impl Event {
    /// Reads one event. Unknown fields are dropped, and a `null` field counts as absent.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let json = json.as_ref();
        if json.len() > limits::EVENT_BYTES {
            return Err(ParseError::too_long());
        }
        let json = str::from_utf8(json)
            .map_err(|error| ParseError::Malformed(format!("not UTF-8 text: {error}")))?;
        let value = serde_json::from_str(json).map_err(|error| not_json(&error))?;
        Self::from_value(&value)
    }

    fn from_value(value: &Value) -> Result<Self, ParseError> {
        let Value::Object(fields) = value else {
            return Err(ParseError::Malformed("an event is one JSON object".into()));
        };
        let kind: String = optional(fields, "type")?.ok_or_else(|| missing("type"))?;
        let body = match read_body(&kind, fields) {
            // Harnesses log steps too, in shapes of their own.
            Err(_) if kind == "step.log" => return Err(ParseError::NotARoutingEvent(kind)),
            body => body?,
        };
        Ok(Self {
            body,
            actor: optional::<Actor>(fields, "actor")?.ok_or_else(|| missing("actor"))?,
            space_id: optional(fields, "space_id")?,
            run_id: optional(fields, "run_id")?,
            idempotency_key: optional(fields, "idempotency_key")?,
        })
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(&Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl ParseError {
    fn too_long() -> Self {
        let limit = limits::EVENT_BYTES;
        Self::Malformed(format!("the event is too long: the limit is {limit} bytes"))
    }
}

/// How far serde had read when it failed.
#[derive(Clone, Copy)]
enum Reading<'a> {
    Type,
    Field(&'a str),
    PastLastField,
}

fn read_body(kind: &str, fields: &Fields) -> Result<Body, ParseError> {
    let reading = Cell::new(Reading::Type);
    let mut present = fields.iter().filter(|(_, value)| !value.is_null());
    let watched = iter::from_fn(|| {
        let field = present.next().map(|(name, value)| (name.as_str(), value));
        reading.set(field.map_or(Reading::PastLastField, |(name, _)| Reading::Field(name)));
        field
    });
    let variant = iter::once((kind, MapDeserializer::new(watched)));
    let body = BodyReader::deserialize(MapAccessDeserializer::new(MapDeserializer::new(variant)));
    body.map_err(|error: serde_json::Error| match reading.get() {
        Reading::Type => ParseError::NotARoutingEvent(kind.into()),
        Reading::Field(name) => wrong(name, &error),
        Reading::PastLastField => ParseError::Malformed(error.to_string()),
    })
}

fn optional<'a, T: Deserialize<'a>>(
    fields: &'a Fields,
    name: &str,
) -> Result<Option<T>, ParseError> {
    Option::deserialize(fields.get(name).unwrap_or(&Value::Null))
        .map_err(|error| wrong(name, &error))
}

fn missing(name: &str) -> ParseError {
    ParseError::Malformed(format!("missing field `{name}`"))
}

fn wrong(name: &str, error: &serde_json::Error) -> ParseError {
    ParseError::Malformed(format!("`{name}`: {error}"))
}

fn not_json(error: &serde_json::Error) -> ParseError {
    // An event is usually one line of a log, where "line 1" would mislead.
    let problem = error.to_string().replace(" line 1 column ", " column ");
    ParseError::Malformed(format!("not JSON: {problem}"))
}
