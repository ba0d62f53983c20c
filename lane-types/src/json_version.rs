//! Reads a JSON document's format version before the rest, so that a newer one is refused for its
//! version and not for its shape.

use serde::Deserialize;

use crate::json_number;

#[derive(Deserialize)]
#[serde(expecting = "an object with a `version`")]
struct Versioned {
    #[serde(deserialize_with = "json_number::whole")]
    version: u64,
}

/// The document's version, if it is from 1 to `newest`.
pub(crate) fn read<E>(
    json: &str,
    newest: u64,
    malformed: impl FnOnce(serde_json::Error) -> E,
    unknown: impl FnOnce(u64) -> E,
) -> Result<u64, E> {
    let Versioned { version } = serde_json::from_str(json).map_err(malformed)?;
    if (1..=newest).contains(&version) {
        Ok(version)
    } else {
        Err(unknown(version))
    }
}
