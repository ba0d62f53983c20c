//! Reads an event from JSON, and names the field when one is wrong.

use std::{cell::Cell, iter};

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};

use super::body::BodyReader;
use super::notice::NoticeReader;
use super::task::Child;
use super::{Actor, Body, Event, surrogates};
use crate::printable::Printable;
use crate::routing::{ParticipantId, limits};

/// Why a text is not an [`Event`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It has this `type`, which the router does not handle. Its other fields were not checked.
    #[error("{0:?} is not a routing event")]
    NotARoutingEvent(String),
    /// It is a task with neither `to` nor `child`.
    #[error("a task needs `to` or `child`")]
    NoAssignee,
    /// It has this problem.
    #[error("{}", Printable(.0))]
    Malformed(String),
}

type Fields = Map<String, Value>;

const ID_FIELDS: [&str; 18] = [
    "/actor/id",
    "/approval_id",
    "/ask_id",
    "/harness_id",
    "/home",
    "/idempotency_key",
    "/lane_id",
    "/link_to",
    "/members",
    "/on_behalf_of",
    "/opened_by",
    "/owner",
    "/participant_id",
    "/person_id",
    "/run_id",
    "/space_id",
    "/task_id",
    "/to",
];

impl Event {
    /// Reads one event. Unknown fields are dropped, and a `null` field counts as absent. Half of a
    /// surrogate pair, as JavaScript leaves when it cuts an emoji, becomes U+FFFD in free text.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let json = json.as_ref();
        if json.len() > limits::EVENT_BYTES && !is_long_ending(json) {
            return Err(too_long(json.len()));
        }
        let json = str::from_utf8(json)
            .map_err(|error| ParseError::Malformed(format!("not UTF-8 text: {error}")))?;
        match serde_json::from_str(json) {
            Ok(value) => Self::from_value(&value),
            Err(_) => Self::from_json_with_lone_surrogates(json),
        }
    }

    /// In an id a lone surrogate stays an error, or two ids could become one. To find those, this
    /// reads the text twice, with a different replacement each time.
    fn from_json_with_lone_surrogates(json: &str) -> Result<Self, ParseError> {
        let read = |replacement| -> Result<Value, _> {
            serde_json::from_str(&surrogates::replace_lone(json, replacement))
                .map_err(|error| not_json(&error))
        };
        let value = read(r"\ufffd")?;
        let other = read(r"\ufffe")?;
        let event = Self::from_value(&value)?;
        let read_fields = serde_json::json!(event);
        let is_damaged = |path: &&str| {
            read_fields.pointer(path).is_some() && value.pointer(path) != other.pointer(path)
        };
        match ID_FIELDS.into_iter().find(is_damaged) {
            Some(path) => Err(ParseError::Malformed(format!(
                "`{}`: an id cannot hold half of a surrogate pair",
                path[1..].replace('/', ".")
            ))),
            None => Ok(event),
        }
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

fn too_long(bytes: usize) -> ParseError {
    let limit = limits::EVENT_BYTES;
    let for_endings = limits::ENDING_BYTES;
    let mut problem = format!("the event is too long: the limit is {limit} bytes");
    if bytes > for_endings {
        problem = format!("{problem}, or {for_endings} for one that ends a run");
    }
    ParseError::Malformed(problem)
}

/// An ending may be longer than other events, since the router cuts its text. This looks at the
/// type and keeps nothing else.
fn is_long_ending(json: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }

    json.len() <= limits::ENDING_BYTES
        && serde_json::from_slice(json).is_ok_and(|Typed { r#type }| {
            matches!(&*r#type, "run.completed" | "run.failed" | "run.cancel")
        })
}

/// How far serde had read when it failed.
#[derive(Clone, Copy)]
enum Reading<'a> {
    Type,
    Field(&'a str),
    PastLastField,
}

/// Hands serde `{kind: {fields}}`, one field at a time, and notes which it is at. That note is how an
/// error comes to name its field.
fn read_body(kind: &str, fields: &Fields) -> Result<Body, ParseError> {
    let reading = &Cell::new(Reading::Type);
    let variant = || {
        let mut present = fields.iter().filter(|(_, value)| !value.is_null());
        let watched = iter::from_fn(move || {
            let Some((name, value)) = present.next() else {
                reading.set(Reading::PastLastField);
                return None;
            };
            reading.set(Reading::Field(name));
            Some((name.as_str(), value))
        });
        let variant = iter::once((kind, MapDeserializer::new(watched)));
        MapAccessDeserializer::new(MapDeserializer::new(variant))
    };
    // A failure before the first field means that the type is unknown, so it may be a notice's.
    let body = BodyReader::deserialize(variant()).or_else(|error| match reading.get() {
        Reading::Type => NoticeReader::deserialize(variant()).map(Body::Notice),
        _ => Err(error),
    });
    body.map_err(|error: serde_json::Error| match reading.get() {
        Reading::Type => ParseError::NotARoutingEvent(kind.into()),
        Reading::Field(name) => wrong(name, &error),
        Reading::PastLastField => match check_assignee(fields) {
            Err(fault) if kind == "task" && fields.contains_key("task_id") => fault,
            _ => ParseError::Malformed(error.to_string()),
        },
    })
}

/// Serde reads a task's two flattened fields last, and does not say which was wrong.
fn check_assignee(fields: &Fields) -> Result<(), ParseError> {
    let to = optional::<ParticipantId>(fields, "to")?;
    match optional::<Child>(fields, "child")? {
        None if to.is_none() => Err(ParseError::NoAssignee),
        _ => Ok(()),
    }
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
