//! One line: an entry with the format's version, a checksum and what was known as it was written.

use std::io::{self, Write};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Entry, VERSION, hash};
use crate::durability::{Error, Timestamp, step::cause_of};

/// How a line starts. Its checksum takes the place of the dashes, and covers the rest.
const START: &str = r#"{"version":3,"sum":"--------","#;
const SUM_AT: usize = START.len() - r#""--------","#.len();

pub(super) struct Line<'a> {
    pub(super) version: u64,
    pub(super) entry: Entry<'a>,
    pub(super) at: Option<Timestamp>,
    /// How many of the bytes before it were not yet synced. Version 1 did not say.
    pub(super) unsynced: Option<u64>,
}

/// Why a line holds no entry.
pub(super) enum Fault {
    /// It is not even JSON with a version, as a line cut short is not.
    Malformed(String),
    /// It is whole, and wrong.
    Damaged(String),
    /// It has this format version.
    Newer(u64),
}

/// Every field but the version is optional and raw, so that a line in any later format parses far
/// enough to be reported as newer.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `version`", bound = "'de: 'a")]
struct Fields<'a> {
    version: u64,
    sum: Option<&'a RawValue>,
    at: Option<&'a RawValue>,
    unsynced: Option<&'a RawValue>,
    entry: Option<&'a RawValue>,
}

impl<'a> Line<'a> {
    pub(super) fn write(
        entry: &Entry<'_>,
        at: Option<Timestamp>,
        unsynced: u64,
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        Self::write_without_sum(entry, at, unsynced, out)
            .expect("plain data and raw JSON always serialise");
        let sum = checksum(VERSION, &out[start + START.len()..]);
        out[start + SUM_AT..][..sum.len()].copy_from_slice(sum.as_bytes());
        out.push(b'\n');
    }

    fn write_without_sum(
        entry: &Entry<'_>,
        at: Option<Timestamp>,
        unsynced: u64,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        out.extend(START.as_bytes());
        if let Some(at) = at {
            write!(out, r#""at":{},"#, at.unix_millis())?;
        }
        if unsynced > 0 {
            write!(out, r#""unsynced":{unsynced},"#)?;
        }
        out.extend(br#""entry":"#);
        serde_json::to_writer(&mut *out, entry)?;
        out.write_all(b"}")
    }

    pub(super) fn read(text: &'a [u8]) -> Result<Self, Fault> {
        let fields: Fields<'a> = serde_json::from_slice(text).map_err(|error| {
            Fault::Malformed(format!("not a line of a record: {}", cause_of(&error)))
        })?;
        let damaged = |cause: &str| Err(Fault::Damaged(cause.into()));
        if fields.version > VERSION {
            return Err(Fault::Newer(fields.version));
        }
        if fields.version == 0 {
            return damaged("there is no format version 0");
        }
        let (Some(sum), Some(entry)) = (fields.sum, fields.entry) else {
            return damaged("the line lacks its `sum` or its `entry`");
        };
        // Version 1 summed only the entry. Later versions sum all that follows the checksum.
        let summed = match fields.version {
            1 => entry.get().as_bytes(),
            _ => text.trim_ascii().get(START.len()..).unwrap_or_default(),
        };
        if sum.get() != checksum(fields.version, summed) {
            return damaged("the line was changed after it was written (its checksum differs)");
        }
        let unsynced = fields.unsynced.map_or(Ok(0), parse)?;
        Ok(Self {
            version: fields.version,
            entry: parse(entry)?,
            at: fields.at.map(parse).transpose()?,
            unsynced: (fields.version > 1).then_some(unsynced),
        })
    }
}

impl Fault {
    pub(super) fn at(self, place: &str, line: usize) -> Error {
        let place = place.into();
        match self {
            Self::Malformed(cause) | Self::Damaged(cause) => Error::Damaged { place, line, cause },
            Self::Newer(version) => Error::NewerFormat {
                place,
                line,
                version,
            },
        }
    }
}

fn parse<'a, T: Deserialize<'a>>(field: &'a RawValue) -> Result<T, Fault> {
    serde_json::from_str(field.get()).map_err(|error| Fault::Damaged(cause_of(&error)))
}

/// The checksum that this version of the format has, as a JSON string.
pub(super) fn checksum(version: u64, text: &[u8]) -> String {
    let sum = match version {
        1 | 2 => hash(text) >> 96,
        _ => crc32fast::hash(text).into(),
    };
    format!("\"{sum:08x}\"")
}
