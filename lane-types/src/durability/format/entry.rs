//! What a line of a record can say.

use std::prelude::rust_2024::*;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::ResumeAuthority;
use crate::durability::{Ending, Error, TornLine};

/// Steps stay raw JSON here, so that a record can be listed without knowing their type.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry<'a> {
    Record(Header),
    Begin(#[serde(borrow)] Begin<'a>),
    Step {
        number: u64,
        #[serde(borrow)]
        data: &'a RawValue,
    },
    Replace {
        steps: u64,
        #[serde(borrow)]
        transcript: Vec<&'a RawValue>,
    },
    End(Ending),
}

/// The first line: whose record this is.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) key: String,
    pub(crate) lane: String,
    pub(crate) authority: ResumeAuthority,
    /// How many attempts were removed, so that their numbers are not used again.
    pub(crate) removed: u64,
}

/// The start of an attempt.
#[derive(Serialize, Deserialize)]
pub(crate) struct Begin<'a> {
    pub(crate) attempt: u64,
    /// The count of steps that it starts with.
    pub(crate) steps: u64,
    /// The transcript that it starts with. `None` keeps the previous attempt's, without a copy.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub(crate) transcript: Option<Vec<&'a RawValue>>,
    /// What was cut from the end of the previous attempt to make way for this line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) torn: Option<TornLine>,
}

/// A step as one line's worth of JSON, with the copy that reading it back gives.
///
/// JSON takes values that it cannot return, such as a NaN. One of those in a record would make
/// the whole transcript unreadable, so it is refused while the caller can still act.
pub(crate) fn encode<S: Serialize + DeserializeOwned>(
    step: &S,
) -> Result<(Box<RawValue>, S), Error> {
    let round_trip = || {
        let mut json = serde_json::value::to_raw_value(step)?;
        // Only a step that embeds raw JSON can hold a line break, and there it is white space.
        if json.get().contains('\n') {
            json = RawValue::from_string(json.get().replace('\n', " "))?;
        }
        let copy = serde_json::from_str(json.get())?;
        Ok((json, copy))
    };
    round_trip().map_err(|cause: serde_json::Error| Error::Unstorable {
        cause: cause.to_string(),
    })
}
