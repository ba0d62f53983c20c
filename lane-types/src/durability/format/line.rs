//! One line: an entry with the format's version and a checksum.

use std::{format, io::Write, prelude::rust_2024::*};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Entry, VERSION, hash};

/// Why a line holds no entry.
pub(super) enum Fault {
    /// It is not even JSON with a version, as a line cut short is not.
    Malformed(String),
    /// It is whole, and wrong.
    Damaged(String),
    /// It has this format version.
    Newer(u64),
}

/// All but the version is optional and raw, so that any later format gets as far as saying so.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `version`")]
struct Line<'a> {
    version: u64,
    #[serde(borrow)]
    sum: Option<&'a RawValue>,
    #[serde(borrow)]
    entry: Option<&'a RawValue>,
}

impl<'a> Entry<'a> {
    /// Adds this entry's line, with its line break, to `out`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let entry = serde_json::to_string(self).expect("an entry is plain data");
        let sum = checksum(&entry);
        writeln!(
            out,
            r#"{{"version":{VERSION},"sum":{sum},"entry":{entry}}}"#
        )
        .expect("a vector takes any write");
    }

    pub(super) fn read(line: &'a [u8]) -> Result<Self, Fault> {
        let line: Line<'a> = serde_json::from_slice(line)
            .map_err(|error| Fault::Malformed(format!("not a line of a record: {error}")))?;
        let damaged = |cause: &str| Err(Fault::Damaged(cause.into()));
        match (line.version, line.sum, line.entry) {
            (version, ..) if version > VERSION => Err(Fault::Newer(version)),
            (VERSION, Some(sum), Some(entry)) if sum.get() == checksum(entry.get()) => {
                serde_json::from_str(entry.get()).or_else(|error| damaged(&error.to_string()))
            }
            (VERSION, Some(_), Some(_)) => {
                damaged("the line was changed after it was written (its checksum differs)")
            }
            (VERSION, ..) => damaged("the line lacks its `sum` or its `entry`"),
            _ => damaged("there is no format version 0"),
        }
    }
}

/// As a JSON string.
fn checksum(entry: &str) -> String {
    format!("\"{:08x}\"", hash(entry) >> 96)
}
