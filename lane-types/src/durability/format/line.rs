//! One line: an entry with the format's version and a checksum.

use std::io::{self, Write};
use std::{format, prelude::rust_2024::*};

use serde::{Deserialize, Serialize};
use serde_json::{Serializer, ser::Formatter, value::RawValue};

use super::{Entry, VERSION, hash};
use crate::durability::{Error, Step, error::unplaced};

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

impl<D: Serialize> Entry<D> {
    /// Adds this entry's line to `out`, and returns the entry's JSON. A failure leaves part of it.
    fn try_write<'o>(&self, out: &'o mut Vec<u8>) -> serde_json::Result<&'o [u8]> {
        // The entry is written in place, since a copy of it is a good part of a commit's cost.
        write!(out, r#"{{"version":{VERSION},"sum":"#).map_err(serde_json::Error::io)?;
        let sum_at = out.len();
        out.extend(br#""--------","entry":"#);
        let start = out.len();
        self.serialize(&mut Serializer::with_formatter(&mut *out, OneLine))?;
        let entry = start..out.len();
        let sum = checksum(&out[entry.clone()]);
        out[sum_at..][..sum.len()].copy_from_slice(sum.as_bytes());
        out.extend(b"}\n");
        Ok(&out[entry])
    }
}

impl<S: Step> Entry<&S> {
    /// Adds the line of an entry that holds the engine's steps. On failure, discard `out`.
    ///
    /// JSON takes values that it cannot return, such as a NaN. One of those in a record would make
    /// the whole transcript unreadable, so it is refused while the caller can still act.
    pub(crate) fn write_checked(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let read_back = self
            .try_write(out)
            .and_then(serde_json::from_slice::<Entry<S>>);
        read_back.map(drop).map_err(|it| Error::unstorable(&it))
    }
}

impl<'a> Entry<&'a RawValue> {
    /// Adds the line of an entry that holds no step, or steps that were read from a record.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        self.try_write(out)
            .expect("plain data and raw JSON always serialise");
    }

    pub(super) fn read(line: &'a [u8]) -> Result<Self, Fault> {
        let line: Line<'a> = serde_json::from_slice(line).map_err(|error| {
            Fault::Malformed(format!("not a line of a record: {}", unplaced(&error)))
        })?;
        let damaged = |cause: &str| Err(Fault::Damaged(cause.into()));
        match (line.version, line.sum, line.entry) {
            (version, ..) if version > VERSION => Err(Fault::Newer(version)),
            (VERSION, Some(sum), Some(entry)) if sum.get() == checksum(entry.get()) => {
                serde_json::from_str(entry.get()).or_else(|error| damaged(&unplaced(&error)))
            }
            (VERSION, Some(_), Some(_)) => {
                damaged("the line was changed after it was written (its checksum differs)")
            }
            (VERSION, ..) => damaged("the line lacks its `sum` or its `entry`"),
            _ => damaged("there is no format version 0"),
        }
    }
}

/// Compact JSON. Only embedded raw JSON can hold a line break, and there it is white space.
struct OneLine;

impl Formatter for OneLine {
    fn write_raw_fragment<W: ?Sized + Write>(&mut self, out: &mut W, raw: &str) -> io::Result<()> {
        out.write_all(raw.replace('\n', " ").as_bytes())
    }
}

/// As a JSON string.
fn checksum(entry: impl AsRef<[u8]>) -> String {
    format!("\"{:08x}\"", hash(entry) >> 96)
}
