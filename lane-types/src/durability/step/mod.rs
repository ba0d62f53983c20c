//! Turns a step into JSON and back, and refuses a step that either way would change.

mod difference;
mod digest;
mod ignored;
mod outline;
mod stored;
mod wording;

use std::borrow::Cow;
use std::io;

use memchr::memmem;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

use super::Error;
use digest::Digester;
pub(super) use stored::StoredSteps;
pub(super) use wording::cause_of;

/// Raw JSON may not have an object that starts with this key.
pub(super) const RESERVED_KEY: &str = "\"$serde_json::private::RawValue";

const QUOTED_START: &str = r#"{"$quoted_step":"#;

/// The engine's own type for what one step added. Any type that serde can write and read is one.
pub trait Step: Serialize + DeserializeOwned {}

impl<S: Serialize + DeserializeOwned> Step for S {}

/// What is wrong with a step, and where in it.
pub(super) struct Problem {
    /// Such as `.calls[2].score`. It is empty for the step as a whole.
    path: String,
    cause: String,
}

/// Holds the JSON of a step that cannot stand in a line as it is.
#[derive(Serialize, Deserialize)]
struct Quoted<'a> {
    #[serde(rename = "$quoted_step")]
    json: Cow<'a, str>,
}

pub(super) fn encode<S: Step>(step: &S) -> Result<Box<RawValue>, Error> {
    write_and_check(step).map_err(|Problem { path, cause }| Error::Unstorable { path, cause })
}

/// An error's path starts with the index of the step.
pub(super) fn encode_all<S: Step>(steps: &[S]) -> Result<Vec<Box<RawValue>>, Error> {
    let mut encoded = Vec::with_capacity(steps.len());
    for (index, step) in steps.iter().enumerate() {
        let json = write_and_check(step).map_err(|Problem { path, cause }| Error::Unstorable {
            path: format!("[{index}]{path}"),
            cause,
        })?;
        encoded.push(json);
    }
    Ok(encoded)
}

/// Reads a stored step. It also fails if the type has no place for one of the stored fields.
pub(super) fn decode<S: Step>(stored: &RawValue) -> Result<S, Problem> {
    let mut json = Cow::Borrowed(stored.get());
    if json.starts_with(QUOTED_START) {
        json = read::<Quoted<'_>>(stored.get())?.json;
    }
    let step = read(&json)?;
    match ignored::field(&json, &step) {
        None => Ok(step),
        Some(path) => Err(Problem {
            path,
            cause: "the type has no such field, so its stored value would be lost".into(),
        }),
    }
}

/// A step's JSON in a form that can stand in a line, and that [`decode`] takes.
pub(super) fn storable(json: String) -> serde_json::Result<Box<RawValue>> {
    // A reader of version 2 lines takes a tab for a hole.
    let breaks_its_line = memchr::memchr2(b'\n', b'\t', json.as_bytes()).is_some();
    let has_reserved_key = memmem::find(json.as_bytes(), RESERVED_KEY.as_bytes()).is_some();
    if breaks_its_line || has_reserved_key || json.starts_with(QUOTED_START) {
        return to_raw_value(&Quoted { json: json.into() });
    }
    RawValue::from_string(json)
}

/// Writes the step as JSON, reads that back, and checks that the two are the same.
///
/// Tracking a path is slow, so only a failure is tried again to find where it is.
fn write_and_check<S: Step>(step: &S) -> Result<Box<RawValue>, Problem> {
    // This comes first, since it stops at a depth that could overflow the stack.
    let given = digest::of(step).map_err(|refusal| Problem {
        path: wording::path_of(serde_path_to_error::serialize(step, Digester::new())),
        cause: refusal.to_string(),
    })?;
    let mut json = serde_json::to_string(step).map_err(|error| {
        let mut nowhere = serde_json::Serializer::new(io::sink());
        Problem {
            path: wording::path_of(serde_path_to_error::serialize(step, &mut nowhere)),
            cause: cause_of(&error),
        }
    })?;
    // Up to half of the string's capacity is spare, and the copy that is read back needs room beside it.
    json.shrink_to_fit();
    let read_back: S = read(&json)?;
    if digest::of(&read_back).ok() != Some(given) {
        return Err(difference::between(step, &read_back));
    }
    drop(read_back);
    storable(json).map_err(|error| Problem {
        path: String::new(),
        cause: cause_of(&error),
    })
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, Problem> {
    serde_json::from_str(json).map_err(|error| {
        let mut again = serde_json::Deserializer::from_str(json);
        Problem {
            path: wording::path_of(serde_path_to_error::deserialize::<_, T>(&mut again)),
            cause: cause_of(&error),
        }
    })
}

/// The error for the step on this line, which has a problem with each type that was tried.
pub(super) fn mismatch(place: &str, line: usize, problems: &[Problem]) -> Error {
    let describe = |Problem { path, cause }: &Problem| format!("at `step{path}`, {cause}");
    let causes: Vec<_> = problems.iter().map(describe).collect();
    Error::StepType {
        place: place.into(),
        line,
        cause: causes.join("; nor of the older type: "),
    }
}
