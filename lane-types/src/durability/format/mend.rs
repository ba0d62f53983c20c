//! Version 1 could write a step with a key that raw JSON may not have, and then not read it.

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::{line::checksum, record::lines};
use crate::durability::step::{RESERVED_KEY, storable};

/// The record with each such step in the form that is written now.
pub(crate) fn mend_version_1(record: Vec<u8>) -> Vec<u8> {
    let is_version_1 = record.starts_with(br#"{"version":1,"#);
    if !is_version_1 || memchr::memmem::find(&record, RESERVED_KEY.as_bytes()).is_none() {
        return record;
    }
    let mut mended = Vec::with_capacity(record.len());
    for line in lines(&record) {
        match str::from_utf8(line).ok().and_then(mend_line) {
            Some(new_line) => mended.extend(new_line.as_bytes()),
            None => mended.extend(line),
        }
    }
    mended
}

/// `None` for a line that is damaged or holds no step.
fn mend_line(line: &str) -> Option<String> {
    let start = |entry: &str| {
        let sum = checksum(1, entry.as_bytes());
        format!(r#"{{"version":1,"sum":{sum},"entry":"#)
    };
    let (_, entry) = line.split_once(r#","entry":"#)?;
    let entry = entry.trim_ascii_end().strip_suffix('}')?;
    // A line whose checksum is wrong must not be given a right one.
    line.strip_prefix(&start(entry))?;

    // The steps start after whichever field comes first. The other name can only be inside a step.
    let after = |field: &str| Some(entry.find(field)? + field.len());
    let first = [r#","data":"#, r#","transcript":["#]
        .into_iter()
        .filter_map(after);
    let (head, mut rest) = entry.split_at(first.min()?);
    let mut mended = head.to_owned();
    loop {
        let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let (step, after_step) = rest.split_at(values.byte_offset());
        mended.push_str(storable(step.into()).ok()?.get());
        let Some(later_steps) = after_step.strip_prefix(',') else {
            mended.push_str(after_step);
            return Some(format!("{}{mended}}}\n", start(&mended)));
        };
        mended.push(',');
        rest = later_steps;
    }
}
