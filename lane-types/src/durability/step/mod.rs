//! Turns a step into JSON that gives it back, and refuses one that would come back changed.

mod difference;

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Deserializer, Serializer, ser::Formatter, value::RawValue};

use super::{Error, error::unplaced, format::SPARE};

/// `serde_json` reads 127 levels, and the JSON of a frame has two around each step.
const MAX_DEPTH: usize = 125;

/// Raw JSON may not have an object that starts with this key.
pub(super) const RESERVED_KEY: &str = "\"$serde_json::private::RawValue";

/// The engine's own type for what one step added. Any type that serde can write and read is one.
pub trait Step: Serialize + DeserializeOwned {}

impl<S: Serialize + DeserializeOwned> Step for S {}

/// Holds the JSON of a step that cannot stand in a line as it is.
#[derive(Serialize, Deserialize)]
struct Quoted<'a> {
    #[serde(rename = "$quoted_step")]
    json: Cow<'a, str>,
}

const QUOTED_START: &str = r#"{"$quoted_step":"#;

pub(super) fn encode<S: Step>(step: &S) -> Result<Box<RawValue>, Error> {
    let json = write(step)?;
    let read_back: S = serde_json::from_str(&json).map_err(|error| {
        let placed = serde_path_to_error::deserialize::<_, S>(&mut Deserializer::from_str(&json));
        refusal(placed.as_ref().err(), &error)
    })?;
    difference::require_none(step, &read_back)?;

    storable(json).map_err(|error| refusal(None, &error))
}

/// A step's JSON in a form that can stand in a line, and that [`decode`] takes.
pub(super) fn storable(json: String) -> serde_json::Result<Box<RawValue>> {
    let breaks_its_line = memchr::memchr2(b'\n', SPARE, json.as_bytes()).is_some();
    if breaks_its_line || json.contains(RESERVED_KEY) || is_quoted(&json) {
        return serde_json::value::to_raw_value(&Quoted { json: json.into() });
    }
    RawValue::from_string(json)
}

/// An error's path starts with the index of the step.
pub(super) fn encode_all<S: Step>(steps: &[S]) -> Result<Vec<Box<RawValue>>, Error> {
    let encode_at = |(index, step)| {
        encode(step).map_err(|mut error| {
            if let Error::Unstorable { path, .. } = &mut error {
                path.insert_str(0, &format!("[{index}]"));
            }
            error
        })
    };
    steps.iter().enumerate().map(encode_at).collect()
}

pub(super) fn decode<S: Step>(stored: &RawValue) -> serde_json::Result<S> {
    if is_quoted(stored.get()) {
        return serde_json::from_str(&serde_json::from_str::<Quoted<'_>>(stored.get())?.json);
    }
    serde_json::from_str(stored.get())
}

fn is_quoted(json: &str) -> bool {
    json.starts_with(QUOTED_START)
}

fn write(step: &impl Serialize) -> Result<String, Error> {
    let mut json = Vec::with_capacity(256);
    let written = step.serialize(&mut Serializer::with_formatter(&mut json, Shallow(0)));
    written.map_err(|error| {
        let mut again = Serializer::with_formatter(io::sink(), Shallow(0));
        let placed = serde_path_to_error::serialize(step, &mut again);
        refusal(placed.as_ref().err(), &error)
    })?;
    Ok(String::from_utf8(json).expect("JSON is UTF-8"))
}

/// Tracking the path is slow, so it is `placed` by a second try, after the first has failed.
fn refusal(
    placed: Option<&serde_path_to_error::Error<serde_json::Error>>,
    error: &serde_json::Error,
) -> Error {
    let segments = placed.iter().flat_map(|it| it.path().iter());
    let path = segments.map(|segment| match segment {
        serde_path_to_error::Segment::Seq { .. } => segment.to_string(),
        _ => [".", &segment.to_string()].concat(),
    });
    let (path, cause) = (path.collect(), unplaced(error));
    Error::Unstorable { path, cause }
}

/// Compact JSON that stops at [`MAX_DEPTH`], before a deeper step can overflow the stack.
struct Shallow(usize);

impl Shallow {
    fn enter(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        self.0 += 1;
        if self.0 > MAX_DEPTH {
            let cause = format!("it is nested more than {MAX_DEPTH} deep");
            return Err(io::Error::other(cause));
        }
        out.write_all(&[bracket])
    }

    fn leave(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        self.0 -= 1;
        out.write_all(&[bracket])
    }
}

impl Formatter for Shallow {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.enter(out, b'[')
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.leave(out, b']')
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.enter(out, b'{')
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.leave(out, b'}')
    }
}
